/* Where the files that a robot names are on this computer. */

#include "base/orr-path.h"
#include "base/orr-text.h"
#include "formats/urdf/orr-urdf-private.h"

/* Below a folder of ROS_PACKAGE_PATH, packages lie in repositories, and those in groups. */
#define SEARCH_DEPTH 3

typedef struct
{
  const char *package, *rest;
} Wanted;

/* NULL unless it exists. */
static char *
find_file (const char *folder, const char *reference)
{
  g_autofree char *path = orr_path_resolve (folder, reference);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

/* A clone or an archive seldom has the name that its manifest gives. */
static gboolean
is_package (const char *folder, const char *package)
{
  g_autofree char *base = g_path_get_basename (folder);
  g_autofree char *path = g_build_filename (folder, "package.xml", NULL);
  g_autofree char *text = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? orr_text_load (path, NULL) : NULL;
  const char *tag = text ? strstr (text, "<name>") : NULL;
  OrrSpan rest = orr_span (tag ? tag + strlen ("<name>") : "");

  return g_str_equal (base, package) ||
         (tag && orr_span_is (orr_span_trim (orr_span_split (&rest, '<')), package));
}

/* In @folder if that is the package, or in the package that it holds. */
static char *
find_at (const char *folder, const Wanted *wanted)
{
  g_autofree char *inside = g_build_filename (folder, wanted->package, NULL);
  char *path = is_package (folder, wanted->package) ? find_file (folder, wanted->rest) : NULL;

  return path || !g_file_test (inside, G_FILE_TEST_IS_DIR) ? path : find_file (inside, wanted->rest);
}

static char *
find_below (const char *folder, const Wanted *wanted, guint depth)
{
  char *path = find_at (folder, wanted);
  g_autoptr (GPtrArray) folders = !path && depth > 0 ? orr_path_list (folder, G_FILE_TEST_IS_DIR) : NULL;

  for (guint i = 0; folders && !path && i < folders->len; i++)
    path = find_below (folders->pdata[i], wanted, depth - 1);
  return path;
}

static char *
find_in_variable (const char *variable, const char *suffix, const Wanted *wanted, guint depth)
{
  g_auto (GStrv) roots = g_strsplit (g_getenv (variable) ? g_getenv (variable) : "", ":", -1);
  char *path = NULL;

  for (guint i = 0; roots[i] && !path; i++)
    {
      g_autofree char *folder = g_build_filename (roots[i], suffix, NULL);

      path = *roots[i] ? find_below (folder, wanted, depth) : NULL;
    }
  return path;
}

/* From @start up to the top. Without a package, any folder that has the rest will do. */
static char *
find_above (const char *start, const Wanted *wanted)
{
  g_autofree char *parent = g_path_get_dirname (start);
  char *path = wanted->package ? find_at (start, wanted) : find_file (start, wanted->rest);

  return path || g_str_equal (parent, start) ? path : find_above (parent, wanted);
}

/* @name is "package/rest". */
static char *
find_in_package (const char *folder, const char *name, GError **error)
{
  g_autofree char *package = g_strndup (name, strcspn (name, "/)"));
  Wanted wanted = { package, name + strlen (package) + strspn (name + strlen (package), "/)") };
  char *path = find_above (folder, &wanted);

  path = path ? path : find_in_variable ("ROS_PACKAGE_PATH", "", &wanted, SEARCH_DEPTH);
  path = path ? path : find_in_variable ("AMENT_PREFIX_PATH", "share", &wanted, 0);
  path = path ? path : find_above (folder, &(Wanted){ NULL, wanted.rest });
  if (!path)
    orr_fail (
        error, ORR_ERROR_READ, NULL, 0,
        _("no package “%s” with that file is in the folders above the robot, in ROS_PACKAGE_PATH or in "
                "AMENT_PREFIX_PATH"),
           package);
  return path;
}

/* NULL unless @text starts with @prefix. */
static const char *
skip (const char *text, const char *prefix)
{
  return g_str_has_prefix (text, prefix) ? text + strlen (prefix) : NULL;
}

static char *
locate (const char *folder, const char *reference, GError **error)
{
  const char *plain = skip (reference, "file://") ? skip (reference, "file://") : reference;
  const char *packaged = skip (plain, "package://") ? skip (plain, "package://")
                         : skip (plain, "model://") ? skip (plain, "model://")
                                                    : skip (plain, "$(find ");
  char *path;

  if (packaged)
    return find_in_package (folder, packaged, error);
  if (strstr (plain, "://"))
    {
      orr_fail (error, ORR_ERROR_READ, NULL, 0, "%s", _("files are never fetched from the network"));
      return NULL;
    }
  if (!(path = find_above (folder, &(Wanted){ NULL, plain })))
    orr_fail (error, ORR_ERROR_READ, NULL, 0, "%s", _("there is no such file"));
  return path;
}

char *
orr_urdf_locate (const char *origin, const char *reference, GError **error)
{
  g_autofree char *folder = orr_path_dup_folder (origin);
  g_autofree char *written = g_strstrip (g_strdelimit (g_strdup (reference), "\\", '/'));
  g_autofree char *unescaped = strchr (written, '%') ? g_uri_unescape_string (written, NULL) : NULL;
  char *path = unescaped ? locate (folder, unescaped, NULL) : NULL;

  return path ? path : locate (folder, written, error);
}
