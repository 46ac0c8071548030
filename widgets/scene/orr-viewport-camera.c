#include "base/orr-array.h"
#include "orr-session-news.h"
#include "orr-viewport-private.h"
#include "scene/orr-follow.h"
#include "scene/orr-stance.h"

#include <glib/gi18n.h>

/* An orbit that starts above the floor stops short of it. */
#define LOWEST_PITCH 2

OrrView
orr_viewport_get_view (OrrViewport *self)
{
  return orr_camera_get_view (&self->outlook.camera, MAX (gtk_widget_get_width (GTK_WIDGET (self)), 100),
                              MAX (gtk_widget_get_height (GTK_WIDGET (self)), 100));
}

OrrCamera
orr_viewport_get_camera (OrrViewport *self)
{
  return self->outlook.camera;
}

gboolean
orr_viewport_is_framing (OrrViewport *self)
{
  return self->outlook.framing;
}

const OrrNode *
orr_viewport_get_saved_camera (OrrViewport *self)
{
  return orr_viewport_get_project (self)
             ? orr_document_lookup (orr_session_get_document (self->session), self->outlook.saved)
             : NULL;
}

void
orr_viewport_steer (OrrViewport *self, OrrCamera camera)
{
  self->outlook.camera = camera;
  self->outlook.framing = self->outlook.through = FALSE;
  orr_viewport_refresh (self);
}

static void
start_afresh (OrrViewport *self, OrrCamera camera)
{
  orr_viewport_cancel_drag (self);
  orr_viewport_end_walk (self, FALSE);
  self->outlook = (OrrOutlook){ camera, .snapped = self->outlook.snapped && camera.orthographic,
                                .saved = self->outlook.saved };
}

void
orr_viewport_set_camera (OrrViewport *self, OrrCamera camera)
{
  start_afresh (self, camera);
  orr_viewport_refresh (self);
}

/* A scene that is being built by hand about the origin is shown with room to go on. */
static void
add_room (GArray *points)
{
  static const OrrVec room[] = { { -7, -4, 0 }, { 7, 4, 0 } };

  for (guint i = 0; i < points->len; i++)
    if (orr_vec_length (g_array_index (points, OrrVec, i)) > room[1].x)
      return;
  g_array_append_vals (points, room, G_N_ELEMENTS (room));
}

void
orr_viewport_fit (OrrViewport *self)
{
  OrrProject *project = orr_viewport_get_project (self);
  OrrView view = orr_viewport_get_view (self);
  g_autoptr (GArray) points = NULL;

  if (!project)
    return;
  points = orr_stage_list_corners (orr_project_get_stage (project), ORR_NONE);
  if (orr_project_get_trace (project)->n_rows == 0)
    add_room (points);
  orr_overlay_fit_points (self->overlay, orr_project_get_stage (project), points, FALSE,
                          &self->outlook.camera, view.width, view.height);
}

void
orr_viewport_frame_all (OrrViewport *self, OrrCamera direction)
{
  start_afresh (self, direction);
  self->outlook.framing = TRUE;
  orr_viewport_fit (self);
  orr_viewport_refresh (self);
}

static GArray *
list_selected_corners (OrrViewport *self, const OrrFrame *frame)
{
  g_autoptr (GPtrArray) nodes = orr_session_list_selection (self->session);
  GArray *points = orr_array_new (sizeof (OrrVec), NULL);

  for (guint i = 0; i < nodes->len; i++)
    {
      guint32 actor = orr_stage_find_actor (frame->stage, nodes->pdata[i]);
      g_autoptr (GArray) corners = actor != ORR_NONE ? orr_frame_list_corners (frame, actor) : NULL;

      if (corners)
        g_array_append_vals (points, corners->data, corners->len);
    }
  return points;
}

void
orr_viewport_frame_selection (OrrViewport *self)
{
  const OrrFrame *frame = orr_project_get_frame (orr_viewport_get_project (self));
  g_autoptr (GArray) points = list_selected_corners (self, frame);
  OrrView view = orr_viewport_get_view (self);
  OrrCamera camera = self->outlook.camera;

  if (points->len == 0)
    {
      orr_viewport_frame_all (self, camera);
      return;
    }
  orr_overlay_fit_points (self->overlay, frame->stage, points, TRUE, &camera, view.width, view.height);
  orr_viewport_set_camera (self, camera);
}

/* What was framed whole stays so. */
static void
turn_to (OrrViewport *self, OrrCamera camera)
{
  orr_viewport_end_walk (self, FALSE);
  if (self->outlook.framing)
    orr_viewport_frame_all (self, camera);
  else
    orr_viewport_steer (self, camera);
}

void
orr_viewport_look_from (OrrViewport *self, OrrVec side)
{
  OrrCamera camera = self->outlook.camera;

  self->outlook.snapped |= !camera.orthographic;
  camera.orthographic = TRUE;
  orr_camera_look_from (&camera, side);
  turn_to (self, camera);
}

void
orr_viewport_toggle_projection (OrrViewport *self)
{
  OrrCamera camera = self->outlook.camera;

  self->outlook.snapped = FALSE;
  camera.orthographic = !camera.orthographic;
  turn_to (self, camera);
}

void
orr_viewport_orbit (OrrViewport *self, double heading, double pitch)
{
  OrrCamera camera = self->outlook.camera;

  orr_viewport_end_walk (self, FALSE);
  orr_camera_orbit (&camera, heading,
                    camera.pitch >= LOWEST_PITCH ? MAX (pitch, LOWEST_PITCH - camera.pitch) : pitch);
  camera.orthographic &= !self->outlook.snapped;
  self->outlook.snapped = FALSE;
  orr_viewport_steer (self, camera);
}

static void
track (OrrViewport *self)
{
  OrrOutlook *outlook = &self->outlook;
  const OrrNode *node = orr_viewport_get_saved_camera (self);
  const OrrFrame *frame = node ? orr_project_get_frame (orr_viewport_get_project (self)) : NULL;
  OrrPose before = outlook->anchor;

  outlook->through &= node != NULL;
  outlook->following = node && orr_follow_get_anchor (frame, node, &outlook->anchor);
  if (outlook->through)
    outlook->camera = orr_camera_from_frame (frame, node);
  else if (outlook->following)
    outlook->camera = orr_follow_carry (outlook->camera, before, outlook->anchor);
}

void
orr_viewport_look_through (OrrViewport *self, const OrrNode *camera)
{
  orr_viewport_end_walk (self, FALSE);
  self->outlook = (OrrOutlook){ .saved = camera->id, .through = TRUE };
  track (self);
  orr_viewport_refresh (self);
}

/* Backs away a little, if that brings the selected model into view. */
static void
keep_selection_in_view (OrrViewport *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);
  OrrCamera camera = self->outlook.camera;
  OrrView view = orr_viewport_get_view (self);

  for (int step = 0; node && orr_node_is_model (node) && step < 8; step++)
    {
      OrrVec pixel = orr_view_project (&view, orr_placement_get_world (node).position);

      if (pixel.z > 0 && fabs (pixel.x / view.width - 0.5) < 0.45 &&
          fabs (pixel.y / view.height - 0.5) < 0.45)
        {
          self->outlook.camera = camera;
          return;
        }
      camera.distance *= 1.15;
      view = orr_camera_get_view (&camera, view.width, view.height);
    }
}

void
orr_viewport_update_camera (OrrViewport *self, OrrChanged what)
{
  /* A model that is dragged would run from a camera that followed it. */
  if (self->drag == ORR_DRAG_TRANSFORM || self->drag == ORR_DRAG_CARRY)
    return;
  if (what & ORR_CHANGED_PROJECT)
    self->outlook = (OrrOutlook){ self->outlook.camera, .framing = TRUE, .snapped = self->outlook.snapped };
  if (self->outlook.framing && orr_session_has_imported (self->session, what))
    orr_viewport_fit (self);
  if (self->outlook.through || self->outlook.following)
    track (self);
  else if (self->outlook.framing && (what & ORR_CHANGED_STRUCTURE) && (what & ORR_CHANGED_SELECTION))
    keep_selection_in_view (self); /* it has just been added */
}

static const char *
name_side (const OrrView *view)
{
  static const char *const names[3][2] = {
    { NC_ ("view", "Left"), NC_ ("view", "Right") },
      { NC_ ("view", "Front"), NC_ ("view", "Back") },
        { NC_ ("view", "Bottom"), NC_ ("view", "Top") },
      };

  for (guint axis = 0; axis < 3; axis++)
    if (fabs (orr_axis_get_part (axis, view->forward)) > 1 - 1e-9)
      return g_dpgettext2 (NULL, "view", names[axis][orr_axis_get_part (axis, view->forward) < 0]);
  return _("Orthographic");
}

char *
orr_viewport_name_view (OrrViewport *self)
{
  const OrrNode *saved = orr_viewport_get_saved_camera (self);
  const OrrNode *followed =
      saved && self->outlook.following
          ? orr_document_lookup (orr_session_get_document (self->session), orr_node_get (saved, "follow")->id)
          : NULL;
  OrrView view = orr_viewport_get_view (self);

  if (self->walking.on)
    return g_strdup (self->walking.flying ? _("Flying") : _("Walking"));
  if (followed)
    return g_strdup_printf (_("Following %s"), orr_node_get (followed, "name")->text);
  if (saved && self->outlook.through)
    return g_strdup (orr_node_get (saved, "name")->text);
  return g_strdup (view.orthographic ? name_side (&view) : _("Perspective"));
}
