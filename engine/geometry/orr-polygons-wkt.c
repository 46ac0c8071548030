#include "base/orr-error.h"
#include "base/orr-number.h"
#include "geometry/orr-polygons.h"

#include <glib/gi18n-lib.h>

/* Far beyond any place, and small enough that areas stay finite as floats. */
#define MAX_COORDINATE 1e12

typedef struct
{
  const char *next;
  const char *expected;       /* in place of what is next, once reading has failed */
  gboolean has_only_measures; /* a third number is no height */
  OrrPolygons *polygons;
} Reader;

static void
skip_blanks (Reader *self)
{
  while (g_ascii_isspace (*self->next))
    self->next++;
}

static gboolean
accept_word (Reader *self, const char *word)
{
  skip_blanks (self);
  if (g_ascii_strncasecmp (self->next, word, strlen (word)) != 0)
    return FALSE;
  self->next += strlen (word);
  return TRUE;
}

static gboolean
refuse (Reader *self, const char *expected)
{
  self->expected = expected;
  return FALSE;
}

static gboolean
accept_number (Reader *self, double *number)
{
  OrrSpan digits;

  skip_blanks (self);
  digits = (OrrSpan){ self->next, self->next + strspn (self->next, "0123456789+-.eE") };
  if (!orr_number_parse (digits, number) || fabs (*number) > MAX_COORDINATE)
    return FALSE;
  self->next = digits.end;
  return TRUE;
}

static gboolean
read_list (Reader *self, gboolean (*read_item) (Reader *))
{
  if (accept_word (self, "EMPTY"))
    return TRUE;
  if (!accept_word (self, "("))
    return refuse (self, _("“(”"));
  do
    if (!read_item (self))
      return FALSE;
  while (accept_word (self, ","));
  return accept_word (self, ")") || refuse (self, _("“,” or “)”"));
}

static gboolean
read_point (Reader *self)
{
  OrrVec point = { 0 };
  double measure;

  if (!accept_number (self, &point.x) || !accept_number (self, &point.y))
    return refuse (self, _("a coordinate"));
  if (!self->has_only_measures)
    accept_number (self, &point.z);
  accept_number (self, &measure);
  g_array_append_val (self->polygons->points, point);
  return TRUE;
}

static gboolean
read_ring (Reader *self)
{
  return read_list (self, read_point) &&
         (orr_polygons_end_ring (self->polygons) || refuse (self, _("a ring of three points or more")));
}

static gboolean
read_polygon (Reader *self)
{
  if (!read_list (self, read_ring))
    return FALSE;
  orr_polygons_end_polygon (self->polygons);
  return TRUE;
}

static gboolean
read_geometry (Reader *self)
{
  gboolean is_single;
  double system;

  /* As PostGIS writes it. */
  if (accept_word (self, "SRID=") && !(accept_number (self, &system) && accept_word (self, ";")))
    return refuse (self, _("a number and “;”"));
  is_single = accept_word (self, "POLYGON") || accept_word (self, "TRIANGLE");
  if (!is_single && !accept_word (self, "MULTIPOLYGON") && !accept_word (self, "POLYHEDRALSURFACE") &&
      !accept_word (self, "TIN"))
    return refuse (self, _("MULTIPOLYGON, POLYGON, POLYHEDRALSURFACE or TIN"));
  if (!accept_word (self, "ZM") && !accept_word (self, "Z"))
    self->has_only_measures = accept_word (self, "M");
  if (!(is_single ? read_polygon (self) : read_list (self, read_polygon)))
    return FALSE;
  skip_blanks (self);
  return !*self->next || refuse (self, _("the end"));
}

OrrPolygons *
orr_polygons_parse_wkt (const char *text, GError **error)
{
  g_autoptr (OrrPolygons) polygons = orr_polygons_new ();
  Reader reader = { text, .polygons = polygons };

  if (read_geometry (&reader))
    return g_steal_pointer (&polygons);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            _("expected %s at character %u"), reader.expected, (guint) (reader.next - text) + 1);
  return NULL;
}

/* By hand, since printf would take most of the time that a city needs to import. */
static void
append_length (GString *out, double metres)
{
  gint64 millimetres = llround (metres * 1000);
  guint64 rest = (guint64) ABS (millimetres);
  char digits[24];
  char *end = digits + sizeof digits, *first = end;

  for (int place = -3; place <= 0 || rest > 0; place++, rest /= 10)
    {
      if (place == 0 && first < end)
        *--first = '.';
      if (place >= 0 || first < end || rest % 10 != 0)
        *--first = (char) ('0' + rest % 10);
    }
  if (millimetres < 0)
    *--first = '-';
  g_string_append_len (out, first, end - first);
}

static void
append_ring (GString *out, const OrrPolygons *self, guint ring, OrrVec origin)
{
  OrrIndexRange range = orr_polygons_get_points (self, ring);

  for (guint i = range.first; i <= range.end; i++)
    {
      OrrVec point = orr_vec_sub (orr_polygons_get_point (self, i < range.end ? i : range.first), origin);

      append_length (g_string_append_c (out, i == range.first ? '(' : ','), point.x);
      append_length (g_string_append_c (out, ' '), point.y);
      append_length (g_string_append_c (out, ' '), point.z);
    }
  g_string_append_c (out, ')');
}

char *
orr_polygons_format_wkt (const OrrPolygons *self, OrrVec origin)
{
  GString *out = g_string_new ("MULTIPOLYGON Z ");

  for (guint i = 0; i < orr_polygons_count (self); i++)
    {
      OrrIndexRange rings = orr_polygons_get_rings (self, i);

      g_string_append_c (out, i == 0 ? '(' : ',');
      for (guint ring = rings.first; ring < rings.end; ring++)
        append_ring (g_string_append_c (out, ring == rings.first ? '(' : ','), self, ring, origin);
      g_string_append_c (out, ')');
    }
  return g_string_free (g_string_append (out, orr_polygons_count (self) > 0 ? ")" : "EMPTY"), FALSE);
}
