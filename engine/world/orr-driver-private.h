#pragma once

#include "world/orr-bulletin.h"
#include "world/orr-driver.h"

/* An object that is simulated here. */
typedef struct
{
  OrrId object;
  OrrTenure tenure, former;
  OrrRole role;
  gboolean is_new;                /* to the present cast */
  gboolean is_wanted, is_resting; /* while the cast changes */
} OrrCharge;

/* The message that is being delivered. */
typedef struct
{
  gint64 revision; /* 0 for an input of this client's own */
  guint64 sender;  /* of an output; 0 for an input */
  OrrTime time;
  gboolean is_late; /* it is only for the objects that are new */
} OrrDelivery;

struct _OrrDriver
{
  guint64 client;
  gint64 revision;
  OrrTime time;
  OrrCast *cast; /* or NULL */
  OrrBulletin *bulletin;
  GHashTable *charges; /* OrrCharge, by object */
  GQueue messages;     /* OrrDispatch, for objects that may yet be taken over */
  gsize message_size;
  GQueue echoes; /* OrrDispatch: its own outputs, until their revisions come */
  GQueue inputs; /* that are not due yet */
  OrrDelivery delivery;
  GHashTable *reached; /* a set of the OrrCharge whose tenures are yet to be told */
  char *notice;
  OrrArena arena;
};

/* orr-driver.c */
void orr_driver_tell_tenure (OrrDriver *self, const OrrCharge *charge);

/* orr-driver-messages.c */
gboolean orr_driver_accepts (OrrId object, gpointer driver);
/* Gives the new objects what has waited for them, and last the outputs in its own @unsent readings. */
void orr_driver_deliver_late (OrrDriver *self, OrrFacts *unsent);
void orr_driver_deliver_due (OrrDriver *self);
/* ORR_TIME_END if there is none. */
OrrTime orr_driver_get_next_input (const OrrDriver *self);

static inline OrrCharge *
orr_driver_find (const OrrDriver *self, OrrId object)
{
  return g_hash_table_lookup (self->charges, &object);
}
