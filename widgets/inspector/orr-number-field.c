#include "orr-number-field.h"

#include <math.h>

#define DRAG_THRESHOLD 4
#define VERTICAL_SLACK 30
#define PIXELS_PER_STEP 5.0
#define PIXELS_PER_WHOLE_STEP 12.0

struct _OrrNumberField
{
  GtkEntry parent_instance;
  gboolean whole;
  gboolean pressed, scrubbing;
  double offset; /* of the pointer, when last seen */
  double steps;  /* since the press */
  double told;   /* the same, as last reported */
};

G_DEFINE_FINAL_TYPE (OrrNumberField, orr_number_field, GTK_TYPE_ENTRY)

static guint stepped_signal, scrubbed_signal;

static gboolean
has_focus (OrrNumberField *self)
{
  return gtk_widget_is_focus (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self))));
}

static void
update_cursor (OrrNumberField *self)
{
  const char *name = has_focus (self) && !self->scrubbing ? "text" : "ew-resize";

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self))), name);
}

static double
get_gain (GdkModifierType modifiers)
{
  return modifiers & GDK_SHIFT_MASK ? 0.1 : modifiers & GDK_CONTROL_MASK ? 10 : 1;
}

/* It gives up the focus, so that the next press can drag again. */
static void
stop_scrubbing (OrrNumberField *self, OrrScrub how)
{
  self->pressed = self->scrubbing = FALSE;
  gtk_widget_remove_css_class (GTK_WIDGET (self), "scrubbing");
  g_signal_emit (self, scrubbed_signal, 0, how, self->told);
  if (has_focus (self))
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
}

gboolean
orr_number_field_cancel (OrrNumberField *self)
{
  if (!self->scrubbing)
    return FALSE;
  stop_scrubbing (self, ORR_SCRUB_CANCEL);
  return TRUE;
}

static void
on_press (OrrNumberField *self, double x, double y, GtkGesture *gesture)
{
  self->pressed = !has_focus (self);
  self->offset = self->steps = self->told = 0;
  gtk_gesture_set_state (gesture, self->pressed ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

/* The inspector is at the edge of the screen, so going well up counts as going right, and down as left. */
static void
on_drag (OrrNumberField *self, double across, double down, GtkEventController *gesture)
{
  double x = across - (down - CLAMP (down, -VERTICAL_SLACK, VERTICAL_SLACK));
  double gain = get_gain (gtk_event_controller_get_current_event_state (gesture));
  double grain = self->whole ? MAX (gain, 1) : gain;
  double steps;

  if (!self->pressed || (!self->scrubbing && fabs (x) < DRAG_THRESHOLD))
    return;
  if (!self->scrubbing)
    {
      self->scrubbing = TRUE;
      gtk_widget_add_css_class (GTK_WIDGET (self), "scrubbing");

      /* Escape goes to the focus. */
      gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self));
      g_signal_emit (self, scrubbed_signal, 0, ORR_SCRUB_BEGIN, 0.0);
    }
  self->steps += (x - self->offset) * gain / (self->whole ? PIXELS_PER_WHOLE_STEP : PIXELS_PER_STEP);
  self->offset = x;
  if ((steps = round (self->steps / grain) * grain) != self->told)
    g_signal_emit (self, scrubbed_signal, 0, ORR_SCRUB_MOVE, self->told = steps);
}

static void
on_release (OrrNumberField *self)
{
  if (self->scrubbing)
    stop_scrubbing (self, ORR_SCRUB_END);
  else if (self->pressed)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  self->pressed = FALSE;
}

static void
on_drag_cancelled (OrrNumberField *self)
{
  self->pressed = FALSE;
  orr_number_field_cancel (self);
}

static gboolean
on_key (OrrNumberField *self, guint key, guint code, GdkModifierType modifiers)
{
  double gain = self->whole ? MAX (get_gain (modifiers), 1) : get_gain (modifiers);

  if (self->scrubbing)
    return key != GDK_KEY_Escape || orr_number_field_cancel (self);
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return FALSE;
  g_signal_emit (self, stepped_signal, 0, key == GDK_KEY_Up ? gain : -gain);
  return TRUE;
}

GtkWidget *
orr_number_field_new (gboolean whole)
{
  OrrNumberField *self = g_object_new (ORR_TYPE_NUMBER_FIELD, NULL);

  self->whole = whole;
  return GTK_WIDGET (self);
}

static void
orr_number_field_class_init (OrrNumberFieldClass *klass)
{
  stepped_signal = g_signal_new ("stepped", ORR_TYPE_NUMBER_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  scrubbed_signal = g_signal_new ("scrubbed", ORR_TYPE_NUMBER_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_DOUBLE);
}

static void
orr_number_field_init (OrrNumberField *self)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_press), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_release), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancelled), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (self)), "notify::has-focus",
                            G_CALLBACK (update_cursor), self);
  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), drag);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  update_cursor (self);
}
