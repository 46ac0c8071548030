#include "collide/orr-descent.h"

/* How many triangles of a mesh are asked whether they are inside another, in case it is in several parts. */
#define N_SAMPLES 8

double
orr_solid_get_tolerance (const OrrSolid *a, const OrrSolid *b)
{
  double extent = 0;

  for (guint i = 0; i < 2; i++)
    {
      const OrrBody *body = i ? &b->body : &a->body;
      OrrVec far = orr_vec_madd (orr_vec_abs (body->pose.position), orr_vec_abs (body->scale),
                                 body->tree ? body->tree->unit + orr_vec_length (body->tree->origin) : 1);

      extent += far.x + far.y + far.z;
    }
  return ORR_TOUCH_TOLERANCE + 1e-14 * extent;
}

typedef struct
{
  OrrWitness *witness;
  double enough;
  gboolean is_found;
} Finder;

static gboolean
measure_pieces (OrrDescent *descent, const OrrPieces *pieces)
{
  Finder *self = descent->data;
  OrrProximity *proximity = &self->witness->proximity;

  if (!orr_convex_measure (pieces->a, pieces->b, NULL, descent->limit, self->enough, proximity))
    return TRUE;
  self->is_found = TRUE;
  memcpy (self->witness->places, pieces->places, sizeof pieces->places);
  descent->limit = proximity->distance * (1 - 0x1p-40); /* neighbours that share the point are no news */
  descent->hint = proximity->normal;
  return proximity->distance > self->enough;
}

static gboolean
find_inside (const OrrSolid *outer, const OrrSolid *inner, OrrVec *point)
{
  const OrrDopTree *tree = inner->body.tree;
  guint count = tree ? MIN (tree->n_triangles, N_SAMPLES) : 1;

  for (guint i = 0; i < count && outer->body.tree; i++)
    {
      OrrConvex piece;

      orr_convex_init (&piece, inner, tree ? tree->places[(guint64) i * tree->n_triangles / count] : 0);
      *point = piece.middle;
      if (orr_solid_encloses (outer, *point))
        return TRUE;
    }
  return FALSE;
}

static gboolean
find_nesting (OrrWitness *self, const OrrSolid *a, const OrrSolid *b)
{
  OrrVec point;

  if (!find_inside (a, b, &point) && !find_inside (b, a, &point))
    return FALSE;
  *self = (OrrWitness){ TRUE, .proximity.points = { point, point } };
  return TRUE;
}

static gboolean
find_crossing (OrrWitness *self, const OrrSolid *a, const OrrSolid *b)
{
  OrrTrianglePair pair;
  OrrConvex first, second;

  if (!a->body.tree || !b->body.tree || !orr_bodies_intersect (&a->body, &b->body, &pair, NULL))
    return FALSE;
  self->places[0] = a->body.tree->places[pair.a];
  self->places[1] = b->body.tree->places[pair.b];
  orr_convex_init (&first, a, self->places[0]);
  orr_convex_init (&second, b, self->places[1]);
  orr_convex_measure (&first, &second, NULL, INFINITY, 0, &self->proximity);
  self->proximity.distance = 0;
  return TRUE;
}

gboolean
orr_witness_find (OrrWitness *self, const OrrSolid *a, const OrrSolid *b, double limit, double enough,
                  guint *n_visits)
{
  Finder finder = { self, enough };
  OrrDescent descent = { a, b, .func = measure_pieces, .limit = limit, .data = &finder };
  gboolean is_enough;

  self->is_nested = FALSE;
  if (find_crossing (self, a, b))
    return TRUE;
  is_enough = !orr_descend (&descent);
  *n_visits += descent.n_visits;
  return is_enough || find_nesting (self, a, b) || finder.is_found;
}

/* Where surfaces cross, the overlap of two triangles says little, but they face away from their insides. */
static OrrVec
get_outward (const OrrSolid *solid, const OrrConvex *triangle)
{
  OrrVec scale = solid->body.scale;

  return orr_vec_normalize (
      orr_vec_scale (orr_convex_get_area (triangle), scale.x * scale.y * scale.z < 0 ? -1 : 1));
}

static void
describe (const OrrWitness *witness, const OrrSolid *a, const OrrSolid *b, double tolerance,
          OrrProximity *found)
{
  OrrConvex first, second;
  OrrVec from, to, way = { 0 };

  *found = witness->proximity;
  if (witness->is_nested)
    {
      orr_solid_get_sphere (a, &from);
      orr_solid_get_sphere (b, &to);
      way = orr_vec_sub (to, from);
      found->normal = (OrrVec){ 0, 0, 1 };
    }
  else
    {
      orr_convex_init (&first, a, witness->places[0]);
      orr_convex_init (&second, b, witness->places[1]);
      orr_convex_describe (&first, &second, tolerance, found);
      if (a->body.tree && b->body.tree && found->distance < tolerance)
        way = orr_vec_sub (get_outward (a, &first), get_outward (b, &second));
    }
  if (orr_vec_length (way) > 1e-6)
    found->normal = orr_vec_normalize (way);
}

static double
get_sphere_gap (const OrrSolid *a, const OrrSolid *b)
{
  OrrVec from, to;
  double radii = orr_solid_get_sphere (a, &from) + orr_solid_get_sphere (b, &to);

  return orr_vec_distance (from, to) - radii;
}

static gboolean
find (const OrrSolid *a, const OrrSolid *b, double gap, gboolean wants_closest, OrrProximity *found)
{
  double tolerance = orr_solid_get_tolerance (a, b), limit = MAX (gap, 0) + tolerance;
  OrrWitness witness;
  guint n_visits = 0;

  if (!orr_solid_is_sound (a) || !orr_solid_is_sound (b) || get_sphere_gap (a, b) > limit ||
      !orr_witness_find (&witness, a, b, limit, wants_closest ? 0 : limit, &n_visits))
    return FALSE;
  if (found && !wants_closest && !witness.is_nested && witness.proximity.distance > 0)
    {
      OrrConvex first, second;

      orr_convex_init (&first, a, witness.places[0]);
      orr_convex_init (&second, b, witness.places[1]);
      orr_convex_measure (&first, &second, NULL, INFINITY, 0, &witness.proximity);
    }
  if (found)
    describe (&witness, a, b, tolerance, found);
  return TRUE;
}

gboolean
orr_solid_measure (const OrrSolid *a, const OrrSolid *b, double gap, OrrProximity *found)
{
  return find (a, b, gap, TRUE, found);
}

gboolean
orr_solid_touch (const OrrSolid *a, const OrrSolid *b, double gap, OrrProximity *found)
{
  return find (a, b, gap, FALSE, found);
}
