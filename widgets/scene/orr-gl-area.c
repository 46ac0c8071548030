#include "orr-gl-area.h"

#include "orr-canvas.h"

#include <epoxy/gl.h>

/* To draw a GL texture with Cairo, GTK downloads and converts it whenever anything over it changes. This
 * reads it once. */
struct _OrrGlArea
{
  GtkGLArea parent_instance;
  GskRenderNode *copy; /* of the last picture, or NULL to leave it to GTK */
};

G_DEFINE_FINAL_TYPE (OrrGlArea, orr_gl_area, GTK_TYPE_GL_AREA)

static gboolean
needs_copy (GtkWidget *widget)
{
  return orr_widget_is_drawn_by_cairo (widget) && epoxy_is_desktop_gl () &&
         epoxy_has_gl_extension ("GL_MESA_pack_invert");
}

static GskRenderNode *
read_picture (GtkWidget *widget)
{
  cairo_surface_t *image = orr_widget_make_image (widget, CAIRO_FORMAT_RGB24);
  GskRenderNode *node;

  glPixelStorei (GL_PACK_INVERT_MESA, GL_TRUE);
  glReadPixels (0, 0, cairo_image_surface_get_width (image), cairo_image_surface_get_height (image), GL_BGRA,
                GL_UNSIGNED_INT_8_8_8_8_REV, cairo_image_surface_get_data (image));
  glPixelStorei (GL_PACK_INVERT_MESA, GL_FALSE);
  cairo_surface_mark_dirty (image);
  node = orr_widget_wrap_image (widget, image);
  cairo_surface_destroy (image);
  return node;
}

static gboolean
orr_gl_area_render (GtkGLArea *area, GdkGLContext *context)
{
  OrrGlArea *self = ORR_GL_AREA (area);

  g_clear_pointer (&self->copy, gsk_render_node_unref);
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
  if (self->copy || node)
    gtk_snapshot_append_node (snapshot, self->copy ? self->copy : node);
}

static void
orr_gl_area_unrealize (GtkWidget *widget)
{
  g_clear_pointer (&ORR_GL_AREA (widget)->copy, gsk_render_node_unref);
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
