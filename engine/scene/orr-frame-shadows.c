#include "scene/orr-frame-private.h"

#define TOUCHING 0.03 /* metres */

/* What is around a shape in the scene. */
typedef struct
{
  double floor; /* the top of the nearest platform, or the ground */
  gboolean is_jointed;
} Setting;

static double
get_top (const OrrStance *stance)
{
  return stance->pose.position.z + stance->body.max.z;
}

static Setting
find_setting (const OrrFrame *self, const OrrActor *actor, OrrStance stance)
{
  Setting setting = { 0, actor->joints != NULL };

  while (stance.parent != ORR_NONE)
    {
      actor = orr_stage_get_actor (self->stage, stance.parent);
      stance = orr_frame_get_stance (self, stance.parent);
      setting.is_jointed |= actor->joints != NULL;
      if (actor->is_platform)
        {
          setting.floor = get_top (&stance);
          break;
        }
    }
  return setting;
}

/* A limb, or something that has been lifted or tipped, does not stand on whatever is at its base. */
static gboolean
is_aloft (const OrrFrame *self, const OrrActor *actor, const OrrStance *stance, Setting setting)
{
  double base = stance->pose.position.z;
  OrrStance parent;

  if (orr_quat_apply (stance->pose.rotation, (OrrVec){ 0, 0, 1 }).z < 0.999)
    return TRUE;
  if ((!actor->is_carried && !setting.is_jointed) || base < setting.floor + TOUCHING)
    return FALSE;
  if (setting.is_jointed || stance->parent == ORR_NONE)
    return TRUE;
  parent = orr_frame_get_stance (self, stance->parent);
  return fabs (base - get_top (&parent)) > TOUCHING;
}

/* It is softer and fainter the higher the shape is. */
static void
add_fallen_shadow (OrrFrame *self, const OrrStance *stance, double floor)
{
  OrrBox box = ORR_BOX_EMPTY;
  double height, width;

  orr_box_add_box (&box, stance->pose, stance->body);
  if (box.max.z < floor)
    return;
  width = MAX (MIN (box.max.x - box.min.x, box.max.y - box.min.y), 1e-6);
  height = MAX (box.min.z - floor, 0) / width;
  box.min.z = floor;
  orr_frame_add_shadow (self, ORR_POSE_IDENTITY, box, width * MIN (0.4 + 0.1 * height, 1.2),
                        1 / (1 + 0.5 * height));
}

void
orr_frame_add_model_shadow (OrrFrame *self, const OrrActor *actor, const OrrStance *stance)
{
  Setting setting = find_setting (self, actor, *stance);

  if (is_aloft (self, actor, stance, setting))
    add_fallen_shadow (self, stance, setting.floor);
  else
    orr_frame_add_shadow (self, stance->pose, stance->body,
                          actor->is_platform ? 0.4 : 0.3 * MIN (stance->body.max.z, 2), 1);
}
