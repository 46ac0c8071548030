#pragma once

#include "expr/orr-expr-code.h"
#include "expr/orr-expr-functions.h"
#include "formats/scxml/orr-scxml-private.h"

/* Pieces of ECMAScript. A choice is its name, a vector {x, y, z}, a colour '#rrggbb' and a model {model:
 * path}. */

/* How tightly the outermost operator binds. */
typedef enum
{
  ORR_BINDS_CHOICE,
  ORR_BINDS_OR,
  ORR_BINDS_AND,
  ORR_BINDS_COMPARISON,
  ORR_BINDS_SUM,
  ORR_BINDS_PRODUCT,
  ORR_BINDS_PREFIX,
  ORR_BINDS_WHOLE,
} OrrBinds;

typedef struct
{
  const char *text;
  OrrExprType type;
  OrrBinds binds;
  const OrrExprValue *constant; /* or NULL */

  /* A model that is known has a count of 1. So has a row of them, or one that @pick chooses from a row, its
   * length. */
  guint32 entity, count;
  const char *pick;
} OrrTerm;

static inline OrrTerm
orr_term_make (const char *text, OrrExprKind kind)
{
  return (OrrTerm){ text, ORR_EXPR_TYPE (kind), ORR_BINDS_WHOLE };
}

/* Its text, in brackets unless it binds as tightly as that. */
const char *orr_term_enclose (OrrScxml *chart, OrrTerm self, OrrBinds binds);
/* With commas between them. */
const char *orr_term_join (OrrScxml *chart, const OrrTerm *terms, guint n_terms);

OrrTerm orr_term_from_constant (OrrScxml *chart, const OrrExprValue *value);
OrrTerm orr_term_convert (OrrScxml *chart, OrrTerm self, OrrExprType type);

/* Leaves @verb to whoever runs the chart, and lists @subject as a loss. */
OrrTerm orr_term_ask_host (OrrScxmlSite site, const char *verb, const char *arguments, const char *subject);

/* orr-scxml-operators.c */

OrrTerm orr_term_operate (OrrScxml *chart, guint32 instruction, OrrTerm left, OrrTerm right);
OrrTerm orr_term_negate (OrrScxml *chart, OrrOp op, OrrTerm term);
OrrTerm orr_term_call (OrrScxmlSite site, const OrrFunction *function, const OrrTerm *arguments, guint count);

/* orr-scxml-symbols.c */

OrrTerm orr_term_read (OrrScxmlSite site, const OrrSymbol *symbol);
void orr_term_write (OrrScxmlSite site, const OrrSymbol *symbol, OrrTerm value);

/* A key is an index, or a constant of ORR_EXPR_KEY. */
OrrTerm orr_term_get_part (OrrScxmlSite site, OrrTerm whole, OrrTerm key);
/* A changed copy of @whole. Its text is NULL if the part is in a model, which has then been set. */
OrrTerm orr_term_update (OrrScxmlSite site, OrrTerm whole, const OrrTerm *keys, guint n_keys, OrrTerm item);
