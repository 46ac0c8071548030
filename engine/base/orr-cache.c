#include "base/orr-cache.h"

#include "base/orr-array.h"
#include "base/orr-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <unistd.h>

/* Other programs need the last of a disk more than a cache does. */
#define HEADROOM (128 << 20)
#define NAME_PREFIX "log-"

/* The user's own, and one for when that will not do. Not in /tmp, which is often memory itself. */
static GPtrArray *
list_folders (const OrrCacheSettings *settings)
{
  const char *shared = g_getenv ("ORRERY_CACHE_FALLBACK");
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, g_strdup (settings->folder));
  if (!shared || *shared)
    g_ptr_array_add (folders, g_strdup_printf ("%s/orrery-%u", shared ? shared : "/var/tmp", geteuid ()));
  if (folders->len > 1 && g_str_equal (folders->pdata[0], folders->pdata[1]))
    g_ptr_array_set_size (folders, 1);
  return folders;
}

/* Anyone can make a name in the shared folder. */
static gboolean
is_trusted (const GPtrArray *folders, guint index)
{
  struct stat status;

  return index == 0 || (lstat (folders->pdata[index], &status) == 0 && S_ISDIR (status.st_mode) &&
                        status.st_uid == geteuid () && (status.st_mode & 077) == 0);
}

/* @path need not exist yet. */
static gboolean
is_in_memory (const char *path)
{
  g_autofree char *above = g_path_get_dirname (path);
  struct statfs disk;

  if (statfs (path, &disk) != 0)
    return !g_str_equal (above, path) && is_in_memory (above);
  return disk.f_type == TMPFS_MAGIC || (guint32) disk.f_type == RAMFS_MAGIC;
}

gboolean
orr_cache_has_room (int fd, guint64 size)
{
  struct statfs disk;

  return fstatfs (fd, &disk) != 0 || (guint64) disk.f_bavail * (guint64) disk.f_bsize >= size + HEADROOM;
}

/* Returns why not, or NULL. */
static const char *
create_in (const GPtrArray *folders, guint index, guint64 room, int *fd)
{
  const char *folder = folders->pdata[index];

  if (is_in_memory (folder))
    return _("it is held in memory itself");
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return g_strerror (errno);
  if (!is_trusted (folders, index))
    return g_strerror (EACCES);
  if ((*fd = open (folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600)) < 0)
    return g_strerror (errno);
  if (orr_cache_has_room (*fd, room))
    return NULL;
  close (*fd);
  return g_strerror (ENOSPC);
}

int
orr_cache_create (guint64 room, char **folder, GError **error)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  g_autoptr (GPtrArray) folders = list_folders (&settings);
  const char *first_cause = NULL;

  if (settings.is_off)
    {
      orr_fail (error, ORR_ERROR_CANCELLED, NULL, 0, "%s", _("The cache is switched off"));
      return -1;
    }
  for (guint i = 0; i < folders->len; i++)
    {
      int fd = -1;
      const char *cause = create_in (folders, i, room, &fd);

      if (!cause)
        {
          *folder = g_strdup (folders->pdata[i]);
          return fd;
        }
      first_cause = first_cause ? first_cause : cause;
    }
  orr_fail (error, ORR_ERROR_WRITE, settings.folder, 0, "%s", first_cause);
  return -1;
}

static char *
dup_file_name (const char *name)
{
  return g_strconcat (NAME_PREFIX, name, ORR_CACHE_SUFFIX, NULL);
}

/* Files' own times are too coarse to tell apart two that are opened in a row. */
static void
mark_used (int fd)
{
  struct timespec times[2];

  clock_gettime (CLOCK_REALTIME, &times[0]);
  times[1] = times[0];
  futimens (fd, times);
}

static guint64
measure (const struct stat *status)
{
  return MIN ((guint64) status->st_blocks * 512, (guint64) status->st_size);
}

gboolean
orr_cache_publish (int fd, const char *folder, const char *name)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  g_autofree char *file_name = dup_file_name (name);
  g_autofree char *path = g_build_filename (folder, file_name, NULL);
  g_autofree char *unnamed = g_strdup_printf ("/proc/self/fd/%d", fd);
  struct stat status;

  g_unlink (path);
  if (fstat (fd, &status) != 0 || measure (&status) > settings.limit)
    return FALSE;
  orr_cache_trim (settings.limit - measure (&status), NULL);
  fchmod (fd, 0400);
  mark_used (fd);
  return linkat (AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

int
orr_cache_open (const char *name)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  g_autoptr (GArray) entries = settings.is_off ? NULL : orr_cache_list ();
  g_autofree char *file_name = dup_file_name (name);

  for (guint i = 0; entries && i < entries->len; i++)
    {
      const char *path = g_array_index (entries, OrrCacheEntry, i).path;
      int fd = g_str_has_suffix (path, file_name) ? open (path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW) : -1;

      if (fd >= 0)
        {
          mark_used (fd);
          return fd;
        }
    }
  return -1;
}

static void
entry_clear (gpointer entry)
{
  g_free (((OrrCacheEntry *) entry)->path);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrCacheEntry *) b)->used, ((const OrrCacheEntry *) a)->used);
}

/* The user may have chosen a folder that holds other things. */
static void
add_entries (GArray *entries, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      struct stat status;

      if (g_pattern_match_simple (NAME_PREFIX "????????????????" ORR_CACHE_SUFFIX, name) &&
          lstat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_uid == geteuid ())
        g_array_append_vals (entries,
                             &(OrrCacheEntry){ g_steal_pointer (&path), measure (&status),
                                               status.st_mtim.tv_sec * G_GINT64_CONSTANT (1000000000) +
                                                   status.st_mtim.tv_nsec },
                             1);
    }
}

GArray *
orr_cache_list (void)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  g_autoptr (GPtrArray) folders = list_folders (&settings);
  GArray *entries = orr_array_new (sizeof (OrrCacheEntry), entry_clear);

  for (guint i = 0; i < folders->len; i++)
    if (is_trusted (folders, i))
      add_entries (entries, folders->pdata[i]);
  g_array_sort (entries, compare_entries);
  return entries;
}

guint64
orr_cache_measure (const GArray *entries)
{
  guint64 size = 0;

  for (guint i = 0; i < entries->len; i++)
    size += g_array_index (entries, OrrCacheEntry, i).size;
  return size;
}

gboolean
orr_cache_trim (guint64 limit, GError **error)
{
  g_autoptr (GArray) entries = orr_cache_list ();
  guint64 size = orr_cache_measure (entries);

  for (guint i = entries->len; i-- > 0 && (size > limit || limit == 0);)
    {
      const OrrCacheEntry *entry = &g_array_index (entries, OrrCacheEntry, i);

      if (g_unlink (entry->path) != 0 && errno != ENOENT)
        return orr_fail (error, ORR_ERROR_WRITE, entry->path, 0, "%s", g_strerror (errno));
      size -= entry->size;
    }
  return TRUE;
}
