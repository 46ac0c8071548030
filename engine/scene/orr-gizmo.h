#pragma once

#include "scene/orr-axes.h"
#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* The handles by which a selection is moved, turned or scaled, as figures on the screen. */

/* The length of an arrow and the radius of a ring, in pixels. */
#define ORR_GIZMO_SIZE 76
#define ORR_HANDLE_MAX_POINTS 49

typedef enum
{
  ORR_TOOL_SELECT,
  ORR_TOOL_MOVE,
  ORR_TOOL_ROTATE,
  ORR_TOOL_SCALE
} OrrTool;

typedef enum
{
  ORR_HANDLE_ARM,   /* from its first point to its tip */
  ORR_HANDLE_PATCH, /* a filled polygon */
  ORR_HANDLE_RING,  /* a line through its points */
  ORR_HANDLE_HUB    /* a dot at its one point */
} OrrHandleShape;

typedef struct
{
  OrrHandleShape shape;
  OrrAxes axes; /* that it moves or scales along, or turns about. All, for a ring, is the line of sight. */
  guint n_points;
  OrrVec points[ORR_HANDLE_MAX_POINTS]; /* pixels, and in z how far behind the pivot, in lengths of an arm */
} OrrHandle;

typedef struct
{
  OrrTool tool;
  guint n_handles;
  OrrHandle handles[7]; /* from the back */
} OrrGizmo;

/* Where the gizmo of @models stands: amid their feet, and turned as the last of them is. @drift is how far
 * that point is from where the document has it, as a run, a binding or another instance may put it. */
OrrPose orr_gizmo_find_pivot (const OrrFrame *frame, const GPtrArray *models, OrrVec *drift);
/* The turn that takes a direction in the view to the same one for the last of @models in the document. */
OrrQuat orr_gizmo_find_skew (const OrrFrame *frame, const GPtrArray *models);

/* Handles that are seen too nearly on end to be dragged are left out. */
void orr_gizmo_lay_out (OrrGizmo *self, OrrTool tool, OrrPose pivot, const OrrView *view);

/* The axes of the handle at a pixel, or none. */
OrrAxes orr_gizmo_pick (const OrrGizmo *self, double x, double y);

/* A pixel at which that handle is picked. FALSE if there is none. */
gboolean orr_gizmo_locate (const OrrGizmo *self, OrrAxes axes, OrrVec *pixel);
