#pragma once

#include "model/orr-node.h"

/* Whether it is a definition, or somewhere inside one. */
gboolean orr_node_is_in_definition (const OrrNode *self);

/* The model that someone who points at @self, which may be NULL, means to run: its own if anything in that
 * can run, or else the nearest around it with behaviour. A row of replicas runs as one. NULL if there is
 * none. */
const OrrNode *orr_node_find_runnable (const OrrNode *self);
