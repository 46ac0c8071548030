#include "project/orr-stock.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "base/orr-path.h"
#include "formats/bundle/orr-bundle.h"
#include "model/orr-component-edit.h"
#include "model/orr-lineage.h"
#include "model/orr-parameters.h"
#include "model/orr-snap.h"
#include "model/orr-tree-edit-private.h"
#include "project/orr-project.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static void
component_free (gpointer data)
{
  g_free (((OrrStockItem *) data)->title);
  g_free (data);
}

static const char *
translate (const char *text)
{
  return *text ? _(text) : text;
}

/* "resource_pool_type" is "Resource pool". */
static char *
make_title (const OrrNode *definition)
{
  g_autofree char *words = g_strdelimit (g_strdup (orr_node_get (definition, "name")->text), "_", ' ');

  if (*orr_lineage_get (definition, "title"))
    return g_strdup (translate (orr_lineage_get (definition, "title")));
  if (g_str_has_suffix (words, " type"))
    words[strlen (words) - strlen (" type")] = '\0';
  *words = g_ascii_toupper (*words);
  return g_strdup (translate (words));
}

static void
add_component (OrrStock *self, OrrProject *project, const OrrNode *definition, gboolean is_own)
{
  const char *group = orr_lineage_get (definition, "group"), *key = orr_lineage_get_key (definition);
  const char *path = orr_project_get_origin (project);
  OrrStockItem *component;

  for (guint i = 0; i < self->components->len; i++)
    if (g_str_equal (orr_stock_get (self, i)->key, key))
      {
        orr_problems_add (self->problems, ORR_SEVERITY_WARNING, path, definition->line,
                          _("“%s” is left out, since %s has one of that name"), key,
                             orr_stock_get (self, i)->path);
        return;
      }
  component = g_new (OrrStockItem, 1);
  *component = (OrrStockItem){ .key = key,
                               .title = make_title (definition),
                               .group = *group ? translate (group)
                                               : _("My Components"),
                                                    .help = translate (orr_lineage_get (definition, "help")),
                                                    .path = path, .is_own = is_own,
                                                    .document = orr_project_get_document (project),
                                                    .definition = definition };
  g_ptr_array_add (self->components, component);
}

static void
read_file (OrrStock *self, const char *path, gboolean is_own)
{
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_project_new (path, &error);
  const OrrNode *root;

  if (!project)
    {
      orr_problems_add (self->problems, ORR_SEVERITY_WARNING, NULL, 0, "%s", error->message);
      return;
    }
  g_ptr_array_add (self->projects, project);
  root = orr_document_get_root (orr_project_get_document (project));
  for (guint i = 0; i < orr_node_count_children (root); i++)
    {
      const OrrNode *node = orr_node_get_child (root, i);

      if (orr_component_is_definition (node) && orr_node_find_child (node, &orr_about_type) &&
          !orr_lineage_is_copy (node))
        add_component (self, project, node, is_own);
    }
}

static void
read_folder (OrrStock *self, const char *folder, gboolean is_own)
{
  g_autoptr (GPtrArray) paths = orr_path_list (folder, G_FILE_TEST_IS_REGULAR);

  for (guint i = 0; i < paths->len; i++)
    if (orr_path_has_extension (paths->pdata[i], ".orrery") ||
        orr_path_has_extension (paths->pdata[i], ORR_BUNDLE_EXTENSION))
      read_file (self, paths->pdata[i], is_own);
}

static guint
rank_group (const OrrStockItem *component)
{
  static const char *const usual[] = { N_("Flow"), N_("Transport"), N_("Robots") };
  guint rank = 0;

  while (rank < G_N_ELEMENTS (usual) && !g_str_equal (_(usual[rank]), component->group))
    rank++;
  return rank;
}

static gint64
get_rank (const OrrStockItem *component)
{
  return orr_node_get (orr_node_find_child (component->definition, &orr_about_type), "rank")->integer;
}

static int
compare_components (gconstpointer first, gconstpointer second)
{
  const OrrStockItem *a = *(const OrrStockItem *const *) first, *b = *(const OrrStockItem *const *) second;

  if (rank_group (a) != rank_group (b))
    return ORR_COMPARE (rank_group (a), rank_group (b));
  if (!g_str_equal (a->group, b->group))
    return g_utf8_collate (a->group, b->group);
  return get_rank (a) != get_rank (b) ? ORR_COMPARE (get_rank (a), get_rank (b))
                                      : g_utf8_collate (a->title, b->title);
}

char *
orr_stock_dup_own_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "orrery", "components", NULL);
}

static guint64
stamp_own_files (void)
{
  g_autofree char *folder = orr_stock_dup_own_folder ();
  g_autoptr (GPtrArray) paths = orr_path_list (folder, G_FILE_TEST_IS_REGULAR);
  guint64 stamp = 0;
  GStatBuf facts;

  for (guint i = 0; i < paths->len; i++)
    if (g_stat (paths->pdata[i], &facts) == 0)
      stamp = orr_hash_bytes (&facts.st_mtim, sizeof facts.st_mtim, orr_hash_text (paths->pdata[i], stamp));
  return stamp;
}

gboolean
orr_stock_is_stale (const OrrStock *self)
{
  return self->stamp != stamp_own_files ();
}

OrrStock *
orr_stock_new (const char *folder)
{
  OrrStock *self = g_new (OrrStock, 1);
  g_autofree char *own = orr_stock_dup_own_folder ();

  *self =
      (OrrStock){ g_ptr_array_new_with_free_func (component_free), orr_problems_new (), g_strdup (folder),
                  g_ptr_array_new_with_free_func ((GDestroyNotify) orr_project_free), stamp_own_files () };
  read_folder (self, folder, FALSE);
  read_folder (self, own, TRUE);
  g_ptr_array_sort (self->components, compare_components);
  return self;
}

void
orr_stock_free (OrrStock *self)
{
  g_ptr_array_unref (self->components);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->projects);
  g_free (self->folder);
  g_free (self);
}

const OrrStockItem *
orr_stock_find_titled (const OrrStock *self, const char *title)
{
  g_autofree char *valid = g_utf8_make_valid (title, -1);
  g_autofree char *wanted = orr_transplant_make_key (valid);

  for (guint i = 0; i < self->components->len; i++)
    {
      g_autofree char *own = orr_transplant_make_key (orr_stock_get (self, i)->title);

      if (g_str_equal (own, wanted))
        return orr_stock_get (self, i);
    }
  return NULL;
}

const OrrStockItem *
orr_stock_find (const OrrStock *self, const char *name, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *key = orr_transplant_make_key (valid);
  const OrrStockItem *found = orr_stock_find_titled (self, name);

  for (guint i = 0; i < self->components->len; i++)
    if (g_str_equal (orr_stock_get (self, i)->key, name) ||
        (!found && !orr_stock_get (self, i)->is_own && g_str_equal (orr_stock_get (self, i)->key, key)))
      return orr_stock_get (self, i);
  if (!found)
    orr_refuse (error, _("The library has no component “%s”"), valid);
  return found;
}

const OrrStockItem *
orr_stock_find_origin (const OrrStock *self, const OrrDocument *document, const OrrNode *model,
                       GError **error)
{
  const OrrNode *body = orr_component_get_body (document, model);

  for (guint i = 0; orr_component_is_definition (body) && i < self->components->len; i++)
    if (g_str_equal (orr_stock_get (self, i)->key, orr_lineage_get_key (body)) &&
        orr_node_find_child (body, &orr_about_type) && !body->parent->parent)
      return orr_stock_get (self, i);
  orr_refuse (error, _("“%s” is no component of the library"), orr_node_get (body, "name")->text);
  return NULL;
}

gboolean
orr_stock_item_matches (const OrrStockItem *self, const char *query)
{
  g_autofree char *text = g_strjoin (" ", self->title, self->group, self->help, NULL);

  return g_str_match_string (query, text, TRUE);
}

char *
orr_stock_item_name_step (const OrrStockItem *self)
{
  return g_strdup_printf (_("Add %s"), self->title);
}

gboolean
orr_stock_item_add (const OrrStockItem *self, OrrTreeEdit *edit, const OrrNode *parent, const OrrNode *anchor,
                    OrrVec point, GError **error)
{
  g_autofree char *step = orr_stock_item_name_step (self);

  orr_edit_begin (edit->document, "%s", step);
  if (!orr_tree_edit_instantiate (edit, orr_transplant (edit->document, self->document, self->definition),
                                  parent, point, error))
    {
      orr_document_cancel (edit->document);
      return FALSE;
    }
  if (anchor)
    orr_snap_append (edit->document, edit->result->pdata[edit->result->len - 1], anchor);
  orr_document_commit (edit->document);
  return TRUE;
}
