#include "base/orr-hash.h"
#include "formats/gltf/orr-gltf-writer.h"
#include "formats/mesh/orr-image-file.h"

#define WHITE ORR_RGB (0xffffff)

/* As OpenGL numbers them. */
enum
{
  NEAREST = 9728,
  LINEAR = 9729,
  LINEAR_MIPMAP_LINEAR = 9987,
  REPEAT = 10497,
  CLAMP_TO_EDGE = 33071,
};

/* A part of a mesh in one colour, with only the vertices that it uses. */
typedef struct
{
  const OrrMesh *mesh;
  const OrrMeshPart *part;
  OrrColor tint;
  gboolean is_picture;
  guint32 first, end; /* of the vertices */
  gboolean has_normals, has_one_color;
} Patch;

/* glTF has its colours in linear light. */
static void
linearize (OrrColor color, double parts[4])
{
  for (guint i = 0; i < 4; i++)
    {
      double level = (color >> (24 - 8 * i) & 0xff) / 255.0;

      parts[i] = i == 3 ? level : level <= 0.04045 ? level / 12.92 : pow ((level + 0.055) / 1.055, 2.4);
    }
}

static OrrVec
get_normal (const OrrVertex *vertex)
{
  OrrVec normal = { vertex->normal[0], vertex->normal[1], vertex->normal[2] };

  return isnormal (orr_vec_length (normal)) ? orr_vec_normalize (normal) : (OrrVec){ 0 };
}

static void
survey (Patch *patch)
{
  OrrColor color = orr_vertex_get_color (orr_mesh_get_corner (patch->mesh, patch->part->first));

  patch->first = G_MAXUINT32;
  patch->has_normals = patch->has_one_color = TRUE;
  for (guint i = patch->part->first; i < patch->part->first + patch->part->count; i++)
    {
      const OrrVertex *vertex = orr_mesh_get_corner (patch->mesh, i);

      patch->first = MIN (patch->first, g_array_index (patch->mesh->indices, guint32, i));
      patch->end = MAX (patch->end, g_array_index (patch->mesh->indices, guint32, i) + 1);
      patch->has_normals &= !orr_vec_equal (get_normal (vertex), (OrrVec){ 0 });
      patch->has_one_color &= orr_vertex_get_color (vertex) == color;
    }
  patch->has_one_color |= !(patch->mesh->flags & ORR_MESH_IS_PAINTED);
}

static void
append_vector (GArray *floats, OrrVec vector)
{
  OrrVec v = orr_gltf_turn (vector);

  g_array_append_vals (floats,
                       (float[]){ orr_gltf_narrow (v.x), orr_gltf_narrow (v.y), orr_gltf_narrow (v.z) }, 3);
}

static void
append_field (GArray *data, OrrGltfData kind, const OrrVertex *vertex, OrrColor tint)
{
  double color[4];

  if (kind == ORR_GLTF_POSITIONS)
    append_vector (data, orr_vertex_get_position (vertex));
  else if (kind == ORR_GLTF_NORMALS) /* one that the part does not use may have none */
    append_vector (data,
                   orr_vec_length (get_normal (vertex)) > 0 ? get_normal (vertex) : (OrrVec){ 0, 0, 1 });
  else if (kind == ORR_GLTF_UVS)
    g_array_append_vals (data, (float[]){ orr_gltf_narrow (vertex->uv[0]), orr_gltf_narrow (vertex->uv[1]) },
                         2);
  else
    {
      linearize (orr_mesh_tint (orr_vertex_get_color (vertex), tint), color);
      for (guint i = 0; i < 4; i++)
        g_array_append_vals (data, &(guint16){ (guint16) lround (color[i] * G_MAXUINT16) }, 1);
    }
}

static guint32
share_field (OrrGltfWriter *self, const Patch *patch, OrrGltfData kind)
{
  g_autoptr (GArray) data =
      g_array_new (FALSE, FALSE, kind == ORR_GLTF_COLORS ? sizeof (guint16) : sizeof (float));

  for (guint32 i = patch->first; i < patch->end; i++)
    append_field (data, kind, &g_array_index (patch->mesh->vertices, OrrVertex, i), patch->tint);
  return orr_gltf_share_data (self, kind, data);
}

static guint32
share_indices (OrrGltfWriter *self, const Patch *patch)
{
  gboolean is_short = patch->end - patch->first < G_MAXUINT16;
  g_autoptr (GArray) data = g_array_new (FALSE, FALSE, is_short ? sizeof (guint16) : sizeof (guint32));

  for (guint i = 0; i < patch->part->count; i++)
    {
      guint32 index = g_array_index (patch->mesh->indices, guint32, patch->part->first + i) - patch->first;
      guint16 narrow = (guint16) index;

      g_array_append_vals (data, is_short ? (gconstpointer) &narrow : &index, 1);
    }
  return orr_gltf_share_data (self, is_short ? ORR_GLTF_SHORT_INDICES : ORR_GLTF_LONG_INDICES, data);
}

static guint32
share_image (OrrGltfWriter *self, const OrrImage *image, gboolean is_exact)
{
  guint64 key = orr_hash_bytes (image->pixels, (gsize) 4 * image->width * image->height,
                                orr_hash_mix (image->width, ORR_GLTF_IMAGES));
  guint32 index = orr_id_map_lookup (&self->known, key);
  g_autoptr (GBytes) file = NULL;
  g_autofree char *json = NULL;
  const char *type;

  if (index != ORR_NONE)
    return index;
  file = orr_image_encode (image, is_exact, &type);
  json =
      g_strdup_printf ("{\"mimeType\":\"image/%s\",\"bufferView\":%u}", type,
                       orr_gltf_add_view (self, g_bytes_get_data (file, NULL), g_bytes_get_size (file), 0));
  index = orr_gltf_add (self, ORR_GLTF_IMAGES, json);
  orr_id_map_insert (&self->known, key, index);
  return index;
}

static guint32
share_texture (OrrGltfWriter *self, const Patch *patch)
{
  guint wrap = orr_mesh_repeats_textures (patch->mesh) ? REPEAT : CLAMP_TO_EDGE;
  g_autofree char *sampler =
      g_strdup_printf ("{\"magFilter\":%u,\"minFilter\":%u,\"wrapS\":%u,\"wrapT\":%u}",
                       patch->is_picture ? NEAREST : LINEAR, LINEAR_MIPMAP_LINEAR, wrap, wrap);
  g_autofree char *texture = g_strdup_printf ("{\"sampler\":%u,\"source\":%u}",
                                              orr_gltf_share (self, ORR_GLTF_TEXTURE_SAMPLERS, sampler),
                                              share_image (self, patch->part->texture, patch->is_picture));

  return orr_gltf_share (self, ORR_GLTF_TEXTURES, texture);
}

static guint32
share_material (OrrGltfWriter *self, const Patch *patch)
{
  OrrMeshFlags flags = patch->mesh->flags;
  OrrColor own = orr_vertex_get_color (orr_mesh_get_corner (patch->mesh, patch->part->first));
  OrrColor color = !patch->has_one_color         ? WHITE
                   : flags & ORR_MESH_IS_PAINTED ? orr_mesh_tint (own, patch->tint)
                                                 : patch->tint;
  gboolean blends = patch->part->is_translucent || (patch->tint & 0xff) != 0xff;
  g_autoptr (GString) json = g_string_new (NULL);
  double factor[4];

  linearize (color, factor);
  g_string_printf (
      json, "{\"name\":\"%s\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":%s",
      orr_color_format (color).text, flags & (ORR_MESH_IS_MATT | ORR_MESH_IS_UNLIT) ? "1" : "0.6");
  orr_gltf_append_numbers (json, "baseColorFactor", factor, 4);
  if (patch->part->texture)
    g_string_append_printf (json, ",\"baseColorTexture\":{\"index\":%u}", share_texture (self, patch));
  g_string_append_printf (json, "}%s%s%s}", blends ? ",\"alphaMode\":\"BLEND\"" : "",
                          flags & ORR_MESH_IS_CLOSED && !blends ? "" : ",\"doubleSided\":true",
                          flags & ORR_MESH_IS_UNLIT ? ",\"extensions\":{\"KHR_materials_unlit\":{}}" : "");
  self->has_unlit |= (flags & ORR_MESH_IS_UNLIT) != 0;
  return orr_gltf_share (self, ORR_GLTF_MATERIALS, json->str);
}

static void
append_primitive (OrrGltfWriter *self, GString *json, const Patch *patch)
{
  g_string_append_printf (json, "{\"attributes\":{\"POSITION\":%u",
                          share_field (self, patch, ORR_GLTF_POSITIONS));
  if (patch->has_normals)
    g_string_append_printf (json, ",\"NORMAL\":%u", share_field (self, patch, ORR_GLTF_NORMALS));
  if (patch->part->texture)
    g_string_append_printf (json, ",\"TEXCOORD_0\":%u", share_field (self, patch, ORR_GLTF_UVS));
  if (!patch->has_one_color)
    g_string_append_printf (json, ",\"COLOR_0\":%u", share_field (self, patch, ORR_GLTF_COLORS));
  g_string_append_printf (json, "},\"indices\":%u", share_indices (self, patch));
  g_string_append_printf (json, ",\"material\":%u}", share_material (self, patch));
}

guint32
orr_gltf_share_mesh (OrrGltfWriter *self, guint32 index, OrrColor color)
{
  guint64 key = orr_hash_mix (orr_hash_count (index) | color, ORR_GLTF_MESHES);
  guint32 shared = orr_id_map_lookup (&self->known, key);
  g_autoptr (OrrMesh) mesh = shared == ORR_NONE ? orr_bake_dup_mesh (self->bake, index) : NULL;
  g_autoptr (GString) json = NULL;

  if (!mesh || mesh->parts->len == 0 || !orr_bake_check (self->bake, NULL))
    return shared;
  json = g_string_new ("{\"primitives\":");
  for (guint i = 0; i < mesh->parts->len; i++)
    {
      Patch patch = { mesh, orr_mesh_get_part (mesh, i), color,
                      g_array_index (self->bake->meshes, OrrBakeMesh, index).is_picture };

      survey (&patch);
      append_primitive (self, g_string_append_c (json, i ? ',' : '['), &patch);
    }
  shared = orr_gltf_add (self, ORR_GLTF_MESHES, g_string_append (json, "]}")->str);
  orr_id_map_insert (&self->known, key, shared);
  return shared;
}
