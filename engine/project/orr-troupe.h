#pragma once

#include "collide/orr-advance.h"
#include "model/orr-colliders.h"
#include "scene/orr-frame.h"

/* The solids of a stage that can collide, and how they move, going forward through its trace. They have the
 * numbers of their actors. A run's motion is its own segments; that of bindings is fitted to samples. */
typedef struct _OrrTroupe OrrTroupe;

typedef struct
{
  OrrSolid solid; /* in the frame that the trajectory moves */
  OrrTrajectory trajectory;
  const OrrColliderRules *rules;
  guint32 body;   /* the actor that it is a shape of; see OrrCollider */
  guint64 serial; /* tells apart the models that a run makes in one place */
  gboolean is_present;
} OrrTrouper;

typedef void (*OrrTrouperFunc) (guint32 actor, gpointer data);

/* It starts before the trace, with nobody present. Bindings are looked at at least every @step. */
OrrTroupe *orr_troupe_new (const OrrStage *stage, OrrTime step);
void orr_troupe_free (OrrTroupe *self);

/* How many solids can collide, and how many models are moved by samples. */
guint orr_troupe_count_solids (const OrrTroupe *self);
guint orr_troupe_count_sampled (const OrrTroupe *self);

/* When a solid or its trajectory may next change, or ORR_TIME_END. */
OrrTime orr_troupe_get_next (const OrrTroupe *self);

/* Goes to that time. @leaving is called for each solid that changes, while all is as it was. Returns those
 * actors (guint32), borrowed until the next call. */
const GArray *orr_troupe_move_on (OrrTroupe *self, OrrTrouperFunc leaving, gpointer data);

const OrrTrouper *orr_troupe_get (const OrrTroupe *self, guint32 actor);
/* Whether contact between the two is a collision, as things are attached now. */
gboolean orr_troupe_is_alarm (const OrrTroupe *self, guint32 a, guint32 b);
char *orr_troupe_dup_path (const OrrTroupe *self, guint32 actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTroupe, orr_troupe_free)
