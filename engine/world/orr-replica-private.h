#pragma once

#include "world/orr-reconciler.h"
#include "world/orr-replica-classes.h"
#include "world/orr-replica-past.h"

/* Edits that the world has not answered for. */
typedef struct
{
  OrrFactMap *facts;
  OrrFacts *events;
  char *label;
  gint64 seen;
  gint64 serial; /* once it is sent */
} OrrOutbox;

typedef struct
{
  const OrrReplicaListener *functions;
  gpointer data;
} OrrReplicaHearer;

struct _OrrReplica
{
  OrrDocument *document;
  OrrAddress *address;
  OrrUplinkOptions options; /* it owns the name */
  OrrUplink *link;
  OrrReconciler *reconciler;
  OrrClassSync *classes;
  GArray *hearers; /* OrrReplicaHearer */

  OrrFactMap *facts;
  gint64 revision;
  gint64 shown_revision; /* the last that the document was brought up to */

  OrrOutbox unsent, sent; /* the second is empty when its serial is 0 */
  OrrFactMap *authored;   /* for each fact that this client was the last to edit, the revision */
  gint64 last_serial, readings_serial;

  const OrrFactMap *past; /* or NULL */
  guint n_refused;        /* steps of editing that, which have yet to be taken back */
  gboolean is_read_only;
  OrrForewarnFunc forewarn;
  gpointer forewarn_data;

  GSource *timer;
  int resync_interval;
  gboolean should_send, should_show;

  OrrReplicaState state;
  GError *reason;
  OrrPresence *presence;
  OrrTime clock;
  gint64 clock_moment;

  gint64 stamp;                /* of the revision */
  struct _OrrBacklog *backlog; /* or NULL */
  GPtrArray *notices;          /* sentences from the opening, when nobody was listening */
  struct _OrrCourier *courier;
  guint n_fetched;
  GHashTable *doubted;   /* the ids of objects whose extents may be wrong */
  struct _OrrArea *area; /* or NULL */
};

#define ORR_REPLICA_TELL(self, function, ...)                                                                \
  for (guint i_ = 0; i_ < (self)->hearers->len; i_++)                                                        \
    {                                                                                                        \
      OrrReplicaHearer hearer_ = g_array_index ((self)->hearers, OrrReplicaHearer, i_);                      \
      if (hearer_.functions->function)                                                                       \
        hearer_.functions->function (__VA_ARGS__ __VA_OPT__ (, ) hearer_.data);                              \
    }

/* A client that is new to every world. Free its name. */
OrrClient orr_client_make (const char *name);

/* Sends and shows what is due, or sees to it that that happens. */
void orr_replica_proceed (OrrReplica *self);

/* Outward. */
void orr_outbox_init (OrrOutbox *self);
void orr_outbox_clear (OrrOutbox *self);
void orr_replica_track (const GArray *changes, const char *label, OrrOrigin origin, gpointer replica);
void orr_replica_send (OrrReplica *self);

/* Sends events without the edits that wait. */
void orr_replica_send_events (OrrReplica *self);

/* Drops the unsent edit of a fact if it would change nothing. */
void orr_replica_neutralise (OrrReplica *self, OrrId object, const char *name);

/* In the past. */
void orr_replica_refuse (OrrReplica *self, const GArray *changes, OrrOrigin origin);
void orr_replica_retract (OrrReplica *self);

/* Inward. */
extern const OrrUplinkListener orr_replica_uplink_listener;
void orr_replica_take_snapshot (const OrrSnapshot *snapshot, gpointer replica);
