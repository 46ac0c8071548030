#pragma once

#include "project/orr-mapping.h"

#include <gtk/gtk.h>

/* The first rows of a table, under controls for what each column means. Its signal "edited" comes when one of
 * those has changed the mapping's settings. */
#define ORR_TYPE_TABLE_PREVIEW (orr_table_preview_get_type ())
G_DECLARE_FINAL_TYPE (OrrTablePreview, orr_table_preview, ORR, TABLE_PREVIEW, GtkBox)

/* @mapping is borrowed. Call it again after each refresh. */
void orr_table_preview_show (OrrTablePreview *self, OrrMapping *mapping);
