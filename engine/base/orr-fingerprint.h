#pragma once

#include <glib.h>

/* A hash of its bytes, or 0 if it cannot be read. */
guint64 orr_fingerprint_file (const char *path);
