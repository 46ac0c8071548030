#pragma once

#include "geometry/orr-vec.h"

/* Flat faces in space, which may be concave and have holes. A polygon's first ring is its outline. A ring
 * does not repeat its first point. */
typedef struct
{
  GArray *points;   /* OrrVec */
  GArray *rings;    /* guint32: where each starts among the points, and then where the last ends */
  GArray *polygons; /* the same, among the rings */
} OrrPolygons;

/* From @first up to, but not including, @end. */
typedef struct
{
  guint32 first, end;
} OrrIndexRange;

OrrPolygons *orr_polygons_new (void);
void orr_polygons_free (OrrPolygons *self);

/* Makes a ring of the points that are in none yet, without repeats. FALSE, and they are dropped, if that
 * leaves fewer than three. */
gboolean orr_polygons_end_ring (OrrPolygons *self);

/* The same for rings. FALSE if there are none. */
gboolean orr_polygons_end_polygon (OrrPolygons *self);

/* Drops the rings and points that are in no polygon yet. */
void orr_polygons_drop_unfinished (OrrPolygons *self);

/* The normal of its outline, as long as that is large. */
OrrVec orr_polygons_get_area (const OrrPolygons *self, guint polygon);
OrrBox orr_polygons_get_box (const OrrPolygons *self);

/* Reads a POLYGON, TRIANGLE, MULTIPOLYGON, POLYHEDRALSURFACE or TIN in well-known text. Without Z it lies at
 * height 0. The error says at which character it went wrong. */
OrrPolygons *orr_polygons_parse_wkt (const char *text, GError **error);

/* A MULTIPOLYGON Z, measured from @origin and rounded to millimetres. */
char *orr_polygons_format_wkt (const OrrPolygons *self, OrrVec origin);

static inline guint
orr_polygons_count (const OrrPolygons *self)
{
  return self->polygons->len - 1;
}

static inline OrrIndexRange
orr_polygons_get_rings (const OrrPolygons *self, guint polygon)
{
  return (OrrIndexRange){ g_array_index (self->polygons, guint32, polygon),
                          g_array_index (self->polygons, guint32, polygon + 1) };
}

static inline OrrIndexRange
orr_polygons_get_points (const OrrPolygons *self, guint ring)
{
  return (OrrIndexRange){ g_array_index (self->rings, guint32, ring),
                          g_array_index (self->rings, guint32, ring + 1) };
}

static inline OrrIndexRange
orr_polygons_get_outline (const OrrPolygons *self, guint polygon)
{
  return orr_polygons_get_points (self, orr_polygons_get_rings (self, polygon).first);
}

static inline OrrVec
orr_polygons_get_point (const OrrPolygons *self, guint point)
{
  return g_array_index (self->points, OrrVec, point);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPolygons, orr_polygons_free)
