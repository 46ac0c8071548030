#include "trace/orr-event-text.h"

#include <math.h>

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
      append_party (out, trace, event, field == ORR_FIELD_SENDER);
      break;
    case ORR_FIELD_PORT:
      g_string_append (out, channel->port);
      break;
    case ORR_FIELD_VALUE:
      append_value (out, channel->kind, orr_trace_decode (trace, event.code));
      break;
    case ORR_N_FIELDS:
      g_assert_not_reached ();
    }
}
