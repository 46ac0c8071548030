#include "render/orr-pass.h"

#include "base/orr-array.h"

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
    {
      /* The far plane is at infinity, or a hair beyond, which costs no precision. */
      glm_mat4_zero (lens);
      lens[0][0] = distance / half_width;
      lens[1][1] = distance / half_height;
      lens[2][2] = 4 * FLT_EPSILON - 1;
      lens[2][3] = -1;
      lens[3][2] = -2 * distance / 20;
    }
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

GPtrArray *
orr_pass_make_batches (const OrrPass *self)
{
  GPtrArray *batches = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  while (batches->len < self->sight->batches->len)
    g_ptr_array_add (batches, orr_array_new (sizeof (OrrInstance), NULL));
  return batches;
}
