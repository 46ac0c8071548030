#include "render/orr-pool.h"

#include "base/orr-array.h"
#include "render/orr-mesh-cache.h"

/* A larger mesh pays for a call of its own. */
#define MAX_INDICES 6000

/* A place must be exact as a float. */
#define MAX_MESHES (1u << 24)

struct _OrrPool
{
  GPtrArray *meshes; /* the stage's, as far as they are known */
  GArray *starts;    /* guint32: of each among the indices, and then the end; an empty range is not held */
  guint n_vertices;
  guint vertex_room, index_room;
  GLuint vertex_array, vertices, indices;
  GArray *slots;            /* guint32, for each mesh */
  GArray *offsets, *counts; /* gconstpointer and GLsizei: the runs of indices that are shown */
  guint32 run_end;
  guint64 n_triangles;
};

OrrPool *
orr_pool_new (void)
{
  OrrPool *self = g_new0 (OrrPool, 1);

  self->meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_mesh_unref);
  self->starts = g_array_set_size (orr_array_new (sizeof (guint32), NULL), 1);
  self->slots = orr_array_new (sizeof (guint32), NULL);
  self->offsets = orr_array_new (sizeof (gconstpointer), NULL);
  self->counts = orr_array_new (sizeof (GLsizei), NULL);
  glGenVertexArrays (1, &self->vertex_array);
  glGenBuffers (1, &self->vertices);
  glGenBuffers (1, &self->indices);
  return self;
}

void
orr_pool_free (OrrPool *self)
{
  glDeleteVertexArrays (1, &self->vertex_array);
  glDeleteBuffers (1, &self->vertices);
  glDeleteBuffers (1, &self->indices);
  g_ptr_array_unref (self->meshes);
  g_array_unref (self->starts);
  g_array_unref (self->slots);
  g_array_unref (self->offsets);
  g_array_unref (self->counts);
  g_free (self);
}

/* All that it holds are drawn with the same settings. */
static gboolean
fits (const GPtrArray *meshes, guint index)
{
  const OrrMesh *mesh = meshes->pdata[index];

  return index >= ORR_N_PRIMITIVES && index < MAX_MESHES &&
         mesh->flags == (ORR_MESH_IS_PAINTED | ORR_MESH_IS_MATT) && !mesh->coarser &&
         mesh->indices->len <= MAX_INDICES && mesh->parts->len == 1 &&
         !orr_mesh_get_part (mesh, 0)->texture && !orr_mesh_get_part (mesh, 0)->is_translucent;
}

static guint32
get_start (const OrrPool *self, guint mesh)
{
  return g_array_index (self->starts, guint32, mesh);
}

static void
forget (OrrPool *self)
{
  g_ptr_array_set_size (self->meshes, 0);
  g_array_set_size (self->starts, 1);
  self->n_vertices = 0;
}

/* If the meshes that are new do not fit the buffers, all go into larger ones. */
static void
make_room (OrrPool *self, const GPtrArray *meshes)
{
  guint n_vertices = self->n_vertices, n_indices = get_start (self, self->meshes->len);

  for (guint i = self->meshes->len; i < meshes->len; i++)
    if (fits (meshes, i))
      {
        n_vertices += ((const OrrMesh *) meshes->pdata[i])->vertices->len;
        n_indices += ((const OrrMesh *) meshes->pdata[i])->indices->len;
      }
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->vertices);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, self->indices);
  if (n_vertices <= self->vertex_room && n_indices <= self->index_room)
    return;
  forget (self);
  self->vertex_room = n_vertices + n_vertices / 4;
  self->index_room = n_indices + n_indices / 4;
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (self->vertex_room * sizeof (OrrVertex)), NULL, GL_STATIC_DRAW);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr) (self->index_room * sizeof (guint32)), NULL,
                GL_STATIC_DRAW);
  orr_mesh_cache_describe_vertices ();
}

static gsize
upload (GLenum target, GArray *array, guint first)
{
  gsize size = g_array_get_element_size (array);

  if (array->len > 0)
    glBufferSubData (target, (GLintptr) (first * size), (GLsizeiptr) (array->len * size), array->data);
  return array->len * size;
}

static void
append (OrrMesh *batch, const OrrMesh *mesh, guint place, guint32 first_vertex)
{
  for (guint i = 0; i < mesh->indices->len; i++)
    g_array_append_vals (
        batch->indices,
        &(guint32){ g_array_index (mesh->indices, guint32, i) + first_vertex + batch->vertices->len }, 1);
  g_array_append_vals (batch->vertices, mesh->vertices->data, mesh->vertices->len);
  for (guint i = batch->vertices->len - mesh->vertices->len; i < batch->vertices->len; i++)
    g_array_index (batch->vertices, OrrVertex, i).uv[0] = (float) place;
}

static gsize
take_in (OrrPool *self, const GPtrArray *meshes)
{
  g_autoptr (OrrMesh) batch = orr_mesh_new ();
  guint32 first_index = get_start (self, self->meshes->len), first_vertex = self->n_vertices;

  for (guint i = self->meshes->len; i < meshes->len; i++)
    {
      if (fits (meshes, i))
        append (batch, meshes->pdata[i], i, first_vertex);
      g_ptr_array_add (self->meshes, orr_mesh_ref (meshes->pdata[i]));
      g_array_append_vals (self->starts, &(guint32){ first_index + batch->indices->len }, 1);
    }
  self->n_vertices += batch->vertices->len;
  return upload (GL_ARRAY_BUFFER, batch->vertices, first_vertex) +
         upload (GL_ELEMENT_ARRAY_BUFFER, batch->indices, first_index);
}

/* A stage's meshes only grow, and each stage has primitives of its own. */
static gboolean
is_start_of (const GPtrArray *known, const GPtrArray *meshes)
{
  return known->len <= meshes->len &&
         (known->len == 0 || memcmp (known->pdata + ORR_N_PRIMITIVES, meshes->pdata + ORR_N_PRIMITIVES,
                                     (known->len - ORR_N_PRIMITIVES) * sizeof (gpointer)) == 0);
}

gsize
orr_pool_begin (OrrPool *self, const GPtrArray *meshes)
{
  g_array_set_size (self->slots, 0);
  g_array_set_size (self->offsets, 0);
  g_array_set_size (self->counts, 0);
  self->n_triangles = 0;
  if (!is_start_of (self->meshes, meshes))
    forget (self);
  if (self->meshes->len == meshes->len)
    return 0;
  make_room (self, meshes);
  return take_in (self, meshes);
}

gboolean
orr_pool_holds (const OrrPool *self, guint mesh)
{
  return mesh < self->meshes->len && get_start (self, mesh + 1) > get_start (self, mesh);
}

void
orr_pool_show (OrrPool *self, guint mesh, guint32 slot)
{
  guint32 start = get_start (self, mesh), count = get_start (self, mesh + 1) - start;

  g_array_append_val (g_array_set_size (self->slots, mesh), slot);
  if (self->counts->len == 0 || start != self->run_end)
    {
      g_array_append_vals (self->offsets, &(gconstpointer){ GSIZE_TO_POINTER (start * sizeof (guint32)) }, 1);
      g_array_set_size (self->counts, self->offsets->len);
    }
  g_array_index (self->counts, GLsizei, self->counts->len - 1) += (GLsizei) count;
  self->run_end = start + count;
  self->n_triangles += count / 3;
}

guint
orr_pool_list (const OrrPool *self, OrrInstanceStore *store)
{
  return orr_instance_store_list (store, (const guint32 *) self->slots->data, self->slots->len);
}

guint64
orr_pool_count_triangles (const OrrPool *self)
{
  return self->n_triangles;
}

/* OpenGL ES has no call for several runs, but with no state changed between them, drivers join these. */
void
orr_pool_draw (const OrrPool *self)
{
  glBindVertexArray (self->vertex_array);
  if (epoxy_is_desktop_gl ())
    glMultiDrawElements (GL_TRIANGLES, (const GLsizei *) self->counts->data, GL_UNSIGNED_INT,
                         (const void *const *) self->offsets->data, (GLsizei) self->counts->len);
  else
    for (guint i = 0; i < self->counts->len; i++)
      glDrawElements (GL_TRIANGLES, g_array_index (self->counts, GLsizei, i), GL_UNSIGNED_INT,
                      g_array_index (self->offsets, gconstpointer, i));
}
