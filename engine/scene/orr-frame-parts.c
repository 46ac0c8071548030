#include "scene/orr-frame-private.h"

OrrInstance
orr_instance_make_rod (OrrVec from, OrrVec to, double width, OrrColor color)
{
  OrrVec span = orr_vec_sub (to, from);

  /* A little extra length closes the gaps at bends. */
  return orr_instance_make ((OrrPose){ from, orr_quat_aim (orr_vec_normalize (span)) },
                            (OrrBox){ { -width / 2, -width / 2, -width / 8 },
                                      { width / 2, width / 2, orr_vec_length (span) + width / 8 } },
                            color, ORR_NONE);
}

OrrInstance
orr_frame_make_shadow (const OrrFrame *self, OrrPose pose, OrrBox box, double softness, double strength)
{
  OrrColor color = self->stage->in.theme->shadow;
  OrrInstance shadow;

  /* The light is a little to the left and in front. */
  box.min = (OrrVec){ box.min.x - softness * 0.5, box.min.y - softness * 0.8, box.min.z + 0.01 };
  box.max = (OrrVec){ box.max.x + softness * 1.1, box.max.y + softness * 0.8, box.min.z };
  shadow = orr_instance_make (pose, box, (color & ~0xffu) | (OrrColor) ((color & 0xff) * strength), ORR_NONE);
  shadow.size[2] = (float) softness * 1.4f;
  return shadow;
}

void
orr_frame_add_shadow (OrrFrame *self, OrrPose pose, OrrBox box, double softness, double strength)
{
  orr_frame_add (self, ORR_MESH_SHADOW, orr_frame_make_shadow (self, pose, box, softness, strength));
}

OrrBox
orr_pulse_get_ring (OrrBox box, double progress)
{
  OrrVec middle = orr_box_get_center (box);
  OrrVec size = orr_box_get_size (box);
  double radius = hypot (size.x, size.y) * 0.56 + sqrt (progress) * MIN (size.x, 1) * 0.8;

  return (OrrBox){ { middle.x - radius, middle.y - radius, box.min.z + 0.2 },
                   { middle.x + radius, middle.y + radius, box.min.z + 0.21 } };
}

void
orr_frame_add_pulse (OrrFrame *self, OrrPose pose, OrrBox box, OrrColor color, double progress)
{
  orr_frame_add (self, ORR_MESH_RING,
                 orr_instance_make (pose, orr_pulse_get_ring (box, progress),
                                    orr_color_with_alpha (color, 1 - progress * progress), ORR_NONE));
}

OrrLabel
orr_label_make (OrrLabelKind kind, const char *text, OrrPose pose, OrrBox box, guint32 actor)
{
  OrrBox world = ORR_BOX_EMPTY;

  orr_box_add_box (&world, pose, box);
  return (OrrLabel){ .kind = kind,
                     .text = text,
                     .position = orr_box_get_center (world),
                     .reach = orr_vec_scale (orr_box_get_size (world), 0.5),
                     .actor = actor };
}

void
orr_frame_add_label (OrrFrame *self, OrrLabel label)
{
  if (*label.text)
    orr_easel_add_label (self->easel, label);
}

double
orr_frame_get_age (const OrrFrame *self, OrrRow row)
{
  const OrrStageInputs *in = &self->stage->in;

  return orr_clock_get_seconds (in->clock, self->playhead.time) -
         orr_clock_get_seconds (in->clock, orr_trace_get_time (in->trace, row));
}
