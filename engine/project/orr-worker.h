#pragma once

#include "project/orr-assets.h"
#include "world/orr-driver.h"

/* The thread that drives a client's models in real time. Its owner leaves orders, which are carried out in
 * turn, and hears from it in a main context. A new cast is built on yet another thread, so the run does not
 * wait for that. */
typedef struct _OrrWorker OrrWorker;

/* The worker takes all of it. */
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
  OrrFacts *batch;    /* or NULL. No other comes before orr_worker_acknowledge(). */
  gboolean is_recast; /* the casting has been done, and the batch says so */
  OrrTime recast_time;
  gboolean is_at_limit;
  char *fault, *notice;
} OrrWorkerReport;

typedef void (*OrrWorkerFunc) (OrrWorkerReport *report, gpointer data);

/* Takes @driver. @func may abandon the worker. */
OrrWorker *orr_worker_new (OrrDriver *driver, GMainContext *context, OrrWorkerFunc func, gpointer data);

/* The thread ends by itself soon after, and nothing more is heard of it. */
void orr_worker_abandon (OrrWorker *self);

/* The same, after waiting @patience microseconds at most for the batches (OrrFacts) that bring all to rest.
 */
GPtrArray *orr_worker_finish (OrrWorker *self, gint64 patience);

/* The world's clock shows @time now. */
void orr_worker_set_clock (OrrWorker *self, OrrTime time, gboolean is_running);
/* It runs no further than @time, and says when it is there. */
void orr_worker_set_limit (OrrWorker *self, OrrTime time);
void orr_worker_acknowledge (OrrWorker *self);

/* One at a time. */
void orr_worker_recast (OrrWorker *self, const OrrCasting *casting);

/* As the driver's own. */
void orr_worker_recall (OrrWorker *self, GPtrArray *messages);
void orr_worker_hear (OrrWorker *self, OrrDispatch *dispatch);
void orr_worker_add_input (OrrWorker *self, const OrrInput *input);
