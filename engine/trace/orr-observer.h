#pragma once

#include "model/orr-names.h"
#include "trace/orr-moment.h"

/* Evaluates watches, results and conditions over a recorded run, at any moment. It borrows the document, and
 * is out of date after any edit of it. */
typedef struct _OrrObserver OrrObserver;

/* One evaluation. Zeroed, it asks for nothing. */
typedef struct
{
  GArray *entities; /* if not NULL, it gains the number (guint32) of each entity that is read, perhaps many
                       times */
  gboolean moves;   /* is set if the value can change before the next row: it read the time, or something in
                       motion */
  char **fault;     /* these three are as in OrrExprContext */
  double (*compare) (double difference, gboolean is_equality, gpointer compare_data);
  gpointer compare_data;
} OrrObservation;

OrrObserver *orr_observer_new (const OrrDocument *document);
void orr_observer_free (OrrObserver *self);

/* @source among the names of @holder, which is a model or the root. It is compiled once, and lives as long as
 * @self. It may be faulty, and is then undefined. */
const OrrExpr *orr_observer_compile (OrrObserver *self, const OrrNode *holder, const char *source);

/* @entity is made from the holder that @expr was compiled for. @observation may be NULL. */
OrrExprValue orr_observer_evaluate (OrrObserver *self, const OrrExpr *expr, OrrMoment moment, guint32 entity,
                                    OrrObservation *observation, OrrArena *arena);

/* @value with each model in it as its name, for showing. */
OrrExprValue orr_observer_name_models (OrrObserver *self, OrrMoment moment, OrrExprValue value,
                                       OrrArena *arena);

/* OrrResult, as orr_results_collect() gives them. */
GArray *orr_observer_list_results (OrrObserver *self, OrrMoment moment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrObserver, orr_observer_free)
