#include "project/orr-mapping.h"

#include "base/orr-text.h"
#include "model/orr-edit.h"
#include "project/orr-import.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED 3

static const OrrNode *
find_log (const OrrDocument *document)
{
  return orr_node_find_child (orr_document_get_root (document), &orr_log_type);
}

static gboolean
is_played (const OrrDocument *document, const char *path)
{
  return g_str_equal (orr_node_get (find_log (document), "path")->text, path);
}

/* As orr_replay_load() decides it. */
static gboolean
is_table (const OrrDocument *document, const char *path)
{
  OrrLogFiles *log = orr_log_files_find (path, FALSE, NULL);

  if (!log)
    return orr_path_is_table (path) || (is_played (document, path) && orr_table_find (document)) ||
           orr_table_sniff (path);
  orr_log_files_free (log);
  return FALSE;
}

OrrMapping *
orr_mapping_new (const OrrDocument *document, const char *path)
{
  g_autoptr (OrrMapping) self = NULL;

  if (!path || !is_table (document, path))
    return NULL;
  self = g_new0 (OrrMapping, 1);
  self->path = g_strdup (path);
  self->settings = orr_table_settings_new (document);
  orr_table_settings_look_at_scene (self->settings, document);
  if (!orr_mapping_refresh (self, NULL) || self->plan->is_events)
    return NULL;
  self->played = is_played (document, path) ? orr_trace_ref (self->table->trace) : NULL;
  return g_steal_pointer (&self);
}

static void
forget_table (OrrMapping *self)
{
  g_clear_pointer (&self->table, orr_table_free);
  g_clear_pointer (&self->replay, orr_replay_unref);
}

void
orr_mapping_free (OrrMapping *self)
{
  forget_table (self);
  g_clear_pointer (&self->played, orr_trace_unref);
  orr_table_settings_free (self->settings);
  g_free (self->path);
  g_free (self);
}

gboolean
orr_mapping_refresh (OrrMapping *self, GError **error)
{
  OrrTable *table = orr_table_peek (self->path, self->settings, error);

  if (!table)
    return FALSE;
  forget_table (self);
  self->table = table;
  self->plan = table->plan;
  self->replay = orr_replay_new_for_table (table, self->path);
  return TRUE;
}

void
orr_mapping_reset (OrrMapping *self, const OrrDocument *document)
{
  guint n_joints = self->settings->n_joints;

  orr_table_settings_free (self->settings);
  self->settings = orr_table_settings_new (NULL);
  self->settings->n_joints = n_joints;
  orr_table_settings_look_at_scene (self->settings, document);
}

OrrColumnSetting
orr_mapping_get_column (const OrrMapping *self, guint index)
{
  char *key = orr_table_plan_get_column (self->plan, index)->key;
  const OrrColumnSetting *given = orr_table_settings_find_column (self->settings, key);

  return given ? *given
               : (OrrColumnSetting){ key, ORR_COLUMN_AUTOMATIC, (char *) "", (char *) "", (char *) "" };
}

static void
add_units (GPtrArray *names, OrrMeasure measure)
{
  for (const OrrCsvUnit *unit = orr_csv_units; unit->name; unit++)
    if (unit->measure == measure)
      g_ptr_array_add (names, g_strdup (unit->name));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(char *const *) a, *(char *const *) b);
}

static void
add_from_scene (GPtrArray *names, GHashTable *scene, gboolean are_joints)
{
  GHashTableIter iter;
  gpointer value;

  for (g_hash_table_iter_init (&iter, scene); g_hash_table_iter_next (&iter, NULL, &value);)
    g_ptr_array_add (names, g_strdup (are_joints ? ((const OrrSceneJoint *) value)->name : value));
  g_ptr_array_sort (names, compare_names);
}

GStrv
orr_mapping_list_choices (const OrrMapping *self, OrrColumnRole role, const char *property)
{
  GPtrArray *names = g_ptr_array_new ();
  gboolean is_joint = role == ORR_COLUMN_JOINT;

  if (g_str_equal (property, "model"))
    add_from_scene (names, self->settings->models, FALSE);
  else if (g_str_equal (property, "port") && is_joint)
    add_from_scene (names, self->settings->joints, TRUE);
  else if (g_str_equal (property, "unit"))
    {
      if (role == ORR_COLUMN_TIME)
        add_units (names, ORR_MEASURES_TIME);
      if (is_joint || (role >= ORR_COLUMN_ROLL && role <= ORR_COLUMN_YAW))
        add_units (names, ORR_MEASURES_ANGLE);
      if (is_joint || (role >= ORR_COLUMN_X && role <= ORR_COLUMN_Z))
        add_units (names, ORR_MEASURES_LENGTH);
    }
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

gboolean
orr_mapping_is_usable (const OrrMapping *self)
{
  return self->table->trace->n_rows > 0;
}

/* The first few, and how many others. */
static char *
join_names (const GPtrArray *names)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MAX_NAMED); i++)
    {
      g_autofree char *name = orr_text_dup_excerpt (orr_span (names->pdata[i]), 30);

      g_string_append_printf (g_string_append (out, i > 0 ? ", " : ""), _("“%s”"), name);
    }
  if (names->len > MAX_NAMED)
    g_string_append_printf (out, _(" and %u more"), names->len - MAX_NAMED);
  return g_string_free (out, FALSE);
}

char *
orr_mapping_describe (const OrrMapping *self)
{
  const OrrTrace *trace = self->table->trace;
  g_autoptr (GPtrArray) moved = g_ptr_array_new ();
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  g_autofree char *moved_names = NULL;
  g_autofree char *added_names = NULL;
  GString *out = g_string_new (NULL);

  if (!orr_mapping_is_usable (self))
    return g_string_free (g_string_append (out, _("No row can be read this way.")), FALSE);
  for (guint32 i = 0, count; i < trace->models->len; i++)
    {
      char *name = orr_trace_get_model (trace, i)->name;

      if (orr_levers_list (self->replay->levers, i, &count) && count > 0)
        g_ptr_array_add (moved, name);
      if (!orr_table_settings_look_up (self->settings->models, name))
        g_ptr_array_add (added, name);
    }
  moved_names = join_names (moved);
  added_names = join_names (added);
  if (moved->len > 0)
    g_string_append_printf (out, _("Moves %s."), moved_names);
  else
    g_string_append (out, _("Gives values, and moves nothing."));
  if (added->len > 0)
    g_string_append_printf (g_string_append_c (out, ' '), _("Adds %s to the scene."), added_names);
  return g_string_free (out, FALSE);
}

const OrrProblem *
orr_mapping_find_problem (const OrrMapping *self, guint line)
{
  for (guint i = 0; i < self->table->problems->len; i++)
    {
      const OrrProblem *problem = self->table->problems->pdata[i];

      if (problem->severity >= ORR_SEVERITY_WARNING && (line == 0 || problem->line == line))
        return problem;
    }
  return NULL;
}

void
orr_mapping_apply (const OrrMapping *self, OrrProject *project)
{
  OrrDocument *document = orr_project_get_document (project);
  g_autoptr (OrrTableSettings) stored = orr_table_settings_new (document);
  gboolean attaches = !is_played (document, self->path);
  gboolean differs = !orr_table_settings_equal (stored, self->settings);

  if (!attaches && !differs)
    return;
  orr_edit_begin (document, "%s", attaches ? _("Attach a Table") : _("Map Columns"));
  orr_document_set (document, find_log (document), "path", (OrrDatum){ .text = self->path });
  if (differs)
    orr_table_settings_store (self->settings, document);

  /* Here, and not once the file is read, so that undo reaches these too. */
  if (self->played)
    orr_import_withdraw_models (document, self->played, self->table->trace);
  orr_import_models (document, self->replay, orr_project_get_assets (project));
  orr_document_commit (document);
}
