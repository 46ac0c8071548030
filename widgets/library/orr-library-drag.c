/* The scene itself shows what is dragged, so this is a gesture rather than drag and drop, whose icon would
 * hide that. */

#include "orr-library-pane-private.h"
#include "orr-membership.h"
#include "orr-viewport-carry.h"

#define DRAG_THRESHOLD 6

static void
leave_viewport (OrrLibraryPane *self, gboolean keeps)
{
  if (self->carrying.viewport)
    orr_viewport_end_carry (self->carrying.viewport, keeps);
  g_clear_weak_pointer (&self->carrying.viewport);
}

static void
finish (OrrLibraryPane *self, gboolean keeps)
{
  GtkEventController *keys = self->carrying.keys;

  leave_viewport (self, keeps);
  if (keys && gtk_event_controller_get_widget (keys))
    gtk_widget_remove_controller (gtk_event_controller_get_widget (keys), keys);
  g_clear_object (&keys);
  if (self->carrying.is_dragged)
    gtk_widget_set_cursor (GTK_WIDGET (self->list), NULL);
  self->carrying = (OrrCarrying){ NULL };
}

void
orr_library_pane_cancel_drag (OrrLibraryPane *self)
{
  finish (self, FALSE);
}

/* No shortcut may edit while the step is open. */
static gboolean
on_key (OrrLibraryPane *self, guint key)
{
  if (key == GDK_KEY_Escape)
    {
      leave_viewport (self, FALSE);
      self->carrying.item = NULL;
      gtk_widget_set_cursor (GTK_WIDGET (self->list), NULL);
    }
  return TRUE;
}

static void
start (OrrLibraryPane *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))), g_object_ref (keys));
  self->carrying.keys = keys;
  self->carrying.is_dragged = TRUE;
}

/* The viewport at a point of the list, which becomes one of that viewport; or NULL. */
static OrrViewport *
find_viewport (OrrLibraryPane *self, double *x, double *y)
{
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))), *found;

  gtk_widget_translate_coordinates (GTK_WIDGET (self->list), root, *x, *y, x, y);
  found = gtk_widget_pick (root, *x, *y, GTK_PICK_DEFAULT);
  found = found ? gtk_widget_get_ancestor (found, ORR_TYPE_VIEWPORT) : NULL;
  return found && gtk_widget_translate_coordinates (root, found, *x, *y, x, y) ? ORR_VIEWPORT (found) : NULL;
}

static void
on_begin (OrrLibraryPane *self, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int) y);

  finish (self, FALSE);
  if (!orr_membership_is_read_only (orr_membership_of (self->session)))
    self->carrying.item = orr_library_pane_get_item (self, row);
}

static void
on_update (OrrLibraryPane *self, double dx, double dy, GtkGestureDrag *gesture)
{
  OrrViewport *viewport;
  double x, y;

  if (!self->carrying.item || (!self->carrying.is_dragged && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (!self->carrying.is_dragged)
    {
      gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_y (self->list, (int) y));
      gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
      start (self);
    }
  x += dx;
  y += dy;
  viewport = find_viewport (self, &x, &y);
  if (viewport != self->carrying.viewport)
    leave_viewport (self, FALSE);
  if (viewport && orr_viewport_carry (viewport, self->carrying.item, x, y))
    g_set_weak_pointer (&self->carrying.viewport, viewport);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->list), self->carrying.viewport ? "copy" : "grabbing");
}

static void
on_end (OrrLibraryPane *self)
{
  if (self->carrying.viewport)
    gtk_widget_grab_focus (GTK_WIDGET (self->carrying.viewport));
  finish (self, TRUE);
}

void
orr_library_pane_init_drag (OrrLibraryPane *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (orr_library_pane_cancel_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self->list), GTK_EVENT_CONTROLLER (drag));
}
