#pragma once

#include <glib.h>

/* For a library that few commands need, and that would slow the start of all if it were linked. Opens it for
 * good, and fills @functions, a struct of pointers, with those that @names lists. @names ends with NULL. */
gboolean orr_dynamic_load (const char *library, const char *const *names, gpointer functions);
