#include "scene/orr-frame-private.h"

/* Of one model's animations, the newest this many play at once. */
#define MAX_PLAYING 512

static char *
fill_in (const OrrTrace *trace, const char *pattern, const OrrActor *actor, const OrrHappening *firing)
{
  OrrEvent event = orr_trace_get_event (trace, firing->row);
  GString *text = g_string_new (NULL);

  for (const char *p = *pattern ? pattern : "{value}"; *p; p++)
    {
      if (g_str_has_prefix (p, "{value}"))
        orr_value_append (text, orr_trace_decode (trace, event.code), ORR_VALUE_EXACT);
      else if (g_str_has_prefix (p, "{port}"))
        g_string_append (text, orr_trace_get_channel (trace, event.channel)->port);
      else if (g_str_has_prefix (p, "{model}") && actor->cells)
        orr_trace_append_name (trace, text, actor->model, firing->cell);
      else if (g_str_has_prefix (p, "{model}"))
        g_string_append (text, orr_node_get (actor->node, "name")->text);
      else
        {
          g_string_append_c (text, *p);
          continue;
        }
      p += strcspn (p, "}");
    }
  return g_string_free (text, FALSE);
}

static void
play (OrrFrame *self, guint32 index, const OrrNode *node, const OrrHappening *firing, double progress)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrBox box = actor->cells ? orr_frame_get_cell_box (actor, firing->cell) : actor->body;
  OrrColor color = (OrrColor) orr_node_get (node, "color")->integer;
  OrrVec place = orr_vec_add (orr_box_get_center (box),
                              orr_vec_mix (orr_vec_load (orr_node_get (node, "start")->vector),
                                           orr_vec_load (orr_node_get (node, "end")->vector), progress));
  g_autofree char *text = NULL;

  if (orr_node_get (node, "effect")->integer == ORR_EFFECT_PULSE)
    {
      orr_frame_add_pulse (self, actor->pose, box, color ? color : self->stage->in.theme->message, progress);
      return;
    }
  text = fill_in (self->stage->in.trace, orr_node_get (node, "text")->text, actor, firing);
  place.z += orr_box_get_size (box).z / 2;
  orr_frame_add_label (self, (OrrLabel){ .kind = ORR_LABEL_ANIMATION,
                                         .text = text,
                                         .position = orr_pose_apply (actor->pose, place),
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

  for (guint i = 0; i < machine->animations->len; i++)
    longest = MAX (longest, orr_node_get (get_node (self, machine, i), "length")->real);
  for (guint i = count; i > 0 && count - i < MAX_PLAYING; i--)
    {
      const OrrHappening *firing = &g_array_index (machine->firings, OrrHappening, i - 1);
      const OrrNode *node = get_node (self, machine, firing->index);
      double age = orr_frame_get_age (self, firing->row);

      if (age >= longest)
        break;
      if (age < orr_node_get (node, "length")->real)
        play (self, actor, node, firing, age / orr_node_get (node, "length")->real);
    }
}
