#pragma once

#include "model/orr-edit.h"

/* How a model looks and reacts, apart from any document: its look, states, rules, animations, variables and
 * bindings. Its name, place, size, ports and children are no part of it. */
typedef struct _OrrAppearance OrrAppearance;

OrrAppearance *orr_appearance_new (const OrrNode *model);
void orr_appearance_free (OrrAppearance *self);

/* Of the model that it was taken from. */
const char *orr_appearance_get_name (const OrrAppearance *self);

/* Replaces the appearance of each of @models (OrrNode), in one step. Returns how many parts that replaced. */
guint orr_edit_set_appearance (OrrDocument *document, const GPtrArray *models,
                               const OrrAppearance *appearance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrAppearance, orr_appearance_free)
