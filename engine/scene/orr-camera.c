#include "scene/orr-camera.h"

OrrCamera
orr_camera_from_node (const OrrNode *node)
{
  return (OrrCamera){ orr_vec_load (orr_node_get (node, "target")->vector),
                      orr_node_get (node, "heading")->real,
                      orr_node_get (node, "pitch")->real,
                      orr_node_get (node, "distance")->real,
                      (gboolean) orr_node_get (node, "orthographic")->integer,
                      orr_node_get (node, "field")->real };
}

double
orr_camera_get_field (const OrrCamera *self)
{
  return self->field > 0 ? self->field * ORR_DEGREE : ORR_CAMERA_FIELD;
}

OrrView
orr_camera_get_view (const OrrCamera *self, double width, double height)
{
  OrrQuat turn = orr_quat_from_degrees ((OrrVec){ -self->pitch, 0, self->heading });
  OrrView view = {
    .right = orr_quat_apply (turn, (OrrVec){ 1, 0, 0 }),
    .forward = orr_quat_apply (turn, (OrrVec){ 0, 1, 0 }),
    .up = orr_quat_apply (turn, (OrrVec){ 0, 0, 1 }),
    .width = width,
    .height = height,
    .focal = height / 2 / tan (orr_camera_get_field (self) / 2),
    .distance = self->distance,
    .orthographic = self->orthographic,
  };

  view.eye = orr_vec_madd (self->target, view.forward, -self->distance);
  return view;
}

void
orr_camera_orbit (OrrCamera *self, double heading, double pitch)
{
  self->heading = remainder (self->heading + heading, 360);
  self->pitch = CLAMP (self->pitch + pitch, -90, 90);
}

void
orr_camera_look_from (OrrCamera *self, OrrVec side)
{
  self->heading = hypot (side.x, side.y) > 1e-6 ? atan2 (side.x, 0 - side.y) / ORR_DEGREE + 0.0 : 0;
  self->pitch = asin (CLAMP (side.z, -1, 1)) / ORR_DEGREE;
}

void
orr_camera_pan (OrrCamera *self, const OrrView *view, double dx, double dy)
{
  double metres = self->distance / view->focal;

  self->target = orr_vec_madd (orr_vec_madd (self->target, view->right, -dx * metres), view->up, dy * metres);
}

void
orr_camera_zoom (OrrCamera *self, const OrrView *view, double factor, double x, double y)
{
  factor = CLAMP (self->distance * factor, 0.05, 1e8) / self->distance;
  orr_camera_pan (self, view, (x - view->width / 2) * (factor - 1), (y - view->height / 2) * (factor - 1));
  self->distance *= factor;
}

/* Along one axis of the picture: the two sides of the view, as slopes, and how far the points push each. */
typedef struct
{
  double low_slope, high_slope;
  double low, high;
} Wedge;

static void
wedge_add (Wedge *self, double across, double depth)
{
  self->low = MIN (self->low, across - self->low_slope * depth);
  self->high = MAX (self->high, across - self->high_slope * depth);
}

/* The depth at which its sides meet. */
static double
wedge_get_apex (const Wedge *self)
{
  return (self->low - self->high) / (self->high_slope - self->low_slope);
}

static double
wedge_get_middle (const Wedge *self, double depth)
{
  return (self->low + self->high + (self->low_slope + self->high_slope) * depth) / 2;
}

static Wedge
wedge_make (double size, double low_margin, double high_margin, double focal)
{
  double squeeze = MIN (1, 0.6 * size / MAX (low_margin + high_margin, 1));

  return (Wedge){ (low_margin * squeeze - size / 2) / focal, (size / 2 - high_margin * squeeze) / focal,
                  INFINITY, -INFINITY };
}

/* With all points at one depth, the perspective fit is the orthographic one too. */
static double
get_fitted_depth (const OrrView *view, OrrVec point)
{
  return view->orthographic ? 0 : orr_vec_dot (point, view->forward);
}

void
orr_camera_fit (OrrCamera *self, const GArray *points, double width, double height, OrrMargins margins)
{
  OrrView view = orr_camera_get_view (self, width, height);
  Wedge across = wedge_make (width, margins.left, margins.right, view.focal);
  Wedge upward = wedge_make (height, margins.bottom, margins.top, view.focal);
  double mean_depth = 0;
  double middle_depth, eye_depth;

  if (points->len == 0)
    return;
  for (guint i = 0; i < points->len; i++)
    {
      OrrVec point = g_array_index (points, OrrVec, i);
      double depth = get_fitted_depth (&view, point);

      wedge_add (&across, orr_vec_dot (point, view.right), depth);
      wedge_add (&upward, orr_vec_dot (point, view.up), depth);
      mean_depth += orr_vec_dot (point, view.forward) / points->len;
    }
  middle_depth = view.orthographic ? 0 : mean_depth;
  eye_depth = MIN (MIN (wedge_get_apex (&across), wedge_get_apex (&upward)), middle_depth - 0.05);
  self->distance = middle_depth - eye_depth;
  self->target = orr_vec_madd (orr_vec_madd (orr_vec_scale (view.forward, mean_depth), view.right,
                                             wedge_get_middle (&across, eye_depth)),
                               view.up, wedge_get_middle (&upward, eye_depth));
}

/* How far behind the eye the depths and rays of an orthographic view begin. */
static double
get_standoff (const OrrView *self)
{
  return MAX (orr_view_get_reach (self), 1e6);
}

OrrVec
orr_view_project (const OrrView *self, OrrVec point)
{
  OrrVec offset = orr_vec_sub (point, self->eye);
  double depth = orr_vec_dot (offset, self->forward) + (self->orthographic ? get_standoff (self) : 0);
  double scale = orr_view_get_scale (self, depth);

  return (OrrVec){ self->width / 2 + orr_vec_dot (offset, self->right) * scale,
                   self->height / 2 - orr_vec_dot (offset, self->up) * scale, depth };
}

/* What is at a pixel, at the depth of the target. */
static OrrVec
unproject (const OrrView *self, double x, double y)
{
  OrrVec slope = orr_vec_madd (orr_vec_madd (self->forward, self->right, (x - self->width / 2) / self->focal),
                               self->up, (self->height / 2 - y) / self->focal);

  return orr_vec_madd (self->eye, slope, self->distance);
}

OrrVec
orr_view_get_sight (const OrrView *self, OrrVec point)
{
  return self->orthographic ? self->forward : orr_vec_normalize (orr_vec_sub (point, self->eye));
}

OrrRay
orr_view_get_ray (const OrrView *self, double x, double y)
{
  OrrVec point = unproject (self, x, y);

  return (OrrRay){ self->orthographic
                       ? orr_vec_madd (point, self->forward, -self->distance - get_standoff (self))
                       : self->eye,
                   orr_view_get_sight (self, point) };
}

OrrVec
orr_view_find_floor (const OrrView *self, double x, double y)
{
  OrrRay ray = orr_view_get_ray (self, x, y);
  OrrVec point;

  if (fabs (ray.direction.z) < 0.08 || !orr_ray_hit_plane (ray, (OrrVec){ 0 }, (OrrVec){ 0, 0, 1 }, &point))
    point = unproject (self, x, y);
  point.z = 0;
  return point;
}
