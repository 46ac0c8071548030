#pragma once

#include "orr-gauges.h"
#include "render/orr-survey.h"
#include "scene/orr-gizmo.h"

/* How a view culls, and what it shows of that. Zero it for the usual. */
typedef struct
{
  OrrCulling culling;
  OrrShown shown;
  OrrId camera; /* a saved one that culls in place of the view's own, or 0 */
  gboolean is_frozen;
  OrrView frozen; /* that does so then */
} OrrScrutiny;

/* One picture of the scene, with a camera of its own. Its signal "used" comes when it is clicked or scrolled,
 * "failed" carries the reason why there is no OpenGL, and "context-menu" carries a pixel as two doubles. */
#define ORR_TYPE_VIEWPORT (orr_viewport_get_type ())
G_DECLARE_FINAL_TYPE (OrrViewport, orr_viewport, ORR, VIEWPORT, AdwBin)

OrrViewport *orr_viewport_new (OrrSession *session, OrrGauges *gauges);
void orr_viewport_set_tool (OrrViewport *self, OrrTool tool);
void orr_viewport_set_scrutiny (OrrViewport *self, const OrrScrutiny *scrutiny);
gboolean orr_viewport_has_pointer (OrrViewport *self);

/* Its camera. */

OrrView orr_viewport_get_view (OrrViewport *self);
OrrCamera orr_viewport_get_camera (OrrViewport *self);

/* Whether it keeps the whole scene in view by itself, as the window and the log grow. */
gboolean orr_viewport_is_framing (OrrViewport *self);

/* These end any following. */
void orr_viewport_set_camera (OrrViewport *self, OrrCamera camera);
void orr_viewport_frame_all (OrrViewport *self, OrrCamera direction);
void orr_viewport_frame_selection (OrrViewport *self);

/* From the end of the unit vector @side, without perspective until it is next orbited. */
void orr_viewport_look_from (OrrViewport *self, OrrVec side);
void orr_viewport_orbit (OrrViewport *self, double heading, double pitch);
void orr_viewport_toggle_projection (OrrViewport *self);

/* Shows what the saved @camera does, until the user looks elsewhere. */
void orr_viewport_look_through (OrrViewport *self, const OrrNode *camera);

/* The saved camera that it last looked through, or NULL. */
const OrrNode *orr_viewport_get_saved_camera (OrrViewport *self);

/* Modes, which take the keys until they end. */

void orr_viewport_start_walk (OrrViewport *self, gboolean flying);

/* The selection follows the pointer, or what is typed, until a click or Enter. */
void orr_viewport_start_transform (OrrViewport *self, OrrTool tool);

/* Ends a drag or a mode without effect. FALSE if there is none. */
gboolean orr_viewport_cancel (OrrViewport *self);
