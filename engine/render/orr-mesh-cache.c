#include "render/orr-mesh-cache.h"

#define ANISOTROPY 8

/* A mesh is copied up to so many indices. */
#define COPIED_INDICES 3072

/* So many triangles are looked at for how a mesh looks from afar. */
#define N_SAMPLES 4096

struct _OrrMeshCache
{
  OrrUpload *primitives[ORR_N_PRIMITIVES]; /* every stage has the same */
  OrrUpload *stand_ins[ORR_N_STAND_INS];
  GHashTable *others; /* for each OrrMesh */
  guint sweep;
  gsize uploaded;
};

static void
upload_free (gpointer data)
{
  OrrUpload *upload = data;

  for (OrrGeometry *level = upload->levels; level < upload->levels + ORR_MAX_LEVELS; level++)
    {
      glDeleteVertexArrays (1, &level->vertex_array);
      glDeleteBuffers (1, &level->vertices);
      glDeleteBuffers (1, &level->indices);
    }
  glDeleteTextures ((GLsizei) upload->textures->len, (const GLuint *) upload->textures->data);
  g_array_unref (upload->textures);
  orr_mesh_unref (upload->mesh);
  g_free (upload);
}

OrrMeshCache *
orr_mesh_cache_new (void)
{
  OrrMeshCache *self = g_new0 (OrrMeshCache, 1);

  self->others = g_hash_table_new_full (NULL, NULL, NULL, upload_free);
  return self;
}

void
orr_mesh_cache_free (OrrMeshCache *self)
{
  for (guint i = 0; i < ORR_N_PRIMITIVES; i++)
    g_clear_pointer (&self->primitives[i], upload_free);
  for (guint i = 0; i < ORR_N_STAND_INS; i++)
    g_clear_pointer (&self->stand_ins[i], upload_free);
  g_hash_table_unref (self->others);
  g_free (self);
}

static gboolean
is_gone (gpointer mesh, gpointer upload, gpointer cache)
{
  return ((OrrUpload *) upload)->sweep != ((OrrMeshCache *) cache)->sweep;
}

void
orr_mesh_cache_sweep (OrrMeshCache *self, const GPtrArray *meshes)
{
  self->sweep++;
  for (guint i = ORR_N_PRIMITIVES; i < meshes->len; i++)
    {
      OrrUpload *upload = g_hash_table_lookup (self->others, meshes->pdata[i]);

      if (upload)
        upload->sweep = self->sweep;
    }
  g_hash_table_foreach_remove (self->others, is_gone, self);
}

static GLuint
upload_texture (OrrMeshCache *self, const OrrImage *image, GLint wrap)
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
  self->uploaded += (gsize) 4 * image->width * image->height;

  /* It keeps a floor plan sharp at a slant, but is too slow without a graphics card. */
  if (epoxy_has_gl_extension ("GL_EXT_texture_filter_anisotropic") && !orr_gl_is_software ())
    glTexParameterf (GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
  return texture;
}

static GArray *
upload_textures (OrrMeshCache *self, const OrrMesh *mesh)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  GArray *textures = g_array_new (FALSE, TRUE, sizeof (GLuint));
  GLint wrap = orr_mesh_repeats_textures (mesh) ? GL_REPEAT : GL_CLAMP_TO_EDGE;

  for (guint i = 0; i < mesh->parts->len; i++)
    {
      OrrImage *image = orr_mesh_get_part (mesh, i)->texture;
      GLuint texture = GPOINTER_TO_UINT (g_hash_table_lookup (known, image));

      if (image && !texture)
        texture = upload_texture (self, image, wrap);
      g_hash_table_insert (known, image, GUINT_TO_POINTER (texture));
      g_array_append_val (textures, texture);
    }
  return textures;
}

/* Adds @weight times the colour in the middle of the triangle at @first to @sum. */
static void
sample_color (const OrrMesh *mesh, const OrrImage *image, guint first, double weight, double sum[4])
{
  const OrrVertex *a = orr_mesh_get_corner (mesh, first);
  const OrrVertex *b = orr_mesh_get_corner (mesh, first + 1);
  const OrrVertex *c = orr_mesh_get_corner (mesh, first + 2);
  const guint8 *texel = (const guint8[]){ 255, 255, 255, 255 };

  if (image)
    {
      double u = ((double) a->uv[0] + b->uv[0] + c->uv[0]) / 3;
      double v = ((double) a->uv[1] + b->uv[1] + c->uv[1]) / 3;
      gsize row = (gsize) ((v - floor (v)) * (image->height - 1));

      texel = image->pixels + 4 * (row * image->width + (gsize) ((u - floor (u)) * (image->width - 1)));
    }
  for (guint i = 0; i < 4; i++)
    sum[i] += weight * a->color[i] * texel[i] / (255 * 255);
}

static void
look_from_afar (OrrUpload *upload)
{
  const OrrMesh *mesh = upload->mesh;
  guint stride = mesh->indices->len / 3 / N_SAMPLES + 1;
  double sum[4] = { 0 };
  double area = DBL_MIN;

  for (guint i = 0; i < mesh->parts->len; i++)
    {
      const OrrMeshPart *part = orr_mesh_get_part (mesh, i);

      for (guint first = part->first; first < part->first + part->count; first += 3 * stride)
        {
          double weight = orr_vec_length (orr_mesh_get_area (mesh, first)) *
                          MIN (stride, (part->first + part->count - first) / 3);

          sample_color (mesh, part->texture, first, weight, sum);
          area += weight;
        }
    }
  upload->average = (OrrColorParts){ sum[0] / area, sum[1] / area, sum[2] / area, sum[3] / area };

  /* On average, a convex body covers a quarter of its surface (Cauchy), and that of the cube is 6. */
  upload->fill = mesh->flags & ORR_MESH_IS_FLAT ? 1 : (float) MIN (area / 6, 1);
}

/* Takes @mesh. */
static OrrUpload *
upload_new (OrrMeshCache *self, OrrMesh *mesh)
{
  OrrUpload *upload = g_new0 (OrrUpload, 1);
  guint level = 0;

  upload->mesh = mesh;
  upload->textures = upload_textures (self, mesh);
  look_from_afar (upload);
  for (; mesh; mesh = mesh->coarser)
    upload->levels[level++].mesh = mesh;
  return upload;
}

OrrUpload *
orr_mesh_cache_get (OrrMeshCache *self, const GPtrArray *meshes, guint index)
{
  OrrUpload *upload;

  if (index < ORR_N_PRIMITIVES)
    {
      if (!self->primitives[index])
        self->primitives[index] = upload_new (self, orr_mesh_new_graded_primitive (index));
      return self->primitives[index];
    }
  if (!(upload = g_hash_table_lookup (self->others, meshes->pdata[index])))
    {
      upload = upload_new (self, orr_mesh_ref (meshes->pdata[index]));
      g_hash_table_insert (self->others, upload->mesh, upload);
    }
  return upload;
}

static GLuint
upload_array (OrrMeshCache *self, GLenum target, GArray *array)
{
  gsize size = (gsize) array->len * g_array_get_element_size (array);
  GLuint buffer;

  glGenBuffers (1, &buffer);
  glBindBuffer (target, buffer);
  glBufferData (target, (GLsizeiptr) size, array->data, GL_STATIC_DRAW);
  self->uploaded += size;
  return buffer;
}

static OrrMesh *
repeat (const OrrMesh *mesh, guint n_copies)
{
  OrrMesh *copies = orr_mesh_new ();

  for (guint copy = 0; copy < n_copies; copy++)
    g_array_append_vals (copies->vertices, mesh->vertices->data, mesh->vertices->len);
  for (guint i = 0; i < mesh->parts->len; i++)
    for (guint copy = 0; copy < n_copies; copy++)
      for (guint at = 0; at < orr_mesh_get_part (mesh, i)->count; at++)
        {
          guint32 index = g_array_index (mesh->indices, guint32, orr_mesh_get_part (mesh, i)->first + at) +
                          copy * mesh->vertices->len;

          g_array_append_val (copies->indices, index);
        }
  return copies;
}

void
orr_mesh_cache_describe_vertices (void)
{
  orr_gl_set_attribute (0, 3, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, position), 0);
  orr_gl_set_attribute (1, 3, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, normal), 0);
  orr_gl_set_attribute (2, 2, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, uv), 0);
  orr_gl_set_attribute (3, 4, GL_UNSIGNED_BYTE, sizeof (OrrVertex), offsetof (OrrVertex, color), 0);
}

static void
upload_geometry (OrrMeshCache *self, OrrGeometry *geometry)
{
  const OrrMesh *mesh = geometry->mesh;
  g_autoptr (OrrMesh) copies = NULL;

  geometry->n_copies = MAX (COPIED_INDICES / MAX (mesh->indices->len, mesh->vertices->len), 1);
  if (geometry->n_copies > 1)
    mesh = copies = repeat (mesh, geometry->n_copies);
  glGenVertexArrays (1, &geometry->vertex_array);
  glBindVertexArray (geometry->vertex_array);
  geometry->indices = upload_array (self, GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
  geometry->vertices = upload_array (self, GL_ARRAY_BUFFER, mesh->vertices);
  orr_mesh_cache_describe_vertices ();
}

const OrrGeometry *
orr_mesh_cache_bind (OrrMeshCache *self, OrrUpload *upload, guint level)
{
  OrrGeometry *geometry = &upload->levels[level];

  if (!geometry->vertex_array)
    upload_geometry (self, geometry);
  glBindVertexArray (geometry->vertex_array);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, geometry->indices);
  return geometry;
}

/* Both triangles of a face end on the one vertex that no other face has, and are lit by its normal. */
static OrrMesh *
make_corner (void)
{
  OrrMesh *mesh = orr_mesh_new ();
  const OrrVec tip = { 0.5, 0.5, 0.5 };
  const OrrVec axes[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };

  for (guint32 i = 0; i < 3; i++)
    {
      orr_mesh_add_vertex (mesh, orr_vec_sub (axes[i], tip), axes[i]);
      orr_mesh_add_vertex (mesh, orr_vec_sub (tip, axes[i]), axes[i]);
      g_array_append_vals (
          mesh->indices, (guint32[]){ 2 * ((i + 2) % 3) + 1, 6, 2 * i, 6, 2 * ((i + 1) % 3) + 1, 2 * i }, 6);
    }
  orr_mesh_add_vertex (mesh, tip, axes[2]);
  orr_mesh_end_part (mesh, NULL);
  return mesh;
}

static OrrMesh *
make_speck (void)
{
  OrrMesh *mesh = orr_mesh_new ();
  double radius = sqrt (4 / sqrt (27));

  for (guint32 i = 0; i < 3; i++)
    {
      double angle = (10 + 120 * i) * ORR_DEGREE; /* no side along a row of pixels */

      orr_mesh_add_vertex (mesh, (OrrVec){ radius * cos (angle), radius * sin (angle), 0 }, (OrrVec){ 0 });
      g_array_append_val (mesh->indices, i);
    }
  orr_mesh_end_part (mesh, NULL);
  return mesh;
}

const OrrGeometry *
orr_mesh_cache_bind_stand_in (OrrMeshCache *self, OrrStandIn stand_in)
{
  if (!self->stand_ins[stand_in])
    self->stand_ins[stand_in] =
        upload_new (self, stand_in == ORR_STAND_IN_CORNER ? make_corner () : make_speck ());
  return orr_mesh_cache_bind (self, self->stand_ins[stand_in], 0);
}

gsize
orr_mesh_cache_take_uploaded (OrrMeshCache *self)
{
  gsize uploaded = self->uploaded;

  self->uploaded = 0;
  return uploaded;
}
