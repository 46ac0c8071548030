#pragma once

#include "project/orr-stock.h"

/* Gives an arm of one's own the machine, the stands and the gripper of the library's robot. */

/* Whether @model, which may be NULL, has a chain and no behaviour yet. */
gboolean orr_outfit_applies (const OrrDocument *document, const OrrNode *model);

/* One step of undo. The note tells if its poses have yet to be taught. */
gboolean orr_outfit_robot (OrrTreeEdit *edit, const OrrStock *stock, const OrrNode *model, GError **error);
