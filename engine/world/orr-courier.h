#pragma once

#include "world/orr-shipment.h"

/* Carries files to and from a world, on a thread and a connection of its own, so that neither the window nor
 * the edits wait for them. It tries again for as long as a failure may pass. */
typedef struct _OrrCourier OrrCourier;

typedef struct
{
  char *fact; /* the name of the file's */
  char *path; /* to send from, or NULL to fetch */
  OrrHint hint;
  char *hash;    /* to fetch, or once it is sent */
  GError *error; /* if it failed for good */
} OrrConsignment;

typedef void (*OrrDeliveredFunc) (const OrrConsignment *consignment, gpointer data);

OrrCourier *orr_courier_new (const OrrAddress *address, OrrCompanionsFunc list_companions,
                             OrrDeliveredFunc func, gpointer data);

/* It sets off, and calls its function from @context. */
void orr_courier_start (OrrCourier *self, GMainContext *context);

/* Calls its function for what is done within @patience microseconds, or until all that it sends is. */
void orr_courier_wait (OrrCourier *self, gint64 patience);

/* Gives up what is left, without waiting. */
void orr_courier_free (OrrCourier *self);

void orr_courier_send (OrrCourier *self, const char *fact, const char *path, OrrHint hint);
void orr_courier_fetch (OrrCourier *self, const OrrFact *fact);
gboolean orr_courier_is_sending (const OrrCourier *self);
gboolean orr_courier_is_fetching (const OrrCourier *self);
