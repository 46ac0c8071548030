#include "orr-viewport-private.h"

#define LINE_WIDTH 2.5

static OrrColor
choose_color (const OrrTheme *theme, OrrAxes axes)
{
  return axes == ORR_AXES_ALL ? theme->dim_ink : theme->axes[orr_axes_get_normal (axes)];
}

/* Its tip is an arrow's head for moving, and a block for scaling. */
static void
draw_arm (const OrrPen *pen, const OrrHandle *arm, OrrTool tool)
{
  OrrVec tip = arm->points[1];
  OrrVec span = orr_vec_sub (tip, arm->points[0]);
  double half = LINE_WIDTH / 2 - 0.5;
  const double arrow[][2] = { { -hypot (span.x, span.y), half }, { -7, half }, { -7, 4.5 }, { 6, 0 } };
  const double block[][2] = { { -hypot (span.x, span.y), half }, { -4, half }, { -4, 4 }, { 4, 4 } };
  const double (*side)[2] = tool == ORR_TOOL_MOVE ? arrow : block;

  cairo_save (pen->cr);
  cairo_translate (pen->cr, tip.x, tip.y);
  cairo_rotate (pen->cr, atan2 (span.y, span.x));
  for (guint i = 0; i < 8; i++)
    cairo_line_to (pen->cr, side[i < 4 ? i : 7 - i][0], side[i < 4 ? i : 7 - i][1] * (i < 4 ? 1 : -1));
  cairo_close_path (pen->cr);
  cairo_set_line_width (pen->cr, 3 + pen->swell);
  orr_cairo_set_color (pen->cr, orr_color_with_alpha (pen->theme->ground, 0.75));
  cairo_stroke_preserve (pen->cr);
  orr_pen_fill (pen, pen->color);
  cairo_set_line_width (pen->cr, 1 + pen->swell);
  cairo_stroke (pen->cr);
  cairo_restore (pen->cr);
}

/* The half behind the pivot is faint. */
static void
draw_ring (const OrrPen *pen, const OrrHandle *ring)
{
  gboolean is_whole = ring->axes == ORR_AXES_ALL;

  for (int in_front = 0; in_front < 2; in_front++)
    {
      gboolean is_joined = FALSE;

      for (guint i = 1; i < ring->n_points; i++)
        {
          gboolean belongs = (is_whole || ring->points[i - 1].z + ring->points[i].z < 0.2) == in_front;

          if (belongs && !is_joined)
            cairo_move_to (pen->cr, ring->points[i - 1].x, ring->points[i - 1].y);
          if (belongs)
            cairo_line_to (pen->cr, ring->points[i].x, ring->points[i].y);
          is_joined = belongs;
        }
      orr_pen_stroke (pen, in_front && !is_whole ? LINE_WIDTH : 1.2, in_front || pen->swell > 0 ? 1 : 0.45);
    }
}

static void
draw_handle (const OrrPen *pen, const OrrHandle *handle, OrrTool tool)
{
  switch (handle->shape)
    {
    case ORR_HANDLE_ARM:
      draw_arm (pen, handle, tool);
      break;
    case ORR_HANDLE_RING:
      draw_ring (pen, handle);
      break;
    case ORR_HANDLE_PATCH:
      for (guint i = 0; i < handle->n_points; i++)
        cairo_line_to (pen->cr, handle->points[i].x, handle->points[i].y);
      cairo_close_path (pen->cr);
      orr_pen_fill (pen, orr_color_with_alpha (pen->color, pen->swell > 0 ? 0.9 : 0.45));
      orr_pen_stroke (pen, 1.2, 1);
      break;
    default:
      cairo_arc (pen->cr, handle->points[0].x, handle->points[0].y, 5.5 + pen->swell, 0, 2 * G_PI);
      orr_pen_fill (pen, pen->theme->label);
      orr_pen_stroke (pen, 1.5, 1);
    }
}

static cairo_t *
start_drawing (GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, bounds);

  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  return cr;
}

/* While it is dragged, only the handle that is held shows. */
static void
draw_gizmo (OrrViewport *self, GtkSnapshot *snapshot, const OrrTheme *theme)
{
  const OrrGizmo *gizmo = orr_viewport_get_gizmo (self);
  gboolean is_held = self->drag == ORR_DRAG_TRANSFORM;
  OrrAxes lit = is_held ? self->transforming.motion.axes : self->hovered_handle;
  OrrBox bounds = ORR_BOX_EMPTY;
  cairo_t *cr;

  if (gizmo->n_handles == 0 || (self->transforming.grip.kind && !self->press.handle) ||
      (is_held && (gizmo->tool != self->transforming.motion.tool || self->transforming.motion.swapped)))
    return;
  for (guint i = 0; i < gizmo->n_handles; i++)
    for (guint j = 0; j < gizmo->handles[i].n_points; j++)
      orr_box_add_point (&bounds, gizmo->handles[i].points[j]);
  if (!(bounds.max.x > 0 && bounds.max.y > 0 && bounds.min.x < gtk_widget_get_width (self->marks) &&
        bounds.min.y < gtk_widget_get_height (self->marks)))
    return;
  cr = start_drawing (snapshot, &GRAPHENE_RECT_INIT ((float) floor (bounds.min.x) - 12,
                                                     (float) floor (bounds.min.y) - 12,
                                                     (float) ceil (bounds.max.x - bounds.min.x) + 25,
                                                     (float) ceil (bounds.max.y - bounds.min.y) + 25));
  for (const OrrHandle *handle = gizmo->handles; handle < gizmo->handles + gizmo->n_handles; handle++)
    if ((!is_held || handle->axes == lit) &&
        (handle->shape != ORR_HANDLE_HUB || !orr_viewport_get_selected_grip (self)))
      draw_handle (&(OrrPen){ cr, theme, choose_color (theme, handle->axes),
                              handle->axes == lit && !is_held ? 1.8 : 0 },
                   handle, gizmo->tool);
  cairo_destroy (cr);
}

/* A line across the view, along an axis through where the pivot started. */
static void
draw_guide (const OrrPen *pen, const OrrMotion *motion, guint axis)
{
  const OrrView *view = &motion->view;
  OrrVec from = orr_view_project (view, motion->pivot.position);
  OrrVec to =
      orr_view_project (view, orr_vec_madd (motion->pivot.position, orr_motion_get_axis (motion, axis),
                                            1 / orr_view_get_scale (view, from.z)));
  double seen = hypot (to.x - from.x, to.y - from.y);

  if (seen < 0.01)
    return;
  for (int side = -1; side <= 1; side += 2)
    {
      OrrVec end = orr_vec_mix (from, to, side * (view->width + view->height) / seen);

      cairo_line_to (pen->cr, end.x, end.y);
    }
  orr_pen_stroke (pen, 1, 0.8);
}

/* The slice of the ring that has been turned through. */
static void
draw_sweep (const OrrPen *pen, const OrrMotion *motion)
{
  OrrVec middle = orr_view_project (&motion->view, motion->pivot.position);
  double degrees = CLAMP (motion->amount[0], -360, 360);

  cairo_move_to (pen->cr, middle.x, middle.y);
  for (int i = 0; i <= 60; i++)
    {
      OrrVec pixel = orr_motion_locate_rim (motion, degrees * i / 60);

      cairo_line_to (pen->cr, pixel.x, pixel.y);
    }
  cairo_close_path (pen->cr);
  orr_pen_fill (pen, orr_color_with_alpha (pen->color, 0.25));
  orr_pen_stroke (pen, 1, 0.8);
}

static void
draw_motion (OrrViewport *self, GtkSnapshot *snapshot, const OrrTheme *theme)
{
  const OrrMotion *motion = &self->transforming.motion;
  cairo_t *cr;

  if (orr_view_project (&motion->view, motion->pivot.position).z <= 0 ||
      (motion->axes == ORR_AXES_ALL && motion->tool != ORR_TOOL_ROTATE))
    return;
  cr = start_drawing (snapshot,
                      &GRAPHENE_RECT_INIT (0, 0, (float) motion->view.width, (float) motion->view.height));
  for (guint axis = 0; axis < 3 && motion->axes != ORR_AXES_ALL; axis++)
    if (orr_axes_has (motion->axes, axis))
      draw_guide (&(OrrPen){ cr, theme, theme->axes[axis] }, motion, axis);
  if (motion->tool == ORR_TOOL_ROTATE)
    draw_sweep (&(OrrPen){ cr, theme, choose_color (theme, motion->axes) }, motion);
  cairo_destroy (cr);
}

static void
draw_box (OrrViewport *self, GtkSnapshot *snapshot, OrrColor color)
{
  OrrVec from = self->press.pixel;
  GdkRGBA rim = orr_to_rgba (color);
  GskRoundedRect box;

  gsk_rounded_rect_init_from_rect (
      &box,
      &GRAPHENE_RECT_INIT ((float) round (MIN (from.x, self->x)), (float) round (MIN (from.y, self->y)),
                           (float) round (fabs (self->x - from.x)), (float) round (fabs (self->y - from.y))),
      0);
  orr_snapshot_fill (snapshot, orr_color_with_alpha (color, 0.15), box.bounds.origin.x, box.bounds.origin.y,
                     box.bounds.size.width, box.bounds.size.height);
  gtk_snapshot_append_border (snapshot, &box, (float[]){ 1, 1, 1, 1 }, (GdkRGBA[]){ rim, rim, rim, rim });
}

void
orr_viewport_draw_marks (OrrViewport *self, GtkSnapshot *snapshot)
{
  const OrrTheme *theme = orr_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));

  orr_viewport_draw_peers (self, snapshot);
  if (self->drag == ORR_DRAG_TRANSFORM &&
      (!self->transforming.grip.kind || orr_grip_is_place (&self->transforming.grip)))
    draw_motion (self, snapshot, theme);
  if (orr_viewport_get_rig (self)->grips->len > 0)
    {
      cairo_t *cr =
          start_drawing (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (self->marks),
                                                        (float) gtk_widget_get_height (self->marks)));

      orr_viewport_draw_rig (self, cr, theme);
      cairo_destroy (cr);
    }
  if (self->drag == ORR_DRAG_BOX)
    draw_box (self, snapshot, theme->selection);
  else
    draw_gizmo (self, snapshot, theme);
  orr_viewport_draw_connectors (self, snapshot, theme);
}
