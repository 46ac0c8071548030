#pragma once

#include <glib.h>

/* Sortable keys for siblings. One always fits between two others, so an insertion changes no other node.
 *
 * Returns a key that strcmp() puts after @before and before @after. Either may be NULL. */
char *orr_order_between (const char *before, const char *after);
