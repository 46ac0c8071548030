#include "orr-script-robots.h"
#include "base/orr-error.h"
#include "model/orr-poses.h"
#include "orr-command-library.h"
#include "project/orr-outfit.h"

#include <glib/gi18n.h>

static gboolean
read_arm (OrrEditScript *self, OrrArm *arm, GError **error)
{
  return orr_arm_read (arm, orr_script_get_document (self), self->nodes->pdata[0]) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("name a model that has a chain controller"));
}

/* That which the line's first word names. */
static const OrrNode *
find_pose (OrrEditScript *self, const OrrArm *arm, GError **error)
{
  const OrrNode *pose =
      orr_node_find_named_child (arm->controller->parent, &orr_parameter_type, self->words[0]);

  if (pose && orr_parameter_is_pose (pose))
    return pose;
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            _("“%s” has no pose “%s”"), orr_node_get (arm->model, "name")->text, self->words[0]);
  return NULL;
}

static gboolean
teach (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  const OrrNode *pose;
  gboolean ok = TRUE;
  OrrArm arm;

  if (!read_arm (self, &arm, error))
    return FALSE;
  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  if ((pose = find_pose (self, &arm, NULL)))
    orr_arm_teach (&arm, document, pose);
  else
    ok = orr_tree_edit_rename (&self->edit, orr_arm_add_pose (&arm, document), self->words[0], error);
  (ok ? orr_document_commit : orr_document_cancel) (document);
  return ok;
}

static gboolean
go_to (OrrEditScript *self, GError **error)
{
  OrrArm arm;
  const OrrNode *pose = read_arm (self, &arm, error) ? find_pose (self, &arm, error) : NULL;

  return pose && orr_arm_go_to (&arm, orr_script_get_document (self), pose, error);
}

static gboolean
move_pose (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  OrrArm arm;
  const OrrNode *pose = read_arm (self, &arm, error) ? find_pose (self, &arm, error) : NULL;
  OrrVec place;

  if (!pose || !orr_script_read_vector (self->words + 1, &place, error))
    return FALSE;
  if (orr_arm_move_pose (&arm, document, pose,
                         orr_pose_apply (orr_pose_invert (orr_posing_get_floor (arm.model)), place)) > 0)
    self->edit.note = orr_arm_judge (&arm, pose);
  return TRUE;
}

static gboolean
make_robot (OrrEditScript *self, GError **error)
{
  g_autoptr (OrrStock) stock = orr_open_stock ();

  return orr_script_require_models (self, error) &&
         orr_outfit_robot (&self->edit, stock, self->nodes->pdata[0], error);
}

/* clang-format off */
const OrrVerb orr_robot_verbs[] = {
  { "make-robot", N_("MODEL"), N_("Give an arm a gripper, and a machine that picks and places"), 0, 1, 1, FALSE, make_robot },
  { "teach", N_("POSE MODEL"), N_("Save how its arm stands as that pose, which may be new"), 1, 1, 1, FALSE, teach },
  { "go-to", N_("POSE MODEL"), N_("Put its arm in that pose"), 1, 1, 1, FALSE, go_to },
  { "move-pose", N_("POSE X Y Z MODEL"), N_("Move that pose to a place of the world"), 4, 1, 1, FALSE, move_pose },
  { 0 },
};
/* clang-format on */
