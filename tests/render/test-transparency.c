#include "orr-test-leaks.h"
#include "orr-test-pixels.h"
#include "orr-test-png.h"
#include "orr-test-scene.h"
#include "render/orr-offscreen.h"
#include "scene/orr-depth-order.h"

#define SIDE 64
#define FLOOR "<model shape='plane' size='30 30 1' position='0 0 -1' color='#204060'/>"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

static OrrOffscreen *offscreen;

static cairo_surface_t *
draw (const char *models, OrrCamera camera)
{
  g_autofree char *text = g_strconcat ("<orrery><playback labels='false'/>", models, "</orrery>", NULL);
  g_autofree char *path = orr_test_write ("scene.orrery", text, -1);
  g_autoptr (OrrProject) project = orr_test_open_path (path);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  OrrShot shot = { .camera = camera, .width = SIDE, .height = SIDE, .scale = 1 };
  OrrDrawCounts counts;

  g_assert_true (
      orr_offscreen_draw (offscreen, orr_project_get_frame (project), overlay, &shot, &counts, NULL));
  return orr_offscreen_read (offscreen);
}

/* Faces that look up show their colours exactly, so the middle pixel is a plain blend of @layers, from the
 * bottom. */
static void
assert_blend (const char *models, const OrrColor *layers, guint n_layers)
{
  for (int orthographic = 0; orthographic < 2; orthographic++)
    {
      g_autoptr (cairo_surface_t) image =
          draw (models, (OrrCamera){ .pitch = 90, .distance = 30, .orthographic = orthographic });
      OrrColor drawn = orr_test_get_pixel (image, SIDE / 2, SIDE / 2);

      for (guint shift = 8; shift < 32; shift += 8)
        {
          double expected = 0;

          for (guint i = 0; i < n_layers; i++)
            expected += ((layers[i] >> shift & 0xff) - expected) * (layers[i] & 0xff) / 255;
          g_assert_cmpfloat_with_epsilon (drawn >> shift & 0xff, expected, 2.5);
        }
    }
}

#define ASSERT_BLEND(models, ...)                                                                            \
  assert_blend (models, (OrrColor[]){ __VA_ARGS__ }, G_N_ELEMENTS (((OrrColor[]){ __VA_ARGS__ })))

#define RED_SHEET "<model shape='plane' size='3 3 1' position='0 0 2' color='#ff0000' opacity='0.6'/>"
#define GREEN_BOX "<model shape='box' size='3 3 1' position='0 0 3' color='#00ff00' opacity='0.2'/>"
#define BLUE_DRUM "<model shape='cylinder' size='3 3 1' color='#0000ff' opacity='0.4'/>"

static void
test_order_across_meshes (void)
{
  static const char *const orders[] = { FLOOR RED_SHEET GREEN_BOX BLUE_DRUM,
                                        GREEN_BOX BLUE_DRUM RED_SHEET FLOOR };

  for (guint i = 0; i < G_N_ELEMENTS (orders); i++)
    ASSERT_BLEND (orders[i], 0x204060ff, 0x0000ff66, 0x0000ff66, 0xff000099, 0x00ff0033, 0x00ff0033);
}

static void
test_glass_box_around_things (void)
{
  ASSERT_BLEND (FLOOR RED_SHEET "<model shape='box' size='9 9 9' color='#00ffff' opacity='0.4'/>" GREEN_BOX,
                0x204060ff, 0x00ffff66, 0xff000099, 0x00ff0033, 0x00ff0033, 0x00ffff66);
}

/* The middle of the large sheet is the farther, though it lies over the small one. */
static void
test_large_over_small (void)
{
  ASSERT_BLEND (FLOOR RED_SHEET
                "<model shape='plane' size='80 9 1' position='35 0 3' color='#ffff00' opacity='0.6'/>",
                0x204060ff, 0xff000099, 0xffff0099);
}

static void
test_states_multiply (void)
{
  ASSERT_BLEND (
      FLOOR
      "<model shape='plane' size='3 3 1' opacity='0.5'><state name='a' color='#ff0000' opacity='0.8'/></model>",
      0x204060ff, 0xff000066);
  ASSERT_BLEND (FLOOR "<model shape='box' size='3 3 1' opacity='0'/>", 0x204060ff);
}

static void
test_materials_and_textures (void)
{
  orr_test_write_png ("film.png", 1, 1, (guint32[]){ 0xffff0080 }, FALSE);
  g_free (orr_test_write (
      "panes.mtl", "newmtl top\nKd 1 0 0\nd 0.4\nnewmtl low\nKd 0 1 0\nd 0.6\nnewmtl base\nKd 0 0 1\n", -1));
  g_free (orr_test_write ("panes.obj",
                          "mtllib panes.mtl\n"
                          "usemtl top\nv 0 0 2\nv 1 0 2\nv 1 1 2\nv 0 1 2\nf 1 2 3 4\n"
                          "usemtl low\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nf 8 7 6 5\n"
                          "usemtl base\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 9 10 11 12\n",
                          -1));
  ASSERT_BLEND (
      "<model shape='floor-plan' picture='film.png' size='4 4 1' position='0 0 5' opacity='0.5'/>"
      "<model shape='mesh' mesh='panes.obj' up='z' materials='true' stretch='true' size='4 4 2' position='0.5 0 0'/>"
      "<model shape='plane' size='9 9 1' position='0 0 0.5' color='#0000ff'/>",
      0x0000ffff, 0x00ff0099, 0xff000066, 0xffff0040);
}

/* Three faces in one plane: a plan on a box, and a smaller sheet on the plan. */
static void
test_sheets_do_not_fight (void)
{
  orr_test_write_png ("plan.png", 2, 1, (guint32[]){ 0xff0000ff, 0xff0000ff }, FALSE);
  for (int round = 0; round < 8; round++)
    {
      OrrCamera camera = {
        .heading = 47.0 * round, .pitch = 25 + 8 * round, .distance = 12, .orthographic = round % 2
      };
      g_autoptr (cairo_surface_t) image =
          draw ("<model shape='plane' size='40 40 1' color='#00ff00'/>"
                "<model shape='floor-plan' picture='plan.png' size='130 1 1' position='3 1 0'/>"
                "<model shape='box' size='200 200 1' position='0 0 -1'/>",
                camera);

      for (gsize i = 0; i < (gsize) SIDE * SIDE; i++)
        g_assert_cmphex (orr_test_get_pixel (image, i % SIDE, i / SIDE), ==, 0x00ff00ff);
    }
}

static void
test_pictures_are_the_right_way_round (void)
{
  static const guint32 corners[] = { 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffff00ff };
  static const char *const models[] = {
    "<model shape='floor-plan' picture='corners.png' size='10 1 1'/>",
    "<model shape='backdrop' picture='corners.png' size='10 1 1' position='0 0 -5'/>"
  };

  orr_test_write_png ("corners.png", 2, 2, corners, FALSE);
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (cairo_surface_t) image =
          draw (models[i], (OrrCamera){ .pitch = i ? 0 : 90, .distance = 22 });

      for (guint corner = 0; corner < 4; corner++)
        g_assert_cmphex (orr_test_get_pixel (image, corner & 1 ? SIDE - 4 : 3, corner & 2 ? SIDE - 4 : 3), ==,
                         corners[corner]);
    }
}

static OrrBox
get_box (const OrrInstance *instance)
{
  return (OrrBox){ orr_vec_madd (instance->position, orr_instance_get_size (instance), -0.5),
                   orr_vec_madd (instance->position, orr_instance_get_size (instance), 0.5) };
}

static OrrVec
pick_point (GRand *rand, double low, double high)
{
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = g_rand_double_range (rand, low, high);
  return orr_vec_load (parts);
}

/* Along any ray, the faces that it meets must be listed from the farthest. Returns how many it met. */
static guint
assert_ray_order (const GArray *panes, OrrRay ray)
{
  const double far = 1000;
  OrrRay back = { orr_vec_madd (ray.origin, ray.direction, far), orr_vec_scale (ray.direction, -1) };
  double last = INFINITY;
  guint count = 0;

  for (guint i = 0; i < panes->len; i++)
    {
      const OrrPane *pane = &g_array_index (panes, OrrPane, i);
      double enter = orr_ray_hit_box (ray, get_box (pane->instance));
      double leave = far - orr_ray_hit_box (back, get_box (pane->instance));

      if (isinf (enter))
        continue;
      g_assert_cmpfloat (pane->faces & ORR_FACES_BACK ? leave : enter, <=, last + 1e-6);
      last = pane->faces & ORR_FACES_FRONT ? enter : leave;
      count++;
    }
  return count;
}

/* Cells on a slab, with a case around both. */
static GArray *
make_crowd (int side)
{
  GArray *instances = g_array_new (FALSE, FALSE, sizeof (OrrInstance));
  OrrInstance large[] = {
    orr_instance_make (ORR_POSE_IDENTITY, (OrrBox){ { -2, -2, -2 }, { side + 9, side + 2, side + 1 } }, 0, 0),
    orr_instance_make (ORR_POSE_IDENTITY, (OrrBox){ { -1, -1, -1 }, { side + 8, side, 0 } }, 0, 0)
  };

  g_array_append_vals (instances, large, G_N_ELEMENTS (large));
  for (int x = 0; x < side; x++)
    for (int y = 0; y < side; y++)
      for (int z = 0; z < side; z++)
        {
          OrrInstance cell = orr_instance_make (
              ORR_POSE_IDENTITY, (OrrBox){ { x, y, z }, { x + 0.875, y + 0.875, z + 0.875 } }, 0, 0);

          g_array_append_val (instances, cell);
        }
  return instances;
}

static void
test_many_instances (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  guint n_met = 0;

  for (int round = 0; round < 24; round++)
    {
      int side = round % 2 ? 8 : 3;
      g_autoptr (GArray) instances = make_crowd (side);
      g_autoptr (GArray) panes = g_array_new (FALSE, FALSE, sizeof (OrrPane));
      OrrVec eye = pick_point (rand, -30, 40);

      for (guint i = 0; i < instances->len; i++)
        g_array_append_vals (panes,
                             &(OrrPane){ &g_array_index (instances, OrrInstance, i), 0, ORR_FACES_ALL }, 1);
      orr_depth_order_sort (panes, eye);
      g_assert_cmpuint (panes->len, ==, instances->len + 1);
      for (int i = 0; i < 100; i++)
        n_met += assert_ray_order (
            panes, (OrrRay){ eye, orr_vec_normalize (orr_vec_sub (pick_point (rand, 0, side), eye)) });
    }
  g_assert_cmpuint (n_met, >, 10000);
}

int
main (int argc, char **argv)
{
  int status;

  orr_test_init (&argc, &argv);
  offscreen = orr_offscreen_new (NULL);
  g_assert_nonnull (offscreen);
  g_test_add_func ("/transparency/order-across-meshes", test_order_across_meshes);
  g_test_add_func ("/transparency/glass-box-around-things", test_glass_box_around_things);
  g_test_add_func ("/transparency/large-over-small", test_large_over_small);
  g_test_add_func ("/transparency/states-multiply", test_states_multiply);
  g_test_add_func ("/transparency/materials-and-textures", test_materials_and_textures);
  g_test_add_func ("/transparency/sheets-do-not-fight", test_sheets_do_not_fight);
  g_test_add_func ("/transparency/pictures-are-the-right-way-round", test_pictures_are_the_right_way_round);
  g_test_add_func ("/transparency/many-instances", test_many_instances);
  status = g_test_run ();
  orr_offscreen_free (offscreen);
  return status;
}
