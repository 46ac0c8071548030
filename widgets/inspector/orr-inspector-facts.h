#pragma once

#include "orr-inspector-rows.h"
#include "orr-session.h"

/* Each adds what can only be read of something. */

/* The state, variables and ports of a model, or of its @cell, at the playhead. */
void orr_inspector_facts_add_readings (OrrInspectorFacts *self, OrrProject *project, guint32 actor,
                                       guint32 cell);

/* What was read for the log node. */
void orr_inspector_facts_add_log (OrrInspectorFacts *self, OrrProject *project);

/* How often a rule or an animation fires in the whole run, such as "4×". NULL for other nodes. */
char *orr_describe_firings (OrrProject *project, const OrrNode *node);
