#pragma once

#include "project/orr-check-private.h"

/* The rules of a cell space and all that they depend on, at a cost that does not grow with its cells. Any
 * node that is neither a space nor a part of one passes. */
void orr_check_cells (OrrCheck *self, const OrrNode *node);
