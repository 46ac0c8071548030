#include "scene/orr-frame-private.h"

#define TOUCHING 0.03 /* metres */

/* The softness of a shadow at a shape's base, in metres, and the greatest of a fallen one, in widths. */
#define PLATFORM_SOFTNESS 0.4
#define MAX_FALLEN_SOFTNESS 1.2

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
static gboolean
make_fallen_shadow (const OrrFrame *self, const OrrStance *stance, double floor, OrrInstance *shadow)
{
  OrrBox box = ORR_BOX_EMPTY;
  double height, width;

  orr_box_add_box (&box, stance->pose, stance->body);
  if (box.max.z < floor)
    return FALSE;
  width = MAX (MIN (box.max.x - box.min.x, box.max.y - box.min.y), 1e-6);
  height = MAX (box.min.z - floor, 0) / width;
  box.min.z = floor;
  *shadow =
      orr_frame_make_shadow (self, ORR_POSE_IDENTITY, box,
                             width * MIN (0.4 + 0.1 * height, MAX_FALLEN_SOFTNESS), 1 / (1 + 0.5 * height));
  return TRUE;
}

static double
get_softness (OrrBox body)
{
  return 0.3 * MIN (body.max.z, 2);
}

gboolean
orr_frame_make_model_shadow (const OrrFrame *self, guint32 index, OrrInstance *shadow)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrStance stance = orr_frame_get_stance (self, index);
  Setting setting = find_setting (self, actor, stance);

  if (is_aloft (self, actor, &stance, setting))
    return make_fallen_shadow (self, &stance, setting.floor, shadow);
  *shadow = orr_frame_make_shadow (self, stance.pose, stance.body,
                                   actor->is_platform ? PLATFORM_SOFTNESS : get_softness (stance.body), 1);
  return TRUE;
}

/* A shadow is at most 1.1 times its softness wider on a side. One at the base turns with the shape. */
double
orr_shadow_get_spread (OrrBox body, double width)
{
  return TOUCHING +
         MAX (1.1 * MAX_FALLEN_SOFTNESS * width, 1.6 * MAX (fabs (get_softness (body)), PLATFORM_SOFTNESS));
}
