/* Paths, and files that are replaced atomically. */

#include "base/orr-error.h"
#include "base/orr-output.h"
#include "base/orr-path.h"
#include "orr-test.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

/* @path holds @expected, and its folder has @n_files, hidden ones included. */
static void
assert_folder (const char *path, const char *expected, guint n_files)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *content = NULL;
  guint count = 0;

  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
  g_assert_cmpstr (content, ==, expected);
  while (g_dir_read_name (dir))
    count++;
  g_assert_cmpuint (count, ==, n_files);
}

static void
test_old_until_commit (void)
{
  g_autofree char *path = orr_test_write ("scene", "old", -1);
  g_autoptr (OrrOutput) output = orr_output_open (path, NULL);

  g_assert_true (orr_output_write (output, "new", 3, NULL));
  assert_folder (path, "old", 2);
  g_clear_pointer (&output, orr_output_free);
  assert_folder (path, "old", 1);
  g_assert_true (orr_output_save (path, "new", 3, NULL));
  assert_folder (path, "new", 1);
}

static void
test_link_and_mode (void)
{
  g_autofree char *path = orr_test_write ("scene", "old", -1);
  g_autofree char *alias = orr_test_path ("alias");
  GStatBuf status;

  g_assert_no_errno (g_chmod (path, 0640));
  g_assert_no_errno (symlink (path, alias));
  g_assert_true (orr_output_save (alias, "new", 3, NULL));
  assert_folder (path, "new", 2);
  g_assert_true (g_file_test (alias, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
}

static void
test_no_room (void)
{
  g_autofree char *path = orr_test_write ("scene", "old", -1);
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, usual.rlim_max }));
  orr_output_save (path, "too long", 8, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_WRITE);
  assert_folder (path, "old", 1);
}

static void
test_bad_targets (void)
{
  g_autofree char *absent = orr_test_path ("absent");
  g_autofree char *inside = g_build_filename (absent, "scene", NULL);

  g_assert_false (orr_output_save (inside, "x", 1, NULL));
  g_assert_false (orr_output_save (g_get_home_dir (), "x", 1, NULL));
}

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_paths (void)
{
  g_autofree char *path = orr_test_write ("Datos/AÑO.Val", "", -1);
  g_autofree char *folder = orr_test_path ("");

  assert_text (orr_path_resolve (folder, "datos\\año.val"), path);
  assert_text (orr_path_resolve ("/no/such", "../File"), "/no/File");
  assert_text (orr_path_make_relative ("/a/bc", "/a/b/x.log"), "../b/x.log");
  assert_text (orr_path_make_relative ("/a", "/a/x.log"), "x.log");
  assert_text (orr_path_make_relative ("/", "/a/x.log"), "a/x.log");
  assert_text (orr_path_dup_stem ("/a/run.1.log.GZ"), "run.1");
  g_assert_cmpfloat (orr_path_compare_names ("a/Pond.log", "b/pond.MA"), ==, 1);
  g_assert_cmpfloat (orr_path_compare_names ("abc", "xyz"), ==, 0);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/output/old-until-commit", test_old_until_commit);
  g_test_add_func ("/output/link-and-mode", test_link_and_mode);
  g_test_add_func ("/output/no-room", test_no_room);
  g_test_add_func ("/output/bad-targets", test_bad_targets);
  g_test_add_func ("/path/names", test_paths);
  return g_test_run ();
}
