#pragma once

#include "model/orr-document.h"

/* Whether a run of @document, to which @change has just been made, could go otherwise than before. */
gboolean orr_change_bears_on_run (const OrrDocument *document, const OrrChange *change);

/* The same, or whether it could report other results, statistics or violations. */
gboolean orr_change_bears_on_figures (const OrrDocument *document, const OrrChange *change);
