#pragma once

#include "model/orr-names.h"

/* The expressions of a document are text in properties. Those of a model and of its parts share one scope. */

/* The scope of rules, labels and bindings. Variables come first, with slots from 0. Any port or field may be
 * named, since another log may have it. */
OrrExprScope *orr_expressions_make_scope (const OrrNode *model);

/* Which names an expression has. */
typedef enum
{
  ORR_SCOPE_VISUAL, /* orr_expressions_make_scope() */
  ORR_SCOPE_RUN,    /* orr_names_make_scope() */
  ORR_SCOPE_FIXED,  /* orr_parameters_make_scope() */
} OrrScopeKind;

/* That of a property of @node, and the model or root whose names they are. */
OrrScopeKind orr_expressions_locate (const OrrNode *node, const OrrProperty *property,
                                     const OrrNode **holder);
OrrExprScope *orr_expressions_make_scope_of (const OrrDocument *document, const OrrNode *holder,
                                             OrrScopeKind kind);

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

/* The same, for the text that @node has in the property of that @name. */
OrrExpr *orr_expressions_compile_property (OrrExprScope *scope, const OrrNode *node, const char *name);

/* The same, for a watch that is in no document. Never NULL. */
OrrExpr *orr_expressions_compile_watch (OrrExprScope *scope, const char *text);

/* The nodes whose expressions, or whose port, name @node. */
GPtrArray *orr_expressions_list_users (OrrDocument *document, const OrrNode *node);

/* Within a step, just before @node is renamed to @name: rewrites its uses. Returns the name to give it, which
 * gains a number if @name would make expressions mean something else. */
char *orr_expressions_rename (OrrDocument *document, const OrrNode *node, const char *name);

/* Likewise, before the choices of @variable become @members. One that gives way to a new one was renamed. */
void orr_expressions_rename_members (OrrDocument *document, const OrrNode *variable, const char *members);
