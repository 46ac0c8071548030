#include "collide/orr-drift.h"

#include "collide/orr-convex.h"

/* What is left of two that cancel is rounding, if it is this share of them. */
#define NOTHING 1e-13

/* Makes its terms those from @seconds on, in units of @length. */
static void
rebase (const OrrStride *self, double seconds, double length, OrrVec terms[ORR_SEGMENT_TERMS])
{
  double power = 1;

  memcpy (terms, self->terms, sizeof self->terms);
  for (guint done = 0; done + 1 < self->n_terms; done++)
    for (guint i = self->n_terms - 1; i > done; i--)
      terms[i - 1] = orr_vec_madd (terms[i - 1], terms[i], seconds);
  for (guint i = 1; i < self->n_terms; i++)
    {
      power *= length;
      terms[i] = orr_vec_scale (terms[i], power);
    }
}

static gboolean
can_merge (const OrrStride *a, const OrrStride *b)
{
  if (!a->is_turn || !b->is_turn)
    return a->is_turn == b->is_turn;
  return orr_vec_length (orr_vec_cross (a->axis, b->axis)) <= NOTHING &&
         orr_vec_length (orr_vec_cross (a->axis, orr_vec_sub (a->pivot, b->pivot))) <=
             NOTHING * (1 + orr_vec_length (a->pivot));
}

/* Two shifts, or two turns about one line, are one or none. */
static void
append (OrrDrift *self, OrrStride stride)
{
  OrrStride *last = self->n_strides > 0 ? &self->strides[self->n_strides - 1] : NULL;
  double sign;

  if (!last || !can_merge (last, &stride))
    {
      self->strides[self->n_strides++] = stride;
      return;
    }
  sign = stride.is_turn && orr_vec_dot (last->axis, stride.axis) < 0 ? -1 : 1;
  last->n_terms = 1;
  for (guint i = 1; i < ORR_SEGMENT_TERMS; i++)
    {
      OrrVec sum = orr_vec_madd (last->terms[i], stride.terms[i], sign);
      gboolean cancels =
          orr_vec_dot (sum, sum) <= NOTHING * NOTHING * orr_vec_dot (stride.terms[i], stride.terms[i]);

      last->terms[i] = cancels ? (OrrVec){ 0 } : sum;
      last->n_terms = cancels ? last->n_terms : i + 1;
    }
  self->n_strides -= last->n_terms == 1;
}

static gboolean
are_equal (const OrrStride *a, const OrrStride *b)
{
  for (guint i = 0; i < ORR_SEGMENT_TERMS; i++)
    if (!orr_vec_equal (a->terms[i], b->terms[i]))
      return FALSE;
  return a->is_turn == b->is_turn && a->start == b->start && a->span == b->span &&
         orr_vec_equal (a->axis, b->axis) && orr_vec_equal (a->pivot, b->pivot);
}

/* Appends what moves in @trajectory after its first @n_shared strides, and returns where it starts. */
static OrrPose
add_trajectory (OrrDrift *self, const OrrTrajectory *trajectory, guint n_shared)
{
  OrrPose frame = ORR_POSE_IDENTITY;

  for (guint i = 0; trajectory && i < trajectory->n_strides; i++)
    {
      const OrrStride *given = &trajectory->strides[i];
      OrrTime end = orr_stride_get_end (given);
      double seconds = end > self->from ? (double) (self->from - given->start) / ORR_SECOND : given->span;

      if (end > self->from && i >= n_shared)
        {
          OrrStride stride = *given;

          rebase (given, seconds, 1, stride.terms);
          stride.terms[0] = (OrrVec){ 0 };
          orr_stride_transform (&stride, frame);
          append (self, stride);
          self->until = MIN (self->until, end);
        }
      frame = orr_pose_compose (frame, orr_stride_get_pose (given, seconds));
    }
  return trajectory ? orr_pose_compose (frame, trajectory->end) : frame;
}

static void
invert (OrrDrift *self)
{
  for (guint i = 0; i < self->n_strides / 2; i++)
    {
      OrrStride kept = self->strides[i];

      self->strides[i] = self->strides[self->n_strides - 1 - i];
      self->strides[self->n_strides - 1 - i] = kept;
    }
  for (guint i = 0; i < self->n_strides; i++)
    for (guint term = 1; term < ORR_SEGMENT_TERMS; term++)
      self->strides[i].terms[term] = orr_vec_scale (self->strides[i].terms[term], -1);
}

void
orr_drift_init (OrrDrift *self, const OrrTrajectory *still, const OrrTrajectory *moving, OrrTime from,
                OrrTime until)
{
  guint most = (still ? still->n_strides : 0) + (moving ? moving->n_strides : 0), n_shared = 0;

  while (still && moving && n_shared < MIN (still->n_strides, moving->n_strides) &&
         are_equal (&still->strides[n_shared], &moving->strides[n_shared]))
    n_shared++;
  self->strides = most > ORR_DRIFT_ROOM ? g_new (OrrStride, most) : self->room;
  self->n_strides = 0;
  self->from = from;
  self->until = until;
  self->starts[0] = add_trajectory (self, still, n_shared);
  invert (self);
  self->starts[1] = add_trajectory (self, moving, n_shared);
}

void
orr_drift_clear (OrrDrift *self)
{
  if (self->strides != self->room)
    g_free (self->strides);
}

static gboolean
is_spin (const OrrStride *stride, const OrrSolid *solid)
{
  return stride->is_turn && orr_solid_is_round_about (solid, stride->axis, stride->pivot);
}

void
orr_drift_drop_spins (OrrDrift *self, const OrrSolid *still, const OrrSolid *moving)
{
  while (self->n_strides > 0 && is_spin (&self->strides[self->n_strides - 1], moving))
    self->n_strides--;
  while (self->n_strides > 0 && is_spin (&self->strides[0], still))
    memmove (self->strides, self->strides + 1, --self->n_strides * sizeof *self->strides);
}

OrrPose
orr_drift_get_pose (const OrrDrift *self, OrrTime time)
{
  double seconds = orr_drift_get_seconds (self, time);
  OrrPose pose = self->n_strides > 0 ? orr_stride_get_pose (self->strides, seconds) : ORR_POSE_IDENTITY;

  for (guint i = 1; i < self->n_strides; i++)
    pose = orr_pose_compose (pose, orr_stride_get_pose (&self->strides[i], seconds));
  return pose;
}

gboolean
orr_drift_has_come_round (const OrrDrift *self, OrrTime time)
{
  OrrVec terms[ORR_SEGMENT_TERMS];

  if (self->n_strides != 1 || !self->strides[0].is_turn)
    return FALSE;
  rebase (self->strides, orr_drift_get_seconds (self, time), 1, terms);
  return fabs (terms[0].x) >= 2 * G_PI;
}

/* Bézier's points of a polynomial from 0 to 1, whose hull holds it. */
static void
list_control_points (const OrrVec *terms, guint n_terms, OrrVec *points)
{
  for (guint i = 0; i < n_terms; i++)
    {
      double weight = 1;

      points[i] = terms[0];
      for (guint j = 1; j <= i; j++)
        {
          weight *= (double) (i + 1 - j) / (n_terms - j);
          points[i] = orr_vec_madd (points[i], terms[j], weight);
        }
    }
}

/* The box of the cylinder that @box makes in a whole turn. */
static OrrBox
revolve (const OrrStride *turn, OrrBox box)
{
  OrrVec axis = turn->axis, rim;
  OrrBox core = ORR_BOX_EMPTY;
  double radius = 0;

  for (guint i = 0; i < 8; i++)
    {
      OrrVec offset = orr_vec_sub (orr_box_get_corner (box, i), turn->pivot);

      orr_box_add_point (&core, orr_vec_madd (turn->pivot, axis, orr_vec_dot (offset, axis)));
      radius = fmax (radius, orr_vec_length (orr_vec_cross (offset, axis)));
    }
  axis = orr_vec_stretch (axis, axis);
  rim = (OrrVec){ sqrt (axis.y + axis.z), sqrt (axis.x + axis.z), sqrt (axis.x + axis.y) };
  return (OrrBox){ orr_vec_madd (core.min, rim, -radius), orr_vec_madd (core.max, rim, radius) };
}

OrrBox
orr_drift_sweep (const OrrDrift *self, OrrBox box)
{
  for (guint i = self->n_strides; i-- > 0;)
    {
      const OrrStride *stride = &self->strides[i];
      OrrVec terms[ORR_SEGMENT_TERMS], points[ORR_SEGMENT_TERMS];
      OrrBox way = ORR_BOX_EMPTY;

      if (stride->is_turn)
        {
          box = revolve (stride, box);
          continue;
        }
      rebase (stride, 0, orr_drift_get_seconds (self, self->until), terms);
      list_control_points (terms, stride->n_terms, points);
      for (guint j = 0; j < stride->n_terms; j++)
        orr_box_add_point (&way, points[j]);
      box = (OrrBox){ orr_vec_add (box.min, way.min), orr_vec_add (box.max, way.max) };
    }
  return box;
}

double
orr_sag_get (const OrrSag *self, OrrVec direction)
{
  double sag = 0;

  for (guint i = 0; i < self->n_bows; i++)
    sag = fmax (sag, fabs (orr_vec_dot (self->bows[i], direction)));
  if (self->turns)
    sag += self->along * fabs (orr_vec_dot (self->axis, direction)) +
           self->across * orr_vec_length (orr_vec_cross (self->axis, direction));
  return MIN (sag, self->most);
}

/* With @is_alone, only the way matters and not when each place is reached. */
static void
add_bows (OrrSag *self, const OrrVec *terms, guint n_terms, gboolean is_alone)
{
  OrrVec points[ORR_SEGMENT_TERMS];
  double most = 0;

  if (n_terms < 3)
    return;
  list_control_points (terms, n_terms, points);
  for (guint i = 1; i + 1 < n_terms; i++)
    {
      OrrVec on_line = is_alone ? orr_vec_project (points[i], points[0], points[n_terms - 1])
                                : orr_vec_mix (points[0], points[n_terms - 1], (double) i / (n_terms - 1));
      OrrVec bow = orr_vec_sub (points[i], on_line);

      self->bows[self->n_bows++] = bow;
      if (orr_vec_length (bow) <= most)
        continue;
      most = orr_vec_length (bow);
      if (is_alone)
        self->axis = orr_vec_normalize (orr_vec_cross (bow, orr_vec_sub (points[n_terms - 1], points[0])));
    }
  self->most += most;
}

/* Speed and acceleration are bounded from the innermost stride out, with the step as the unit of time. A
 * curve strays from its chord by an eighth of its acceleration at most. */
void
orr_drift_get_sag (const OrrDrift *self, OrrVec middle, double radius, double slide, OrrTime from,
                   OrrTime until, OrrSag *sag)
{
  double seconds = orr_drift_get_seconds (self, from), acceleration = 0;

  *sag = (OrrSag){ 0 };
  for (guint i = self->n_strides; i-- > 0;)
    {
      const OrrStride *stride = &self->strides[i];
      OrrVec terms[ORR_SEGMENT_TERMS];
      double rate = 0, change = 0, arm;

      rebase (stride, seconds, (double) (until - from) / ORR_SECOND, terms);
      for (guint j = 1; j < stride->n_terms; j++)
        {
          rate += j * orr_vec_length (terms[j]);
          change += j * (j - 1) * orr_vec_length (terms[j]);
        }
      if (stride->is_turn)
        {
          arm = orr_vec_length (orr_vec_cross (orr_vec_sub (middle, stride->pivot), stride->axis)) + radius +
                sag->travel;
          acceleration += 2 * rate * (sag->travel + slide) + (rate * rate + change) * arm;
          *sag = (OrrSag){ .turns = TRUE,
                           .axis = stride->axis,
                           .along = orr_sag_get (sag, stride->axis),
                           .across = fmin (acceleration / 8, 2 * arm),
                           .travel = sag->travel + rate * arm };
          sag->most = sqrt (sag->along * sag->along + sag->across * sag->across);
        }
      else
        {
          add_bows (sag, terms, stride->n_terms, self->n_strides == 1);
          acceleration += change;
          sag->travel += rate;
        }
      if (i > 0)
        middle = orr_pose_apply (orr_stride_get_pose (stride, seconds), middle);
    }
}
