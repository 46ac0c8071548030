#pragma once

#include "project/orr-project.h"
#include "sim/orr-sim.h"
#include "world/orr-replica.h"

/* A client's part in simulating a world. Whatever it holds the leases of, also by another's hand-over, runs
 * on a thread in real time, and goes on from its last readings. No call here waits for that thread or for the
 * database. */
typedef struct _OrrOwnership OrrOwnership;

typedef enum
{
  ORR_OWNERSHIP_TAKEN,    /* the model now runs here */
  ORR_OWNERSHIP_RELEASED, /* or handed over; its last readings are in the world */
  ORR_OWNERSHIP_REFUSED,  /* taking, releasing or handing over failed */
  ORR_OWNERSHIP_LAPSED,   /* this client was away for too long, and now simulates nothing */
  ORR_OWNERSHIP_FAULT,    /* the run failed or could not start, and all its models are being released */
  ORR_OWNERSHIP_NOTICE,   /* an edit or an input could not be used, and the run goes on without it */
} OrrOwnershipNews;

/* Either may be NULL. Neither may free the ownership. */
typedef struct
{
  /* @model may be 0. @sentence is for the user, and names the model. */
  void (*news) (OrrOwnershipNews news, OrrId model, const char *sentence, gpointer data);

  /* A batch of this client's readings, as it sets off for the database. Its revision follows, unless the
   * lease has lapsed. */
  void (*readings) (const OrrFacts *readings, gpointer data);
} OrrOwnershipListener;

/* One for each @replica, which has been started in @context and keeps the document of @project. Both must
 * outlive it. */
OrrOwnership *orr_ownership_new (OrrProject *project, OrrReplica *replica, GMainContext *context);

/* Brings its models to rest, if that takes only a moment. Closing the replica then sends their last readings
 * and gives up the leases. */
void orr_ownership_free (OrrOwnership *self);

void orr_ownership_listen (OrrOwnership *self, const OrrOwnershipListener *listener, gpointer data);
void orr_ownership_unlisten (OrrOwnership *self, gpointer data);

/* Each is for @model, which may be the scene, with all that it holds; and is answered by news. A row of
 * replicas has one owner. */
void orr_ownership_take (OrrOwnership *self, OrrId model);
void orr_ownership_release (OrrOwnership *self, OrrId model);
void orr_ownership_hand_over (OrrOwnership *self, OrrId model, guint64 client);

/* Takes all that would run and that nobody owns. */
void orr_ownership_take_free (OrrOwnership *self);

/* Has all its models come to rest when the world's clock shows @time, and releases them. */
void orr_ownership_release_at (OrrOwnership *self, OrrTime time);

/* NULL if nobody owns @model. It is valid until the replica next changes. */
const OrrClient *orr_ownership_find_owner (const OrrOwnership *self, OrrId model);
gboolean orr_ownership_is_mine (const OrrOwnership *self, OrrId model);

/* The outermost models (OrrId) that @client owns. */
GArray *orr_ownership_list (const OrrOwnership *self, const OrrClient *client);

/* When @model began to run here, or -1. */
OrrTime orr_ownership_get_start (const OrrOwnership *self, OrrId model);

/* To a model of the document, wherever it is owned. It arrives once, and no earlier than its time. FALSE if
 * there is no such model or nobody owns it. */
gboolean orr_ownership_send (OrrOwnership *self, const OrrInput *input, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOwnership, orr_ownership_free)
