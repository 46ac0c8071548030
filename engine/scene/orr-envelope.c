#include "scene/orr-envelope.h"

#include "geometry/orr-frustum.h"
#include "scene/orr-frame-private.h"

/* For the rounding of poses, and of instances to floats. */
#define SLACK 1e-4
#define SLACK_SHARE 1e-5

/* All the poses that a frame of reference takes. */
typedef struct
{
  OrrBox origins;
  OrrQuat rotation;
  gboolean turns;  /* its rotation may be any */
  gboolean leaves; /* it is a guest at times, and then none of this holds */
  double floor;    /* the lowest that shadows fall on; none falls upward */
} Sweep;

/* All the places that @box, which is in the frame, takes in the world. */
static OrrBox
sweep_box (const Sweep *self, OrrBox box)
{
  OrrBox turned = ORR_BOX_EMPTY;

  if (orr_box_is_empty (box))
    return box;
  if (!orr_box_is_bounded (box) || !orr_box_is_bounded (self->origins))
    return ORR_BOX_EVERYWHERE;
  if (self->turns)
    return orr_box_pad (self->origins, orr_box_get_reach (box));
  orr_box_add_box (&turned, (OrrPose){ .rotation = self->rotation }, box);
  return (OrrBox){ orr_vec_add (self->origins.min, turned.min), orr_vec_add (self->origins.max, turned.max) };
}

static OrrBox
sweep_point (const Sweep *self, OrrVec point)
{
  return sweep_box (self, (OrrBox){ point, point });
}

static void
pass_joint (Sweep *self, const OrrJoint *joint, OrrBox values)
{
  OrrBox travel = ORR_BOX_EMPTY;

  orr_box_add_point (&values, (OrrVec){ joint->start });
  if (values.min.x == values.max.x || joint->kind == ORR_JOINT_PRISMATIC)
    {
      orr_box_add_point (&travel, orr_joint_get_pose (joint, values.min.x).position);
      orr_box_add_point (&travel, orr_joint_get_pose (joint, values.max.x).position);
      self->origins = sweep_box (self, orr_box_is_bounded (values) ? travel : values);
      self->rotation = orr_quat_multiply (self->rotation, orr_joint_get_pose (joint, joint->start).rotation);
      return;
    }
  self->origins = orr_box_pad (sweep_point (self, joint->pivot), orr_vec_length (joint->pivot));
  self->turns = TRUE;
}

static OrrBox
get_range (const OrrItinerary *itinerary, guint32 channel)
{
  return itinerary ? orr_itinerary_get_range (itinerary, channel) : ORR_BOX_EMPTY;
}

/* From the frame that @index stands in to its own. */
static void
pass_actor (Sweep *self, const OrrStage *stage, const OrrItinerary *itinerary, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrLeeway leeway = orr_leeway_read (stage, index);
  OrrBox positions = get_range (itinerary, actor->position);
  OrrBox rotations = get_range (itinerary, actor->rotation);

  orr_box_add_point (&positions, leeway.position);
  orr_box_add_point (&rotations, leeway.rotation);
  self->origins = sweep_box (self, leeway.roams ? ORR_BOX_EVERYWHERE : positions);
  if (!orr_vec_equal (leeway.rotation, (OrrVec){ 0 }))
    self->rotation = orr_quat_multiply (self->rotation, orr_quat_from_degrees (leeway.rotation));
  self->turns |= leeway.turns || !orr_vec_equal (rotations.min, rotations.max);
  self->leaves |= actor->has_lives;
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    pass_joint (self, &orr_actor_get_joint (actor, i)->joint,
                get_range (itinerary, orr_actor_get_joint (actor, i)->channel));
}

/* From the frame of @actor to the one that its children stand in. */
static void
pass_floor (Sweep *self, const OrrActor *actor)
{
  if (!actor->is_platform)
    return;
  self->floor = self->origins.min.z + actor->body.max.z;
  self->origins = sweep_point (self, (OrrVec){ 0, 0, ORR_PLATFORM_HEIGHT });
}

static double
find_floor (const OrrStage *stage, const OrrActor *actor)
{
  while (actor->parent != ORR_NONE)
    {
      actor = orr_stage_get_actor (stage, actor->parent);
      if (actor->is_platform)
        return actor->pose.position.z + actor->body.max.z;
    }
  return 0;
}

static Sweep
find_sweep (const OrrStage *stage, const OrrItinerary *itinerary, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  Sweep self = { .rotation = ORR_QUAT_IDENTITY };

  if (!actor->is_carried)
    return (Sweep){ { actor->pose.position, actor->pose.position },
                    actor->pose.rotation,
                    .floor = find_floor (stage, actor) };
  if (actor->parent != ORR_NONE)
    {
      self = find_sweep (stage, itinerary, actor->parent);
      pass_floor (&self, orr_stage_get_actor (stage, actor->parent));
    }
  pass_actor (&self, stage, itinerary, index);
  return self;
}

/* With the floor under it. */
static OrrBox
drop (const Sweep *self, OrrBox box)
{
  box.min.z = MIN (box.min.z, self->floor);
  return box;
}

static OrrBox
bound_shadow (const Sweep *self, OrrBox body)
{
  OrrBox turned = ORR_BOX_EMPTY;
  double width = orr_vec_length (orr_box_get_size (body));

  orr_box_add_box (&turned, (OrrPose){ .rotation = self->rotation }, body);
  if (!self->turns)
    width = MIN (turned.max.x - turned.min.x, turned.max.y - turned.min.y);
  return orr_box_pad (drop (self, sweep_box (self, body)), orr_shadow_get_spread (body, width));
}

static OrrBox
bound_guests (Sweep sweep, const OrrActor *host, const OrrBerth *berth)
{
  if (!berth || orr_box_is_empty (berth->origins))
    return ORR_BOX_EMPTY;
  pass_floor (&sweep, host);
  return orr_box_pad (drop (&sweep, sweep_box (&sweep, berth->origins)), berth->reach);
}

static OrrBox
bound_own (const OrrFrame *frame, guint32 index, const Sweep *sweep, gboolean *is_tight)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  OrrLeeway leeway = orr_actor_is_placed_by_stage (actor) ? (OrrLeeway){ .body = actor->body }
                                                          : orr_leeway_read (frame->stage, index);
  OrrExtent extent = orr_extent_find (frame->stage, index, leeway.body);
  OrrBox box = orr_box_pad (sweep_box (sweep, extent.box), extent.margin);
  OrrInstance shadow;

  *is_tight = actor->cells || (orr_actor_is_placed_by_stage (actor) && !orr_actor_is_animated (actor));
  if (actor->hidden || actor->cells || (!leeway.swells && !orr_actor_has_shape (actor)))
    return box;
  if (leeway.swells)
    return ORR_BOX_EVERYWHERE;
  if (!*is_tight)
    return orr_box_unite (box, bound_shadow (sweep, leeway.body));
  return orr_frame_make_model_shadow (frame, index, &shadow)
             ? orr_box_unite (box, orr_instance_measure (&shadow))
             : box;
}

static OrrBox
finish (OrrBox box)
{
  OrrVec size = orr_box_get_size (box);

  if (orr_box_is_empty (box))
    return ORR_BOX_EMPTY;
  return orr_box_is_bounded (box) ? orr_box_pad (box, SLACK + SLACK_SHARE * (size.x + size.y + size.z))
                                  : ORR_BOX_EVERYWHERE;
}

OrrBox
orr_envelope_find (const OrrFrame *frame, const OrrItinerary *itinerary, guint32 index, const OrrBerth *berth,
                   gboolean *is_tight)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  Sweep sweep;
  OrrBox box;

  *is_tight = FALSE;
  if (!actor->node || actor->is_made || (actor->hidden && !berth))
    return ORR_BOX_EMPTY;
  sweep = find_sweep (frame->stage, itinerary, index);
  box = bound_own (frame, index, &sweep, is_tight);
  *is_tight &= !berth && !actor->is_carried;
  return finish (orr_box_unite (box, bound_guests (sweep, actor, berth)));
}

OrrBox
orr_envelope_find_leg (const OrrStage *stage, guint32 ground, OrrBox origins, double reach)
{
  Sweep sweep = { .rotation = ORR_QUAT_IDENTITY };

  if (ground != ORR_NONE)
    {
      sweep = find_sweep (stage, NULL, ground);
      pass_floor (&sweep, orr_stage_get_actor (stage, ground));
    }
  return finish (orr_box_pad (drop (&sweep, sweep_box (&sweep, origins)), reach));
}

/* The twin of how a frame carries a point of a cable along with the actor at that end. */
static OrrBox
bound_end (const OrrStage *stage, const OrrItinerary *itinerary, guint32 index, OrrVec point)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrVec middle = orr_box_get_center (actor->body);
  OrrVec offset = orr_vec_sub (point, orr_pose_apply (actor->pose, middle));
  Sweep sweep = find_sweep (stage, itinerary, index);
  OrrBox box = sweep_point (&sweep, middle);

  if (sweep.leaves)
    return ORR_BOX_EVERYWHERE;
  if (actor->is_platform)
    return sweep_point (&sweep, orr_pose_apply (orr_pose_invert (actor->pose), point));
  return (OrrBox){ orr_vec_add (box.min, offset), orr_vec_add (box.max, offset) };
}

OrrBox
orr_envelope_find_cable (const OrrFrame *frame, const OrrItinerary *itinerary, guint32 cable)
{
  OrrWire wire = orr_stage_get_cable (frame->stage, cable);
  OrrBox box = ORR_BOX_EMPTY;

  for (guint i = 0; i < G_N_ELEMENTS (wire.points); i++)
    box =
        orr_box_unite (box, bound_end (frame->stage, itinerary, i < 2 ? wire.from : wire.to, wire.points[i]));
  return finish (orr_box_pad (box, ORR_CABLE_REACH));
}
