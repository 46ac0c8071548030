#include "study/orr-manifest.h"

#include "base/orr-error.h"
#include "base/orr-output.h"
#include "base/orr-path.h"
#include "base/orr-text.h"
#include "study/orr-shard-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define NAME "sweep.ini"
#define SWEEP "sweep"
#define SOURCE "source"

void
orr_manifest_free (OrrManifest *self)
{
  g_clear_pointer (&self->design, orr_design_free);
  g_free (self->program);
  g_free (self->file);
  g_free (self->model);
  g_free (self->events);
  g_strfreev (self->settings);
  g_free (self);
}

static void
write_design (GKeyFile *file, const OrrDesign *design)
{
  g_key_file_set_uint64 (file, SWEEP, "replications", design->n_replications);
  g_key_file_set_int64 (file, SWEEP, "until-ns", design->until == ORR_TIME_END ? -1 : design->until);
  g_key_file_set_int64 (file, SWEEP, "warm-up-ns", design->warm_up);
  g_key_file_set_int64 (file, SWEEP, "seed", design->seed);
  g_key_file_set_boolean (file, SWEEP, "common-seeds", !design->is_independent);
  g_key_file_set_uint64 (file, SWEEP, "design", orr_design_hash (design));
  for (guint i = 0; i < design->factors->len; i++)
    {
      const OrrFactor *factor = orr_design_get_factor (design, i);
      g_autofree char *group = g_strdup_printf ("vary %u", i + 1);

      g_key_file_set_string (file, group, "name", factor->name);
      g_key_file_set_string (file, group, "unit", factor->unit);
      g_key_file_set_string_list (file, group, "values", (const char *const *) factor->values,
                                  factor->n_values);
    }
}

static gboolean
read_factor (GKeyFile *file, OrrDesign *design)
{
  g_autofree char *group = g_strdup_printf ("vary %u", design->factors->len + 1);
  g_autofree char *name = g_key_file_get_string (file, group, "name", NULL);
  g_autofree char *unit = g_key_file_get_string (file, group, "unit", NULL);
  g_auto (GStrv) values = g_key_file_get_string_list (file, group, "values", NULL, NULL);

  if (!name || !unit || !values)
    return FALSE;
  orr_design_add_factor (design, name, unit, (const char *const *) values);
  return TRUE;
}

static gboolean
read_design (GKeyFile *file, OrrDesign *design)
{
  gint64 until = g_key_file_get_int64 (file, SWEEP, "until-ns", NULL);

  design->n_replications = (guint) g_key_file_get_uint64 (file, SWEEP, "replications", NULL);
  design->until = until < 0 ? ORR_TIME_END : until;
  design->warm_up = g_key_file_get_int64 (file, SWEEP, "warm-up-ns", NULL);
  design->seed = g_key_file_get_int64 (file, SWEEP, "seed", NULL);
  design->is_independent = !g_key_file_get_boolean (file, SWEEP, "common-seeds", NULL);
  while (read_factor (file, design))
    continue;
  return orr_design_check (design, NULL) &&
         orr_design_hash (design) == g_key_file_get_uint64 (file, SWEEP, "design", NULL);
}

/* Both ways, since the folder may be moved with the model or without it. */
static void
write_path (GKeyFile *file, const char *key, const char *path, const char *folder)
{
  g_autofree char *relative = path ? orr_path_make_relative (folder, path) : NULL;

  if (path)
    g_key_file_set_string_list (file, SOURCE, key, (const char *const[]){ relative, path }, 2);
}

static char *
read_path (GKeyFile *file, const char *key, const char *folder)
{
  g_auto (GStrv) paths = g_key_file_get_string_list (file, SOURCE, key, NULL, NULL);
  g_autofree char *near = paths && paths[0] && paths[1] ? g_canonicalize_filename (paths[0], folder) : NULL;

  if (!near)
    return NULL;
  return g_file_test (near, G_FILE_TEST_EXISTS) ? g_steal_pointer (&near) : g_strdup (paths[1]);
}

static gboolean
check_format (GKeyFile *file, const char *path, GError **error)
{
  return g_key_file_get_integer (file, SWEEP, "format", NULL) <= ORR_SWEEP_FORMAT ||
         orr_fail (error, ORR_ERROR_NEWER_FORMAT, path, 0, "%s",
                   _("was written by a later version of Orrery"));
}

/* Empty if it cannot be read. */
static GKeyFile *
load_keys (const char *path)
{
  g_autofree char *text = orr_text_load (path, NULL);
  GKeyFile *file = g_key_file_new ();

  if (text)
    g_key_file_load_from_data (file, text, strlen (text), G_KEY_FILE_NONE, NULL);
  return file;
}

OrrManifest *
orr_manifest_load (const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, NAME, NULL),
                  *absolute = g_canonicalize_filename (folder, NULL);
  g_autoptr (GKeyFile) file = load_keys (path);
  g_autoptr (OrrManifest) self = g_new (OrrManifest, 1);

  *self = (OrrManifest){ orr_design_new (),
                         g_key_file_get_string (file, SWEEP, "program", NULL),
                         g_key_file_get_uint64 (file, SWEEP, "model", NULL),
                         (guint) g_key_file_get_uint64 (file, SWEEP, "shards", NULL),
                         read_path (file, "file", absolute),
                         read_path (file, "model", absolute),
                         read_path (file, "events", absolute),
                         g_key_file_get_string_list (file, SOURCE, "set", NULL, NULL),
                         g_key_file_get_boolean (file, SOURCE, "seed-given", NULL) };
  if (!check_format (file, path, error))
    return NULL;
  if (self->program && self->n_shards > 0 && self->n_shards <= ORR_MAX_RUNS &&
      read_design (file, self->design))
    return g_steal_pointer (&self);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("is damaged; running any shard again mends it"));
  else
    orr_fail (error, ORR_ERROR_READ, folder, 0,
              _("is not the folder of a sweep: there is no %s in it"), NAME);
  return NULL;
}

static void
write_keys (GKeyFile *file, const OrrManifest *self, const char *folder)
{
  g_key_file_set_integer (file, SWEEP, "format", ORR_SWEEP_FORMAT);
  g_key_file_set_string (file, SWEEP, "program", self->program);
  g_key_file_set_uint64 (file, SWEEP, "model", self->digest);
  g_key_file_set_uint64 (file, SWEEP, "shards", self->n_shards);
  write_design (file, self->design);
  write_path (file, "file", self->file, folder);
  write_path (file, "model", self->model, folder);
  write_path (file, "events", self->events, folder);
  if (self->settings)
    g_key_file_set_string_list (file, SOURCE, "set", (const char *const *) self->settings,
                                g_strv_length (self->settings));
  g_key_file_set_boolean (file, SOURCE, "seed-given", self->has_seed);
}

gboolean
orr_manifest_save (const OrrManifest *self, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, NAME, NULL),
                  *absolute = g_canonicalize_filename (folder, NULL);
  g_autoptr (GKeyFile) old = load_keys (path);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *old_text = g_key_file_to_data (old, NULL, NULL), *text = NULL;

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return orr_fail (error, ORR_ERROR_WRITE, folder, 0,
                     _("cannot be made a folder: %s"), g_strerror (errno));
  write_keys (file, self, absolute);
  text = g_key_file_to_data (file, NULL, NULL);
  return check_format (old, path, error) &&
         (g_str_equal (text, old_text) || orr_output_save (path, text, strlen (text), error));
}
