#include "geometry/orr-plane.h"

#include "base/orr-number.h"

gboolean
orr_spot_parse (const char *text, OrrSpot *out)
{
  OrrSpan rest = orr_span_trim (orr_span (text));
  OrrSpan first = orr_span_split (&rest, ' ');
  OrrSpot spot;

  if (!orr_number_parse (first, &spot.x) || !orr_number_parse (orr_span_trim (rest), &spot.y))
    return FALSE;
  *out = (OrrSpot){ CLAMP (spot.x, -ORR_PLANE_LIMIT, ORR_PLANE_LIMIT),
                    CLAMP (spot.y, -ORR_PLANE_LIMIT, ORR_PLANE_LIMIT) };
  return TRUE;
}

char *
orr_spot_format (OrrSpot self)
{
  return g_strdup_printf ("%d %d", (int) round (CLAMP (self.x, -ORR_PLANE_LIMIT, ORR_PLANE_LIMIT)),
                          (int) round (CLAMP (self.y, -ORR_PLANE_LIMIT, ORR_PLANE_LIMIT)));
}

double
orr_polyline_measure (const GArray *path)
{
  const OrrSpot *spots = (const OrrSpot *) path->data;
  double length = 0;

  for (guint i = 1; i < path->len; i++)
    length += orr_spot_distance (spots[i - 1], spots[i]);
  return length;
}

double
orr_polyline_distance (const GArray *path, OrrSpot spot)
{
  const OrrSpot *spots = (const OrrSpot *) path->data;
  double least = INFINITY;

  for (guint i = 1; i < path->len; i++)
    {
      OrrSpot step = orr_spot_subtract (spots[i], spots[i - 1]);
      double along =
          orr_spot_dot (orr_spot_subtract (spot, spots[i - 1]), step) / MAX (orr_spot_dot (step, step), 1e-9);

      least =
          fmin (least, orr_spot_distance (spot, orr_spot_mix (spots[i - 1], spots[i], CLAMP (along, 0, 1))));
    }
  return least;
}

OrrSpot
orr_polyline_follow (const GArray *path, double fraction)
{
  const OrrSpot *spots = (const OrrSpot *) path->data;
  double left = orr_polyline_measure (path) * MAX (fraction, 0);

  for (guint i = 1; i < path->len; i++)
    {
      double length = orr_spot_distance (spots[i - 1], spots[i]);

      if (left < length)
        return orr_spot_mix (spots[i - 1], spots[i], left / length);
      left -= length;
    }
  return spots[path->len - 1];
}

/* They are apart only if an axis or the line itself separates them. */
gboolean
orr_area_meets_line (OrrArea self, OrrSpot from, OrrSpot to)
{
  OrrSpot normal;

  if (MAX (from.x, to.x) <= self.left || MIN (from.x, to.x) >= self.right || MAX (from.y, to.y) <= self.top ||
      MIN (from.y, to.y) >= self.bottom)
    return FALSE;
  normal = orr_spot_turn (orr_spot_subtract (to, from));
  return fabs (orr_spot_dot (normal, orr_spot_subtract (orr_area_middle (self), from))) <=
         orr_area_reach (self, normal);
}

gboolean
orr_area_meets_polyline (OrrArea self, const GArray *path)
{
  for (guint i = 1; i < path->len; i++)
    if (orr_area_meets_line (self, g_array_index (path, OrrSpot, i - 1), g_array_index (path, OrrSpot, i)))
      return TRUE;
  return FALSE;
}

double
orr_area_reach (OrrArea self, OrrSpot heading)
{
  return (fabs (heading.x) * (self.right - self.left) + fabs (heading.y) * (self.bottom - self.top)) / 2;
}
