#pragma once

#include "geometry/orr-vec.h"

/* An axis is numbered from 0 for X, and a set of them has that bit for each. */
typedef enum
{
  ORR_AXES_NONE = 0,
  ORR_AXES_X = 1,
  ORR_AXES_Y = 2,
  ORR_AXES_XY = 3,
  ORR_AXES_Z = 4,
  ORR_AXES_XZ = 5,
  ORR_AXES_YZ = 6,
  ORR_AXES_ALL = 7
} OrrAxes;

static inline gboolean
orr_axes_has (OrrAxes axes, guint axis)
{
  return (axes >> axis & 1) != 0;
}

static inline guint
orr_axes_count (OrrAxes axes)
{
  return (axes & 1) + (axes >> 1 & 1) + (axes >> 2 & 1);
}

/* The axis of a line, or the one that a plane is square to. */
static inline guint
orr_axes_get_normal (OrrAxes axes)
{
  return (orr_axes_count (axes) == 2 ? ORR_AXES_ALL ^ axes : axes) >> 1;
}

static inline OrrVec
orr_axis_get_direction (guint axis)
{
  return (OrrVec){ axis == 0, axis == 1, axis == 2 };
}

static inline double
orr_axis_get_part (guint axis, OrrVec vector)
{
  return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static inline const char *
orr_axis_get_name (guint axis)
{
  return axis == 0 ? "X" : axis == 1 ? "Y" : "Z";
}
