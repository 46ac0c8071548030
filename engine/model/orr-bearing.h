#pragma once

#include "model/orr-document.h"

/* Whether a run of @document, to which @change has just been made, could go otherwise than before. */
gboolean orr_change_bears_on_run (const OrrDocument *document, const OrrChange *change);
