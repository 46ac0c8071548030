#include "orr-test-scene.h"
#include "scene/orr-stance.h"

static const char cranes[] =
    "<parameter name='cranes' type='integer' value='3'/>"
    "<model id='crane' name='Crane' definition='true' shape='box' size='1 1 2' position='0 9 0' label='{index}: {load}'>"
    "  <parameter id='load' name='load' type='integer' value='1'/>"
    "  <model name='jib' shape='box' position='0 0 2'><joint name='slew' value='90'/>"
    "    <model name='hook' shape='sphere' position='3 0 0'/></model></model>"
    "<model name='row' instance-of='crane' count='cranes' spacing='10 0 0'>"
    "  <override parameter='load' value='5 * index'/></model>"
    "<model name='lone' instance-of='crane' position='0 -20 0'/>";

static guint32
find_path (const OrrFrame *frame, const char *path)
{
  for (guint32 i = 0; i < frame->stage->actors->len; i++)
    {
      g_autofree char *own = orr_frame_dup_path (frame, i);

      if (g_str_equal (own, path))
        return i;
    }
  g_error ("nothing is at %s", path);
}

static void
assert_at (OrrProject *project, const char *path, OrrVec expected)
{
  const OrrFrame *frame = orr_project_get_frame (project);

  g_assert_cmpfloat (
      orr_vec_length (orr_vec_sub (orr_frame_get_pose (frame, find_path (frame, path)).position, expected)),
      <, 1e-9);
}

static void
set (OrrProject *project, const char *node, const char *property, OrrDatum value)
{
  OrrDocument *document = orr_project_get_document (project);

  orr_document_begin (document, "Set", ORR_ORIGIN_USER);
  orr_document_set (document, orr_test_find (document, node), property, value);
  orr_document_commit (document);
}

static void
test_instances (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (cranes);
  g_autoptr (GString) text = orr_inspect_write_json (orr_project_get_frame (project));
  g_autoptr (GPtrArray) captions = g_ptr_array_new ();
  const OrrFrame *frame = orr_project_get_frame (project);
  g_autofree char *joined = NULL;

  assert_at (project, "row[2]/jib/hook", (OrrVec){ 20, 3, 2 });
  assert_at (project, "lone/jib/hook", (OrrVec){ 0, -17, 2 });
  g_assert_cmpuint (orr_frame_get_batch (frame, ORR_MESH_SPHERE)->len, ==, 4);
  g_assert_nonnull (strstr (
      text->str, "\"path\":\"row[1]/jib\",\"state\":\"\",\"position\":[10,0,2],\"values\":{\"slew\":90}"));
  g_assert_null (strstr (text->str, "Crane"));
  for (guint i = 0; i < orr_frame_get_labels (frame)->len; i++)
    if (g_array_index (orr_frame_get_labels (frame), OrrLabel, i).detail)
      g_ptr_array_add (captions, (char *) g_array_index (orr_frame_get_labels (frame), OrrLabel, i).detail);
  g_assert_cmpstr (joined = orr_test_join (captions), ==, "0: 0|0: 1|1: 5|2: 10");

  set (project, "cranes", "value", (OrrDatum){ .text = "0" });
  g_assert_cmpuint (orr_frame_get_batch (orr_project_get_frame (project), ORR_MESH_SPHERE)->len, ==, 1);
  g_assert_cmpuint (orr_test_find_actor (project, "row"), !=, ORR_NONE);
}

static void
test_focus (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (cranes);
  const OrrNode *hook = orr_test_find (orr_project_get_document (project), "hook");
  const OrrFrame *frame = orr_project_get_frame (project);
  guint32 inner = find_path (frame, "row[1]/jib/hook"), whole = find_path (frame, "row[1]");

  g_assert_cmpuint (orr_stage_find_choice (frame->stage, inner, ORR_NONE), ==, whole);
  g_assert_cmpuint (orr_stage_find_choice (frame->stage, inner, whole), ==, inner);

  orr_project_set_focus (project, hook->id, 0);
  g_assert_cmpuint (orr_frame_get_batch (orr_project_get_frame (project), ORR_MESH_SPHERE)->len, ==, 5);
  g_assert_cmpuint (orr_test_find_actor (project, "hook"), ==, find_path (frame, "Crane/jib/hook"));

  orr_project_set_focus (project, hook->id, orr_stage_get_actor (frame->stage, whole)->key);
  g_assert_cmpuint (orr_frame_get_batch (orr_project_get_frame (project), ORR_MESH_SPHERE)->len, ==, 4);
  g_assert_cmpuint (orr_test_find_actor (project, "hook"), ==, inner);
}

static void
test_wires (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model id='link' name='Link' definition='true'><port name='in' direction='input'/><port name='out' direction='output'/></model>"
      "<model id='a' name='a' instance-of='link' position='0 -4 0'/><model id='b' name='b' instance-of='link' count='3'/>"
      "<coupling from='a' from-port='out' to='b' to-port='in'/>");

  g_assert_cmpuint (orr_project_get_stage (project)->wires->len, ==, 3);
}

/* A crowd follows edits of its definition, and ends up as one that is made anew. */
static void
test_crowd (void)
{
  static const char *const models[] = { "Crane", "jib", "hook", "row", "lone" };
  static const char *const vectors[] = { "position", "rotation", "size", "spacing" };
  g_autoptr (OrrProject) project = orr_test_open_scene (cranes);
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  const OrrStage *stage;

  set (project, "cranes", "value", (OrrDatum){ .text = "400" });
  stage = orr_project_get_frame (project)->stage;
  for (guint i = 0; i < 12; i++)
    {
      g_autoptr (OrrProject) fresh = NULL;

      set (project, models[g_rand_int_range (random, 0, G_N_ELEMENTS (models))],
           vectors[g_rand_int_range (random, 0, G_N_ELEMENTS (vectors))],
           (OrrDatum){ .vector = { g_rand_double (random) + 1, g_rand_double (random) + 1, 2 } });
      set (project, "slew", "value", (OrrDatum){ .real = i % 3 });
      fresh = orr_project_copy (project);
      g_assert_cmpuint (orr_frame_hash (orr_project_get_frame (project)), ==,
                        orr_frame_hash (orr_project_get_frame (fresh)));
      g_assert_true (orr_project_get_stage (project) == stage);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/entities/instances", test_instances);
  g_test_add_func ("/entities/focus", test_focus);
  g_test_add_func ("/entities/wires", test_wires);
  g_test_add_func ("/entities/crowd", test_crowd);
  return g_test_run ();
}
