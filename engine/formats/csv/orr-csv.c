#include "formats/csv/orr-csv.h"

#include "base/orr-csv-field.h"
#include "base/orr-output.h"
#include "trace/orr-event-text.h"

#include <glib/gi18n-lib.h>

#define FLUSH_SIZE (256 << 10)

typedef struct
{
  const OrrCsvEvents *events;
  OrrRow first, end; /* among those that pass the filter */
  GString *text, *field;
  gboolean has_defused;
} Writer;

static void
writer_clear (Writer *self)
{
  g_string_free (self->text, TRUE);
  g_string_free (self->field, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

static gboolean
writer_init (Writer *self, const OrrCsvEvents *events, const OrrJob *job, GError **error)
{
  *self = (Writer){ .events = events,
                    .text = g_string_new ("time,seconds,kind,sender,receiver,port,value\n"),
                    .field = g_string_new (NULL) };
  while (!orr_event_filter_count (events->filter, 64))
    if (!orr_job_check (job, error))
      return FALSE;
  self->first =
      orr_event_filter_rank (events->filter, orr_trace_count_rows (events->trace, events->from - 1));
  self->end = orr_event_filter_rank (events->filter, orr_trace_count_rows (events->trace, events->until));
  self->end = MAX (self->end, self->first);
  return TRUE;
}

static void
append_field (Writer *self, const char *text)
{
  self->has_defused |= orr_csv_append_field (g_string_append_c (self->text, ','), text);
}

static void
append_row (Writer *self, OrrRow position)
{
  const OrrTrace *trace = self->events->trace;
  OrrRow row = orr_event_filter_get_row (self->events->filter, position);

  orr_event_append_field (self->text, trace, row, ORR_FIELD_TIME);
  append_field (self, orr_number_format ((double) orr_trace_get_time (trace, row) / ORR_SECOND).text);
  for (OrrEventField i = ORR_FIELD_KIND; i < ORR_N_FIELDS; i++)
    {
      orr_event_append_field (g_string_truncate (self->field, 0), trace, row, i);
      append_field (self, self->field->str);
    }
  g_string_append_c (self->text, '\n');
}

static gboolean
flush (Writer *self, OrrOutput *output, const OrrJob *job, GError **error)
{
  if (!orr_job_check (job, error) || !orr_output_write (output, self->text->str, self->text->len, error))
    return FALSE;
  g_string_truncate (self->text, 0);
  return TRUE;
}

gboolean
orr_csv_write_events (const OrrCsvEvents *events, const char *path, OrrLosses *losses, OrrJob *job,
                      GError **error)
{
  g_auto (Writer) writer;
  g_autoptr (OrrOutput) output = NULL;

  if (!writer_init (&writer, events, job, error) || !(output = orr_output_open (path, error)))
    return FALSE;
  for (OrrRow position = writer.first; position < writer.end; position++)
    {
      append_row (&writer, position);
      if (writer.text->len < FLUSH_SIZE)
        continue;
      orr_job_set_progress (job, (double) (position - writer.first) / (writer.end - writer.first));
      if (!flush (&writer, output, job, error))
        return FALSE;
    }
  if (writer.has_defused)
    orr_losses_add (losses, _("Text that a spreadsheet would run as a formula has an apostrophe before it"),
                               NULL);
  return flush (&writer, output, job, error) && orr_output_commit (output, error);
}

char *
orr_csv_preview_events (const OrrCsvEvents *events, guint n_rows, OrrRow *count, const OrrJob *job,
                        GError **error)
{
  g_auto (Writer) writer;

  if (!writer_init (&writer, events, job, error))
    return NULL;
  *count = writer.end - writer.first;
  for (OrrRow i = 0; i < MIN (*count, n_rows); i++)
    append_row (&writer, writer.first + i);
  return g_strdup (writer.text->str);
}
