#pragma once

#include <glib.h>

/* Starts GLib's test framework, with home and cache folders of the program's own. */
void orr_test_init (int *argc, char ***argv);

/* The path of @name in a folder that is emptied after the current test. Folders on the way are made. */
char *orr_test_path (const char *name);

/* Writes @size bytes there, or up to the NUL for -1, and returns the path. */
char *orr_test_write (const char *name, const char *content, gssize size);

/* The path of a file of the source tree. */
char *orr_test_source_path (const char *name);

/* The path of a file of the shared data. Without that data, it skips the test and returns NULL. */
char *orr_test_shared_path (const char *name);
