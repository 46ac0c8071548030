#include "formats/mesh/orr-image-file.h"
#include "formats/x3d/orr-x3d-writer.h"

/* Part of a colour glows, which stands in for the ambient light that viewers disagree about. */
#define GLOW 0.55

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

/* What faces up gets most of the light, and so shows its full colour. */
void
orr_x3d_write_material (OrrX3dWriter *self, OrrColor color, double glow)
{
  orr_x3d_start_tag (self, "Material");
  orr_x3d_write_color (self, "diffuseColor", color, (1 - glow) / 0.88);
  orr_x3d_write_color (self, "emissiveColor", color, glow);
  if ((color & 0xff) != 0xff)
    orr_x3d_write_numbers (self, "transparency", (double[]){ 1 - orr_color_split (color).alpha }, 1);
  orr_x3d_end_empty (self);
}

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

static void
write_field (OrrX3dWriter *self, const Patch *patch, Field field, OrrColor tint)
{
  static const char *const starts[] = { "Coordinate point=\"", "Normal vector=\"",
                                        "TextureCoordinate point=\"", "Color color=\"",
                                        "ColorRGBA color=\"" };

  orr_x3d_start_tag (self, starts[field]);
  for (guint32 i = patch->first; i < patch->end; i++)
    {
      double numbers[4];
      guint count = get_field (get_vertex (patch, i), field, tint, numbers);

      for (guint k = 0; k < count; k++)
        orr_x3d_append_number (self->out, numbers[k], i == patch->first && k == 0);
    }
  g_string_append_c (self->out, '"');
  orr_x3d_end_empty (self);
}

/* Geometry is shared by all the instances of @stem, unless their colour is in its vertices. */
static void
write_triangles (OrrX3dWriter *self, const Patch *patch, const char *stem, OrrColor tint)
{
  g_autofree char *name = g_strdup_printf ("_mesh%s_%08x", stem, patch->has_one_color ? 0 : tint);
  const OrrMeshPart *part = patch->part;

  if (!orr_x3d_define (self, "IndexedTriangleSet", name))
    return;
  g_string_append_printf (self->out, " solid=\"false\"%s index=\"",
                          patch->has_normals ? "" : " normalPerVertex=\"false\"");
  for (guint i = 0; i < part->count; i++)
    g_string_append_printf (self->out, i ? " %u" : "%u",
                            g_array_index (patch->mesh->indices, guint32, part->first + i) - patch->first);
  g_string_append_c (self->out, '"');
  orr_x3d_end_open (self);
  write_field (self, patch, FIELD_POSITION, tint);
  if (patch->has_normals)
    write_field (self, patch, FIELD_NORMAL, tint);
  if (part->texture)
    write_field (self, patch, FIELD_UV, tint);
  if (!patch->has_one_color)
    write_field (self, patch, part->is_translucent ? FIELD_COLOR_AND_ALPHA : FIELD_COLOR, tint);
  orr_x3d_close_tag (self, "IndexedTriangleSet");
}

/* It is held in the file, so that the export is whole by itself. */
static void
write_texture (OrrX3dWriter *self, const OrrImage *image, gboolean repeats)
{
  g_autofree char *name = NULL;
  g_autofree char *uri = NULL;

  if (!g_hash_table_contains (self->images, image))
    g_hash_table_insert (self->images, (gpointer) image, GUINT_TO_POINTER (g_hash_table_size (self->images)));
  name = g_strdup_printf ("_picture%u", GPOINTER_TO_UINT (g_hash_table_lookup (self->images, image)));
  if (!orr_x3d_define (self, "ImageTexture", name))
    return;
  uri = orr_image_encode_uri (image, name);
  g_string_append_printf (self->out, "%s url='\"%s\"'", repeats ? "" : " repeatS=\"false\" repeatT=\"false\"",
                          uri);
  orr_x3d_end_empty (self);
}

/* Textures and the colours of vertices take the place of the diffuse colour alone, so nothing glows under
 * them. */
static void
write_appearance (OrrX3dWriter *self, const Patch *patch, OrrColor tint)
{
  OrrMeshFlags flags = patch->mesh->flags;
  OrrColor own = patch->has_one_color
                     ? orr_vertex_get_color (orr_mesh_get_corner (patch->mesh, patch->part->first))
                     : ORR_RGB (0xffffff);
  OrrColor color = flags & ORR_MESH_IS_PAINTED ? orr_mesh_tint (own, tint) : tint;

  orr_x3d_open_tag (self, "Appearance");
  if (patch->has_one_color && !patch->part->texture)
    orr_x3d_write_material (self, color, GLOW);
  else if (!(flags & ORR_MESH_IS_UNLIT) || color != ORR_RGB (0xffffff)) /* without a material it is unlit */
    {
      orr_x3d_start_tag (self, "Material");
      orr_x3d_write_color (self, "diffuseColor", color, 1);
      orr_x3d_write_numbers (self, "transparency", (double[]){ 1 - orr_color_split (color).alpha }, 1);
      orr_x3d_end_empty (self);
    }
  if (patch->part->texture)
    write_texture (self, patch->part->texture, orr_mesh_repeats_textures (patch->mesh));
  orr_x3d_close_tag (self, "Appearance");
}

static void
write_part (OrrX3dWriter *self, guint index, const OrrMesh *mesh, const OrrMeshPart *part, const char *stem,
            OrrColor tint)
{
  Patch patch = make_patch (mesh, part);

  write_appearance (self, &patch, tint);
  if (index == ORR_MESH_BOX || index == ORR_MESH_BLOCK || index == ORR_MESH_TILE)
    orr_x3d_empty_tag (self, "Box size=\"1 1 1\"");
  else if (index == ORR_MESH_SPHERE)
    orr_x3d_empty_tag (self, "Sphere radius=\"0.5\"");
  else
    write_triangles (self, &patch, stem, tint);
}

void
orr_x3d_write_shapes (OrrX3dWriter *self, guint index, const OrrInstance *instance)
{
  OrrVec size = { fabsf (instance->size[0]), fabsf (instance->size[1]), fabsf (instance->size[2]) };
  g_autoptr (OrrMesh) capsule = index == ORR_MESH_CAPSULE ? orr_mesh_new_capsule (size) : NULL;
  const OrrMesh *mesh = capsule ? capsule : self->frame->stage->meshes->pdata[index];
  guint variant = capsule ? (guint) (1000 * fmin (fmin (size.x, size.y) / size.z, 1)) : 0;

  for (guint i = 0; i < mesh->parts->len; i++)
    {
      g_autofree char *stem = g_strdup_printf ("%u_%u", index, variant + i);
      g_autofree char *name = g_strdup_printf ("_shape%s_%08x", stem, instance->color);

      if (!orr_x3d_define (self, "Shape", name))
        continue;
      orr_x3d_end_open (self);
      write_part (self, index, mesh, orr_mesh_get_part (mesh, i), stem, instance->color);
      orr_x3d_close_tag (self, "Shape");
    }
}
