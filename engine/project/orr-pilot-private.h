#pragma once

#include "project/orr-history.h"
#include "project/orr-pilot.h"

/* What is done once the run has caught up. */
typedef enum
{
  ORR_ERRAND_NONE,
  ORR_ERRAND_RUSH,
  ORR_ERRAND_START,
  ORR_ERRAND_STEP,
  ORR_ERRAND_FIND_INSTANT,
  ORR_ERRAND_INSTANT,
  ORR_ERRAND_INPUT
} OrrErrand;

struct _OrrPilot
{
  OrrProject *project;
  OrrPlayer *player;
  OrrErrand errand;
  guint n_steps; /* more that were asked for meanwhile */
  double wanted; /* where playing would be if the run kept up, in ticks */
  OrrTime goal;  /* the last that the run was given */
  gboolean has_hit, has_seen_ending;
  OrrBreak hit;
  struct
  {
    gint64 began, since;
    guint64 transitions;
    double rate;
  } speedometer;

  /* Made when they are asked for, and dropped by an edit. */
  OrrBreakpoints *breakpoints;
  OrrObserver *observer;
  GHashTable *nodes; /* a GPtrArray for each type */
  int can_run;       /* -1 when not known */
};

void orr_pilot_stop (OrrPilot *self);
/* After the trace was replaced by another. */
void orr_pilot_forget_trace (OrrPilot *self);

static inline const OrrTrace *
orr_pilot_get_trace (const OrrPilot *self)
{
  return orr_project_get_trace (self->project);
}

static inline gboolean
orr_pilot_has_keys (OrrPilot *self)
{
  return orr_pilot_list_nodes (self, &orr_key_type)->len > 0;
}

/* In a run, the models have come into their first states there. */
static inline OrrPlayhead
orr_pilot_get_start (const OrrPilot *self)
{
  return (OrrPlayhead){ orr_pilot_get_trace (self)->start,
                        orr_pilot_get_trace (self)->run ? orr_pilot_get_trace (self)->run->n_opening : 0 };
}

static inline void
orr_pilot_ask (OrrPilot *self, OrrTime goal)
{
  self->goal = goal;
  orr_project_run_until (self->project, goal);
}

/* The first step at or after @row, or the number of rows. */
static inline OrrRow
orr_trace_find_step (const OrrTrace *trace, OrrRow row)
{
  while (row < trace->n_rows &&
         orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))->kind != ORR_EVENT_STEP)
    row++;
  return row;
}

static inline gboolean
orr_pilot_has_step_ahead (const OrrPilot *self)
{
  return orr_trace_find_step (orr_pilot_get_trace (self), orr_project_get_playhead (self->project).row) <
         orr_pilot_get_trace (self)->n_rows;
}
