#pragma once

#include "model/orr-targets.h"
#include "scene/orr-stage.h"

/* What can be chosen for a property: a choice, a port, or a node to refer to. */
typedef struct
{
  char *label;
  char *detail;   /* tells it from others of its name; or NULL */
  OrrDatum value; /* text is borrowed from the label */
} OrrOption;

/* The first @limit options (OrrOption) whose labels have @query in them, in any case. */
GArray *orr_options_list (const OrrStage *stage, const OrrNode *node, const OrrProperty *property,
                          const char *query, guint limit);

/* One step: sets @value, and starts the properties that it brings into play from what was automatic until
 * now.
 * @targets have been refreshed. */
void orr_options_choose (const OrrStage *stage, OrrDocument *document, OrrTargets *targets,
                         const OrrProperty *property, OrrDatum value);

/* The label of the option in force. */
char *orr_options_describe (const OrrStage *stage, const OrrNode *node, const OrrProperty *property);
