#include "orr-test.h"
#include "project/orr-project-run.h"
#include "project/orr-why.h"
#include "sim/orr-inputs.h"
#include "trace/orr-moment.h"

/* Random machines that carry their own provenance. Each step takes a new number as "me", which is what it
 * sends and writes, and keeps in "cause" and "saw" the numbers that came to it. */

#define N_MODELS 4
#define N_STATES 3
#define OUTSIDE 7

typedef struct
{
  guint n_messages, n_outside, n_delays, n_meetings, n_reads, n_rehearsed;
} Counts;

static void
append_transition (GString *xml, GRand *random, int model, int state, const char *trigger, const char *cause,
                   gboolean may_enter)
{
  g_string_append_printf (xml, "<transition from='m%ds%d' %s", model, state, trigger);
  if (may_enter)
    g_string_append_printf (xml, " to='m%ds%d'", model, g_rand_int_range (random, 0, N_STATES));
  g_string_append_printf (xml, " action='me += 10; cause = %s; saw = scene.m%d.w;", cause,
                          g_rand_int_range (random, 0, N_MODELS));
  if (g_rand_int_range (random, 0, 3) == 0)
    g_string_append_printf (xml, " if chance(0.5) { scene.m%d.w = me };",
                            g_rand_int_range (random, 0, N_MODELS));
  g_string_append_printf (xml, " if chance(%s) { out.o = me }'/>", strstr (trigger, "input") ? "0.2" : "0.8");
}

static void
append_model (GString *xml, GRand *random, int model)
{
  g_string_append_printf (
      xml,
      "<model name='m%d' id='m%d'><port name='i' direction='input'/><port name='o' direction='output'/>"
      "<variable name='me' initial='%d'/><variable name='cause'/><variable name='saw'/>"
      "<variable name='w'/><variable name='entered' initial='%d'/>",
      model, model, model, model);
  for (int state = 0; state < N_STATES; state++)
    g_string_append_printf (
        xml, "<state name='s%d' id='m%ds%d' entry='entered = me; if chance(0.15) { out.o = me }'/>", state,
        model, state);
  for (int state = 0; state < N_STATES; state++)
    {
      append_transition (xml, random, model, state, "on='input' port='i' guard='chance(0.7)'", "value",
                         g_rand_boolean (random));
      append_transition (xml, random, model, state, g_rand_boolean (random) ? "after='1s'" : "after='2s'",
                         "entered", TRUE);
      if (g_rand_boolean (random))
        append_transition (xml, random, model, state, "on='send' channel='c' after='1s' value='me + 10'",
                           "-1", TRUE);
      else if (g_rand_boolean (random))
        append_transition (xml, random, model, state, "on='receive' channel='c'", "value", TRUE);
    }
  g_string_append (xml, "</model>");
}

static OrrProject *
open_text (const char *text, OrrTime until, const GArray *inputs)
{
  g_autofree char *path = orr_test_write ("scene.orrery", text, -1);
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_project_open (path, &error);

  g_assert_no_error (error);
  orr_project_simulate (project, until, inputs, NULL, &error);
  g_assert_no_error (error);
  return project;
}

static OrrProject *
run_random (guint32 seed)
{
  static const char *const orders[] = { "", "formalism='parallel'",
                                        "formalism='parallel' confluence='external'" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) xml = g_string_new (NULL);
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  OrrProject *project;

  g_string_printf (xml, "<orrery><simulation seed='%u' %s/><channel name='c' id='c'/>", seed,
                   orders[seed % 3]);
  for (int model = 0; model < N_MODELS; model++)
    {
      append_model (xml, random, model);
      for (int step = 1; step <= 2; step++)
        g_string_append_printf (xml, "<coupling from='m%d' from-port='o' to='m%d' to-port='i'/>", model,
                                (model + step) % N_MODELS);
    }
  project = open_text (g_string_append (xml, "</orrery>")->str, 0, NULL);
  for (guint32 i = 1; i < 6; i++)
    orr_inputs_add (
        inputs, &(OrrInput){ 3 * ORR_SECOND * i, 0,
                             orr_run_get_entity (orr_project_get_trace (project)->run, 1 + i % N_MODELS)->key,
                             (char *) "i", (char *) G_STRINGIFY (OUTSIDE) });
  g_assert_true (orr_project_simulate (project, 20 * ORR_SECOND, inputs, NULL, NULL));
  return project;
}

static gint64
read_variable (const OrrTrace *trace, const OrrWhyStep *step, const char *name)
{
  guint32 channel = orr_trace_find_entity_channel (trace, step->model, ORR_EVENT_VARIABLE, name);

  return orr_run_decode (trace, orr_values_look_back (trace, channel, step->playhead.row), 0, NULL).integer;
}

/* The number of the step behind @cause. Where inputs go first, a step sends before it has set anything. */
static gint64
identify (OrrWhy *why, const OrrTrace *trace, const OrrWhyCause *cause, Counts *counts)
{
  g_autoptr (OrrWhyStep) step = orr_why_follow (why, &cause->lead, NULL, NULL);
  OrrEvent last = orr_trace_get_event (trace, step->playhead.row - 1);
  gboolean is_rehearsed = orr_trace_get_channel (trace, last.channel)->kind == ORR_EVENT_OUTPUT;

  g_assert_false (step->is_inferred);
  if (g_str_equal (step->kind, "input"))
    {
      counts->n_outside++;
      return OUTSIDE;
    }
  counts->n_rehearsed += (guint) is_rehearsed;
  return read_variable (trace, step, "me") + (is_rehearsed ? 10 : 0);
}

static void
check_step (OrrWhy *why, const OrrTrace *trace, OrrRow row, Counts *counts)
{
  g_autoptr (OrrWhyStep) step = orr_why_follow (why, &(OrrLead){ ORR_LEAD_ROW, .end = row + 1 }, NULL, NULL);
  const OrrRunStep *taken = orr_run_decode_step (trace, orr_trace_get_event (trace, row).code);
  gboolean meets = strstr (taken->label, "c?") || strstr (taken->label, "c!");
  gint64 cause = read_variable (trace, step, "cause"), saw = read_variable (trace, step, "saw");
  guint n_checked = 0;

  g_assert_false (step->is_inferred);
  g_assert_cmpuint (step->node, ==, taken->transition);
  for (guint i = 0; i < step->causes->len; i++)
    {
      const OrrWhyCause *reason = orr_why_step_get_cause (step, i);

      if (g_str_has_prefix (reason->text, "Its actions read w ") && saw != 0)
        {
          g_assert_cmpint (identify (why, trace, reason, counts), ==, saw);
          counts->n_reads++;
        }
      else if (cause >= 0 && (meets ? g_str_equal (reason->kind, "meeting") : i == 0))
        {
          g_assert_cmpint (identify (why, trace, reason, counts), ==, cause);
          ++*(meets                                 ? &counts->n_meetings
              : g_str_equal (reason->kind, "delay") ? &counts->n_delays
                                                    : &counts->n_messages);
          n_checked++;
        }
    }
  g_assert_cmpuint (n_checked, ==, cause >= 0);
}

static void
test_provenance (void)
{
  Counts counts = { 0 };

  for (guint32 seed = 1; seed <= 24; seed++)
    {
      g_autoptr (OrrProject) project = run_random (seed);
      g_autoptr (OrrWhy) why = orr_why_new (project);
      const OrrTrace *trace = orr_project_get_trace (project);

      g_assert_cmpint (trace->end, ==, 20 * ORR_SECOND);
      if (seed % 8 == 0)
        orr_why_set_reach (why, 60);
      for (OrrRow row = trace->n_rows; row-- > trace->run->n_opening;)
        if (orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))->kind == ORR_EVENT_STEP)
          check_step (why, trace, row, &counts);
    }
  g_assert_cmpuint (MIN (counts.n_messages, MIN (counts.n_delays, counts.n_reads)), >, 500);
  g_assert_cmpuint (MIN (counts.n_meetings, MIN (counts.n_outside, counts.n_rehearsed)), >, 20);
}

static const char clock_text[] = "<orrery><model name='clock'><variable name='n'/>"
                                 "<transition after='1s' action='n += 1'/></model></orrery>";

static void
test_cancelling (void)
{
  g_autoptr (OrrProject) project = open_text (clock_text, 100 * ORR_SECOND, NULL);
  g_autoptr (OrrWhy) why = orr_why_new (project);
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrWhyStep) step = NULL;
  OrrLead lead = { ORR_LEAD_ROW, .end = orr_project_get_trace (project)->n_rows };
  OrrJob job = { 0 };

  orr_job_cancel (&job);
  g_assert_null (orr_why_follow (why, &lead, &job, &error));
  g_assert_nonnull (error);
  step = orr_why_follow (why, &lead, NULL, NULL);
  g_assert_false (step->is_inferred);
  g_assert_cmpstr (orr_why_step_get_cause (step, 0)->text, ==, "Its delay of 1 s ran out");
}

/* As with a recording that a later version runs differently. */
static void
test_another_run (void)
{
  g_autoptr (OrrProject) project = open_text (clock_text, 100 * ORR_SECOND, NULL);
  g_autoptr (GString) text = g_string_new (clock_text);
  g_autoptr (OrrProject) other = NULL;
  g_autoptr (OrrWhy) why = NULL;
  g_autoptr (OrrWhyStep) step = NULL;

  g_string_replace (text, "1s", "0.5s", 0);
  other = open_text (text->str, 100 * ORR_SECOND, NULL);
  orr_project_set_replay (other, (OrrReplay *) orr_project_get_replay (project));
  why = orr_why_new (other);
  step = orr_why_follow (why, &(OrrLead){ ORR_LEAD_ROW, .end = orr_project_get_trace (other)->n_rows }, NULL,
                         NULL);
  g_assert_true (step->is_inferred);
  g_assert_cmpstr (orr_why_step_get_cause (step, 0)->text, ==, "1 s after its own last step");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/why/provenance", test_provenance);
  g_test_add_func ("/why/cancelling", test_cancelling);
  g_test_add_func ("/why/another-run", test_another_run);
  return g_test_run ();
}
