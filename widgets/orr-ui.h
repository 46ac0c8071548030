#pragma once

#include "base/orr-color.h"
#include "model/orr-node.h"

#include <adwaita.h>

/* Small things that several views need. */

#define ORR_RESOURCE_PATH "/org/orrery/Orrery"

/* Left-aligned, and cut short with an ellipsis. @style is a CSS class or NULL. */
GtkWidget *orr_make_label (const char *text, const char *style);

/* A flat button whose tooltip is also its accessible name. */
GtkWidget *orr_make_icon_button (const char *icon, const char *tooltip);

/* Changes a label only if its text differs, which spares a relayout in every frame. */
void orr_update_label (gpointer label, const char *text);
/* GTK's own setter asks the X server where the pointer is, which can take milliseconds. @text may be NULL. */
void orr_set_tooltip (gpointer widget, const char *text);

/* That one, or else GTK's. */
const char *orr_get_tooltip (gpointer widget);
void orr_set_accessible_name (gpointer widget, const char *name);
void orr_set_style (gpointer widget, const char *style, gboolean applies);
void orr_box_clear (gpointer box);

const char *orr_get_node_icon (const OrrNode *node);
GdkRGBA orr_to_rgba (OrrColor color);
void orr_snapshot_fill (GtkSnapshot *snapshot, OrrColor color, double x, double y, double width,
                        double height);

/* A line of text, centred on @middle and cut to @width. */
void orr_snapshot_write (GtkSnapshot *snapshot, PangoLayout *layout, const char *text, OrrColor color,
                         double x, double middle, double width);

/* A rounded patch of colour. One of 0 is drawn as an outline. */
GtkWidget *orr_swatch_new (int size);
void orr_swatch_set_color (GtkWidget *swatch, OrrColor color);
