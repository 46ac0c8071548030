#include "collide/orr-broad-phase.h"

#include "geometry/orr-bounds.h"

typedef struct
{
  OrrBox box;
  guint64 groups, mask; /* both are 0 while it is absent */
  gboolean has_moved;
} Item;

struct _OrrBroadPhase
{
  OrrBounds *bounds;
  GArray *items; /* Item */
  GArray *moved; /* guint32 */
  GArray *found; /* guint32 */
  GArray *near;  /* guint32 */
  GArray *pairs; /* OrrBoxPair */
};

OrrBroadPhase *
orr_broad_phase_new (void)
{
  OrrBroadPhase *self = g_new (OrrBroadPhase, 1);

  self->bounds = orr_bounds_new ();
  self->items = g_array_new (FALSE, TRUE, sizeof (Item));
  self->moved = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->found = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->near = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->pairs = g_array_new (FALSE, FALSE, sizeof (OrrBoxPair));
  return self;
}

void
orr_broad_phase_free (OrrBroadPhase *self)
{
  orr_bounds_free (self->bounds);
  g_array_unref (self->items);
  g_array_unref (self->moved);
  g_array_unref (self->found);
  g_array_unref (self->near);
  g_array_unref (self->pairs);
  g_free (self);
}

static Item *
get_item (const OrrBroadPhase *self, guint32 item)
{
  return &g_array_index (self->items, Item, item);
}

void
orr_broad_phase_set (OrrBroadPhase *self, guint32 item, OrrBox box, guint64 groups, guint64 mask)
{
  if (item >= self->items->len)
    g_array_set_size (self->items, item + 1);
  if (!get_item (self, item)->has_moved)
    g_array_append_val (self->moved, item);
  *get_item (self, item) = (Item){ box, groups, mask, TRUE };
  if (!orr_bounds_has (self->bounds, item))
    orr_bounds_add (self->bounds, item, ORR_NONE);
  orr_bounds_set (self->bounds, item, box);
}

void
orr_broad_phase_remove (OrrBroadPhase *self, guint32 item)
{
  if (item >= self->items->len)
    return;
  get_item (self, item)->groups = get_item (self, item)->mask = 0;
  orr_bounds_remove (self->bounds, item);
}

static inline gboolean
are_pair (const Item *a, const Item *b)
{
  return (a->groups & b->mask) && (b->groups & a->mask) && a->box.min.x <= b->box.max.x &&
         b->box.min.x <= a->box.max.x && a->box.min.y <= b->box.max.y && b->box.min.y <= a->box.max.y &&
         a->box.min.z <= b->box.max.z && b->box.min.z <= a->box.max.z && !orr_box_is_empty (a->box) &&
         !orr_box_is_empty (b->box);
}

gboolean
orr_broad_phase_is_pair (const OrrBroadPhase *self, guint32 a, guint32 b)
{
  return a != b && MAX (a, b) < self->items->len && are_pair (get_item (self, a), get_item (self, b));
}

static void
find_partners (OrrBroadPhase *self, const Item *item, GArray *found)
{
  guint kept = 0;

  found->len = 0;
  if (item->groups && item->mask)
    orr_bounds_list_near (self->bounds, item->box, found);
  for (guint i = 0; i < found->len; i++)
    if (are_pair (item, get_item (self, g_array_index (found, guint32, i))))
      g_array_index (found, guint32, kept++) = g_array_index (found, guint32, i);
  found->len = kept;
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  guint32 first = *(const guint32 *) a, second = *(const guint32 *) b;

  return (first > second) - (first < second);
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  const OrrBoxPair *one = a, *other = b;

  return one->first != other->first ? compare_items (&one->first, &other->first)
                                    : compare_items (&one->second, &other->second);
}

const OrrBoxPair *
orr_broad_phase_take_pairs (OrrBroadPhase *self, guint *n_pairs)
{
  self->pairs->len = 0;
  for (guint i = 0; i < self->moved->len; i++)
    {
      guint32 item = g_array_index (self->moved, guint32, i);

      /* Of two that have both moved, the later finds the pair. */
      find_partners (self, get_item (self, item), self->near);
      for (guint j = 0; j < self->near->len; j++)
        {
          guint32 other = g_array_index (self->near, guint32, j);
          OrrBoxPair pair = { MIN (item, other), MAX (item, other) };

          if (!get_item (self, other)->has_moved)
            g_array_append_val (self->pairs, pair);
        }
      get_item (self, item)->has_moved = FALSE;
    }
  self->moved->len = 0;
  g_array_sort (self->pairs, compare_pairs);
  *n_pairs = self->pairs->len;
  return (const OrrBoxPair *) self->pairs->data;
}

const guint32 *
orr_broad_phase_search (OrrBroadPhase *self, OrrBox box, guint64 groups, guint64 mask, guint *n_items)
{
  find_partners (self, &(Item){ box, groups, mask }, self->found);
  g_array_sort (self->found, compare_items);
  *n_items = self->found->len;
  return (const guint32 *) self->found->data;
}
