#include "orr-canvas.h"

#define PIXELS_PER_NOTCH 25

struct _OrrCanvas
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (OrrCanvas, orr_canvas, GTK_TYPE_WIDGET)

enum
{
  DRAW,
  RESIZED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
orr_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_signal_emit (widget, signals[DRAW], 0, snapshot);
}

static void
orr_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  g_signal_emit (widget, signals[RESIZED], 0);
}

PangoLayout *
orr_canvas_make_layout (OrrCanvas *self)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  return layout;
}

gboolean
orr_widget_is_drawn_by_cairo (GtkWidget *widget)
{
  return GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget)));
}

static GskRenderNode *
make_texture_node (cairo_surface_t *image, const graphene_rect_t *bounds)
{
  int height = cairo_image_surface_get_height (image);
  gsize stride = (gsize) cairo_image_surface_get_stride (image);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), stride * (gsize) height,
                                  (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (image));
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (cairo_image_surface_get_width (image), height,
                                                           GDK_MEMORY_DEFAULT, bytes, stride);

  return gsk_texture_node_new (texture, bounds);
}

/* To draw a texture with Cairo, GTK 4.8 converts all its pixels through floats, whenever any part of it
 * shows. */
GskRenderNode *
orr_widget_wrap_image (GtkWidget *widget, cairo_surface_t *image)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                               (float) gtk_widget_get_height (widget));
  GskRenderNode *node;
  cairo_t *cr;

  cairo_surface_flush (image);
  if (!orr_widget_is_drawn_by_cairo (widget))
    return make_texture_node (image, &bounds);
  node = gsk_cairo_node_new (&bounds);
  cr = gsk_cairo_node_get_draw_context (node);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return node;
}

cairo_surface_t *
orr_widget_make_image (GtkWidget *widget, cairo_format_t format)
{
  int scale = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *image = cairo_image_surface_create (format, gtk_widget_get_width (widget) * scale,
                                                       gtk_widget_get_height (widget) * scale);

  cairo_surface_set_device_scale (image, scale, scale);
  return image;
}

double
orr_scroll_get_notches (GtkEventControllerScroll *controller, double delta)
{
  return gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
             ? delta
             : delta / PIXELS_PER_NOTCH;
}

void
orr_scroll_move_rows (GtkEventControllerScroll *controller, double delta, GtkAdjustment *rows,
                      double per_notch)
{
  gtk_adjustment_set_value (rows, gtk_adjustment_get_value (rows) +
                                      per_notch * orr_scroll_get_notches (controller, delta));
}

static void
orr_canvas_class_init (OrrCanvasClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = orr_canvas_snapshot;
  GTK_WIDGET_CLASS (klass)->size_allocate = orr_canvas_size_allocate;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "canvas");
  signals[DRAW] = g_signal_new ("draw", ORR_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, GTK_TYPE_SNAPSHOT);
  signals[RESIZED] =
      g_signal_new ("resized", ORR_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_canvas_init (OrrCanvas *self)
{
  g_object_set (self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, "vexpand", TRUE,
                NULL);
}
