#include "render/orr-renderer.h"

#include "base/orr-error.h"
#include "render/orr-atlas.h"
#include "render/orr-gl.h"

#include <cglm/cglm.h>
#include <glib/gi18n-lib.h>

#define N_SAMPLES 4
#define BOX_ROUNDING 0.09f
#define GRID_REACH 48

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

struct _OrrRenderer
{
  GLuint solid, shadow, ground;
  GLuint empty_array;
  GLuint instance_buffer;
  GArray *models; /* for each of a stage's meshes */
  OrrAtlas *atlas;
  OrrGlTarget multisampled;
  GArray *packed;
  GByteArray *visible;
};

/* One picture in the making. */
typedef struct
{
  OrrRenderer *renderer;
  const OrrFrame *frame;
  const OrrShot *shot;
  OrrView view;
  mat4 projection;
  OrrDrawCounts counts;
} Pass;

static void
model_clear (gpointer data)
{
  Model *model = data;

  glDeleteVertexArrays (1, &model->vertex_array);
  glDeleteBuffers (2, model->buffers);
  g_clear_pointer (&model->mesh, orr_mesh_unref);
}

OrrRenderer *
orr_renderer_new (GError **error)
{
  int version = epoxy_gl_version ();
  OrrRenderer *self;

  if (version < (epoxy_is_desktop_gl () ? 33 : 30))
    {
      orr_fail (error, ORR_ERROR_GRAPHICS, NULL, 0,
                _("OpenGL 3.3 or OpenGL ES 3.0 is needed, and the graphics driver offers %d.%d"),
                   version / 10, version % 10);
      return NULL;
    }
  self = g_new0 (OrrRenderer, 1);
  self->models = g_array_new (FALSE, TRUE, sizeof (Model));
  g_array_set_clear_func (self->models, model_clear);
  self->packed = g_array_new (FALSE, FALSE, sizeof (Packed));
  self->visible = g_byte_array_new ();
  glGenVertexArrays (1, &self->empty_array);
  glGenBuffers (1, &self->instance_buffer);
  if ((self->solid = orr_gl_build_program ("solid", "", error)) &&
      (self->shadow = orr_gl_build_program ("solid", "#define SHADOW\n", error)) &&
      (self->ground = orr_gl_build_program ("ground", "", error)) && (self->atlas = orr_atlas_new (error)))
    return self;
  orr_renderer_free (self);
  return NULL;
}

void
orr_renderer_free (OrrRenderer *self)
{
  glDeleteProgram (self->solid);
  glDeleteProgram (self->shadow);
  glDeleteProgram (self->ground);
  glDeleteVertexArrays (1, &self->empty_array);
  glDeleteBuffers (1, &self->instance_buffer);
  orr_gl_target_clear (&self->multisampled);
  g_clear_pointer (&self->atlas, orr_atlas_free);
  g_array_unref (self->models);
  g_array_unref (self->packed);
  g_byte_array_unref (self->visible);
  g_free (self);
}

static void
upload_mesh (OrrRenderer *self, Model *model, OrrMesh *mesh)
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

static void
narrow (OrrVec from, vec3 to)
{
  glm_vec3_copy ((vec3){ (float) from.x, (float) from.y, (float) from.z }, to);
}

static void
set_vector (GLuint program, const char *name, OrrVec value)
{
  glUniform3f (glGetUniformLocation (program, name), (float) value.x, (float) value.y, (float) value.z);
}

static void
use_program (Pass *self, GLuint program)
{
  glUseProgram (program);
  glUniformMatrix4fv (glGetUniformLocation (program, "projection"), 1, GL_FALSE, self->projection[0]);
}

static guint
pack_visible (Pass *self, const GArray *instances)
{
  guint8 *visible = g_byte_array_set_size (self->renderer->visible, instances->len)->data;
  Packed *packed = (Packed *) g_array_set_size (self->renderer->packed, instances->len)->data;
  guint count = 0;

  self->counts.tests += orr_cull (instances, &self->view, self->shot->culling, visible);
  for (guint i = 0; i < instances->len; i++)
    {
      const OrrInstance *instance = &g_array_index (instances, OrrInstance, i);

      if (!visible[i])
        continue;
      narrow (orr_vec_sub (instance->position, self->view.eye), packed[count].center);
      memcpy (packed[count].size, instance->size, sizeof instance->size);
      memcpy (packed[count].rotation, instance->rotation, sizeof instance->rotation);
      packed[count++].color = GUINT32_TO_BE (instance->color);
    }
  self->counts.drawn += count;
  self->counts.culled += instances->len - count;
  return count;
}

static void
draw_batch (Pass *self, guint index, const GArray *instances)
{
  OrrRenderer *renderer = self->renderer;
  OrrMesh *mesh = self->frame->stage->meshes->pdata[index];
  GLuint program = index == ORR_MESH_SHADOW ? renderer->shadow : renderer->solid;
  guint count = pack_visible (self, instances);
  Model *model = &g_array_index (renderer->models, Model, index);

  if (count == 0)
    return;

  /* Every stage has the same primitives. */
  if (!model->mesh || (index >= ORR_N_PRIMITIVES && model->mesh != mesh))
    upload_mesh (renderer, model, mesh);
  use_program (self, program);
  glUniform1f (glGetUniformLocation (program, "rounding"), index == ORR_MESH_BOX ? BOX_ROUNDING : 0);
  glUniform1f (glGetUniformLocation (program, "shading"),
               index == ORR_MESH_ROD ? 0 : 1); /* a thin rod would look twisted */
  set_vector (program, "toward_eye", orr_vec_scale (self->view.forward, -1));
  glBindVertexArray (model->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, renderer->instance_buffer);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (count * sizeof (Packed)), renderer->packed->data,
                GL_STREAM_DRAW);
  glDrawElementsInstanced (GL_TRIANGLES, (GLsizei) mesh->indices->len, GL_UNSIGNED_INT, NULL,
                           (GLsizei) count);
  self->counts.calls++;
}

/* Lines are a metre apart, or a power of ten or five times one when that would be too dense or too sparse. */
static void
draw_ground (Pass *self)
{
  const OrrCamera *camera = &self->shot->camera;
  GLuint program = self->renderer->ground;
  OrrColorParts color = orr_color_split (self->frame->stage->in.theme->grid);
  double extent = camera->distance * 0.6;
  double spacing = pow (10, ceil (log10 (extent / GRID_REACH)));
  OrrVec middle;

  if (spacing / 2 >= extent / GRID_REACH && spacing > 1)
    spacing /= 2;
  middle = (OrrVec){ round (camera->target.x / spacing) * spacing,
                     round (camera->target.y / spacing) * spacing, 0 };
  use_program (self, program);
  set_vector (program, "middle", orr_vec_sub (middle, self->view.eye));
  set_vector (program, "fade", (OrrVec){ camera->target.x - middle.x, camera->target.y - middle.y, extent });
  glUniform1f (glGetUniformLocation (program, "spacing"), (float) spacing);
  glUniform1i (glGetUniformLocation (program, "reach"), GRID_REACH);
  glUniform4f (glGetUniformLocation (program, "color"), (float) color.red, (float) color.green,
               (float) color.blue, 1);
  glBindVertexArray (self->renderer->empty_array);
  glDrawArrays (GL_LINES, 0, 4 * (2 * GRID_REACH + 1));
}

static void
draw_scene (Pass *self)
{
  const OrrFrame *frame = self->frame;
  OrrColorParts ground = orr_color_split (frame->stage->in.theme->ground);

  glDepthMask (GL_TRUE);
  glClearColor ((float) ground.red, (float) ground.green, (float) ground.blue, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable (GL_BLEND);
  glDisable (GL_DEPTH_TEST);
  draw_ground (self);

  glDisable (GL_BLEND);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glEnable (GL_CULL_FACE);
  for (guint i = 0; i < frame->stage->meshes->len; i++)
    {
      if (i == ORR_N_PRIMITIVES)
        glDisable (GL_CULL_FACE); /* files wind their triangles either way */
      if (i != ORR_MESH_SHADOW && i != ORR_MESH_RING)
        draw_batch (self, i, frame->batches[i]);
    }
  if (self->shot->outlines)
    draw_batch (self, ORR_MESH_ROD, self->shot->outlines);

  glEnable (GL_BLEND);
  glDepthMask (GL_FALSE);
  draw_batch (self, ORR_MESH_SHADOW, frame->batches[ORR_MESH_SHADOW]);
  draw_batch (self, ORR_MESH_RING, frame->batches[ORR_MESH_RING]);
  glDepthMask (GL_TRUE);
  glDisable (GL_CULL_FACE);
  glDisable (GL_DEPTH_TEST);
}

static void
make_projection (Pass *self)
{
  float distance = (float) self->shot->camera.distance;
  vec3 forward, up;
  mat4 lens, turn;

  narrow (self->view.forward, forward);
  narrow (self->view.up, up);
  glm_perspective ((float) ORR_CAMERA_FIELD, (float) (self->view.width / self->view.height), distance / 20,
                   distance * 1000, lens);
  glm_look (GLM_VEC3_ZERO, forward, up, turn);
  glm_mat4_mul (lens, turn, self->projection);
}

OrrDrawCounts
orr_renderer_draw (OrrRenderer *self, const OrrFrame *frame, OrrOverlay *overlay, const OrrShot *shot)
{
  Pass pass = { .renderer = self,
                .frame = frame,
                .shot = shot,
                .view = orr_camera_get_view (&shot->camera, shot->width, shot->height) };
  int width = (int) round (shot->width * shot->scale);
  int height = (int) round (shot->height * shot->scale);
  gboolean smooth;
  GLint target;

  g_array_set_size (self->models, frame->stage->meshes->len);
  make_projection (&pass);
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &target);
  smooth = shot->smooth && orr_gl_target_bind (&self->multisampled, width, height, N_SAMPLES);
  if (!smooth)
    glBindFramebuffer (GL_FRAMEBUFFER, (GLuint) target);
  glViewport (0, 0, width, height);
  draw_scene (&pass);
  if (smooth)
    {
      glBindFramebuffer (GL_DRAW_FRAMEBUFFER, (GLuint) target);
      glBlitFramebuffer (0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      glBindFramebuffer (GL_FRAMEBUFFER, (GLuint) target);
    }
  orr_atlas_draw (self->atlas, orr_overlay_arrange (overlay, frame, &pass.view, shot->scale), &pass.view,
                  shot->scale);
  glBindVertexArray (0);
  return pass.counts;
}
