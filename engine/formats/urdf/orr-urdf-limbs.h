#pragma once

#include "formats/urdf/orr-urdf.h"

/* URDF does not say which links are tools or feet, so they are told from the shape of the tree. */

typedef struct
{
  const OrrUrdfLink *base; /* on a planar or floating joint, which the limb leaves alone; or NULL */
  const OrrUrdfLink *end;
  guint n_joints;
} OrrUrdfLimb;

/* A new array of OrrUrdfLimb: the chains that are worth driving by inverse kinematics. */
GArray *orr_urdf_find_limbs (const OrrUrdf *robot);
