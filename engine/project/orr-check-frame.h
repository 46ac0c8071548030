#pragma once

#include "project/orr-project.h"

/* The problems that show only at the playhead: one for each binding of a size, position or rotation that has
 * no finite value there. It goes through every model, so it is not for each frame. */
GPtrArray *orr_check_frame (OrrProject *project);
