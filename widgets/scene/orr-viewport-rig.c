#include "orr-viewport-private.h"
#include "render/orr-sprite.h"

/* The handles of joints, points and controllers. */

#define KNOB 5.5

/* clang-format off */
static const struct
{
  double width, opacity, dash;
} styles[] = {
  [ORR_STROKE_SECTOR] = { 0, 0.13 },
  [ORR_STROKE_RANGE] = { 3, 1 },
  [ORR_STROKE_FREE] = { 1.4, 0.6 },
  [ORR_STROKE_AXIS] = { 1.4, 0.9, 5 },
  [ORR_STROKE_SPOKE] = { 1.6, 1 },
  [ORR_STROKE_NEEDLE] = { 2.5, 1 },
  [ORR_STROKE_PATH] = { 2, 0.9 },
  [ORR_STROKE_PLUMB] = { 1, 0.6, 2 },
  [ORR_STROKE_BONES] = { 3, 0.65 },
  [ORR_STROKE_MISS] = { 1.6, 1, 4 },
};
/* clang-format on */

/* That of the selection, when it is one node that may be edited. */
static guint32
find_rigged (OrrViewport *self)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  guint32 actor = nodes->len == 1 ? orr_session_get_selected_actor (self->session) : ORR_NONE;
  const OrrStage *stage = orr_project_get_stage (orr_viewport_get_project (self));

  return actor == ORR_NONE || self->tool == ORR_TOOL_SELECT || self->walking.on ||
                 orr_stage_get_actor (stage, actor)->locked
             ? ORR_NONE
             : actor;
}

static OrrId
get_selected_id (OrrViewport *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);

  return node ? node->id : 0;
}

void
orr_viewport_lay_out_rig (OrrViewport *self)
{
  OrrView view = orr_viewport_get_view (self);
  guint32 actor = find_rigged (self);

  orr_rig_lay_out (self->rig, orr_project_get_frame (orr_viewport_get_project (self)), actor,
                   self->transforming.grip.kind && !orr_grip_is_of_tool (&self->transforming.grip)
                       ? self->transforming.grip.node
                       : get_selected_id (self),
                   &view);
}

const OrrRig *
orr_viewport_get_rig (OrrViewport *self)
{
  orr_viewport_get_gizmo (self);
  return self->rig;
}

const OrrGrip *
orr_viewport_get_selected_grip (OrrViewport *self)
{
  return orr_rig_find (self->rig, get_selected_id (self), ORR_GRIP_NONE);
}

/* A pivot often lies at the foot of its model, and there the gizmo comes first. */
OrrGrip
orr_viewport_pick_grip (OrrViewport *self, double x, double y)
{
  const OrrGrip *grip = orr_rig_pick (orr_viewport_get_rig (self), x, y);

  if (!grip || (grip->kind == ORR_GRIP_PIVOT && !orr_viewport_get_selected_grip (self) &&
                orr_gizmo_pick (&self->gizmo, x, y) == ORR_AXES_ALL))
    return (OrrGrip){ ORR_GRIP_NONE };
  return *grip;
}

static void
trace_stroke (cairo_t *cr, const OrrRig *rig, const OrrStroke *stroke)
{
  for (guint i = 0; i < stroke->n_pixels; i++)
    cairo_line_to (cr, g_array_index (rig->pixels, OrrVec, stroke->first + i).x,
                   g_array_index (rig->pixels, OrrVec, stroke->first + i).y);
}

static void
draw_stroke (cairo_t *cr, const OrrTheme *theme, const OrrRig *rig, const OrrStroke *stroke)
{
  OrrStrokeKind kind = stroke->kind;
  OrrPen pen = { cr, theme,
                 kind == ORR_STROKE_MISS                                 ? theme->axes[0]
                 : kind == ORR_STROKE_NEEDLE || kind == ORR_STROKE_BONES ? theme->ink
                 : kind == ORR_STROKE_PLUMB                              ? theme->dim_ink
                                                                         : theme->rig };

  trace_stroke (cr, rig, stroke);
  if (kind == ORR_STROKE_SECTOR)
    {
      orr_pen_fill (&pen, orr_color_with_alpha (pen.color, styles[kind].opacity));
      cairo_new_path (cr);
      return;
    }
  cairo_set_dash (cr, (double[]){ styles[kind].dash, 4 }, styles[kind].dash > 0 ? 2 : 0, 0);
  orr_pen_stroke (&pen, styles[kind].width, styles[kind].opacity);
  cairo_set_dash (cr, NULL, 0, 0);
}

static void
trace_polygon (cairo_t *cr, OrrVec middle, double radius, guint n_sides, double angle)
{
  for (guint i = 0; i < n_sides; i++)
    cairo_line_to (cr, middle.x + radius * cos (angle + 2 * G_PI * i / n_sides),
                   middle.y + radius * sin (angle + 2 * G_PI * i / n_sides));
  cairo_close_path (cr);
}

/* Each kind has a shape of its own, so that none is told by colour alone. */
static void
trace_knob (cairo_t *cr, const OrrView *view, const OrrGrip *grip, double size)
{
  OrrVec middle = orr_view_project (view, grip->middle);
  double outward = atan2 (grip->pixel.y - middle.y, grip->pixel.x - middle.x);

  if (grip->kind == ORR_GRIP_AXIS || grip->kind == ORR_GRIP_TILT)
    trace_polygon (cr, grip->pixel, size * 1.25, 3, outward);
  else if (grip->kind == ORR_GRIP_LOW || grip->kind == ORR_GRIP_HIGH)
    trace_polygon (cr, grip->pixel, size * 1.1, 4, outward + G_PI / 4);
  else if (grip->kind == ORR_GRIP_POINT || grip->kind == ORR_GRIP_WAYPOINT)
    trace_polygon (cr, grip->pixel, size * 1.3, 4, 0);
  else if (grip->kind == ORR_GRIP_POSE)
    trace_polygon (cr, grip->pixel, size * 1.5, 6, 0);
  else
    cairo_arc (cr, grip->pixel.x, grip->pixel.y, grip->kind == ORR_GRIP_TOOL ? size * 1.5 : size, 0,
               2 * G_PI);
}

static gboolean
is_named (const OrrGrip *grip)
{
  return grip->kind == ORR_GRIP_POINT || grip->kind == ORR_GRIP_POSE;
}

static void
draw_grip (const OrrPen *pen, const OrrView *view, const OrrGrip *grip)
{
  gboolean is_limit = grip->kind == ORR_GRIP_LOW || grip->kind == ORR_GRIP_HIGH;
  gboolean is_solid = grip->kind == ORR_GRIP_VALUE || grip->kind == ORR_GRIP_TOOL ||
                      orr_grip_is_direction (grip) || grip->kind == ORR_GRIP_WAYPOINT ||
                      (is_named (grip) && !(grip->miss > 0));
  double opacity = is_limit && grip->is_free && pen->swell == 0 ? 0.5 : 1;

  trace_knob (pen->cr, view, grip, KNOB + pen->swell / 2);
  orr_pen_stroke_rim (pen, 1.6, opacity);
  orr_pen_fill (pen, orr_color_with_alpha (is_solid ? pen->color : pen->theme->label, opacity));
  cairo_set_line_width (pen->cr, 1.6 + pen->swell / 2);
  orr_cairo_set_color (pen->cr, orr_color_with_alpha (pen->color, opacity));
  cairo_stroke (pen->cr);
  if (grip->kind != ORR_GRIP_PIVOT && grip->kind != ORR_GRIP_TIP)
    return;
  cairo_arc (pen->cr, grip->pixel.x, grip->pixel.y, grip->kind == ORR_GRIP_PIVOT ? 1.6 : 3, 0, 2 * G_PI);
  cairo_fill (pen->cr);
}

static void
draw_name (OrrViewport *self, const OrrPen *pen, const OrrGrip *grip)
{
  const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), grip->node);
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (self->marks, orr_node_get (node, "name")->text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  cairo_move_to (pen->cr, round (grip->pixel.x + 2 * KNOB), round (grip->pixel.y + KNOB));
  pango_cairo_layout_path (pen->cr, layout);
  orr_pen_stroke_rim (pen, 1, 1);
  orr_cairo_set_color (pen->cr, pen->theme->ink);
  cairo_fill (pen->cr);
}

void
orr_viewport_draw_rig (OrrViewport *self, cairo_t *cr, const OrrTheme *theme)
{
  const OrrRig *rig = orr_viewport_get_rig (self);
  const OrrGrip *lit = self->transforming.grip.kind ? &self->transforming.grip : &self->hovered_grip;
  OrrView view = orr_viewport_get_view (self);

  for (guint i = 0; i < rig->strokes->len; i++)
    draw_stroke (cr, theme, rig, &g_array_index (rig->strokes, OrrStroke, i));
  for (guint i = 0; i < rig->grips->len; i++)
    {
      const OrrGrip *grip = &g_array_index (rig->grips, OrrGrip, i);
      gboolean falls_short =
          (orr_grip_is_of_tool (grip) && orr_grip_is_same (grip, lit) ? lit : grip)->miss > 0;
      OrrPen pen = { cr, theme, falls_short ? theme->axes[0] : theme->rig };

      if (is_named (grip))
        draw_name (self, &pen, grip);
      pen.swell = orr_grip_is_same (grip, lit) ? 1.8 : 0;
      draw_grip (&pen, &view, grip);
    }
}
