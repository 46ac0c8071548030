#pragma once

#include <glib.h>

/* The file that @reference means when read from @folder. Backslashes and another letter case are accepted.
 * The result is absolute; if there is no such file it is the path as written. */
char *orr_path_resolve (const char *folder, const char *reference);

/* @path as seen from @folder. */
char *orr_path_make_relative (const char *folder, const char *path);

/* The absolute folder that holds @path. */
char *orr_path_dup_folder (const char *path);

/* The base name without its extension, nor a ".gz" after that. */
char *orr_path_dup_stem (const char *path);

/* @extension includes the dot. Letter case is ignored. */
gboolean orr_path_has_extension (const char *path, const char *extension);

/* The sorted paths of what is in @folder and passes @test, hidden files left out. */
GPtrArray *orr_path_list (const char *folder, GFileTest test);

/* Deletes a folder of the program's own with all that it holds, following no link. */
void orr_path_remove_tree (const char *path);

/* How alike two files' names are, from 0 to 1, ignoring extensions and case. */
double orr_path_compare_names (const char *a, const char *b);
