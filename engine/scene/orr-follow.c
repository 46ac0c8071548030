#include "scene/orr-follow.h"

#include "model/orr-camera-edit.h"
#include "scene/orr-stance.h"
#include "sim/orr-sim.h"

#include <glib/gi18n-lib.h>

const OrrNode *
orr_follow_find_opening (const OrrDocument *document)
{
  const OrrNode *camera = orr_node_find_child (orr_document_get_root (document), &orr_camera_type);

  return camera && orr_sim_has_behavior (document) ? camera : NULL;
}

static double
get_heading (OrrPose pose)
{
  return orr_quat_to_degrees (pose.rotation).z;
}

/* Of several, the first, whichever the user has in hand. */
static guint32
find_followed (const OrrStage *stage, const OrrNode *model)
{
  return stage->roster && model ? orr_roster_find_performer (stage->roster, model->id)
                                : orr_stage_find_home (stage, model);
}

gboolean
orr_follow_get_anchor (const OrrFrame *frame, const OrrNode *node, OrrPose *anchor)
{
  const OrrStage *stage = frame->stage;
  guint32 actor =
      find_followed (stage, orr_document_lookup (stage->in.document, orr_node_get (node, "follow")->id));
  OrrPose pose;

  *anchor = ORR_POSE_IDENTITY;
  if (actor == ORR_NONE)
    return FALSE;
  pose = orr_frame_get_pose (frame, actor);
  anchor->position = orr_pose_apply (pose, orr_box_get_center (orr_stage_get_actor (stage, actor)->body));

  /* Only about Z, so that the horizon stays level. */
  if (orr_node_get (node, "turning")->integer)
    anchor->rotation = orr_quat_from_degrees ((OrrVec){ 0, 0, get_heading (pose) });
  return TRUE;
}

OrrCamera
orr_follow_carry (OrrCamera camera, OrrPose from, OrrPose to)
{
  camera.target = orr_pose_apply (to, orr_pose_apply (orr_pose_invert (from), camera.target));
  orr_camera_orbit (&camera, get_heading (to) - get_heading (from), 0);
  return camera;
}

OrrCamera
orr_camera_from_frame (const OrrFrame *frame, const OrrNode *node)
{
  OrrCamera camera = orr_camera_from_node (node);
  OrrPose anchor;

  if (!orr_follow_get_anchor (frame, node, &anchor))
    return camera;
  camera.target = orr_vec_load (orr_node_get (node, "offset")->vector);
  return orr_follow_carry (camera, ORR_POSE_IDENTITY, anchor);
}

/* Adding zero takes the sign from a negative one. */
static double
tidy (double number)
{
  return round (number * 1000) / 1000 + 0.0;
}

/* The target goes in the property @aim. */
static void
store (OrrDocument *document, const OrrNode *node, OrrCamera camera, const char *aim)
{
  orr_document_set (
      document, node, aim,
      (OrrDatum){ .vector = { tidy (camera.target.x), tidy (camera.target.y), tidy (camera.target.z) } });
  orr_document_set (document, node, "heading", (OrrDatum){ .real = tidy (camera.heading) });
  orr_document_set (document, node, "pitch", (OrrDatum){ .real = tidy (camera.pitch) });
  orr_document_set (document, node, "distance", (OrrDatum){ .real = tidy (camera.distance) });
  orr_document_set (document, node, "field",
                    (OrrDatum){ .real = tidy (orr_camera_get_field (&camera) / ORR_DEGREE) });
  orr_document_set (document, node, "orthographic", (OrrDatum){ .integer = camera.orthographic });
}

void
orr_follow_update_camera (OrrDocument *document, const OrrFrame *frame, const OrrNode *node, OrrCamera camera)
{
  OrrPose anchor;
  gboolean follows = orr_follow_get_anchor (frame, node, &anchor);

  orr_document_begin (document, _("Update Camera"), ORR_ORIGIN_USER);
  store (document, node, orr_follow_carry (camera, anchor, ORR_POSE_IDENTITY), follows ? "offset" : "target");
  orr_document_commit (document);
}

const OrrNode *
orr_follow_add_camera (OrrDocument *document, OrrCamera camera, const OrrNode *followed)
{
  const OrrNode *node;

  orr_edit_begin (document, _("Add %s"), _(orr_camera_type.label));
  node = orr_edit_add_camera (document, (double[]){ camera.target.x, camera.target.y, camera.target.z },
                              camera.heading, camera.pitch, camera.distance);
  store (document, node, camera, "target");
  orr_document_set (document, node, "follow", (OrrDatum){ .id = followed ? followed->id : 0 });
  orr_document_commit (document);
  return node;
}
