#include "project/orr-rerun.h"

#include "base/orr-error.h"
#include "sim/orr-inputs.h"
#include "sim/orr-sim-watch.h"

/* In microseconds: between looks at the orders, and at least between snapshots. */
#define SLICE 2000
#define SNAPSHOT_INTERVAL 15000
/* Added to that while nobody has wanted the last one. */
#define UNCOLLECTED_DELAY 45000
/* Snapshots take at most one part in this many of the thread's time. */
#define SNAPSHOT_SHARE 10

#define NO_TIME (-1)

typedef struct
{
  GArray *input; /* of one OrrInput */
  OrrHeap *heap; /* of the trace that the playhead is in, or NULL */
  OrrPlayhead playhead;
  gboolean is_at_end;
} Injection;

struct _OrrRunner
{
  /* The lock guards these. It is released while work is done. */
  GMutex lock;
  GCond wake;
  gboolean is_abandoned;
  gboolean is_going;     /* with a task other than an outlook, or about to be */
  OrrDocument *document; /* to start again with, or NULL */
  OrrAssets *assets;     /* to go with that */
  gboolean must_start;
  OrrTime floor, goal; /* or NO_TIME */
  guint n_steps;
  GQueue injections;
  gboolean wants_outlook;
  guint n_questions;
  OrrPlayhead outlook_playhead;
  guint32 outlook_entity;
  OrrRunResults results;

  OrrJob forking, scouting;

  /* The thread's own. */
  OrrRerun rerun;
  gboolean is_catching_up, has_news;
  gboolean has_diverged; /* from the document and the inputs that it was made with */
  OrrPlayhead fork;
  guint64 slice_steps;
  gint64 snapshot_due;
};

static const OrrPlayhead no_fork = { 0, ORR_ALL_ROWS };

static void
injection_free (gpointer data)
{
  Injection *self = data;

  g_array_unref (self->input);
  g_clear_pointer (&self->heap, orr_heap_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Injection, injection_free)

void
orr_run_results_clear (OrrRunResults *self)
{
  g_clear_pointer (&self->replay, orr_replay_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->outlook, orr_outlook_free);
  self->fork = no_fork;
}

static void
drop_goals (OrrRunner *self)
{
  self->goal = NO_TIME;
  self->n_steps = 0;
}

/* Each of the thread's tasks is entered and left with the lock held. What it made for a document that has
 * been replaced meanwhile is dropped. */

static void
refuse (OrrRunner *self, GPtrArray *problems)
{
  if (self->document)
    return;
  g_clear_pointer (&self->results.problems, g_ptr_array_unref);
  self->results.problems = g_ptr_array_ref (problems);
  g_queue_clear_full (&self->injections, injection_free);
  drop_goals (self);
}

static void
load (OrrRunner *self)
{
  OrrDocument *document = g_steal_pointer (&self->document);
  OrrAssets *assets = g_steal_pointer (&self->assets);

  self->has_diverged = self->must_start;
  g_mutex_unlock (&self->lock);
  orr_rerun_set_document (&self->rerun, document, assets);
  self->has_news = self->is_catching_up = FALSE;
  self->fork = no_fork;
  g_mutex_lock (&self->lock);
}

static void
start (OrrRunner *self)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  self->must_start = FALSE;
  g_mutex_unlock (&self->lock);
  self->is_catching_up = self->has_news = orr_rerun_start (&self->rerun, problems);
  self->slice_steps = 1;
  g_mutex_lock (&self->lock);
  if (!self->rerun.sim)
    refuse (self, problems);
}

/* TRUE if it got there. The number of steps in a slice follows what they cost. */
static gboolean
run_slice (OrrRunner *self, OrrTime until)
{
  gint64 began = g_get_monotonic_time ();
  gboolean is_done;

  g_mutex_unlock (&self->lock);
  is_done = orr_rerun_run (&self->rerun, until, self->slice_steps);
  if (!is_done)
    self->slice_steps = orr_sim_adapt_slice (self->slice_steps, g_get_monotonic_time () - began, SLICE);
  self->has_news = TRUE;
  g_mutex_lock (&self->lock);
  return is_done;
}

static void
catch_up (OrrRunner *self)
{
  OrrTime floor = self->floor;

  self->is_catching_up = floor != NO_TIME && (!run_slice (self, floor) || self->floor > floor);
}

static void
pursue_goal (OrrRunner *self)
{
  OrrTime goal = self->goal;

  if ((goal < orr_sim_get_time (self->rerun.sim) || run_slice (self, goal)) && self->goal == goal &&
      !self->document)
    self->goal = NO_TIME;
}

static void
step (OrrRunner *self)
{
  self->n_steps--;
  g_mutex_unlock (&self->lock);
  orr_rerun_step (&self->rerun);
  self->has_news = TRUE;
  g_mutex_lock (&self->lock);
}

/* Rows mean nothing in another run, so then only the playhead's time counts. */
static gboolean
take_injection (OrrRunner *self, const Injection *injection, GError **error)
{
  gboolean is_ours = injection->heap && (injection->heap == self->rerun.heap || !self->has_diverged);
  OrrPlayhead at = { injection->playhead.time, is_ours ? injection->playhead.row : ORR_ALL_ROWS };
  gboolean is_live = injection->is_at_end || (!is_ours && at.time >= orr_sim_get_time (self->rerun.sim));

  if (!orr_rerun_add_input (&self->rerun, (const OrrInput *) injection->input->data, is_live ? NULL : &at,
                            &self->forking, error))
    return FALSE;
  self->has_news = TRUE;
  self->has_diverged = TRUE;
  if (!is_live)
    self->fork = at;
  return TRUE;
}

static void
inject (OrrRunner *self)
{
  g_autoptr (Injection) injection = g_queue_pop_head (&self->injections);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;

  self->forking = (OrrJob){ 0 };
  g_mutex_unlock (&self->lock);
  if (!take_injection (self, injection, &error))
    orr_problems_add (problems, ORR_SEVERITY_ERROR, NULL, 0, "%s", error->message);
  g_mutex_lock (&self->lock);
  if (error && self->document)
    g_queue_push_head (&self->injections, g_steal_pointer (&injection));
  else if (error && !g_error_matches (error, ORR_ERROR, ORR_ERROR_CANCELLED))
    refuse (self, problems);
}

static void
publish (OrrRunner *self)
{
  gint64 began = g_get_monotonic_time ();
  OrrReplay *replay;

  g_mutex_unlock (&self->lock);
  replay = orr_rerun_get_replay (&self->rerun);
  self->snapshot_due = began + MAX (SNAPSHOT_INTERVAL, SNAPSHOT_SHARE * (g_get_monotonic_time () - began));
  self->has_news = FALSE;
  g_mutex_lock (&self->lock);
  if (self->document)
    return;
  g_clear_pointer (&self->results.replay, orr_replay_unref);
  self->results.replay = orr_replay_ref (replay);
  if (self->fork.row != ORR_ALL_ROWS)
    self->results.fork = self->fork;
  self->fork = no_fork;
}

static void
look_out (OrrRunner *self)
{
  OrrPlayhead playhead = self->outlook_playhead;
  guint32 entity = self->outlook_entity;
  guint question = self->n_questions;
  OrrOutlook *outlook;

  self->scouting = (OrrJob){ 0 };
  g_mutex_unlock (&self->lock);
  outlook = orr_rerun_look_out (&self->rerun, playhead, entity, &self->scouting);
  g_mutex_lock (&self->lock);
  if (!self->wants_outlook || question != self->n_questions)
    g_clear_pointer (&outlook, orr_outlook_free);
  self->results.outlook = outlook;
  self->wants_outlook &= !outlook;
}

static gboolean
is_snapshot_due (const OrrRunner *self)
{
  return g_get_monotonic_time () >= self->snapshot_due + (self->results.replay ? UNCOLLECTED_DELAY : 0);
}

typedef void (*Task) (OrrRunner *self);

static Task
choose_task (const OrrRunner *self)
{
  gboolean has_orders = self->goal != NO_TIME || self->n_steps > 0 || self->injections.length > 0;

  if (self->document)
    return load;
  if (!self->rerun.sim && (self->must_start || has_orders))
    return start;
  if (self->is_catching_up)
    return catch_up;
  if (self->injections.length > 0)
    return inject;
  if (self->has_news && (!has_orders || is_snapshot_due (self)))
    return publish;
  if (has_orders)
    return self->n_steps > 0 ? step : pursue_goal;
  return self->wants_outlook ? look_out : NULL;
}

static void
runner_free (OrrRunner *self)
{
  orr_rerun_set_document (&self->rerun, NULL, NULL);
  g_clear_pointer (&self->assets, orr_assets_free);
  g_array_unref (self->rerun.inputs);
  g_clear_pointer (&self->document, orr_document_free);
  g_queue_clear_full (&self->injections, injection_free);
  orr_run_results_clear (&self->results);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->wake);
  g_free (self);
}

static gpointer
work (gpointer data)
{
  OrrRunner *self = data;

  g_mutex_lock (&self->lock);
  while (!self->is_abandoned)
    {
      Task task = choose_task (self);

      self->is_going = task && task != look_out;
      if (task)
        task (self);
      else
        g_cond_wait (&self->wake, &self->lock);
    }
  g_mutex_unlock (&self->lock);
  runner_free (self);
  return NULL;
}

OrrRunner *
orr_runner_new (OrrDocument *document, const OrrAssets *assets, const GArray *inputs)
{
  OrrRunner *self = g_new0 (OrrRunner, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->wake);
  self->document = document;
  self->assets = orr_assets_copy (assets);
  self->rerun.inputs = orr_inputs_new (inputs);
  self->floor = self->goal = NO_TIME;
  self->results.fork = no_fork;
  g_thread_unref (g_thread_new ("runner", work, self));
  return self;
}

/* Releases the lock after an order. Any order comes before an outlook. */
static void
ring (OrrRunner *self)
{
  self->is_going = TRUE;
  orr_job_cancel (&self->scouting);
  g_cond_signal (&self->wake);
  g_mutex_unlock (&self->lock);
}

void
orr_runner_abandon (OrrRunner *self)
{
  g_mutex_lock (&self->lock);
  self->is_abandoned = TRUE;
  orr_job_cancel (&self->forking);
  ring (self);
}

void
orr_runner_restart (OrrRunner *self, OrrDocument *document, const OrrAssets *assets)
{
  g_mutex_lock (&self->lock);
  g_clear_pointer (&self->document, orr_document_free);
  g_clear_pointer (&self->assets, orr_assets_free);
  self->document = document;
  self->assets = orr_assets_copy (assets);
  self->must_start = TRUE;
  self->wants_outlook = FALSE;
  orr_run_results_clear (&self->results);
  orr_job_cancel (&self->forking);
  ring (self);
}

void
orr_runner_set_floor (OrrRunner *self, OrrTime time)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->floor = time;
}

void
orr_runner_run_until (OrrRunner *self, OrrTime until)
{
  g_mutex_lock (&self->lock);
  self->goal = until;
  ring (self);
}

void
orr_runner_step (OrrRunner *self)
{
  g_mutex_lock (&self->lock);
  self->n_steps++;
  ring (self);
}

void
orr_runner_pause (OrrRunner *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  drop_goals (self);
}

void
orr_runner_stop (OrrRunner *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  drop_goals (self);
  self->floor = NO_TIME;
  g_queue_clear_full (&self->injections, injection_free);
  orr_job_cancel (&self->forking);
}

void
orr_runner_add_input (OrrRunner *self, const OrrInput *input, const OrrTrace *trace, OrrPlayhead playhead)
{
  Injection injection = { orr_inputs_new (NULL), trace ? orr_heap_ref (trace->heap) : NULL, playhead,
                          trace && playhead.row == trace->n_rows && playhead.time >= trace->end };

  orr_inputs_add (injection.input, input);
  g_mutex_lock (&self->lock);
  g_queue_push_tail (&self->injections, g_memdup2 (&injection, sizeof injection));
  ring (self);
}

static void
set_question (OrrRunner *self, gboolean is_open)
{
  self->wants_outlook = is_open;
  self->n_questions++;
  g_clear_pointer (&self->results.outlook, orr_outlook_free);
  orr_job_cancel (&self->scouting);
}

void
orr_runner_ask_outlook (OrrRunner *self, OrrPlayhead playhead, guint32 entity)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  set_question (self, TRUE);
  self->outlook_playhead = playhead;
  self->outlook_entity = entity;
  g_cond_signal (&self->wake);
}

void
orr_runner_drop_question (OrrRunner *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  set_question (self, FALSE);
}

OrrRunResults
orr_runner_collect (OrrRunner *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  OrrRunResults results = self->results;

  self->results = (OrrRunResults){ .fork = no_fork };
  return results;
}

static gboolean
is_going (const OrrRunner *self)
{
  return self->is_going || self->results.replay || self->results.problems;
}

gboolean
orr_runner_is_going (OrrRunner *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return is_going (self);
}

gboolean
orr_runner_is_busy (OrrRunner *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return is_going (self) || self->wants_outlook || self->results.outlook;
}
