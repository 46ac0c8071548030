#include "orr-test-cells.h"
#include "orr-test-leaks.h"
#include "orr-test-pixels.h"
#include "render/orr-offscreen.h"

#define SIDE 200
#define PLAIN "plate='false' "

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

static OrrOffscreen *offscreen;

static const OrrTestSpace spaces[] = {
  { "relief", { 70, 66 }, FALSE, "spacing='0.3' background='9' rotation='10 0 30'" },
  { "heights", { 150, 140 }, TRUE, PLAIN "relief='height' size='1 1 3'" },
  { "stacks", { 9, 10, 11, 6 }, FALSE, "layers='stacked' hide-background='true'" },
  { "specks", { 17, 18, 19 }, FALSE, "align='box' position='3000000 0 0'" },
  { "sparse", { 27, 28, 29 }, FALSE, "align='box' rotation='20 30 40'" },
  { "tall", { 9, 9, 300 }, TRUE, "align='box' size='3 3 0.5'" },
  { "glass",
    { 17, 18, 19 },
    FALSE,
    PLAIN "align='box' hide-background='true'",
    "<value-look for='listed' values='1;2' opacity='0.3'/>" },
  { "shapes", { 27, 28, 29 }, FALSE, "align='box'", "<value-look for='listed' values='1' shape='pyramid'/>" },
};

static cairo_surface_t *
draw (OrrProject *project, int ms, OrrCamera camera, OrrDrawCounts *counts)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  OrrShot shot = { .camera = camera, .width = SIDE, .height = SIDE, .scale = 1 };
  OrrDrawCounts unused;

  g_ptr_array_set_size (orr_project_get_stage (project)->legends, 0);
  g_assert_true (orr_offscreen_draw (offscreen, orr_test_seek (project, ms), overlay, &shot,
                                     counts ? counts : &unused, NULL));
  return orr_offscreen_read (offscreen);
}

static int
measure_difference (OrrColor a, OrrColor b)
{
  int most = 0;

  for (guint shift = 8; shift < 32; shift += 8)
    most = MAX (most, abs ((int) (a >> shift & 0xff) - (int) (b >> shift & 0xff)));
  return most;
}

/* The share of the pixels that differ by more than @tolerance. */
static double
compare (cairo_surface_t *a, cairo_surface_t *b, int tolerance)
{
  double count = 0;

  for (guint y = 0; y < SIDE; y++)
    for (guint x = 0; x < SIDE; x++)
      count += measure_difference (orr_test_get_pixel (a, x, y), orr_test_get_pixel (b, x, y)) > tolerance;
  return count / (SIDE * SIDE);
}

/* The twin draws every face of every cell. From this far, shapes show and seams do not. */
static void
test_same_as_instances (gconstpointer space)
{
  g_autoptr (OrrProject) project = orr_test_open_space (space);
  g_autoptr (OrrProject) twin = orr_test_open_space (space);
  const OrrActor *actor = orr_test_get_space (project);
  OrrVec middle = orr_pose_apply (actor->pose, orr_box_get_center (actor->cells->grid.extent));
  double distance = 130 * actor->cells->grid.cell.x;
  const OrrCamera cameras[] = { { middle, 30, 35, distance },
                                { middle, 200, 60, distance, TRUE },
                                { middle, 110, 15, distance } };
  /* A ray lights the back of a translucent cell as it does the front. */
  int tolerance = g_str_equal (((const OrrTestSpace *) space)->name, "glass") ? 24 : 12;

  orr_test_get_space (twin)->cells->is_pictured = FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (cameras); i++)
    {
      g_autoptr (cairo_surface_t) walked = draw (project, 1 + (int) i, cameras[i], NULL);
      g_autoptr (cairo_surface_t) instanced = draw (twin, 1 + (int) i, cameras[i], NULL);
      g_autoptr (cairo_surface_t) away =
          draw (project, 1 + (int) i, (OrrCamera){ { 0, 1e4, 0 }, 0, 90, 9 }, NULL);

      g_assert_cmpfloat (compare (walked, instanced, tolerance), <, 0.04 * compare (walked, away, 12));
    }
}

/* This space takes two tiles, and the view is of where they meet. */
static void
test_colors_are_the_palette_s (void)
{
  static const OrrTestSpace space = { "", { 20, 1100 }, TRUE, "" };
  g_autoptr (OrrProject) project = orr_test_open_space (&space);
  const OrrActor *actor = orr_test_get_space (project);
  OrrCamera camera = { { 474, 0, 0 }, 0, 90, 60 };
  OrrView view = orr_camera_get_view (&camera, SIDE, SIDE);
  g_autoptr (cairo_surface_t) image = draw (project, 2, camera, NULL);
  guint count = 0;

  for (guint32 cell = 0; cell < actor->cells->grid.space->n_cells; cell++)
    {
      OrrVec pixel = orr_view_project (
          &view, orr_vec_add (orr_cells_locate (actor->cells, cell), (OrrVec){ 0, 0, 0.06 }));
      OrrValue value = orr_frame_get_cell_value (orr_project_get_frame (project), actor, cell);
      double rank;

      if (pixel.x < 0 || pixel.x >= SIDE || pixel.y < 0 || pixel.y >= SIDE)
        continue;
      g_assert_cmpint (measure_difference (orr_test_get_pixel (image, (gsize) pixel.x, (gsize) pixel.y),
                                           orr_colormap_lookup (actor->cells->colormap, value, &rank)),
                       <=, 1);
      count++;
    }
  g_assert_cmpuint (count, >, 400);
}

static void
test_the_past_does_not_show (void)
{
  static const OrrTestSpace some[] = { { "", { 150, 140 }, TRUE, "" },
                                       { "", { 27, 28, 29 }, FALSE, "align='box'" } };
  static const int times[] = { 0, 1, 2, 3, 2, 5, 4, 1, 0 };

  for (guint i = 0; i < G_N_ELEMENTS (some); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open_space (&some[i]);

      for (guint k = 0; k < G_N_ELEMENTS (times); k++)
        {
          OrrCamera camera = { { 0, 0, 10 * i }, 20, 50, k % 2 ? 900 : 200 };
          g_autoptr (cairo_surface_t) followed = draw (project, times[k], camera, NULL);
          g_autoptr (OrrProject) copy = orr_project_copy (project);
          g_autoptr (cairo_surface_t) fresh = draw (copy, times[k], camera, NULL);

          g_assert_cmpfloat (compare (followed, fresh, 0), ==, 0);
        }
    }
}

static void
test_a_still_space_is_not_sent_again (void)
{
  static const OrrTestSpace space = { "", { 150, 140 }, TRUE, PLAIN };
  g_autoptr (OrrProject) project = orr_test_open_space (&space);
  OrrDrawCounts first, second;

  cairo_surface_destroy (draw (project, 2, (OrrCamera){ .pitch = 50, .distance = 300 }, &first));
  cairo_surface_destroy (draw (project, 2, (OrrCamera){ .pitch = 60, .distance = 200 }, &second));
  g_assert_cmpuint (first.uploaded, >=, (guint64) 4 * 150 * 140);
  g_assert_cmpuint (second.uploaded, ==, 0);
  g_assert_cmpuint (second.triangles, ==, 2);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  orr_test_init (&argc, &argv);
  offscreen = orr_offscreen_new (&error);
  g_assert_no_error (error);
  for (guint i = 0; i < G_N_ELEMENTS (spaces); i++)
    {
      g_autofree char *path = g_strconcat ("/cell-painter/same-as-instances/", spaces[i].name, NULL);

      g_test_add_data_func (path, &spaces[i], test_same_as_instances);
    }
  g_test_add_func ("/cell-painter/colors-are-the-palette-s", test_colors_are_the_palette_s);
  g_test_add_func ("/cell-painter/the-past-does-not-show", test_the_past_does_not_show);
  g_test_add_func ("/cell-painter/a-still-space-is-not-sent-again", test_a_still_space_is_not_sent_again);
  status = g_test_run ();
  orr_offscreen_free (offscreen);
  return status;
}
