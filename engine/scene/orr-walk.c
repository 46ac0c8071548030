#include "scene/orr-walk.h"

#define FIELD 60
#define HIGHEST_STEP 0.5
#define ELBOW_ROOM 0.4
#define START_DISTANCE 7

/* How far ahead of a walker the target is. Things nearer than a twentieth of it are cut away. */
#define FOCUS 4

static OrrView
get_axes (const OrrCamera *camera)
{
  return orr_camera_get_view (camera, 1, 1);
}

static void
place_eye (OrrCamera *camera, OrrVec eye)
{
  camera->target = orr_vec_madd (eye, get_axes (camera).forward, camera->distance);
}

/* The height of what is under @point, which is its own from inside a solid. */
static double
find_footing (const OrrFrame *frame, OrrVec point)
{
  OrrHit hit = orr_frame_cast (frame, (OrrRay){ point, { 0, 0, -1 } });

  return hit.actor != ORR_NONE ? hit.point.z : 0;
}

void
orr_walk_start (OrrCamera *camera, const OrrFrame *frame, gboolean flying)
{
  OrrVec eye;

  if (flying)
    camera->distance *= tan (orr_camera_get_field (camera) / 2) / tan (FIELD * ORR_DEGREE / 2);
  else if (camera->field != FIELD || camera->distance != FOCUS)
    {
      camera->pitch = 0;
      eye = orr_vec_madd (camera->target, get_axes (camera).forward, -START_DISTANCE);
      eye.z = MAX (eye.z, 0) + ORR_EYE_HEIGHT;
      eye.z = find_footing (frame, eye) + ORR_EYE_HEIGHT;
      camera->pitch = 6;
      camera->distance = FOCUS;
      place_eye (camera, eye);
    }
  camera->field = FIELD;
  camera->orthographic = FALSE;
}

void
orr_walk_look (OrrCamera *camera, double heading, double pitch)
{
  OrrVec eye = get_axes (camera).eye;

  orr_camera_orbit (camera, heading, pitch);
  place_eye (camera, eye);
}

static gboolean
try_step (const OrrFrame *frame, OrrVec *eye, OrrVec by)
{
  OrrVec next = orr_vec_add (*eye, by);
  double limit = eye->z - ORR_EYE_HEIGHT + HIGHEST_STEP;
  double footing = find_footing (frame, next);

  if (footing > limit || find_footing (frame, orr_vec_madd (next, orr_vec_normalize (by), ELBOW_ROOM)) >
                             limit + HIGHEST_STEP / 2)
    return FALSE;
  *eye = (OrrVec){ next.x, next.y, footing + ORR_EYE_HEIGHT };
  return TRUE;
}

void
orr_walk_step (OrrCamera *camera, const OrrFrame *frame, OrrVec stride, gboolean flying)
{
  OrrView view = get_axes (camera);
  OrrVec ahead = flying ? view.forward : orr_vec_cross ((OrrVec){ 0, 0, 1 }, view.right);
  OrrVec by = orr_vec_madd (orr_vec_scale (view.right, stride.x), ahead, stride.y);

  /* Short steps, so that a long one cannot pass through a wall. */
  int n_steps = flying ? 0 : (int) MIN (ceil (orr_vec_length (by) / (ELBOW_ROOM / 4)), 64);

  if (flying)
    view.eye = orr_vec_add (view.eye, (OrrVec){ by.x, by.y, by.z + stride.z });
  for (int i = 0; i < n_steps; i++)
    {
      OrrVec part = { by.x / n_steps, by.y / n_steps, 0 };

      if (!try_step (frame, &view.eye, part))
        {
          try_step (frame, &view.eye, (OrrVec){ part.x, 0, 0 });
          try_step (frame, &view.eye, (OrrVec){ 0, part.y, 0 });
        }
    }
  place_eye (camera, view.eye);
}
