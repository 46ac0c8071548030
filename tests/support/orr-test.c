#include "orr-test.h"

#include <ftw.h>
#include <stdio.h>

static char *home;
static char *test_folder; /* NULL until the current test asks for it */

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove (path);
}

/* Takes the address of a path, and clears it. */
static void
remove_folder (gpointer data)
{
  g_autofree char *path = g_steal_pointer ((char **) data);

  nftw (path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void
remove_home (void)
{
  remove_folder (&home);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but in GLib 2.74 it leaks at every test. */
void
orr_test_init (int *argc, char ***argv)
{
  static const char *const variables[] = { "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                           "XDG_STATE_HOME", "ORRERY_CACHE" };

  g_test_init (argc, argv, NULL);
  home = g_dir_make_tmp ("orrery-test-XXXXXX", NULL);
  g_assert_nonnull (home);
  g_assert_cmpint (atexit (remove_home), ==, 0);
  g_setenv ("HOME", home, TRUE);
  g_setenv ("ORRERY_CACHE_FALLBACK", "", TRUE);
  /* Mesa would cache shaders into the temporary home, and go on writing while it is removed. */
  if (!g_getenv ("MESA_SHADER_CACHE_DIR"))
    g_setenv ("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    g_unsetenv (variables[i]);
}

static const char *
get_test_folder (void)
{
  if (!test_folder)
    {
      test_folder = g_build_filename (home, "test", NULL);
      g_test_queue_destroy (remove_folder, &test_folder);
    }
  return test_folder;
}

char *
orr_test_path (const char *name)
{
  char *path = g_build_filename (get_test_folder (), "work", "files", name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  return path;
}

char *
orr_test_write (const char *name, const char *content, gssize size)
{
  g_autoptr (GError) error = NULL;
  char *path = orr_test_path (name);

  g_file_set_contents_full (path, content, size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error);
  g_assert_no_error (error);
  return path;
}

char *
orr_test_source_path (const char *name)
{
  return g_canonicalize_filename (name, g_getenv ("ORRERY_SOURCE"));
}

char *
orr_test_shared_path (const char *name)
{
  g_autofree char *folder =
      orr_test_source_path (g_getenv ("ORRERY_SHARED") ? g_getenv ("ORRERY_SHARED") : "../shared");

  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return g_build_filename (folder, name, NULL);
  g_test_skip ("the shared data is not here");
  return NULL;
}
