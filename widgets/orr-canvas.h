#pragma once

#include <gtk/gtk.h>

/* A focusable widget whose owner draws it, for views with far too many rows to be widgets. Its signals are
 * "draw", with a GtkSnapshot, and "resized". */
#define ORR_TYPE_CANVAS (orr_canvas_get_type ())
G_DECLARE_FINAL_TYPE (OrrCanvas, orr_canvas, ORR, CANVAS, GtkWidget)

/* A layout in its font, with figures of even width. */
PangoLayout *orr_canvas_make_layout (OrrCanvas *self);

/* How many notches of a wheel a scroll by @delta amounts to, on a wheel or a touchpad. */
double orr_scroll_get_notches (GtkEventControllerScroll *controller, double delta);
/* Moves @rows by @per_notch for each of those notches. */
void orr_scroll_move_rows (GtkEventControllerScroll *controller, double delta, GtkAdjustment *rows,
                           double per_notch);

/* A clear image as large as @widget, with its scale. */
cairo_surface_t *orr_widget_make_image (GtkWidget *widget, cairo_format_t format);

/* Such an image, once painted, in the form that the window draws quickest. */
GskRenderNode *orr_widget_wrap_image (GtkWidget *widget, cairo_surface_t *image);
gboolean orr_widget_is_drawn_by_cairo (GtkWidget *widget);
