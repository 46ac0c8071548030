#include "formats/citygml/orr-gml-reader.h"

#include <glib/gi18n-lib.h>

/* Larger ones are codes for a missing value. */
#define MAX_COORDINATE 1e9

gboolean
orr_gml_read_numbers (OrrGmlReader *self)
{
  static const char separators[] = " \t\r\n,";
  const char *next = self->text->str;

  g_array_set_size (self->numbers, 0);
  while (*(next += strspn (next, separators)))
    {
      OrrSpan word = { next, next + strcspn (next, separators) };
      double number;

      if (!orr_number_parse (word, &number) || fabs (number) > MAX_COORDINATE)
        return FALSE;
      g_array_append_val (self->numbers, number);
      next = word.end;
    }
  return TRUE;
}

static OrrGmlPlacement *
get_placement (OrrGmlReader *self, const OrrGmlElement *element)
{
  return element->item.placement != ORR_NONE
             ? &g_array_index (self->gml->placements, OrrGmlPlacement, element->item.placement)
             : NULL;
}

static void
add_link (OrrGmlReader *self, const OrrGmlElement *element, OrrSpan reference)
{
  OrrGmlItem item = element->item;

  item.polygon = ORR_NONE;
  item.target = orr_gml_hash_id (reference);
  g_array_append_val (self->gml->items, item);
}

void
orr_gml_open_geometry (OrrGmlReader *self, OrrGmlElement *element, const OrrGmlStart *start)
{
  static const OrrGmlPlacement unplaced = { { [0] = 1, [5] = 1, [10] = 1, [15] = 1 }, { NAN, NAN, NAN } };
  OrrSpan reference = orr_gml_start_get (start, "href");
  guint32 dimension;

  if (orr_count_parse (orr_gml_start_get (start, "srsDimension"), &dimension))
    element->dimension = dimension;
  element->is_in_ring |= element->kind == ORR_TAG_RING;
  element->is_in_anchor |= element->kind == ORR_TAG_ANCHOR;
  if (element->kind == ORR_TAG_POLYGON)
    {
      orr_polygons_drop_unfinished (self->gml->polygons);
      self->flaw = NULL;
      self->n_rings = 0;
    }
  else if (element->kind == ORR_TAG_ORIENTABLE)
    element->item.is_reversed ^= orr_span_is (orr_gml_start_get (start, "orientation"), "-");
  else if (element->kind == ORR_TAG_IMPLICIT)
    element->item.placement = g_array_append_val (self->gml->placements, unplaced)->len - 1;
  if (!orr_span_is_empty (reference) && !element->is_in_anchor)
    add_link (self, element, reference);
}

static gboolean
is_closed (const GArray *numbers, guint dimension)
{
  gsize size = dimension * sizeof (double);

  return numbers->len > dimension && numbers->len % dimension == 0 &&
         memcmp (numbers->data, numbers->data + numbers->len * sizeof (double) - size, size) == 0;
}

static guint
find_dimension (const OrrGmlReader *self, const OrrGmlElement *element)
{
  if (element->kind == ORR_TAG_POSITION)
    return self->numbers->len == 2 ? 2 : 3;
  if (element->dimension == 2 || element->dimension == 3)
    return element->dimension;
  return is_closed (self->numbers, 2) && !is_closed (self->numbers, 3) ? 2 : 3;
}

static void
add_points (OrrGmlReader *self, const OrrGmlElement *element)
{
  gboolean is_sound = orr_gml_read_numbers (self);
  guint dimension = find_dimension (self, element);
  const double *numbers = (const double *) self->numbers->data;

  if (!is_sound || self->numbers->len % dimension != 0)
    {
      self->flaw = is_sound ? _("Polygons whose numbers do not make whole points are skipped")
                            : _("Polygons with a coordinate that is no usable number are skipped");
      return;
    }
  for (guint i = 0; i < self->numbers->len; i += dimension)
    {
      OrrVec point = { numbers[i], numbers[i + 1], dimension == 3 ? numbers[i + 2] : 0 };

      if (element->is_in_ring)
        g_array_append_val (self->gml->polygons->points, point);
      else if (get_placement (self, element))
        get_placement (self, element)->anchor = point;
    }
}

static void
report (OrrLosses *losses, const char *kind, const OrrGmlElement *element)
{
  g_autofree char *place = g_strdup_printf (_("line %u"), element->line);

  orr_losses_add (losses, kind, place);
}

static void
end_polygon (OrrGmlReader *self, const OrrGmlElement *element)
{
  OrrGmlItem item = element->item;

  item.polygon = orr_polygons_count (self->gml->polygons);
  if (!self->flaw && orr_polygons_end_polygon (self->gml->polygons))
    g_array_append_val (self->gml->items, item);
  else
    report (self->gml->faults,
            self->flaw ? self->flaw : _("Polygons of fewer than three points are skipped"), element);
}

static void
end_ring (OrrGmlReader *self)
{
  if (!orr_polygons_end_ring (self->gml->polygons) && self->n_rings == 0 && !self->flaw)
    self->flaw = _("Polygons of fewer than three points are skipped");
  self->n_rings++;
}

void
orr_gml_close_geometry (OrrGmlReader *self, const OrrGmlElement *element)
{
  OrrGmlPlacement *placement = get_placement (self, element);

  switch (element->kind)
    {
    case ORR_TAG_POSITIONS:
    case ORR_TAG_POSITION:
    case ORR_TAG_TUPLES:
      if (element->is_in_ring || element->is_in_anchor)
        add_points (self, element);
      break;
    case ORR_TAG_RING:
      end_ring (self);
      break;
    case ORR_TAG_POLYGON:
      end_polygon (self, element);
      break;
    case ORR_TAG_MATRIX:
      if (placement && orr_gml_read_numbers (self) && self->numbers->len == G_N_ELEMENTS (placement->matrix))
        memcpy (placement->matrix, self->numbers->data, sizeof placement->matrix);
      else
        report (self->gml->faults, _("Matrices that are not 16 numbers are ignored"), element);
      break;
    case ORR_TAG_LIBRARY:
      report (self->gml->omissions, _("Shapes that are kept in other files are not read"), element);
      break;
    default:
      break;
    }
}
