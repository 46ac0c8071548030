#include "formats/mesh/orr-mesh-file.h"

#include "base/orr-error.h"
#include "base/orr-path.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>

/* Assimp takes longer to load than a small log does, so it is opened when a mesh is first needed. */
typedef struct
{
  __typeof__ (aiImportFile) *import;
  __typeof__ (aiReleaseImport) *release;
  __typeof__ (aiGetErrorString) *explain;
} Assimp;

/* Assimp keeps its last error in one place for all threads. */
G_LOCK_DEFINE_STATIC (assimp);

static gboolean
open_assimp (Assimp *self)
{
  GModule *module = g_module_open (ORR_ASSIMP_LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

  if (!module)
    return FALSE;
  g_module_make_resident (module);
  return g_module_symbol (module, "aiImportFile", (gpointer *) &self->import) &&
         g_module_symbol (module, "aiReleaseImport", (gpointer *) &self->release) &&
         g_module_symbol (module, "aiGetErrorString", (gpointer *) &self->explain);
}

static OrrVec
stand_up (struct aiVector3D v, gboolean y_is_up)
{
  return y_is_up ? (OrrVec){ v.x, -v.z, v.y } : (OrrVec){ v.x, v.y, v.z };
}

static void
add_part (OrrMesh *mesh, const struct aiMesh *part, gboolean y_is_up)
{
  guint32 first = mesh->vertices->len;

  if (!part->mNormals)
    return;
  for (guint i = 0; i < part->mNumVertices; i++)
    {
      OrrVec normal = stand_up (part->mNormals[i], y_is_up);

      orr_mesh_add_vertex (mesh, stand_up (part->mVertices[i], y_is_up),
                           orr_vec_length (normal) > 0 ? orr_vec_normalize (normal) : (OrrVec){ 0, 0, 1 });
    }
  for (guint i = 0; i < part->mNumFaces; i++)
    {
      const unsigned *corners = part->mFaces[i].mIndices;

      if (part->mFaces[i].mNumIndices == 3 &&
          MAX (corners[0], MAX (corners[1], corners[2])) < part->mNumVertices)
        g_array_append_vals (mesh->indices,
                             (guint32[]){ first + corners[0], first + corners[1], first + corners[2] }, 3);
    }
}

OrrMesh *
orr_mesh_file_read (const char *path, GError **error)
{
  /* STL and PLY come from CAD and scanners, where Z is up. Assimp gives the others with Y up. */
  gboolean y_is_up = !orr_path_has_extension (path, ".stl") && !orr_path_has_extension (path, ".ply");
  g_autoptr (OrrMesh) mesh = orr_mesh_new ();
  const struct aiScene *scene;
  Assimp assimp;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      orr_fail (error, ORR_ERROR_READ, path, 0, "%s", _("there is no such mesh file"));
      return NULL;
    }
  if (!open_assimp (&assimp))
    {
      orr_fail (error, ORR_ERROR_READ, path, 0,
                _("reading meshes needs the library %s"), ORR_ASSIMP_LIBRARY);
      return NULL;
    }
  G_LOCK (assimp);
  scene = assimp.import (path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                   aiProcess_PreTransformVertices | aiProcess_GenNormals |
                                   aiProcess_SortByPType | aiProcess_JoinIdenticalVertices);
  if (!scene)
    orr_fail (error, ORR_ERROR_INVALID, path, 0, _("cannot be read as a mesh: %s"), assimp.explain ());
  G_UNLOCK (assimp);
  if (!scene)
    return NULL;
  for (guint i = 0; i < scene->mNumMeshes; i++)
    add_part (mesh, scene->mMeshes[i], y_is_up);
  assimp.release (scene);
  if (mesh->indices->len > 0 && orr_mesh_fit (mesh, FALSE))
    return g_steal_pointer (&mesh);
  orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s", _("has no triangles to draw"));
  return NULL;
}
