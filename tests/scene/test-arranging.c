#include "scene-chance.h"
#include "scene/orr-arrange.h"
#include "scene/orr-footing.h"
#include "scene/orr-marquee.h"

#define NESTED                                                                                               \
  "<model name='group' shape='none' position='3 -2 1' rotation='20 -35 70'>"                                 \
  "<model name='a' position='1 2 0' rotation='0 40 10' size='1 2 3'/>"                                       \
  "<model name='inner' shape='box' position='-2 0 1' rotation='5 0 -60'>"                                    \
  "<model name='b' position='0 1 1' size='0.5 0.5 2'/></model></model>"                                      \
  "<model name='c' position='-4 0 0' rotation='0 0 30'/><model name='fixed' locked='true'/>"

#define ROW                                                                                                  \
  "<model name='a' position='0 0 3' size='2 1 1'/><model name='c' position='11 5 0' size='2 3 1'/>"          \
  "<model name='b' position='2 1 -1' size='1 4 2' rotation='0 0 90'/>"

/* A corner of a model's box, by the document alone. */
static OrrVec
find_corner (OrrProject *project, const char *name)
{
  OrrVec size = get_vector (project, name, "size");

  return orr_pose_apply (orr_placement_get_world (orr_test_find (orr_project_get_document (project), name)),
                         (OrrVec){ size.x / 2, size.y / 2, size.z });
}

static void
assert_names (GPtrArray *models, const char *expected)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *joined = NULL;

  for (guint i = 0; i < models->len; i++)
    g_ptr_array_add (names, (gpointer) orr_node_get (models->pdata[i], "name")->text);
  joined = orr_test_join (names);
  g_assert_cmpstr (joined, ==, expected);
  g_ptr_array_unref (models);
}

static void
test_movable (void)
{
  g_autoptr (OrrProject) project = open_models (NESTED);
  g_autoptr (GPtrArray) nodes = find_models (project, "b fixed c inner a");

  assert_names (orr_transform_list_movable (nodes), "a|c|inner");
}

/* Each corner must go where the formula takes it, however deep its model is, and one undo must bring it back.
 */
static void
test_corners_follow (void)
{
  static const char *const names[] = { "a", "inner", "b", "c" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrProject) project = open_models (NESTED);
  OrrDocument *document = orr_project_get_document (project);
  g_autofree char *original = orr_test_dump (document);

  for (int round = 0; round < 300; round++)
    {
      g_autoptr (GPtrArray) models = find_models (project, round % 2 ? "group c" : "a inner c");
      OrrVec pivot = pick_vector (rand, -9, 9);
      OrrVec by = round % 3 == 0 ? pick_vector (rand, -9, 9) : (OrrVec){ 0 };
      OrrQuat turn = round % 3 == 1 ? pick_turn (rand) : ORR_QUAT_IDENTITY;
      double factor = round % 3 == 2 ? g_rand_double_range (rand, 0.1, 5) : 1;
      g_autofree char *undone = NULL;
      OrrVec before[G_N_ELEMENTS (names)];

      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        before[i] = orr_vec_sub (find_corner (project, names[i]), pivot);
      if (round % 3 == 0)
        orr_transform_move (document, models, by);
      else if (round % 3 == 1)
        orr_transform_turn (document, models, pivot, turn);
      else
        orr_transform_scale (document, models, (OrrPose){ pivot, pick_turn (rand) },
                             (OrrVec){ factor, factor, factor });
      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        orr_assert_near (find_corner (project, names[i]),
                         orr_vec_madd (orr_vec_add (pivot, by), orr_quat_apply (turn, before[i]), factor),
                         1e-4);
      orr_document_undo (document);
      undone = orr_test_dump (document);
      g_assert_cmpstr (undone, ==, original);
    }
}

static void
test_stretch_meets_turned_sides (void)
{
  g_autoptr (OrrProject) project = open_models (
      "<model name='g' shape='none' position='1 1 0'><model name='a' position='2 3 0' rotation='0 0 90' size='1 2 3'/></model>");
  g_autoptr (GPtrArray) models = find_models (project, "g");

  orr_transform_scale (orr_project_get_document (project), models, ORR_POSE_IDENTITY, (OrrVec){ 4, 1, 1 });
  orr_assert_near (get_vector (project, "g", "position"), ((OrrVec){ 4, 1, 0 }), 1e-9);
  orr_assert_near (get_vector (project, "a", "position"), ((OrrVec){ 8, 3, 0 }), 1e-9);
  orr_assert_near (get_vector (project, "a", "size"), ((OrrVec){ 1, 8, 3 }), 1e-9);
}

static void
test_align (void)
{
  static const struct
  {
    guint axis;
    OrrAlignment alignment;
    OrrVec a, b, c;
  } cases[] = {
    { 0, ORR_ALIGN_LOW, { 0, 0, 3 }, { 1, 1, -1 }, { 0, 5, 0 } },
    { 1, ORR_ALIGN_CENTER, { 0, 3, 3 }, { 2, 3, -1 }, { 11, 3, 0 } },
    { 2, ORR_ALIGN_HIGH, { 0, 0, 3 }, { 2, 1, 2 }, { 11, 5, 3 } },
  };
  g_autoptr (OrrProject) project = open_models (ROW);
  g_autoptr (GPtrArray) models = find_models (project, "a b c");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      orr_arrange_align (orr_project_get_document (project), orr_project_get_stage (project), models,
                         cases[i].axis, cases[i].alignment);
      orr_assert_near (get_vector (project, "a", "position"), cases[i].a, 1e-9);
      orr_assert_near (get_vector (project, "b", "position"), cases[i].b, 1e-9);
      orr_assert_near (get_vector (project, "c", "position"), cases[i].c, 1e-9);
      orr_document_undo (orr_project_get_document (project));
    }
}

static void
test_distribute (void)
{
  g_autoptr (OrrProject) project = open_models (ROW);
  g_autoptr (GPtrArray) models = find_models (project, "c a b");

  /* Between 1 and 10, with b 4 wide. */
  orr_arrange_distribute (orr_project_get_document (project), orr_project_get_stage (project), models, 0);
  orr_assert_near (get_vector (project, "a", "position"), ((OrrVec){ 0, 0, 3 }), 1e-9);
  orr_assert_near (get_vector (project, "b", "position"), ((OrrVec){ 5.5, 1, -1 }), 1e-9);
  orr_assert_near (get_vector (project, "c", "position"), ((OrrVec){ 11, 5, 0 }), 1e-9);
}

static void
test_drop (void)
{
  g_autoptr (OrrProject) project = open_models (
      "<model name='platform' position='0 0 5'><model name='a' position='1 0 2' rotation='90 0 0' size='1 3 1'/></model>"
      "<model name='g' shape='none' position='0 0 1'><model name='b' position='0 0 2'/></model>");
  g_autoptr (GPtrArray) models = find_models (project, "a g");

  orr_footing_drop (orr_project_get_document (project), orr_project_get_frame (project), models);
  orr_assert_near (get_vector (project, "a", "position"), ((OrrVec){ 1, 0, 1.5 }), 1e-9);
  orr_assert_near (get_vector (project, "g", "position"), ((OrrVec){ 0, 0, -2 }), 1e-9);
}

static GPtrArray *
drag_box (OrrProject *project, double x0, double y0, double x1, double y1)
{
  OrrCamera camera = { .pitch = 90, .distance = 100, .orthographic = TRUE };
  OrrView view = orr_camera_get_view (&camera, 800, 600);

  return orr_marquee_list (orr_project_get_frame (project), &view,
                           orr_view_project (&view, (OrrVec){ x0, y0, 0 }),
                           orr_view_project (&view, (OrrVec){ x1, y1, 0 }));
}

static void
test_marquee (void)
{
  g_autoptr (OrrProject) project = open_models (
      "<model name='platform'><model name='a'/><model name='b' position='3 0 0'/></model>"
      "<model name='rug' position='0 -10 0' size='9 5 0.1'/><model name='c' position='3 -10 0'/>"
      "<model name='sheet' shape='plane' position='20 0 0' size='8 8 1'/><model name='d' position='20 0 0'/>"
      "<model name='fixed' locked='true'/><model name='unseen' hidden='true'/>");

  assert_names (drag_box (project, -1, 1, 2.4, -1), "a");
  assert_names (drag_box (project, 2.6, -1, -1, 1), "a|b");
  assert_names (drag_box (project, -9, 9, 9, -4), "platform");
  assert_names (drag_box (project, 2, -9, 4, -11), "c");
  assert_names (drag_box (project, 9, -9, 2, -11), "c|rug");
  assert_names (drag_box (project, 30, 2, 19, -2), "d");
  assert_names (drag_box (project, 30, 5, 14, -5), "d|sheet");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/transform/movable", test_movable);
  g_test_add_func ("/transform/corners-follow", test_corners_follow);
  g_test_add_func ("/transform/stretch-meets-turned-sides", test_stretch_meets_turned_sides);
  g_test_add_func ("/arrange/align", test_align);
  g_test_add_func ("/arrange/distribute", test_distribute);
  g_test_add_func ("/arrange/drop", test_drop);
  g_test_add_func ("/marquee/takes", test_marquee);
  return g_test_run ();
}
