#pragma once

#include "collide/orr-triangle-kernel.h"
#include "collide/orr-tumble-kernel.h"

/* The paper's traversal. It descends the tumbled tree alone, and takes each node once, against a list of the
 * aligned nodes that overlap it. The recursion is no deeper than the two trees, and every function that
 * returns a boolean returns FALSE to end the query. */

/* An aligned leaf that is this many times as large as a tumbled node is tested triangle by triangle. */
#define LOOSE_LEAF 2

/* From a polytope's rows along the axes to the opposite ones, in floats. */
#define HALF_COLUMN ((gsize) ORR_DOP_AXES * ORR_DOP_WIDTH)

typedef struct
{
  Tumbler tumbler;
  Batch batch;
  OrrDopQuery *query;
  const OrrDopTree *aligned, *tumbled;
} Walk;

/* An aligned node, which is a slot of its parent. */
typedef struct
{
  const OrrDopNode *parent;
  guint slot;
} Entry;

/* A tumbled node or leaf. */
typedef struct
{
  OrrDopRow against[ORR_DOP_ROWS]; /* its children or triangles, once it has @slots */
  union
  {
    struct
    {
      OrrDopRow corners[3][3];
      Slabs slabs;
    };
    struct
    {
      Entry list[ORR_DOP_MAX_LIST];
      guint16 overlaps[ORR_DOP_MAX_LIST]; /* a bit for each child */
    };
  };
  const OrrDopNode *node;
  const OrrDopLeaf *leaf;
  const float *own; /* the column of its own polytope */
  float size;
  guint slots, n_listed;
} Visit;

static gboolean visit (Walk *self, guint32 child, const float *own, const Entry *entries, guint n_entries);

static gboolean
flush_batch (Walk *self)
{
  OrrDopQuery *query = self->query;

  query->counters.polygon_checks += self->batch.count;
  ORR_FOR_BITS (i, batch_decide (&self->batch, &query->frame))
    {
      query->n_pairs++;
      if (query->func && !query->func (self->batch.pairs[i], query->data))
        return FALSE;
    }
  self->batch.count = 0;
  return TRUE;
}

/* Writes @base plus the place of each of @bits, and returns how many. It writes four at a time, as a branch
 * for each would often be mispredicted. */
ORR_KERNEL guint
list_bits (guint bits, guint base, guint8 *places)
{
  guint count = __builtin_popcount (bits);

  do
    {
      ORR_UNROLL
      for (guint i = 0; i < 4; i++, bits &= bits - 1)
        *places++ = base + __builtin_ctz (bits | 1u << ORR_DOP_WIDTH);
    }
  while (bits);
  return count;
}

/* @triangles has a bit for each of the tumbled leaf that may meet @leaf. */
static gboolean
meet_leaves (Walk *self, const Visit *visit, const OrrDopLeaf *leaf, guint triangles)
{
  OrrDopRow reach[ORR_DOP_ROWS];
  Slabs slabs;
  guint slots = orr_dop_leaf_get_slots (leaf), still_near = 0, n_pairs = 0;
  guint16 near[ORR_DOP_WIDTH];
  guint8 pairs[ORR_DOP_WIDTH * ORR_DOP_WIDTH + 4];

  orr_dop_bound_triangles (leaf->corners, reach, reach + ORR_DOP_AXES);
  self->query->counters.aligned_nodes += __builtin_popcount (triangles);
  ORR_FOR_BITS (i, triangles)
    {
      near[i] = slots & find_overlaps (reach, &visit->against[0][i]);
      still_near |= (near[i] != 0) << i;
    }
  if (!still_near)
    return TRUE;
  slabs_init (&slabs, leaf->corners, self->tumbler.slack);
  ORR_FOR_BITS (i, still_near)
    n_pairs += list_bits (near[i] & find_crossings (leaf->corners, &slabs, visit->corners, &visit->slabs, i),
                          i * ORR_DOP_WIDTH, pairs + n_pairs);
  for (guint i = 0; i < n_pairs; i++)
    {
      batch_add (&self->batch, leaf, pairs[i] % ORR_DOP_WIDTH, visit->leaf, pairs[i] / ORR_DOP_WIDTH);
      if (self->batch.count == BATCH_SIZE && !flush_batch (self))
        return FALSE;
    }
  return !self->query->wants_first || self->batch.count == 0 || flush_batch (self);
}

/* Takes the aligned tree down to its leaves, with those @triangles of the tumbled leaf that still overlap. */
static gboolean
descend (Walk *self, const Visit *visit, Entry entry, guint triangles)
{
  const float *column = &entry.parent->reach[0][entry.slot];
  guint32 child = entry.parent->children[entry.slot];
  const OrrDopNode *node;

  self->query->counters.aligned_nodes++;
  triangles &= find_overlaps (visit->against, column) &
               find_slabs_in_box (&visit->slabs, column, column + HALF_COLUMN);
  if (!triangles)
    return TRUE;
  if (child & ORR_DOP_LEAF)
    return meet_leaves (self, visit, &self->aligned->leaves[child & ~ORR_DOP_LEAF], triangles);
  node = &self->aligned->nodes[child];
  column = triangles & (triangles - 1) ? visit->own : &visit->against[0][__builtin_ctz (triangles)];
  self->query->counters.aligned_nodes++;
  ORR_FOR_BITS (slot, find_overlaps (node->reach, column) & orr_dop_node_get_slots (node))
    if (!descend (self, visit, (Entry){ node, slot }, triangles))
      return FALSE;
  return TRUE;
}

/* Visits each child with its share of the list, which is then empty. */
static gboolean
deal (Walk *self, Visit *parent)
{
  guint children = 0, n_listed = parent->n_listed;

  parent->n_listed = 0;
  for (guint i = 0; i < n_listed; i++)
    children |= parent->overlaps[i];
  ORR_FOR_BITS (slot, children)
    {
      Entry entries[ORR_DOP_MAX_LIST];
      guint count = 0;

      for (guint i = 0; i < n_listed; i++)
        {
          entries[count] = parent->list[i];
          count += parent->overlaps[i] >> slot & 1;
        }
      if (!visit (self, parent->node->children[slot], &parent->against[0][slot], entries, count))
        return FALSE;
    }
  return TRUE;
}

static void
tumble (Walk *self, Visit *visit)
{
  self->query->counters.tumbled_nodes++;
  if (visit->leaf)
    {
      tumble_leaf (&self->tumbler, visit->leaf, visit->corners, visit->against);
      slabs_init (&visit->slabs, visit->corners, self->tumbler.slack);
      visit->slots = orr_dop_leaf_get_slots (visit->leaf);
    }
  else
    {
      g_assert (visit->node);
      tumble_node (&self->tumbler, visit->node, visit->against);
      visit->slots = orr_dop_node_get_slots (visit->node);
    }
}

/* One leaf may hold the walls of a room, and so overlap every node of what is inside. */
static gboolean
is_near_triangles (Walk *self, const Visit *visit, const OrrDopLeaf *leaf)
{
  OrrDopRow reach[ORR_DOP_ROWS];
  Slabs slabs;

  self->query->counters.aligned_nodes++;
  orr_dop_bound_triangles (leaf->corners, reach, reach + ORR_DOP_AXES);
  slabs_init (&slabs, leaf->corners, self->tumbler.slack);
  return (find_overlaps (reach, visit->own) &
          find_slabs_in_box (&slabs, visit->own + HALF_COLUMN, visit->own)) != 0;
}

/* Tests @entry, which overlaps the tumbled node, against that one's children; or its own children first, if
 * it is the larger. */
static gboolean
take (Walk *self, Visit *visit, Entry entry)
{
  guint32 child = entry.parent->children[entry.slot];
  guint overlaps;

  if (visit->own && !(child & ORR_DOP_LEAF) && entry.parent->size[entry.slot] > visit->size)
    {
      const OrrDopNode *node = &self->aligned->nodes[child];

      self->query->counters.aligned_nodes++;
      ORR_FOR_BITS (slot, find_overlaps (node->reach, visit->own) & orr_dop_node_get_slots (node))
        if (!take (self, visit, (Entry){ node, slot }))
          return FALSE;
      return TRUE;
    }
  if (visit->own && visit->node && entry.parent->size[entry.slot] > LOOSE_LEAF * visit->size &&
      !is_near_triangles (self, visit, &self->aligned->leaves[child & ~ORR_DOP_LEAF]))
    return TRUE;
  if (!visit->slots || self->query->list_limit == 1)
    tumble (self, visit);
  if (visit->leaf)
    return descend (self, visit, entry, visit->slots);
  self->query->counters.aligned_nodes++;
  overlaps = find_overlaps (visit->against, &entry.parent->reach[0][entry.slot]) & visit->slots;
  visit->list[visit->n_listed] = entry;
  visit->overlaps[visit->n_listed] = overlaps;
  visit->n_listed += overlaps != 0;
  return visit->n_listed < self->query->list_limit || deal (self, visit);
}

static gboolean
visit (Walk *self, guint32 child, const float *own, const Entry *entries, guint n_entries)
{
  Visit state;

  state.leaf = child & ORR_DOP_LEAF ? &self->tumbled->leaves[child & ~ORR_DOP_LEAF] : NULL;
  state.node = child & ORR_DOP_LEAF ? NULL : &self->tumbled->nodes[child];
  state.own = own;
  state.size = own ? orr_dop_get_size (own) : INFINITY;
  state.slots = state.n_listed = 0;
  for (guint i = 0; i < n_entries; i++)
    if (!take (self, &state, entries[i]))
      return FALSE;
  return state.n_listed == 0 || deal (self, &state);
}

ORR_KERNEL void
run_query (OrrDopQuery *query)
{
  Walk self;

  self.query = query;
  self.aligned = query->aligned;
  self.tumbled = query->tumbled;
  self.batch = (Batch){ 0 };
  tumbler_init (&self.tumbler, &query->frame);
  if (visit (&self, 0, NULL, &(Entry){ self.aligned->nodes, 0 }, 1) && self.batch.count > 0)
    flush_batch (&self);
}
