#include "collide/orr-convex.h"
#include "collide/orr-drift.h"

#include "base/orr-maths.h"

OrrPose
orr_stride_get_pose (const OrrStride *self, double seconds)
{
  OrrVec value = { 0 };
  OrrQuat turn;

  for (guint i = self->n_terms; i-- > 0;)
    value = orr_vec_madd (self->terms[i], value, seconds);
  if (!self->is_turn)
    return (OrrPose){ value, ORR_QUAT_IDENTITY };
  turn = value.x == 0 ? ORR_QUAT_IDENTITY : orr_quat_from_axis (self->axis, value.x);
  return (OrrPose){ orr_vec_sub (self->pivot, orr_quat_apply (turn, self->pivot)), turn };
}

OrrTime
orr_stride_get_end (const OrrStride *self)
{
  double length = self->span * ORR_SECOND * (1 + 0x1p-50);

  return length < (double) (ORR_TIME_MAX - MAX (self->start, 0)) ? self->start + (OrrTime) length
                                                                 : ORR_TIME_END;
}

void
orr_stride_transform (OrrStride *self, OrrPose frame)
{
  if (self->is_turn)
    {
      self->axis = orr_quat_apply (frame.rotation, self->axis);
      self->pivot = orr_pose_apply (frame, self->pivot);
    }
  else
    for (guint i = 0; i < self->n_terms; i++)
      self->terms[i] = orr_quat_apply (frame.rotation, self->terms[i]);
}

void
orr_trajectory_clear (OrrTrajectory *self)
{
  g_free (self->strides);
  *self = ORR_TRAJECTORY_INIT;
}

void
orr_trajectory_reset (OrrTrajectory *self)
{
  self->n_strides = 0;
  self->end = ORR_POSE_IDENTITY;
}

void
orr_trajectory_add_pose (OrrTrajectory *self, OrrPose pose)
{
  self->end = orr_pose_compose (self->end, pose);
}

static void
add_stride (OrrTrajectory *self, OrrStride stride)
{
  while (stride.n_terms > 1 && orr_vec_equal (stride.terms[stride.n_terms - 1], (OrrVec){ 0 }))
    stride.n_terms--;
  if (stride.n_terms <= 1 || !(stride.span > 0))
    {
      orr_trajectory_add_pose (self, orr_stride_get_pose (&stride, 0));
      return;
    }
  if (self->n_strides == self->room)
    {
      self->room = 2 * self->room + 1;
      self->strides = g_renew (OrrStride, self->strides, self->room);
    }
  orr_stride_transform (&stride, self->end);
  self->strides[self->n_strides++] = stride;
}

/* Its terms are those of one part of @segment, times @unit. */
static OrrStride
make_stride (const OrrSegment *segment, guint part, OrrVec unit)
{
  OrrStride stride = { .start = segment->start, .span = segment->span, .n_terms = segment->n_terms };

  for (guint i = 0; i < segment->n_terms; i++)
    stride.terms[i] = orr_vec_scale (unit, segment->terms[part][i]);
  return stride;
}

static void
add_turn (OrrTrajectory *self, OrrVec axis, OrrVec pivot, const OrrSegment *degrees, guint part)
{
  OrrStride stride = make_stride (degrees, part, (OrrVec){ ORR_DEGREE });

  stride.is_turn = TRUE;
  stride.axis = axis;
  stride.pivot = pivot;
  add_stride (self, stride);
}

void
orr_trajectory_add_position (OrrTrajectory *self, const OrrSegment *position)
{
  OrrStride stride = { .start = position->start, .span = position->span, .n_terms = position->n_terms };

  for (guint i = 0; i < position->n_terms; i++)
    stride.terms[i] = (OrrVec){ position->terms[0][i], position->terms[1][i], position->terms[2][i] };
  add_stride (self, stride);
}

void
orr_trajectory_add_rotation (OrrTrajectory *self, const OrrSegment *degrees)
{
  for (guint part = 3; part-- > 0;)
    add_turn (self, (OrrVec){ part == 0, part == 1, part == 2 }, (OrrVec){ 0 }, degrees, part);
}

void
orr_trajectory_add_turn (OrrTrajectory *self, OrrVec axis, OrrVec pivot, const OrrSegment *degrees)
{
  add_turn (self, axis, pivot, degrees, 0);
}

void
orr_trajectory_add_slide (OrrTrajectory *self, OrrVec axis, const OrrSegment *metres)
{
  add_stride (self, make_stride (metres, 0, axis));
}

void
orr_trajectory_add_glide (OrrTrajectory *self, OrrPose first, OrrTime from, OrrPose last, OrrTime until)
{
  OrrQuat turn = orr_quat_multiply (last.rotation, orr_quat_conjugate (first.rotation));
  OrrVec axis = orr_vec_scale ((OrrVec){ turn.x, turn.y, turn.z }, turn.w < 0 ? -1 : 1);
  double span = (double) (until - from) / ORR_SECOND, pace = span > 0 ? 1 / span : 0;
  double radians = orr_vec_length (axis) > 1e-15 ? 2 * orr_atan2 (orr_vec_length (axis), fabs (turn.w)) : 0;
  OrrVec velocity = orr_vec_scale (orr_vec_sub (last.position, first.position), pace);

  add_stride (
      self, (OrrStride){ .start = from, .span = span, .n_terms = 2, .terms = { first.position, velocity } });
  add_stride (self, (OrrStride){ .is_turn = TRUE,
                                 .axis = orr_vec_normalize (axis),
                                 .start = from,
                                 .span = span,
                                 .n_terms = 2,
                                 .terms[1].x = radians * pace });
  orr_trajectory_add_pose (self, (OrrPose){ .rotation = first.rotation });
}

void
orr_trajectory_add_trajectory (OrrTrajectory *self, const OrrTrajectory *other)
{
  for (guint i = 0; i < other->n_strides; i++)
    add_stride (self, other->strides[i]);
  orr_trajectory_add_pose (self, other->end);
}

OrrPose
orr_trajectory_get_pose (const OrrTrajectory *self, OrrTime time)
{
  OrrPose pose = self->end;

  for (guint i = self->n_strides; i-- > 0;)
    {
      const OrrStride *stride = &self->strides[i];
      double seconds = (double) (time - stride->start) / ORR_SECOND;

      pose = orr_pose_compose (orr_stride_get_pose (stride, MIN (seconds, stride->span)), pose);
    }
  return pose;
}

OrrTime
orr_trajectory_get_rest (const OrrTrajectory *self)
{
  OrrTime rest = G_MININT64;

  for (guint i = 0; i < self->n_strides; i++)
    rest = MAX (rest, orr_stride_get_end (&self->strides[i]));
  return rest;
}

static OrrBox
intersect (OrrBox a, OrrBox b)
{
  return (OrrBox){ { fmax (a.min.x, b.min.x), fmax (a.min.y, b.min.y), fmax (a.min.z, b.min.z) },
                   { fmin (a.max.x, b.max.x), fmin (a.max.y, b.max.y), fmin (a.max.z, b.max.z) } };
}

/* Whole turns bound long motions well, and the sag short ones. */
static OrrBox
sweep_stretch (const OrrDrift *drift, OrrBox own)
{
  OrrBox box = ORR_BOX_EMPTY, whole;
  OrrVec strays;
  OrrSag sag;

  orr_box_add_box (&box, drift->starts[1], own);
  whole = orr_drift_sweep (drift, box);
  if (drift->n_strides == 0 || (drift->n_strides == 1 && !drift->strides[0].is_turn))
    return whole;
  orr_drift_get_sag (drift, orr_box_get_center (box), orr_vec_length (orr_box_get_size (own)) / 2, 0,
                     drift->from, drift->until, &sag);
  orr_box_add_box (&box, orr_pose_compose (orr_drift_get_pose (drift, drift->until), drift->starts[1]), own);
  strays = (OrrVec){ orr_sag_get (&sag, (OrrVec){ 1, 0, 0 }), orr_sag_get (&sag, (OrrVec){ 0, 1, 0 }),
                     orr_sag_get (&sag, (OrrVec){ 0, 0, 1 }) };
  return intersect (whole, (OrrBox){ orr_vec_sub (box.min, strays), orr_vec_add (box.max, strays) });
}

OrrBox
orr_trajectory_sweep (const OrrTrajectory *self, OrrBox box, OrrTime from, OrrTime until)
{
  OrrBox swept = ORR_BOX_EMPTY;
  gboolean is_last = orr_box_is_empty (box);

  until = CLAMP (until, from, MAX (from, ORR_TIME_MAX));
  while (!is_last)
    {
      g_auto (OrrDrift) drift;

      orr_drift_init (&drift, NULL, self, from, until);
      swept = orr_box_unite (swept, sweep_stretch (&drift, box));
      is_last = drift.until == until;
      from = drift.until;
    }
  return swept;
}
