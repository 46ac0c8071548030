#pragma once

#include "cells/orr-cell-grid.h"
#include "trace/orr-chunk.h"

typedef enum
{
  ORR_EVENT_INPUT,      /* X */
  ORR_EVENT_OUTPUT,     /* Y */
  ORR_EVENT_STATE,      /* a model's own report, on the port "state" */
  ORR_EVENT_INIT,       /* I */
  ORR_EVENT_TRANSITION, /* * */
  ORR_EVENT_COLLECT,    /* @ */
  ORR_EVENT_DONE,       /* D: seconds to the next event, or undefined for never */

  /* Only our own runs have the rest; see orr-recorder.h. */
  ORR_EVENT_STEP,     /* a transition was taken */
  ORR_EVENT_MEETING,  /* on a synchronous channel */
  ORR_EVENT_VARIABLE, /* a new value, or a new stretch of motion */
  ORR_EVENT_LIFE,     /* a model was made, moved or destroyed */
  ORR_EVENT_CONTACT,  /* two shapes met or parted; it is written as a meeting is */
} OrrEventKind;

/* The cells of a space are numbered in the order in which they became known. */
typedef struct
{
  char *prefix; /* what stands before a cell's coordinates in its name */
  guint n_dims; /* 0 when cells have names instead of coordinates */
  guint32 dims[ORR_MAX_DIMS];
  guint32 n_cells;
  guint32 n_logged;    /* the first of them, which the log names */
  GArray *coords;      /* guint32, n_dims for each cell */
  GPtrArray *names;    /* when n_dims is 0 */
  GArray *initial;     /* an OrrValue for each cell, from the blueprint; or NULL */
  GStrv initial_ports; /* the ports that start with it */
} OrrSpace;

typedef struct
{
  char *name;
  guint32 parent;
  gboolean logged;  /* the log names it, rather than only its cells or the blueprint */
  gboolean is_root; /* the simulator's own coordinator, which stands for the outside world */
  gboolean has_children;
  OrrSpace *space; /* or NULL */
} OrrTraceModel;

/* What rows have in common, apart from time, cell and value. A message passes between a model and its peer,
 * which is its parent: inputs and commands go down, outputs and "done" go up. */
typedef struct
{
  OrrEventKind kind;
  guint32 model;
  guint32 peer;             /* ORR_NONE when the log does not say */
  guint32 peer_cell;        /* ORR_NONE unless the peer is a cell */
  char *port;               /* "" when the kind has none */
  guint on_cell : 1;        /* a row's cell of the space "model" takes the model's place */
  guint bookkeeping : 1;    /* the simulator talking to itself */
  guint superseded : 1;     /* an output that a later line of the log overrides; see orr-trace-merge.h */
  OrrRow first_row, n_rows; /* 0 in a run, whose snapshots share their channels; see orr_trace_count_on() */
} OrrChannel;

typedef struct _OrrRun OrrRun;

/* What happened, in order of time. A trace that has been handed out never changes, so any thread may read
 * it; a growing log is a series of traces that share their chunks. */
typedef struct
{
  GArray *models;       /* OrrTraceModel */
  GArray *channels;     /* OrrChannel */
  GPtrArray *chunks;    /* OrrChunk */
  GPtrArray *keyframes; /* OrrValues, in order of row */
  OrrHeap *heap;
  GPtrArray *borrowed;       /* GBytes that initial values point into */
  OrrRun *run;               /* NULL for a log */
  struct _OrrDigest *digest; /* NULL except for a large log */
  OrrRow n_rows;
  OrrTime start, end;
} OrrTrace;

/* The first @row rows have happened, and it is @time, which lies between the last of them and the next. */
typedef struct
{
  OrrTime time;
  OrrRow row;
} OrrPlayhead;

typedef struct
{
  guint32 channel;
  guint32 cell;
  OrrCode code;
} OrrEvent;

OrrTrace *orr_trace_new (void);
OrrTrace *orr_trace_ref (OrrTrace *self);
void orr_trace_unref (OrrTrace *self);

/* For building: a copy that its maker may change until it hands it out. */
OrrTrace *orr_trace_copy (const OrrTrace *self);
/* Without rows. It takes @run, which owns @models and @channels. */
OrrTrace *orr_trace_new_for_run (OrrRun *run, GArray *models, GArray *channels, OrrHeap *heap);
guint32 orr_trace_add_model (OrrTrace *self, const char *name);
guint32 orr_trace_add_channel (OrrTrace *self, const OrrChannel *channel);
/* Does nothing if @child has a parent already or would contain itself. */
void orr_trace_set_parent (OrrTrace *self, guint32 child, guint32 parent);
OrrSpace *orr_space_new (const char *prefix, guint n_dims);
/* Give @coords or @name, as the space has them. */
guint32 orr_space_add_cell (OrrSpace *self, const guint32 *coords, const char *name);

OrrTime orr_trace_get_time (const OrrTrace *self, OrrRow row);

/* How many rows are at or before @time. */
OrrRow orr_trace_count_rows (const OrrTrace *self, OrrTime time);

/* The playhead after the last row at @time, which may be ORR_TIME_END. */
OrrPlayhead orr_trace_locate_time (const OrrTrace *self, OrrTime time);

/* The playhead just after the first @row rows. */
OrrPlayhead orr_trace_locate_row (const OrrTrace *self, OrrRow row);

guint64 orr_trace_count_kind (const OrrTrace *self, OrrEventKind kind);

/* The rows on @channels (guint32). For a long run with very many channels, it is an estimate. */
guint64 orr_trace_count_on (const OrrTrace *self, const GArray *channels);

/* The models and cells that the log names. */
guint64 orr_trace_count_logged (const OrrTrace *self);

/* Appends the name of @model, or of its @cell unless that is ORR_NONE. */
void orr_trace_append_name (const OrrTrace *self, GString *out, guint32 model, guint32 cell);

static inline OrrTraceModel *
orr_trace_get_model (const OrrTrace *self, guint32 index)
{
  return &g_array_index (self->models, OrrTraceModel, index);
}

static inline OrrChannel *
orr_trace_get_channel (const OrrTrace *self, guint32 index)
{
  return &g_array_index (self->channels, OrrChannel, index);
}

/* A chunk may be on disk. This one gives only its counts and its time_base, */
static inline const OrrChunk *
orr_trace_peek_chunk (const OrrTrace *self, guint index)
{
  return self->chunks->pdata[index];
}

/* this its tallies too, */
static inline const OrrChunk *
orr_trace_get_outline (const OrrTrace *self, guint index)
{
  orr_spill_extent_touch (&orr_trace_peek_chunk (self, index)->tally_extent);
  return orr_trace_peek_chunk (self, index);
}

/* this its columns instead, */
static inline const OrrChunk *
orr_trace_get_rows (const OrrTrace *self, guint index)
{
  const OrrChunk *chunk = orr_trace_peek_chunk (self, index);

  orr_spill_extent_touch (&chunk->row_extent);
  return chunk;
}

/* and this all of it. */
static inline const OrrChunk *
orr_trace_get_chunk (const OrrTrace *self, guint index)
{
  orr_trace_get_outline (self, index);
  return orr_trace_get_rows (self, index);
}

static inline guint32
orr_trace_get_row_channel (const OrrTrace *self, OrrRow row)
{
  return orr_column_get (orr_trace_get_rows (self, row / ORR_CHUNK_ROWS)->channels, row % ORR_CHUNK_ROWS);
}

static inline OrrEvent
orr_trace_get_event (const OrrTrace *self, OrrRow row)
{
  const OrrChunk *chunk = orr_trace_get_rows (self, row / ORR_CHUNK_ROWS);
  guint offset = row % ORR_CHUNK_ROWS;

  return (OrrEvent){ orr_column_get (chunk->channels, offset), orr_column_get (chunk->cells, offset),
                     orr_column_get (chunk->codes, offset) };
}

static inline OrrValue
orr_trace_decode (const OrrTrace *self, OrrCode code)
{
  return orr_heap_decode (self->heap, code);
}

static inline const guint32 *
orr_space_get_coords (const OrrSpace *self, guint32 cell)
{
  return &g_array_index (self->coords, guint32, (gsize) cell * self->n_dims);
}

/* CD++'s letter for @kind, or S for a state. */
static inline char
orr_event_kind_get_letter (OrrEventKind kind)
{
  return "XYSI*@DTCVLK"[kind];
}

/* Whether its rows name a second model; see orr_run_decode_receiver(). */
static inline gboolean
orr_event_kind_has_partner (OrrEventKind kind)
{
  return kind == ORR_EVENT_MEETING || kind == ORR_EVENT_CONTACT;
}

/* Rather than what only our own runs record. */
static inline gboolean
orr_channel_is_message (const OrrChannel *channel)
{
  return channel->kind < ORR_EVENT_STEP;
}

/* Whether messages on @channel go from its model to its peer. */
static inline gboolean
orr_channel_goes_up (const OrrChannel *channel)
{
  return channel->kind == ORR_EVENT_OUTPUT || channel->kind == ORR_EVENT_STATE ||
         channel->kind == ORR_EVENT_DONE;
}

/* Whether rows on @channel set the value that a cell shows. */
static inline gboolean
orr_channel_sets_cells (const OrrChannel *channel)
{
  return channel->on_cell && !channel->bookkeeping && !channel->superseded &&
         channel->kind != ORR_EVENT_INPUT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTrace, orr_trace_unref)
