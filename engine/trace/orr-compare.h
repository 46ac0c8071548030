#pragma once

#include "base/orr-job.h"
#include "trace/orr-trace.h"

/* How two traces differ. Models are matched by key, or else by name, and cells by their coordinates. Within
 * an instant the order of events does not count, and neither does a simulator's bookkeeping. Any thread may
 * do this. */

typedef struct
{
  gboolean is_found;
  OrrTime time;   /* of the difference, or else how far they were compared */
  OrrRow rows[2]; /* what each did then that the other did not; ORR_NONE for nothing */
} OrrDivergence;

/* The first difference from @from on. A run that could go on is compared only as far as it has got. FALSE if
 * cancelled. */
gboolean orr_compare_traces (const OrrTrace *a, const OrrTrace *b, OrrTime from, OrrDivergence *divergence,
                             OrrJob *job);

/* The model or cell that it is about. */
char *orr_divergence_dup_model (const OrrDivergence *self, const OrrTrace *a, const OrrTrace *b);
/* What @side, 0 or 1, did in @trace: "teller sends 3 on out", or "nothing". */
char *orr_divergence_dup_deed (const OrrDivergence *self, guint side, const OrrTrace *trace);

/* Something that has another value in each. */
typedef struct
{
  char *model, *what;
  char *values[2]; /* NULL where there is none */
} OrrDisparity;

typedef struct
{
  GArray *items; /* OrrDisparity: the first few, those of models before those of cells */
  guint64 n_values, n_cells;
} OrrDisparities;

/* After all the events at @time. NULL if cancelled. */
OrrDisparities *orr_compare_at (const OrrTrace *a, const OrrTrace *b, OrrTime time, guint max_items,
                                OrrJob *job);
void orr_disparities_free (OrrDisparities *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDisparities, orr_disparities_free)
