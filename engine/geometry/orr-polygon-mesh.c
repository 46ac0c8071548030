#include "geometry/orr-polygon-mesh.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "geometry/orr-tessellator.h"

#include <glib/gi18n-lib.h>

/* A ray tries so many triangles faster than a tree is built, and they need no coarser levels. */
#define FEW_TRIANGLES 256
#define MANY_TRIANGLES 20000

static gboolean
parse_run (const char *word, OrrColor *color, guint32 *count)
{
  OrrSpan rest = orr_span (word);
  OrrSpan hex = orr_span_split (&rest, '*');
  gsize length = orr_span_length (hex);

  *count = 1;
  if (*word != '#' || (length != 7 && length != 9) ||
      strspn (word + 1, "0123456789abcdefABCDEF") != length - 1)
    return FALSE;
  *color = (OrrColor) g_ascii_strtoull (word + 1, NULL, 16);
  *color = length == 7 ? ORR_RGB (*color) : *color;
  return !*hex.end || orr_count_parse (rest, count);
}

static gboolean
parse_colors (const char *text, OrrColor *colors, guint n_polygons, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t\r\n,", -1);
  OrrColor color = ORR_RGB (0xffffff);
  guint painted = 0;
  guint32 count;

  for (char **word = words; *word; word++)
    {
      if (!**word)
        continue;
      if (!parse_run (*word, &color, &count))
        return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                         _("“%s” is not a surface colour, such as #d9d4c7 or #d9d4c7*4"), *word);
      for (; count > 0 && painted < n_polygons; count--)
        colors[painted++] = color;
    }
  while (painted < n_polygons)
    colors[painted++] = color;
  return TRUE;
}

char *
orr_polygon_mesh_format_colors (const GArray *colors)
{
  const OrrColor *list = (const OrrColor *) colors->data;
  GString *out = g_string_new (NULL);

  for (guint first = 0, end = 0; first < colors->len; first = end)
    {
      gboolean is_solid = (list[first] & 0xff) == 0xff;

      while (end < colors->len && list[end] == list[first])
        end++;
      g_string_append_printf (out, "%s#%0*x", first > 0 ? " " : "", is_solid ? 6 : 8,
                              is_solid ? list[first] >> 8 : list[first]);
      if (end - first > 1 && end < colors->len)
        g_string_append_printf (out, "*%u", end - first);
    }
  return g_string_free (out, FALSE);
}

/* The same thickness as orr_mesh_fit() gives it. */
OrrVec
orr_polygon_mesh_get_size (OrrBox box)
{
  OrrVec size = orr_box_get_size (box);
  double least = fmax (1e-4 * fmax (size.x, fmax (size.y, size.z)), 0.001);

  return (OrrVec){ fmax (size.x, least), fmax (size.y, least), fmax (size.z, least) };
}

/* A corner that one of the last few triangles of the face has is shared with it. */
static void
add_corner (OrrMesh *mesh, const GArray *corners, guint corner, OrrVec normal, OrrColor color)
{
  const OrrVec *places = (const OrrVec *) corners->data;
  guint32 index = mesh->vertices->len;

  for (guint back = 1; back <= MIN (corner, 9); back++)
    if (orr_vec_equal (places[corner - back], places[corner]))
      index = g_array_index (mesh->indices, guint32, mesh->indices->len - back);
  if (index == mesh->vertices->len)
    orr_vertex_set_color (orr_mesh_add_vertex (mesh, places[corner], normal), color);
  g_array_append_val (mesh->indices, index);
}

static void
drop_slivers (GArray *corners)
{
  OrrVec *places = (OrrVec *) corners->data;
  guint end = 0;

  for (guint i = 0; i < corners->len; i += 3)
    if (orr_vec_length (orr_vec_cross (orr_vec_sub (places[i + 1], places[i]),
                                       orr_vec_sub (places[i + 2], places[i]))) > 0)
      {
        memmove (places + end, places + i, 3 * sizeof *places);
        end += 3;
      }
  g_array_set_size (corners, end);
}

/* Makes a part of the polygons that are @translucent, or of the others. */
static gboolean
add_part (OrrMesh *mesh, const OrrPolygons *polygons, const OrrColor *colors, gboolean translucent,
          GError **error)
{
  g_autoptr (GArray) corners = orr_array_new (sizeof (OrrVec), NULL);

  for (guint i = 0; i < orr_polygons_count (polygons); i++)
    {
      OrrVec normal;

      if (((colors[i] & 0xff) < 0xff) != translucent)
        continue;
      if (!orr_tessellate (polygons, i, g_array_set_size (corners, 0), error))
        return FALSE;
      drop_slivers (corners);
      normal = orr_vec_normalize (orr_polygons_get_area (polygons, i));
      for (guint corner = 0; corner < corners->len; corner++)
        add_corner (mesh, corners, corner, normal, colors[i]);
    }
  orr_mesh_end_part (mesh, NULL);
  return TRUE;
}

/* Vertices are floats, which cannot tell places apart at a northing of millions of metres. */
static void
move_to_origin (OrrPolygons *polygons)
{
  OrrVec middle = orr_box_get_center (orr_polygons_get_box (polygons));

  for (guint i = 0; i < polygons->points->len; i++)
    g_array_index (polygons->points, OrrVec, i) = orr_vec_sub (orr_polygons_get_point (polygons, i), middle);
}

OrrMesh *
orr_polygon_mesh_new (const char *wkt, const char *colors, GError **error)
{
  g_autoptr (OrrPolygons) polygons = orr_polygons_parse_wkt (wkt, error);
  g_autofree OrrColor *paints = polygons ? g_new0 (OrrColor, orr_polygons_count (polygons) + 1) : NULL;
  g_autoptr (OrrMesh) mesh = orr_mesh_new ();

  if (!polygons || !parse_colors (colors, paints, orr_polygons_count (polygons), error))
    return NULL;
  move_to_origin (polygons);
  if (!add_part (mesh, polygons, paints, FALSE, error) || !add_part (mesh, polygons, paints, TRUE, error))
    return NULL;
  if (mesh->indices->len == 0 || !orr_mesh_fit (mesh, TRUE))
    {
      orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("none of them has an area"));
      return NULL;
    }
  mesh->flags = ORR_MESH_IS_MATT | (*colors ? ORR_MESH_IS_PAINTED : 0);
  if (mesh->indices->len > 3 * FEW_TRIANGLES)
    orr_mesh_build_tree (mesh);
  if (mesh->indices->len > 3 * MANY_TRIANGLES)
    orr_mesh_build_levels (mesh, NULL);
  return g_steal_pointer (&mesh);
}
