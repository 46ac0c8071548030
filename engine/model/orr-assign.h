#pragma once

#include "model/orr-document.h"

/* Carries out "NODE.PROPERTY=VALUE" as an edit. NODE is a path such as "top/auth/pinver", or any end of one
 * that is unique; "playback" is the node of that type. */
gboolean orr_assign (OrrDocument *document, const char *assignment, GError **error);
