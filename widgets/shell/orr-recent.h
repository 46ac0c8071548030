#pragma once

#include <glib.h>

/* The files that the user last opened or saved. */

/* Their paths, the latest first. Some may be gone. */
GPtrArray *orr_recent_list (void);
void orr_recent_add (const char *path);
void orr_recent_remove (const char *path);

/* The detailed action that opens one. */
char *orr_recent_dup_action (const char *path);

/* The folder of @path for display, with ~ for the home folder. */
char *orr_describe_folder (const char *path);
