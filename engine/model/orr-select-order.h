#pragma once

#include "model/orr-document.h"

/* SELECT: the order in which the models of one holder take their steps when they are due at once. */

/* A new array, first to last, of the models in @holder that have behaviour somewhere in them, and of @holder
 * if it has its own. */
GPtrArray *orr_select_list (const OrrDocument *document, const OrrNode *holder);

/* Moves @model, which is one of those, past the one before (-1) or after (1) it. It is one step of undo, and
 * leaves the tree's order alone. FALSE if there is none. */
gboolean orr_select_shift (OrrDocument *document, const OrrNode *holder, const OrrNode *model, int side);
