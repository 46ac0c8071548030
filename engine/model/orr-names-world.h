#pragma once

#include "model/orr-names.h"

/* What the scopes of a document have in common: the models that they reach, as in scene.hub.count. Sharing
 * one keeps thousands of siblings from each going through all the others. It lasts until the document
 * changes. */
typedef struct _OrrNamesWorld OrrNamesWorld;

OrrNamesWorld *orr_names_world_new (const OrrDocument *document);
void orr_names_world_unref (OrrNamesWorld *self);

/* As orr_names_make_scope() does. The scope keeps the world alive. */
OrrExprScope *orr_names_world_make_scope (OrrNamesWorld *self, const OrrNode *holder);
