#include "project/orr-inspect.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "scene/orr-stance.h"
#include "visual/orr-ports.h"

#include <glib/gi18n-lib.h>

#define MAX_EXCERPT 160

static void
add_name (GPtrArray *names, GHashTable *seen, const char *name)
{
  if (g_hash_table_add (seen, (gpointer) name))
    g_ptr_array_add (names, g_strdup (name));
}

static void
list_heard_ports (const OrrStage *stage, const OrrNode *model, OrrDirection direction, GPtrArray *names,
                  GHashTable *seen)
{
  g_autoptr (GArray) ports = orr_ports_list_heard (orr_visual_get_wiring (stage->in.visual), model);

  for (guint i = 0; i < ports->len; i++)
    if (direction == ORR_DIRECTION_ANY ||
        direction == orr_model_port_get_direction (&g_array_index (ports, OrrModelPort, i)))
      add_name (names, seen, g_array_index (ports, OrrModelPort, i).name);
}

GStrv
orr_inspect_list_ports (const OrrStage *stage, const OrrNode *node)
{
  const OrrActor *actor = orr_stage_get_actor (stage, orr_stage_find_actor (stage, node));
  OrrDirection direction = orr_node_is_model (node)
                               ? ORR_DIRECTION_OUTPUT
                               : (OrrDirection) orr_node_get (node, "direction")->integer;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; direction != ORR_DIRECTION_INPUT && i < stage->in.survey->len; i++)
    if (g_array_index (stage->in.survey, OrrCellPort, i).model == actor->model)
      add_name (names, seen, g_array_index (stage->in.survey, OrrCellPort, i).name);
  if (!orr_node_is_model (node))
    list_heard_ports (stage, orr_node_get_model (node), direction, names, seen);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

const char *
orr_inspect_suggest_port (const OrrStage *stage, guint32 index, OrrDirection *direction)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  const OrrChannel *first =
      actor->channels->len > 0
          ? orr_trace_get_channel (stage->in.trace, g_array_index (actor->channels, guint32, 0))
          : NULL;

  /* Either way will do, so that choosing another port needs no second choice. */
  *direction = actor->cells ? ORR_DIRECTION_OUTPUT : ORR_DIRECTION_ANY;
  if (actor->cells)
    return actor->cells->port ? actor->cells->port->name : NULL;
  return first ? first->port : NULL;
}

GArray *
orr_inspect_read_ports (const OrrFrame *frame, guint32 index, guint32 cell)
{
  const OrrStageInputs *in = &frame->stage->in;
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  GArray *readings = orr_array_new (sizeof (OrrReading), NULL);

  for (guint i = 0; cell != ORR_NONE && i < in->survey->len; i++)
    {
      const OrrCellPort *port = &g_array_index (in->survey, OrrCellPort, i);

      if (port->model == actor->model)
        g_array_append_vals (readings,
                             &(OrrReading){ port->name, ORR_EVENT_OUTPUT,
                                            orr_cell_port_read (port, in->trace, frame->values, cell) },
                             1);
    }
  for (guint i = 0; cell == ORR_NONE && i < actor->channels->len; i++)
    {
      guint32 number = g_array_index (actor->channels, guint32, i);
      const OrrChannel *channel = orr_trace_get_channel (in->trace, number);

      OrrCode code = in->trace->run ? orr_moment_get_code (orr_frame_get_moment (frame), number)
                                    : orr_values_get (frame->values, number, 0);

      /* A run has a port on record only once it is used, however much later that is. */
      if (!in->trace->run || code != ORR_CODE_NONE)
        g_array_append_vals (
            readings,
            &(OrrReading){ channel->port, channel->kind, orr_trace_decode (in->trace, code), number }, 1);
    }
  return readings;
}

guint32 *
orr_inspect_dup_cell_states (const OrrFrame *frame, const OrrActor *actor)
{
  guint32 *states =
      actor->machine && !actor->cells->stand_in ? g_new (guint32, actor->machine->n_cells) : NULL;

  if (states)
    orr_machine_get_states (actor->machine, frame->playhead.row, states);
  return states;
}

const OrrLook *
orr_inspect_get_look (const OrrFrame *frame, guint32 index, guint32 cell)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  g_autofree guint32 *states = cell != ORR_NONE ? orr_inspect_dup_cell_states (frame, actor) : NULL;

  return orr_actor_get_look (actor, states ? states[cell] : orr_frame_get_state (frame, index));
}

char *
orr_inspect_format_joint (const OrrFrame *frame, const OrrActorJoint *joint)
{
  return g_strconcat (
      orr_number_format_rounded (round (orr_frame_read_joint (frame, joint) * 1e4) / 1e4 + 0.0, 10).text,
      joint->joint.kind == ORR_JOINT_REVOLUTE ? "°" : " m", NULL);
}

/* Its joints, and the variables that a run gives it. */
static void
describe_state (GString *text, const OrrFrame *frame, const OrrActor *actor)
{
  for (guint i = 0; i < orr_machine_count_variables (actor->machine) && actor->machine->is_driven; i++)
    {
      g_autofree char *value = orr_machine_format_variable (actor->machine, i, frame->playhead, 0);
      g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (value), MAX_EXCERPT);

      g_string_append_printf (text, "\n%s = %s", orr_machine_name_variable (actor->machine, i), excerpt);
    }
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    {
      g_autofree char *value = orr_inspect_format_joint (frame, orr_actor_get_joint (actor, i));

      g_string_append_printf (text, "\n%s = %s",
                              orr_node_get (orr_actor_get_joint (actor, i)->node, "name")->text, value);
    }
}

char *
orr_inspect_describe (const OrrFrame *frame, guint32 index, guint32 cell)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  const OrrLook *look = orr_inspect_get_look (frame, index, cell);
  g_autoptr (GArray) readings = orr_inspect_read_ports (frame, index, cell);
  g_autofree char *name = cell == ORR_NONE ? orr_frame_dup_name (frame, index) : NULL;
  GString *text = g_string_new (name);

  if (cell != ORR_NONE)
    orr_trace_append_name (frame->stage->in.trace, text, actor->model, cell);
  if (*look->name && (cell != ORR_NONE || !actor->cells))
    g_string_append_printf (text, " · %s", orr_actor_name_look (actor, look));
  if (cell == ORR_NONE)
    describe_state (text, frame, actor);
  for (guint i = 0; i < readings->len; i++)
    {
      const OrrReading *reading = &g_array_index (readings, OrrReading, i);
      g_autofree char *value = orr_value_to_string (reading->value, ORR_VALUE_EXACT);
      g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (value), MAX_EXCERPT);

      if (reading->value.type != ORR_VALUE_NONE)
        g_string_append_printf (text, "\n%s: %s", reading->port, excerpt);
      else if (cell != ORR_NONE)
        g_string_append_printf (text, "\n%s: %s", reading->port, _("no value yet"));
    }
  return g_string_free (text, FALSE);
}

static void
write_actor (GString *out, const OrrFrame *frame, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  guint32 carrier = orr_frame_get_stance (frame, index).parent;
  g_autofree char *description = orr_inspect_describe (frame, index, ORR_NONE);
  g_autofree char *path = carrier != actor->parent ? orr_frame_dup_path (frame, index) : NULL;
  g_auto (GStrv) lines = g_strsplit (description, "\n", -1);
  int indent = (int) actor->depth * 2;

  for (guint line = 0; lines[line]; line++)
    g_string_append_printf (out, "%*s%s\n", indent + (line ? 4 : 0), "", lines[line]);
  if (path)
    g_string_append_printf (out, "%*s%s %s\n", indent + 4, "", _("now at"), path);
}

GString *
orr_inspect_write_text (const OrrFrame *frame)
{
  GString *out = g_string_new (NULL);

  for (guint32 i = ORR_NONE; (i = orr_stage_walk (frame->stage, i, ORR_NONE)) != ORR_NONE;)
    if (orr_frame_get_stance (frame, i).exists)
      write_actor (out, frame, i);
  orr_inspect_append_contacts (out, frame, FALSE);
  return out;
}

OrrRow
orr_inspect_find_last_change (const OrrFrame *frame, guint32 index, guint32 cell)
{
  const OrrCellPort *port = orr_stage_get_actor (frame->stage, index)->cells->port;
  const OrrTrace *trace = frame->stage->in.trace;

  if (!port || port->channel == ORR_NONE ||
      orr_values_get (frame->values, port->channel, cell) == ORR_CODE_NONE)
    return ORR_NONE;
  for (OrrRow row = frame->playhead.row; row-- > 0;)
    if (orr_trace_get_row_channel (trace, row) == port->channel &&
        orr_trace_get_event (trace, row).cell == cell)
      return row;
  return ORR_NONE;
}
