#include "formats/video/orr-conveyor.h"

#include <signal.h>

#define MAX_UNSTORED 2

struct _OrrConveyor
{
  OrrPictureFunc func;
  gpointer data;
  GThread *thread;
  GMutex mutex;
  GCond changed;
  GQueue pictures; /* the first stays while it is in hand */
  gboolean is_stopped;
  GError *error;
};

/* NULL once it is stopped. */
static cairo_surface_t *
await_picture (OrrConveyor *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (self->pictures.length == 0 && !self->is_stopped)
    g_cond_wait (&self->changed, &self->mutex);
  return self->is_stopped ? NULL : g_queue_peek_head (&self->pictures);
}

static gpointer
work (gpointer data)
{
  OrrConveyor *self = data;
  cairo_surface_t *picture;
  GError *error = NULL;
  sigset_t signals;

  sigemptyset (&signals);
  sigaddset (&signals, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
  while (!error && (picture = await_picture (self)))
    {
      self->func (self->data, picture, &error);
      g_mutex_lock (&self->mutex);
      cairo_surface_destroy (g_queue_pop_head (&self->pictures));
      self->error = error;
      g_cond_broadcast (&self->changed);
      g_mutex_unlock (&self->mutex);
    }
  return NULL;
}

OrrConveyor *
orr_conveyor_new (OrrPictureFunc func, gpointer data)
{
  OrrConveyor *self = g_new0 (OrrConveyor, 1);

  self->func = func;
  self->data = data;
  g_mutex_init (&self->mutex);
  g_cond_init (&self->changed);
  self->thread = g_thread_new ("orr-conveyor", work, self);
  return self;
}

void
orr_conveyor_free (OrrConveyor *self)
{
  g_mutex_lock (&self->mutex);
  self->is_stopped = TRUE;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->mutex);
  g_thread_join (self->thread);
  g_queue_clear_full (&self->pictures, (GDestroyNotify) cairo_surface_destroy);
  g_clear_error (&self->error);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

/* With the mutex held. */
static gboolean
drain (OrrConveyor *self, guint most, GError **error)
{
  while (self->pictures.length > most && !self->error)
    g_cond_wait (&self->changed, &self->mutex);
  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

gboolean
orr_conveyor_push (OrrConveyor *self, cairo_surface_t *picture, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_queue_push_tail (&self->pictures, picture);
  g_cond_broadcast (&self->changed);
  return drain (self, MAX_UNSTORED, error);
}

gboolean
orr_conveyor_finish (OrrConveyor *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return drain (self, 0, error);
}
