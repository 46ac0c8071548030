#include "render/orr-mesh-cache.h"

#define ANISOTROPY 8

struct _OrrMeshCache
{
  GLuint instances;
  OrrUpload *primitives[ORR_N_PRIMITIVES]; /* every stage has the same */
  GHashTable *others;                      /* for each OrrMesh */
};

static void
upload_free (gpointer data)
{
  OrrUpload *upload = data;

  glDeleteVertexArrays (1, &upload->vertex_array);
  glDeleteBuffers (1, &upload->vertices);
  glDeleteBuffers (1, &upload->indices);
  glDeleteTextures ((GLsizei) upload->textures->len, (const GLuint *) upload->textures->data);
  g_array_unref (upload->textures);
  orr_mesh_unref (upload->mesh);
  g_free (upload);
}

OrrMeshCache *
orr_mesh_cache_new (void)
{
  OrrMeshCache *self = g_new0 (OrrMeshCache, 1);

  glGenBuffers (1, &self->instances);
  self->others = g_hash_table_new_full (NULL, NULL, NULL, upload_free);
  return self;
}

void
orr_mesh_cache_free (OrrMeshCache *self)
{
  glDeleteBuffers (1, &self->instances);
  for (guint i = 0; i < ORR_N_PRIMITIVES; i++)
    g_clear_pointer (&self->primitives[i], upload_free);
  g_hash_table_unref (self->others);
  g_free (self);
}

static gboolean
is_gone (gpointer mesh, gpointer upload, gpointer meshes)
{
  return !g_ptr_array_find (meshes, mesh, NULL);
}

void
orr_mesh_cache_sweep (OrrMeshCache *self, const GPtrArray *meshes)
{
  g_hash_table_foreach_remove (self->others, is_gone, (gpointer) meshes);
}

static GLuint
upload_texture (const OrrImage *image, GLint wrap)
{
  GLuint texture;

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei) image->width, (GLsizei) image->height, 0, GL_RGBA,
                GL_UNSIGNED_BYTE, image->pixels);
  glGenerateMipmap (GL_TEXTURE_2D);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);

  /* It keeps a floor plan sharp at a slant, but is too slow without a graphics card. */
  if (epoxy_has_gl_extension ("GL_EXT_texture_filter_anisotropic") && !orr_gl_is_software ())
    glTexParameterf (GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
  return texture;
}

static GArray *
upload_textures (const OrrMesh *mesh)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  GArray *textures = g_array_new (FALSE, TRUE, sizeof (GLuint));
  GLint wrap = orr_mesh_repeats_textures (mesh) ? GL_REPEAT : GL_CLAMP_TO_EDGE;

  for (guint i = 0; i < mesh->parts->len; i++)
    {
      OrrImage *image = orr_mesh_get_part (mesh, i)->texture;
      GLuint texture = GPOINTER_TO_UINT (g_hash_table_lookup (known, image));

      if (image && !texture)
        texture = upload_texture (image, wrap);
      g_hash_table_insert (known, image, GUINT_TO_POINTER (texture));
      g_array_append_val (textures, texture);
    }
  return textures;
}

static GLuint
upload_array (GLenum target, GArray *array)
{
  GLuint buffer;

  glGenBuffers (1, &buffer);
  glBindBuffer (target, buffer);
  glBufferData (target, (GLsizeiptr) array->len * g_array_get_element_size (array), array->data,
                GL_STATIC_DRAW);
  return buffer;
}

static OrrUpload *
upload_mesh (OrrMeshCache *self, OrrMesh *mesh)
{
  OrrUpload *upload = g_new0 (OrrUpload, 1);

  upload->mesh = orr_mesh_ref (mesh);
  upload->textures = upload_textures (mesh);
  glGenVertexArrays (1, &upload->vertex_array);
  glBindVertexArray (upload->vertex_array);
  upload->indices = upload_array (GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
  upload->vertices = upload_array (GL_ARRAY_BUFFER, mesh->vertices);
  orr_gl_set_attribute (0, 3, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, position), 0);
  orr_gl_set_attribute (1, 3, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, normal), 0);
  orr_gl_set_attribute (2, 2, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, uv), 0);
  orr_gl_set_attribute (3, 4, GL_UNSIGNED_BYTE, sizeof (OrrVertex), offsetof (OrrVertex, color), 0);
  glBindBuffer (GL_ARRAY_BUFFER, self->instances);
  orr_gl_set_attribute (4, 3, GL_FLOAT, sizeof (OrrPacked), offsetof (OrrPacked, center), 1);
  orr_gl_set_attribute (5, 3, GL_FLOAT, sizeof (OrrPacked), offsetof (OrrPacked, size), 1);
  orr_gl_set_attribute (6, 4, GL_FLOAT, sizeof (OrrPacked), offsetof (OrrPacked, rotation), 1);
  orr_gl_set_attribute (7, 4, GL_UNSIGNED_BYTE, sizeof (OrrPacked), offsetof (OrrPacked, color), 1);
  orr_gl_set_attribute (8, 1, GL_FLOAT, sizeof (OrrPacked), offsetof (OrrPacked, side), 1);
  return upload;
}

const OrrUpload *
orr_mesh_cache_bind (OrrMeshCache *self, const GPtrArray *meshes, guint index, const GArray *instances)
{
  OrrMesh *mesh = meshes->pdata[index];
  OrrUpload *upload =
      index < ORR_N_PRIMITIVES ? self->primitives[index] : g_hash_table_lookup (self->others, mesh);

  if (!upload)
    {
      upload = upload_mesh (self, mesh);
      if (index < ORR_N_PRIMITIVES)
        self->primitives[index] = upload;
      else
        g_hash_table_insert (self->others, mesh, upload);
    }
  glBindVertexArray (upload->vertex_array);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, upload->indices);
  glBindBuffer (GL_ARRAY_BUFFER, self->instances);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (instances->len * sizeof (OrrPacked)), instances->data,
                GL_STREAM_DRAW);
  return upload;
}
