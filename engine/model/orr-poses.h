#pragma once

#include "expr/orr-expr-value.h"
#include "model/orr-posing.h"

/* Taught poses. Each is a parameter, so an instance can have its own. See docs/library-robots.md. */

/* What such a parameter holds. The tool is at @at, and faces as @joints make it. */
typedef struct
{
  OrrVec at;
  guint n_joints; /* 0 to start from where they are */
  double joints[ORR_CHAIN_MAX_JOINTS];
} OrrTaughtPose;

/* FALSE unless @value is a record with "at", and perhaps "joints". */
gboolean orr_taught_pose_read (OrrExprValue value, OrrTaughtPose *pose);

/* Takes @values to the pose. Returns how far short the tool falls: 0 if it gets there, and infinity if the
 * pose is for another number of joints. */
double orr_taught_pose_solve (const OrrTaughtPose *self, const OrrChain *chain, gboolean is_level,
                              double *values);

/* A model with its first chain, which is in the frame of its children. */
typedef struct
{
  const OrrDocument *document;
  const OrrNode *model; /* may be an instance */
  const OrrNode *controller;
  gboolean is_level;
  OrrJointChain limb;
} OrrArm;

/* FALSE if @model, which may be any node or NULL, has no chain. */
gboolean orr_arm_read (OrrArm *self, const OrrDocument *document, const OrrNode *model);

gboolean orr_parameter_is_pose (const OrrNode *node);

/* A new array of its parameters that are poses. */
GPtrArray *orr_arm_list_poses (const OrrArm *self);

gboolean orr_arm_get_pose (const OrrArm *self, const OrrNode *parameter, OrrTaughtPose *pose);

/* Why the arm cannot take that pose, or NULL if it can. Free it. */
char *orr_arm_judge (const OrrArm *self, const OrrNode *parameter);

/* Each of the rest is one step of undo, or part of the one that is open. */

void orr_arm_set_pose (const OrrArm *self, OrrDocument *document, const OrrNode *parameter,
                       const OrrTaughtPose *pose);

/* Makes the pose that in which the arm stands. */
void orr_arm_teach (const OrrArm *self, OrrDocument *document, const OrrNode *parameter);

/* Teaches a new pose, and returns its parameter. */
const OrrNode *orr_arm_add_pose (const OrrArm *self, OrrDocument *document);

/* Moves the pose to @at, facing as it did, even if that is out of reach. Returns by how much it is. */
double orr_arm_move_pose (const OrrArm *self, OrrDocument *document, const OrrNode *parameter, OrrVec at);

/* Has the arm start in that pose. Instances share their joints, so all of them do. */
gboolean orr_arm_go_to (const OrrArm *self, OrrDocument *document, const OrrNode *parameter, GError **error);
