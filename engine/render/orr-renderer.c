#include "render/orr-renderer.h"

#include "base/orr-error.h"
#include "render/orr-atlas.h"
#include "render/orr-cell-painter.h"
#include "render/orr-ground.h"
#include "render/orr-silhouette.h"

#include <glib/gi18n-lib.h>

#define N_SAMPLES 4

struct _OrrRenderer
{
  OrrSight *sight;
  OrrSolids *solids;
  OrrCellPainter *cell_painter;
  GLuint ground;
  GLuint empty_array;
  OrrSilhouette *silhouette;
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
  self->sight = orr_sight_new ();
  self->cell_painter = orr_cell_painter_new ();
  glGenVertexArrays (1, &self->empty_array);
  if ((self->solids = orr_solids_new (error)) &&
      (self->ground = orr_gl_build_program ("ground", "", error)) &&
      (self->silhouette = orr_silhouette_new (error)) && (self->atlas = orr_atlas_new (error)))
    return self;
  orr_renderer_free (self);
  return NULL;
}

void
orr_renderer_free (OrrRenderer *self)
{
  orr_sight_free (self->sight);
  orr_cell_painter_free (self->cell_painter);
  g_clear_pointer (&self->solids, orr_solids_free);
  g_clear_pointer (&self->silhouette, orr_silhouette_free);
  glDeleteProgram (self->ground);
  glDeleteVertexArrays (1, &self->empty_array);
  orr_gl_target_clear (&self->multisampled);
  g_clear_pointer (&self->atlas, orr_atlas_free);
  g_free (self);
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
  glBindVertexArray (renderer->empty_array);
  orr_ground_draw (self, renderer->ground);
  orr_solids_draw_opaque (renderer->solids, self);
  orr_cell_painter_draw (renderer->cell_painter, self);
  orr_solids_draw_translucent (renderer->solids, self);
}

OrrDrawCounts
orr_renderer_draw (OrrRenderer *self, const OrrFrame *frame, OrrOverlay *overlay, const OrrShot *shot)
{
  OrrView view = orr_camera_get_view (&shot->camera, shot->width, shot->height);
  OrrPass pass;
  int width = (int) round (shot->width * shot->scale);
  int height = (int) round (shot->height * shot->scale);
  gboolean smooth;
  GLint target;

  orr_sight_look (self->sight, frame, &view, shot->culling);
  orr_pass_init (&pass, self->sight, shot);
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
  if (shot->marks)
    orr_silhouette_draw (self->silhouette, self->solids, &pass, width, height);
  orr_atlas_draw (self->atlas, orr_overlay_arrange (overlay, self->sight, &pass.view, shot->scale),
                  &pass.view, shot->scale);
  glBindVertexArray (0);
  return pass.counts;
}
