#include "diagram/orr-plot-private.h"
#include "orr-test-leaks.h"
#include "trace/orr-recorder.h"
#include "trace/orr-stylus.h"

#define WIDTH 600
#define HEIGHT 240

/* Against a list that is searched from end to end, with gaps, ties, and snapshots taken on the way. */
static void
test_twin (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) knots = g_array_new (FALSE, FALSE, sizeof (OrrKnot));
  g_autoptr (OrrWaveform) growing = orr_waveform_new ();
  OrrWaveform *snapshots[4];
  OrrKnot knot = { 5 };

  for (guint i = 0; i < G_N_ELEMENTS (snapshots); i++)
    {
      for (guint count = i == 0 ? 4096 : 5000; count > 0; count--)
        {
          knot.time += g_rand_int_range (random, 0, 4);
          knot.value = g_rand_int_range (random, 0, 50) == 0 ? NAN : 1 / g_rand_double_range (random, -1, 1);
          g_array_append_val (knots, knot);
          orr_waveform_add (growing, knot.time, knot.value);
        }
      snapshots[i] = orr_waveform_snapshot (growing, knot.time + 2);
    }
  for (guint round = 0; round < 1200; round++)
    {
      const OrrWaveform *waveform = snapshots[round % G_N_ELEMENTS (snapshots)];
      OrrTime end = orr_waveform_get_end (waveform), from = g_rand_int_range (random, 0, (int) end);
      OrrTime until = from + g_rand_int_range (random, 0, 2 << round % 15);
      OrrSwing expected = ORR_SWING_EMPTY, swing = orr_waveform_measure (waveform, from, until);

      for (guint i = 0, count = orr_waveform_count (waveform); i < count; i++)
        {
          const OrrKnot *at = &g_array_index (knots, OrrKnot, i);

          if (at->time <= until && (at->time >= from || i + 1 == count || at[1].time > from) &&
              !isnan (at->value))
            expected = (OrrSwing){ fmin (expected.low, at->value), fmax (expected.high, at->value) };
        }
      g_assert_cmpfloat (swing.low, ==, expected.low);
      g_assert_cmpfloat (swing.high, ==, expected.high);
    }
  for (guint i = 0; i < G_N_ELEMENTS (snapshots); i++)
    orr_waveform_unref (snapshots[i]);
}

/* Against the segments themselves, closely sampled. */
static void
test_motion (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 200; round++)
    {
      OrrSegment segment = { ORR_SECOND, round % 2 ? 1.5 : INFINITY, 1, ORR_SEGMENT_TERMS };
      g_autoptr (OrrWaveform) growing = orr_waveform_new ();
      g_autoptr (OrrWaveform) waveform = NULL;
      OrrSwing expected = ORR_SWING_EMPTY, swing;

      for (guint i = 0; i < ORR_SEGMENT_TERMS; i++)
        segment.terms[0][i] = g_rand_double_range (random, -4, 4) / (1 + i * i);
      orr_waveform_add_motion (growing, ORR_SECOND, &segment, 0);
      waveform = orr_waveform_snapshot (growing, 3 * ORR_SECOND);
      for (OrrTime time = 1100 * ORR_MILLISECOND; time <= 3 * ORR_SECOND; time += ORR_MILLISECOND)
        {
          double value = orr_segment_get_part (&segment, 0, orr_segment_get_seconds (&segment, time));

          g_assert_cmpfloat_with_epsilon (orr_waveform_read (waveform, time), value, 1e-12);
          expected = orr_swing_cover (expected, value);
        }
      swing = orr_waveform_measure (waveform, 1100 * ORR_MILLISECOND, 3 * ORR_SECOND);
      g_assert_cmpfloat_with_epsilon (swing.low, expected.low, 1e-5);
      g_assert_cmpfloat_with_epsilon (swing.high, expected.high, 1e-5);
    }
}

/* A stylus that follows a growing run has each row once, and starts again for another run. */
static void
test_growth (void)
{
  g_autoptr (OrrStylus) stylus =
      orr_stylus_new (&(OrrGroove){ .cell = ORR_NONE, .element = ORR_ALL_ELEMENTS });
  g_autoptr (GArray) channels = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);

  for (guint run = 1; run <= 2; run++)
    {
      g_autoptr (OrrRecorder) recorder = orr_recorder_new (NULL, 1 << 26);

      orr_recorder_add_entity (recorder, &(OrrRunEntity){ .made = ORR_NONE }, "tank", ORR_NONE);
      orr_recorder_add_channel (recorder, 0, ORR_EVENT_VARIABLE, "level");
      orr_recorder_add_channel (recorder, 0, ORR_EVENT_VARIABLE, "other");
      for (guint count = 0, goal = 1; goal < 40000; goal *= 2)
        {
          g_autoptr (OrrTrace) trace = NULL;
          g_autoptr (GArray) strands = NULL;
          const OrrWaveform *waveform;

          for (; count < goal; count++)
            {
              orr_recorder_set_time (recorder, count / 3);
              orr_recorder_write_value (recorder, 1, orr_expr_integer (-1));
              orr_recorder_write_value (recorder, 0, orr_expr_integer ((gint64) count * run));
            }
          trace = orr_recorder_snapshot (recorder, &(OrrEnding){ 0 }, 0);
          g_assert_true (orr_stylus_read (stylus, trace, channels, NULL));
          strands = orr_stylus_list_strands (stylus, trace->end);
          waveform = g_array_index (strands, OrrStrand, 0).waveform;
          g_assert_cmpuint (orr_waveform_count (waveform), ==, count);
          for (guint i = 0; i < count; i++)
            g_assert_true (orr_waveform_get (waveform, i).time == i / 3 &&
                           orr_waveform_get (waveform, i).value == i * run);
        }
    }
}

static void
test_ticks (void)
{
  static const OrrSwing swings[] = { { 0, 0 },       { 7, 7 },         { -3, 12 },       { 0.1, 0.3 },
                                     { 1e-9, 3e-9 }, { 1e6, 1e6 + 1 }, { -1e300, 1e300 } };

  for (guint i = 0; i < G_N_ELEMENTS (swings); i++)
    {
      OrrTicks ticks = orr_ticks_find (swings[i], 5);
      char lead =
          orr_number_format_rounded (ticks.step / pow (10, floor (log10 (ticks.step) + 1e-9)), 6).text[0];

      g_assert_cmpfloat (ticks.low, <=, swings[i].low + ticks.step / 1e6);
      g_assert_cmpfloat (ticks.high, >=, swings[i].high - ticks.step / 1e6);
      g_assert_true (ticks.count >= 1 && ticks.count <= 7 && strchr ("125", lead));
    }
  g_assert_cmpstr (orr_ticks_format (&(OrrTicks){ 0, 1, 0.1, 10 }, 3, "").text, ==, "0.3");
}

static cairo_surface_t *
paint (OrrPlotSheet *sheet)
{
  g_autoptr (OrrPlotter) pen = orr_plotter_new_for_paper ();
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (image);

  orr_plotter_begin (pen, cr, 1);
  orr_plot_paint (sheet, pen);
  orr_plot_paint_cursor (sheet, pen, -1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (image);
  return image;
}

static gboolean
is_inked (cairo_surface_t *image, double x, double y)
{
  const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (image);

  return pixels[(int) y * WIDTH + (int) x] == (orr_color_category (0) >> 8 | 0xff000000);
}

/* Among 200,000 values, even one that lasts no time reaches its pixel. */
static void
test_spikes (void)
{
  g_autoptr (OrrPlot) plot = orr_plot_new (ORR_PLOT_TIME, "spikes");
  g_autoptr (OrrWaveform) growing = orr_waveform_new ();
  OrrPlotSheet sheet = { plot, { 0, 0, WIDTH, HEIGHT }, 0, 200000 };
  cairo_surface_t *image;

  for (OrrTime time = 0; time < sheet.until; time++)
    {
      if (time % 9973 == 0)
        orr_waveform_add (growing, time, time % 2 ? 9 : -9);
      orr_waveform_add (growing, time, (double) (time % 2));
    }
  orr_plot_add (plot, "level", NULL)->waveform = orr_waveform_snapshot (growing, sheet.until);
  image = paint (&sheet);
  for (OrrTime time = 0; time < sheet.until; time += 9973)
    {
      double x = orr_plot_locate_time (&sheet, time);

      g_assert_true (is_inked (image, x, orr_plot_locate_y (&sheet, time % 2 ? 9 : -9)));
      g_assert_false (is_inked (image, x, orr_plot_locate_y (&sheet, time % 2 ? -9 : 9)));
    }
  cairo_surface_destroy (image);
}

/* Every kind, with no points or one, with the largest numbers, and with hardly any room. */
static void
test_extremes (void)
{
  for (guint i = 0; i < 4 * 3 * 2; i++)
    {
      g_autoptr (OrrPlot) plot =
          orr_plot_new ((OrrPlotKind) (i % 4), "a title that is too long for the room");
      OrrPlotSeries *series = orr_plot_add (plot, "one", "m");
      OrrPlotSheet sheet = { plot, { 0, 0, i < 12 ? WIDTH : 30, i < 12 ? HEIGHT : 20 } };
      double value = i / 4 % 3 == 2 && plot->kind != ORR_PLOT_SHARES ? G_MAXDOUBLE : 1;
      g_autoptr (OrrWaveform) growing = orr_waveform_new ();

      orr_waveform_add (growing, 0, value);
      if (i / 4 % 3 > 0 && plot->kind == ORR_PLOT_TIME)
        series->waveform = orr_waveform_snapshot (growing, 0);
      else if (i / 4 % 3 > 0)
        g_array_append_vals (series->points,
                             &(OrrPlotPoint){ orr_plot_intern_category (plot, "idle"), 1, 0, value }, 1);
      cairo_surface_destroy (paint (&sheet));
      g_assert_cmpint (orr_area_is_empty (sheet.field), ==, i < 4 || i >= 12);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plot/twin", test_twin);
  g_test_add_func ("/plot/motion", test_motion);
  g_test_add_func ("/plot/growth", test_growth);
  g_test_add_func ("/plot/ticks", test_ticks);
  g_test_add_func ("/plot/spikes", test_spikes);
  g_test_add_func ("/plot/extremes", test_extremes);
  return g_test_run ();
}
