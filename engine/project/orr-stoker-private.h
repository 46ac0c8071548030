#pragma once

#include "project/orr-stoker.h"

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
} OrrStokerOrder;

typedef struct
{
  OrrTime time, limit;
  gint64 moment; /* when it showed that time */
  gboolean is_running;
} OrrStokerClock;

struct _OrrStoker
{
  GSource source; /* its count of references is the stoker's */
  OrrStokerFunc func;
  gpointer data;

  GMutex lock;
  GCond stirred;
  GQueue orders, reports;
  OrrStokerClock clock;
  gboolean may_publish, is_abandoned, is_finishing, has_ended;

  /* The thread's own. */
  OrrDriver *driver;
  OrrDocument *document; /* of the driver's cast */
  OrrAssets *assets;
  OrrStokerReport report; /* the next */
  gint64 next_batch;
  gboolean is_urgent, has_told_fault, has_told_limit;
};

/* Takes what @order has. */
void orr_stoker_order (OrrStoker *self, const OrrStokerOrder *order);
void orr_stoker_order_free (OrrStokerOrder *self);
gpointer orr_stoker_run (gpointer stoker);
