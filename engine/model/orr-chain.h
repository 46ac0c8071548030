#pragma once

#include "model/orr-joints.h"

/* Inverse kinematics for joints that carry one another. */

#define ORR_CHAIN_MAX_JOINTS 16

typedef struct
{
  OrrPose before; /* from the joint before it, or from the chain's frame */
  OrrJoint joint;
} OrrChainLink;

/* Start one with orr_chain_init(), then add poses and joints from the base out. */
typedef struct
{
  guint n_links;
  OrrChainLink links[ORR_CHAIN_MAX_JOINTS];
  OrrPose end; /* from the last joint to the tip */
} OrrChain;

typedef struct
{
  OrrPose pose;
  gboolean is_level; /* the rotation counts too */
} OrrChainGoal;

void orr_chain_init (OrrChain *self);
void orr_chain_add_pose (OrrChain *self, OrrPose pose);
/* FALSE if it is full. */
gboolean orr_chain_add_joint (OrrChain *self, const OrrJoint *joint);

/* Here and below, @values has a number for each joint, in degrees or metres. */
OrrPose orr_chain_get_tip (const OrrChain *self, const double *values);

/* From its first joint to its tip, along the links; 1 if that is nothing. */
double orr_chain_get_length (const OrrChain *self);

/* How far the tip is from @goal, in metres. A wrong rotation counts as the arc that it makes at half the
 * chain's length. */
double orr_chain_measure (const OrrChain *self, const double *values, const OrrChainGoal *goal);

/* Takes @values, within their limits, to the solution that is nearest to them, so that an elbow stays on its
 * side. Returns how far short the tip falls. */
double orr_chain_solve (const OrrChain *self, double *values, const OrrChainGoal *goal);

/* The same, but if that falls short it looks for a solution anywhere. */
double orr_chain_solve_anywhere (const OrrChain *self, double *values, const OrrChainGoal *goal);
