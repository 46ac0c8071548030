#include "model/orr-assign.h"
#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "project/orr-project-run.h"

/* It has so many channels that their column is four bytes wide. */
static void
test_looking_back_equals_seeking (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrProject) project = orr_test_open_example ("factory");
  g_autoptr (OrrValues) values = NULL;
  const OrrTrace *trace;

  g_assert_true (orr_assign (orr_project_get_document (project), "lines=500", NULL));
  g_assert_true (orr_project_simulate (project, 10 * ORR_SECOND, NULL, NULL, NULL));
  trace = orr_project_get_trace (project);
  g_assert_cmpuint (orr_trace_get_rows (trace, trace->n_rows / ORR_CHUNK_ROWS - 1)->channels.width, ==, 4);
  values = orr_values_new (trace);
  for (int round = 0; round < 300; round++)
    {
      OrrRow row = (OrrRow) g_rand_int_range (rand, 1, (gint32) trace->n_rows);
      guint32 channel =
          orr_trace_get_row_channel (trace, (OrrRow) g_rand_int_range (rand, 0, (gint32) row + 1));

      orr_values_seek (values, trace, row);
      g_assert_cmpuint (orr_values_look_back (trace, channel, row), ==, orr_values_get (values, channel, 0));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/looking-back/equals-seeking", test_looking_back_equals_seeking);
  return g_test_run ();
}
