#include "base/orr-hash.h"
#include "base/orr-text.h"
#include "expr/orr-expr-format.h"
#include "project/orr-inspect.h"
#include "scene/orr-stance.h"
#include "visual/orr-model-values.h"

static void
append_json_value (GString *out, OrrValue value)
{
  g_autofree char *text = NULL;

  if (value.type == ORR_VALUE_TUPLE)
    {
      g_string_append_c (out, '[');
      for (guint i = 0, count = orr_value_count_elements (value); i < count; i++)
        append_json_value (i ? g_string_append_c (out, ',') : out, orr_value_get_element (value, i));
      g_string_append_c (out, ']');
    }
  else if (value.type == ORR_VALUE_TEXT)
    orr_text_append_json (out, text = orr_value_to_string (value, ORR_VALUE_EXACT));
  else
    g_string_append (out, value.type == ORR_VALUE_NUMBER ? orr_number_format (value.number).text : "null");
}

/* A run's messages may be records, vectors and models as well. */
static void
append_json_reading (GString *out, const OrrFrame *frame, const OrrReading *reading)
{
  g_auto (OrrArena) arena = { 0 };

  const OrrTrace *trace = frame->stage->in.trace;

  if (trace->run)
    orr_expr_append_json (
        out,
        orr_model_values_name (
            trace, orr_moment_read_channel (orr_frame_get_moment (frame), reading->channel, &arena), &arena));
  else
    append_json_value (out, reading->value);
}

/* A sum over the cells, so that it does not depend on the order in which the log names them. */
static guint64
sum_cells (const OrrFrame *frame, const OrrActor *actor)
{
  const OrrStageInputs *in = &frame->stage->in;
  const OrrSpace *space = actor->cells->grid.space;
  g_autofree guint32 *states = orr_inspect_dup_cell_states (frame, actor);
  guint64 sum = 0;

  for (guint32 cell = 0; cell < space->n_cells; cell++)
    {
      guint64 place = space->n_dims ? orr_hash_bytes (orr_space_get_coords (space, cell),
                                                      space->n_dims * sizeof (guint32), 0)
                                    : orr_hash_text (space->names->pdata[cell], 0);

      if (states)
        sum += orr_hash_text (orr_actor_get_look (actor, states[cell])->name, place);
      for (guint i = 0; i < in->survey->len; i++)
        {
          const OrrCellPort *port = &g_array_index (in->survey, OrrCellPort, i);

          if (port->model == actor->model)
            sum += orr_value_hash (orr_cell_port_read (port, in->trace, frame->values, cell),
                                   orr_hash_text (port->name, place));
        }
    }
  return sum;
}

/* FALSE, and nothing is appended, if @keys has it already. */
static gboolean
append_json_key (GString *out, GHashTable *keys, const char *key)
{
  if (!g_hash_table_add (keys, g_strdup (key)))
    return FALSE;
  orr_text_append_json (out->str[out->len - 1] != '{' ? g_string_append_c (out, ',') : out, key);
  g_string_append_c (out, ':');
  return TRUE;
}

/* In a run, variables are among a model's values, since they are what it computes. */
static void
append_json_state (GString *out, GHashTable *keys, const OrrFrame *frame, const OrrActor *actor)
{
  for (guint i = 0;
       frame->stage->in.trace->run && !actor->cells && i < orr_machine_count_variables (actor->machine); i++)
    if (append_json_key (out, keys, orr_machine_name_variable (actor->machine, i)))
      orr_machine_append_variable_json (actor->machine, i, frame->playhead, 0, out);
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    if (append_json_key (out, keys, orr_node_get (orr_actor_get_joint (actor, i)->node, "name")->text))
      g_string_append (out,
                       orr_number_format (orr_frame_read_joint (frame, orr_actor_get_joint (actor, i))).text);
}

static void
append_json_values (GString *out, const OrrFrame *frame, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  g_autoptr (GArray) readings = orr_inspect_read_ports (frame, index, ORR_NONE);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (actor->cells)
    {
      g_string_append_printf (out, "\"cells\":%u,\"checksum\":\"%016" G_GINT64_MODIFIER "x\"",
                              actor->cells->grid.space->n_cells, sum_cells (frame, actor));
      g_hash_table_add (keys, g_strdup ("cells"));
      g_hash_table_add (keys, g_strdup ("checksum"));
    }
  append_json_state (out, keys, frame, actor);
  for (guint i = 0; i < readings->len; i++)
    {
      const OrrReading *reading = &g_array_index (readings, OrrReading, i);
      g_autofree char *key = g_strconcat (reading->port,
                                          g_hash_table_contains (keys, reading->port)
                                              ? reading->kind == ORR_EVENT_INPUT ? " (in)" : " (out)"
                                              : "",
                                          NULL);

      if (reading->value.type == ORR_VALUE_NONE)
        g_hash_table_add (keys, g_strdup (key));
      else if (append_json_key (out, keys, key))
        append_json_reading (out, frame, reading);
    }
}

static void
append_json_variables (GString *out, const OrrFrame *frame, const OrrActor *actor)
{
  guint count = actor->cells ? 0 : orr_machine_count_variables (actor->machine);

  for (guint i = 0; i < count; i++)
    {
      orr_text_append_json (g_string_append (out, i ? "," : ",\"variables\":{"),
                            orr_machine_name_variable (actor->machine, i));
      orr_machine_append_variable_json (actor->machine, i, frame->playhead, 0, g_string_append_c (out, ':'));
    }
  if (count > 0)
    g_string_append_c (out, '}');
}

static void
append_json_turn (GString *out, OrrQuat turn)
{
  const double parts[] = { turn.x, turn.y, turn.z, turn.w };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_string_append (g_string_append_c (out, i ? ',' : '['), orr_number_format_rounded (parts[i], 12).text);
  g_string_append_c (out, ']');
}

GString *
orr_inspect_write_json (const OrrFrame *frame)
{
  GString *out = g_string_new (NULL);

  g_string_printf (out, "{\"time\":\"%s\",\"picture\":\"%016" G_GINT64_MODIFIER "x\",\"models\":[",
                   orr_time_format (frame->playhead.time).text, orr_frame_hash (frame));
  for (guint32 i = ORR_NONE; (i = orr_stage_walk (frame->stage, i, ORR_NONE)) != ORR_NONE;)
    {
      const OrrActor *actor = orr_stage_get_actor (frame->stage, i);
      OrrStance stance = orr_frame_get_stance (frame, i);
      OrrVec position = stance.pose.position;
      g_autofree char *path = stance.exists ? orr_frame_dup_path (frame, i) : NULL;

      if (!path)
        continue;

      orr_text_append_json (
          g_string_append (out, out->str[out->len - 1] == '}' ? ",\n{\"path\":" : "\n{\"path\":"), path);
      orr_text_append_json (g_string_append (out, ",\"state\":"),
                            actor->cells ? ""
                                         : orr_actor_get_look (actor, orr_frame_get_state (frame, i))->name);
      orr_inspect_append_json_point (g_string_append (out, ",\"position\":"), position);
      append_json_values (g_string_append (out, ",\"values\":{"), frame, i);
      append_json_variables (g_string_append_c (out, '}'), frame, actor);
      append_json_turn (g_string_append (out, ",\"orientation\":"), stance.pose.rotation);
      g_string_append_c (out, '}');
    }
  orr_inspect_append_contacts (g_string_append (out, "\n],\"contacts\":["), frame, TRUE);
  return g_string_append (out, "]}\n");
}
