/* A guest turns as it likes, so all that is kept of its shape is how far it reaches from its origin. */

#include "base/orr-hash.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-itinerary-private.h"

/* A run of an earlier edit can make a model carry itself. */
#define MAX_DEPTH 4096

static double
find_own_reach (const OrrStage *stage, guint32 actor)
{
  OrrLeeway leeway = orr_leeway_read (stage, actor);
  OrrExtent extent = orr_extent_find (stage, actor, leeway.body);

  if (leeway.swells || leeway.roams)
    return INFINITY;
  return orr_box_get_reach (extent.box) + extent.margin +
         orr_shadow_get_spread (leeway.body, orr_vec_length (orr_box_get_size (leeway.body)));
}

guint32
orr_itinerary_sign (const OrrStage *stage, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrVec position = orr_leeway_read (stage, index).position;
  const double facts[] = { find_own_reach (stage, index), position.x, position.y, position.z,
                           actor->is_platform };
  guint64 hash = orr_hash_bytes (facts, sizeof facts, 0);

  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    {
      const OrrJoint *joint = &orr_actor_get_joint (actor, i)->joint;
      const double parts[] = { joint->kind, joint->start, orr_vec_length (joint->pivot) };

      hash = orr_hash_bytes (parts, sizeof parts, hash);
    }
  return (guint32) hash;
}

static double find_inner_reach (OrrItinerary *self, guint32 actor);

double
orr_itinerary_find_reach (OrrItinerary *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  double reach = find_inner_reach (self, index);

  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    {
      const OrrActorJoint *joint = orr_actor_get_joint (actor, i);

      reach += joint->joint.kind == ORR_JOINT_PRISMATIC
                   ? MAX (orr_box_get_reach (orr_itinerary_get_range (self, joint->channel)),
                          fabs (joint->joint.start))
                   : 2 * orr_vec_length (joint->joint.pivot);
    }
  return reach;
}

static double
find_part_reach (OrrItinerary *self, guint32 part)
{
  OrrBox origins = orr_itinerary_get_range (self, orr_stage_get_actor (self->stage, part)->position);

  orr_box_add_point (&origins, orr_leeway_read (self->stage, part).position);
  return orr_box_get_reach (origins) + orr_itinerary_find_reach (self, part);
}

/* @reach is from its floor. Returns whether that is farther than before. */
static gboolean
extend (OrrItinerary *self, guint32 actor, double reach)
{
  OrrTraveller *traveller = orr_itinerary_get (self, actor);

  reach += orr_stage_get_actor (self->stage, actor)->is_platform ? ORR_PLATFORM_HEIGHT : 0;
  if (reach <= traveller->reach)
    return FALSE;
  traveller->reach = nextafterf ((float) MIN (reach, G_MAXFLOAT), INFINITY);
  return TRUE;
}

static double
find_berth_reach (const OrrBerth *berth)
{
  return berth ? orr_box_get_reach (berth->origins) + berth->reach : 0;
}

static double
find_inner_reach (OrrItinerary *self, guint32 actor)
{
  OrrTraveller *traveller = orr_itinerary_get (self, actor);

  if (traveller->reach > 0)
    return traveller->reach;
  traveller->signature = orr_itinerary_sign (self->stage, actor);
  extend (self, actor, fmax (find_own_reach (self->stage, actor), G_MINFLOAT));
  extend (self, actor, find_berth_reach (traveller->berth));
  for (guint32 part = ORR_NONE; (part = orr_stage_find_part (self->stage, actor, part)) != ORR_NONE;)
    extend (self, actor, find_part_reach (self, part));
  return traveller->reach;
}

/* Returns the host of @actor if that now reaches farther, and otherwise ORR_NONE. */
static guint32
widen_berth (OrrItinerary *self, guint32 actor, OrrBox origins)
{
  guint32 host = orr_itinerary_get (self, actor)->host;
  OrrTraveller *traveller = host != ORR_WORLD ? orr_itinerary_get (self, host) : NULL;
  OrrBerth *berth = traveller ? traveller->berth : self->world;
  double reach = orr_itinerary_find_reach (self, actor);

  origins = orr_box_unite (origins, berth->origins);
  if (reach <= berth->reach && orr_vec_equal (origins.min, berth->origins.min) &&
      orr_vec_equal (origins.max, berth->origins.max))
    return ORR_NONE;
  berth->origins = origins;
  berth->reach = MAX (berth->reach, reach);
  if (!traveller)
    return ORR_NONE;
  orr_itinerary_note (self, host, ORR_GROWTH_BERTH);
  return traveller->reach > 0 && extend (self, host, find_berth_reach (berth)) ? host : ORR_NONE;
}

/* The same for the parent of a part. */
static guint32
widen_parent (OrrItinerary *self, guint32 part)
{
  guint32 parent = orr_stage_get_actor (self->stage, part)->parent;

  return parent != ORR_NONE && orr_itinerary_get (self, parent)->reach > 0 &&
                 orr_roster_get (self->stage->roster, part)->made != part &&
                 extend (self, parent, find_part_reach (self, part))
             ? parent
             : ORR_NONE;
}

void
orr_itinerary_spread (OrrItinerary *self, guint32 actor)
{
  for (guint depth = 0; actor != ORR_NONE && depth < MAX_DEPTH; depth++)
    {
      orr_itinerary_note (self, actor, ORR_GROWTH_REACH);
      actor = orr_itinerary_get (self, actor)->host != ORR_NONE ? widen_berth (self, actor, ORR_BOX_EMPTY)
                                                                : widen_parent (self, actor);
    }
}

void
orr_itinerary_lodge (OrrItinerary *self, guint32 actor, OrrBox origins)
{
  orr_itinerary_spread (self, widen_berth (self, actor, origins));
}
