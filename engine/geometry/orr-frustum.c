#include "geometry/orr-frustum.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* Bounds the rounding of a test in floats, as a share of how far the shape reaches from the frustum's origin.
 * That origin is subtracted first, so the error does not grow with the coordinates. */
#define SLACK 0x1p-20F

OrrFrustum
orr_frustum_from_box (OrrBox box)
{
  OrrVec size = orr_box_get_size (box);

  return (OrrFrustum){ box.min,
                       6,
                       { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { -1, 0, 0 }, { 0, -1, 0 }, { 0, 0, -1 } },
                       { 0, 0, 0, size.x, size.y, size.z } };
}

/* Of a box with rounded edges, which covers both shapes. What is not a number overlaps. */
static OrrOverlap
test_shape (const OrrFrustum *self, OrrVec center, OrrVec half, double radius, guint *planes)
{
  OrrVec offset = orr_vec_sub (center, self->origin);
  guint cuts = 0;

  ORR_FOR_LANES (i, planes ? *planes : orr_frustum_get_planes (self))
    {
      OrrVec normal = self->inward[i];
      double distance = orr_vec_dot (offset, normal) + self->clearance[i];
      double reach =
          radius + orr_vec_dot (half, (OrrVec){ fabs (normal.x), fabs (normal.y), fabs (normal.z) });

      if (distance < -reach)
        return ORR_DISJOINT;
      if (!(distance >= reach))
        cuts |= 1U << i;
    }
  if (planes)
    *planes = cuts;
  return cuts ? ORR_OVERLAPPING : ORR_CONTAINED;
}

gboolean
orr_frustum_equal (const OrrFrustum *a, const OrrFrustum *b)
{
  gboolean is_same = a->n_planes == b->n_planes && orr_vec_equal (a->origin, b->origin);

  for (guint i = 0; is_same && i < a->n_planes; i++)
    is_same = orr_vec_equal (a->inward[i], b->inward[i]) && a->clearance[i] == b->clearance[i];
  return is_same;
}

OrrOverlap
orr_frustum_test_sphere (const OrrFrustum *self, OrrVec center, double radius, guint *planes)
{
  return radius < 0 ? ORR_DISJOINT : test_shape (self, center, (OrrVec){ 0, 0, 0 }, radius, planes);
}

OrrOverlap
orr_frustum_test_box (const OrrFrustum *self, OrrBox box, guint *planes)
{
  if (orr_box_is_empty (box))
    return ORR_DISJOINT;
  return test_shape (self, orr_box_get_center (box), orr_vec_scale (orr_box_get_size (box), 0.5), 0, planes);
}

/* Without a branch, which would be mispredicted half the time. */
static float
round_up (double number)
{
  float rounded = (float) number;
  gint32 bits;

  memcpy (&bits, &rounded, sizeof bits);
  bits += (rounded < number) * (bits < 0 ? -1 : 1);
  memcpy (&rounded, &bits, sizeof bits);
  return rounded;
}

OrrSlimBox
orr_slim_box_make (OrrBox box)
{
  double reach = fabs (box.min.x) + fabs (box.min.y) + fabs (box.min.z) + fabs (box.max.x) +
                 fabs (box.max.y) + fabs (box.max.z);

  if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)
    return ORR_SLIM_BOX_EMPTY;
  if (!(reach < ORR_FAR / 2))
    return (OrrSlimBox){ { -ORR_FAR, -ORR_FAR, -ORR_FAR }, { ORR_FAR, ORR_FAR, ORR_FAR } };
  return (OrrSlimBox){ { -round_up (-box.min.x), -round_up (-box.min.y), -round_up (-box.min.z) },
                       { round_up (box.max.x), round_up (box.max.y), round_up (box.max.z) } };
}

OrrBox
orr_slim_box_widen (OrrSlimBox self)
{
  if (orr_slim_box_is_empty (self))
    return ORR_BOX_EMPTY;
  if (orr_slim_box_is_everywhere (self))
    return ORR_BOX_EVERYWHERE;
  return (OrrBox){ { self.min[0], self.min[1], self.min[2] }, { self.max[0], self.max[1], self.max[2] } };
}

/* The two tests below do the same operations in the same order, so they agree to the bit. */

static guint
test_portably (const OrrSieve *self, const OrrLanes *lanes, const float *radii, guint planes, guint32 *cuts)
{
  float middle[3][ORR_N_LANES], half[3][ORR_N_LANES], margin[ORR_N_LANES] = { 0 };
  guint32 outside[ORR_N_LANES], cut[ORR_N_LANES] = { 0 };
  guint passed = 0;

  for (guint axis = 0; axis < 3; axis++)
    for (guint lane = 0; lane < ORR_N_LANES; lane++)
      {
        float low = lanes->min[axis][lane] - self->origin[axis];
        float high = lanes->max[axis][lane] - self->origin[axis];

        middle[axis][lane] = (high + low) * 0.5F;
        half[axis][lane] = (high - low) * 0.5F;
        margin[lane] += fabsf (middle[axis][lane]) + half[axis][lane];
      }
  for (guint lane = 0; lane < ORR_N_LANES; lane++)
    {
      margin[lane] = margin[lane] * SLACK + (radii ? radii[lane] : 0);
      outside[lane] = lanes->min[0][lane] > lanes->max[0][lane];
    }
  if (radii)
    memset (half, 0, sizeof half);
  ORR_FOR_LANES (i, planes)
    for (guint lane = 0; lane < ORR_N_LANES; lane++)
      {
        const float *normal = self->inward[i];
        float distance = (middle[0][lane] * normal[0] + middle[1][lane] * normal[1]) +
                         (middle[2][lane] * normal[2] + self->clearance[i]);
        float reach = (half[0][lane] * fabsf (normal[0]) + half[1][lane] * fabsf (normal[1])) +
                      (half[2][lane] * fabsf (normal[2]) + margin[lane]);

        outside[lane] |= distance < -reach;
        cut[lane] |= distance >= reach ? 0 : 1U << i;
      }
  memcpy (cuts, cut, sizeof cut);
  for (guint lane = 0; lane < ORR_N_LANES; lane++)
    passed |= (outside[lane] ^ 1) << lane;
  return passed;
}

#ifdef __x86_64__
__attribute__ ((target ("avx2"))) static guint
test_with_avx2 (const OrrSieve *self, const OrrLanes *lanes, const float *radii, guint planes, guint32 *cuts)
{
  __m256 sign = _mm256_set1_ps (-0.0F), margin = _mm256_setzero_ps (), cut = _mm256_setzero_ps ();
  __m256 outside =
      _mm256_cmp_ps (_mm256_loadu_ps (lanes->min[0]), _mm256_loadu_ps (lanes->max[0]), _CMP_GT_OQ);
  __m256 middle[3], half[3];

#pragma GCC unroll 3
  for (guint axis = 0; axis < 3; axis++)
    {
      __m256 low = _mm256_loadu_ps (lanes->min[axis]) - self->origin[axis];
      __m256 high = _mm256_loadu_ps (lanes->max[axis]) - self->origin[axis];

      middle[axis] = (high + low) * 0.5F;
      half[axis] = (high - low) * 0.5F;
      margin += _mm256_andnot_ps (sign, middle[axis]) + half[axis];
    }
  margin *= SLACK;
  if (radii)
    {
      margin += _mm256_loadu_ps (radii);
      half[0] = half[1] = half[2] = _mm256_setzero_ps ();
    }
  ORR_FOR_LANES (i, planes)
    {
      __m256 x = _mm256_set1_ps (self->inward[i][0]);
      __m256 y = _mm256_set1_ps (self->inward[i][1]);
      __m256 z = _mm256_set1_ps (self->inward[i][2]);
      __m256 distance = (middle[0] * x + middle[1] * y) + (middle[2] * z + self->clearance[i]);
      __m256 reach = (half[0] * _mm256_andnot_ps (sign, x) + half[1] * _mm256_andnot_ps (sign, y)) +
                     (half[2] * _mm256_andnot_ps (sign, z) + margin);
      __m256 bit = _mm256_castsi256_ps (_mm256_set1_epi32 (1 << i));

      outside = _mm256_or_ps (outside, _mm256_cmp_ps (distance, -reach, _CMP_LT_OQ));
      cut = _mm256_or_ps (cut, _mm256_andnot_ps (_mm256_cmp_ps (distance, reach, _CMP_GE_OQ), bit));
    }
  _mm256_storeu_si256 ((__m256i_u *) cuts, _mm256_castps_si256 (cut));
  return (guint) _mm256_movemask_ps (outside) ^ 0xff;
}
#endif

OrrSieve
orr_sieve_make (const OrrFrustum *frustum, OrrSieveCode code)
{
  OrrVec origin = frustum->origin;
  OrrSieve self = { .origin = { (float) origin.x, (float) origin.y, (float) origin.z },
                    .test = test_portably };
  OrrVec shift = { self.origin[0] - origin.x, self.origin[1] - origin.y, self.origin[2] - origin.z };

  for (guint i = 0; i < frustum->n_planes; i++)
    {
      self.inward[i][0] = (float) frustum->inward[i].x;
      self.inward[i][1] = (float) frustum->inward[i].y;
      self.inward[i][2] = (float) frustum->inward[i].z;
      self.clearance[i] = (float) (frustum->clearance[i] + orr_vec_dot (shift, frustum->inward[i]));
    }
#ifdef __x86_64__
  if (code == ORR_SIEVE_FASTEST && __builtin_cpu_supports ("avx2") && !g_getenv ("ORRERY_NO_SIMD"))
    self.test = test_with_avx2;
#endif
  return self;
}
