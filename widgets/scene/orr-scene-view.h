#pragma once

#include "orr-viewport.h"

/* The 3D editor: its tools, and one, two or four viewports. Without OpenGL it says so in its place. */
#define ORR_TYPE_SCENE_VIEW (orr_scene_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrSceneView, orr_scene_view, ORR, SCENE_VIEW, AdwBin)

void orr_scene_view_set_session (OrrSceneView *self, OrrSession *session);
void orr_scene_view_set_tool (OrrSceneView *self, OrrTool tool);

/* All the viewports share these. */
OrrGauges *orr_scene_view_get_gauges (OrrSceneView *self);
OrrScrutiny orr_scene_view_get_scrutiny (OrrSceneView *self);
void orr_scene_view_set_scrutiny (OrrSceneView *self, const OrrScrutiny *scrutiny);

/* Shows 1, 2 or 4 viewports. */
void orr_scene_view_split (OrrSceneView *self, guint count);

/* The one that commands go to: that under the pointer, or else that used last. */
OrrViewport *orr_scene_view_get_viewport (OrrSceneView *self);

/* These are of the first viewport. The chosen camera is NULL while it keeps the whole scene framed by itself.
 */
const OrrCamera *orr_scene_view_get_chosen_camera (OrrSceneView *self);
OrrCamera orr_scene_view_get_camera (OrrSceneView *self);
void orr_scene_view_set_camera (OrrSceneView *self, OrrCamera camera);
/* The camera of the document that the first view looks through or follows with, or 0. */
OrrId orr_scene_view_get_tied_camera (OrrSceneView *self);
void orr_scene_view_look_through (OrrSceneView *self, const OrrNode *camera);

/* The point of the floor under one of its pixels. */
OrrVec orr_scene_view_get_floor_at (OrrSceneView *self, double x, double y);

/* Where a new model belongs: where the context menu is open, or else in the middle of the view. */
OrrVec orr_scene_view_get_floor_center (OrrSceneView *self);

/* Frames the selection, or without one everything. */
void orr_scene_view_frame_selection (OrrSceneView *self);

/* Frames everything, from the usual side or from above, and keeps it so as the window and the log grow. An
 * orthographic view keeps its own side. */
void orr_scene_view_frame_all (OrrSceneView *self, gboolean from_above);

/* Ends a drag or a mode without effect. FALSE if there is none. */
gboolean orr_scene_view_cancel_drag (OrrSceneView *self);

/* The text by the pointer, or "". */
const char *orr_scene_view_get_card (OrrSceneView *self);
