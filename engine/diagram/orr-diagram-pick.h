#pragma once

#include "diagram/orr-diagram.h"

/* What the pointer and the arrow keys find on a diagram, and where dragged boxes come to rest. */

typedef enum
{
  ORR_PART_BODY,
  ORR_PART_RIM, /* of a box; all of a port */
  ORR_PART_TAIL,
  ORR_PART_HEAD
} OrrPart;

typedef struct
{
  OrrItem *item; /* NULL for nothing */
  OrrPart part;
} OrrDiagramHit;

/* @reach is how far the pointer may miss. The ends of selected edges come first, then ports, labels, boxes,
 * and the nearest line. */
OrrDiagramHit orr_diagram_pick (const OrrDiagram *self, OrrSpot spot, double reach);

/* What an edge dropped at @spot means, or NULL: a port right there, or else a box's nearest port in the set
 * @targets, or else the box. */
OrrItem *orr_diagram_pick_end (const OrrDiagram *self, OrrSpot spot, double reach, GHashTable *targets);

/* Whether a rubber band over @area takes @item: a box that it touches, or an edge whose middle it holds. */
gboolean orr_item_is_caught (const OrrItem *item, OrrArea area);

/* The nearest of @items that lies towards @heading from @from, or NULL. */
OrrItem *orr_diagram_find_next (const GPtrArray *items, OrrSpot from, OrrSpot heading);

typedef struct
{
  OrrSpot at;
  OrrArea guides[2]; /* an upright and a level line through what it is in line with; or empty */
} OrrSnap;

/* Where @box should go when dragged to @at: in line with a box that is within @view and not selected, if that
 * is within @reach; else on the grid. */
OrrSnap orr_diagram_snap (const OrrDiagram *self, const OrrDiagramBox *box, OrrSpot at, double reach,
                          OrrArea view);
OrrSpot orr_diagram_snap_to_grid (OrrSpot spot);
