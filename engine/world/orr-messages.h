#pragma once

#include "sim/orr-sim.h"
#include "world/orr-readings.h"
#include "world/orr-store.h"

/* Messages between owners: outputs, which are readings, and inputs, which are events. An object's tenure is
 * published together with what the messages did to it, so whoever takes it over can tell which it has had. */

#define ORR_EVENT_INPUT_NAME ORR_FACT_EVENT "input"

/* How long a message waits for a model that has no owner, on the world's clock. */
#define ORR_MESSAGE_PATIENCE (30 * ORR_SECOND)

/* Those changes of a revision that a run needs. */
typedef struct
{
  gint64 revision;
  guint64 client;
  OrrTime time;
  OrrFacts *facts;
} OrrDispatch;

/* Its readings and inputs, or only its messages; NULL if it has none. */
OrrDispatch *orr_dispatch_new (const OrrRevision *revision, const OrrFact *changes, gboolean only_messages);
void orr_dispatch_free (OrrDispatch *self);

/* The messages (OrrDispatch) that may still be waiting at revision @until, whose time is @now. */
GPtrArray *orr_store_read_messages (OrrStore *self, gint64 until, OrrTime now, GError **error);

char *orr_input_format (const OrrInput *input);
/* Its texts are in @arena. */
gboolean orr_input_parse (const char *text, OrrArena *arena, OrrInput *input);

typedef struct
{
  guint64 client;
  OrrTime until;  /* ORR_TIME_END unless it let go */
  gint64 heard;   /* the last revision whose messages it has had */
  gboolean rests; /* it was released, rather than handed over */
} OrrTenure;

/* All zero if it has had none. */
OrrTenure orr_tenure_read (const OrrFactMap *facts, OrrId object);
OrrReading orr_tenure_describe (const OrrTenure *self, OrrId object, OrrTime now, OrrArena *arena);

/* Whether what @client sent at @time has reached the object within that client's own run. */
static inline gboolean
orr_tenure_covers (const OrrTenure *self, guint64 client, OrrTime time)
{
  return client == self->client && time <= self->until;
}
