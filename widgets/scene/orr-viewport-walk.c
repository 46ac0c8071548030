#include "orr-viewport-private.h"
#include "scene/orr-walk.h"

#include <glib/gi18n.h>

#define WALKING_SPEED 3 /* metres a second */
#define HURRY 3
#define DEGREES_PER_SECOND 90
#define LONGEST_TICK 0.25
#define TAP 0.05 /* the seconds that even the shortest press counts for */

static const struct
{
  guint key;
  OrrVec stride;
  double turn;
} controls[] = {
  { GDK_KEY_Shift_L },         { GDK_KEY_Shift_R },
  { GDK_KEY_w, { 0, 1, 0 } },  { GDK_KEY_s, { 0, -1, 0 } },
  { GDK_KEY_a, { -1, 0, 0 } }, { GDK_KEY_d, { 1, 0, 0 } },
  { GDK_KEY_e, { 0, 0, 1 } },  { GDK_KEY_q, { 0, 0, -1 } },
  { GDK_KEY_Up, { 0, 1, 0 } }, { GDK_KEY_Down, { 0, -1, 0 } },
  { GDK_KEY_Left, .turn = 1 }, { GDK_KEY_Right, .turn = -1 },
};

/* The bits of the first two controls. */
#define HURRYING 3u

static void
advance (OrrViewport *self, double seconds)
{
  const OrrWalking *state = &self->walking;
  OrrCamera camera = self->outlook.camera;
  OrrVec stride = { 0 };
  double turn = 0;

  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    if (state->held & 1u << i)
      {
        stride = orr_vec_add (stride, controls[i].stride);
        turn += controls[i].turn;
      }
  orr_walk_look (&camera, turn * DEGREES_PER_SECOND * seconds, 0);
  orr_walk_step (&camera, orr_project_get_frame (orr_viewport_get_project (self)),
                 orr_vec_scale (orr_vec_normalize (stride),
                                state->speed * seconds * (state->held & HURRYING ? HURRY : 1)),
                 state->flying);
  orr_viewport_steer (self, camera);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  OrrWalking *state = &ORR_VIEWPORT (widget)->walking;
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds = (double) (now - state->last_tick) / G_USEC_PER_SEC;

  state->last_tick = now;
  advance (ORR_VIEWPORT (widget), CLAMP (seconds, 0, LONGEST_TICK));
  return G_SOURCE_CONTINUE;
}

/* It draws frames only while a key is down. */
static void
set_held (OrrViewport *self, guint held)
{
  OrrWalking *state = &self->walking;
  gboolean moves = (held & ~HURRYING) != 0;

  state->held = held;
  if (moves && !state->tick)
    {
      state->last_tick = g_get_monotonic_time ();
      state->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
      advance (self, TAP);
    }
  else if (!moves && state->tick)
    {
      gtk_widget_remove_tick_callback (GTK_WIDGET (self), state->tick);
      state->tick = 0;
    }
}

void
orr_viewport_start_walk (OrrViewport *self, gboolean flying)
{
  OrrOutlook before = self->walking.on ? self->walking.before : self->outlook;
  OrrCamera camera = self->outlook.camera;

  if (self->drag != ORR_DRAG_NONE || !self->grab)
    return;
  orr_walk_start (&camera, orr_project_get_frame (orr_viewport_get_project (self)), flying);
  orr_viewport_set_camera (self, camera);
  self->walking =
      (OrrWalking){ TRUE, flying, .speed = flying ? MAX (camera.distance / 2, WALKING_SPEED) : WALKING_SPEED,
                    .before = before };
  gtk_widget_grab_focus (self->area);
  orr_viewport_set_hint (
      self, flying
      ? _("W A S D fly, E and Q rise and sink, and Shift hurries. Drag to look around. Press Enter to stay here, or Esc to go back.")
      : _("W A S D walk, and Shift hurries. Drag to look around. Press Enter to stay here, or Esc to go back."));
  orr_viewport_refresh (self);
}

void
orr_viewport_end_walk (OrrViewport *self, gboolean goes_back)
{
  if (!self->walking.on)
    return;
  set_held (self, 0);
  self->walking.on = FALSE;
  if (goes_back)
    self->outlook = self->walking.before;
  orr_viewport_set_hint (self, NULL);
  orr_viewport_refresh (self);
}

void
orr_viewport_change_speed (OrrViewport *self, double factor)
{
  self->walking.speed = CLAMP (self->walking.speed * factor, 0.05, 1e6);
}

static gboolean
handle_key (OrrViewport *self, guint key, gboolean is_down)
{
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    if (controls[i].key == key)
      {
        set_held (self, is_down ? self->walking.held | 1u << i : self->walking.held & ~(1u << i));
        return TRUE;
      }
  if (!is_down || (key != GDK_KEY_Escape && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter))
    return FALSE;
  orr_viewport_cancel_drag (self);
  orr_viewport_end_walk (self, key == GDK_KEY_Escape);
  return TRUE;
}

/* Other keys keep their meaning, so the log can be played meanwhile. */
gboolean
orr_viewport_handle_walk (OrrViewport *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_FOCUS_CHANGE)
    set_held (self, 0);
  if (type != GDK_KEY_RELEASE &&
      (type != GDK_KEY_PRESS || (gdk_event_get_modifier_state (event) & (GDK_CONTROL_MASK | GDK_ALT_MASK))))
    return FALSE;

  /* The user has gone on to something else, such as typing. */
  if (!gtk_widget_is_focus (self->area))
    {
      orr_viewport_end_walk (self, FALSE);
      return FALSE;
    }
  return handle_key (self, gdk_keyval_to_lower (gdk_key_event_get_keyval (event)), type == GDK_KEY_PRESS);
}
