#include "base/orr-error.h"
#include "model/orr-assign.h"
#include "model/orr-machine-edit.h"
#include "orr-test-scene.h"
#include "project/orr-export.h"

#include <glib/gstdio.h>

#define LOG                                                                                                  \
  "Mensaje I / 00:00:00:000 / top(01) para a(02)\n"                                                          \
  "Mensaje Y / 00:00:01:000 / a(02) / out / 1 para top(01)\n"                                                \
  "Mensaje Y / 00:00:04:000 / a(02) / out / 2 para top(01)\n"

static void
assert_file_has (const char *path, const char *part)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  if (!strstr (text, part))
    g_error ("%s is missing from %s", part, text);
}

static void
test_edit_save_reopen (void)
{
  g_autofree char *log = orr_test_write ("run.log", LOG, -1);
  g_autofree char *path = orr_test_path ("scene.orrery");
  g_autoptr (OrrProject) project = orr_test_open_path (log);
  g_autoptr (OrrProject) reopened = NULL;
  OrrDocument *document = orr_project_get_document (project);
  guint64 plain = orr_frame_hash (orr_test_seek (project, 1100));

  g_assert_false (orr_project_is_modified (project));
  orr_edit_add_rule (document, orr_test_find (document, "a"), NULL, "out", ORR_DIRECTION_OUTPUT);
  orr_edit_add_animation (document, orr_test_find (document, "a"), NULL, ORR_DIRECTION_ANY);
  g_assert_true (orr_assign (document, "a.position=3 2 1", NULL));
  g_assert_cmpstr (orr_test_get_state (project, "a", ORR_NONE), ==, "state 2");
  g_assert_true (orr_project_is_modified (project));
  g_assert_true (orr_project_save (project, path, NULL));
  g_assert_false (orr_project_is_modified (project));

  reopened = orr_test_open_path (path);
  g_assert_cmphex (orr_frame_hash (orr_test_seek (reopened, 1100)), ==,
                   orr_frame_hash (orr_project_get_frame (project)));
  for (int i = 0; i < 3; i++)
    orr_document_undo (document);
  g_assert_true (orr_project_is_modified (project));
  g_assert_cmphex (orr_frame_hash (orr_project_get_frame (project)), ==, plain);
  for (int i = 0; i < 3; i++)
    orr_document_redo (document);
  g_assert_false (orr_project_is_modified (project));
}

static void
test_paths_are_relative (void)
{
  g_autofree char *log = orr_test_write ("old/logs & more/año.log", LOG, -1);
  g_autofree char *path = orr_test_path ("old/scene.orrery");
  g_autofree char *old = orr_test_path ("old");
  g_autofree char *new = orr_test_path ("new");
  g_autofree char *moved = g_build_filename (new, "scene.orrery", NULL);
  g_autofree char *other = orr_test_path ("newer/deep/scene.orrery");
  g_autoptr (OrrProject) project = orr_test_open_path (log);
  g_autoptr (OrrProject) reopened = NULL;

  g_assert_true (orr_project_save (project, path, NULL));
  assert_file_has (path, "path=\"logs &amp; more/año.log\"");
  g_assert_cmpint (g_rename (old, new), ==, 0);
  reopened = orr_test_open_path (moved);
  g_assert_true (orr_project_save (reopened, other, NULL));
  assert_file_has (other, "path=\"../../new/logs &amp; more/año.log\"");
  orr_project_free (orr_test_open_path (other));
}

/* XML cannot hold such a name as it is. */
static void
test_log_named_in_latin_1 (void)
{
  g_autofree char *log = orr_test_write ("a\361o/simulaci\363n.log", LOG, -1);
  g_autofree char *path = orr_test_path ("scene.orrery");
  g_autoptr (OrrProject) project = orr_test_open_path (log);

  g_assert_true (orr_project_save (project, path, NULL));
  orr_project_free (orr_test_open_path (path));
}

static void
test_regenerated_log_keeps_the_scene (void)
{
  g_autoptr (OrrProject) project = orr_test_open (LOG, "");
  OrrDocument *document = orr_project_get_document (project);

  orr_edit_add_rule (document, orr_test_find (document, "a"), NULL, NULL, ORR_DIRECTION_ANY);
  g_assert_true (orr_assign (document, "a.position=7 8 0", NULL));
  g_assert_true (orr_assign (document, "a.name=Mine", NULL));
  orr_test_seek (project, 2000);
  g_free (orr_test_write ("run.log",
                          "Mensaje Y / 00:00:00:000 / b(02) / out / 1 para top(01)\n"
                          "Mensaje Y / 00:00:03:000 / a(03) / out / 1 para top(01)\n",
                          -1));
  g_assert_true (orr_project_load (project, NULL, NULL));

  g_assert_cmpint (orr_project_get_playhead (project).time, ==, 2 * ORR_SECOND);
  g_assert_cmpuint (orr_project_get_stage (project)->actors->len, ==, 3);
  g_assert_cmpfloat (orr_node_get (orr_test_find (document, "Mine"), "position")->vector[1], ==, 8);
  g_assert_cmpstr (orr_test_get_state (project, "Mine", ORR_NONE), ==, "idle");
  orr_test_seek (project, 3000);
  g_assert_cmpstr (orr_test_get_state (project, "Mine", ORR_NONE), ==, "state 2");
  orr_document_undo (document);
  g_assert_true (orr_test_find (document, "a")->parent == orr_test_find (document, "b")->parent);
}

static void
test_failed_reload_changes_nothing (void)
{
  g_autoptr (OrrProject) project = orr_test_open (LOG, "");
  guint64 hash = orr_frame_hash (orr_test_seek (project, 1000));
  g_autofree char *log = orr_test_write ("run.log", "no log at all\n", -1);
  g_autoptr (GError) error = NULL;

  g_assert_false (orr_project_load (project, NULL, NULL));
  g_assert_cmpint (g_remove (log), ==, 0);
  g_assert_false (orr_project_load (project, NULL, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_MISSING_LOG);
  g_assert_cmphex (orr_frame_hash (orr_project_get_frame (project)), ==, hash);
}

static void
test_log_is_never_overwritten (void)
{
  g_autofree char *log = orr_test_write ("run.csv", LOG, -1);
  g_autoptr (OrrProject) project = orr_test_open_path (log);

  g_assert_false (orr_project_save (project, log, NULL));
  g_assert_false (orr_export (project, log, &(OrrExportOptions){ 0 }, NULL, NULL, NULL));
  assert_file_has (log, LOG);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/project/edit-save-reopen", test_edit_save_reopen);
  g_test_add_func ("/project/paths-are-relative", test_paths_are_relative);
  g_test_add_func ("/project/log-named-in-latin-1", test_log_named_in_latin_1);
  g_test_add_func ("/project/regenerated-log-keeps-the-scene", test_regenerated_log_keeps_the_scene);
  g_test_add_func ("/project/failed-reload-changes-nothing", test_failed_reload_changes_nothing);
  g_test_add_func ("/project/log-is-never-overwritten", test_log_is_never_overwritten);
  return g_test_run ();
}
