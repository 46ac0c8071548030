#include "render/orr-renderer.h"

#include "base/orr-error.h"
#include "render/orr-atlas.h"
#include "render/orr-solids.h"

#include <glib/gi18n-lib.h>

#define N_SAMPLES 4
#define GRID_REACH 48

struct _OrrRenderer
{
  OrrSolids *solids;
  GLuint ground;
  GLuint empty_array;
  OrrAtlas *atlas;
  OrrGlTarget multisampled;
};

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
  glGenVertexArrays (1, &self->empty_array);
  if ((self->solids = orr_solids_new (error)) &&
      (self->ground = orr_gl_build_program ("ground", "", error)) && (self->atlas = orr_atlas_new (error)))
    return self;
  orr_renderer_free (self);
  return NULL;
}

void
orr_renderer_free (OrrRenderer *self)
{
  g_clear_pointer (&self->solids, orr_solids_free);
  glDeleteProgram (self->ground);
  glDeleteVertexArrays (1, &self->empty_array);
  orr_gl_target_clear (&self->multisampled);
  g_clear_pointer (&self->atlas, orr_atlas_free);
  g_free (self);
}

/* Lines are a metre apart, or a power of ten or five times one when that would be too dense or too sparse. */
static void
draw_ground (OrrPass *self, OrrRenderer *renderer)
{
  const OrrCamera *camera = &self->shot->camera;
  GLuint program = renderer->ground;
  OrrColorParts color = orr_color_split (self->frame->stage->in.theme->grid);
  double extent = camera->distance * 0.6;
  double spacing = pow (10, ceil (log10 (extent / GRID_REACH)));
  OrrVec middle;

  if (spacing / 2 >= extent / GRID_REACH && spacing > 1)
    spacing /= 2;
  middle = (OrrVec){ round (camera->target.x / spacing) * spacing,
                     round (camera->target.y / spacing) * spacing, 0 };
  orr_pass_use_program (self, program);
  orr_pass_set_vector (program, "middle", orr_vec_sub (middle, self->view.eye));
  orr_pass_set_vector (program, "fade",
                       (OrrVec){ camera->target.x - middle.x, camera->target.y - middle.y, extent });
  glUniform1f (glGetUniformLocation (program, "spacing"), (float) spacing);
  glUniform1i (glGetUniformLocation (program, "reach"), GRID_REACH);
  glUniform4f (glGetUniformLocation (program, "color"), (float) color.red, (float) color.green,
               (float) color.blue, 1);
  glBindVertexArray (renderer->empty_array);
  glDrawArrays (GL_LINES, 0, 4 * (2 * GRID_REACH + 1));
}

static void
draw_scene (OrrPass *self, OrrRenderer *renderer)
{
  const OrrFrame *frame = self->frame;
  OrrColorParts ground = orr_color_split (frame->stage->in.theme->ground);

  glDepthMask (GL_TRUE);
  glClearColor ((float) ground.red, (float) ground.green, (float) ground.blue, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable (GL_BLEND);
  glDisable (GL_DEPTH_TEST);
  draw_ground (self, renderer);
  orr_solids_draw (renderer->solids, self);
}

static void
make_projection (OrrPass *self)
{
  const OrrView *view = &self->view;
  float distance = (float) view->distance;
  float half_width = (float) (view->width / 2 * view->distance / view->focal);
  float half_height = (float) (view->height / 2 * view->distance / view->focal);
  float reach = (float) orr_view_get_reach (view);
  vec3 forward, up;
  mat4 lens, turn;

  orr_pass_narrow (self->view.forward, forward);
  orr_pass_narrow (self->view.up, up);
  if (view->orthographic)
    glm_ortho (-half_width, half_width, -half_height, half_height, -reach, distance + reach, lens);
  else
    glm_perspective ((float) orr_camera_get_field (&self->shot->camera), half_width / half_height,
                     distance / 20, distance * 1000, lens);
  glm_look (GLM_VEC3_ZERO, forward, up, turn);
  glm_mat4_mul (lens, turn, self->projection);
}

OrrDrawCounts
orr_renderer_draw (OrrRenderer *self, const OrrFrame *frame, OrrOverlay *overlay, const OrrShot *shot)
{
  OrrPass pass = { .frame = frame,
                   .shot = shot,
                   .view = orr_camera_get_view (&shot->camera, shot->width, shot->height) };
  int width = (int) round (shot->width * shot->scale);
  int height = (int) round (shot->height * shot->scale);
  gboolean smooth;
  GLint target;

  make_projection (&pass);
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &target);
  smooth = shot->smooth && orr_gl_target_bind (&self->multisampled, width, height, N_SAMPLES);
  if (!smooth)
    glBindFramebuffer (GL_FRAMEBUFFER, (GLuint) target);
  glViewport (0, 0, width, height);
  draw_scene (&pass, self);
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
