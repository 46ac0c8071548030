#include "orr-file-watch.h"

#include "orr-preferences.h"

#include <glib/gstdio.h>

struct _OrrFileWatch
{
  guint pause_ms;
  gpointer data;
  GPtrArray *files; /* Watched */
};

typedef struct
{
  GFileMonitor *monitor;
  OrrFileWritten written;
  gpointer data;
} Watched;

static void
watched_free (gpointer data)
{
  Watched *self = data;

  g_signal_handlers_disconnect_by_data (self->monitor, self);
  g_object_unref (self->monitor);
  g_free (self);
}

static gboolean
is_wanted (void)
{
  return orr_preferences_get ("follow-log").integer != 0;
}

static void
on_changed (Watched *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (is_wanted () && (event == G_FILE_MONITOR_EVENT_CHANGED || event == G_FILE_MONITOR_EVENT_CREATED ||
                       event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT))
    self->written (self->data);
}

OrrFileWatch *
orr_file_watch_new (guint pause_ms, gpointer data)
{
  OrrFileWatch self = { pause_ms, data, g_ptr_array_new_with_free_func (watched_free) };

  return g_memdup2 (&self, sizeof self);
}

void
orr_file_watch_free (OrrFileWatch *self)
{
  g_ptr_array_unref (self->files);
  g_free (self);
}

void
orr_file_watch_add (OrrFileWatch *self, const char *path, OrrFileWritten written)
{
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;
  GFileMonitor *monitor = file ? g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
  Watched *watched;

  if (!monitor)
    return;
  watched = g_new (Watched, 1);
  *watched = (Watched){ monitor, written, self->data };
  g_file_monitor_set_rate_limit (monitor, (int) self->pause_ms);
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_changed), watched);
  g_ptr_array_add (self->files, watched);
}

gboolean
orr_file_watch_has_missed (const char *path, gint64 time)
{
  GStatBuf status;
  gint64 written = g_stat (path, &status) == 0
                       ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000
                       : 0;

  return is_wanted () && written > time && written <= g_get_real_time ();
}
