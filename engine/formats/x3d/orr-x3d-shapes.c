#include "formats/mesh/orr-image-file.h"
#include "formats/x3d/orr-x3d-private.h"

#include <glib/gi18n-lib.h>

/* Each tint of a painted mesh is a shape of its own. */
#define MAX_TINTS 32

/* A part of a mesh, with only the vertices that it uses. */
typedef struct
{
  const OrrMesh *mesh;
  const OrrMeshPart *part;
  guint32 first, end; /* of the vertices */
  gboolean has_normals;
  gboolean has_one_color;
} Patch;

typedef enum
{
  FIELD_POSITION,
  FIELD_NORMAL,
  FIELD_UV,
  FIELD_COLOR,
  FIELD_COLOR_AND_ALPHA
} Field;

/* A node that is a shape, as it is being written. */
typedef struct
{
  guint32 index; /* of its mesh */
  const OrrBakeMesh *baked;
  OrrMesh *mesh;
} Solid;

static const OrrVertex *
get_vertex (const Patch *patch, guint32 index)
{
  return &g_array_index (patch->mesh->vertices, OrrVertex, index);
}

static Patch
make_patch (const OrrMesh *mesh, const OrrMeshPart *part)
{
  Patch patch = { mesh, part, G_MAXUINT32, 0, TRUE, TRUE };

  for (guint i = part->first; i < part->first + part->count; i++)
    {
      const OrrVertex *vertex = orr_mesh_get_corner (mesh, i);

      patch.first = MIN (patch.first, g_array_index (mesh->indices, guint32, i));
      patch.end = MAX (patch.end, g_array_index (mesh->indices, guint32, i) + 1);
      patch.has_normals &= vertex->normal[0] != 0 || vertex->normal[1] != 0 || vertex->normal[2] != 0;
      patch.has_one_color &=
          !(mesh->flags & ORR_MESH_IS_PAINTED) ||
          orr_vertex_get_color (vertex) == orr_vertex_get_color (orr_mesh_get_corner (mesh, part->first));
    }
  return patch;
}

/* Returns how many numbers it is. */
static guint
get_field (const OrrVertex *vertex, Field field, OrrColor tint, double numbers[4])
{
  OrrColorParts color;

  if (field == FIELD_UV)
    {
      numbers[0] = vertex->uv[0];
      numbers[1] = 1 - vertex->uv[1];
      return 2;
    }
  for (guint i = 0; i < 3; i++)
    numbers[i] = field == FIELD_NORMAL ? vertex->normal[i] : vertex->position[i];
  if (field < FIELD_COLOR)
    return 3;
  color = orr_color_split (orr_mesh_tint (orr_vertex_get_color (vertex), tint));
  memcpy (numbers, (double[]){ color.red, color.green, color.blue, color.alpha }, 4 * sizeof (double));
  return field == FIELD_COLOR ? 3 : 4;
}

/* Of each vertex, or for a @stride above 1, of the first of each so many. */
static void
write_field (OrrX3dWriter *out, const Patch *patch, Field field, OrrColor tint, guint stride)
{
  static const char *const names[][2] = { { "Coordinate", "point" },
                                          { "Normal", "vector" },
                                          { "TextureCoordinate", "point" },
                                          { "Color", "color" },
                                          { "ColorRGBA", "color" } };
  int digits = field == FIELD_POSITION || field == FIELD_UV ? ORR_X3D_DIGITS : ORR_X3D_COLOR_DIGITS;

  orr_x3d_start_tag (out, names[field][0]);
  orr_x3d_start_list (out, names[field][1]);
  for (guint32 i = patch->first; i < patch->end; i += stride)
    {
      double numbers[4];
      guint count = get_field (get_vertex (patch, i), field, tint, numbers);

      orr_x3d_add_numbers (out, numbers, count, digits);
    }
  orr_x3d_end_list (out);
  orr_x3d_end_empty (out);
}

/* Geometry is shared by all the shapes of a mesh, unless their colour is in its vertices. */
static void
write_triangles (OrrX3dWriter *out, const Solid *solid, const Patch *patch, OrrColor tint)
{
  const OrrMeshPart *part = patch->part;

  /* The material has the opacity, unless the vertices have. */
  tint |= part->is_translucent ? 0 : 0xff;
  if (!orr_x3d_define (out, "IndexedTriangleSet", "_mesh%u_%u_%x", solid->index, part->first,
                       patch->has_one_color ? 0 : tint))
    return;
  orr_x3d_write_text (out, "solid", "false");
  if (!patch->has_normals)
    orr_x3d_write_text (out, "normalPerVertex", "false");
  orr_x3d_start_list (out, "index");
  for (guint i = 0; i < part->count; i++)
    orr_x3d_add_integer (out, g_array_index (patch->mesh->indices, guint32, part->first + i) - patch->first);
  orr_x3d_end_list (out);
  orr_x3d_end_open (out);
  write_field (out, patch, FIELD_POSITION, tint, 1);
  if (patch->has_normals)
    write_field (out, patch, FIELD_NORMAL, tint, 1);
  if (part->texture)
    write_field (out, patch, FIELD_UV, tint, 1);
  if (!patch->has_one_color)
    write_field (out, patch, part->is_translucent ? FIELD_COLOR_AND_ALPHA : FIELD_COLOR, tint, 1);
  orr_x3d_close_tag (out, "IndexedTriangleSet");
}

/* The faces of cells take half the room as squares that each have a colour. */
static void
write_squares (OrrX3dWriter *out, const Patch *patch, OrrColor tint)
{
  orr_x3d_start_tag (out, "IndexedFaceSet colorPerVertex=\"false\"");
  orr_x3d_start_list (out, "coordIndex");
  for (guint32 i = 0; i < patch->end - patch->first; i++)
    {
      orr_x3d_add_integer (out, i);
      if (i % 4 == 3)
        orr_x3d_add_integer (out, -1);
    }
  orr_x3d_end_list (out);
  orr_x3d_end_open (out);
  write_field (out, patch, FIELD_POSITION, tint, 1);
  if (!patch->has_one_color)
    write_field (out, patch, patch->part->is_translucent ? FIELD_COLOR_AND_ALPHA : FIELD_COLOR, tint, 4);
  orr_x3d_close_tag (out, "IndexedFaceSet");
}

static void
write_geometry (OrrX3dWriter *out, const Solid *solid, const Patch *patch, OrrColor tint)
{
  gboolean is_box = solid->baked->primitive == ORR_MESH_BLOCK, is_clear = (tint & 0xff) != 0xff;

  if (solid->baked->is_picture && !patch->part->texture)
    write_squares (out, patch, tint);
  else if (!is_box && solid->baked->primitive != ORR_MESH_SPHERE)
    write_triangles (out, solid, patch, tint);
  else if (orr_x3d_define (out, is_box ? "Box" : "Sphere", "_%s%s", is_clear ? "clear_" : "",
                           is_box ? "box" : "sphere"))
    {
      orr_x3d_write_text (out, is_box ? "size" : "radius", is_box ? "1 1 1" : "0.5");
      orr_x3d_write_text (out, "solid", is_clear ? "false" : "true");
      orr_x3d_end_empty (out);
    }
}

/* Meshes may share an image. That of a picture of cells lasts no longer than its shape is being written. */
static char *
name_texture (OrrX3d *self, const Solid *solid, const OrrMeshPart *part)
{
  if (solid->baked->is_picture)
    return g_strdup_printf ("_cells%u_%u", solid->index, part->first);
  if (!g_hash_table_contains (self->images, part->texture))
    g_hash_table_insert (self->images, orr_image_ref (part->texture),
                         GUINT_TO_POINTER (g_hash_table_size (self->images)));
  return g_strdup_printf ("_picture%u", GPOINTER_TO_UINT (g_hash_table_lookup (self->images, part->texture)));
}

/* It is held in the file, so that the export is whole by itself. */
static void
write_texture (OrrX3d *self, const Solid *solid, const OrrMeshPart *part)
{
  OrrX3dWriter *out = self->out;
  g_autofree char *name = name_texture (self, solid, part);
  g_autofree char *uri = NULL;

  if (!orr_x3d_define (out, "ImageTexture", "%s", name))
    return;
  uri = orr_image_encode_uri (part->texture, name);
  orr_x3d_write_string (out, "url", uri);
  if (!orr_mesh_repeats_textures (solid->mesh))
    {
      orr_x3d_write_text (out, "repeatS", "false");
      orr_x3d_write_text (out, "repeatT", "false");
    }
  orr_x3d_end_open (out);
  if (solid->baked->is_picture)
    orr_x3d_empty_tag (out,
                       "TextureProperties magnificationFilter=\"NEAREST_PIXEL\" generateMipMaps=\"true\" "
                       "boundaryModeS=\"CLAMP_TO_EDGE\" boundaryModeT=\"CLAMP_TO_EDGE\"");
  orr_x3d_close_tag (out, "ImageTexture");
}

static void
end_material (OrrX3dWriter *out, const char *field, OrrColor color, double ambient)
{
  if (g_str_equal (field, "emissiveColor"))
    orr_x3d_write_text (out, "diffuseColor", "0 0 0");
  orr_x3d_write_color (out, field, color);
  orr_x3d_write_number (out, "ambientIntensity", ambient);
  if ((color & 0xff) != 0xff)
    orr_x3d_write_number (out, "transparency", 1 - orr_color_split (color).alpha);
  orr_x3d_end_empty (out);
}

void
orr_x3d_write_glow (OrrX3d *self, OrrColor color)
{
  if (!orr_x3d_define (self->out, "Appearance", "_glow%x", color))
    return;
  orr_x3d_end_open (self->out);
  orr_x3d_start_tag (self->out, "Material");
  end_material (self->out, "emissiveColor", color, 0);
  orr_x3d_close_tag (self->out, "Appearance");
}

static const char *
get_color_field (const OrrMesh *mesh)
{
  return mesh->flags & ORR_MESH_IS_UNLIT ? "emissiveColor" : "diffuseColor";
}

static gboolean
is_plain (const Patch *patch)
{
  return patch->has_one_color && !patch->part->texture;
}

static void
write_appearance (OrrX3d *self, const Solid *solid, const Patch *patch, OrrColor tint)
{
  OrrMeshFlags flags = patch->mesh->flags;
  OrrColor own = orr_vertex_get_color (orr_mesh_get_corner (patch->mesh, patch->part->first));
  OrrColor color = !(flags & ORR_MESH_IS_PAINTED) ? tint
                   : patch->has_one_color         ? orr_mesh_tint (own, tint)
                                                  : tint | 0xffffff00;

  orr_x3d_open_tag (self->out, "Appearance");

  /* Without a material, a texture or the colours of vertices are unlit. */
  if (is_plain (patch) || !(flags & ORR_MESH_IS_UNLIT) || color != ORR_RGB (0xffffff))
    {
      orr_x3d_start_tag (self->out, "Material");
      end_material (self->out, is_plain (patch) ? get_color_field (patch->mesh) : "diffuseColor", color,
                    is_plain (patch) ? ORR_X3D_AMBIENT : 0);
    }
  if (patch->part->texture)
    write_texture (self, solid, patch->part);
  orr_x3d_close_tag (self->out, "Appearance");
}

/* Some viewers take ambient light to be white on a texture or on the colours of vertices, which washes them
 * out. Those get a lamp on each side instead, which lights only the group that it is in. */
static void
write_lamps (OrrX3dWriter *out, gboolean is_blocky)
{
  for (guint i = 0; i < 6; i++)
    if (orr_x3d_define (out, "DirectionalLight", "_lamp%u", i + (is_blocky ? 6 : 0)))
      {
        double direction[3] = { 0 };

        direction[i / 2] = i % 2 ? 1 : -1;
        orr_x3d_write_numbers (out, "direction", direction, 3);
        orr_x3d_write_number (out, "intensity", is_blocky ? 0.56 : 0.44);
        orr_x3d_end_empty (out);
      }
}

static void
write_part (OrrX3d *self, const Solid *solid, const OrrMeshPart *part, OrrColor tint)
{
  Patch patch = make_patch (solid->mesh, part);
  gboolean needs_lamps = !is_plain (&patch) && !(solid->mesh->flags & ORR_MESH_IS_UNLIT);

  if (needs_lamps)
    {
      orr_x3d_open_tag (self->out, "Group");
      write_lamps (self->out, solid->baked->is_picture || (solid->mesh->flags & ORR_MESH_IS_FLAT));
    }
  orr_x3d_open_tag (self->out, "Shape");
  write_appearance (self, solid, &patch, tint);
  write_geometry (self->out, solid, &patch, tint);
  orr_x3d_close_tag (self->out, "Shape");
  if (needs_lamps)
    orr_x3d_close_tag (self->out, "Group");
}

static void
write_variant (OrrX3d *self, OrrX3dDress dress, gconstpointer data)
{
  const Solid *solid = data;

  if (!orr_x3d_define (self->out, "Group", "_shape%u_%x", solid->index, dress.color))
    return;
  orr_x3d_end_open (self->out);
  for (guint i = 0; i < solid->mesh->parts->len; i++)
    write_part (self, solid, orr_mesh_get_part (solid->mesh, i), dress.color);
  orr_x3d_close_tag (self->out, "Group");
}

/* It has a material of its own, whose colour is animated. */
static void
write_changing (OrrX3d *self, guint32 index, const Solid *solid)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);
  g_autofree char *name = g_strdup_printf ("_paint%u", index);

  for (guint i = 0; i < solid->mesh->parts->len; i++)
    {
      Patch patch = make_patch (solid->mesh, orr_mesh_get_part (solid->mesh, i));

      orr_x3d_open_tag (self->out, "Shape");
      orr_x3d_open_tag (self->out, "Appearance");
      orr_x3d_start_tag (self->out, "Material");
      orr_x3d_write_text (self->out, i == 0 ? "DEF" : "USE", name);
      if (i == 0)
        end_material (self->out, get_color_field (solid->mesh), node->color, ORR_X3D_AMBIENT);
      else
        orr_x3d_end_empty (self->out);
      orr_x3d_close_tag (self->out, "Appearance");
      write_geometry (self->out, solid, &patch, node->color);
      orr_x3d_close_tag (self->out, "Shape");
    }
  orr_x3d_animate_color (self, node, name, get_color_field (solid->mesh));
}

void
orr_x3d_write_shape (OrrX3d *self, guint32 index)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);
  g_autoptr (OrrMesh) mesh = orr_bake_dup_mesh (self->bake, node->content);
  Solid solid = { node->content, &g_array_index (self->bake->meshes, OrrBakeMesh, node->content), mesh };

  if (node->tracks[ORR_BAKE_COLOR] && !(mesh->flags & ORR_MESH_IS_PAINTED) && mesh->parts->len > 0)
    write_changing (self, index, &solid);
  else if (!orr_x3d_write_variants (self, index, MAX_TINTS, write_variant, &solid))
    orr_losses_add (self->losses, _("A mesh that takes on many colours shows the nearest of a few"),
                                     orr_x3d_find_owner (self, node));
}
