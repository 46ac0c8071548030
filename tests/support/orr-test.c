#include "orr-test.h"

void
orr_test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

char *
orr_test_path (const char *name)
{
  char *path = g_build_filename (g_get_home_dir (), "work", "files", name, NULL);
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
