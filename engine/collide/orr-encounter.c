#include "collide/orr-encounter.h"

#include "geometry/orr-polynomial.h"

/* Over longer steps, in metres beyond the solids' own sizes, rounding could outgrow the tolerance. */
#define MAX_TRAVEL 1e4

/* A long step past many triangles costs more than two short ones, so it is given up after this much work. */
#define MAX_VISITS 8192

gboolean
orr_encounter_init (OrrEncounter *self, OrrMovingSolid a, OrrMovingSolid b, double gap, OrrTime from,
                    OrrTime until)
{
  OrrSolid *solids[2] = { &self->a, &self->b };
  OrrPose last;

  orr_drift_init (&self->drift, a.trajectory, b.trajectory, from, until);
  self->a = *a.solid;
  self->b = *b.solid;
  for (guint i = 0; i < 2; i++)
    {
      solids[i]->body.pose = orr_pose_compose (self->drift.starts[i], solids[i]->body.pose);
      if (!orr_solid_is_sound (solids[i]))
        return FALSE;
      self->radii[i] = orr_solid_get_sphere (solids[i], &self->middles[i]);
    }
  orr_drift_drop_spins (&self->drift, &self->a, &self->b);
  self->gap = gap;
  self->tolerance = orr_solid_get_tolerance (&self->a, &self->b);
  self->n_visits = 0;
  last = orr_drift_get_pose (&self->drift, self->drift.until);
  return isfinite (orr_vec_length (last.position) + last.rotation.w);
}

void
orr_encounter_clear (OrrEncounter *self)
{
  orr_drift_clear (&self->drift);
}

static OrrSolid
move (const OrrEncounter *self, OrrPose drifted)
{
  OrrSolid b = self->b;

  b.body.pose = orr_pose_compose (drifted, b.body.pose);
  return b;
}

gboolean
orr_encounter_is_near (OrrEncounter *self, OrrTime time, double margin)
{
  OrrPose drifted = orr_drift_get_pose (&self->drift, time);
  double limit = self->gap + margin;
  OrrSolid b = move (self, drifted);
  OrrWitness witness;

  if (orr_vec_distance (orr_pose_apply (drifted, self->middles[1]), self->middles[0]) >
          self->radii[0] + self->radii[1] + limit ||
      !orr_witness_find (&witness, &self->a, &b, limit, limit, &self->n_visits))
    return FALSE;
  self->witness = witness;
  return TRUE;
}

/* Along a unit vector from the first piece to the second, at both ends of its way. */
static double
get_room (const OrrPieces *pieces, OrrVec direction)
{
  OrrVec back = orr_vec_scale (direction, -1);

  return -orr_convex_reach (pieces->a, direction) -
         fmax (orr_convex_reach (pieces->b, back), orr_convex_reach (pieces->later, back));
}

/* The hull of a piece that turns fills in the notch between its two poses. A plane that turns with the pieces
 * does not, and the room along it is short of that at the ends only by the product of its turn and their way.
 */
static gboolean
turns_clear (const OrrPieces *pieces, const OrrSag *sag, double limit)
{
  OrrProximity first, last;
  double loss;

  if (!orr_convex_measure (pieces->a, pieces->later, NULL, INFINITY, limit, &last) ||
      last.distance <= limit || !orr_convex_measure (pieces->a, pieces->b, NULL, INFINITY, limit, &first) ||
      orr_vec_dot (first.normal, last.normal) < 0.5)
    return FALSE;
  loss = orr_vec_distance (first.normal, last.normal) * sag->travel / 4 +
         fmax (orr_sag_get (sag, first.normal), orr_sag_get (sag, last.normal));
  return fmin (first.distance, last.distance) - orr_sag_get_excess (loss) > limit;
}

static gboolean
passes_clear (OrrDescent *descent, const OrrPieces *pieces)
{
  const OrrSag *sag = descent->sag;
  double limit = descent->limit;
  OrrProximity hull;

  if (!orr_convex_measure (pieces->a, pieces->b, pieces->later, limit + orr_sag_get_excess (sag->most), limit,
                           &hull))
    return TRUE;
  if (hull.distance <= limit)
    return sag->turns && turns_clear (pieces, sag, limit);
  if (hull.distance - orr_sag_get_excess (orr_sag_get (sag, hull.normal)) > limit)
    return TRUE;

  /* Motion in a plane never strays along its normal. */
  return orr_vec_dot (sag->axis, sag->axis) > 0.5 &&
         fmax (get_room (pieces, sag->axis), get_room (pieces, orr_vec_scale (sag->axis, -1))) -
                 orr_sag_get_excess (orr_sag_get (sag, sag->axis)) >
             limit;
}

static gboolean
keeps_beyond (OrrEncounter *self, OrrTime from, OrrTime until, double limit)
{
  OrrPose first = orr_drift_get_pose (&self->drift, from), last = orr_drift_get_pose (&self->drift, until);
  OrrVec nearest = orr_vec_project (self->middles[0], orr_pose_apply (first, self->middles[1]),
                                    orr_pose_apply (last, self->middles[1]));
  double reach = self->radii[0] + self->radii[1] + limit;
  OrrSolid b = move (self, first), later = move (self, last);
  OrrSag sag;
  OrrDescent descent = { &self->a, &b, &later, &sag, passes_clear, limit };
  gboolean is_clear;

  orr_drift_get_sag (&self->drift, self->middles[1], 0, 0, from, until, &sag);
  if (orr_vec_distance (nearest, self->middles[0]) > reach + sag.most)
    return TRUE;
  if (sag.turns)
    orr_drift_get_sag (&self->drift, self->middles[1], self->radii[1], 0, from, until, &sag);
  if (sag.travel > MAX_TRAVEL + 4 * reach && until - from > 1)
    return FALSE;
  if (sag.travel > self->radii[1] / 256 && until - from > ORR_ADVANCE_TICK)
    descent.max_visits = MAX_VISITS;
  is_clear = orr_descend (&descent);
  self->n_visits += descent.n_visits;
  return is_clear;
}

gboolean
orr_encounter_stays_apart (OrrEncounter *self, OrrTime from, OrrTime until)
{
  return keeps_beyond (self, from, until, self->gap + self->tolerance);
}

/* A step, for the two pieces of the witness. */
typedef struct
{
  OrrTime from, until;
  OrrPose first, last;
  OrrConvex a, b, later;
  double limit;
} Step;

/* If the ends of a straight way are near a convex piece, so is all of it. A way that sags lies between such
 * ways, shifted to the corners of a box. */
static gboolean
holds_at_corners (const Step *step, const OrrSag *sag)
{
  OrrVec axis = orr_vec_scale (sag->axis, sag->axis.z < 0 ? -1 : 1), sides[3];
  guint n_sides = 0;

  orr_quat_get_axes (orr_vec_dot (axis, axis) > 0.5 ? orr_quat_aim (axis) : ORR_QUAT_IDENTITY, sides);
  for (guint i = 0; i < 3; i++)
    {
      double length = orr_sag_get (sag, sides[i]);

      if (length > ORR_ADVANCE_SLACK / 2)
        sides[n_sides++] = orr_vec_scale (sides[i], length);
    }
  for (guint corner = 0; n_sides > 0 && corner < 1U << n_sides; corner++)
    {
      OrrVec offset = { 0 };
      OrrConvex a;

      for (guint i = 0; i < n_sides; i++)
        offset = orr_vec_madd (offset, sides[i], corner >> i & 1 ? 1 : -1);
      a = orr_convex_shift (&step->a, offset);
      if (!orr_convex_is_near (&a, &step->later, step->limit) ||
          !orr_convex_is_near (&a, &step->b, step->limit))
        return FALSE;
    }
  return TRUE;
}

/* Hinges and rolling leave no room to shift. One point of contact is followed, whose way must be all but
 * straight. */
static gboolean
holds_at_point (const OrrEncounter *self, const Step *step)
{
  OrrVec point, moved, on_a, on_b;
  OrrProximity start;
  double slide;
  OrrSag sag;

  if (!orr_convex_measure (&step->a, &step->b, NULL, step->limit, 0, &start))
    return FALSE;
  point = orr_pose_apply (orr_pose_invert (step->first), start.points[1]);
  moved = orr_pose_apply (step->last, point);
  on_a = orr_convex_project (&step->a, moved);
  on_b = orr_vec_distance (on_a, moved) <= step->limit ? moved : orr_convex_project (&step->later, on_a);
  slide = orr_vec_distance (on_b, moved);
  orr_drift_get_sag (&self->drift, point, slide, slide, step->from, step->until, &sag);
  return orr_vec_distance (on_a, on_b) <= step->limit && sag.most <= ORR_ADVANCE_SLACK;
}

static gboolean
holds (const OrrEncounter *self, Step *step)
{
  OrrSolid b = move (self, step->first), later = move (self, step->last);
  double radius;
  OrrSag sag;

  orr_convex_init (&step->a, &self->a, self->witness.places[0]);
  orr_convex_init (&step->b, &b, self->witness.places[1]);
  orr_convex_init (&step->later, &later, self->witness.places[1]);
  if (!orr_convex_is_near (&step->a, &step->later, step->limit) ||
      !orr_convex_is_near (&step->a, &step->b, step->limit))
    return FALSE;
  radius = orr_convex_get_radius (&step->b);
  orr_drift_get_sag (&self->drift, orr_pose_apply (orr_pose_invert (step->first), step->b.middle), radius,
                     2 * radius, step->from, step->until, &sag);
  return sag.most <= ORR_ADVANCE_SLACK || holds_at_corners (step, &sag) || holds_at_point (self, step);
}

gboolean
orr_encounter_stays_within (OrrEncounter *self, OrrTime from, OrrTime until)
{
  OrrWitness kept = self->witness;
  Step step = { from, until, orr_drift_get_pose (&self->drift, from),
                orr_drift_get_pose (&self->drift, until), .limit = self->gap + ORR_ADVANCE_SLACK };

  if (kept.is_nested ? keeps_beyond (self, from, until, self->tolerance) : holds (self, &step))
    return TRUE;
  if ((self->a.body.tree || self->b.body.tree) && orr_encounter_is_near (self, until, ORR_ADVANCE_SLACK) &&
      (self->witness.is_nested ? !kept.is_nested && keeps_beyond (self, from, until, self->tolerance)
                               : holds (self, &step)))
    return TRUE;
  self->witness = kept;
  return FALSE;
}

/* How far the second goes along the unit vector @way until it crosses. */
static double
find_distance (const OrrEncounter *self, OrrVec way, gboolean is_within)
{
  double beyond = 3 * (self->radii[0] + self->radii[1] + self->gap + ORR_ADVANCE_SLACK);
  OrrConvex a, b;
  OrrVec normal;

  orr_convex_init (&a, &self->a, 0);
  orr_convex_init (&b, &self->b, 0);
  if (!is_within)
    return orr_convex_cast (&a, &b, way, self->gap + 1.5 * self->tolerance, INFINITY, &normal);
  b = orr_convex_shift (&b, orr_vec_scale (way, beyond));
  return beyond - self->tolerance -
         orr_convex_cast (&a, &b, orr_vec_scale (way, -1), self->gap + ORR_ADVANCE_SLACK, beyond, &normal);
}

OrrTime
orr_encounter_foresee (const OrrEncounter *self, gboolean is_within)
{
  const OrrDrift *drift = &self->drift;
  double length = orr_drift_get_seconds (drift, drift->until), terms[ORR_SEGMENT_TERMS], distance, seconds;
  const OrrStride *shift = drift->strides;
  OrrVec way;

  if (self->a.body.tree || self->b.body.tree || drift->n_strides != 1 || shift->is_turn)
    return drift->until;
  way = orr_vec_normalize (orr_drift_get_pose (drift, drift->until).position);
  for (guint i = 0; i < ORR_SEGMENT_TERMS; i++)
    {
      terms[i] = orr_vec_dot (shift->terms[i], way);
      if (terms[i] * terms[i] < (1 - 1e-12) * orr_vec_dot (shift->terms[i], shift->terms[i]))
        return drift->until;
    }
  distance = find_distance (self, way, is_within);
  if (!isfinite (distance))
    return drift->until;
  seconds = shift->n_terms == 2 ? distance / terms[1]
                                : orr_polynomial_find_passing (terms, shift->n_terms, distance, 1, length);
  return seconds < length ? MIN (drift->from + (OrrTime) (MAX (seconds, 0) * ORR_SECOND), drift->until)
                          : drift->until;
}
