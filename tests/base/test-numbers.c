/* Numbers, times and colours as text. */

#include "base/orr-color.h"
#include "base/orr-error.h"
#include "base/orr-time.h"
#include "orr-test.h"

#include <locale.h>
#include <math.h>

static void
test_number_parse (void)
{
  static const char *const bad[] = { "",    "-",   ".",     "1.2.3", "1,5", "0x10",
                                     "nan", "inf", "1e999", "1e",    " 1",  "?" };
  static const char *const good[] = { "0",
                                      "-0.00000",
                                      "100",
                                      "100.",
                                      ".5",
                                      ".0",
                                      "+3",
                                      "1e-3",
                                      "1E6",
                                      "10.0e10",
                                      "12345678901234567890.5",
                                      "0.000000000000000001" };
  double number;

  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (orr_number_parse (orr_span (bad[i]), &number));
  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (orr_number_parse (orr_span (good[i]), &number));
      g_assert_cmpfloat (number, ==, g_ascii_strtod (good[i], NULL));
    }
  for (guint i = 0; i < 20000; i++)
    {
      g_autofree char *format = g_strdup_printf ("%%.%df", g_test_rand_int_range (0, 12));
      char text[64];

      g_ascii_formatd (text, sizeof text, format,
                       g_test_rand_double_range (-1, 1) * pow (10, g_test_rand_int_range (-3, 12)));
      g_assert_true (orr_number_parse (orr_span (text), &number));
      g_assert_cmpfloat (number, ==, g_ascii_strtod (text, NULL));
    }
  g_assert_true (orr_number_parse_typed (" 2,5 ", &number));
  g_assert_cmpfloat (number, ==, 2.5);
}

static void
test_number_format (void)
{
  g_assert_cmpstr (orr_number_format (697).text, ==, "697");
  g_assert_cmpstr (orr_number_format (-0.0).text, ==, "0");
  g_assert_cmpstr (orr_number_format (0.1).text, ==, "0.1");
  g_assert_cmpstr (orr_number_format (0.1 + 0.2).text, ==, "0.30000000000000004");
  g_assert_cmpstr (orr_number_format_rounded (1234567.5, 6).text, ==, "1.23457e+06");
  for (guint i = 0; i < 5000; i++)
    {
      double number = ldexp (g_test_rand_double_range (-1, 1), g_test_rand_int_range (-900, 900));

      g_assert_cmpfloat (g_ascii_strtod (orr_number_format (number).text, NULL), ==, number);
    }
}

typedef struct
{
  const char *text;
  OrrTime time;
} Sample;

static void
test_logged_times (void)
{
  static const Sample samples[] = {
    { "0:0:2:0", 2000000000 },
    { "00:00:01:5", 1005000000 },
    { "107:00:00:000", 385200000000000 },
    { "15000:00:00:000", 54000000000000000 },
    { "00:00:00:100:0", 100000000 },
    { "00:00:00:001:0.25", 1250000 },
    { "00:00:00:000:1e-05", 10 },
    { "0.3", 300000000 },
    { "249.438", 249438000000 },
    { "1e+06", 1000000000000000 },
  };
  static const char *const bad[] = { "", "...", "-1", "00:00:01", "00:00:01:", "0:0:0:0:", "0:0:x:0", "inf" };
  OrrTime time;

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_assert_cmpint (orr_time_parse_logged (orr_span (samples[i].text), &time), ==, ORR_TIME_VALID);
      g_assert_cmpint (time, ==, samples[i].time);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_cmpint (orr_time_parse_logged (orr_span (bad[i]), &time), ==, ORR_TIME_MALFORMED);
  g_assert_cmpint (orr_time_parse_logged (orr_span ("9999999:0:0:0"), &time), ==, ORR_TIME_TOO_LATE);
  g_assert_cmpint (orr_time_parse_logged (orr_span ("1e300"), &time), ==, ORR_TIME_TOO_LATE);
}

static void
test_typed_times (void)
{
  static const Sample samples[] = {
    { "90s", 90000000000 },        { " 1,5 H ", 5400000000000 },
    { "250ms", 250000000 },        { "1:30", 90000000000 },
    { "1:00:0.5", 3600500000000 }, { "2d", 172800000000000 },
    { "7", 7000000000 },           { "3µs", 3000 },
    { "End", ORR_TIME_END },
  };
  static const char *const bad[] = { "", "soon", "-1s", "5 parsecs", "1::2", "1:2:3:4:5:6" };
  OrrTime time;

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_assert_true (orr_time_parse (samples[i].text, &time, NULL));
      g_assert_cmpint (time, ==, samples[i].time);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (orr_time_parse (bad[i], &time, &error));
      g_assert_error (error, ORR_ERROR, ORR_ERROR_INVALID);
    }
}

static void
test_time_format (void)
{
  g_assert_cmpstr (orr_time_format (3723004000000).text, ==, "01:02:03:004");
  g_assert_cmpstr (orr_time_format (1250000).text, ==, "00:00:00:001:0.25");
  g_assert_cmpstr (orr_time_format_length (5400000000000).text, ==, "1.5 h");
  g_assert_cmpstr (orr_time_format_length (0).text, ==, "0 s");
  g_assert_cmpint (orr_time_round_up (3 * ORR_MILLISECOND), ==, 5 * ORR_MILLISECOND);
  g_assert_cmpint (orr_time_round_up (11 * ORR_SECOND), ==, 15 * ORR_SECOND);
  g_assert_cmpint (orr_time_round_up (30 * ORR_HOUR), ==, 48 * ORR_HOUR);
  for (guint i = 0; i < 5000; i++)
    {
      OrrTime time = (OrrTime) pow (10, g_test_rand_double_range (0, 18.6)) + g_test_rand_int_range (0, 1000);
      OrrTime read;

      g_assert_true (orr_time_parse (orr_time_format (time).text, &read, NULL));
      g_assert_cmpint (read, ==, time);
      g_assert_true (orr_time_parse (orr_time_format_length (time).text, &read, NULL));
      g_assert_cmpfloat_with_epsilon ((double) read / (double) time, 1, 0.006);
      g_assert_cmpint (orr_time_round_up (time), >=, time);
    }
}

static void
test_colors (void)
{
  OrrColor color;

  g_assert_true (orr_color_parse ("#F80", &color));
  g_assert_cmphex (color, ==, 0xff8800ff);
  g_assert_cmpstr (orr_color_format (0x0a0b0cff).text, ==, "#0a0b0c");
  g_assert_false (orr_color_parse ("#12345", &color));
  g_assert_false (orr_color_parse ("#12345g", &color));
  for (guint i = 0; i < 1000; i++)
    {
      color = (OrrColor) g_test_rand_int ();
      g_assert_cmphex (orr_color_join (orr_color_split (color)), ==, color);
      g_assert_cmphex (orr_color_mix (color, ~color, 0), ==, color);
      g_assert_cmphex (orr_color_mix (color, ~color, 1), ==, ~color);
    }
}

static void
test_decimal_comma (void)
{
  g_autofree char *path = orr_test_path ("de_DE.UTF-8");
  g_autofree char *folder = g_path_get_dirname (path);
  const char *command[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", path, NULL };

  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                NULL, NULL, NULL, NULL);
  g_setenv ("LOCPATH", folder, TRUE);
  if (!setlocale (LC_NUMERIC, "de_DE.UTF-8"))
    {
      g_test_skip ("a German locale cannot be made here");
      return;
    }
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  test_number_parse ();
  test_number_format ();
  test_logged_times ();
  test_typed_times ();
  test_time_format ();
  setlocale (LC_NUMERIC, "C");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/number/parse", test_number_parse);
  g_test_add_func ("/number/format", test_number_format);
  g_test_add_func ("/time/logged", test_logged_times);
  g_test_add_func ("/time/typed", test_typed_times);
  g_test_add_func ("/time/format", test_time_format);
  g_test_add_func ("/color/text", test_colors);
  g_test_add_func ("/locale/decimal-comma", test_decimal_comma);
  return g_test_run ();
}
