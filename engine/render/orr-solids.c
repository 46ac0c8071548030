#include "render/orr-solids.h"

#include "base/orr-array.h"
#include "base/orr-sort.h"
#include "render/orr-mesh-cache.h"
#include "scene/orr-depth-order.h"

#define BOX_ROUNDING 0.09f

/* So many translucent triangles are sorted in each picture. Further meshes show their backs, then their
 * fronts. */
#define MAX_SORTED_TRIANGLES 400000

/* What lies on another face is pulled toward the eye by so many steps: more than any sheet is. */
#define TOPMOST 24

typedef enum
{
  PROGRAM_PLAIN, /* lit at the vertices, which crowds need without a graphics card */
  PROGRAM_DETAILED,
  PROGRAM_SHADOW,
  PROGRAM_FLAT,
  N_PROGRAMS
} Program;

typedef enum
{
  PARTS_OPAQUE = 1 << 0,
  PARTS_TRANSLUCENT = 1 << 1,
  PARTS_ALL = PARTS_OPAQUE | PARTS_TRANSLUCENT
} Parts;

struct _OrrSolids
{
  GLuint programs[N_PROGRAMS];
  GLuint sorted_indices;
  OrrMeshCache *cache;
  GArray *packed;
  GArray *panes;
};

/* The instances that are packed, about to be drawn. */
typedef struct
{
  OrrPass *pass;
  const OrrUpload *upload;
  GLuint program;
  guint n_instances;
} Batch;

OrrSolids *
orr_solids_new (GError **error)
{
  static const char *const defines[] = { "", "#define DETAILED\n", "#define SHADOW\n", "#define FLAT\n" };
  OrrSolids *self = g_new0 (OrrSolids, 1);

  self->cache = orr_mesh_cache_new ();
  self->packed = g_array_new (FALSE, FALSE, sizeof (OrrPacked));
  self->panes = g_array_new (FALSE, FALSE, sizeof (OrrPane));
  glGenBuffers (1, &self->sorted_indices);
  for (Program i = 0; i < N_PROGRAMS; i++)
    if (!(self->programs[i] = orr_gl_build_program ("solid", defines[i], error)))
      {
        orr_solids_free (self);
        return NULL;
      }
  return self;
}

void
orr_solids_free (OrrSolids *self)
{
  for (Program i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram (self->programs[i]);
  glDeleteBuffers (1, &self->sorted_indices);
  orr_mesh_cache_free (self->cache);
  g_array_unref (self->packed);
  g_array_unref (self->panes);
  g_free (self);
}

static const OrrMesh *
get_mesh (const OrrPass *pass, guint index)
{
  return pass->frame->stage->meshes->pdata[index];
}

/* The point that all lines of sight come from. */
static OrrVec
find_eye (const OrrPass *pass)
{
  return orr_vec_madd (pass->view.eye, pass->view.forward,
                       pass->view.orthographic ? -1e4 * pass->view.distance : 0);
}

static OrrPacked
pack (const OrrPass *pass, const OrrInstance *instance, float side)
{
  OrrPacked packed = { .color = GUINT32_TO_BE (instance->color), .side = side };

  orr_pass_narrow (orr_vec_sub (instance->position, pass->view.eye), packed.center);
  memcpy (packed.size, instance->size, sizeof instance->size);
  memcpy (packed.rotation, instance->rotation, sizeof instance->rotation);
  return packed;
}

static void
set_number (const Batch *batch, const char *name, float value)
{
  glUniform1f (glGetUniformLocation (batch->program, name), value);
}

static Batch
begin_batch (OrrSolids *self, OrrPass *pass, guint index, Program program, float pull)
{
  Batch batch = { pass, orr_mesh_cache_bind (self->cache, pass->frame->stage->meshes, index, self->packed),
                  self->programs[program], self->packed->len };
  OrrMeshFlags flags = batch.upload->mesh->flags;

  orr_pass_use_program (pass, batch.program);
  orr_pass_set_vector (batch.program, "toward_eye", orr_vec_scale (pass->view.forward, -1));
  set_number (&batch, "rounding", index == ORR_MESH_BOX ? BOX_ROUNDING : 0);
  set_number (&batch, "is_capsule", index == ORR_MESH_CAPSULE);
  set_number (&batch, "is_orthographic", pass->view.orthographic != FALSE);
  set_number (&batch, "is_painted", (flags & ORR_MESH_IS_PAINTED) != 0);
  set_number (&batch, "shading", !(flags & ORR_MESH_IS_UNLIT));
  set_number (&batch, "gloss", index > ORR_MESH_TILE && !(flags & ORR_MESH_IS_MATT));
  set_number (&batch, "pull", flags & ORR_MESH_IS_FLAT && program != PROGRAM_FLAT ? -1 : pull);
  return batch;
}

/* @first and @count are of the bound indices, and @part gives the texture. */
static void
draw_range (const Batch *batch, guint part, guint first, guint count)
{
  GLuint texture = g_array_index (batch->upload->textures, GLuint, part);

  glBindTexture (GL_TEXTURE_2D, texture);
  set_number (batch, "is_textured", texture != 0);
  glDrawElementsInstanced (GL_TRIANGLES, (GLsizei) count, GL_UNSIGNED_INT,
                           GSIZE_TO_POINTER (first * sizeof (guint32)), (GLsizei) batch->n_instances);
  batch->pass->counts.calls++;
}

static gboolean
is_among (const OrrMeshPart *part, Parts parts)
{
  return (parts & (part->is_translucent ? PARTS_TRANSLUCENT : PARTS_OPAQUE)) != 0;
}

static guint
count_triangles (const OrrMesh *mesh, Parts parts)
{
  guint count = 0;

  for (guint i = 0; i < mesh->parts->len; i++)
    count += is_among (orr_mesh_get_part (mesh, i), parts) ? orr_mesh_get_part (mesh, i)->count / 3 : 0;
  return count;
}

static void
draw_packed (OrrSolids *self, OrrPass *pass, guint index, Program program, float pull, Parts parts)
{
  const OrrMesh *mesh = get_mesh (pass, index);
  Batch batch;

  if (self->packed->len == 0)
    return;
  batch = begin_batch (self, pass, index, program, pull);
  for (guint i = 0; i < mesh->parts->len; i++)
    if (is_among (orr_mesh_get_part (mesh, i), parts))
      draw_range (&batch, i, orr_mesh_get_part (mesh, i)->first, orr_mesh_get_part (mesh, i)->count);
}

/* Packs the instances that are in view. With @panes, those that are seen through go there instead, and those
 * whose mesh is so only in part go to both. */
static void
pack_visible (OrrSolids *self, OrrPass *pass, guint index, const GArray *instances, GArray *panes)
{
  OrrPacked *packed = (OrrPacked *) g_array_set_size (self->packed, instances->len)->data;
  gboolean has_glass = count_triangles (get_mesh (pass, index), PARTS_TRANSLUCENT) > 0;
  guint count = 0;

  for (guint i = 0; i < instances->len; i++)
    {
      const OrrInstance *instance = &g_array_index (instances, OrrInstance, i);
      guint alpha = instance->color & 0xff;

      if (alpha == 0)
        continue;
      if (panes && (alpha < 0xff || has_glass))
        g_array_append_vals (panes, &(OrrPane){ instance, index, ORR_FACES_ALL }, 1);
      if (!panes || alpha == 0xff)
        packed[count++] = pack (pass, instance, 0);
    }
  g_array_set_size (self->packed, count);
}

static void
draw_opaque (OrrSolids *self, OrrPass *pass, guint index, const GArray *instances)
{
  if (instances->len == 0)
    return;
  if (get_mesh (pass, index)->flags & ORR_MESH_IS_CLOSED)
    glEnable (GL_CULL_FACE);
  else
    glDisable (GL_CULL_FACE); /* files wind their triangles either way */
  pack_visible (self, pass, index, instances, self->panes);
  draw_packed (self, pass, index,
               index <= ORR_MESH_TILE || index == ORR_MESH_ROD ? PROGRAM_PLAIN : PROGRAM_DETAILED, 0,
               PARTS_OPAQUE);
}

/* What is left of @pane after the opaque pass. */
static Parts
get_parts (const OrrPane *pane)
{
  return (pane->instance->color & 0xff) < 0xff ? PARTS_ALL : PARTS_TRANSLUCENT;
}

/* Keys for the triangles of @pane, from the farthest. Their indices are where each starts in the mesh's. */
static OrrSortKey *
sort_triangles (const OrrPass *pass, const OrrPane *pane, guint count)
{
  const OrrMesh *mesh = get_mesh (pass, pane->mesh);
  OrrVec size = orr_instance_get_size (pane->instance);
  OrrVec eye = orr_pose_apply (orr_pose_invert (orr_instance_get_pose (pane->instance)), find_eye (pass));
  OrrSortKey *keys = g_new0 (OrrSortKey, count);
  OrrSortKey *next = keys;

  for (guint i = 0; i < mesh->parts->len; i++)
    {
      const OrrMeshPart *part = orr_mesh_get_part (mesh, i);

      for (guint first = part->first; is_among (part, get_parts (pane)) && first < part->first + part->count;
           first += 3)
        {
          const float *a = orr_mesh_get_corner (mesh, first)->position;
          const float *b = orr_mesh_get_corner (mesh, first + 1)->position;
          const float *c = orr_mesh_get_corner (mesh, first + 2)->position;
          OrrVec middle = { (a[0] + b[0] + c[0]) * size.x / 3, (a[1] + b[1] + c[1]) * size.y / 3,
                            (a[2] + b[2] + c[2]) * size.z / 3 };

          /* Minus the square of its distance, but for a term that all share. */
          *next++ = (OrrSortKey){ orr_sort_key_from_float (
                                      (float) (2 * orr_vec_dot (middle, eye) - orr_vec_dot (middle, middle))),
                                  first };
        }
    }
  orr_sort_keys (keys, count);
  return keys;
}

static guint
find_part (const OrrMesh *mesh, guint corner)
{
  guint part;

  ORR_PARTITION (part, mesh->parts->len, orr_mesh_get_part (mesh, part)->first <= corner);
  return part - 1;
}

/* One call for each run of triangles that share a texture. */
static void
draw_sorted (OrrSolids *self, OrrPass *pass, const OrrPane *pane, guint count)
{
  const OrrMesh *mesh = get_mesh (pass, pane->mesh);
  g_autofree OrrSortKey *keys = sort_triangles (pass, pane, count);
  g_autofree guint32 *indices = g_new (guint32, (gsize) 3 * count);
  OrrPacked packed = pack (pass, pane->instance,
                           pane->faces == ORR_FACES_ALL    ? 0.0f
                           : pane->faces == ORR_FACES_BACK ? -1.0f
                                                           : 1.0f);
  Batch batch;

  for (gsize i = 0; i < count; i++)
    memcpy (&indices[3 * i], &g_array_index (mesh->indices, guint32, keys[i].index), 3 * sizeof (guint32));
  g_array_append_val (self->packed, packed);
  batch = begin_batch (self, pass, pane->mesh, PROGRAM_DETAILED, TOPMOST);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, self->sorted_indices);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr) (sizeof (guint32) * 3 * count), indices,
                GL_STREAM_DRAW);
  for (guint first = 0, end = 0; first < count; first = end)
    {
      guint part = find_part (mesh, keys[first].index);

      while (end < count && orr_mesh_get_part (mesh, find_part (mesh, keys[end].index))->texture ==
                                orr_mesh_get_part (mesh, part)->texture)
        end++;
      draw_range (&batch, part, 3 * first, 3 * (end - first));
    }
}

/* Each is packed once for its back and once for its front, so a run of one mesh takes one call. Returns how
 * many of @panes it drew. */
static guint
draw_run (OrrSolids *self, OrrPass *pass, const OrrPane *panes, guint n_panes)
{
  guint most = get_mesh (pass, panes->mesh)->parts->len > 1 ? 1 : n_panes;
  guint count;

  for (count = 0; count < most && panes[count].mesh == panes->mesh; count++)
    for (OrrFaces faces = ORR_FACES_BACK; faces <= ORR_FACES_FRONT; faces++)
      if (panes[count].faces & faces)
        {
          OrrPacked packed = pack (pass, panes[count].instance, faces == ORR_FACES_BACK ? -1 : 1);

          g_array_append_val (self->packed, packed);
        }
  draw_packed (self, pass, panes->mesh, PROGRAM_DETAILED, TOPMOST, get_parts (panes));
  return count;
}

static void
draw_panes (OrrSolids *self, OrrPass *pass)
{
  const guint cost_of_call = 1000; /* in triangles */
  guint budget = MAX_SORTED_TRIANGLES;

  orr_depth_order_sort (self->panes, find_eye (pass));
  for (guint i = 0; i < self->panes->len;)
    {
      const OrrPane *pane = &g_array_index (self->panes, OrrPane, i);
      guint count = count_triangles (get_mesh (pass, pane->mesh), get_parts (pane));

      g_array_set_size (self->packed, 0);
      if (get_mesh (pass, pane->mesh)->flags & ORR_MESH_IS_CONVEX || count + cost_of_call > budget)
        i += draw_run (self, pass, pane, self->panes->len - i);
      else
        {
          draw_sorted (self, pass, pane, count);
          budget -= count + cost_of_call;
          i++;
        }
    }
}

static void
draw_marks (OrrSolids *self, OrrPass *pass, guint index, Program program)
{
  pack_visible (self, pass, index, orr_sight_get_batch (pass->sight, index), NULL);
  draw_packed (self, pass, index, program, TOPMOST, PARTS_ALL);
}

void
orr_solids_draw_opaque (OrrSolids *self, OrrPass *pass)
{
  const OrrFrame *frame = pass->frame;

  orr_mesh_cache_sweep (self->cache, frame->stage->meshes);
  g_array_set_size (self->panes, 0);
  glActiveTexture (GL_TEXTURE0);
  glDisable (GL_BLEND);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  for (guint i = 0; i < frame->stage->meshes->len; i++)
    if (i != ORR_MESH_SHADOW && i != ORR_MESH_RING)
      draw_opaque (self, pass, i, orr_sight_get_batch (pass->sight, i));
}

void
orr_solids_draw_translucent (OrrSolids *self, OrrPass *pass)
{

  glEnable (GL_BLEND);
  glDepthMask (GL_FALSE);
  glEnable (GL_CULL_FACE);
  draw_marks (self, pass, ORR_MESH_SHADOW, PROGRAM_SHADOW);
  glDisable (GL_CULL_FACE);
  draw_panes (self, pass);
  draw_marks (self, pass, ORR_MESH_RING, PROGRAM_PLAIN);
  glDepthMask (GL_TRUE);
  glDisable (GL_DEPTH_TEST);
}

void
orr_solids_draw_flat (OrrSolids *self, OrrPass *pass, guint mesh, const GArray *instances)
{
  pack_visible (self, pass, mesh, instances, NULL);
  draw_packed (self, pass, mesh, PROGRAM_FLAT, 0, PARTS_ALL);
}
