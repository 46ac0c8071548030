#include "orr-test-scene.h"
#include "project/orr-check.h"

#define LOG "Mensaje Y / 00:00:01:000 / meter(02) / out / 1 para top(01)\n"
#define STATES "<state name='a'/><state name='b'/>"

/* Each has one problem, or none. */
static const struct
{
  const char *elements, *words, *property;
} cases[] = {
  { "<model name='scenery'/>" },
  { "<model name='meter'>" STATES "<rule to='b' match='expression' expression='1 + true'/></model>",
    "of any → b", "expression" },
  { "<model name='meter'>" STATES "<rule to='b' port='OUT'/></model>" },
  { "<model name='meter'>" STATES "</model>", "“b” is unreachable" },
  { "<model name='meter' initial='b'>" STATES "<rule from='a' to='b'/></model>", "“a” is unreachable" },
  { "<model name='meter'><state name='a'/><rule/></model>", "leads to no state", "to" },
  { "<model name='meter'>" STATES "<rule to='b' port='uot'/></model>", "“uot”; the model has out.out",
    "port" },
  { "<model name='meter'>" STATES "<rule to='b' port='out' direction='input'/></model>", "“out”", "port" },
  { "<model name='meter'>" STATES "<rule to='b'/><rule to='a' port='out'/></model>", "never fires" },
  { "<model name='meter'>" STATES "<rule to='a' port='out'/><rule to='b'/></model>" },
  { "<model name='meter'>" STATES "<rule to='b'/><rule from='b' to='a'/></model>" },
  { "<model name='meter'>" STATES
    "<rule to='b' match='range' below='5'/><rule to='a' match='equals' value='2'/></model>",
    "never fires" },
  { "<model name='meter'>" STATES
    "<rule to='b' match='range' below='5'/><rule to='a' match='equals' value='5'/></model>" },
  { "<model name='metre'>" STATES "<rule to='b'/></model>", "no model “metre”", "logged-as" },
  { "<model name='lamp'><port name='in'/>" STATES "<rule to='b' port='in'/></model>" },
  { "<model name='lamp'><port name='in'/>" STATES "<rule to='b' port='on'/></model>", "no port “on”",
    "port" },
  { "<model name='lamp' shape='mesh' mesh='gone.obj'/>", "gone.obj", "mesh" },
  { "<model name='lamp' size='-1 2 -3'/>" },
  { "<model name='lamp' size='1 0 1'/>", "no length", "size" },
  { "<model name='lamp'><binding property='x' expression='1 / 0'/></model>", "not a finite", "expression" },
  { "<model name='lamp'><binding property='height' expression='sqrt(-1)'/></model>", "not a finite",
    "expression" },
  { "<model name='lamp'><binding property='position' expression='(1, 2, 3)'/></model>" },
  { "<model name='meter'><binding property='x' expression='1 / out.out'/></model>" },
  { "<model name='lamp'><port name='in'/><port name='IN'/></model>", "two inputs", "name" },
  { "<model name='lamp'><port name='in'/></model><model name='meter'/><coupling from='meter' from-port='out' to='lamp' to-port='in'/>" },
  { "<model name='lamp'/><model name='meter'/><coupling from='meter' from-port='out' to='lamp' to-port='in'/>",
    "no input “in”", "to-port" },
  { "<model name='lamp'><coupling from-port='in' to-port='out'/></model>", "must join" },
  { "<model name='lamp'/><coupling from-port='in' to='lamp' to-port='in'/>", "must join" },
};

static void
test_cases (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open (LOG, cases[i].elements);
      g_autoptr (GPtrArray) problems = orr_problems_new ();
      const OrrProblem *problem;

      orr_check_document (project, NULL, problems);
      problem = problems->len > 0 ? problems->pdata[0] : NULL;
      g_test_message ("%s: %s", cases[i].elements, problem ? problem->message : "none");
      g_assert_cmpuint (problems->len, ==, cases[i].words != NULL);
      if (!problem)
        continue;
      g_assert_nonnull (strstr (problem->message, cases[i].words));
      g_assert_cmpstr (problem->property, ==, cases[i].property);
      g_assert_nonnull (orr_document_lookup (orr_project_get_document (project), problem->node));
    }
}

/* Only a later report has "late". */
static void
test_missing_field (void)
{
  g_autoptr (OrrProject) project = orr_test_open (
      "00:00:00:000\nState for model till is queue: 0\n00:00:01:000\nState for model till is late: 1\n"
      "00:00:02:000\nState for model till is queue: 1\n",
      "<model name='till' label='{state.queue} {state.late} {state.qeue}'/>");
  g_autoptr (GPtrArray) problems = orr_project_list_problems (project);

  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_nonnull (strstr (((OrrProblem *) problems->pdata[0])->message, "no field “qeue”"));
  g_assert_cmpstr (((OrrProblem *) problems->pdata[0])->property, ==, "label");
}

static void
test_quiet_without_a_log (void)
{
  g_autofree char *path =
      orr_test_write ("scene.orrery",
                      "<orrery><model name='lamp' logged-as='x'>" STATES
                      "<rule to='b' port='in'/></model><cell-space name='grid'/></orrery>",
                      -1);
  g_autoptr (OrrProject) project = orr_test_open_path (path);
  g_autoptr (GPtrArray) problems = orr_project_list_problems (project);

  g_assert_cmpuint (problems->len, ==, 0);
}

static void
test_slices (void)
{
  g_autoptr (OrrProject) project =
      orr_test_open (LOG, "<model name='meter'>" STATES
                          "<rule port='x'/><rule port='x'/></model><model name='lamp' shape='mesh'/>");
  g_autoptr (GPtrArray) whole = orr_problems_new ();
  g_autoptr (GPtrArray) sliced = orr_problems_new ();
  guint n_slices = 0;

  orr_check_document (project, NULL, whole);
  for (const OrrNode *node = orr_document_get_root (orr_project_get_document (project)); node; n_slices++)
    node = orr_check_nodes (project, NULL, sliced, node, 0);
  g_assert_cmpuint (n_slices, >, 6);
  g_assert_cmpuint (whole->len, ==, 6);
  g_assert_cmpuint (sliced->len, ==, whole->len);
  for (guint i = 0; i < whole->len; i++)
    g_assert_true (orr_problem_equal (whole->pdata[i], sliced->pdata[i]));
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/check/cases", test_cases);
  g_test_add_func ("/check/missing-field", test_missing_field);
  g_test_add_func ("/check/quiet-without-a-log", test_quiet_without_a_log);
  g_test_add_func ("/check/slices", test_slices);
  return g_test_run ();
}
