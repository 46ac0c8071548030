#include "formats/cdpp/orr-cell-table.h"

#include "base/orr-sort.h"

#include "trace/orr-survey.h"

GString *
orr_cell_table_write (const OrrTrace *trace, OrrRow row)
{
  g_autoptr (GArray) ports = orr_survey_list_ports (trace);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  GString *text = g_string_new (NULL);

  orr_values_seek (values, trace, row);
  for (guint i = 0; i < ports->len; i++)
    {
      const OrrCellPort *port = &g_array_index (ports, OrrCellPort, i);

      if (port->channel != ORR_NONE &&
          orr_trace_get_channel (trace, port->channel)->kind == ORR_EVENT_VARIABLE)
        continue;
      for (guint32 cell = 0; cell < orr_trace_get_model (trace, port->model)->space->n_cells; cell++)
        {
          OrrValue value = orr_cell_port_read (port, trace, values, cell);

          if (value.type == ORR_VALUE_NONE)
            continue;
          orr_trace_append_name (trace, g_string_truncate (text, 0), port->model, cell);
          g_string_append_printf (text, "\t%s\t", port->name);
          orr_value_append (text, value, ORR_VALUE_TABLE);
          g_ptr_array_add (lines, g_strdelimit (g_strdup (text->str), "\n", ' '));
        }
    }
  g_ptr_array_sort (lines, orr_sort_compare_strings);
  g_string_truncate (text, 0);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_c (g_string_append (text, lines->pdata[i]), '\n');
  return text;
}
