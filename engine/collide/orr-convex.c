#include "collide/orr-convex.h"

/* Balls, capsules and sheets become boxes, for which a search ends after a few exact steps. */
static void
simplify (OrrConvex *self)
{
  OrrVec size = orr_vec_abs (self->half);
  gboolean is_rounded = (self->form == ORR_MESH_SPHERE && size.x == size.z) ||
                        (self->form == ORR_MESH_CAPSULE && size.x <= size.z);

  if (is_rounded && size.x == size.y)
    {
      self->margin = size.x;
      self->half = (OrrVec){ 0, 0, size.z - size.x };
      self->form = ORR_MESH_BLOCK;
    }
  else if (self->form == ORR_MESH_PLANE || self->form == ORR_MESH_TILE)
    {
      self->middle = orr_vec_madd (self->middle, self->axes[2],
                                   self->form == ORR_MESH_TILE ? self->half.z : -self->half.z);
      self->half.z = 0;
      self->form = ORR_MESH_BLOCK;
    }
}

void
orr_convex_init (OrrConvex *self, const OrrSolid *solid, guint32 place)
{
  if (solid->body.tree)
    {
      OrrDopMap map = orr_body_get_map (&solid->body);

      orr_convex_init_triangle (self, solid->body.tree, &map, place);
      return;
    }
  self->form = solid->primitive;
  self->middle = solid->body.pose.position;
  self->half = orr_vec_scale (solid->body.scale, 0.5);
  self->margin = 0;
  orr_quat_get_axes (solid->body.pose.rotation, self->axes);
  simplify (self);
}

void
orr_convex_init_triangle (OrrConvex *self, const OrrDopTree *tree, const OrrDopMap *map, guint32 place)
{
  const OrrDopLeaf *leaf = &tree->leaves[place / ORR_DOP_WIDTH];

  for (guint i = 0; i < 3; i++)
    self->corners[i] = orr_dop_map_apply (map, orr_dop_leaf_get_corner (leaf, place % ORR_DOP_WIDTH, i));
  self->form = ORR_CONVEX_TRIANGLE;
  self->middle = orr_vec_scale (
      orr_vec_add (orr_vec_add (self->corners[0], self->corners[1]), self->corners[2]), 1.0 / 3);
  self->half = (OrrVec){ 0 };
  self->margin = 0;
}

OrrConvex
orr_convex_make_point (OrrVec point)
{
  return (OrrConvex){ .form = ORR_CONVEX_TRIANGLE, .middle = point, .corners = { point, point, point } };
}

OrrConvex
orr_convex_shift (const OrrConvex *self, OrrVec by)
{
  OrrConvex shifted = *self;

  shifted.middle = orr_vec_add (self->middle, by);
  for (guint i = 0; i < 3 && self->form == ORR_CONVEX_TRIANGLE; i++)
    shifted.corners[i] = orr_vec_add (self->corners[i], by);
  return shifted;
}

static inline double
get_side (double value)
{
  return copysign (1, value);
}

/* @base is the farthest point of the floor, whose height is not set yet. */
static OrrVec
support_spire (OrrVec base, OrrVec toward)
{
  base.z = -1;
  return orr_vec_dot (base, toward) > toward.z ? base : (OrrVec){ 0, 0, 1 };
}

/* Within the cube from -1 to 1. */
static inline OrrVec
support_form (const OrrConvex *self, OrrVec toward)
{
  OrrVec corner = { get_side (toward.x), get_side (toward.y), get_side (toward.z) }, round, size;
  double end;

  switch (self->form)
    {
    case ORR_MESH_SPHERE:
      return orr_vec_normalize (toward);
    case ORR_MESH_CYLINDER:
    case ORR_MESH_ROD:
      round = orr_vec_normalize ((OrrVec){ toward.x, toward.y, 0 });
      return (OrrVec){ round.x, round.y, corner.z };
    case ORR_MESH_CONE:
      return support_spire (orr_vec_normalize ((OrrVec){ toward.x, toward.y, 0 }), toward);
    case ORR_MESH_PYRAMID:
      return support_spire (corner, toward);
    case ORR_MESH_DOME:
      round = orr_vec_normalize ((OrrVec){ toward.x, toward.y, 2 * MAX (toward.z, 0) });
      return (OrrVec){ round.x, round.y, 2 * round.z - 1 };
    case ORR_MESH_CAPSULE:
      size = orr_vec_abs (self->half);
      end = size.z > MIN (size.x, size.y) ? MIN (size.x, size.y) / size.z : 1;
      round = orr_vec_normalize ((OrrVec){ toward.x, toward.y, end * toward.z });
      return (OrrVec){ round.x, round.y, corner.z * (1 - end) + end * round.z };
    case ORR_MESH_WEDGE: /* a box without the edge at low X and high Z */
      if (corner.x < 0 && corner.z > 0)
        corner.x = corner.z = get_side (toward.x + toward.z);
      return corner;
    default:
      return corner;
    }
}

OrrVec
orr_convex_support (const OrrConvex *self, OrrVec direction)
{
  OrrVec along = { orr_vec_dot (self->axes[0], direction), orr_vec_dot (self->axes[1], direction),
                   orr_vec_dot (self->axes[2], direction) };
  OrrVec local, offset;

  if (self->form == ORR_CONVEX_TRIANGLE)
    return self->corners[along.z > MAX (along.x, along.y) ? 2 : along.y > along.x];
  local = orr_vec_stretch (support_form (self, orr_vec_stretch (along, self->half)), self->half);
  offset = orr_vec_madd (orr_vec_scale (self->axes[0], local.x), self->axes[1], local.y);
  return orr_vec_add (self->middle, orr_vec_madd (offset, self->axes[2], local.z));
}

double
orr_convex_reach (const OrrConvex *self, OrrVec direction)
{
  return orr_vec_dot (orr_convex_support (self, direction), direction) + self->margin;
}

double
orr_convex_get_radius (const OrrConvex *self)
{
  double radius = orr_vec_length (self->half) + self->margin;

  for (guint i = 0; i < 3 && self->form == ORR_CONVEX_TRIANGLE; i++)
    radius = fmax (radius, orr_vec_distance (self->corners[i], self->middle));
  return radius;
}

OrrVec
orr_convex_find_core (const OrrConvex *self, OrrVec point)
{
  OrrVec normal, best = self->middle;
  double least = INFINITY;

  if (self->form != ORR_CONVEX_TRIANGLE)
    return orr_vec_project (point, orr_vec_madd (self->middle, self->axes[2], -self->half.z),
                            orr_vec_madd (self->middle, self->axes[2], self->half.z));
  normal = orr_convex_get_area (self);
  for (guint i = 0; i < 3; i++)
    {
      OrrVec first = self->corners[i], last = self->corners[(i + 1) % 3], offset;

      if (orr_vec_dot (orr_vec_cross (orr_vec_sub (last, first), orr_vec_sub (point, first)), normal) > 0)
        continue;
      offset = orr_vec_sub (orr_vec_project (point, first, last), point);
      if (orr_vec_dot (offset, offset) < least)
        {
          least = orr_vec_dot (offset, offset);
          best = orr_vec_add (point, offset);
        }
    }
  if (isfinite (least))
    return best;
  normal = orr_vec_normalize (normal);
  return orr_vec_madd (point, normal, orr_vec_dot (orr_vec_sub (self->middle, point), normal));
}

/* The directions in which its faces look, as far as it has some. */
static guint
list_faces (const OrrConvex *self, OrrVec toward, OrrVec *faces)
{
  OrrVec half = self->half;

  if (self->form == ORR_CONVEX_TRIANGLE)
    {
      faces[0] = orr_convex_get_area (self);
      return 1;
    }
  memcpy (faces, self->axes, sizeof self->axes);
  faces[3] = self->form == ORR_MESH_WEDGE
                 ? orr_vec_madd (orr_vec_scale (self->axes[0], half.z), self->axes[2], -half.x)
                 : orr_vec_cross (self->axes[2], orr_vec_cross (toward, self->axes[2]));
  return 4;
}

/* Of the likely directions, that along which they overlap least. For two boxes it is exact. */
static OrrVec
find_way_out (const OrrConvex *a, const OrrConvex *b, OrrVec known)
{
  OrrVec between = orr_vec_sub (b->middle, a->middle), ways[2 + 2 * 4 + 9] = { known }, best = { 0, 0, 1 };
  double least = INFINITY;
  guint count = 1;

  count += list_faces (a, between, ways + count);
  count += list_faces (b, between, ways + count);
  for (guint i = 0; i < 9 && a->form != ORR_CONVEX_TRIANGLE && b->form != ORR_CONVEX_TRIANGLE; i++)
    ways[count++] = orr_vec_cross (a->axes[i / 3], b->axes[i % 3]);
  ways[count++] = between;
  for (guint i = 0; i < 2 * count; i++)
    {
      OrrVec way = orr_vec_normalize (orr_vec_scale (ways[i / 2], i % 2 ? -1 : 1));
      double overlap = orr_convex_reach (a, way) + orr_convex_reach (b, orr_vec_scale (way, -1));

      if (orr_vec_dot (way, way) > 0.5 && overlap < least - ORR_TOUCH_TOLERANCE)
        {
          least = overlap;
          best = way;
        }
    }
  return best;
}

/* Between flat faces a search ends at a corner, which is as near as any point but looks wrong. */
static void
center_points (const OrrConvex *small, const OrrConvex *large, double tolerance, OrrVec *on_small,
               OrrVec *on_large)
{
  double distance = orr_vec_distance (*on_small, *on_large);
  OrrVec first = orr_convex_project (large, small->middle);
  OrrVec second = orr_convex_project (small, first);

  if (orr_vec_distance (first, second) <= distance + tolerance / 16)
    {
      *on_small = second;
      *on_large = first;
    }
}

void
orr_convex_describe (const OrrConvex *a, const OrrConvex *b, double tolerance, OrrProximity *found)
{
  gboolean a_is_small = orr_convex_get_radius (a) < orr_convex_get_radius (b);

  if (found->distance < tolerance)
    found->normal = find_way_out (a, b, found->normal);
  if (a->form != ORR_CONVEX_TRIANGLE && b->form != ORR_CONVEX_TRIANGLE)
    center_points (a_is_small ? a : b, a_is_small ? b : a, tolerance, &found->points[!a_is_small],
                   &found->points[a_is_small]);
  if (found->distance == 0)
    found->points[0] = found->points[1] = orr_proximity_get_point (found);
}
