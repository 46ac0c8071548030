#pragma once

#include "model/orr-bonds.h"

/* What mappings make of values. The bond has its targets. */

/* Sets the bond's results from the @text of its source, or else its error. */
void orr_conversion_forward (OrrBond *bond, const OrrDocument *document, const char *text);

/* What the source must say to give the targets as they are: NULL for nothing. FALSE if it cannot say that. */
gboolean orr_conversion_backward (const OrrBond *bond, const OrrDocument *document, char **text);
