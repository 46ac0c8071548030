#include "formats/log/orr-log-vigil.h"

#include "base/orr-path.h"
#include "formats/log/orr-tail.h"

#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

struct _OrrLogVigil
{
  char *path;
  char *target; /* the same, past any link */
  GPtrArray *others;
  int events; /* of the folder; or -1 */
  gboolean is_watching;
  GHashTable *written;   /* the names in it that are open for writing */
  gboolean has_searched; /* for those that were so before the first event */
};

OrrLogVigil *
orr_log_vigil_new (const char *path)
{
  OrrLogVigil *self = g_new0 (OrrLogVigil, 1);
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *folder = orr_path_dup_folder (real ? real : path);

  self->path = g_strdup (path);
  self->target = g_strdup (real ? real : path);
  self->others = g_ptr_array_new_with_free_func (g_free);
  self->written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if ((self->events = inotify_init1 (IN_NONBLOCK | IN_CLOEXEC)) >= 0)
    self->is_watching =
        inotify_add_watch (self->events, folder,
                           IN_MODIFY | IN_CLOSE_WRITE | IN_DELETE | IN_MOVE | IN_EXCL_UNLINK) >= 0;
  return self;
}

void
orr_log_vigil_free (OrrLogVigil *self)
{
  if (self->events >= 0)
    close (self->events);
  g_hash_table_unref (self->written);
  g_ptr_array_unref (self->others);
  g_free (self->target);
  g_free (self->path);
  g_free (self);
}

void
orr_log_vigil_set_files (OrrLogVigil *self, const OrrLogFiles *files)
{
  g_ptr_array_set_size (self->others, 0);
  for (guint i = 0; i < files->paths->len; i++)
    if (!g_str_equal (files->paths->pdata[i], self->path))
      g_ptr_array_add (self->others, g_strdup (files->paths->pdata[i]));
  for (guint i = 0; i < files->missing->len; i++)
    g_ptr_array_add (self->others, g_strdup (files->missing->pdata[i]));
}

guint64
orr_log_vigil_stamp (const OrrLogVigil *self)
{
  guint64 stamp = orr_file_stamp (self->path);

  for (guint i = 0; i < self->others->len; i++)
    stamp += orr_file_stamp (self->others->pdata[i]);
  return stamp;
}

static void
take_events (OrrLogVigil *self)
{
  _Alignas(struct inotify_event) char buffer[16 << 10];
  const struct inotify_event *event;

  for (gssize size; self->events >= 0 && (size = read (self->events, buffer, sizeof buffer)) > 0;)
    for (const char *p = buffer; p < buffer + size; p += sizeof *event + event->len)
      {
        event = (const struct inotify_event *) p;
        if (event->len == 0) /* events were lost, or the folder was */
          g_hash_table_remove_all (self->written);
        else if (event->mask & IN_MODIFY)
          g_hash_table_add (self->written, g_strdup (event->name));
        else
          g_hash_table_remove (self->written, event->name);
      }
}

/* The link to a descriptor has the permissions that it was opened with. */
static void
search_process (OrrLogVigil *self, const char *pid, const char *folder)
{
  g_autofree char *descriptors = g_build_filename ("/proc", pid, "fd", NULL);
  g_autoptr (GDir) dir = g_dir_open (descriptors, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *link = g_build_filename (descriptors, name, NULL);
      g_autofree char *file = g_file_read_link (link, NULL);
      g_autofree char *its_folder = file ? g_path_get_dirname (file) : NULL;
      struct stat status;

      if (g_strcmp0 (its_folder, folder) == 0 && lstat (link, &status) == 0 && (status.st_mode & S_IWUSR))
        g_hash_table_add (self->written, g_path_get_basename (file));
    }
}

/* A simulator that buffers its log can be silent for minutes. */
static void
search_for_writers (OrrLogVigil *self)
{
  g_autofree char *folder = orr_path_dup_folder (self->target);
  g_autoptr (GDir) dir = self->is_watching && g_file_test (self->target, G_FILE_TEST_IS_REGULAR)
                             ? g_dir_open ("/proc", 0, NULL)
                             : NULL;

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    if (g_ascii_isdigit (*name))
      search_process (self, name, folder);
  self->has_searched = TRUE;
}

static gboolean
is_written (const OrrLogVigil *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_hash_table_contains (self->written, name);
}

gboolean
orr_log_vigil_sees_writer (OrrLogVigil *self)
{
  take_events (self);
  if (!self->has_searched)
    search_for_writers (self);
  for (guint i = 0; i < self->others->len; i++)
    if (is_written (self, self->others->pdata[i]))
      return TRUE;
  return is_written (self, self->target);
}
