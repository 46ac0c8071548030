#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-node.h"

/* The vertical field of view. A narrow one keeps the far rows of a cell space readable. */
#define ORR_CAMERA_FIELD (24 * ORR_DEGREE)

/* A camera that orbits its target. Angles are in degrees. */
typedef struct
{
  OrrVec target;
  double heading, pitch, distance;
} OrrCamera;

/* A camera's place and axes, over a picture whose pixels count from its top left. */
typedef struct
{
  OrrVec eye, right, up, forward;
  double width, height;
  double focal; /* pixels across a length that is as far away as it is long */
} OrrView;

/* Pixels to keep free at the edges. */
typedef struct
{
  double left, right, top, bottom;
} OrrMargins;

#define ORR_CAMERA_DEFAULT ((OrrCamera){ .pitch = 55, .distance = 20 })

OrrCamera orr_camera_from_node (const OrrNode *node);
OrrView orr_camera_get_view (const OrrCamera *self, double width, double height);

void orr_camera_orbit (OrrCamera *self, double heading, double pitch);

/* Drags the scene by that many pixels of @view. */
void orr_camera_pan (OrrCamera *self, const OrrView *view, double dx, double dy);

/* Multiplies the distance by @factor, and keeps what is under the pixel in place. */
void orr_camera_zoom (OrrCamera *self, const OrrView *view, double factor, double x, double y);

/* Keeps its direction, and moves as close as shows all @points (OrrVec). */
void orr_camera_fit (OrrCamera *self, const GArray *points, double width, double height, OrrMargins margins);

/* The pixel of @point in x and y, and its depth in z, which is negative behind the camera. */
OrrVec orr_view_project (const OrrView *self, OrrVec point);
OrrRay orr_view_get_ray (const OrrView *self, double x, double y);
