#include "scene/orr-frame-private.h"
#include "scene/orr-stance.h"

/* Of one model's animations, the newest this many play at once. */
#define MAX_PLAYING 512

static void
play (OrrFrame *self, guint32 index, const OrrStance *stance, const OrrNode *node, const OrrHappening *firing,
      double progress)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrBox box = actor->cells ? orr_frame_get_cell_box (actor, firing->cell) : stance->body;
  OrrColor color = (OrrColor) orr_node_get (node, "color")->integer;
  OrrVec place = orr_vec_add (orr_box_get_center (box),
                              orr_vec_mix (orr_vec_load (orr_node_get (node, "start")->vector),
                                           orr_vec_load (orr_node_get (node, "end")->vector), progress));
  g_autofree char *text = NULL;

  if (orr_node_get (node, "effect")->integer == ORR_EFFECT_PULSE)
    {
      orr_frame_add_pulse (self, stance->pose, box, color ? color : self->stage->in.theme->message, progress);
      return;
    }
  text = orr_machine_dup_firing_text (actor->machine, firing);
  place.z += orr_box_get_size (box).z / 2;
  orr_frame_add_label (self, (OrrLabel){ .kind = ORR_LABEL_ANIMATION,
                                         .text = text ? text : orr_node_get (node, "text")->text,
                                         .position = orr_pose_apply (stance->pose, place),
                                         .color = orr_color_with_alpha (
                                             color ? color : self->stage->in.theme->ink, (1 - progress) * 5),
                                         .actor = index });
}

static const OrrNode *
get_node (const OrrFrame *self, const OrrMachine *machine, guint animation)
{
  return orr_document_lookup (self->stage->in.document,
                              g_array_index (machine->animations, OrrTrigger, animation).node);
}

void
orr_frame_add_animations (OrrFrame *self, guint32 actor)
{
  const OrrMachine *machine = orr_stage_get_actor (self->stage, actor)->machine;
  guint count = orr_happenings_count (machine->firings, self->playhead.row);
  double longest = 0;
  OrrStance stance;

  if (count == 0)
    return;
  stance = orr_frame_get_stance (self, actor);

  for (guint i = 0; i < machine->animations->len; i++)
    longest = MAX (longest, orr_node_get (get_node (self, machine, i), "length")->real);
  for (guint i = count; i > 0 && count - i < MAX_PLAYING; i--)
    {
      const OrrHappening *firing = orr_happenings_get (machine->firings, i - 1);
      const OrrNode *node = get_node (self, machine, firing->index);
      double age = orr_frame_get_age (self, firing->row);

      if (age >= longest)
        break;
      if (age < orr_node_get (node, "length")->real)
        play (self, actor, &stance, node, firing, age / orr_node_get (node, "length")->real);
    }
}
