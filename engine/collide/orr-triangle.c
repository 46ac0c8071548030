#include "collide/orr-triangle.h"

/* A search for a separating axis. Any vector is a fair candidate, however it was rounded, so only the
 * projections need an error bound. The closest points of two triangles lie on a face and a corner, two edges,
 * an edge and a corner, or two corners; the line between them is therefore among the candidates. */

typedef struct
{
  OrrVec corners[2][3]; /* from the first of all */
  OrrVec edges[2][3];
  double tolerance;
} Pair;

/* Kahan's a * b - c * d, which is accurate even where the two nearly cancel. An explicit fma() gives the same
 * on every processor. */
static inline double
subtract_products (double a, double b, double c, double d)
{
  double rounded = c * d;

  return fma (a, b, -rounded) - fma (c, d, -rounded);
}

/* It stays square to both, even if they are almost parallel. */
static OrrVec
cross (OrrVec a, OrrVec b)
{
  return (OrrVec){ subtract_products (a.y, b.z, a.z, b.y), subtract_products (a.z, b.x, a.x, b.z),
                   subtract_products (a.x, b.y, a.y, b.x) };
}

static inline gboolean
separates (const Pair *self, OrrVec axis)
{
  double margin = 2 * self->tolerance * (fabs (axis.x) + fabs (axis.y) + fabs (axis.z)) + DBL_MIN;
  double min[2], max[2];

  for (guint i = 0; i < 2; i++)
    {
      double p = orr_vec_dot (axis, self->corners[i][0]);
      double q = orr_vec_dot (axis, self->corners[i][1]);
      double r = orr_vec_dot (axis, self->corners[i][2]);

      min[i] = MIN (MIN (p, q), r);
      max[i] = MAX (MAX (p, q), r);
    }
  return min[0] - max[1] > margin || min[1] - max[0] > margin;
}

/* Along its normal, or that of one of its edges within its plane. */
static gboolean
face_separates (const Pair *self, guint side)
{
  const OrrVec *edges = self->edges[side];
  OrrVec normal = cross (edges[0], edges[1]);

  return separates (self, normal) || separates (self, orr_vec_cross (normal, edges[0])) ||
         separates (self, orr_vec_cross (normal, edges[1])) ||
         separates (self, orr_vec_cross (normal, edges[2]));
}

/* Along the line from corner @i of the first to corner @j of the second, or its part that is square to the
 * edge that starts at either. */
static gboolean
corners_separate (const Pair *self, guint i, guint j)
{
  OrrVec between = orr_vec_sub (self->corners[1][j], self->corners[0][i]);

  return separates (self, between) ||
         separates (self, orr_vec_cross (cross (between, self->edges[0][i]), self->edges[0][i])) ||
         separates (self, orr_vec_cross (cross (between, self->edges[1][j]), self->edges[1][j]));
}

gboolean
orr_triangles_touch (const OrrVec a[3], const OrrVec b[3], double tolerance)
{
  Pair pair = { .tolerance = tolerance };

  for (guint i = 0; i < 3; i++)
    {
      if (orr_vec_equal (a[i], b[0]) || orr_vec_equal (a[i], b[1]) || orr_vec_equal (a[i], b[2]))
        return TRUE;
      pair.corners[0][i] = orr_vec_sub (a[i], a[0]);
      pair.corners[1][i] = orr_vec_sub (b[i], a[0]);
      pair.edges[0][i] = orr_vec_sub (a[(i + 1) % 3], a[i]);
      pair.edges[1][i] = orr_vec_sub (b[(i + 1) % 3], b[i]);
    }
  if (face_separates (&pair, 0) || face_separates (&pair, 1))
    return FALSE;
  for (guint i = 0; i < 9; i++)
    if (separates (&pair, cross (pair.edges[0][i / 3], pair.edges[1][i % 3])))
      return FALSE;
  for (guint i = 0; i < 9; i++)
    if (corners_separate (&pair, i / 3, i % 3))
      return FALSE;
  return TRUE;
}
