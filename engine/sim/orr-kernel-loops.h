#pragma once

#include "base/orr-id-map.h"
#include "base/orr-time.h"

/* Tells when time has stopped passing, and then which models are to blame. */

/* Follows the gaps between instants. Zeroed, it is ready for use. */
typedef struct
{
  guint64 scales; /* a bit for each power of two that a gap has had */
  OrrTime last_gap;
  guint32 n_gaps;    /* in this stretch of instants */
  OrrTime span;      /* of this stretch */
  OrrTime longest;   /* of any stretch */
  guint32 n_crawled; /* stretches in a row in which the time has hardly moved */
} OrrGaps;

#define ORR_GAPS_STRETCH 65536

void orr_gaps_end_stretch (OrrGaps *self);
/* Whether the gaps have shrunk to almost nothing, through several scales. */
gboolean orr_gaps_have_collapsed (const OrrGaps *self);

static inline void
orr_gaps_add (OrrGaps *self, OrrTime gap)
{
  self->scales |= 1ull << (63 - __builtin_clzll ((guint64) gap));
  self->last_gap = gap;
  self->span += gap;
  if (++self->n_gaps == ORR_GAPS_STRETCH)
    orr_gaps_end_stretch (self);
}

/* Notes which transition led to which. */
typedef struct _OrrCauses OrrCauses;

OrrCauses *orr_causes_new (void);
void orr_causes_free (OrrCauses *self);

/* @model takes a step. */
void orr_causes_add_step (OrrCauses *self, guint32 model);
/* A message takes effect when the imminent models have all stepped. */
void orr_causes_add_message (OrrCauses *self, guint32 sender, guint32 receiver);
void orr_causes_deliver (OrrCauses *self);
/* The latest step of @cause has rescheduled @model. For ORR_NONE, the latest of any model. */
void orr_causes_add_effect (OrrCauses *self, guint32 cause, guint32 model);
/* Appends the models (guint32) that come up again and again in the chain that led to the latest step. */
void orr_causes_list_cycle (const OrrCauses *self, GArray *cycle);
