#pragma once

#include "model/orr-population.h"
#include "project/orr-ownership.h"
#include "project/orr-stoker.h"

/* An object whose lease this client holds. */
typedef struct
{
  OrrId object;
  enum
  {
    ORR_HOLDING_FETCHING, /* its last readings may still be on their way */
    ORR_HOLDING_READY,
    ORR_HOLDING_CAST, /* the stoker has been told to simulate it */
    ORR_HOLDING_RUNNING,
    ORR_HOLDING_STOPPED /* and its lease is being given up */
  } stage;
  gboolean is_leaving, is_resting;
  gboolean is_listed; /* while presence is compared */
  guint fetch;
  OrrTime start;
} OrrHolding;

/* A change of leases. */
typedef struct
{
  OrrOwnership *owner; /* a reference */
  OrrId model;
  GArray *objects;
  guint64 holder;
  gboolean is_cast; /* the stoker has been told to stop them */
} OrrTransfer;

typedef struct
{
  const OrrOwnershipListener *listener;
  gpointer data;
} OrrOwnershipHearer;

/* It is counted, since errands may outlast it. */
struct _OrrOwnership
{
  OrrProject *project;
  OrrReplica *replica; /* NULL once it has been freed */
  OrrDocument *document;
  GMainContext *context;
  GArray *hearers;
  GHashTable *holdings;      /* OrrHolding, by object */
  GHashTable *newcomers;     /* a set of the ids of models that have come into the document */
  GQueue partings;           /* OrrTransfer, waiting for their objects to stop */
  OrrPopulation *population; /* until the next edit; or NULL */

  OrrStoker *stoker; /* NULL while it holds nothing */
  GSource *timer;
  OrrTime start, limit; /* of the stoker */
  guint n_fetches;
  gint64 next_copy, offline_since;
  gboolean is_edited, must_recast, is_casting, is_publishing;
  gboolean is_peeking; /* at the present, from the past */
};

/* orr-ownership.c */

void orr_ownership_tell (OrrOwnership *self, OrrOwnershipNews news, OrrId model, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
char *orr_ownership_dup_name (const OrrOwnership *self, OrrId model);
void orr_ownership_unref (OrrOwnership *self);

/* orr-ownership-leases.c */

void orr_transfer_free (OrrTransfer *self);
/* Gives up the leases of the objects that the stoker has stopped. */
void orr_ownership_complete_partings (OrrOwnership *self);
void orr_ownership_release_all (OrrOwnership *self);
/* A model that is put inside one of this client's becomes its own too. */
void orr_ownership_claim_newcomers (OrrOwnership *self);

/* orr-ownership-run.c */

extern const OrrReplicaListener orr_ownership_replica_listener;
void orr_ownership_follow_presence (OrrOwnership *self);
/* Has the stoker take up what has changed, as soon as it can. */
void orr_ownership_schedule (OrrOwnership *self);
void orr_ownership_recast (OrrOwnership *self);
void orr_ownership_publish (OrrOwnership *self, OrrFacts *batch);

static inline OrrHolding *
orr_ownership_find (const OrrOwnership *self, OrrId object)
{
  return g_hash_table_lookup (self->holdings, &object);
}
