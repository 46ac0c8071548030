#pragma once

#include "geometry/orr-vec.h"

#define ORR_MAX_PLANES 6
#define ORR_N_LANES 8

/* A box that reaches farther than this, or is not a number, counts as being everywhere. */
#define ORR_FAR 0x1p60F
#define ORR_BOX_EVERYWHERE ((OrrBox){ { -INFINITY, -INFINITY, -INFINITY }, { INFINITY, INFINITY, INFINITY } })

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

/* The six sides of @box, which must be finite. It turns any search by frustum into a search by box. */
OrrFrustum orr_frustum_from_box (OrrBox box);

gboolean orr_frustum_equal (const OrrFrustum *a, const OrrFrustum *b);

/* A bit for each plane. */
static inline guint
orr_frustum_get_planes (const OrrFrustum *self)
{
  return (1U << self->n_planes) - 1;
}

/* These test the @planes given, and leave there those that cut the shape, since what lies within the shape
 * need be tested against no others. NULL stands for all. */
OrrOverlap orr_frustum_test_sphere (const OrrFrustum *self, OrrVec center, double radius, guint *planes);
OrrOverlap orr_frustum_test_box (const OrrFrustum *self, OrrBox box, guint *planes);

/* A box in half the memory, rounded outward. */
typedef struct
{
  float min[3], max[3];
} OrrSlimBox;

#define ORR_SLIM_BOX_EMPTY ((OrrSlimBox){ { ORR_FAR, ORR_FAR, ORR_FAR }, { -ORR_FAR, -ORR_FAR, -ORR_FAR } })

OrrSlimBox orr_slim_box_make (OrrBox box);
OrrBox orr_slim_box_widen (OrrSlimBox self);

static inline gboolean
orr_slim_box_is_empty (OrrSlimBox self)
{
  return self.min[0] > self.max[0];
}

static inline gboolean
orr_slim_box_is_everywhere (OrrSlimBox self)
{
  return self.min[0] == -ORR_FAR;
}

static inline gboolean
orr_slim_box_equal (OrrSlimBox a, OrrSlimBox b)
{
  return a.min[0] == b.min[0] && a.min[1] == b.min[1] && a.min[2] == b.min[2] && a.max[0] == b.max[0] &&
         a.max[1] == b.max[1] && a.max[2] == b.max[2];
}

/* Slim boxes side by side, to be tested at once. */
typedef struct
{
  float min[3][ORR_N_LANES], max[3][ORR_N_LANES];
} OrrLanes;

/* Runs a statement with @lane set to each bit of @mask in turn. */
#define ORR_FOR_LANES(lane, mask)                                                                            \
  for (guint lane##_left = (mask), lane; lane##_left && ((lane) = __builtin_ctz (lane##_left), TRUE);        \
       lane##_left &= lane##_left - 1)

static inline OrrSlimBox
orr_lanes_get (const OrrLanes *self, guint lane)
{
  return (OrrSlimBox){ { self->min[0][lane], self->min[1][lane], self->min[2][lane] },
                       { self->max[0][lane], self->max[1][lane], self->max[2][lane] } };
}

static inline void
orr_lanes_set (OrrLanes *self, guint lane, OrrSlimBox box)
{
  for (guint axis = 0; axis < 3; axis++)
    {
      self->min[axis][lane] = box.min[axis];
      self->max[axis][lane] = box.max[axis];
    }
}

/* A frustum made ready for testing lanes. Rounding never turns a verdict from overlapping to another. */
typedef struct _OrrSieve OrrSieve;

struct _OrrSieve
{
  float origin[3];
  float inward[ORR_MAX_PLANES][3];
  float clearance[ORR_MAX_PLANES];

  /* Returns a bit for each lane that is neither empty nor outside one of @planes, and sets @cuts to those of
   * @planes that cut it. With @radii, the shapes are spheres about the middles of the boxes. */
  guint (*test) (const OrrSieve *self, const OrrLanes *lanes, const float *radii, guint planes,
                 guint32 cuts[ORR_N_LANES]);
};

typedef enum
{
  ORR_SIEVE_FASTEST, /* that this processor has, unless ORRERY_NO_SIMD is set */
  ORR_SIEVE_PORTABLE /* with the same verdicts */
} OrrSieveCode;

OrrSieve orr_sieve_make (const OrrFrustum *frustum, OrrSieveCode code);
