#include "project/orr-stoker-private.h"

/* A stoker, as its owner sees it. */

void
orr_stoker_order_free (OrrStokerOrder *self)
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
clear_report (OrrStokerReport *report)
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

static OrrStokerReport *
take_report (OrrStoker *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->reports.length <= 1)
    g_source_set_ready_time (&self->source, -1);
  return g_queue_pop_head (&self->reports);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  OrrStoker *self = (OrrStoker *) source;
  OrrStokerReport *report = take_report (self);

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
  OrrStoker *self = (OrrStoker *) source;

  g_queue_clear_full (&self->orders, (GDestroyNotify) orr_stoker_order_free);
  g_queue_clear_full (&self->reports, free_report);
  clear_report (&self->report);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->stirred);
}

OrrStoker *
orr_stoker_new (OrrDriver *driver, GMainContext *context, OrrStokerFunc func, gpointer data)
{
  static GSourceFuncs functions = { .dispatch = dispatch, .finalize = finalize };
  OrrStoker *self = (OrrStoker *) g_source_new (&functions, sizeof *self);

  self->func = func;
  self->data = data;
  self->driver = driver;
  self->clock = (OrrStokerClock){ orr_driver_get_time (driver), ORR_TIME_END };
  self->may_publish = TRUE;
  g_mutex_init (&self->lock);
  g_cond_init (&self->stirred);
  g_source_attach (&self->source, context);
  g_thread_unref (g_thread_new ("owner", orr_stoker_run, g_source_ref (&self->source)));
  return self;
}

static void
unlock (OrrStoker *self)
{
  g_cond_broadcast (&self->stirred);
  g_mutex_unlock (&self->lock);
}

void
orr_stoker_abandon (OrrStoker *self)
{
  g_mutex_lock (&self->lock);
  self->is_abandoned = TRUE;
  unlock (self);
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
}

GPtrArray *
orr_stoker_finish (OrrStoker *self, gint64 patience)
{
  GPtrArray *batches = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_facts_free);
  gint64 deadline = g_get_monotonic_time () + patience;

  g_mutex_lock (&self->lock);
  self->is_finishing = TRUE;
  g_cond_broadcast (&self->stirred);
  while (!self->has_ended && g_cond_wait_until (&self->stirred, &self->lock, deadline))
    ;
  for (GList *item = self->reports.head; item; item = item->next)
    if (((OrrStokerReport *) item->data)->batch)
      g_ptr_array_add (batches, g_steal_pointer (&((OrrStokerReport *) item->data)->batch));
  g_mutex_unlock (&self->lock);
  orr_stoker_abandon (self);
  return batches;
}

void
orr_stoker_set_clock (OrrStoker *self, OrrTime time, gboolean is_running)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->clock = (OrrStokerClock){ time, self->clock.limit, g_get_monotonic_time (), is_running };
}

void
orr_stoker_set_limit (OrrStoker *self, OrrTime time)
{
  g_mutex_lock (&self->lock);
  self->clock.limit = time;
  unlock (self);
}

void
orr_stoker_acknowledge (OrrStoker *self)
{
  g_mutex_lock (&self->lock);
  self->may_publish = TRUE;
  unlock (self);
}

void
orr_stoker_order (OrrStoker *self, const OrrStokerOrder *order)
{
  g_mutex_lock (&self->lock);
  g_queue_push_tail (&self->orders, g_memdup2 (order, sizeof *order));
  unlock (self);
}

void
orr_stoker_recast (OrrStoker *self, const OrrCasting *casting)
{
  orr_stoker_order (self, &(OrrStokerOrder){ .casting = *casting });
}

void
orr_stoker_recall (OrrStoker *self, GPtrArray *messages)
{
  orr_stoker_order (self, &(OrrStokerOrder){ .messages = messages });
}

void
orr_stoker_hear (OrrStoker *self, OrrDispatch *dispatch)
{
  orr_stoker_order (self, &(OrrStokerOrder){ dispatch });
}

void
orr_stoker_add_input (OrrStoker *self, const OrrInput *input)
{
  orr_stoker_order (self, &(OrrStokerOrder){ .input = orr_input_format (input) });
}
