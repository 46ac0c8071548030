#include "scene/orr-outline.h"

#include "scene/orr-frame-private.h"

void
orr_frame_outline (const OrrActor *actor, guint32 cell, double width, OrrColor color, GArray *rods)
{
  OrrBox box = cell != ORR_NONE ? orr_frame_get_cell_box (actor, cell) : actor->body;
  OrrVec margin = { width, width, width };

  box = (OrrBox){ orr_vec_sub (box.min, margin), orr_vec_add (box.max, margin) };
  box.min.z += 1.5 * width;
  for (guint corner = 0; corner < 8; corner++)
    for (guint axis = 1; axis < 8; axis *= 2)
      {
        OrrInstance rod = orr_instance_make_rod (
            orr_pose_apply (actor->pose, orr_box_get_corner (box, corner)),
            orr_pose_apply (actor->pose, orr_box_get_corner (box, corner | axis)), width, color);

        if (!(corner & axis))
          g_array_append_val (rods, rod);
      }
}
