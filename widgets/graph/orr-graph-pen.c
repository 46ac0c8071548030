#include "orr-graph-pen.h"

#include "diagram/orr-diagram-metrics.h"
#include "orr-compat.h"

#define LEAST_TEXT_ZOOM 0.3
#define MAX_LAYOUTS 2000
#define MAX_TEXT_BYTES 400

/* Unhinted metrics keep text the same width at every zoom. */
static PangoContext *
make_context (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_create_pango_context (widget);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

void
orr_pen_begin (OrrPen *self, GtkWidget *widget, cairo_t *cr, double zoom)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  if (!self->context)
    {
      self->context = make_context (widget);
      self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
    }
  if (g_hash_table_size (self->layouts) > MAX_LAYOUTS)
    g_hash_table_remove_all (self->layouts);
  self->cr = cr;
  self->zoom = zoom;
  self->paper = orr_widget_get_named_color (widget, "view_bg_color");
  self->ink = orr_color_mix (self->paper, orr_widget_get_ink (widget) | 0xff, 0.88);
  self->card = orr_color_mix (self->paper, self->ink, dark ? 0.1 : 0.035);
  self->faint = orr_color_mix (self->paper, self->ink, 0.66);
  self->line = orr_color_mix (self->paper, self->ink, 0.52);
  self->accent = orr_widget_get_named_color (widget, "accent_color");
  self->error = orr_widget_get_named_color (widget, "error_color");
  self->glow = dark ? ORR_RGB (0xffb340) : ORR_RGB (0xe66100);
  self->ready = dark ? ORR_RGB (0x57e389) : ORR_RGB (0x1b8553);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
}

void
orr_pen_clear (OrrPen *self)
{
  g_clear_pointer (&self->layouts, g_hash_table_unref);
  g_clear_object (&self->context);
}

void
orr_pen_round (OrrPen *self, OrrArea area, double radius)
{
  cairo_new_path (self->cr);
  if (radius * self->zoom < 2)
    {
      cairo_rectangle (self->cr, area.left, area.top, area.right - area.left, area.bottom - area.top);
      return;
    }
  area = orr_area_grow (area, -radius);
  cairo_arc (self->cr, area.right, area.top, radius, -G_PI_2, 0);
  cairo_arc (self->cr, area.right, area.bottom, radius, 0, G_PI_2);
  cairo_arc (self->cr, area.left, area.bottom, radius, G_PI_2, G_PI);
  cairo_arc (self->cr, area.left, area.top, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (self->cr);
}

void
orr_pen_circle (OrrPen *self, OrrSpot middle, double radius)
{
  cairo_new_path (self->cr);
  cairo_arc (self->cr, middle.x, middle.y, radius, 0, 2 * G_PI);
}

void
orr_pen_follow (OrrPen *self, const GArray *path)
{
  cairo_new_path (self->cr);
  for (guint i = 0; i < path->len; i++)
    cairo_line_to (self->cr, g_array_index (path, OrrSpot, i).x, g_array_index (path, OrrSpot, i).y);
}

static void
set_color (OrrPen *self, OrrColor color)
{
  OrrColorParts parts = orr_color_split (color);

  cairo_set_source_rgba (self->cr, parts.red, parts.green, parts.blue, parts.alpha);
}

void
orr_pen_fill (OrrPen *self, OrrColor color)
{
  set_color (self, color);
  cairo_fill_preserve (self->cr);
}

void
orr_pen_stroke (OrrPen *self, OrrColor color, double width, gboolean dashed)
{
  static const double dashes[] = { 4, 5 };

  set_color (self, color);
  cairo_set_line_width (self->cr, fmax (width, 0.8 / self->zoom));
  cairo_set_dash (self->cr, dashes, dashed && orr_pen_can_write (self) ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_stroke_preserve (self->cr);
}

gboolean
orr_pen_can_write (const OrrPen *self)
{
  return self->zoom >= LEAST_TEXT_ZOOM;
}

static PangoLayout *
make_layout (OrrPen *self, const char *text, OrrTextStyle style)
{
  static const double sizes[] = { ORR_SMALL_SIZE, ORR_TITLE_SIZE, 9.5, ORR_SMALL_SIZE };
  PangoLayout *layout = pango_layout_new (self->context);
  PangoFontDescription *font = pango_font_description_new ();
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  pango_font_description_set_absolute_size (font, sizes[style] * PANGO_SCALE);
  pango_font_description_set_weight (
      font, style == ORR_TEXT_TITLE || style == ORR_TEXT_TINY ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  if (style != ORR_TEXT_REMARK)
    pango_layout_set_width (layout, (ORR_MAX_TEXT_WIDTH + ORR_LABEL_PADDING) * PANGO_SCALE);
  pango_layout_set_text (layout, valid, -1);
  return layout;
}

static PangoLayout *
get_layout (OrrPen *self, const char *text, OrrTextStyle style)
{
  char key[MAX_TEXT_BYTES] = { (char) ('0' + style) };
  PangoLayout *layout;

  g_strlcpy (key + 1, text, sizeof key - 1);
  layout = g_hash_table_lookup (self->layouts, key);
  if (!layout)
    {
      layout = make_layout (self, key + 1, style);
      g_hash_table_insert (self->layouts, g_strdup (key), layout);
    }
  return layout;
}

double
orr_pen_measure (OrrPen *self, const char *text, OrrTextStyle style)
{
  int width;

  pango_layout_get_size (get_layout (self, text, style), &width, NULL);
  return pango_units_to_double (width);
}

void
orr_pen_write (OrrPen *self, const char *text, OrrTextStyle style, OrrColor color, OrrSpot at, double align)
{
  PangoLayout *layout;
  PangoRectangle extent;

  if (!*text || !orr_pen_can_write (self))
    return;
  layout = get_layout (self, text, style);
  pango_layout_get_extents (layout, NULL, &extent);
  set_color (self, color);
  cairo_new_path (self->cr);
  cairo_move_to (self->cr, at.x - (extent.x + extent.width * align) / PANGO_SCALE,
                 at.y - extent.height / 2.0 / PANGO_SCALE);
  pango_cairo_show_layout (self->cr, layout);
}
