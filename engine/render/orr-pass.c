#include "render/orr-pass.h"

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

void
orr_pass_init (OrrPass *self, const OrrSight *sight, const OrrShot *shot)
{
  *self = (OrrPass){ .frame = sight->frame,
                     .sight = sight,
                     .shot = shot,
                     .view = orr_camera_get_view (&shot->camera, shot->width, shot->height),
                     .counts = { sight->counts.drawn, sight->counts.culled, sight->counts.tests } };
  make_projection (self);
}
