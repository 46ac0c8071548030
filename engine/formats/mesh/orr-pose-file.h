#pragma once

#include "geometry/orr-vec.h"

/* The OrrPose of each line “tx ty tz qw qx qy qz”, with its quaternion made a unit one. Blanks, commas or
 * semicolons part the numbers, and # starts a comment. A line that names the columns may put them in another
 * order, and among others. */
GArray *orr_pose_file_read (const char *path, GError **error);
