#pragma once

#include "geometry/orr-vec.h"

/* FALSE only with a proof that the triangles are more than @tolerance apart, and TRUE only if they are
 * within a few times that. It must be at least 2^-49 of their coordinates. Triangles may lie in one plane,
 * and may be segments or points. */
gboolean orr_triangles_touch (const OrrVec a[3], const OrrVec b[3], double tolerance);
