#pragma once

#include "trace/orr-trace.h"
#include "visual/orr-trigger.h"

/* A model without visual states of its own has these two, which follow its "done" messages. */
enum
{
  ORR_STATE_PASSIVE,
  ORR_STATE_ACTIVE
};

/* At a row, a cell entered a state or set off an animation. An ordinary model is its own cell 0. */
typedef struct
{
  OrrRow row;
  guint32 cell;
  guint32 index; /* of the state, or of the animation */
} OrrHappening;

/* The appearance of one model, and its history over the rows that have been gone through. */
typedef struct
{
  OrrId node;
  guint32 model;      /* in the trace, or ORR_NONE */
  gboolean automatic; /* passive or active */
  GArray *states;     /* OrrId; empty when automatic */
  GArray *rules;      /* OrrTrigger, in order of precedence */
  GArray *animations; /* OrrTrigger */
  guint32 n_cells;
  guint32 *current;
  GArray *changes;      /* OrrHappening */
  GArray *takings;      /* OrrHappening: each rule that was taken, whether or not it led to another state */
  GArray *firings;      /* OrrHappening */
  GPtrArray *keyframes; /* every cell's state, before each run of max (n_cells, 64) changes */
} OrrMachine;

OrrMachine *orr_machine_new (const OrrNode *node, guint32 model, guint32 n_cells);
void orr_machine_free (OrrMachine *self);

/* Records the present states as those before the first row. */
void orr_machine_start (OrrMachine *self);
void orr_machine_enter (OrrMachine *self, OrrRow row, guint32 cell, guint32 state);

/* Each cell's state after @row rows. */
void orr_machine_get_states (const OrrMachine *self, OrrRow row, guint32 *states);

/* Where a model, or one of its cells, stands after some rows. */
typedef struct
{
  OrrId state; /* 0 for a model without states of its own */
  OrrId rule;  /* the last that was taken, or 0 */
  OrrRow row;  /* that set that rule off */
} OrrStanding;

OrrStanding orr_machine_get_standing (const OrrMachine *self, OrrRow row, guint32 cell);

/* How many of @happenings come before @row. */
guint orr_happenings_count (const GArray *happenings, OrrRow row);
