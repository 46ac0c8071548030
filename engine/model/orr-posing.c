#include "model/orr-posing.h"

#include "model/orr-index.h"
#include "model/orr-parameters.h"
#include "model/orr-placement.h"

/* Of nodes. The inspector asks after every edit, and a model may hold a whole factory. */
#define FARTHEST_LOOK 5000

/* Nearer than this share of the chain's length is there. */
#define NEAR_ENOUGH 1e-5

static gboolean
is_independent (const OrrNode *node)
{
  return node->type == &orr_joint_type && orr_node_get (node, "follows")->id == 0;
}

const OrrNode *
orr_posing_get_leader (const OrrDocument *document, const OrrNode *joint)
{
  const OrrNode *leader = orr_document_lookup (document, orr_node_get (joint, "follows")->id);

  return leader && is_independent (leader) ? leader : NULL;
}

static const OrrNode *
find_scope (const OrrNode *joint)
{
  const OrrNode *model = joint->parent;

  while (model->parent->parent && !orr_component_is_definition (model))
    model = model->parent;
  return model;
}

void
orr_posing_list_leaders (const OrrNode *joint, GPtrArray *joints)
{
  const OrrNode *scope = find_scope (joint);

  for (const OrrNode *node = scope; node; node = orr_node_walk (node, scope))
    if (node != joint && is_independent (node) && find_scope (node) == scope)
      g_ptr_array_add (joints, (gpointer) node);
}

double
orr_posing_follow (const OrrNode *joint, double value)
{
  return orr_node_get (joint, "ratio")->real * value + orr_node_get (joint, "offset")->real;
}

static void
follow_leader (OrrDocument *document, const OrrNode *node)
{
  const OrrNode *leader = node->type == &orr_joint_type ? orr_posing_get_leader (document, node) : NULL;

  if (leader)
    orr_document_set (document, node, "value",
                      (OrrDatum){ .real = orr_posing_follow (node, orr_joint_read (leader).start) });
}

void
orr_posing_keep_in_step (OrrDocument *document, const OrrNode *joint)
{
  g_autoptr (GPtrArray) referrers = orr_index_list_referrers (document, joint->id);

  follow_leader (document, joint);
  for (guint i = 0; referrers && i < referrers->len; i++)
    follow_leader (document, referrers->pdata[i]);
}

static gboolean
drives_joints (const OrrNode *model)
{
  for (guint i = 0; i < orr_node_count_children (model) && !orr_node_is_model (orr_node_get_child (model, i));
       i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      if (part->type == &orr_controller_type && (orr_node_get (part, "drives")->integer == ORR_DRIVES_JOINT ||
                                                 orr_node_get (part, "drives")->integer == ORR_DRIVES_CHAIN))
        return TRUE;
    }
  return FALSE;
}

const OrrNode *
orr_posing_find_arm (const OrrNode *node)
{
  const OrrNode *model = orr_node_get_model (node);

  while (model && !drives_joints (model))
    model = orr_node_get_model (model->parent);
  return model;
}

GPtrArray *
orr_posing_list_joints (const OrrNode *arm, guint most)
{
  GPtrArray *joints = g_ptr_array_new ();
  guint n_seen = 0;

  for (const OrrNode *node = arm; node && joints->len < most && n_seen++ < FARTHEST_LOOK;
       node = orr_node_walk (node, arm))
    if (is_independent (node))
      g_ptr_array_add (joints, (gpointer) node);
  return joints;
}

/* From @holder down to @model. */
static gboolean
add_links (OrrJointChain *self, const OrrNode *holder, const OrrNode *model)
{
  OrrPose pose = model == holder ? orr_placement_get_world (model) : orr_placement_get_local (model);

  if (model != holder && !add_links (self, holder, model->parent))
    return FALSE;
  if (model != holder && orr_placement_is_platform (model->parent))
    pose.position.z += ORR_PLATFORM_HEIGHT;
  orr_chain_add_pose (&self->chain, pose);
  for (const OrrNode *node = NULL; (node = orr_joint_find_next (model, node));)
    {
      OrrJoint joint = orr_joint_read (node);

      if (!is_independent (node) || !orr_chain_add_joint (&self->chain, &joint))
        return FALSE;
      self->joints[self->chain.n_links - 1] = node;
      self->values[self->chain.n_links - 1] = joint.start;
    }
  return TRUE;
}

OrrPose
orr_posing_get_floor (const OrrNode *model)
{
  OrrPose top = { { 0, 0, orr_placement_is_platform (model) ? ORR_PLATFORM_HEIGHT : 0 }, ORR_QUAT_IDENTITY };

  return orr_pose_compose (orr_placement_get_world (model), top);
}

gboolean
orr_posing_read_chain (const OrrDocument *document, const OrrNode *controller, OrrJointChain *self)
{
  OrrId last = orr_node_get (controller, "model")->id;
  const OrrNode *end = last ? orr_document_lookup (document, last) : controller->parent;

  orr_chain_init (&self->chain);
  if (orr_node_get (controller, "drives")->integer != ORR_DRIVES_CHAIN || !end || !orr_node_is_model (end) ||
      !orr_node_is_within (end, controller->parent) || !add_links (self, controller->parent, end))
    return FALSE;
  orr_chain_add_pose (
      &self->chain, (OrrPose){ orr_vec_load (orr_node_get (controller, "tip")->vector), ORR_QUAT_IDENTITY });
  return self->chain.n_links > 0;
}

gboolean
orr_posing_find_tool (const OrrDocument *document, const OrrNode *controller, OrrVec *place)
{
  OrrJointChain limb;

  if (controller->type != &orr_controller_type || !orr_posing_read_chain (document, controller, &limb))
    return FALSE;
  *place = orr_chain_get_tip (&limb.chain, limb.values).position;
  return TRUE;
}

void
orr_posing_set_joints (OrrDocument *document, const OrrJointChain *limb)
{
  for (guint i = 0; i < limb->chain.n_links; i++)
    {
      orr_document_set (document, limb->joints[i], "value",
                        (OrrDatum){ .real = round (limb->values[i] * 1e6) / 1e6 + 0.0 });
      orr_posing_keep_in_step (document, limb->joints[i]);
    }
}

/* Without a @goal the tip stays where it is. */
static double
aim_tool (OrrDocument *document, const OrrNode *controller, const OrrVec *goal, OrrQuat turn)
{
  OrrChainGoal aim = { .is_level = (gboolean) orr_node_get (controller, "level")->integer };
  OrrJointChain limb;
  OrrPose tip;
  double miss;

  if (!orr_posing_read_chain (document, controller, &limb))
    return INFINITY;
  tip = orr_chain_get_tip (&limb.chain, limb.values);
  aim.pose = (OrrPose){ goal ? *goal : tip.position, orr_quat_multiply (turn, tip.rotation) };
  miss = orr_chain_solve (&limb.chain, limb.values, &aim);
  orr_posing_set_joints (document, &limb);
  return miss > NEAR_ENOUGH * orr_chain_get_length (&limb.chain) ? miss : 0;
}

double
orr_posing_move_tool (OrrDocument *document, const OrrNode *controller, OrrVec goal)
{
  return aim_tool (document, controller, &goal, ORR_QUAT_IDENTITY);
}

double
orr_posing_turn_tool (OrrDocument *document, const OrrNode *controller, OrrQuat turn)
{
  return aim_tool (document, controller, NULL, turn);
}
