#pragma once

#include "model/orr-edit.h"

/* Each is one step of undo. */

/* An integer with a name that is free. */
const OrrNode *orr_edit_add_variable (OrrDocument *document, const OrrNode *model);

/* Of the first of colour, height, position and visibility that @model has not bound yet. */
const OrrNode *orr_edit_add_binding (OrrDocument *document, const OrrNode *model);
