#pragma once

#include "base/orr-job.h"
#include "model/orr-cell-pad.h"

/* Painting one layer of a cell space from a file: a picture, which is stretched over it, or a table of
 * values, which starts at its top left. */
typedef struct
{
  const char *path;

  /* A pixel takes the value of the nearest colour of this (OrrColorRange), or without it one by its grey
   * level. Clear pixels leave their cells alone. */
  const GArray *palette;
  double white, black;
  gboolean is_whole; /* values by grey level are rounded */

  guint n_outside; /* set to how many values of a table did not fit */
} OrrTracing;

/* One step. After a failure the document is as it was, and @pad no longer matches it. */
gboolean orr_cell_pad_trace (OrrCellPad *pad, OrrDocument *document, const OrrCellPlane *plane,
                             OrrTracing *tracing, OrrJob *job, GError **error);

/* What the user should know of one that is done, or NULL. */
char *orr_tracing_dup_note (const OrrTracing *self);
