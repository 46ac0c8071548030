#pragma once

#include "world/orr-excerpt.h"
#include "world/orr-replica.h"

/* A stretch of history in memory. It keeps only how the facts at one moment of it differ from a replica's,
 * and moves that moment by applying or inverting the changes in between. */
typedef struct
{
  OrrTime from, until; /* it is open to more revisions while the second is ORR_TIME_END */
  OrrFactMap *opening; /* the readings at its start */
  OrrFacts *changes;   /* of every kind, in order */
  GArray *times;       /* OrrTime, of the revision of each */
  OrrFactMap *overlay; /* for orr_replica_set_past() */

  /* The rest is private. */
  const OrrReplica *replica;
  GArray *edits;
  guint n_applied;
} OrrEra;

/* It starts at the replica's latest revision. */
OrrEra *orr_era_new (const OrrReplica *replica, OrrTime from);
void orr_era_free (OrrEra *self);

/* Must be told of each change to the replica's facts; see orr_replica_forewarn(). */
void orr_era_forewarn (OrrEra *self, const OrrFact *change);

void orr_era_append (OrrEra *self, OrrTime time, const OrrFact *changes, guint count);

/* Becomes @excerpt, which was asked for when it was new. It must have no changes yet. */
void orr_era_fill (OrrEra *self, const OrrExcerpt *excerpt);

/* Brings the overlay to @time. @replica, which may be NULL, is told what that touches. */
void orr_era_seek (OrrEra *self, OrrTime time, OrrReplica *replica);

/* The time of the nearest edit after @time, or before it for a @direction of -1; or else the first outside
 * the era. */
OrrTime orr_era_find_stop (const OrrEra *self, OrrTime time, int direction);

static inline gboolean
orr_era_holds (const OrrEra *self, OrrTime time)
{
  return self->from <= time && time <= self->until;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrEra, orr_era_free)
