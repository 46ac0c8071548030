#include "trace/orr-alarms.h"

#include "base/orr-array.h"

#define MICROSECOND 1000

static gboolean
is_alarm (const OrrChannel *channel)
{
  return channel->kind == ORR_EVENT_CONTACT && g_str_equal (channel->port, ORR_ALARM_ROW);
}

GArray *
orr_trace_list_alarms (const OrrTrace *trace)
{
  GArray *rows = orr_array_new (sizeof (OrrRow), NULL);
  gboolean has_any = FALSE;

  for (guint i = 0; i < trace->channels->len && !has_any; i++)
    has_any = is_alarm (orr_trace_get_channel (trace, i));
  for (OrrRow row = 0; has_any && row < trace->n_rows; row++)
    if (is_alarm (orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))))
      g_array_append_val (rows, row);
  return rows;
}

gboolean
orr_trace_has_alarm (const OrrTrace *trace, const GArray *alarms, guint32 a, guint32 b, OrrTime time)
{
  const OrrRow *rows = (const OrrRow *) alarms->data;
  guint i;

  ORR_PARTITION (i, alarms->len, orr_trace_get_time (trace, rows[i]) < time - MICROSECOND);
  for (; i < alarms->len && orr_trace_get_time (trace, rows[i]) <= time + MICROSECOND; i++)
    {
      OrrEvent event = orr_trace_get_event (trace, rows[i]);
      guint32 first = orr_trace_get_channel (trace, event.channel)->model;

      if ((first == a || first == b) && orr_run_decode_receiver (trace, event.code) == (first == a ? b : a))
        return TRUE;
    }
  return FALSE;
}
