#include "orr-key-file.h"

#include "base/orr-output.h"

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
  orr_output_save (path, text, size, NULL);
}
