#include "base/orr-sort.h"
#include "geometry/orr-mesh.h"

/* A complete binary tree of boxes over the triangles, which are put in order along a Morton curve. That
 * builds in linear time, and a pick needs no better. Node 1 is the root, and node n has the children 2n and
 * 2n + 1. */

#define LEAF_SIZE 8
#define GRID_BITS 10

typedef struct
{
  float min[3], max[3];
} Bounds;

typedef struct _OrrMeshTree
{
  guint n_leaves;
  guint32 *triangles; /* in the same block of memory */
  Bounds nodes[];
} Tree;

static guint32
get_morton_code (const OrrMesh *mesh, guint triangle)
{
  guint32 code = 0;

  for (guint axis = 0; axis < 3; axis++)
    {
      float sum = 0;
      guint32 bits;

      for (guint corner = 0; corner < 3; corner++)
        sum += orr_mesh_get_corner (mesh, 3 * triangle + corner)->position[axis];
      bits = (guint32) (CLAMP (sum / 3 + 0.5f, 0, 1) * ((1 << GRID_BITS) - 1));
      bits = (bits | bits << 16) & 0x030000ff;
      bits = (bits | bits << 8) & 0x0300f00f;
      bits = (bits | bits << 4) & 0x030c30c3;
      bits = (bits | bits << 2) & 0x09249249;
      code |= bits << axis;
    }
  return code;
}

static void
grow (Bounds *bounds, const float min[3], const float max[3])
{
  for (guint axis = 0; axis < 3; axis++)
    {
      bounds->min[axis] = MIN (bounds->min[axis], min[axis]);
      bounds->max[axis] = MAX (bounds->max[axis], max[axis]);
    }
}

void
orr_mesh_build_tree (OrrMesh *self)
{
  guint count = self->indices->len / 3;
  guint n_leaves = 1u << g_bit_storage (count / LEAF_SIZE);
  Tree *tree = g_malloc0 (sizeof (Tree) + sizeof (Bounds) * 2 * n_leaves + sizeof (guint32) * count);
  g_autofree OrrSortKey *keys = g_new (OrrSortKey, count);

  tree->n_leaves = n_leaves;
  tree->triangles = (guint32 *) &tree->nodes[(gsize) 2 * n_leaves];
  for (guint i = 0; i < 2 * n_leaves; i++)
    tree->nodes[i] = (Bounds){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } };
  for (guint i = 0; i < count; i++)
    keys[i] = (OrrSortKey){ get_morton_code (self, i), i };
  orr_sort_keys (keys, count);
  for (guint i = 0; i < count; i++)
    {
      tree->triangles[i] = keys[i].index;
      for (guint corner = 0; corner < 3; corner++)
        {
          const float *position = orr_mesh_get_corner (self, 3 * keys[i].index + corner)->position;

          grow (&tree->nodes[n_leaves + i / LEAF_SIZE], position, position);
        }
    }
  for (guint i = 2 * n_leaves - 1; i > 1; i--)
    grow (&tree->nodes[i / 2], tree->nodes[i].min, tree->nodes[i].max);
  g_free (self->tree);
  self->tree = tree;
}

/* By Cramer's rule. The slack closes the cracks between neighbours. */
static double
hit_triangle (const OrrMesh *mesh, guint triangle, OrrRay ray)
{
  const double slack = 1e-9;
  OrrVec a = orr_vertex_get_position (orr_mesh_get_corner (mesh, 3 * triangle));
  OrrVec ab = orr_vec_sub (orr_vertex_get_position (orr_mesh_get_corner (mesh, 3 * triangle + 1)), a);
  OrrVec ac = orr_vec_sub (orr_vertex_get_position (orr_mesh_get_corner (mesh, 3 * triangle + 2)), a);
  OrrVec normal = orr_vec_cross (ab, ac);
  OrrVec to_a = orr_vec_sub (a, ray.origin);
  OrrVec moment = orr_vec_cross (ray.direction, to_a);
  double determinant = orr_vec_dot (normal, ray.direction);
  double u, v, distance;

  if (determinant == 0)
    return INFINITY;
  u = -orr_vec_dot (ac, moment) / determinant;
  v = orr_vec_dot (ab, moment) / determinant;
  distance = orr_vec_dot (normal, to_a) / determinant;
  return u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0 ? distance : INFINITY;
}

static double
hit_bounds (const Bounds *bounds, OrrRay ray)
{
  const double slack = 1e-6;
  const float *min = bounds->min;
  const float *max = bounds->max;

  if (min[0] > max[0])
    return INFINITY;
  return orr_ray_hit_box (ray, (OrrBox){ { min[0] - slack, min[1] - slack, min[2] - slack },
                                         { max[0] + slack, max[1] + slack, max[2] + slack } });
}

static double
hit_node (const OrrMesh *mesh, guint node, OrrRay ray, double nearest)
{
  const Tree *tree = mesh->tree;
  guint first;

  if (hit_bounds (&tree->nodes[node], ray) >= nearest)
    return nearest;
  if (node < tree->n_leaves)
    return hit_node (mesh, 2 * node + 1, ray, hit_node (mesh, 2 * node, ray, nearest));
  first = (node - tree->n_leaves) * LEAF_SIZE;
  for (guint i = first; i < MIN (first + LEAF_SIZE, mesh->indices->len / 3); i++)
    nearest = fmin (nearest, hit_triangle (mesh, tree->triangles[i], ray));
  return nearest;
}

double
orr_mesh_hit (const OrrMesh *self, OrrRay ray)
{
  double nearest = INFINITY;

  if (self->tree)
    return hit_node (self, 1, ray, nearest);
  for (guint i = 0; i < self->indices->len / 3; i++)
    nearest = fmin (nearest, hit_triangle (self, i, ray));
  return nearest;
}
