#pragma once

#include "expr/orr-expr.h"
#include "model/orr-node.h"

/* What bindings make of a model's transform. Parts that none of them sets are left as they are. */

static inline gboolean
orr_binding_is_transform (OrrBoundProperty property)
{
  return property >= ORR_BOUND_SIZE && property <= ORR_BOUND_HEADING;
}

void orr_binding_transform (OrrBoundProperty property, OrrExprValue value, double size[3], double position[3],
                            double rotation[3], OrrArena *arena);

/* The expression of @binding, if it reads only parameters, "index" and "count"; otherwise NULL. */
OrrExpr *orr_binding_compile_fixed (const OrrNode *binding);
