#include "diagram/orr-curves.h"
#include "orr-graph-view-private.h"

#include <glib/gi18n.h>

/* A drag alters only the diagram on show, and can put that back. */

static OrrOriginal *
get_original (OrrGraphView *self, guint index)
{
  return &g_array_index (self->drag.originals, OrrOriginal, index);
}

static void
remember (OrrGraphView *self, OrrItem *item)
{
  OrrOriginal original = { item };

  if (item->kind == ORR_ITEM_BOX)
    original = (OrrOriginal){ item, ((OrrDiagramBox *) item)->at, ((OrrDiagramBox *) item)->placed };
  else if (item->kind == ORR_ITEM_EDGE)
    original = (OrrOriginal){ item, ((OrrDiagramEdge *) item)->bend, ((OrrDiagramEdge *) item)->bent };
  g_array_append_val (self->drag.originals, original);
}

static void
restore (const OrrOriginal *original)
{
  if (original->item->kind == ORR_ITEM_BOX)
    {
      orr_diagram_box_move ((OrrDiagramBox *) original->item, original->spot);
      ((OrrDiagramBox *) original->item)->placed = original->was_kept;
    }
  else
    {
      ((OrrDiagramEdge *) original->item)->bend = original->spot;
      ((OrrDiagramEdge *) original->item)->bent = original->was_kept;
    }
}

OrrDragKind
orr_graph_drag_choose (OrrGraphView *self, OrrDiagramHit hit)
{
  if (!hit.item)
    return ORR_DRAG_BAND;
  if (hit.part != ORR_PART_BODY)
    return self->handlers->connect ? ORR_DRAG_CONNECT : ORR_DRAG_NONE;
  if (hit.item->flags & ORR_ITEM_FIXED)
    return ORR_DRAG_NONE;
  if (hit.item->kind == ORR_ITEM_BOX)
    return self->handlers->moved ? ORR_DRAG_MOVE : ORR_DRAG_NONE;
  if (hit.item->kind == ORR_ITEM_PORT || ((OrrDiagramEdge *) hit.item)->from->kind == ORR_ITEM_PORT ||
      orr_item_get_box (((OrrDiagramEdge *) hit.item)->from)->figure == ORR_FIGURE_DOT)
    return ORR_DRAG_NONE;
  return self->handlers->bent ? ORR_DRAG_BEND : ORR_DRAG_NONE;
}

/* Whether the end that moves is the one that the edge starts from. */
static gboolean
moves_tail (OrrGraphView *self)
{
  const OrrItem *item = self->drag.hit.item;

  return item->kind == ORR_ITEM_PORT ? !((const OrrDiagramPort *) item)->is_source
                                     : self->drag.hit.part == ORR_PART_TAIL;
}

static gboolean
can_reach (OrrGraphView *self, OrrItem *target)
{
  OrrItem *anchor = self->marks.anchor;
  gboolean backward = moves_tail (self);

  if (target && (target->kind != anchor->kind ||
                 (target->kind == ORR_ITEM_PORT ? ((OrrDiagramPort *) target)->is_source != backward
                                                : !(target->flags & ORR_ITEM_RIM))))
    return FALSE;
  if (!self->handlers->can_connect)
    return target != NULL;
  return self->handlers->can_connect (self->owner, self->marks.lifted, backward ? target : anchor,
                                      backward ? anchor : target);
}

static void
begin_connecting (OrrGraphView *self)
{
  OrrItem *item = self->drag.hit.item;
  OrrDiagramEdge *edge = item->kind == ORR_ITEM_EDGE ? (OrrDiagramEdge *) item : NULL;

  self->marks.lifted = edge;
  self->marks.anchor = !edge ? item : moves_tail (self) ? edge->to : edge->from;
  for (guint i = 0; i < self->diagram->items->len; i++)
    if (can_reach (self, self->diagram->items->pdata[i]))
      g_hash_table_add (self->marks.targets, self->diagram->items->pdata[i]);
}

void
orr_graph_drag_begin (OrrGraphView *self, OrrDragKind kind)
{
  g_autoptr (GPtrArray) selected = orr_diagram_list (self->diagram, ORR_ITEM_SELECTED);

  self->drag.kind = kind;
  self->marks.hover = (OrrDiagramHit){ 0 };
  if (kind == ORR_DRAG_MOVE || kind == ORR_DRAG_BEND || kind == ORR_DRAG_CONNECT)
    self->viewport.fitted = FALSE;
  if (kind == ORR_DRAG_CONNECT)
    begin_connecting (self);

  /* What was grabbed comes first, and the rest keep their distance from it. */
  if (kind == ORR_DRAG_MOVE || kind == ORR_DRAG_BEND)
    remember (self, self->drag.hit.item);
  for (guint i = 0; i < selected->len; i++)
    {
      OrrItem *item = selected->pdata[i];

      if (kind == ORR_DRAG_BAND ||
          (kind == ORR_DRAG_MOVE && item != self->drag.hit.item && item->kind == ORR_ITEM_BOX &&
           !(item->flags & ORR_ITEM_FIXED) && !orr_diagram_box_follows ((OrrDiagramBox *) item)))
        remember (self, item);
    }
  orr_graph_view_refresh (self);
}

/* The pointer stands in for a box at the loose end of an arrow. */
static void
trace_draft (OrrGraphView *self, OrrSpot spot)
{
  OrrGraphMarks *marks = &self->marks;
  OrrDiagramBox loose = {
    .item.kind = ORR_ITEM_BOX, .figure = ORR_FIGURE_DOT, .at = spot, .width = 1, .height = 1
  };
  const OrrItem *end = marks->target ? marks->target : &loose.item;
  const OrrItem *from = moves_tail (self) ? end : marks->anchor;
  const OrrItem *to = moves_tail (self) ? marks->anchor : end;

  if (marks->anchor->kind == ORR_ITEM_PORT)
    orr_curve_trace_wire (marks->draft, orr_item_get_middle (from), orr_item_get_middle (to));
  else
    orr_curve_trace_arrow (marks->draft, orr_item_get_box (from), orr_item_get_box (to),
                           (OrrSpot){ 0, from == to ? -orr_item_get_box (from)->height / 2 - 30 : 0 });
}

void
orr_graph_drag_aim (OrrGraphView *self, OrrItem *target, OrrSpot spot)
{
  gboolean is_valid = target ? g_hash_table_contains (self->marks.targets, target) : can_reach (self, NULL);

  self->marks.target = is_valid ? target : NULL;
  self->marks.creates = is_valid && !target;
  self->marks.loose_end = spot;
  g_clear_pointer (&self->marks.refusal, g_free);
  if (!is_valid && target && target != self->marks.anchor && target->kind == self->marks.anchor->kind &&
      self->handlers->explain)
    self->marks.refusal = g_strdup (self->handlers->explain (self->owner, self->marks.anchor, target));
  trace_draft (self, spot);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_valid || !target ? "crosshair" : "not-allowed");
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A wavering click on a rim is no loop, and what is let go beside a box is not meant to be a new one. */
static void
connect_to (OrrGraphView *self, OrrSpot spot)
{
  double reach = 3 * ORR_GRAPH_REACH / self->viewport.zoom;

  orr_graph_drag_aim (self, orr_diagram_pick_end (self->diagram, spot, reach, self->marks.targets), spot);
  if (!self->drag.hands_free && orr_spot_distance (spot, self->drag.start) < reach / 2)
    {
      self->marks.target = NULL;
      self->marks.creates = FALSE;
      g_array_set_size (self->marks.draft, 0);
    }
}

static void
move_by (OrrGraphView *self, OrrSpot shift, gboolean snaps)
{
  const OrrOriginal *grabbed = get_original (self, 0);
  OrrSnap snap = { orr_spot_add (grabbed->spot, shift), { ORR_AREA_EMPTY, ORR_AREA_EMPTY } };

  if (snaps)
    snap = orr_diagram_snap (self->diagram, (OrrDiagramBox *) grabbed->item, snap.at,
                             ORR_GRAPH_REACH / self->viewport.zoom, orr_graph_view_get_visible_area (self));
  memcpy (self->marks.guides, snap.guides, sizeof snap.guides);
  for (guint i = 0; i < self->drag.originals->len; i++)
    {
      OrrDiagramBox *box = (OrrDiagramBox *) get_original (self, i)->item;

      box->placed = TRUE;
      orr_diagram_box_move (
          box, orr_spot_add (get_original (self, i)->spot, orr_spot_subtract (snap.at, grabbed->spot)));
    }
  orr_diagram_route (self->diagram);
}

static void
bend_by (OrrGraphView *self, OrrSpot shift, gboolean snaps)
{
  OrrDiagramEdge *edge = (OrrDiagramEdge *) self->drag.hit.item;

  edge->bent = TRUE;
  edge->bend = orr_curve_shift_bend (edge, get_original (self, 0)->spot, shift,
                                     snaps ? ORR_GRAPH_REACH / self->viewport.zoom : 0);
  orr_diagram_route (self->diagram);
}

static void
select_within (OrrGraphView *self, OrrArea band)
{
  self->marks.band = band;
  for (guint i = 0; i < self->diagram->items->len; i++)
    orr_item_set_flag (self->diagram->items->pdata[i], ORR_ITEM_SELECTED,
                       orr_item_is_caught (self->diagram->items->pdata[i], band));
  for (guint i = 0; i < self->drag.originals->len; i++)
    get_original (self, i)->item->flags |= ORR_ITEM_SELECTED;
}

void
orr_graph_drag_update (OrrGraphView *self, OrrSpot spot, gboolean snaps)
{
  OrrSpot shift = orr_spot_subtract (spot, self->drag.start);

  switch (self->drag.kind)
    {
    case ORR_DRAG_PAN:
      orr_graph_view_pan (self, orr_spot_scale (shift, -self->viewport.zoom));
      break;
    case ORR_DRAG_BAND:
      select_within (self, orr_area_between (self->drag.start, spot));
      break;
    case ORR_DRAG_MOVE:
      move_by (self, shift, snaps);
      break;
    case ORR_DRAG_BEND:
      bend_by (self, shift, snaps);
      break;
    case ORR_DRAG_CONNECT:
      connect_to (self, spot);
      break;
    default:
      return;
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
take_back (OrrGraphView *self, OrrDragKind kind)
{
  if (kind == ORR_DRAG_BAND)
    select_within (self, ORR_AREA_EMPTY);
  if (kind != ORR_DRAG_MOVE && kind != ORR_DRAG_BEND)
    return;
  for (guint i = 0; i < self->drag.originals->len; i++)
    restore (get_original (self, i));
  orr_diagram_route (self->diagram);
}

static void
report_move (OrrGraphView *self)
{
  g_autoptr (GPtrArray) boxes = g_ptr_array_new ();

  for (guint i = 0; i < self->drag.originals->len; i++)
    g_ptr_array_add (boxes, get_original (self, i)->item);
  if (orr_spot_distance (get_original (self, 0)->spot, orr_item_get_middle (boxes->pdata[0])) > 0)
    self->handlers->moved (self->owner, boxes);
  else
    take_back (self, ORR_DRAG_MOVE);
}

static void
report_connection (OrrGraphView *self, const OrrGraphMarks *marks)
{
  OrrItem *from = moves_tail (self) ? marks->target : marks->anchor;
  OrrItem *to = moves_tail (self) ? marks->anchor : marks->target;

  if ((marks->target || marks->creates) &&
      !(marks->lifted && marks->lifted->from == from && marks->lifted->to == to))
    self->handlers->connect (self->owner, marks->lifted, from, to,
                             orr_diagram_snap_to_grid (marks->loose_end));
}

static void
clear_marks (OrrGraphMarks *marks)
{
  g_hash_table_remove_all (marks->targets);
  g_array_set_size (marks->draft, 0);
  g_free (marks->refusal);
  *marks = (OrrGraphMarks){ .band = ORR_AREA_EMPTY,
                            .guides = { ORR_AREA_EMPTY, ORR_AREA_EMPTY },
                            .targets = marks->targets,
                            .draft = marks->draft };
}

void
orr_graph_drag_end (OrrGraphView *self, gboolean accept)
{
  OrrDragKind kind = self->drag.kind;
  OrrGraphMarks marks = self->marks;

  if (kind == ORR_DRAG_NONE)
    return;
  if (self->drag.scroller)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->drag.scroller);
  self->drag.scroller = 0;
  self->drag.kind = ORR_DRAG_NONE;
  self->drag.hands_free = FALSE;
  clear_marks (&self->marks);
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  if (!accept)
    take_back (self, kind);
  else if (kind == ORR_DRAG_BAND)
    orr_graph_view_tell_selection (self, orr_graph_view_get_cursor (self));
  else if (kind == ORR_DRAG_MOVE)
    report_move (self);
  else if (kind == ORR_DRAG_BEND)
    self->handlers->bent (self->owner, (OrrDiagramEdge *) self->drag.hit.item);
  else if (kind == ORR_DRAG_CONNECT)
    report_connection (self, &marks);
  g_array_set_size (self->drag.originals, 0);
  orr_graph_view_catch_up (self);
  orr_graph_view_refresh (self);
}

void
orr_graph_view_begin_edge (OrrGraphView *self, OrrItem *from)
{
  OrrDiagramHit hit = { from, ORR_PART_RIM };

  if (self->drag.kind != ORR_DRAG_NONE || orr_graph_drag_choose (self, hit) != ORR_DRAG_CONNECT ||
      !(from->kind == ORR_ITEM_PORT || from->flags & ORR_ITEM_RIM))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag.hit = hit;
  self->drag.hands_free = TRUE;
  orr_graph_drag_begin (self, ORR_DRAG_CONNECT);
  self->marks.hint = _("Click its end, or use arrows and Enter");
  orr_graph_drag_aim (self, from, orr_item_get_middle (from));
}
