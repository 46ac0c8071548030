#pragma once

#include "base/orr-time.h"
#include "model/orr-type.h"

/* A table of statistics. It owns all that it holds, and never changes once it is handed out. */

/* In the order in which a component lists them. */
typedef enum
{
  ORR_STAT_RESULT,
  ORR_STAT_STATE,
  ORR_STAT_INPUT,
  ORR_STAT_OUTPUT,
  ORR_STAT_CHANNEL, /* meetings in which it sent */
  ORR_STAT_COUNT,
  ORR_STAT_SAMPLES,
  ORR_STAT_LEVEL,
  ORR_STAT_STAY,  /* time in system */
  ORR_STAT_CELLS, /* how many have one value */
} OrrStatKind;

typedef enum
{
  ORR_STAT_VALUE, /* of a result */
  ORR_STAT_N,     /* entries, messages, samples, a count's gain, or the cells at the end */
  ORR_STAT_RATE,  /* that, for each second */
  ORR_STAT_SECONDS,
  ORR_STAT_SHARE,
  ORR_STAT_MEAN,
  ORR_STAT_DEVIATION,
  ORR_STAT_LOW,
  ORR_STAT_P50,
  ORR_STAT_P90,
  ORR_STAT_P95,
  ORR_STAT_P99,
  ORR_STAT_HIGH,
  ORR_N_STAT_FIGURES
} OrrStatFigure;

typedef struct
{
  char *component; /* its path; "" for a result */
  guint32 model;   /* the entity or the trace's model, the first of those that are pooled; or ORR_NONE */
  OrrId node;      /* or 0 */
  OrrStatKind kind;
  char *name, *unit;
  char *note;                         /* why it has no figure, translated; or NULL */
  double figures[ORR_N_STAT_FIGURES]; /* NaN where there is none */
} OrrStat;

typedef struct
{
  OrrTime from, until; /* what was measured, with the warm-up left out */
  gint64 seed;         /* or -1 */
  char *note;          /* about the whole table, translated; or NULL */
  GArray *rows;        /* OrrStat, by component */
} OrrStats;

OrrStats *orr_stats_new (OrrTime from, OrrTime until);
OrrStats *orr_stats_ref (OrrStats *self);
void orr_stats_unref (OrrStats *self);

/* A row without figures, borrowed until the next is added. */
OrrStat *orr_stats_add (OrrStats *self, const char *component, OrrStatKind kind, const char *name,
                        const char *unit);

/* As JSON and CSV spell them. */
const char *orr_stat_kind_get_name (OrrStatKind kind);
const char *orr_stat_figure_get_name (OrrStatFigure figure);

static inline const OrrStat *
orr_stats_get (const OrrStats *self, guint index)
{
  return &g_array_index (self->rows, OrrStat, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStats, orr_stats_unref)
