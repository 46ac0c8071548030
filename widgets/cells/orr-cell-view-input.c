#include "orr-canvas.h"
#include "orr-cell-view-private.h"
#include "orr-menus.h"

#define ZOOM_STEP 1.25
#define FARTHEST 1e8 /* cells, so that a spot fits its integers */

static void
point (OrrCellView *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  orr_cell_view_move_cursor (
      self, (OrrCellSpot){ (gint32) CLAMP (floor ((y - self->top) / self->zoom), -FARTHEST, FARTHEST),
                           (gint32) CLAMP (floor ((x - self->left) / self->zoom), -FARTHEST, FARTHEST) });
}

/* GTK repeats the last motion after each frame, which must not take the cursor from the keys. */
static void
on_motion (OrrCellView *self, double x, double y)
{
  if (x != self->pointer_x || y != self->pointer_y)
    point (self, x, y);
}

static void
on_leave (OrrCellView *self)
{
  self->has_cursor = self->is_stroking;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "pointed");
}

static void
on_drag_begin (OrrCellView *self, double x, double y, GtkGestureSingle *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  orr_cell_view_cancel_stroke (self);
  self->is_panning = gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY;
  self->pan_x = self->pan_y = 0;
  point (self, x, y);
  if (!self->is_panning)
    orr_cell_view_begin_stroke (self);
}

static void
on_drag_update (OrrCellView *self, double right, double down, GtkGestureDrag *gesture)
{
  double x, y;

  if (self->is_panning && self->pad)
    orr_cell_view_pan (self, right - self->pan_x, down - self->pan_y);
  self->pan_x = right;
  self->pan_y = down;
  if (gtk_gesture_drag_get_start_point (gesture, &x, &y))
    point (self, x + right, y + down);
}

static gboolean
on_scroll (OrrCellView *self, double right, double down, GtkEventControllerScroll *controller)
{
  if (self->pad)
    orr_cell_view_zoom (self, pow (ZOOM_STEP, -orr_scroll_get_notches (controller, down)), self->pointer_x,
                        self->pointer_y);
  return TRUE;
}

static void
on_pinch_begin (OrrCellView *self)
{
  orr_cell_view_cancel_stroke (self);
  self->pinch = self->zoom;
}

static void
on_pinch (OrrCellView *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (self->pad && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    orr_cell_view_zoom (self, self->pinch * scale / self->zoom, x, y);
}

/* How far to pan so that the cell that starts at @start is within @length. */
static double
find_shortfall (double start, double zoom, int length)
{
  return start < 0 ? -start : MIN (length - start - zoom, 0);
}

static void
step_cursor (OrrCellView *self, gint32 down, gint32 right, GdkModifierType state)
{
  gint32 pace = state & GDK_CONTROL_MASK ? 10 : 1;
  OrrCellSpot spot = { CLAMP (self->cursor.row + down * pace, 0, (gint32) self->plane.n_rows - 1),
                       CLAMP (self->cursor.column + right * pace, 0, (gint32) self->plane.n_columns - 1) };

  if ((state & GDK_SHIFT_MASK) && !self->is_stroking)
    orr_cell_view_begin_stroke (self);
  orr_cell_view_move_cursor (self, spot);
  if (!self->is_fitted)
    orr_cell_view_pan (self,
                       find_shortfall (self->left + spot.column * self->zoom, self->zoom,
                                       gtk_widget_get_width (GTK_WIDGET (self))),
                       find_shortfall (self->top + spot.row * self->zoom, self->zoom,
                                       gtk_widget_get_height (GTK_WIDGET (self))));
}

static void
step_layer (OrrCellView *self, gint32 count)
{
  guint dim = 0;

  while (dim == self->plane.row_dim || dim == self->plane.column_dim)
    dim++;
  orr_cell_view_set_layer (self, dim, self->layer.at[dim] + count);
}

static gboolean
choose_tool (OrrCellView *self, guint key)
{
  const char *letter = key > 0 && key < 128 ? strchr (ORR_BRUSH_KEYS, (int) key) : NULL;
  OrrCellBrush brush = self->brush;

  if (!letter)
    return FALSE;
  brush.tool = (OrrBrushTool) (strlen (ORR_BRUSH_KEYS) - strlen (letter));
  orr_cell_view_set_brush (self, &brush);
  return TRUE;
}

static void
zoom_at_cursor (OrrCellView *self, double factor)
{
  orr_cell_view_zoom (self, factor, self->left + (self->cursor.column + 0.5) * self->zoom,
                      self->top + (self->cursor.row + 0.5) * self->zoom);
}

static gboolean
on_key (OrrCellView *self, guint key, guint code, GdkModifierType state)
{
  if (!self->pad || (state & GDK_ALT_MASK))
    return FALSE;
  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    step_cursor (self, (key == GDK_KEY_Down) - (key == GDK_KEY_Up),
                 (key == GDK_KEY_Right) - (key == GDK_KEY_Left), state);
  else if (state & GDK_CONTROL_MASK)
    return FALSE;
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    {
      if (!self->is_stroking)
        orr_cell_view_begin_stroke (self);
      orr_cell_view_end_stroke (self);
    }
  else if (key == GDK_KEY_Escape && self->brush.tool >= ORR_BRUSH_INPUT)
    choose_tool (self, GDK_KEY_b);
  else if (key == GDK_KEY_Escape)
    orr_cell_view_cancel_stroke (self);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus)
    zoom_at_cursor (self, key == GDK_KEY_minus ? 1 / ZOOM_STEP : ZOOM_STEP);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    step_layer (self, key == GDK_KEY_Page_Up ? 1 : -1);
  else if (key == GDK_KEY_a)
    orr_cell_view_fit (self);

  else
    return choose_tool (self, key);
  return TRUE;
}

static void
on_key_released (OrrCellView *self, guint key)
{
  if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
    orr_cell_view_end_stroke (self);
}

static gpointer
add_controller (OrrCellView *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
orr_cell_view_init_input (OrrCellView *self)
{
  gpointer drag = add_controller (self, gtk_gesture_drag_new ());
  gpointer pinch = add_controller (self, gtk_gesture_zoom_new ());
  gpointer motion = add_controller (self, gtk_event_controller_motion_new ());
  gpointer scroll =
      add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL));
  gpointer keys = add_controller (self, gtk_event_controller_key_new ());

  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (orr_cell_view_end_stroke), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (orr_cell_view_cancel_stroke), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  orr_menus_claim_keys (self,
                        "Left Right Up Down <Shift>Left <Shift>Right <Shift>Up <Shift>Down <Control>Left "
                        "<Control>Right <Control>Up <Control>Down Return Escape Page_Up Page_Down "
                        "plus equal minus a b e l r f s i");
}
