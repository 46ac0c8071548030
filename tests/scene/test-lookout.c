#include "model/orr-edit.h"
#include "orr-test-scene.h"
#include "project/orr-measure.h"
#include "project/orr-project-run.h"
#include "scene/orr-cull.h"
#include "scene/orr-lookout.h"
#include "scene/orr-stance.h"
#include "scene/orr-tree-level.h"

static char *
describe (const OrrLookout *lookout, const OrrFrame *frame)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < lookout->encounters->len; i++)
    g_ptr_array_add (lines, orr_encounter_describe (orr_lookout_get_encounter (lookout, i), frame, TRUE));
  return orr_test_join (lines);
}

static void
expect (OrrLookout *lookout, const OrrFrame *frame, const char *expected)
{
  g_autofree char *found = NULL;

  orr_lookout_look (lookout, frame, NULL, NULL);
  found = describe (lookout, frame);
  g_assert_cmpstr (found, ==, expected);
}

static OrrProject *
run (const char *elements, int seconds)
{
  OrrProject *project = orr_test_open_scene (elements);

  g_assert_true (orr_project_simulate (project, seconds * ORR_SECOND, NULL, NULL, NULL));
  return project;
}

/* The cart's front is at 0.5 + t. */
static void
test_drive_past (void)
{
  g_autoptr (OrrProject) project = run (
      "<model name='cart' shape='box' size='1 1 1' collides='true' clearance='0.5'><flow of='position' rate='(1, 0, 0)'/></model>"
      "<model name='beam' position='2 0 0.5' size='0.02 3 0.02' collider='beam'/>"
      "<model name='ghost' shape='box' position='1 0 0'/>"
      "<model name='wall' shape='box' position='6 0 0' size='0.2 3 2' collides='true' hidden='true'/>",
      8);
  g_autoptr (OrrLookout) lookout = orr_lookout_new ();

  expect (lookout, orr_test_seek (project, 1499), "");
  g_assert_false (g_array_index (lookout->sensors, OrrSensing, 0).is_tripped);
  expect (lookout, orr_test_seek (project, 1501), "beam is tripped by cart");
  g_assert_true (g_array_index (lookout->sensors, OrrSensing, 0).is_tripped);
  expect (lookout, orr_test_seek (project, 4899), "");
  expect (lookout, orr_test_seek (project, 5150), "cart is 250.0 mm from wall, and needs 500.0 mm");
  expect (lookout, orr_test_seek (project, 5401), "cart touches wall");
  g_assert_cmpfloat_with_epsilon (orr_lookout_get_encounter (lookout, 0)->points[0].x, 5.9, 0.002);
  expect (lookout, orr_test_seek (project, 0), "");
}

static void
test_held_part_is_quiet (void)
{
  g_autoptr (OrrProject) project =
      run ("<model name='hand' shape='box' collides='true'><state id='a' name='a'/><state id='b' name='b'/>"
           "<state id='c' name='c'/><state id='d' name='d'/><state id='e' name='e'/>"
           "<transition from='a' to='b' after='1' action='attach(scene.part, self)'/>"
           "<transition from='b' to='c' after='1' action='attach(scene.part, scene)'/>"
           "<transition from='c' to='d' after='1' action='position = (-5, 0, 0)'/>"
           "<transition from='d' to='e' after='1' action='position = (0, 0, 0)'/></model>"
           "<model name='part' shape='box' position='0.2 0.2 0.2' collides='true'/>",
           5);
  g_autoptr (OrrLookout) lookout = orr_lookout_new ();

  expect (lookout, orr_test_seek (project, 500), "hand touches part");
  expect (lookout, orr_test_seek (project, 1500), "");
  expect (lookout, orr_test_seek (project, 2500), "");
  expect (lookout, orr_test_seek (project, 4500), "hand touches part");
}

/* A bar through a wall cuts each of its faces along the bar's outline. */
static void
test_seam (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='bar' shape='box' position='0 0.13 0.71' size='4 0.5 0.25' collides='true'/>"
      "<model name='wall' shape='box' size='0.2 3 2' collides='true'/>");
  g_autoptr (OrrLookout) lookout = orr_lookout_new ();
  OrrEncounter *encounter;
  double length = 0;

  expect (lookout, orr_project_get_frame (project), "bar touches wall");
  orr_lookout_trace (lookout);
  encounter = orr_lookout_get_encounter (lookout, 0);
  for (guint i = 0; i < encounter->seam->len; i += 2)
    length += orr_vec_length (orr_vec_sub (g_array_index (encounter->seam, OrrVec, i),
                                           g_array_index (encounter->seam, OrrVec, i + 1)));
  g_assert_cmpfloat_with_epsilon (length, 2 * 2 * (0.5 + 0.25), 1e-6);
  orr_encounter_trace (encounter, orr_project_get_stage (project), 1);
  g_assert_cmpuint (encounter->triangles->len, ==, 6);
}

static void
move (OrrProject *project, guint ball, OrrVec to)
{
  g_autofree char *name = g_strdup_printf ("b%u", ball);
  OrrDocument *document = orr_project_get_document (project);

  orr_document_begin (document, "Move", ORR_ORIGIN_USER);
  orr_document_set (document, orr_test_find (document, name), "position",
                    (OrrDatum){ .vector = { to.x, to.y, to.z } });
  orr_document_commit (document);
}

static OrrVec
pick_place (GRand *random)
{
  return (OrrVec){ g_rand_int_range (random, 0, 60000) / 1000.0, g_rand_int_range (random, 0, 60000) / 1000.0,
                   0 };
}

/* Those of which either is in view, by their centres. */
static guint
count_touching_balls (const OrrVec *places, guint count, const OrrFrustum *frustum)
{
  guint n_pairs = 0;

  for (guint a = 0; a < count; a++)
    for (guint b = 0; b < a; b++)
      {
        OrrBox boxes[2];

        if (orr_vec_length (orr_vec_sub (places[a], places[b])) > 1)
          continue;
        for (guint side = 0; side < 2; side++)
          boxes[side] = (OrrBox){ orr_vec_add (places[side ? a : b], (OrrVec){ -0.5, -0.5, 0 }),
                                  orr_vec_add (places[side ? a : b], (OrrVec){ 0.5, 0.5, 1 }) };
        n_pairs += orr_frustum_test_box (frustum, boxes[0], NULL) != ORR_DISJOINT ||
                   orr_frustum_test_box (frustum, boxes[1], NULL) != ORR_DISJOINT;
      }
  return n_pairs;
}

static void
test_crowd (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (OrrLookout) lookout = orr_lookout_new ();
  g_autoptr (OrrProject) project = NULL;
  OrrVec places[ORR_STAGE_CROWD + 200];

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      places[i] = pick_place (random);
      g_string_append_printf (
          text,
          "<model name='b%u' shape='sphere' size='1 1 1' position='%s %s 0' collides='true' hidden='%s'/>", i,
          orr_number_format (places[i].x).text, orr_number_format (places[i].y).text,
          i % 9 ? "false" : "true");
    }
  project = orr_test_open_scene (text->str);
  for (guint round = 0; round < 12; round++)
    {
      OrrCamera camera = { pick_place (random), 30.0 * round, 50, 40 };
      OrrView view = orr_camera_get_view (&camera, 800, 600);
      OrrFrustum frustum = orr_view_get_frustum (&view);
      guint ball = (guint) g_rand_int_range (random, 0, G_N_ELEMENTS (places));
      guint64 before;

      orr_lookout_look (lookout, orr_project_get_frame (project), &frustum, NULL);
      before = lookout->n_tests;
      move (project, ball, places[ball] = orr_vec_add (camera.target, (OrrVec){ 0.1, 0, 0 }));
      orr_lookout_look (lookout, orr_project_get_frame (project), &frustum, NULL);
      g_assert_cmpuint (lookout->encounters->len, ==,
                        count_touching_balls (places, G_N_ELEMENTS (places), &frustum));
      g_assert_cmpuint (lookout->encounters->len, >, 10);
      g_assert_cmpuint (lookout->n_tests - before, <, 8);
    }
}

static double
measure (OrrProject *project, const char *a, const char *b)
{
  g_autoptr (GError) error = NULL;
  OrrGap gap;

  orr_project_measure (project, a, b, &gap, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (orr_vec_length (orr_vec_sub (gap.points[0], gap.points[1])), gap.distance,
                                  1e-9);
  return gap.distance;
}

static void
test_gaps (void)
{
  g_autoptr (OrrProject) project = run (
      "<model name='rack' shape='none'><model name='peg' shape='sphere' size='1 1 1' count='300' spacing='2 0 0'/></model>"
      "<model name='ball' shape='sphere' size='2 2 2' position='0 5 -0.5'><flow of='position' rate='(1, 0, 0)'/>"
      "  <model name='cap' shape='box' size='1 1 1' position='0 0 2.25' rotation='0 0 45'/></model>"
      "<model name='wall' shape='box' size='900 1 9' position='0 9 0'/><model name='empty' shape='none'/>",
      60);
  g_autoptr (GError) error = NULL;
  OrrGap gap;

  for (int ms = 0; ms < 60000; ms += 7300)
    {
      orr_test_seek (project, ms);
      g_assert_cmpfloat_with_epsilon (measure (project, "rack", "ball"),
                                      hypot (remainder (ms / 1000.0, 2), 5) - 1.5, 1e-6);
    }
  g_assert_cmpfloat_with_epsilon (measure (project, "cap", "wall"), 3.5 - G_SQRT2 / 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (measure (project, "ball", "ball/cap"), 0.25, 1e-6);
  g_assert_false (orr_project_measure (project, "wall", "empty", &gap, &error));
  g_assert_nonnull (strstr (error->message, "“empty” has no shape"));
}

static void
test_tree_levels (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='pair' shape='none'><model name='ring' shape='torus' count='2' spacing='3 0 0'/></model>");
  g_autoptr (OrrTreeLevel) level = orr_tree_level_new ();
  const OrrFrame *frame = orr_project_get_frame (project);
  guint32 pair = orr_test_find_actor (project, "pair");

  orr_tree_level_update (level, frame, pair, 0, NULL);
  g_assert_cmpuint (level->n_nodes, ==, 2);
  g_assert_cmpuint (level->n_levels, >, 2);
  for (guint i = 1; i < level->n_levels; i++)
    {
      guint64 above = level->n_nodes;

      orr_tree_level_update (level, frame, pair, i, NULL);
      g_assert_cmpuint (level->n_nodes, >, above);
    }
  orr_tree_level_update (level, frame, pair, 99, NULL);
  g_assert_cmpuint (level->level, ==, level->n_levels - 1);
}

static void
count_call (gpointer count)
{
  ++*(guint *) count;
}

static void
test_nursery (void)
{
  g_autoptr (OrrMesh) mesh = orr_mesh_new ();
  guint n_calls = 0;
  g_autoptr (OrrNursery) nursery = orr_nursery_new (count_call, &n_calls);

  for (guint row = 0; row < 100; row++)
    for (guint column = 0; column < 100; column++)
      orr_mesh_add_vertex (mesh, (OrrVec){ row / 100.0, column / 100.0, 0 }, (OrrVec){ 0, 0, 1 });
  orr_mesh_join_grid (mesh, 100, 100);
  orr_mesh_end_part (mesh, NULL);
  g_assert_null (orr_nursery_get_tree (nursery, mesh));
  while (orr_nursery_is_busy (nursery))
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (n_calls, >, 0);
  g_assert_cmpuint (orr_dop_tree_get_n_triangles (orr_nursery_get_tree (nursery, mesh)), ==, 2 * 99 * 99);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/lookout/drive-past", test_drive_past);
  g_test_add_func ("/lookout/held-part-is-quiet", test_held_part_is_quiet);
  g_test_add_func ("/lookout/seam", test_seam);
  g_test_add_func ("/lookout/crowd", test_crowd);
  g_test_add_func ("/lookout/gaps", test_gaps);
  g_test_add_func ("/lookout/tree-levels", test_tree_levels);
  g_test_add_func ("/lookout/nursery", test_nursery);
  return g_test_run ();
}
