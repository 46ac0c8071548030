#include "model/orr-edit.h"
#include "orr-test-scene.h"

#define STATES "<state name='a'/><state name='b'/><state name='c'/>"

/* The lamp outputs each of @values, a second apart from 1 s on. */
static OrrProject *
open_lamp (const char *rules, const char *const *values)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autofree char *scene =
      g_strconcat ("<model name='top'><model name='lamp'>" STATES, rules, "</model></model>", NULL);

  orr_test_log (log, 'I', 0, "top(01)", NULL, NULL, "lamp(02)");
  for (int i = 0; values[i]; i++)
    orr_test_log (log, 'Y', 1000 * (i + 1), "lamp(02)", "out", values[i], "top(01)");
  return orr_test_open (log->str, scene);
}

/* @states has a letter for each second, from 0. */
static void
assert_history (OrrProject *project, const char *model, guint32 cell, const char *states)
{
  g_autoptr (GString) seen = g_string_new (NULL);

  for (int i = 0; states[i]; i++)
    {
      orr_test_seek (project, 1000 * i);
      g_string_append (seen, orr_test_get_state (project, model, cell));
    }
  g_assert_cmpstr (seen->str, ==, states);
}

static void
test_value_rules (void)
{
  static const char *const values[] = { "1.00000", "2.00000", "3.00000", "?", "-0.00000", "[2, 7]", NULL };
  static const struct
  {
    const char *rule, *states;
  } cases[] = {
    { "", "abbbbbb" },
    { "match='equals' value='2'", "aabaaab" },
    { "match='equals' value=' 2.0 '", "aabaaab" },
    { "match='equals' value='0'", "aaaaaba" },
    { "match='equals' value='?'", "aaaabaa" },
    { "match='equals' value='[2,7]'", "aaaaaab" },
    { "match='equals' value='7' element='1'", "aaaaaab" },
    { "match='equals' value='7' element='5'", "aaaaaaa" },
    { "match='equals' value='two'", "aaaaaaa" },
    { "match='range' above='1' below='3'", "aabaaab" },
    { "match='range' above='-1' below='1'", "aaaaaba" },
    { "match='range' above='3' below='1'", "aaaaaaa" },
    { "port='OUT' direction='output'", "abbbbbb" },
    { "port='out' direction='input'", "aaaaaaa" },
    { "port='in'", "aaaaaaa" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *rules = g_strdup_printf ("<rule to='b' %s/><rule to='a'/>", cases[i].rule);
      g_autoptr (OrrProject) project = open_lamp (rules, values);

      g_test_message ("%s", cases[i].rule);
      assert_history (project, "lamp", ORR_NONE, cases[i].states);
    }
}

static void
test_precedence (void)
{
  g_autoptr (OrrProject) project = open_lamp ("<rule to='a'/><rule from='a' to='b'/><rule from='a' to='c'/>",
                                              (const char *[]){ "1", "1", "1", NULL });
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *last = orr_node_get_child (orr_test_find (document, "lamp"), 5);

  assert_history (project, "lamp", ORR_NONE, "abab");
  g_assert_cmpuint (orr_visual_count_firings (orr_project_get_visual (project), last), ==, 0);
  orr_edit_reorder (document, last, -1);
  assert_history (project, "lamp", ORR_NONE, "acac");
  orr_document_undo (document);
  orr_edit_set (document, last->parent, "initial", (OrrDatum){ .id = orr_test_find (document, "c")->id },
                FALSE);
  assert_history (project, "lamp", ORR_NONE, "caba");
}

/* Few states are searched and many are indexed. Only the fifth has an expression. */
static void
test_rings_of_states (void)
{
  static const char *const values[] = { "1", "1", "1", "1", "1", NULL };

  for (int n_states = 4; n_states <= 26; n_states++)
    {
      g_autoptr (GString) parts = g_string_new (NULL);
      g_autoptr (OrrProject) project = NULL;
      char last = (char) ('a' + n_states - 1);

      for (char name = 'd'; name <= last; name++)
        g_string_append_printf (parts, "<state name='%c'%s/>", name, name == 'e' ? " label='{time}'" : "");
      g_string_append_printf (parts, "<rule from='a' to='%c'/>", last);
      for (char name = 'b'; name <= last; name++)
        g_string_append_printf (parts, "<rule from='%c' to='%c'/>", name, name - 1);
      project = open_lamp (parts->str, values);
      for (int i = 0; i <= 5; i++)
        {
          orr_test_seek (project, 1000 * i);
          g_assert_cmpint (*orr_test_get_state (project, "lamp", ORR_NONE), ==,
                           'a' + (2 * n_states - i) % n_states);
        }
    }
}

static void
test_animations (void)
{
  /* The run lasts 3 s and plays for 30, so a length of 5 is half a simulated second. */
  g_autoptr (OrrProject) project = open_lamp (
      "<rule to='b'/><animation from='a' text='{model} {port} {value} {x}' length='5' start='0 0 1' end='4 0 1'/>"
      "<animation from='b' length='15'/>",
      (const char *[]){ "697.00000", "2.50000", "?", NULL });
  double x[2];

  orr_assert_labels (orr_test_seek (project, 999), ORR_LABEL_ANIMATION, "");
  for (int i = 0; i < 2; i++)
    {
      const OrrFrame *frame = orr_test_seek (project, 1000 + 250 * i);

      orr_assert_labels (frame, ORR_LABEL_ANIMATION, "lamp out 697 {x}");
      x[i] = NAN;
      for (guint n = 0; n < orr_frame_get_labels (frame)->len; n++)
        if (g_array_index (orr_frame_get_labels (frame), OrrLabel, n).kind == ORR_LABEL_ANIMATION)
          x[i] = g_array_index (orr_frame_get_labels (frame), OrrLabel, n).position.x;
    }
  g_assert_cmpfloat_with_epsilon (x[1] - x[0], 2, 1e-9);
  orr_assert_labels (orr_test_seek (project, 1501), ORR_LABEL_ANIMATION, "");
  orr_assert_labels (orr_test_seek (project, 3000), ORR_LABEL_ANIMATION, "2.5|?");
}

static void
test_source_and_destination (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;

#define BOTH_WAYS STATES "<rule to='b' direction='input'/><rule to='c' direction='output'/>"
  orr_test_log (log, 'I', 0, "Root(00)", NULL, NULL, "top(01)");
  orr_test_log (log, 'Y', 1000, "button(02)", "out", "1", "top(01)");
  orr_test_log (log, 'X', 2000, "top(01)", "in", "1", "lamp(03)");
  orr_test_log (log, 'D', 3000, "lamp(03)", NULL, "...", "top(01)");
  project =
      orr_test_open (log->str, "<model name='top'>" BOTH_WAYS "<model name='button'>" BOTH_WAYS "</model>"
                               "<model name='Light' logged-as='LAMP'>" BOTH_WAYS "</model></model>");
  assert_history (project, "button", ORR_NONE, "accc");
  assert_history (project, "top", ORR_NONE, "abcc");
  assert_history (project, "Light", ORR_NONE, "aabb");
}

static void
test_cells_keep_their_own_states (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;

  g_free (orr_test_write (
      "run.ma",
      "[top]\ncomponents : g\n[g]\ntype : cell\ndim : (1,3)\ninitialValue : 0\ninitialRowValue : 0 001\n",
      -1));
  orr_test_log (log, 'I', 0, "top(01)", NULL, NULL, "g(02)");
  orr_test_log (log, 'Y', 1000, "g(0,0)(03)", "out", "1", "g(02)");
  orr_test_log (log, 'X', 1000, "g(02)", "neighborchange", "1", "g(0,1)(04)");
  orr_test_log (log, 'Y', 2000, "g(0,2)(05)", "out", "1", "g(02)");
  orr_test_log (log, 'Y', 3000, "g(0,0)(03)", "out", "1", "g(02)");
  project = orr_test_open (
      log->str,
      "<model name='top'><cell-space name='g'>" STATES
      "<rule from='a' to='b' match='equals' value='1'/><rule from='b' to='c'/></cell-space></model>");
  assert_history (project, "g", orr_test_find_cell (project, "g", 0, 0, 0), "abbc");
  assert_history (project, "g", orr_test_find_cell (project, "g", 0, 1, 0), "aaaa");
  assert_history (project, "g", orr_test_find_cell (project, "g", 0, 2, 0), "bbcc");
}

static void
test_couplings_are_heard (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  OrrDocument *document;

  orr_test_log (log, 'I', 0, "top(01)", NULL, NULL, "button(02)");
  for (int i = 1; i <= 3; i++)
    orr_test_log (log, 'Y', 1000 * i, "button(02)", "out", i % 2 ? "1" : "0", "top(01)");
  project = orr_test_open (
      log->str, "<model name='top'><model name='button'/>"
                "<coupling from='button' from-port='out' to='room' to-port='mains'/>"
                "<model name='room'><port name='mains' direction='input'/>"
                "<coupling from-port='mains' to='lamp' to-port='switch'/>"
                "<model name='lamp'><port name='switch' direction='input'/>" STATES
                "<rule to='b' port='switch' direction='input' match='equals' value='1'/>"
                "<rule to='c' match='expression' expression='port == \"switch\" &amp;&amp; in.switch == 0'/>"
                "</model></model></model>");
  document = orr_project_get_document (project);
  assert_history (project, "lamp", ORR_NONE, "abcb");

  orr_document_begin (document, "Uncouple", ORR_ORIGIN_USER);
  orr_document_remove (document, orr_node_find_child (orr_test_find (document, "top"), &orr_coupling_type));
  orr_document_commit (document);
  assert_history (project, "lamp", ORR_NONE, "aaaa");
  orr_document_undo (document);
  assert_history (project, "lamp", ORR_NONE, "abcb");
}

static void
test_atm_example (void)
{
  static const struct
  {
    int ms;
    const char *reader, *top, *text;
  } moments[] = {
    { 2999, "idle", "vacant", "" },
    { 3000, "card in", "customer in system", "Card Inserted" },
    { 12000, "card read", "customer in system", "" },
    { 21000, "ejecting", "customer in system", "" },
    { 25000, "idle", "vacant", "$200 paid" },
    { 41000, "card read", "customer in system", "Wrong PIN" },
    { 82000, "card read", "customer in system", "$500 is too much" },
  };
  g_autoptr (OrrProject) project = orr_test_open_example ("atm-log");

  for (guint i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      orr_assert_labels (orr_test_seek (project, moments[i].ms), ORR_LABEL_ANIMATION, moments[i].text);
      g_assert_cmpstr (orr_test_get_state (project, "cardreader", ORR_NONE), ==, moments[i].reader);
      g_assert_cmpstr (orr_test_get_state (project, "top", ORR_NONE), ==, moments[i].top);
    }
}

/* Where a ball is after @distance, between walls at 0 and @last. */
static guint32
fold (int distance, int last)
{
  return (guint32) (last - ABS (ABS (distance) % (2 * last) - last));
}

static void
test_bouncing_ball_example (void)
{
  static const int balls[][4] = { { 2, 3, 1, 1 }, { 11, 9, -1, 1 }, { 5, 16, 1, -1 } };
  g_autoptr (OrrProject) project = orr_test_open_example ("bouncing-ball-log");

  for (int step = 0; step <= 42; step++)
    {
      const GArray *spheres = orr_frame_get_batch (orr_test_seek (project, 100 * step), ORR_MESH_SPHERE);

      g_assert_cmpuint (spheres->len, ==, 3);
      for (int i = 0; i < 3; i++)
        {
          guint32 cell = orr_test_find_cell (project, "court", fold (balls[i][0] + step * balls[i][2], 14),
                                             fold (balls[i][1] + step * balls[i][3], 19), 0);

          g_assert_true (g_str_has_prefix (orr_test_get_state (project, "court", cell), "heading"));
        }
    }
}

/* Its states and its value looks say the same, which the legend says once. */
static void
test_balls_before_a_run (void)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("bouncing-ball");
  const GPtrArray *legends;

  g_assert_cmpuint (orr_frame_get_batch (orr_project_get_frame (project), ORR_MESH_SPHERE)->len, ==, 3);
  legends = orr_project_get_stage (project)->legends;
  g_assert_cmpuint (((OrrLegend *) legends->pdata[0])->entries->len, ==, 5);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/rules/value-rules", test_value_rules);
  g_test_add_func ("/rules/precedence", test_precedence);
  g_test_add_func ("/rules/rings-of-states", test_rings_of_states);
  g_test_add_func ("/rules/animations", test_animations);
  g_test_add_func ("/rules/source-and-destination", test_source_and_destination);
  g_test_add_func ("/rules/cells-keep-their-own-states", test_cells_keep_their_own_states);
  g_test_add_func ("/rules/couplings-are-heard", test_couplings_are_heard);
  g_test_add_func ("/rules/atm-example", test_atm_example);
  g_test_add_func ("/rules/bouncing-ball-example", test_bouncing_ball_example);
  g_test_add_func ("/rules/balls-before-a-run", test_balls_before_a_run);
  return g_test_run ();
}
