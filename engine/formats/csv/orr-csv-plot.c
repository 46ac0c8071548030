#include "formats/csv/orr-csv-plot.h"

#include "base/orr-csv-field.h"
#include "base/orr-output.h"

#define N_SAMPLES 1000
#define BUFFER_SIZE (1 << 20)

typedef struct
{
  const OrrPlotSheet *sheet;
  const char *seed;
  GString *text;
  OrrOutput *output;
  OrrJob *job;
} Writer;

static gboolean
flush (Writer *self, GError **error)
{
  if (!orr_job_check (self->job, error) ||
      !orr_output_write (self->output, self->text->str, self->text->len, error))
    return FALSE;
  g_string_truncate (self->text, 0);
  return TRUE;
}

/* @fields ends with NULL. */
static void
add_row (Writer *self, const char *const *fields)
{
  for (; *fields; fields++)
    {
      orr_csv_append_field (self->text, *fields);
      g_string_append_c (self->text, ',');
    }
  g_string_append_c (g_string_append (self->text, self->seed), '\n');
}

static void
add_moment (Writer *self, const OrrPlotSeries *series, OrrTime time, double value)
{
  OrrDigits seconds = orr_number_format ((double) time / ORR_SECOND),
            number = orr_number_format (isnan (value) ? 0 : value);

  add_row (self, (const char *[]){ series->name, seconds.text,
                                   isnan (value)    ? ""
                                   : series->labels ? series->labels[(guint) value]
                                                    : number.text,
                                   series->unit, NULL });
}

static void
add_motion (Writer *self, const OrrPlotSeries *series, OrrTime start, OrrTime end)
{
  OrrTime step = MAX ((self->sheet->until - self->sheet->from) / N_SAMPLES, 1);

  for (OrrTime time = (start / step + 1) * step; time < end; time += step)
    add_moment (self, series, time, orr_waveform_read (series->waveform, time));
}

/* It starts with the value that is in force. */
static gboolean
write_waveform (Writer *self, const OrrPlotSeries *series, GError **error)
{
  const OrrWaveform *waveform = series->waveform;
  OrrTime from = self->sheet->from, until = MIN (self->sheet->until, orr_waveform_get_end (waveform));
  guint first = orr_waveform_count_until (waveform, from - 1),
        end = orr_waveform_count_until (waveform, until);

  first -= first > 0 && (first >= end || orr_waveform_get (waveform, first).time > from);
  for (guint i = first; i < end && from <= until; i++)
    {
      OrrKnot knot = orr_waveform_get (waveform, i);
      OrrTime start = MAX (knot.time, from);

      add_moment (self, series, start, knot.time < from ? orr_waveform_read (waveform, from) : knot.value);
      if (knot.moves)
        add_motion (self, series, start, i + 1 < end ? orr_waveform_get (waveform, i + 1).time : until + 1);
      if (self->text->len < BUFFER_SIZE)
        continue;
      orr_job_set_progress (self->job, (double) (i - first) / (end - first));
      if (!flush (self, error))
        return FALSE;
    }
  return TRUE;
}

static void
add_points (Writer *self, const OrrPlotSeries *series)
{
  for (guint i = 0; i < series->points->len; i++)
    {
      const OrrPlotPoint *point = orr_plot_series_get_point (series, i);
      OrrDigits share = orr_number_format (point->y), low = orr_number_format_rounded (point->low, 14),
                high = orr_number_format_rounded (point->high, 14);

      if (self->sheet->plot->kind == ORR_PLOT_SHARES)
        add_row (self, (const char *[]){ series->name, self->sheet->plot->categories[(guint) point->x],
                                         share.text, NULL });
      else
        add_row (self, (const char *[]){ series->name, low.text, high.text, series->unit, share.text, NULL });
    }
}

gboolean
orr_csv_write_plot (const OrrPlotSheet *sheet, const char *seed, const char *path, OrrJob *job,
                    GError **error)
{
  static const char *const headings[] = { "series,time_s,value,unit,seed\n",
                                          "series,from,to,unit,share,seed\n", "series,value,share,seed\n" };
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  g_autoptr (GString) text = NULL;
  Writer writer = { sheet, seed, NULL, output, job };

  g_return_val_if_fail (sheet->plot->kind < G_N_ELEMENTS (headings), FALSE);
  writer.text = text = g_string_new (headings[sheet->plot->kind]);
  for (guint i = 0; output && i < sheet->plot->series->len; i++)
    {
      const OrrPlotSeries *series = orr_plot_get_series (sheet->plot, i);

      add_points (&writer, series);
      if (series->waveform && !write_waveform (&writer, series, error))
        return FALSE;
    }
  return output && flush (&writer, error) && orr_output_commit (output, error);
}
