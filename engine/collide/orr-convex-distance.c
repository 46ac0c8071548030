#include "collide/orr-convex.h"

/* Gilbert, Johnson and Keerthi's search for the point nearest to the origin among all differences of a point
 * of one shape and a point of the other. Each simplex is solved in an orthogonal basis, and the nearest point
 * is made from its normal, so that the direction stays true at a nanometre from a face of a kilometre. */

#define MAX_ROUNDS 128
#define MAX_STALLS 32
#define PRECISION 0x1p-46

typedef struct
{
  OrrVec points[4], on_a[4];
  guint count, n_stalls;

  /* The answer. */
  OrrVec from, between;
  double squared;
} Simplex;

/* The nearest point of a simplex, as a weighted sum of its corners. */
typedef struct
{
  OrrVec point;
  double squared;
  double weights[4];
} Nearest;

static inline void
try_corner (const OrrVec *points, guint i, Nearest *best)
{
  double squared = orr_vec_dot (points[i], points[i]);

  if (squared < best->squared)
    {
      *best = (Nearest){ points[i], squared };
      best->weights[i] = 1;
    }
}

/* What is left of @v across @edge, whose squared length is 1 / @inverse. The second pass removes the rounding
 * of the first. */
static inline OrrVec
reject (OrrVec v, OrrVec edge, double inverse)
{
  v = orr_vec_madd (v, edge, -orr_vec_dot (v, edge) * inverse);
  return orr_vec_madd (v, edge, -orr_vec_dot (v, edge) * inverse);
}

static void
try_edge (const OrrVec *points, guint i, guint j, Nearest *best)
{
  OrrVec edge = orr_vec_sub (points[j], points[i]), point;
  double along = -orr_vec_dot (points[i], edge), whole = orr_vec_dot (edge, edge);

  if (along <= 0 || along >= whole)
    {
      try_corner (points, along <= 0 ? i : j, best);
      return;
    }
  point = reject (points[i], edge, 1 / whole);
  if (orr_vec_dot (point, point) < best->squared)
    {
      *best = (Nearest){ point, orr_vec_dot (point, point) };
      best->weights[j] = along / whole;
      best->weights[i] = 1 - best->weights[j];
    }
}

/* The plane of two edges from one corner. */
typedef struct
{
  OrrVec first, second, across, normal;
  double first_inverse, across_inverse;
} Basis;

/* With edges in one line, what follows from it is not a number. */
static inline Basis
make_basis (OrrVec corner, OrrVec first, OrrVec second)
{
  Basis self = { orr_vec_sub (first, corner), orr_vec_sub (second, corner) };

  self.first_inverse = 1 / orr_vec_dot (self.first, self.first);
  self.across = reject (self.second, self.first, self.first_inverse);
  self.across_inverse = 1 / orr_vec_dot (self.across, self.across);
  self.normal = orr_vec_cross (self.first, self.across);
  return self;
}

/* How much of each edge makes @v, as seen along the normal. */
static inline void
resolve (const Basis *self, OrrVec v, double *first, double *second)
{
  *second = orr_vec_dot (reject (v, self->first, self->first_inverse), self->across) * self->across_inverse;
  *first = orr_vec_dot (orr_vec_madd (v, self->second, -*second), self->first) * self->first_inverse;
}

/* The newest corner is @k, here and as @j above: its weight may be tiny, so it must not be a remainder. The
 * edge without it was tried in an earlier round. */
static void
try_triangle (const OrrVec *points, guint i, guint j, guint k, Nearest *best)
{
  Basis basis = make_basis (points[i], points[j], points[k]);
  double first, second;
  OrrVec point;

  resolve (&basis, orr_vec_scale (points[i], -1), &first, &second);
  if (!(first >= 0 && second >= 0 && first + second <= 1))
    {
      try_edge (points, i, k, best);
      try_edge (points, j, k, best);
      return;
    }
  point = orr_vec_scale (basis.normal,
                         orr_vec_dot (basis.normal, points[i]) * basis.first_inverse * basis.across_inverse);
  if (orr_vec_dot (point, point) < best->squared)
    {
      *best = (Nearest){ point, orr_vec_dot (point, point) };
      best->weights[i] = 1 - first - second;
      best->weights[j] = first;
      best->weights[k] = second;
    }
}

static void
try_tetrahedron (const OrrVec *points, Nearest *best)
{
  Basis basis = make_basis (points[0], points[1], points[2]);
  OrrVec rise = orr_vec_sub (points[3], points[0]);
  double weights[4] = { [3] = -orr_vec_dot (basis.normal, points[0]) / orr_vec_dot (basis.normal, rise) };

  resolve (&basis, orr_vec_sub (orr_vec_scale (rise, -weights[3]), points[0]), &weights[1], &weights[2]);
  weights[0] = 1 - weights[1] - weights[2] - weights[3];
  if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0 && weights[3] >= 0)
    {
      *best = (Nearest){ .weights = { weights[0], weights[1], weights[2], weights[3] } };
      return;
    }
  for (guint i = 0; i < 3; i++)
    try_triangle (points, i, (i + 1) % 3, 3, best);
}

/* Keeps it as the answer, if it is the best so far. */
static void
keep (Simplex *self, const Nearest *nearest)
{
  if (!(nearest->squared < self->squared))
    return;
  self->squared = nearest->squared;
  self->between = nearest->point;
  self->from = self->on_a[0];
  for (guint i = 1; i < self->count; i++)
    self->from = orr_vec_madd (self->from, orr_vec_sub (self->on_a[i], self->on_a[0]), nearest->weights[i]);
}

/* Takes in the corner after the last, and drops those that then count for nothing. FALSE if that is no use.
 */
static gboolean
grow (Simplex *self, Nearest *nearest)
{
  Nearest best = { .squared = INFINITY };
  guint kept = 0;

  if (self->count == 0)
    try_corner (self->points, 0, &best);
  else if (self->count == 1)
    try_edge (self->points, 0, 1, &best);
  else if (self->count == 2)
    try_triangle (self->points, 0, 1, 2, &best);
  else
    try_tetrahedron (self->points, &best);
  if (best.weights[self->count] == 0)
    return FALSE;

  /* Beside a long edge the gain may be lost in rounding, and yet the way on leads through here. */
  if (best.squared >= nearest->squared)
    {
      keep (self, nearest);
      if (++self->n_stalls == MAX_STALLS)
        return FALSE;
    }
  for (guint i = 0; i <= self->count; i++)
    if (best.weights[i] > 0)
      {
        self->points[kept] = self->points[i];
        self->on_a[kept] = self->on_a[i];
        best.weights[kept++] = best.weights[i];
      }
  self->count = kept;
  *nearest = best;
  return TRUE;
}

static inline OrrVec
support_hull (const OrrConvex *first, const OrrConvex *later, OrrVec direction)
{
  OrrVec point = orr_convex_support (first, direction), other;

  if (!later)
    return point;
  other = orr_convex_support (later, direction);
  return orr_vec_dot (orr_vec_sub (other, point), direction) > 0 ? other : point;
}

static void
report (const Simplex *simplex, double margin_a, double margin_b, OrrProximity *found)
{
  double length = sqrt (simplex->squared), margins = margin_a + margin_b;

  found->distance = MAX (length - margins, 0);
  found->normal = orr_vec_scale (simplex->between, length > 0 ? 1 / length : 0);
  found->points[0] =
      orr_vec_madd (simplex->from, found->normal, length < margins ? length * margin_a / margins : margin_a);
  found->points[1] = orr_vec_madd (found->points[0], found->normal, found->distance);
}

gboolean
orr_convex_measure (const OrrConvex *a, const OrrConvex *b, const OrrConvex *later, double limit,
                    double enough, OrrProximity *found)
{
  double margins = a->margin + b->margin;
  double far = (limit + margins) * (limit + margins), near = (enough + margins) * (enough + margins);
  Nearest nearest = { orr_vec_sub (b->middle, a->middle), INFINITY };
  Simplex simplex;

  simplex.count = simplex.n_stalls = 0;
  simplex.from = simplex.between = (OrrVec){ 0 };
  simplex.squared = INFINITY;
  for (guint round = 0; round < MAX_ROUNDS; round++)
    {
      OrrVec toward = nearest.point, on_a = orr_convex_support (a, toward);
      OrrVec point = orr_vec_sub (support_hull (b, later, orr_vec_scale (toward, -1)), on_a);
      double least = orr_vec_dot (point, toward), squared = orr_vec_dot (toward, toward);
      double gain = squared - least;

      if (least > 0 && least * least > far * squared)
        return FALSE;
      if (round > 0 &&
          (gain <= 0 || gain * gain <= PRECISION * PRECISION * squared * orr_vec_dot (point, point)))
        break;
      simplex.points[simplex.count] = point;
      simplex.on_a[simplex.count] = on_a;
      if (!grow (&simplex, &nearest) || simplex.count == 4 || nearest.squared <= near)
        break;
    }
  keep (&simplex, &nearest);
  if (simplex.count == 0 || simplex.squared > far)
    return FALSE;
  if (found)
    report (&simplex, a->margin, b->margin, found);
  return TRUE;
}

gboolean
orr_convex_is_near (const OrrConvex *a, const OrrConvex *b, double gap)
{
  return orr_convex_measure (a, b, NULL, gap, gap, NULL);
}

OrrVec
orr_convex_project (const OrrConvex *self, OrrVec point)
{
  OrrConvex dot = orr_convex_make_point (point);
  OrrProximity found;

  return orr_convex_measure (self, &dot, NULL, INFINITY, 0, &found) ? found.points[0] : point;
}

/* Distance is convex along a line, so Newton's steps never overshoot. */
double
orr_convex_cast (const OrrConvex *a, const OrrConvex *b, OrrVec way, double gap, double limit, OrrVec *normal)
{
  double blur = PRECISION * (orr_vec_length (a->middle) + orr_vec_length (b->middle) +
                             orr_convex_get_radius (a) + orr_convex_get_radius (b));
  double along = 0;

  for (guint round = 0; round < MAX_ROUNDS; round++)
    {
      OrrConvex moved = orr_convex_shift (b, orr_vec_scale (way, along));
      OrrProximity found;
      double closing;

      if (!orr_convex_measure (a, &moved, NULL, INFINITY, gap + 4 * blur, &found))
        return INFINITY;
      if (found.distance <= gap + 4 * blur)
        break;
      closing = -orr_vec_dot (found.normal, way);
      if (!(closing > 0) || found.distance - gap > (limit - along) * closing + blur)
        return INFINITY;
      along += (found.distance - gap) / closing;
      *normal = found.normal;
    }
  return along;
}
