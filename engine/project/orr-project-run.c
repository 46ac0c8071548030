#include "project/orr-project-private.h"

#include "base/orr-error.h"
#include "model/orr-bearing.h"
#include "model/orr-colliders.h"
#include "project/orr-fork.h"
#include "project/orr-project-proof.h"
#include "project/orr-runner.h"
#include "sim/orr-inputs.h"

#include <glib/gi18n-lib.h>

struct _OrrRunning
{
  OrrRunner *runner; /* or NULL */
  OrrReplay *log;    /* what a run has taken the place of, or NULL */
  GPtrArray *problems;
  gboolean is_edited;  /* since the runner was given the document */
  gboolean is_refused; /* the document that the runner has */
  gboolean is_stale;
  gboolean is_stopped; /* it no longer has to catch up with the playhead */
  gboolean is_foreign; /* what is played did not come from the runner */
  OrrOutlook *outlook; /* the answer to the question, or NULL */
  struct
  {
    gboolean is_open;
    OrrPlayhead playhead;
    guint32 entity;
  } question;
};

typedef struct _OrrRunning Running;

static void
forget_outlook (Running *self)
{
  g_clear_pointer (&self->outlook, orr_outlook_free);
  if (self->runner && self->question.is_open)
    orr_runner_drop_question (self->runner);
  self->question.is_open = FALSE;
}

static gboolean
is_asked_here (const OrrProject *self)
{
  const Running *running = self->running;

  return running->question.is_open && running->question.playhead.time == self->playhead.time &&
         running->question.playhead.row == self->playhead.row;
}

void
orr_project_outdate_run (OrrProject *self)
{
  Running *running = self->running;

  if (self->world)
    return;
  self->is_recording = FALSE;
  running->is_stale = orr_project_has_run (self);
  running->is_edited = running->is_stale || running->runner;
  forget_outlook (running);
}

static void
on_change (const OrrChange *change, gpointer data)
{
  OrrProject *self = data;

  if (orr_change_bears_on_run (self->document, change))
    orr_project_outdate_run (self);
}

static gboolean
collides_as (const OrrDocument *document, const OrrRecipe *wanted)
{
  const OrrNode *root = orr_document_get_root (document);
  OrrRecipe recipe;

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_recipe_from_node (node, &recipe) && orr_recipe_equal (&recipe, wanted) &&
        orr_model_may_collide (document, node))
      return TRUE;
  return FALSE;
}

void
orr_project_put_asset (OrrProject *self, OrrAsset *asset)
{
  if (g_hash_table_contains (self->assets->tables.meshes, asset->recipe) &&
      collides_as (self->document, asset->recipe))
    orr_project_outdate_run (self);
  orr_assets_put (self->assets, asset);
}

void
orr_project_init_running (OrrProject *self)
{
  self->running = g_new0 (Running, 1);
  self->running->problems = orr_problems_new ();
  orr_document_listen (self->document, on_change, self);
}

static void
drop_runner (Running *self)
{
  g_clear_pointer (&self->runner, orr_runner_abandon);
  forget_outlook (self);
  self->is_edited = self->is_refused = FALSE;
}

void
orr_project_leave_run (OrrProject *self)
{
  drop_runner (self->running);
  g_ptr_array_set_size (self->running->problems, 0);
  self->running->is_stale = FALSE;
  self->running->is_foreign = TRUE;
}

void
orr_project_forget_run (OrrProject *self)
{
  orr_project_leave_run (self);
  g_clear_pointer (&self->running->log, orr_replay_unref);
}

void
orr_project_free_running (OrrProject *self)
{
  orr_project_forget_run (self);
  g_ptr_array_unref (self->running->problems);
  g_free (self->running);
}

void
orr_project_copy_running (OrrProject *self, const OrrProject *from)
{
  self->running->is_stale = from->running->is_stale;
  self->running->is_foreign = TRUE;
}

gboolean
orr_project_can_run (const OrrProject *self)
{
  return !self->world && orr_sim_has_behavior (self->document);
}

gboolean
orr_project_has_run (const OrrProject *self)
{
  return self->replay->trace->run != NULL;
}

gboolean
orr_project_has_foreign_run (const OrrProject *self)
{
  return orr_project_has_run (self) && self->running->is_foreign && !self->running->is_stale;
}

static void
show_run (OrrProject *self, OrrReplay *replay)
{
  Running *running = self->running;

  if (!orr_project_has_run (self))
    running->log = orr_replay_ref (self->replay);
  if (!orr_trace_extends (replay->trace, self->replay->trace))
    {
      forget_outlook (running);
      g_ptr_array_set_size (running->problems, 0);
    }
  running->is_stale = running->is_edited;
  orr_project_play_replay (self, replay);
}

/* Sets @error from the first of the problems that stop a run. */
static gboolean
fail_to_start (const OrrProject *self, GError **error)
{
  const GPtrArray *problems = self->running->problems;

  for (guint i = 0; i < problems->len; i++)
    {
      const OrrProblem *problem = problems->pdata[i];

      if (problem->severity == ORR_SEVERITY_ERROR)
        return orr_fail (error, ORR_ERROR_INVALID, problem->file ? problem->file : self->head.origin,
                         problem->line, "%s", problem->message);
    }
  return orr_fail (error, ORR_ERROR_INVALID, self->head.origin, 0, "%s", _("its models cannot be run"));
}

OrrSim *
orr_project_make_sim (OrrProject *self, OrrRecordMode record, const GArray *inputs, GError **error)
{
  OrrSim *sim;

  g_ptr_array_set_size (self->running->problems, 0);
  sim = orr_sim_new (self->document,
                     &(OrrSimOptions){ record, inputs ? inputs : self->replay->inputs,
                                       .get_mesh = orr_assets_require_mesh, .mesh_data = self->assets },
                     self->running->problems);
  if (!sim)
    fail_to_start (self, error);
  return sim;
}

void
orr_project_play_sim (OrrProject *self, OrrSim *sim, const GArray *inputs)
{
  g_autoptr (GArray) kept = orr_inputs_new (inputs ? inputs : self->replay->inputs);
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (sim);
  g_autoptr (OrrReplay) replay = orr_replay_new_for_run (trace, kept);

  drop_runner (self->running);
  show_run (self, replay);
  self->running->is_foreign = TRUE;
}

void
orr_project_play_witness (OrrProject *self, OrrTrace *trace)
{
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  g_autoptr (OrrReplay) replay = orr_replay_new_for_run (trace, inputs);

  drop_runner (self->running);
  show_run (self, replay);
  self->running->is_foreign = TRUE;
  self->is_recording = FALSE;
  orr_project_set_playhead (self, (OrrPlayhead){ trace->start, trace->run->n_opening });
}

static gboolean
is_recorded (const OrrProject *self, OrrTime until)
{
  const OrrTrace *trace = self->replay->trace;

  return self->is_recording && trace->run &&
         (until <= trace->end || until == ORR_TIME_END || trace->run->ending.kind != ORR_ENDING_NONE);
}

gboolean
orr_project_simulate (OrrProject *self, OrrTime until, const GArray *inputs, OrrJob *job, GError **error)
{
  g_autoptr (OrrSim) sim = NULL;

  if (self->world || (!inputs && is_recorded (self, until)))
    return TRUE;
  if (!(sim = orr_project_make_sim (self, ORR_RECORD_ALL, inputs, error)) ||
      !orr_sim_run_watched (sim, until, job, error))
    return FALSE;
  orr_project_play_sim (self, sim, inputs);
  return TRUE;
}

/* The runner, with the document as it is now. One that it refused is given again, so that it says why again.
 */
static OrrRunner *
get_runner (OrrProject *self)
{
  Running *running = self->running;
  gboolean is_new = !running->runner;
  OrrTime floor = !orr_project_has_run (self) ? -1
                  : running->is_stale         ? self->playhead.time
                                              : self->replay->trace->end;

  if (is_new)
    running->runner = orr_runner_new (running->is_edited ? NULL : orr_document_copy (self->document),
                                      self->assets, self->replay->inputs);
  if (is_new || running->is_stale)
    orr_runner_set_floor (running->runner, floor);
  if (running->is_edited || running->is_refused)
    orr_runner_restart (running->runner, orr_document_copy (self->document), self->assets);
  running->is_edited = running->is_refused = running->is_stopped = FALSE;
  return running->runner;
}

void
orr_project_run_until (OrrProject *self, OrrTime until)
{
  /* A recording plays as it is, for as long as it lasts. */
  if (self->world || (orr_project_has_foreign_run (self) && until <= self->replay->trace->end))
    orr_project_pause_run (self);
  else
    orr_runner_run_until (get_runner (self), until);
}

void
orr_project_run_step (OrrProject *self)
{
  if (!self->world)
    orr_runner_step (get_runner (self));
}

void
orr_project_pause_run (OrrProject *self)
{
  if (self->running->runner)
    orr_runner_pause (self->running->runner);
}

void
orr_project_stop_run (OrrProject *self)
{
  if (!self->running->runner && !self->running->is_edited)
    return;
  orr_runner_stop (self->running->is_edited ? get_runner (self) : self->running->runner);
  self->running->is_stopped = TRUE;
}

void
orr_project_reset_run (OrrProject *self)
{
  g_autoptr (OrrReplay) log = g_steal_pointer (&self->running->log);

  orr_project_forget_run (self);
  self->is_recording = FALSE;
  if (!orr_project_has_run (self) || self->world)
    return;
  if (!log)
    log = orr_replay_load (&(OrrReplayRequest){ .source = ORR_SOURCE_NONE }, NULL, NULL, NULL, NULL);
  orr_project_play_replay (self, log);
}

void
orr_project_add_input (OrrProject *self, const OrrInput *input)
{
  gboolean has_run = orr_project_has_run (self);

  if (self->world)
    return;
  forget_outlook (self->running);
  orr_runner_add_input (get_runner (self), input,
                        has_run && !self->running->is_stale ? self->replay->trace : NULL,
                        has_run ? self->playhead : (OrrPlayhead){ 0 });
}

static OrrRunNews
take_replay (OrrProject *self, const OrrRunResults *results)
{
  gboolean extends = orr_trace_extends (results->replay->trace, self->replay->trace);
  gboolean is_past_fork = results->fork.row != ORR_ALL_ROWS && self->playhead.row >= results->fork.row &&
                          self->playhead.time >= results->fork.time;

  show_run (self, results->replay);
  self->running->is_foreign = FALSE;
  if (is_past_fork && results->fork.row <= results->replay->trace->n_rows)
    self->playhead = results->fork;
  return extends ? ORR_RUN_GREW : ORR_RUN_REPLACED;
}

static OrrRunNews
take_problems (OrrProject *self, const OrrRunResults *results)
{
  Running *running = self->running;

  g_ptr_array_set_size (running->problems, 0);
  orr_problems_append (running->problems, results->problems);
  running->is_refused = running->is_stale;
  if (!orr_project_has_run (self))
    drop_runner (running);
  return ORR_RUN_REFUSED;
}

OrrRunNews
orr_project_poll_run (OrrProject *self)
{
  Running *running = self->running;
  g_auto (OrrRunResults) results = { 0 };
  OrrRunNews news = 0;

  /* A drag is run again when it ends. */
  if (running->is_edited && !orr_document_is_editing (self->document))
    get_runner (self);
  if (!running->runner || running->is_edited)
    return 0;
  if (running->is_stale && !running->is_stopped)
    orr_runner_set_floor (running->runner, self->playhead.time);
  if (!is_asked_here (self))
    forget_outlook (running);
  results = orr_runner_collect (running->runner);
  if (results.replay)
    news |= take_replay (self, &results);
  if (results.problems)
    news |= take_problems (self, &results);
  if (results.outlook && running->question.is_open)
    {
      running->outlook = g_steal_pointer (&results.outlook);
      news |= ORR_RUN_OUTLOOK;
    }
  return news;
}

gboolean
orr_project_is_run_busy (const OrrProject *self)
{
  return self->running->is_edited || (self->running->runner && orr_runner_is_busy (self->running->runner));
}

gboolean
orr_project_is_run_going (const OrrProject *self)
{
  return self->running->is_edited || (self->running->runner && orr_runner_is_going (self->running->runner));
}

gboolean
orr_project_is_run_stale (const OrrProject *self)
{
  return self->running->is_stale;
}

const GPtrArray *
orr_project_get_run_problems (const OrrProject *self)
{
  return self->running->problems;
}

const OrrOutlook *
orr_project_get_outlook (OrrProject *self, guint32 entity)
{
  Running *running = self->running;

  if (!orr_project_has_run (self) || running->is_stale || self->world || self->replay->trace->run->is_witness)
    return NULL;
  if (is_asked_here (self) && running->question.entity == entity)
    return running->outlook;
  g_clear_pointer (&running->outlook, orr_outlook_free);
  orr_runner_ask_outlook (get_runner (self), self->playhead, entity);
  running->question.is_open = TRUE;
  running->question.playhead = self->playhead;
  running->question.entity = entity;
  return NULL;
}
