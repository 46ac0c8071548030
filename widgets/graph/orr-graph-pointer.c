#include "orr-canvas.h"
#include "orr-compat.h"
#include "orr-graph-view-private.h"

#define DRAG_THRESHOLD 4
#define ZOOM_PER_NOTCH 1.15
#define PIXELS_PER_NOTCH 40
#define SCROLL_RATE 0.2 /* of how far outside the pointer is, in each frame */
#define MAX_SCROLL 20

static GdkModifierType
get_modifiers (gpointer controller)
{
  return gtk_event_controller_get_current_event_state (controller);
}

/* Whether an event at that pixel is on the diagram. Those of the editor, and of its popovers, pass by too. */
static gboolean
is_bare (OrrGraphView *self, gpointer controller, double x, double y)
{
  GdkEvent *event = gtk_event_controller_get_current_event (controller);
  GtkWidget *widget = GTK_WIDGET (self);

  return (!event ||
          gdk_event_get_surface (event) == gtk_native_get_surface (gtk_widget_get_native (widget))) &&
         gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT) == widget;
}

static OrrDiagramHit
pick (OrrGraphView *self, double x, double y)
{
  return orr_diagram_pick (self->diagram, orr_graph_view_to_diagram (self, (OrrSpot){ x, y }),
                           ORR_GRAPH_REACH / self->viewport.zoom);
}

static gboolean
extends_selection (OrrGraphView *self)
{
  return (self->drag.modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

static void
follow_pointer (OrrGraphView *self)
{
  orr_graph_drag_update (self, orr_graph_view_to_diagram (self, self->pointer),
                         !(self->drag.modifiers & GDK_CONTROL_MASK));
}

static double
get_overshoot (double position, int length)
{
  double overshoot = (position - CLAMP (position, 0, length)) * SCROLL_RATE;

  return CLAMP (overshoot, -MAX_SCROLL, MAX_SCROLL);
}

/* A drag that leaves the widget takes the view along. */
static gboolean
scroll_along (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  OrrGraphView *self = ORR_GRAPH_VIEW (widget);
  OrrSpot shift = { get_overshoot (self->pointer.x, gtk_widget_get_width (widget)),
                    get_overshoot (self->pointer.y, gtk_widget_get_height (widget)) };

  if (shift.x != 0 || shift.y != 0)
    {
      orr_graph_view_pan (self, shift);
      follow_pointer (self);
    }
  return G_SOURCE_CONTINUE;
}

/* What is selected already stays so until the release, since all of it may be about to be dragged. */
static void
press (OrrGraphView *self, OrrDiagramHit hit)
{
  self->drag.hit = hit;
  orr_graph_drag_begin (self, ORR_DRAG_PRESSED);
  if (!extends_selection (self) && !(hit.item && hit.item->flags & ORR_ITEM_SELECTED))
    orr_graph_view_select (self, hit.item, TRUE);
}

static void
click (OrrGraphView *self, OrrItem *item)
{
  if (item && extends_selection (self) && item->flags & ORR_ITEM_SELECTED)
    {
      orr_item_set_flag (item, ORR_ITEM_SELECTED, FALSE);
      orr_graph_view_tell_selection (self, orr_graph_view_get_cursor (self));
    }
  else if (item)
    orr_graph_view_select (self, item, !extends_selection (self));
}

static void
on_drag_begin (OrrGraphView *self, double x, double y, GtkGesture *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));

  if (!self->drag.hands_free)
    orr_graph_drag_end (self, FALSE);
  if (!is_bare (self, gesture, x, y))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
      return;
    }
  orr_graph_view_end_edit (self, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->pointer = self->pressed_at = (OrrSpot){ x, y };
  self->has_menu_spot = FALSE;
  if (self->drag.hands_free)
    {
      follow_pointer (self);
      return;
    }
  self->drag.start = orr_graph_view_to_diagram (self, self->pointer);
  self->drag.modifiers = get_modifiers (gesture);
  if (button == GDK_BUTTON_MIDDLE || self->drag.modifiers & GDK_ALT_MASK)
    {
      orr_graph_drag_begin (self, ORR_DRAG_PAN);
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
    }
  else
    press (self, pick (self, x, y));
}

static void
on_drag_update (OrrGraphView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  OrrSpot start;

  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  self->pointer = orr_spot_add (start, (OrrSpot){ dx, dy });
  if (self->drag.kind == ORR_DRAG_PRESSED && hypot (dx, dy) >= DRAG_THRESHOLD &&
      orr_graph_drag_choose (self, self->drag.hit) != ORR_DRAG_NONE)
    {
      if (self->drag.hit.item && !(self->drag.hit.item->flags & ORR_ITEM_SELECTED))
        orr_graph_view_select (self, self->drag.hit.item, FALSE);
      orr_graph_drag_begin (self, orr_graph_drag_choose (self, self->drag.hit));
      self->drag.scroller = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_along, NULL, NULL);
    }
  if (self->drag.kind != ORR_DRAG_PRESSED)
    self->drag.modifiers = get_modifiers (gesture);
  follow_pointer (self);
}

static void
on_drag_end (OrrGraphView *self, double dx, double dy, GtkGesture *gesture)
{
  if (self->drag.kind == ORR_DRAG_PRESSED)
    click (self, self->drag.hit.item);
  orr_graph_drag_end (self, TRUE);
}

static void
on_drag_cancel (OrrGraphView *self)
{
  orr_graph_drag_end (self, FALSE);
}

/* On the release, so that a drag is neither half of a double click. */
static void
on_released (OrrGraphView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  OrrItem *item;

  if (orr_spot_distance (self->pressed_at, (OrrSpot){ x, y }) >= DRAG_THRESHOLD ||
      !orr_click_is_double (gesture, x, y) || self->editor || extends_selection (self) ||
      !is_bare (self, gesture, x, y))
    return;
  orr_graph_drag_end (self, FALSE);
  item = pick (self, x, y).item;
  if (item && self->handlers->activate)
    self->handlers->activate (self->owner, item);
  else if (!item && self->handlers->create)
    {
      self->viewport.fitted = FALSE;
      self->handlers->create (self->owner,
                              orr_diagram_snap_to_grid (orr_graph_view_to_diagram (self, (OrrSpot){ x, y })));
    }
}

static void
on_menu_pressed (OrrGraphView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  OrrItem *item;

  if (self->drag.kind != ORR_DRAG_NONE || !is_bare (self, gesture, x, y))
    {
      orr_graph_drag_end (self, FALSE);
      return;
    }
  orr_graph_view_end_edit (self, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  item = pick (self, x, y).item;
  orr_graph_view_select (self, item, !item || !(item->flags & ORR_ITEM_SELECTED));
  orr_graph_view_show_menu (self, pick (self, x, y).item, (OrrSpot){ x, y });
}

static void
set_hover (OrrGraphView *self, OrrDiagramHit hit)
{
  OrrDragKind kind = orr_graph_drag_choose (self, hit);

  if (kind != ORR_DRAG_CONNECT)
    hit.part = ORR_PART_BODY;
  if (hit.item != self->marks.hover.item || hit.part != self->marks.hover.part || hit.part == ORR_PART_RIM)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->marks.hover = hit;
  self->marks.loose_end = orr_graph_view_to_diagram (self, self->pointer);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), kind == ORR_DRAG_CONNECT ? "crosshair"
                                                      : kind == ORR_DRAG_BEND  ? "grab"
                                                                               : NULL);
}

/* GTK repeats the last motion after a redraw, which must not undo what the keys chose. */
static void
on_motion (OrrGraphView *self, double x, double y, GtkEventController *controller)
{
  gboolean has_moved = orr_spot_distance (self->pointer, (OrrSpot){ x, y }) > 0;

  self->pointer = (OrrSpot){ x, y };
  self->has_pointer = TRUE;
  if (self->drag.hands_free && has_moved)
    follow_pointer (self);
  else if (self->drag.kind == ORR_DRAG_NONE)
    set_hover (self, is_bare (self, controller, x, y) ? pick (self, x, y) : (OrrDiagramHit){ 0 });
}

static void
on_leave (OrrGraphView *self)
{
  self->has_pointer = FALSE;
  if (self->drag.kind == ORR_DRAG_NONE)
    set_hover (self, (OrrDiagramHit){ 0 });
}

/* A wheel zooms, and a touchpad pans. */
static gboolean
on_scroll (OrrGraphView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  GdkModifierType modifiers = get_modifiers (controller);

  if (!is_bare (self, controller, self->pointer.x, self->pointer.y))
    return TRUE;
  if (modifiers & GDK_CONTROL_MASK || (is_wheel && dx == 0 && !(modifiers & GDK_SHIFT_MASK)))
    orr_graph_view_zoom_about (self, pow (ZOOM_PER_NOTCH, -orr_scroll_get_notches (controller, dy)),
                               self->pointer);
  else
    orr_graph_view_pan (self, is_wheel ? (OrrSpot){ (dx + dy) * PIXELS_PER_NOTCH, 0 } : (OrrSpot){ dx, dy });
  return TRUE;
}

static void
on_pinch_begin (OrrGraphView *self)
{
  orr_graph_drag_end (self, FALSE);
  self->pinch_zoom = self->viewport.zoom;
}

static void
on_pinch (OrrGraphView *self, double scale, GtkGesture *gesture)
{
  OrrSpot middle = self->pointer;

  gtk_gesture_get_bounding_box_center (gesture, &middle.x, &middle.y);
  orr_graph_view_zoom_about (self, self->pinch_zoom * scale / self->viewport.zoom, middle);
}

static gboolean
on_query_tooltip (OrrGraphView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const OrrItem *item = by_keyboard ? orr_graph_view_get_cursor (self) : pick (self, x, y).item;

  if (!item || !item->tooltip || self->editor || self->drag.kind != ORR_DRAG_NONE)
    return FALSE;
  gtk_tooltip_set_text (tooltip, item->tooltip);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });
  return TRUE;
}

static gpointer
add_controller (OrrGraphView *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

/* One gesture for all buttons would miss the release that a context menu takes, and then drop a click. */
static void
add_drag (OrrGraphView *self, guint button)
{
  gpointer drag = add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));

  gtk_gesture_single_set_button (drag, button);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancel), self);
}

void
orr_graph_pointer_init (OrrGraphView *self)
{
  gpointer menu = add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_menu_pressed));
  gpointer motion =
      add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  gpointer pinch = add_controller (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begin));

  add_controller (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                  G_CALLBACK (on_scroll));
  add_drag (self, GDK_BUTTON_PRIMARY);
  add_drag (self, GDK_BUTTON_MIDDLE);
  gtk_gesture_single_set_button (menu, GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
