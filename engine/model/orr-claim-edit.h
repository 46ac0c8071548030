#pragma once

#include "model/orr-document.h"

/* Gives the scene a <property> of that @kind, with a free name. One step of undo. */
const OrrNode *orr_edit_add_property (OrrDocument *document, OrrClaimKind kind);
