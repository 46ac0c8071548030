#pragma once

#include "model/orr-population.h"
#include "trace/orr-audit.h"
#include "trace/orr-observer.h"

struct _OrrObserver
{
  const OrrDocument *document;
  OrrPopulation *population; /* NULL until it is needed */
  GHashTable *bodies;        /* what has been compiled for each, by its node */
  OrrAudit *audit;           /* NULL until a statistic is asked for */
  OrrTrace *audited;         /* a snapshot of the run that it reads */
  const OrrBooks *books;     /* lent in its place, or NULL */
};

/* An entity, as it is seen in one evaluation. */
typedef struct
{
  OrrObserver *observer;
  OrrMoment moment;
  guint32 entity;
  OrrObservation *observation;
  const OrrExprContext *context;
} OrrSight;

/* NULL if the document no longer has its body. */
OrrExprScope *orr_sight_get_scope (const OrrSight *self);

/* One that has the entity; NULL if the run is of another state of the document. */
const OrrPopulation *orr_sight_get_population (const OrrSight *self);

/* Any symbol of the entity's scope. @index picks one model of a row, or is ORR_EXPR_WHOLE. */
OrrExprValue orr_sight_read (const OrrSight *self, const OrrSymbol *symbol, guint index);
OrrPose orr_sight_get_world_pose (const OrrSight *self);

/* @other may be ORR_NONE, for anything. */
gboolean orr_sight_is_touching (const OrrSight *self, guint32 other);
OrrExprValue orr_sight_count_contacts (const OrrSight *self);

/* cells() or cell() of the entity. */
OrrExprValue orr_sight_call_on_cells (const OrrSight *self, OrrHostFunction function,
                                      const OrrExprValue *args, guint n_args);

OrrExprValue orr_sight_call_statistic (const OrrSight *self, OrrHostFunction function,
                                       const OrrExprValue *args, guint n_args);

static inline OrrSight
orr_sight_turn (const OrrSight *self, guint32 entity)
{
  return (OrrSight){ self->observer, self->moment, entity, self->observation, self->context };
}
