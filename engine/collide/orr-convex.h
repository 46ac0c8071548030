#pragma once

#include "collide/orr-dop-private.h"
#include "collide/orr-proximity.h"

/* A piece of a solid, in the world: all of a convex primitive, or one triangle. */
typedef struct
{
  OrrPrimitive form; /* or ORR_CONVEX_TRIANGLE */
  OrrVec middle;
  union
  {
    OrrVec axes[3]; /* unit vectors */
    OrrVec corners[3];
  };
  OrrVec half;   /* its size along each axis, with a sign */
  double margin; /* by which it is rounded: a ball is a point, and a capsule a line */
} OrrConvex;

#define ORR_CONVEX_TRIANGLE ORR_N_PRIMITIVES

/* @place is a leaf * ORR_DOP_WIDTH + a slot, if @solid has a tree. */
void orr_convex_init (OrrConvex *self, const OrrSolid *solid, guint32 place);
void orr_convex_init_triangle (OrrConvex *self, const OrrDopTree *tree, const OrrDopMap *map, guint32 place);
OrrConvex orr_convex_make_point (OrrVec point);
OrrConvex orr_convex_shift (const OrrConvex *self, OrrVec by);

/* Its farthest point along @direction, without the margin. */
OrrVec orr_convex_support (const OrrConvex *self, OrrVec direction);

/* How far it reaches along a unit vector. */
double orr_convex_reach (const OrrConvex *self, OrrVec direction);

/* Of a sphere about its middle that holds it. */
double orr_convex_get_radius (const OrrConvex *self);

/* The point of a triangle, or else of its Z axis, that is about the nearest to @point. It is quick. */
OrrVec orr_convex_find_core (const OrrConvex *self, OrrVec point);

/* Whether @a is within @limit of @b, or with @later, of the hull of both. @found then gets the closest
 * points, or any that are @enough apart at most. Its normal may be zero where they overlap. */
gboolean orr_convex_measure (const OrrConvex *a, const OrrConvex *b, const OrrConvex *later, double limit,
                             double enough, OrrProximity *found);

/* Whether they are within @gap. */
gboolean orr_convex_is_near (const OrrConvex *a, const OrrConvex *b, double gap);

/* The point of @self that is nearest to @point. */
OrrVec orr_convex_project (const OrrConvex *self, OrrVec point);

/* The least multiple of @way, up to @limit, that brings @b within @gap of @a; or infinity. @normal is left as
 * it is if that is 0. */
double orr_convex_cast (const OrrConvex *a, const OrrConvex *b, OrrVec way, double gap, double limit,
                        OrrVec *normal);

/* Gives what orr_convex_measure() @found a normal where it has none, and points that look right. */
void orr_convex_describe (const OrrConvex *a, const OrrConvex *b, double tolerance, OrrProximity *found);

static inline OrrVec
orr_vec_stretch (OrrVec v, OrrVec factors)
{
  return (OrrVec){ v.x * factors.x, v.y * factors.y, v.z * factors.z };
}

static inline OrrVec
orr_vec_abs (OrrVec v)
{
  return (OrrVec){ fabs (v.x), fabs (v.y), fabs (v.z) };
}

static inline double
orr_vec_distance (OrrVec a, OrrVec b)
{
  return orr_vec_length (orr_vec_sub (a, b));
}

/* The point of the line from @first to @last that is nearest to @point. */
static inline OrrVec
orr_vec_project (OrrVec point, OrrVec first, OrrVec last)
{
  OrrVec way = orr_vec_sub (last, first);
  double along = orr_vec_dot (orr_vec_sub (point, first), way), whole = orr_vec_dot (way, way);

  return along <= 0 ? first : along >= whole ? last : orr_vec_madd (first, way, along / whole);
}

/* The normal of a triangle, twice as long as the triangle is large. */
static inline OrrVec
orr_convex_get_area (const OrrConvex *self)
{
  return orr_vec_cross (orr_vec_sub (self->corners[1], self->corners[0]),
                        orr_vec_sub (self->corners[2], self->corners[0]));
}

/* Where @self takes X, Y and Z. */
static inline void
orr_quat_get_axes (OrrQuat self, OrrVec axes[3])
{
  axes[0] = orr_quat_apply (self, (OrrVec){ 1, 0, 0 });
  axes[1] = orr_quat_apply (self, (OrrVec){ 0, 1, 0 });
  axes[2] = orr_vec_cross (axes[0], axes[1]);
}
