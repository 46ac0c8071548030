#pragma once

#include "project/orr-check-private.h"

/* Declarations that do not fit, values that are not of their field's kind or cannot be mapped, and for the
 * root, the facts of a world that its document cannot take. */
void orr_check_classes (OrrCheck *self, const OrrNode *node);
