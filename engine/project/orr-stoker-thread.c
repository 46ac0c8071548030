#include "project/orr-stoker-private.h"

#include "base/orr-problems.h"

#include <glib/gi18n-lib.h>

/* A stoker's thread. */

#define BATCH_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)
#define SLICE 5000 /* steps between two looks at the orders */

/* With more than this waiting for the database, the run waits too. */
#define MAX_BATCH_SIZE (4 << 20)

typedef struct
{
  OrrStoker *stoker;
  OrrCasting casting;
} Build;

/* NULL, with *@refusal, if the document cannot be run. */
static OrrCast *
build (const OrrDocument *document, OrrAssets *assets, char **refusal)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrCast *cast = orr_cast_new (
      document, &(OrrSimOptions){ .get_mesh = orr_assets_require_mesh, .mesh_data = assets }, problems);

  for (guint i = 0; !cast && !*refusal && i < problems->len; i++)
    if (((OrrProblem *) problems->pdata[i])->severity == ORR_SEVERITY_ERROR)
      *refusal = g_strdup (((OrrProblem *) problems->pdata[i])->message);
  return cast;
}

static gpointer
run_builder (gpointer data)
{
  g_autofree Build *self = data;
  OrrStokerOrder order = { .casting = self->casting, .is_built = TRUE };

  order.cast = build (self->casting.document, self->casting.assets, &order.refusal);
  orr_stoker_order (self->stoker, &order);
  g_source_unref (&self->stoker->source);
  return NULL;
}

static void
replace (char **text, char *with)
{
  g_free (*text);
  *text = with;
}

static void
swap_documents (OrrStoker *self, OrrCasting *casting)
{
  OrrCasting before = { self->document, self->assets };

  self->document = casting->document;
  self->assets = casting->assets;
  casting->document = before.document;
  casting->assets = before.assets;
}

/* While the document is faulty, as it may well be in the middle of someone's work, the last sound one runs.
 */
static void
recast (OrrStoker *self, OrrStokerOrder *order)
{
  OrrCasting *casting = &order->casting;
  OrrCast *cast = g_steal_pointer (&order->cast);

  if (cast)
    swap_documents (self, casting);
  else if (casting->objects->len > 0 && self->document)
    cast = build (self->document, self->assets, &order->refusal);
  if (order->refusal && cast)
    replace (&self->report.notice,
             g_strdup_printf (_("Your models go on as they were before the last edit: %s"), order->refusal));
  else if (order->refusal)
    replace (&self->report.fault, g_steal_pointer (&order->refusal));
  orr_driver_recast (self->driver, cast, cast ? casting->objects : g_array_set_size (casting->objects, 0),
                     casting->resting);
  self->report.is_recast = self->is_urgent = TRUE;
  self->report.recast_time = orr_driver_get_time (self->driver);
  self->has_told_fault = FALSE;
}

static void
take_casting (OrrStoker *self, OrrStokerOrder *order)
{
  OrrCasting *casting = &order->casting;

  if (casting->readings)
    orr_driver_learn (self->driver, casting->readings);
  g_clear_pointer (&casting->readings, orr_facts_free);
  if (order->is_built || !casting->document)
    {
      recast (self, order);
      return;
    }
  g_source_ref (&self->source);
  g_thread_unref (g_thread_new ("cast", run_builder, g_memdup2 (&(Build){ self, *casting }, sizeof (Build))));
  *casting = (OrrCasting){ 0 };
}

static void
carry_out (OrrStoker *self, OrrStokerOrder *order)
{
  g_auto (OrrArena) arena = { 0 };
  OrrInput input;

  if (order->dispatch)
    self->is_urgent |= orr_driver_hear (self->driver, g_steal_pointer (&order->dispatch));
  else if (order->messages)
    orr_driver_recall (self->driver, g_steal_pointer (&order->messages));
  else if (order->casting.objects)
    take_casting (self, order);
  else if (orr_input_parse (order->input, &arena, &input))
    {
      orr_driver_add_input (self->driver, &input);
      self->is_urgent = TRUE;
    }
  orr_stoker_order_free (order);
}

static OrrTime
read_clock (const OrrStokerClock *clock)
{
  return MIN (clock->time + (clock->is_running ? (g_get_monotonic_time () - clock->moment) * 1000 : 0),
              clock->limit);
}

/* Returns whether it has caught up with the clock, or has to wait. */
static gboolean
work (OrrStoker *self, const OrrStokerClock *clock, GQueue *orders)
{
  gboolean is_there = orr_driver_measure (self->driver) > MAX_BATCH_SIZE ||
                      orr_driver_run (self->driver, read_clock (clock), SLICE);
  gboolean is_at_limit;
  char *notice;

  while (orders->length > 0)
    carry_out (self, g_queue_pop_head (orders));
  orr_driver_run (self->driver, orr_driver_get_time (self->driver), SLICE);
  if ((notice = orr_driver_take_notice (self->driver)))
    replace (&self->report.notice, notice);
  if (orr_driver_get_fault (self->driver) && !self->has_told_fault)
    replace (&self->report.fault, g_strdup (orr_driver_get_fault (self->driver)));
  self->has_told_fault = orr_driver_get_fault (self->driver) != NULL;
  is_at_limit = orr_driver_get_time (self->driver) >= clock->limit;
  self->report.is_at_limit |= is_at_limit && !self->has_told_limit;
  self->has_told_limit = is_at_limit;
  return is_there;
}

/* With the lock. */
static void
send_report (OrrStoker *self)
{
  OrrStokerReport *report = &self->report;

  if (orr_driver_measure (self->driver) > 0)
    report->batch = orr_driver_take (self->driver);
  self->next_batch = g_get_monotonic_time () + BATCH_INTERVAL;
  self->is_urgent = FALSE;
  if (!report->batch && !report->is_recast && !report->is_at_limit && !report->fault && !report->notice)
    return;
  self->may_publish = !report->batch;
  g_queue_push_tail (&self->reports, g_memdup2 (report, sizeof *report));
  *report = (OrrStokerReport){ 0 };
  if (!self->is_abandoned)
    g_source_set_ready_time (&self->source, 0);
}

static void
work_until_told (OrrStoker *self)
{
  while (!self->is_abandoned && !self->is_finishing)
    {
      OrrStokerClock clock = self->clock;
      GQueue orders = self->orders;
      gboolean is_there;

      g_queue_init (&self->orders);
      g_mutex_unlock (&self->lock);
      is_there = work (self, &clock, &orders);
      g_mutex_lock (&self->lock);
      if (self->may_publish && (self->is_urgent || g_get_monotonic_time () >= self->next_batch))
        send_report (self);
      if (is_there && self->orders.length == 0 && !self->is_abandoned && !self->is_finishing)
        g_cond_wait_until (&self->stirred, &self->lock,
                           self->may_publish ? self->next_batch : g_get_monotonic_time () + BATCH_INTERVAL);
    }
}

gpointer
orr_stoker_run (gpointer stoker)
{
  OrrStoker *self = stoker;

  g_mutex_lock (&self->lock);
  work_until_told (self);
  if (self->is_finishing)
    {
      orr_driver_rest (self->driver);
      send_report (self);
    }
  self->has_ended = TRUE;
  g_cond_broadcast (&self->stirred);
  g_mutex_unlock (&self->lock);
  g_clear_pointer (&self->driver, orr_driver_free);
  g_clear_pointer (&self->document, orr_document_free);
  g_clear_pointer (&self->assets, orr_assets_free);
  g_source_unref (&self->source);
  return NULL;
}
