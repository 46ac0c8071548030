#include "model/orr-edit.h"
#include "model/orr-expression-edit.h"
#include "model/orr-rule-label.h"
#include "orr-test-scene.h"
#include "scene/orr-stance.h"
#include "visual/orr-visual-scope.h"

/* The till takes in 3, 5 and 2 at 1, 3 and 5 s, and puts out ten times that a second later. */
static OrrProject *
open_till (const char *attributes, const char *parts)
{
  static const char *const values[][2] = { { "3", "30" }, { "5", "50" }, { "2", "20" } };
  g_autoptr (GString) log = g_string_new (NULL);
  g_autofree char *scene =
      g_strdup_printf ("<model name='top'><model name='till' %s>%s</model></model>", attributes, parts);

  orr_test_log (log, 'I', 0, "top(01)", NULL, NULL, "till(02)");
  for (int i = 0; i < 3; i++)
    {
      orr_test_log (log, 'X', 1000 + 2000 * i, "top(01)", "job", values[i][0], "till(02)");
      orr_test_log (log, 'Y', 2000 + 2000 * i, "till(02)", "done", values[i][1], "top(01)");
    }
  return orr_test_open (log->str, scene);
}

static const char *
get_caption (OrrProject *project, const char *name, int ms)
{
  const OrrFrame *frame = orr_test_seek (project, ms);

  for (guint i = 0; i < orr_frame_get_labels (frame)->len; i++)
    if (g_str_equal (g_array_index (orr_frame_get_labels (frame), OrrLabel, i).text, name))
      return g_array_index (orr_frame_get_labels (frame), OrrLabel, i).detail;
  return NULL;
}

/* @captions has one for each second, with bars between. They are looked at from the last to the first. */
static void
assert_captions (OrrProject *project, const char *captions)
{
  g_auto (GStrv) expected = g_strsplit (captions, "|", -1);

  for (int i = (int) g_strv_length (expected); i-- > 0;)
    g_assert_cmpstr (get_caption (project, "till", 1000 * i), ==, expected[i]);
}

static void
test_actions (void)
{
  g_autoptr (OrrProject) project = open_till (
      "label='{state} {trail} {total}'",
      "<variable name='trail' type='text'/><variable name='total' initial='100'/>"
      "<state name='a' entry='trail += \"A\"' exit='trail += \"a\"'/><state name='b' entry='trail += \"B\"' exit='total += round(since)'/>"
      "<rule from='a' to='b' port='job' match='expression' expression='value &gt; 2' action='trail += \"-\"'/>"
      "<rule from='b' to='b' port='job' action='total += value'/>"
      "<rule from='b' to='a' port='done' match='expression' expression='in.job == 5'/>");

  assert_captions (project, "a A 100|b Aa-B 100|b Aa-B 100|b Aa-BB 107|a Aa-BBA 110|a Aa-BBA 110");
}

static void
test_labels (void)
{
  g_autoptr (OrrProject) own = open_till ("label='{port} {value} {in.job ?? 0}/{out.done} {time}'", "");
  g_autoptr (OrrProject) stated =
      open_till ("", "<state name='a'/><state name='b' label='queue: {value}'/><rule to='b' port='job'/>");
  g_autoptr (OrrProject) animated =
      open_till ("", "<variable name='n'/><state name='a'/><rule to='a' port='job' action='n += 1'/>"
                     "<animation port='job' length='100' text='{model} {port} {value * 2} #{n}'/>");

  assert_captions (own, "? ? 0/? 0|job 3 3/? 1|done 30 3/30 2|job 5 5/30 3");
  assert_captions (stated, "a|queue: 3|queue: 3|queue: 5");
  orr_assert_labels (orr_test_seek (animated, 3000), ORR_LABEL_ANIMATION, "till job 10 #2|till job 6 #1");
}

static void
test_bindings (void)
{
  g_autoptr (OrrProject) project = open_till (
      "shape='box' position='0 7 0'",
      "<binding property='x' expression='in.job'/><binding property='heading' expression='out.done * 3'/>"
      "<binding property='height' expression='in.job / 2'/><binding property='color' expression='in.job' low='1' high='5'/>"
      "<binding property='visible' expression='in.job != 2'/><model name='rider' position='1 0 0'/>");
  guint32 till = orr_test_find_actor (project, "till"), rider = orr_test_find_actor (project, "rider");
  const OrrFrame *frame = orr_test_seek (project, 2000);
  OrrVec place = orr_frame_get_pose (frame, rider).position;

  g_assert_cmpfloat_with_epsilon (place.x, 3, 1e-9);
  g_assert_cmpfloat_with_epsilon (place.y, 8, 1e-9);
  g_assert_cmpfloat (orr_frame_get_stance (frame, till).body.max.z, ==, 1.5);
  g_assert_cmphex (orr_frame_get_stance (frame, till).color, ==, orr_color_scale (0.5));
  g_assert_cmpuint (orr_frame_pick (frame, (OrrRay){ { 3, 8, 9 }, { 0, 0, -1 } }).actor, ==, rider);
  orr_assert_labels (orr_test_seek (project, 5000), ORR_LABEL_MODEL, "");
  frame = orr_test_seek (project, 0);
  g_assert_cmpuint (orr_frame_pick (frame, (OrrRay){ { 1, 7, 9 }, { 0, 0, -1 } }).actor, ==, rider);
  g_assert_cmphex (orr_frame_get_stance (frame, till).color, ==, 0);
}

static void
test_cells (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  const OrrMachine *machine;

  for (int i = 0; i < 3000; i++)
    orr_test_log (log, 'Y', i, i % 3 ? "g(0,1)(04)" : "g(0,0)(03)", "out", i % 2 ? "[1, 5]" : "[0, 5]",
                  "g(02)");
  project = orr_test_open (
      log->str,
      "<cell-space name='g'><variable name='n' initial='cell[1] * 10000'/><state name='a'/>"
      "<rule to='a' match='expression' expression='value[0] == 1' action='n += value.y'/></cell-space>");
  machine = orr_visual_get_machine (orr_project_get_visual (project),
                                    orr_test_find (orr_project_get_document (project), "g")->id);
  for (guint rows = 3000; rows > 0; rows -= 600)
    for (guint32 column = 0; column < 2; column++)
      {
        g_autofree char *text = orr_machine_format_variable (machine, 0, (OrrPlayhead){ .row = rows },
                                                             orr_test_find_cell (project, "g", 0, column, 0));

        g_assert_cmpuint (g_ascii_strtoull (text, NULL, 10), ==,
                          column * 10000 + 5 * rows / 6 * (column + 1));
      }
}

static void
test_cadmium_fields (void)
{
  g_autoptr (OrrProject) project = orr_test_open (
      "00:00:00:000\nState for model till is packetNum: 0 & Queue Length: 1\n"
      "00:00:01:000\nState for model till is packetNum: 1 & Queue Length: 4\n"
      "00:00:02:000\nState for model till is packetNum: 2\n    Queue Length: 2\n",
      "<model name='till' label='{state} {state.packetNum} of {state.queue_length}'><state name='short'/><state name='long'/>"
      "<rule to='long' match='expression' expression='state.queue_length &gt; 3'/><rule to='short' port='state'/></model>");
  g_autoptr (OrrExprScope) scope = orr_visual_make_scope (
      orr_project_get_visual (project), orr_test_find (orr_project_get_document (project), "till"));

  assert_captions (project, "short 0 of 1|long 1 of 4|short 2 of 2");
  g_assert_nonnull (orr_expr_scope_find (scope, orr_expr_scope_find_group (scope, "state"), "Queue_Length"));
}

static void
test_faults (void)
{
  g_autoptr (OrrProject) project = open_till (
      "label='{state} {oops} {in.jbo ?? 1}'",
      "<state name='a' entry='n = ('/><state name='b'/><rule to='b' match='expression' expression='value + 1 == \"\"\"'/><binding expression='('/>");
  const OrrNode *till = orr_test_find (orr_project_get_document (project), "till");
  guint n_faulty = 0;

  assert_captions (project, "a {oops} 1|a {oops} 1|a {oops} 1");
  for (const OrrNode *node = till; node; node = orr_node_walk (node, till))
    {
      g_autoptr (GArray) faults = orr_visual_check_node (orr_project_get_visual (project), node);

      n_faulty += faults != NULL;
      if (node == till)
        g_assert_true (faults && g_array_index (faults, OrrExpressionFault, 0).start == 9);
    }
  g_assert_cmpuint (n_faulty, ==, 4);
}

static void
set (OrrDocument *document, const char *node, const char *property, const char *text)
{
  orr_edit_set (document, orr_test_find (document, node), property, (OrrDatum){ .text = text }, FALSE);
}

static void
test_rename (void)
{
  g_autoptr (OrrProject) project = open_till (
      "label='n {n} {state == a} {mood}'",
      "<port name='job' direction='input'/><variable name='n'/><variable name='mood' type='enumeration' members='a, z'/><state name='a'/>"
      "<rule to='a' port='JOB' match='expression' expression='in.job &gt; n' action='n += 1; mood = a'/>");
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *till = orr_test_find (document, "till");
  g_autofree char *before = orr_test_dump (document);
  g_autoptr (GPtrArray) users = orr_expressions_list_users (document, orr_test_find (document, "job"));
  g_autofree char *label = NULL, *after = NULL;

  g_assert_cmpuint (users->len, ==, 1);
  set (document, "n", "name", "time");
  set (document, "a", "name", "at rest");
  set (document, "mood", "members", "calm, z");
  assert_captions (project, "n 0 true calm|n 1 true calm");
  set (document, "job", "name", "task");
  label = orr_rule_label_format (users->pdata[0]);
  g_assert_cmpstr (label, ==, "task: in.task > time2 / time2 += 1; mood = calm");
  g_assert_cmpstr (orr_node_get (till, "label")->text, ==, "n {time2} {state == `at rest`} {mood}");
  for (guint i = 0; i < 4; i++)
    orr_document_undo (document);
  after = orr_test_dump (document);
  g_assert_cmpstr (after, ==, before);
}

static void
assert_same_history (const OrrMachine *kept, const OrrMachine *fresh, OrrRow row)
{
  g_assert_cmpint (kept == NULL, ==, fresh == NULL);
  if (!kept || !fresh)
    return;
  g_assert_cmpuint (orr_happenings_count (kept->takings, row), ==, fresh->takings->len);
  for (guint i = 0; i < fresh->takings->len; i++)
    g_assert_cmpmem (orr_happenings_get (kept->takings, i), sizeof (OrrHappening),
                     orr_happenings_get (fresh->takings, i), sizeof (OrrHappening));
  g_assert_cmpuint (orr_machine_count_variables (kept), ==, orr_machine_count_variables (fresh));
  for (guint i = 0; i < orr_machine_count_variables (kept); i++)
    {
      g_autofree char *a = orr_machine_format_variable (kept, i, (OrrPlayhead){ .row = row }, 0),
                      *b = orr_machine_format_variable (fresh, i, (OrrPlayhead){ .row = row }, 0);

      g_assert_cmpstr (a, ==, b);
    }
}

static void
edit_at_random (OrrDocument *document, const OrrNode *model, GRand *random)
{
  static const char *const labels[] = { "out.p == 1",           "value > count / count += 1",
                                        "in.p / count = value", "out.p",
                                        "model == 'm1'",        "" };
  const OrrNode *rule = orr_node_find_child (model, &orr_rule_type);
  int choice = g_rand_int_range (random, 0, 10);

  if (choice < 5 && rule)
    orr_rule_label_set (document, rule, labels[g_rand_int_range (random, 0, G_N_ELEMENTS (labels))]);
  else if (choice == 5)
    orr_edit_add_variable (document, model);
  else if (choice == 6 && model->children && model->children->len > 0)
    orr_edit_remove (document, orr_node_get_child (model, 0));
  else if (choice == 7)
    orr_edit_set (document, model, "logged-as", (OrrDatum){ .text = g_rand_boolean (random) ? "m0" : "gone" },
                  FALSE);
  else if (orr_document_get_undo_label (document))
    orr_document_undo (document);
}

/* However edits and advances are mixed, what is kept is what starting again would give. */
static void
test_following (void)
{
  static const char *const names[] = { "m0", "m1", "m2" }, *const logged[] = { "m0(02)", "m1(03)", "m2(04)" };
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GString) log = g_string_new (NULL), scene = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  OrrDocument *document;

  for (int i = 0; i < 300; i++)
    orr_test_log (log, 'Y', i, logged[i % 3], "p", &"210"[g_rand_int_range (random, 0, 3)], "top(01)");
  for (int i = 0; i < 3; i++)
    g_string_append_printf (
        scene, "<model name='m%d'><variable name='count'/><state name='s'/><rule to='s'/></model>", i);
  project = orr_test_open (log->str, scene->str);
  document = orr_project_get_document (project);
  for (int step = 0; step < 600; step++)
    {
      OrrRow row = (OrrRow) g_rand_int_range (random, 0, 301);
      OrrVisual *kept;
      g_autoptr (OrrVisual) fresh = NULL;

      edit_at_random (document, orr_test_find (document, names[g_rand_int_range (random, 0, 3)]), random);
      if (step % 40 == 39)
        while (orr_document_get_undo_label (document))
          orr_document_undo (document);
      kept = orr_project_get_visual (project);
      fresh = orr_visual_new (document, orr_project_get_trace (project),
                              orr_wiring_get_topology (orr_visual_get_wiring (kept)));
      orr_visual_advance (kept, row);
      orr_visual_advance (fresh, row);
      g_assert_cmpuint (orr_visual_get_row (kept), >=, row);
      for (int i = 0; i < 3; i++)
        assert_same_history (orr_visual_get_machine (kept, orr_test_find (document, names[i])->id),
                             orr_visual_get_machine (fresh, orr_test_find (document, names[i])->id), row);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/scripts/actions", test_actions);
  g_test_add_func ("/scripts/labels", test_labels);
  g_test_add_func ("/scripts/cells", test_cells);
  g_test_add_func ("/scripts/cadmium-fields", test_cadmium_fields);
  g_test_add_func ("/scripts/faults", test_faults);
  g_test_add_func ("/scripts/rename", test_rename);
  g_test_add_func ("/scripts/following", test_following);
  g_test_add_func ("/scripts/bindings", test_bindings);
  return g_test_run ();
}
