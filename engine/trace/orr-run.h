#pragma once

#include "model/orr-type.h"
#include "trace/orr-trace.h"

/* What a trace knows, beyond its rows, when our own simulator made it. Its models are the run's entities,
 * with the same numbers. An entity that was made in the run is a place that one model after another takes, so
 * the tables grow with the largest population and not with the length of the run. */

typedef struct
{
  OrrId key;
  OrrId node, body; /* as in OrrEntity */
  guint32 index, count;
  guint32 made; /* the outermost entity that was made in the run with it; ORR_NONE for one of the document */
} OrrRunEntity;

/* What a row of ORR_EVENT_STEP stands for. */
typedef struct
{
  OrrId transition; /* 0 at the start, and for a model written in C */
  OrrId state;      /* that the model is in afterwards, or 0 */
  gboolean enters;  /* it came into that state, rather than staying */
  char *state_name;
  char *label;
} OrrRunStep;

typedef enum
{
  ORR_ENDING_NONE,  /* there is more to come */
  ORR_ENDING_UNTIL, /* the document's own end was reached */
  ORR_ENDING_QUIET, /* nothing is due, though an input could change that */
  ORR_ENDING_BUDGET,
  /* Each of the rest is a fault of the model. */
  ORR_ENDING_DEADLOCK,
  ORR_ENDING_LOOP, /* in zero time, or Zeno's */
  ORR_ENDING_FAULT,
} OrrEndingKind;

/* A node of the document, in one of the entities that have it. */
typedef struct
{
  guint32 entity;
  OrrId node;
} OrrCulprit;

typedef struct
{
  OrrEndingKind kind;
  OrrTime time;
  char *message;    /* translated, naming model, transition and time; or NULL */
  GArray *culprits; /* OrrCulprit: what failed, the transitions of a cycle, or those that wait; or NULL */
} OrrEnding;

struct _OrrRun
{
  GArray *entities; /* OrrRunEntity */
  GArray *steps;    /* OrrRunStep */
  OrrEnding ending;
  guint64 n_transitions;
};

static inline const OrrRunEntity *
orr_run_get_entity (const OrrRun *self, guint32 entity)
{
  return &g_array_index (self->entities, OrrRunEntity, entity);
}
