#include "base/orr-text.h"
#include "scene/orr-frame-private.h"

#include <glib/gi18n-lib.h>

/* Among more models than this, rounded edges are too small to see and cost most of a frame. */
#define MAX_ROUNDED 500

/* What a model last reported as its state, or else its latest output. */
static char *
describe_activity (const OrrFrame *self, const OrrActor *actor)
{
  const OrrTrace *trace = self->stage->in.trace;
  g_autoptr (GString) text = g_string_new (NULL);
  guint32 latest = ORR_NONE;

  for (guint i = 0; i < actor->channels->len; i++)
    {
      guint32 index = g_array_index (actor->channels, guint32, i);
      OrrEventKind kind = orr_trace_get_channel (trace, index)->kind;
      OrrRow after = self->values->tracks[index].after;

      if (after == 0 || kind == ORR_EVENT_INPUT)
        continue;
      if (latest == ORR_NONE || kind == ORR_EVENT_STATE || after > self->values->tracks[latest].after)
        latest = index;
      if (kind == ORR_EVENT_STATE)
        break;
    }
  if (latest == ORR_NONE)
    return NULL;
  if (orr_trace_get_channel (trace, latest)->kind == ORR_EVENT_OUTPUT)
    g_string_printf (text, "%s: ", orr_trace_get_channel (trace, latest)->port);
  orr_value_append (text, orr_trace_decode (trace, orr_values_get (self->values, latest, 0)),
                    ORR_VALUE_EXACT);
  return orr_text_dup_excerpt (orr_span (text->str), 200);
}

/* A platform is only tinted, so that what stands on it still stands out, in either theme. */
static OrrColor
choose_color (const OrrStage *stage, const OrrActor *actor, const OrrLook *look)
{
  OrrColor color = orr_stage_get_color (stage, actor, look);

  return actor->is_platform ? orr_color_mix (stage->in.theme->platforms[actor->depth % 2], color, 0.2)
                            : color;
}

static void
add_body (OrrFrame *self, guint32 index)
{
  const OrrStage *stage = self->stage;
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  const OrrLook *tried = self->preview && !actor->cells ? orr_actor_find_look (actor, self->preview) : NULL;
  const OrrLook *look = tried ? tried : orr_actor_get_look (actor, self->states[index]);
  OrrLabel label = orr_label_make (actor->is_platform ? ORR_LABEL_PLATFORM : ORR_LABEL_MODEL,
                                   orr_node_get (actor->node, "name")->text, actor->pose, actor->body, index);
  g_autofree char *activity = NULL;
  g_autofree char *preview = NULL;

  if (actor->cells)
    orr_frame_add_cells (self, index);
  else if (look->hidden || look->is_bare)
    return;
  else
    {
      orr_frame_add_shadow (self, actor->pose, actor->body,
                            actor->is_platform ? 0.4 : 0.3 * MIN (actor->body.max.z, 2));
      orr_frame_add (self,
                     look->mesh != ORR_NONE             ? look->mesh
                     : stage->actors->len > MAX_ROUNDED ? ORR_MESH_BLOCK
                                                        : ORR_MESH_BOX,
                     orr_instance_make (actor->pose, actor->body, choose_color (stage, actor, look), index));
      label.detail =
          *look->label || actor->is_platform ? look->label : (activity = describe_activity (self, actor));
      if (tried)
        label.detail = preview = g_strdup_printf (_("%s (preview)"), look->label);
    }
  if (stage->show_labels)
    orr_frame_add_label (self, label);
}

void
orr_frame_add_model (OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  if (actor->machine)
    {
      orr_machine_get_states (
          actor->machine, self->playhead.row,
          (guint32 *) g_array_set_size (self->cell_states, actor->machine->n_cells)->data);
      self->states[index] = g_array_index (self->cell_states, guint32, 0);
    }
  if (actor->hidden)
    return;
  add_body (self, index);
  if (actor->machine)
    orr_frame_add_animations (self, index);
}
