#include "project/orr-inspect.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "base/orr-text.h"
#include "scene/orr-frame-bindings.h"

#include <glib/gi18n-lib.h>

static void
add_name (GPtrArray *names, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
}

static void
list_event_ports (const OrrStage *stage, const OrrActor *actor, OrrDirection direction, GPtrArray *names)
{
  for (guint i = 0; i < stage->in.trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (stage->in.trace, i);
      gboolean is_subject = channel->model == actor->model && channel->on_cell == (actor->cells != NULL);
      gboolean is_output = orr_channel_goes_up (channel) == is_subject;

      if (*channel->port && (is_subject || (channel->peer == actor->model && !actor->cells)) &&
          direction != (is_output ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT))
        add_name (names, channel->port);
    }
  for (guint i = 0; !actor->cells && i < stage->in.topology->ports->len; i++)
    {
      const OrrPort *port = orr_topology_get_port (stage->in.topology, i);

      if (port->model == actor->model &&
          direction != (port->is_input ? ORR_DIRECTION_OUTPUT : ORR_DIRECTION_INPUT))
        add_name (names, port->name);
    }
}

GStrv
orr_inspect_list_ports (const OrrStage *stage, const OrrNode *node)
{
  const OrrActor *actor = orr_stage_get_actor (stage, orr_stage_find_actor (stage, node));
  OrrDirection direction = orr_node_is_model (node)
                               ? ORR_DIRECTION_OUTPUT
                               : (OrrDirection) orr_node_get (node, "direction")->integer;
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; direction != ORR_DIRECTION_INPUT && i < stage->in.survey->len; i++)
    if (g_array_index (stage->in.survey, OrrCellPort, i).model == actor->model)
      add_name (names, g_array_index (stage->in.survey, OrrCellPort, i).name);
  if (!orr_node_is_model (node) && actor->model != ORR_NONE)
    list_event_ports (stage, actor, direction, names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static gboolean
has_tuples (const OrrStage *stage, const OrrActor *actor)
{
  const OrrTrace *trace = stage->in.trace;

  for (guint i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);

      if ((channel->model == actor->model || channel->peer == actor->model) && channel->n_rows > 0 &&
          channel->first_row < trace->n_rows &&
          orr_trace_decode (trace, orr_trace_get_event (trace, channel->first_row).code).type ==
              ORR_VALUE_TUPLE)
        return TRUE;
    }
  return actor->cells && actor->cells->port && actor->cells->port->series->len > 1;
}

/* NULL unless @node is a cell space. */
static const OrrCells *
find_cells (const OrrStage *stage, const OrrNode *node)
{
  return node->type == &orr_cell_space_type
             ? orr_stage_get_actor (stage, orr_stage_find_actor (stage, node))->cells
             : NULL;
}

static gboolean
is_one_of (const OrrProperty *property, const char *const *names)
{
  return g_strv_contains (names, property->name);
}

#define IS_ONE_OF(property, ...) is_one_of (property, (const char *const[]){ __VA_ARGS__, NULL })

static gboolean
suits_cells (const OrrCells *cells, const OrrProperty *property)
{
  guint n_dims = cells->grid.space->n_dims;

  if (IS_ONE_OF (property, "layers", "gap", "slice", "along-z"))
    return n_dims > 2;
  if (IS_ONE_OF (property, "along-x", "along-y", "flip-rows"))
    return n_dims > 1;
  if (IS_ONE_OF (property, "port", "palette", "scale", "range", "relief", "background", "hide-background"))
    return !cells->stand_in;
  return cells->stand_in || !IS_ONE_OF (property, "dimensions");
}

guint
orr_inspect_count_choices (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  const OrrCells *cells = find_cells (stage, node);
  guint count = 0;

  while (property->choices && property->choices[count].name)
    count++;
  return cells && IS_ONE_OF (property, "slice", "along-x", "along-y", "along-z")
             ? MIN (count, cells->grid.space->n_dims + 1)
             : count;
}

double
orr_inspect_find_max (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  const OrrCells *cells = find_cells (stage, node);

  if (!cells || cells->grid.slice.count == 0 || !IS_ONE_OF (property, "slice-at", "slice-thickness"))
    return property->max;
  return property->min + MAX (cells->grid.space->dims[cells->grid.slice.axis] - 1, 1);
}

gboolean
orr_inspect_is_relevant (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  guint32 index = orr_stage_find_actor (stage, node);
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (stage, index) : NULL;

  if (!orr_node_uses (node, property))
    return FALSE;
  if (!actor || !orr_datum_equal (property, *orr_node_get (node, property->name), property->initial))
    return TRUE;
  if (g_str_equal (property->name, "element"))
    return has_tuples (stage, actor);
  if (node == actor->node && actor->cells && !suits_cells (actor->cells, property))
    return FALSE;
  return node != actor->node || !g_str_equal (property->name, "initial") ||
         (actor->machine && !actor->machine->automatic);
}

char *
orr_inspect_describe_unset (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  const OrrCells *cells = find_cells (stage, node);
  g_autofree char *choice = NULL;

  if (cells && cells->port &&
      orr_datum_equal (property, *orr_node_get (node, property->name), property->initial))
    {
      if (g_str_equal (property->name, "port"))
        choice = g_strdup (cells->port->name);
      else if (g_str_equal (property->name, "element"))
        choice = g_strdup_printf ("%u", cells->element);
      else if (g_str_equal (property->name, "background") && cells->background->len > 0)
        choice = orr_value_to_string (g_array_index (cells->background, OrrValue, 0), ORR_VALUE_TABLE);
    }
  if (cells && IS_ONE_OF (property, "width", "depth", "height"))
    {
      OrrVec size = orr_box_get_size (cells->grid.extent);

      choice = g_strdup (orr_number_format_rounded (*property->name == 'w'   ? size.x
                                                    : *property->name == 'd' ? size.y
                                                                             : size.z,
                                                    4)
                             .text);
    }
  if (choice && *choice)
    return g_strdup_printf (_("%s (automatic)"), choice);
  return property->unset ? g_strdup (_(property->unset)) : NULL;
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

      g_array_append_vals (
          readings,
          &(OrrReading){ channel->port, channel->kind,
                         orr_trace_decode (in->trace, orr_values_get (frame->values, number, 0)) },
          1);
    }
  return readings;
}

static guint32 *
dup_cell_states (const OrrFrame *frame, const OrrMachine *machine)
{
  guint32 *states = g_new (guint32, machine->n_cells);

  orr_machine_get_states (machine, frame->playhead.row, states);
  return states;
}

const OrrLook *
orr_inspect_get_look (const OrrFrame *frame, guint32 index, guint32 cell)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  g_autofree guint32 *states =
      cell != ORR_NONE && actor->machine ? dup_cell_states (frame, actor->machine) : NULL;

  return orr_actor_get_look (actor, states ? states[cell] : frame->states[index]);
}

char *
orr_inspect_describe (const OrrFrame *frame, guint32 index, guint32 cell)
{
  const OrrActor *actor = orr_stage_get_actor (frame->stage, index);
  const OrrLook *look = orr_inspect_get_look (frame, index, cell);
  g_autoptr (GArray) readings = orr_inspect_read_ports (frame, index, cell);
  GString *text = g_string_new (cell == ORR_NONE ? orr_node_get (actor->node, "name")->text : NULL);

  if (cell != ORR_NONE)
    orr_trace_append_name (frame->stage->in.trace, text, actor->model, cell);
  if (*look->name && (cell != ORR_NONE || !actor->cells))
    g_string_append_printf (text, " · %s", orr_actor_name_look (actor, look));
  for (guint i = 0; i < readings->len; i++)
    {
      const OrrReading *reading = &g_array_index (readings, OrrReading, i);
      g_autofree char *value = orr_value_to_string (reading->value, ORR_VALUE_EXACT);
      g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (value), 160);

      if (reading->value.type != ORR_VALUE_NONE)
        g_string_append_printf (text, "\n%s: %s", reading->port, excerpt);
      else if (cell != ORR_NONE)
        g_string_append_printf (text, "\n%s: %s", reading->port, _("no value yet"));
    }
  return g_string_free (text, FALSE);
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

/* A sum over the cells, so that it does not depend on the order in which the log names them. */
static guint64
sum_cells (const OrrFrame *frame, const OrrActor *actor)
{
  const OrrStageInputs *in = &frame->stage->in;
  const OrrSpace *space = actor->cells->grid.space;
  g_autofree guint32 *states = actor->machine ? dup_cell_states (frame, actor->machine) : NULL;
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
  for (guint i = 0; i < readings->len; i++)
    {
      const OrrReading *reading = &g_array_index (readings, OrrReading, i);
      g_autofree char *key = g_strconcat (reading->port,
                                          g_hash_table_contains (keys, reading->port)
                                              ? reading->kind == ORR_EVENT_INPUT ? " (in)" : " (out)"
                                              : "",
                                          NULL);

      if (!g_hash_table_add (keys, g_strdup (key)) || reading->value.type == ORR_VALUE_NONE)
        continue;
      if (out->str[out->len - 1] != '{')
        g_string_append_c (out, ',');
      orr_text_append_json (out, key);
      append_json_value (g_string_append_c (out, ':'), reading->value);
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
      orr_machine_append_variable_json (actor->machine, i, frame->playhead.row, 0,
                                        g_string_append_c (out, ':'));
    }
  if (count > 0)
    g_string_append_c (out, '}');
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
      g_autofree char *path = orr_node_dup_path (actor->node);
      OrrVec position = orr_frame_get_pose (frame, i).position;

      orr_text_append_json (
          g_string_append (out, out->str[out->len - 1] == '}' ? ",\n{\"path\":" : "\n{\"path\":"), path);
      orr_text_append_json (g_string_append (out, ",\"state\":"),
                            actor->cells ? "" : orr_actor_get_look (actor, frame->states[i])->name);
      g_string_append_printf (
          out, ",\"position\":[%s,%s,%s],\"values\":{", orr_number_format_rounded (position.x, 14).text,
          orr_number_format_rounded (position.y, 14).text, orr_number_format_rounded (position.z, 14).text);
      append_json_values (out, frame, i);
      append_json_variables (g_string_append_c (out, '}'), frame, actor);
      g_string_append_c (out, '}');
    }
  return g_string_append (out, "\n]}\n");
}
