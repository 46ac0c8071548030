#include "orr-command-library.h"

#include "../orr-data.h"
#include "model/orr-assign.h"
#include "orr-report.h"

#include <glib/gi18n.h>

static char *query, *saved, *file, *title, *group, *description, *renamed, *removed;
static gboolean replaces;

OrrStock *
orr_open_stock (void)
{
  g_autofree char *folder = orr_data_dup_folder ("library");
  OrrStock *stock = orr_stock_new (folder);

  orr_tell_problems (stock->problems);
  return stock;
}

static void
append_json (GString *out, const OrrStockItem *component)
{
  g_autoptr (GString) text = g_string_new (NULL);
  OrrReport report = { text, TRUE };

  orr_report_add_text (&report, "name", component->title);
  orr_report_add_text (&report, "definition", component->key);
  orr_report_add_text (&report, "group", component->group);
  orr_report_add_text (&report, "help", component->help);
  orr_report_add_text (&report, "file", component->path);
  orr_report_add_raw (&report, "own", component->is_own ? "true" : "false");
  g_string_append_printf (out, "%s%s}", g_str_has_suffix (out->str, "}") ? "," : "", text->str);
}

static void
list (const OrrStock *stock, gboolean json)
{
  GString *out = g_string_new (json ? "{\"components\":[" : "");
  const char *heading = NULL;

  for (guint i = 0; i < stock->components->len; i++)
    {
      const OrrStockItem *component = orr_stock_get (stock, i);

      if (query && !orr_stock_item_matches (component, query))
        continue;
      if (json)
        {
          append_json (out, component);
          continue;
        }
      if (g_strcmp0 (heading, component->group) != 0)
        g_string_append_printf (out, "%s\n", heading = component->group);
      g_string_append_printf (out, "  %-18s %s\n", component->title, component->help);
    }
  orr_print (g_string_append (out, json ? "]}\n" : ""));
}

static gboolean
save (const OrrStock *stock, OrrJob *job, GError **error)
{
  g_autoptr (OrrProject) project = orr_project_new (file, error);
  OrrDocument *document = project ? orr_project_get_document (project) : NULL;
  const OrrNode *model = document ? orr_address_find (document, saved, error) : NULL;
  g_autoptr (OrrLosses) losses = orr_losses_new ();
  OrrCaption caption = { title, group, description };
  g_autofree char *name = NULL;
  g_auto (GStrv) lost = NULL;

  if (!model)
    return FALSE;
  if (!title)
    caption.title = name = g_strdup (orr_node_is_model (model) ? orr_node_get (model, "name")->text : saved);
  if ((!replaces && !orr_stock_check_title (stock, caption.title, NULL, error)) ||
      !orr_stock_save (stock, document, model, &caption, losses, job, error))
    return FALSE;
  lost = orr_losses_describe (losses);
  for (char **line = lost; *line; line++)
    orr_tell (*line);
  return TRUE;
}

static gboolean
check_usage (GError **error)
{
  const char *const texts[] = { query, saved, title, group, description, renamed, removed };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] && !g_utf8_validate (texts[i], -1, NULL))
      return orr_fail_usage (error, "%s", _("Names and descriptions must be in UTF-8"));
  if (!!query + !!saved + !!renamed + !!removed > 1)
    return orr_fail_usage (error, "%s", _("Give only one of --search, --save, --rename and --remove"));
  if (!saved != !file || (!saved && (group || description || replaces)))
    return orr_fail_usage (error, "%s", _("To save a component, give --save MODEL and --from FILE"));
  return saved || !renamed == !title ||
         orr_fail_usage (error, "%s", _("To rename a component, give --rename OLD and --name NEW"));
}

static int
run (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrStock) stock = NULL;
  const OrrStockItem *component;
  gboolean ok = TRUE;

  if (!check_usage (error))
    return ORR_EXIT_USAGE;
  stock = orr_open_stock ();
  if (saved)
    ok = save (stock, arguments->job, error);
  else if (renamed || removed)
    ok = (component = orr_stock_find (stock, renamed ? renamed : removed, error)) &&
         (renamed ? orr_stock_rename (stock, component, title, error)
                  : orr_stock_remove (stock, component, error));
  else
    list (stock, arguments->json);
  return ok ? ORR_EXIT_SUCCESS : ORR_EXIT_FAILURE;
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "search", 0, 0, G_OPTION_ARG_FILENAME, &query, N_("List only those that have these words"), N_("WORDS") },
  { "save", 0, 0, G_OPTION_ARG_FILENAME, &saved, N_("Save this model or group as a component of your own"), N_("MODEL") },
  { "from", 0, 0, G_OPTION_ARG_FILENAME, &file, N_("The document that has it"), N_("FILE") },
  { "name", 0, 0, G_OPTION_ARG_FILENAME, &title, N_("What to call it"), N_("NAME") },
  { "group", 0, 0, G_OPTION_ARG_FILENAME, &group, N_("The heading to list it under"), N_("GROUP") },
  { "description", 0, 0, G_OPTION_ARG_FILENAME, &description, N_("Its line of help"), N_("TEXT") },
  { "replace", 0, 0, G_OPTION_ARG_NONE, &replaces, N_("Save it in place of your own of that name") },
  { "rename", 0, 0, G_OPTION_ARG_FILENAME, &renamed, N_("Give one of your own the --name"), N_("COMPONENT") },
  { "remove", 0, 0, G_OPTION_ARG_FILENAME, &removed, N_("Delete one of your own"), N_("COMPONENT") },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_library_command = {
  "library", N_("List the library’s components, or save, rename or remove your own"), ORR_TAKES_JSON, run, options
};
/* clang-format on */
