#include "project/orr-vehicles.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "geometry/orr-polygon-mesh.h"
#include "model/orr-edit.h"
#include "model/orr-placement.h"
#include "model/orr-xml.h"
#include "orr-shaders.h"
#include "project/orr-site.h"

#include <glib/gi18n-lib.h>

/* In metres. A margin is what the vehicle needs beside its circle. */
#define CAR_RADIUS 6.0
#define CAR_MARGIN 3.0
#define HELICOPTER_RADIUS 45.0
#define HELICOPTER_MARGIN 10.0

/* How far a building may stand above or below the ground that is guessed for it. */
#define FEELER_REACH 4.0

/* Ids are scrambled by @salt, and references with them. */
static const OrrNode *
copy_tree (OrrDocument *document, const OrrNode *source, const OrrNode *parent, guint64 salt)
{
  OrrNode *node = orr_node_copy (source);
  const OrrNode *copy;

  node->id = orr_hash_mix (source->id, salt);
  node->line = 0;
  orr_node_init (node, "#id", (OrrDatum){ .text = "" });
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].kind == ORR_KIND_REFERENCE && node->values[i].id)
      node->values[i].id = orr_hash_mix (node->values[i].id, salt);
  copy = orr_edit_insert (document, node, parent);
  for (guint i = 0; i < orr_node_count_children (source); i++)
    copy_tree (document, orr_node_get_child (source, i), copy, salt);
  return copy;
}

static void
set_parameter (OrrDocument *document, const OrrNode *model, const char *name, double value)
{
  orr_document_set (document, orr_node_find_named_child (model, &orr_parameter_type, name), "value",
                    (OrrDatum){ .text = orr_number_format_rounded (value, 6).text });
}

/* It faces east and turns left, so it starts south of @center. It goes first in the tree, where it is found.
 */
static const OrrNode *
add_vehicle (OrrDocument *document, const OrrDocument *example, const char *name, OrrVec center,
             double radius)
{
  const OrrNode *from = orr_document_get_root (example), *root = orr_document_get_root (document);
  g_autofree char *camera = g_strconcat ("behind-", name, NULL);
  guint64 salt = orr_document_make_id (document);
  const OrrNode *first = orr_node_find_child (root, &orr_model_type);
  const OrrNode *model =
      copy_tree (document, orr_node_find_named_child (from, &orr_model_type, name), root, salt);

  if (first)
    orr_document_move (document, model, root, first);
  copy_tree (document, orr_node_find_named_child (from, &orr_camera_type, camera), root, salt);
  orr_placement_set_vector (document, model, "position", orr_vec_sub (center, (OrrVec){ 0, radius, 0 }));
  set_parameter (document, model, "radius", radius);
  return model;
}

/* Pairs of a property and its text follow @type, and then NULL. */
static G_GNUC_NULL_TERMINATED const OrrNode *
add_part (OrrDocument *document, const OrrNode *parent, const OrrType *type, ...)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));
  va_list args;

  va_start (args, type);
  for (const char *name; (name = va_arg (args, const char *));)
    {
      OrrDatum value;

      if (orr_datum_parse (&type->properties[orr_type_find (type, name)], va_arg (args, const char *), &value,
                           NULL))
        orr_node_init (node, name, value);
    }
  va_end (args);
  return orr_edit_insert (document, node, parent);
}

static void
add_ground (OrrDocument *document, const OrrSite *site)
{
  g_autoptr (OrrPolygons) polygons = orr_site_make_ground (site);
  OrrBox box = orr_polygons_get_box (polygons);
  g_autofree char *geometry = orr_polygons_format_wkt (polygons, box.min);
  const OrrNode *ground = add_part (document, orr_document_get_root (document), &orr_model_type, "name",
                                    _("Estimated ground"), "shape", "mesh", "geometry", geometry,
                                       "surface-colors", "#a9b39a", "locked", "true", NULL);

  orr_placement_set_vector (
      document, ground, "position",
      (OrrVec){ orr_box_get_center (box).x, orr_box_get_center (box).y, box.min.z - 0.1 });
  orr_placement_set_size (document, ground, orr_polygon_mesh_get_size (box));
}

static char *
format_place (const OrrSite *site, char axis, double corner)
{
  return g_strdup_printf ("clamp((position.%c + %s) / %s, 0, %s)", axis, orr_number_format (-corner).text,
                          orr_number_format (site->step).text, orr_number_format (ORR_SITE_LAST).text);
}

/* Rows of decimetres above the first post. */
static char *
format_heights (const OrrSite *site)
{
  GString *text = g_string_new ("[");

  for (guint y = 0; y < ORR_SITE_POSTS; y++)
    for (guint x = 0; x < ORR_SITE_POSTS; x++)
      g_string_append_printf (text, "%s%ld",
                              x > 0   ? ","
                              : y > 0 ? "],["
                                      : "[",
                              lround (10 * (site->heights[y][x] - site->heights[0][0])));
  return g_string_free (g_string_append (text, "]]"), FALSE);
}

/* The flow draws it to the height that orr_site_get_height() gives. */
static void
follow_ground (OrrDocument *document, const OrrNode *car, const OrrSite *site)
{
  g_autofree char *heights = format_heights (site);
  g_autofree char *u = format_place (site, 'x', site->corner.x);
  g_autofree char *v = format_place (site, 'y', site->corner.y);
  g_autofree char *rate = g_strdup_printf (
      "8 * (%3$s + mix(mix(ground[floor(%2$s)][floor(%1$s)], ground[floor(%2$s)][floor(%1$s) + 1], %1$s %% 1), "
      "mix(ground[floor(%2$s) + 1][floor(%1$s)], ground[floor(%2$s) + 1][floor(%1$s) + 1], %1$s %% 1), "
      "%2$s %% 1) / 10 - position.z)",
      u, v, orr_number_format (site->heights[0][0]).text);

  add_part (document, car, &orr_variable_type, "name", "ground", "type", "array", "initial", heights, NULL);
  add_part (document, car, &orr_flow_type, "of", "position.z", "rate", rate, NULL);
}

/* Lest it drive under a building, or over one. */
static void
add_feeler (OrrDocument *document, const OrrNode *car)
{
  const OrrNode *feeler =
      add_part (document, car, &orr_model_type, "name", "feeler", "shape", "box", "hidden", "true", NULL);

  orr_placement_set_vector (document, feeler, "position", (OrrVec){ 0, 0, -FEELER_REACH });
  orr_placement_set_size (document, feeler,
                          orr_vec_add (orr_placement_get_size (car), (OrrVec){ 0, 0, 2 * FEELER_REACH }));
}

static void
add_both (OrrDocument *document, const OrrDocument *example, const OrrSite *site)
{
  OrrVec center =
      site->obstacles->len > 0 ? orr_site_find_clearing (site, CAR_RADIUS + CAR_MARGIN) : (OrrVec){ 0 };
  OrrVec aloft;
  const OrrNode *car;

  center.z = orr_site_get_height (site, orr_vec_sub (center, (OrrVec){ 0, CAR_RADIUS, 0 }));
  aloft = (OrrVec){ center.x, center.y,
                    orr_site_find_skyline (site, center, HELICOPTER_RADIUS + HELICOPTER_MARGIN) +
                        HELICOPTER_MARGIN };
  set_parameter (document, add_vehicle (document, example, "helicopter", aloft, HELICOPTER_RADIUS), "ground",
                 center.z);
  car = add_vehicle (document, example, "car", center, CAR_RADIUS);
  set_parameter (document, car, "straight", 0);
  set_parameter (document, car, "cruise", 4);
  if (!site->is_hilly)
    return;
  follow_ground (document, car, site);
  add_feeler (document, car);
  if (!site->has_terrain)
    add_ground (document, site);
}

gboolean
orr_edit_add_vehicles (OrrDocument *document, GError **error)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (orr_shaders_get_resource (), "/examples/city.orrery",
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) example = NULL;
  g_autoptr (OrrSite) site = NULL;

  if (orr_node_find_named_child (root, &orr_model_type, "car") ||
      orr_node_find_named_child (root, &orr_model_type, "helicopter"))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                     _("the scene already has a model named “car” or “helicopter”"));
  if (!(example =
            orr_xml_parse (orr_span (g_bytes_get_data (bytes, NULL)), "city.orrery", "/", problems, error)))
    return FALSE;
  site = orr_site_new (document);
  orr_edit_begin (document, "%s", _("Add Car and Helicopter"));
  add_both (document, example, site);
  orr_document_commit (document);
  return TRUE;
}
