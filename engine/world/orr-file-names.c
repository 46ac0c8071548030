#include "world/orr-file-names.h"

#include "base/orr-enclosure.h"

/* The files that this user has named. All the strings are interned. */
static GMutex lock;
static GHashTable *names_by_path, *paths_by_name;

gboolean
orr_file_name_has_token (const char *text, char next)
{
  return strspn (text, "0123456789abcdef") == ORR_ENCLOSURE_TOKEN_LENGTH &&
         text[ORR_ENCLOSURE_TOKEN_LENGTH] == next;
}

gboolean
orr_file_name_is_harmless (const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);

  for (char **part = parts; *part; part++)
    if (g_strv_contains ((const char *[]){ "", ".", "..", NULL }, *part) || strchr (*part, '\\'))
      return FALSE;
  return *parts != NULL;
}

char *
orr_file_name_dup_base (const char *path)
{
  g_autofree char *base = g_path_get_basename (path);

  return g_strdelimit (g_utf8_make_valid (base, -1), "\\/", '-');
}

static const char *
make_name (const char *path)
{
  g_autoptr (GRand) random = g_rand_new ();
  g_autofree char *base = orr_file_name_dup_base (path);
  g_autoptr (GString) name = g_string_new (NULL);

  while (name->len < ORR_ENCLOSURE_TOKEN_LENGTH)
    g_string_append_printf (name, "%08x", g_rand_int (random));
  g_string_append_printf (name, "/%s", base);
  return g_intern_string (name->str);
}

static const char *
name_own_file (const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const char *name;

  if (!names_by_path)
    {
      names_by_path = g_hash_table_new (g_str_hash, g_str_equal);
      paths_by_name = g_hash_table_new (g_str_hash, g_str_equal);
    }
  if ((name = g_hash_table_lookup (names_by_path, path)))
    return name;
  path = g_intern_string (path);
  name = make_name (path);
  g_hash_table_insert (names_by_path, (char *) path, (char *) name);
  g_hash_table_insert (paths_by_name, (char *) name, (char *) path);
  return name;
}

char *
orr_file_name_from_path (const char *path)
{
  const char *cached = orr_enclosure_skip_cache (path);

  if (!cached)
    return g_strdup (name_own_file (path));
  return g_strdup_printf ("%.*s%s", ORR_ENCLOSURE_TOKEN_LENGTH, cached, strchrnul (cached, '/'));
}

static const char *
find_own_file (const char *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return paths_by_name ? g_hash_table_lookup (paths_by_name, name) : NULL;
}

const char *
orr_file_name_to_path (const char *name)
{
  const char *own = find_own_file (name);
  g_autofree char *enclosure = NULL, *path = NULL;

  if (own || !orr_file_name_has_token (name, '/') || !orr_file_name_is_harmless (name))
    return own;
  enclosure = orr_enclosure_dup_cached (name);
  path = g_strconcat (enclosure, name + ORR_ENCLOSURE_TOKEN_LENGTH, NULL);
  return g_intern_string (path);
}
