/* Cairo's own SVG turns text into outlines, so this writes what the plotter draws. */

#include "formats/figure/orr-plate.h"

#include "base/orr-output.h"
#include "model/orr-xml.h"

typedef struct
{
  GString *out;
  GString *filled; /* the path of the last element, if that is a fill alone; else empty */
} Svg;

static OrrDigits
format_length (double length)
{
  return orr_number_format_rounded (round (length * 100) / 100, 12);
}

static void
add_length (GString *out, const char *name, double length)
{
  orr_xml_append_attribute (out, name, format_length (length).text);
}

static void
add_color (GString *out, const char *name, OrrColor color)
{
  orr_xml_append_attribute (out, name, orr_color_format (color | 0xff).text);
}

static GString *
describe_path (cairo_t *cr)
{
  cairo_path_t *path = cairo_copy_path (cr);
  GString *out = g_string_new (NULL);

  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    {
      const cairo_path_data_t *step = &path->data[i];

      /* Cairo follows each closed figure with a move. */
      if (step->header.type == CAIRO_PATH_MOVE_TO && i + step->header.length == path->num_data)
        break;
      g_string_append_c (out, "MLCZ"[step->header.type]);
      for (int j = 1; j < step->header.length; j++)
        g_string_append_printf (out, "%s%s,%s", j > 1 ? " " : "", format_length (step[j].point.x).text,
                                format_length (step[j].point.y).text);
    }
  cairo_path_destroy (path);
  return out;
}

static void
add_stroke (GString *out, cairo_t *cr, OrrColor color)
{
  double dashes[2];

  add_color (out, "stroke", color);
  add_length (out, "stroke-width", cairo_get_line_width (cr));
  if (cairo_get_dash_count (cr) != G_N_ELEMENTS (dashes))
    return;
  cairo_get_dash (cr, dashes, NULL);
  g_string_append_printf (out, " stroke-dasharray=\"%s %s\"", format_length (dashes[0]).text,
                          format_length (dashes[1]).text);
}

/* A shape and its outline become one element, which an editor moves as one. */
static void
on_paint (gpointer data, cairo_t *cr, OrrColor color, gboolean is_stroke)
{
  Svg *self = data;
  g_autoptr (GString) path = describe_path (cr);

  if (is_stroke && self->filled->len > 0 && g_string_equal (path, self->filled))
    g_string_truncate (self->out, self->out->len - strlen ("/>\n"));
  else
    g_string_append_printf (self->out, "<path d=\"%s\"%s", path->str, is_stroke ? " fill=\"none\"" : "");
  if (is_stroke)
    add_stroke (self->out, cr, color);
  else
    add_color (self->out, "fill", color);
  g_string_append (self->out, "/>\n");
  g_string_assign (self->filled, is_stroke ? "" : path->str);
}

/* Text is anchored as it is aligned, so that it keeps its place in a reader with other fonts. */
static void
on_write (gpointer data, PangoLayout *layout, OrrColor color, OrrSpot at, double align)
{
  Svg *self = data;
  const PangoFontDescription *font = pango_layout_get_font_description (layout);

  g_string_truncate (self->filled, 0);
  g_string_append (self->out, "<text");
  add_length (self->out, "x", at.x);
  add_length (self->out, "y", at.y);
  if (pango_font_description_get_size (font) > 0)
    add_length (self->out, "font-size", pango_units_to_double (pango_font_description_get_size (font)));
  if (pango_font_description_get_weight (font) == PANGO_WEIGHT_BOLD)
    orr_xml_append_attribute (self->out, "font-weight", "bold");
  if (align > 0)
    orr_xml_append_attribute (self->out, "text-anchor", align < 1 ? "middle" : "end");
  add_color (self->out, "fill", color);
  orr_xml_append_text (g_string_append_c (self->out, '>'), pango_layout_get_text (layout));
  g_string_append (self->out, "</text>\n");
}

static GString *
make_head (OrrArea area, const char *title)
{
  GString *out =
      g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" version=\"1.1\" xml:space=\"preserve\"");
  double width = area.right - area.left, height = area.bottom - area.top;

  g_string_append_printf (out, " width=\"%spt\" height=\"%spt\" viewBox=\"%.0f %.0f %.0f %.0f\"",
                          format_length (width * ORR_PLATE_POINTS).text,
                          format_length (height * ORR_PLATE_POINTS).text, area.left, area.top, width, height);
  orr_xml_append_attribute (out, "font-family", ORR_PAPER_FONTS);
  add_length (out, "font-size", ORR_SMALL_SIZE);
  orr_xml_append_text (g_string_append (out, " stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>"),
                       title);
  g_string_append_printf (
      out, "</title>\n<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" fill=\"#ffffff\"/>\n",
      area.left, area.top, width, height);
  return out;
}

gboolean
orr_plate_write_svg (OrrPlate *self, const char *title, const char *path, OrrJob *job, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GString) filled = g_string_new (NULL);
  Svg svg = { out, filled };
  g_autoptr (GString) head =
      make_head (orr_plate_measure (self, &(OrrPlotterEcho){ on_paint, on_write, &svg }), title);

  g_string_append (g_string_prepend (out, head->str), "</svg>\n");
  return orr_job_check (job, error) && orr_output_save (path, out->str, out->len, error);
}
