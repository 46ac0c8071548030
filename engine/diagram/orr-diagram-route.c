#include "base/orr-array.h"
#include "diagram/orr-curves.h"
#include "diagram/orr-diagram-metrics.h"
#include "diagram/orr-diagram-wires.h"

/* Each edge tries a few shapes, and each label a few places, and keeps the one that covers least of what is
 * there already. What has no area yet is in nobody's way. */

/* With more pairs of an edge and an item than this, each takes its first try. */
#define MAX_SEARCHED_PAIRS 60000

#define CLEARANCE 6
#define PAIR_SPACING 36
#define BEND_STEP 28
#define LOOP_HEIGHT 30
#define MARKER_DISTANCE 38
#define N_BENDS 11
#define N_LABEL_PLACES (7 * 3) /* along the line; on it, and to either side */

#define COST_OF_BOX 100
#define COST_OF_LABEL 60
#define COST_OF_LINE 8

typedef struct
{
  OrrDiagram *diagram;
  gboolean searches;
} Router;

static const OrrSpot compass[] = { { 0, -1 },     { 0, 1 },       { 1, 0 },     { -1, 0 },
                                   { 0.8, -0.6 }, { -0.8, -0.6 }, { 0.8, 0.6 }, { -0.8, 0.6 } };

/* 0, 1, -1, 2, -2 … */
static int
alternate (int index)
{
  return index % 2 ? (index + 1) / 2 : -index / 2;
}

static OrrArea
bound (const GArray *path)
{
  OrrArea area = ORR_AREA_EMPTY;

  for (guint i = 0; i < path->len; i++)
    area = orr_area_join (area, orr_area_about (g_array_index (path, OrrSpot, i), 2, 2));
  return area;
}

static double
rate_path (const Router *self, const OrrDiagramEdge *edge)
{
  OrrArea area = orr_area_grow (bound (edge->path), CLEARANCE);
  double cost = 0;

  for (guint i = 0; self->searches && i < self->diagram->boxes->len; i++)
    {
      const OrrItem *box = self->diagram->boxes->pdata[i];

      if (orr_area_meets (area, box->area) && box != edge->from && box != edge->to &&
          orr_area_meets_polyline (orr_area_grow (box->area, CLEARANCE), edge->path))
        cost += COST_OF_BOX;
    }
  return cost;
}

/* Of putting something of @owner's over @area. */
static double
rate_area (const Router *self, const OrrDiagramEdge *owner, OrrArea area)
{
  double cost = 0;

  area = orr_area_grow (area, 2);
  for (guint i = 0; self->searches && i < self->diagram->boxes->len; i++)
    cost += orr_area_meets (area, ((OrrItem *) self->diagram->boxes->pdata[i])->area) ? COST_OF_BOX : 0;
  for (guint i = 0; self->searches && i < self->diagram->edges->len; i++)
    {
      const OrrDiagramEdge *edge = self->diagram->edges->pdata[i];

      if (edge != owner && orr_area_meets (area, edge->item.area))
        cost += (orr_area_meets (area, edge->label) ? COST_OF_LABEL : 0) +
                (orr_area_meets_polyline (area, edge->path) ? COST_OF_LINE : 0);
    }
  return cost;
}

static void
settle (OrrDiagramEdge *edge)
{
  edge->item.area = orr_area_join (bound (edge->path), edge->label);
}

static void
trace (OrrDiagramEdge *edge, OrrSpot bend)
{
  edge->bend = bend;
  orr_curve_trace_arrow (edge->path, orr_item_get_box (edge->from), orr_item_get_box (edge->to), bend);
}

/* Starts from @offset to the left of straight. */
static void
route_arrow (const Router *self, OrrDiagramEdge *edge, double offset)
{
  OrrSpot best = edge->bend;
  double least = INFINITY;

  for (int i = 0; !edge->bent && i < N_BENDS && least > 0; i++)
    {
      double cost;

      trace (edge, (OrrSpot){ 0, offset + alternate (i) * BEND_STEP });
      cost = rate_path (self, edge);
      for (guint j = 0; self->searches && j < self->diagram->edges->len; j++)
        {
          const OrrDiagramEdge *other = self->diagram->edges->pdata[j];
          int sign = (other->from == edge->from && other->to == edge->to) -
                     (other->from == edge->to && other->to == edge->from);

          if (sign && !orr_area_is_empty (other->item.area) &&
              fabs (sign * other->bend.y - edge->bend.y) < BEND_STEP - 1)
            cost += 2 * COST_OF_BOX;
        }
      if (cost < least)
        {
          least = cost;
          best = edge->bend;
        }
    }
  trace (edge, best);
  settle (edge);
}

/* A pair can have its labels on the outside, but more must leave room for them. */
static double
measure_breadth (const OrrDiagramEdge *edge, guint count)
{
  OrrSpot across =
      orr_spot_turn (orr_spot_heading (orr_item_get_middle (edge->from), orr_item_get_middle (edge->to)));

  return count > 2 ? fmax (PAIR_SPACING,
                           2 * orr_area_reach (orr_diagram_edge_measure_label (edge), across) + CLEARANCE)
                   : PAIR_SPACING;
}

/* Those between the same two boxes fan out about the straight line. */
static void
route_bundle (const Router *self, OrrDiagramEdge **edges, guint count)
{
  double side = 0;

  for (guint i = 0; i < count; i++)
    side += measure_breadth (edges[i], count) / 2;
  for (guint i = 0; i < count; i++)
    {
      double breadth = measure_breadth (edges[i], count);
      double offset = round (side - breadth / 2);

      route_arrow (self, edges[i], edges[i]->from == edges[0]->from ? offset : -offset);
      side -= breadth;
    }
}

static guint64
get_pair (const OrrDiagramEdge *edge)
{
  guint a = orr_item_get_box (edge->from)->index;
  guint b = orr_item_get_box (edge->to)->index;

  return (guint64) MIN (a, b) << 32 | MAX (a, b);
}

static int
compare_pairs (gconstpointer first, gconstpointer second)
{
  const OrrDiagramEdge *a = *(const OrrDiagramEdge *const *) first;
  const OrrDiagramEdge *b = *(const OrrDiagramEdge *const *) second;

  if (get_pair (a) != get_pair (b))
    return ORR_COMPARE (get_pair (a), get_pair (b));
  return ORR_COMPARE (orr_item_get_box (a->from)->index, orr_item_get_box (b->from)->index);
}

static void
route_arrows (const Router *self, GPtrArray *arrows)
{
  OrrDiagramEdge **edges = (OrrDiagramEdge **) arrows->pdata;

  g_ptr_array_sort (arrows, compare_pairs);
  for (guint start = 0, end = 0; start < arrows->len; start = end)
    {
      while (end < arrows->len && get_pair (edges[end]) == get_pair (edges[start]))
        end++;
      route_bundle (self, edges + start, end - start);
    }
}

/* A label of @size, just clear of @spot towards @side; or over it, for no side. */
static OrrArea
put_beside (OrrArea size, OrrSpot spot, OrrSpot side)
{
  return orr_area_about (orr_spot_add (spot, orr_spot_scale (side, orr_area_reach (size, side) + 2)),
                         size.right - size.left, size.bottom - size.top);
}

static void
place_label (const Router *self, OrrDiagramEdge *edge)
{
  OrrArea size = orr_diagram_edge_measure_label (edge);
  const OrrSpot *spots = (const OrrSpot *) edge->path->data;
  OrrSpot ends[] = { spots[0], spots[edge->path->len - 1] };
  OrrSpot outward =
      orr_spot_scale (orr_spot_turn (orr_spot_heading (ends[0], ends[1])), edge->bend.y < 0 ? -1 : 1);
  double least = INFINITY;

  /* A second round, a label's breadth further off, is for one that would otherwise cover something. */
  for (int i = 0; i < 2 * N_LABEL_PLACES && least >= (i < N_LABEL_PLACES ? COST_OF_LINE : COST_OF_LABEL); i++)
    {
      OrrSpot spot = orr_polyline_follow (edge->path, 0.5 + alternate (i % N_LABEL_PLACES / 3) * 0.1);
      OrrSpot side = orr_spot_scale (outward, alternate (i % 3));
      OrrArea label = put_beside (
          size,
          i < N_LABEL_PLACES ? spot
                             : orr_spot_add (spot, orr_spot_scale (side, ORR_LABEL_HEIGHT + CLEARANCE)),
          side);
      double cost = rate_area (self, edge, label) + i * 0.3;

      /* Leave the arrowhead and the precedence in sight. */
      for (guint end = 0; self->searches && end < G_N_ELEMENTS (ends); end++)
        cost += orr_area_holds (orr_area_grow (label, 16), ends[end]) ? COST_OF_LINE : 0;
      if (cost < least)
        {
          least = cost;
          edge->label = label;
          edge->anchor = spot;
        }
    }
  settle (edge);
}

static double
try_loop (const Router *self, OrrDiagramEdge *edge, OrrSpot bend)
{
  OrrSpot out = orr_spot_heading ((OrrSpot){ 0 }, bend);
  OrrSpot apex;

  trace (edge, bend);
  edge->anchor = apex = orr_polyline_follow (edge->path, 0.5);
  edge->label =
      *edge->item.text ? put_beside (orr_diagram_edge_measure_label (edge), apex, out) : ORR_AREA_EMPTY;
  return rate_area (self, edge, edge->label) +
         2 * rate_area (self, edge, orr_area_about (orr_spot_add (apex, orr_spot_scale (out, -6)), 24, 24));
}

/* @number counts the box's earlier loops, so that they part even without a search. */
static void
route_loop (const Router *self, OrrDiagramEdge *edge, guint number)
{
  const OrrDiagramBox *box = orr_item_get_box (edge->from);
  OrrSpot best = edge->bend;
  double least = INFINITY;

  for (guint i = self->searches ? 0 : number, tries = 0;
       !edge->bent && tries < 4 * G_N_ELEMENTS (compass) && least > 0; i++, tries++)
    {
      OrrSpot way = compass[i % G_N_ELEMENTS (compass)];
      OrrSpot out = orr_spot_heading ((OrrSpot){ 0 }, (OrrSpot){ way.x * box->width, way.y * box->height });
      guint ring = i / G_N_ELEMENTS (compass);
      OrrSpot apex =
          orr_spot_add (orr_curve_find_rim (box, out), orr_spot_scale (out, LOOP_HEIGHT * (ring + 1.0)));
      double cost = try_loop (self, edge, orr_spot_subtract (apex, box->at)) + ring * COST_OF_LINE;

      if (cost < least || !self->searches)
        {
          least = self->searches ? cost : 0;
          best = edge->bend;
        }
    }
  try_loop (self, edge, best);
  settle (edge);
}

static void
place_marker (const Router *self, OrrDiagramEdge *edge)
{
  static const guint8 preferences[] = { 3, 0, 5, 7, 1, 4, 6, 2 };
  OrrDiagramBox *marker = orr_item_get_box (edge->from);
  OrrSpot best = { 0 };
  double least = INFINITY;

  for (guint i = 0; i < G_N_ELEMENTS (preferences) && least > 0; i++)
    {
      OrrSpot way = compass[preferences[i]];
      OrrSpot rim = orr_curve_find_rim (orr_item_get_box (edge->to), way);
      OrrSpot at = orr_spot_add (rim, orr_spot_scale (way, MARKER_DISTANCE));
      double cost =
          rate_area (self, edge, orr_area_grow (orr_area_between (at, orr_spot_mix (rim, at, 0.7)), 12));

      if (cost < least)
        {
          least = cost;
          best = at;
        }
    }
  orr_diagram_box_move (marker, best);
  trace (edge, (OrrSpot){ 0 });
  settle (edge);
}

static void
route_loops_and_markers (const Router *self, const GPtrArray *edges)
{
  g_autofree guint *counts = g_new0 (guint, self->diagram->boxes->len);

  for (guint i = 0; i < edges->len; i++)
    {
      OrrDiagramEdge *edge = edges->pdata[i];

      if (edge->from == edge->to)
        route_loop (self, edge, counts[orr_item_get_box (edge->from)->index]++);
    }
  for (guint i = 0; i < edges->len; i++)
    if (((OrrDiagramEdge *) edges->pdata[i])->from != ((OrrDiagramEdge *) edges->pdata[i])->to)
      place_marker (self, edges->pdata[i]);
}

static gboolean
is_small (const OrrDiagram *self)
{
  return (guint64) self->edges->len * (self->boxes->len + self->edges->len) <= MAX_SEARCHED_PAIRS;
}

void
orr_diagram_route (OrrDiagram *self)
{
  g_autoptr (GPtrArray) wires = g_ptr_array_new ();
  g_autoptr (GPtrArray) arrows = g_ptr_array_new ();
  g_autoptr (GPtrArray) last = g_ptr_array_new ();
  Router router = { self, is_small (self) };

  for (guint i = 0; i < self->edges->len; i++)
    {
      OrrDiagramEdge *edge = self->edges->pdata[i];
      gboolean is_marker = orr_diagram_box_follows (orr_item_get_box (edge->from));

      edge->item.area = edge->label = ORR_AREA_EMPTY;
      if (is_marker)
        edge->from->area = ORR_AREA_EMPTY;
      if (edge->from->kind == ORR_ITEM_PORT)
        g_ptr_array_add (wires, edge);
      else if (is_marker || !orr_area_is_empty (edge->from->area))
        g_ptr_array_add (is_marker || edge->from == edge->to ? last : arrows, edge);
    }
  orr_diagram_route_wires (self, wires, router.searches);
  for (guint i = 0; i < wires->len; i++)
    settle (wires->pdata[i]);
  route_arrows (&router, arrows);
  for (guint i = 0; i < self->edges->len; i++)
    {
      OrrDiagramEdge *edge = self->edges->pdata[i];

      if (*edge->item.text && !orr_area_is_empty (edge->item.area))
        place_label (&router, edge);
    }
  route_loops_and_markers (&router, last);
}

guint
orr_diagram_count_overlaps (const OrrDiagram *self)
{
  guint count = 0;

  for (guint i = 0; is_small (self) && i < self->edges->len; i++)
    {
      OrrArea label = ((OrrDiagramEdge *) self->edges->pdata[i])->label;
      gboolean covers = FALSE;

      for (guint j = 0; j < self->boxes->len; j++)
        covers |= orr_area_meets (label, ((OrrItem *) self->boxes->pdata[j])->area);
      for (guint j = 0; j < i; j++)
        covers |= orr_area_meets (label, ((OrrDiagramEdge *) self->edges->pdata[j])->label);
      count += covers;
    }
  return count;
}
