#include "base/orr-fingerprint.h"

#include "base/orr-hash.h"

#include <glib/gstdio.h>

guint64
orr_fingerprint_file (const char *path)
{
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  char block[32768];
  guint64 hash = 0;

  if (!file)
    return 0;
  while (!feof (file) && !ferror (file))
    hash = orr_hash_bytes (block, fread (block, 1, sizeof block, file), hash);
  fclose (file);
  return hash | 1;
}
