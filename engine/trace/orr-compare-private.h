#pragma once

#include "expr/orr-arena.h"
#include "trace/orr-compare.h"

/* One of two traces, with a number for each model that is the same for its counterpart in the other. */
typedef struct
{
  const OrrTrace *trace;
  guint64 *models;
  gboolean is_mixed; /* one is a run and the other a log, so only what both record counts */
} OrrComparand;

void orr_comparands_init (OrrComparand sides[2], const OrrTrace *a, const OrrTrace *b);
void orr_comparands_clear (OrrComparand sides[2]);

/* Whether its rows are part of what the models did. */
gboolean orr_comparand_heeds (const OrrComparand *self, const OrrChannel *channel);
guint64 orr_comparand_identify_cell (const OrrComparand *self, guint32 model, guint32 cell);
/* The kind that its rows count as. To a log, a meeting is an output. */
OrrEventKind orr_comparand_get_kind (const OrrComparand *self, const OrrChannel *channel);
/* The value of a message. Against a log, a run's is what its own log would say. */
OrrValue orr_comparand_decode (const OrrComparand *self, OrrCode code, OrrArena *arena);
/* "line[2]/pusher", "part#17" or "life(3,4)", as of @row. */
char *orr_comparand_dup_name (const OrrTrace *trace, guint32 model, guint32 cell, OrrRow row);
