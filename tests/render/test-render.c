#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "render/orr-offscreen.h"
#include "render/orr-shortlist.h"

#define WIDTH 320
#define HEIGHT 240

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

/* A square space with three values, beside twelve models that all send at once. */
static OrrProject *
open_crowd (int side)
{
  g_autoptr (GString) log = g_string_new (NULL);

  orr_test_log (log, 'I', 0, "top(01)", NULL, NULL, "g(02)");
  for (int i = 0; i < side * side; i++)
    {
      g_autofree char *name = g_strdup_printf ("g(%d,%d)(%d)", i / side, i % side, i + 100);

      orr_test_log (log, 'Y', 0, name, "out", i % 3 ? "0" : i % 2 ? "1" : "2", "g(02)");
    }
  for (int i = 0; i < 12; i++)
    {
      g_autofree char *from = g_strdup_printf ("a_rather_long_name_%d(%d)", i, i + 10);
      g_autofree char *to = g_strdup_printf ("a_rather_long_name_%d(%d)", i / 2, i / 2 + 10);

      orr_test_log (log, 'Y', 0, from, "out", "12345", "top(01)");
      orr_test_log (log, 'X', 0, "top(01)", "in", "12345", to);
    }
  return orr_test_open (log->str, "");
}

static OrrShot
frame_all (OrrOverlay *overlay, OrrProject *project, double width, double height)
{
  OrrShot shot = { .camera = ORR_CAMERA_DEFAULT, .width = width, .height = height, .scale = 1 };

  orr_overlay_fit_camera (overlay, orr_project_get_stage (project), ORR_NONE, &shot.camera, width, height);
  return shot;
}

static OrrOffscreen *
start_gl (void)
{
  g_autoptr (GError) error = NULL;
  OrrOffscreen *offscreen = orr_offscreen_new (&error);

  g_assert_no_error (error);
  return offscreen;
}

static const GArray *
arrange (OrrOverlay *overlay, const OrrFrame *frame, const OrrView *view)
{
  g_autoptr (OrrSight) sight = orr_sight_new ();

  orr_sight_look (sight, frame, view, ORR_CULL_AUTOMATIC);
  return orr_overlay_arrange (overlay, sight, view, 1);
}

static GBytes *
draw (OrrOffscreen *offscreen, OrrOverlay *overlay, OrrProject *project, const OrrShot *shot,
      OrrDrawCounts *counts)
{
  g_autoptr (cairo_surface_t) image = NULL;

  g_assert_true (orr_offscreen_draw (offscreen, orr_test_seek (project, 0), overlay, shot, counts, NULL));
  image = orr_offscreen_read (offscreen);
  return g_bytes_new (cairo_image_surface_get_data (image),
                      (gsize) cairo_image_surface_get_stride (image) * HEIGHT);
}

static void
test_placements_never_overlap (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autoptr (OrrProject) atm = orr_test_open_example ("atm-log");
  g_autoptr (OrrProject) crowd = open_crowd (5);
  guint n_placed = 0;

  for (int round = 0; round < 120; round++)
    {
      OrrProject *project = round % 2 ? atm : crowd;
      OrrShot shot = frame_all (overlay, project, 300 + 10 * round, g_rand_int_range (rand, 200, 900));
      const GArray *placed;
      OrrView view;

      orr_camera_orbit (&shot.camera, round * 37, g_rand_double_range (rand, -50, 40));
      shot.camera.orthographic = round % 3 == 0;
      shot.camera.distance *= g_rand_double_range (rand, 0.3, 2);
      view = orr_camera_get_view (&shot.camera, shot.width, shot.height);
      placed = arrange (overlay, orr_test_seek (project, round % 2 * round * 1000), &view);
      n_placed += placed->len;
      for (guint i = 0; i < placed->len; i++)
        {
          const OrrPlacement *a = &g_array_index (placed, OrrPlacement, i);

          g_assert_true (a->x >= 0 && a->y >= 0 && a->x + a->width <= shot.width &&
                         a->y + a->height <= shot.height);
          for (const OrrPlacement *b = a - i; b < a; b++)
            g_assert_true (a->x >= b->x + b->width || b->x >= a->x + a->width || a->y >= b->y + b->height ||
                           b->y >= a->y + a->height);
        }
    }
  g_assert_cmpuint (n_placed, >, 500);
}

static void
test_culling_keeps_the_picture (void)
{
  g_autoptr (OrrOffscreen) offscreen = start_gl ();
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autoptr (OrrProject) project = open_crowd (30);
  g_autoptr (GBytes) previous = NULL;

  for (int round = 0; round < 6; round++)
    {
      OrrShot shot = frame_all (overlay, project, WIDTH, HEIGHT);
      g_autoptr (GBytes) whole = NULL;
      OrrDrawCounts all, counts;

      orr_camera_orbit (&shot.camera, round * 65, -9.0 * round);
      shot.camera.target =
          orr_stage_get_actor (orr_project_get_stage (project), orr_test_find_actor (project, "g"))
              ->pose.position;
      shot.camera.distance /= 2 + round;
      shot.camera.orthographic = round % 2;
      shot.culling = ORR_CULL_NONE;
      whole = draw (offscreen, overlay, project, &shot, &all);
      g_assert_cmpuint (all.culled, ==, 0);
      for (int i = 0; i < 3; i++)
        {
          g_autoptr (GBytes) culled = NULL;

          shot.culling = (OrrCulling[]){ ORR_CULL_SPHERES, ORR_CULL_BOXES, ORR_CULL_OCTREE }[i];
          culled = draw (offscreen, overlay, project, &shot, &counts);
          g_assert_true (g_bytes_equal (whole, culled));
          g_assert_cmpuint (counts.drawn + counts.culled, ==, all.drawn);
          g_assert_true (round == 0 || counts.culled > 0);
        }

      /* Blank pictures would be equal too. */
      g_assert_true (!previous || !g_bytes_equal (previous, whole));
      g_clear_pointer (&previous, g_bytes_unref);
      previous = g_steal_pointer (&whole);
    }
}

static void
test_calls_do_not_grow_with_cells (void)
{
  g_autoptr (OrrOffscreen) offscreen = start_gl ();
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  OrrDrawCounts counts[2];

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (OrrProject) project = open_crowd (i ? 60 : 5);
      OrrShot shot = frame_all (overlay, project, WIDTH, HEIGHT);

      g_bytes_unref (draw (offscreen, overlay, project, &shot, &counts[i]));
    }
  g_assert_cmpuint (counts[1].triangles, >=, 2 * 60 * 60);
  g_assert_cmpuint (counts[1].calls, <=, counts[0].calls);
}

static guint32
get_pixel (GBytes *picture, OrrVec place)
{
  return ((const guint32 *) g_bytes_get_data (picture, NULL))[(int) place.y * WIDTH + (int) place.x] &
         0xffffff;
}

static void
test_outline_follows_the_silhouette (void)
{
  g_autoptr (OrrOffscreen) offscreen = start_gl ();
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autoptr (OrrProject) project = orr_test_open (
      "Mensaje I / 00:00:00:000 / Root(00) para top(01)\n",
      "<playback labels='false'/>"
      "<model name='top' shape='none'><model name='ball' shape='sphere' size='4 4 4'/></model>");
  guint32 group = orr_test_find_actor (project, "top");
  OrrShot shot = { { .pitch = 90, .distance = 20, .orthographic = TRUE }, WIDTH, HEIGHT, 1 };
  OrrView view = orr_camera_get_view (&shot.camera, WIDTH, HEIGHT);
  OrrDrawCounts counts;
  g_autoptr (GBytes) plain = draw (offscreen, overlay, project, &shot, &counts);
  g_autoptr (GBytes) marked = NULL;

  shot.marks = &(OrrMarks){ &group, 1, ORR_NONE, ORR_NONE, ORR_NONE };
  marked = draw (offscreen, overlay, project, &shot, &counts);
  for (int degrees = 0; degrees < 360; degrees += 10)
    {
      OrrVec spoke = { cos (degrees * ORR_DEGREE), sin (degrees * ORR_DEGREE), 0 };
      OrrVec inside = orr_view_project (&view, orr_vec_scale (spoke, 1.8));
      guint32 rim = get_pixel (marked, orr_view_project (&view, orr_vec_scale (spoke, 2)));
      OrrVec outside = orr_view_project (&view, orr_vec_scale (spoke, 2.2));

      /* The outline is smoothed, so the ground may show through a little. */
      for (int shift = 0; shift < 24; shift += 8)
        g_assert_cmpfloat_with_epsilon ((double) (rim >> shift & 0xff),
                                        (double) (orr_theme_get (FALSE)->selection >> (shift + 8) & 0xff),
                                        40);
      g_assert_cmphex (get_pixel (marked, inside), ==, get_pixel (plain, inside));
      g_assert_cmphex (get_pixel (marked, outside), ==, get_pixel (plain, outside));
    }
}

static void
test_a_crowd_of_labels_is_thinned_evenly (void)
{
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (OrrLabel));
  OrrCamera camera = { .pitch = 90, .distance = 100, .orthographic = TRUE };
  OrrView view = orr_camera_get_view (&camera, 800, 600);
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GPtrArray) seen = g_ptr_array_new ();
  g_autoptr (GPtrArray) kept = NULL;
  guint n_in_quarter[4] = { 0 };

  for (guint32 i = 0; i < 100000; i++)
    {
      OrrLabel label = { ORR_LABEL_MODEL, "m", .position.x = i / 1000.0 - 50, .reach = { 1, 1, 1 },
                         .actor = i };

      label.position.y = g_rand_double_range (rand, -50, 50);
      label.position.z = g_rand_double (rand);
      g_array_append_val (labels, label);
    }
  for (guint i = 0; i < labels->len; i++)
    g_ptr_array_add (seen, &g_array_index (labels, OrrLabel, i));
  kept = orr_shortlist_make (&(OrrSight){ .labels = seen }, &view, 0, NULL);
  g_assert_cmpuint (kept->len, <, 400);
  for (guint i = 0; i < kept->len; i++)
    {
      OrrVec position = ((const OrrLabel *) kept->pdata[i])->position;

      n_in_quarter[(position.x > 0) * 2 + (position.y > 0)]++;
    }
  for (guint i = 0; i < 4; i++)
    g_assert_cmpuint (n_in_quarter[i], >, 50);
}

static void
test_labels_stay_by_long_models (void)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autofree char *path =
      orr_test_write ("scene.orrery", "<orrery><model name='fence' size='30 0.1 1'/></orrery>", -1);
  g_autoptr (OrrProject) project = orr_test_open_path (path);

  for (int heading = 0; heading < 180; heading += 15)
    {
      OrrView view =
          orr_camera_get_view (&(OrrCamera){ .heading = heading, .pitch = 45, .distance = 60 }, 800, 600);
      const GArray *placed = arrange (overlay, orr_project_get_frame (project), &view);

      g_assert_cmpuint (placed->len, ==, 1);
      g_assert_cmpfloat_with_epsilon (g_array_index (placed, OrrPlacement, 0).y, 300, 30);
    }
}

static void
test_framing_keeps_clear_of_the_corner (void)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autofree char *path =
      orr_test_write ("scene.orrery", "<orrery><model name='belt' size='30 2 1'/></orrery>", -1);
  g_autoptr (OrrProject) project = orr_test_open_path (path);
  OrrShot shot;
  OrrView view;

  orr_overlay_reserve_corner (overlay, 150, 600);
  shot = frame_all (overlay, project, 800, 600);
  view = orr_camera_get_view (&shot.camera, 800, 600);
  g_assert_cmpfloat (orr_view_project (&view, (OrrVec){ -15, -1, 1 }).x, >, 150);
  orr_overlay_reserve_corner (overlay, 800, 600);
  g_assert_cmpuint (arrange (overlay, orr_project_get_frame (project), &view)->len, ==, 0);
}

static void
test_a_close_up_shows_a_small_part (void)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autofree char *path = orr_test_write ("scene.orrery", "<orrery><model size='0.1 0.1 0.1'/></orrery>", -1);
  g_autoptr (OrrProject) project = orr_test_open_path (path);
  g_autoptr (GArray) points = orr_stage_list_corners (orr_project_get_stage (project), ORR_NONE);
  OrrCamera camera = ORR_CAMERA_DEFAULT;
  OrrView view;

  orr_overlay_fit_points (overlay, orr_project_get_stage (project), points, TRUE, &camera, 800, 600);
  view = orr_camera_get_view (&camera, 800, 600);
  g_assert_cmpfloat_with_epsilon (orr_view_project (&view, (OrrVec){ 0.05, 0, 0 }).x -
                                      orr_view_project (&view, (OrrVec){ -0.05, 0, 0 }).x,
                                  250, 150);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/render/placements-never-overlap", test_placements_never_overlap);
  g_test_add_func ("/render/culling-keeps-the-picture", test_culling_keeps_the_picture);
  g_test_add_func ("/render/calls-do-not-grow-with-cells", test_calls_do_not_grow_with_cells);
  g_test_add_func ("/render/outline-follows-the-silhouette", test_outline_follows_the_silhouette);
  g_test_add_func ("/render/a-crowd-of-labels-is-thinned-evenly", test_a_crowd_of_labels_is_thinned_evenly);
  g_test_add_func ("/render/labels-stay-by-long-models", test_labels_stay_by_long_models);
  g_test_add_func ("/render/framing-keeps-clear-of-the-corner", test_framing_keeps_clear_of_the_corner);
  g_test_add_func ("/render/a-close-up-shows-a-small-part", test_a_close_up_shows_a_small_part);
  return g_test_run ();
}
