#include "geometry/orr-bounds-private.h"

/* How many times larger or smaller a group gets before those that changed in it look for another. */
#define OUTGROWN 2
#define SHRUNK 4

/* The preorder is laid out again after one move for so many nodes, which makes that a constant cost a move.
 * Meanwhile the paths that were changed are walked instead of being taken as ranges. */
#define NODES_PER_MOVE 8

static OrrSlimBox refit_head (OrrBounds *self, guint32 index);
static OrrSlimBox refit_group (OrrBounds *self, guint32 index);

static void
refit_lanes (OrrBounds *self, guint32 index)
{
  ORR_FOR_LANES (lane, self->packs[index].stale & self->packs[index].inner)
    {
      guint32 below = self->packs[index].refs[lane];
      OrrSlimBox box =
          self->packs[below].kind == KIND_HEAD ? refit_head (self, below) : refit_group (self, below);

      orr_lanes_set (&self->packs[index].lanes, lane, box);
      if (self->packs[below].count == 0)
        self->packs[index].count = 0;
      if (self->packs[below].used == 0)
        orr_bounds_drop_pack (self, orr_bounds_unseat (self, index, lane).ref);
    }
}

static OrrSlimBox
refit_group (OrrBounds *self, guint32 index)
{
  OrrSlimBox box;
  Pack *pack;
  float girth;

  refit_lanes (self, index);
  pack = &self->packs[index];
  self->n_stirs += count_lanes (pack->stale & pack->used & ~pack->groups);
  box = unite_lanes (pack, ALL_LANES);
  girth = get_girth (box);
  if (girth > OUTGROWN * pack->snug || SHRUNK * girth < pack->snug)
    {
      orr_bounds_evict (self, index,
                        pack->stale & (girth > pack->snug ? ALL_LANES : ALL_LANES ^ pack->groups));
      box = unite_lanes (pack, ALL_LANES);
      pack->snug = get_girth (box);
    }
  pack->stale = pack->has_radii = 0;
  return box;
}

static void
empty_inboxes (OrrBounds *self, guint32 head)
{
  while (self->packs[head].groups >> LAST_LANE &&
         self->packs[self->packs[head].refs[LAST_LANE]].kind == KIND_INBOX)
    {
      guint32 inbox = orr_bounds_unseat (self, head, LAST_LANE).ref;

      if (self->packs[inbox].used & 1)
        orr_bounds_seat (self, head, LAST_LANE, orr_bounds_unseat (self, inbox, 0));
      refit_lanes (self, inbox);
      orr_bounds_evict (self, inbox, ALL_LANES);
      orr_bounds_drop_pack (self, inbox);
    }
}

static OrrSlimBox
refit_head (OrrBounds *self, guint32 index)
{
  guint first = self->homeless->len, n_stirs_above = self->n_stirs;
  OrrSlimBox children;
  Pack *pack;

  empty_inboxes (self, index);
  self->n_stirs = 0;
  refit_lanes (self, index);
  if (self->packs[index].layout != LAYOUT_GROUPS)
    orr_bounds_note_stirs (self, index, self->n_stirs);
  self->n_stirs = n_stirs_above;
  if (self->homeless->len > first || self->packs[index].layout == LAYOUT_RESTED)
    orr_bounds_settle (self, index, first);
  pack = &self->packs[index];
  children = unite_lanes (pack, MEMBER_LANES);
  orr_lanes_set (&pack->lanes, CHILDREN_LANE, children);
  pack->stale = pack->has_radii = 0;
  return unite (children, orr_lanes_get (&pack->lanes, OWN_LANE));
}

/* Returns where its nodes end. */
static guint32
lay_out (OrrBounds *self, guint32 index, guint32 first)
{
  Pack *pack = &self->packs[index];
  guint32 end = first;

  ORR_FOR_LANES (lane, pack->used)
    {
      if (pack->inner >> lane & 1)
        end = lay_out (self, pack->refs[lane], end);
      else
        self->preorder[end++] = pack->refs[lane];
    }
  pack->first = first;
  pack->count = end - first;
  return end;
}

void
orr_bounds_refit (OrrBounds *self)
{
  if (!self->packs[TOP].stale)
    return;
  refit_head (self, TOP);
  if (self->n_moves <= self->n_nodes / NODES_PER_MOVE)
    return;
  self->preorder = g_renew (guint32, self->preorder, self->n_nodes);
  lay_out (self, TOP, 0);
  self->n_moves = 0;

  /* It may have held all the children of the widest node. */
  g_array_unref (self->homeless);
  self->homeless = g_array_new (FALSE, FALSE, sizeof (Member));
}

/* Adds its nodes to @n_nodes, and returns its height. */
static guint
validate (const OrrBounds *self, guint32 index, guint32 *n_nodes)
{
  const Pack *pack = &self->packs[index];
  guint32 before = *n_nodes;
  guint height = 0;

  g_assert (!pack->stale && pack->kind != KIND_INBOX && pack->layout != LAYOUT_RESTED);
  g_assert (pack->has_grid == g_hash_table_contains (self->grids, GUINT_TO_POINTER (index)));
  g_assert ((pack->layout != LAYOUT_GROUPS) ==
            g_hash_table_contains (self->crowds, GUINT_TO_POINTER (index)));
  ORR_FOR_LANES (lane, pack->used & ~pack->inner)
    {
      g_assert (g_array_index (self->seats, guint32, pack->refs[lane]) == index * ORR_N_LANES + lane);
      ++*n_nodes;
    }
  ORR_FOR_LANES (lane, pack->inner)
    {
      const Pack *below = &self->packs[pack->refs[lane]];
      guint steps = validate (self, pack->refs[lane], n_nodes);

      g_assert (below->used && below->up == index * ORR_N_LANES + lane);
      g_assert (below->head == (pack->groups >> lane & 1 ? pack->head : pack->refs[lane]));
      g_assert (orr_slim_box_equal (orr_lanes_get (&pack->lanes, lane), unite_lanes (below, ALL_LANES)));
      g_assert (below->count > 0 || pack->count == 0);
      height = MAX (height, steps);
    }
  g_assert (pack->count == 0 || pack->count == *n_nodes - before);
  return height + 1;
}

guint
orr_bounds_validate (OrrBounds *self)
{
  guint32 n_nodes = 0;
  guint height;

  orr_bounds_refit (self);
  height = validate (self, TOP, &n_nodes);
  g_assert (n_nodes == self->n_nodes && self->homeless->len == 0);
  return height;
}
