#include "render/orr-painter.h"

#include "base/orr-array.h"

/* What lies on another face is pulled toward the eye by so many steps: more than any sheet is. */
#define TOPMOST 24

/* Software GL runs both arms of every branch, so each kind of surface has a program of its own. */
typedef enum
{
  PROGRAM_PLAIN, /* lit at the vertices, which is exact for flat faces */
  PROGRAM_CORNER,
  PROGRAM_SPECK,
  PROGRAM_SHADOW,
  PROGRAM_ROUND,
  PROGRAM_OPEN, /* for triangles that may be seen from either side */
  PROGRAM_TEXTURED,
  PROGRAM_POOLED,
  N_PROGRAMS
} Program;

static const char *const defines[N_PROGRAMS] = {
  "#define PLAIN\n",
  "#define CORNER\n",
  "#define SPECK\n",
  "#define SHADOW\n",
  "#define ROUND\n",
  "#define OPEN\n",
  "#define OPEN\n#define TEXTURED\n",
  "#define OPEN\n#define POOLED\n",
};

struct _OrrPainter
{
  GLuint programs[N_PROGRAMS]; /* built when first used */
  gboolean is_tried[N_PROGRAMS];
  GLuint ordered_indices;
  OrrMeshCache *cache;
};

/* A lot that is being drawn. */
typedef struct
{
  OrrPainter *painter;
  OrrPass *pass;
  const OrrInstanceStore *store;
  const OrrLot *lot;
  OrrUpload *upload;
  const OrrGeometry *geometry;
  GLuint program;           /* in use, or 0 */
  guint n_copies, n_rounds; /* so many of the geometry's copies are drawn so many times */
} Job;

OrrPainter *
orr_painter_new (OrrMeshCache *cache, GError **error)
{
  GLuint plain = orr_gl_build_program ("solid", defines[PROGRAM_PLAIN], error);
  OrrPainter *self;

  if (!plain)
    return NULL;
  self = g_new0 (OrrPainter, 1);
  self->programs[PROGRAM_PLAIN] = plain;
  self->is_tried[PROGRAM_PLAIN] = TRUE;
  self->cache = cache;
  glGenBuffers (1, &self->ordered_indices);
  return self;
}

void
orr_painter_free (OrrPainter *self)
{
  for (Program i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram (self->programs[i]);
  glDeleteBuffers (1, &self->ordered_indices);
  g_free (self);
}

/* The plain one stands in for any that the driver refuses. */
static GLuint
get_program (OrrPainter *self, Program kind)
{
  g_autoptr (GError) error = NULL;

  if (!self->is_tried[kind] &&
      !(self->programs[kind] = orr_gl_build_program ("solid", defines[kind], &error)))
    g_warning ("%s", error->message);
  self->is_tried[kind] = TRUE;
  return self->programs[self->programs[kind] ? kind : PROGRAM_PLAIN];
}

static void
set_number (const Job *job, const char *name, float value)
{
  glUniform1f (glGetUniformLocation (job->program, name), value);
}

static void
set_count (const Job *job, const char *name, guint value)
{
  glUniform1i (glGetUniformLocation (job->program, name), (GLint) value);
}

static void
set_view (const Job *job)
{
  const OrrView *view = &job->pass->view;
  OrrDetail detail = orr_detail_make (job->pass);

  orr_pass_use_program (job->pass, job->program);
  orr_instance_store_bind (job->store, job->program, view->eye);
  orr_pass_set_vector (job->program, "toward_eye", orr_vec_scale (view->forward, -1));
  orr_pass_set_vector (job->program, "rightward", view->right);
  set_count (job, "is_orthographic", view->orthographic != FALSE);
  set_number (job, "focal", detail.focal);
  set_number (job, "speck_area", detail.speck_area);
  set_number (job, "least_shadow", detail.shadow);
}

static void
set_material (const Job *job)
{
  const OrrLot *lot = job->lot;
  OrrMeshFlags flags = job->upload->mesh->flags;
  OrrColorParts average = job->upload->average;
  gboolean is_flat = lot->coat == ORR_COAT_FLAT;
  gboolean is_rounded = lot->mesh == ORR_MESH_BOX && job->geometry && job->geometry->mesh->coarser;

  set_number (job, "rounding", is_rounded ? ORR_BOX_ROUNDING : 0);
  set_count (job, "is_capsule", lot->mesh == ORR_MESH_CAPSULE);
  set_count (job, "is_primitive", lot->mesh < ORR_N_PRIMITIVES);
  set_count (job, "is_painted", flags & ORR_MESH_IS_PAINTED && !is_flat);
  set_number (job, "shading", !(flags & ORR_MESH_IS_UNLIT) && !is_flat);
  set_number (job, "gloss", lot->mesh > ORR_MESH_TILE && !(flags & ORR_MESH_IS_MATT));
  set_number (job, "pull",
              is_flat                      ? 0
              : flags & ORR_MESH_IS_FLAT   ? -1
              : lot->coat == ORR_COAT_FILM ? TOPMOST
                                           : 0);
  orr_pass_set_vector (job->program, "average", (OrrVec){ average.red, average.green, average.blue });
  set_number (job, "fill", lot->mesh <= ORR_MESH_TILE ? 1 : job->upload->fill * (float) average.alpha);
}

static void
use_program (Job *job, Program kind)
{
  GLuint program = get_program (job->painter, kind);

  if (program == job->program)
    return;
  job->program = program;
  set_view (job);
  set_material (job);
  set_count (job, "first_entry", job->lot->first);
  set_count (job, "n_entries", job->lot->count);
  set_count (job, "n_copies", job->n_copies);
  set_number (job, "per_vertex", job->n_copies > 1 ? 1.0f / (float) job->geometry->mesh->vertices->len : 0);
}

/* @first and @count are of the bound indices. Open triangles get the texture of @part. */
static void
draw_range (Job *job, Program kind, guint part, guint first, guint count)
{
  GLuint texture = kind == PROGRAM_OPEN ? g_array_index (job->upload->textures, GLuint, part) : 0;

  use_program (job, texture ? PROGRAM_TEXTURED : kind);
  glBindTexture (GL_TEXTURE_2D, texture);
  glDrawElementsInstanced (GL_TRIANGLES, (GLsizei) (count * job->n_copies), GL_UNSIGNED_INT,
                           GSIZE_TO_POINTER (first * sizeof (guint32)), (GLsizei) job->n_rounds);
  job->pass->counts.calls++;
  job->pass->counts.triangles += (guint64) count / 3 * job->lot->count;
}

static Program
choose_program (const OrrLot *lot, const OrrUpload *upload)
{
  if (lot->level == ORR_LEVEL_SPECK)
    return PROGRAM_SPECK;
  if (lot->coat != ORR_COAT_FILM &&
      (lot->mesh == ORR_MESH_BLOCK ||
       (lot->mesh == ORR_MESH_BOX && !upload->levels[lot->level].mesh->coarser)))
    return PROGRAM_CORNER;
  if (lot->coat == ORR_COAT_FLAT)
    return PROGRAM_PLAIN;
  if (lot->mesh >= ORR_N_PRIMITIVES)
    return PROGRAM_OPEN;
  if (lot->mesh == ORR_MESH_SHADOW)
    return PROGRAM_SHADOW;

  /* The primitives that have levels are those that curve. */
  return upload->mesh->coarser && lot->mesh != ORR_MESH_BOX ? PROGRAM_ROUND : PROGRAM_PLAIN;
}

/* Files wind their triangles either way. For a film, the shader winds a primitive to show the wanted side. */
static gboolean
culls_faces (const OrrLot *lot, const OrrUpload *upload)
{
  if (lot->level == ORR_LEVEL_SPECK || lot->mesh >= ORR_N_PRIMITIVES || lot->mesh == ORR_MESH_RING)
    return FALSE;
  return lot->coat == ORR_COAT_FILM || upload->mesh->flags & ORR_MESH_IS_CLOSED;
}

static Job
begin_job (OrrPainter *self, OrrPass *pass, const OrrInstanceStore *store, const OrrLot *lot)
{
  return (Job){ self,
                pass,
                store,
                lot,
                orr_mesh_cache_get (self->cache, pass->frame->stage->meshes, lot->mesh),
                .n_copies = 1,
                .n_rounds = 1 };
}

void
orr_painter_draw (OrrPainter *self, OrrPass *pass, const OrrInstanceStore *store, const OrrLot *lot)
{
  Job job = begin_job (self, pass, store, lot);
  Program kind = choose_program (lot, job.upload);

  job.geometry = kind == PROGRAM_SPECK    ? orr_mesh_cache_bind_stand_in (self->cache, ORR_STAND_IN_SPECK)
                 : kind == PROGRAM_CORNER ? orr_mesh_cache_bind_stand_in (self->cache, ORR_STAND_IN_CORNER)
                                          : orr_mesh_cache_bind (self->cache, job.upload, lot->level);
  job.n_rounds = (lot->count - 1) / job.geometry->n_copies + 1;
  job.n_copies = (lot->count - 1) / job.n_rounds + 1;
  if (culls_faces (lot, job.upload))
    glEnable (GL_CULL_FACE);
  else
    glDisable (GL_CULL_FACE);
  for (guint i = 0; i < job.geometry->mesh->parts->len; i++)
    {
      const OrrMeshPart *part = orr_mesh_get_part (job.geometry->mesh, i);

      if (orr_parts_include (lot->parts, part) && part->count > 0)
        draw_range (&job, kind, i, part->first * job.geometry->n_copies, part->count);
    }
}

void
orr_painter_draw_pool (OrrPainter *self, OrrPass *pass, const OrrInstanceStore *store, const OrrLot *lot,
                       const OrrPool *pool)
{
  Job job = begin_job (self, pass, store, lot);

  use_program (&job, PROGRAM_POOLED);
  glDisable (GL_CULL_FACE);
  orr_pool_draw (pool);
  pass->counts.calls++;
  pass->counts.triangles += orr_pool_count_triangles (pool);
}

static guint
find_part (const OrrMesh *mesh, guint corner)
{
  guint part;

  ORR_PARTITION (part, mesh->parts->len, orr_mesh_get_part (mesh, part)->first <= corner);
  return part - 1;
}

/* One call for each run of triangles that share a texture. */
void
orr_painter_draw_ordered (OrrPainter *self, OrrPass *pass, const OrrInstanceStore *store, const OrrLot *lot,
                          const guint32 *triangles, guint count)
{
  Job job = begin_job (self, pass, store, lot);
  gsize size = sizeof (guint32) * 3 * count;
  g_autofree guint32 *indices = g_malloc (size);
  const OrrMesh *mesh;

  job.geometry = orr_mesh_cache_bind (self->cache, job.upload, lot->level);
  mesh = job.geometry->mesh;
  for (gsize i = 0; i < count; i++)
    memcpy (&indices[3 * i], &g_array_index (mesh->indices, guint32, triangles[i]), 3 * sizeof (guint32));
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, self->ordered_indices);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr) size, indices, GL_STREAM_DRAW);
  pass->counts.uploaded += size;
  glDisable (GL_CULL_FACE);
  for (guint first = 0, end = 0; first < count; first = end)
    {
      guint part = find_part (mesh, triangles[first]);

      while (end < count && orr_mesh_get_part (mesh, find_part (mesh, triangles[end]))->texture ==
                                orr_mesh_get_part (mesh, part)->texture)
        end++;
      draw_range (&job, PROGRAM_OPEN, part, 3 * first, 3 * (end - first));
    }
}

guint
orr_parts_count_triangles (OrrParts self, const OrrMesh *mesh)
{
  guint count = 0;

  for (guint i = 0; i < mesh->parts->len; i++)
    count +=
        orr_parts_include (self, orr_mesh_get_part (mesh, i)) ? orr_mesh_get_part (mesh, i)->count / 3 : 0;
  return count;
}
