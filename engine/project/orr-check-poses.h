#pragma once

#include "project/orr-check-connectors.h"

/* The poses of a model that its arm cannot take. Any other node passes. */
void orr_check_poses (OrrCheck *self, const OrrNode *node);
