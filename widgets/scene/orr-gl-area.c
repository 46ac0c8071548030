#include "orr-gl-area.h"

#include <epoxy/gl.h>

/* To draw any texture with Cairo, GTK 4.8 converts each pixel through floats, and does so again whenever
 * anything over it changes. This reads the picture once, into an image of Cairo's own. */
struct _OrrGlArea
{
  GtkGLArea parent_instance;
  cairo_surface_t *copy; /* of the last picture, or NULL to leave it to GTK */
};

G_DEFINE_FINAL_TYPE (OrrGlArea, orr_gl_area, GTK_TYPE_GL_AREA)

static gboolean
needs_copy (GtkWidget *widget)
{
  return GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget))) &&
         epoxy_is_desktop_gl () && epoxy_has_gl_extension ("GL_MESA_pack_invert");
}

static cairo_surface_t *
read_picture (GtkWidget *widget)
{
  int scale = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *image = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, gtk_widget_get_width (widget) * scale, gtk_widget_get_height (widget) * scale);

  glPixelStorei (GL_PACK_INVERT_MESA, GL_TRUE);
  glReadPixels (0, 0, cairo_image_surface_get_width (image), cairo_image_surface_get_height (image), GL_BGRA,
                GL_UNSIGNED_INT_8_8_8_8_REV, cairo_image_surface_get_data (image));
  glPixelStorei (GL_PACK_INVERT_MESA, GL_FALSE);
  cairo_surface_mark_dirty (image);
  cairo_surface_set_device_scale (image, scale, scale);
  return image;
}

static void
append_copy (GtkWidget *widget, GtkSnapshot *snapshot)
{
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                                (float) gtk_widget_get_height (widget)));

  cairo_set_source_surface (cr, ORR_GL_AREA (widget)->copy, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
}

static gboolean
orr_gl_area_render (GtkGLArea *area, GdkGLContext *context)
{
  OrrGlArea *self = ORR_GL_AREA (area);

  g_clear_pointer (&self->copy, cairo_surface_destroy);
  if (needs_copy (GTK_WIDGET (area)))
    self->copy = read_picture (GTK_WIDGET (area));
  return TRUE;
}

static void
orr_gl_area_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  OrrGlArea *self = ORR_GL_AREA (widget);
  GtkSnapshot *own = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;

  GTK_WIDGET_CLASS (orr_gl_area_parent_class)->snapshot (widget, own);
  node = gtk_snapshot_free_to_node (own);
  if (self->copy)
    append_copy (widget, snapshot);
  else if (node)
    gtk_snapshot_append_node (snapshot, node);
}

static void
orr_gl_area_unrealize (GtkWidget *widget)
{
  g_clear_pointer (&ORR_GL_AREA (widget)->copy, cairo_surface_destroy);
  GTK_WIDGET_CLASS (orr_gl_area_parent_class)->unrealize (widget);
}

static void
orr_gl_area_class_init (OrrGlAreaClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = orr_gl_area_snapshot;
  GTK_WIDGET_CLASS (klass)->unrealize = orr_gl_area_unrealize;
  GTK_GL_AREA_CLASS (klass)->render = orr_gl_area_render;
}

static void
orr_gl_area_init (OrrGlArea *self)
{
}
