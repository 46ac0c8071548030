#pragma once

#include "geometry/orr-vec.h"

#define ORR_MAX_PLANES 6

typedef enum
{
  ORR_DISJOINT,
  ORR_OVERLAPPING,
  ORR_CONTAINED
} OrrOverlap;

/* A point p is inside while (p - origin) · inward + clearance is at least 0 for each plane. */
typedef struct
{
  OrrVec origin;
  guint n_planes;
  OrrVec inward[ORR_MAX_PLANES]; /* unit vectors */
  double clearance[ORR_MAX_PLANES];
} OrrFrustum;
