#include "world/orr-courier.h"

#define PAUSE G_TIME_SPAN_SECOND

struct _OrrCourier
{
  GSource source; /* its count of references is the courier's */
  OrrAddress *address;
  OrrCompanionsFunc list_companions;
  OrrDeliveredFunc func;
  gpointer data;
  GHashTable *sending; /* the names of facts */
  guint n_fetching;
  OrrJob job;

  GMutex lock;
  GCond changed;
  GQueue waiting, done;
  gboolean is_started, has_thread;
};

static void
consignment_free (OrrConsignment *self)
{
  g_free (self->fact);
  g_free (self->path);
  g_free (self->hash);
  g_clear_error (&self->error);
  g_free (self);
}

/* Returns FALSE if it is worth another try. */
static gboolean
carry (OrrCourier *self, OrrStore **store, OrrConsignment *item)
{
  if (!*store)
    *store = orr_store_open (self->address, &self->job, &item->error);
  if (*store && item->path)
    item->hash =
        orr_shipment_put (*store, item->path, item->hint, self->list_companions, &self->job, &item->error);
  else if (*store)
    orr_shipment_fetch (*store, &(OrrFact){ 0, item->fact, item->hash }, &item->error);
  if (!item->error || !orr_world_error_may_pass (item->error))
    return TRUE;
  g_clear_error (&item->error);
  g_clear_pointer (store, orr_store_free);
  return FALSE;
}

static gpointer
run_thread (gpointer data)
{
  OrrCourier *self = data;
  OrrStore *store = NULL;
  OrrConsignment *item;

  g_mutex_lock (&self->lock);
  while (orr_job_check (&self->job, NULL) && (item = g_queue_pop_head (&self->waiting)))
    {
      gboolean is_done;

      g_mutex_unlock (&self->lock);
      is_done = carry (self, &store, item);
      g_mutex_lock (&self->lock);
      g_queue_push_tail (is_done ? &self->done : &self->waiting, item);
      g_cond_broadcast (&self->changed);
      if (!orr_job_check (&self->job, NULL))
        break;
      if (is_done)
        g_source_set_ready_time (&self->source, 0);
      else
        g_cond_wait_until (&self->changed, &self->lock, g_get_monotonic_time () + PAUSE);
    }
  self->has_thread = FALSE;
  g_mutex_unlock (&self->lock);
  g_clear_pointer (&store, orr_store_free);
  g_source_unref (&self->source);
  return NULL;
}

/* With the lock held. */
static void
set_off (OrrCourier *self)
{
  if (!self->is_started || self->has_thread || g_queue_is_empty (&self->waiting))
    return;
  self->has_thread = TRUE;
  g_thread_unref (g_thread_new ("world files", run_thread, g_source_ref (&self->source)));
}

static OrrConsignment *
take_done (OrrCourier *self, gint64 deadline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (g_queue_is_empty (&self->done) && g_get_monotonic_time () < deadline)
    g_cond_wait_until (&self->changed, &self->lock, deadline);
  return g_queue_pop_head (&self->done);
}

static void
deliver (OrrCourier *self, OrrConsignment *item)
{
  if (item->path)
    g_hash_table_remove (self->sending, item->fact);
  else
    self->n_fetching--;
  self->func (item, self->data);
  consignment_free (item);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  OrrCourier *self = (OrrCourier *) source;

  g_source_set_ready_time (source, -1);
  for (OrrConsignment *item; (item = take_done (self, 0));)
    deliver (self, item);
  return G_SOURCE_CONTINUE;
}

static void
finalize (GSource *source)
{
  OrrCourier *self = (OrrCourier *) source;

  g_queue_clear_full (&self->waiting, (GDestroyNotify) consignment_free);
  g_queue_clear_full (&self->done, (GDestroyNotify) consignment_free);
  g_hash_table_unref (self->sending);
  orr_address_free (self->address);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
}

OrrCourier *
orr_courier_new (const OrrAddress *address, OrrCompanionsFunc list_companions, OrrDeliveredFunc func,
                 gpointer data)
{
  static GSourceFuncs functions = { .dispatch = dispatch, .finalize = finalize };
  OrrCourier *self = (OrrCourier *) g_source_new (&functions, sizeof *self);

  self->address = orr_address_copy (address);
  self->list_companions = list_companions;
  self->func = func;
  self->data = data;
  self->sending = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  return self;
}

void
orr_courier_start (OrrCourier *self, GMainContext *context)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_source_attach (&self->source, context);
  self->is_started = TRUE;
  set_off (self);
}

void
orr_courier_wait (OrrCourier *self, gint64 patience)
{
  gint64 deadline = g_get_monotonic_time () + patience;

  for (OrrConsignment *item;
       self->is_started && orr_courier_is_sending (self) && (item = take_done (self, deadline));)
    deliver (self, item);
}

void
orr_courier_free (OrrCourier *self)
{
  g_mutex_lock (&self->lock);
  orr_job_cancel (&self->job);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}

/* What others wait for goes first. */
static void
consign (OrrCourier *self, OrrConsignment item)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_queue_push_nth (&self->waiting, g_memdup2 (&item, sizeof item), item.path ? 0 : -1);
  set_off (self);
}

void
orr_courier_send (OrrCourier *self, const char *fact, const char *path, OrrHint hint)
{
  if (g_hash_table_add (self->sending, g_strdup (fact)))
    consign (self, (OrrConsignment){ g_strdup (fact), g_strdup (path), hint });
}

void
orr_courier_fetch (OrrCourier *self, const OrrFact *fact)
{
  self->n_fetching++;
  consign (self, (OrrConsignment){ g_strdup (fact->name), .hash = g_strdup (fact->value) });
}

gboolean
orr_courier_is_sending (const OrrCourier *self)
{
  return g_hash_table_size (self->sending) > 0;
}

gboolean
orr_courier_is_fetching (const OrrCourier *self)
{
  return self->n_fetching > 0;
}
