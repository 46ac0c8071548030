#pragma once

#include "expr/orr-expr-value.h"

/* How a template writes numbers: what follows the colon in "{wait:.1f}". It fits an instruction's operand. */
typedef union
{
  struct
  {
    guint style : 7; /* one of "dfeg%xt", 'r' or 0 */
    guint width : 6;
    guint precision : 5;
    guint has_precision : 1;
    guint has_zeros : 1;
    guint has_sign : 1;
  };
  guint32 bits;
} OrrExprFormat;

#define ORR_EXPR_PLAIN ((OrrExprFormat){ .bits = 0 })

/* To be read at a glance: a fraction is cut to six digits, and whole digits are all kept. */
#define ORR_EXPR_ROUNDED ((OrrExprFormat){ .style = 'r' })

/* Reads [+][0][width][.precision][style]. */
gboolean orr_expr_format_parse (OrrSpan text, OrrExprFormat *out);

/* Undefined is "?", and a model is its number unless orr_expr_name_models() has named it. The format applies
 * to each number in a vector or an array. Nothing more is added once
 * @out is longer than ORR_EXPR_MAX_STRING. */
void orr_expr_append (GString *out, OrrExprValue value, OrrExprFormat format);

/* Undefined and infinity are null. */
void orr_expr_append_json (GString *out, OrrExprValue value);
