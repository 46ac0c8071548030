#pragma once

#include "model/orr-population.h"

/* Which shapes take part in collisions, and which pairs of them count. Runs, scenes and sweeps all ask here.
 * It borrows the document's nodes, and is out of date after an edit for which orr_change_bears_on_colliders()
 * holds. */

/* Further names share the last bit. */
#define ORR_MAX_GROUPS 63

/* What a model asks for or inherits. Models that agree share one. */
typedef struct
{
  OrrColliderKind kind;
  guint64 groups;      /* bit 0 is for models without any */
  guint64 mask, shuns; /* the groups that it meets, and those that it passes */
  double clearance;
} OrrColliderRules;

/* How a model is fixed to its parent. */
typedef enum
{
  ORR_MOUNT_RIGID,
  ORR_MOUNT_JOINTED,
  ORR_MOUNT_LOOSE, /* its position or rotation changes */
  ORR_MOUNT_HELD   /* it was made in a run, or attached to another parent */
} OrrMount;

typedef struct
{
  const OrrColliderRules *rules; /* never NULL */
  guint32 home;                  /* its parent in the document, or ORR_NONE */
  /* The nearest model, from itself outward, that is ticked, a sensor, a beam, not rigid, or has a transition
   * on contacts. All the shapes of two bodies make one contact between them. */
  guint32 body;
  guint8 mount;       /* OrrMount, while it is at home */
  guint8 has_shape;   /* a shape of its own takes part */
  guint8 bears_solid; /* some solid shape is rigid with it */
} OrrCollider;

typedef struct
{
  GArray *items;  /* OrrCollider, in the order of adding */
  guint n_shapes; /* of those that take part */

  /* Private. */
  GHashTable *traits, *parts, *rules, *groups;
} OrrColliders;

typedef enum
{
  ORR_PAIR_IGNORED,
  ORR_PAIR_FELT, /* by a sensor or a beam */
  ORR_PAIR_ALARM
} OrrPairing;

/* The parent that @model has at present, or ORR_NONE. */
typedef guint32 (*OrrParentFunc) (guint32 model, gpointer data);

/* Whether any model is ticked, a sensor or a beam. */
gboolean orr_document_has_colliders (const OrrDocument *document);
/* Whether the shape of @model could take part: by its own properties, those around it, or an instance's. */
gboolean orr_model_may_collide (const OrrDocument *document, const OrrNode *model);
gboolean orr_change_bears_on_colliders (const OrrChange *change);

OrrColliders *orr_colliders_new (void);
void orr_colliders_free (OrrColliders *self);

/* Appends a model after its @home, and returns its number. @body is its definition, or else @node. Either may
 * be the root or a cell space. With @is_made, it is the outermost of what create() makes. */
guint32 orr_colliders_add (OrrColliders *self, guint32 home, const OrrNode *node, const OrrNode *body,
                           gboolean is_made);
/* Appends the entities that it lacks, so that they have the same numbers. */
void orr_colliders_extend (OrrColliders *self, const OrrPopulation *population);

/* Whether contact between the shapes of @a and @b counts. Without @get_parent, every model is at home.
 *
 * Whoever follows a pair through time adds one rule: an alarm that starts to count while its two already
 * touch, as when a gripper lets go, stays quiet until they have parted. Nor is it one
 * while they only rest on each other; see collide/orr-strike.h. */
OrrPairing orr_colliders_pair (const OrrColliders *self, guint32 a, guint32 b, OrrParentFunc get_parent,
                               gpointer data);

/* The names in a list of groups, each with its "!" if it has one. */
GStrv orr_collider_split_groups (const char *text);

static inline const OrrCollider *
orr_colliders_get (const OrrColliders *self, guint32 model)
{
  return &g_array_index (self->items, OrrCollider, model);
}

/* Nearer than this, a pair that would raise an alarm is too close. */
static inline double
orr_colliders_get_clearance (const OrrColliders *self, guint32 a, guint32 b)
{
  return MAX (orr_colliders_get (self, a)->rules->clearance, orr_colliders_get (self, b)->rules->clearance);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrColliders, orr_colliders_free)
