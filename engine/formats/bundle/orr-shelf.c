#include "formats/bundle/orr-shelf.h"

#include "base/orr-array.h"
#include "base/orr-enclosure.h"
#include "base/orr-error.h"
#include "base/orr-path.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define PLACE_PATTERN "/[0-9a-f]{16}\\.unpacked"

static char *
dup_shelf (void)
{
  return orr_dup_private_folder ("bundles");
}

char *
orr_shelf_dup_place (guint64 key, GError **error)
{
  g_autofree char *shelf = dup_shelf ();

  if (shelf)
    return g_strdup_printf ("%s/%016" G_GINT64_MODIFIER "x.unpacked", shelf, key);
  orr_fail (error, ORR_ERROR_WRITE, NULL, 0,
            _("A bundle is unpacked in the cache or in %s, and neither can be written"), g_get_tmp_dir ());
  return NULL;
}

char *
orr_shelf_find_place (const char *path)
{
  g_autoptr (GRegex) regex =
      strstr (path, ".unpacked/") ? g_regex_new (PLACE_PATTERN "(?=/)", G_REGEX_RAW, 0, NULL) : NULL;
  g_autoptr (GMatchInfo) match = NULL;
  int end;

  return regex && g_regex_match (regex, path, 0, &match) && g_match_info_fetch_pos (match, 0, NULL, &end)
             ? g_strndup (path, (gsize) end)
             : NULL;
}

char *
orr_shelf_stage (const char *place)
{
  g_autofree char *folder = g_strconcat (place, "-XXXXXX", NULL);

  if (!g_mkdtemp (folder))
    return NULL;
  orr_shelf_hold (folder);
  return g_steal_pointer (&folder);
}

/* The descriptor stays open, since the lock goes with it. */
void
orr_shelf_hold (const char *place)
{
  int fd = open (place, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd >= 0 && flock (fd, LOCK_SH) == 0)
    futimens (fd, NULL);
}

static gint64
get_last_use (const char *place)
{
  GStatBuf status;

  return g_stat (place, &status) == 0 ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000
                                      : 0;
}

static int
compare_uses (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (get_last_use (*(char *const *) b), get_last_use (*(char *const *) a));
}

static void
evict (const char *place)
{
  int fd = open (place, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd < 0)
    return;
  if (flock (fd, LOCK_EX | LOCK_NB) == 0)
    orr_path_remove_tree (place);
  close (fd);
}

void
orr_shelf_trim (guint count)
{
  g_autofree char *shelf = dup_shelf ();
  g_autoptr (GPtrArray) places = shelf ? orr_path_list (shelf, G_FILE_TEST_IS_DIR) : g_ptr_array_new ();

  g_ptr_array_sort (places, compare_uses);
  for (guint i = count; i < places->len; i++)
    if (g_regex_match_simple (PLACE_PATTERN "[^/]*$", places->pdata[i], G_REGEX_RAW, 0))
      evict (places->pdata[i]);
  if (shelf && count == 0)
    g_rmdir (shelf);
}
