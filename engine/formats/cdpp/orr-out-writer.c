#include "formats/cdpp/orr-out-writer.h"

#include "base/orr-output.h"
#include "trace/orr-topology.h"

#define FLUSH_SIZE (256 << 10)

/* A run records where a message starts, so its way out is followed from there. */
static void
append_exits (GString *text, const OrrTrace *trace, OrrRow row, guint32 index)
{
  const OrrTopology *topology = orr_run_get_topology (trace);
  const OrrPort *port = orr_topology_get_port (topology, index);

  if (!port->is_input && orr_trace_get_model (trace, port->model)->parent == 0)
    {
      g_string_append_printf (text, "%s %s ", orr_time_format (orr_trace_get_time (trace, row)).text,
                              port->name);
      orr_value_append (text, orr_trace_decode (trace, orr_trace_get_event (trace, row).code),
                        ORR_VALUE_TABLE);
      g_string_append_c (text, '\n');
    }
  for (guint i = 0; port->targets && i < port->targets->len; i++)
    append_exits (text, trace, row, g_array_index (port->targets, guint32, i));
}

gboolean
orr_out_write (const OrrTrace *trace, const char *path, OrrJob *job, GError **error)
{
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  g_autoptr (GString) text = g_string_new (NULL);
  const OrrTopology *topology = orr_run_get_topology (trace);

  for (OrrRow row = 0; output && row < trace->n_rows; row++)
    {
      guint32 index = orr_trace_get_row_channel (trace, row);
      const OrrChannel *channel = orr_trace_get_channel (trace, index);

      if ((channel->kind == ORR_EVENT_OUTPUT || channel->kind == ORR_EVENT_INPUT) &&
          topology->channel_ports[index] != ORR_NONE)
        append_exits (text, trace, row, topology->channel_ports[index]);
      if (text->len < FLUSH_SIZE)
        continue;
      orr_job_set_progress (job, (double) row / trace->n_rows);
      if (!orr_job_check (job, error) || !orr_output_write (output, text->str, text->len, error))
        return FALSE;
      g_string_truncate (text, 0);
    }
  return output && orr_output_write (output, text->str, text->len, error) &&
         orr_output_commit (output, error);
}
