#include "base/orr-error.h"
#include "formats/bake/orr-bake-store.h"
#include "formats/bake/orr-bake.h"
#include "orr-test-cells.h"
#include "project/orr-project-run.h"
#include "scene/orr-frame-private.h"

/* A bake is played here in the plainest way, and held to the frames of its stage. */

typedef struct
{
  OrrPose pose; /* in the world */
  OrrVec scale;
  OrrColor color;
  guint32 content;
  gboolean visible;
} Shown;

static OrrQuat
slerp (OrrQuat a, OrrQuat b, double amount)
{
  double cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  double angle = acos (MIN (cosine, 1));
  double from = angle > 1e-6 ? sin ((1 - amount) * angle) / sin (angle) : 1 - amount;
  double to = angle > 1e-6 ? sin (amount * angle) / sin (angle) : amount;

  g_assert_cmpfloat (cosine, >=, 0);
  return (OrrQuat){ from * a.x + to * b.x, from * a.y + to * b.y, from * a.z + to * b.z,
                    from * a.w + to * b.w };
}

static OrrBakeValue
read_track (const OrrBake *bake, const OrrBakeNode *node, OrrBakeProperty property, OrrBakeValue start,
            double seconds)
{
  OrrBakeCursor cursor = { bake, node->tracks[property] };
  OrrBakeKey key = { 0, start }, next;

  for (; cursor.track && orr_bake_cursor_next (&cursor, &next); key = next)
    {
      double amount = (seconds - key.time) / (next.time - key.time);

      g_assert_cmpfloat (next.time, >=, key.time);
      if (next.time <= seconds)
        continue;
      if (property == ORR_BAKE_ROTATION)
        return (OrrBakeValue){ .quat = slerp (key.value.quat, next.value.quat, amount) };
      return property <= ORR_BAKE_SCALE
                 ? (OrrBakeValue){ .vec = orr_vec_mix (key.value.vec, next.value.vec, amount) }
                 : key.value;
    }
  return key.value;
}

static Shown *
play (const OrrBake *bake, double t)
{
  Shown *all = g_new0 (Shown, bake->n_nodes + 1);

  for (guint i = 0; i < bake->n_nodes; i++)
    {
      const OrrBakeNode *n = orr_bake_get_node (bake, i);
      Shown parent = n->parent != ORR_NONE ? all[n->parent]
                                           : (Shown){ { bake->origin, ORR_QUAT_IDENTITY }, .visible = TRUE };
      OrrPose pose = {
        read_track (bake, n, ORR_BAKE_TRANSLATION, (OrrBakeValue){ .vec = n->pose.position }, t).vec,
        read_track (bake, n, ORR_BAKE_ROTATION, (OrrBakeValue){ .quat = n->pose.rotation }, t).quat,
      };

      all[i] = (Shown){
        orr_pose_compose (parent.pose, pose),
        read_track (bake, n, ORR_BAKE_SCALE, (OrrBakeValue){ .vec = n->scale }, t).vec,
        read_track (bake, n, ORR_BAKE_COLOR, (OrrBakeValue){ .whole = n->color }, t).whole,
        read_track (bake, n, ORR_BAKE_TEXT, (OrrBakeValue){ .whole = n->content }, t).whole,
        parent.visible &&
            read_track (bake, n, ORR_BAKE_VISIBLE, (OrrBakeValue){ .whole = n->visible }, t).whole,
      };
    }
  return all;
}

/* The farthest that a corner of one is from the same corner of the other. */
static double
measure_gap (const Shown *shown, const OrrInstance *instance, gboolean is_flat)
{
  OrrVec half = orr_vec_scale (orr_instance_get_size (instance), 0.5);
  OrrBox true_box = { orr_vec_scale (half, -1), half };
  OrrBox box = { orr_vec_scale (shown->scale, -0.5), orr_vec_scale (shown->scale, 0.5) };
  double gap = 0;

  for (guint i = 0; i < 8; i++)
    {
      OrrVec miss =
          orr_vec_sub (orr_pose_apply (shown->pose, orr_box_get_corner (box, i)),
                       orr_pose_apply (orr_instance_get_pose (instance), orr_box_get_corner (true_box, i)));

      miss = orr_quat_apply (orr_quat_conjugate (shown->pose.rotation), miss);
      gap = MAX (gap, is_flat ? hypot (miss.x, miss.y) : orr_vec_length (miss));
    }
  return gap;
}

static void
assert_shape (const OrrBake *bake, const Shown *all, const OrrFrame *frame, guint32 actor,
              const OrrPiece *piece, double tolerance)
{
  const OrrMesh *mesh = frame->stage->meshes->pdata[piece->mesh];
  double gap = INFINITY;

  for (guint i = 0; i < bake->n_nodes; i++)
    if (orr_bake_get_node (bake, i)->actor == actor && orr_bake_get_node (bake, i)->kind == ORR_BAKE_SHAPE &&
        all[i].visible && all[i].color == piece->instance.color)
      gap = MIN (gap, measure_gap (&all[i], &piece->instance, mesh->flags & ORR_MESH_IS_FLAT));
  g_assert_cmpfloat (gap, <=, tolerance);
}

static void
assert_label (const OrrBake *bake, const Shown *all, const OrrLabel *label)
{
  double gap = INFINITY;

  for (guint i = 0; i < bake->n_nodes; i++)
    if (orr_bake_get_node (bake, i)->kind == ORR_BAKE_LABEL && all[i].visible && all[i].color == label->color)
      {
        const OrrBakeText *text = &g_array_index (bake->texts, OrrBakeText, all[i].content);

        if (g_str_equal (text->text, label->text) && g_strcmp0 (text->detail, label->detail) == 0)
          gap = MIN (gap, orr_vec_length (orr_vec_sub (all[i].pose.position, label->position)));
      }
  g_assert_cmpfloat (gap, <=, bake->tolerance * ORR_BAKE_ORNAMENT_SLACK);
}

static guint
count_shown (const OrrBake *bake, const Shown *all, OrrBakeKind kind, guint32 actor)
{
  guint count = 0;

  for (guint i = 0; i < bake->n_nodes; i++)
    count += all[i].visible && orr_bake_get_node (bake, i)->kind == kind &&
             orr_bake_get_node (bake, i)->actor == actor;
  return count;
}

static void
assert_model (const OrrBake *bake, const Shown *all, const OrrFrame *frame, guint32 actor)
{
  OrrStance stance = orr_frame_get_stance (frame, actor);

  g_assert_cmpuint (count_shown (bake, all, ORR_BAKE_MODEL, actor), ==, stance.exists && !stance.hidden);
  for (guint i = 0; i < bake->n_nodes; i++)
    {
      const OrrBakeNode *node = orr_bake_get_node (bake, i);
      g_autofree char *name = NULL;

      if (node->kind != ORR_BAKE_MODEL || node->actor != actor || !all[i].visible)
        continue;
      name = orr_frame_dup_name (frame, actor);
      g_assert_cmpstr (node->name, ==, name);
      g_assert_cmpuint (node->parent != ORR_NONE ? orr_bake_get_node (bake, node->parent)->actor : ORR_NONE,
                        ==, stance.parent);
      g_assert_cmpfloat (orr_vec_length (orr_vec_sub (all[i].pose.position, stance.pose.position)), <=,
                         bake->tolerance);
    }
}

/* Messages, pulses and labels are true only at the times that the bake has looked at. */
static void
assert_ornaments (const OrrBake *bake, const Shown *all, const OrrFrame *frame)
{
  const GArray *labels = orr_frame_get_labels (frame);
  guint n_labels = 0;

  for (guint i = 0; i < labels->len; i++)
    assert_label (bake, all, &g_array_index (labels, OrrLabel, i));
  for (guint i = 0; i < bake->n_nodes; i++)
    n_labels += all[i].visible && orr_bake_get_node (bake, i)->kind == ORR_BAKE_LABEL;
  g_assert_cmpuint (n_labels, ==, labels->len);
  for (guint32 cable = 0; cable < orr_stage_count_cables (frame->stage); cable++)
    {
      const OrrDrawing *drawing = orr_frame_get_drawing (frame, ORR_DRAWN_CABLE, cable);

      for (guint i = 0; i < drawing->n_pieces; i++)
        if (drawing->pieces[i].mesh == ORR_MESH_SPHERE)
          assert_shape (bake, all, frame, ORR_NONE, &drawing->pieces[i],
                        bake->tolerance * ORR_BAKE_ORNAMENT_SLACK);
    }
}

static void
assert_true_at (const OrrBake *bake, OrrProject *project, OrrTime time, gboolean was_looked_at)
{
  g_autofree Shown *all = play (bake, orr_bake_get_seconds (bake, time));
  const OrrFrame *frame;

  orr_project_set_playhead (project, orr_trace_locate_time (orr_project_get_trace (project), time));
  frame = orr_project_get_frame (project);
  for (guint32 actor = ORR_NONE; (actor = orr_stage_walk (frame->stage, actor, ORR_NONE)) != ORR_NONE;)
    {
      const OrrDrawing *drawing = orr_frame_get_drawing (frame, ORR_DRAWN_ACTOR, actor);
      guint n_shapes = 0;

      assert_model (bake, all, frame, actor);
      for (guint i = 0; i < drawing->n_pieces; i++)
        {
          const OrrPiece *piece = &drawing->pieces[i];

          n_shapes += piece->mesh != ORR_MESH_SHADOW;
          if (piece->instance.actor == actor)
            assert_shape (bake, all, frame, actor, piece, bake->tolerance);
        }
      if (was_looked_at)
        g_assert_cmpuint (count_shown (bake, all, ORR_BAKE_SHAPE, actor), ==, n_shapes);
    }
  if (was_looked_at)
    assert_ornaments (bake, all, frame);
}

static OrrBake *
bake_range (OrrProject *project, OrrTime from, OrrTime until, OrrBakeOptions options)
{
  g_autoptr (GError) error = NULL;
  OrrBake *bake;

  if (orr_project_can_run (project))
    orr_project_simulate (project, until, NULL, NULL, &error);
  g_assert_no_error (error);
  options.from = orr_trace_locate_time (orr_project_get_trace (project), from);
  options.until = until;
  bake = orr_bake_new (orr_project_get_stage (project), &options, NULL, &error);
  g_assert_no_error (error);
  return bake;
}

/* At times at random, and at events at random and a nanosecond before them. */
static void
assert_true_throughout (const OrrBake *bake, OrrProject *project, guint n_probes)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  const OrrTrace *trace = orr_project_get_trace (project);

  assert_true_at (bake, project, bake->from, TRUE);
  assert_true_at (bake, project, bake->until, TRUE);
  for (guint i = 0; i < n_probes; i++)
    {
      OrrTime time = bake->from + (OrrTime) (g_rand_double (rand) * (double) (bake->until - bake->from));
      OrrTime event = orr_trace_locate_row (trace, orr_trace_count_rows (trace, time)).time;

      assert_true_at (bake, project, time, FALSE);
      if (event > bake->from)
        {
          assert_true_at (bake, project, event - 1, FALSE);
          assert_true_at (bake, project, event, TRUE);
        }
    }
}

static void
test_examples (void)
{
  static const struct
  {
    const char *name;
    int from, until; /* in seconds */
    OrrBakeOptions options;
  } cases[] = {
    { "atm-log", 0, 40 },
    { "atm", 3, 30, { .speed = 4 } },
    { "bouncing-ball-log", 0, 1 },
    { "drop", 0, 7 },
    { "drop", 1, 7, { .speed = 100, .tolerance = 1e-5 } },
    { "factory", 0, 30, { .speed = 3 } },
    { "robot-cell", 2, 14 },
    { "biped", 0, 2, { .tolerance = 0.01 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open_example (cases[i].name);
      g_autoptr (OrrBake) bake =
          bake_range (project, cases[i].from * ORR_SECOND, cases[i].until * ORR_SECOND, cases[i].options);

      g_test_message ("%s: %" G_GUINT64_FORMAT " keys", cases[i].name, bake->n_keys);
      g_assert_cmpuint (bake->n_keys, >, 0);
      assert_true_throughout (bake, project, 40);
    }
}

/* Links within links, which swing, spin and slide at rates at random. */
static void
test_chains (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint round = 0; round < 12; round++)
    {
      g_autoptr (GString) scene = g_string_new (NULL);
      g_autoptr (OrrProject) project = NULL;
      g_autoptr (OrrBake) bake = NULL;
      int depth = g_rand_int_range (rand, 1, 6);

      for (int i = 0; i < depth; i++)
        g_string_append_printf (scene,
                                "<model name='link%d' shape='box' position='%d 0 1' rotation='%d 20 0'>"
                                "<binding property='heading' expression='%d * time + %d * sin(%d * time)'/>"
                                "<binding property='y' expression='cos(%d * time * time)'/>",
                                i, g_rand_int_range (rand, 0, 12), g_rand_int_range (rand, 0, 360),
                                round == 0 ? 360 * ORR_BAKE_BEATS : g_rand_int_range (rand, -900, 900),
                                g_rand_int_range (rand, 0, 90), g_rand_int_range (rand, 1, 20),
                                g_rand_int_range (rand, 0, 9));
      for (int i = 0; i < depth; i++)
        g_string_append (scene, "</model>");
      project = orr_test_open_scene (scene->str);
      bake = bake_range (project, 0, 2 * ORR_SECOND,
                         (OrrBakeOptions){ .tolerance = pow (10, -g_rand_double_range (rand, 1, 3)) });
      g_assert_cmpuint (bake->n_keys, >, 0);
      assert_true_throughout (bake, project, 100);
    }
}

static const OrrBakeNode *
find_node (const OrrBake *bake, const char *name)
{
  for (guint i = 0; i < bake->n_nodes; i++)
    if (g_strcmp0 (orr_bake_get_node (bake, i)->name, name) == 0)
      return orr_bake_get_node (bake, i);
  g_error ("no node is called %s", name);
}

static void
test_size_follows_motion (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='even'><binding property='x' expression='time'/></model>"
      "<model name='late'><binding property='x' expression='clamp(time - 100, 0, 50)'/></model>"
      "<model name='still' position='0 4 0'><binding property='x' expression='3'/></model>");
  g_autoptr (OrrBake) bake = bake_range (project, 0, 200 * ORR_SECOND, (OrrBakeOptions){ 0 });

  g_assert_cmpuint (find_node (bake, "even")->tracks[ORR_BAKE_TRANSLATION]->n_keys, ==, 2);
  g_assert_cmpuint (find_node (bake, "late")->tracks[ORR_BAKE_TRANSLATION]->n_keys, ==, 3);
  g_assert_cmpuint (bake->n_keys, ==, 5);
}

/* It has more keys than stay in memory. */
static void
test_long_track (void)
{
  g_autoptr (OrrProject) project =
      orr_test_open_scene ("<model name='m'><binding property='x' expression='sin(9 * time)'/></model>");
  g_autoptr (OrrBake) bake = bake_range (project, 0, 100 * ORR_SECOND, (OrrBakeOptions){ 0 });

  g_assert_cmpuint (orr_bake_store_get_size (bake->store), >, 1 << 19);
  assert_true_throughout (bake, project, 20);
}

static void
test_far_scene (void)
{
  g_autoptr (OrrLosses) losses = orr_losses_new ();
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<model name='m' position='6000000 500000 0'><binding property='z' expression='sin(time)'/></model>");
  g_autoptr (OrrBake) bake = bake_range (project, 0, ORR_SECOND, (OrrBakeOptions){ .losses = losses });
  g_auto (GStrv) lines = orr_losses_describe (losses);

  g_assert_cmpfloat (orr_vec_length (find_node (bake, "m")->pose.position), <, 10);
  g_assert_nonnull (strstr (lines[0], "6000000 500000"));
  assert_true_throughout (bake, project, 10);
}

/* Events every 2 µs are too many to look at, yet the motion that they cause stays true. */
static void
test_dense_events (void)
{
  g_autoptr (OrrLosses) losses = orr_losses_new ();
  g_autoptr (OrrProject) project = orr_test_open_scene (
      "<playback names='false'/><model name='m'><state name='s' id='s'/>"
      "<transition from='s' to='s' after='0.000002' action='position.x = sin(9 * time)'/></model>");
  g_autoptr (OrrBake) bake = bake_range (project, 0, ORR_SECOND, (OrrBakeOptions){ .losses = losses });
  g_auto (GStrv) lines = orr_losses_describe (losses);

  g_assert_nonnull (strstr (lines[0], "dense"));
  assert_true_throughout (bake, project, 30);
}

static OrrMesh *
dup_shown_picture (const OrrBake *bake, OrrTime time)
{
  g_autofree Shown *all = play (bake, orr_bake_get_seconds (bake, time));
  OrrMesh *mesh = NULL;

  for (guint i = 0; i < bake->n_nodes; i++)
    if (all[i].visible && orr_bake_get_node (bake, i)->kind == ORR_BAKE_SHAPE &&
        g_array_index (bake->meshes, OrrBakeMesh, all[i].content).is_picture)
      {
        g_assert_null (mesh);
        mesh = orr_bake_dup_mesh (bake, all[i].content);
      }
  g_assert_nonnull (mesh);
  return mesh;
}

static void
test_large_space (void)
{
  g_autoptr (OrrProject) project = orr_test_open_space (&(OrrTestSpace){ "sheet", { 150, 140 }, TRUE, "" });
  g_autoptr (OrrBake) bake =
      bake_range (project, 0, ORR_TEST_CELL_STEPS * ORR_MILLISECOND, (OrrBakeOptions){ .speed = 0.01 });

  for (int ms = 0; ms <= ORR_TEST_CELL_STEPS; ms++)
    {
      g_autoptr (OrrMesh) mesh = dup_shown_picture (bake, ms * ORR_MILLISECOND);
      const OrrImage *image = orr_mesh_get_part (mesh, 0)->texture;
      const OrrCellPicture *picture =
          orr_frame_get_picture (orr_test_seek (project, ms), orr_test_find_actor (project, "g"));

      g_assert_cmpuint ((gsize) image->width * image->height, ==, (gsize) 150 * 140);
      g_assert_cmpmem (image->pixels, (gsize) 4 * 150 * 140, picture->colors, (gsize) 4 * 150 * 140);
    }
}

static void
test_refusals (void)
{
  g_autoptr (OrrProject) project = orr_test_open_example ("atm-log");
  OrrBakeOptions options = { .until = ORR_MINUTE };
  OrrJob job = { .cancelled = TRUE };
  g_autoptr (GError) cancelled = NULL;
  g_autoptr (GError) endless = NULL;

  g_assert_null (orr_bake_new (orr_project_get_stage (project), &options, &job, &cancelled));
  g_assert_error (cancelled, ORR_ERROR, ORR_ERROR_CANCELLED);
  options.speed = 1e-6;
  g_assert_null (orr_bake_new (orr_project_get_stage (project), &options, NULL, &endless));
  g_assert_error (endless, ORR_ERROR, ORR_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/bake/chains", test_chains);
  g_test_add_func ("/bake/size-follows-motion", test_size_follows_motion);
  g_test_add_func ("/bake/long-track", test_long_track);
  g_test_add_func ("/bake/far-scene", test_far_scene);
  g_test_add_func ("/bake/dense-events", test_dense_events);
  g_test_add_func ("/bake/large-space", test_large_space);
  g_test_add_func ("/bake/refusals", test_refusals);
  g_test_add_func ("/bake/examples", test_examples);
  return g_test_run ();
}
