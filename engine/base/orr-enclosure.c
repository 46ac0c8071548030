#include "base/orr-enclosure.h"

#include "base/orr-cache.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* In a shared folder, someone else could have made it first. */
static gboolean
make_private (const char *folder)
{
  GStatBuf status;

  return g_mkdir_with_parents (folder, 0700) == 0 && g_lstat (folder, &status) == 0 &&
         S_ISDIR (status.st_mode) && status.st_uid == geteuid () && g_access (folder, W_OK) == 0;
}

char *
orr_dup_private_folder (const char *name)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  g_autofree char *usual = g_build_filename (settings.folder, name, NULL);
  g_autofree char *spare_name = g_strdup_printf ("orrery-%s-%u", name, geteuid ());
  g_autofree char *spare = g_canonicalize_filename (spare_name, g_get_tmp_dir ());

  if (!settings.is_off && make_private (usual))
    return g_steal_pointer (&usual);
  return make_private (spare) ? g_steal_pointer (&spare) : NULL;
}

char *
orr_enclosure_find (const char *path)
{
  for (const char *slash = strchr (path, '/'); slash; slash = strchr (slash + 1, '/'))
    {
      const char *suffix = slash + 1 + strspn (slash + 1, "0123456789abcdef");
      const char *end = strchrnul (suffix, '/');

      if (suffix - slash == 1 + ORR_ENCLOSURE_TOKEN_LENGTH && end - suffix == strlen (ORR_ENCLOSURE_SUFFIX) &&
          g_str_has_prefix (suffix, ORR_ENCLOSURE_SUFFIX))
        return g_strndup (path, (gsize) (end - path));
    }
  return NULL;
}

static gpointer
choose_cache (gpointer unused)
{
  g_autofree char *folder = orr_dup_private_folder ("world-files");

  return g_canonicalize_filename (folder ? folder : "/dev/null/world-files", NULL);
}

const char *
orr_enclosure_get_cache (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, choose_cache, NULL);
}

char *
orr_enclosure_dup_cached (const char *token)
{
  return g_strdup_printf ("%s/%.*s" ORR_ENCLOSURE_SUFFIX, orr_enclosure_get_cache (),
                          ORR_ENCLOSURE_TOKEN_LENGTH, token);
}

const char *
orr_enclosure_skip_cache (const char *path)
{
  g_autofree char *enclosure = orr_enclosure_find (path);
  g_autofree char *folder = enclosure ? g_path_get_dirname (enclosure) : NULL;

  return folder && g_str_equal (folder, orr_enclosure_get_cache ()) ? path + strlen (folder) + 1 : NULL;
}

char *
orr_enclosure_dup_edition (const char *enclosure)
{
  g_autofree char *path = g_build_filename (enclosure, ORR_ENCLOSURE_EDITION, NULL);
  char *text;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}
