#pragma once

/* Vectors for a kernel that is written once and compiled for each kind of processor. A source file defines
 * ORR_LANES as 16 (AVX-512), 8 (AVX2) or 4 (any processor), includes all other headers, then this one, then
 * the kernel, and ends with ORR_LANES_END. Nothing here fuses or reorders arithmetic, so all give the same
 * bits. */

#include "collide/orr-dop-private.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if ORR_LANES == 4
#define ORR_LANES_END
#elif defined(__clang__)
#define ORR_LANES_END _Pragma ("clang attribute pop")
#if ORR_LANES == 16
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx512vl,bmi"))), apply_to = function)
#else
#pragma clang attribute push(__attribute__((target("avx2,bmi"))), apply_to = function)
#endif
#else
#define ORR_LANES_END
#if ORR_LANES == 16
#pragma GCC target("avx512f,avx512dq,avx512vl,bmi")
#else
#pragma GCC target("avx2,bmi")
#endif
#endif

typedef float OrrFloats __attribute__ ((vector_size (4 * ORR_LANES), may_alias));
typedef gint32 OrrInts __attribute__ ((vector_size (4 * ORR_LANES), may_alias));
typedef double OrrDoubles __attribute__ ((vector_size (4 * ORR_LANES), may_alias));
typedef gint64 OrrLongs __attribute__ ((vector_size (4 * ORR_LANES), may_alias));

/* Runs over the parts of an OrrDopRow, whose part is then ORR_AT (row, at). */
#define ORR_FOR_PARTS(at) for (guint at = 0; (at) < ORR_DOP_WIDTH; (at) += ORR_LANES)
#define ORR_AT(row, at) (*(OrrFloats *) &(row)[at])

/* From the lowest. */
#define ORR_FOR_BITS(bit, bits)                                                                              \
  for (guint left_ = (bits), bit; left_ && ((bit) = __builtin_ctz (left_), TRUE); left_ &= left_ - 1)

#define ORR_UNROLL _Pragma ("GCC unroll 26")
#define ORR_KERNEL static inline __attribute__ ((always_inline))

#if ORR_LANES == 16
#define ORR_X86(name) _mm512_##name
#elif ORR_LANES == 8
#define ORR_X86(name) _mm256_##name
#elif defined(__SSE2__)
#define ORR_X86(name) _mm_##name
#endif

ORR_KERNEL OrrFloats
orr_floats_all (float value)
{
  return value - (OrrFloats){ 0 };
}

/* @yes in the lanes where @mask, from a comparison, is set. */
ORR_KERNEL OrrInts
orr_ints_choose (OrrInts mask, OrrInts yes, OrrInts no)
{
  return (mask & yes) | (~mask & no);
}

ORR_KERNEL OrrFloats
orr_floats_min (OrrFloats a, OrrFloats b)
{
#ifdef ORR_X86
  return ORR_X86 (min_ps) (a, b);
#else
  return (OrrFloats) orr_ints_choose (a < b, (OrrInts) a, (OrrInts) b);
#endif
}

ORR_KERNEL OrrFloats
orr_floats_max (OrrFloats a, OrrFloats b)
{
#ifdef ORR_X86
  return ORR_X86 (max_ps) (a, b);
#else
  return (OrrFloats) orr_ints_choose (a > b, (OrrInts) a, (OrrInts) b);
#endif
}

ORR_KERNEL OrrFloats
orr_floats_abs (OrrFloats a)
{
  return (OrrFloats) ((OrrInts) a & G_MAXINT32);
}

/* A bit for each lane whose sign bit is set. */
ORR_KERNEL guint
orr_ints_get_signs (OrrInts a)
{
#if ORR_LANES == 16
  return _mm512_movepi32_mask ((__m512i) a);
#elif defined(ORR_X86)
  return ORR_X86 (movemask_ps) ((OrrFloats) a);
#else
  OrrInts bits = (a >> 31) & (OrrInts){ 1, 2, 4, 8 };

  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

ORR_KERNEL OrrDoubles
orr_doubles_max (OrrDoubles a, OrrDoubles b)
{
#ifdef ORR_X86
  return ORR_X86 (max_pd) (a, b);
#else
  return (OrrDoubles) (((a > b) & (OrrLongs) a) | (~(a > b) & (OrrLongs) b));
#endif
}

ORR_KERNEL OrrDoubles
orr_doubles_abs (OrrDoubles a)
{
  return (OrrDoubles) ((OrrLongs) a & G_MAXINT64);
}

ORR_KERNEL guint
orr_longs_get_signs (OrrLongs a)
{
#if ORR_LANES == 16
  return _mm512_movepi64_mask ((__m512i) a);
#elif defined(ORR_X86)
  return ORR_X86 (movemask_pd) ((OrrDoubles) a);
#else
  return (a[0] < 0) | (a[1] < 0) << 1;
#endif
}

/* A bit for each slot that is used. */
ORR_KERNEL guint
orr_dop_node_get_slots (const OrrDopNode *self)
{
  guint slots = 0;

  ORR_FOR_PARTS (at)
    slots |= orr_ints_get_signs ((OrrInts) ORR_AT (self->children, at) != 0) << at;
  return slots;
}

ORR_KERNEL guint
orr_dop_leaf_get_slots (const OrrDopLeaf *self)
{
  guint slots = 0;

  g_assert (self);

  ORR_FOR_PARTS (at)
    slots |= orr_ints_get_signs (~(OrrInts) ORR_AT (self->triangles, at)) << at;
  return slots;
}

/* The products of @points with the direction of @axis, which is a constant: so at most two sums. */
ORR_KERNEL OrrFloats
orr_dop_project (const OrrDopRow points[3], guint at, int axis)
{
  int x = (axis + 14) / 9 - 1, y = (axis + 14) / 3 % 3 - 1, z = (axis + 14) % 3 - 1;
  OrrFloats sum = ORR_AT (points[x ? 0 : y ? 1 : 2], at);

  if (x && y)
    sum = y > 0 ? sum + ORR_AT (points[1], at) : sum - ORR_AT (points[1], at);
  if ((x || y) && z)
    sum = z > 0 ? sum + ORR_AT (points[2], at) : sum - ORR_AT (points[2], at);
  return sum;
}

/* The polytope of each triangle, as its reach along each axis and against it. */
ORR_KERNEL void
orr_dop_bound_triangles (const OrrDopRow corners[3][3], OrrDopRow *restrict along,
                         OrrDopRow *restrict against)
{
  ORR_FOR_PARTS (at)
    {
      ORR_UNROLL
      for (int axis = 0; axis < ORR_DOP_AXES; axis++)
        {
          OrrFloats p = orr_dop_project (corners[0], at, axis), q = orr_dop_project (corners[1], at, axis);
          OrrFloats r = orr_dop_project (corners[2], at, axis);

          ORR_AT (along[axis], at) = orr_floats_max (orr_floats_max (p, q), r);
          ORR_AT (against[axis], at) = -orr_floats_min (orr_floats_min (p, q), r);
        }
    }
}
