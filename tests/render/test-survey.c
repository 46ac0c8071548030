#include "base/orr-array.h"
#include "orr-test.h"
#include "render/orr-survey.h"

static OrrTested
make_sphere (OrrVec middle, double radius, OrrOverlap verdict)
{
  OrrVec reach = { radius, radius, radius };

  return (OrrTested){ .box = { orr_vec_sub (middle, reach), orr_vec_add (middle, reach) },
                      .is_sphere = TRUE,
                      .role = ORR_BOUND_TOTAL,
                      .verdict = verdict };
}

static void
test_a_sphere_is_drawn_by_its_outline (void)
{
  OrrCamera camera = { { 5e6, 4e6, 0 }, 30, 20, 10, .field = 60 };
  OrrView view = orr_camera_get_view (&camera, 800, 600);
  OrrTested sphere = make_sphere (camera.target, 4, ORR_CONTAINED);
  g_autoptr (GArray) tested = g_array_append_val (orr_array_new (sizeof (OrrTested), NULL), sphere);
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrScreenLine), NULL);

  orr_survey_add_bounds (lines, tested, ORR_SHOW_REGIONS, &view, orr_theme_get (FALSE));
  g_assert_cmpuint (lines->len, ==, 0);
  orr_survey_add_bounds (lines, tested, ORR_SHOW_BOUNDS, &view, orr_theme_get (FALSE));
  g_assert_cmpuint (lines->len, >, 16);
  for (guint i = 0; i < lines->len; i++)
    {
      const float *pixel = g_array_index (lines, OrrScreenLine, i).from;

      g_assert_cmpfloat_with_epsilon (hypotf (pixel[0] - 400, pixel[1] - 300), view.focal * tan (asin (0.4)),
                                      0.01);
    }
}

static void
test_a_crowd_is_cut_to_the_screen (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  OrrCamera camera = { .pitch = 10, .distance = 20 };
  OrrView view = orr_camera_get_view (&camera, 800, 600);
  g_autoptr (GArray) tested = orr_array_new (sizeof (OrrTested), NULL);
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrScreenLine), NULL);
  OrrSurveyCounts counts;

  for (guint i = 0; i < 30000; i++)
    {
      OrrVec middle = { g_rand_double_range (rand, -100, 100), 0, 0 };
      OrrTested bound;

      middle.y = g_rand_double_range (rand, -100, 100);
      bound = make_sphere (middle,
                           i % 1000   ? g_rand_double_range (rand, 0, 3)
                           : i % 2000 ? INFINITY
                                      : 50,
                           i % 3);
      bound.is_sphere = i % 7 < 3;
      g_array_append_val (tested, bound);
    }
  counts = orr_survey_add_bounds (lines, tested, ORR_SHOW_BOUNDS, &view, orr_theme_get (TRUE));
  g_assert_cmpuint (counts.n_tested[ORR_DISJOINT], ==, 10000);
  g_assert_cmpuint (counts.n_drawn, >, 10);
  g_assert_cmpuint (counts.n_drawn, <=, ORR_MAX_SURVEYED);
  for (guint i = 0; i < lines->len; i++)
    {
      const OrrScreenLine *line = &g_array_index (lines, OrrScreenLine, i);

      g_assert_true (fabsf (line->from[0] - 400) < 410 && fabsf (line->to[0] - 400) < 410);
      g_assert_true (fabsf (line->from[1] - 300) < 310 && fabsf (line->to[1] - 300) < 310);
    }
}

static void
test_a_frustum_frames_its_own_view (void)
{
  for (int orthographic = 0; orthographic < 2; orthographic++)
    {
      OrrCamera camera = { .heading = 40, .pitch = 35, .distance = 20, .orthographic = orthographic };
      OrrView view = orr_camera_get_view (&camera, 800, 600);
      g_autoptr (GArray) lines = orr_array_new (sizeof (OrrScreenLine), NULL);

      orr_survey_add_frustum (lines, &view, &view, orr_theme_get (FALSE));
      g_assert_cmpuint (lines->len, >=, 8);
      for (guint i = 0; i < lines->len; i++)
        {
          const float *pixel = g_array_index (lines, OrrScreenLine, i).to;

          g_assert_cmpfloat_with_epsilon (fabsf (pixel[0] - 400), 400, 0.01);
          g_assert_cmpfloat_with_epsilon (fabsf (pixel[1] - 300), 300, 0.01);
        }
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/survey/a-sphere-is-drawn-by-its-outline", test_a_sphere_is_drawn_by_its_outline);
  g_test_add_func ("/survey/a-crowd-is-cut-to-the-screen", test_a_crowd_is_cut_to_the_screen);
  g_test_add_func ("/survey/a-frustum-frames-its-own-view", test_a_frustum_frames_its_own_view);
  return g_test_run ();
}
