#include "scene/orr-solid.h"

#include "scene/orr-drawing.h"
#include "scene/orr-stance.h"

gboolean
orr_frame_get_solid (const OrrFrame *self, guint32 index, OrrSolid *solid)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrLook *look;
  OrrStance stance;
  OrrVec size;

  if (actor->hidden || actor->cells)
    return FALSE;
  stance = orr_frame_get_stance (self, index);
  if (stance.hidden || !stance.exists || !orr_box_is_bounded (stance.body))
    return FALSE;
  look = orr_actor_get_look (actor, orr_frame_get_state (self, index));
  if (look->hidden || look->is_bare)
    return FALSE;
  size = orr_box_get_size (stance.body);
  *solid = (OrrSolid){
    self->stage->meshes->pdata[look->mesh != ORR_NONE ? look->mesh : ORR_MESH_BOX],
    { orr_pose_apply (stance.pose, orr_box_get_center (stance.body)), stance.pose.rotation },
    { look->mirrored & 1 ? -size.x : size.x, look->mirrored & 2 ? -size.y : size.y,
      look->mirrored & 4 ? -size.z : size.z },
  };
  return TRUE;
}

OrrBox
orr_solid_measure (const OrrSolid *self)
{
  OrrBox box = ORR_BOX_EMPTY;

  orr_box_add_box (&box, self->pose,
                   (OrrBox){ orr_vec_scale (self->size, -0.5), orr_vec_scale (self->size, 0.5) });
  return box;
}
