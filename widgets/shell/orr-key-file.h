#pragma once

#include <glib.h>

/* What is kept for a user between runs. It is a convenience, so no failure is worth a message. */

/* Empty if @path cannot be read. */
GKeyFile *orr_key_file_load (const char *path);

/* Makes the folder too. */
void orr_key_file_store (GKeyFile *file, const char *path);
