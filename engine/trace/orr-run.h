#pragma once

#include "expr/orr-expr-value.h"
#include "geometry/orr-segment.h"
#include "model/orr-type.h"
#include "trace/orr-tables.h"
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
  guint32
      steps;    /* the channel of the steps that enter a state, before that of those that stay; or ORR_NONE */
  guint32 life; /* a channel, or ORR_NONE */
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

/* What a row of ORR_EVENT_LIFE stands for. */
typedef struct
{
  guint32 parent; /* ORR_NONE when it is destroyed */
  guint64 serial;
  OrrRow since; /* earlier rows are of the models that had its place before */
} OrrRunLife;

/* The variables in which a run keeps the shapes that a shape touches, and the alarms within a model so far.
 */
#define ORR_TOUCHING_VARIABLE "touching()"
#define ORR_CONTACTS_VARIABLE "contacts()"

/* One hop of the couplings. */
typedef struct
{
  guint32 from, to;
  char *from_port, *to_port;
  gboolean from_input, to_input;
} OrrRunLink;

/* Recordings hold these numbers. */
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
  ORR_ENDING_CONTACT, /* the culprits are the two shapes, and the last row has the point */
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

/* When a run first violated a property, or made true what it asks to reach. Both texts are GRefStrings. */
typedef struct
{
  OrrId property;
  char *name;
  guint32 entity;
  OrrPlayhead playhead;
  gboolean is_violation;
  char *message; /* translated */
} OrrSighting;

/* These arrays, and the models and channels of its trace, are those of an OrrTables. Snapshots have the very
 * same ones for as long as none of them grows. */
struct _OrrRun
{
  GArray *entities; /* OrrRunEntity */
  GArray *steps;    /* OrrRunStep */
  GArray *links;    /* OrrRunLink */
  OrrEnding ending;
  guint64 n_transitions;
  OrrRow n_opening;           /* the rows that say how the models start, before any transition */
  gsize size;                 /* of the recording, in bytes */
  struct _OrrRunIndex *index; /* private */
  GArray *sightings;          /* OrrSighting; NULL unless properties were monitored */
  gboolean is_witness;        /* a proof has chosen its steps, so no run of the document need be like it */
};

/* Whether @self is a later snapshot of the same run as @earlier, or the same one. */
gboolean orr_trace_extends (const OrrTrace *self, const OrrTrace *earlier);

/* The channels of @entity. */
const guint32 *orr_trace_list_entity_channels (const OrrTrace *trace, guint32 entity, guint *n_channels);

/* Borrowed, and worked out when it is first asked for. */
struct _OrrTopology *orr_run_get_topology (const OrrTrace *trace);

/* What the @code of a row stands for. Each is for one kind of row. */

/* Of an input, an output, a variable or a meeting. Motion is worked out for @time. Text is borrowed. */
OrrExprValue orr_run_decode (const OrrTrace *trace, OrrCode code, OrrTime time, OrrArena *arena);
/* Of a variable. FALSE if it holds still. */
gboolean orr_run_decode_segment (const OrrTrace *trace, OrrCode code, OrrSegment *segment);
/* Of a meeting, or the other shape of a contact. The value of that is a record of "point" and "normal". */
guint32 orr_run_decode_receiver (const OrrTrace *trace, OrrCode code);
OrrRunLife orr_run_decode_life (const OrrTrace *trace, OrrCode code);

static inline OrrCode
orr_code_for_step (guint32 step)
{
  return (step + 1) * 2;
}

static inline guint32
orr_code_get_step (OrrCode code)
{
  return code / 2 - 1;
}

static inline const OrrRunStep *
orr_run_decode_step (const OrrTrace *trace, OrrCode code)
{
  return &g_array_index (trace->run->steps, OrrRunStep, orr_code_get_step (code));
}

/* Whether a playhead after @n_rows rows is between transitions, just after one, an input or a contact. */
gboolean orr_run_is_rest (const OrrTrace *trace, OrrRow n_rows);

/* Appends "line[2]", or "part#17" for the model that has the place of @entity at @row. */
void orr_run_append_name (const OrrTrace *trace, guint32 entity, OrrRow row, GString *out);

static inline const OrrRunEntity *
orr_run_get_entity (const OrrRun *self, guint32 entity)
{
  return &g_array_index (self->entities, OrrRunEntity, entity);
}

/* For the makers of traces. */

/* Without rows, and with @tables as they are now. What has been worked out for @earlier, a trace of the same
 * run or NULL, is carried on. @ending is copied. */
OrrTrace *orr_run_new_trace (const OrrTables *tables, OrrHeap *heap, const OrrTrace *earlier,
                             const OrrEnding *ending);
void orr_run_free (OrrRun *self);
