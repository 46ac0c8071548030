#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "scene/orr-frame-private.h"

OrrFrame *
orr_frame_new (const OrrStage *stage)
{
  OrrFrame *self = g_new0 (OrrFrame, 1);

  self->stage = stage;
  self->values = orr_values_new (stage->in.trace);
  self->states = g_new0 (guint32, stage->actors->len);
  self->batches = g_new (GArray *, stage->meshes->len);
  for (guint i = 0; i < stage->meshes->len; i++)
    self->batches[i] = g_array_new (FALSE, FALSE, sizeof (OrrInstance));
  self->labels = orr_array_new (sizeof (OrrLabel), NULL);
  self->strings = g_string_chunk_new (4096);
  self->cell_states = orr_array_new (sizeof (guint32), NULL);
  return self;
}

void
orr_frame_free (OrrFrame *self)
{
  for (guint i = 0; i < self->stage->meshes->len; i++)
    g_array_unref (self->batches[i]);
  g_free (self->batches);
  orr_values_free (self->values);
  g_free (self->states);
  g_array_unref (self->labels);
  g_string_chunk_free (self->strings);
  g_array_unref (self->cell_states);
  g_free (self);
}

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

void
orr_frame_add_shadow (OrrFrame *self, OrrPose pose, OrrBox box, double softness)
{
  OrrInstance shadow;

  /* The light is a little to the left and in front. */
  box.min = (OrrVec){ box.min.x - softness * 0.5, box.min.y - softness * 0.8, box.min.z + 0.01 };
  box.max = (OrrVec){ box.max.x + softness * 1.1, box.max.y + softness * 0.8, box.min.z };
  shadow = orr_instance_make (pose, box, self->stage->in.theme->shadow, ORR_NONE);
  shadow.size[2] = (float) softness * 1.4f;
  orr_frame_add (self, ORR_MESH_SHADOW, shadow);
}

void
orr_frame_add_pulse (OrrFrame *self, OrrPose pose, OrrBox box, OrrColor color, double progress)
{
  OrrVec middle = orr_box_get_center (box);
  OrrVec size = orr_box_get_size (box);
  double radius = hypot (size.x, size.y) * 0.56 + sqrt (progress) * MIN (size.x, 1) * 0.8;
  OrrBox ring = { { middle.x - radius, middle.y - radius, box.min.z + 0.2 },
                  { middle.x + radius, middle.y + radius, box.min.z + 0.21 } };

  orr_frame_add (
      self, ORR_MESH_RING,
      orr_instance_make (pose, ring, orr_color_with_alpha (color, 1 - progress * progress), ORR_NONE));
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
  label.text = g_string_chunk_insert (self->strings, label.text);
  label.detail = label.detail && *label.detail ? g_string_chunk_insert (self->strings, label.detail) : NULL;
  if (*label.text)
    g_array_append_val (self->labels, label);
}

double
orr_frame_get_age (const OrrFrame *self, OrrRow row)
{
  const OrrStageInputs *in = &self->stage->in;

  return orr_clock_get_seconds (in->clock, self->playhead.time) -
         orr_clock_get_seconds (in->clock, orr_trace_get_time (in->trace, row));
}

void
orr_frame_seek (OrrFrame *self, OrrPlayhead playhead)
{
  const OrrStage *stage = self->stage;

  self->playhead = playhead;
  orr_values_seek (self->values, stage->in.trace, playhead.row);
  orr_visual_advance (stage->in.visual, playhead.row);
  for (guint i = 0; i < stage->meshes->len; i++)
    g_array_set_size (self->batches[i], 0);
  g_array_set_size (self->labels, 0);
  g_string_chunk_clear (self->strings);

  for (guint32 i = 0; i < stage->actors->len; i++)
    orr_frame_add_model (self, i);
  orr_frame_add_messages (self);
}

static OrrHit
cast (const OrrFrame *self, OrrRay ray, gboolean skip_locked)
{
  OrrHit hit = { .actor = ORR_NONE, .cell = ORR_NONE };
  double nearest = INFINITY;

  for (guint mesh = 0; mesh < self->stage->meshes->len; mesh++)
    for (guint i = 0; i < self->batches[mesh]->len; i++)
      {
        const OrrInstance *instance = &g_array_index (self->batches[mesh], OrrInstance, i);
        OrrVec half = orr_vec_scale (orr_instance_get_size (instance),
                                     instance->cell != ORR_NONE ? 0.55 : 0.5); /* no gaps between cells */
        OrrVec miss = orr_vec_cross (orr_vec_sub (instance->position, ray.origin), ray.direction);
        OrrPose back;
        double distance;

        if (instance->actor == ORR_NONE ||
            (skip_locked && orr_stage_get_actor (self->stage, instance->actor)->locked) ||
            orr_vec_dot (miss, miss) > orr_vec_dot (half, half))
          continue;
        back = orr_pose_invert (orr_instance_get_pose (instance));
        distance = orr_ray_hit_box (
            (OrrRay){ orr_pose_apply (back, ray.origin), orr_quat_apply (back.rotation, ray.direction) },
            (OrrBox){ orr_vec_scale (half, -1), half });
        if (distance < nearest)
          {
            nearest = distance;
            hit = (OrrHit){ instance->actor, instance->cell,
                            orr_vec_madd (ray.origin, ray.direction, distance) };
          }
      }
  return hit;
}

OrrHit
orr_frame_pick (const OrrFrame *self, OrrRay ray)
{
  return cast (self, ray, TRUE);
}

OrrHit
orr_frame_cast (const OrrFrame *self, OrrRay ray)
{
  return cast (self, ray, FALSE);
}

guint64
orr_frame_hash (const OrrFrame *self)
{
  guint64 hash = 0;

  G_STATIC_ASSERT (sizeof (OrrInstance) ==
                   sizeof (OrrVec) + 7 * sizeof (float) + 3 * sizeof (guint32)); /* no padding */

  for (guint i = 0; i < self->stage->meshes->len; i++)
    hash = orr_hash_bytes (self->batches[i]->data, self->batches[i]->len * sizeof (OrrInstance), hash + i);
  for (guint i = 0; i < self->labels->len; i++)
    {
      const OrrLabel *label = &g_array_index (self->labels, OrrLabel, i);

      hash = orr_hash_bytes (&label->position, sizeof label->position, orr_hash_mix (hash, label->color));
      hash = orr_hash_text (label->detail ? label->detail : "", orr_hash_text (label->text, hash));
    }
  return hash;
}
