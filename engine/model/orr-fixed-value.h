#pragma once

#include "expr/orr-expr.h"
#include "model/orr-document.h"

/* Works out a formula of parameters for one model, without a population. @part belongs to @model or to its
 * definition. Replicas are taken to be the first of one. Undefined if it is empty or faulty. */
OrrExprValue orr_fixed_value_find (const OrrDocument *document, const OrrNode *model, const OrrNode *part,
                                   const char *property, OrrArena *arena);

/* The value that @parameter has in @model, which may override it. */
OrrExprValue orr_fixed_value_find_parameter (const OrrDocument *document, const OrrNode *model,
                                             const OrrNode *parameter, OrrArena *arena);
