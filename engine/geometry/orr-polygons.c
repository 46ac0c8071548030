#include "geometry/orr-polygons.h"

#include "base/orr-array.h"

OrrPolygons *
orr_polygons_new (void)
{
  OrrPolygons *self = g_new (OrrPolygons, 1);

  self->points = orr_array_new (sizeof (OrrVec), NULL);
  self->rings = g_array_set_size (orr_array_new (sizeof (guint32), NULL), 1);
  self->polygons = g_array_set_size (orr_array_new (sizeof (guint32), NULL), 1);
  return self;
}

void
orr_polygons_free (OrrPolygons *self)
{
  g_array_unref (self->points);
  g_array_unref (self->rings);
  g_array_unref (self->polygons);
  g_free (self);
}

static guint32
get_last (const GArray *starts)
{
  return g_array_index (starts, guint32, starts->len - 1);
}

gboolean
orr_polygons_end_ring (OrrPolygons *self)
{
  OrrVec *points = (OrrVec *) self->points->data;
  guint32 first = get_last (self->rings), end = first;
  gboolean is_ring;

  for (guint32 i = first; i < self->points->len; i++)
    if (end == first || !orr_vec_equal (points[i], points[end - 1]))
      points[end++] = points[i];
  if (end > first + 1 && orr_vec_equal (points[first], points[end - 1]))
    end--;
  is_ring = end - first >= 3;
  g_array_set_size (self->points, is_ring ? end : first);
  if (is_ring)
    g_array_append_val (self->rings, end);
  return is_ring;
}

gboolean
orr_polygons_end_polygon (OrrPolygons *self)
{
  guint32 end = self->rings->len - 1;

  if (end == get_last (self->polygons))
    return FALSE;
  g_array_append_val (self->polygons, end);
  return TRUE;
}

void
orr_polygons_drop_unfinished (OrrPolygons *self)
{
  g_array_set_size (self->rings, get_last (self->polygons) + 1);
  g_array_set_size (self->points, get_last (self->rings));
}

OrrVec
orr_polygons_get_area (const OrrPolygons *self, guint polygon)
{
  OrrIndexRange outline = orr_polygons_get_outline (self, polygon);
  const OrrVec *points = (const OrrVec *) self->points->data;
  OrrVec start = points[outline.first], sum = { 0 };

  for (guint i = outline.first + 1; i + 1 < outline.end; i++)
    sum =
        orr_vec_add (sum, orr_vec_cross (orr_vec_sub (points[i], start), orr_vec_sub (points[i + 1], start)));
  return orr_vec_scale (sum, 0.5);
}

OrrBox
orr_polygons_get_box (const OrrPolygons *self)
{
  OrrBox box = ORR_BOX_EMPTY;

  for (guint i = 0; i < self->points->len; i++)
    orr_box_add_point (&box, orr_polygons_get_point (self, i));
  return box;
}
