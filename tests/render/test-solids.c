#include "orr-test-globe.h"
#include "orr-test-leaks.h"
#include "orr-test-scene.h"
#include "render/orr-detail.h"
#include "render/orr-footprint.h"
#include "render/orr-offscreen.h"

#define SIDE 160
#define RECORD_BYTES 64
#define ENTRY_BYTES 4

static OrrOffscreen *offscreen;

typedef struct
{
  guint32 pixels[SIDE * SIDE];
  OrrDrawCounts counts;
} Picture;

static OrrProject *open_models (const char *format, ...) G_GNUC_PRINTF (1, 2);

static OrrProject *
open_models (const char *format, ...)
{
  g_autofree char *models = NULL;
  g_autofree char *elements = NULL;
  va_list args;

  va_start (args, format);
  models = g_strdup_vprintf (format, args);
  va_end (args);
  elements = g_strconcat ("<playback labels='false'/>", models, NULL);
  return orr_test_open_scene (elements);
}

static Picture *
draw (OrrProject *project, OrrShot shot)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  Picture *picture = g_new (Picture, 1);
  cairo_surface_t *image;

  shot.width = shot.height = SIDE;
  shot.scale = 1;
  g_assert_true (orr_offscreen_draw (offscreen, orr_project_get_frame (project), overlay, &shot,
                                     &picture->counts, NULL));
  image = orr_offscreen_read (offscreen);
  memcpy (picture->pixels, cairo_image_surface_get_data (image), sizeof picture->pixels);
  cairo_surface_destroy (image);
  return picture;
}

static OrrDrawCounts
count (OrrProject *project, OrrShot shot)
{
  g_autofree Picture *picture = draw (project, shot);

  return picture->counts;
}

static guint
count_differences (const Picture *a, const Picture *b, int slack)
{
  guint n_different = 0;

  for (guint i = 0; i < SIDE * SIDE; i++)
    {
      int most = 0;

      for (guint shift = 0; shift < 24; shift += 8)
        most = MAX (most, abs ((int) (a->pixels[i] >> shift & 0xff) - (int) (b->pixels[i] >> shift & 0xff)));
      n_different += most > slack;
    }
  return n_different;
}

/* Models are red, and nothing else is. */
static guint
count_red (const Picture *picture)
{
  guint n_red = 0;

  for (guint i = 0; i < SIDE * SIDE; i++)
    n_red += (picture->pixels[i] >> 16 & 0xff) > (picture->pixels[i] & 0xff) + 60;
  return n_red;
}

/* Lots, each with a glass floor, a glass ball and a crate. */
static OrrProject *
open_lots (int side)
{
  return open_models (
      "<model shape='none' count='%d' spacing='0 4 0'><model shape='none' count='%d' spacing='4 0 0'>"
      "<model shape='box' size='3 3 0.1' opacity='0.5'/>"
      "<model shape='sphere' position='0.6 0.6 0.1' opacity='0.5'/>"
      "<model shape='box' position='-0.6 -0.6 0.1'/>"
      "</model></model><model name='mover' shape='cone' position='9 9 3'/>",
      side, side);
}

static const OrrShot over_lots = { { { 22, 22, 0 }, 10, 70, 200 } };

static void
test_calls_follow_meshes (void)
{
  g_autoptr (OrrProject) few = open_lots (3);
  g_autoptr (OrrProject) many = open_lots (12);
  OrrDrawCounts less = count (few, over_lots);
  OrrDrawCounts more = count (many, over_lots);

  g_assert_cmpuint (more.triangles, >, 10 * less.triangles);
  g_assert_cmpuint (more.calls, <=, less.calls + 4);
  g_assert_cmpuint (more.calls, <=, 12);
}

static void
test_only_changes_are_uploaded (void)
{
  g_autoptr (OrrProject) project = open_lots (12);
  OrrDocument *document = orr_project_get_document (project);
  OrrShot shot = over_lots;
  OrrDrawCounts counts = count (project, shot);

  g_assert_cmpuint (count (project, shot).uploaded, ==, 0);

  /* Glass is listed twice, and its order changes. */
  orr_camera_orbit (&shot.camera, 90, 0);
  g_assert_cmpuint (count (project, shot).uploaded, <=, counts.drawn * 2 * ENTRY_BYTES);

  /* It and its shadow. */
  orr_document_begin (document, "Move", ORR_ORIGIN_USER);
  orr_placement_set_vector (document, orr_test_find (document, "mover"), "position", (OrrVec){ 9.125, 9, 3 });
  orr_document_commit (document);
  counts = count (project, shot);
  g_assert_cmpuint (counts.uploaded, >=, RECORD_BYTES);
  g_assert_cmpuint (counts.uploaded, <=, (guint64) 2 * (RECORD_BYTES + ENTRY_BYTES));
}

/* Long enough for the store to have been emptied more than once. */
static void
test_history_does_not_show (void)
{
  g_autoptr (OrrProject) project = open_lots (5);
  g_autofree Picture *first = draw (project, over_lots);

  for (int round = 0; round < 12; round++)
    {
      g_autoptr (OrrProject) crowd = open_models (
          "<model shape='plane' size='3 3 1' position='0 0 %d' count='5000' spacing='0.01 0 0'/>", round);
      g_autofree Picture *again = NULL;

      count (crowd, over_lots);
      again = draw (project, over_lots);
      g_assert_cmpuint (count_differences (first, again, 0), ==, 0);
    }
}

/* A ball of radius r covers πr², whatever its level, to within its outline's length times the tolerance. */
static void
test_detail_follows_size (void)
{
  g_autoptr (GString) globe = orr_test_make_globe (100);
  static const char *const shapes[] = { "sphere", "mesh' mesh='globe.ply' stretch='true" };

  g_free (orr_test_write ("globe.ply", globe->str, (gssize) globe->len));
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (OrrProject) project =
          open_models ("<model shape='%s' size='2 2 2' color='#ff0000'/>", shapes[i]);
      guint64 triangles[4];

      for (guint step = 0; step < 4; step++)
        {
          OrrShot shot = { { { 0, 0, 1 }, 0, 90, 5 << step, .orthographic = TRUE } };
          double radius = orr_camera_get_view (&shot.camera, SIDE, SIDE).focal / shot.camera.distance;
          g_autofree Picture *picture = draw (project, shot);

          g_assert_cmpfloat_with_epsilon (sqrt (count_red (picture) / G_PI), radius, 0.5 + 0.02 * i * radius);
          triangles[step] = picture->counts.triangles;
          shot.haste = 1;
          g_assert_cmpuint (count (project, shot).triangles, <, triangles[step]);
        }
      g_assert_cmpuint (triangles[0], <, globe->len / 23 / 2);
      g_assert_cmpuint (2 * triangles[3], <, triangles[0]);
    }
}

/* Seen from above, cubes of side s cover s² each. */
static void
test_specks_keep_their_area (void)
{
  g_autoptr (OrrProject) project = open_models (
      "<model shape='none' count='150' spacing='0 4.1 0'><model count='150' spacing='4.3 0 0' color='#ff0000'/></model>");

  for (int distance = 2000; distance <= 4000; distance += 1000)
    {
      OrrShot shot = { { { 320, 305, 0 }, 17, 90, distance, .orthographic = TRUE } };
      double side = orr_camera_get_view (&shot.camera, SIDE, SIDE).focal / distance;
      g_autofree Picture *picture = draw (project, shot);

      g_assert_cmpfloat_with_epsilon (count_red (picture) / (150 * 150 * side * side), 1.1, 0.3);
      g_assert_cmpuint (picture->counts.triangles, <=, 150 * 150);
    }
}

/* A mirrored shape is the same solid as a turned one, and a mirrored file the same as its reflection. */
static void
test_mirroring (void)
{
  static const char *const pairs[][2] = {
    { "shape='wedge' size='-2 1 1.5'", "shape='wedge' size='2 1 1.5' rotation='0 0 180'" },
    { "shape='cone' size='-2 -1 1.5'", "shape='cone' size='2 1 1.5'" },
    { "shape='sphere' size='2 -1 1.5'", "shape='sphere' size='2 1 1.5'" },
    { "shape='box' size='-2 -1 -1.5'", "shape='box' size='2 1 1.5'" },
    { "shape='mesh' mesh='left.obj' up='z' stretch='true' size='-2 1 1.5'",
      "shape='mesh' mesh='right.obj' up='z' stretch='true' size='2 1 1.5'" },
  };
  OrrShot shot = { { { 0, 0, 0.7 }, 25, 30, 7 } };
  OrrView view = orr_camera_get_view (&shot.camera, SIDE, SIDE);

  g_free (orr_test_write ("left.obj",
                          "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n", -1));
  g_free (orr_test_write ("right.obj",
                          "v 0 0 0\nv -1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n", -1));
  for (guint i = 0; i < 2 * G_N_ELEMENTS (pairs); i++)
    {
      g_autoptr (OrrProject) mirrored =
          open_models ("<model %s color='#ff0000' opacity='%s'/>", pairs[i / 2][0], i % 2 ? "0.5" : "1");
      g_autoptr (OrrProject) plain =
          open_models ("<model %s color='#ff0000' opacity='%s'/>", pairs[i / 2][1], i % 2 ? "0.5" : "1");
      g_autofree Picture *a = draw (mirrored, shot);
      g_autofree Picture *b = draw (plain, shot);

      g_test_message ("%s, round %u", pairs[i / 2][0], i % 2);
      g_assert_cmpuint (count_red (a), >, 1000);

      /* A shadow turns with its model. */
      g_assert_cmpuint (count_differences (a, b, i == 0 ? 75 : 6), <, 10);
      for (int x = 3; x < SIDE; x += 7)
        g_assert_cmpuint (
            orr_frame_pick (orr_project_get_frame (mirrored), orr_view_get_ray (&view, x, 70)).actor, ==,
            orr_frame_pick (orr_project_get_frame (plain), orr_view_get_ray (&view, x, 70)).actor);
    }
}

/* A mountain on the horizon, from beside a small thing. */
static void
test_no_far_plane (void)
{
  g_autoptr (OrrProject) project =
      open_models ("<model size='4000 100 4000' position='0 50000 0' color='#ff0000'/>");
  OrrShot shot = { { .distance = 2 } };
  double side = orr_camera_get_view (&shot.camera, SIDE, SIDE).focal * 4000 / 49952;
  g_autofree Picture *picture = draw (project, shot);

  g_assert_cmpfloat_with_epsilon (sqrt (count_red (picture)), side, 1);
}

static void
test_bad_instances_are_skipped (void)
{
  g_autoptr (OrrMesh) mesh = orr_mesh_new_graded_primitive (ORR_MESH_BOX);
  OrrDetail detail = { { 0, -9, 0 }, .focal = 500, .tolerance = 0.5f };
  OrrInstance sound = orr_instance_make (ORR_POSE_IDENTITY, (OrrBox){ .max = { 1, 1, 1 } }, ORR_RGB (0), 0);
  OrrInstance bad[] = { sound, sound, sound, sound, sound };

  bad[0].position.y = NAN;
  bad[1].position.x = INFINITY;
  bad[2].size[2] = INFINITY;
  bad[3].rotation[0] = NAN;
  memset (bad[4].size, 0, sizeof bad[4].size);
  g_assert_cmpuint (orr_detail_choose (&detail, ORR_MESH_BOX, mesh, &sound), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_cmpuint (orr_detail_choose (&detail, ORR_MESH_BOX, mesh, &bad[i]), ==, ORR_LEVEL_NOTHING);
}

static OrrVec
pick_vector (GRand *rand, double low, double high)
{
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = g_rand_double_range (rand, low, high);
  return orr_vec_load (parts);
}

/* Against the pixels whose rays meet the box. */
static void
test_footprints (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  guint n_empty = 0;

  for (int round = 0; round < 300; round++)
    {
      OrrCamera camera = { .heading = round * 7, .pitch = round % 90, .distance = 4, round % 4 == 0, 60 };
      OrrView view = orr_camera_get_view (&camera, 40, 30);
      OrrBox box = { .max = pick_vector (rand, 1, 5) };
      OrrPose pose = { pick_vector (rand, -7, 7) };
      OrrBox met = ORR_BOX_EMPTY;
      OrrInstance instance;
      OrrBox footprint;

      pose.rotation = orr_quat_from_degrees (pick_vector (rand, 0, 360));
      instance = orr_instance_make (pose, box, 0, 0);
      footprint = orr_footprint_measure (&view, &instance);
      pose = orr_pose_invert (pose);
      for (int y = 0; y <= 30; y++)
        for (int x = 0; x <= 40; x++)
          {
            OrrRay ray = orr_view_get_ray (&view, x, y);

            if (isfinite (orr_ray_hit_box ((OrrRay){ orr_pose_apply (pose, ray.origin),
                                                     orr_quat_apply (pose.rotation, ray.direction) },
                                           box)))
              orr_box_add_point (&met, (OrrVec){ x, y, 0 });
          }
      n_empty += orr_box_is_empty (footprint);
      g_assert_true (met.min.x >= footprint.min.x - 0.01 && met.min.y >= footprint.min.y - 0.01);
      g_assert_true (met.max.x <= footprint.max.x + 0.01 && met.max.y <= footprint.max.y + 0.01);
      if (orr_box_is_empty (met))
        g_assert_cmpfloat (fmin (orr_box_get_size (footprint).x, orr_box_get_size (footprint).y), <, 3);
    }
  g_assert_cmpuint (n_empty, >, 50);
  g_assert_cmpuint (n_empty, <, 250);
}

int
main (int argc, char **argv)
{
  int status;

  orr_test_init (&argc, &argv);
  offscreen = orr_offscreen_new (NULL);
  g_assert_nonnull (offscreen);
  g_test_add_func ("/solids/calls-follow-meshes", test_calls_follow_meshes);
  g_test_add_func ("/solids/only-changes-are-uploaded", test_only_changes_are_uploaded);
  g_test_add_func ("/solids/history-does-not-show", test_history_does_not_show);
  g_test_add_func ("/solids/detail-follows-size", test_detail_follows_size);
  g_test_add_func ("/solids/specks-keep-their-area", test_specks_keep_their_area);
  g_test_add_func ("/solids/mirroring", test_mirroring);
  g_test_add_func ("/solids/no-far-plane", test_no_far_plane);
  g_test_add_func ("/solids/bad-instances-are-skipped", test_bad_instances_are_skipped);
  g_test_add_func ("/solids/footprints", test_footprints);
  status = g_test_run ();
  orr_offscreen_free (offscreen);
  return status;
}
