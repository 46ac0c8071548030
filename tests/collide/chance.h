#pragma once

#include "collide/orr-trajectory.h"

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
  return g_test_rand_int_range (0, 4) == 0 ? ORR_MESH_BLOCK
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

static inline OrrTime
to_time (double seconds)
{
  return llround (seconds * ORR_SECOND);
}

static inline OrrSegment
any_segment (guint n_parts, double reach)
{
  OrrSegment segment = { -to_time (any (0, 0.1)), g_test_rand_bit () ? INFINITY : any (0.5, 1), n_parts,
                         g_test_rand_int_range (1, ORR_SEGMENT_TERMS + 1) };

  for (guint i = 0; i < n_parts * segment.n_terms; i++)
    segment.terms[i % n_parts][i / n_parts] = any (-reach, reach);
  return segment;
}

/* Returns its pose at @time, as a frame would work that out. */
static inline OrrPose
add_any_link (OrrTrajectory *way, double unit, OrrTime time)
{
  int kind = g_test_rand_int_range (0, 4);
  OrrSegment segment = any_segment (kind < 2 ? 3 : 1, kind % 2 ? 120 : unit / 2);
  OrrVec axis = orr_vec_normalize (any_vec (1)), pivot = any_vec (unit / 2);
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = orr_segment_get_part (&segment, i, orr_segment_get_seconds (&segment, time));
  switch (kind)
    {
    case 0:
      orr_trajectory_add_position (way, &segment);
      return (OrrPose){ orr_vec_load (parts), ORR_QUAT_IDENTITY };
    case 1:
      orr_trajectory_add_rotation (way, &segment);
      return (OrrPose){ .rotation = orr_quat_from_degrees (orr_vec_load (parts)) };
    case 2:
      orr_trajectory_add_slide (way, axis, &segment);
      return (OrrPose){ orr_vec_scale (axis, parts[0]), ORR_QUAT_IDENTITY };
    default:
      orr_trajectory_add_turn (way, axis, pivot, &segment);
      return orr_pose_compose ((OrrPose){ pivot, orr_quat_from_axis (axis, parts[0] * ORR_DEGREE) },
                               (OrrPose){ orr_vec_scale (pivot, -1), ORR_QUAT_IDENTITY });
    }
}
