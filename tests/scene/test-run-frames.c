#include "orr-test-scene.h"
#include "project/orr-project-run.h"
#include "scene/orr-follow.h"
#include "scene/orr-stance.h"

/* A base that drives along X and carries an arm with two joints, all at steady rates. */
static const char arm[] =
    "<camera name='chase' follow='base'/>"
    "<model id='base' name='base' shape='box' position='1 2 0' rotation='0 0 30'><flow of='position' rate='(0.5, 0, 0)'/>"
    "  <model name='upper' shape='box' position='0 0 1' label='{turn:.0f}'>"
    "    <joint name='turn' axis='0 1 0' pivot='0.25 0 0' value='10'/><joint name='slide' kind='prismatic' axis='1 0 0'/>"
    "    <flow of='turn' rate='20'/><flow of='slide' rate='0.1'/>"
    "    <model name='tip' shape='sphere' position='2 0 0'/></model></model>";

/* Each second a part is made. The hand takes it half a second later, and it goes at 2.25 s of age. */
static const char works[] =
    "<model name='part' definition='true' shape='cone' position='0 5 0' label='age {age}'>"
    "  <variable name='age' type='integer'/><state id='raw' name='raw'/><state id='ripe' name='ripe' color='#ff0000'/>"
    "  <transition from='raw' to='ripe' after='0.5' action='attach(self, scene.hand); age += 1'/>"
    "  <transition from='ripe' after='1.75' action='destroy(self)'/>"
    "  <animation port='state' from='ripe' text='ripe at {age}' length='0.2'/></model>"
    "<model id='source' name='source' position='-3 0 0'><port name='made' direction='output'/><variable name='n' type='integer'/>"
    "  <state name='making'/><transition after='1' action='create(part); n += 1; out.made = n'/></model>"
    "<model name='hand' shape='box'><flow of='position' rate='(1, 0, 0)'/></model>"
    "<model id='lamp' name='lamp' position='3 -3 0'><port name='in' direction='input'/><state id='off' name='off'/><state id='on' name='on'/>"
    "  <rule to='on' port='in' match='expression' expression='value % 2 == 1'/><rule to='off' port='in'/></model>"
    "<coupling from='source' from-port='made' to='lamp' to-port='in'/>";

static OrrProject *
run (const char *elements, int seconds)
{
  OrrProject *project = orr_test_open_scene (elements);
  g_autoptr (GError) error = NULL;

  orr_project_simulate (project, seconds * ORR_SECOND, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (orr_project_get_trace (project)->run->ending.kind >= ORR_ENDING_DEADLOCK
                       ? orr_project_get_trace (project)->run->ending.message
                       : NULL,
                   ==, NULL);
  return project;
}

/* ORR_NONE unless it exists. */
static guint32
find_path (const OrrFrame *frame, const char *path)
{
  for (guint32 i = 0; i < frame->stage->actors->len; i++)
    {
      g_autofree char *own = orr_frame_dup_path (frame, i);

      if (g_str_equal (own, path) && orr_frame_get_stance (frame, i).exists)
        return i;
    }
  return ORR_NONE;
}

static void
assert_at (const OrrFrame *frame, const char *path, const double *expected)
{
  g_assert_cmpuint (find_path (frame, path), !=, ORR_NONE);
  g_assert_cmpfloat (
      orr_vec_length (orr_vec_sub (orr_frame_get_pose (frame, find_path (frame, path)).position,
                                   orr_vec_load (expected))),
      <, 1e-6);
}

typedef struct
{
  double at[4][4];
} Matrix;

static Matrix
multiply (Matrix a, Matrix b)
{
  Matrix product = { 0 };

  for (guint i = 0; i < 64; i++)
    product.at[i / 16][i / 4 % 4] += a.at[i / 16][i % 4] * b.at[i % 4][i / 4 % 4];
  return product;
}

static Matrix
shift (double x, double y, double z)
{
  return (Matrix){ { { 1, 0, 0, x }, { 0, 1, 0, y }, { 0, 0, 1, z }, { 0, 0, 0, 1 } } };
}

/* Takes the axis @from towards the axis @to. */
static Matrix
turn (guint from, guint to, double degrees)
{
  Matrix matrix = shift (0, 0, 0);

  matrix.at[from][from] = matrix.at[to][to] = cos (degrees * G_PI / 180);
  matrix.at[to][from] = sin (degrees * G_PI / 180);
  matrix.at[from][to] = -matrix.at[to][from];
  return matrix;
}

static void
test_poses (void)
{
  g_autoptr (OrrProject) project = run (arm, 10);
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint i = 0; i < 50; i++)
    {
      int ms = g_rand_int_range (random, 0, 10000);
      double t = ms / 1000.0;
      const Matrix steps[] = {
        shift (1 + 0.5 * t, 2, 0),     turn (0, 1, 30), shift (0.25, 0, 1), turn (2, 0, 10 + 20 * t),
        shift (-0.25 + 0.1 * t, 0, 0), shift (2, 0, 0)
      };
      Matrix whole = shift (0, 0, 0);

      for (guint step = 0; step < G_N_ELEMENTS (steps); step++)
        whole = multiply (whole, steps[step]);
      assert_at (orr_test_seek (project, ms), "base/upper/tip",
                 (double[]){ whole.at[0][3], whole.at[1][3], whole.at[2][3] });
    }
}

static void
test_cameras (void)
{
  g_autoptr (OrrProject) project = run (arm, 100);
  g_autoptr (GArray) corners = orr_stage_list_corners (orr_project_get_stage (project), ORR_NONE);
  OrrBox seen = ORR_BOX_EMPTY;

  g_assert_cmpfloat_with_epsilon (
      orr_camera_from_frame (orr_test_seek (project, 8000),
                             orr_test_find (orr_project_get_document (project), "chase"))
          .target.x,
      5, 1e-6);
  for (guint i = 0; i < corners->len; i++)
    orr_box_add_point (&seen, g_array_index (corners, OrrVec, i));
  g_assert_cmpfloat (seen.max.x, >, 51);
}

static void
assert_json_has (OrrProject *project, int ms, const char *part)
{
  g_autoptr (GString) json = orr_inspect_write_json (orr_test_seek (project, ms));

  if (!strstr (json->str, part))
    g_error ("%s is not in %s", part, json->str);
}

static void
test_lives (void)
{
  g_autoptr (OrrProject) project = run (works, 10);
  const OrrFrame *frame = orr_test_seek (project, 7250);

  g_assert_cmpuint (orr_frame_get_batch (frame, ORR_MESH_CONE)->len - frame->stage->wires->len, ==, 2);
  assert_at (frame, "part#7", (double[]){ 0, 5, 0 });
  assert_at (frame, "hand/part#6", (double[]){ 0.75, 5, 0 });
  g_assert_cmpuint (find_path (frame, "hand/part#5"), ==, ORR_NONE);

  frame = orr_test_seek (project, 1600);
  assert_at (frame, "hand/part#1", (double[]){ 0.1, 5, 0 });
  orr_assert_labels (frame, ORR_LABEL_ANIMATION, "ripe at 1");
  g_assert_cmpuint (find_path (orr_test_seek (project, 900), "part#1"), ==, ORR_NONE);
  assert_json_has (project, 7250,
                   "{\"path\":\"part#7\",\"state\":\"raw\",\"position\":[0,5,0],\"values\":{\"age\":0}");
  assert_json_has (project, 7750, "{\"path\":\"hand/part#7\",\"state\":\"ripe\"");
  assert_json_has (project, 7750, "\"values\":{\"n\":7,\"made\":7}");
}

static void
test_rules_and_messages (void)
{
  g_autoptr (OrrProject) project = run (works, 10);

  orr_assert_labels (orr_test_seek (project, 3100), ORR_LABEL_MESSAGE, "made: 3");
  g_assert_cmpstr (orr_test_get_state (project, "lamp", ORR_NONE), ==, "on");
  orr_test_seek (project, 2100);
  g_assert_cmpstr (orr_test_get_state (project, "lamp", ORR_NONE), ==, "off");
}

/* The holder neither sends nor receives, and it hears what goes through its ports, on one wire. */
static void
test_passing_through (void)
{
  g_autoptr (OrrProject) project = run (
      "<model id='box' name='box'><port name='out' direction='output'/><state name='quiet'/><state id='loud' name='loud'/><rule to='loud' port='out'/>"
      "  <coupling from='relay' from-port='out' to-port='out'/>"
      "  <model id='relay' name='relay'><port name='out' direction='output'/><transition after='9'/><coupling from='bell' from-port='ring' to-port='out'/>"
      "    <model id='bell' name='bell'><port name='ring' direction='output'/><transition after='1' action='out.ring = 1'/></model></model></model>"
      "<model id='ear' name='ear' position='9 0 0'><port name='in' direction='input'/></model>"
      "<coupling from='box' from-port='out' to='ear' to-port='in'/>",
      3);

  g_assert_cmpuint (orr_test_seek (project, 900)->stage->wires->len, ==, 1);
  g_assert_cmpstr (orr_test_get_state (project, "box", ORR_NONE), ==, "quiet");
  orr_test_seek (project, 1000);
  g_assert_cmpstr (orr_test_get_state (project, "box", ORR_NONE), ==, "loud");
}

static char *
describe (OrrProject *project, int ms)
{
  return g_string_free (orr_inspect_write_json (orr_test_seek (project, ms)), FALSE);
}

/* Whether it was reached by any seeks, or in a run that stops just after it. */
static void
test_any_way_there (void)
{
  g_autoptr (OrrProject) wanderer = run (works, 12);
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint i = 0; i < 25; i++)
    {
      int ms = g_rand_int_range (random, 0, 240) * 50;
      g_autoptr (OrrProject) fresh = run (works, ms / 1000 + 1);
      g_autofree char *expected = describe (fresh, ms);
      g_autofree char *found = describe (wanderer, ms);

      g_assert_cmpstr (found, ==, expected);
    }
}

/* The run says which state a model is in and since when, so nothing is kept for each step. */
static void
test_no_history (void)
{
  g_autoptr (OrrProject) project = run (
      "<model name='clock' label='{state} {since}'><state id='a' name='tick'/><state id='b' name='tock'/>"
      "<transition from='a' to='b' after='1'/><transition from='b' to='a' after='1'/></model>",
      10);
  OrrVisual *visual = orr_project_get_visual (project);
  const OrrMachine *machine =
      orr_visual_get_machine (visual, orr_test_find (orr_project_get_document (project), "clock")->id);

  for (int time = 9250; time > 0; time -= 1000)
    {
      const char *state = time / 1000 % 2 ? "tock" : "tick";
      g_autofree char *expected = g_strconcat (state, " 0.25", NULL);
      g_autofree char *label = NULL;

      orr_test_seek (project, time);
      label = orr_machine_dup_label (machine, orr_project_get_playhead (project), 0, ORR_NONE);
      g_assert_cmpstr (orr_test_get_state (project, "clock", ORR_NONE), ==, state);
      g_assert_cmpstr (label, ==, expected);
    }
  g_assert_cmpuint (machine->changes->len, ==, 0);
}

static void
test_growing (void)
{
  g_autoptr (OrrProject) whole = run (works, 8);
  g_autoptr (OrrProject) project = orr_test_open_scene (works);
  const OrrStage *stage = NULL;

  for (int ms = 300; ms < 8000; ms += 400)
    {
      g_autofree char *expected = describe (whole, ms);
      g_autofree char *found = NULL;

      orr_project_run_until (project, ms * ORR_MILLISECOND);
      for (; orr_project_is_run_busy (project); g_thread_yield ())
        orr_project_poll_run (project);
      g_assert_cmpstr (found = describe (project, ms), ==, expected);
      stage = stage ? stage : orr_project_get_stage (project);
      g_assert_true (orr_project_get_stage (project) == stage);
    }
}

/* Until it has been run again, the old trace is shown with whatever of the document is left. */
static void
test_stale (void)
{
  g_autoptr (OrrProject) project = run (works, 10);
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *root = orr_document_get_root (document);
  g_autofree char *before = describe (project, 7750);

  for (guint i = 0; i < 60; i++)
    {
      const OrrNode *node = root;
      g_autofree char *edited = NULL, *after = NULL;

      for (int n = g_rand_int_range (random, 1, (int) orr_document_count_nodes (document)); n > 0; n--)
        node = orr_node_walk (node, root);
      if (node->parent == root && !orr_node_is_model (node) && node->type != &orr_coupling_type)
        continue;
      orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
      if (orr_node_is_model (node) && node != orr_test_find (document, "part") && g_rand_boolean (random))
        orr_document_move (document, node, orr_test_find (document, "part"), NULL);
      else
        orr_document_remove (document, node);
      orr_document_commit (document);
      edited = describe (project, 7750);
      g_assert_true (g_str_has_suffix (edited, "]}\n"));
      orr_document_undo (document);
      g_assert_cmpstr (after = describe (project, 7750), ==, before);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/run-frames/poses", test_poses);
  g_test_add_func ("/run-frames/cameras", test_cameras);
  g_test_add_func ("/run-frames/lives", test_lives);
  g_test_add_func ("/run-frames/rules-and-messages", test_rules_and_messages);
  g_test_add_func ("/run-frames/passing-through", test_passing_through);
  g_test_add_func ("/run-frames/any-way-there", test_any_way_there);
  g_test_add_func ("/run-frames/no-history", test_no_history);
  g_test_add_func ("/run-frames/growing", test_growing);
  g_test_add_func ("/run-frames/stale", test_stale);
  return g_test_run ();
}
