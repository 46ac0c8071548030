#include "render/orr-overlay-private.h"

#define FONT 15
#define EDGE 10
#define PAD_X 10
#define PAD_Y 4

void
orr_overlay_stamp (OrrOverlay *self, const char *text, cairo_surface_t *picture)
{
  g_autoptr (PangoLayout) layout = orr_sprite_make_layout (self->context, text, FONT, PANGO_WEIGHT_BOLD);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  cairo_t *cr = cairo_create (picture);
  int width, height;
  double scale;

  /* Figures of one width hold still as they count. */
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);
  width += 2 * PAD_X;
  height += 2 * PAD_Y;
  scale = self->scale * MIN (1, self->width / 2 / (width + EDGE));
  cairo_translate (cr, round (EDGE * scale),
                   cairo_image_surface_get_height (picture) - round ((EDGE + height) * scale));
  cairo_scale (cr, scale, scale);
  orr_cairo_add_rounded_box (cr, 0, 0, width, height, 7);
  orr_cairo_set_color (cr, self->theme->label | 0xff);
  cairo_fill (cr);
  cairo_move_to (cr, PAD_X, PAD_Y);
  orr_cairo_set_color (cr, self->theme->ink);
  pango_cairo_show_layout (cr, layout);
  cairo_destroy (cr);
  cairo_surface_flush (picture);
}
