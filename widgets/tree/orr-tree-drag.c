#include "orr-charting.h"
#include "orr-compat.h"
#include "orr-tree-view-private.h"
#include "project/orr-project-edit.h"

#define OPEN_DELAY (600 * G_TIME_SPAN_MILLISECOND)

/* Within this many pixels of an end, the rows scroll: the faster, the further the pointer goes. */
#define SCROLL_ZONE 28.0
#define SCROLL_SPEED 300.0

/* Where the icon of a row without indent starts. */
#define ICON_X 24

static gboolean
is_inside (OrrTreeView *self)
{
  return self->pointer_x >= 0 && self->pointer_x <= gtk_widget_get_width (GTK_WIDGET (self));
}

static gboolean
check_drop (OrrTreeView *self, const OrrNode *parent)
{
  g_autoptr (GPtrArray) selection = orr_session_list_selection (self->session);
  g_autoptr (GPtrArray) nodes = orr_edit_list_outermost (selection);

  return orr_tree_edit_can_move (nodes, parent, NULL);
}

static void
aim (OrrTreeView *self)
{
  const OrrNode *dragged = orr_tree_view_lookup (self, self->drag.id);
  double y = CLAMP (self->pointer_y, 0, gtk_widget_get_height (GTK_WIDGET (self)));
  guint level = self->first_level + (guint) MAX (0, (self->pointer_x - ICON_X) / ORR_TREE_INDENT);
  OrrDrop drop;

  if (!dragged || orr_listing_count (self->listing) == 0 ||
      orr_listing_find (self->listing, dragged) == ORR_NONE)
    {
      orr_tree_view_cancel_drag (self);
      return;
    }
  drop = orr_listing_find_drop (self->listing, dragged, orr_tree_view_y_to_row (self, y), level);
  if (drop.parent->id != self->drag.parent)
    self->drag.is_allowed = check_drop (self, drop.parent);
  if (drop.parent->id != self->drag.parent || drop.is_onto != self->drag.is_onto ||
      drop.row != self->drag.row)
    self->drag.since = g_get_monotonic_time ();
  self->drag.parent = drop.parent->id;
  self->drag.before = drop.before ? drop.before->id : 0;
  self->drag.is_onto = drop.is_onto;
  self->drag.row = drop.row;
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self), orr_charting_hover (GTK_WIDGET (self), self->pointer_x, self->pointer_y) ? "copy"
                         : self->drag.is_allowed && is_inside (self)                              ? "grabbing"
                                                                     : "no-drop");
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  OrrTreeView *self = ORR_TREE_VIEW (widget);
  const OrrNode *parent = orr_tree_view_lookup (self, self->drag.parent);
  gint64 now = g_get_monotonic_time ();
  double seconds = MIN (0.1, (double) (now - self->drag.last_tick) / G_TIME_SPAN_SECOND);
  double reach = (MIN (0, self->pointer_y - SCROLL_ZONE) +
                  MAX (0, self->pointer_y + SCROLL_ZONE - gtk_widget_get_height (widget))) /
                 SCROLL_ZONE;

  self->drag.last_tick = now;
  if (reach != 0 && is_inside (self) && self->vadjustment)
    {
      gtk_adjustment_set_value (self->vadjustment, gtk_adjustment_get_value (self->vadjustment) +
                                                       reach * (1 + reach * reach) * SCROLL_SPEED * seconds);
      aim (self);
    }
  if (parent && self->drag.is_onto && self->drag.is_allowed && is_inside (self) &&
      now - self->drag.since > OPEN_DELAY && orr_listing_can_open (self->listing, parent) &&
      !orr_listing_is_open (self->listing, parent))
    orr_tree_view_set_open (self, parent, TRUE, FALSE);
  return G_SOURCE_CONTINUE;
}

static void
on_drag_update (OrrTreeView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const OrrNode *pressed = orr_tree_view_lookup (self, self->drag.id);
  GdkDevice *device = gtk_gesture_get_device (GTK_GESTURE (gesture));

  /* A finger scrolls. */
  if (!pressed || (device && gdk_device_get_source (device) == GDK_SOURCE_TOUCHSCREEN))
    return;
  if (!self->drag.is_active)
    {
      if (!orr_session_is_selected (self->session, pressed) ||
          !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
        return;
      self->drag.is_active = TRUE;
      self->drag.parent = 0;
      self->drag.last_tick = g_get_monotonic_time ();
      self->drag.tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
      orr_tree_view_update (self);
    }
  gtk_gesture_get_point (GTK_GESTURE (gesture), NULL, &self->pointer_x, &self->pointer_y);
  aim (self);
}

gboolean
orr_tree_view_cancel_drag (OrrTreeView *self)
{
  if (!self->drag.is_active)
    return FALSE;
  gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->drag.tick);
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  orr_charting_cancel (GTK_WIDGET (self));
  self->drag.is_active = FALSE;
  self->drag.id = 0;
  orr_tree_view_update (self);
  return TRUE;
}

static void
drop (OrrTreeView *self, const OrrNode *parent, const OrrNode *before)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (orr_session_get_project (self->session));
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  g_autoptr (GError) error = NULL;

  if (orr_document_is_editing (edit.document))
    return;
  if (orr_tree_edit_move (&edit, nodes, parent, before && before->parent == parent ? before : NULL, &error))
    orr_tree_view_set_open (self, parent, TRUE, FALSE);
  if (error || edit.note)
    orr_session_notify (self->session, "%s", error ? error->message : edit.note);
}

static void
on_drag_end (OrrTreeView *self)
{
  const OrrNode *parent = orr_tree_view_lookup (self, self->drag.parent);

  if (self->drag.is_active)
    orr_charting_drop (GTK_WIDGET (self), NULL);
  if (orr_tree_view_cancel_drag (self) && parent && is_inside (self))
    drop (self, parent, orr_tree_view_lookup (self, self->drag.before));
}

static void
draw_outline (GtkSnapshot *snapshot, OrrColor color, graphene_rect_t bounds, float radius)
{
  GdkRGBA rgba = orr_to_rgba (color);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &bounds, radius);
  gtk_snapshot_append_border (snapshot, &outline, (const float[]){ 2, 2, 2, 2 },
                              (const GdkRGBA[]){ rgba, rgba, rgba, rgba });
}

/* A frame around the new parent, or a line that starts where the icons of its children do. */
void
orr_tree_view_draw_drop (OrrTreeView *self, GtkSnapshot *snapshot)
{
  const OrrNode *parent = self->drag.is_active ? orr_tree_view_lookup (self, self->drag.parent) : NULL;
  float right = (float) (gtk_widget_get_width (GTK_WIDGET (self)) - ORR_TREE_MARGIN);
  float y = (float) orr_tree_view_row_to_y (self, self->drag.row);
  OrrColor accent;
  float x;

  if (!parent || !self->drag.is_allowed || !is_inside (self))
    return;
  accent = orr_widget_get_named_color (GTK_WIDGET (self), "accent_color");
  x = (float) (ICON_X + ORR_TREE_INDENT * orr_tree_view_get_indent (self, orr_node_get_depth (parent) + 1));
  if (self->drag.is_onto)
    draw_outline (snapshot, accent,
                  GRAPHENE_RECT_INIT (ORR_TREE_MARGIN, y, right - ORR_TREE_MARGIN, (float) self->row_height),
                  6);
  else
    {
      draw_outline (snapshot, accent, GRAPHENE_RECT_INIT (x - 7, y - 4, 8, 8), 4);
      orr_snapshot_fill (snapshot, accent, x, y - 1, right - x, 2);
    }
}

void
orr_tree_view_init_drag (OrrTreeView *self)
{
  GtkGesture *gesture = gtk_gesture_drag_new ();

  g_signal_connect_swapped (gesture, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (gesture, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (gesture, "cancel", G_CALLBACK (orr_tree_view_cancel_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (gesture));
}
