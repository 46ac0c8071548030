#pragma once

#include <glib.h>

/* Where bundles are unpacked: a folder for each, in the cache. One that is opened again is found there, with
 * the index of its log. */

#define ORR_SHELF_CAPACITY 8

/* The folder for the bundle whose bytes have the hash @key. It need not exist. */
char *orr_shelf_dup_place (guint64 key, GError **error);

/* The place that @path is inside, or NULL. */
char *orr_shelf_find_place (const char *path);

/* A new folder, to be filled and then renamed to @place. NULL, with errno, if it cannot be made. */
char *orr_shelf_stage (const char *place);

/* Counts @place as used now, and keeps it for as long as this program runs. */
void orr_shelf_hold (const char *place);

/* Deletes all but the @count that were used last, and those that are held. */
void orr_shelf_trim (guint count);
