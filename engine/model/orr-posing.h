#pragma once

#include "model/orr-chain.h"
#include "model/orr-document.h"

/* Putting an arm in the pose that it starts in: joint by joint, or by its tool. */

/* The joint that @joint follows, or NULL. */
const OrrNode *orr_posing_get_leader (const OrrDocument *document, const OrrNode *joint);

/* Adds to @joints those that @joint could follow: the others of its outermost model or its definition, if
 * they follow none. */
void orr_posing_list_leaders (const OrrNode *joint, GPtrArray *joints);

/* Where @joint is when the one that it follows is at @value. */
double orr_posing_follow (const OrrNode *joint, double value);

/* Within a transaction, after a change to @joint. Puts it, and those that follow it, where their leaders
 * have them start. */
void orr_posing_keep_in_step (OrrDocument *document, const OrrNode *joint);

/* The nearest model, from that of @node outward, with a controller of a joint or a chain; or NULL. */
const OrrNode *orr_posing_find_arm (const OrrNode *node);

/* A new array of the first @most joints in @arm that follow no other. It looks only so far. */
GPtrArray *orr_posing_list_joints (const OrrNode *arm, guint most);

/* Where the tip of the chain that @controller drives starts, in the world. FALSE unless it drives a chain
 * whose joints can be set, which those inside an instance cannot. */
gboolean orr_posing_find_tool (const OrrDocument *document, const OrrNode *controller, OrrVec *place);

/* Within a transaction. Sets the joints of such a chain so that its tip is at @goal in the world, or as near
 * as they get from where they are. Returns how far short it falls, which is 0 if it gets there. */
double orr_posing_move_tool (OrrDocument *document, const OrrNode *controller, OrrVec goal);

/* The same for a @turn of the tip, in the world, about where it is. */
double orr_posing_turn_tool (OrrDocument *document, const OrrNode *controller, OrrQuat turn);

typedef struct
{
  OrrChain chain; /* in the world */
  const OrrNode *joints[ORR_CHAIN_MAX_JOINTS];
  double values[ORR_CHAIN_MAX_JOINTS];
} OrrJointChain;

/* FALSE where orr_posing_find_tool() is. */
gboolean orr_posing_read_chain (const OrrDocument *document, const OrrNode *controller, OrrJointChain *self);

/* Within a transaction. Has the joints start at its values. */
void orr_posing_set_joints (OrrDocument *document, const OrrJointChain *limb);

/* The frame of the points and poses of @model: where its children stand, before its own joints. */
OrrPose orr_posing_get_floor (const OrrNode *model);
