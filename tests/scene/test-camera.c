#include "orr-test-scene.h"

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

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/camera/fit-contains-everything", test_fit_contains_everything);
  g_test_add_func ("/camera/zoom-and-pan-follow-the-pointer", test_zoom_and_pan_follow_the_pointer);
  return g_test_run ();
}
