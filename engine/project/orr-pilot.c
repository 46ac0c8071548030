#include "project/orr-pilot.h"

#include "project/orr-entities.h"

/* In seconds of playing: how far the run is made ahead of the playhead, and how far a slow one may fall
 * behind and still catch up. */
#define LOOKAHEAD 1.0
#define LONGEST_LAG 0.6

/* Each look at a rushing run costs a frame, which is taken from the run on a small computer. */
#define RUSH_INTERVAL_MS 125
#define WAIT_INTERVAL_MS 8

/* For the search for breakpoints. */
#define PLAY_SLICE (8 * G_TIME_SPAN_MILLISECOND)
#define RUSH_SLICE (60 * G_TIME_SPAN_MILLISECOND)

/* What is done once the run has caught up. */
typedef enum
{
  ERRAND_NONE,
  ERRAND_RUSH,
  ERRAND_START,
  ERRAND_STEP,
  ERRAND_FIND_INSTANT,
  ERRAND_INSTANT,
  ERRAND_INPUT
} Errand;

struct _OrrPilot
{
  OrrProject *project;
  OrrPlayer *player;
  Errand errand;
  guint n_steps; /* more that were asked for meanwhile */
  double wanted; /* where playing would be if the run kept up, in ticks */
  OrrTime goal;  /* the last that the run was given */
  gboolean has_hit, has_seen_ending;
  OrrBreak hit;
  struct
  {
    gint64 since;
    guint64 transitions;
    double rate;
  } speedometer;

  /* Made when they are asked for, and dropped by an edit. */
  OrrBreakpoints *breakpoints;
  OrrObserver *observer;
  GHashTable *nodes; /* a GPtrArray for each type */
  int can_run;       /* -1 when not known */
};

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

static const OrrTrace *
get_trace (const OrrPilot *self)
{
  return orr_project_get_trace (self->project);
}

OrrBreakpoints *
orr_pilot_get_breakpoints (OrrPilot *self)
{
  if (!self->breakpoints && get_trace (self)->run)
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
  if (self->can_run < 0)
    self->can_run = orr_project_can_run (self->project);
  return self->can_run;
}

static gboolean
has_keys (OrrPilot *self)
{
  return orr_pilot_list_nodes (self, &orr_key_type)->len > 0;
}

/* A quiet model that has keys is waiting for one. */
gboolean
orr_pilot_can_go_on (OrrPilot *self)
{
  const OrrRun *run = get_trace (self)->run;

  if (!orr_pilot_can_run (self))
    return FALSE;
  if (!run)
    return !orr_project_get_replay (self->project)->dialect || orr_project_is_run_going (self->project);
  return run->ending.kind == ORR_ENDING_NONE || orr_project_is_run_stale (self->project) ||
         (run->ending.kind == ORR_ENDING_QUIET && has_keys (self));
}

/* In a run, the models have come into their first states there. */
static OrrPlayhead
get_start (const OrrPilot *self)
{
  return (OrrPlayhead){ get_trace (self)->start,
                        get_trace (self)->run ? get_trace (self)->run->n_opening : 0 };
}

static void
ask (OrrPilot *self, OrrTime goal)
{
  self->goal = goal;
  orr_project_run_until (self->project, goal);
}

static void
stop (OrrPilot *self)
{
  if (self->player->direction || self->errand)
    orr_project_pause_run (self->project);
  self->player->direction = 0;
  self->errand = ERRAND_NONE;
  self->n_steps = 0;
  self->goal = -1;
}

void
orr_pilot_play (OrrPilot *self, int direction)
{
  stop (self);
  if (direction > 0 && orr_pilot_can_go_on (self))
    self->player->direction = 1;
  else
    {
      OrrTime before = orr_project_get_playhead (self->project).time;

      orr_player_play (self->player, self->project, direction);

      /* Starting over must not leap the breakpoints of the first instant. */
      if (get_trace (self)->run && before > 0 && orr_project_get_playhead (self->project).time == 0)
        orr_project_set_playhead (self->project, get_start (self));
    }
  self->wanted = (double) orr_project_get_playhead (self->project).time;
}

/* The log's playhead means nothing in the run that takes its place. */
static void
start_run (OrrPilot *self)
{
  if (get_trace (self)->run)
    return;
  orr_project_set_playhead (self->project, get_start (self));
  ask (self, 0);
}

void
orr_pilot_run (OrrPilot *self)
{
  stop (self);
  start_run (self);
  orr_pilot_play (self, 1);
}

void
orr_pilot_rush (OrrPilot *self, OrrTime until)
{
  stop (self);
  start_run (self);
  ask (self, until);
  self->errand = ERRAND_RUSH;
  self->player->direction = 1;
  self->speedometer.since = 0;
  self->speedometer.rate = 0;
}

/* The first step at or after @row, or the number of rows. */
static OrrRow
find_step (const OrrTrace *trace, OrrRow row)
{
  while (row < trace->n_rows &&
         orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))->kind != ORR_EVENT_STEP)
    row++;
  return row;
}

static gboolean
has_step_ahead (const OrrPilot *self)
{
  return find_step (get_trace (self), orr_project_get_playhead (self->project).row) <
         get_trace (self)->n_rows;
}

void
orr_pilot_step (OrrPilot *self, OrrStep step, int direction)
{
  OrrTime time = orr_project_get_playhead (self->project).time;
  OrrTime length = orr_player_get_step_length (self->player, get_trace (self));

  if ((self->errand == ERRAND_STEP || self->errand == ERRAND_START) && step == ORR_STEP_EVENT &&
      direction > 0)
    {
      self->n_steps++;
      return;
    }
  stop (self);
  if (direction < 0)
    orr_player_step (self->player, self->project, step, -1);
  else if (!get_trace (self)->run && step == ORR_STEP_EVENT && orr_pilot_can_go_on (self))
    {
      /* The first step only shows how the models start, so that any of them can be made to go first. */
      orr_project_run_step (self->project);
      self->errand = ERRAND_START;
    }
  else if (!orr_pilot_can_go_on (self) || (step == ORR_STEP_EVENT && has_step_ahead (self)) ||
           (step == ORR_STEP_TIME && length <= get_trace (self)->end - time))
    orr_player_step (self->player, self->project, step, 1);
  else if (step == ORR_STEP_TIME)
    orr_pilot_rush (self, time + MIN (length, ORR_TIME_MAX - time));
  else
    {
      if (!has_step_ahead (self))
        orr_project_run_step (self->project);
      self->errand = step == ORR_STEP_EVENT ? ERRAND_STEP : ERRAND_FIND_INSTANT;
    }
}

static void
forget_trace (OrrPilot *self)
{
  g_clear_pointer (&self->breakpoints, orr_breakpoints_free);
  self->has_seen_ending = self->has_hit = FALSE;
}

void
orr_pilot_reset (OrrPilot *self)
{
  stop (self);
  orr_project_reset_run (self->project);
  forget_trace (self);
}

void
orr_pilot_add_input (OrrPilot *self, const OrrInput *input)
{
  orr_project_add_input (self->project, input);
  self->has_seen_ending = FALSE;
  if (self->errand == ERRAND_RUSH)
    ask (self, self->goal);
  else if (self->player->direction > 0)
    self->goal = -1;
  else
    {
      self->player->direction = 0;
      self->errand = ERRAND_INPUT;
    }
}

/* Moves the playhead to @to, or to a breakpoint on the way, or as far as there was time to search. TRUE if it
 * got there. */
static gboolean
travel (OrrPilot *self, OrrPlayhead to, GTimeSpan slice)
{
  OrrSearch search = { orr_project_get_playhead (self->project), to, g_get_monotonic_time () + slice };
  OrrPlayhead reached;
  const OrrBreak *hit =
      orr_breakpoints_search (orr_pilot_get_breakpoints (self), get_trace (self), &search, &reached);

  orr_project_set_playhead (self->project, reached);
  self->has_hit = hit != NULL;
  if (hit)
    {
      self->hit = *hit;
      stop (self);
    }
  return !hit && orr_playhead_compare (reached, to) == 0;
}

/* Within what is recorded. The player says where to go, and a loop may take it round an end. */
static void
play_recorded (OrrPilot *self, double seconds)
{
  const OrrTrace *trace = get_trace (self);
  OrrPlayer *player = self->player;
  OrrPlayhead from = orr_project_get_playhead (self->project), to;
  OrrPlayhead ends[] = { get_start (self), orr_trace_locate_time (trace, trace->end) };
  int direction = player->direction, next_direction;

  orr_player_advance (player, self->project, seconds);
  if (!trace->run)
    return;
  to = orr_project_get_playhead (self->project);
  next_direction = player->direction;
  player->direction = direction;
  orr_project_set_playhead (self->project, from);
  if (direction < 0 && to.time == from.time)
    to.row = MIN (to.row, from.row);
  if (direction < 0 && !next_direction)
    to = ends[0];
  if (direction * orr_playhead_compare (to, from) < 0)
    {
      if (player->loop_start < player->loop_end)
        {
          ends[0] = orr_trace_locate_time (trace, MIN (player->loop_start, trace->end));
          ends[1] = orr_trace_locate_time (trace, MIN (player->loop_end, trace->end));
        }
      if (!travel (self, ends[direction > 0], PLAY_SLICE))
        return;
      orr_project_set_playhead (self->project, ends[direction < 0]);
    }
  if (travel (self, to, PLAY_SLICE))
    player->direction = next_direction;
  self->wanted = (double) orr_project_get_playhead (self->project).time;
}

static double
get_ticks_per_second (const OrrPilot *self)
{
  const OrrNode *settings = orr_node_find_child (
      orr_document_get_root (orr_project_get_document (self->project)), &orr_simulation_type);

  return self->player->speed * (settings ? orr_node_get (settings, "speed")->real : 1) * ORR_SECOND;
}

/* Keys act where the run has got to, so a run that has them is not made ahead. */
static void
play_live (OrrPilot *self, double seconds)
{
  const OrrTrace *trace = get_trace (self);
  OrrTime time = orr_project_get_playhead (self->project).time;
  double pace = get_ticks_per_second (self), ahead = has_keys (self) ? 0 : LOOKAHEAD * pace;
  gboolean was_answered = self->goal > trace->end && !orr_project_is_run_going (self->project);

  self->wanted = CLAMP (self->wanted + (trace->run ? seconds * pace : 0), (double) time,
                        MIN ((double) time + LONGEST_LAG * pace + 1, ORR_TIME_MAX));
  if (self->wanted + ahead / 2 >= (double) self->goal)
    ask (self, (OrrTime) MIN (self->wanted + ahead, ORR_TIME_MAX));
  if (trace->run &&
      travel (self, orr_trace_locate_time (trace, MIN ((OrrTime) self->wanted, trace->end)), PLAY_SLICE) &&
      was_answered && time == trace->end)
    stop (self);
}

static void
measure_rate (OrrPilot *self, guint64 transitions)
{
  gint64 now = g_get_monotonic_time (), passed = now - self->speedometer.since;

  if (self->speedometer.since && passed < G_USEC_PER_SEC / 2)
    return;
  if (self->speedometer.since && transitions >= self->speedometer.transitions)
    self->speedometer.rate =
        (double) (transitions - self->speedometer.transitions) * G_USEC_PER_SEC / (double) passed;
  self->speedometer.since = now;
  self->speedometer.transitions = transitions;
}

/* A frame needs every row before it gone through, which can take longer than the run took to make them. So
 * the playhead goes only as far toward @to as that gets in one slice. */
static OrrPlayhead
limit_to_heard (OrrPilot *self, OrrPlayhead to)
{
  OrrVisual *visual = orr_project_get_visual (self->project);
  gint64 deadline = g_get_monotonic_time () + RUSH_SLICE;
  OrrRow from = orr_project_get_playhead (self->project).row, row;

  while ((row = orr_visual_get_row (visual)) < to.row && (row <= from || g_get_monotonic_time () < deadline))
    orr_visual_advance (visual, row + MIN (ORR_CHUNK_ROWS, to.row - row));
  while (row < to.row && !orr_run_is_rest (get_trace (self), row))
    row++;
  return row < to.row ? orr_trace_locate_row (get_trace (self), row) : to;
}

static void
rush_on (OrrPilot *self)
{
  const OrrTrace *trace = get_trace (self);
  OrrPlayhead end = orr_trace_locate_time (trace, MIN (self->goal, trace->end));
  OrrPlayhead reach = trace->run ? limit_to_heard (self, end) : end;

  if (trace->run)
    measure_rate (self, trace->run->n_transitions);
  if ((!trace->run || travel (self, reach, RUSH_SLICE)) && reach.row == end.row &&
      !orr_project_is_run_going (self->project))
    stop (self);
}

static void
finish_errand (OrrPilot *self)
{
  const OrrTrace *trace = get_trace (self);
  Errand errand = self->errand;
  guint n_steps = self->n_steps;

  self->errand = ERRAND_NONE;
  self->n_steps = 0;
  if (errand == ERRAND_START)
    orr_project_set_playhead (self->project, get_start (self));
  else if (errand == ERRAND_INPUT)
    orr_project_set_playhead (self->project, orr_trace_locate_time (trace, trace->end));
  else if (errand == ERRAND_FIND_INSTANT && has_step_ahead (self))
    {
      ask (self, orr_trace_get_time (trace, find_step (trace, orr_project_get_playhead (self->project).row)));
      self->errand = ERRAND_INSTANT;
    }
  else
    orr_player_step (self->player, self->project, errand == ERRAND_STEP ? ORR_STEP_EVENT : ORR_STEP_INSTANT,
                     1);
  for (guint i = 0; i < n_steps; i++)
    orr_pilot_step (self, ORR_STEP_EVENT, 1);
}

guint
orr_pilot_advance (OrrPilot *self, double seconds)
{
  OrrPlayhead before = orr_project_get_playhead (self->project);
  const OrrPlayer *player = self->player;
  gboolean was_going = player->direction || self->errand;

  /* A drag holds a transaction open, and what is under the pointer must stay. */
  guint news = orr_document_is_editing (orr_project_get_document (self->project))
                   ? 0
                   : orr_project_poll_run (self->project);

  if (news & ORR_RUN_REPLACED)
    {
      forget_trace (self);
      if (self->errand == ERRAND_RUSH)
        ask (self, self->goal);
      else
        self->goal = -1;
    }
  if (news & ORR_RUN_REFUSED)
    stop (self);
  if (self->errand == ERRAND_RUSH)
    rush_on (self);
  else if (self->errand && !orr_project_is_run_going (self->project))
    finish_errand (self);
  else if (player->direction > 0 && !(player->looping && player->loop_start < player->loop_end) &&
           orr_pilot_can_go_on (self))
    play_live (self, seconds);
  else if (player->direction)
    play_recorded (self, seconds);
  if (orr_playhead_compare (before, orr_project_get_playhead (self->project)) != 0)
    news |= ORR_PILOT_MOVED;
  return was_going && !player->direction && !self->errand ? news | ORR_PILOT_STOPPED : news;
}

gboolean
orr_pilot_is_busy (const OrrPilot *self)
{
  return self->player->direction || self->errand || orr_project_is_run_busy (self->project);
}

gboolean
orr_pilot_is_rushing (const OrrPilot *self)
{
  return self->errand == ERRAND_RUSH;
}

guint
orr_pilot_get_interval (const OrrPilot *self)
{
  return self->errand == ERRAND_RUSH && self->speedometer.since ? RUSH_INTERVAL_MS : WAIT_INTERVAL_MS;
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
  const OrrTrace *trace = get_trace (self);
  OrrPlayhead playhead = orr_project_get_playhead (self->project);

  if (!trace->run || trace->run->ending.kind == ORR_ENDING_NONE)
    return NULL;
  self->has_seen_ending |= playhead.row == trace->n_rows &&
                           (playhead.time >= trace->end || trace->run->ending.kind == ORR_ENDING_DEADLOCK);
  return self->has_seen_ending ? &trace->run->ending : NULL;
}
