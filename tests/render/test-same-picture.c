#include "orr-test-globe.h"
#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "project/orr-project-run.h"
#include "render/orr-offscreen.h"
#include "scene/orr-stance.h"

/* Random scenes, cameras and times. Neither the method of culling, nor what was drawn before, nor where the
 * scene is in the world may show in the picture. */

#define WIDTH 128
#define HEIGHT 96
#define N_VIEWS 6
#define SECONDS 8

typedef struct
{
  GRand *rand;
  GString *text;
  guint n_models;
  gboolean has_twins; /* whose faces coincide */
} Author;

static OrrOffscreen *offscreen;

static double
pick (Author *self, double low, double high)
{
  return round (g_rand_double_range (self->rand, low, high) * 64) / 64;
}

static gboolean
one_in (Author *self, int count)
{
  return g_rand_int_range (self->rand, 0, count) == 0;
}

static void
write_vector (Author *self, const char *name, double reach, double height)
{
  double x = pick (self, -reach, reach);
  double y = pick (self, -reach, reach);

  g_string_append_printf (self->text, " %s='%g %g %g'", name, x, y, pick (self, 0, height));
}

/* From a speck to a hall, along each axis by itself, and maybe mirrored. */
static void
write_size (Author *self)
{
  double scale = one_in (self, 12) ? 8 : one_in (self, 6) ? 0.08 : 1;

  g_string_append (self->text, " size='");
  for (guint i = 0; i < 3; i++)
    {
      double length = scale * pick (self, 0.2, 3);

      g_string_append_printf (self->text, "%s%g", i ? " " : "", one_in (self, 5) ? -length : length);
    }
  g_string_append_c (self->text, '\'');
}

static void
write_form (Author *self, guint depth)
{
  static const char *const shapes[] = {
    "automatic", "box",   "box",   "none",  "none",  "sphere",  "cylinder",
    "cone",      "plane", "torus", "wedge", "arrow", "capsule", "mesh' mesh='globe.ply"
  };

  g_string_append_printf (self->text, " shape='%s'",
                          shapes[g_rand_int_range (self->rand, 0, G_N_ELEMENTS (shapes))]);
  write_vector (self, "position", 24.0 / (1 + 3 * depth), 3);
  write_size (self);
  if (one_in (self, 2))
    write_vector (self, "rotation", one_in (self, 2) ? 0 : 90, 360);
  if (one_in (self, 10))
    {
      g_string_append_printf (self->text, " count='%d'", g_rand_int_range (self->rand, 2, depth ? 4 : 24));
      write_vector (self, "spacing", 4, 0.5);
    }
}

static void
write_motion (Author *self)
{
  double x = pick (self, -20, 20);
  double y = pick (self, -20, 20);

  if (one_in (self, 6))
    g_string_append_printf (
        self->text,
        "<state name='a' id='a%u'/><state name='b' id='b%u' color='#d6456f' shape='dome'/>"
        "<transition from='a%u' to='b%u' after='%g' action='glide(self, (%g, %g, 2), 3s)'/>",
        self->n_models, self->n_models, self->n_models, self->n_models, pick (self, 0.1, 4), x, y);
  else if (one_in (self, 8))
    g_string_append_printf (self->text, "<binding property='%s' expression='%g * sin(time + %g)'/>",
                            one_in (self, 2)   ? "x"
                            : one_in (self, 2) ? "heading"
                                               : "height",
                            x, y);
}

static void
open_model (Author *self, const char *form)
{
  g_string_append_printf (self->text, "<model name='m%u' color='#%06x' opacity='%s'%s>", ++self->n_models,
                          g_rand_int (self->rand) >> 8, one_in (self, 3) ? "0.5" : "1", form);
}

static void
write_model (Author *self, guint depth)
{
  gsize start = self->text->len;
  g_autofree char *form = NULL;

  write_form (self, depth);
  form = g_strdup (self->text->str + start);
  g_string_truncate (self->text, start);
  if (self->has_twins && one_in (self, 4))
    {
      open_model (self, form);
      g_string_append (self->text, "</model>");
    }
  open_model (self, form);
  write_motion (self);
  for (int i = depth < 3 ? g_rand_int_range (self->rand, -3, 5) : 0; i > 0; i--)
    write_model (self, depth + 1);
  g_string_append (self->text, "</model>");
}

/* The same @seed gives the same scene about any @origin. It has run to its end. */
static OrrProject *
open_scene (guint32 seed, OrrVec origin, gboolean has_twins)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  Author author = { rand, text, 0, has_twins };
  OrrProject *project;

  g_string_printf (text, "<playback labels='%s'/><simulation until='%d'/>", has_twins ? "true" : "false",
                   SECONDS);
  g_string_append_printf (text, "<model name='site' shape='none' position='%.3f %.3f 0'>", origin.x,
                          origin.y);
  for (int i = g_rand_int_range (rand, 4, 40); i > 0; i--)
    write_model (&author, 0);
  project = orr_test_open_scene (g_string_append (text, "</model>")->str);
  if (orr_project_can_run (project))
    orr_project_simulate (project, SECONDS * ORR_SECOND, NULL, NULL, &error);
  g_assert_no_error (error);
  return project;
}

/* One in three is in or beside a model. */
static OrrCamera
pick_camera (Author *self, const OrrFrame *frame, OrrVec origin)
{
  OrrCamera camera = { .orthographic = one_in (self, 3) };

  camera.target.x = origin.x + pick (self, -25, 25);
  camera.target.y = origin.y + pick (self, -25, 25);
  camera.heading = pick (self, -180, 180);
  camera.pitch = one_in (self, 6) ? 90 : pick (self, -20, 80);
  camera.distance = exp (pick (self, 2, 5.5));
  camera.field = pick (self, 15, 100);
  if (one_in (self, 3))
    {
      guint32 actor =
          (guint32) g_rand_int_range (self->rand, 0, (int) orr_stage_count_authored (frame->stage));

      camera.target = orr_pose_apply (orr_frame_get_pose (frame, actor), (OrrVec){ 0, 0, 0.3 });
      camera.distance = pick (self, 0.1, 3);
    }
  return camera;
}

static GBytes *
draw (const OrrFrame *frame, const OrrShot *shot, OrrDrawCounts *counts)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  cairo_surface_t *image;
  GBytes *pixels;

  g_assert_true (orr_offscreen_draw (offscreen, frame, overlay, shot, counts, NULL));
  image = orr_offscreen_read (offscreen);
  pixels = g_bytes_new (cairo_image_surface_get_data (image), sizeof (guint32) * WIDTH * HEIGHT);
  cairo_surface_destroy (image);
  return pixels;
}

/* The pixels in which some channel differs by more than @slack. */
static guint
count_differences (GBytes *a, GBytes *b, int slack)
{
  const guint8 *first = g_bytes_get_data (a, NULL);
  const guint8 *second = g_bytes_get_data (b, NULL);
  guint count = 0;

  for (guint i = 0; i < 4 * WIDTH * HEIGHT; i += 4)
    {
      int most = 0;

      for (guint channel = i; channel < i + 4; channel++)
        most = MAX (most, abs (first[channel] - second[channel]));
      count += most > slack;
    }
  return count;
}

/* Each method comes to @ms from another time, so that what it remembers is put to the test too. */
static void
compare_methods (Author *author, OrrProject *project, OrrShot shot, int ms, OrrDrawCounts *sum)
{
  static const OrrCulling methods[] = { ORR_CULL_SPHERES, ORR_CULL_BOXES, ORR_CULL_OCTREE, ORR_CULL_AUTOMATIC,
                                        ORR_CULL_NONE };
  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (OrrSight) sight = orr_sight_new ();
  OrrView view = orr_camera_get_view (&shot.camera, WIDTH, HEIGHT);

  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    {
      OrrDrawCounts counts;

      shot.culling = methods[i];
      orr_sight_look (sight, orr_test_seek (project, g_rand_int_range (author->rand, 0, 1000 * SECONDS)),
                      &view, shot.culling);
      g_ptr_array_add (pictures, draw (orr_test_seek (project, ms), &shot, &counts));
      sum->culled += counts.culled;
      sum->triangles += counts.triangles;
    }
  for (guint i = 0; i + 1 < pictures->len; i++)
    {
      guint count = count_differences (pictures->pdata[i], pictures->pdata[pictures->len - 1], 0);

      if (count > 0)
        g_error ("%s differs from no culling in %u pixels", orr_culling_list_names ()[methods[i]], count);
    }
}

static guint32
count_scenes (void)
{
  return g_test_thorough () ? 400 : 12;
}

static void
test_methods_agree (void)
{
  OrrDrawCounts sum = { 0 };

  for (guint32 seed = ORR_TEST_SEED; seed < ORR_TEST_SEED + count_scenes (); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (~seed);
      OrrVec origin = seed % 3 ? (OrrVec){ 0 } : (OrrVec){ -691234.567, 5334567.891 };
      g_autoptr (OrrProject) project = open_scene (seed, origin, TRUE);
      Author author = { rand };

      for (guint i = 0; i < N_VIEWS; i++)
        {
          int ms = g_rand_int_range (rand, 0, 1000 * SECONDS);
          OrrShot shot = { pick_camera (&author, orr_test_seek (project, ms), origin), WIDTH, HEIGHT, 1,
                           .smooth = i % 2 };

          g_test_message ("scene %u, view %u", seed, i);
          compare_methods (&author, project, shot, ms, &sum);
        }
    }

  /* Blank pictures would be equal too, and so would those of methods that cull nothing. */
  g_assert_cmpuint (sum.culled, >, 5000);
  g_assert_cmpuint (sum.triangles, >, 300000);
}

/* Doubles themselves round differently out there, which may tip the odd pixel on an edge. The shift is a
 * whole number of any grid's lines. */
static void
test_far_away (void)
{
  const OrrVec origins[] = { { 0.321, 0.123 }, { 7000000.321, -4999999.877 } };
  guint n_tipped = 0;

  for (guint32 seed = ORR_TEST_SEED; seed < ORR_TEST_SEED + count_scenes () / 2; seed++)
    {
      g_autoptr (GPtrArray) near = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

      for (guint side = 0; side < 2; side++)
        {
          g_autoptr (OrrProject) project = open_scene (seed, origins[side], FALSE);
          g_autoptr (GRand) rand = g_rand_new_with_seed (~seed);

          for (guint i = 0; i < N_VIEWS; i++)
            {
              const OrrFrame *frame = orr_test_seek (project, g_rand_int_range (rand, 0, 1000 * SECONDS));
              OrrShot shot = { pick_camera (&(Author){ rand }, frame, origins[side]), WIDTH, HEIGHT, 1 };
              OrrDrawCounts counts;

              g_ptr_array_add (near, draw (frame, &shot, &counts));
            }
        }
      for (guint i = 0; i < N_VIEWS; i++)
        n_tipped += count_differences (near->pdata[i], near->pdata[N_VIEWS + i], 2);
      g_assert_cmpuint (count_differences (near->pdata[0], near->pdata[1], 2), >, 0);
    }
  g_test_message ("%u pixels were tipped", n_tipped);
  g_assert_cmpuint (n_tipped, <=, count_scenes () / 2 * N_VIEWS);
}

static gboolean
collect_rows (gpointer rows, const guint32 *pixels, int n_rows, GError **error)
{
  g_byte_array_append (rows, (const guint8 *) pixels, (guint) n_rows * WIDTH * sizeof *pixels);
  return TRUE;
}

static GBytes *
draw_in_tiles (const OrrFrame *frame, const OrrShot *shot, int size)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  GByteArray *rows = g_byte_array_new ();
  OrrDrawCounts counts;

  orr_offscreen_set_tile_size (offscreen, size);
  g_assert_true (
      orr_offscreen_scan (offscreen, frame, overlay, shot, collect_rows, rows, NULL, &counts, NULL));
  g_assert_cmpuint (rows->len, ==, sizeof (guint32) * WIDTH * HEIGHT);
  return g_byte_array_free_to_bytes (rows);
}

/* Each tile has a projection of its own, whose rounding may tip the odd pixel on an edge. */
static void
test_tiles (void)
{
  for (guint32 seed = ORR_TEST_SEED; seed < ORR_TEST_SEED + count_scenes () / 3; seed++)
    {
      g_autoptr (OrrProject) project = open_scene (seed, (OrrVec){ 0 }, FALSE);
      g_autoptr (GRand) rand = g_rand_new_with_seed (~seed);

      for (guint i = 0; i < N_VIEWS / 2; i++)
        {
          const OrrFrame *frame = orr_test_seek (project, g_rand_int_range (rand, 0, 1000 * SECONDS));
          OrrShot shot = { pick_camera (&(Author){ rand }, frame, (OrrVec){ 0 }), WIDTH, HEIGHT, 1,
                           .smooth = TRUE };
          OrrDrawCounts counts;
          g_autoptr (GBytes) whole = draw (frame, &shot, &counts);
          g_autoptr (GBytes) tiled = draw_in_tiles (frame, &shot, g_rand_int_range (rand, 33, 90));

          g_test_message ("%u pixels were tipped", count_differences (whole, tiled, 8));
          g_assert_cmpuint (count_differences (whole, tiled, 8), <=, WIDTH * HEIGHT / 300);
        }
    }
}

static void
run_with_globe (gconstpointer test)
{
  g_autoptr (GString) globe = orr_test_make_globe (16);

  g_free (orr_test_write ("globe.ply", globe->str, (gssize) globe->len));
  ((GTestFunc) test) ();
}

int
main (int argc, char **argv)
{
  int status;

  orr_test_init (&argc, &argv);
  offscreen = orr_offscreen_new (NULL);
  g_assert_nonnull (offscreen);
  g_test_add_data_func ("/same-picture/methods-agree", test_methods_agree, run_with_globe);
  g_test_add_data_func ("/same-picture/far-away", test_far_away, run_with_globe);
  g_test_add_data_func ("/same-picture/tiles", test_tiles, run_with_globe);
  status = g_test_run ();
  orr_offscreen_free (offscreen);
  return status;
}
