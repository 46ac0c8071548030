#pragma once

#include <glib.h>

/* Whether the PLY file @bytes holds all that its header promises. On one that is cut short, Assimp either
 * never returns or makes up the rest. */
gboolean orr_ply_check (GBytes *bytes, const char *path, GError **error);
