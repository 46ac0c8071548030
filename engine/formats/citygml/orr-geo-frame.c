#include "formats/citygml/orr-geo-frame.h"

#include <glib/gi18n-lib.h>

/* Of WGS 84. Other ellipsoids differ by millimetres across a city. */
#define EARTH_RADIUS 6378137.0
#define ECCENTRICITY_SQUARED 0.00669437999014

#define SURVEY_FOOT (1200.0 / 3937)

/* No building has edges as short as this in metres, nor as long in degrees. */
#define MAX_STRIDE_IN_DEGREES 0.003

/* Tiles of one region share an origin. Farther apart, they are unrelated, or in different systems. */
#define MAX_SHARED_DISTANCE 100e3

typedef struct
{
  guint first, last;
} Codes;

/* EPSG codes. */
/* clang-format off */
static const Codes geographic[] = { { 4001, 4999 }, { 6318, 6319 }, { 6349, 6349 }, { 6667, 6668 }, { 6697, 6697 }, { 7843, 7844 }, { 0 } };
static const Codes geocentric[] = { { 4328, 4328 }, { 4936, 4936 }, { 4978, 4978 }, { 0 } };
static const Codes mercator[] = { { 3857, 3857 }, { 900913, 900913 }, { 0 } };
static const Codes in_feet[] = { { 2222, 2289 }, { 2867, 2930 }, { 3417, 3438 }, { 6539, 6539 }, { 0 } };
static const Codes utm[] = { { 3038, 3051 }, { 5554, 5556 }, { 25828, 25838 }, { 26901, 26923 }, { 32601, 32660 }, { 32701, 32760 }, { 0 } };
static const Codes north_first[] = {
  { 2176, 2180 }, { 2193, 2193 }, { 2443, 2461 }, { 3006, 3018 }, { 3034, 3035 }, { 3059, 3059 }, { 3126, 3138 },
  { 3301, 3301 }, { 3346, 3346 }, { 3873, 3885 }, { 4491, 4554 }, { 5105, 5130 }, { 5179, 5188 }, { 5845, 5857 },
  { 6669, 6687 }, { 10162, 10174 }, { 30161, 30179 }, { 31254, 31259 }, { 31287, 31287 }, { 0 },
};
static const Codes gauss_krueger[] = { { 31466, 31469 }, { 0 } };
/* clang-format on */

static gboolean
is_among (guint code, const Codes *codes)
{
  for (; codes->first; codes++)
    if (code >= codes->first && code <= codes->last)
      return TRUE;
  return FALSE;
}

/* The first number after "EPSG" that is no version. In a compound name, that is the horizontal system. */
static guint
find_code (const char *system)
{
  for (const char *p = strcasestr (system, "EPSG"); p && *p; p++)
    if (strspn (p, "0123456789") >= 4)
      return (guint) MIN (g_ascii_strtoull (p, NULL, 10), G_MAXUINT);
  return 0;
}

static OrrGeoUnits
find_units (const char *system, const OrrGeoEvidence *evidence)
{
  OrrBox box = evidence->box;
  guint code = find_code (system);
  double x = fmax (fabs (box.min.x), fabs (box.max.x)), y = fmax (fabs (box.min.y), fabs (box.max.y));
  gboolean is_named = is_among (code, geographic) || strstr (system, "CRS84");

  /* A house that was drawn about the origin may still claim to be in degrees. */
  if (fmax (x, y) <= 180 && fmin (x, y) <= 90 &&
      (is_named ? evidence->stride < 0.1 : evidence->stride > 0 && evidence->stride < MAX_STRIDE_IN_DEGREES))
    return ORR_GEO_DEGREES;
  return is_among (code, mercator)  ? ORR_GEO_MERCATOR
         : is_among (code, in_feet) ? ORR_GEO_FEET
                                    : ORR_GEO_METRES;
}

/* Only the long forms of a name promise EPSG's order, which is latitude first. */
static gboolean
is_latitude_first (const char *system, const OrrGeoEvidence *evidence, OrrLosses *remarks)
{
  OrrVec middle = orr_box_get_center (evidence->box);
  gboolean is_first = evidence->handedness <= 0;

  if (fmax (fabs (middle.x), fabs (middle.y)) > 90)
    return fabs (middle.y) > 90;
  if (strstr (system, "CRS84") ||
      (find_code (system) && (strcasestr (system, "def:crs") || strstr (system, "def/crs"))))
    return !strstr (system, "CRS84");
  orr_losses_add (remarks, is_first
                  ? _("The order of the axes is not stated, and latitude is taken to be first")
                  : _("The order of the axes is not stated, and longitude is taken to be first"), NULL);
  return is_first;
}

/* Files in a system that has its northing first are written both ways. Exchanging two axes turns solids
 * inside out, which tells. */
static gboolean
is_northing_first (const char *system, const OrrGeoEvidence *evidence)
{
  OrrVec middle = orr_box_get_center (evidence->box);
  guint code = find_code (system);

  if (is_among (code, utm) || strstr (system, "UTM"))
    return middle.x > 1e6 && middle.y > 1e5 && middle.y < 1e6;
  if (is_among (code, gauss_krueger))
    {
      double meridian = (code - gauss_krueger->first + 2.5) * 1e6;

      return fabs (middle.y - meridian) < fabs (middle.x - meridian) && evidence->handedness <= 0;
    }
  return is_among (code, north_first) && evidence->handedness <= 0;
}

gboolean
orr_geo_frame_find (OrrGeoFrame *self, const char *system, const OrrGeoEvidence *evidence, OrrLosses *remarks)
{
  OrrVec middle = orr_box_get_center (evidence->box);
  double steps;

  self->units = find_units (system, evidence);
  self->is_north_first = self->units == ORR_GEO_DEGREES ? is_latitude_first (system, evidence, remarks)
                                                        : is_northing_first (system, evidence);
  steps = self->units == ORR_GEO_DEGREES ? 1e5 : 1;
  self->origin = (OrrVec){ round ((self->is_north_first ? middle.y : middle.x) * steps) / steps,
                           round ((self->is_north_first ? middle.x : middle.y) * steps) / steps,
                           round (evidence->box.min.z * 1000) / 1000 };
  return !is_among (find_code (system), geocentric);
}

gboolean
orr_geo_frame_from_document (OrrGeoFrame *self, const OrrDocument *document)
{
  const OrrNode *node = orr_node_find_child (orr_document_get_root (document), &orr_georeference_type);

  if (node)
    *self = (OrrGeoFrame){ (OrrGeoUnits) orr_node_get (node, "units")->integer,
                           { orr_node_get (node, "east")->real, orr_node_get (node, "north")->real,
                             orr_node_get (node, "height")->real } };
  return node != NULL;
}

void
orr_geo_frame_init_node (const OrrGeoFrame *self, OrrNode *georeference)
{
  orr_node_init (georeference, "units", (OrrDatum){ .integer = self->units });
  orr_node_init (georeference, "east", (OrrDatum){ .real = self->origin.x });
  orr_node_init (georeference, "north", (OrrDatum){ .real = self->origin.y });
  orr_node_init (georeference, "height", (OrrDatum){ .real = self->origin.z });
}

gboolean
orr_geo_frame_adopt (OrrGeoFrame *self, const OrrGeoFrame *other)
{
  if (self->units != other->units ||
      orr_vec_length (orr_geo_frame_apply (other, self->origin)) > MAX_SHARED_DISTANCE)
    return FALSE;
  self->origin = other->origin;
  return TRUE;
}

/* From the Earth's centre: toward the equator under the origin, east of that, and north. */
static OrrVec
locate_on_ellipsoid (double latitude, double longitude)
{
  double sine = sin (latitude);
  double radius = EARTH_RADIUS / sqrt (1 - ECCENTRICITY_SQUARED * sine * sine);

  return (OrrVec){ radius * cos (latitude) * cos (longitude), radius * cos (latitude) * sin (longitude),
                   radius * (1 - ECCENTRICITY_SQUARED) * sine };
}

/* Onto the plane that touches the Earth at @latitude. */
static OrrVec
flatten (double latitude, OrrVec offset)
{
  OrrVec way = orr_vec_sub (locate_on_ellipsoid (latitude + offset.y * ORR_DEGREE, offset.x * ORR_DEGREE),
                            locate_on_ellipsoid (latitude, 0));

  return (OrrVec){ way.y, way.z * cos (latitude) - way.x * sin (latitude), offset.z };
}

OrrVec
orr_geo_frame_apply (const OrrGeoFrame *self, OrrVec point)
{
  OrrVec offset =
      orr_vec_sub (self->is_north_first ? (OrrVec){ point.y, point.x, point.z } : point, self->origin);

  switch (self->units)
    {
    case ORR_GEO_DEGREES:
      return flatten (self->origin.y * ORR_DEGREE, offset);
    case ORR_GEO_FEET:
      return orr_vec_scale (offset, SURVEY_FOOT);
    case ORR_GEO_MERCATOR:
      return (OrrVec){ offset.x / cosh (self->origin.y / EARTH_RADIUS),
                       offset.y / cosh (self->origin.y / EARTH_RADIUS), offset.z };
    default:
      return offset;
    }
}
