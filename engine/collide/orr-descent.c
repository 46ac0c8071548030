#include "collide/orr-descent.h"

#define ORR_LANES 4
#include "collide/orr-dop-lanes.h"

/* Of two branches the larger is opened, and its children are held against the other along a few directions:
 * the gap along any direction is a lower bound on distance, and so is the length of the gaps along three
 * square axes. The line between the branches, and that between the closest points so far, make it tight. */

/* More than floats and the stored polytopes can be off by, in tree space. */
#define BLUR 0x1p-18

/* The first solid, the second, and the second later. */
#define N_PLACINGS 3

typedef struct
{
  const OrrDopTree *tree;
  OrrDopMap map;
  OrrVec stretch;
  OrrConvex convex; /* if there is no tree */
} Placing;

/* How far a branch reaches along a direction is @offset, plus its own reach along @local. */
typedef struct
{
  OrrDopBlend blend;
  float local[3];
  double offset;
} Gauge;

/* A direction, as the first solid looks along it and the second against it. */
typedef struct
{
  Gauge gauges[N_PLACINGS];
} Probe;

/* A child of a node, a triangle of a leaf, or else a convex solid. */
typedef struct
{
  const OrrDopNode *node;
  const OrrDopLeaf *leaf;
  guint slot;
  OrrConvex pieces[2]; /* the second is later; a node's have only a middle */
  double size;         /* negative if it cannot be opened */
} Branch;

typedef struct
{
  OrrDescent *descent;
  Placing placings[N_PLACINGS];
  guint n_placings;
  Probe axes[2][6], hint;
  gboolean has_axes[2];
  OrrVec hinted;
} Search;

static inline void
init_gauge (Gauge *self, const Placing *placing, OrrVec direction)
{
  const OrrVec *rows = placing->map.rows;
  OrrVec local;

  if (!placing->tree)
    {
      self->offset = orr_convex_reach (&placing->convex, direction);
      return;
    }
  local = orr_vec_madd (orr_vec_madd (orr_vec_scale (rows[0], direction.x), rows[1], direction.y), rows[2],
                        direction.z);
  self->local[0] = (float) local.x;
  self->local[1] = (float) local.y;
  self->local[2] = (float) local.z;
  self->blend = orr_dop_blend (self->local[0], self->local[1], self->local[2]);
  self->offset =
      orr_vec_dot (placing->map.shift, direction) + BLUR * (fabs (local.x) + fabs (local.y) + fabs (local.z));
}

static void
init_probe (Probe *self, const Search *search, OrrVec direction)
{
  init_gauge (&self->gauges[0], &search->placings[0], direction);
  for (guint i = 1; i < search->n_placings; i++)
    init_gauge (&self->gauges[i], &search->placings[i], orr_vec_scale (direction, -1));
  if (search->descent->later)
    self->gauges[0].offset += orr_sag_get_excess (orr_sag_get (search->descent->sag, direction));
}

static const Probe *
get_axes (Search *self, guint side)
{
  OrrVec axes[3];

  if (!self->has_axes[side])
    {
      orr_quat_get_axes ((side ? self->descent->b : self->descent->a)->body.pose.rotation, axes);
      for (guint i = 0; i < 6; i++)
        init_probe (&self->axes[side][i], self, orr_vec_scale (axes[i / 2], i % 2 ? -1 : 1));
      self->has_axes[side] = TRUE;
    }
  return self->axes[side];
}

static inline double
get_reach (const Branch *self, const Gauge *gauge)
{
  float reach = 0;

  if (self->node)
    for (guint i = 0; i < 3; i++)
      reach += gauge->blend.weights[i] * self->node->reach[gauge->blend.rows[i]][self->slot];
  else if (self->leaf)
    for (guint i = 0; i < 3; i++)
      {
        const OrrDopRow *corner = self->leaf->corners[i];
        float along = gauge->local[0] * corner[0][self->slot] + gauge->local[1] * corner[1][self->slot] +
                      gauge->local[2] * corner[2][self->slot];

        reach = i == 0 ? along : MAX (reach, along);
      }
  return gauge->offset + reach;
}

/* The same for all slots, taken from @room. */
ORR_KERNEL void
subtract_reaches (const Branch *all, const Gauge *gauge, float room, OrrDopRow gaps)
{
  const OrrDopBlend *blend = &gauge->blend;

  ORR_UNROLL
  ORR_FOR_PARTS (at)
    if (all->node)
      ORR_AT (gaps, at) = room - (blend->weights[0] * ORR_AT (all->node->reach[blend->rows[0]], at) +
                                  blend->weights[1] * ORR_AT (all->node->reach[blend->rows[1]], at) +
                                  blend->weights[2] * ORR_AT (all->node->reach[blend->rows[2]], at));
    else
      {
        OrrFloats along[3];

        ORR_UNROLL
        for (guint i = 0; i < 3; i++)
          along[i] = gauge->local[0] * ORR_AT (all->leaf->corners[i][0], at) +
                     gauge->local[1] * ORR_AT (all->leaf->corners[i][1], at) +
                     gauge->local[2] * ORR_AT (all->leaf->corners[i][2], at);
        ORR_AT (gaps, at) = room - orr_floats_max (orr_floats_max (along[0], along[1]), along[2]);
      }
}

/* Raises @bounds to the gaps along @probe between @other and each slot of @all, which is on @side. */
ORR_KERNEL void
raise_bounds (const Search *self, const Probe *probe, guint side, const Branch *all, const Branch *other,
              OrrDopRow bounds)
{
  const Gauge *gauges = probe->gauges;
  double reach = get_reach (other, &gauges[!side]);
  OrrDopRow gaps, later;

  if (self->n_placings == N_PLACINGS && side == 0)
    reach = fmax (reach, get_reach (other, &gauges[2]));
  subtract_reaches (all, &gauges[side], (float) (-reach - gauges[side].offset), gaps);
  if (self->n_placings == N_PLACINGS && side == 1)
    {
      subtract_reaches (all, &gauges[2], (float) (-reach - gauges[2].offset), later);
      ORR_FOR_PARTS (at)
        ORR_AT (gaps, at) = orr_floats_min (ORR_AT (gaps, at), ORR_AT (later, at));
    }
  ORR_UNROLL
  ORR_FOR_PARTS (at)
    ORR_AT (bounds, at) = orr_floats_max (ORR_AT (gaps, at), ORR_AT (bounds, at));
}

static OrrVec
get_line_between (const Search *self, const Branch *a, const Branch *b)
{
  OrrVec from = a->pieces[0].middle, to = b->pieces[0].middle, way = { 0 };

  if (self->n_placings == N_PLACINGS)
    {
      way = orr_vec_sub (orr_vec_project (from, to, b->pieces[1].middle), to);
      to = orr_vec_add (to, way);
    }
  if (!a->node)
    from = orr_convex_find_core (&a->pieces[0], to);
  if (!b->node)
    to = orr_vec_add (orr_convex_find_core (&b->pieces[0], orr_vec_sub (from, way)), way);
  return orr_vec_normalize (orr_vec_sub (to, from));
}

/* Those of @slots whose bound is within the limit. */
ORR_KERNEL guint
keep_near (const Search *self, const OrrDopRow bounds, guint slots)
{
  float limit = (float) (MIN (self->descent->limit, 1e30) * (1 + BLUR));

  ORR_UNROLL
  ORR_FOR_PARTS (at)
    slots &= ~(orr_ints_get_signs (ORR_AT (bounds, at) > limit) << at);
  return slots;
}

/* Gives each slot of @all, which the branch on @side leads to, a bound, and returns those that are near. */
static guint
bound_slots (Search *self, const Branch *const branches[2], guint side, const Branch *all, OrrDopRow bounds)
{
  const Branch *other = branches[!side];
  guint slots = all->node ? orr_dop_node_get_slots (all->node) : orr_dop_leaf_get_slots (all->leaf);
  OrrVec line = get_line_between (self, branches[0], branches[1]);
  const Probe *axes;
  OrrDopRow squares = { 0 };
  Probe between;

  ORR_FOR_PARTS (at)
    ORR_AT (bounds, at) = orr_floats_all (-G_MAXFLOAT); /* among those that overlap, the deepest goes first */
  init_probe (&between, self, line);
  raise_bounds (self, &between, side, all, other, bounds);
  if (!orr_vec_equal (self->hinted, (OrrVec){ 0 }))
    raise_bounds (self, &self->hint, side, all, other, bounds);
  slots = keep_near (self, bounds, slots);
  if (slots == 0)
    return 0;
  axes = get_axes (self, self->placings[!side].tree ? side : !side);
  for (guint axis = 0; axis < 3; axis++)
    {
      OrrDopRow gaps = { 0 };

      raise_bounds (self, &axes[2 * axis], side, all, other, gaps);
      raise_bounds (self, &axes[2 * axis + 1], side, all, other, gaps);
      ORR_FOR_PARTS (at)
        ORR_AT (squares, at) += ORR_AT (gaps, at) * ORR_AT (gaps, at);
    }
  slots = keep_near (self, bounds, slots);
  for (guint left = slots; left; left &= left - 1)
    {
      guint slot = __builtin_ctz (left);
      float length = sqrtf (squares[slot]);

      if (length > 0)
        bounds[slot] = MAX (bounds[slot], length);
    }
  return keep_near (self, bounds, slots);
}

static guint32
get_place (const Branch *self, const OrrDopTree *tree)
{
  return tree ? (guint32) (self->leaf - tree->leaves) * ORR_DOP_WIDTH + self->slot : 0;
}

/* Fills in what follows from its node or leaf and its slot. */
static void
locate_branch (const Search *self, guint side, Branch *branch)
{
  static const guint rows[3] = { ORR_DOP_X, ORR_DOP_Y, ORR_DOP_Z };
  double middle[3] = { 0 }, widths[3] = { 0 };

  for (guint axis = 0; axis < 3 && branch->node; axis++)
    {
      double high = branch->node->reach[rows[axis]][branch->slot];
      double low = -branch->node->reach[rows[axis] + ORR_DOP_AXES][branch->slot];

      middle[axis] = (high + low) / 2;
      widths[axis] = high - low;
    }
  branch->size = branch->node ? orr_vec_dot (orr_vec_load (widths), self->placings[side].stretch) : -1;
  for (guint i = side; i < (side ? self->n_placings : 1); i++)
    {
      const Placing *placing = &self->placings[i];
      OrrConvex *piece = &branch->pieces[i - side];

      if (branch->node)
        piece->middle = orr_dop_map_apply (&placing->map, orr_vec_load (middle));
      else if (branch->leaf)
        orr_convex_init_triangle (piece, placing->tree, &placing->map, get_place (branch, placing->tree));
      else
        *piece = placing->convex;
    }
}

static gboolean
offer_pieces (Search *self, const Branch *a, const Branch *b)
{
  OrrPieces pieces = { { get_place (a, self->placings[0].tree), get_place (b, self->placings[1].tree) },
                       &a->pieces[0],
                       &b->pieces[0],
                       &b->pieces[1] };

  if (!self->descent->func (self->descent, &pieces))
    return FALSE;
  if (!orr_vec_equal (self->hinted, self->descent->hint))
    {
      self->hinted = self->descent->hint;
      init_probe (&self->hint, self, self->hinted);
    }
  return TRUE;
}

static inline guint
find_least (const OrrDopRow bounds, guint slots)
{
  guint least = __builtin_ctz (slots);

  for (guint left = slots & (slots - 1); left; left &= left - 1)
    least = bounds[__builtin_ctz (left)] < bounds[least] ? (guint) __builtin_ctz (left) : least;
  return least;
}

static gboolean
visit (Search *self, const Branch *a, const Branch *b)
{
  const Branch *branches[2] = { a, b };
  guint side = b->size > a->size, slots;
  const OrrDopTree *tree = self->placings[side].tree;
  OrrDopRow bounds;
  Branch child;
  guint32 index;

  if (++self->descent->n_visits == self->descent->max_visits)
    return FALSE;
  if (!branches[side]->node)
    return offer_pieces (self, a, b);
  index = branches[side]->node->children[branches[side]->slot];
  child.node = index & ORR_DOP_LEAF ? NULL : &tree->nodes[index];
  child.leaf = index & ORR_DOP_LEAF ? &tree->leaves[index & ~ORR_DOP_LEAF] : NULL;
  slots = bound_slots (self, branches, side, &child, bounds);
  branches[side] = &child;
  while (slots)
    {
      child.slot = find_least (bounds, slots);
      locate_branch (self, side, &child);
      if (!visit (self, branches[0], branches[1]))
        return FALSE;
      slots = keep_near (self, bounds, slots & ~(1U << child.slot));
    }
  return TRUE;
}

static void
init_placing (Placing *self, const OrrSolid *solid)
{
  self->tree = solid->body.tree;
  if (!self->tree)
    {
      orr_convex_init (&self->convex, solid, 0);
      return;
    }
  self->map = orr_body_get_map (&solid->body);
  self->stretch = orr_vec_scale (orr_vec_abs (solid->body.scale), self->tree->unit);
}

gboolean
orr_descend (OrrDescent *self)
{
  Search search;
  Branch tops[2];

  search.descent = self;
  search.n_placings = self->later ? N_PLACINGS : 2;
  search.has_axes[0] = search.has_axes[1] = FALSE;
  search.hinted = (OrrVec){ 0 };
  init_placing (&search.placings[0], self->a);
  init_placing (&search.placings[1], self->b);
  if (self->later)
    init_placing (&search.placings[2], self->later);
  for (guint side = 0; side < 2; side++)
    {
      tops[side].node = search.placings[side].tree ? search.placings[side].tree->nodes : NULL;
      tops[side].leaf = NULL;
      tops[side].slot = 0;
      locate_branch (&search, side, &tops[side]);
    }
  return visit (&search, &tops[0], &tops[1]);
}

ORR_LANES_END
