#pragma once

#include "model/orr-document.h"

/* The joint that "JOINT=VALUE" is for. NULL, without an error, if it is not for one: a parameter of that name
 * comes first. */
const OrrNode *orr_joint_find_assigned (const OrrDocument *document, const char *assignment, GError **error);

/* Has @joint start at @text, such as "30" or "0.5 rad", as an edit. It must be within the limits. */
gboolean orr_joint_assign (OrrDocument *document, const OrrNode *joint, const char *text, GError **error);
