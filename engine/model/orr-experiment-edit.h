#pragma once

#include "model/orr-document.h"

/* Each of these is one step of undo. */

/* Its runs get a length if the document gives them none. */
const OrrNode *orr_experiment_add (OrrDocument *document);

/* Has @experiment vary @parameter, in @instance unless that is NULL, over a few values near the present one.
 */
const OrrNode *orr_experiment_add_vary (OrrDocument *document, const OrrNode *experiment,
                                        const OrrNode *instance, const OrrNode *parameter);

/* Whether it does so already. */
gboolean orr_experiment_varies (const OrrNode *experiment, const OrrNode *instance, const OrrNode *parameter);

/* The text of the value that @parameter has in @instance, which may be NULL. */
const char *orr_parameter_get_text (const OrrNode *instance, const OrrNode *parameter);
