#pragma once

#include "collide/orr-dop-lanes.h"

/* Brings nodes and triangles of the second body into the tree space of the first, and tests them against what
 * is there, a whole node or leaf at a time. All is in floats, and errs only towards overlap. */

/* Every error along an axis is below this share of the greatest coordinate along it: docs/dop-trees.md. */
#define SLACK 0x1p-20

/* An axis along which the first body is thinner than this share of everything is thickened to it. */
#define THINNEST 0x1p-36

typedef struct
{
  OrrDopRow weights[3]; /* of each axis's blend */
  OrrDopRow offsets[2]; /* along the axis and against it, with the slack */
  OrrDopRow slacks;     /* of each axis */
  gint32 rows[2][3][ORR_DOP_WIDTH] __attribute__ ((aligned (64))); /* in bytes */
  float matrix[3][3], shift[3], slack[3];
} Tumbler;

/* The slab between two planes that holds each triangle, and the slack of anything tested against it. */
typedef struct
{
  OrrDopRow normal[3], low, high;
} Slabs;

static const OrrDopRow axis_parts[3] = {
  { 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1 },
  { 0, 1, 1, 1, -1, -1, -1, 0, 0, 0, 1, 1, 1 },
  { 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1 },
};

ORR_KERNEL OrrFloats
dot_each (const OrrDopRow points[3], guint at, float x, float y, float z)
{
  return ORR_AT (points[0], at) * x + ORR_AT (points[1], at) * y + ORR_AT (points[2], at) * z;
}

/* The twin of orr_dop_blend(), for all axes at once. */
ORR_KERNEL void
blend_axes (Tumbler *self, guint at, OrrFloats x, OrrFloats y, OrrFloats z)
{
  OrrFloats ax = orr_floats_abs (x), ay = orr_floats_abs (y), az = orr_floats_abs (z);
  OrrInts sx = 9 - ((OrrInts) x >> 31 & 18), sy = 3 - ((OrrInts) y >> 31 & 6),
          sz = 1 - ((OrrInts) z >> 31 & 2);
  OrrFloats greater = orr_floats_max (ax, ay), lesser = orr_floats_min (ax, ay);
  OrrFloats most = orr_floats_max (greater, az), least = orr_floats_min (lesser, az);
  OrrFloats middle = orr_floats_max (lesser, orr_floats_min (greater, az));
  OrrInts first = orr_ints_choose (ax == most, sx, orr_ints_choose (ay == most, sy, sz));
  OrrInts last = orr_ints_choose (az == least, sz, orr_ints_choose (ay == least, sy, sx));
  OrrInts codes[3] = { first, sx + sy + sz - last, sx + sy + sz };

  ORR_AT (self->weights[0], at) = most - middle;
  ORR_AT (self->weights[1], at) = middle - least;
  ORR_AT (self->weights[2], at) = least;
  ORR_UNROLL
  for (guint i = 0; i < 3; i++)
    {
      OrrInts is_negative = codes[i] >> 31;
      OrrInts axis = (codes[i] ^ is_negative) - is_negative - 1;

      *(OrrInts *) &self->rows[0][i][at] = (axis + (is_negative & ORR_DOP_AXES)) * (int) sizeof (OrrDopRow);
      *(OrrInts *) &self->rows[1][i][at] = (axis + (~is_negative & ORR_DOP_AXES)) * (int) sizeof (OrrDopRow);
    }
}

ORR_KERNEL void
set_axis (Tumbler *self, guint axis, const OrrDopFrame *frame, double stretch, double shift)
{
  OrrVec row = frame->map.rows[axis];
  double reach = orr_dop_get_norm (row) + fabs (shift);
  double thickness = MAX (fabs (stretch), THINNEST * (reach + frame->tolerance) + DBL_MIN);
  double scale = copysign (1 / thickness, stretch);

  self->matrix[axis][0] = (float) (row.x * scale);
  self->matrix[axis][1] = (float) (row.y * scale);
  self->matrix[axis][2] = (float) (row.z * scale);
  self->shift[axis] = (float) (shift * scale);
  self->slack[axis] =
      (float) ((SLACK * (reach + thickness) + 2 * frame->tolerance + (thickness - fabs (stretch))) *
               fabs (scale));
}

ORR_KERNEL void
tumbler_init (Tumbler *self, const OrrDopFrame *frame)
{
  float (*m)[3] = self->matrix;

  set_axis (self, 0, frame, frame->stretch.x, frame->map.shift.x);
  set_axis (self, 1, frame, frame->stretch.y, frame->map.shift.y);
  set_axis (self, 2, frame, frame->stretch.z, frame->map.shift.z);
  ORR_FOR_PARTS (at)
    {
      OrrFloats offset = dot_each (axis_parts, at, self->shift[0], self->shift[1], self->shift[2]);
      OrrFloats slack = ORR_AT (axis_parts[0], at) * self->slack[0] +
                        orr_floats_abs (ORR_AT (axis_parts[1], at)) * self->slack[1] +
                        orr_floats_abs (ORR_AT (axis_parts[2], at)) * self->slack[2];

      blend_axes (self, at, dot_each (axis_parts, at, m[0][0], m[1][0], m[2][0]),
                  dot_each (axis_parts, at, m[0][1], m[1][1], m[2][1]),
                  dot_each (axis_parts, at, m[0][2], m[1][2], m[2][2]));
      ORR_AT (self->offsets[0], at) = slack + offset;
      ORR_AT (self->offsets[1], at) = slack - offset;
      ORR_AT (self->slacks, at) = slack;
    }
}

ORR_KERNEL OrrFloats
blend_rows (const Tumbler *self, const OrrDopNode *node, guint at, guint side, guint axis)
{
  const char *base = (const char *) &node->reach[0][at];

  return (*(const OrrFloats *) (base + self->rows[side][0][axis]) * self->weights[0][axis] +
          *(const OrrFloats *) (base + self->rows[side][1][axis]) * self->weights[1][axis]) +
         (*(const OrrFloats *) (base + self->rows[side][2][axis]) * self->weights[2][axis] +
          self->offsets[side][axis]);
}

/* The paper's re-alignment, of all children of @node. A row of @against is their reach in the opposite
 * direction, so that it can be added to the same row of an aligned node. */
ORR_KERNEL void
tumble_node (const Tumbler *self, const OrrDopNode *node, OrrDopRow *restrict against)
{
  for (guint axis = 0; axis < ORR_DOP_AXES; axis++)
    {
      ORR_UNROLL
      ORR_FOR_PARTS (at)
        {
          ORR_AT (against[axis], at) = blend_rows (self, node, at, 1, axis);
          ORR_AT (against[axis + ORR_DOP_AXES], at) = blend_rows (self, node, at, 0, axis);
        }
    }
}

/* Triangles are really moved, and so get polytopes that fit. */
ORR_KERNEL void
tumble_leaf (const Tumbler *self, const OrrDopLeaf *leaf, OrrDopRow corners[restrict 3][3],
             OrrDopRow *restrict against)
{
  ORR_FOR_PARTS (at)
    {
      ORR_UNROLL
      for (guint i = 0; i < 9; i++)
        {
          const float *row = self->matrix[i % 3];

          ORR_AT (corners[i / 3][i % 3], at) =
              dot_each (leaf->corners[i / 3], at, row[0], row[1], row[2]) + self->shift[i % 3];
        }
    }
  orr_dop_bound_triangles (corners, against + ORR_DOP_AXES, against);
  ORR_FOR_PARTS (at)
    {
      ORR_UNROLL
      for (guint row = 0; row < ORR_DOP_ROWS; row++)
        ORR_AT (against[row], at) += self->slacks[row % ORR_DOP_AXES];
    }
}

/* A bit for each polytope of @many that overlaps the one in the column that starts at @one. Either is aligned
 * and the other tumbled. */
ORR_KERNEL guint
find_overlaps (const OrrDopRow many[ORR_DOP_ROWS], const float *one)
{
  OrrInts gaps[ORR_DOP_WIDTH / ORR_LANES] = { 0 };
  guint apart = 0;

  ORR_UNROLL
  for (gsize row = 0; row < ORR_DOP_ROWS; row++)
    {
      ORR_UNROLL
      ORR_FOR_PARTS (at)
        gaps[at / ORR_LANES] |= (OrrInts) (ORR_AT (many[row], at) + one[row * ORR_DOP_WIDTH]);
    }
  ORR_UNROLL
  ORR_FOR_PARTS (at)
    apart |= orr_ints_get_signs (gaps[at / ORR_LANES]) << at;
  return apart ^ ((1u << ORR_DOP_WIDTH) - 1);
}

/* The normals need no accuracy: each slab is measured along the one that came out. */
ORR_KERNEL void
slabs_init (Slabs *restrict self, const OrrDopRow corners[3][3], const float slack[3])
{
  ORR_FOR_PARTS (at)
    {
      OrrFloats u[3], v[3], n[3], heights[3], margin = orr_floats_all (0x1p-100f);

      ORR_UNROLL
      for (guint i = 0; i < 3; i++)
        {
          u[i] = ORR_AT (corners[1][i], at) - ORR_AT (corners[0][i], at);
          v[i] = ORR_AT (corners[2][i], at) - ORR_AT (corners[0][i], at);
        }
      ORR_UNROLL
      for (guint i = 0; i < 3; i++)
        {
          n[i] = u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3];
          ORR_AT (self->normal[i], at) = n[i];
          margin += orr_floats_abs (n[i]) * slack[i];
        }
      ORR_UNROLL
      for (guint i = 0; i < 3; i++)
        heights[i] = n[0] * ORR_AT (corners[i][0], at) + n[1] * ORR_AT (corners[i][1], at) +
                     n[2] * ORR_AT (corners[i][2], at);
      ORR_AT (self->low, at) = orr_floats_min (orr_floats_min (heights[0], heights[1]), heights[2]) - margin;
      ORR_AT (self->high, at) = orr_floats_max (orr_floats_max (heights[0], heights[1]), heights[2]) + margin;
    }
}

/* Negative where all three heights are on one side of the slab. */
ORR_KERNEL OrrInts
miss_slab (const OrrFloats heights[3], OrrFloats low, OrrFloats high)
{
  return (OrrInts) (orr_floats_max (orr_floats_max (heights[0], heights[1]), heights[2]) - low) |
         (OrrInts) (high - orr_floats_min (orr_floats_min (heights[0], heights[1]), heights[2]));
}

/* A bit for each of @many triangles that reaches the slab of triangle @slot of @others, and the reverse. */
ORR_KERNEL guint
find_crossings (const OrrDopRow many[3][3], const Slabs *slabs, const OrrDopRow others[3][3],
                const Slabs *other_slabs, guint slot)
{
  const OrrDopRow *normal = other_slabs->normal;
  guint apart = 0;

  ORR_UNROLL
  ORR_FOR_PARTS (at)
    {
      OrrFloats ours[3], theirs[3];

      ORR_UNROLL
      for (guint i = 0; i < 3; i++)
        {
          ours[i] = dot_each (many[i], at, normal[0][slot], normal[1][slot], normal[2][slot]);
          theirs[i] =
              dot_each (slabs->normal, at, others[i][0][slot], others[i][1][slot], others[i][2][slot]);
        }
      apart |= orr_ints_get_signs (miss_slab (ours, orr_floats_all (other_slabs->low[slot]),
                                              orr_floats_all (other_slabs->high[slot])) |
                                   miss_slab (theirs, ORR_AT (slabs->low, at), ORR_AT (slabs->high, at)))
               << at;
    }
  return ~apart;
}

/* A bit for each slab that meets the box of a polytope, whose reach @along the axes and @against them is in
 * two columns. */
ORR_KERNEL guint
find_slabs_in_box (const Slabs *self, const float *along, const float *against)
{
  static const gsize axes[] = { ORR_DOP_X, ORR_DOP_Y, ORR_DOP_Z };
  guint apart = 0;

  ORR_UNROLL
  ORR_FOR_PARTS (at)
    {
      OrrFloats low = { 0 }, high = { 0 };

      ORR_UNROLL
      for (guint i = 0; i < 3; i++)
        {
          OrrFloats p = ORR_AT (self->normal[i], at) * along[axes[i] * ORR_DOP_WIDTH];
          OrrFloats q = ORR_AT (self->normal[i], at) * -against[axes[i] * ORR_DOP_WIDTH];

          low += orr_floats_min (p, q);
          high += orr_floats_max (p, q);
        }
      apart |= orr_ints_get_signs ((OrrInts) (high - ORR_AT (self->low, at)) |
                                   (OrrInts) (ORR_AT (self->high, at) - low))
               << at;
    }
  return ~apart;
}
