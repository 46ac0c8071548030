#include "diagram/orr-diagram-layout.h"

#include "base/orr-array.h"
#include "diagram/orr-diagram-metrics.h"
#include "diagram/orr-diagram-pick.h"
#include "diagram/orr-grid-layout.h"

#define WIRE_GAP ((OrrSpot){ 80, 30 })
#define ARROW_GAP ((OrrSpot){ 56, 76 })
#define BOX_MARGIN 30
#define BOUNDARY_GAP 12
#define HOLLOW_WIDTH 200 /* between boundaries with nothing inside */
#define MAX_RINGS 12
#define MAX_STRAYS 4
#define MAX_SPREADINGS 8
#define MAX_REROUTED 500 /* edges, over all spreadings */
#define SPREADING 1.15

/* More newcomers than this are arranged as a group, under the rest. */
#define MAX_SINGLE_NEWCOMERS 16

/* The boxes to arrange, and the edges among them. */
typedef struct
{
  const GPtrArray *boxes;
  GArray *edges; /* OrrLayoutEdge */
  OrrSpot gap;
} Group;

static gboolean
is_free (const OrrDiagram *self, OrrArea area)
{
  for (guint i = 0; i < self->boxes->len; i++)
    if (orr_area_meets (orr_area_grow (area, BOX_MARGIN), ((OrrItem *) self->boxes->pdata[i])->area))
      return FALSE;
  for (guint i = 0; i < self->edges->len; i++)
    {
      const OrrDiagramEdge *edge = self->edges->pdata[i];

      if (orr_area_meets (area, edge->item.area) &&
          (orr_area_meets (area, edge->label) || orr_area_meets_polyline (area, edge->path)))
        return FALSE;
    }
  return TRUE;
}

static OrrSpot
search_rings (const OrrDiagram *self, OrrSpot near, double width, double height, OrrSpot step)
{
  for (int ring = 0; ring < MAX_RINGS; ring++)
    for (int i = 0; i < MAX (1, 8 * ring); i++)
      {
        double angle = G_PI / 4 * i / MAX (ring, 1);
        OrrSpot at = orr_diagram_snap_to_grid ((OrrSpot){ near.x + round (ring * cos (angle)) * step.x,
                                                          near.y + round (ring * sin (angle)) * step.y });

        if (is_free (self, orr_area_about (at, width, height)))
          return at;
      }
  return orr_diagram_snap_to_grid (
      (OrrSpot){ near.x, orr_diagram_get_area (self).bottom + height + BOX_MARGIN });
}

OrrSpot
orr_diagram_find_room (const OrrDiagram *self, OrrSpot near, double width, double height)
{
  return search_rings (self, near, width, height, (OrrSpot){ width / 2 + 20, height / 2 + 20 });
}

static void
place_newcomer (OrrDiagram *self, OrrDiagramBox *box, OrrSpot gap)
{
  OrrSpot sum = { 0 };
  guint count = 0;

  for (guint i = 0; i < self->edges->len; i++)
    {
      const OrrDiagramEdge *edge = self->edges->pdata[i];
      const OrrDiagramBox *from = orr_item_get_box (edge->from), *to = orr_item_get_box (edge->to);
      const OrrDiagramBox *other = from == box ? to : to == box ? from : NULL;

      if (other && !orr_area_is_empty (other->item.area))
        {
          double distance = (other->width + box->width) / 2 + gap.x;

          sum = orr_spot_add (sum,
                              (OrrSpot){ other->at.x + (other == from ? distance : -distance), other->at.y });
          count++;
        }
    }
  orr_diagram_box_move (
      box,
      search_rings (self,
                    count ? orr_spot_scale (sum, 1.0 / count) : orr_area_middle (orr_diagram_get_area (self)),
                    box->width, box->height, (OrrSpot){ box->width + gap.x, box->height + gap.y }));
}

/* @places are columns and rows. Only a label between two columns widens them, and only
 * one between two rows parts those. */
static OrrSpot
choose_grid_gap (const OrrDiagram *self, const GPtrArray *boxes, const OrrSpot *places)
{
  OrrSpot most = { 0, ORR_LABEL_HEIGHT };

  for (guint i = 0; i < self->edges->len; i++)
    {
      const OrrDiagramEdge *edge = self->edges->pdata[i];
      OrrArea label = orr_diagram_edge_measure_label (edge);
      guint from, to;

      if (!*edge->item.text || !g_ptr_array_find ((GPtrArray *) boxes, edge->from, &from) ||
          !g_ptr_array_find ((GPtrArray *) boxes, edge->to, &to))
        continue;
      if (places[from].x != places[to].x)
        most.x = fmax (most.x, 2 * label.right);
      if (places[from].y != places[to].y)
        most.y = fmax (most.y, 2 * label.bottom);
    }
  return orr_spot_add (ARROW_GAP, (OrrSpot){ most.x, most.y - ORR_LABEL_HEIGHT });
}

static void
arrange_on_grid (const OrrDiagram *self, const Group *group, const gboolean *firsts)
{
  OrrSpot places[ORR_GRID_LAYOUT_LIMIT], gap;
  /* The width of each column and the height of each row, and then their middles. */
  OrrSpot sizes[ORR_GRID_LAYOUT_LIMIT] = { 0 }, middles[ORR_GRID_LAYOUT_LIMIT] = { 0 };

  orr_grid_layout_arrange (places, group->boxes->len, (const OrrLayoutEdge *) group->edges->data,
                           group->edges->len, firsts);
  gap = choose_grid_gap (self, group->boxes, places);
  for (guint i = 0; i < group->boxes->len; i++)
    {
      const OrrDiagramBox *box = group->boxes->pdata[i];

      sizes[(int) places[i].x].x = fmax (sizes[(int) places[i].x].x, box->width);
      sizes[(int) places[i].y].y = fmax (sizes[(int) places[i].y].y, box->height);
    }
  for (guint i = 1; i < ORR_GRID_LAYOUT_LIMIT; i++)
    middles[i] = orr_diagram_snap_to_grid (
        orr_spot_add (orr_spot_add (middles[i - 1], gap), orr_spot_mix (sizes[i - 1], sizes[i], 0.5)));
  for (guint i = 0; i < group->boxes->len; i++)
    orr_diagram_box_move (group->boxes->pdata[i],
                          (OrrSpot){ middles[(int) places[i].x].x, middles[(int) places[i].y].y });
}

static void
arrange_in_layers (const Group *group, const gboolean *firsts)
{
  g_autofree OrrLayoutBox *boxes = g_new0 (OrrLayoutBox, group->boxes->len);
  double width, depth;

  for (guint i = 0; i < group->boxes->len; i++)
    {
      const OrrDiagramBox *box = group->boxes->pdata[i];

      boxes[i] = (OrrLayoutBox){ box->width + group->gap.x, box->height + group->gap.y };
    }
  orr_layout_arrange (boxes, group->boxes->len, (const OrrLayoutEdge *) group->edges->data, group->edges->len,
                      firsts, &width, &depth);
  for (guint i = 0; i < group->boxes->len; i++)
    orr_diagram_box_move (group->boxes->pdata[i],
                          orr_diagram_snap_to_grid ((OrrSpot){ boxes[i].x, -boxes[i].y }));
}

static gboolean
is_boundary (const OrrDiagramBox *box)
{
  return box->ports && box->item.flags & (ORR_ITEM_FIRST | ORR_ITEM_LAST);
}

/* Lists the edges of @group, and marks in @firsts where its flow starts. */
static void
gather (Group *group, const OrrDiagram *diagram, gboolean *firsts)
{
  g_autofree guint *numbers = g_new0 (guint, diagram->boxes->len); /* in the group, from 1 */

  for (guint i = 0; i < group->boxes->len; i++)
    {
      const OrrDiagramBox *box = group->boxes->pdata[i];

      firsts[i] = (box->item.flags & ORR_ITEM_FIRST) != 0;
      numbers[box->index] = i + 1;
    }
  for (guint i = 0; i < diagram->edges->len; i++)
    {
      const OrrDiagramEdge *edge = diagram->edges->pdata[i];
      const OrrDiagramBox *source = orr_item_get_box (edge->from);
      guint from = numbers[source->index], to = numbers[orr_item_get_box (edge->to)->index];

      if (from && to)
        g_array_append_vals (group->edges, &(OrrLayoutEdge){ from - 1, to - 1 }, 1);
      else if (to && (is_boundary (source) || source->figure == ORR_FIGURE_DOT))
        firsts[to - 1] = TRUE;
    }
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE ((*(OrrDiagramBox *const *) a)->at.y, (*(OrrDiagramBox *const *) b)->at.y);
}

/* The first height from @at down at which @box is clear of the boundary boxes that the user placed. */
static double
pass_placed (const GPtrArray *placed, const OrrDiagramBox *box, OrrSpot at)
{
  for (guint i = 0; i < placed->len; i++)
    {
      OrrArea taken = orr_area_grow (((OrrItem *) placed->pdata[i])->area, BOUNDARY_GAP);

      if (orr_area_meets (taken, orr_area_about (at, box->width, box->height)))
        at.y = taken.bottom + box->height / 2;
    }
  return at.y;
}

/* Stands the boundary boxes with @flag in a column beside @inside, each level with a port that it is wired
 * to. Those without wires come last. */
static void
place_boundary (OrrDiagram *self, OrrItemFlags flag, OrrArea inside)
{
  g_autoptr (GPtrArray) column = g_ptr_array_new ();
  g_autoptr (GPtrArray) placed = g_ptr_array_new ();
  gboolean is_left = flag == ORR_ITEM_FIRST;
  double top = -INFINITY, room = 0;

  for (guint i = 0; i < self->boxes->len; i++)
    {
      OrrDiagramBox *box = self->boxes->pdata[i];

      if (is_boundary (box) && box->item.flags & flag)
        g_ptr_array_add (box->placed ? placed : column, box);
    }
  for (guint i = 0; i < column->len; i++)
    ((OrrDiagramBox *) column->pdata[i])->at.y = INFINITY;
  for (guint i = self->edges->len; i-- > 0;)
    {
      const OrrDiagramEdge *edge = self->edges->pdata[i];
      OrrDiagramBox *box = orr_item_get_box (is_left ? edge->from : edge->to);
      const OrrItem *other = is_left ? edge->to : edge->from;

      if (is_boundary (box) && box->item.flags & flag && !box->placed &&
          !orr_area_is_empty (orr_item_get_box (other)->item.area))
        box->at.y = orr_item_get_middle (other).y;
      if (is_boundary (box) && *edge->item.text)
        room = fmax (room, 2 * orr_diagram_edge_measure_label (edge).right);
    }
  g_ptr_array_sort (column, compare_heights);
  g_ptr_array_sort (placed, compare_heights);
  for (guint i = 0; i < column->len; i++)
    {
      OrrDiagramBox *box = column->pdata[i];
      double distance = WIRE_GAP.x * 0.75 + room + box->width / 2;
      OrrSpot at = { is_left ? inside.left - distance : inside.right + distance,
                     fmax (top + box->height / 2,
                           isfinite (box->at.y) ? box->at.y : inside.top + box->height / 2) };

      orr_diagram_box_move (box, (OrrSpot){ at.x, pass_placed (placed, box, at) });
      top = box->item.area.bottom + BOUNDARY_GAP;
    }
}

static void
place_boundaries (OrrDiagram *self)
{
  OrrArea inside = ORR_AREA_EMPTY;

  for (guint i = 0; i < self->boxes->len; i++)
    if (!is_boundary (self->boxes->pdata[i]))
      inside = orr_area_join (inside, ((OrrItem *) self->boxes->pdata[i])->area);
  if (orr_area_is_empty (inside))
    inside = orr_area_about ((OrrSpot){ 0 }, HOLLOW_WIDTH, 0);
  place_boundary (self, ORR_ITEM_FIRST, inside);
  place_boundary (self, ORR_ITEM_LAST, inside);
}

static OrrArea
bound (const GPtrArray *boxes)
{
  OrrArea area = ORR_AREA_EMPTY;

  for (guint i = 0; i < boxes->len; i++)
    area = orr_area_join (area, ((OrrItem *) boxes->pdata[i])->area);
  return area;
}

static void
transform (const GPtrArray *boxes, double factor, OrrSpot shift)
{
  for (guint i = 0; i < boxes->len; i++)
    {
      OrrDiagramBox *box = boxes->pdata[i];

      orr_diagram_box_move (
          box, orr_diagram_snap_to_grid (orr_spot_add (orr_spot_scale (box->at, factor), shift)));
    }
}

static void
arrange (OrrDiagram *self, const GPtrArray *boxes, gboolean has_ports, OrrSpot gap)
{
  g_autoptr (GArray) edges = orr_array_new (sizeof (OrrLayoutEdge), NULL);
  g_autofree gboolean *firsts = g_new0 (gboolean, boxes->len);
  Group group = { boxes, edges, gap };

  gather (&group, self, firsts);
  if (has_ports || boxes->len > ORR_GRID_LAYOUT_LIMIT)
    arrange_in_layers (&group, firsts);
  else
    arrange_on_grid (self, &group, firsts);
}

static gboolean
has_loops (const OrrDiagram *self, const OrrDiagramBox *box)
{
  for (guint i = 0; i < self->edges->len; i++)
    if (((const OrrDiagramEdge *) self->edges->pdata[i])->from == &box->item)
      return TRUE;
  return FALSE;
}

static void
place_asides (OrrDiagram *self)
{
  for (guint i = 0; i < self->boxes->len; i++)
    {
      OrrDiagramBox *box = self->boxes->pdata[i];
      OrrArea taken;

      if (box->placed || !(box->item.flags & ORR_ITEM_ASIDE))
        continue;
      taken = orr_diagram_get_area (self);
      if (!orr_area_is_empty (taken))
        box->at = (OrrSpot){ orr_area_middle (taken).x, taken.top - BOX_MARGIN - box->height / 2 };
      orr_diagram_box_move (box, orr_diagram_snap_to_grid (box->at));
      if (has_loops (self, box))
        orr_diagram_route (self);
    }
}

/* Enough for a label between two boxes. */
static OrrSpot
choose_gap (const OrrDiagram *self, gboolean has_ports)
{
  OrrSpot most = { 0, ORR_LABEL_HEIGHT };

  for (guint i = 0; i < self->edges->len; i++)
    {
      const OrrDiagramEdge *edge = self->edges->pdata[i];
      OrrArea label = orr_diagram_edge_measure_label (edge);

      if (*edge->item.text && edge->from != edge->to)
        most = (OrrSpot){ fmax (most.x, 2 * label.right), fmax (most.y, 2 * label.bottom) };
    }
  return orr_spot_add (has_ports ? WIRE_GAP : ARROW_GAP, (OrrSpot){ most.x, most.y - ORR_LABEL_HEIGHT });
}

/* Takes from @boxes those that no edge touches, unless that is all or many of them. They are fitted in last,
 * so that adding one does not stir up the rest. */
static GPtrArray *
steal_strays (const OrrDiagram *self, GPtrArray *boxes)
{
  g_autofree gboolean *is_joined = g_new0 (gboolean, self->boxes->len);
  GPtrArray *strays = g_ptr_array_new ();

  for (guint i = 0; i < self->edges->len; i++)
    {
      const OrrDiagramEdge *edge = self->edges->pdata[i];

      is_joined[orr_item_get_box (edge->from)->index] = is_joined[orr_item_get_box (edge->to)->index] = TRUE;
    }
  for (guint i = 0; i < boxes->len; i++)
    if (!is_joined[((OrrDiagramBox *) boxes->pdata[i])->index])
      g_ptr_array_add (strays, boxes->pdata[i]);
  if (strays->len == boxes->len || strays->len > MAX_STRAYS)
    g_ptr_array_set_size (strays, 0);
  for (guint i = 0; i < strays->len; i++)
    g_ptr_array_remove (boxes, strays->pdata[i]);
  return strays;
}

void
orr_diagram_lay_out (OrrDiagram *self)
{
  g_autoptr (GPtrArray) boxes = g_ptr_array_new ();
  gboolean has_ports = self->items->len > self->boxes->len + self->edges->len;
  OrrSpot gap = choose_gap (self, has_ports);
  g_autoptr (GPtrArray) strays = NULL;
  OrrArea taken;

  for (guint i = 0; i < self->boxes->len; i++)
    {
      OrrDiagramBox *box = self->boxes->pdata[i];

      if (!box->placed)
        box->item.area = ORR_AREA_EMPTY;
      if (!box->placed && !orr_diagram_box_follows (box) && !is_boundary (box) &&
          !(box->item.flags & ORR_ITEM_ASIDE))
        g_ptr_array_add (boxes, box);
    }
  strays = has_ports ? g_ptr_array_new () : steal_strays (self, boxes);
  taken = bound (self->boxes);
  if (!orr_area_is_empty (taken) && boxes->len <= MAX_SINGLE_NEWCOMERS)
    for (guint i = 0; i < boxes->len; i++)
      place_newcomer (self, boxes->pdata[i], gap);
  else if (boxes->len > 0)
    {
      arrange (self, boxes, has_ports, gap);
      if (!orr_area_is_empty (taken))
        transform (boxes, 1,
                   (OrrSpot){ taken.left - bound (boxes).left, taken.bottom + gap.y - bound (boxes).top });
    }
  place_boundaries (self);
  orr_diagram_route (self);
  for (guint i = 0;
       orr_area_is_empty (taken) && i < MIN (MAX_SPREADINGS, MAX_REROUTED / (self->edges->len + 1)) &&
       orr_diagram_count_overlaps (self) > 0;
       i++)
    {
      transform (boxes, SPREADING, (OrrSpot){ 0 });
      place_boundaries (self);
      orr_diagram_route (self);
    }
  for (guint i = 0; i < strays->len; i++)
    place_newcomer (self, strays->pdata[i], ARROW_GAP);
  place_asides (self);
}
