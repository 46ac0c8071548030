#include "base/orr-error.h"
#include "collide/orr-dop-split.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>

#define ORR_LANES 4
#include "collide/orr-dop-lanes.h"

#define MAX_TRIANGLES (1 << 27)
#define HUGE_PAGE (2 << 20)

typedef struct
{
  OrrDopTree *tree;
  const float *corners;
  const OrrDopSplit *split;
  OrrJob *job;
} Builder;

static gboolean
measure (OrrDopTree *self, const float *corners, GError **error)
{
  float min[3] = { INFINITY, INFINITY, INFINITY }, max[3] = { -INFINITY, -INFINITY, -INFINITY };
  double origin[3], extent = 0;
  int exponent;

  for (gsize i = 0; i < (gsize) 3 * self->n_triangles; i++)
    {
      ORR_UNROLL
      for (guint axis = 0; axis < 3; axis++)
        {
          float value = corners[3 * i + axis];

          if (!isfinite (value))
            return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                             _("Triangle %u has a corner that is not a finite number"), (guint) (i / 3 + 1));
          min[axis] = MIN (min[axis], value);
          max[axis] = MAX (max[axis], value);
        }
    }

  /* By Sterbenz's lemma these origins can be subtracted exactly. Elsewhere zero is near enough. */
  for (guint axis = 0; axis < 3; axis++)
    {
      origin[axis] = max[axis] <= 2.0 * min[axis] ? min[axis] : min[axis] >= 2.0 * max[axis] ? max[axis] : 0;
      extent = MAX (extent, MAX (max[axis] - origin[axis], origin[axis] - min[axis]));
    }
  self->unit = frexp (extent, &exponent) == 0.5 ? extent : ldexp (1, exponent);
  if (extent == 0)
    self->unit = 0x1p-150;
  self->origin = orr_vec_load (origin);
  self->box = (OrrBox){ { min[0], min[1], min[2] }, { max[0], max[1], max[2] } };
  return TRUE;
}

static void
count_nodes (const Builder *self, const OrrDopBranch *branch, guint *n_nodes, guint *n_leaves)
{
  const OrrDopBranch *children[ORR_DOP_WIDTH];

  if (branch->count <= ORR_DOP_WIDTH)
    {
      ++*n_leaves;
      return;
    }
  ++*n_nodes;
  for (guint i = orr_dop_split_get_children (self->split, branch, children); i-- > 0;)
    count_nodes (self, children[i], n_nodes, n_leaves);
}

static float
get_greatest (const OrrDopRow row)
{
  OrrFloats most = ORR_AT (row, 0);

  ORR_FOR_PARTS (at)
    most = orr_floats_max (most, ORR_AT (row, at));
  return MAX (MAX (most[0], most[1]), MAX (most[2], most[3]));
}

static void
enclose (OrrDopNode *node, guint slot, const OrrDopRow reach[ORR_DOP_ROWS])
{
  for (guint row = 0; row < ORR_DOP_ROWS; row++)
    node->reach[row][slot] = get_greatest (reach[row]);
  node->size[slot] = orr_dop_get_size (&node->reach[0][slot]);
}

static void
add_leaf (const Builder *self, const OrrDopBranch *branch, OrrDopNode *parent, guint slot)
{
  guint index = self->tree->n_leaves++;
  OrrDopLeaf *leaf = &self->tree->leaves[index];
  OrrDopRow reach[ORR_DOP_ROWS];

  for (guint i = 0; i < ORR_DOP_WIDTH; i++)
    {
      guint32 triangle = self->split->order[branch->first + (i < branch->count ? i : 0)];

      for (guint corner = 0; corner < 3; corner++)
        {
          float place[3];

          orr_dop_tree_locate (self->tree, self->corners + (gsize) 9 * triangle + (gsize) 3 * corner, place);
          leaf->corners[corner][0][i] = place[0];
          leaf->corners[corner][1][i] = place[1];
          leaf->corners[corner][2][i] = place[2];
        }
      leaf->triangles[i] = i < branch->count ? triangle : ORR_DOP_NO_TRIANGLE;
      if (i < branch->count)
        self->tree->places[triangle] = index * ORR_DOP_WIDTH + i;
    }
  orr_dop_bound_triangles (leaf->corners, reach, reach + ORR_DOP_AXES);
  enclose (parent, slot, reach);
  parent->children[slot] = index | ORR_DOP_LEAF;
}

static OrrDopNode *
start_node (OrrDopTree *tree)
{
  OrrDopNode *node = &tree->nodes[tree->n_nodes++];

  /* Unused slots overlap nothing, and stay finite when they are re-aligned. */
  *node = (OrrDopNode){ 0 };
  for (guint row = 0; row < ORR_DOP_ROWS; row++)
    ORR_FOR_PARTS (at)
      ORR_AT (node->reach[row], at) = orr_floats_all (-4);
  return node;
}

static void
add_child (const Builder *self, const OrrDopBranch *branch, OrrDopNode *parent, guint slot, guint level)
{
  const OrrDopBranch *children[ORR_DOP_WIDTH];
  OrrDopNode *node;
  guint count;

  self->tree->n_levels = MAX (self->tree->n_levels, level + 1);
  if (branch->count <= ORR_DOP_WIDTH)
    {
      add_leaf (self, branch, parent, slot);
      return;
    }
  if (!orr_job_check (self->job, NULL))
    return;
  orr_job_set_progress (self->job, 0.8 + 0.2 * branch->first / self->tree->n_triangles);
  parent->children[slot] = self->tree->n_nodes;
  node = start_node (self->tree);
  count = orr_dop_split_get_children (self->split, branch, children);
  for (guint i = 0; i < count; i++)
    add_child (self, children[i], node, i, level + 1);
  enclose (parent, slot, node->reach);
}

/* A query leaps about a large tree, which in small pages would miss the TLB at each step. */
static gpointer
allocate (gsize size)
{
  gboolean is_huge = size >= HUGE_PAGE;
  gpointer block = g_aligned_alloc (1, size, is_huge ? HUGE_PAGE : sizeof (OrrDopRow));

#ifdef MADV_HUGEPAGE
  if (is_huge)
    madvise (block, size, MADV_HUGEPAGE);
#endif
  return block;
}

static void
build (const Builder *self)
{
  const OrrDopBranch *root = &g_array_index (self->split->branches, OrrDopBranch, 0);
  OrrDopTree *tree = self->tree;
  guint n_nodes = 1, n_leaves = 0;

  count_nodes (self, root, &n_nodes, &n_leaves);
  tree->nodes = allocate (n_nodes * sizeof (OrrDopNode) + n_leaves * sizeof (OrrDopLeaf));
  tree->leaves = (OrrDopLeaf *) (tree->nodes + n_nodes);
  tree->places = g_new (guint32, tree->n_triangles);
  add_child (self, root, start_node (tree), 0, 0);
}

OrrDopTree *
orr_dop_tree_new (const float *corners, gsize n_triangles, OrrJob *job, GError **error)
{
  g_autoptr (OrrDopTree) self = g_atomic_rc_box_new0 (OrrDopTree);
  g_auto (OrrDopSplit) split = { 0 };

  if (n_triangles == 0)
    {
      orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("The mesh has no triangles"));
      return NULL;
    }
  if (n_triangles > MAX_TRIANGLES)
    {
      orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                _("A mesh that collides may have at most %u triangles"), MAX_TRIANGLES);
      return NULL;
    }
  self->n_triangles = n_triangles;
  if (!measure (self, corners, error))
    return NULL;
  if (orr_dop_split_init (&split, self, corners, job))
    build (&(Builder){ self, corners, &split, job });
  if (!orr_job_check (job, error))
    return NULL;
  orr_job_set_progress (job, 1);
  return g_steal_pointer (&self);
}
