#pragma once

#include "scene/orr-itinerary.h"

#define ORR_TRAIL_ENDED G_MAXINT64

/* Of a channel. */
enum
{
  ORR_USE_UNKNOWN,
  ORR_USE_NONE,
  ORR_USE_LIFE,
  ORR_USE_FIRST_TRAIL
};

/* A channel that moves an actor. */
typedef struct
{
  OrrBox range;
  OrrTime covered; /* up to when its latest value has been taken into account */
  OrrCode code;
  guint32 actor;
  guint8 is_position, is_joint, is_open;
} OrrTrail;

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
  OrrTime horizon;   /* how far the open trails have been followed */
  OrrRow n_foreseen; /* the rows that had been read by then */
  GArray *roles;     /* guint32: for each channel, its trail or what else it is */
  GArray *trails;
  GArray *open;    /* guint32: the trails whose motion may go on */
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

static inline guint32
orr_itinerary_get_role (const OrrItinerary *self, guint32 channel)
{
  return channel < self->roles->len ? g_array_index (self->roles, guint32, channel) : ORR_USE_UNKNOWN;
}

/* NULL until it has a row, and for one that moves nothing. */
static inline OrrTrail *
orr_itinerary_get_trail (const OrrItinerary *self, guint32 channel)
{
  guint32 role = orr_itinerary_get_role (self, channel);

  return role >= ORR_USE_FIRST_TRAIL ? &g_array_index (self->trails, OrrTrail, role - ORR_USE_FIRST_TRAIL)
                                     : NULL;
}

/* Takes into account where @trail goes from when it was last covered up to @until. */
void orr_itinerary_cover (OrrItinerary *self, OrrTrail *trail, OrrTime until);
/* The same if there is any need. @trail may be NULL. */
void orr_itinerary_catch_up (OrrItinerary *self, OrrTrail *trail, OrrTime until);
/* The same for all that are open. */
void orr_itinerary_look_ahead (OrrItinerary *self, OrrTime until);

/* Lodges a guest that the run has within @origins, which may be empty, wherever frames may put it. */
void orr_itinerary_settle (OrrItinerary *self, guint32 actor, OrrBox origins);

/* Makes room for @actor, a guest that stands within @origins, in the berth of its host. */
void orr_itinerary_lodge (OrrItinerary *self, guint32 actor, OrrBox origins);

/* Tells those that carry @actor that it, or where it goes within its parent, has grown. */
void orr_itinerary_spread (OrrItinerary *self, guint32 actor);

guint32 orr_itinerary_sign (const OrrStage *stage, guint32 actor);
