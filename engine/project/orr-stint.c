#include "project/orr-stint.h"

#include "model/orr-names.h"
#include "scene/orr-course.h"
#include "scene/orr-leeway.h"

/* Of an actor's size. */
#define TOLERANCE 1e-3
/* What is still no straight line in this share of a step is a jump. */
#define FINEST 4096
/* Poses that differ by less are one, worked out in two ways. */
#define ROUNDING 1e-11

/* The motion on @channel, which holds still at @parts until the run sets it. */
static OrrSegment
read_vector (const OrrFrame *self, guint32 channel, OrrVec parts)
{
  g_auto (OrrArena) arena = { 0 };
  OrrCode code =
      channel != ORR_NONE ? orr_moment_get_code (orr_frame_get_moment (self), channel) : ORR_CODE_NONE;
  OrrExprValue value = ORR_EXPR_NOTHING;
  OrrSegment segment;

  if (code != ORR_CODE_NONE && orr_run_decode_segment (self->stage->in.trace, code, &segment) &&
      segment.n_parts == 3)
    return segment;
  if (code != ORR_CODE_NONE)
    value = orr_run_decode (self->stage->in.trace, code, self->playhead.time, &arena);
  if (value.kind == ORR_EXPR_VECTOR && isfinite (value.parts[0] + value.parts[1] + value.parts[2]))
    parts = orr_vec_load (value.parts);
  return (OrrSegment){ .n_parts = 3, .n_terms = 1, .terms = { { parts.x }, { parts.y }, { parts.z } } };
}

static OrrSegment
read_joint (const OrrFrame *self, const OrrActorJoint *joint)
{
  OrrSegment segment;

  if (joint->channel != ORR_NONE &&
      orr_run_decode_segment (self->stage->in.trace,
                              orr_moment_get_code (orr_frame_get_moment (self), joint->channel), &segment))
    return segment;
  return (OrrSegment){ .n_parts = 1, .n_terms = 1, .terms = { { orr_frame_read_joint (self, joint) } } };
}

void
orr_frame_add_recorded_motion (const OrrFrame *self, guint32 index, OrrTrajectory *trajectory)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrLeeway rest = orr_leeway_read (self->stage, index);
  OrrSegment segment = read_vector (self, actor->position, rest.position);

  orr_trajectory_add_position (trajectory, &segment);
  segment = read_vector (self, actor->rotation, rest.rotation);
  orr_trajectory_add_rotation (trajectory, &segment);
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    {
      const OrrJoint *joint = &orr_actor_get_joint (actor, i)->joint;

      segment = read_joint (self, orr_actor_get_joint (actor, i));
      if (joint->kind == ORR_JOINT_PRISMATIC)
        orr_trajectory_add_slide (trajectory, joint->axis, &segment);
      else
        orr_trajectory_add_turn (trajectory, joint->axis, joint->pivot, &segment);
    }
}

static gboolean
changes_shape (const OrrActor *actor)
{
  const OrrLook *first = orr_actor_get_look (actor, 0);

  for (guint i = 1; i < actor->looks->len; i++)
    {
      const OrrLook *look = orr_actor_get_look (actor, i);

      if (look->mesh != first->mesh || look->hidden != first->hidden || look->is_bare != first->is_bare)
        return TRUE;
    }
  return FALSE;
}

gboolean
orr_stage_is_restless (const OrrStage *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self, index);
  OrrLeeway leeway;

  if (!actor->machine || actor->is_spare)
    return !actor->is_spare && orr_actor_has_course (actor, self);
  leeway = orr_leeway_read (self, index);
  if (leeway.roams || leeway.turns || leeway.swells)
    return TRUE;
  return !self->in.trace->run && ((!actor->cells && changes_shape (actor)) ||
                                  (actor->machine->carries && !orr_actor_binds_steadily (actor)));
}

/* Any variable of a run may flow. */
gboolean
orr_stage_is_fluent (const OrrStage *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self, index);
  const GArray *bindings = actor->machine ? actor->machine->bindings : NULL;

  if (orr_actor_has_course (actor, self) && !self->in.levers->is_stepped)
    return TRUE;
  for (guint i = 0; bindings && i < bindings->len; i++)
    {
      const OrrBinding *binding = &g_array_index (bindings, OrrBinding, i);

      if (binding->property != ORR_BOUND_COLOR &&
          (self->in.trace->run || binding->expression->traits ||
           (binding->expression->roles & (ORR_ROLE (TIME) | ORR_ROLE (SINCE)))))
        return TRUE;
    }
  return FALSE;
}

/* With the events that have happened at the playhead of @frame, and no more. */
static OrrRunSnapshot
take_snapshot (const OrrFrame *frame, OrrPoser *probe, guint32 actor, OrrTime time)
{
  OrrStance stance;
  OrrPose floor = ORR_POSE_IDENTITY;

  orr_poser_seek (probe, frame->values, (OrrPlayhead){ time, frame->playhead.row });
  stance = orr_poser_get (probe, actor);
  if (stance.parent != ORR_NONE)
    floor = orr_actor_get_floor (orr_stage_get_actor (frame->stage, stance.parent),
                                 orr_poser_get (probe, stance.parent).pose);
  return (OrrRunSnapshot){ orr_pose_compose (orr_pose_invert (floor), stance.pose), stance.body,
                           stance.hidden };
}

/* How far apart the two put the corners of the body, in sizes of it. */
static double
measure_change (const OrrRunSnapshot *a, const OrrRunSnapshot *b)
{
  double most = 0;

  for (guint i = 0; i < 8; i++)
    most =
        MAX (most, orr_vec_length (orr_vec_sub (orr_pose_apply (a->pose, orr_box_get_corner (a->body, i)),
                                                orr_pose_apply (b->pose, orr_box_get_corner (b->body, i)))));
  return a->hidden != b->hidden ? INFINITY : most / MAX (orr_vec_length (orr_box_get_size (a->body)), 1e-9);
}

/* Whether gliding to @last does for the stint. It is tried off the middle, where an even swing would pass. */
static gboolean
is_straight (const OrrStint *self, const OrrRunSnapshot *last, const OrrFrame *frame, OrrPoser *probe,
             guint32 actor)
{
  g_auto (OrrTrajectory) glide = ORR_TRAJECTORY_INIT;
  OrrTime between = self->from + (OrrTime) ((double) (self->until - self->from) * 0.45);
  OrrRunSnapshot fitted = self->first, actual = take_snapshot (frame, probe, actor, between);

  fitted.pose = last->pose;
  if (measure_change (&fitted, last) > TOLERANCE)
    return FALSE;
  orr_trajectory_add_glide (&glide, self->first.pose, self->from, last->pose, self->until);
  fitted.pose = orr_trajectory_get_pose (&glide, between);
  return measure_change (&fitted, &actual) <= TOLERANCE;
}

static void
fit_glide (OrrStint *self, const OrrFrame *frame, OrrPoser *probe, guint32 actor, OrrTime step, OrrTime limit)
{
  OrrTime length = self->length > 0 ? MIN (2 * self->length, step) : step;

  for (;; length = (self->until - self->from) / 2)
    {
      OrrRunSnapshot last;

      self->length = length;
      self->until = MIN (self->from + length, limit);
      last = take_snapshot (frame, probe, actor, self->until);
      if (is_straight (self, &last, frame, probe, actor))
        {
          self->last = measure_change (&self->first, &last) > ROUNDING ? last.pose : self->first.pose;
          return;
        }
      if (self->until - self->from <= MAX (step / FINEST, 1))
        return;
    }
}

static gboolean
is_still (const OrrStint *self)
{
  OrrQuat a = self->first.pose.rotation, b = self->last.rotation;

  return orr_vec_equal (self->first.pose.position, self->last.position) && a.x == b.x && a.y == b.y &&
         a.z == b.z && a.w == b.w;
}

gboolean
orr_stint_fit (OrrStint *self, const OrrFrame *frame, OrrPoser *probe, guint32 actor, OrrTime step,
               OrrTime limit)
{
  OrrStint before = *self;

  self->from = frame->playhead.time;
  self->until = ORR_TIME_END;
  self->first = take_snapshot (frame, probe, actor, self->from);
  self->last = self->first.pose;
  self->state = orr_frame_get_state (frame, actor);
  if (step > 0)
    fit_glide (self, frame, probe, actor, step, limit);
  return !is_still (&before) || !is_still (self) || before.state != self->state ||
         measure_change (&before.first, &self->first) > ROUNDING;
}

void
orr_stint_add_motion (const OrrStint *self, OrrTrajectory *trajectory)
{
  if (is_still (self))
    orr_trajectory_add_pose (trajectory, self->first.pose);
  else
    orr_trajectory_add_glide (trajectory, self->first.pose, self->from, self->last, self->until);
}
