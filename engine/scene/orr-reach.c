#include "scene/orr-reach.h"

/* Nearer than this share of the chain's length is there. */
#define NEAR_ENOUGH 1e-5

guint32
orr_reach_find_end (const OrrStage *stage, guint32 holder, const OrrNode *controller)
{
  OrrId model = orr_node_get (controller, "model")->id;

  if (orr_node_get (controller, "drives")->integer != ORR_DRIVES_CHAIN)
    return ORR_NONE;
  for (guint32 i = holder; i != ORR_NONE; i = orr_stage_walk (stage, i, holder))
    if (!model || orr_stage_get_actor (stage, i)->node->id == model ||
        orr_stage_get_actor (stage, i)->source->id == model)
      return i;
  return ORR_NONE;
}

static gboolean
add_links (OrrChain *chain, double *values, const OrrStage *stage, guint32 holder, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);

  if (index == holder)
    orr_chain_add_pose (chain, orr_pose_invert (orr_actor_get_floor (actor, ORR_POSE_IDENTITY)));
  else if (add_links (chain, values, stage, holder, actor->parent))
    orr_chain_add_pose (
        chain,
        orr_pose_compose (orr_actor_get_floor (orr_stage_get_actor (stage, actor->parent), ORR_POSE_IDENTITY),
                          (OrrPose){ orr_stage_get_position (stage, index),
                                     orr_placement_get_local (actor->node).rotation }));
  else
    return FALSE;
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    {
      if (!orr_chain_add_joint (chain, &orr_actor_get_joint (actor, i)->joint))
        return FALSE;
      values[chain->n_links - 1] = orr_actor_get_joint (actor, i)->joint.start;
    }
  return TRUE;
}

static void
trace_bones (const OrrChain *chain, const double *values, OrrReach *reach)
{
  OrrPose pose = ORR_POSE_IDENTITY;

  for (guint i = 0; i < chain->n_links; i++)
    {
      const OrrChainLink *link = &chain->links[i];

      pose = orr_pose_compose (orr_pose_compose (pose, link->before),
                               orr_joint_get_pose (&link->joint, values[i]));
      reach->bones[i] =
          orr_pose_apply (pose, link->joint.kind == ORR_JOINT_REVOLUTE ? link->joint.pivot : (OrrVec){ 0 });
    }
  reach->bones[chain->n_links] = orr_chain_get_tip (chain, values).position;
  reach->n_bones = chain->n_links + 1;
}

gboolean
orr_reach_try (const OrrStage *stage, guint32 holder, const OrrNode *controller, OrrVec goal, OrrReach *reach)
{
  guint32 end = orr_reach_find_end (stage, holder, controller);
  double values[ORR_CHAIN_MAX_JOINTS];
  OrrChainGoal aim;
  OrrChain chain;

  orr_chain_init (&chain);
  if (end == ORR_NONE || !add_links (&chain, values, stage, holder, end) || chain.n_links == 0)
    return FALSE;
  orr_chain_add_pose (
      &chain, (OrrPose){ orr_vec_load (orr_node_get (controller, "tip")->vector), ORR_QUAT_IDENTITY });
  aim = (OrrChainGoal){ { goal, orr_chain_get_tip (&chain, values).rotation },
                        (gboolean) orr_node_get (controller, "level")->integer };
  reach->miss = orr_chain_solve_anywhere (&chain, values, &aim);
  if (reach->miss <= NEAR_ENOUGH * orr_chain_get_length (&chain))
    reach->miss = 0;
  trace_bones (&chain, values, reach);
  return TRUE;
}
