/* A log that is spilled, or comes from its index, against the same log in memory. */

#include "../formats/log-fixture.h"
#include "base/orr-cache.h"
#include "orr-test-scene.h"
#include "project/orr-inspect.h"

#include <fcntl.h>
#include <unistd.h>

#define N_JOBS 20000

typedef enum
{
  IN_ORDER,
  JUMPS_ONCE,
  SHUFFLED
} Order;

static const char rules[] =
    "<model name='pump0'><variable name='n'/><state name='a'/><state name='b'/>"
    "<rule to='b' match='expression' expression='value[0] > 5000' action='n += 1'/><rule to='a'/></model>"
    "<cell-space name='pond'><variable name='n'/><state name='dry'/><state name='wet'/>"
    "<rule to='wet' match='range' above='4' action='n += 1'/><rule to='dry'/></cell-space>";

static char *
make_log (Order order)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  GString *log = g_string_new ("a stray line\n");

  for (int job = 0, ms = 0; job < N_JOBS; job++)
    {
      g_autofree char *pump = g_strdup_printf ("pump%d(02)", job % 3);
      g_autofree char *cell = g_strdup_printf ("pond(%d,%d)(09)", job % 7, g_rand_int_range (random, 0, 7));
      g_autofree char *tuple = g_strdup_printf ("[%d, 1]", g_rand_int_range (random, 0, 10000));

      ms = order == SHUFFLED ? g_rand_int_range (random, 0, 50000)
           : order == JUMPS_ONCE && job == N_JOBS / 2
               ? 0
               : ms + (job % 500 ? g_rand_int_range (random, 0, 3) : 400);
      orr_test_log (log, 'Y', ms, pump, "out", tuple, "top(01)");
      orr_test_log (log, 'D', ms, pump, NULL, g_rand_boolean (random) ? "..." : "00:00:01:000", "top(01)");
      orr_test_log (log, 'Y', ms, cell, "out", (char[]){ (char) ('0' + job % 9), 0 }, "pond(08)");
    }
  return g_string_free (log, FALSE);
}

/* Its rows, and its frames and clock at times all over it. */
static char *
describe (OrrProject *project)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  g_autofree char *rows = log_dup_rows (&(Log){ .trace = (OrrTrace *) trace });
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  GString *text = g_string_new (rows);

  for (guint i = 0; i < 40; i++)
    {
      OrrTime time = (OrrTime) g_rand_double_range (random, 0, (double) trace->end);
      g_autoptr (GString) frame = NULL;
      g_autofree char *cell = NULL;

      orr_project_set_playhead (project, orr_trace_locate_time (trace, time));
      frame = orr_inspect_write_json (orr_project_get_frame (project));
      cell = orr_inspect_describe (orr_project_get_frame (project), orr_test_find_actor (project, "pond"), i);
      g_string_append_printf (text, "%s %s %a\n", frame->str, cell,
                              orr_clock_get_seconds (orr_project_get_clock (project), time));
    }
  return g_string_free (text, FALSE);
}

static void
assert_described_as (OrrProject *project, const char *expected)
{
  g_autofree char *text = describe (project);

  g_assert_true (g_str_equal (text, expected));
}

/* From here on every log is large, and next to nothing stays resident. FALSE if there is no disk for that. */
static gboolean
start_spilling (void)
{
  g_autofree char *folder = NULL;
  int fd = orr_cache_create (0, &folder, NULL);

  if (fd < 0)
    {
      g_test_skip ("the temporary folder is not on a disk");
      return FALSE;
    }
  close (fd);
  orr_cache_trim (0, NULL);
  g_setenv ("ORRERY_SPILL_AFTER", "1", TRUE);
  g_setenv ("ORRERY_SPILL_RESIDENT", "1", TRUE);
  g_test_queue_destroy ((GDestroyNotify) g_unsetenv, (gpointer) "ORRERY_SPILL_AFTER");
  return TRUE;
}

/* Returns what its project is like in memory. */
static char *
write_scene (Order order)
{
  g_autofree char *log = make_log (order);
  g_autoptr (OrrProject) project = orr_test_open (log, rules);

  g_assert_null (orr_project_get_trace (project)->digest);
  return describe (project);
}

static OrrProject *
reopen (void)
{
  g_autofree char *path = orr_test_path ("scene.orrery");

  return orr_test_open_path (path);
}

static char *
dup_index_path (void)
{
  g_autoptr (GArray) entries = orr_cache_list ();

  g_assert_cmpuint (entries->len, ==, 1);
  return g_strdup (g_array_index (entries, OrrCacheEntry, 0).path);
}

static void
test_same (gconstpointer order)
{
  g_autofree char *expected = write_scene (GPOINTER_TO_UINT (order));

  if (!start_spilling ())
    return;
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (OrrProject) project = reopen ();

      g_assert_nonnull (orr_trace_peek_chunk (orr_project_get_trace (project), 0)->row_extent.spill);
      g_assert_cmpuint (orr_project_get_replay (project)->counts.skipped, ==, 1);
      assert_described_as (project, expected);
      g_free (dup_index_path ());
    }
}

static void
cut_index (void)
{
  g_autofree char *path = dup_index_path ();

  g_assert_no_errno (g_chmod (path, 0600));
  g_assert_no_errno (truncate (path, 5000));
}

static void
test_damage_in_use (void)
{
  g_autofree char *expected = write_scene (JUMPS_ONCE);

  if (!start_spilling ())
    return;
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (OrrProject) project = reopen ();

      cut_index ();
      assert_described_as (project, expected);
      if (i == 0)
        continue;
      orr_cache_trim (0, NULL);
      assert_described_as (project, expected);
    }
}

static void
test_damage_without_log (void)
{
  g_autofree char *log = orr_test_path ("run.log");
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (GPtrArray) problems = NULL;

  g_free (write_scene (IN_ORDER));
  if (!start_spilling ())
    return;
  project = reopen ();
  g_unlink (log);
  cut_index ();
  g_free (describe (project));
  problems = orr_project_list_problems (project);
  g_assert_nonnull (
      strstr (((OrrProblem *) problems->pdata[problems->len - 1])->message, "index was damaged"));
}

static guint64
measure_mapped (void)
{
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  return g_ascii_strtoull (strstr (status, "RssFile:") + strlen ("RssFile:"), NULL, 10) << 10;
}

/* 64 MB of entries, searched all over. */
static void
test_residence (void)
{
  g_autoptr (OrrLedger) ledger = orr_ledger_new (256, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  guint64 before = measure_mapped ();

  if (!start_spilling ())
    return;
  for (guint32 i = 0; i < 1 << 18; i++)
    *(guint32 *) memset (orr_ledger_push (ledger), 0, 256) = 3 * i;
  for (guint i = 0; i < 3000; i++)
    {
      guint32 key = (guint32) g_rand_int_range (random, 0, 3 << 18);

      g_assert_cmpuint (orr_ledger_count_below (ledger, key), ==, (key + 2) / 3);
    }
  g_assert_nonnull (ledger->pages[ledger->n_pages - 1].extent.spill);
  g_assert_cmpuint (measure_mapped (), <, before + (16 << 20));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_data_func ("/spilling/same/in-order", GUINT_TO_POINTER (IN_ORDER), test_same);
  g_test_add_data_func ("/spilling/same/jumps-once", GUINT_TO_POINTER (JUMPS_ONCE), test_same);
  g_test_add_data_func ("/spilling/same/shuffled", GUINT_TO_POINTER (SHUFFLED), test_same);
  g_test_add_func ("/spilling/damage-in-use", test_damage_in_use);
  g_test_add_func ("/spilling/damage-without-log", test_damage_without_log);
  g_test_add_func ("/spilling/residence", test_residence);
  return g_test_run ();
}
