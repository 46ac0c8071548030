/* Logs of many blocks: threads, progress, partial traces and cancelling. */

#include "base/orr-error.h"
#include "log-fixture.h"

#define N_ROWS 60000

/* Writes row @i of a log in one of three dialects, and the same as log_dup_rows() gives it. New cells, ports
 * and values keep turning up, and old ones come back. */
static void
add_row (guint dialect, guint i, GString *text, GString *rows)
{
  int x = g_test_rand_int_range (0, (int) i / 500 + 1);
  int y = g_test_rand_int_range (0, 12);
  int port = g_test_rand_int_range (0, (int) i / 1500 + 1);
  int value = g_test_rand_int_range (0, g_test_rand_bit () ? 20 : 1000000);
  const char *space = i / 7 % 5 ? "pond" : "a_space_with_a_rather_long_name";
  g_autofree char *time = g_strdup_printf ("00:00:%02u:%03u", i / 3 / 1000, i / 3 % 1000);

  if (dialect == 0)
    {
      g_string_append_printf (text, "0 / L / Y / %s:0 / %s(%d,%d)(%02d) / p%d / [1, %d] / %s(02)\n", time,
                              space, x, y, x * 12 + y, port, value, space);
      g_string_append_printf (rows, "%s|Y|%s(%d,%d)|%s|p%d|[1, %d]\n", time, space, x, y, space, port, value);
    }
  else if (dialect == 1)
    {
      g_string_append_printf (text, "%u.%03u;%d;%s(%d,%d);p%d;<1,%d>\n", i / 3 / 1000, i / 3 % 1000,
                              x * 12 + y, space, x, y, port, value);
      g_string_append_printf (rows, "%s|Y|%s(%d,%d)||p%d|[1, %d]\n", time, space, x, y, port, value);
    }
  else
    {
      g_string_append_printf (text, "%s\nState for model %s(%d,%d) is a %d\nand more\n", time, space, x, y,
                              value);
      g_string_append_printf (rows, "%s|S|%s(%d,%d)||state|a %d\nand more\n", time, space, x, y, value);
    }
}

static char *
write_log (guint dialect, GString *rows)
{
  g_autoptr (GString) text = g_string_new (dialect == 1 ? "time;model_id;model_name;port_name;data\n" : "");

  for (guint i = 0; i < N_ROWS; i++)
    add_row (dialect, i, text, rows);
  return orr_test_write ("run.log", text->str, -1);
}

static void
test_threads (void)
{
  for (guint dialect = 0; dialect < 3; dialect++)
    {
      g_autoptr (GString) expected = g_string_new (NULL);
      g_autofree char *path = write_log (dialect, expected);
      g_auto (Log) one = log_open (path, 1);
      g_auto (Log) four = log_open (path, 4);
      g_autofree char *rows = log_dup_rows (&four);

      g_assert_true (g_str_equal (rows, expected->str));
      g_assert_cmpuint (one.trace->n_rows, ==, N_ROWS);
      for (OrrRow row = 0; row < N_ROWS; row++)
        {
          OrrEvent a = orr_trace_get_event (one.trace, row);
          OrrEvent b = orr_trace_get_event (four.trace, row);

          g_assert_cmpuint (a.channel, ==, b.channel);
          g_assert_cmpuint (a.cell, ==, b.cell);
          g_assert_true (
              orr_value_equal (orr_trace_decode (one.trace, a.code), orr_trace_decode (four.trace, b.code)));
        }
    }
}

typedef struct
{
  OrrJob job;
  Log first;
} Watcher;

static void
keep_and_cancel (OrrTrace *trace, gpointer data)
{
  Watcher *watcher = data;

  g_assert_null (watcher->first.trace);
  watcher->first.trace = orr_trace_ref (trace);
  orr_job_cancel (&watcher->job);
}

static void
test_partial_then_cancel (void)
{
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *path = write_log (0, expected);
  g_autoptr (OrrLogFiles) files = orr_log_files_find (path, FALSE, NULL);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *rows = NULL;
  Watcher watcher = { 0 };
  OrrLoadOptions options = { &watcher.job, keep_and_cancel, &watcher, .n_threads = 2 };
  g_autoptr (OrrLogLoader) loader = orr_log_loader_new (files->format, &options, problems);

  /* Only a load that has taken a while shows what it has. */
  g_usleep (250 * G_TIME_SPAN_MILLISECOND);
  g_assert_false (orr_log_loader_read (loader, path, 0, 1, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
  g_assert_cmpfloat (orr_job_get_progress (&watcher.job), >, 0.2);
  g_assert_cmpfloat (orr_job_get_progress (&watcher.job), <, 0.9);
  g_clear_pointer (&loader, orr_log_loader_free);
  g_assert_cmpuint (watcher.first.trace->n_rows, ==, ORR_CHUNK_ROWS);
  rows = log_dup_rows (&watcher.first);
  g_assert_true (g_str_has_prefix (expected->str, rows));
  log_clear (&watcher.first);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/loader/threads", test_threads);
  g_test_add_func ("/loader/partial-then-cancel", test_partial_then_cancel);
  return g_test_run ();
}
