#pragma once

#include "model/orr-document.h"

/* What a reference may lead to, from where its node is. */

/* The nearest node of that type and name that @holder, or something around it, holds; or NULL. */
const OrrNode *orr_references_find_around (const OrrNode *holder, const OrrType *type, const char *name);

/* A new array of all that @property of @node can refer to, the nearest first. */
GPtrArray *orr_references_list (const OrrDocument *document, const OrrNode *node,
                                const OrrProperty *property);

/* The first of those that is called @name, or NULL. */
const OrrNode *orr_references_find (const OrrDocument *document, const OrrNode *node,
                                    const OrrProperty *property, const char *name);

/* Whether @target is one of them. If not, the error says why. */
gboolean orr_references_check (const OrrDocument *document, const OrrNode *node, const OrrProperty *property,
                               const OrrNode *target, GError **error);

/* Whether @model, with all that it holds and is an instance of, can go into @parent without a definition
 * coming to contain itself. */
gboolean orr_references_check_nesting (const OrrDocument *document, const OrrNode *model,
                                       const OrrNode *parent, GError **error);
