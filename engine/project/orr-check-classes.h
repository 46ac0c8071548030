#pragma once

#include "project/orr-check-private.h"

/* Declarations that do not fit, and values that are not of their field's kind or cannot be mapped. */
void orr_check_classes (OrrCheck *self, const OrrNode *node);
