#include "diagram/orr-plotter.h"

#include "base/orr-text.h"

#define LEAST_TEXT_ZOOM 0.3
#define MAX_LAYOUTS 2000
#define MAX_PRINTED 4096   /* characters on a line */
#define MAX_TEXT_BYTES 400 /* that are shaped, where a line is cut short anyway */

OrrPlotter *
orr_plotter_new (PangoContext *context)
{
  OrrPlotter *self = g_new0 (OrrPlotter, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Unhinted metrics keep text the same width at every zoom. */
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  self->context = context;
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  return self;
}

OrrPlotter *
orr_plotter_new_for_paper (void)
{
  OrrPlotter *self = orr_plotter_new (pango_font_map_create_context (pango_cairo_font_map_get_default ()));
  PangoFontDescription *font = pango_font_description_new ();

  pango_font_description_set_family_static (font, ORR_PAPER_FONTS);
  pango_font_description_set_absolute_size (font, ORR_SMALL_SIZE * PANGO_SCALE);
  pango_context_set_font_description (self->context, font);
  pango_font_description_free (font);
  self->is_on_paper = TRUE;
  self->paper = ORR_RGB (0xffffff);
  self->card = ORR_RGB (0xf7f7f7);
  self->line = self->faint = ORR_RGB (0x333333);
  self->ink = self->accent = self->error = self->glow = self->ready = ORR_RGB (0x000000);
  return self;
}

void
orr_plotter_free (OrrPlotter *self)
{
  g_hash_table_unref (self->layouts);
  g_object_unref (self->context);
  g_free (self);
}

void
orr_plotter_begin (OrrPlotter *self, cairo_t *cr, double zoom)
{
  if (g_hash_table_size (self->layouts) > MAX_LAYOUTS)
    g_hash_table_remove_all (self->layouts);
  self->cr = cr;
  self->zoom = zoom;
  self->inked = ORR_AREA_EMPTY;
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
}

void
orr_plotter_round (OrrPlotter *self, OrrArea area, double radius)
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
orr_plotter_circle (OrrPlotter *self, OrrSpot middle, double radius)
{
  cairo_new_path (self->cr);
  cairo_arc (self->cr, middle.x, middle.y, radius, 0, 2 * G_PI);
}

void
orr_plotter_follow (OrrPlotter *self, const GArray *path)
{
  cairo_new_path (self->cr);
  for (guint i = 0; i < path->len; i++)
    cairo_line_to (self->cr, g_array_index (path, OrrSpot, i).x, g_array_index (path, OrrSpot, i).y);
}

static void
set_color (OrrPlotter *self, OrrColor color)
{
  OrrColorParts parts = orr_color_split (color);

  cairo_set_source_rgba (self->cr, parts.red, parts.green, parts.blue, parts.alpha);
}

static void
note_path (OrrPlotter *self, OrrColor color, gboolean is_stroke)
{
  OrrArea area;

  if (!self->is_on_paper)
    return;
  cairo_path_extents (self->cr, &area.left, &area.top, &area.right, &area.bottom);
  self->inked = orr_area_join (self->inked, area);
  if (self->echo)
    self->echo->paint (self->echo->data, self->cr, color, is_stroke);
}

void
orr_plotter_fill (OrrPlotter *self, OrrColor color)
{
  set_color (self, color);
  cairo_fill_preserve (self->cr);
  note_path (self, color, FALSE);
}

void
orr_plotter_stroke (OrrPlotter *self, OrrColor color, double width, gboolean dashed)
{
  static const double dashes[] = { 4, 5 };

  set_color (self, color);
  cairo_set_line_width (self->cr, fmax (width, 0.8 / self->zoom));
  cairo_set_dash (self->cr, dashes, dashed && orr_plotter_can_write (self) ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_stroke_preserve (self->cr);
  note_path (self, color, TRUE);
}

gboolean
orr_plotter_can_write (const OrrPlotter *self)
{
  return self->zoom >= LEAST_TEXT_ZOOM;
}

static PangoLayout *
make_layout (OrrPlotter *self, OrrSpan text, OrrLettering style, int width)
{
  static const double sizes[] = { ORR_SMALL_SIZE, ORR_TITLE_SIZE, 9.5, ORR_SMALL_SIZE };
  PangoLayout *layout = pango_layout_new (self->context);
  PangoFontDescription *font = pango_font_description_new ();
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *valid = self->is_on_paper ? orr_text_dup_excerpt (text, MAX_PRINTED)
                                             : g_utf8_make_valid (text.start, text.end - text.start);

  if (style != ORR_LETTERING_PLAIN)
    pango_font_description_set_absolute_size (font, sizes[style] * PANGO_SCALE);
  pango_font_description_set_weight (font, style == ORR_LETTERING_TITLE || style == ORR_LETTERING_TINY
                                               ? PANGO_WEIGHT_BOLD
                                               : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  /* A search in a file does not find a word with a ligature. */
  if (self->is_on_paper || style == ORR_LETTERING_PLAIN)
    pango_attr_list_insert (attributes, pango_attr_font_features_new (self->is_on_paper ? "liga=0" : "tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, width);
  pango_layout_set_text (layout, valid, -1);
  return layout;
}

PangoLayout *
orr_plotter_shape (OrrPlotter *self, const char *text, OrrLettering style, double room)
{
  int width = self->is_on_paper || isinf (room) ? -1 : (int) fmax (room, 1) * PANGO_SCALE;
  int length = (int) strnlen (text, self->is_on_paper ? G_MAXINT : MAX_TEXT_BYTES);
  g_autofree char *key = g_strdup_printf ("%d %d %.*s", style, width, length, text);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, key);

  if (!layout)
    {
      layout = make_layout (self, (OrrSpan){ text, text + length }, style, width);
      g_hash_table_insert (self->layouts, g_steal_pointer (&key), layout);
    }
  return layout;
}

double
orr_layout_get_text_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_size (layout, &width, NULL);
  return pango_units_to_double (width);
}

void
orr_plotter_show (OrrPlotter *self, PangoLayout *layout, OrrColor color, OrrSpot at, double align)
{
  double baseline = pango_units_to_double (pango_layout_get_baseline (layout)), left, top;
  int size = pango_font_description_get_size (pango_layout_get_font_description (layout));
  PangoRectangle extent;

  pango_layout_get_extents (layout, NULL, &extent);
  left = at.x - extent.width * align / PANGO_SCALE;
  /* Fonts differ in the room that they claim above their letters, and a file may be read with any of them. */
  top = self->is_on_paper
            ? at.y + 0.34 * (size > 0 ? pango_units_to_double (size) : ORR_SMALL_SIZE) - baseline
            : at.y - extent.height / 2.0 / PANGO_SCALE;
  set_color (self, color);
  cairo_new_path (self->cr);
  cairo_move_to (self->cr, left - pango_units_to_double (extent.x), top);
  pango_cairo_show_layout (self->cr, layout);
  self->inked = orr_area_join (self->inked, (OrrArea){ left, top, left + pango_units_to_double (extent.width),
                                                       top + pango_units_to_double (extent.height) });
  if (self->echo)
    self->echo->write (self->echo->data, layout, color, (OrrSpot){ at.x, top + baseline }, align);
}

static PangoLayout *
shape_line (OrrPlotter *self, const char *text, OrrLettering style)
{
  return orr_plotter_shape (
      self, text, style, style == ORR_LETTERING_REMARK ? INFINITY : ORR_MAX_TEXT_WIDTH + ORR_LABEL_PADDING);
}

double
orr_plotter_measure (OrrPlotter *self, const char *text, OrrLettering style)
{
  return orr_layout_get_text_width (shape_line (self, text, style));
}

void
orr_plotter_write (OrrPlotter *self, const char *text, OrrLettering style, OrrColor color, OrrSpot at,
                   double align)
{
  if (*text && orr_plotter_can_write (self))
    orr_plotter_show (self, shape_line (self, text, style), color, at, align);
}
