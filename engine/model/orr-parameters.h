#pragma once

#include "expr/orr-expr.h"
#include "model/orr-document.h"

/* Parameters are seen from where they are declared, and from every model inside that. */

/* The definition that @model is an instance of, or else @model, which may be the root. */
const OrrNode *orr_component_get_body (const OrrDocument *document, const OrrNode *model);
gboolean orr_component_is_definition (const OrrNode *node);

OrrExprType orr_parameter_get_type (const OrrNode *parameter);

/* Adds the parameters that @holder sees, the nearest first, then "index" and "count". Their roles are
 * ORR_NAME_PARAMETER, ORR_NAME_INDEX and ORR_NAME_COUNT. */
void orr_parameters_add_to_scope (OrrExprScope *scope, const OrrNode *holder);

/* A scope of those alone, for what is fixed before a run. */
OrrExprScope *orr_parameters_make_scope (const OrrNode *holder);
