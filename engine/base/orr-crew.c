#include "base/orr-crew.h"

#include <sched.h>

#define MAX_SIZE 256

struct _OrrCrew
{
  GMutex lock;
  GCond has_work, is_done;
  guint size, n_hands;
  GPtrArray *threads;
  gboolean is_over;

  OrrCrewFunc func;
  gpointer data;
  guint n_items, n_begun, n_ended;
};

/* While this thread works on an item, its share of its crew's size; otherwise 0. A crew that the item makes
 * then does not crowd the others. */
static _Thread_local guint share;

/* A batch system may grant a process only some of them, which GLib does not see. */
static guint
count_processors (void)
{
  cpu_set_t granted;

  return sched_getaffinity (0, sizeof granted, &granted) == 0 ? (guint) CPU_COUNT (&granted)
                                                              : g_get_num_processors ();
}

guint
orr_crew_get_usual_size (void)
{
  const char *text = g_getenv ("ORRERY_THREADS");
  guint64 size;

  if (share > 0)
    return share;

  return text && g_ascii_string_to_unsigned (text, 10, 1, MAX_SIZE, &size, NULL)
             ? (guint) size
             : MIN (count_processors (), MAX_SIZE);
}

OrrCrew *
orr_crew_new (guint size)
{
  OrrCrew *self = g_new0 (OrrCrew, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->has_work);
  g_cond_init (&self->is_done);
  self->size = size;
  self->threads = g_ptr_array_new ();
  return self;
}

void
orr_crew_free (OrrCrew *self)
{
  if (!self)
    return;
  g_mutex_lock (&self->lock);
  self->is_over = TRUE;
  g_cond_broadcast (&self->has_work);
  g_mutex_unlock (&self->lock);
  for (guint i = 0; i < self->threads->len; i++)
    g_thread_join (self->threads->pdata[i]);
  g_ptr_array_unref (self->threads);
  g_cond_clear (&self->has_work);
  g_cond_clear (&self->is_done);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* With the lock held. */
static void
take_items (OrrCrew *self, guint hand)
{
  while (self->n_begun < self->n_items)
    {
      guint item = self->n_begun++, outer_share = share;

      share = MAX (self->size / self->n_items, 1);

      g_mutex_unlock (&self->lock);
      self->func (self->data, item, hand);
      share = outer_share;
      g_mutex_lock (&self->lock);
      if (++self->n_ended == self->n_items)
        g_cond_signal (&self->is_done);
    }
}

static gpointer
work (gpointer data)
{
  OrrCrew *self = data;
  guint hand;

  g_mutex_lock (&self->lock);
  hand = ++self->n_hands;
  for (take_items (self, hand); !self->is_over; take_items (self, hand))
    g_cond_wait (&self->has_work, &self->lock);
  g_mutex_unlock (&self->lock);
  return NULL;
}

/* Where the system refuses a thread, the others do its share. */
static void
hire (OrrCrew *self, guint n_items)
{
  while (self->threads->len + 1 < MIN (self->size, n_items))
    {
      GThread *thread = g_thread_try_new ("crew", work, self, NULL);

      if (thread)
        g_ptr_array_add (self->threads, thread);
      else
        self->size = self->threads->len + 1;
    }
}

void
orr_crew_run (OrrCrew *self, guint n_items, OrrCrewFunc func, gpointer data)
{
  hire (self, n_items);
  g_mutex_lock (&self->lock);
  self->func = func;
  self->data = data;
  self->n_items = n_items;
  self->n_begun = self->n_ended = 0;
  g_cond_broadcast (&self->has_work);
  take_items (self, 0);
  while (self->n_ended < n_items)
    g_cond_wait (&self->is_done, &self->lock);
  g_mutex_unlock (&self->lock);
}
