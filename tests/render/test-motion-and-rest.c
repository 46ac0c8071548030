#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "render/orr-offscreen.h"

#define WIDTH 320
#define HEIGHT 240

/* Named models of all sizes and turns, on a square of 100 m. */
static OrrProject *
open_field (GRand *rand, int count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (
        text, "<model name='m%d' shape='%s' position='%d %d 0' rotation='0 %d %d' size='%d 1 2'/>", i,
        i % 7 ? "box" : "cone", g_rand_int_range (rand, -50, 50), g_rand_int_range (rand, -50, 50),
        i % 3 * 20, g_rand_int_range (rand, 0, 360), 1 + i % 4);
  return orr_test_open_scene (text->str);
}

static OrrCamera
make_camera (GRand *rand)
{
  OrrCamera camera = { .orthographic = g_rand_int_range (rand, 0, 4) == 0 };

  camera.heading = g_rand_double_range (rand, -180, 180);
  camera.pitch = g_rand_double_range (rand, 3, 90);
  camera.distance = g_rand_double_range (rand, 10, 120);
  camera.field = g_rand_double_range (rand, 20, 100);
  return camera;
}

static GBytes *
draw (OrrOffscreen *offscreen, OrrOverlay *overlay, const OrrFrame *frame, OrrShot shot,
      OrrDrawCounts *counts)
{
  cairo_surface_t *image;

  g_assert_true (orr_offscreen_draw (offscreen, frame, overlay, &shot, counts, NULL));
  image = orr_offscreen_read (offscreen);
  return g_bytes_new_with_free_func (cairo_image_surface_get_data (image),
                                     (gsize) cairo_image_surface_get_stride (image) * HEIGHT,
                                     (GDestroyNotify) cairo_surface_destroy, image);
}

static void
test_strips_make_the_whole_picture (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrOffscreen) offscreen = orr_offscreen_new (NULL);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autoptr (OrrProject) project = open_field (rand, 400);
  const OrrFrame *frame = orr_project_get_frame (project);

  for (guint n_strips = 1; n_strips < 12; n_strips++)
    {
      OrrShot shot = { make_camera (rand), WIDTH, HEIGHT, 1, .smooth = TRUE };
      OrrShot hasty = { shot.camera, WIDTH, HEIGHT, 1, .haste = 1, .coarseness = 0.5, .moving = TRUE };
      OrrDrawCounts all, counts;
      g_autoptr (GBytes) whole = draw (offscreen, overlay, frame, shot, &all);
      g_autoptr (GBytes) draft = draw (offscreen, overlay, frame, hasty, &counts);
      g_autoptr (GBytes) refined = NULL;

      g_assert_false (g_bytes_equal (whole, draft));
      shot.keeps_scene = hasty.keeps_scene = TRUE;
      for (guint strip = 0; strip < n_strips; strip++)
        {
          g_autoptr (GBytes) meanwhile = draw (offscreen, overlay, frame, hasty, &counts);

          g_assert_cmpuint (counts.strips, ==, 1);
          orr_renderer_refine (orr_offscreen_get_renderer (offscreen), frame, &shot, strip, n_strips);
        }
      refined = draw (offscreen, overlay, frame, shot, &counts);
      g_assert_true (g_bytes_equal (whole, refined));
      g_assert_cmpuint (counts.strips, ==, n_strips);
      g_assert_cmpuint (counts.drawn, ==, all.drawn);
    }
}

/* Each placement, as text. */
static GPtrArray *
arrange (OrrOverlay *overlay, OrrProject *project, OrrCamera camera, OrrCulling method, gboolean with_places)
{
  OrrView view = orr_camera_get_view (&camera, 900, 600);
  g_autoptr (OrrSight) sight = orr_sight_new ();
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  const GArray *placed;

  orr_sight_look (sight, orr_project_get_frame (project), &view, method);
  placed = orr_overlay_arrange (overlay, sight, &view, 1);
  for (guint i = 0; i < placed->len; i++)
    {
      const OrrPlacement *box = &g_array_index (placed, OrrPlacement, i);

      g_ptr_array_add (texts, with_places ? g_strdup_printf ("%s %g %g", box->text, box->x, box->y)
                                          : g_strdup (box->text));
    }
  return texts;
}

static guint
count_missing (GPtrArray *texts, GPtrArray *from)
{
  guint count = 0;

  for (guint i = 0; i < texts->len; i++)
    count += !g_ptr_array_find_with_equal_func (from, texts->pdata[i], g_str_equal, NULL);
  return count;
}

static void
test_labels_at_rest_depend_on_the_view_alone (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autoptr (OrrProject) project = open_field (rand, 1500);
  guint n_placed = 0;

  for (int round = 0; round < 40; round++)
    {
      OrrCamera camera = make_camera (rand);
      g_autoptr (GPtrArray) expected = arrange (overlay, project, camera, ORR_CULL_NONE, TRUE);

      orr_overlay_set_pace (overlay, TRUE, 0.5);
      g_ptr_array_unref (arrange (overlay, project, make_camera (rand), ORR_CULL_AUTOMATIC, TRUE));
      orr_overlay_set_pace (overlay, FALSE, 0);
      for (OrrCulling method = ORR_CULL_SPHERES; method <= ORR_CULL_OCTREE; method++)
        {
          g_autoptr (GPtrArray) found = arrange (overlay, project, camera, method, TRUE);

          g_assert_cmpuint (found->len, ==, expected->len);
          g_assert_cmpuint (count_missing (found, expected), ==, 0);
        }
      n_placed += expected->len;
    }
  g_assert_cmpuint (n_placed, >, 2000);
}

/* How many names go during a slow orbit over a crowd. */
static guint
count_blinks (OrrProject *project, gboolean moving)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  OrrCamera camera = { .pitch = 50, .distance = 160 };
  g_autoptr (GPtrArray) last = arrange (overlay, project, camera, ORR_CULL_AUTOMATIC, FALSE);
  guint count = 0;

  orr_overlay_set_pace (overlay, moving, 0);
  for (int i = 0; i < 30; i++)
    {
      g_autoptr (GPtrArray) before = last;

      camera.heading += 0.2;
      last = arrange (overlay, project, camera, ORR_CULL_AUTOMATIC, FALSE);
      g_assert_cmpuint (last->len, >, 100);
      count += count_missing (before, last);
    }
  return count;
}

static void
test_labels_hold_steady_in_motion (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrProject) project = open_field (rand, 3000);
  guint steady = count_blinks (project, TRUE), afresh = count_blinks (project, FALSE);

  g_test_message ("%u names went, against %u", steady, afresh);
  g_assert_cmpuint (4 * steady, <, afresh);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/rest/strips-make-the-whole-picture", test_strips_make_the_whole_picture);
  g_test_add_func ("/rest/labels-depend-on-the-view-alone", test_labels_at_rest_depend_on_the_view_alone);
  g_test_add_func ("/motion/labels-hold-steady", test_labels_hold_steady_in_motion);
  return g_test_run ();
}
