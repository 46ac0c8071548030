#include "project/orr-pilot-private.h"

/* Carrying out, a frame at a time, what the pilot was asked to do. */

/* In seconds of playing: how far the run is made ahead of the playhead, and how far a slow one may fall
 * behind and still catch up. */
#define LOOKAHEAD 1.0
#define LONGEST_LAG 0.6

/* Each look at a rushing run costs a frame, which is taken from the run on a small computer. So the looks
 * grow rarer, to a share of the time so far. */
#define RUSH_SHARE 6
#define RUSH_INTERVAL_MS 400
#define WAIT_INTERVAL_MS 8

/* For the search for breakpoints. */
#define PLAY_SLICE (8 * G_TIME_SPAN_MILLISECOND)
#define RUSH_SLICE (60 * G_TIME_SPAN_MILLISECOND)

/* Moves the playhead to @to, or to a breakpoint on the way, or as far as there was time to search. TRUE if it
 * got there. */
static gboolean
travel (OrrPilot *self, OrrPlayhead to, GTimeSpan slice)
{
  OrrSearch search = { orr_project_get_playhead (self->project), to, g_get_monotonic_time () + slice };
  OrrPlayhead reached;
  const OrrBreak *hit = orr_breakpoints_search (orr_pilot_get_breakpoints (self), orr_pilot_get_trace (self),
                                                &search, &reached);

  orr_project_set_playhead (self->project, reached);
  self->has_hit = hit != NULL;
  if (hit)
    {
      self->hit = *hit;
      orr_pilot_stop (self);
    }
  return !hit && orr_playhead_compare (reached, to) == 0;
}

/* Within what is recorded. The player says where to go, and a loop may take it round an end. */
static void
play_recorded (OrrPilot *self, double seconds)
{
  const OrrTrace *trace = orr_pilot_get_trace (self);
  OrrPlayer *player = self->player;
  OrrPlayhead from = orr_project_get_playhead (self->project), to;
  OrrPlayhead ends[] = { orr_pilot_get_start (self), orr_trace_locate_time (trace, trace->end) };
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
  const OrrTrace *trace = orr_pilot_get_trace (self);
  OrrTime time = orr_project_get_playhead (self->project).time;
  double pace = get_ticks_per_second (self), ahead = orr_pilot_has_keys (self) ? 0 : LOOKAHEAD * pace;
  gboolean was_answered = self->goal > trace->end && !orr_project_is_run_going (self->project);

  self->wanted = CLAMP (self->wanted + (trace->run ? seconds * pace : 0), (double) time,
                        MIN ((double) time + LONGEST_LAG * pace + 1, ORR_TIME_MAX));
  if (self->wanted + ahead / 2 >= (double) self->goal)
    orr_pilot_ask (self, (OrrTime) MIN (self->wanted + ahead, ORR_TIME_MAX));
  if (trace->run &&
      travel (self, orr_trace_locate_time (trace, MIN ((OrrTime) self->wanted, trace->end)), PLAY_SLICE) &&
      was_answered && time == trace->end)
    orr_pilot_stop (self);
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
  while (row < to.row && !orr_run_is_rest (orr_pilot_get_trace (self), row))
    row++;
  return row < to.row ? orr_trace_locate_row (orr_pilot_get_trace (self), row) : to;
}

static void
rush_on (OrrPilot *self)
{
  const OrrTrace *trace = orr_pilot_get_trace (self);
  OrrPlayhead end = orr_trace_locate_time (trace, MIN (self->goal, trace->end));
  OrrPlayhead reach = trace->run ? limit_to_heard (self, end) : end;

  if (trace->run)
    measure_rate (self, trace->run->n_transitions);
  if ((!trace->run || travel (self, reach, RUSH_SLICE)) && reach.row == end.row &&
      !orr_project_is_run_going (self->project))
    orr_pilot_stop (self);
}

static void
finish_errand (OrrPilot *self)
{
  const OrrTrace *trace = orr_pilot_get_trace (self);
  OrrErrand errand = self->errand;
  guint n_steps = self->n_steps;

  self->errand = ORR_ERRAND_NONE;
  self->n_steps = 0;
  if (errand == ORR_ERRAND_START)
    orr_project_set_playhead (self->project, orr_pilot_get_start (self));
  else if (errand == ORR_ERRAND_INPUT)
    orr_project_set_playhead (self->project, orr_trace_locate_time (trace, trace->end));
  else if (errand == ORR_ERRAND_FIND_INSTANT && orr_pilot_has_step_ahead (self))
    {
      orr_pilot_ask (self,
                     orr_trace_get_time (
                         trace, orr_trace_find_step (trace, orr_project_get_playhead (self->project).row)));
      self->errand = ORR_ERRAND_INSTANT;
    }
  else
    orr_player_step (self->player, self->project,
                     errand == ORR_ERRAND_STEP ? ORR_STEP_EVENT : ORR_STEP_INSTANT, 1);
  for (guint i = 0; i < n_steps; i++)
    orr_pilot_step (self, ORR_STEP_EVENT, 1);
}

/* A recording plays to its end and stops there, since its models may be ones that cannot be run here. */
static gboolean
is_within_recording (const OrrPilot *self)
{
  return orr_project_has_foreign_run (self->project) &&
         orr_project_get_playhead (self->project).time < orr_project_get_trace (self->project)->end;
}

guint
orr_pilot_settle (OrrPilot *self)
{
  OrrHistory *history = orr_project_get_history (self->project);
  guint news = history ? orr_history_advance (history) : 0;

  if (news & ORR_RUN_REPLACED)
    orr_pilot_forget_trace (self);
  return news;
}

static gboolean
waits_for_history (const OrrPilot *self)
{
  const OrrHistory *history = orr_project_get_history (self->project);

  return history && orr_history_is_fetching (history);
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
      orr_pilot_forget_trace (self);
      if (self->errand == ORR_ERRAND_RUSH)
        orr_pilot_ask (self, self->goal);
      else
        self->goal = -1;
    }
  if (news & ORR_RUN_REFUSED)
    orr_pilot_stop (self);
  if (self->errand == ORR_ERRAND_RUSH)
    rush_on (self);
  else if (self->errand && !orr_project_is_run_going (self->project))
    finish_errand (self);
  else if (player->direction > 0 && !(player->looping && player->loop_start < player->loop_end) &&
           orr_pilot_can_go_on (self) && !is_within_recording (self))
    play_live (self, seconds);
  else if (player->direction && !waits_for_history (self))
    play_recorded (self, seconds);
  news |= orr_pilot_settle (self);
  if (orr_playhead_compare (before, orr_project_get_playhead (self->project)) != 0)
    news |= ORR_PILOT_MOVED;
  return was_going && !player->direction && !self->errand ? news | ORR_PILOT_STOPPED : news;
}

guint
orr_pilot_get_interval (const OrrPilot *self)
{
  gint64 passed = (g_get_monotonic_time () - self->speedometer.began) / G_TIME_SPAN_MILLISECOND;

  return self->errand == ORR_ERRAND_RUSH
             ? (guint) CLAMP (passed / RUSH_SHARE, WAIT_INTERVAL_MS, RUSH_INTERVAL_MS)
             : WAIT_INTERVAL_MS;
}
