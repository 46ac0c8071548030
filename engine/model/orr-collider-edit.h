#pragma once

#include "expr/orr-expr-complete.h"
#include "model/orr-tree-edit.h"
#include "model/orr-types.h"

/* What the editors offer for collisions. */

/* Adds a sensor volume or a light beam, as orr_tree_edit_add_model() would. Its machine sends whatever trips
 * it on the output "tripped", and the last to leave on "cleared". */
gboolean orr_tree_edit_add_sensor (OrrTreeEdit *self, const OrrNode *parent, OrrColliderKind kind,
                                   OrrVec point, GError **error);

/* Whether @property, of a model, is about collisions. */
gboolean orr_property_is_of_collider (const OrrProperty *property);
/* Whether such a @property can make a difference to @model. */
gboolean orr_collider_uses (const OrrDocument *document, const OrrNode *model, const OrrProperty *property);
/* What applies while such a @property is empty; or NULL. */
char *orr_collider_describe_unset (const OrrDocument *document, const OrrNode *model,
                                   const OrrProperty *property);
/* How @model takes part, such as "solid, with “robot”"; or NULL if it does not. */
char *orr_collider_describe (const OrrDocument *document, const OrrNode *model);

/* Why a contact transition has not been taken yet. */
const char *orr_contact_explain_wait (const OrrDocument *document, const OrrNode *transition);

/* The OrrExprHint for @text, which is being typed for @property of @node, or for its label if that is NULL.
 */
GArray *orr_contact_list_hints (const OrrNode *node, const OrrProperty *property, const char *text);
