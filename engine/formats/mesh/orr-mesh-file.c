#include "formats/mesh/orr-mesh-file.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "formats/mesh/orr-materials.h"

#include <assimp/postprocess.h>
#include <glib/gi18n-lib.h>

#define MAX_TRIANGLES ((guint64) ORR_MAX_MEGATRIANGLES * 1000 * 1000)

/* Takes a point to the sum of the origin and its parts along the axes. */
typedef struct
{
  OrrVec axes[3];
  OrrVec origin;
} Affine;

/* One use of one of the file's meshes, by one of its nodes. */
typedef struct
{
  guint mesh;
  Affine place;
} Piece;

typedef struct
{
  const char *extension;
  OrrUpAxis up; /* automatic if each file says */
  gboolean has_unit;
  gboolean is_linear; /* its colours are not sRGB */
} Format;

/* STL and PLY come from CAD and scanners, where Z is up. */
static const Format formats[] = {
  { ".obj", ORR_UP_Y },
  { ".stl", ORR_UP_Z },
  { ".ply", ORR_UP_Z },
  { ".gltf", ORR_UP_Y, TRUE, TRUE },
  { ".glb", ORR_UP_Y, TRUE, TRUE },
  { ".dae", ORR_UP_AUTOMATIC, TRUE },
  { NULL, ORR_UP_Y },
};

static const Format *
find_format (const char *path)
{
  const Format *format = formats;

  while (format->extension && !orr_path_has_extension (path, format->extension))
    format++;
  return format;
}

gboolean
orr_mesh_file_is_known (const char *path)
{
  return find_format (path)->extension != NULL;
}

gboolean
orr_mesh_file_has_unit (const char *path)
{
  return find_format (path)->has_unit;
}

OrrVec
orr_mesh_file_stand_up (OrrVec point, OrrUpAxis up)
{
  return up == ORR_UP_X   ? (OrrVec){ -point.y, -point.z, point.x }
         : up == ORR_UP_Y ? (OrrVec){ point.x, -point.z, point.y }
                          : point;
}

OrrVec
orr_mesh_file_lay_down (OrrVec point, OrrUpAxis up)
{
  return up == ORR_UP_X   ? (OrrVec){ point.z, -point.x, -point.y }
         : up == ORR_UP_Y ? (OrrVec){ point.x, point.z, -point.y }
                          : point;
}

/* Where a file says which axis is up, Assimp has its root turn that to Y. */
static OrrUpAxis
find_up (const struct aiScene *scene, const Format *format)
{
  const struct aiMatrix4x4 *turn = scene->mRootNode ? &scene->mRootNode->mTransformation : NULL;

  if (format->up != ORR_UP_AUTOMATIC)
    return format->up;
  return turn && turn->b3 > fabsf (turn->b2)   ? ORR_UP_Z
         : turn && turn->b1 > fabsf (turn->b2) ? ORR_UP_X
                                               : ORR_UP_Y;
}

static OrrVec
turn_axis (OrrVec axis, const struct aiScene *scene, const OrrRecipe *recipe)
{
  const Format *format = find_format (recipe->path);
  OrrUpAxis own = find_up (scene, format);

  if (format->up == ORR_UP_AUTOMATIC)
    axis = orr_mesh_file_lay_down (orr_mesh_file_stand_up (axis, ORR_UP_Y), own);
  return orr_mesh_file_stand_up (axis, recipe->up != ORR_UP_AUTOMATIC ? recipe->up : own);
}

static OrrVec
combine (const OrrVec axes[3], double x, double y, double z)
{
  return orr_vec_madd (orr_vec_madd (orr_vec_scale (axes[0], x), axes[1], y), axes[2], z);
}

static void
list_pieces (const struct aiNode *node, const Affine *parent, GArray *pieces)
{
  const struct aiMatrix4x4 *m = &node->mTransformation;
  Affine place = { { combine (parent->axes, m->a1, m->b1, m->c1), combine (parent->axes, m->a2, m->b2, m->c2),
                     combine (parent->axes, m->a3, m->b3, m->c3) },
                   orr_vec_add (parent->origin, combine (parent->axes, m->a4, m->b4, m->c4)) };

  for (guint i = 0; i < node->mNumMeshes; i++)
    g_array_append_vals (pieces, &(Piece){ node->mMeshes[i], place }, 1);
  for (guint i = 0; i < node->mNumChildren; i++)
    list_pieces (node->mChildren[i], &place, pieces);
}

/* So that the pieces of one material make one part. */
static int
compare_materials (gconstpointer a, gconstpointer b, gpointer data)
{
  struct aiMesh **meshes = data;

  return ORR_COMPARE (meshes[((const Piece *) a)->mesh]->mMaterialIndex,
                      meshes[((const Piece *) b)->mesh]->mMaterialIndex);
}

static GArray *
find_pieces (const struct aiScene *scene, const OrrRecipe *recipe)
{
  GArray *pieces = orr_array_new (sizeof (Piece), NULL);
  Affine upright = { { turn_axis ((OrrVec){ 1, 0, 0 }, scene, recipe),
                       turn_axis ((OrrVec){ 0, 1, 0 }, scene, recipe),
                       turn_axis ((OrrVec){ 0, 0, 1 }, scene, recipe) } };

  if (scene->mRootNode)
    list_pieces (scene->mRootNode, &upright, pieces);
  g_array_sort_with_data (pieces, compare_materials, scene->mMeshes);
  return pieces;
}

/* Before any is made, and with each use of a mesh counted. */
static gboolean
check_triangles (const struct aiScene *scene, const GArray *pieces, const char *path, GError **error)
{
  guint64 count = 0;
  guint64 n_vertices = 0;

  for (guint i = 0; i < pieces->len && count <= MAX_TRIANGLES; i++)
    {
      const struct aiMesh *source = scene->mMeshes[g_array_index (pieces, Piece, i).mesh];

      n_vertices += source->mNumVertices;
      for (guint face = 0; face < source->mNumFaces; face++)
        count += MAX (source->mFaces[face].mNumIndices, 2) - 2;
    }
  return (count <= MAX_TRIANGLES && n_vertices <= 3 * MAX_TRIANGLES) ||
         orr_fail (error, ORR_ERROR_LIMIT, path, 0,
                   _("has more triangles than the limit of %d million"), ORR_MAX_MEGATRIANGLES);
}

static double
encode_srgb (double linear)
{
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}

static OrrColor
choose_color (const struct aiMesh *source, guint index, const OrrMaterial *material, gboolean is_linear)
{
  struct aiColor4D own = source->mColors[0] ? source->mColors[0][index] : (struct aiColor4D){ 1, 1, 1, 1 };
  OrrColorParts color =
      source->mColors[0] && !material->is_given ? (OrrColorParts){ 1, 1, 1, 1 } : material->color;

  /* Many writers leave the alpha of a vertex at 0. */
  color = (OrrColorParts){ color.red * own.r, color.green * own.g, color.blue * own.b,
                           color.alpha * (own.a > 0 && !material->is_opaque ? own.a : 1) };
  if (is_linear)
    color = (OrrColorParts){ encode_srgb (color.red), encode_srgb (color.green), encode_srgb (color.blue),
                             color.alpha };
  return orr_color_join (color);
}

/* Assimp counts from the bottom left. */
static void
map_texture (OrrVertex *vertex, struct aiVector3D uv, const struct aiUVTransform *transform)
{
  float u = uv.x * transform->mScaling.x + transform->mTranslation.x;
  float v = uv.y * transform->mScaling.y + transform->mTranslation.y;

  vertex->uv[0] = isfinite (u) ? u : 0;
  vertex->uv[1] = isfinite (v) ? 1 - v : 0;
}

/* Or counts it, if it cannot be drawn. */
static void
add_triangle (OrrMesh *mesh, const guint32 corners[3])
{
  guint first = g_array_append_vals (mesh->indices, corners, 3)->len - 3;
  double area = orr_vec_length (orr_mesh_get_area (mesh, first));

  if (area > 0 && isfinite (area))
    return;
  g_array_set_size (mesh->indices, first);
  if (area == 0)
    mesh->n_degenerate++;
  else
    mesh->n_unbounded++;
}

/* @material is NULL to leave it white. */
static void
add_piece (OrrMesh *mesh, const struct aiMesh *source, const Affine *place, const OrrMaterial *material,
           gboolean is_linear)
{
  const OrrVec *axes = place->axes;
  const OrrVec cofactors[] = { orr_vec_cross (axes[1], axes[2]), orr_vec_cross (axes[2], axes[0]),
                               orr_vec_cross (axes[0], axes[1]) };
  gboolean is_mirrored = orr_vec_dot (axes[0], cofactors[0]) < 0;
  guint32 first = mesh->vertices->len;

  for (guint i = 0; i < source->mNumVertices; i++)
    {
      struct aiVector3D p = source->mVertices[i];
      struct aiVector3D n = source->mNormals ? source->mNormals[i] : (struct aiVector3D){ 0 };
      OrrVec normal = orr_vec_scale (combine (cofactors, n.x, n.y, n.z), is_mirrored ? -1 : 1);
      OrrVertex *vertex = orr_mesh_add_vertex (
          mesh, orr_vec_add (place->origin, combine (axes, p.x, p.y, p.z)),
          isfinite (orr_vec_length (normal)) ? orr_vec_normalize (normal) : (OrrVec){ 0 });

      if (material)
        orr_vertex_set_color (vertex, choose_color (source, i, material, is_linear));
      if (material && material->texture && source->mTextureCoords[material->uv_set])
        map_texture (vertex, source->mTextureCoords[material->uv_set][i], &material->uv_transform);
    }
  for (guint i = 0; i < source->mNumFaces; i++)
    {
      const unsigned *corners = source->mFaces[i].mIndices;

      if (source->mFaces[i].mNumIndices == 3 &&
          MAX (corners[0], MAX (corners[1], corners[2])) < source->mNumVertices)
        add_triangle (mesh, (guint32[]){ first + corners[0], first + corners[1 + is_mirrored],
                                         first + corners[2 - is_mirrored] });
    }
}

/* A file without any colour is drawn in that of its model, as a primitive is. */
static gboolean
has_colors (const struct aiScene *scene, const GArray *materials)
{
  for (guint i = 0; i < scene->mNumMeshes; i++)
    if (scene->mMeshes[i]->mColors[0] ||
        g_array_index (materials, OrrMaterial, scene->mMeshes[i]->mMaterialIndex).is_given)
      return TRUE;
  return FALSE;
}

static OrrMesh *
assemble (const struct aiScene *scene, const GArray *pieces, const OrrRecipe *recipe, OrrIntake *intake)
{
  g_autoptr (GArray) materials =
      recipe->painted ? orr_materials_read (scene, recipe->path, recipe->texture, intake) : NULL;
  gboolean is_painted = materials && materials->len > 0 && has_colors (scene, materials);
  OrrMesh *mesh = orr_mesh_new ();

  mesh->flags = is_painted ? ORR_MESH_IS_PAINTED : 0;
  for (guint i = 0; i < pieces->len; i++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, i);
      const struct aiMesh *source = scene->mMeshes[piece->mesh];
      const OrrMaterial *material =
          is_painted ? &g_array_index (materials, OrrMaterial, source->mMaterialIndex) : NULL;

      if (source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)
        add_piece (mesh, source, &piece->place, material, find_format (recipe->path)->is_linear);
      if (material && (i + 1 == pieces->len || compare_materials (piece, piece + 1, scene->mMeshes) != 0))
        orr_mesh_end_part (mesh, material->texture);
    }
  orr_mesh_end_part (mesh, NULL);
  return mesh;
}

/* Takes @scene. The mesh is still in the file's units. */
static OrrMesh *
convert (const struct aiScene *scene, const OrrRecipe *recipe, OrrIntake *intake, GError **error)
{
  g_autoptr (GArray) raw = find_pieces (scene, recipe);
  OrrMesh *mesh = NULL;

  intake->up = find_up (scene, find_format (recipe->path));

  if (orr_job_check (intake->job, error) && check_triangles (scene, raw, recipe->path, error))
    {
      g_autoptr (GArray) pieces = NULL;

      /* It releases a scene that it fails on. */
      scene = orr_assimp_get ()->process (scene, aiProcess_Triangulate | aiProcess_SortByPType |
                                                     aiProcess_JoinIdenticalVertices);
      if (!scene)
        return orr_mesh_new ();
      orr_job_set_progress (intake->job, 0.8);
      pieces = find_pieces (scene, recipe);
      mesh = assemble (scene, pieces, recipe, intake);
    }
  orr_assimp_get ()->release (scene);
  return mesh;
}

OrrMesh *
orr_mesh_file_read (const OrrRecipe *recipe, OrrIntake *intake, GError **error)
{
  const struct aiScene *scene = orr_assimp_import (recipe->path, intake, error);
  g_autoptr (OrrMesh) mesh = scene ? convert (scene, recipe, intake, error) : NULL;

  if (!recipe->painted)
    g_clear_error (&intake->warning); /* all that a mesh can do without is its materials */
  if (!mesh || !orr_job_check (intake->job, error))
    return NULL;
  if (mesh->indices->len == 0 || !orr_mesh_fit (mesh, recipe->stretch))
    {
      orr_fail (error, ORR_ERROR_INVALID, recipe->path, 0, "%s",
                mesh->n_unbounded > 0 ? _("has no triangles whose corners are all finite")
                                      : _("has no triangles to draw"));
      return NULL;
    }
  orr_mesh_build_tree (mesh);
  orr_mesh_build_levels (mesh, intake->job);
  return orr_job_check (intake->job, error) ? g_steal_pointer (&mesh) : NULL;
}

static gboolean
add_corners (GArray *corners, const struct aiMesh *source, const Affine *place, const char *path,
             GError **error)
{
  for (guint face = 0; face < source->mNumFaces; face++)
    for (guint i = 0; i < 3 && source->mFaces[face].mNumIndices == 3; i++)
      {
        struct aiVector3D p = source->mVertices[source->mFaces[face].mIndices[i]];
        OrrVec point = orr_vec_add (place->origin, combine (place->axes, p.x, p.y, p.z));
        float parts[] = { (float) point.x, (float) point.y, (float) point.z };

        if (!isfinite (parts[0]) || !isfinite (parts[1]) || !isfinite (parts[2]))
          return orr_fail (error, ORR_ERROR_INVALID, path, 0,
                           _("triangle %u has a corner that is not finite"), corners->len / 9 + 1);
        g_array_append_vals (corners, parts, 3);
      }
  return TRUE;
}

GArray *
orr_mesh_file_read_corners (const char *path, OrrIntake *intake, GError **error)
{
  const struct aiScene *scene = orr_assimp_import (path, intake, error);
  const OrrRecipe unturned = { .path = path, .up = ORR_UP_Z };
  g_autoptr (GArray) pieces = scene ? find_pieces (scene, &unturned) : NULL;
  g_autoptr (GArray) corners = orr_array_new (sizeof (float), NULL);
  gboolean is_sound;

  if (!scene)
    return NULL;
  is_sound = check_triangles (scene, pieces, path, error);
  if (is_sound)
    scene = orr_assimp_get ()->process (scene, aiProcess_Triangulate);
  for (guint i = 0; scene && is_sound && i < pieces->len; i++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, i);

      is_sound = add_corners (corners, scene->mMeshes[piece->mesh], &piece->place, path, error);
    }
  orr_assimp_get ()->release (scene);
  if (is_sound && corners->len == 0)
    is_sound = orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("has no triangles"));
  return is_sound ? g_steal_pointer (&corners) : NULL;
}
