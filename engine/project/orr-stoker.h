#pragma once

#include "project/orr-assets.h"
#include "world/orr-driver.h"

/* The thread that drives a client's models in real time. Its owner leaves orders, which are carried out in
 * turn, and hears from it in a main context. A new cast is built on yet another thread, so the run does not
 * wait for that. */
typedef struct _OrrStoker OrrStoker;

/* The stoker takes all of it. */
typedef struct
{
  OrrDocument *document; /* or NULL, as are the assets, to keep the last */
  OrrAssets *assets;
  OrrFacts *readings; /* see orr_driver_learn() */
  GArray *objects, *resting;
} OrrCasting;

/* The listener may steal the texts and the batch. */
typedef struct
{
  OrrFacts *batch;    /* or NULL. No other comes before orr_stoker_acknowledge(). */
  gboolean is_recast; /* the casting has been done, and the batch says so */
  OrrTime recast_time;
  gboolean is_at_limit;
  char *fault, *notice;
} OrrStokerReport;

typedef void (*OrrStokerFunc) (OrrStokerReport *report, gpointer data);

/* Takes @driver. @func may abandon the stoker. */
OrrStoker *orr_stoker_new (OrrDriver *driver, GMainContext *context, OrrStokerFunc func, gpointer data);

/* The thread ends by itself soon after, and nothing more is heard of it. */
void orr_stoker_abandon (OrrStoker *self);

/* The same, after waiting @patience microseconds at most for the batches (OrrFacts) that bring all to rest.
 */
GPtrArray *orr_stoker_finish (OrrStoker *self, gint64 patience);

/* The world's clock shows @time now. */
void orr_stoker_set_clock (OrrStoker *self, OrrTime time, gboolean is_running);
/* It runs no further than @time, and says when it is there. */
void orr_stoker_set_limit (OrrStoker *self, OrrTime time);
void orr_stoker_acknowledge (OrrStoker *self);

/* One at a time. */
void orr_stoker_recast (OrrStoker *self, const OrrCasting *casting);

/* As the driver's own. */
void orr_stoker_recall (OrrStoker *self, GPtrArray *messages);
void orr_stoker_hear (OrrStoker *self, OrrDispatch *dispatch);
void orr_stoker_add_input (OrrStoker *self, const OrrInput *input);
