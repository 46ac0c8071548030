#include "geometry/orr-octree-private.h"

/* A region divides when it has more items than this that are small enough for its children. */
#define CAPACITY 32

/* No region is so small that floats could not tell its corners apart, which also ends the division of items
 * that coincide. */
#define FINEST 0x1p-20

static guint32
make_region (OrrOctree *self, guint32 parent)
{
  guint32 index = self->free_region;

  if (index != ORR_NONE)
    self->free_region = REGION (self, index)->parent;
  else
    index = g_array_set_size (self->regions, self->regions->len + 1)->len - 1;
  *REGION (self, index) = (Region){ .parent = parent, .first = ORR_NONE };
  return index;
}

OrrOctree *
orr_octree_new (void)
{
  OrrOctree *self = g_new0 (OrrOctree, 1);

  self->regions = g_array_new (FALSE, FALSE, sizeof (Region));
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->items = g_array_new (FALSE, FALSE, sizeof (Item));
  self->found = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->free_region = self->free_entry = ORR_NONE;
  self->half = 1;
  make_region (self, ORR_NONE);
  make_region (self, ORR_NONE);
  return self;
}

void
orr_octree_free (OrrOctree *self)
{
  g_array_unref (self->regions);
  g_array_unref (self->entries);
  g_array_unref (self->items);
  g_array_unref (self->found);
  g_clear_pointer (&self->queue, g_array_unref);
  g_free (self);
}

static void
enter (OrrOctree *self, guint32 item, guint32 region, gboolean is_small)
{
  guint32 index = self->free_entry, next = REGION (self, region)->first;

  if (index != ORR_NONE)
    self->free_entry = ENTRY (self, index)->fellow;
  else
    index = g_array_set_size (self->entries, self->entries->len + 1)->len - 1;
  *ENTRY (self, index) = (Entry){ item, region, ORR_NONE, next, ITEM (self, item)->first, is_small };
  if (next != ORR_NONE)
    ENTRY (self, next)->previous = index;
  REGION (self, region)->first = ITEM (self, item)->first = index;
  REGION (self, region)->n_small += is_small;
}

static void
withdraw (OrrOctree *self, guint32 index)
{
  Entry *entry = ENTRY (self, index);
  Region *region = REGION (self, entry->region);
  guint32 *link = &ITEM (self, entry->item)->first;

  while (*link != index)
    link = &ENTRY (self, *link)->fellow;
  *link = entry->fellow;
  *(entry->previous == ORR_NONE ? &region->first : &ENTRY (self, entry->previous)->next) = entry->next;
  if (entry->next != ORR_NONE)
    ENTRY (self, entry->next)->previous = entry->previous;
  region->n_small -= entry->is_small;
  entry->fellow = self->free_entry;
  self->free_entry = index;
}

static gboolean
is_vacant (const Region *region)
{
  guint32 children = BEYOND;

  for (guint i = 0; i < 8; i++)
    children |= region->children[i];
  return region->first == ORR_NONE && children == BEYOND;
}

static void
prune (OrrOctree *self, guint32 index)
{
  while (index > ROOT && is_vacant (REGION (self, index)))
    {
      guint32 parent = REGION (self, index)->parent;

      for (guint i = 0; i < 8; i++)
        if (REGION (self, parent)->children[i] == index)
          REGION (self, parent)->children[i] = BEYOND;
      REGION (self, index)->parent = self->free_region;
      self->free_region = index;
      index = parent;
    }
}

static double
get_reach (OrrSlimBox box)
{
  float reach = 0;

  for (guint axis = 0; axis < 3; axis++)
    reach = MAX (reach, MAX (-box.min[axis], box.max[axis]));
  return reach;
}

/* An item goes down to regions at least twice its size, so it is in at most eight and usually in one or two.
 */
static double
get_least_half (OrrSlimBox box)
{
  double least = FINEST * (get_reach (box) + 1);

  for (guint axis = 0; axis < 3; axis++)
    least = MAX (least, (double) box.max[axis] - box.min[axis]);
  return least;
}

/* A bit for each that @box reaches into. */
static guint
find_octants (OrrVec center, OrrSlimBox box)
{
  static const guint low_sides[3] = { 0x55, 0x33, 0x0f };
  double middle[3] = { center.x, center.y, center.z };
  guint octants = 0xff;

  for (guint axis = 0; axis < 3; axis++)
    if (box.min[axis] >= middle[axis])
      octants &= ~low_sides[axis];
    else if (box.max[axis] <= middle[axis])
      octants &= low_sides[axis];
  return octants;
}

static void divide (OrrOctree *self, guint32 region, Cube cube);

static void
sink (OrrOctree *self, guint32 item, double least_half, guint32 region, Cube cube)
{
  gboolean is_small = cube.half / 2 >= least_half;

  if (!is_small || !REGION (self, region)->is_divided)
    {
      enter (self, item, region, is_small);
      if (REGION (self, region)->n_small > CAPACITY)
        divide (self, region, cube);
      return;
    }
  ORR_FOR_LANES (octant, find_octants (cube.center, ITEM (self, item)->box))
    {
      guint32 child = REGION (self, region)->children[octant];

      if (child == BEYOND)
        {
          child = make_region (self, region);
          REGION (self, region)->children[octant] = child;
        }
      sink (self, item, least_half, child, get_octant (cube, octant));
    }
}

/* Passes on to its children those that are small enough. */
static void
divide (OrrOctree *self, guint32 region, Cube cube)
{
  REGION (self, region)->is_divided = TRUE;
  for (guint32 index = REGION (self, region)->first; index != ORR_NONE;)
    {
      Entry entry = *ENTRY (self, index);
      double least_half = get_least_half (ITEM (self, entry.item)->box);

      if (cube.half / 2 >= least_half)
        {
          withdraw (self, index);
          sink (self, entry.item, least_half, region, cube);
        }
      index = entry.next;
    }
}

/* Each octant of the root becomes the inner corner of one twice its size. */
static void
double_root (OrrOctree *self)
{
  for (guint octant = 0; octant < 8; octant++)
    {
      guint32 inner = REGION (self, ROOT)->children[octant], outer;

      if (inner == BEYOND)
        continue;
      outer = make_region (self, ROOT);
      REGION (self, outer)->is_divided = TRUE;
      REGION (self, outer)->children[octant ^ 7] = inner;
      REGION (self, inner)->parent = REGION (self, ROOT)->children[octant] = outer;
    }
  self->half *= 2;
}

static void
grow (OrrOctree *self, double reach)
{
  if (self->half >= reach)
    return;
  while (self->half < reach)
    double_root (self);
  divide (self, ROOT, (Cube){ .half = self->half });
}

void
orr_octree_set (OrrOctree *self, guint32 item, OrrBox box)
{
  OrrSlimBox slim = orr_slim_box_make (box);
  guint32 left[8];
  guint n_left = 0;

  g_return_if_fail (item != ORR_NONE);

  while (item >= self->items->len)
    g_array_append_vals (self->items, &(Item){ ORR_SLIM_BOX_EMPTY, ORR_NONE, 0 }, 1);
  if (orr_slim_box_equal (slim, ITEM (self, item)->box))
    return;
  while (ITEM (self, item)->first != ORR_NONE)
    {
      left[n_left++] = ENTRY (self, ITEM (self, item)->first)->region;
      withdraw (self, ITEM (self, item)->first);
    }
  ITEM (self, item)->box = slim;
  if (orr_slim_box_is_everywhere (slim))
    enter (self, item, BEYOND, FALSE);
  else if (!orr_slim_box_is_empty (slim))
    {
      grow (self, get_reach (slim));
      sink (self, item, get_least_half (slim), ROOT, (Cube){ .half = self->half });
    }

  /* Last, since one that moved a little is back in the same regions. */
  for (guint i = 0; i < n_left; i++)
    prune (self, left[i]);
}

static guint
validate (const OrrOctree *self, guint32 index, Cube cube)
{
  const Region *region = REGION (self, index);
  guint n_regions = 1, n_small = 0;

  g_assert (index == ROOT || !is_vacant (region));
  for (guint32 i = region->first, previous = ORR_NONE; i != ORR_NONE; previous = i, i = ENTRY (self, i)->next)
    {
      OrrFrustum sides = orr_frustum_from_box (get_cube_box (cube));
      OrrBox box = orr_slim_box_widen (ITEM (self, ENTRY (self, i)->item)->box);

      g_assert (ENTRY (self, i)->region == index && ENTRY (self, i)->previous == previous);
      g_assert (orr_frustum_test_box (&sides, box, NULL) != ORR_DISJOINT);
      n_small += ENTRY (self, i)->is_small;
    }
  g_assert (n_small == region->n_small && n_small <= (region->is_divided ? 0 : CAPACITY));
  for (guint i = 0; i < 8; i++)
    if (region->children[i] != BEYOND)
      {
        g_assert (REGION (self, region->children[i])->parent == index);
        n_regions += validate (self, region->children[i], get_octant (cube, i));
      }
  return n_regions;
}

guint
orr_octree_validate (const OrrOctree *self)
{
  return validate (self, ROOT, (Cube){ .half = self->half });
}
