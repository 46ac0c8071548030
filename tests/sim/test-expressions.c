/* The language of behaviour, in a run and over its recording. */

#include "expr/orr-expr-complete.h"
#include "model/orr-results.h"
#include "sim-fixture.h"
#include "trace/orr-observer.h"

#define SCENE                                                                                                                       \
  "<parameter name='gap' value='2.5'/><channel name='c' id='c'/>"                                                                   \
  "<model name='part' definition='true'><parameter name='mass' value='2 * gap'/>" INTEGER (                                         \
      "stage") "</model>"                                                                                                           \
               "<model name='m' id='m' position='1 0 0' rotation='0 0 90' shape='box'>" OUT ("o") INTEGER (                         \
                   "n") VARIABLE ("x", "real") VARIABLE ("v", "vector") VARIABLE ("q", "array")                                     \
                   VARIABLE ("r", "record") VARIABLE ("held", "model") VARIABLE (                                                   \
                       "t", "text") "<point name='tip' position='0 2 0'/>" STATE ("before")                                         \
                       STATE (                                                                                                      \
                           "after") "<transition from='before' to='after' after='1s' action='%s'/>"                                 \
                                    "<model name='row' count='3' spacing='1 0 0'><variable name='k' initial='10 * index'/></model>" \
                                    "<model name='arm'><joint name='lift' kind='prismatic' value='0.5'/></model>"                   \
                                    "<model name='ear' id='ear'>" IN ("i") STATE ("deaf") STATE (                                   \
                                        "heard") "<transition to='heard' on='input'/></model>"                                      \
                                                 "</model><coupling from='m' from-port='o' to='ear' to-port='i'/>"

static Run
act (const char *action)
{
  g_autofree char *escaped = g_markup_escape_text (action, -1);
  g_autofree char *scene = g_strdup_printf (SCENE, escaped);
  Run run = run_try (scene, (OrrSimOptions){ ORR_RECORD_ALL });

  if (run.sim)
    run_until (&run, 3);
  return run;
}

static char *
show (OrrExprValue value)
{
  GString *text = g_string_new (NULL);

  orr_expr_append (text, value, ORR_EXPR_PLAIN);
  return g_string_free (text, FALSE);
}

static char *
observe (Run *run, const char *path, const char *source, double seconds, OrrObservation *observation)
{
  g_autoptr (OrrTrace) trace = orr_sim_snapshot (run->sim);
  g_autoptr (OrrValues) values = orr_values_new (trace);
  g_autoptr (OrrObserver) observer = orr_observer_new (run->document);
  OrrPlayhead playhead = orr_trace_locate_time (trace, (OrrTime) (seconds * ORR_SECOND));
  guint32 entity = *path ? run_find (run, path) : 0;
  const OrrExpr *expr = orr_observer_compile (
      observer, orr_population_get (orr_sim_get_population (run->sim), entity)->node, source);
  OrrMoment moment = { trace, values, playhead.time };
  g_auto (OrrArena) arena = { 0 };

  g_assert_cmpstr (expr->fault, ==, NULL);
  orr_values_seek (values, trace, playhead.row);
  return show (orr_observer_name_models (
      observer, moment, orr_observer_evaluate (observer, expr, moment, entity, observation, &arena), &arena));
}

static void
test_values (void)
{
  static const char *const cases[][3] = {
    { "r = {a: 1, b: {c: [2, 3]}}; r.b.c[1] += 4; r.d = 'new'", "r", "{a: 1, b: {c: [2, 7]}, d: new}" },
    { "r = {a: 1, b: 2}", "[r == {b: 2, a: 1}, r == {a: 1}, r.c ?? 9, defined(r.c)]",
      "[true, false, 9, false]" },
    { "q = append(append(q, {w: 2}), {w: 5}); q[0].w *= 3", "[q.w, sum(q.w), mean(q.w)]",
      "[[6, 5], 11, 5.5]" },
    { "q = [1, 2, 3]; n = first(q); q = insert(rest(q), 2, last(q) + 1)", "[n, q, find(q, 3), find(q, 9)]",
      "[1, [2, 3, 4], 1, -1]" },
    { "q = repeat(0, 3); q[-1] = 7; x = 1 / n ?? 0.5", "[q, x]", "[[0, 0, 7], 0.5]" },
    { "v = rotate((2, 0, 1), (0, 0, 5), 90)", "distance(v, (0, 2, 1)) < 1e-12", "true" },
    { "row[1].k += 1; row[-1].k = 5; self.row[0].k -= 2", "[row.k, len(row), row[2].index, scene.m.row[1].k]",
      "[[-2, 11, 5], 3, 2, 11]" },
    { "held = create(part); held.stage += 2; t = text(held)",
      "[held.stage, held.mass, t, held.name, exists(held)]", "[2, 5, part#1, part#1, true]" },
    { "q = [create(part), create(part)]; q[1].stage = 4; r = {p: q[0]}; r.p.stage = 1", "q.stage", "[1, 4]" },
    { "held = create(part); destroy(held); q = [create(part)]",
      "[exists(held), held.stage ?? -1, held == q[0], exists(q[0])]", "[false, -1, false, true]" },
    { "held = create(part, arm)", "[held.parent == arm, where(held).z]", "[true, 0.5]" },
    { "position.z = 2; arm.lift += 1",
      "[round(where(self, tip).x), where(arm).z, round(where(row[2]).y), round(local(self, (1, 4, 2)).x)]",
      "[-1, 3.5, 2, 4]" },
    { "out.o = {id: 3}", "[ear.state == heard, ear.state == 'deaf', state, since, time, gap]",
      "[true, false, after, 2, 3, 2.5]" },
    { "n = uniform_int(4, 4); t = choice(['a', 'b', 'c'], [0, 2, 0]); if chance(1) { x = 1 }", "[n, t, x]",
      "[4, b, 1]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Run) run = act (cases[i][0]);
      g_auto (OrrArena) arena = { 0 };
      g_autoptr (GError) error = NULL;
      g_autofree char *live = NULL;
      g_autofree char *recorded = NULL;
      OrrExprValue value;

      g_assert_cmpstr (run.sim ? NULL : ((OrrProblem *) run.problems->pdata[0])->message, ==, NULL);
      assert_ending (&run, ORR_ENDING_QUIET);
      orr_sim_evaluate (run.sim, run_find (&run, "m"), cases[i][1], &arena, &value, &error);
      g_assert_no_error (error);
      g_assert_cmpstr (live = show (value), ==, cases[i][2]);
      g_assert_cmpstr (recorded = observe (&run, "m", cases[i][1], 3, NULL), ==, cases[i][2]);
    }
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "x = 3 / n", "Division by zero in 3 / 0" },
    { "n = 3 % n", "Division by zero" },
    { "v = v / 0", "Division by zero" },
    { "n = 9223372036854775807; n += 1", "Overflow" },
    { "x = 1e308 * 10", "Overflow" },
    { "x = exp(1000)", "exp(1000) is infinite" },
    { "x = inf - inf", "NaN" },
    { "x = sqrt(-1)", "sqrt(-1) is not a number" },
    { "x = (-8) ^ 0.5", "NaN" },
    { "q = [1]; n = q[1]", "index 1 is out of range: there is 1 item" },
    { "q[0] = 1", "out of range" },
    { "q = remove(q, 0)", "out of range" },
    { "n = row[3].k", "there are 3 items" },
    { "n = self.row[3].k", "there are 3 items" },
    { "n = first(q)", "empty array" },
    { "n = r.size", "no “size” in {}" },
    { "r = {a: 'x'}; n = r.a", "“n” is an integer, and cannot be set to \"x\"" },
    { "r = {a: 'x'}; n = r.a + 1", "no way to work out \"x\" + 1" },
    { "held.stage = 1", "no “stage” in undefined" },
    { "destroy(held)", "cannot take undefined" },

    { "position.x = inf", "cannot have inf" },
    { "x = exponential(-2)", "exponential(-2) has no value: the mean cannot be negative" },
    { "n = choice([1, 2], [1])", "a weight for each item" },
    { "q = repeat(0, 65536); q = append(q, 1)", "more than 65536 items" },
    { "x = (1 / n ?? 2) / n", "Division by zero in 2 / 0" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *action = g_strconcat (cases[i][0], "; out.o = 1", NULL);
      g_auto (Run) run = act (action);
      g_autofree char *sent = NULL;

      g_assert_cmpstr (run.sim ? NULL : ((OrrProblem *) run.problems->pdata[0])->message, ==, NULL);
      assert_says (orr_sim_get_ending (run.sim)->message, cases[i][1]);
      g_assert_cmpstr (sent = observe (&run, "m", "out.o", 1, NULL), ==, "?");
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "out.oo = 1", "no “out.oo”" },
    { "n = row[0].kk", "has no “kk”" },
    { "n = arm.lft", "did you mean “lift”" },
    { "gap = 1", "Only a variable" },
    { "ear.state = heard", "Only a variable" },
    { "row.k = 1", "one model" },
    { "append(q, 1)", "only gives a value" },
    { "held = part", "create(part)" },
    { "held = create(prt)", "did you mean “part”" },
    { "move(arm, 1)", "no controller “arm”" },
    { "r = {a: 1, a: 2}", "already" },
    { "if ear.state == after { n = 1 }", "Cannot compare" },
    { "if ear.state == 'herd' { n = 1 }", "Cannot compare" },
    { "n = row[0].k / 2", "An integer is needed" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Run) run = act (cases[i][0]);

      g_assert_null (run.sim);
      assert_says (((OrrProblem *) run.problems->pdata[0])->message, cases[i][1]);
    }
}

static void
test_looking_back (void)
{
  g_auto (Run) run = act ("held = create(part); out.o = 7; glide(arm, (4, 0, 0), 1s)");
  g_autoptr (GArray) entities = g_array_new (FALSE, FALSE, sizeof (guint32));
  OrrObservation moving = { entities }, still = { 0 };
  g_autofree char *before = observe (&run, "", "[m.held, m.state, m.ear.state, m.row[1].k]", 0.5, NULL);
  g_autofree char *arrived = observe (&run, "ear", "[in.i, value, port, parent.held]", 1, NULL);
  g_autofree char *midway = observe (&run, "m", "arm.position.x", 1.25, &moving);
  g_autofree char *later = observe (&run, "m", "arm.position.x", 2.5, &still);

  g_assert_cmpstr (before, ==, "[?, before, deaf, 10]");
  g_assert_cmpstr (arrived, ==, "[7, 7, i, part#1]");
  g_assert_cmpstr (midway, ==, "1");
  g_assert_cmpstr (later, ==, "4");
  g_assert_true (moving.moves && !still.moves);
  g_assert_cmpuint (g_array_index (entities, guint32, entities->len - 1), ==, run_find (&run, "arm"));
}

static void
test_completion (void)
{
  static const char *const cases[][2] = {
    { "row[n + 1].", "k" },
    { "scene.m.arm.li", "lift" },
    { "if ear.state == ", "deaf" },
    { "held = create(", "part" },
    { "n = ga", "gap" },
    { "held.po", "position" },
    { "x = where(arm).", "x" },
    { "out.", "o" },
    { "x = expo", "exponential(" },
    { "n = ro", "rotation" },
  };
  g_auto (Run) run = act ("");
  const OrrNode *model = orr_population_get (orr_sim_get_population (run.sim), run_find (&run, "m"))->node;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrExprScope) scope = orr_names_make_scope (run.document, model);
      OrrExprRange range;
      g_autoptr (GArray) found = orr_expr_complete (cases[i][0], ORR_SYNTAX_STATEMENTS, scope, NULL,
                                                    (guint) strlen (cases[i][0]), &range);

      g_assert_cmpstr (found->len > 0 ? g_array_index (found, OrrCompletion, 0).text : NULL, ==, cases[i][1]);
    }
}

/* Whatever is typed is refused, runs, or stops with a fault that names the model. */
static void
test_nonsense (void)
{
  static const char *const places[] = { "n",    "x",     "v",      "q",        "r",
                                        "held", "t",     "out.o",  "position", "row[n]",
                                        "self", "value", "parent", "scene.m",  "arm" };
  static const char *const parts[] = { "",   "",       "",     ".x",      "[0]",   "[n]",      ".k",
                                       ".a", ".stage", ".row", ".parent", ".held", ".position" };
  static const char *const forms[] = {
    "%s",  "%s",       "[%s]",      "{a: %s}", "first(%s)", "(%s ?? 1)", "create(part, %s)",
    "-%s", "text(%s)", "where(%s)", "%s + 1",  "choice(%s)"
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  guint n_run = 0;

#define PICK(list) list[g_rand_int_range (random, 0, G_N_ELEMENTS (list))]
  for (guint i = 0; i < 1500; i++)
    {
      g_autoptr (GString) source = g_string_new (PICK (places));
      g_autoptr (GString) action = g_string_new ("held = create(part); q = [held, 2]; r = {a: self}; ");
      g_auto (Run) run = { 0 };

      g_string_append (source, PICK (parts));
      g_string_append (action, PICK (places));
      g_string_append (action, PICK (parts));
      g_string_append (action, i % 4 ? "" : PICK (parts));
      g_string_append (action, i % 3 ? " = " : " += ");
      g_string_append_printf (action, PICK (forms), source->str);
      run = act (action->str);
      n_run += run.sim != NULL;
      if (run.sim && orr_sim_get_ending (run.sim)->kind != ORR_ENDING_QUIET)
        assert_says (orr_sim_get_ending (run.sim)->message, "m");
    }
  g_assert_cmpuint (n_run, >, 100);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/expressions/values", test_values);
  g_test_add_func ("/expressions/faults", test_faults);
  g_test_add_func ("/expressions/refusals", test_refusals);
  g_test_add_func ("/expressions/looking-back", test_looking_back);
  g_test_add_func ("/expressions/completion", test_completion);
  g_test_add_func ("/expressions/nonsense", test_nonsense);
  return g_test_run ();
}
