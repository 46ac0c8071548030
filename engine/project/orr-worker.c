#include "project/orr-worker-private.h"

/* A worker, as its owner sees it. */

void
orr_worker_order_free (OrrWorkerOrder *self)
{
  g_clear_pointer (&self->dispatch, orr_dispatch_free);
  g_clear_pointer (&self->messages, g_ptr_array_unref);
  g_clear_pointer (&self->cast, orr_cast_free);
  g_clear_pointer (&self->casting.document, orr_document_free);
  g_clear_pointer (&self->casting.assets, orr_assets_free);
  g_clear_pointer (&self->casting.readings, orr_facts_free);
  g_clear_pointer (&self->casting.objects, g_array_unref);
  g_clear_pointer (&self->casting.resting, g_array_unref);
  g_free (self->input);
  g_free (self->refusal);
  g_free (self);
}

static void
clear_report (OrrWorkerReport *report)
{
  g_clear_pointer (&report->batch, orr_facts_free);
  g_free (report->fault);
  g_free (report->notice);
}

static void
free_report (gpointer report)
{
  clear_report (report);
  g_free (report);
}

static OrrWorkerReport *
take_report (OrrWorker *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->reports.length <= 1)
    g_source_set_ready_time (&self->source, -1);
  return g_queue_pop_head (&self->reports);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  OrrWorker *self = (OrrWorker *) source;
  OrrWorkerReport *report = take_report (self);

  if (report)
    {
      self->func (report, self->data);
      free_report (report);
    }
  return G_SOURCE_CONTINUE;
}

static void
finalize (GSource *source)
{
  OrrWorker *self = (OrrWorker *) source;

  g_queue_clear_full (&self->orders, (GDestroyNotify) orr_worker_order_free);
  g_queue_clear_full (&self->reports, free_report);
  clear_report (&self->report);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->stirred);
}

OrrWorker *
orr_worker_new (OrrDriver *driver, GMainContext *context, OrrWorkerFunc func, gpointer data)
{
  static GSourceFuncs functions = { .dispatch = dispatch, .finalize = finalize };
  OrrWorker *self = (OrrWorker *) g_source_new (&functions, sizeof *self);

  self->func = func;
  self->data = data;
  self->driver = driver;
  self->clock = (OrrWorkerClock){ orr_driver_get_time (driver), ORR_TIME_END };
  self->may_publish = TRUE;
  g_mutex_init (&self->lock);
  g_cond_init (&self->stirred);
  g_source_attach (&self->source, context);
  g_thread_unref (g_thread_new ("owner", orr_worker_run, g_source_ref (&self->source)));
  return self;
}

static void
unlock (OrrWorker *self)
{
  g_cond_broadcast (&self->stirred);
  g_mutex_unlock (&self->lock);
}

void
orr_worker_abandon (OrrWorker *self)
{
  g_mutex_lock (&self->lock);
  self->is_abandoned = TRUE;
  unlock (self);
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}

GPtrArray *
orr_worker_finish (OrrWorker *self, gint64 patience)
{
  GPtrArray *batches = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_facts_free);
  gint64 deadline = g_get_monotonic_time () + patience;

  g_mutex_lock (&self->lock);
  self->is_finishing = TRUE;
  g_cond_broadcast (&self->stirred);
  while (!self->has_ended && g_cond_wait_until (&self->stirred, &self->lock, deadline))
    ;
  for (GList *item = self->reports.head; item; item = item->next)
    if (((OrrWorkerReport *) item->data)->batch)
      g_ptr_array_add (batches, g_steal_pointer (&((OrrWorkerReport *) item->data)->batch));
  g_mutex_unlock (&self->lock);
  orr_worker_abandon (self);
  return batches;
}

void
orr_worker_set_clock (OrrWorker *self, OrrTime time, gboolean is_running)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->clock = (OrrWorkerClock){ time, self->clock.limit, g_get_monotonic_time (), is_running };
}

void
orr_worker_set_limit (OrrWorker *self, OrrTime time)
{
  g_mutex_lock (&self->lock);
  self->clock.limit = time;
  unlock (self);
}

void
orr_worker_acknowledge (OrrWorker *self)
{
  g_mutex_lock (&self->lock);
  self->may_publish = TRUE;
  unlock (self);
}

void
orr_worker_order (OrrWorker *self, const OrrWorkerOrder *order)
{
  g_mutex_lock (&self->lock);
  g_queue_push_tail (&self->orders, g_memdup2 (order, sizeof *order));
  unlock (self);
}

void
orr_worker_recast (OrrWorker *self, const OrrCasting *casting)
{
  orr_worker_order (self, &(OrrWorkerOrder){ .casting = *casting });
}

void
orr_worker_recall (OrrWorker *self, GPtrArray *messages)
{
  orr_worker_order (self, &(OrrWorkerOrder){ .messages = messages });
}

void
orr_worker_hear (OrrWorker *self, OrrDispatch *dispatch)
{
  orr_worker_order (self, &(OrrWorkerOrder){ dispatch });
}

void
orr_worker_add_input (OrrWorker *self, const OrrInput *input)
{
  orr_worker_order (self, &(OrrWorkerOrder){ .input = orr_input_format (input) });
}
