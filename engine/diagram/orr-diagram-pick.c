#include "diagram/orr-diagram-pick.h"

static OrrDiagramHit
pick_handle (const OrrDiagram *self, OrrSpot spot, double reach)
{
  for (guint i = self->edges->len; i-- > 0;)
    {
      OrrDiagramEdge *edge = self->edges->pdata[i];

      if ((edge->item.flags & (ORR_ITEM_SELECTED | ORR_ITEM_FIXED)) != ORR_ITEM_SELECTED)
        continue;
      if (orr_spot_distance (spot, g_array_index (edge->path, OrrSpot, edge->path->len - 1)) <= reach)
        return (OrrDiagramHit){ &edge->item, ORR_PART_HEAD };
      if (orr_spot_distance (spot, g_array_index (edge->path, OrrSpot, 0)) <= reach &&
          orr_item_get_box (edge->from)->figure != ORR_FIGURE_DOT)
        return (OrrDiagramHit){ &edge->item, ORR_PART_TAIL };
    }
  return (OrrDiagramHit){ 0 };
}

/* The topmost that holds @spot, else the nearest within @reach. */
static OrrDiagramBox *
pick_box (const OrrDiagram *self, OrrSpot spot, double reach)
{
  OrrDiagramBox *nearest = NULL;

  for (guint i = self->boxes->len; i-- > 0 && reach >= 0;)
    {
      OrrDiagramBox *box = self->boxes->pdata[i];

      if (orr_area_holds (orr_area_grow (box->item.area, reach), spot) &&
          orr_diagram_box_distance (box, spot) <= reach)
        {
          nearest = box;
          reach = orr_diagram_box_distance (box, spot);
        }
    }
  return nearest;
}

/* @among is a set, or NULL for any. */
static OrrItem *
pick_port (const OrrDiagramBox *box, OrrSpot spot, double reach, GHashTable *among)
{
  OrrItem *nearest = NULL;

  for (guint i = 0; box && box->ports && i < box->ports->len; i++)
    {
      OrrDiagramPort *port = box->ports->pdata[i];

      if ((!among || g_hash_table_contains (among, port)) && orr_spot_distance (port->at, spot) <= reach)
        {
          nearest = &port->item;
          reach = orr_spot_distance (port->at, spot);
        }
    }
  return nearest;
}

static OrrItem *
pick_label (const OrrDiagram *self, OrrSpot spot)
{
  for (guint i = self->edges->len; i-- > 0;)
    if (orr_area_holds (((OrrDiagramEdge *) self->edges->pdata[i])->label, spot))
      return self->edges->pdata[i];
  return NULL;
}

static OrrItem *
pick_line (const OrrDiagram *self, OrrSpot spot, double reach)
{
  OrrItem *nearest = NULL;

  for (guint i = 0; i < self->edges->len; i++)
    {
      OrrDiagramEdge *edge = self->edges->pdata[i];

      if (orr_area_holds (orr_area_grow (edge->item.area, reach), spot) &&
          orr_polyline_distance (edge->path, spot) <= reach)
        {
          nearest = &edge->item;
          reach = orr_polyline_distance (edge->path, spot);
        }
    }
  return nearest;
}

OrrDiagramHit
orr_diagram_pick (const OrrDiagram *self, OrrSpot spot, double reach)
{
  OrrDiagramHit handle = pick_handle (self, spot, 1.3 * reach);
  OrrDiagramBox *box = pick_box (self, spot, 1.5 * reach);
  OrrItem *item;

  if (handle.item)
    return handle;
  if ((item = pick_port (box, spot, 1.5 * reach, NULL)))
    return (OrrDiagramHit){ item, ORR_PART_RIM };
  if ((item = pick_label (self, spot)))
    return (OrrDiagramHit){ item, ORR_PART_BODY };
  if (box)
    {
      double distance = orr_diagram_box_distance (box, spot);

      /* However small it is drawn, most of a box is left to move it by. */
      if (box->item.flags & ORR_ITEM_RIM && distance >= -fmin (reach, box->height / 6))
        return (OrrDiagramHit){ &box->item, ORR_PART_RIM };
      if (distance <= (box->figure == ORR_FIGURE_DOT ? reach : 0))
        return (OrrDiagramHit){ &box->item, ORR_PART_BODY };
    }
  return (OrrDiagramHit){ pick_line (self, spot, reach), ORR_PART_BODY };
}

OrrItem *
orr_diagram_pick_end (const OrrDiagram *self, OrrSpot spot, double reach, GHashTable *targets)
{
  OrrDiagramBox *box = pick_box (self, spot, reach);
  OrrItem *port = pick_port (box, spot, reach / 2, NULL);

  if (!port)
    port = pick_port (box, spot, INFINITY, targets);
  return port ? port : box ? &box->item : NULL;
}

gboolean
orr_item_is_caught (const OrrItem *item, OrrArea area)
{
  return item->kind != ORR_ITEM_PORT && orr_area_meets (area, item->area) &&
         (item->kind == ORR_ITEM_BOX || orr_area_holds (area, orr_item_get_middle (item)));
}

OrrItem *
orr_diagram_find_next (const GPtrArray *items, OrrSpot from, OrrSpot heading)
{
  OrrItem *nearest = NULL;
  double least = INFINITY;

  for (guint i = 0; i < items->len; i++)
    {
      OrrSpot step = orr_spot_subtract (orr_item_get_middle (items->pdata[i]), from);
      double ahead = orr_spot_dot (step, heading);
      double cost = ahead + 2.5 * fabs (orr_spot_dot (step, orr_spot_turn (heading)));

      if (ahead > 0.5 && cost < least)
        {
          nearest = items->pdata[i];
          least = cost;
        }
    }
  return nearest;
}

OrrSpot
orr_diagram_snap_to_grid (OrrSpot spot)
{
  return (OrrSpot){ round (spot.x / ORR_DIAGRAM_GRID) * ORR_DIAGRAM_GRID,
                    round (spot.y / ORR_DIAGRAM_GRID) * ORR_DIAGRAM_GRID };
}

static OrrSpot
flip (OrrSpot spot, gboolean applies)
{
  return applies ? (OrrSpot){ spot.y, spot.x } : spot;
}

/* Lines up x, or y if @level: middle with middle, or side with side. Returns the guide. */
static OrrArea
snap_axis (const OrrDiagram *self, const OrrDiagramBox *box, OrrSpot wanted, double reach, OrrArea view,
           gboolean level, double *out)
{
  static const int sides[] = { 0, -1, 1 };
  OrrSpot at = flip (wanted, level);
  OrrSpot half = flip ((OrrSpot){ box->width / 2, box->height / 2 }, level);
  OrrArea guide = ORR_AREA_EMPTY;

  for (guint i = 0; i < self->boxes->len; i++)
    {
      const OrrDiagramBox *other = self->boxes->pdata[i];
      OrrSpot other_at = flip (other->at, level);
      OrrSpot other_half = flip ((OrrSpot){ other->width / 2, other->height / 2 }, level);

      if (other == box || other->item.flags & ORR_ITEM_SELECTED || orr_diagram_box_follows (other) ||
          !orr_area_meets (view, other->item.area))
        continue;
      for (guint s = 0; s < G_N_ELEMENTS (sides); s++)
        {
          double line = other_at.x + sides[s] * other_half.x;
          double miss = fabs (line - sides[s] * half.x - at.x);

          if (miss < reach - 1e-6)
            {
              reach = miss;
              *out = line - sides[s] * half.x;
              guide = orr_area_between (
                  flip ((OrrSpot){ line, fmin (at.y - half.y, other_at.y - other_half.y) - 12 }, level),
                  flip ((OrrSpot){ line, fmax (at.y + half.y, other_at.y + other_half.y) + 12 }, level));
            }
        }
    }
  return guide;
}

OrrSnap
orr_diagram_snap (const OrrDiagram *self, const OrrDiagramBox *box, OrrSpot at, double reach, OrrArea view)
{
  OrrSnap snap = { .at = orr_diagram_snap_to_grid (at) };

  snap.guides[0] = snap_axis (self, box, at, reach, view, FALSE, &snap.at.x);
  snap.guides[1] = snap_axis (self, box, at, reach, view, TRUE, &snap.at.y);
  return snap;
}
