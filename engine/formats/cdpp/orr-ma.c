#include "formats/cdpp/orr-ma.h"

#include "base/orr-error.h"
#include "formats/cdpp/orr-ma-cells.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *path;
  GHashTable *sections;
  GHashTable *parents; /* each component's name to its parent's */
  GHashTable *coupled; /* names that are not atomic */
  OrrBlueprint *blueprint;
  GPtrArray *files;
  GPtrArray *problems;
} Reader;

static void
add_component (Reader *self, const char *name, const char *parent)
{
  OrrComponent component = { .name = g_strdup (name), .parent = g_strdup (parent) };

  g_array_append_val (self->blueprint->components, component);
  g_hash_table_insert (self->parents, component.name, component.parent);
}

static void
read_children (Reader *self, const char *name, const OrrMaSection *section)
{
  g_auto (GStrv) words = orr_ma_section_dup_words (section, "components");

  for (char **word = words; *word && **word != '#'; word++)
    {
      gboolean is_atomic = strchr (*word, '@') != NULL;
      const char *child = g_strdelimit (*word, "@", '\0');

      if (!*child || g_hash_table_contains (self->parents, child))
        continue;
      if (!is_atomic && !g_hash_table_contains (self->sections, child))
        orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path,
                          orr_ma_section_get (section, "components")->line,
                          _("the component “%s” has no section"), child);
      else
        {
          add_component (self, child, name);
          if (!is_atomic)
            g_hash_table_add (self->coupled, g_strdup (child));
        }
    }
}

/* "port@child", or "port" for one of @scope itself. */
static gboolean
read_end (const Reader *self, const char *scope, const char *word, char **model, char **port)
{
  const char *at = strchr (word, '@');

  *port = at ? g_strndup (word, (gsize) (at - word)) : g_strdup (word);
  *model = g_strdup (at ? at + 1 : scope);
  return !at || g_strcmp0 (g_hash_table_lookup (self->parents, *model), scope) == 0;
}

static void
read_links (Reader *self, const char *scope, const OrrMaSection *section)
{
  const GPtrArray *entries = orr_ma_section_get_all (section, "link");

  for (guint i = 0; entries && i < entries->len; i++)
    {
      const OrrMaEntry *entry = entries->pdata[i];
      g_autofree char *text = g_ascii_strdown (entry->text->str, -1);
      g_auto (GStrv) words = g_strsplit (text, " ", -1);

      for (char **pair = words; pair[0] && pair[1] && *pair[0] != '#'; pair += 2)
        {
          OrrLink link = { .scope = g_strdup (scope) };
          gboolean from_known = read_end (self, scope, pair[0], &link.from_model, &link.from_port);
          gboolean to_known = read_end (self, scope, pair[1], &link.to_model, &link.to_port);

          g_array_append_val (self->blueprint->links, link);
          if (from_known && to_known)
            continue;
          orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->path, entry->line,
                            _("this link names “%s”, which is not a component of “%s”"),
                               from_known ? link.to_model : link.from_model, scope);
          g_array_set_size (self->blueprint->links, self->blueprint->links->len - 1);
        }
    }
}

static gboolean
read_component (Reader *self, guint index, GError **error)
{
  OrrComponent *component = &g_array_index (self->blueprint->components, OrrComponent, index);
  const char *name = component->name;
  const OrrMaSection *section = g_hash_table_lookup (self->sections, name);

  if (index > 0 && !g_hash_table_contains (self->coupled, name))
    return TRUE;
  if (orr_ma_section_get (section, "components") ||
      !(orr_ma_section_get (section, "type") || orr_ma_section_get (section, "dim")))
    {
      read_children (self, name, section);
      read_links (self, name, section);
      return TRUE;
    }
  if (!orr_ma_read_space (self->path, section, component, error))
    return FALSE;
  if (self->files)
    orr_ma_read_initial_values (self->path, section, component, self->blueprint, self->files, self->problems);
  return TRUE;
}

OrrBlueprint *
orr_ma_read (const char *path, GPtrArray *files, GPtrArray *problems, GError **error)
{
  g_autoptr (GHashTable) sections = orr_ma_text_read (path, problems, error);
  g_autoptr (GHashTable) parents = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) coupled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (OrrBlueprint) blueprint = orr_blueprint_new ();
  Reader reader = { path, sections, parents, coupled, blueprint, files, problems };

  if (!sections)
    return NULL;
  if (!g_hash_table_contains (sections, "top"))
    {
      orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is not a CD++ model: it has no [top] section"));
      return NULL;
    }
  add_component (&reader, "top", NULL);
  for (guint i = 0; i < blueprint->components->len; i++)
    if (!read_component (&reader, i, error))
      return NULL;
  return g_steal_pointer (&blueprint);
}
