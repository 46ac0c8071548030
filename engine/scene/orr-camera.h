#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-node.h"

/* The usual vertical field of view. A narrow one keeps the far rows of a cell space readable. */
#define ORR_CAMERA_FIELD (24 * ORR_DEGREE)

/* A camera that orbits its target. Angles are in degrees. */
typedef struct
{
  OrrVec target;
  double heading, pitch, distance;
  gboolean orthographic; /* all is then drawn as large as it would be at the target */
  double field;          /* vertical; 0 for the usual one */
} OrrCamera;

/* A camera's place and axes, over a picture whose pixels count from its top left. */
typedef struct
{
  OrrVec eye, right, up, forward;
  double width, height;
  double focal;    /* pixels across a length that is as far away as it is long */
  double distance; /* to the target */
  gboolean orthographic;
} OrrView;

/* Pixels to keep free at the edges. */
typedef struct
{
  double left, right, top, bottom;
} OrrMargins;

#define ORR_CAMERA_DEFAULT ((OrrCamera){ .pitch = 55, .distance = 20 })

/* As it was saved. For one that may follow a model, see orr-follow.h. */
OrrCamera orr_camera_from_node (const OrrNode *node);

/* In radians. */
double orr_camera_get_field (const OrrCamera *self);
OrrView orr_camera_get_view (const OrrCamera *self, double width, double height);

void orr_camera_orbit (OrrCamera *self, double heading, double pitch);

/* Turns it to look at its target from the side that the unit vector @side points to. */
void orr_camera_look_from (OrrCamera *self, OrrVec side);

/* Drags the scene by that many pixels of @view. */
void orr_camera_pan (OrrCamera *self, const OrrView *view, double dx, double dy);

/* Multiplies the distance by @factor, and keeps what is under the pixel in place. */
void orr_camera_zoom (OrrCamera *self, const OrrView *view, double factor, double x, double y);

/* Keeps its direction, and moves as close as shows all @points (OrrVec). */
void orr_camera_fit (OrrCamera *self, const GArray *points, double width, double height, OrrMargins margins);

/* The pixel of @point in x and y, and its depth in z, which is negative behind the camera. */
OrrVec orr_view_project (const OrrView *self, OrrVec point);
OrrRay orr_view_get_ray (const OrrView *self, double x, double y);

/* Pixels to the metre, at a depth that orr_view_project() gave. */
static inline double
orr_view_get_scale (const OrrView *self, double depth)
{
  return self->focal / (self->orthographic ? self->distance : depth);
}

/* How far an orthographic view sees, behind the eye as well as before it: zooming in must not cut into the
 * scene. */
static inline double
orr_view_get_reach (const OrrView *self)
{
  return MAX (20 * self->distance, 300);
}

/* The unit vector along which @point is seen. */
OrrVec orr_view_get_sight (const OrrView *self, OrrVec point);

/* The point of the floor under a pixel. Near or above the horizon, the one below what is there at the
 * target's distance. */
OrrVec orr_view_find_floor (const OrrView *self, double x, double y);
