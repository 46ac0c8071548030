#include "trace/orr-event-text.h"

#include "trace/orr-run.h"
#include "trace/orr-topology.h"
#include "trace/orr-values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_NAMED_RECEIVERS 3

static void
append_party (GString *out, const OrrTrace *trace, OrrEvent event, gboolean is_sender)
{
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);

  if (is_sender == orr_channel_goes_up (channel))
    orr_trace_append_name (trace, out, channel->model, channel->on_cell ? event.cell : ORR_NONE);
  else if (channel->peer != ORR_NONE)
    orr_trace_append_name (trace, out, channel->peer, channel->peer_cell);
}

static void
append_value (GString *out, OrrEventKind kind, OrrValue value)
{
  if (kind == ORR_EVENT_DONE && value.type == ORR_VALUE_NUMBER)
    g_string_append (out, orr_time_format (llround (value.number * 1e9)).text);
  else if (kind == ORR_EVENT_DONE && value.type == ORR_VALUE_UNDEFINED)
    g_string_append (out, "...");
  else
    orr_value_append (out, value, ORR_VALUE_EXACT);
}

static void
append_receivers (GString *out, const OrrTrace *trace, OrrRow row, guint32 channel)
{
  const OrrTopology *topology = orr_run_get_topology (trace);
  const GArray *receivers = orr_topology_get_port (topology, topology->channel_ports[channel])->receivers;

  for (guint i = 0; i < MIN (receivers->len, MAX_NAMED_RECEIVERS); i++)
    orr_run_append_name (trace,
                         orr_topology_get_port (topology, g_array_index (receivers, guint32, i))->model, row,
                         g_string_append (out, i > 0 ? ", " : ""));
  if (receivers->len > MAX_NAMED_RECEIVERS)
    g_string_append_printf (out, _(" and %u more"), receivers->len - MAX_NAMED_RECEIVERS);
}

static void
append_run_party (GString *out, const OrrTrace *trace, OrrRow row, gboolean is_sender)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);

  if (is_sender == (channel->kind != ORR_EVENT_INPUT))
    orr_run_append_name (trace, channel->model, row, out);
  else if (channel->kind == ORR_EVENT_OUTPUT)
    append_receivers (out, trace, row, event.channel);
  else if (orr_event_kind_has_partner (channel->kind))
    orr_run_append_name (trace, orr_run_decode_receiver (trace, event.code), row, out);
}

static void
append_cell_variable (GString *out, const OrrTrace *trace, OrrEvent event, gboolean is_sender)
{
  if (is_sender)
    orr_trace_append_name (trace, out, orr_trace_get_channel (trace, event.channel)->model, event.cell);
}

static void
append_step (GString *out, const OrrRunStep *step)
{
  if (step->transition == 0 && step->enters && !*step->label && *step->state_name)
    g_string_append_printf (out, _("starts in %s"), step->state_name);
  else if (step->enters && *step->state_name)
    g_string_append_printf (out, "→ %s%s%s", step->state_name, *step->label ? " · " : "", step->label);
  else if (*step->label || !*step->state_name)
    g_string_append (out, step->label);
  else
    g_string_append_printf (out, _("stays in %s"), step->state_name);
}

static void
append_life (GString *out, const OrrTrace *trace, OrrRow row, OrrEvent event)
{
  OrrRunLife life = orr_run_decode_life (trace, event.code);
  OrrCode before = orr_values_look_back (trace, event.channel, row);
  gboolean is_made = life.serial > 0 &&
                     (before == ORR_CODE_NONE || orr_run_decode_life (trace, before).serial != life.serial);
  g_autoptr (GString) parent = g_string_new (NULL);

  if (life.parent == ORR_NONE)
    g_string_append (out, _("destroyed"));
  else if (life.parent == 0)
    g_string_append (out, is_made ? _("made") : _("moved into the scene"));
  else
    {
      orr_run_append_name (trace, life.parent, row, parent);
      g_string_append_printf (out, is_made ? _("made in %s") : _("moved into %s"), parent->str);
    }
}

/* To a tenth of a millimetre. */
static char *
format_field (OrrExprValue record, const char *name)
{
  const OrrExprField *field = record.kind == ORR_EXPR_RECORD ? orr_expr_find_field (record, name) : NULL;
  GString *text = g_string_new (NULL);

  for (guint i = 0; field && field->value.kind == ORR_EXPR_VECTOR && i < 3; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            orr_number_format_rounded (round (field->value.parts[i] * 1e4) / 1e4, 12).text);
  return g_string_free (text, FALSE);
}

static void
append_contact (GString *out, const OrrTrace *trace, OrrEvent event)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue record = orr_run_decode (trace, event.code, 0, &arena);
  g_autofree char *point = format_field (record, "point"), *normal = format_field (record, "normal");

  g_string_append_printf (out, _("at (%s), normal (%s)"), point, normal);
}

static void
append_run_value (GString *out, const OrrTrace *trace, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  OrrEventKind kind = orr_trace_get_channel (trace, event.channel)->kind;
  OrrSegment segment;

  if (kind == ORR_EVENT_STEP)
    append_step (out, orr_run_decode_step (trace, event.code));
  else if (kind == ORR_EVENT_LIFE)
    append_life (out, trace, row, event);
  else if (kind == ORR_EVENT_CONTACT)
    append_contact (out, trace, event);
  else if (orr_run_decode_segment (trace, event.code, &segment) && segment.n_terms > 1 && segment.span > 0)
    {
      g_autofree char *start = orr_value_to_string (orr_trace_decode (trace, event.code), ORR_VALUE_TABLE);

      g_string_append_printf (out, _("moving from %s"), start);
    }
  else if (kind == ORR_EVENT_VARIABLE || orr_trace_get_channel (trace, event.channel)->on_cell ||
           orr_trace_decode (trace, event.code).type != ORR_VALUE_UNDEFINED)
    orr_value_append (out, orr_trace_decode (trace, event.code), ORR_VALUE_EXACT);
}

const char *
orr_event_kind_get_word (OrrEventKind kind)
{
  switch (kind)
    {
    case ORR_EVENT_INPUT:
      return C_("event", "input");
    case ORR_EVENT_OUTPUT:
      return C_("event", "output");
    case ORR_EVENT_STEP:
      return C_("event", "transition");
    case ORR_EVENT_MEETING:
      return C_("event", "channel");
    case ORR_EVENT_VARIABLE:
      return C_("event", "variable");
    case ORR_EVENT_LIFE:
      return C_("event", "life");
    case ORR_EVENT_CONTACT:
      return C_("event", "contact");
    default:
      return "";
    }
}

void
orr_event_append_field (GString *out, const OrrTrace *trace, OrrRow row, OrrEventField field)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);

  switch (field)
    {
    case ORR_FIELD_TIME:
      g_string_append (out, orr_time_format (orr_trace_get_time (trace, row)).text);
      break;
    case ORR_FIELD_KIND:
      g_string_append_c (out, orr_event_kind_get_letter (channel->kind));
      break;
    case ORR_FIELD_SENDER:
    case ORR_FIELD_RECEIVER:
      if (trace->run && channel->on_cell && channel->kind == ORR_EVENT_VARIABLE)
        append_cell_variable (out, trace, event, field == ORR_FIELD_SENDER);
      else if (trace->run && !channel->on_cell)
        append_run_party (out, trace, row, field == ORR_FIELD_SENDER);
      else
        append_party (out, trace, event, field == ORR_FIELD_SENDER);
      break;
    case ORR_FIELD_PORT:
      g_string_append (out, channel->port);
      break;
    case ORR_FIELD_VALUE:
      if (trace->run)
        append_run_value (out, trace, row);
      else
        append_value (out, channel->kind, orr_trace_decode (trace, event.code));
      break;
    case ORR_N_FIELDS:
      g_assert_not_reached ();
    }
}
