#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "project/orr-check-frame.h"

static void
test_bindings_that_turn_infinite (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  const char *const values[] = { "2", "0", "4" };

  orr_test_log (log, 'I', 0, "top(01)", NULL, NULL, "tank(02)");
  for (int i = 0; i < 3; i++)
    orr_test_log (log, 'Y', 1000 * (i + 1), "tank(02)", "level", values[i], "top(01)");
  project =
      orr_test_open (log->str, "<model name='tank'><binding property='height' expression='1 / out.level'/>"
                               "<binding property='color' expression='1 / out.level'/></model>");
  for (int second = 0; second <= 3; second++)
    {
      g_autoptr (GPtrArray) problems = NULL;

      orr_test_seek (project, 1000 * second);
      problems = orr_check_frame (project);
      g_assert_cmpuint (problems->len, ==, second == 2);
      if (problems->len > 0)
        g_assert_true (g_pattern_match_simple ("*tank: *1 / out.level*Division by zero*",
                                               ((const OrrProblem *) problems->pdata[0])->message));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/check-frame/bindings-that-turn-infinite", test_bindings_that_turn_infinite);
  return g_test_run ();
}
