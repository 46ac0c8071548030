#include "scene-chance.h"
#include "scene/orr-follow.h"
#include "scene/orr-walk.h"

static void
test_fit_contains_everything (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 300; round++)
    {
      g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (OrrVec));
      OrrCamera camera = ORR_CAMERA_DEFAULT;
      double reach = pow (10, g_rand_double_range (rand, 0, 5));
      double width = g_rand_int_range (rand, 300, 2000);
      double height = g_rand_int_range (rand, 300, 2000);
      double slack = INFINITY;
      OrrView view;

      camera.orthographic = round % 3 == 0;
      orr_camera_orbit (&camera, round * 7, g_rand_double_range (rand, -60, 60));
      for (int i = 0; i <= round % 20; i++)
        {
          double parts[3];

          for (int axis = 0; axis < 3; axis++)
            parts[axis] = g_rand_double_range (rand, -reach, reach) + 100;
          g_array_append_vals (points, (OrrVec[]){ orr_vec_load (parts) }, 1);
        }
      orr_camera_fit (&camera, points, width, height, (OrrMargins){ 10, 80, 20, 40 });
      view = orr_camera_get_view (&camera, width, height);
      for (guint i = 0; i < points->len; i++)
        {
          OrrVec pixel = orr_view_project (&view, g_array_index (points, OrrVec, i));

          g_assert_cmpfloat (pixel.z, >, 0);
          slack = fmin (slack, fmin (fmin (pixel.x - 10, width - 80 - pixel.x),
                                     fmin (pixel.y - 20, height - 40 - pixel.y)));
        }
      g_assert_cmpfloat (slack, >, -0.01);

      /* It is no farther away than it must be. */
      g_assert_true (points->len == 1 || slack < 1);
    }
}

static void
test_zoom_and_pan_follow_the_pointer (void)
{
  OrrCamera camera = { { 1, 2, 3 }, 30, 40, 20 };
  OrrView view = orr_camera_get_view (&camera, 800, 600);
  OrrRay ray = orr_view_get_ray (&view, 100, 450);
  OrrVec point = orr_vec_madd (ray.origin, ray.direction, 20 / orr_vec_dot (ray.direction, view.forward));

  orr_camera_zoom (&camera, &view, 0.5, 100, 450);
  view = orr_camera_get_view (&camera, 800, 600);
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (orr_view_project (&view, point), (OrrVec){ 100, 450, 10 })),
                     <, 1e-6);
  orr_camera_pan (&camera, &view, 30, -70);
  view = orr_camera_get_view (&camera, 800, 600);
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (orr_view_project (&view, point), (OrrVec){ 130, 380, 10 })),
                     <, 1e-6);
}

static void
test_rays_return_to_their_pixel (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (int round = 0; round < 500; round++)
    {
      OrrView view = pick_view (rand);
      OrrVec point = pick_vector (rand, -9, 9);
      OrrVec pixel = orr_view_project (&view, point);
      OrrRay ray = orr_view_get_ray (&view, pixel.x, pixel.y);
      OrrVec floor = orr_view_find_floor (&view, pixel.x, pixel.y);

      orr_assert_near (orr_vec_normalize (orr_vec_sub (point, ray.origin)), ray.direction, 1e-9);
      g_assert_true (floor.z == 0 && isfinite (floor.x + floor.y));
      if (fabs (view.forward.z) > 0.6)
        g_assert_cmpfloat_with_epsilon (orr_view_project (&view, floor).y, pixel.y, 1e-6);
    }
}

static void
test_follows_a_bound_position (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  const OrrNode *node;
  OrrCamera camera;

  orr_test_log (log, 'Y', 0, "cart(02)", "x", "1", "top(01)");
  orr_test_log (log, 'Y', 1000, "cart(02)", "x", "7", "top(01)");
  project = orr_test_open (
      log->str,
      "<camera name='chase' follow='cart' offset='2 0 0' heading='10' turning='true'/>"
      "<model name='cart' id='cart' rotation='0 0 90'><binding property='x' expression='out.x'/></model>");
  node = orr_test_find (orr_project_get_document (project), "chase");
  orr_assert_near (orr_camera_from_frame (orr_test_seek (project, 0), node).target, ((OrrVec){ 1, 2, 0.5 }),
                   1e-9);
  camera = orr_camera_from_frame (orr_test_seek (project, 1000), node);
  orr_assert_near (camera.target, ((OrrVec){ 7, 2, 0.5 }), 1e-9);
  g_assert_cmpfloat_with_epsilon (camera.heading, 100, 1e-9);

  /* An update is kept relative to the model. */
  camera = (OrrCamera){ { 4, 0, 1 }, 0, 30, 9, TRUE, 50 };
  orr_follow_update_camera (orr_project_get_document (project), orr_project_get_frame (project), node,
                            camera);
  camera = orr_camera_from_frame (orr_test_seek (project, 0), node);
  orr_assert_near (camera.target, ((OrrVec){ -2, 0, 1 }), 1e-9);
  g_assert_true (fabs (camera.heading) < 1e-9 && camera.orthographic && camera.field == 50 &&
                 camera.distance == 9);
}

static OrrVec
get_eye (const OrrCamera *camera)
{
  return orr_camera_get_view (camera, 1, 1).eye;
}

static void
test_walker_climbs_steps_and_stops_at_walls (void)
{
  g_autoptr (OrrProject) project = open_models (
      "<model name='step' size='20 6 0.3'/><model name='wall' position='0 2 0' size='20 0.2 3' locked='true'/>");
  const OrrFrame *frame = orr_project_get_frame (project);
  OrrCamera camera = ORR_CAMERA_DEFAULT;
  OrrVec eye;

  orr_walk_start (&camera, frame, FALSE);
  orr_assert_near (get_eye (&camera), ((OrrVec){ 0, -7, ORR_EYE_HEIGHT }), 1e-9);
  orr_walk_look (&camera, 0, 40);
  orr_walk_step (&camera, frame, (OrrVec){ 0, 5, 0 }, FALSE);
  orr_assert_near (get_eye (&camera), ((OrrVec){ 0, -2, 0.3 + ORR_EYE_HEIGHT }), 1e-6);
  orr_walk_step (&camera, frame, (OrrVec){ 2, 6, 0 }, FALSE);
  eye = get_eye (&camera);
  g_assert_true (eye.y > 1 && eye.y < 1.9 && fabs (eye.x - 2) < 1e-6);

  orr_walk_look (&camera, 0, -camera.pitch);
  orr_walk_step (&camera, frame, (OrrVec){ 0, 5, 1 }, TRUE);
  orr_assert_near (get_eye (&camera), orr_vec_add (eye, (OrrVec){ 0, 5, 1 }), 1e-9);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/camera/fit-contains-everything", test_fit_contains_everything);
  g_test_add_func ("/camera/zoom-and-pan-follow-the-pointer", test_zoom_and_pan_follow_the_pointer);
  g_test_add_func ("/camera/rays-return-to-their-pixel", test_rays_return_to_their_pixel);
  g_test_add_func ("/camera/follows-a-bound-position", test_follows_a_bound_position);
  g_test_add_func ("/camera/walker-climbs-steps-and-stops-at-walls",
                   test_walker_climbs_steps_and_stops_at_walls);
  return g_test_run ();
}
