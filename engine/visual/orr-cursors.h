#pragma once

#include "trace/orr-moment.h"

/* Where the expressions of all models look into a run. Events are gone through apart from the playhead, so
 * each has a cursor of its own, and neither has to seek far. */
typedef struct
{
  const OrrTrace *trace;
  OrrValues *at_playhead, *at_event; /* NULL until they are needed */
} OrrCursors;

void orr_cursors_clear (OrrCursors *self);

/* Good until the next call. */
OrrMoment orr_cursors_seek (OrrCursors *self, OrrPlayhead playhead, gboolean is_event);
