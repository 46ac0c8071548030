#include "render/orr-pass.h"
#include "scene/orr-drawing.h"
#include "scene/orr-scout.h"

/* Only what is in view stretches it, whatever else the method of culling has kept. */
static double
stretch_reach (const OrrView *view, const OrrFrustum *frustum, OrrBox box, double reach)
{
  if (orr_box_is_bounded (box) && orr_frustum_test_box (frustum, box, NULL) != ORR_DISJOINT)
    for (guint i = 0; i < 8; i++)
      while (fabs (orr_vec_dot (orr_vec_sub (orr_box_get_corner (box, i), view->eye), view->forward)) > reach)
        reach *= 2;
  return reach;
}

/* How deep an orthographic view must be. Any more would cost the depth buffer precision. */
static double
find_reach (const OrrSight *sight, const OrrView *view)
{
  OrrFrustum frustum = orr_view_get_frustum (view);
  double reach = orr_view_get_reach (view);

  for (guint mesh = 0; mesh < sight->batches->len; mesh++)
    for (guint i = 0; i < orr_sight_get_batch (sight, mesh)->len; i++)
      {
        const OrrInstance *instance = &g_array_index (orr_sight_get_batch (sight, mesh), OrrInstance, i);
        double depth = orr_vec_dot (orr_vec_sub (instance->position, view->eye), view->forward);

        if (fabs (depth) + 2 * orr_instance_get_radius (instance) > reach)
          reach = stretch_reach (view, &frustum, orr_instance_measure (instance), reach);
      }
  for (guint i = 0; i < sight->spaces->len; i++)
    reach = stretch_reach (
        view, &frustum,
        orr_frame_measure_item (sight->frame, ORR_DRAWN_ACTOR, g_array_index (sight->spaces, guint32, i)),
        reach);
  return reach;
}

/* Stretches what @lens shows of the tile over the viewport. */
static void
crop (const OrrPass *self, mat4 lens)
{
  const int starts[] = { self->tile.x, orr_pass_count_rows_below (self) };
  const int parts[] = { self->tile.width, self->tile.height };
  const int wholes[] = { self->whole.width, self->whole.height };

  for (guint axis = 0; axis < 2; axis++)
    for (guint i = 0; i < 4; i++)
      lens[i][axis] = (float) (((double) lens[i][axis] * wholes[axis] +
                                (double) lens[i][3] * (wholes[axis] - 2 * starts[axis] - parts[axis])) /
                               parts[axis]);
}

static void
make_projection (OrrPass *self)
{
  const OrrView *view = &self->view;
  float distance = (float) view->distance;
  float half_width = (float) (view->width / 2 * view->distance / view->focal);
  float half_height = (float) (view->height / 2 * view->distance / view->focal);
  float reach = view->orthographic ? (float) find_reach (self->sight, view) : 0;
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
  crop (self, lens);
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
                     .whole = orr_shot_get_whole (shot),
                     .tile = orr_shot_get_tile (shot),
                     .counts = { sight->counts.drawn, sight->counts.culled, sight->counts.tests } };
  make_projection (self);
}
