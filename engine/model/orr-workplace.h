#pragma once

#include "model/orr-poses.h"

/* Where an arm can pick and drop parts at the height of the library's conveyors, with its tool's Z down. */
typedef struct
{
  double pedestal, girth; /* the height and the width of what it has to stand on */
  double lift;
  OrrTaughtPose pick, drop; /* once it stands there */
  double start[ORR_CHAIN_MAX_JOINTS];
} OrrWorkplace;

/* Without one it returns FALSE, and gives the present pose for both. */
gboolean orr_workplace_find (OrrWorkplace *self, const OrrArm *arm);
