#pragma once

#include "model/orr-document.h"

/* A node keeps the comments, elements and attributes that it does not know, and they are written out as they
 * are. From a world they must be well formed and name no file: copying and pasting, or saving and opening,
 * would make that one of this user's own. Any other @property passes. */
gboolean orr_kept_markup_check (const OrrDocument *document, const OrrType *type, const OrrProperty *property,
                                const char *text, GError **error);
