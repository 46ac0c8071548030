#pragma once

#include "project/orr-check-private.h"

/* The connectors of a model that lead nowhere, and should. Any other node passes. */
void orr_check_connectors (OrrCheck *self, const OrrNode *node);
