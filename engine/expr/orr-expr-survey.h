#pragma once

#include "expr/orr-expr.h"

/* What compiled code may do to other models, in more detail than its traits. */

/* A bit for each OrrHostFunction that it calls. */
guint32 orr_expr_list_calls (const OrrExpr *self);
#define ORR_CALL(name) (1u << ORR_HOST_##name)

/* Whether it has a dot before one of @names, which end with NULL. */
gboolean orr_expr_names_field (const OrrExpr *self, const char *const *names);
