#include "model/orr-xml.h"
#include "orr-test-devstone.h"
#include "orr-test.h"
#include "sim/orr-plugins.h"
#include "sim/orr-sim.h"

static guint64
count_transitions (Devstone model, gboolean in_c, OrrRecordMode record)
{
  g_autofree char *text = devstone_write (model, in_c);
  g_autoptr (OrrPlugins) plugins = orr_plugins_new ();
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrDocument) document = orr_xml_parse (orr_span (text), "devstone", "/", problems, NULL);
  g_autoptr (OrrSim) sim = NULL;

  g_assert_true (orr_plugins_add_atomic (plugins, "devstone", DEVSTONE_ATOMIC, NULL, NULL));
  sim = orr_sim_new (document, &(OrrSimOptions){ record, .plugins = plugins }, problems);
  g_assert_cmpstr (problems->len ? ((OrrProblem *) problems->pdata[0])->message : NULL, ==, NULL);
  orr_sim_run (sim, ORR_TIME_END, G_MAXUINT64);
  g_assert_cmpint (orr_sim_get_ending (sim)->kind, ==, ORR_ENDING_QUIET);
  g_assert_cmpint (orr_sim_get_time (sim), ==, 0);
  return orr_sim_count_transitions (sim) - 1; /* without the generator's */
}

static void
test_closed_forms (gconstpointer in_c)
{
  static const guint widths[] = { 2, 3, 4, 7 }, depths[] = { 1, 2, 3, 6 };

  for (DevstoneFamily family = DEVSTONE_LI; family <= DEVSTONE_HOMOD; family++)
    for (guint w = 0; w < G_N_ELEMENTS (widths); w++)
      for (guint d = 0; d < G_N_ELEMENTS (depths); d++)
        {
          Devstone model = { family, widths[w], depths[d] };

          g_assert_cmpuint (count_transitions (model, GPOINTER_TO_INT (in_c),
                                               (w + d) % 2 ? ORR_RECORD_ALL : ORR_RECORD_NOTHING),
                            ==, devstone_count_transitions (model));
        }
}

/* Eight million transitions in one instant are no loop. adevs 3.3.1 counts the same. */
static void
test_large (void)
{
  g_assert_cmpuint (count_transitions ((Devstone){ DEVSTONE_HI, 200, 200 }, TRUE, ORR_RECORD_NOTHING), ==,
                    7920202);
  g_assert_cmpuint (count_transitions ((Devstone){ DEVSTONE_HOMOD, 20, 20 }, FALSE, ORR_RECORD_NOTHING), ==,
                    1379744);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_data_func ("/devstone/in-c", GINT_TO_POINTER (TRUE), test_closed_forms);
  g_test_add_data_func ("/devstone/machines", GINT_TO_POINTER (FALSE), test_closed_forms);
  g_test_add_func ("/devstone/large", test_large);
  return g_test_run ();
}
