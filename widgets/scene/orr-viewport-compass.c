#include "orr-viewport-private.h"
#include "render/orr-sprite.h"
#include "scene/orr-compass.h"

#define DEGREES_PER_PIXEL 1.2
#define DRAG_THRESHOLD 3

static void
lay_out (OrrViewport *self, OrrKnob knobs[ORR_N_KNOBS])
{
  OrrView view = orr_viewport_get_view (self);

  orr_compass_lay_out (&view, knobs);
}

static int
pick (const OrrKnob knobs[ORR_N_KNOBS], OrrVec pointer)
{
  return orr_compass_pick (knobs, pointer.x - ORR_COMPASS_RADIUS, pointer.y - ORR_COMPASS_RADIUS);
}

static void
draw_letter (cairo_t *cr, PangoLayout *layout, const OrrKnob *knob)
{
  g_autofree char *markup =
      g_strdup_printf ("<span weight='bold' size='smaller'>%s</span>", orr_axis_get_name (knob->axis));
  PangoRectangle ink;

  pango_layout_set_markup (layout, markup, -1);
  pango_layout_get_pixel_extents (layout, &ink, NULL);
  cairo_move_to (cr, knob->pixel.x - ink.x - ink.width / 2.0, knob->pixel.y - ink.y - ink.height / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

/* The far end of an axis is hollow. */
static void
draw_knob (cairo_t *cr, PangoLayout *layout, const OrrTheme *theme, const OrrKnob *knob, gboolean is_lit)
{
  OrrColor color = orr_color_mix (theme->axes[knob->axis], theme->ground, MAX (knob->pixel.z, 0) * 0.3);

  orr_cairo_set_color (cr, color);
  cairo_set_line_width (cr, knob->is_positive ? 2 : 1.2);
  if (knob->is_positive)
    {
      cairo_move_to (cr, 0, 0);
      cairo_line_to (cr, knob->pixel.x, knob->pixel.y);
      cairo_stroke (cr);
    }
  cairo_arc (cr, knob->pixel.x, knob->pixel.y, ORR_KNOB_RADIUS - (knob->is_positive ? 1 : 2.5) + is_lit, 0,
             2 * G_PI);
  orr_cairo_set_color (cr, knob->is_positive ? color : orr_color_mix (color, theme->ground, 0.75));
  cairo_fill_preserve (cr);
  orr_cairo_set_color (cr, is_lit ? theme->ink : color);
  cairo_stroke (cr);
  orr_cairo_set_color (cr, theme->ground);
  if (knob->is_positive)
    draw_letter (cr, layout, knob);
}

static void
on_draw (OrrViewport *self, GtkSnapshot *snapshot)
{
  const OrrTheme *theme = orr_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->compass));
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, 2 * ORR_COMPASS_RADIUS, 2 * ORR_COMPASS_RADIUS));
  gboolean is_hovered = (gtk_widget_get_state_flags (self->compass) & GTK_STATE_FLAG_PRELIGHT) != 0;
  OrrKnob knobs[ORR_N_KNOBS];

  lay_out (self, knobs);
  cairo_translate (cr, ORR_COMPASS_RADIUS, ORR_COMPASS_RADIUS);
  for (int i = 0; i < ORR_N_KNOBS; i++)
    draw_knob (cr, layout, theme, &knobs[i], is_hovered && i == pick (knobs, self->compass_pointer));
  cairo_destroy (cr);
}

static void
on_motion (OrrViewport *self, double x, double y)
{
  if (x != self->compass_pointer.x || y != self->compass_pointer.y)
    gtk_widget_queue_draw (self->compass);
  self->compass_pointer = (OrrVec){ x, y, 0 };
}

static void
on_drag_begin (OrrViewport *self)
{
  g_signal_emit_by_name (self, "used");
  self->compass_travel = (OrrVec){ 0 };
}

static gboolean
has_dragged (OrrViewport *self)
{
  return self->compass_travel.z > 0;
}

static void
on_drag_update (OrrViewport *self, double dx, double dy)
{
  if (!has_dragged (self) && hypot (dx, dy) < DRAG_THRESHOLD)
    return;
  orr_viewport_orbit (self, (self->compass_travel.x - dx) * DEGREES_PER_PIXEL,
                      (dy - self->compass_travel.y) * DEGREES_PER_PIXEL);
  self->compass_travel = (OrrVec){ dx, dy, 1 };
}

/* The knob that is already looked from hides its opposite, and stands for that. */
static void
on_drag_end (OrrViewport *self, double dx, double dy, GtkGestureDrag *gesture)
{
  OrrKnob knobs[ORR_N_KNOBS];
  OrrVec start = { 0 };
  int index;

  lay_out (self, knobs);
  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  if (!has_dragged (self) && (index = pick (knobs, start)) >= 0)
    orr_viewport_look_from (
        self, orr_vec_scale (knobs[index].side,
                             knobs[index].pixel.z < -0.9999 && self->outlook.camera.orthographic ? -1 : 1));
}

gboolean
orr_viewport_locate_knob (OrrViewport *self, guint axis, gboolean is_positive, double *x, double *y)
{
  OrrKnob knobs[ORR_N_KNOBS];

  lay_out (self, knobs);
  for (guint i = 0; i < ORR_N_KNOBS; i++)
    if (knobs[i].axis == axis && knobs[i].is_positive == is_positive)
      return gtk_widget_translate_coordinates (self->compass, GTK_WIDGET (self),
                                               knobs[i].pixel.x + ORR_COMPASS_RADIUS,
                                               knobs[i].pixel.y + ORR_COMPASS_RADIUS, x, y);
  return FALSE;
}

void
orr_viewport_init_compass (OrrViewport *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  gtk_widget_set_size_request (self->compass, 2 * ORR_COMPASS_RADIUS, 2 * ORR_COMPASS_RADIUS);
  g_signal_connect_swapped (self->compass, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (gtk_widget_queue_draw), self->compass);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (self->compass, motion);
  gtk_widget_add_controller (self->compass, GTK_EVENT_CONTROLLER (drag));
}
