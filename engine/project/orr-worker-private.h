#pragma once

#include "project/orr-worker.h"

/* What goes to the thread. It has one of these things. */
typedef struct
{
  OrrDispatch *dispatch;
  GPtrArray *messages;
  char *input;
  OrrCasting casting; /* if it has objects */
  gboolean is_built;  /* the casting has been through the builder, with these results */
  OrrCast *cast;
  char *refusal;
} OrrWorkerOrder;

typedef struct
{
  OrrTime time, limit;
  gint64 moment; /* when it showed that time */
  gboolean is_running;
} OrrWorkerClock;

struct _OrrWorker
{
  GSource source; /* its count of references is the worker's */
  OrrWorkerFunc func;
  gpointer data;

  GMutex lock;
  GCond stirred;
  GQueue orders, reports;
  OrrWorkerClock clock;
  gboolean may_publish, is_abandoned, is_finishing, has_ended;

  /* The thread's own. */
  OrrDriver *driver;
  OrrDocument *document; /* of the driver's cast */
  OrrAssets *assets;
  OrrWorkerReport report; /* the next */
  gint64 next_batch;
  gboolean is_urgent, has_told_fault, has_told_limit;
};

/* Takes what @order has. */
void orr_worker_order (OrrWorker *self, const OrrWorkerOrder *order);
void orr_worker_order_free (OrrWorkerOrder *self);
gpointer orr_worker_run (gpointer worker);
