#include "geometry/orr-box-tree.h"

#define NO_LEAF G_MAXUINT32

/* Box 1 is the root, box N has the children 2N and 2N + 1, and the leaves start at box "capacity". */
struct _OrrBoxTree
{
  OrrBox *boxes;
  guint32 *next_free; /* for each leaf that is free */
  guint32 capacity, n_leaves, first_free;
  gboolean is_summed; /* unions are put off until they are asked for, so that filling it is linear */
};

static void
resize (OrrBoxTree *self, guint32 capacity)
{
  self->boxes = g_renew (OrrBox, self->boxes, 2 * (gsize) capacity);
  self->next_free = g_renew (guint32, self->next_free, capacity);
  for (guint32 i = 0; i < capacity; i++)
    self->boxes[capacity + i] = i < self->n_leaves ? self->boxes[self->capacity + i] : ORR_BOX_EMPTY;
  self->capacity = capacity;
  self->is_summed = FALSE;
}

OrrBoxTree *
orr_box_tree_new (guint32 room)
{
  OrrBoxTree *self = g_new0 (OrrBoxTree, 1);

  self->first_free = NO_LEAF;
  resize (self, room > 1 ? 1u << g_bit_storage (room - 1) : 1);
  return self;
}

void
orr_box_tree_free (OrrBoxTree *self)
{
  g_free (self->boxes);
  g_free (self->next_free);
  g_free (self);
}

guint32
orr_box_tree_add (OrrBoxTree *self)
{
  guint32 leaf = self->first_free;

  if (leaf != NO_LEAF)
    self->first_free = self->next_free[leaf];
  else
    {
      if (self->n_leaves == self->capacity)
        resize (self, 2 * self->capacity);
      leaf = self->n_leaves++;
    }
  return leaf;
}

static void
sum (OrrBoxTree *self, gsize index)
{
  self->boxes[index] = orr_box_unite (self->boxes[2 * index], self->boxes[2 * index + 1]);
}

void
orr_box_tree_set (OrrBoxTree *self, guint32 leaf, OrrBox box)
{
  self->boxes[self->capacity + leaf] = box;
  for (guint32 index = (self->capacity + leaf) / 2; self->is_summed && index > 0; index /= 2)
    sum (self, index);
}

void
orr_box_tree_remove (OrrBoxTree *self, guint32 leaf)
{
  orr_box_tree_set (self, leaf, ORR_BOX_EMPTY);
  self->next_free[leaf] = self->first_free;
  self->first_free = leaf;
}

OrrBox
orr_box_tree_get_bounds (OrrBoxTree *self)
{
  for (guint32 index = self->capacity - 1; !self->is_summed && index > 0; index--)
    sum (self, index);
  self->is_summed = TRUE;
  return self->boxes[1];
}
