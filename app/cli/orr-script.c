#include "orr-script.h"

#include "orr-script-robots.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "model/orr-assign.h"
#include "orr-cli.h"

#include <glib/gi18n.h>

static const OrrVerb *const tables[] = { orr_tree_verbs,      orr_scene_verbs,   orr_behavior_verbs,
                                         orr_component_verbs, orr_library_verbs, orr_robot_verbs,
                                         orr_cell_verbs };

int
orr_script_choose (const char *word, const char *choices, GError **error)
{
  OrrSpan rest = orr_span (choices);

  for (int index = 0; !orr_span_is_empty (rest); index++)
    if (orr_span_is (orr_span_split (&rest, '|'), word))
      return index;
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not one of %s"), word, choices);
  return -1;
}

gboolean
orr_script_read_number (const char *word, double *out, GError **error)
{
  return orr_number_parse (orr_span (word), out) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a number"), word);
}

gboolean
orr_script_read_vector (char **words, OrrVec *out, GError **error)
{
  return orr_script_read_number (words[0], &out->x, error) &&
         orr_script_read_number (words[1], &out->y, error) &&
         orr_script_read_number (words[2], &out->z, error);
}

gboolean
orr_script_require_models (const OrrEditScript *self, GError **error)
{
  for (guint i = 0; i < self->nodes->len; i++)
    if (!orr_node_is_model (self->nodes->pdata[i]))
      {
        g_autofree char *path = orr_node_dup_path (self->nodes->pdata[i]);

        return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a model"), path);
      }
  return TRUE;
}

static const OrrVerb *
find_verb (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const OrrVerb *verb = tables[i]; verb->name; verb++)
      if (g_str_equal (verb->name, name))
        return verb;
  return NULL;
}

static gboolean
run_verb (OrrEditScript *self, const OrrVerb *verb, char **words, GError **error)
{
  guint count = g_strv_length (words);
  guint n_nodes = MIN (count - MIN (count, verb->n_words), verb->max_nodes);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  gboolean ok;

  if (count < verb->n_words + verb->min_nodes || (count > verb->n_words + n_nodes && !verb->takes_settings))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("write it as: %s %s"), verb->name, _(verb->usage));
  for (guint i = 0; i < n_nodes; i++)
    {
      const OrrNode *node =
          orr_address_find (orr_script_get_document (self), words[verb->n_words + i], error);

      if (!node)
        return FALSE;
      if (!g_ptr_array_find (nodes, node, NULL) || verb->max_nodes != ORR_MANY)
        g_ptr_array_add (nodes, (gpointer) node);
    }
  self->verb = verb->name;
  self->words = words;
  self->nodes = nodes;
  self->settings = words + verb->n_words + n_nodes;
  self->edit = orr_project_start_tree_edit (self->project);
  ok = verb->run (self, error);
  if (ok && self->edit.note)
    orr_tell (self->edit.note);
  orr_tree_edit_clear (&self->edit);
  return ok;
}

static gboolean
run_line (OrrEditScript *self, const char *line, GError **error)
{
  g_auto (GStrv) words = NULL;
  const OrrVerb *verb;

  if (!*line || *line == '#')
    return TRUE;
  if (!g_shell_parse_argv (line, NULL, &words, NULL))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("a quotation is not closed"));
  if (!(verb = find_verb (words[0])))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("there is no edit “%s”; “orrery-cli edit --help” lists them"), words[0]);
  return run_verb (self, verb, words + 1, error);
}

gboolean
orr_script_run (OrrEditScript *self, const char *text, const char *name, GError **error)
{
  g_autoptr (GString) plain = g_string_new (text);
  g_auto (GStrv) lines = NULL;

  /* Text from a web page has spaces that do not break. */
  g_string_replace (plain, "\u00a0", " ", 0);
  lines = g_strsplit (plain->str, "\n", -1);

  for (guint i = 0; lines[i]; i++)
    {
      g_autoptr (GError) cause = NULL;

      if (!orr_job_check (self->job, error))
        return FALSE;
      if (!run_line (self, g_strstrip (lines[i]), &cause))
        {
          g_autofree char *message = orr_text_dup_excerpt (orr_span (cause->message), 500);

          return orr_fail (error, ORR_ERROR_INVALID, name, i + 1, "%s", message);
        }
    }
  return TRUE;
}

void
orr_script_clear (OrrEditScript *self)
{
  g_clear_pointer (&self->clipboard, g_free);
}

char *
orr_script_describe_verbs (void)
{
  GString *text = g_string_new (_("Edits:"));

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const OrrVerb *verb = tables[i]; verb->name; verb++)
      g_string_append_printf (text, "\n  %s %s\n      %s", verb->name,
                              *verb->usage ? _(verb->usage) : "", _(verb->summary));
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}
