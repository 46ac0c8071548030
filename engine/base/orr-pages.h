#pragma once

#include <glib.h>

/* Zeroed memory that starts on a page and costs only where it is touched, which calloc() does not promise. It
 * is for tables that must never move, and so are made for their limit. */
gpointer orr_pages_reserve (gsize size);
void orr_pages_release (gpointer pages, gsize size);
