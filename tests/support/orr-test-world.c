#include "orr-test-world.h"

#include "orr-test.h"

#include <gio/gio.h>

static GSubprocess *server;
static GDataInputStream *answers;
static char *server_url;

static void
stop_server (void)
{
  g_output_stream_close (g_subprocess_get_stdin_pipe (server), NULL, NULL);
  g_subprocess_wait (server, NULL, NULL);
}

const char *
orr_test_start_server (gboolean is_durable)
{
  g_autofree char *script = orr_test_source_path ("tests/support/postgres.py");

  if (server)
    return server_url;
  server = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "python3",
                             script, is_durable ? "--durable" : NULL, NULL);
  g_assert_nonnull (server);
  answers = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  server_url = g_data_input_stream_read_line (answers, NULL, NULL, NULL);
  g_assert_nonnull (server_url);
  g_assert_cmpint (atexit (stop_server), ==, 0);
  return server_url;
}

char *
orr_test_tell_server (const char *line)
{
  orr_test_start_server (FALSE);
  g_assert_true (
      g_output_stream_printf (g_subprocess_get_stdin_pipe (server), NULL, NULL, NULL, "%s\n", line));
  return g_data_input_stream_read_line (answers, NULL, NULL, NULL);
}

static void
run_at (const char *text, gconstpointer func)
{
  g_autoptr (OrrAddress) address = orr_address_parse (text, NULL);

  ((OrrWorldTestFunc) func) (address);
}

static void
run_in_file (gconstpointer func)
{
  g_autofree char *path = orr_test_path ("it’s a.world");

  run_at (path, func);
}

static void
run_on_server (gconstpointer func)
{
  static guint count;
  g_autofree char *url = g_strdup_printf ("%s#World %u", orr_test_start_server (FALSE), ++count);

  run_at (url, func);
}

void
orr_test_add_server_world (const char *path, OrrWorldTestFunc func)
{
  g_autofree char *full = g_strconcat (path, "/postgresql", NULL);

  g_test_add_data_func (full, (gconstpointer) func, run_on_server);
}

void
orr_test_add_world (const char *path, OrrWorldTestFunc func)
{
  g_autofree char *full = g_strconcat (path, "/sqlite", NULL);

  g_test_add_data_func (full, (gconstpointer) func, run_in_file);
  orr_test_add_server_world (path, func);
}

OrrAddress *
orr_test_address_as (const OrrAddress *address, const char *login)
{
  g_autofree char *url = g_strconcat ("postgresql://", login, strchr (address->shown, '@'), NULL);

  return orr_address_parse (url, NULL);
}

char *
orr_test_sql (const OrrAddress *address, const char *statements)
{
  g_autofree char *entering =
      g_strdup_printf ("SET search_path = \"%s\"", address->world ? address->world : "");
  const char *const psql[] = { "psql", "-XAtq", "-c", entering, "-c", statements, address->location, NULL };
  const char *const sqlite[] = { "sqlite3", "-cmd", ".timeout 20000", address->location, statements, NULL };
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (address->is_server ? psql : sqlite,
                         G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, NULL);
  char *output;

  g_assert_nonnull (process);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, NULL));
  return g_strchomp (output);
}

void
orr_test_turn (gint64 start, const char *awaited)
{
  if (g_get_monotonic_time () - start > 60 * G_USEC_PER_SEC)
    g_error ("gave up waiting for %s", awaited);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (500);
}
