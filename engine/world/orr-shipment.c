#include "world/orr-shipment.h"

#include "base/orr-cache.h"
#include "base/orr-enclosure.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "world/orr-file-names.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* The list has a line for each file: its name, escaped as in a URI, and the hashes of its pieces, with spaces
 * between. A piece is one transaction, so a large file keeps no other writer waiting. */
#define PIECE_SIZE ((gsize) 4 << 20)
#define SHELF_LIFE (30 * G_TIME_SPAN_DAY)

char *
orr_shipment_dup_fact (const char *name)
{
  return g_strdup_printf (ORR_FACT_FILE "%.*s", ORR_ENCLOSURE_TOKEN_LENGTH, name);
}

static gboolean
put_pieces (OrrStore *store, FILE *file, GString *list, OrrJob *job, GError **error)
{
  g_autofree char *buffer = g_malloc (PIECE_SIZE);

  while (!feof (file) && !ferror (file))
    {
      g_autoptr (GBytes) piece = g_bytes_new_static (buffer, fread (buffer, 1, PIECE_SIZE, file));
      g_autofree char *hash = orr_job_check (job, error) ? orr_store_put_asset (store, piece, error) : NULL;

      if (!hash)
        return FALSE;
      g_string_append_printf (list, " %s", hash);
    }
  return TRUE;
}

static gboolean
put_file (OrrStore *store, const char *path, const char *name, GString *list, OrrJob *job, GError **error)
{
  FILE *file = g_fopen (path, "rbe");
  gboolean ok;

  if (!file)
    return orr_fail (error, ORR_ERROR_READ, path, 0, _("cannot be read: %s"), g_strerror (errno));
  g_string_append_uri_escaped (list, name, "/", FALSE);
  ok = put_pieces (store, file, list, job, error) &&
       (!ferror (file) ||
        orr_fail (error, ORR_ERROR_READ, path, 0, _("cannot be read: %s"), g_strerror (EIO)));
  g_string_append_c (list, '\n');
  (void) fclose (file);
  return ok;
}

/* One from outside @folder goes where orr_path_resolve() will look for it, with no more of the user's folders
 * than it takes to tell it from a namesake. */
static char *
name_companion (const char *folder, const char *path, GHashTable *taken)
{
  g_autofree char *relative = orr_path_make_relative (folder, path);
  g_autofree char *base = g_path_get_basename (path);
  g_autofree char *beside = g_build_filename (folder, base, NULL);
  const char *inner = relative;

  while (g_str_has_prefix (inner, "../"))
    inner += strlen ("../");
  return g_strdup (inner == relative || g_hash_table_contains (taken, base) ||
                           g_file_test (beside, G_FILE_TEST_EXISTS)
                       ? inner
                       : base);
}

char *
orr_shipment_put (OrrStore *store, const char *path, OrrHint hint, OrrCompanionsFunc list_companions,
                  OrrJob *job, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) list = g_string_new (NULL);
  g_autoptr (GPtrArray) paths = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *folder = orr_path_dup_folder (path);

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      orr_fail (error, ORR_ERROR_READ, path, 0, "%s", _("there is no such file"));
      return NULL;
    }
  paths = list_companions ? list_companions (path, hint, job) : g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_insert (paths, 0, g_strdup (path));
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name =
          i == 0 ? orr_file_name_dup_base (path) : name_companion (folder, paths->pdata[i], taken);

      if (g_file_test (paths->pdata[i], G_FILE_TEST_IS_REGULAR) && orr_file_name_is_harmless (name) &&
          g_hash_table_add (taken, g_strdup (name)) &&
          !put_file (store, paths->pdata[i], name, list, job, error))
        return NULL;
    }
  bytes = g_bytes_new_static (list->str, list->len);
  return orr_store_put_asset (store, bytes, error);
}

static gboolean
fail_to_write (const char *path, int code, GError **error)
{
  return orr_fail (error, ORR_ERROR_WRITE, path, 0, _("cannot be written: %s"), g_strerror (code));
}

static gboolean
fetch_pieces (OrrStore *store, char **hashes, FILE *file, const char *path, GError **error)
{
  for (; *hashes; hashes++)
    {
      g_autoptr (GBytes) piece = orr_store_get_asset (store, *hashes, error);
      gsize size = piece ? g_bytes_get_size (piece) : 0;

      if (!piece)
        return FALSE;
      if (!orr_cache_has_room (fileno (file), size))
        return fail_to_write (path, ENOSPC, error);
      if (size > 0 && fwrite (g_bytes_get_data (piece, NULL), size, 1, file) != 1)
        return fail_to_write (path, errno, error);
    }
  return (fflush (file) == 0 && fdatasync (fileno (file)) == 0) || fail_to_write (path, errno, error);
}

static gboolean
fetch_file (OrrStore *store, const char *line, const char *folder, GError **error)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  g_autofree char *name = g_uri_unescape_string (words[0], NULL);
  g_autofree char *path = NULL, *parent = NULL;
  FILE *file;
  gboolean ok;

  if (!name || !orr_file_name_is_harmless (name))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("its name leads out of its folder"));
  path = g_build_filename (folder, name, NULL);
  parent = g_path_get_dirname (path);
  if (g_mkdir_with_parents (parent, 0700) != 0 || !(file = g_fopen (path, "wbxe")))
    return fail_to_write (path, errno, error);
  ok = fetch_pieces (store, words + 1, file, path, error);
  (void) fclose (file);
  return ok;
}

static gboolean
fill (OrrStore *store, const char *hash, const char *folder, GError **error)
{
  g_autoptr (GBytes) list = orr_store_get_asset (store, hash, error);
  g_autofree char *text = list ? g_strndup (g_bytes_get_data (list, NULL), g_bytes_get_size (list)) : NULL;
  g_auto (GStrv) lines = g_strsplit (text ? text : "", "\n", -1);
  g_autofree char *edition = g_build_filename (folder, ORR_ENCLOSURE_EDITION, NULL);

  for (char **line = lines; *line; line++)
    if (**line && !fetch_file (store, *line, folder, error))
      return FALSE;
  return list && g_file_set_contents (edition, hash, -1, error);
}

static gboolean
has_edition (const char *enclosure, const char *hash)
{
  g_autofree char *edition = orr_enclosure_dup_edition (enclosure);

  return g_str_equal (edition, hash);
}

/* Another program may be fetching the same. */
static gboolean
install (const char *draft, const char *enclosure, const char *hash, GError **error)
{
  if (g_rename (draft, enclosure) == 0 || has_edition (enclosure, hash))
    return TRUE;
  orr_path_remove_tree (enclosure);
  return g_rename (draft, enclosure) == 0 || has_edition (enclosure, hash) ||
         fail_to_write (enclosure, errno, error);
}

gboolean
orr_shipment_fetch (OrrStore *store, const OrrFact *fact, GError **error)
{
  const char *token = fact->name + strlen (ORR_FACT_FILE);
  g_autofree char *enclosure = NULL, *draft = NULL;
  gboolean ok;

  if (!orr_file_name_has_token (token, '\0'))
    return TRUE;
  enclosure = orr_enclosure_dup_cached (token);
  if (has_edition (enclosure, fact->value))
    {
      (void) utimensat (AT_FDCWD, enclosure, NULL, 0);
      return TRUE;
    }
  draft = g_strconcat (enclosure, "-XXXXXX", NULL);
  if (g_mkdir_with_parents (orr_enclosure_get_cache (), 0700) != 0 || !g_mkdtemp (draft))
    return fail_to_write (orr_enclosure_get_cache (), errno, error);
  ok = fill (store, fact->value, draft, error) && install (draft, enclosure, fact->value, error);
  orr_path_remove_tree (draft);
  return ok;
}

void
orr_shipment_trim (void)
{
  g_autoptr (GPtrArray) folders = orr_path_list (orr_enclosure_get_cache (), G_FILE_TEST_IS_DIR);
  GStatBuf status;

  for (guint i = 0; i < folders->len; i++)
    if (strstr (strrchr (folders->pdata[i], '/'), ORR_ENCLOSURE_SUFFIX) &&
        g_lstat (folders->pdata[i], &status) == 0 &&
        status.st_mtime * G_USEC_PER_SEC < g_get_real_time () - SHELF_LIFE)
      orr_path_remove_tree (folders->pdata[i]);
}
