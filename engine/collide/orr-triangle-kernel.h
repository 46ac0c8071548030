#pragma once

#include "collide/orr-dop-lanes.h"
#include "collide/orr-triangle.h"

/* Decides pairs of triangles several at a time, in doubles, by the signs of 15 determinants. A sign counts
 * only if no movement of the corners within the tolerance could change it. The few pairs that this leaves
 * open go to orr_triangles_touch(). */

#define BATCH_SIZE 8

typedef float Halves __attribute__ ((vector_size (2 * ORR_LANES), may_alias));

typedef struct
{
  float corners[2][3][3][BATCH_SIZE] __attribute__ ((aligned (32))); /* each in its own tree space */
  OrrTrianglePair pairs[BATCH_SIZE];
  guint count;
} Batch;

typedef struct
{
  OrrDoubles x, y, z;
} Vecs;

/* Each is negative where that sign is certain. */
typedef struct
{
  OrrLongs plus, minus;
} Signs;

ORR_KERNEL Vecs
vecs_sub (Vecs a, Vecs b)
{
  return (Vecs){ a.x - b.x, a.y - b.y, a.z - b.z };
}

ORR_KERNEL Vecs
vecs_cross (Vecs a, Vecs b)
{
  return (Vecs){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

ORR_KERNEL OrrDoubles
vecs_dot (Vecs a, Vecs b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

ORR_KERNEL OrrDoubles
vecs_get_greatest (Vecs a)
{
  return orr_doubles_max (orr_doubles_max (orr_doubles_abs (a.x), orr_doubles_abs (a.y)),
                          orr_doubles_abs (a.z));
}

ORR_KERNEL Signs
get_signs (OrrDoubles determinant, OrrDoubles bound)
{
  return (Signs){ (OrrLongs) (bound - determinant), (OrrLongs) (bound + determinant) };
}

ORR_KERNEL Vecs
batch_load (const Batch *self, guint side, guint corner, guint at)
{
  const float (*rows)[BATCH_SIZE] = self->corners[side][corner];

  return (Vecs){ __builtin_convertvector(*(const Halves *) &rows[0][at], OrrDoubles),
                 __builtin_convertvector(*(const Halves *) &rows[1][at], OrrDoubles),
                 __builtin_convertvector(*(const Halves *) &rows[2][at], OrrDoubles) };
}

/* From the first corner of @a. */
ORR_KERNEL void
batch_place (const Batch *self, const OrrDopFrame *frame, guint at, Vecs a[3], Vecs b[3])
{
  const OrrVec *m = frame->map.rows;
  Vecs start;

  ORR_UNROLL
  for (guint i = 0; i < 3; i++)
    {
      Vecs p = batch_load (self, 0, i, at), q = batch_load (self, 1, i, at);

      p = (Vecs){ p.x * frame->stretch.x, p.y * frame->stretch.y, p.z * frame->stretch.z };
      q = (Vecs){ q.x * m[0].x + q.y * m[0].y + q.z * m[0].z + frame->map.shift.x,
                  q.x * m[1].x + q.y * m[1].y + q.z * m[1].z + frame->map.shift.y,
                  q.x * m[2].x + q.y * m[2].y + q.z * m[2].z + frame->map.shift.z };
      if (i == 0)
        start = p;
      a[i] = vecs_sub (p, start);
      b[i] = vecs_sub (q, start);
    }
}

/* An edge pierces a triangle if its ends are on opposite sides of it, and its line passes all three edges the
 * same way round. */
ORR_KERNEL void
judge_edge (Signs from, Signs to, Signs p, Signs q, Signs r, OrrLongs *any_hits, OrrLongs *all_miss)
{
  *any_hits |= ((from.plus & to.minus) | (from.minus & to.plus)) &
               ((p.plus & q.plus & r.plus) | (p.minus & q.minus & r.minus));
  *all_miss &= (from.plus & to.plus) | (from.minus & to.minus) |
               ((p.plus | q.plus | r.plus) & (p.minus | q.minus | r.minus));
}

/* Triangles meet if and only if an edge of one meets the other. Sets a bit for each pair that is certain. */
ORR_KERNEL void
judge_pairs (const Vecs a[3], const Vecs b[3], double tolerance, guint *hits, guint *misses)
{
  OrrDoubles size = orr_doubles_max (vecs_get_greatest (a[1]), vecs_get_greatest (a[2])), bound;
  OrrLongs any_hits = { 0 }, all_miss = ~any_hits;
  Vecs a_edges[3], b_edges[3], a_normal, b_normal, b_moments[3];
  Signs a_sides[3], b_sides[3], twists[3][3];

  ORR_UNROLL
  for (guint i = 0; i < 3; i++)
    {
      size = orr_doubles_max (size, vecs_get_greatest (b[i]));
      a_edges[i] = vecs_sub (a[(i + 1) % 3], a[i]);
      b_edges[i] = vecs_sub (b[(i + 1) % 3], b[i]);
      b_moments[i] = vecs_cross (b[i], b_edges[i]);
    }
  size = size + 2 * tolerance;
  bound = size * size * (256 * tolerance) + DBL_MIN;
  a_normal = vecs_cross (a[1], a[2]);
  b_normal = vecs_cross (b_edges[0], b_edges[1]);
  ORR_UNROLL
  for (guint i = 0; i < 3; i++)
    {
      a_sides[i] = get_signs (vecs_dot (b_normal, vecs_sub (a[i], b[0])), bound);
      b_sides[i] = get_signs (vecs_dot (a_normal, b[i]), bound);

      /* In Plücker coordinates. Two edges of @a pass through the origin, and the other's moment is the
       * normal. */
      twists[0][i] = get_signs (vecs_dot (a_edges[0], b_moments[i]), bound);
      twists[1][i] = get_signs (vecs_dot (a_edges[1], b_moments[i]) + vecs_dot (b_edges[i], a_normal), bound);
      twists[2][i] = get_signs (vecs_dot (a_edges[2], b_moments[i]), bound);
    }
  ORR_UNROLL
  for (guint i = 0; i < 3; i++)
    {
      judge_edge (a_sides[i], a_sides[(i + 1) % 3], twists[i][0], twists[i][1], twists[i][2], &any_hits,
                  &all_miss);
      judge_edge (b_sides[i], b_sides[(i + 1) % 3], twists[0][i], twists[1][i], twists[2][i], &any_hits,
                  &all_miss);
    }
  *hits = orr_longs_get_signs (any_hits);
  *misses = orr_longs_get_signs (all_miss);
}

static gboolean
batch_settle (const Batch *self, const OrrDopFrame *frame, guint index)
{
  OrrVec a[3], b[3];

  for (guint i = 0; i < 3; i++)
    {
      const float (*p)[BATCH_SIZE] = self->corners[0][i], (*q)[BATCH_SIZE] = self->corners[1][i];

      a[i] = (OrrVec){ p[0][index] * frame->stretch.x, p[1][index] * frame->stretch.y,
                       p[2][index] * frame->stretch.z };
      b[i] = orr_dop_map_apply (&frame->map, (OrrVec){ q[0][index], q[1][index], q[2][index] });
    }
  return orr_triangles_touch (a, b, frame->tolerance);
}

/* A bit for each pair that meets. */
static guint
batch_decide (const Batch *self, const OrrDopFrame *frame)
{
  guint all_hits = 0, open = (1u << self->count) - 1;

  for (guint at = 0; at < self->count; at += ORR_LANES / 2)
    {
      Vecs a[3], b[3];
      guint hits, misses;

      batch_place (self, frame, at, a, b);
      judge_pairs (a, b, frame->tolerance, &hits, &misses);
      all_hits |= hits << at & open;
      open &= ~((hits | misses) << at);
    }
  ORR_FOR_BITS (i, open)
    all_hits |= batch_settle (self, frame, i) << i;
  return all_hits;
}

ORR_KERNEL void
batch_add (Batch *self, const OrrDopLeaf *a, guint a_slot, const OrrDopLeaf *b, guint b_slot)
{
  guint index = self->count++;

  self->pairs[index] = (OrrTrianglePair){ a->triangles[a_slot], b->triangles[b_slot] };
  ORR_UNROLL
  for (guint i = 0; i < 9; i++)
    {
      self->corners[0][i / 3][i % 3][index] = a->corners[i / 3][i % 3][a_slot];
      self->corners[1][i / 3][i % 3][index] = b->corners[i / 3][i % 3][b_slot];
    }
}
