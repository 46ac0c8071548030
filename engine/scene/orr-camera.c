#include "scene/orr-camera.h"

OrrCamera
orr_camera_from_node (const OrrNode *node)
{
  return (OrrCamera){ orr_vec_load (orr_node_get (node, "target")->vector),
                      orr_node_get (node, "heading")->real, orr_node_get (node, "pitch")->real,
                      orr_node_get (node, "distance")->real };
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
    .focal = height / 2 / tan (ORR_CAMERA_FIELD / 2),
  };

  view.eye = orr_vec_madd (self->target, view.forward, -self->distance);
  return view;
}

void
orr_camera_orbit (OrrCamera *self, double heading, double pitch)
{
  self->heading = remainder (self->heading + heading, 360);
  self->pitch = CLAMP (self->pitch + pitch, 2, 90);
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

void
orr_camera_fit (OrrCamera *self, const GArray *points, double width, double height, OrrMargins margins)
{
  OrrView view = orr_camera_get_view (self, width, height);
  Wedge across = wedge_make (width, margins.left, margins.right, view.focal);
  Wedge upward = wedge_make (height, margins.bottom, margins.top, view.focal);
  double mean_depth = 0;
  double eye_depth;

  if (points->len == 0)
    return;
  for (guint i = 0; i < points->len; i++)
    {
      OrrVec point = g_array_index (points, OrrVec, i);
      double depth = orr_vec_dot (point, view.forward);

      wedge_add (&across, orr_vec_dot (point, view.right), depth);
      wedge_add (&upward, orr_vec_dot (point, view.up), depth);
      mean_depth += depth / points->len;
    }
  eye_depth = MIN (MIN (wedge_get_apex (&across), wedge_get_apex (&upward)), mean_depth - 0.05);
  self->distance = mean_depth - eye_depth;
  self->target = orr_vec_madd (orr_vec_madd (orr_vec_scale (view.forward, mean_depth), view.right,
                                             wedge_get_middle (&across, eye_depth)),
                               view.up, wedge_get_middle (&upward, eye_depth));
}

OrrVec
orr_view_project (const OrrView *self, OrrVec point)
{
  OrrVec offset = orr_vec_sub (point, self->eye);
  double depth = orr_vec_dot (offset, self->forward);

  return (OrrVec){ self->width / 2 + orr_vec_dot (offset, self->right) * self->focal / depth,
                   self->height / 2 - orr_vec_dot (offset, self->up) * self->focal / depth, depth };
}

OrrRay
orr_view_get_ray (const OrrView *self, double x, double y)
{
  OrrVec direction =
      orr_vec_madd (orr_vec_madd (self->forward, self->right, (x - self->width / 2) / self->focal), self->up,
                    (self->height / 2 - y) / self->focal);

  return (OrrRay){ self->eye, orr_vec_normalize (direction) };
}
