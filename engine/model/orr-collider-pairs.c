/* Which pairs of shapes count. A link is a set of models that are rigid with one another. */

#include "model/orr-colliders.h"

typedef struct
{
  const OrrColliders *colliders;
  OrrParentFunc get_parent;
  gpointer data;
} Family;

typedef struct
{
  guint32 root; /* its outermost model; ORR_NONE where there is neither a collider nor anything that moves */
  OrrMount mount;
  guint32 parent;
} Link;

/* Models that stand still are one thing only within a model that collides. */
static Link
find_link (const Family *self, guint32 model)
{
  Link still = { ORR_NONE, ORR_MOUNT_RIGID, ORR_NONE };

  while (model != ORR_NONE)
    {
      const OrrCollider *item = orr_colliders_get (self->colliders, model);
      guint32 parent = self->get_parent ? self->get_parent (model, self->data) : item->home;

      if (parent != item->home || item->mount != ORR_MOUNT_RIGID)
        return (Link){ model, parent != item->home ? ORR_MOUNT_HELD : item->mount, parent };
      if (item->rules->kind != ORR_COLLIDER_NONE)
        still.root = model;
      model = parent;
    }
  return still;
}

/* The link that @link is joined to or held by. Those without a solid, as in a wrist, are passed over. */
static guint32
find_base (const Family *self, Link link)
{
  while (link.mount == ORR_MOUNT_JOINTED || link.mount == ORR_MOUNT_HELD)
    {
      link = find_link (self, link.parent);
      if (link.root == ORR_NONE || orr_colliders_get (self->colliders, link.root)->bears_solid)
        return link.root;
    }
  return ORR_NONE;
}

/* Whether @link is one of the fingers of what holds @part, or the pusher of its conveyor. */
static gboolean
grips (const Family *self, Link link, Link part)
{
  guint32 holder;

  if (part.mount != ORR_MOUNT_HELD || link.mount != ORR_MOUNT_JOINTED)
    return FALSE;
  holder = find_link (self, part.parent).root;
  return holder != ORR_NONE && holder == find_link (self, link.parent).root;
}

static gboolean
admits (const OrrColliderRules *self, const OrrColliderRules *other)
{
  return (self->mask & other->groups) && !(self->shuns & other->groups);
}

OrrPairing
orr_colliders_pair (const OrrColliders *self, guint32 a, guint32 b, OrrParentFunc get_parent, gpointer data)
{
  const OrrCollider *one = orr_colliders_get (self, a), *other = orr_colliders_get (self, b);
  guint n_solids = (one->rules->kind == ORR_COLLIDER_SOLID) + (other->rules->kind == ORR_COLLIDER_SOLID);
  Family family = { self, get_parent, data };
  Link first, second;

  if (!one->has_shape || !other->has_shape || n_solids == 0 || !admits (one->rules, other->rules) ||
      !admits (other->rules, one->rules))
    return ORR_PAIR_IGNORED;
  first = find_link (&family, a);
  second = find_link (&family, b);
  if (first.root == second.root)
    return ORR_PAIR_IGNORED;
  if (n_solids == 1)
    return ORR_PAIR_FELT;
  return find_base (&family, first) == second.root || find_base (&family, second) == first.root ||
                 grips (&family, first, second) || grips (&family, second, first)
             ? ORR_PAIR_IGNORED
             : ORR_PAIR_ALARM;
}
