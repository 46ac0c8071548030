#pragma once

#include "base/orr-losses.h"
#include "model/orr-document.h"

/* Writes what CD++ can express of @document as the model X.ma. Beside it go X.inc for macros, X.ev for
 * events, and X-SPACE.val, .stvalues and .pal for each cell space, as far as there are any. @losses may be
 * NULL. */
gboolean orr_ma_write (const OrrDocument *document, const char *path, OrrLosses *losses, GError **error);
