#pragma once

#include <glib.h>

/* Appends @text as one field of a CSV row, quoted if need be. What a spreadsheet would run as a formula gets
 * an apostrophe before it, and then this returns TRUE. */
gboolean orr_csv_append_field (GString *out, const char *text);
