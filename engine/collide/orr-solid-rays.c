#include "collide/orr-descent.h"

/* A ray through triangles. Seen along it, an edge is on the same side for both of its triangles, so no ray
 * slips between them. */
typedef struct
{
  OrrVec origin, direction; /* a unit vector */
  OrrVec across[3];
  double nearest;
  OrrVec normal; /* there */
  int crossings; /* outward less inward; each counts twice, or once on an edge */
} Piercer;

static gboolean
pierce_triangle (OrrDescent *descent, const OrrPieces *pieces)
{
  Piercer *self = descent->data;
  const OrrVec *corners = pieces->a->corners;
  double shares[3], sum = 0, distance = 0;
  OrrVec seen[3];

  for (guint i = 0; i < 3; i++)
    {
      OrrVec offset = orr_vec_sub (corners[i], self->origin);

      seen[i] = (OrrVec){ orr_vec_dot (offset, self->across[0]), orr_vec_dot (offset, self->across[1]),
                          orr_vec_dot (offset, self->direction) };
    }
  for (guint i = 0; i < 3; i++)
    {
      shares[i] = orr_vec_cross (seen[(i + 1) % 3], seen[(i + 2) % 3]).z;
      sum += shares[i];
      distance += shares[i] * seen[i].z;
    }
  distance /= sum;
  if (sum == 0 || shares[0] * sum < 0 || shares[1] * sum < 0 || shares[2] * sum < 0 || distance < 0)
    return TRUE;
  self->crossings += (sum > 0 ? 1 : -1) * (shares[0] == 0 || shares[1] == 0 || shares[2] == 0 ? 1 : 2);
  if (distance < self->nearest)
    {
      self->nearest = distance;
      self->normal = orr_convex_get_area (pieces->a);
    }
  return TRUE;
}

static Piercer
pierce (const OrrSolid *solid, OrrVec origin, OrrVec direction, double limit)
{
  Piercer self = { origin, direction, .nearest = INFINITY };
  OrrVec middle;
  double radius = orr_solid_get_sphere (solid, &middle);
  double abreast = orr_vec_dot (orr_vec_sub (middle, origin), direction);
  double first = fmax (abreast - radius, 0), last = fmin (abreast + radius, limit);
  OrrSolid line =
      orr_solid_make_line (orr_vec_madd (origin, direction, first), orr_vec_madd (origin, direction, last));
  OrrDescent descent = { solid, &line, .func = pierce_triangle,
                         .limit = orr_solid_get_tolerance (solid, &line), .data = &self };

  orr_quat_get_axes (orr_quat_aim (orr_vec_scale (direction, direction.z < 0 ? -1 : 1)), self.across);
  if (first <= last)
    orr_descend (&descent);
  return self;
}

static guint64
hash_corner (OrrVec corner)
{
  double parts[3] = { corner.x + 0.0, corner.y + 0.0, corner.z + 0.0 }; /* without the sign of zero */
  guint64 hash = 0, bits;

  for (guint i = 0; i < 3; i++)
    {
      memcpy (&bits, &parts[i], sizeof bits);
      hash = (hash ^ bits ^ bits >> 29) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      hash ^= hash >> 32;
    }
  return hash;
}

static guint64
hash_edge (guint64 from, guint64 to)
{
  return from * (to << 32 | to >> 32);
}

/* Whether each edge is run along as often in one direction as in the other, by a sum in which they cancel. */
static gboolean
check_closure (const OrrDopTree *tree)
{
  guint64 sum = 0;

  for (guint32 place = 0; place < tree->n_leaves * ORR_DOP_WIDTH; place++)
    {
      const OrrDopLeaf *leaf = &tree->leaves[place / ORR_DOP_WIDTH];
      guint64 hashes[3];

      if (leaf->triangles[place % ORR_DOP_WIDTH] == ORR_DOP_NO_TRIANGLE)
        continue;
      for (guint i = 0; i < 3; i++)
        hashes[i] = hash_corner (orr_dop_leaf_get_corner (leaf, place % ORR_DOP_WIDTH, i));
      for (guint i = 0; i < 3; i++)
        sum += hash_edge (hashes[i], hashes[(i + 1) % 3]) - hash_edge (hashes[(i + 1) % 3], hashes[i]);
    }
  return sum == 0;
}

static gboolean
is_closed (const OrrSolid *self)
{
  OrrDopTree *tree = (OrrDopTree *) self->body.tree;

  /* The seams of these do not meet to the last bit. */
  if (self->primitive < ORR_N_PRIMITIVES)
    return self->primitive != ORR_MESH_RING;
  if (g_atomic_int_get (&tree->closure) == 0)
    g_atomic_int_set (&tree->closure, check_closure (tree) ? 1 : -1);
  return g_atomic_int_get (&tree->closure) > 0;
}

static gboolean
is_in_box (const OrrSolid *self, OrrVec point)
{
  OrrVec middle,
      size = orr_vec_abs (orr_vec_stretch (orr_box_get_size (self->body.tree->box), self->body.scale));
  OrrVec offset;

  orr_solid_get_sphere (self, &middle);
  offset = orr_vec_abs (
      orr_quat_apply (orr_quat_conjugate (self->body.pose.rotation), orr_vec_sub (point, middle)));
  return 2 * offset.x < size.x && 2 * offset.y < size.y && 2 * offset.z < size.z;
}

gboolean
orr_solid_encloses (const OrrSolid *self, OrrVec point)
{
  /* No design has corners in a row along this. */
  OrrVec askew = orr_vec_normalize ((OrrVec){ G_LN2, G_SQRT2, G_E });

  return is_in_box (self, point) && is_closed (self) && pierce (self, point, askew, INFINITY).crossings != 0;
}

gboolean
orr_solid_contains (const OrrSolid *self, OrrVec point)
{
  OrrSolid dot = orr_solid_make_line (point, point);

  return orr_solid_touch (self, &dot, 0, NULL);
}

/* In metres along a unit @direction. */
static double
cast (const OrrSolid *self, OrrVec origin, OrrVec direction, double limit, OrrVec *normal)
{
  OrrConvex convex, dot = orr_convex_make_point (origin);
  Piercer piercer;

  if (!self->body.tree)
    {
      orr_convex_init (&convex, self, 0);
      return orr_convex_cast (&convex, &dot, direction, 0, limit, normal);
    }
  if (orr_solid_encloses (self, origin))
    return 0;
  piercer = pierce (self, origin, direction, limit);
  if (isinf (piercer.nearest) || piercer.nearest > limit)
    return INFINITY;
  *normal = orr_vec_normalize (
      orr_vec_scale (piercer.normal, orr_vec_dot (piercer.normal, direction) > 0 ? -1 : 1));
  return piercer.nearest;
}

double
orr_solid_cast (const OrrSolid *self, OrrRay ray, double limit, OrrVec *normal)
{
  double length = orr_vec_length (ray.direction), distance = INFINITY;
  OrrVec direction = orr_vec_normalize (ray.direction), facing = orr_vec_scale (direction, -1);

  if (!orr_solid_is_sound (self) || !isfinite (length + orr_vec_length (ray.origin)))
    return INFINITY;
  if (length > 0)
    distance = cast (self, ray.origin, direction, limit * length, &facing) / length;
  else if (orr_solid_contains (self, ray.origin))
    distance = 0;
  if (normal)
    *normal = facing;
  return distance;
}
