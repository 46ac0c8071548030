#include "collide/orr-dop-split.h"

#define ORR_LANES 4
#include "collide/orr-dop-lanes.h"

#define N_BINS 8

/* A branch of more triangles is judged by about this many of them. */
#define N_SAMPLES 256

/* Deeper branches are halved, which bounds the depth on any soup. */
#define MAX_FREE_DEPTH (ORR_DOP_MAX_DEPTH - 26)

/* Smaller branches do not look at the job. */
#define MIN_WATCHED 2048

/* Set in a triangle's number, it makes a float that is neither denormal nor infinite. */
#define NUMBER_MARK 0x40000000

/* In that of a triangle, the fourth lane of @min holds its number. */
typedef struct
{
  OrrFloats min, max;
} Box;

#define EMPTY ((Box){ orr_floats_all (INFINITY), orr_floats_all (-INFINITY) })

typedef struct
{
  Box *items;
  guint n_items;
  GArray *branches;
  OrrJob *job;
} Splitter;

/* Boxes whose doubled centres lie in bins up to @bin along @axis go first. */
typedef struct
{
  OrrFloats start, scale;
  int axis, bin;
} Cut;

/* The surface of all wide nodes in a branch, by the number of slots that it gets in the one above. */
typedef float Costs[ORR_DOP_WIDTH + 1];

static inline Box
unite (Box a, Box b)
{
  return (Box){ orr_floats_min (a.min, b.min), orr_floats_max (a.max, b.max) };
}

/* As if it were a little thicker, so that boxes along a line still differ. */
static inline float
get_surface (Box box)
{
  OrrFloats size = box.max - box.min;
  float girth = size[0] + size[1] + size[2];

  return size[0] * size[1] + size[1] * size[2] + size[2] * size[0] + girth * girth / 64;
}

static inline float
get_cost (Box box, guint count)
{
  guint n_leaves = (count + ORR_DOP_WIDTH - 1) / ORR_DOP_WIDTH;

  return get_surface (box) * (float) n_leaves;
}

static inline OrrFloats
get_bins (const Cut *cut, Box box)
{
  return (box.min + box.max - cut->start) * cut->scale;
}

static Cut
lay_out_bins (const Box *items, guint count, guint step)
{
  Box centres = EMPTY;
  Cut cut = { .axis = -1 };

  for (guint i = 0; i < count; i += step)
    centres = unite (centres, (Box){ items[i].min + items[i].max, items[i].min + items[i].max });
  cut.start = centres.min;
  for (guint axis = 0; axis < 3; axis++)
    if (centres.max[axis] - centres.min[axis] > 1e-30f)
      cut.scale[axis] = N_BINS * 0.999f / (centres.max[axis] - centres.min[axis]);
  return cut;
}

/* By the surface area heuristic. Its axis is negative if all centres are in one place. */
static Cut
choose_cut (const Box *items, guint count)
{
  guint step = count / N_SAMPLES | 1;
  Cut cut = lay_out_bins (items, count, step);
  Box boxes[3][N_BINS];
  guint counts[3][N_BINS] = { 0 };
  float least = INFINITY;

  for (guint bin = 0; bin < N_BINS; bin++)
    boxes[0][bin] = boxes[1][bin] = boxes[2][bin] = EMPTY;
  for (guint i = 0; i < count; i += step)
    {
      Box item = items[i];
      OrrInts bins = __builtin_convertvector(get_bins (&cut, item), OrrInts);

      ORR_UNROLL
      for (guint axis = 0; axis < 3; axis++)
        {
          boxes[axis][bins[axis]] = unite (boxes[axis][bins[axis]], item);
          counts[axis][bins[axis]] += step;
        }
    }
  for (int axis = 0; axis < 3; axis++)
    {
      Box before = EMPTY, after = EMPTY;
      float costs[N_BINS];
      guint n_before = 0, n_after = 0;

      for (int bin = N_BINS - 1; bin > 0; bin--)
        {
          after = unite (after, boxes[axis][bin]);
          n_after += counts[axis][bin];
          costs[bin - 1] = n_after > 0 ? get_cost (after, n_after) : INFINITY;
        }
      for (int bin = 0; bin < N_BINS - 1; bin++)
        {
          float cost;

          before = unite (before, boxes[axis][bin]);
          n_before += counts[axis][bin];
          cost = get_cost (before, n_before) + costs[bin];
          if (cost < least)
            {
              least = cost;
              cut.axis = axis;
              cut.bin = bin;
            }
        }
    }
  return cut;
}

/* Returns how many went first. It has no branch to mispredict. */
static guint
partition (Box *items, guint count, const Cut *cut)
{
  guint n_first = 0;

  for (guint i = 0; i < count; i++)
    {
      Box item = items[i];

      items[i] = items[n_first];
      items[n_first] = item;
      n_first += orr_ints_get_signs (get_bins (cut, item) < (float) cut->bin + 1) >> cut->axis & 1;
    }
  return n_first;
}

/* The dynamic programme of Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through
 * Compressed Wide BVHs". */
static void
share_slots (OrrDopBranch *branch, float surface, const Costs first, const Costs second, Costs costs)
{
  for (guint n = 2; n <= ORR_DOP_WIDTH; n++)
    {
      float least = INFINITY;
      guint best = 0;

      for (guint share = 1; share < n; share++)
        {
          float cost = first[share] + second[n - share];

          best = cost < least ? share : best;
          least = MIN (cost, least);
        }
      costs[n] = least;
      branch->shares[n] = best;
    }
  branch->own_share = branch->shares[ORR_DOP_WIDTH];
  costs[1] = costs[ORR_DOP_WIDTH] + MAX (surface, 1e-12f);
  for (guint n = 2; n <= ORR_DOP_WIDTH; n++)
    if (costs[1] < costs[n])
      {
        costs[n] = costs[1];
        branch->shares[n] = 0;
      }
}

/* Adds a branch and those below it, and returns its box. */
static Box
add_branch (Splitter *self, guint first, guint count, guint depth, Costs costs)
{
  OrrDopBranch branch = { first, count };
  guint index = self->branches->len;
  Box *items = self->items + first;
  Box box = EMPTY;
  Cut cut = { .axis = -1 };
  Costs below[2];
  guint n_first;

  g_array_append_val (self->branches, branch);
  memset (costs, 0, sizeof (Costs));
  if (count <= ORR_DOP_WIDTH)
    {
      for (guint i = 0; i < count; i++)
        box = unite (box, items[i]);
      return box;
    }
  if (count >= MIN_WATCHED)
    {
      if (!orr_job_check (self->job, NULL))
        return box;
      orr_job_set_progress (self->job, 0.8 * first / self->n_items);
    }
  if (depth < MAX_FREE_DEPTH)
    cut = choose_cut (items, count);
  n_first = cut.axis >= 0 ? partition (items, count, &cut) : (count / ORR_DOP_WIDTH + 1) / 2 * ORR_DOP_WIDTH;
  branch.halves[0] = self->branches->len;
  box = add_branch (self, first, n_first, depth + 1, below[0]);
  branch.halves[1] = self->branches->len;
  box = unite (box, add_branch (self, first + n_first, count - n_first, depth + 1, below[1]));
  share_slots (&branch, get_surface (box), below[0], below[1], costs);
  g_array_index (self->branches, OrrDopBranch, index) = branch;
  return box;
}

static Box
make_item (const OrrDopTree *tree, const float *corners, guint triangle)
{
  Box box = EMPTY;

  for (guint corner = 0; corner < 3; corner++)
    {
      float place[3];
      OrrFloats point;

      orr_dop_tree_locate (tree, corners + (gsize) 9 * triangle + (gsize) 3 * corner, place);
      point = (OrrFloats){ place[0], place[1], place[2], 0 };
      box = unite (box, (Box){ point, point });
    }
  box.min = (OrrFloats) ((OrrInts) box.min | (OrrInts){ 0, 0, 0, (int) triangle | NUMBER_MARK });
  return box;
}

gboolean
orr_dop_split_init (OrrDopSplit *self, const OrrDopTree *tree, const float *corners, OrrJob *job)
{
  guint count = tree->n_triangles;
  g_autofree Box *items = g_new (Box, count);
  Costs costs;

  self->branches = g_array_sized_new (FALSE, FALSE, sizeof (OrrDopBranch), count / 5);
  self->order = g_new (guint32, count);
  for (guint i = 0; i < count; i++)
    items[i] = make_item (tree, corners, i);
  add_branch (&(Splitter){ items, count, self->branches, job }, 0, count, 0, costs);
  for (guint i = 0; i < count; i++)
    self->order[i] = ((OrrInts) items[i].min)[3] & ~NUMBER_MARK;
  return orr_job_check (job, NULL);
}

void
orr_dop_split_clear (OrrDopSplit *self)
{
  g_clear_pointer (&self->branches, g_array_unref);
  g_clear_pointer (&self->order, g_free);
}

static guint
gather (const OrrDopSplit *self, const OrrDopBranch *branch, guint n_slots, guint share,
        const OrrDopBranch **children)
{
  guint count = 0;

  if (share == 0)
    {
      *children = branch;
      return 1;
    }
  for (guint i = 0; i < 2; i++)
    {
      const OrrDopBranch *half = &g_array_index (self->branches, OrrDopBranch, branch->halves[i]);
      guint n = i == 0 ? share : n_slots - count;

      count += gather (self, half, n, half->shares[n], children + count);
    }
  return count;
}

guint
orr_dop_split_get_children (const OrrDopSplit *self, const OrrDopBranch *branch,
                            const OrrDopBranch *children[ORR_DOP_WIDTH])
{
  return gather (self, branch, ORR_DOP_WIDTH, branch->own_share, children);
}
