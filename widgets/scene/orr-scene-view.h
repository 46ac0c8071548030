#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The 3D view, in which models are selected and dragged. Without OpenGL it says so in its place. */
#define ORR_TYPE_SCENE_VIEW (orr_scene_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrSceneView, orr_scene_view, ORR, SCENE_VIEW, AdwBin)

void orr_scene_view_set_session (OrrSceneView *self, OrrSession *session);

/* NULL while it keeps the whole scene framed by itself. */
const OrrCamera *orr_scene_view_get_chosen_camera (OrrSceneView *self);
OrrCamera orr_scene_view_get_camera (OrrSceneView *self);
void orr_scene_view_set_camera (OrrSceneView *self, OrrCamera camera);

/* The point of the floor under one of its pixels, and the one where a new model belongs: in the middle of the
 * view. */
OrrVec orr_scene_view_get_floor_at (OrrSceneView *self, double x, double y);
OrrVec orr_scene_view_get_floor_center (OrrSceneView *self);

/* Frames the selection, or without one everything. */
void orr_scene_view_frame_selection (OrrSceneView *self);

/* Frames everything, from the usual side or from above, and keeps it so as the window and the log grow. */
void orr_scene_view_frame_all (OrrSceneView *self, gboolean from_above);

/* Ends a drag without effect. FALSE if there is none. */
gboolean orr_scene_view_cancel_drag (OrrSceneView *self);
