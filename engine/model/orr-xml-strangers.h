#pragma once

#include "base/orr-problems.h"
#include "model/orr-document.h"

/* The attributes in a file that are not built in. A class further down may declare them. */

GArray *orr_strangers_new (void);

/* @warning is the last of the problems so far. */
void orr_strangers_add (GArray *self, const OrrNode *node, const char *name, const OrrProblem *warning);

/* Takes the warnings about those that are fields out of @problems. */
void orr_strangers_excuse (const GArray *self, const OrrDocument *document, GPtrArray *problems);
