#include "orr-test-png.h"
#include "project/orr-project-edit.h"
#include "scene-chance.h"
#include "scene/orr-footing.h"

/* From -10 to 10 along X, and (x + 10) / 5 high. */
#define RAMP "<model name='ramp' shape='terrain' picture='ramp.png' size='20 20 4' locked='true'/>"

#define assert_at(project, name, ...)                                                                        \
  orr_assert_near (get_vector (project, name, "position"), ((OrrVec){ __VA_ARGS__ }), 1e-3)

static OrrProject *
open_with_ramp (const char *models)
{
  orr_test_write_png ("ramp.png", 2, 2, (guint32[]){ 0, 0xffff, 0, 0xffff }, TRUE);
  return open_models (models);
}

static void
test_drop (void)
{
  g_autoptr (OrrProject) project = open_with_ramp (
      RAMP
      "<model name='buried' position='5 0 0'/><model name='flying' position='-5 0 9'/>"
      "<model name='belt' position='20 0 0' size='4 1 0.8'/><model name='crate' position='21 0 3'/>"
      "<model name='beside' position='20 1 3'/>"
      "<model name='post' position='30 0 0' size='1 1 2'/><model name='plank' position='32 0 5' size='4 0.2 0.1'/>"
      "<model name='case' position='40 0 0' size='5 5 5'/><model name='exhibit' position='40 0 2'/>");
  g_autoptr (GPtrArray) models = find_models (project, "buried flying crate beside plank exhibit");

  for (int again = 0; again < 2; again++)
    {
      orr_footing_drop (orr_project_get_document (project), orr_project_get_frame (project), models);
      assert_at (project, "buried", 5, 0, 3);
      assert_at (project, "flying", -5, 0, 1);
      assert_at (project, "crate", 21, 0, 0.8);
      assert_at (project, "beside", 20, 1, 0);
      assert_at (project, "plank", 32, 0, 2);
      assert_at (project, "exhibit", 40, 0, 0);
    }
}

static void
test_aiming (void)
{
  g_autoptr (OrrProject) project = open_with_ramp (RAMP "<model shape='box' position='5 0 6'/>");
  const OrrFrame *frame = orr_project_get_frame (project);

  orr_assert_near (
      orr_footing_find_ground (frame, (OrrRay){ { 5, 0, 50 }, { 0, 0, -1 } }, (OrrVec){ 5, 0, 0 }),
      ((OrrVec){ 5, 0, 3 }), 1e-3);
  orr_assert_near (
      orr_footing_find_ground (frame, (OrrRay){ { 15, 0, 50 }, { 0, 0, -1 } }, (OrrVec){ 15, 0, 0 }),
      ((OrrVec){ 15, 0, 0 }), 1e-3);
}

static void
test_moves_keep_to_terrain (void)
{
  static const OrrVec feet[] = { { -5, 0, 1 }, { -5, 3, 7 }, { -12, 0, 0 }, { 8, 0, 3.6 } };
  static const double expected[] = { 1, 0, 0.6, -3.6 };
  g_autoptr (OrrProject) project =
      open_with_ramp (RAMP "<model name='a'/><model name='b'/><model name='c'/><model name='d'/>");
  g_autoptr (GPtrArray) models = find_models (project, "a b c d");
  g_autofree double *rises =
      orr_footing_find_rises (orr_project_get_frame (project), models, feet, (OrrVec){ 5, 0, 0 });

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat_with_epsilon (rises[i], expected[i], 1e-3);
}

static void
add_box (OrrProject *project, OrrVec point)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (project);

  g_assert_true (
      orr_tree_edit_add_model (&edit, orr_document_get_root (edit.document), ORR_SHAPE_BOX, point, NULL));
}

static void
test_new_models_stand_on_terrain (void)
{
  g_autoptr (OrrProject) project = open_with_ramp (RAMP "<model name='a' position='-5 5 1'/>");
  g_autoptr (GPtrArray) models = find_models (project, "a");
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (project);

  add_box (project, (OrrVec){ 5.1, 0, 0 });
  assert_at (project, "Box 1", 5, 0, 3);
  g_assert_true (orr_tree_edit_duplicate (&edit, models, NULL));
  assert_at (project, "a 2", -3, 5, 1.4);
}

static void
test_new_models_stand_on_land (void)
{
  g_autoptr (OrrProject) project = open_models (
      "<model shape='mesh' size='100 100 10' geometry='POLYGON Z ((0 0 0,100 0 10,100 100 10,0 100 0,0 0 0))'/>");

  add_box (project, (OrrVec){ 20, 5, 0 });
  assert_at (project, "Box 1", 20, 5, 7);
}

static void
test_new_models_go_among_a_group (void)
{
  g_autoptr (OrrProject) project =
      open_models ("<model shape='none' position='1 0 0'><model shape='plane' size='40 40 1'/>"
                   "<model name='a' position='-9 0 0'/><model name='b' position='9 0 0'/></model>");

  add_box (project, (OrrVec){ 0 });
  assert_at (project, "Box 1", 0, 0, 0);
  add_box (project, (OrrVec){ 10, 0, 0 });
  assert_at (project, "Box 2", 12, 0, 0);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/footing/drop", test_drop);
  g_test_add_func ("/footing/aiming", test_aiming);
  g_test_add_func ("/footing/moves-keep-to-terrain", test_moves_keep_to_terrain);
  g_test_add_func ("/footing/new-models-stand-on-terrain", test_new_models_stand_on_terrain);
  g_test_add_func ("/footing/new-models-stand-on-land", test_new_models_stand_on_land);
  g_test_add_func ("/footing/new-models-go-among-a-group", test_new_models_go_among_a_group);
  return g_test_run ();
}
