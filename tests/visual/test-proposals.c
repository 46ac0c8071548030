#include "model/orr-appearance.h"
#include "orr-test-scene.h"
#include "visual/orr-fields.h"
#include "visual/orr-ports.h"
#include "visual/orr-proposal.h"

#include <math.h>

/* The model "meter" puts out each of @values, a second apart, from the first second on. */
static OrrProject *
open_values (const char *const *values, const char *elements)
{
  g_autoptr (GString) log = g_string_new (NULL);

  for (int i = 0; values[i]; i++)
    orr_test_log (log, 'Y', 1000 * (i + 1), "meter(02)", "out", values[i], "top(01)");
  return orr_test_open (log->str, elements);
}

static const OrrNode *
find (OrrProject *project, const char *name)
{
  return orr_test_find (orr_project_get_document (project), name);
}

static const OrrHistogram *
count_values (OrrProject *project)
{
  return orr_ports_count_values (orr_visual_get_wiring (orr_project_get_visual (project)),
                                 find (project, "meter"), "OUT", ORR_DIRECTION_OUTPUT);
}

static guint
propose (OrrProject *project, OrrProposalKind kind)
{
  g_autoptr (OrrProposal) proposal = orr_proposal_new ("out", ORR_DIRECTION_OUTPUT, count_values (project));
  guint n_added;

  g_assert_cmpint (proposal->kind, ==, kind);
  orr_edit_accept_proposal (orr_project_get_document (project), find (project, "meter"), proposal, &n_added);
  return n_added;
}

static const char *
get_state (OrrProject *project, const char *name, int second)
{
  orr_test_seek (project, 1000 * second);
  return orr_test_get_state (project, name, ORR_NONE);
}

static void
assert_no_problems (OrrProject *project)
{
  g_autoptr (GPtrArray) problems = orr_project_list_problems (project);

  g_assert_cmpuint (orr_problems_count (problems, ORR_SEVERITY_WARNING), ==, 0);
}

static void
test_counts (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (OrrProject) project = NULL;
  guint expected[30] = { 0 };
  const OrrHistogram *histogram;

  for (guint i = 0; i < 40000; i++)
    {
      int number = g_rand_int_range (random, 0, G_N_ELEMENTS (expected));

      expected[number]++;
      g_ptr_array_add (values, g_strdup_printf (g_rand_boolean (random) ? "%d" : "%d.00000", number));
    }
  project = open_values ((const char *const *) values->pdata, "");
  histogram = count_values (project);
  g_assert_false (histogram->is_estimate || histogram->has_more || histogram->has_text);
  g_assert_cmpuint (histogram->n_events, ==, values->len);
  g_assert_cmpuint (histogram->values->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < histogram->values->len; i++)
    {
      g_assert_cmpfloat (g_array_index (histogram->values, OrrValueCount, i).value.number, ==, i);
      g_assert_cmpuint (g_array_index (histogram->values, OrrValueCount, i).count, ==, expected[i]);
    }
}

static void
test_long_logs_are_sampled (void)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (OrrProject) project = NULL;
  const OrrHistogram *histogram;

  for (guint i = 0; i < 160000; i++)
    g_ptr_array_add (values, (gpointer) (i % 4 ? "1" : "2"));
  project = open_values ((const char *const *) values->pdata, "");
  histogram = count_values (project);
  g_assert_true (histogram->is_estimate);
  g_assert_cmpfloat_with_epsilon ((double) g_array_index (histogram->values, OrrValueCount, 1).count, 40000,
                                  100);
}

static void
test_each_value (void)
{
  static const char *const values[] = { "1", "0", "?", "[1, 2]", "1", NULL };
  static const char *const states[] = { "out 1", "out 0", "out ?", "out [1, 2]", "out 1" };
  g_autoptr (OrrProject) project = open_values (values, "");
  g_autofree char *before = orr_test_dump (orr_project_get_document (project));
  g_autofree char *after = NULL;

  g_assert_cmpuint (propose (project, ORR_PROPOSAL_EACH), ==, 4);
  for (int i = 0; values[i]; i++)
    g_assert_cmpstr (get_state (project, "meter", i + 1), ==, states[i]);
  assert_no_problems (project);
  g_assert_cmpuint (propose (project, ORR_PROPOSAL_EACH), ==, 0);
  orr_document_undo (orr_project_get_document (project));
  after = orr_test_dump (orr_project_get_document (project));
  g_assert_cmpstr (after, ==, before);
}

/* Whatever the scale, each number leads to a state whose name brackets it. */
static void
test_ranges (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 24; round++)
    {
      g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, g_free, TRUE);
      g_autoptr (OrrProject) project = NULL;
      int low = g_rand_int_range (random, -40, 40);

      for (int i = 0, count = g_rand_int_range (random, 11, 260); i < count; i++)
        g_ptr_array_add (values,
                         g_strdup (orr_number_format_rounded ((low + i) * pow (10, round % 6 - 3), 9).text));
      project = open_values ((const char *const *) values->pdata, "");
      g_assert_cmpuint (propose (project, ORR_PROPOSAL_RANGES), >=, 2);
      for (guint i = 0; i < values->len; i++)
        {
          g_auto (GStrv) ends = g_strsplit (get_state (project, "meter", (int) i + 1), " to ", 2);

          g_assert_cmpuint (g_strv_length (ends), ==, 2);
          g_assert_cmpfloat (g_ascii_strtod (values->pdata[i], NULL), >=, g_ascii_strtod (ends[0], NULL));
          g_assert_cmpfloat (g_ascii_strtod (values->pdata[i], NULL), <=, g_ascii_strtod (ends[1], NULL));
        }
      assert_no_problems (project);
    }
}

static void
test_commonest (void)
{
  static const char *const values[] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "z", "z", NULL
  };
  g_autoptr (OrrProject) project = open_values (values, "");

  g_assert_cmpuint (propose (project, ORR_PROPOSAL_COMMONEST), ==, ORR_MAX_PROPOSED_STATES);
  g_assert_cmpstr (get_state (project, "meter", 13), ==, "z");
}

static void
test_new_rule_is_not_shadowed (void)
{
  static const char *const values[] = { "1", "2", NULL };
  g_autoptr (OrrProject) project =
      open_values (values, "<model name='meter'><state name='a'/><state name='b'/><rule to='b'/></model>");
  g_autoptr (OrrProposal) proposal =
      orr_proposal_new_for_value ("out", ORR_DIRECTION_OUTPUT, orr_value_number (2));
  guint n_added;

  orr_edit_accept_proposal (orr_project_get_document (project), find (project, "meter"), proposal, &n_added);
  g_assert_cmpstr (get_state (project, "meter", 1), ==, "b");
  g_assert_cmpstr (get_state (project, "meter", 2), ==, "out 2");
}

static OrrWiring *
get_wiring (OrrProject *project)
{
  return orr_visual_get_wiring (orr_project_get_visual (project));
}

/* At second i, the till has served i. */
static OrrProject *
open_till (const char *elements)
{
  g_autoptr (GString) log = g_string_new ("time;model_id;model_name;port_name;data\n");

  for (int i = 0; i < 300; i++)
    g_string_append_printf (
        log, "%d;1;till;;Queue Length: %d & served: %d & mood: %s & open: %s & next: %s\n", i, i % 3, i,
        i % 2 ? "a\\b" : "calm", i % 2 ? "true" : "false", i % 2 ? "inf" : "00:00:01:500");
  return orr_test_open (log->str, elements);
}

static void
test_fields (void)
{
  static const struct
  {
    const char *field;
    guint n_states;
    const char *at_100, *at_299;
  } cases[] = { { "Queue_Length", 3, "Queue_Length 1", "Queue_Length 2" },
                { "served", 6, "50 to 100", "250 to 300" },
                { "mood", 2, "calm", "a\\b" },
                { "open", 2, "open false", "open true" },
                { "next", 2, "next 1.5", "next inf" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrProject) project = open_till ("");
      const OrrNode *till = find (project, "till");
      g_auto (GStrv) fields = orr_fields_list (orr_project_get_visual (project), till);
      g_autoptr (OrrProposal) proposal = orr_proposal_new_for_field (
          cases[i].field, orr_field_count_values (get_wiring (project), till, cases[i].field));
      guint n_added;

      g_assert_cmpstr (fields[i], ==, cases[i].field);
      orr_edit_accept_proposal (orr_project_get_document (project), till, proposal, &n_added);
      g_assert_cmpuint (n_added, ==, cases[i].n_states);
      g_assert_cmpstr (get_state (project, "till", 100), ==, cases[i].at_100);
      g_assert_cmpstr (get_state (project, "till", 299), ==, cases[i].at_299);
      assert_no_problems (project);
      orr_edit_accept_proposal (orr_project_get_document (project), till, proposal, &n_added);
      g_assert_cmpuint (n_added, ==, 0);
    }
}

/* Of the first child of the model @name. Frees @project. */
static void
assert_fits (OrrProject *project, const char *name, const char *lower, double low, const char *upper,
             double high)
{
  const OrrNode *node = orr_node_get_child (find (project, name), 0);

  orr_edit_begin (orr_project_get_document (project), "Fit");
  orr_edit_fit_range (orr_project_get_document (project), get_wiring (project), node);
  orr_document_commit (orr_project_get_document (project));
  g_assert_cmpfloat (orr_node_get (node, lower)->real, ==, low);
  g_assert_cmpfloat (orr_node_get (node, upper)->real, ==, high);
  orr_project_free (project);
}

static void
test_fitted_ranges (void)
{
  static const char *const values[] = { "3", "7.5", NULL };

  assert_fits (open_values (values, "<model name='meter'><rule port='out' match='range'/></model>"), "meter",
               "above", 2, "below", 8);
  assert_fits (open_values (values, "<model name='meter'><rule port='out' match='range' below='5'/></model>"),
               "meter", "above", 0, "below", 5);
  assert_fits (open_values (values, "<model name='meter'><rule port='none' match='range'/></model>"), "meter",
               "above", 0, "below", 1);
  assert_fits (open_values (values, "<model name='meter'><binding expression='out.out'/></model>"), "meter",
               "low", 3, "high", 7.5);
  assert_fits (open_till ("<model name='till'><binding expression='state.served'/></model>"), "till", "low",
               0, "high", 299);
  assert_fits (open_till ("<model name='till'><binding expression='state.served / 300'/></model>"), "till",
               "low", 0, "high", 1);
}

static void
test_appearance (void)
{
  static const char *const values[] = { "1", "2", NULL };
  g_autoptr (OrrProject) project = open_values (
      values,
      "<model name='pattern' shape='cone' color='#ff0000' initial='b' position='5 0 0' box-x='7'><port name='out' direction='output'/>"
      "<state name='a' id='a'/><state name='b' id='b'/><rule from='b' to='a' port='out' match='equals' value='2'/></model>"
      "<model name='meter'><state name='old'/></model><model name='other'/>");
  OrrDocument *document = orr_project_get_document (project);
  g_autoptr (OrrAppearance) appearance = orr_appearance_new (find (project, "pattern"));
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  g_autofree char *before = orr_test_dump (document);
  g_autofree char *after = NULL;
  const OrrNode *meter = find (project, "meter");

  g_ptr_array_add (models, (gpointer) meter);
  g_ptr_array_add (models, (gpointer) find (project, "other"));
  g_assert_cmpuint (orr_edit_set_appearance (document, models, appearance), ==, 1);
  g_assert_cmpstr (get_state (project, "meter", 1), ==, "b");
  g_assert_cmpstr (get_state (project, "meter", 2), ==, "a");
  g_assert_cmpstr (get_state (project, "other", 2), ==, "b");
  g_assert_cmpint (orr_node_get (meter, "shape")->integer, ==, ORR_SHAPE_CONE);
  g_assert_cmpfloat (orr_node_get (meter, "position")->vector[0] + orr_node_get (meter, "box-x")->real, ==,
                     0);
  g_assert_null (orr_node_find_child (meter, &orr_port_type));
  orr_document_undo (document);
  after = orr_test_dump (document);
  g_assert_cmpstr (after, ==, before);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/proposals/counts", test_counts);
  g_test_add_func ("/proposals/long-logs-are-sampled", test_long_logs_are_sampled);
  g_test_add_func ("/proposals/each-value", test_each_value);
  g_test_add_func ("/proposals/ranges", test_ranges);
  g_test_add_func ("/proposals/commonest", test_commonest);
  g_test_add_func ("/proposals/new-rule-is-not-shadowed", test_new_rule_is_not_shadowed);
  g_test_add_func ("/proposals/fields", test_fields);
  g_test_add_func ("/proposals/fitted-ranges", test_fitted_ranges);
  g_test_add_func ("/proposals/appearance", test_appearance);
  return g_test_run ();
}
