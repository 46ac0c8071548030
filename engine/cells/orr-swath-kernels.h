#pragma once

#include "cells/orr-rulebook-private.h"

/* The loops over a swath: 64 cells that lie side by side in memory, each a lane. A set of lanes is a bit for
 * each. */

#define ORR_SWATH_LANES 64
#define ORR_SWATH_GRAIN 8

typedef guint64 OrrLaneSet;

/* Lanes that are in neither are undefined. */
typedef struct
{
  OrrLaneSet yes, no;
} OrrTruths;

/* The lanes that are worked on. Both ends are multiples of the grain. */
typedef struct
{
  guint from, to;
} OrrLaneRange;

typedef struct
{
  /* For the kinds from ORR_FORMULA_ADD to ORR_FORMULA_MAX. */
  void (*combine) (OrrLaneRange range, OrrFormulaKind kind, const double *a, const double *b, double *out);
  void (*choose) (OrrLaneRange range, OrrLaneSet lanes, const double *then, const double *otherwise,
                  double *out);
  OrrTruths (*less) (OrrLaneRange range, const double *a, const double *b);
  OrrLaneSet (*equal) (OrrLaneRange range, const double *a, const double *b);
  void (*count) (OrrLaneRange range, const double *plane, const gssize *offsets, guint n_offsets,
                 const double *b, double *out);
  /* These take a byte for each lane, and work on all lanes. */
  OrrLaneSet (*within) (const guint8 *bytes, guint8 lowest, guint8 count);
  void (*tally) (const guint8 *tags, const gssize *offsets, guint n_offsets, guint8 tag, guint8 *out);
} OrrSwathKernels;

extern const OrrSwathKernels orr_swath_kernels_portable;
extern const OrrSwathKernels orr_swath_kernels_avx2; /* only on x86-64 */

/* Runs the statement that follows with @lane set to each of @lanes in turn. */
#define ORR_FOR_EACH_LANE(lane, lanes)                                                                       \
  for (OrrLaneSet rest_##lane = (lanes), lane;                                                               \
       rest_##lane && ((lane) = (OrrLaneSet) __builtin_ctzll (rest_##lane), TRUE);                           \
       rest_##lane &= rest_##lane - 1)

static inline OrrLaneSet
orr_lane_set_of (guint64 lane)
{
  return (OrrLaneSet) 1 << lane;
}

static inline guint
orr_lane_set_count (OrrLaneSet lanes)
{
  return (guint) __builtin_popcountll (lanes);
}
