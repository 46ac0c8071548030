#include "orr-key-file.h"

GKeyFile *
orr_key_file_load (const char *path)
{
  GKeyFile *file = g_key_file_new ();

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_key_file_load_from_file (file, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
  return file;
}

void
orr_key_file_store (GKeyFile *file, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  gsize size;
  g_autofree char *text = g_key_file_to_data (file, &size, NULL);

  g_mkdir_with_parents (folder, 0700);
  /* An atomic write would wait for the disk, on the main thread. */
  g_file_set_contents_full (path, text, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}
