#pragma once

#include "model/orr-tree-edit.h"

/* Edits of definitions, instances and replicas: see docs/components.md. They are like those of
 * orr-tree-edit.h. */

/* Makes @model a definition. An instance takes its name, its place and its couplings, so a run stays the
 * same. */
gboolean orr_tree_edit_define (OrrTreeEdit *self, const OrrNode *model, GError **error);

/* Adds an instance to @parent, in a free place near @point of the world. */
gboolean orr_tree_edit_instantiate (OrrTreeEdit *self, const OrrNode *definition, const OrrNode *parent,
                                    OrrVec point, GError **error);

/* Gives @instance its own copy of all that its definition has, with its overrides as the values of the
 * parameters. */
gboolean orr_tree_edit_detach (OrrTreeEdit *self, const OrrNode *instance, GError **error);

/* @count is an expression. Without a @spacing, the replicas stand side by side along X. */
gboolean orr_tree_edit_replicate (OrrTreeEdit *self, const OrrNode *model, const char *count,
                                  const OrrVec *spacing, GError **error);

/* FALSE where @property of @node can make no difference: the look of an instance, the spacing of a single
 * model, or which replica a coupling means where there are none. */
gboolean orr_component_uses (const OrrDocument *document, const OrrNode *node, const OrrProperty *property);
