#pragma once

#include <glib.h>

/* The files and the worlds that the user last opened or saved. A world's path may be a server's address. */

/* Their paths, the latest first. Some may be gone. */
GPtrArray *orr_recent_list (void);
void orr_recent_add (const char *path);
void orr_recent_remove (const char *path);

/* No server is asked. */
gboolean orr_recent_exists (const char *path);

/* The target of the action below, and back; NULL if @uri names nothing. */
char *orr_recent_dup_uri (const char *path);
char *orr_recent_dup_path (const char *uri);

/* The detailed action that opens one. */
char *orr_recent_dup_action (const char *path);

/* The folder of @path for display, with ~ for the home folder; or its server. */
char *orr_describe_folder (const char *path);
