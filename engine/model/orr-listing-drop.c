#include "model/orr-edit.h"
#include "model/orr-listing.h"

#include <math.h>

/* The part of a row, at its top and at its bottom, that means the gap rather than the row. */
#define EDGE 0.28

static gboolean
accepts (const OrrNode *parent, const OrrNode *dragged)
{
  return orr_node_is_model (dragged)
             ? orr_type_can_hold (parent->type, dragged->type) && !orr_node_is_within (parent, dragged)
             : parent == dragged->parent;
}

/* Of @upper and those of its ancestors whose rows end with it, the one to go after. */
static const OrrNode *
choose_branch (const OrrNode *upper, guint least_level, const OrrNode *dragged, guint wanted_level)
{
  const OrrNode *chosen = upper;

  for (guint level = orr_node_get_depth (upper); level > least_level; level--)
    {
      upper = upper->parent;
      if (!accepts (chosen->parent, dragged) || (level > wanted_level && accepts (upper->parent, dragged)))
        chosen = upper;
    }
  return chosen;
}

OrrDrop
orr_listing_find_drop (OrrListing *self, const OrrNode *dragged, double y, guint level)
{
  guint count = orr_listing_count (self);
  guint row = (guint) CLAMP (y, 0, count);
  guint gap = (guint) CLAMP (round (y), 0, count);
  const OrrNode *under = orr_listing_get (self, row);
  const OrrNode *upper = gap > 0 ? orr_listing_get (self, gap - 1) : NULL;
  const OrrNode *lower = orr_listing_get (self, gap);
  OrrDrop drop = { lower ? lower->parent : dragged->parent, lower };

  if (under && y - row > EDGE && y - row < 1 - EDGE && under->type == &orr_model_type && under != dragged &&
      (orr_node_is_model (dragged) || under != dragged->parent))
    return (OrrDrop){ under, NULL, TRUE, row };
  if (upper && (!lower || lower->parent != upper))
    {
      const OrrNode *after =
          choose_branch (upper, lower ? orr_node_get_depth (lower) : 1, dragged, y > count + 0.5 ? 1 : level);

      drop = (OrrDrop){ after->parent, orr_node_get_next_sibling (after) };
    }
  if (orr_type_can_hold (drop.parent->type, dragged->type))
    drop.before = orr_edit_find_place (drop.parent, dragged->type, drop.before);
  drop.row = orr_listing_find_gap (self, drop.parent, drop.before);
  return drop;
}
