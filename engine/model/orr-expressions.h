#pragma once

#include "expr/orr-expr.h"
#include "model/orr-document.h"

/* The expressions of a document are text in properties. Those of a model and of its parts share one scope. */

/* The role of a symbol in such a scope. Its owner is the node that declares it, if one does. */
typedef enum
{
  ORR_NAME_DECLARED, /* a variable, one of its choices, or a state */
  ORR_NAME_VALUE,
  ORR_NAME_PORT,
  ORR_NAME_MODEL,
  ORR_NAME_CELL,
  ORR_NAME_TIME,
  ORR_NAME_SINCE,
  ORR_NAME_STATE,
  ORR_NAME_REPORT,
  ORR_NAME_INPUT,  /* in.NAME */
  ORR_NAME_OUTPUT, /* out.NAME */
  ORR_NAME_FIELD,  /* state.NAME */
  ORR_NAME_PARAMETER,
  ORR_NAME_INDEX, /* among its replicas, or those of the nearest replicated model around it */
  ORR_NAME_COUNT,
} OrrNameRole;

/* Variables come first, with slots from 0. Any port or field may be named, since another log may have it. */
OrrExprScope *orr_expressions_make_scope (const OrrNode *model);

/* @model itself, and its children other than models. */
GPtrArray *orr_expressions_list_parts (const OrrNode *model);

/* The choices of an enumeration variable. */
GStrv orr_expressions_split_members (const char *text);

static inline gboolean
orr_property_has_expressions (const OrrProperty *self)
{
  return self->hint == ORR_HINT_EXPRESSION || self->hint == ORR_HINT_STATEMENTS ||
         self->hint == ORR_HINT_TEMPLATE;
}

OrrSyntax orr_property_get_syntax (const OrrProperty *self);

/* Whether @text is more than blank, or for a template, more than plain text. */
gboolean orr_expressions_are_in (const OrrProperty *property, const char *text);

/* Compiles @text as that property of @node. NULL if there are no expressions in it. */
OrrExpr *orr_expressions_compile (OrrExprScope *scope, const OrrNode *node, const OrrProperty *property,
                                  const char *text);

/* The nodes whose expressions, or whose port, name this variable, state or port. */
GPtrArray *orr_expressions_list_users (const OrrNode *node);

/* Within a step, just before @node is renamed to @name: rewrites its uses. Returns the name to give it, which
 * gains a number if @name would make expressions mean something else. */
char *orr_expressions_rename (OrrDocument *document, const OrrNode *node, const char *name);

/* Likewise, before the choices of @variable become @members. One that gives way to a new one was renamed. */
void orr_expressions_rename_members (OrrDocument *document, const OrrNode *variable, const char *members);
