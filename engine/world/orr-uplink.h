#pragma once

#include "world/orr-store.h"

/* A client's connection to a world, kept by a thread of its own, so that no call here waits for the database.
 * It sends batches in order and each exactly once, fetches revisions, keeps the client's leases alive, and
 * connects again when it is cut off. What it learns comes back in order, from a main context. */
typedef struct _OrrUplink OrrUplink;

#define ORR_LEASE_SPAN (5 * G_USEC_PER_SEC)

typedef struct
{
  const OrrAddress *address;
  guint64 client;
  const char *name;
  gint64 lease_span;      /* in microseconds; 0 for the usual */
  gint64 revision, stamp; /* that the client has */
  OrrScope scope;         /* of the snapshot that it needs if thinning overtakes it */
} OrrUplinkOptions;

typedef struct
{
  void (*revisions) (const OrrRevisions *revisions, gpointer data);
  void (*snapshot) (const OrrSnapshot *snapshot, gpointer data);

  /* Takes @presence, which was true at @moment of the monotonic clock. */
  void (*presence) (OrrPresence *presence, gint64 moment, gpointer data);

  /* The batch will never be made. */
  void (*refused) (gint64 serial, const GError *error, gpointer data);

  /* @error is NULL once all is well. Unless it may pass, the link has ended. */
  void (*state) (const GError *error, gpointer data);
} OrrUplinkListener;

/* Runs on the link's thread, and should take well under a second: open another store for more. */
typedef gboolean (*OrrErrandFunc) (OrrStore *store, guint64 client, gpointer data, GError **error);

/* Called once, from the main context, after the revisions that the errand could see. */
typedef void (*OrrErrandDone) (const GError *error, gpointer data);

/* @context is NULL for the default one. */
OrrUplink *orr_uplink_new (const OrrUplinkOptions *options, GMainContext *context,
                           const OrrUplinkListener *listener, gpointer data);

/* Sends what waits and gives up the leases, waiting @patience microseconds for that at most; then it goes on
 * for a little while without the caller. Returns whether all was sent. No callback is called from here on. */
gboolean orr_uplink_close (OrrUplink *self, gint64 patience);

/* Takes the batch's changes. */
void orr_uplink_send (OrrUplink *self, const OrrSubmission *batch);
void orr_uplink_set_status (OrrUplink *self, const char *status);

/* Does @func after the batches so far, or fails if the link is offline. @destroy frees @data, on either
 * thread. */
void orr_uplink_run (OrrUplink *self, OrrErrandFunc func, OrrErrandDone done, gpointer data,
                     GDestroyNotify destroy);
