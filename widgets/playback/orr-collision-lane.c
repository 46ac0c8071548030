#include "orr-collision-lane.h"

#include "orr-compat.h"
#include "render/orr-sprite.h"

#include <glib/gi18n.h>

#define LEFT ORR_LANES_NAME_WIDTH
#define MIDDLE (ORR_LANES_HEADER + ORR_COLLISION_LANE_HEIGHT / 2.0)
#define SIGN 5.5 /* half its width */

typedef struct
{
  const OrrCollisions *results;
  const OrrLanes *lanes;
  cairo_t *cr;
} Painter;

int
orr_collision_lane_get_height (OrrFinder *finder)
{
  const OrrCollisions *results = finder ? orr_finder_get_results (finder) : NULL;

  return results && results->found->len > 0 ? ORR_COLLISION_LANE_HEIGHT : 0;
}

void
orr_collision_paint_sign (cairo_t *cr, gboolean is_near, double x, double y)
{
  if (is_near)
    {
      cairo_move_to (cr, x, y - SIGN + 1);
      cairo_line_to (cr, x + SIGN - 0.5, y + SIGN - 1.5);
      cairo_line_to (cr, x - SIGN + 0.5, y + SIGN - 1.5);
      cairo_close_path (cr);
      cairo_set_line_width (cr, 1.5);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      cairo_stroke (cr);
      return;
    }
  cairo_move_to (cr, x, y - SIGN - 1);
  cairo_line_to (cr, x + SIGN, y);
  cairo_line_to (cr, x, y + SIGN + 1);
  cairo_line_to (cr, x - SIGN, y);
  cairo_fill (cr);
}

/* Far outside the view, places are all alike. */
static double
locate (const OrrLanes *lanes, OrrTime time)
{
  return round (CLAMP (orr_lanes_get_x (lanes, time), 0, lanes->width + 4 * SIGN));
}

/* Bars that overlap are drawn as one, and a sign only where it has room, so the cost goes by the width. */
static void
paint_kind (const Painter *self, gboolean is_near, OrrColor color)
{
  double height = is_near ? 2 : 6;
  double barred = 0, signed_until = 0;

  orr_cairo_set_color (self->cr, color);
  for (guint i = 0; i < self->results->found->len; i++)
    {
      const OrrCollision *collision = orr_collisions_get (self->results, i);
      double begin = locate (self->lanes, collision->begin);
      double end = MAX (locate (self->lanes, collision->end), begin + 1);

      if ((collision->clearance > 0) != is_near)
        continue;
      if (begin >= signed_until)
        {
          orr_collision_paint_sign (self->cr, is_near, begin, MIDDLE);
          signed_until = begin + 2 * SIGN + 2;
          barred = MAX (barred, is_near ? begin + 3 : 0);
        }
      if (end <= barred)
        continue;
      cairo_rectangle (self->cr, MAX (begin, barred), MIDDLE - height / 2, end - MAX (begin, barred), height);
      cairo_fill (self->cr);
      barred = end;
    }
}

static void
fill (const Painter *self, OrrColor color, double x, double y, double width, double height)
{
  orr_cairo_set_color (self->cr, color);
  cairo_rectangle (self->cr, x, y, width, height);
  cairo_fill (self->cr);
}

static void
paint_choice (const Painter *self, const OrrCollision *collision)
{
  double begin = locate (self->lanes, collision->begin) - SIGN - 3;
  double end = MAX (locate (self->lanes, collision->end) + 3, begin + 2 * SIGN + 6);

  fill (self, orr_color_with_alpha (self->lanes->accent, 0.25), begin, ORR_LANES_HEADER + 1, end - begin,
        ORR_COLLISION_LANE_HEIGHT - 3);
}

static void
paint_title (const Painter *self, PangoLayout *layout, gboolean is_stale)
{
  int height;

  pango_layout_set_text (layout, is_stale ? _("Collisions (old)") : _("Collisions"), -1);
  pango_layout_set_width (layout, (LEFT - 20) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, NULL, &height);
  cairo_move_to (self->cr, 12, round (MIDDLE - height / 2.0));
  orr_cairo_set_color (self->cr, orr_color_with_alpha (self->lanes->ink, is_stale ? 0.6 : 0.9));
  pango_cairo_show_layout (self->cr, layout);
}

void
orr_collision_lane_paint (OrrFinder *finder, const OrrLanes *lanes, GtkWidget *widget, cairo_t *cr,
                          PangoLayout *layout)
{
  Painter painter = { orr_finder_get_results (finder), lanes, cr };
  gboolean is_stale = orr_finder_is_stale (finder);
  OrrColor faded = orr_color_mix (lanes->background, lanes->ink, 0.35);

  fill (&painter, lanes->background, 0, ORR_LANES_HEADER, lanes->width, ORR_COLLISION_LANE_HEIGHT);
  fill (&painter, orr_color_with_alpha (lanes->ink, 0.12), 0,
        ORR_LANES_HEADER + ORR_COLLISION_LANE_HEIGHT - 1, lanes->width, 1);
  paint_title (&painter, layout, is_stale);
  cairo_rectangle (cr, LEFT - SIGN - 3, ORR_LANES_HEADER, orr_lanes_get_track_width (lanes) + 2 * (SIGN + 3),
                   ORR_COLLISION_LANE_HEIGHT);
  cairo_clip (cr);
  if (orr_finder_get_chosen (finder) != ORR_NONE)
    paint_choice (&painter, orr_collisions_get (painter.results, orr_finder_get_chosen (finder)));
  paint_kind (&painter, TRUE, is_stale ? faded : orr_widget_get_named_color (widget, "warning_color"));
  paint_kind (&painter, FALSE, is_stale ? faded : orr_widget_get_named_color (widget, "error_color"));
}

/* Infinite for a miss. Of the signs in a crowd, that of the first contact is the one on top. */
static double
measure_miss (const OrrCollision *collision, const OrrLanes *lanes, double x)
{
  double begin = orr_lanes_get_x (lanes, collision->begin);

  if (x < begin - SIGN - 2 || x > MAX (orr_lanes_get_x (lanes, collision->end), begin + SIGN) + 2)
    return INFINITY;
  return collision->clearance == 0 && fabs (x - begin) <= SIGN ? 0 : fabs (x - begin) + 1;
}

guint
orr_collision_lane_pick (OrrFinder *finder, const OrrLanes *lanes, double x, double y)
{
  const OrrCollisions *results = orr_finder_get_results (finder);
  guint picked = ORR_NONE;
  double nearest = INFINITY;

  if (x < LEFT - SIGN - 2 || y < ORR_LANES_HEADER ||
      y >= ORR_LANES_HEADER + orr_collision_lane_get_height (finder))
    return ORR_NONE;
  for (guint i = 0; i < results->found->len; i++)
    {
      double miss = measure_miss (orr_collisions_get (results, i), lanes, x);

      if (miss < nearest)
        {
          nearest = miss;
          picked = i;
        }
    }
  return picked;
}

char *
orr_collision_lane_describe (OrrFinder *finder, const OrrLanes *lanes, double x, double y)
{
  const OrrCollisions *results = orr_finder_get_results (finder);
  guint picked = orr_collision_lane_pick (finder, lanes, x, y);
  const OrrCollision *collision = picked != ORR_NONE ? orr_collisions_get (results, picked) : NULL;
  g_autofree char *what = collision ? orr_collision_describe (collision) : NULL;
  g_autofree char *length = collision ? orr_collision_describe_length (collision) : NULL;
  guint n_others = 0;
  GString *text;

  if (!collision)
    return NULL;
  for (guint i = 0; i < results->found->len; i++)
    n_others += i != picked && isfinite (measure_miss (orr_collisions_get (results, i), lanes, x));
  text = g_string_new (NULL);
  g_string_printf (text, "%s\n%s, %s", what, orr_time_format (collision->begin).text, length);
  if (n_others > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("%'u more is here", "%'u more are here", n_others), n_others);
  return g_string_free (text, FALSE);
}
