#include "formats/csv/orr-csv.h"

#include "base/orr-output.h"
#include "trace/orr-event-text.h"

#define FLUSH_SIZE (256 << 10)

static void
append_field (GString *out, const char *text)
{
  double number;
  gboolean is_formula =
      *text && text[1] && strchr ("=+-@", *text) && !orr_number_parse (orr_span (text), &number);
  gboolean quoted = strpbrk (text, ",\"\n") != NULL;

  g_string_append (out, quoted ? ",\"" : ",");
  if (is_formula)
    g_string_append_c (out, '\'');
  for (const char *p = text; *p; p++)
    {
      if (*p == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *p);
    }
  if (quoted)
    g_string_append_c (out, '"');
}

static void
append_row (GString *out, GString *field, const OrrTrace *trace, OrrRow row)
{
  orr_event_append_field (out, trace, row, ORR_FIELD_TIME);
  append_field (out, orr_number_format ((double) orr_trace_get_time (trace, row) / ORR_SECOND).text);
  for (OrrEventField i = ORR_FIELD_KIND; i < ORR_N_FIELDS; i++)
    {
      orr_event_append_field (g_string_truncate (field, 0), trace, row, i);
      append_field (out, field->str);
    }
  g_string_append_c (out, '\n');
}

gboolean
orr_csv_write_events (const OrrTrace *trace, OrrEventFilter *filter, OrrTime from, OrrTime until,
                      const char *path, OrrJob *job, GError **error)
{
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  g_autoptr (GString) text = g_string_new ("time,seconds,kind,sender,receiver,port,value\n");
  g_autoptr (GString) field = g_string_new (NULL);
  OrrRow first, end;

  if (!output)
    return FALSE;
  while (!orr_event_filter_count (filter, 64))
    if (!orr_job_check (job, error))
      return FALSE;
  first = orr_event_filter_rank (filter, orr_trace_count_rows (trace, from - 1));
  end = orr_event_filter_rank (filter, orr_trace_count_rows (trace, until));
  for (OrrRow position = first; position < end; position++)
    {
      append_row (text, field, trace, orr_event_filter_get_row (filter, position));
      if (text->len < FLUSH_SIZE)
        continue;
      orr_job_set_progress (job, (double) (position - first) / (end - first));
      if (!orr_job_check (job, error) || !orr_output_write (output, text->str, text->len, error))
        return FALSE;
      g_string_truncate (text, 0);
    }
  return orr_output_write (output, text->str, text->len, error) && orr_output_commit (output, error);
}
