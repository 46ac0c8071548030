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

double
orr_scroll_get_notches (GtkEventControllerScroll *controller, double delta)
{
  return gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
             ? delta
             : delta / PIXELS_PER_NOTCH;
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
