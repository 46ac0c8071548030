#pragma once

#include "collide/orr-solid.h"

/* Random things, which --seed repeats. */

static inline double
any (double low, double high)
{
  return g_test_rand_double_range (low, high);
}

static inline OrrVec
any_vec (double reach)
{
  return (OrrVec){ reach * any (-1, 1), reach * any (-1, 1), reach * any (-1, 1) };
}

static inline OrrPose
any_pose (double reach)
{
  return (OrrPose){ any_vec (reach), orr_quat_from_degrees (any_vec (180)) };
}

/* From a millimetre to a kilometre. */
static inline double
any_unit (void)
{
  return pow (10, g_test_rand_int_range (-3, 4));
}

/* Uneven, and maybe mirrored. */
static inline OrrVec
any_size (double unit)
{
  return (OrrVec){ unit * any (0.2, 1) * (g_test_rand_bit () ? 1 : -1), unit * any (0.2, 1),
                   unit * any (0.2, 1) * (g_test_rand_bit () ? 1 : -1) };
}

/* One that a document can have. */
static inline OrrPrimitive
any_primitive (void)
{
  return g_test_rand_bit () && g_test_rand_bit ()
             ? ORR_MESH_BLOCK
             : g_test_rand_int_range (ORR_MESH_SPHERE, ORR_MESH_PLACEHOLDER);
}

static inline OrrSolid
make_upright (OrrPrimitive primitive, OrrVec middle, OrrVec size)
{
  return orr_solid_make (primitive, NULL, (OrrPose){ middle, ORR_QUAT_IDENTITY }, size);
}

static inline double
get_span (OrrVec a, OrrVec b)
{
  return orr_vec_length (orr_vec_sub (a, b));
}
