#pragma once

#include "scene/orr-itinerary.h"

/* What is known of one actor at the last row that was read. */
typedef struct
{
  guint32 host;      /* ORR_NONE unless it is a guest */
  float reach;       /* of all that it has carried, from its own origin; 0 until that matters */
  guint32 signature; /* of what the document gave to that */
  guint8 is_pending; /* it has moved in this instant */
  guint8 growth;     /* that the caller has yet to be told of */
  OrrBerth *berth;   /* or NULL */
} OrrTraveller;

struct _OrrItinerary
{
  const OrrStage *stage;
  OrrRow n_rows;     /* that have been read */
  OrrTime now;       /* that of the last */
  OrrTime horizon;   /* how far the open tracks have been followed */
  OrrRow n_foreseen; /* the rows that had been read by then */
  GArray *roles;     /* guint32: for each channel, its track or what else it is */
  GArray *tracks;
  GArray *open;    /* guint32: the tracks whose motion may go on */
  GArray *pending; /* guint32: actors */
  GArray *travellers;
  GArray *tickets; /* guint32: for each actor */
  GArray *census;
  OrrBerth *world;
  GArray *grown; /* guint32: the actors that have growth */
};

static inline OrrTraveller *
orr_itinerary_get (const OrrItinerary *self, guint32 actor)
{
  return &g_array_index (self->travellers, OrrTraveller, actor);
}

static inline void
orr_itinerary_note (OrrItinerary *self, guint32 actor, OrrGrowth growth)
{
  if (!orr_itinerary_get (self, actor)->growth)
    g_array_append_val (self->grown, actor);
  orr_itinerary_get (self, actor)->growth |= growth;
}

/* Makes room for @actor, a guest that stands within @origins, in the berth of its host. */
void orr_itinerary_lodge (OrrItinerary *self, guint32 actor, OrrBox origins);

/* Tells those that carry @actor that it, or where it goes within its parent, has grown. */
void orr_itinerary_spread (OrrItinerary *self, guint32 actor);

guint32 orr_itinerary_sign (const OrrStage *stage, guint32 actor);
