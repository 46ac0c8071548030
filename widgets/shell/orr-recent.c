#include "orr-recent.h"

#include "orr-key-file.h"
#include "world/orr-address-parts.h"

#include <gio/gio.h>

#define MAX_RECENT 10

static char *
dup_store_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "recent.ini", NULL);
}

char *
orr_recent_dup_uri (const char *path)
{
  return orr_origin_is_on_server (path) ? g_strdup (path) : g_filename_to_uri (path, NULL, NULL);
}

char *
orr_recent_dup_path (const char *uri)
{
  return orr_origin_is_on_server (uri) ? g_strdup (uri) : g_filename_from_uri (uri, NULL, NULL);
}

gboolean
orr_recent_exists (const char *path)
{
  return orr_origin_is_on_server (path) || g_file_test (path, G_FILE_TEST_EXISTS);
}

GPtrArray *
orr_recent_list (void)
{
  g_autofree char *store = dup_store_path ();
  g_autoptr (GKeyFile) file = orr_key_file_load (store);
  g_auto (GStrv) uris = g_key_file_get_string_list (file, "recent", "files", NULL, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (char **uri = uris; uri && *uri && paths->len < MAX_RECENT; uri++)
    {
      char *path = orr_recent_dup_path (*uri);

      if (path)
        g_ptr_array_add (paths, path);
    }
  return paths;
}

/* They are kept as URIs, since a path need not be UTF-8. */
static void
update (const char *path, gboolean keep)
{
  g_autofree char *store = dup_store_path ();
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GPtrArray) paths = orr_recent_list ();
  g_autoptr (GPtrArray) uris = g_ptr_array_new_with_free_func (g_free);

  if (keep && paths->len > 0 && g_str_equal (paths->pdata[0], path))
    return;
  if (keep)
    g_ptr_array_add (uris, orr_recent_dup_uri (path));
  for (guint i = 0; i < paths->len; i++)
    if (!g_str_equal (paths->pdata[i], path))
      g_ptr_array_add (uris, orr_recent_dup_uri (paths->pdata[i]));
  g_key_file_set_string_list (file, "recent", "files",
                              uris->len > 0 ? (const char **) uris->pdata : (const char *[]){ NULL },
                              uris->len);
  orr_key_file_store (file, store);
}

void
orr_recent_add (const char *path)
{
  update (path, TRUE);
}

void
orr_recent_remove (const char *path)
{
  update (path, FALSE);
}

char *
orr_recent_dup_action (const char *path)
{
  g_autofree char *uri = orr_recent_dup_uri (path);

  return g_strconcat ("win.open-recent::", uri, NULL);
}

char *
orr_describe_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  gsize home = strlen (g_get_home_dir ());
  gboolean at_home =
      home > 1 && g_str_has_prefix (folder, g_get_home_dir ()) && (folder[home] == '/' || !folder[home]);
  g_autofree char *shortened = at_home ? g_strconcat ("~", folder + home, NULL) : NULL;

  if (orr_origin_is_on_server (path))
    return orr_origin_dup_server (path);
  return g_filename_display_name (at_home ? shortened : folder);
}
