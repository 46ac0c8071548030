#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "render/orr-offscreen.h"

#define WIDTH 320
#define HEIGHT 240

/* It looks along Y at a ball of 1 m, which has @elements around it. */
static gboolean
is_named (OrrOverlay *overlay, const char *elements, gboolean orthographic, OrrCulling method)
{
  g_autofree char *text = g_strconcat ("<model name='ball' shape='sphere' size='1 1 1'/>", elements, NULL);
  g_autoptr (OrrProject) project = orr_test_open_scene (text);
  g_autoptr (OrrSight) sight = orr_sight_new ();
  OrrView view = orr_camera_get_view (&(OrrCamera){ { 0, 0, 0.5 }, 0, 0, 20, orthographic }, 900, 600);
  const GArray *placed;

  orr_sight_look (sight, orr_project_get_frame (project), &view, method);
  placed = orr_overlay_arrange (overlay, sight, &view, 1);
  for (guint i = 0; i < placed->len; i++)
    if (g_strcmp0 (g_array_index (placed, OrrPlacement, i).text, "ball") == 0)
      return TRUE;
  return FALSE;
}

static void
test_hidden_models_are_not_named (void)
{
  static const struct
  {
    const char *elements;
    gboolean is_named;
  } cases[] = {
    { "", TRUE },
    { "<model name='wall' position='0 -3 0' size='4 0.2 3'/>", FALSE },
    { "<model name='tank' shape='cylinder' position='0 -5 0' size='3 3 3'/>", FALSE },
    { "<model name='behind' position='0 3 0' size='4 0.2 3'/>", TRUE },
    { "<model name='pane' position='0 -3 0' size='4 0.2 3' opacity='0.3'/>", TRUE },
    { "<model name='aside' position='2.2 -3 0' size='4 0.2 3'/>", TRUE },
    { "<model name='hall' position='0 0 -1' size='100 100 10'/>", TRUE },
  };
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (OrrCulling method = ORR_CULL_AUTOMATIC; method <= ORR_CULL_OCTREE; method++)
      for (gboolean orthographic = FALSE; orthographic <= TRUE; orthographic++)
        if (is_named (overlay, cases[i].elements, orthographic, method) != cases[i].is_named)
          g_test_fail_printf ("%s, method %d, orthographic %d", cases[i].elements, method, orthographic);
}

static void
test_a_name_outlasts_partial_cover (void)
{
  const char *most = "<model name='wall' position='1.85 -3 0' size='4 0.2 3'/>";
  const char *all = "<model name='wall' position='0 -3 0' size='4 0.2 3'/>";
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);

  g_assert_false (is_named (overlay, most, TRUE, ORR_CULL_AUTOMATIC));
  orr_overlay_set_pace (overlay, TRUE, 0);
  g_assert_true (is_named (overlay, "", TRUE, ORR_CULL_AUTOMATIC));
  g_assert_true (is_named (overlay, most, TRUE, ORR_CULL_AUTOMATIC));
  g_assert_false (is_named (overlay, all, TRUE, ORR_CULL_AUTOMATIC));
  g_assert_false (is_named (overlay, most, TRUE, ORR_CULL_AUTOMATIC));
}

static void
test_orthographic_views_reach_any_depth (void)
{
  g_autoptr (OrrOffscreen) offscreen = orr_offscreen_new (NULL);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  OrrShot shot = { { { 0, 0, 0.5 }, 0, 0, 10, TRUE }, WIDTH, HEIGHT, 1 };
  OrrView view = orr_camera_get_view (&shot.camera, WIDTH, HEIGHT);

  for (int y = -50000; y <= 50000; y += 25000)
    {
      g_autofree char *text =
          g_strdup_printf ("<model name='far' color='#ff0000' position='0 %d 0' size='1 1 1'/>", y);
      g_autoptr (OrrProject) project = orr_test_open_scene (text);
      const OrrFrame *frame = orr_project_get_frame (project);
      cairo_surface_t *image;
      OrrDrawCounts counts;
      guint32 pixel;

      g_assert_true (orr_offscreen_draw (offscreen, frame, overlay, &shot, &counts, NULL));
      image = orr_offscreen_read (offscreen);
      pixel = ((const guint32 *) cairo_image_surface_get_data (image))[HEIGHT / 2 * WIDTH + WIDTH / 2];
      cairo_surface_destroy (image);
      g_assert_cmpuint (pixel >> 16 & 0xff, >, 2 * (pixel & 0xff));
      g_assert_cmpuint (orr_frame_pick (frame, orr_view_get_ray (&view, WIDTH / 2.0, HEIGHT / 2.0)).actor, ==,
                        orr_test_find_actor (project, "far"));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/hiding/hidden-models-are-not-named", test_hidden_models_are_not_named);
  g_test_add_func ("/hiding/a-name-outlasts-partial-cover", test_a_name_outlasts_partial_cover);
  g_test_add_func ("/hiding/orthographic-views-reach-any-depth", test_orthographic_views_reach_any_depth);
  return g_test_run ();
}
