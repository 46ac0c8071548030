/* A chart of ten million values, from the rows of a trace to pixels. */

#include "bench.h"
#include "diagram/orr-plot.h"
#include "trace/orr-recorder.h"
#include "trace/orr-stylus.h"

#define N_POINTS 10000000
#define N_MORE 10000 /* that a run adds between two frames */
#define N_FRAMES 120
#define WIDTH 1400
#define HEIGHT 500

/* A noisy walk, a value each millisecond. */
static OrrTrace *
record (OrrRecorder *recorder, GRand *random, guint count)
{
  static OrrTime time;
  static gint64 level = 1 << 20;

  for (guint i = 0; i < count; i++)
    {
      level += g_rand_int_range (random, -1, 2);
      orr_recorder_set_time (recorder, time += ORR_MILLISECOND);
      orr_recorder_write_value (recorder, 0, orr_expr_integer (level + g_rand_int_range (random, 0, 1000)));
    }
  return orr_recorder_snapshot (recorder, &(OrrEnding){ 0 }, 0);
}

static double
read_on (OrrStylus *stylus, const OrrTrace *trace, OrrPlotSeries *series)
{
  g_autoptr (GArray) channels = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);
  g_autoptr (GArray) strands = NULL;
  double start = bench_now ();

  orr_stylus_read (stylus, trace, channels, NULL);
  strands = orr_stylus_list_strands (stylus, trace->end);
  g_clear_pointer (&series->waveform, orr_waveform_unref);
  series->waveform = orr_waveform_ref (g_array_index (strands, OrrStrand, 0).waveform);
  return bench_now () - start;
}

/* All of the chart, while zooming from the whole run down to a few values. */
static double
time_frames (const OrrPlot *plot, OrrTime end)
{
  g_autoptr (OrrPlotter) pen = orr_plotter_new_for_paper ();
  double times[N_FRAMES];

  for (guint i = 0; i < N_FRAMES; i++)
    {
      double start = bench_now ();
      OrrTime half = (OrrTime) ((double) end / 2 * pow (0.9, i));
      OrrPlotSheet sheet = { plot, { 0, 0, WIDTH, HEIGHT }, end / 2 - half, end / 2 + half };
      cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
      cairo_t *cr = cairo_create (image);

      orr_plotter_begin (pen, cr, 1);
      orr_plot_paint (&sheet, pen);
      orr_plot_paint_cursor (&sheet, pen, end / 2);
      cairo_destroy (cr);
      cairo_surface_destroy (image);
      times[i] = bench_now () - start;
    }
  return bench_percentile (times, N_FRAMES, 0.95);
}

int
main (int argc, char **argv)
{
  g_autoptr (OrrRecorder) recorder = orr_recorder_new (NULL, (gsize) 1 << 30);
  g_autoptr (OrrStylus) stylus =
      orr_stylus_new (&(OrrGroove){ .cell = ORR_NONE, .element = ORR_ALL_ELEMENTS });
  g_autoptr (OrrPlot) plot = orr_plot_new (ORR_PLOT_TIME, "level");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (OrrTrace) trace = NULL;
  OrrPlotSeries *series = orr_plot_add (plot, "level", NULL);
  double times[N_FRAMES];

  bench_start (argc > 1 && g_str_equal (argv[1], "--json"));
  orr_recorder_add_entity (recorder, &(OrrRunEntity){ .made = ORR_NONE }, "tank", ORR_NONE);
  orr_recorder_add_channel (recorder, 0, ORR_EVENT_VARIABLE, "level");
  trace = record (recorder, random, N_POINTS);
  bench_report ("chart-first-read", read_on (stylus, trace, series), 1000, "ms",
                "10 million values, on a thread");
  bench_report ("chart-frame", time_frames (plot, trace->end), FRAME_MS, "ms",
                "1400×500 while zooming, 95th percentile");
  for (guint i = 0; i < N_FRAMES; i++)
    {
      orr_trace_unref (trace);
      trace = record (recorder, random, N_MORE);
      times[i] = read_on (stylus, trace, series);
    }
  bench_report ("chart-growth", bench_percentile (times, N_FRAMES, 0.95), FRAME_MS, "ms",
                "10,000 more values, 95th percentile");
  return bench_finish (orr_waveform_count (series->waveform) == N_POINTS + N_FRAMES * N_MORE,
                       "values were lost");
}
