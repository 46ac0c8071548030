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

/* Whether an instance takes @property from its definition, and has no use for its own. */
gboolean orr_component_inherits (const OrrProperty *property);
