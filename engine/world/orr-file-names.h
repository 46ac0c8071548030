#pragma once

#include <glib.h>

/* What a world calls a file: a random token, a slash, and the file's own name. For whoever named the file,
 * that stands for the file itself until the program ends. For all others it stands for a copy in the cache,
 * so nothing that a world says leads anywhere else. Any thread may call these. */

char *orr_file_name_from_path (const char *path);

/* An interned path, or NULL if @name is no such name. */
const char *orr_file_name_to_path (const char *name);

/* The name of the file at @path within its enclosure. */
char *orr_file_name_dup_base (const char *path);

/* Whether @name is relative, and stays inside its folder. */
gboolean orr_file_name_is_harmless (const char *name);

/* Whether @text starts with a token, which @next follows. */
gboolean orr_file_name_has_token (const char *text, char next);
