#include "render/orr-panels.h"

#include "render/orr-overlay-private.h"

#include <glib/gi18n-lib.h>

#define WIDTH 204
#define PADDING 9
#define ROW 17
#define BREAK 9 /* between groups of rows */
#define SAMPLE 24
#define FONT 11

typedef struct
{
  cairo_t *cr;
  const OrrTheme *theme;
  PangoLayout *plain, *bold;
  double y;
} Card;

static cairo_surface_t *
make_blank (guint n_rows, guint n_breaks, double scale)
{
  return cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, (int) ceil (WIDTH * scale),
      (int) ceil ((n_rows * ROW + n_breaks * BREAK + 2 * PADDING - 2) * scale));
}

static PangoLayout *
make_layout (OrrOverlay *overlay, PangoWeight weight)
{
  PangoLayout *layout = orr_sprite_make_layout (overlay->context, "", FONT, weight);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  return layout;
}

static Card
card_start (cairo_surface_t *image, OrrOverlay *overlay, const OrrTheme *theme, double scale)
{
  Card self = { cairo_create (image), theme, make_layout (overlay, PANGO_WEIGHT_NORMAL),
                make_layout (overlay, PANGO_WEIGHT_BOLD), PADDING };

  cairo_scale (self.cr, scale, scale);
  orr_cairo_add_rounded_box (self.cr, 0, 0, WIDTH, cairo_image_surface_get_height (image) / scale, 9);
  orr_cairo_set_color (self.cr, theme->label | 0xff);
  cairo_fill (self.cr);
  return self;
}

static void
card_finish (Card *self)
{
  cairo_surface_flush (cairo_get_target (self->cr));
  cairo_destroy (self->cr);
  g_object_unref (self->plain);
  g_object_unref (self->bold);
}

/* A name that is too long gives way to its value. */
static void
add_row (Card *self, gboolean is_title, double indent, const char *name, const char *value)
{
  PangoLayout *layout = is_title ? self->bold : self->plain;
  int width;

  pango_layout_set_width (layout, -1);
  pango_layout_set_text (layout, value, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  cairo_move_to (self->cr, WIDTH - PADDING - width, self->y);
  orr_cairo_set_color (self->cr, self->theme->ink);
  pango_cairo_show_layout (self->cr, layout);

  pango_layout_set_width (layout, (int) MAX (WIDTH - 2 * PADDING - indent - width - 4, 0) * PANGO_SCALE);
  pango_layout_set_text (layout, name, -1);
  cairo_move_to (self->cr, PADDING + indent, self->y);
  orr_cairo_set_color (self->cr, is_title ? self->theme->ink : self->theme->dim_ink);
  pango_cairo_show_layout (self->cr, layout);
  self->y += ROW;
}

static void
add_break (Card *self)
{
  cairo_rectangle (self->cr, PADDING, self->y + 3, WIDTH - 2 * PADDING, 1);
  orr_cairo_set_color (self->cr, orr_color_with_alpha (self->theme->ink, 0.12));
  cairo_fill (self->cr);
  self->y += BREAK;
}

/* Thousands are set apart by thin spaces, which no language reads as a decimal mark. */
static void
add_count (Card *self, double indent, const char *name, guint64 count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%" G_GUINT64_FORMAT, count);
  for (gssize i = (gssize) text->len - 3; i > 0; i -= 3)
    g_string_insert (text, i, "\u202f");
  add_row (self, FALSE, indent, name, text->str);
}

static void
add_time (Card *self, gboolean is_title, const char *name, double ms)
{
  g_autofree char *text = g_strdup_printf (_("%.*f ms"), ms < 1 ? 2 : 1, ms);

  add_row (self, is_title, 0, name, text);
}

static char *
describe_quality (const OrrShot *shot)
{
  if (shot->coarseness > 0)
    return g_strdup_printf (_("%.0f%% resolution"), 100 * (1 - shot->coarseness));
  if (shot->haste > 0)
    return g_strdup (shot->haste < 1 ? _("Less detail") : _("Least detail"));
  return g_strdup (shot->smooth ? _("Full") : _("No antialiasing"));
}

cairo_surface_t *
orr_panel_new_statistics (double scale)
{
  return make_blank (11, 2, scale);
}

void
orr_panel_paint_statistics (cairo_surface_t *panel, OrrOverlay *overlay, const OrrTheme *theme,
                            const OrrShot *shot, const OrrDrawCounts *counts)
{
  const char *methods[] = {
    [ORR_CULL_AUTOMATIC] =
        _("Automatic"), [ORR_CULL_NONE] = _("None"), [ORR_CULL_SPHERES] =
                                                           _("Spheres"), [ORR_CULL_BOXES] =
                                                                              _("Boxes"), [ORR_CULL_OCTREE] =
                                                                                               _("Octree") };
  g_autofree char *uploaded = g_format_size (counts->uploaded);
  g_autofree char *quality = describe_quality (shot);
  Card card = card_start (panel, overlay, theme, shot->scale);

  add_time (&card, TRUE, _("Frame"), counts->cull_ms + counts->draw_ms);
  add_time (&card, FALSE, _("Refit and cull"), counts->cull_ms);
  add_time (&card, FALSE, _("Draw"), counts->draw_ms);
  add_break (&card);
  add_count (&card, 0, _("Models drawn"), counts->drawn);
  add_count (&card, 0, _("Culled"), counts->culled);
  add_count (&card, 0, _("Tests"), counts->tests);
  add_count (&card, 0, _("Draw calls"), counts->calls);
  add_count (&card, 0, _("Triangles"), counts->triangles);
  add_row (&card, FALSE, 0, _("Uploaded"), uploaded);
  add_break (&card);
  add_row (&card, FALSE, 0, _("Culling"), methods[shot->culling]);
  add_row (&card, FALSE, 0, _("Quality"), quality);
  card_finish (&card);
}

/* At the start of the row to come. */
static void
add_sample (Card *self, OrrLineStyle style)
{
  cairo_move_to (self->cr, PADDING, self->y + 8);
  cairo_rel_line_to (self->cr, SAMPLE - 3, 0);
  cairo_set_dash (self->cr, (double[]){ style.dash, style.gap }, style.gap > 0 ? 2 : 0, 0);
  cairo_set_line_width (self->cr, ceilf (style.width));
  orr_cairo_set_color (self->cr, style.color);
  cairo_stroke (self->cr);
}

static void
add_verdicts (Card *self, OrrShown shown, const OrrSurveyCounts *counts)
{
  const char *names[] = { [ORR_CONTAINED] = _("Contained"), [ORR_OVERLAPPING] =
                                                                 _("Overlapping"), [ORR_DISJOINT] =
                                                                                        _("Disjoint") };

  add_row (self, TRUE, 0,
           !(shown & ORR_SHOW_REGIONS) ? _("Bounds tested")
                                       : shown & ORR_SHOW_BOUNDS
           ? _("Bounds and regions tested")
           : _("Regions tested"), "");
  for (OrrOverlap verdict = ORR_CONTAINED + 1; verdict-- > ORR_DISJOINT;)
    {
      add_sample (self, orr_survey_get_verdict_style (self->theme, verdict));
      add_count (self, SAMPLE + 4, names[verdict], counts->n_tested[verdict]);
    }
  add_count (self, 0, _("Outlined here"), counts->n_drawn);
}

cairo_surface_t *
orr_panel_new_key (OrrOverlay *overlay, const OrrTheme *theme, const OrrShot *shot,
                   const OrrSurveyCounts *counts)
{
  gboolean has_bounds = (shot->shown & (ORR_SHOW_BOUNDS | ORR_SHOW_REGIONS)) != 0;
  cairo_surface_t *panel = make_blank ((has_bounds ? 5 : 0) + (shot->culling_view ? 2 : 0),
                                       has_bounds && shot->culling_view, shot->scale);
  Card card = card_start (panel, overlay, theme, shot->scale);

  if (has_bounds)
    add_verdicts (&card, shot->shown, counts);
  if (has_bounds && shot->culling_view)
    add_break (&card);
  if (shot->culling_view)
    {
      add_sample (&card, orr_survey_get_frustum_style (theme));
      add_row (&card, FALSE, SAMPLE + 4, _("The view that culls"), "");
      add_sample (&card, (OrrLineStyle){ orr_color_with_alpha (theme->dim_ink, 0.25), 10, 1, 0 });
      add_row (&card, FALSE, SAMPLE + 4, _("What it drops"), "");
    }
  card_finish (&card);
  return panel;
}
