#pragma once

#include "project/orr-stock.h"

/* Pictures of the library's components, which are kept in the user's cache folder. */

#define ORR_THUMBNAIL_SIZE 88

/* Where its PNG file is, or would be. The name changes with all that the picture depends on. */
char *orr_thumbnail_dup_path (const OrrStockItem *component, gboolean dark);

/* Draws those that are missing, and calls @func after each. It reads the stock of @folder for itself, so
 * any thread may call it. */
gboolean orr_thumbnails_make (const char *folder, gboolean dark, void (*func) (gpointer data), gpointer data,
                              OrrJob *job, GError **error);
