#pragma once

#include "model/orr-document.h"
#include "world/orr-shipment.h"
#include "world/orr-uplink.h"

/* Keeps a document and a world the same. The document shows the world's facts with the client's own edits
 * over them, until the world has answered for those. Of two edits to one fact, the one that commits later
 * stands. */
typedef struct _OrrReplica OrrReplica;

#define ORR_RESYNC_AT_ONCE 0
#define ORR_RESYNC_ON_REQUEST (-1)

typedef struct
{
  const OrrAddress *address;
  const char *name;  /* of the person; NULL for the user's */
  gint64 lease_span; /* in microseconds; 0 for the usual */
  gboolean by_area;  /* see orr-replica-area.h */
  gboolean
      keeps_edits; /* on disk until they are answered for; it first sends those that others like it left */
  OrrCompanionsFunc list_companions; /* of the files that edits name; or NULL */
} OrrReplicaOptions;

typedef enum
{
  ORR_REPLICA_CONNECTING,
  ORR_REPLICA_ONLINE,
  ORR_REPLICA_OFFLINE, /* edits are kept, and it is trying again */
  ORR_REPLICA_ENDED
} OrrReplicaState;

/* Any of these may be NULL. None may free the replica. */
typedef struct
{
  /* Each revision, the client's own too, once its facts can be asked for and before the document has them. */
  void (*revision) (const OrrRevision *revision, const OrrFact *changes, gpointer data);

  /* Revisions were skipped, and any fact may be another. */
  void (*reloaded) (gpointer data);

  /* An edit of this client's was overridden or refused, and its user should be told. @object may be 0. */
  void (*lost) (OrrId object, const char *sentence, gpointer data);

  /* The batch of readings was made, or refused with @error. */
  void (*published) (const GError *error, gpointer data);

  /* The state, the presence or what is unsent changed, or the document was brought up to date. */
  void (*changed) (gpointer data);
} OrrReplicaListener;

/* Fills @document, which is new or is what was just published, from the world. This waits for the database,
 * and can be done on another thread than all that follows. */
OrrReplica *orr_replica_open (OrrDocument *document, const OrrReplicaOptions *options, OrrJob *job,
                              GError **error);

/* From now on it follows the world, and sends the document's changes. @context is NULL for the default one.
 */
void orr_replica_start (OrrReplica *self, GMainContext *context);

/* Sends what is unsent and leaves, waiting @patience microseconds at most. Returns whether all was sent. */
gboolean orr_replica_close (OrrReplica *self, gint64 patience);

/* The same, without waiting. */
void orr_replica_free (OrrReplica *self);

void orr_replica_listen (OrrReplica *self, const OrrReplicaListener *listener, gpointer data);
void orr_replica_unlisten (OrrReplica *self, gpointer data);

/* How many milliseconds edits wait, in both directions; or one of the above. Readings and events never wait.
 */
void orr_replica_set_resync (OrrReplica *self, int interval);
void orr_replica_resync (OrrReplica *self);

/* @event's name starts with ORR_FACT_EVENT. Events are kept while offline, and none is coalesced. */
void orr_replica_send_event (OrrReplica *self, const OrrFact *event);

/* Takes @readings, and sends them as one revision. Only one such batch may be on its way. */
gboolean orr_replica_can_publish (const OrrReplica *self);
void orr_replica_publish (OrrReplica *self, OrrFacts *readings);

/* Edits a fact that is no property of a node, such as an extent. It goes with the document's edits. */
void orr_replica_set_fact (OrrReplica *self, const OrrFact *fact);

/* A fact as this client has it, unsent edits included; or NULL. */
const char *orr_replica_get_fact (const OrrReplica *self, OrrId object, const char *name);

/* The world at the latest revision that has arrived. */
const OrrFactMap *orr_replica_get_facts (const OrrReplica *self);
gint64 orr_replica_get_revision (const OrrReplica *self);

/* The world's clock now, as near as this client knows it. */
OrrTime orr_replica_get_time (const OrrReplica *self);

OrrDocument *orr_replica_get_document (const OrrReplica *self);
const OrrAddress *orr_replica_get_address (const OrrReplica *self);
guint64 orr_replica_get_client (const OrrReplica *self);

/* For errands and the status; NULL before the start. */
OrrUplink *orr_replica_get_uplink (const OrrReplica *self);

/* NULL until it is first known. */
const OrrPresence *orr_replica_get_presence (const OrrReplica *self);

/* @reason, which may be NULL, is set to why it is not online, or to NULL. */
OrrReplicaState orr_replica_get_state (const OrrReplica *self, const GError **reason);

/* Whether the world has yet to answer for an edit, an event or a file. */
gboolean orr_replica_has_unsent (const OrrReplica *self);
gboolean orr_replica_has_unsent_for (const OrrReplica *self, OrrId object);

/* Sentences (char *) about facts that the document cannot take, such as plain SQL can write. */
GPtrArray *orr_replica_list_misfits (const OrrReplica *self);

/* Makes a world of @document, whole or not at all. This waits for the database. @name may be NULL. */
gboolean orr_world_create (const OrrAddress *address, const OrrDocument *document, const char *name,
                           OrrJob *job, GError **error);

/* The same, where @func may put assets in @store and add to the first @facts. */
typedef gboolean (*OrrFurnishFunc) (OrrStore *store, OrrFacts *facts, gpointer data, OrrJob *job,
                                    GError **error);
gboolean orr_world_create_furnished (const OrrAddress *address, const OrrDocument *document, const char *name,
                                     OrrFurnishFunc func, gpointer data, OrrJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrReplica, orr_replica_free)
