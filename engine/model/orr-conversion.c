#include "model/orr-conversion.h"

#include "base/orr-error.h"
#include "base/orr-quantity.h"
#include "geometry/orr-polygon-mesh.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define WHITE 0xffffff

static gboolean
parse_number (const char *text, double *number)
{
  return orr_number_parse (orr_span_trim (orr_span (text)), number) && isfinite (*number);
}

/* Without the last digits, where dividing by a factor leaves its trace. */
static char *
format_number (double number, gboolean is_whole)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  number =
      is_whole ? round (number) : g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", number), NULL);
  return g_strdup (orr_number_format (number).text);
}

/* NULL unless @slot is the value of one. */
static const OrrNode *
find_parameter (const OrrDocument *document, OrrSlot slot)
{
  const OrrNode *node = slot.node->type == &orr_override_type
                            ? orr_document_lookup (document, orr_node_get (slot.node, "parameter")->id)
                            : slot.node;

  return node && node->type == &orr_parameter_type && g_str_equal (slot.property->name, "value") ? node
                                                                                                 : NULL;
}

static OrrKind
get_kind (const OrrDocument *document, OrrSlot slot)
{
  static const OrrKind of_parameters[] = { ORR_KIND_REAL,   ORR_KIND_INTEGER, ORR_KIND_BOOLEAN, ORR_KIND_TEXT,
                                           ORR_KIND_VECTOR, ORR_KIND_COLOR,   ORR_KIND_REAL };
  const OrrNode *parameter = find_parameter (document, slot);

  return parameter ? of_parameters[orr_node_get (parameter, "type")->integer] : slot.property->kind;
}

/* A parameter has its unit beside its value, and so may a property-value object. NULL if there is none. */
static char *
dup_unit (const OrrDocument *document, OrrSlot slot, gboolean may_be_beside)
{
  const OrrNode *parameter = find_parameter (document, slot);

  if (slot.property->unit || (!parameter && !may_be_beside))
    return g_strdup (slot.property->unit);
  return orr_slot_dup_text (orr_slot_find_stored (document, parameter ? parameter : slot.node, "unit"));
}

static gboolean
find_factor (const OrrBond *bond, const OrrDocument *document, double *factor, GError **error)
{
  g_autofree char *from = dup_unit (document, bond->source, orr_mapping_is_aware (bond->mapping));
  g_autofree char *to = dup_unit (document, bond->targets[0], FALSE);
  g_autofree char *one = g_strconcat ("1 ", from, NULL);
  OrrAdjustment quantity;

  if ((*factor = orr_node_get (bond->mapping, "factor")->real) != 0)
    return TRUE;
  *factor = 1;
  if (!from || !to || g_str_equal (from, to))
    return TRUE;
  if (!orr_quantity_parse (one, to, &quantity, NULL) || quantity.factor != 0 || quantity.offset == 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” cannot be converted to “%s” without a factor"), from, to);
  *factor = quantity.offset;
  return TRUE;
}

static gboolean
is_numeric (const OrrBond *bond, const OrrDocument *document)
{
  OrrKind kind = get_kind (document, bond->targets[0]);

  return kind == ORR_KIND_REAL || kind == ORR_KIND_INTEGER ||
         orr_node_get (bond->mapping, "factor")->real != 0;
}

static char *
make_number (const OrrBond *bond, const OrrDocument *document, const char *text, GError **error)
{
  double number, factor;

  if (!find_factor (bond, document, &factor, error))
    return NULL;
  if (parse_number (text, &number) && isfinite (number * factor))
    return format_number (number * factor, get_kind (document, bond->targets[0]) == ORR_KIND_INTEGER);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a number"), text);
  return NULL;
}

/* A parameter's value is an expression, which stored text must not become. */
static char *
make_value (const OrrBond *bond, const OrrDocument *document, const char *text, GError **error)
{
  OrrProperty truth = { orr_node_get (bond->mapping, "to")->text, .kind = ORR_KIND_BOOLEAN };

  if (is_numeric (bond, document))
    return make_number (bond, document, text, error);
  if (!find_parameter (document, bond->targets[0]))
    return g_strdup (text);
  if (get_kind (document, bond->targets[0]) == ORR_KIND_BOOLEAN)
    return orr_slot_normalize ((OrrSlot){ .property = &truth }, text, error);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            _("the parameter “%s” is neither a number nor a boolean"), truth.name);
  return NULL;
}

static char *
make_color (const char *text, GError **error)
{
  double number;

  if (parse_number (text, &number) && number == floor (number) && number >= 0 && number <= WHITE)
    return g_strdup (orr_color_format (ORR_RGB (number)).text);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
            _("“%s” is no colour: it must be a whole number from 0 to %d"), text, WHITE);
  return NULL;
}

static char *
format_vector (OrrVec vector)
{
  return orr_datum_format (&(OrrProperty){ .kind = ORR_KIND_VECTOR },
                           (OrrDatum){ .vector = { vector.x, vector.y, vector.z } });
}

/* A model stands on the middle of its base, and its polygons fill its size. */
static void
make_mesh (OrrBond *bond, const char *text)
{
  g_autoptr (OrrPolygons) polygons = orr_polygons_parse_wkt (text, &bond->error);
  OrrBox box;
  OrrVec center;

  if (!polygons || orr_polygons_count (polygons) == 0)
    return;
  box = orr_polygons_get_box (polygons);
  center = orr_box_get_center (box);

  bond->results[0] = orr_polygons_format_wkt (polygons, box.min);
  bond->results[1] = g_strdup (orr_shapes[ORR_SHAPE_MESH].name);
  bond->results[2] = format_vector ((OrrVec){ center.x, center.y, box.min.z });
  bond->results[3] = format_vector (orr_polygon_mesh_get_size (box));
}

void
orr_conversion_forward (OrrBond *bond, const OrrDocument *document, const char *text)
{
  OrrConversion conversion = orr_mapping_get_conversion (bond->mapping);

  if (conversion == ORR_CONVERT_MESH)
    make_mesh (bond, text);
  else
    bond->results[0] = conversion == ORR_CONVERT_COLOR ? make_color (text, &bond->error)
                                                       : make_value (bond, document, text, &bond->error);
  for (guint i = 0; i < bond->n_targets && bond->results[i] && !bond->error; i++)
    {
      g_autofree char *raw = bond->results[i];

      bond->results[i] = orr_slot_normalize (bond->targets[i], raw, &bond->error);
    }
  for (guint i = 0; bond->error && i < bond->n_targets; i++)
    g_clear_pointer (&bond->results[i], g_free);
}

/* How far @value is from @low to @high; @flat if those are the same. */
static double
get_share (double value, double low, double high, double flat)
{
  return high > low ? (value - low) / (high - low) : flat;
}

static char *
unmake_mesh (const OrrNode *model, const char *geometry)
{
  g_autoptr (OrrPolygons) polygons = orr_polygons_parse_wkt (geometry, NULL);
  const double *position = orr_node_get (model, "position")->vector;
  const double *size = orr_node_get (model, "size")->vector;
  OrrBox box;

  if (!polygons)
    return NULL;
  box = orr_polygons_get_box (polygons);
  for (guint i = 0; i < polygons->points->len; i++)
    {
      OrrVec *point = &g_array_index (polygons->points, OrrVec, i);

      *point = (OrrVec){ position[0] + size[0] * (get_share (point->x, box.min.x, box.max.x, 0.5) - 0.5),
                         position[1] + size[1] * (get_share (point->y, box.min.y, box.max.y, 0.5) - 0.5),
                         position[2] + size[2] * get_share (point->z, box.min.z, box.max.z, 0) };
    }
  return orr_polygons_format_wkt (polygons, (OrrVec){ 0 });
}

static char *
unmake (const OrrBond *bond, const OrrDocument *document, const char *result)
{
  OrrConversion conversion = orr_mapping_get_conversion (bond->mapping);
  double number, factor;
  OrrColor color;

  if (conversion == ORR_CONVERT_MESH)
    return unmake_mesh (bond->targets[0].node, result);
  if (conversion == ORR_CONVERT_COLOR)
    return orr_color_parse (result, &color) ? g_strdup_printf ("%u", color >> 8) : NULL;
  if (!is_numeric (bond, document))
    return g_strdup (result);
  return parse_number (result, &number) && find_factor (bond, document, &factor, NULL)
             ? format_number (number / factor, bond->source.property->kind == ORR_KIND_INTEGER)
             : NULL;
}

gboolean
orr_conversion_backward (const OrrBond *bond, const OrrDocument *document, char **text)
{
  g_autofree char *result = orr_slot_dup_text (bond->targets[0]);
  g_autofree char *raw = result ? unmake (bond, document, result) : NULL;

  *text = raw ? orr_slot_normalize (bond->source, raw, NULL) : NULL;
  return *text || !result;
}
