#pragma once

#include "geometry/orr-vec.h"
#include "world/orr-backlog.h"
#include "world/orr-courier.h"
#include "world/orr-id-set.h"
#include "world/orr-replica-area.h"
#include "world/orr-replica-private.h"

/* The parts of a replica that see to files, extents and loading by area. */

/* A replica that has an object also has, or needs, its parent and its children. */
typedef struct _OrrArea
{
  double reach;
  gboolean is_partial;
  guint n_total;
  OrrExtent bounds;

  GArray *points;     /* OrrVec: where the last survey was, or the next will be */
  GArray *nearby;     /* OrrId: what that found, the nearest last */
  GHashTable *needed; /* ids to load, wherever they are */
  GHashTable *missed; /* ids whose edits were passed over */
  GHashTable *edited; /* ids that undoing may need */
  guint64 kept_hash;
  gboolean should_survey, should_count, should_unload;

  gboolean is_asking;
  OrrFacts *meanwhile; /* the changes since it asked for facts; NULL if the answer is of no use */
} OrrArea;

/* Whether no user made the fact, so that none is told if it is overridden. */
static inline gboolean
orr_fact_is_bookkeeping (const OrrFact *fact)
{
  return g_str_equal (fact->name, ORR_FACT_EXTENT) || g_str_has_prefix (fact->name, ORR_FACT_FILE);
}

/* Puts an edit in the outbox. */
void orr_replica_note (const OrrFact *edit, gpointer replica);

/* Brings the backlog's file up to date. */
void orr_replica_keep_unsent (OrrReplica *self);

/* Files. Without a @store, all is left to the courier. */
gboolean orr_replica_fetch_files (OrrReplica *self, OrrStore *store, OrrJob *job, GError **error);
void orr_replica_fetch_file (OrrReplica *self, const OrrFact *change);
void orr_replica_send_files (OrrReplica *self, const OrrChange *change);
void orr_replica_take_consignment (const OrrConsignment *item, gpointer replica);

/* Extents. Those in doubt are sent after a step of this client's, and mended after what came from others. */
void orr_replica_doubt_extents (OrrReplica *self, const OrrChange *change, gboolean is_own);
void orr_replica_send_extents (OrrReplica *self, const GArray *changes);
void orr_replica_mend_extents (OrrReplica *self);

/* The area. */
OrrArea *orr_area_new (void);
void orr_area_free (OrrArea *self);

/* What a replica starts with. @self may be NULL, for the whole world. */
OrrSnapshot *orr_area_read_start (OrrArea *self, OrrStore *store, GError **error);

/* After a snapshot of the whole world. */
void orr_area_reset (OrrArea *self);

/* Asks for what is due, unless it is waiting for an answer. */
void orr_replica_load (OrrReplica *self);
void orr_replica_move_to (OrrReplica *self, const GArray *points);

/* Relevance. */
gboolean orr_replica_knows (const OrrReplica *self, OrrId object);
void orr_replica_need (OrrReplica *self, OrrId object);

/* Whether each of @changes, which have yet to be applied, is relevant; or NULL if all are. */
gboolean *orr_replica_sift (OrrReplica *self, const OrrRevision *revision, const OrrFact *changes);

/* Takes in the objects of @snapshot that it lacks, as they are after the changes that came @meanwhile. */
void orr_replica_merge (OrrReplica *self, const OrrSnapshot *snapshot, const OrrFacts *meanwhile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrArea, orr_area_free)
