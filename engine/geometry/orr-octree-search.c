#include "geometry/orr-octree-private.h"

static void
begin_search (OrrOctree *self)
{
  if (++self->n_searches != 0)
    return;
  for (guint i = 0; i < self->items->len; i++)
    ITEM (self, i)->seen = 0;
  self->n_searches = 1;
}

static gboolean
see_first (OrrOctree *self, guint32 item)
{
  gboolean is_new = ITEM (self, item)->seen != self->n_searches;

  ITEM (self, item)->seen = self->n_searches;
  return is_new;
}

typedef struct
{
  OrrOctree *tree;
  OrrSieve sieve;
  OrrCatch *found;
  guint32 *items; /* with room for all */
  guint32 n_items;
} Culler;

/* Returns those of the lanes @used that pass. @items is NULL for regions. */
static guint
sift (Culler *self, const OrrLanes *lanes, guint used, const guint32 *items, guint planes, guint32 *cuts)
{
  guint passed = self->sieve.test (&self->sieve, lanes, NULL, planes, cuts) & used;

  self->found->n_tests += __builtin_popcount (used);
  if (G_UNLIKELY (self->found->tested))
    ORR_FOR_LANES (lane, used)
      self->found->tested (items ? items[lane] : ORR_NONE, items ? ORR_BOUND_OWN : ORR_BOUND_REGION,
                           orr_slim_box_widen (orr_lanes_get (lanes, lane)), FALSE,
                           orr_lane_get_verdict (lane, passed, cuts), self->found->data);
  return passed;
}

static void
cull_items (Culler *self, guint32 entry, guint planes)
{
  OrrLanes lanes = { 0 };

  while (entry != ORR_NONE)
    {
      guint32 items[ORR_N_LANES], cuts[ORR_N_LANES];
      guint count = 0;

      for (; entry != ORR_NONE && count < ORR_N_LANES; entry = ENTRY (self->tree, entry)->next)
        {
          guint32 item = ENTRY (self->tree, entry)->item;

          if (!see_first (self->tree, item))
            continue;
          if (!planes)
            self->items[self->n_items++] = item;
          else
            {
              orr_lanes_set (&lanes, count, ITEM (self->tree, item)->box);
              items[count++] = item;
            }
        }
      ORR_FOR_LANES (lane, count ? sift (self, &lanes, (1U << count) - 1, items, planes, cuts) : 0)
        self->items[self->n_items++] = items[lane];
    }
}

static void
cull_region (Culler *self, const Region *region, Cube cube, guint planes)
{
  guint32 cuts[ORR_N_LANES] = { 0 };
  guint octants = 0;

  cull_items (self, region->first, planes);
  for (guint i = 0; i < 8; i++)
    octants |= (region->children[i] != BEYOND) << i;
  if (octants && planes)
    {
      float center[3] = { (float) cube.center.x, (float) cube.center.y, (float) cube.center.z };
      OrrLanes lanes;

      for (guint axis = 0; axis < 3; axis++)
        for (guint i = 0; i < 8; i++)
          {
            lanes.min[axis][i] = center[axis] - (i >> axis & 1 ? 0 : (float) cube.half);
            lanes.max[axis][i] = center[axis] + (i >> axis & 1 ? (float) cube.half : 0);
          }
      octants = sift (self, &lanes, octants, NULL, planes, cuts);
    }
  ORR_FOR_LANES (i, octants)
    cull_region (self, REGION (self->tree, region->children[i]), get_octant (cube, i), cuts[i]);
}

void
orr_octree_cull (OrrOctree *self, const OrrFrustum *frustum, OrrCatch *found)
{
  Culler culler = { self, orr_sieve_make (frustum, ORR_SIEVE_FASTEST), found,
                    (guint32 *) g_array_set_size (self->found, self->items->len)->data };

  begin_search (self);
  orr_catch_restart (found);
  cull_items (&culler, REGION (self, BEYOND)->first, 0);
  cull_region (&culler, REGION (self, ROOT), (Cube){ .half = self->half }, orr_frustum_get_planes (frustum));
  if (culler.n_items > 0)
    orr_catch_add (found, culler.items, culler.n_items, FALSE);
}

/* A region or an item that a search from the nearest on has yet to open. */
typedef struct
{
  double distance;
  gboolean is_item;
  guint32 index;
  Cube cube;
} Lead;

/* A region comes before the items at its distance, since it may hold more such. */
static gboolean
precedes (const Lead *a, const Lead *b)
{
  if (a->distance != b->distance)
    return a->distance < b->distance;
  return a->is_item != b->is_item ? b->is_item : a->index < b->index;
}

static void
push (GArray *queue, Lead lead)
{
  guint place = queue->len;
  Lead *heap;

  if (!isfinite (lead.distance))
    return;
  heap = (Lead *) g_array_set_size (queue, place + 1)->data;
  for (; place > 0 && precedes (&lead, &heap[(place - 1) / 2]); place = (place - 1) / 2)
    heap[place] = heap[(place - 1) / 2];
  heap[place] = lead;
}

static Lead
pop (GArray *queue)
{
  Lead *heap = (Lead *) queue->data;
  guint count = queue->len - 1, place = 0;
  Lead first = heap[0];

  for (guint child = 1; child < count; child = 2 * place + 1)
    {
      child += child + 1 < count && precedes (&heap[child + 1], &heap[child]);
      if (!precedes (&heap[child], &heap[count]))
        break;
      heap[place] = heap[child];
      place = child;
    }
  heap[place] = heap[count];
  g_array_set_size (queue, count);
  return first;
}

static void
open_region (OrrOctree *self, const Region *region, Cube cube, OrrRay ray)
{
  for (guint32 entry = region->first; entry != ORR_NONE; entry = ENTRY (self, entry)->next)
    {
      guint32 item = ENTRY (self, entry)->item;

      if (see_first (self, item))
        push (self->queue,
              (Lead){ orr_ray_hit_box (ray, orr_slim_box_widen (ITEM (self, item)->box)), TRUE, item });
    }
  for (guint i = 0; i < 8; i++)
    if (region->children[i] != BEYOND)
      push (self->queue, (Lead){ orr_ray_hit_box (ray, get_cube_box (get_octant (cube, i))), FALSE,
                                 region->children[i], get_octant (cube, i) });
}

/* The nearest point of an item lies in one of its regions, so it is queued before anything farther is taken.
 */
void
orr_octree_cast (OrrOctree *self, OrrRay ray, OrrNearFunc func, gpointer data)
{
  double limit = INFINITY;

  begin_search (self);
  self->queue = self->queue ? g_array_set_size (self->queue, 0) : g_array_new (FALSE, FALSE, sizeof (Lead));
  open_region (self, REGION (self, BEYOND), (Cube){ 0 }, ray);
  open_region (self, REGION (self, ROOT), (Cube){ .half = self->half }, ray);
  while (self->queue->len > 0 && g_array_index (self->queue, Lead, 0).distance <= limit)
    {
      Lead lead = pop (self->queue);

      if (lead.is_item)
        limit = func (lead.index, data);
      else
        open_region (self, REGION (self, lead.index), lead.cube, ray);
    }
}
