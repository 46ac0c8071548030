#include "diagram/orr-sequence.h"
#include "orr-test-scene.h"
#include "project/orr-project-run.h"

/* Each second a caller sends a count to every phone, and the first phone then meets the clerk. */
#define EXCHANGE                                                                                                     \
  "<channel name='desk' id='desk'/><coupling from='caller' from-port='ring' to='phone' to-port='ring'/>"             \
  "<model name='caller' id='caller'><port name='ring' direction='output'/><variable name='n' type='integer'/>"       \
  "<transition after='1s' action='n += 1; out.ring = n'/></model>"                                                   \
  "<model name='phone' id='phone' count='%d'><port name='ring' direction='input'/>"                                  \
  "<state name='still' id='still'/><state name='loud' id='loud'/>"                                                   \
  "<transition from='still' to='loud' on='input' port='ring'/>"                                                      \
  "<transition from='loud' to='still' on='send' channel='desk' value='7' after='0.25s' guard='index == 0'/></model>" \
  "<model name='clerk'><transition on='receive' channel='desk'/></model>"

static OrrProject *
run_exchange (int n_phones, OrrTime until)
{
  g_autofree char *scene = g_strdup_printf (EXCHANGE, n_phones);
  OrrProject *project = orr_test_open_scene (scene);

  g_assert_true (orr_project_simulate (project, until, NULL, NULL, NULL));
  return project;
}

static const char *
get_name (const OrrSequence *sequence, guint32 lifeline)
{
  return g_array_index (sequence->lifelines, OrrLifeline, lifeline).name;
}

/* A line is its milliseconds, sender, label, receivers and marks. */
static char *
describe (const OrrSequence *sequence, guint index)
{
  const OrrSequenceLine *line = orr_sequence_get_line (sequence, index);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d %s %s%s", (int) (line->time / ORR_MILLISECOND),
                   get_name (sequence, line->sender),
                   line->is_meeting   ? "meets "
                   : line->is_contact ? "touches "
                                      : "",
                   line->label ? line->label : "-");
  for (guint i = 0; i < line->receivers->len; i++)
    g_string_append_printf (text, " >%s", get_name (sequence, g_array_index (line->receivers, guint32, i)));
  for (guint i = 0; i < sequence->marks->len; i++)
    {
      const OrrSequenceMark *mark = &g_array_index (sequence->marks, OrrSequenceMark, i);

      if (mark->line == index)
        g_string_append_printf (text, " %s=%s", get_name (sequence, mark->lifeline), mark->name);
    }
  return g_string_free (text, FALSE);
}

static void
assert_lines (OrrProject *project, OrrSequenceQuery query, guint n_before, const char *const *expected)
{
  g_autoptr (OrrSequence) sequence = orr_sequence_new (orr_project_get_stage (project), &query);

  g_assert_cmpuint (sequence->lines->len, ==, g_strv_length ((char **) expected));
  g_assert_cmpuint (sequence->n_before, ==, n_before);
  for (guint i = 0; expected[i]; i++)
    {
      g_autofree char *line = describe (sequence, i);

      g_assert_cmpstr (line, ==, expected[i]);
    }
}

static void
test_contacts (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='cart' position='-2 0 0' collides='true'><flow of='position.x' rate='1'/></model>"
      "<model name='bay' collider='sensor'><state name='free' id='free'/><state name='taken' id='taken'/>"
      "<transition from='free' to='taken' on='contact'/></model>");

  g_assert_true (orr_project_simulate (project, 2 * ORR_SECOND, NULL, NULL, NULL));
  assert_lines (project, (OrrSequenceQuery){ 0, 4, 4, 8, ORR_NONE }, 0,
                (const char *[]){ "1000 bay touches contact: senses >cart bay=taken", NULL });
}

static void
test_run (void)
{
  g_autoptr (OrrProject) project = run_exchange (2, 20000 * ORR_SECOND);
  const OrrTrace *trace = orr_project_get_trace (project);

  assert_lines (project, (OrrSequenceQuery){ 0, 3, 1, 8, ORR_NONE }, 0,
                (const char *[]){ "1000 caller ring: 1 >phone[0] >phone[1] phone[0]=loud phone[1]=loud",
                                  "1250 phone[0] meets desk: 7 >clerk phone[0]=still",
                                  "2000 caller ring: 2 >phone[0] >phone[1] phone[0]=loud", NULL });
  assert_lines (project, (OrrSequenceQuery){ orr_trace_count_rows (trace, 15000 * ORR_SECOND), 2, 1, 8, 4 },
                1,
                (const char *[]){ "14999250 phone[0] meets desk: 7 >clerk",
                                  "15000250 phone[0] meets desk: 7 >clerk", NULL });
}

static void
test_crowd (void)
{
  g_autoptr (OrrProject) project = run_exchange (1000, 3 * ORR_SECOND);
  g_autoptr (OrrSequence) sequence =
      orr_sequence_new (orr_project_get_stage (project), &(OrrSequenceQuery){ 0, 4, 4, 5, ORR_NONE });

  g_assert_cmpuint (sequence->lifelines->len, ==, 5);
  g_assert_cmpstr (get_name (sequence, 0), ==, "caller");
  g_assert_cmpstr (get_name (sequence, 4), ==, "Others");
  assert_lines (project, (OrrSequenceQuery){ 0, 2, 2, 5, 902 }, 0,
                (const char *[]){ "1000 caller ring: 1 >phone[900] phone[900]=loud",
                                  "2000 caller ring: 2 >phone[900]", NULL });
}

static void
test_log (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;

  for (int i = 1; i <= 2; i++)
    {
      orr_test_log (log, 'Y', 100 * i, "button(02)", "out", i == 1 ? "1" : "0", "top(01)");
      orr_test_log (log, 'X', 100 * i, "top(01)", "in", i == 1 ? "1" : "0", "lamp(03)");
    }
  project = orr_test_open (
      log->str,
      "<model name='top'><model name='button'/><model name='lamp'><state name='off' id='off'/><state name='on' id='on'/>"
      "<rule from='off' to='on' port='in' direction='input'/></model></model>");
  assert_lines (project, (OrrSequenceQuery){ 2, 5, 2, 8, ORR_NONE }, 1,
                (const char *[]){ "100 button out: 1 >lamp lamp=on", "200 button out: 0 >lamp", NULL });
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/sequence/run", test_run);
  g_test_add_func ("/sequence/crowd", test_crowd);
  g_test_add_func ("/sequence/contacts", test_contacts);
  g_test_add_func ("/sequence/log", test_log);
  return g_test_run ();
}
