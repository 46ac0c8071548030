#include "orr-test-scene.h"
#include "scene/orr-rig.h"
#include "scene/orr-stance.h"

/* The base is turned, so that the model's frame is not the world's. Its links are 2 m and 1 m long. */
static const char arm[] =
    "<model name='base' shape='box' position='1 2 0' rotation='0 0 30'>"
    "  <controller name='hand' drives='chain' model='fore' tip='1 0 0'/><point name='goal' position='2 0 1'/>"
    "  <model name='upper' shape='box' position='0 0 1'><joint name='shoulder' value='10' low='-40' high='70'/>"
    "    <model id='fore' name='fore' shape='box' position='2 0 0'><joint name='elbow'/></model></model></model>"
    "<model name='cart' shape='box' rotation='0 0 90'><joint name='slide' kind='prismatic' axis='1 0 0' low='-1' high='2'/></model>";

static OrrView
get_view (void)
{
  return orr_camera_get_view (&(OrrCamera){ { 1, 2, 1 }, 20, 50, 25 }, 1200, 800);
}

static const OrrNode *
find (OrrProject *project, const char *name)
{
  return orr_test_find (orr_project_get_document (project), name);
}

static OrrGrip
get_grip (OrrProject *project, const char *name, OrrGripKind kind)
{
  g_autoptr (OrrRig) rig = orr_rig_new ();
  OrrView view = get_view ();
  const OrrGrip *grip;

  orr_rig_lay_out (rig, orr_project_get_frame (project), orr_test_find_actor (project, name),
                   kind == ORR_GRIP_TIP ? find (project, name)->id : 0, &view);
  grip = orr_rig_find (rig, find (project, name)->id, kind);
  g_assert_nonnull (grip);
  g_assert_true (orr_rig_pick (rig, grip->pixel.x + 1, grip->pixel.y) == grip);
  return *grip;
}

/* Drags @grip until it is seen at the place @to. */
static void
drag (OrrProject *project, OrrGrip grip, OrrVec to, gboolean snaps)
{
  OrrDocument *document = orr_project_get_document (project);
  OrrView view = get_view ();
  OrrMotion motion = orr_grip_start_motion (&grip, &view, grip.pixel, ORR_AXES_ALL);
  OrrVec pointer = orr_view_project (&view, to);
  OrrSnapping snapping = { snaps, 0.5, 15 };

  orr_document_begin (document, orr_grip_name_step (&grip), ORR_ORIGIN_USER);
  orr_motion_update (&motion, pointer.x, pointer.y, snapping);
  orr_grip_apply (&grip, &motion, pointer, snapping, document);
  orr_document_commit (document);
}

/* About the upright through its pivot. */
static void
turn (OrrProject *project, const char *joint, OrrGripKind kind, double degrees, gboolean snaps)
{
  OrrGrip grip = get_grip (project, joint, kind);
  OrrVec spoke = orr_vec_sub (grip.place, grip.middle);
  double angle = atan2 (spoke.y, spoke.x) + degrees * ORR_DEGREE;

  drag (project, grip,
        orr_vec_madd (grip.middle, (OrrVec){ cos (angle), sin (angle), 0 }, orr_vec_length (spoke)), snaps);
}

static double
get_real (OrrProject *project, const char *name, const char *property)
{
  return orr_node_get (find (project, name), property)->real;
}

static void
assert_vector (OrrProject *project, const char *name, const char *property, OrrVec expected)
{
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (
                         orr_vec_load (orr_node_get (find (project, name), property)->vector), expected)),
                     <, 0.02);
}

static void
test_angles (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (arm);

  turn (project, "shoulder", ORR_GRIP_VALUE, 33, FALSE);
  g_assert_cmpfloat (get_real (project, "shoulder", "value"), ==, 43);
  turn (project, "shoulder", ORR_GRIP_VALUE, 60, FALSE);
  g_assert_cmpfloat (get_real (project, "shoulder", "value"), ==, 70);
  turn (project, "shoulder", ORR_GRIP_HIGH, -36, TRUE);
  g_assert_cmpfloat (get_real (project, "shoulder", "high"), ==, 30);
  g_assert_cmpfloat (get_real (project, "shoulder", "value"), ==, 30);
  turn (project, "shoulder", ORR_GRIP_LOW, 100, FALSE);
  g_assert_cmpfloat (get_real (project, "shoulder", "low"), ==, 29);

  turn (project, "elbow", ORR_GRIP_VALUE, 120, FALSE);
  g_assert_cmpfloat (get_real (project, "elbow", "value"), ==, 120);
  g_assert_cmpfloat (get_real (project, "elbow", "high"), ==, 0);
  turn (project, "elbow", ORR_GRIP_LOW, -30, FALSE);
  g_assert_cmpfloat (get_real (project, "elbow", "low"), ==, 0);
  g_assert_cmpfloat (get_real (project, "elbow", "high"), ==, 210);
}

static void
test_rail (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (arm);
  OrrGrip grip = get_grip (project, "slide", ORR_GRIP_HIGH);

  g_assert_cmpfloat_with_epsilon (grip.place.y - grip.middle.y, 2, 1e-9);
  drag (project, grip, orr_vec_add (grip.place, (OrrVec){ 0, 1.4, 0 }), TRUE);
  g_assert_cmpfloat (get_real (project, "slide", "high"), ==, 3.5);
}

static void
test_axis_and_pivot (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (arm);
  OrrGrip grip = get_grip (project, "shoulder", ORR_GRIP_PIVOT);
  OrrVec own_x = { cos (30 * ORR_DEGREE), sin (30 * ORR_DEGREE), 0 }, own_y = { -own_x.y, own_x.x, 0 };

  drag (project, grip, orr_vec_madd (grip.place, own_x, 0.5), FALSE);
  assert_vector (project, "shoulder", "pivot", (OrrVec){ 0.5, 0, 0 });
  grip = get_grip (project, "shoulder", ORR_GRIP_AXIS);
  drag (project, grip,
        orr_vec_madd (grip.middle, own_y, -orr_vec_length (orr_vec_sub (grip.place, grip.middle))), FALSE);
  assert_vector (project, "shoulder", "axis", (OrrVec){ 0, -1, 0 });
}

static void
test_reach (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (arm);
  OrrGrip grip = get_grip (project, "goal", ORR_GRIP_POINT);
  g_autofree char *card = NULL;

  g_assert_cmpfloat (grip.miss, ==, 0);
  drag (project, grip, orr_pose_apply (grip.frame, (OrrVec){ 4, 0, 1 }), FALSE);
  assert_vector (project, "goal", "position", (OrrVec){ 4, 0, 1 });
  grip = get_grip (project, "goal", ORR_GRIP_POINT);
  g_assert_cmpfloat_with_epsilon (grip.miss, 1, 0.02);
  g_assert_nonnull (
      strstr (card = orr_grip_describe (&grip, orr_project_get_document (project)), "Out of reach by"));

  grip = get_grip (project, "hand", ORR_GRIP_TIP);
  drag (project, grip, orr_pose_apply (grip.frame, (OrrVec){ 2.5, 0, 0 }), FALSE);
  g_assert_cmpfloat (get_grip (project, "goal", ORR_GRIP_POINT).miss, ==, 0);
}

/* A part of a turned instance is dragged where it is seen, and it is the definition that changes. */
static void
test_editing_through_an_instance (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model id='d' name='D' definition='true' shape='none' rotation='0 0 10'><model name='part' position='1 0 0'/></model>"
      "<model name='one' instance-of='d' position='5 5 0' rotation='0 0 90'/>");
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  OrrMotion motion = { ORR_TOOL_MOVE, .amount = { 0, 2, 0 } };

  g_ptr_array_add (models, (gpointer) find (project, "part"));
  orr_project_set_focus (project, find (project, "part")->id, find (project, "one")->id);
  motion.skew = orr_gizmo_find_skew (orr_project_get_frame (project), models);
  orr_motion_apply (&motion, orr_project_get_document (project), models);
  assert_vector (project, "part", "position", (OrrVec){ 3, 0, 0 });
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/rig/angles", test_angles);
  g_test_add_func ("/rig/rail", test_rail);
  g_test_add_func ("/rig/axis-and-pivot", test_axis_and_pivot);
  g_test_add_func ("/rig/reach", test_reach);
  g_test_add_func ("/rig/editing-through-an-instance", test_editing_through_an_instance);
  return g_test_run ();
}
