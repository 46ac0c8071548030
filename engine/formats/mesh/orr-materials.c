#include "formats/mesh/orr-materials.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "formats/mesh/orr-image-file.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const struct aiScene *scene;
  const char *path;
  OrrIntake *intake;
  GHashTable *textures; /* an OrrImage for each reference */
  guint64 n_pixels;
} Reader;

static void
material_clear (gpointer data)
{
  g_clear_pointer (&((OrrMaterial *) data)->texture, orr_image_unref);
}

/* A reference is "*" and an index, or the name that the texture had as a file. */
static const struct aiTexture *
find_embedded (const struct aiScene *scene, const char *reference)
{
  for (guint i = 0; i < scene->mNumTextures; i++)
    if (*reference == '*' ? g_ascii_strtoull (reference + 1, NULL, 10) == i
                          : g_str_equal (reference, scene->mTextures[i]->mFilename.data))
      return scene->mTextures[i];
  return NULL;
}

static OrrImage *
read_texture (Reader *self, const char *reference, GError **error)
{
  const struct aiTexture *embedded = find_embedded (self->scene, reference);
  g_autofree char *path =
      embedded ? g_strdup (_("embedded texture")) : orr_assimp_resolve (self->path, reference);
  g_autoptr (GBytes) bytes = NULL;

  if (self->n_pixels >= (guint64) ORR_MAX_TEXTURE_MEGAPIXELS * 1000 * 1000)
    orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
              _("textures past the limit of %d million pixels are left out"), ORR_MAX_TEXTURE_MEGAPIXELS);
  else if (!path)
    orr_fail (error, ORR_ERROR_READ, reference, 0, "%s", _("files are never fetched from the network"));
  else if (embedded)
    bytes = g_bytes_new_static (embedded->pcData, embedded->mWidth);
  else
    bytes = orr_intake_load (self->intake, path, error);
  return bytes ? orr_image_decode (bytes, path, self->intake->job, error) : NULL;
}

static OrrImage *
get_texture (Reader *self, const char *reference, gboolean is_opaque)
{
  g_autofree char *key = g_strdup_printf ("%d%s", is_opaque, reference);
  OrrImage *image = g_hash_table_lookup (self->textures, key);
  GError *error = NULL;

  if (image)
    return orr_image_ref (image);
  if (!(image = read_texture (self, reference, &error)))
    {
      orr_intake_warn (self->intake, error);
      return NULL;
    }
  for (gsize i = 0; is_opaque && i < (gsize) image->width * image->height; i++)
    image->pixels[4 * i + 3] = 255;
  image->is_translucent &= !is_opaque;
  self->n_pixels += (guint64) image->width * image->height;
  g_hash_table_insert (self->textures, g_steal_pointer (&key), orr_image_ref (image));
  return image;
}

/* Leaves @numbers as they are where the material has none. */
static gboolean
get_numbers (const struct aiMaterial *material, const char *key, guint type, guint index, float *numbers,
             guint count)
{
  return orr_assimp_get ()->get_numbers (material, key, type, index, numbers, &count) == aiReturn_SUCCESS;
}

static gboolean
has_text (const struct aiMaterial *material, const char *key, guint type, guint index, const char *expected)
{
  struct aiString text;

  return orr_assimp_get ()->get_text (material, key, type, index, &text) == aiReturn_SUCCESS &&
         g_str_equal (text.data, expected);
}

static void
read_mapping (const struct aiMaterial *source, OrrMaterial *material)
{
  float numbers[5] = { 0, 0, 1, 1, 0 };
  float set = 0;

  get_numbers (source, AI_MATKEY_UVTRANSFORM_DIFFUSE (0), numbers, 5);
  get_numbers (source, AI_MATKEY_UVWSRC_DIFFUSE (0), &set, 1);
  material->uv_transform =
      (struct aiUVTransform){ { numbers[0], numbers[1] }, { numbers[2], numbers[3] }, numbers[4] };
  material->uv_set = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (guint) set : 0;
}

static OrrMaterial
read_material (Reader *self, const struct aiMaterial *source)
{
  OrrMaterial material = { .is_opaque = has_text (source, "$mat.gltf.alphaMode", 0, 0, "OPAQUE") };
  struct aiString reference = { 0 };
  float color[4] = { 1, 1, 1, 1 };
  float opacity = 1;
  float transmission = 0;
  gboolean is_physical = get_numbers (source, AI_MATKEY_BASE_COLOR, color, 4);

  get_numbers (source, AI_MATKEY_COLOR_DIFFUSE, color, 4);
  get_numbers (source, AI_MATKEY_OPACITY, &opacity, 1);
  get_numbers (source, AI_MATKEY_TRANSMISSION_FACTOR, &transmission, 1);
  if (orr_assimp_get ()->get_text (source, AI_MATKEY_TEXTURE_DIFFUSE (0), &reference) == aiReturn_SUCCESS)
    material.texture = get_texture (self, reference.data, material.is_opaque);
  read_mapping (source, &material);

  /* In the older formats a texture takes the place of the colour, which Assimp then makes up. */
  if (material.texture && !is_physical)
    color[0] = color[1] = color[2] = 1;

  /* Exporters that mistake transparency for opacity write 0, and nobody models what cannot be seen. */
  opacity = material.is_opaque || (opacity <= 0 && !is_physical) ? 1 : opacity;
  material.color = (OrrColorParts){ color[0], color[1], color[2], opacity * (1 - 0.7 * transmission) };
  material.is_given =
      material.texture || !(has_text (source, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME) ||
                            (color[0] == color[1] && color[1] == color[2] &&
                             (color[0] == 1 || color[0] == 0.6f) && material.color.alpha == 1));
  return material;
}

static gboolean
is_mapped (const struct aiScene *scene)
{
  for (guint i = 0; i < scene->mNumMeshes; i++)
    if (scene->mMeshes[i]->mTextureCoords[0])
      return TRUE;
  return FALSE;
}

static void
lay_over (Reader *self, const char *overlay, OrrMaterial *material)
{
  OrrImage *texture = is_mapped (self->scene) ? get_texture (self, overlay, FALSE) : NULL;

  if (!texture)
    return;
  material_clear (material);
  *material = (OrrMaterial){
    .is_given = TRUE, .color = { 1, 1, 1, 1 }, .texture = texture, .uv_transform.mScaling = { 1, 1 }
  };
}

GArray *
orr_materials_read (const struct aiScene *scene, const char *path, const char *overlay, OrrIntake *intake)
{
  g_autoptr (GHashTable) textures =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) orr_image_unref);
  GArray *materials = orr_array_new (sizeof (OrrMaterial), material_clear);
  Reader reader = { scene, path, intake, textures, 0 };

  for (guint i = 0; i < scene->mNumMaterials; i++)
    {
      OrrMaterial material = read_material (&reader, scene->mMaterials[i]);

      if (overlay && *overlay)
        lay_over (&reader, overlay, &material);
      g_array_append_val (materials, material);
    }
  return materials;
}
