#include "project/orr-player.h"

#include "trace/orr-run.h"

static void
get_range (const OrrPlayer *self, const OrrTrace *trace, OrrTime *start, OrrTime *end)
{
  gboolean limited = self->looping && self->loop_start < self->loop_end;

  *start = limited ? CLAMP (self->loop_start, trace->start, trace->end) : trace->start;
  *end = limited ? CLAMP (self->loop_end, trace->start, trace->end) : trace->end;
}

void
orr_player_seek (OrrProject *project, OrrTime time)
{
  const OrrTrace *trace = orr_project_get_trace (project);

  orr_project_set_playhead (project, orr_trace_locate_time (trace, CLAMP (time, trace->start, trace->end)));
}

void
orr_player_play (OrrPlayer *self, OrrProject *project, int direction)
{
  OrrTime time = orr_project_get_playhead (project).time;
  OrrTime start, end;

  get_range (self, orr_project_get_trace (project), &start, &end);
  self->direction = direction;
  if (direction != 0 && (time < start || time > end || time == (direction > 0 ? end : start)))
    orr_player_seek (project, direction > 0 ? start : end);
}

void
orr_player_advance (OrrPlayer *self, OrrProject *project, double seconds)
{
  const OrrClock *clock = orr_project_get_clock (project);
  OrrTime time = orr_project_get_playhead (project).time;
  OrrTime start, end;
  double low, high;

  if (self->direction == 0)
    return;
  get_range (self, orr_project_get_trace (project), &start, &end);
  low = orr_clock_get_seconds (clock, start);
  high = orr_clock_get_seconds (clock, end);
  if (time != self->seconds_time || orr_clock_get_time (clock, self->seconds) != time)
    self->seconds = orr_clock_get_seconds (clock, time);
  self->seconds += seconds * self->speed * self->direction;
  if (self->seconds > low && self->seconds < high)
    time = orr_clock_get_time (clock, self->seconds);
  else if (self->looping && high > low)
    {
      self->seconds -= floor ((self->seconds - low) / (high - low)) * (high - low);
      time = orr_clock_get_time (clock, self->seconds);
    }
  else if (self->direction > 0 ? self->seconds >= high : self->seconds <= low)
    {
      time = self->direction > 0 ? end : start;
      self->direction = 0;
    }
  self->seconds_time = time;
  orr_player_seek (project, time);
}

static gboolean
is_stop (const OrrPlayer *self, const OrrTrace *trace, OrrRow row)
{
  if (trace->run)
    return orr_run_is_rest (trace, row + 1);
  return self->bookkeeping ||
         !orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))->bookkeeping;
}

/* The first event at or after @row, or the number of rows. */
static OrrRow
find_next (const OrrPlayer *self, const OrrTrace *trace, OrrRow row)
{
  while (row < trace->n_rows && !is_stop (self, trace, row))
    row++;
  return row;
}

/* One past the last event before @row, or 0. */
static OrrRow
find_previous (const OrrPlayer *self, const OrrTrace *trace, OrrRow row)
{
  while (row > 0 && !is_stop (self, trace, row - 1))
    row--;
  return row;
}

static OrrPlayhead
step_forward (const OrrPlayer *self, const OrrTrace *trace, OrrPlayhead from, OrrStep step)
{
  OrrRow next = find_next (self, trace, from.row);

  if (next == trace->n_rows)
    return orr_trace_locate_time (trace, trace->end);
  return step == ORR_STEP_EVENT ? orr_trace_locate_row (trace, next + 1)
                                : orr_trace_locate_time (trace, orr_trace_get_time (trace, next));
}

/* From between events, the first step back lands on the last of them. */
static OrrPlayhead
step_back (const OrrPlayer *self, const OrrTrace *trace, OrrPlayhead from, OrrStep step)
{
  OrrRow last = find_previous (
      self, trace, step == ORR_STEP_EVENT ? from.row : orr_trace_count_rows (trace, from.time - 1));

  if (step == ORR_STEP_EVENT && last > 0 && orr_trace_get_time (trace, last - 1) == from.time)
    last = find_previous (self, trace, last - 1);
  if (trace->run && last == 0 && (step == ORR_STEP_EVENT || from.time == trace->start))
    return (OrrPlayhead){ trace->start, trace->run->n_opening };
  if (step == ORR_STEP_EVENT || (last == 0 && from.time == trace->start))
    return orr_trace_locate_row (trace, last);
  return orr_trace_locate_time (trace, last > 0 ? orr_trace_get_time (trace, last - 1) : trace->start);
}

void
orr_player_step (OrrPlayer *self, OrrProject *project, OrrStep step, int direction)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrPlayhead from = orr_project_get_playhead (project);
  OrrTime length = orr_player_get_step_length (self, trace);

  self->direction = 0;
  if (step == ORR_STEP_TIME)
    orr_player_seek (project,
                     direction > 0 ? from.time + MIN (length, trace->end - from.time) : from.time - length);
  else
    orr_project_set_playhead (project, direction > 0 ? step_forward (self, trace, from, step)
                                                     : step_back (self, trace, from, step));
}

OrrTime
orr_player_get_step_length (const OrrPlayer *self, const OrrTrace *trace)
{
  /* A run that has only begun says nothing of how long it will be. */
  OrrTime least =
      trace->run && trace->run->ending.kind == ORR_ENDING_NONE ? 100 * ORR_MILLISECOND : ORR_MILLISECOND;

  return self->step_length > 0 ? self->step_length
                               : orr_time_round_up (MAX ((trace->end - trace->start) / 100, least));
}

double
orr_player_get_real_time_speed (OrrProject *project)
{
  const OrrTrace *trace = orr_project_get_trace (project);

  return trace->end > trace->start ? orr_clock_get_seconds (orr_project_get_clock (project), trace->end) *
                                         ORR_SECOND / (double) (trace->end - trace->start)
                                   : 1;
}
