#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "render/orr-overlay-private.h"

#define EDGE 10 /* around legends */
#define MAX_CACHED 4000

static void
tag_clear (gpointer tag)
{
  g_free (((OrrTag *) tag)->text);
}

OrrOverlay *
orr_overlay_new (const char *font)
{
  OrrOverlay *self = g_new0 (OrrOverlay, 1);
  PangoFontDescription *description = pango_font_description_from_string (font ? font : "Cantarell, Sans");
  cairo_font_options_t *options = cairo_font_options_create ();

  self->fonts = pango_cairo_font_map_new ();
  self->context = pango_font_map_create_context (self->fonts);
  pango_context_set_font_description (self->context, description);
  pango_font_description_free (description);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_context_set_round_glyph_positions (self->context, FALSE);
  pango_cairo_context_set_font_options (self->context, options);
  cairo_font_options_destroy (options);
  self->images =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) cairo_surface_destroy);
  self->placements = orr_array_new (sizeof (OrrPlacement), NULL);
  self->bodies = orr_array_new (sizeof (OrrPlacement), NULL);
  self->panels = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  self->placed_panels = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  self->tags = orr_array_new (sizeof (OrrTag), tag_clear);
  self->placed_tags = orr_array_new (sizeof (OrrTag), tag_clear);
  self->sides = g_hash_table_new (NULL, NULL);
  return self;
}

void
orr_overlay_free (OrrOverlay *self)
{
  g_array_unref (self->placements);
  g_array_unref (self->bodies);
  g_ptr_array_unref (self->panels);
  g_ptr_array_unref (self->placed_panels);
  g_array_unref (self->tags);
  g_array_unref (self->placed_tags);
  g_hash_table_unref (self->sides);
  g_hash_table_unref (self->images);
  g_object_unref (self->context);
  g_object_unref (self->fonts);
  g_free (self);
}

void
orr_overlay_reserve_corner (OrrOverlay *self, double width, double height)
{
  self->corner_width = width;
  self->corner_height = height;
}

void
orr_overlay_add_panel (OrrOverlay *self, cairo_surface_t *image)
{
  g_ptr_array_add (self->panels, image);
}

void
orr_overlay_add_tag (OrrOverlay *self, const char *text, OrrVec pixel, double room, OrrColor color)
{
  g_array_append_vals (self->tags, &(OrrTag){ g_strdup (text), pixel, room, color }, 1);
}

void
orr_overlay_set_pace (OrrOverlay *self, gboolean moving, double haste)
{
  if (haste > self->haste)
    g_hash_table_remove_all (self->sides);
  self->moving = moving;
  self->haste = haste;
}

static guint64
hash_conditions (const OrrOverlay *self)
{
  return orr_hash_bytes (&self->scale, sizeof self->scale, self->theme->ground);
}

static OrrPlacement
measure (const OrrOverlay *self, cairo_surface_t *image)
{
  return (OrrPlacement){ .image = image,
                         .width = cairo_image_surface_get_width (image) / self->scale,
                         .height = cairo_image_surface_get_height (image) / self->scale,
                         .opacity = 1,
                         .actor = ORR_NONE };
}

OrrPlacement
orr_overlay_make_text (OrrOverlay *self, const char *text, OrrTextLook look)
{
  guint64 key = orr_hash_text (text, orr_hash_bytes (&look, sizeof look, hash_conditions (self)));
  cairo_surface_t *image = g_hash_table_lookup (self->images, &key);
  OrrPlacement placement;

  if (!image)
    g_hash_table_insert (self->images, g_memdup2 (&key, sizeof key),
                         image = orr_sprite_paint_text (self->context, self->theme, self->scale, text, look));
  placement = measure (self, image);
  placement.text = text;
  return placement;
}

static OrrPlacement
make_legend (OrrOverlay *self, const OrrLegend *legend)
{
  double max_height = floor (self->height / 16) * 16 - 2 * EDGE;
  guint64 key =
      orr_hash_bytes (legend->marks, legend->has_scale ? sizeof legend->marks : 0, hash_conditions (self));
  cairo_surface_t *image;

  key = orr_hash_text (legend->title, orr_hash_bytes (&max_height, sizeof max_height, key + legend->scale));

  for (guint i = 0; i < legend->entries->len; i++)
    key = orr_hash_text (g_array_index (legend->entries, OrrLegendEntry, i).label,
                         key + g_array_index (legend->entries, OrrLegendEntry, i).color);
  if (!(image = g_hash_table_lookup (self->images, &key)))
    g_hash_table_insert (
        self->images, g_memdup2 (&key, sizeof key),
        image = orr_sprite_paint_legend (self->context, self->theme, self->scale, legend, max_height));
  return measure (self, image);
}

/* Down the right edge, and on in further columns while they leave the scene half the width. Returns the width
 * that they take. */
double
orr_overlay_place_legends (OrrOverlay *self, const OrrStage *stage)
{
  double right = self->width - EDGE;
  double left = self->width;
  double y = EDGE;
  guint n_panels = self->placed_panels->len;

  for (guint i = 0; i < n_panels + stage->legends->len; i++)
    {
      OrrPlacement legend = i < n_panels ? measure (self, self->placed_panels->pdata[i])
                                         : make_legend (self, stage->legends->pdata[i - n_panels]);

      if (y > EDGE && y + legend.height > self->height - EDGE)
        {
          right = left - EDGE;
          y = EDGE;
        }
      legend.x = right - legend.width;
      legend.y = y;
      if (legend.x < self->width / 2 && i >= n_panels)
        break;
      g_array_append_val (self->placements, legend);
      left = MIN (left, legend.x);
      y += legend.height + EDGE;
    }
  return self->width - left;
}

void
orr_overlay_start (OrrOverlay *self, const OrrStage *stage, double width, double height, double scale)
{
  g_array_set_size (self->placements, 0);
  g_ptr_array_set_size (self->placed_panels, 0);
  while (self->panels->len > 0)
    g_ptr_array_add (self->placed_panels, g_ptr_array_steal_index (self->panels, 0));
  if (g_hash_table_size (self->images) > MAX_CACHED)
    g_hash_table_remove_all (self->images);
  self->theme = stage->in.theme;
  self->width = width;
  self->height = height;
  self->scale = scale;
}

guint32
orr_overlay_pick (const OrrOverlay *self, double x, double y)
{
  for (guint i = 0; i < self->placements->len; i++)
    {
      const OrrPlacement *box = &g_array_index (self->placements, OrrPlacement, i);

      if (x >= box->x && x < box->x + box->width && y >= box->y && y < box->y + box->height)
        return box->actor;
    }
  return ORR_NONE;
}

void
orr_overlay_fit_camera (OrrOverlay *self, const OrrStage *stage, guint32 actor, OrrCamera *camera,
                        double width, double height)
{
  g_autoptr (GArray) points = orr_stage_list_corners (stage, actor);

  orr_overlay_fit_points (self, stage, points, FALSE, camera, width, height);
}

void
orr_overlay_fit_points (OrrOverlay *self, const OrrStage *stage, GArray *points, gboolean close_up,
                        OrrCamera *camera, double width, double height)
{
  /* A lone model would otherwise fill the picture. */
  OrrVec least = { 3, 2, 0 };
  double share = CLAMP (MIN (width, height) / 560, 0.5, 1);
  OrrMargins margins = { 28, 28, 26, 34 };
  OrrBox bounds = points->len > 0 ? ORR_BOX_EMPTY : (OrrBox){ 0 };

  for (guint i = 0; i < points->len; i++)
    orr_box_add_point (&bounds, g_array_index (points, OrrVec, i));
  if (close_up && orr_vec_length (orr_box_get_size (bounds)) > 0)
    least = orr_vec_scale (least, MIN (orr_vec_length (orr_box_get_size (bounds)) / 4, 1));
  for (int side = -1; side <= 1 && orr_vec_length (orr_box_get_size (bounds)) < 2 * orr_vec_length (least);
       side += 2)
    {
      OrrVec point = orr_vec_madd (orr_box_get_center (bounds), least, side);

      g_array_append_val (points, point);
    }
  for (guint i = 0; i < orr_stage_count_authored (stage); i++)
    {
      const OrrActor *member = orr_stage_get_actor (stage, i);

      if (member->node && !member->is_spare && member->parent == ORR_NONE && !member->is_platform &&
          !member->cells)
        margins = (OrrMargins){ 70 * share, 70 * share, 60 * share, 76 * share };
    }
  orr_overlay_start (self, stage, width, height, self->scale > 0 ? self->scale : 1);
  margins.left = MAX (margins.left, self->corner_width + 2 * EDGE);
  margins.right = MAX (margins.right, orr_overlay_place_legends (self, stage) + 20);
  orr_camera_fit (camera, points, width, height, margins);
}
