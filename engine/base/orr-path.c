#include "base/orr-path.h"

#include "base/orr-enclosure.h"
#include "base/orr-sort.h"

#include <glib/gstdio.h>
#include <string.h>

GPtrArray *
orr_path_list (const char *folder, GFileTest test)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir && (name = g_dir_read_name (dir)))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && g_file_test (path, test))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  g_ptr_array_sort (paths, orr_sort_compare_strings);
  return paths;
}

static char *
fold_name (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folded = g_utf8_casefold (name, -1);

  /* File systems and archives differ in whether an accent is a character of its own. */
  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

/* An existing file that differs from the absolute @path at most in letter case, or NULL. */
static char *
find_ignoring_case (const char *path)
{
  g_autofree char *written_folder = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *wanted = NULL;
  g_autoptr (GPtrArray) siblings = NULL;

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);
  written_folder = g_path_get_dirname (path);
  if (g_str_equal (written_folder, path) || !(folder = find_ignoring_case (written_folder)))
    return NULL;
  wanted = fold_name (path);
  siblings = orr_path_list (folder, G_FILE_TEST_EXISTS);
  for (guint i = 0; i < siblings->len; i++)
    {
      g_autofree char *name = fold_name (siblings->pdata[i]);

      if (g_str_equal (name, wanted))
        return g_strdup (siblings->pdata[i]);
    }
  return NULL;
}

/* Its top is like the root, where ".." leads nowhere. What is not found so is looked for at the top. */
static char *
resolve_within (const char *enclosure, const char *base, const char *slashed)
{
  gboolean is_inside = g_str_has_prefix (slashed, enclosure) && slashed[strlen (enclosure)] == '/';
  g_autofree char *rooted = g_strconcat ("/.", slashed[0] == '/' ? "" : base + strlen (enclosure), "/",
                                         is_inside ? slashed + strlen (enclosure) : slashed, NULL);
  g_autofree char *inner = g_canonicalize_filename (rooted, NULL);
  g_autofree char *path = g_strconcat (enclosure, inner, NULL);
  g_autofree char *at_top = g_strconcat (enclosure, strrchr (inner, '/'), NULL);
  char *found = find_ignoring_case (path);

  if (!found && (slashed[0] == '/' || strstr (slashed, "../")))
    found = find_ignoring_case (at_top);
  return found ? found : g_steal_pointer (&path);
}

char *
orr_path_resolve (const char *folder, const char *reference)
{
  g_autofree char *base = g_canonicalize_filename (folder, NULL);
  g_autofree char *enclosure = orr_enclosure_find (base);
  g_autofree char *slashed = g_strdelimit (g_strdup (reference), "\\", '/');
  g_autofree char *literal = g_canonicalize_filename (reference, base);
  g_autofree char *path = g_canonicalize_filename (slashed, base);
  char *found = enclosure                                   ? resolve_within (enclosure, base, slashed)
                : g_file_test (literal, G_FILE_TEST_EXISTS) ? g_strdup (literal)
                                                            : find_ignoring_case (path);

  return found ? found : g_steal_pointer (&path);
}

char *
orr_path_make_relative (const char *folder, const char *path)
{
  g_autofree char *base = g_canonicalize_filename (folder, NULL);
  g_autofree char *target = g_canonicalize_filename (path, NULL);
  g_autofree char *from = g_strconcat (base, g_str_has_suffix (base, "/") ? "" : "/", NULL);
  GString *relative = g_string_new (NULL);
  gsize shared = 0;

  for (gsize i = 0; from[i] && from[i] == target[i]; i++)
    if (from[i] == '/')
      shared = i + 1;
  for (const char *p = from + shared; *p; p++)
    if (*p == '/')
      g_string_append (relative, "../");
  return g_string_free (g_string_append (relative, target + shared), FALSE);
}

char *
orr_path_dup_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  return g_path_get_dirname (absolute);
}

gboolean
orr_path_has_extension (const char *path, const char *extension)
{
  gsize length = strlen (path);

  return length >= strlen (extension) &&
         g_ascii_strcasecmp (path + length - strlen (extension), extension) == 0;
}

char *
orr_path_dup_stem (const char *path)
{
  char *stem = g_path_get_basename (path);
  char *dot;

  if (orr_path_has_extension (stem, ".gz"))
    stem[strlen (stem) - strlen (".gz")] = '\0';
  if ((dot = strrchr (stem, '.')) && dot != stem)
    *dot = '\0';
  return stem;
}

void
orr_path_remove_tree (const char *path)
{
  g_autoptr (GDir) dir = g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);
  const char *name;

  while (dir && (name = g_dir_read_name (dir)))
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      orr_path_remove_tree (child);
    }
  (void) g_remove (path);
}

double
orr_path_compare_names (const char *a, const char *b)
{
  g_autofree char *first = orr_path_dup_stem (a);
  g_autofree char *second = orr_path_dup_stem (b);
  gsize lengths[2] = { strlen (first), strlen (second) };
  gsize head = 0;
  gsize tail = 0;

  /* "mazeLOG1" and "mazeMA1" agree at both ends. */
  while (first[head] && g_ascii_tolower (first[head]) == g_ascii_tolower (second[head]))
    head++;
  while (head + tail < MIN (lengths[0], lengths[1]) &&
         g_ascii_tolower (first[lengths[0] - tail - 1]) == g_ascii_tolower (second[lengths[1] - tail - 1]))
    tail++;
  return 2.0 * (double) (head + tail) / (double) MAX (lengths[0] + lengths[1], 1);
}
