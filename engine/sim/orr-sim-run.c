#include "sim/orr-inquest-private.h"

#include "sim/orr-monitor.h"

#include <glib/gi18n-lib.h>

/* Four things share the clock: the mover, the kernel's steps, contacts and the inputs from outside. At an
 * instant, the mover's work comes first, and contacts wait until no step is due. */

#define MAX_LOOK_DOUBLINGS 6 /* of the steps between two looks for a deadlock, from one for each model */
#define SLICE 20000          /* steps between two looks at a job */
#define STEP_PATIENCE 200000 /* pieces of motion that orr_sim_step() waits for a transition */

void
orr_sim_on_advanced (gpointer data, OrrTime time)
{
  OrrSim *self = data;

  self->now = time;
  if (self->recorder)
    orr_recorder_set_time (self->recorder, time);
  /* What has moved may be set back by the next step. */
  if (self->is_moving && self->monitor)
    orr_monitor_look (self->monitor);
}

void
orr_sim_tidy (OrrSim *self)
{
  do
    {
      for (guint i = 0; i < self->stale->len && !orr_sim_has_failed (self); i++)
        {
          guint32 entity = g_array_index (self->stale, guint32, i);
          OrrTime due;

          if (!(self->esms[entity].flags & ORR_ESM_STALE))
            continue;
          due = orr_esm_choose (self, &self->esms[entity]);
          if (!orr_sim_has_failed (self))
            orr_kernel_schedule (self->kernel, entity, due);
        }
      self->stale->len = 0;
      orr_sim_stir_channels (self);
    }
  while (self->stale->len > 0);
  orr_sim_reuse_vacated (self);
  orr_arena_reset (&self->post);
  self->must_tidy = FALSE;
}

static void
check_recording (OrrSim *self)
{
  if (G_UNLIKELY (self->inquest))
    orr_inquest_end_step (self->inquest);
  if (orr_recorder_is_full (self->recorder))
    orr_sim_end (self, ORR_ENDING_BUDGET,
                 g_strdup_printf (
                     _("the recording budget was reached at %s"), orr_time_format (self->now).text), NULL);
  else if (orr_recorder_count_rows (self->recorder) >= self->last_row)
    orr_kernel_pause (self->kernel);
}

static OrrTime
get_next_motion (const OrrSim *self)
{
  return self->is_moving ? orr_mover_get_next (self->mover) : ORR_NEVER;
}

/* A look costs by the size of the population, so it is taken seldom enough to stay a small part of the run.
 */
static void
look_for_deadlock (OrrSim *self)
{
  if (++self->unlooked_steps < ((guint64) self->population->entities->len << self->n_looks) + self->n_gates)
    return;
  self->n_looks = MIN (self->n_looks + 1, MAX_LOOK_DOUBLINGS);
  self->unlooked_steps = 0;
  if (orr_kernel_get_next_time (self->kernel) != ORR_NEVER || get_next_motion (self) != ORR_NEVER)
    orr_sim_find_deadlock (self, ORR_LOOK_MEANWHILE);
}

void
orr_sim_check_deadlock (OrrSim *self)
{
  if (self->ending.kind == ORR_ENDING_NONE)
    orr_sim_find_deadlock (self, ORR_LOOK_MEANWHILE);
}

void
orr_sim_on_stepped (gpointer data)
{
  OrrSim *self = data;

  if (self->must_tidy)
    orr_sim_tidy (self);
  if (G_UNLIKELY (self->monitor))
    orr_monitor_look (self->monitor);
  if (self->recorder)
    check_recording (self);
  if (self->has_channels)
    look_for_deadlock (self);
  if (G_UNLIKELY (self->is_watching != orr_kernel_is_watching (self->kernel)))
    {
      self->is_watching = !self->is_watching;
      self->is_observed =
          self->is_watching || self->monitor || self->recorder || self->is_entangled || self->books;
    }
}

static void
come_to (OrrSim *self, OrrTime time)
{
  if (time > self->now)
    {
      orr_kernel_advance (self->kernel, time);
      orr_sim_on_advanced (self, time);
    }
}

static void
move (OrrSim *self, OrrTime time)
{
  come_to (self, time);
  orr_mover_advance (self->mover);
  if (self->must_tidy)
    orr_sim_tidy (self);
  if (self->recorder && orr_recorder_is_full (self->recorder))
    check_recording (self);
}

static OrrKernelStatus
find_contacts (OrrSim *self, OrrTime time)
{
  come_to (self, time);
  if (orr_contacts_work (self->contacts))
    {
      self->must_tidy = TRUE;
      return orr_kernel_step (self->kernel, time);
    }
  orr_arena_reset (&self->post);
  if (self->recorder && orr_recorder_is_full (self->recorder))
    check_recording (self);
  return ORR_KERNEL_BUSY;
}

static const OrrPlannedInput *
get_next_input (const OrrSim *self)
{
  return self->next_input < self->inputs->len
             ? &g_array_index (self->inputs, OrrPlannedInput, self->next_input)
             : NULL;
}

static gboolean
comes_first (const OrrSim *self, const OrrPlannedInput *input, OrrTime step)
{
  return input->time < step ||
         (input->time == step && input->after <= (step > self->now ? 0 : orr_sim_count_instant (self)));
}

/* Nothing is due. That is no ending for a document that has an end of its own, unless it is a deadlock. */
static void
judge (OrrSim *self)
{
  if (self->monitor && !self->is_judged && !self->cast)
    orr_monitor_refute (self->monitor, ORR_CLAIM_NEVER_STOPS);
  if (!self->is_judged && !orr_sim_find_deadlock (self, ORR_LOOK_QUIET) && self->until == ORR_TIME_END)
    orr_sim_end (self, ORR_ENDING_QUIET, NULL, NULL);
  self->is_judged = TRUE;
}

/* Does the next piece of work up to @until, which may be as many as @max_steps steps. Returns about how many
 * it was, or 0 if there is none. */
static guint64
work (OrrSim *self, OrrTime until, guint64 max_steps)
{
  const OrrPlannedInput *input = get_next_input (self);
  OrrTime input_time = input ? input->time : ORR_NEVER;
  OrrTime step = orr_kernel_get_next_time (self->kernel);
  OrrTime motion = get_next_motion (self);
  OrrTime contact = self->contacts ? orr_contacts_get_next (self->contacts) : ORR_NEVER;
  OrrTime next = MIN (MIN (step, motion), MIN (contact, input_time));
  guint64 before = orr_kernel_get_effort (self->kernel);
  OrrKernelStatus status = ORR_KERNEL_BUSY;

  if (self->ending.kind != ORR_ENDING_NONE)
    return 0;
  if (next == ORR_NEVER)
    judge (self);
  if (next == ORR_NEVER || next > MIN (until, self->until))
    return 0;
  self->toil = 0;
  if (motion == next)
    move (self, next);
  else if (contact == next && step > next)
    status = find_contacts (self, next);
  else if (input && comes_first (self, input, step))
    {
      come_to (self, next);
      status = orr_sim_apply_input (self);
    }
  else if (self->is_moving || input_time == step || max_steps == 1)
    status = orr_kernel_step (self->kernel, step);
  else
    status = orr_kernel_run (self->kernel, MIN (MIN (until, self->until), input_time - 1), max_steps);
  if (status >= ORR_KERNEL_LOOP)
    orr_sim_end_loop (self, status);
  return MAX (orr_kernel_get_effort (self->kernel) - before + self->toil, 1);
}

/* After all the work up to @until. */
static void
arrive (OrrSim *self, OrrTime until)
{
  until = MIN (until, self->until);
  if (until == ORR_TIME_END ||
      (self->ending.kind != ORR_ENDING_NONE && self->ending.kind != ORR_ENDING_QUIET))
    return;
  come_to (self, MIN (until, ORR_TIME_MAX));
  if (self->monitor)
    orr_monitor_look (self->monitor);
  if (until == self->until && !orr_sim_find_deadlock (self, ORR_LOOK_AT_END))
    orr_sim_end (self, ORR_ENDING_UNTIL, NULL, NULL);
}

gboolean
orr_sim_run (OrrSim *self, OrrTime until, guint64 max_steps)
{
  for (guint64 left = MAX (max_steps, 1), done; (done = work (self, until, left)) > 0; left -= done)
    if (done >= left && self->ending.kind == ORR_ENDING_NONE)
      return FALSE;
  arrive (self, until);
  return TRUE;
}

gboolean
orr_sim_step (OrrSim *self)
{
  guint64 before = orr_sim_count_transitions (self);

  for (guint i = 0; i < STEP_PATIENCE && orr_sim_count_transitions (self) == before; i++)
    if (work (self, ORR_TIME_END, 1) == 0)
      {
        arrive (self, ORR_TIME_END);
        break;
      }
  return orr_sim_count_transitions (self) != before;
}

/* Works up to @until, or until there are @last_row rows. */
static gboolean
work_for (OrrSim *self, OrrTime until, OrrRow last_row, OrrJob *job)
{
  gboolean goes_on = TRUE;

  self->last_row = last_row;
  while ((!self->recorder || orr_recorder_count_rows (self->recorder) < last_row) &&
         (goes_on = orr_job_check (job, NULL)) && work (self, until, SLICE) > 0)
    orr_job_set_progress (job, until > 0 ? (double) self->now / (double) until : 0);
  self->last_row = (OrrRow) -1;
  return goes_on;
}

gboolean
orr_sim_catch_up (OrrSim *self, OrrPlayhead playhead, OrrJob *job)
{
  if (!work_for (self, playhead.time, playhead.row, job) ||
      !work_for (self, playhead.time - 1, (OrrRow) -1, job))
    return FALSE;
  while (self->ending.kind == ORR_ENDING_NONE &&
         get_next_motion (self) <= MIN (playhead.time, MIN (self->until, ORR_TIME_MAX)))
    move (self, get_next_motion (self));
  if (playhead.time != ORR_TIME_END &&
      (self->ending.kind == ORR_ENDING_NONE || self->ending.kind == ORR_ENDING_QUIET))
    come_to (self, MIN (playhead.time, self->until));
  return TRUE;
}
