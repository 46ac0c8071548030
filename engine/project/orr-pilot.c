#include "project/orr-pilot-private.h"

#include "project/orr-entities.h"

static void
on_change (const OrrChange *change, gpointer data)
{
  OrrPilot *self = data;

  g_clear_pointer (&self->breakpoints, orr_breakpoints_free);
  g_clear_pointer (&self->observer, orr_observer_free);
  if (change->kind == ORR_CHANGE_SET)
    return;
  g_hash_table_remove_all (self->nodes);
  self->can_run = -1;
}

OrrPilot *
orr_pilot_new (OrrProject *project, OrrPlayer *player)
{
  OrrPilot *self = g_new (OrrPilot, 1);

  *self = (OrrPilot){ project, player, .can_run = -1,
                      .nodes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref) };
  orr_document_listen (orr_project_get_document (project), on_change, self);
  return self;
}

void
orr_pilot_free (OrrPilot *self)
{
  orr_document_unlisten (orr_project_get_document (self->project), self);
  g_clear_pointer (&self->breakpoints, orr_breakpoints_free);
  g_clear_pointer (&self->observer, orr_observer_free);
  g_hash_table_unref (self->nodes);
  g_free (self);
}

const GPtrArray *
orr_pilot_list_nodes (OrrPilot *self, const OrrType *type)
{
  GPtrArray *nodes = g_hash_table_lookup (self->nodes, type);

  if (!nodes)
    g_hash_table_insert (self->nodes, (gpointer) type,
                         nodes = orr_entities_list_nodes (orr_project_get_document (self->project), type));
  return nodes;
}

OrrBreakpoints *
orr_pilot_get_breakpoints (OrrPilot *self)
{
  if (!orr_pilot_get_trace (self)->run)
    return NULL;
  if (!self->breakpoints)
    self->breakpoints = orr_breakpoints_new (orr_project_get_document (self->project),
                                             orr_pilot_list_nodes (self, &orr_breakpoint_type));
  return self->breakpoints;
}

OrrObserver *
orr_pilot_get_observer (OrrPilot *self)
{
  if (!self->observer)
    self->observer = orr_observer_new (orr_project_get_document (self->project));
  return self->observer;
}

OrrProject *
orr_pilot_get_project (const OrrPilot *self)
{
  return self->project;
}

gboolean
orr_pilot_can_run (OrrPilot *self)
{
  if (orr_project_get_history (self->project))
    return FALSE;
  if (self->can_run < 0)
    self->can_run = orr_project_can_run (self->project);
  return self->can_run;
}

/* A quiet model that has keys is waiting for one. */
gboolean
orr_pilot_can_go_on (OrrPilot *self)
{
  const OrrRun *run = orr_pilot_get_trace (self)->run;

  if (!orr_pilot_can_run (self))
    return FALSE;
  if (!run)
    return !orr_project_get_replay (self->project)->dialect || orr_project_is_run_going (self->project);
  return run->ending.kind == ORR_ENDING_NONE || orr_project_is_run_stale (self->project) ||
         (run->ending.kind == ORR_ENDING_QUIET && orr_pilot_has_keys (self));
}

void
orr_pilot_stop (OrrPilot *self)
{
  if (self->player->direction || self->errand)
    orr_project_pause_run (self->project);
  self->player->direction = 0;
  self->errand = ORR_ERRAND_NONE;
  self->n_steps = 0;
  self->goal = -1;
}

void
orr_pilot_play (OrrPilot *self, int direction)
{
  orr_pilot_stop (self);
  if (direction > 0 && orr_pilot_can_go_on (self))
    self->player->direction = 1;
  else
    {
      OrrTime before = orr_project_get_playhead (self->project).time;

      orr_player_play (self->player, self->project, direction);

      /* Starting over must not leap the breakpoints of the first instant. */
      if (orr_pilot_get_trace (self)->run && before > 0 && orr_project_get_playhead (self->project).time == 0)
        orr_project_set_playhead (self->project, orr_pilot_get_start (self));
    }
  self->wanted = (double) orr_project_get_playhead (self->project).time;
}

/* The log's playhead means nothing in the run that takes its place. */
static void
start_run (OrrPilot *self)
{
  if (orr_pilot_get_trace (self)->run)
    return;
  orr_project_set_playhead (self->project, orr_pilot_get_start (self));
  orr_pilot_ask (self, 0);
}

void
orr_pilot_run (OrrPilot *self)
{
  orr_pilot_stop (self);
  start_run (self);
  orr_pilot_play (self, 1);
}

void
orr_pilot_rush (OrrPilot *self, OrrTime until)
{
  orr_pilot_stop (self);
  start_run (self);
  orr_pilot_ask (self, until);
  self->errand = ORR_ERRAND_RUSH;
  self->player->direction = 1;
  self->speedometer.began = g_get_monotonic_time ();
  self->speedometer.since = 0;
  self->speedometer.rate = 0;
}

void
orr_pilot_step (OrrPilot *self, OrrStep step, int direction)
{
  OrrTime time = orr_project_get_playhead (self->project).time;
  OrrTime length = orr_player_get_step_length (self->player, orr_pilot_get_trace (self));

  if ((self->errand == ORR_ERRAND_STEP || self->errand == ORR_ERRAND_START) && step == ORR_STEP_EVENT &&
      direction > 0)
    {
      self->n_steps++;
      return;
    }
  orr_pilot_stop (self);
  if (step != ORR_STEP_TIME && orr_project_get_history (self->project))
    {
      orr_player_step (self->player, self->project, step, direction);
      orr_history_limit_step (orr_project_get_history (self->project), time);
    }
  else if (direction < 0)
    orr_player_step (self->player, self->project, step, -1);
  else if (!orr_pilot_get_trace (self)->run && step == ORR_STEP_EVENT && orr_pilot_can_go_on (self))
    {
      /* The first step only shows how the models start, so that any of them can be made to go first. */
      orr_project_run_step (self->project);
      self->errand = ORR_ERRAND_START;
    }
  else if (!orr_pilot_can_go_on (self) || (step == ORR_STEP_EVENT && orr_pilot_has_step_ahead (self)) ||
           (step == ORR_STEP_TIME && length <= orr_pilot_get_trace (self)->end - time))
    orr_player_step (self->player, self->project, step, 1);
  else if (step == ORR_STEP_TIME)
    orr_pilot_rush (self, time + MIN (length, ORR_TIME_MAX - time));
  else
    {
      if (!orr_pilot_has_step_ahead (self))
        orr_project_run_step (self->project);
      self->errand = step == ORR_STEP_EVENT ? ORR_ERRAND_STEP : ORR_ERRAND_FIND_INSTANT;
    }
}

void
orr_pilot_forget_trace (OrrPilot *self)
{
  g_clear_pointer (&self->breakpoints, orr_breakpoints_free);
  self->has_seen_ending = self->has_hit = FALSE;
}

void
orr_pilot_reset (OrrPilot *self)
{
  orr_pilot_stop (self);
  orr_project_reset_run (self->project);
  orr_pilot_forget_trace (self);
}

void
orr_pilot_add_input (OrrPilot *self, const OrrInput *input)
{
  orr_project_add_input (self->project, input);
  self->has_seen_ending = FALSE;
  if (self->errand == ORR_ERRAND_RUSH)
    orr_pilot_ask (self, self->goal);
  else if (self->player->direction > 0)
    self->goal = -1;
  else
    {
      self->player->direction = 0;
      self->errand = ORR_ERRAND_INPUT;
    }
}

gboolean
orr_pilot_is_busy (const OrrPilot *self)
{
  const OrrHistory *history = orr_project_get_history (self->project);

  return self->player->direction || self->errand || orr_project_is_run_busy (self->project) ||
         (history && orr_history_is_busy (history));
}

gboolean
orr_pilot_is_rushing (const OrrPilot *self)
{
  return self->errand == ORR_ERRAND_RUSH;
}

double
orr_pilot_get_rate (const OrrPilot *self)
{
  return self->speedometer.rate;
}

const OrrBreak *
orr_pilot_get_hit (const OrrPilot *self)
{
  return self->has_hit && !self->player->direction &&
                 orr_playhead_compare (self->hit.playhead, orr_project_get_playhead (self->project)) == 0
             ? &self->hit
             : NULL;
}

const OrrEnding *
orr_pilot_get_ending (OrrPilot *self)
{
  const OrrTrace *trace = orr_pilot_get_trace (self);
  OrrPlayhead playhead = orr_project_get_playhead (self->project);

  if (!trace->run || trace->run->ending.kind == ORR_ENDING_NONE)
    return NULL;
  self->has_seen_ending |= playhead.row == trace->n_rows &&
                           (playhead.time >= trace->end || trace->run->ending.kind == ORR_ENDING_DEADLOCK);
  return self->has_seen_ending ? &trace->run->ending : NULL;
}
