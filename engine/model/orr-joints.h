#pragma once

#include "geometry/orr-vec.h"
#include "model/orr-node.h"

/* A model's pose within its parent is its position and rotation, and then each of its joints in order. */

typedef struct
{
  OrrJointKind kind;
  OrrVec axis; /* a unit vector */
  OrrVec pivot;
  double low, high; /* infinite when it is free */
  double start;     /* within those */
} OrrJoint;

OrrJoint orr_joint_read (const OrrNode *node);

/* The joint of @model after @joint, or its first for NULL. NULL after the last. */
const OrrNode *orr_joint_find_next (const OrrNode *model, const OrrNode *joint);

/* What it does at an angle of @value degrees, or a travel of @value metres. */
OrrPose orr_joint_get_pose (const OrrJoint *self, double value);

/* Whether a controller of @model drives the model's own position. Its points are then in its parent's frame,
 * so that a path stays where it is. */
gboolean orr_points_stay_behind (const OrrNode *model);
