#include "orr-test-scene.h"

#define MODEL(parts)                                                                                         \
  "<model name='m'><port name='go'/><variable name='n'/><variable name='x' type='real'/>" parts "</model>"
#define DEFINITION(parts)                                                                                    \
  "<model name='d' id='d' definition='true'><parameter name='k' id='k' type='integer'/>" parts "</model>"

/* Each has one problem, on a node of that type; or none. */
static const struct
{
  const char *elements, *words, *type, *property;
} cases[] = {
  { MODEL (
      "<state name='a'/><state name='b' entry='n = uniform_int(1, 2)'/><transition from='a' to='b' on='input' port='GO' into='n'/>") },
  { MODEL ("<transition guard='n + 1'/>"), "a boolean is needed", "transition", "guard" },
  { MODEL ("<transition guard='destroy(self)'/>"), "belongs in an action", "transition", "guard" },
  { MODEL ("<transition after='-2s'/>"), "negative delay", "transition", "after" },
  { MODEL ("<transition action='n += 1'/>"), "again and again", "transition", "after" },
  { MODEL ("<transition on='input' port='og'/>"), "no input “og”", "transition", "port" },
  { MODEL ("<transition on='input' into='n + 1'/>"), "Name a variable", "transition", "into" },
  { MODEL ("<transition on='input'/><transition on='input' port='go'/>"), "never taken", "transition" },
  { MODEL ("<transition on='input' guard='value > 1'/><transition on='input' port='go'/>") },
  { MODEL ("<transition on='send'/>"), "has no channel", "transition", "channel" },
  { "<channel name='c' id='c'/>" MODEL ("<transition on='send' channel='c'/>"), "nothing receives",
    "transition", "channel" },
  { "<model name='o'><channel name='c' id='c'/><transition on='send' channel='c'/></model>" MODEL (
        "<transition on='receive' channel='c'/>"),
    "held neither", "transition", "channel" },
  { "<channel name='c' count='1.5'/>", "An integer is needed", "channel", "count" },
  { MODEL ("<state name='a'/><state name='b'/><transition from='b' to='a' after='1'/>"),
    "no transitions lead there", "state" },
  { MODEL ("<state name='a' entry='x = normal(0, 1)'/>"), "only in a run", "state", "entry" },
  { MODEL ("<state name='a'/><rule to='a'/><flow of='x'/>"), "ignores its rules", "rule" },
  { MODEL ("<port name='done' direction='output'/><transition after='1' action='out.done = 1'/>"),
    "“done” is not coupled", "port" },
  { MODEL ("<flow of='position.z' rate='x'/>") },
  { MODEL ("<flow/>"), "not filled in", "flow", "of" },
  { MODEL ("<flow of='n'/>"), "real number or a vector", "flow", "of" },
  { MODEL ("<flow of='position' rate='1'/>"), "a vector is needed", "flow", "rate" },
  { MODEL ("<flow of='x' rate='normal(0, 1)'/>"), "cannot be drawn", "flow", "rate" },
  { MODEL ("<controller name='c' drives='joint'/>"), "not filled in", "controller", "joint" },
  { MODEL ("<joint name='j' low='2' high='1'/>"), "above its upper limit", "joint", "low" },
  { MODEL ("<joint name='x'/>"), "two of its parts", "joint", "name" },
  { MODEL ("<key key='w' port='up'/>"), "no input “up”", "key", "port" },
  { MODEL ("") "<result name='r' expression='m.y'/>", "has no “y”", "result", "expression" },
  { MODEL ("") "<result name='r' expression='m.position'/>", "has to be a number", "result", "expression" },
  { MODEL ("") "<breakpoint condition='m.n'/>", "a boolean is needed", "breakpoint", "condition" },
  { "<parameter name='p' value='q'/>", "no “q”", "parameter", "value" },
  { "<parameter name='p' value='2'/><requirement that='p > 3' message='{p} is too few'/>", "2 is too few",
    "requirement", "that" },
  { "<model name='m' count='-1'/>", "from 0 up", "model", "count" },
  { DEFINITION ("<model name='inner' instance-of='d'/>"), "contain itself", "model", "instance-of" },
  { DEFINITION ("<model name='inner' instance-of='d'/>") "<model name='i' instance-of='d'/>",
    "contain itself", "model", "instance-of" },
  { DEFINITION (
      "") "<model name='i' instance-of='d' count='2'><override parameter='k' value='index'/></model>" },
  { DEFINITION ("") "<model name='i' instance-of='d'><override parameter='k' value='0.5'/></model>",
    "integer", "override", "value" },
  { DEFINITION ("") "<model name='i'><override parameter='k' value='1'/></model>", "no instance",
    "override" },
  { DEFINITION ("") "<model name='i' instance-of='d'><variable name='v'/></model>", "its own are not used",
    "variable" },
};

static void
test_cases (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open_scene (cases[i].elements);
      g_autoptr (GPtrArray) problems = orr_project_list_problems (project);
      const OrrProblem *problem = problems->len > 0 ? problems->pdata[problems->len - 1] : NULL;

      if (problems->len != (cases[i].words != NULL) ||
          (problem && !strstr (problem->message, cases[i].words)))
        {
          g_test_fail_printf ("%s", cases[i].elements);
          g_printerr ("%s: %u problems: %s\n", cases[i].elements, problems->len,
                      problem ? problem->message : "");
        }
      else if (problem)
        {
          g_assert_cmpstr (
              orr_document_lookup (orr_project_get_document (project), problem->node)->type->name, ==,
              cases[i].type);
          g_assert_cmpstr (problem->property, ==, cases[i].property);
        }
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/check-behavior/cases", test_cases);
  return g_test_run ();
}
