/* What a frame that has been sought to and fro finds by its bounds, against all that a new one draws. */

#include "project/orr-project-run.h"
#include "scene-circus.h"
#include "scene-twin.h"
#include "scene/orr-frame-private.h"

#define N_SCENES 24
#define N_PLAYHEADS 10

static gboolean
holds (OrrBox box, OrrVec p)
{
  return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y && p.z >= box.min.z &&
         p.z <= box.max.z;
}

static void
assert_found_at (const OrrFrame *frame, OrrDrawnKind kind, guint32 item, OrrVec point)
{
  OrrFrustum speck = orr_frustum_from_box (orr_box_pad ((OrrBox){ point, point }, 1e-6));
  g_autoptr (OrrItemSet) items = orr_item_set_new ();
  g_auto (OrrCatch) found = { 0 };
  guint32 next;

  orr_frame_cull (frame, kind, &speck, ORR_CULL_AUTOMATIC, &found, items);
  do
    next = orr_item_set_take (items);
  while (next < item);
  g_assert_cmpuint (next, ==, item);
}

static void
assert_bounded (const OrrFrame *frame, guint32 actor, OrrVec point)
{
  OrrModelBounds bounds = orr_frame_get_bounds (frame, actor);
  guint32 parent = orr_frame_get_stance (frame, actor).parent;

  g_assert_true (holds (bounds.own, point) && holds (bounds.total, point));
  if (parent == ORR_NONE || orr_stage_get_actor (frame->stage, parent)->depth == 0)
    return;
  bounds = orr_frame_get_bounds (frame, parent);
  g_assert_true (holds (bounds.children, point) && holds (bounds.total, point));
}

/* A view of no more than a corner of something, such as its shadow, must find it. */
static void
check_item (const OrrFrame *frame, const OrrFrame *twin, OrrDrawnKind kind, guint32 item, GRand *random)
{
  const OrrDrawing *drawing = orr_frame_get_drawing (twin, kind, item);

  for (guint i = 0; i < drawing->n_pieces + drawing->n_labels; i += kind == ORR_DRAWN_CABLE ? 4 : 1)
    {
      guint corner = (guint) g_rand_int_range (random, 0, 8);
      OrrVec point =
          i < drawing->n_pieces
              ? get_corner (&drawing->pieces[i].instance, corner)
              : orr_box_get_corner (
                    orr_label_measure (&orr_drawing_get_labels (drawing)[i - drawing->n_pieces]), corner);

      assert_found_at (frame, kind, item, point);
      if (kind == ORR_DRAWN_ACTOR && i == 0)
        assert_bounded (frame, item, point);
    }
}

static void
check_items (const OrrFrame *frame, const OrrFrame *twin, GRand *random)
{
  for (guint32 i = 0; i < frame->stage->actors->len; i++)
    if (orr_roster_get (frame->stage->roster, i)->index < 2)
      check_item (frame, twin, ORR_DRAWN_ACTOR, i, random);
  for (guint32 i = 0; i < orr_stage_count_cables (frame->stage); i++)
    check_item (frame, twin, ORR_DRAWN_CABLE, i, random);
}

/* A ray from the middle of a box meets it at once, whether or not it was ever in view. */
static void
check_pick (const OrrFrame *frame, const OrrFrame *twin, GRand *random)
{
  const GArray *boxes = orr_frame_get_batch (twin, ORR_MESH_BOX);
  const OrrInstance *box = &g_array_index (
      boxes, OrrInstance, boxes->len - 1 - g_rand_int_range (random, 0, MIN (boxes->len, 20)));
  OrrHit hit = orr_frame_cast (frame, (OrrRay){ box->position, { 0, 0.6, 0.8 } });

  g_assert_cmpuint (hit.actor, <=, box->actor);
  orr_assert_near (hit.point, box->position, 1e-6);
}

/* Half of them are midway through an instant. */
static OrrPlayhead
pick_playhead (const OrrTrace *trace, GRand *random)
{
  return g_rand_boolean (random)
             ? orr_trace_locate_row (trace, (OrrRow) g_rand_int_range (random, 0, (int) trace->n_rows + 1))
             : orr_trace_locate_time (trace, (OrrTime) (g_rand_double (random) * (double) trace->end));
}

static OrrPlayhead
pick_step (const OrrTrace *trace, OrrPlayhead from, GRand *random)
{
  OrrTime time = from.time + (OrrTime) (g_rand_double_range (random, -1, 1) * ORR_SECOND);

  return g_rand_boolean (random) ? pick_playhead (trace, random)
                                 : orr_trace_locate_time (trace, CLAMP (time, 0, trace->end));
}

static void
check_playhead (OrrProject *project, OrrSight *sight, OrrVec middle, GRand *random)
{
  OrrVec angles = pick_vector (random, -1, 1);
  OrrCamera camera = { orr_vec_add (middle, pick_vector (random, -20, 20)), angles.x * 180, angles.y * 90,
                       pow (10, 1 + angles.z), g_rand_boolean (random) };
  OrrView view = orr_camera_get_view (&camera, 640, 360);
  const OrrFrame *frame;
  g_autoptr (OrrFrame) twin = NULL;

  orr_project_set_playhead (
      project, pick_step (orr_project_get_trace (project), orr_project_get_playhead (project), random));
  frame = orr_project_get_frame (project);
  twin = orr_frame_new (frame->stage);
  orr_frame_seek (twin, frame->playhead);
  check_pick (frame, twin, random);
  check_view (sight, frame, twin, &view);
  check_items (frame, twin, random);
}

static OrrSim *
make_sim (OrrProject *project)
{
  g_autoptr (GError) error = NULL;
  OrrSim *sim = orr_project_make_sim (project, ORR_RECORD_ALL, NULL, &error);

  g_assert_no_error (error);
  return sim;
}

/* The trace extends the one before. */
static void
simulate (OrrProject *project, OrrSim *sim, int seconds)
{
  orr_sim_run (sim, seconds * ORR_SECOND, G_MAXUINT64);
  orr_project_play_sim (project, sim, NULL);
  g_assert_cmpstr (orr_project_get_trace (project)->run->ending.kind >= ORR_ENDING_DEADLOCK
                       ? orr_project_get_trace (project)->run->ending.message
                       : NULL,
                   ==, NULL);
}

/* The run that is shown is then of an earlier edit. */
static void
edit (OrrProject *project, GRand *random)
{
  OrrDocument *document = orr_project_get_document (project);
  const OrrStage *stage = orr_project_get_stage (project);
  const OrrNode *node =
      g_rand_boolean (random)
          ? orr_stage_get_actor (stage, (guint32) g_rand_int_range (random, 1, CIRCUS_MODELS))->node
          : orr_test_find (document, g_rand_boolean (random) ? "crumb" : "tray");
  OrrVec v = pick_vector (random, 1, 12);

  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  orr_document_set (document, node, g_rand_boolean (random) ? "size" : "position",
                    (OrrDatum){ .vector = { v.x, v.y, v.z } });
  orr_document_commit (document);
}

static void
test_random_scenes (void)
{
  g_autoptr (OrrSight) sight = orr_sight_new ();

  for (guint scene = 0; scene < (g_test_thorough () ? 20 * N_SCENES : N_SCENES); scene++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED + scene);
      OrrVec middle = scene % 3 ? (OrrVec){ 0 } : (OrrVec){ 4e6, -7e6, 20 };
      g_autoptr (OrrProject) project = circus_open (random, middle, scene % 4 > 0);
      g_autoptr (OrrSim) sim = make_sim (project);

      for (guint i = 0; i < N_PLAYHEADS; i++)
        {
          if (i < 3)
            simulate (project, sim, CIRCUS_SECONDS * (int) (i + 1) / 3);
          if (i >= N_PLAYHEADS - 2)
            edit (project, random);
          check_playhead (project, sight, middle, random);
        }
    }
}

static guint
count_drawings (const OrrFrame *frame)
{
  guint count = 0;

  for (guint i = 0; i < frame->drawings[ORR_DRAWN_ACTOR]->len; i++)
    count += frame->drawings[ORR_DRAWN_ACTOR]->pdata[i] != NULL;
  return count;
}

/* Returns how many actors were ever drawn while a factory of so many lines was scrubbed. */
static guint
scrub_factory (int n_lines, guint64 *n_tests)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("factory");
  g_autoptr (OrrSight) sight = orr_sight_new ();
  g_autoptr (OrrSim) sim = NULL;
  g_autofree char *count = g_strdup_printf ("%d", n_lines);
  OrrDocument *document = orr_project_get_document (project);
  OrrCamera camera = { { 4, 5, 0 }, 0, 90, 20 };
  OrrView view = orr_camera_get_view (&camera, 640, 360);

  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  orr_document_set (document, orr_test_find (document, "lines"), "value", (OrrDatum){ .text = count });
  orr_document_commit (document);
  sim = make_sim (project);
  simulate (project, sim, 20);
  for (int ms = 0; ms < 20000; ms += 1900)
    {
      orr_sight_look (sight, orr_test_seek (project, ms * 7 % 20000), &view, ORR_CULL_AUTOMATIC);
      g_assert_cmpuint (sight->counts.drawn, >, 50);
      *n_tests = sight->counts.tests;
    }
  return count_drawings (orr_project_get_frame (project));
}

static void
test_out_of_view_is_untouched (void)
{
  guint64 few_tests, many_tests;
  guint few = scrub_factory (12, &few_tests);
  guint many = scrub_factory (120, &many_tests);

  g_assert_cmpuint (few, <, 400);
  g_assert_cmpuint (many, <, few + 60);
  g_assert_cmpuint (many_tests, <, few_tests + 60);
}

/* Cars may be anywhere in the city, whether the document has them or a run makes them. */
static void
test_rovers_out_of_view_are_untouched (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='taxi' definition='true' shape='box'><flow of='position' rate='(20, 5, 0)'/></model>"
      "<model name='car' count='1000' shape='box'><variable name='t' type='model'/><state id='a' name='a'/><state id='b' name='b'/>"
      "<transition from='a' to='b' after='0' action='place(self, (uniform(0, 2000), uniform(0, 2000), 0)); "
      "t = create(taxi, scene); place(t, position)'/>"
      "<transition from='b' after='3' action='glide(self, position + (uniform(-60, 60), uniform(-60, 60), 0), 3s)'/></model>");
  g_autoptr (OrrSim) sim = make_sim (project);
  g_autoptr (OrrSight) sight = orr_sight_new ();
  OrrView view = orr_camera_get_view (&(OrrCamera){ { 1000, 1000, 0 }, 0, 90, 400 }, 640, 360);
  const OrrFrame *frame;
  g_autoptr (OrrFrame) twin = NULL;

  simulate (project, sim, 10);
  for (int ms = 9000; ms > 4000; ms -= 250)
    orr_sight_look (sight, orr_test_seek (project, ms), &view, ORR_CULL_AUTOMATIC);
  frame = orr_project_get_frame (project);
  g_assert_cmpuint (sight->counts.drawn, >, 10);
  g_assert_cmpuint (sight->counts.drawn + sight->counts.culled, ==, 2000);
  g_assert_cmpuint (count_drawings (frame), <, 300);
  twin = orr_frame_new (frame->stage);
  orr_frame_seek (twin, frame->playhead);
  check_view (sight, frame, twin, &view);
}

/* The one stretch of the boom's motion lasts beyond the time when its crane changes hands. */
static void
test_host_holds_what_moved_within_its_guest (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='crowd' shape='box' position='0 900 0' count='1000'/><model name='far' shape='box' position='0 -900 0'/>"
      "<model name='crane' definition='true' shape='box'><model name='boom' shape='cone'><state id='s' name='s'/><state id='t' name='t'/>"
      "<transition from='s' to='t' after='0' action='glide(self, (200, 0, 0), 20s)'/></model></model>"
      "<model name='near' shape='box'><variable name='c' type='model'/><state id='a' name='a'/><state id='b' name='b'/><state id='c' name='c'/>"
      "<transition from='a' to='b' after='0' action='c = create(crane, self)'/>"
      "<transition from='b' to='c' after='9' action='attach(c, scene.far); place(c, (0, 0, 0))'/></model>");
  g_autoptr (OrrSim) sim = make_sim (project);
  g_autoptr (OrrSight) sight = orr_sight_new ();
  OrrView view = orr_camera_get_view (&(OrrCamera){ { 80, 0, 0 }, 0, 90, 10 }, 640, 360);

  simulate (project, sim, 10);
  orr_sight_look (sight, orr_test_seek (project, 8000), &view, ORR_CULL_AUTOMATIC);
  g_assert_cmpuint (orr_sight_get_batch (sight, ORR_MESH_CONE)->len, ==, 1);
}

static void
test_still_scene_keeps_its_batches (void)
{
  g_autoptr (OrrProject) project =
      orr_test_open_scene ("<model name='a'/><model name='b' position='500 0 0'/>");
  g_autoptr (OrrSight) sight = orr_sight_new ();
  OrrCamera camera = ORR_CAMERA_DEFAULT;
  const OrrFrame *frame = orr_project_get_frame (project);
  OrrView view = orr_camera_get_view (&camera, 640, 360);
  guint64 version;

  orr_sight_look (sight, frame, &view, ORR_CULL_AUTOMATIC);
  version = sight->version;
  g_assert_cmpuint (sight->counts.drawn, ==, 1);
  g_assert_cmpuint (sight->counts.culled, ==, 1);
  camera.heading = 40;
  view = orr_camera_get_view (&camera, 640, 360);
  orr_sight_look (sight, frame, &view, ORR_CULL_AUTOMATIC);
  g_assert_cmpuint (sight->version, ==, version);
  orr_sight_look (sight, frame, &view, ORR_CULL_NONE);
  g_assert_cmpuint (sight->version, !=, version);
  g_assert_cmpuint (sight->counts.drawn, ==, 2);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/sight/still-scene-keeps-its-batches", test_still_scene_keeps_its_batches);
  g_test_add_func ("/sight/out-of-view-is-untouched", test_out_of_view_is_untouched);
  g_test_add_func ("/sight/rovers-out-of-view-are-untouched", test_rovers_out_of_view_are_untouched);
  g_test_add_func ("/sight/host-holds-what-moved-within-its-guest",
                   test_host_holds_what_moved_within_its_guest);
  g_test_add_func ("/sight/random-scenes", test_random_scenes);
  return g_test_run ();
}
