#pragma once

#include "geometry/orr-catch.h"

/* Random boxes and frustums about @center, and the plain ways to judge them. */

static inline OrrVec
orr_test_pick_point (GRand *rand, OrrVec center, double reach)
{
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = g_rand_double_range (rand, -reach, reach);
  return orr_vec_add (center, orr_vec_load (parts));
}

/* Mostly small ones, with some that are points, flat, huge, empty or everywhere. */
static inline OrrBox
orr_test_pick_box (GRand *rand, OrrVec center, double reach)
{
  int kind = g_rand_int_range (rand, 0, 100);
  OrrVec corner = orr_test_pick_point (rand, center, reach);
  OrrVec size = orr_test_pick_point (rand, (OrrVec){ 1, 1, 1 }, 1);

  if (kind < 5)
    return kind == 0 ? ORR_BOX_EVERYWHERE : ORR_BOX_EMPTY;
  if (kind < 10)
    return (OrrBox){ center, center };
  if (kind < 20)
    corner.z = center.z, size.z = 0;
  return (OrrBox){ corner, orr_vec_madd (corner, size, kind > 96 ? reach : reach / 50) };
}

/* A pyramid without a base, a tube or a box. */
static inline OrrFrustum
orr_test_pick_frustum (GRand *rand, OrrVec center, double reach)
{
  OrrFrustum self = { .origin = orr_test_pick_point (rand, center, reach), .n_planes = 4 };
  OrrQuat turn = orr_quat_from_degrees (orr_test_pick_point (rand, (OrrVec){ 0, 0, 0 }, 180));
  int kind = g_rand_int_range (rand, 0, 4);
  double slope = kind == 1 ? 0 : g_rand_double_range (rand, 0.05, 2);

  if (kind == 0)
    return orr_frustum_from_box (
        (OrrBox){ orr_vec_madd (self.origin, (OrrVec){ 1, 1, 1 }, -2 * slope * reach),
                  orr_vec_madd (self.origin, (OrrVec){ 1, 1, 1 }, slope * reach) });
  for (guint i = 0; i < 4; i++)
    {
      double side = i % 2 ? 1 : -1;

      self.inward[i] =
          orr_quat_apply (turn, orr_vec_normalize ((OrrVec){ i < 2 ? side : 0, i < 2 ? 0 : side, slope }));
      self.clearance[i] = kind == 1 ? reach / 3 : 0;
    }
  return self;
}

/* By its eight corners, with the planes moved outward by @margin. */
static inline OrrOverlap
orr_test_judge_box (const OrrFrustum *frustum, OrrBox box, double margin)
{
  OrrOverlap verdict = ORR_CONTAINED;

  if (orr_box_is_empty (box) || isinf (box.min.x))
    return orr_box_is_empty (box) ? ORR_DISJOINT : ORR_OVERLAPPING;
  for (guint plane = 0; plane < frustum->n_planes; plane++)
    {
      guint n_inside = 0;

      for (guint i = 0; i < 8; i++)
        n_inside += orr_vec_dot (orr_vec_sub (orr_box_get_corner (box, i), frustum->origin),
                                 frustum->inward[plane]) >= -frustum->clearance[plane] - margin;
      if (n_inside == 0)
        return ORR_DISJOINT;
      if (n_inside < 8)
        verdict = ORR_OVERLAPPING;
    }
  return verdict;
}

/* A verdict for each of @count items, none of which may have been found twice. */
static inline guint8 *
orr_test_read_catch (const OrrCatch *found, guint count)
{
  guint8 *verdicts = g_new0 (guint8, count);
  guint n_items = 0;

  for (guint i = 0; i < found->n_hauls; i++)
    for (guint j = 0; j < found->hauls[i].count; j++, n_items++)
      {
        guint32 item = found->hauls[i].items[j];

        g_assert_cmpuint (item, <, count);
        g_assert_cmpint (verdicts[item], ==, ORR_DISJOINT);
        verdicts[item] = found->hauls[i].is_contained ? ORR_CONTAINED : ORR_OVERLAPPING;
      }
  g_assert_cmpuint (n_items, ==, found->n_items);
  return verdicts;
}
