#include "base/orr-cache.h"
#include "base/orr-error.h"

#include <errno.h>
#include <string.h>

#define GROUP "cache"
#define USUAL_LIMIT G_GUINT64_CONSTANT (20000000000)

gboolean
orr_cache_parse_size (const char *text, guint64 *size)
{
  static const char prefixes[] = "KMGT";
  char *end;
  double number = g_ascii_strtod (text, &end);
  const char *prefix;

  if (end == text)
    return FALSE;
  end += *end == ' ';
  prefix = *end ? strchr (prefixes, g_ascii_toupper (*end)) : NULL;
  for (const char *p = prefixes; prefix && p <= prefix; p++)
    number *= 1000;
  end += prefix != NULL;
  end += g_ascii_toupper (*end) == 'B';
  if (*end || !(number >= 0 && number < 1e18))
    return FALSE;
  *size = (guint64) number;
  return TRUE;
}

guint64
orr_cache_get_size_from (const char *variable, guint64 usual)
{
  const char *text = g_getenv (variable);
  guint64 size;

  return text && orr_cache_parse_size (text, &size) ? size : usual;
}

static char *
dup_settings_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "orrery", "cache.ini", NULL);
}

static GKeyFile *
read_settings (void)
{
  g_autofree char *path = dup_settings_path ();
  GKeyFile *file = g_key_file_new ();

  g_key_file_load_from_file (file, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
  return file;
}

OrrCacheSettings
orr_cache_get_settings (void)
{
  g_autoptr (GKeyFile) file = read_settings ();
  g_autofree char *saved_folder = g_key_file_get_string (file, GROUP, "folder", NULL);
  g_autofree char *saved_limit = g_key_file_get_string (file, GROUP, "limit", NULL);
  const char *chosen = g_getenv ("ORRERY_CACHE");
  const char *folder = saved_folder;
  OrrCacheSettings self = { g_key_file_get_boolean (file, GROUP, "off", NULL), NULL, USUAL_LIMIT };

  if (chosen && *chosen)
    {
      self.is_off = g_str_equal (chosen, "off");
      folder = self.is_off ? folder : chosen;
    }
  self.folder = folder && *folder ? g_canonicalize_filename (folder, NULL)
                                  : g_build_filename (g_get_user_cache_dir (), "orrery", NULL);
  if (saved_limit)
    orr_cache_parse_size (saved_limit, &self.limit);
  self.limit = orr_cache_get_size_from ("ORRERY_CACHE_LIMIT", self.limit);
  return self;
}

void
orr_cache_settings_clear (OrrCacheSettings *self)
{
  g_clear_pointer (&self->folder, g_free);
}

static gboolean
save (const char *key, const char *value, GError **error)
{
  g_autoptr (GKeyFile) file = read_settings ();
  g_autofree char *path = dup_settings_path ();
  g_autofree char *folder = g_path_get_dirname (path);

  g_key_file_set_string (file, GROUP, key, value);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return orr_fail (error, ORR_ERROR_WRITE, folder, 0, "%s", g_strerror (errno));
  return g_key_file_save_to_file (file, path, error);
}

gboolean
orr_cache_set_folder (const char *folder, GError **error)
{
  g_autofree char *whole = *folder ? g_canonicalize_filename (folder, NULL) : g_strdup ("");

  g_auto (OrrCacheSettings) old = orr_cache_get_settings ();

  /* No one would look for them there again. */
  return (g_str_equal (whole, old.folder) || orr_cache_trim (0, error)) && save ("folder", whole, error);
}

gboolean
orr_cache_set_limit (guint64 limit, GError **error)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, limit);

  return save ("limit", text, error) && orr_cache_trim (limit, error);
}

gboolean
orr_cache_set_off (gboolean is_off, GError **error)
{
  return save ("off", is_off ? "true" : "false", error);
}
