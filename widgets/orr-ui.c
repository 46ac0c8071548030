#include "orr-ui.h"

#include "model/orr-kin.h"
#include "orr-compat.h"
#include "render/orr-sprite.h"

GtkWidget *
orr_make_label (const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  if (style)
    gtk_widget_add_css_class (label, style);
  return label;
}

GtkWidget *
orr_make_icon_button (const char *icon, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", tooltip, "has-frame",
                                    FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  orr_set_accessible_name (button, tooltip);
  return button;
}

void
orr_update_label (gpointer label, const char *text)
{
  if (g_strcmp0 (gtk_label_get_text (label), text ? text : "") != 0)
    gtk_label_set_text (label, text);
}

#define TOOLTIP "orr-tooltip"

static gboolean
show_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, orr_get_tooltip (widget));
  return orr_get_tooltip (widget) != NULL;
}

void
orr_set_tooltip (gpointer widget, const char *text)
{
  if (!g_signal_handler_find (widget, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, show_tooltip, NULL))
    g_signal_connect (widget, "query-tooltip", G_CALLBACK (show_tooltip), NULL);
  else if (g_strcmp0 (text, orr_get_tooltip (widget)) == 0)
    return;
  gtk_widget_set_has_tooltip (widget, text && *text);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text ? text : "", -1);
  g_object_set_data_full (widget, TOOLTIP, g_strdup (text), g_free);
}

const char *
orr_get_tooltip (gpointer widget)
{
  const char *text = g_object_get_data (widget, TOOLTIP);

  return text ? text : gtk_widget_get_tooltip_text (widget);
}

void
orr_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
orr_set_style (gpointer widget, const char *style, gboolean applies)
{
  if (applies)
    gtk_widget_add_css_class (widget, style);
  else
    gtk_widget_remove_css_class (widget, style);
}

void
orr_box_clear (gpointer box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (box));)
    gtk_box_remove (box, child);
}

static const char *
get_model_icon (const OrrNode *model)
{
  gint64 collider = orr_node_get (model, "collider")->integer;

  if (collider == ORR_COLLIDER_SENSOR || collider == ORR_COLLIDER_BEAM)
    return collider == ORR_COLLIDER_BEAM ? "orr-beam-symbolic" : "orr-sensor-symbolic";
  switch (orr_node_get (model, "shape")->integer)
    {
    case ORR_SHAPE_AUTOMATIC:
      return orr_node_holds_models (model) ? "orr-platform-symbolic" : "orr-model-symbolic";
    case ORR_SHAPE_NONE:
      return "orr-group-symbolic";
    case ORR_SHAPE_SPHERE:
    case ORR_SHAPE_DOME:
      return "orr-sphere-symbolic";
    case ORR_SHAPE_CYLINDER:
    case ORR_SHAPE_CAPSULE:
    case ORR_SHAPE_TUBE:
      return "orr-cylinder-symbolic";
    case ORR_SHAPE_CONE:
    case ORR_SHAPE_PYRAMID:
      return "orr-cone-symbolic";
    case ORR_SHAPE_MESH:
      return "orr-mesh-symbolic";
    case ORR_SHAPE_PLANE:
    case ORR_SHAPE_FLOOR_PLAN:
    case ORR_SHAPE_BACKDROP:
    case ORR_SHAPE_TERRAIN:
      return "orr-scenery-symbolic";
    default:
      return "orr-model-symbolic";
    }
}

const char *
orr_get_node_icon (const OrrNode *node)
{
  static const char *const icons[][2] = {
    { "log", "orr-log-symbolic" },
    { "playback", "orr-play-symbolic" },
    { "camera", "orr-camera-symbolic" },
    { "chart", "orr-chart-symbolic" },
    { "series", "orr-variable-symbolic" },
    { "cell-space", "orr-cells-symbolic" },
    { "cell", "orr-cell-symbolic" },
    { "cell-rules", "orr-rule-symbolic" },
    { "cell-macro", "orr-definition-symbolic" },
    { "cell-zone", "orr-rectangle-symbolic" },
    { "cell-variable", "orr-variable-symbolic" },
    { "cell-link", "orr-coupling-symbolic" },
    { "value-look", "orr-look-symbolic" },
    { "state", "orr-state-symbolic" },
    { "rule", "orr-rule-symbolic" },
    { "animation", "orr-animation-symbolic" },
    { "variable", "orr-variable-symbolic" },
    { "binding", "orr-binding-symbolic" },
    { "port", "orr-port-symbolic" },
    { "coupling", "orr-coupling-symbolic" },
    { "transition", "orr-transition-symbolic" },
    { "flow", "orr-flow-symbolic" },
    { "channel", "orr-channel-symbolic" },
    { "key", "orr-key-symbolic" },
    { "event", "orr-port-symbolic" },
    { "cpp-class", "orr-class-symbolic" },
    { "joint", "orr-joint-symbolic" },
    { "controller", "orr-controller-symbolic" },
    { "point", "orr-point-symbolic" },
    { "parameter", "orr-parameter-symbolic" },
    { "override", "orr-parameter-symbolic" },
    { "attribute", "orr-parameter-symbolic" },
    { "georeference", "orr-point-symbolic" },
    { "class", "orr-class-symbolic" },
    { "field", "orr-parameter-symbolic" },
    { "object", "orr-object-symbolic" },
    { "mapping", "orr-mapping-symbolic" },
    { "about", "orr-definition-symbolic" },
    { "requirement", "orr-requirement-symbolic" },
    { "result", "orr-result-symbolic" },
    { "experiment", "orr-result-symbolic" },
    { "vary", "orr-parameter-symbolic" },
    { "property", "orr-property-symbolic" },
    { "watch", "orr-watch-symbolic" },
    { "breakpoint", "orr-breakpoint-symbolic" },
    { "simulation", "orr-time-symbolic" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (icons); i++)
    if (g_str_equal (icons[i][0], node->type->name))
      return icons[i][1];
  if (node->type != &orr_model_type)
    return "orr-platform-symbolic";
  return orr_node_get (node, "definition")->integer ? "orr-definition-symbolic"
         : orr_node_get (node, "instance-of")->id   ? "orr-instance-symbolic"
                                                    : get_model_icon (node);
}

GdkRGBA
orr_to_rgba (OrrColor color)
{
  OrrColorParts parts = orr_color_split (color);

  return (GdkRGBA){ (float) parts.red, (float) parts.green, (float) parts.blue, (float) parts.alpha };
}

void
orr_snapshot_write (GtkSnapshot *snapshot, PangoLayout *layout, const char *text, OrrColor color, double x,
                    double middle, double width)
{
  GdkRGBA rgba = orr_to_rgba (color);
  int height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_set_width (layout, (int) (MAX (width, 1) * PANGO_SCALE));
  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT ((float) round (x), (float) round (middle - height / 2.0)));
  gtk_snapshot_append_layout (snapshot, layout, &rgba);
  gtk_snapshot_restore (snapshot);
}

void
orr_snapshot_fill (GtkSnapshot *snapshot, OrrColor color, double x, double y, double width, double height)
{
  GdkRGBA rgba = orr_to_rgba (color);

  gtk_snapshot_append_color (snapshot, &rgba,
                             &GRAPHENE_RECT_INIT ((float) x, (float) y, (float) width, (float) height));
}

static OrrColor
get_swatch_color (gpointer swatch)
{
  return GPOINTER_TO_UINT (g_object_get_data (swatch, "color"));
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  orr_cairo_add_rounded_box (cr, 0.5, 0.5, width - 1, height - 1, 4);
  orr_cairo_set_color (cr, get_swatch_color (area));
  cairo_fill_preserve (cr);
  cairo_set_line_width (cr, 1);
  orr_cairo_set_color (cr, orr_color_with_alpha (orr_widget_get_ink (GTK_WIDGET (area)), 0.3));
  cairo_stroke (cr);
}

GtkWidget *
orr_swatch_new (int size)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height", size,
                                  "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_swatch, NULL, NULL);
  return area;
}

void
orr_swatch_set_color (GtkWidget *swatch, OrrColor color)
{
  if (get_swatch_color (swatch) == color)
    return;
  g_object_set_data (G_OBJECT (swatch), "color", GUINT_TO_POINTER (color));
  gtk_widget_queue_draw (swatch);
}
