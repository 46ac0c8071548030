/* The pointer and the keys, on one chart. */

#include "orr-chart-private.h"

#include "orr-canvas.h"
#include "orr-menus.h"

#define ZOOM_PER_NOTCH 1.3
#define PAN_PER_NOTCH 0.1

static OrrTime
get_time (OrrChartCard *self)
{
  return orr_project_get_playhead (orr_session_get_project (self->page->session)).time;
}

static void
seek (OrrChartCard *self, OrrTime time)
{
  orr_session_seek (self->page->session,
                    MIN (time, orr_project_get_trace (orr_session_get_project (self->page->session))->end));
}

static gboolean
is_on_times (OrrChartCard *self, double y)
{
  return orr_chart_card_shows_time (self) && y >= self->sheet.field.top - 8;
}

static void
on_drag_update (OrrChartCard *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (!self->page || !gtk_gesture_drag_get_start_point (gesture, &x, &y) || !is_on_times (self, y))
    return;
  if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_PRIMARY)
    seek (self, orr_plot_find_time (&self->sheet, x + dx));
  else if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_MIDDLE)
    orr_chart_page_pan (self->page,
                        (self->dragged - dx) / (self->sheet.field.right - self->sheet.field.left));
  self->dragged = dx;
}

/* Seeking leaves the selection alone, so that the inspector stays on the model that is being looked at. */
static void
on_drag_begin (OrrChartCard *self, double x, double y, GtkGestureDrag *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));

  if (!orr_chart_card_get_node (self))
    return;
  gtk_widget_grab_focus (self->canvas);
  self->page->current = self->chart;
  self->dragged = 0;
  if (button == GDK_BUTTON_SECONDARY)
    {
      gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_DENIED);
      orr_chart_card_pop_up_menu (self, x, y);
    }
  else if (button == GDK_BUTTON_PRIMARY && !is_on_times (self, y))
    orr_session_select (self->page->session, orr_chart_card_get_node (self), ORR_NONE);
  else
    on_drag_update (self, 0, 0, gesture);
}

static void
on_motion (OrrChartCard *self, double x)
{
  self->pointer_x = x;
}

/* The wheel alone scrolls the page. */
static gboolean
on_scroll (OrrChartCard *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));

  if (!self->page || !orr_chart_card_shows_time (self))
    return FALSE;
  if (state & GDK_CONTROL_MASK)
    orr_chart_page_zoom (self->page, pow (ZOOM_PER_NOTCH, -orr_scroll_get_notches (controller, dy)),
                         orr_plot_find_time (&self->sheet, self->pointer_x));
  else if (state & GDK_SHIFT_MASK || fabs (dx) > fabs (dy))
    orr_chart_page_pan (self->page, PAN_PER_NOTCH * orr_scroll_get_notches (controller, dx + dy));
  else
    return FALSE;
  return TRUE;
}

/* To the nearest time on that @side at which a series is set, or turns. */
static void
step (OrrChartCard *self, int side)
{
  OrrTime now = get_time (self), nearest = -1;

  for (guint i = 0; i < self->plot->series->len; i++)
    {
      const OrrWaveform *waveform = orr_plot_get_series (self->plot, i)->waveform;
      guint index = side > 0 ? orr_waveform_count_until (waveform, now)
                             : orr_waveform_count_until (waveform, now - 1) - 1;
      OrrTime time = index < orr_waveform_count (waveform) ? orr_waveform_get (waveform, index).time : -1;

      if (time >= 0 && (nearest < 0 || ABS (time - now) < ABS (nearest - now)))
        nearest = time;
    }
  if (nearest >= 0)
    seek (self, nearest);
  else
    gtk_widget_error_bell (self->canvas);
}

static gboolean
on_key (OrrChartCard *self, guint key, guint code, GdkModifierType state)
{
  if (!orr_chart_card_get_node (self) || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus || key == GDK_KEY_0)
    orr_chart_page_zoom (self->page, key == GDK_KEY_0 ? 0 : key == GDK_KEY_minus ? 0.5 : 2, get_time (self));
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    orr_chart_page_pan (self->page, key == GDK_KEY_Page_Up ? -0.5 : 0.5);
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && orr_chart_card_shows_time (self))
    step (self, key == GDK_KEY_Left ? -1 : 1);
  else if (key == GDK_KEY_Return)
    orr_session_reveal (self->page->session, orr_chart_card_get_node (self), "title");
  else if (key == GDK_KEY_Delete)
    gtk_widget_activate_action (self->canvas, "chart.remove", NULL);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK))
    orr_chart_card_pop_up_menu (self, self->sheet.area.right / 2, self->sheet.area.bottom / 3);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_query_tooltip (OrrChartCard *self, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text =
      self->plot && self->picture ? orr_plot_describe (&self->sheet, (OrrSpot){ x, y }) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static GtkEventController *
listen (OrrChartCard *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (self->canvas, controller);
  return controller;
}

void
orr_chart_card_init_input (OrrChartCard *self)
{
  GtkEventController *drag = listen (self, g_object_new (GTK_TYPE_GESTURE_DRAG, "button", 0, NULL),
                                     "drag-begin", G_CALLBACK (on_drag_begin));

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  listen (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
          G_CALLBACK (on_scroll));
  listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  orr_menus_claim_keys (self->canvas, "plus equal minus 0 Page_Up Page_Down Left Right Return Delete");
  gtk_widget_set_has_tooltip (self->canvas, TRUE);
  g_signal_connect_swapped (self->canvas, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
}
