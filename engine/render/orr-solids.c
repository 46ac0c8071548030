#include "render/orr-solids.h"

#define BOX_ROUNDING 0.09f

/* An instance as the shader takes it. */
typedef struct
{
  float center[3];
  float size[3];
  float rotation[4];
  guint32 color;
} Packed;

typedef struct
{
  OrrMesh *mesh;
  GLuint vertex_array;
  GLuint buffers[2];
} Model;

struct _OrrSolids
{
  GLuint solid, shadow;
  GLuint instance_buffer;
  GArray *models; /* for each of a stage's meshes */
  GArray *packed;
  GByteArray *visible;
};

static void
model_clear (gpointer data)
{
  Model *model = data;

  glDeleteVertexArrays (1, &model->vertex_array);
  glDeleteBuffers (2, model->buffers);
  g_clear_pointer (&model->mesh, orr_mesh_unref);
}

OrrSolids *
orr_solids_new (GError **error)
{
  OrrSolids *self = g_new0 (OrrSolids, 1);

  self->models = g_array_new (FALSE, TRUE, sizeof (Model));
  g_array_set_clear_func (self->models, model_clear);
  self->packed = g_array_new (FALSE, FALSE, sizeof (Packed));
  self->visible = g_byte_array_new ();
  glGenBuffers (1, &self->instance_buffer);
  if ((self->solid = orr_gl_build_program ("solid", "", error)) &&
      (self->shadow = orr_gl_build_program ("solid", "#define SHADOW\n", error)))
    return self;
  orr_solids_free (self);
  return NULL;
}

void
orr_solids_free (OrrSolids *self)
{
  glDeleteProgram (self->solid);
  glDeleteProgram (self->shadow);
  glDeleteBuffers (1, &self->instance_buffer);
  g_array_unref (self->models);
  g_array_unref (self->packed);
  g_byte_array_unref (self->visible);
  g_free (self);
}

static void
upload_mesh (OrrSolids *self, Model *model, OrrMesh *mesh)
{
  model_clear (model);
  model->mesh = orr_mesh_ref (mesh);
  glGenVertexArrays (1, &model->vertex_array);
  glGenBuffers (2, model->buffers);
  glBindVertexArray (model->vertex_array);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, model->buffers[0]);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr) (mesh->indices->len * sizeof (guint32)),
                mesh->indices->data, GL_STATIC_DRAW);
  glBindBuffer (GL_ARRAY_BUFFER, model->buffers[1]);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (mesh->vertices->len * sizeof (OrrVertex)),
                mesh->vertices->data, GL_STATIC_DRAW);
  orr_gl_set_attribute (0, 3, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, position), 0);
  orr_gl_set_attribute (1, 3, GL_FLOAT, sizeof (OrrVertex), offsetof (OrrVertex, normal), 0);
  glBindBuffer (GL_ARRAY_BUFFER, self->instance_buffer);
  orr_gl_set_attribute (2, 3, GL_FLOAT, sizeof (Packed), offsetof (Packed, center), 1);
  orr_gl_set_attribute (3, 3, GL_FLOAT, sizeof (Packed), offsetof (Packed, size), 1);
  orr_gl_set_attribute (4, 4, GL_FLOAT, sizeof (Packed), offsetof (Packed, rotation), 1);
  orr_gl_set_attribute (5, 4, GL_UNSIGNED_BYTE, sizeof (Packed), offsetof (Packed, color), 1);
}

static guint
pack_visible (OrrSolids *self, OrrPass *pass, const GArray *instances)
{
  guint8 *visible = g_byte_array_set_size (self->visible, instances->len)->data;
  Packed *packed = (Packed *) g_array_set_size (self->packed, instances->len)->data;
  guint count = 0;

  pass->counts.tests += orr_cull (instances, &pass->view, pass->shot->culling, visible);
  for (guint i = 0; i < instances->len; i++)
    {
      const OrrInstance *instance = &g_array_index (instances, OrrInstance, i);

      if (!visible[i])
        continue;
      orr_pass_narrow (orr_vec_sub (instance->position, pass->view.eye), packed[count].center);
      memcpy (packed[count].size, instance->size, sizeof instance->size);
      memcpy (packed[count].rotation, instance->rotation, sizeof instance->rotation);
      packed[count++].color = GUINT32_TO_BE (instance->color);
    }
  pass->counts.drawn += count;
  pass->counts.culled += instances->len - count;
  return count;
}

static void
draw_batch (OrrSolids *self, OrrPass *pass, guint index, const GArray *instances)
{
  OrrMesh *mesh = pass->frame->stage->meshes->pdata[index];
  GLuint program = index == ORR_MESH_SHADOW ? self->shadow : self->solid;
  guint count = pack_visible (self, pass, instances);
  Model *model = &g_array_index (self->models, Model, index);

  if (count == 0)
    return;

  /* Every stage has the same primitives. */
  if (!model->mesh || (index >= ORR_N_PRIMITIVES && model->mesh != mesh))
    upload_mesh (self, model, mesh);
  orr_pass_use_program (pass, program);
  glUniform1f (glGetUniformLocation (program, "rounding"), index == ORR_MESH_BOX ? BOX_ROUNDING : 0);
  glUniform1f (glGetUniformLocation (program, "shading"),
               index == ORR_MESH_ROD ? 0 : 1); /* a thin rod would look twisted */
  orr_pass_set_vector (program, "toward_eye", orr_vec_scale (pass->view.forward, -1));
  glBindVertexArray (model->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->instance_buffer);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (count * sizeof (Packed)), self->packed->data, GL_STREAM_DRAW);
  glDrawElementsInstanced (GL_TRIANGLES, (GLsizei) mesh->indices->len, GL_UNSIGNED_INT, NULL,
                           (GLsizei) count);
  pass->counts.calls++;
}

void
orr_solids_draw (OrrSolids *self, OrrPass *pass)
{
  const OrrFrame *frame = pass->frame;

  g_array_set_size (self->models, frame->stage->meshes->len);
  glDisable (GL_BLEND);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glEnable (GL_CULL_FACE);
  for (guint i = 0; i < frame->stage->meshes->len; i++)
    {
      if (i == ORR_N_PRIMITIVES)
        glDisable (GL_CULL_FACE); /* files wind their triangles either way */
      if (i != ORR_MESH_SHADOW && i != ORR_MESH_RING)
        draw_batch (self, pass, i, frame->batches[i]);
    }
  if (pass->shot->outlines)
    draw_batch (self, pass, ORR_MESH_ROD, pass->shot->outlines);

  glEnable (GL_BLEND);
  glDepthMask (GL_FALSE);
  draw_batch (self, pass, ORR_MESH_SHADOW, frame->batches[ORR_MESH_SHADOW]);
  draw_batch (self, pass, ORR_MESH_RING, frame->batches[ORR_MESH_RING]);
  glDepthMask (GL_TRUE);
  glDisable (GL_CULL_FACE);
  glDisable (GL_DEPTH_TEST);
}
