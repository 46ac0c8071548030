#include "render/orr-sprite.h"

#define LEGEND_PADDING 9
#define LEGEND_ROW 17
#define LEGEND_FONT 11
#define SWATCH 12
#define SCALE_ROWS ORR_SCALE_MARKS

static const struct
{
  int size;
  PangoWeight weight;
  int pad_x, pad_y;
} styles[] = {
  [ORR_TEXT_NAME] = { 12, PANGO_WEIGHT_BOLD, 6, 1 },
  [ORR_TEXT_DETAIL] = { 11, PANGO_WEIGHT_NORMAL, 5, 0 },
  [ORR_TEXT_PLATFORM] = { 13, PANGO_WEIGHT_BOLD, 6, 1 },
  [ORR_TEXT_MESSAGE] = { 11, PANGO_WEIGHT_BOLD, 7, 1 },
  [ORR_TEXT_CAPTION] = { 11, PANGO_WEIGHT_NORMAL, 4, 0 },
  [ORR_TEXT_ANIMATION] = { 18, PANGO_WEIGHT_BOLD, 4, 2 },
  [ORR_TEXT_TAG] = { 12, PANGO_WEIGHT_BOLD, 9, 3 },
};

void
orr_cairo_set_color (cairo_t *cr, OrrColor color)
{
  OrrColorParts parts = orr_color_split (color);

  cairo_set_source_rgba (cr, parts.red, parts.green, parts.blue, parts.alpha);
}

void
orr_cairo_add_rounded_box (cairo_t *cr, double x, double y, double width, double height, double radius)
{
  radius = MIN (radius, MIN (width, height) / 2);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + width - radius, y + radius, radius, -G_PI / 2, 0);
  cairo_arc (cr, x + width - radius, y + height - radius, radius, 0, G_PI / 2);
  cairo_arc (cr, x + radius, y + height - radius, radius, G_PI / 2, G_PI);
  cairo_arc (cr, x + radius, y + radius, radius, G_PI, 3 * G_PI / 2);
  cairo_close_path (cr);
}

PangoLayout *
orr_sprite_make_layout (PangoContext *context, const char *text, int size, PangoWeight weight)
{
  PangoLayout *layout = pango_layout_new (context);
  PangoFontDescription *font = pango_font_description_copy (pango_context_get_font_description (context));

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font, weight);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static cairo_t *
start_image (double width, double height, double scale)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) ceil (width * scale),
                                                       (int) ceil (height * scale));
  cairo_t *cr = cairo_create (image);

  cairo_surface_destroy (image);
  cairo_scale (cr, scale, scale);
  return cr;
}

static cairo_surface_t *
finish_image (cairo_t *cr)
{
  cairo_surface_t *image = cairo_surface_reference (cairo_get_target (cr));

  cairo_destroy (cr);
  cairo_surface_flush (image);
  return image;
}

cairo_surface_t *
orr_sprite_paint_text (PangoContext *context, const OrrTheme *theme, double scale, const char *text,
                       OrrTextLook look)
{
  g_autoptr (PangoLayout) layout = orr_sprite_make_layout (
      context, text, look.size ? look.size : styles[look.style].size, styles[look.style].weight);
  OrrColor ink = look.style == ORR_TEXT_NAME ? theme->ink
                 : look.style == ORR_TEXT_MESSAGE || look.style == ORR_TEXT_TAG
                     ? orr_color_get_ink (look.color)
                 : look.color ? look.color
                              : theme->dim_ink;
  int pad_x = styles[look.style].pad_x;
  int pad_y = styles[look.style].pad_y;
  PangoRectangle extent;
  cairo_t *cr;

  pango_layout_set_width (layout, look.width * PANGO_SCALE);
  pango_layout_set_height (layout, -look.n_lines);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_extents (layout, NULL, &extent);
  cr = start_image (extent.width + 2 * pad_x, extent.height + 2 * pad_y, scale);
  if (look.style == ORR_TEXT_ANIMATION)
    {
      /* An outline, in place of a card, lets the scene show between the letters. */
      cairo_move_to (cr, pad_x - extent.x, pad_y);
      pango_cairo_layout_path (cr, layout);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      cairo_set_line_width (cr, 4);
      orr_cairo_set_color (cr, orr_color_get_ink (ink));
      cairo_stroke (cr);
    }
  else if (look.style == ORR_TEXT_TAG)
    {
      orr_cairo_add_rounded_box (cr, 1, 1, extent.width + 2 * pad_x - 2, extent.height + 2 * pad_y - 2, 10);
      orr_cairo_set_color (cr, look.color);
      cairo_fill_preserve (cr);
      cairo_set_line_width (cr, 1.5);
      orr_cairo_set_color (cr, theme->label | 0xff);
      cairo_stroke (cr);
    }
  else
    {
      orr_cairo_add_rounded_box (cr, 0, 0, extent.width + 2 * pad_x, extent.height + 2 * pad_y,
                                 look.style == ORR_TEXT_MESSAGE ? 9 : 5);
      orr_cairo_set_color (cr, look.style == ORR_TEXT_MESSAGE ? look.color : theme->label);
      cairo_fill (cr);
    }
  cairo_move_to (cr, pad_x - extent.x, pad_y);
  orr_cairo_set_color (cr, ink);
  pango_cairo_show_layout (cr, layout);
  return finish_image (cr);
}

/* The rows of a legend: the marks of its scale from high to low, if it has one, and then its entries. */
static GPtrArray *
lay_out_rows (PangoContext *context, const OrrLegend *legend, int *widest)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = SCALE_ROWS - 1; legend->has_scale && i >= 0; i--)
    g_ptr_array_add (rows,
                     orr_sprite_make_layout (context, orr_number_format_rounded (legend->marks[i], 6).text,
                                             LEGEND_FONT, PANGO_WEIGHT_NORMAL));
  for (guint i = 0; i < legend->entries->len; i++)
    g_ptr_array_add (rows, orr_sprite_make_layout (context,
                                                   g_array_index (legend->entries, OrrLegendEntry, i).label,
                                                   LEGEND_FONT, PANGO_WEIGHT_NORMAL));
  for (guint i = 0; i < rows->len; i++)
    {
      int width;

      pango_layout_get_pixel_size (rows->pdata[i], &width, NULL);
      *widest = MAX (*widest, width);
    }
  return rows;
}

static void
paint_swatch (cairo_t *cr, const OrrTheme *theme, double x, double y, double height)
{
  orr_cairo_add_rounded_box (cr, x + 0.5, y + 2.5, SWATCH, height, 3);
  cairo_fill_preserve (cr);
  cairo_set_line_width (cr, 1);
  orr_cairo_set_color (cr, orr_color_with_alpha (theme->ink, 0.3));
  cairo_stroke (cr);
}

static void
paint_scale (cairo_t *cr, const OrrTheme *theme, const OrrLegend *legend, double x, double y)
{
  cairo_pattern_t *gradient =
      cairo_pattern_create_linear (0, y + LEGEND_ROW * (SCALE_ROWS - 0.5), 0, y + LEGEND_ROW * 0.5);

  for (int stop = 0; stop <= 10; stop++)
    {
      OrrColorParts parts = orr_color_split (orr_scale_get_color (legend->scale, stop / 10.0));

      cairo_pattern_add_color_stop_rgb (gradient, stop / 10.0, parts.red, parts.green, parts.blue);
    }
  cairo_set_source (cr, gradient);
  cairo_pattern_destroy (gradient);
  paint_swatch (cr, theme, x, y, LEGEND_ROW * (SCALE_ROWS - 1) + SWATCH);
}

cairo_surface_t *
orr_sprite_paint_legend (PangoContext *context, const OrrTheme *theme, double scale, const OrrLegend *legend,
                         double max_height)
{
  const guint max_columns = 3;
  const double top = LEGEND_PADDING + LEGEND_ROW + 2;
  int widest = 0;
  g_autoptr (GPtrArray) rows = lay_out_rows (context, legend, &widest);
  g_autoptr (PangoLayout) title =
      orr_sprite_make_layout (context, legend->title, LEGEND_FONT, PANGO_WEIGHT_BOLD);
  guint n_marks = legend->has_scale ? SCALE_ROWS : 0;
  guint fitting = (guint) MAX (SCALE_ROWS, (max_height - top - LEGEND_PADDING) / LEGEND_ROW);
  guint n_columns = CLAMP ((rows->len + fitting - 1) / fitting, 1, max_columns);
  guint per_column = CLAMP ((rows->len + n_columns - 1) / n_columns, MAX (n_marks, 1), fitting);
  guint n_shown = MIN (rows->len, per_column * n_columns);
  double column_width = SWATCH + 7 + widest + LEGEND_PADDING;
  double width, height;
  int title_width;
  cairo_t *cr;

  pango_layout_set_width (title, 170 * PANGO_SCALE);
  pango_layout_set_ellipsize (title, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_get_pixel_size (title, &title_width, NULL);
  width = LEGEND_PADDING + MAX (n_columns * column_width, title_width + LEGEND_PADDING);
  height = top + per_column * LEGEND_ROW + LEGEND_PADDING - 2;
  cr = start_image (width, height, scale);
  orr_cairo_add_rounded_box (cr, 0, 0, width, height, 9);
  orr_cairo_set_color (cr, theme->label);
  cairo_fill (cr);
  cairo_move_to (cr, LEGEND_PADDING, LEGEND_PADDING - 1);
  orr_cairo_set_color (cr, theme->ink);
  pango_cairo_show_layout (cr, title);
  if (legend->has_scale)
    paint_scale (cr, theme, legend, LEGEND_PADDING, top);
  for (guint i = 0; i < n_shown; i++)
    {
      /* Where not all fit, those shown are spread over the whole, and the last two are kept. */
      guint row = n_shown == rows->len || i + 2 >= n_shown ? rows->len - (n_shown - i)
                                                           : i * (rows->len - 2) / (n_shown - 2);
      guint column = i / per_column;
      double x = LEGEND_PADDING + column * column_width;
      double y = top + i % per_column * LEGEND_ROW;

      if (row >= n_marks)
        {
          orr_cairo_set_color (cr, g_array_index (legend->entries, OrrLegendEntry, row - n_marks).color);
          paint_swatch (cr, theme, x, y, SWATCH);
        }
      cairo_move_to (cr, x + SWATCH + 7, y + 1);
      orr_cairo_set_color (cr, theme->dim_ink);
      pango_cairo_show_layout (cr, rows->pdata[row]);
    }
  return finish_image (cr);
}
