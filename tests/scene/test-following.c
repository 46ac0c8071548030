/* A stage and a frame that follow edits, against ones that are made anew. */

#include "model/orr-coupling-edit.h"
#include "model/orr-edit.h"
#include "model/orr-placement.h"
#include "orr-test-scene.h"
#include "scene-twin.h"

#define N_CROWD 1100
#define N_MOVERS 14

static OrrProject *
open_crowd (GRand *random)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GString) scene = g_string_new ("<model name='crowd' position='0 40 0'>");

  for (int ms = 0; ms < 8000; ms += 1000)
    {
      orr_test_log (log, 'Y', ms, "m0(02)", "out", ms % 2000 ? "1" : "0", "top(01)");
      orr_test_log (log, 'X', ms, "top(01)", "in", ms % 2000 ? "1" : "0", "m1(03)");
      orr_test_log (log, 'Y', ms, ms % 3000 ? "grid(0,1)(06)" : "grid(1,0)(07)", "out", "2", "grid(04)");
    }
  for (guint i = 0; i < N_CROWD; i++)
    g_string_append_printf (scene, "<model name='c%u' position='%d %d 0' rotation='0 0 %d'/>", i,
                            g_rand_int_range (random, -30, 30), g_rand_int_range (random, -30, 30),
                            g_rand_int_range (random, 0, 90));
  g_string_append (scene, "</model>");
  for (guint i = 0; i < N_MOVERS; i++)
    g_string_append_printf (
        scene,
        "<model name='m%u' position='%u 0 0'><state name='off'/><state name='on' color='#ff0000'/>"
        "<rule to='on' match='equals' value='1'/><rule to='off'/></model>",
        i, 2 * i);
  return orr_test_open (log->str, scene->str);
}

static const OrrNode *
choose_model (const OrrDocument *document, GRand *random)
{
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *chosen = NULL;
  int n_seen = 0;

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_node_is_model (node) &&
        (orr_node_get (node, "name")->text[0] != 'c' || g_rand_int_range (random, 0, 300) == 0) &&
        g_rand_int_range (random, 0, ++n_seen) == 0)
      chosen = node;
  return chosen ? chosen : orr_test_find (document, "crowd");
}

static OrrDatum
choose_vector (GRand *random, int low, int high)
{
  return (OrrDatum){ .vector = { g_rand_int_range (random, low, high), g_rand_int_range (random, low, high),
                                 g_rand_int_range (random, low, high) } };
}

static void
change_property (OrrDocument *document, const OrrNode *model, GRand *random)
{
  static const char *const names[] = { "m0", "m1", "top", "other" };
  static const char *const vectors[] = { "position", "rotation", "size" };
  static const char *const switches[] = { "hidden", "locked" };
  const OrrNode *state = orr_node_find_child (model, &orr_state_type);
  int choice = g_rand_int_range (random, 0, 8);

  if (choice < 3)
    orr_document_set (document, model, vectors[choice], choose_vector (random, 1, 9));
  else if (choice < 5)
    orr_document_set (document, model, switches[choice - 3],
                      (OrrDatum){ .integer = g_rand_int_range (random, 0, 3) == 0 });
  else if (choice == 5)
    orr_document_set (document, model, "name", (OrrDatum){ .text = names[g_rand_int_range (random, 0, 4)] });
  else if (choice == 6 && model->type == &orr_model_type)
    orr_document_set (
        document, model, "shape",
        (OrrDatum){ .integer = g_rand_boolean (random) ? ORR_SHAPE_NONE : g_rand_int_range (random, 0, 3) });
  else if (state && g_rand_boolean (random))
    orr_document_set (document, state, "color", (OrrDatum){ .integer = g_rand_int (random) | 0xff });
  else if (state)
    orr_document_remove (document, state);
}

static void
add_binding (OrrDocument *document, const OrrNode *model)
{
  OrrNode *binding = orr_node_new (&orr_binding_type, orr_document_make_id (document));

  orr_node_init (binding, "property", (OrrDatum){ .integer = ORR_BOUND_Z });
  orr_node_init (binding, "expression", (OrrDatum){ .text = "time / 1s" });
  orr_edit_insert (document, binding, model);
}

static void
change (OrrDocument *document, GRand *random)
{
  const OrrNode *model = choose_model (document, random);
  const OrrNode *parent = choose_model (document, random);
  int choice = g_rand_int_range (random, 0, 13);

  if (parent->type != &orr_model_type || orr_node_is_within (parent, model))
    parent = orr_document_get_root (document);
  if (choice < 2)
    orr_document_move (document, model, parent, orr_node_find_child (parent, &orr_model_type));
  else if (choice == 2)
    orr_document_insert (document, orr_node_new (&orr_model_type, g_rand_int (random) | 2), parent, NULL);
  else if (choice == 4 && model != orr_test_find (document, "crowd"))
    add_binding (document, model);
  else if (choice == 5)
    orr_edit_couple (document, (OrrEnd){ model, "out" },
                     (OrrEnd){ choose_model (document, random), "in", TRUE });
  else if (choice == 3 && !orr_node_is_within (orr_test_find (document, "crowd"), model))
    orr_document_remove (document, model);
  else if (model != orr_test_find (document, "crowd"))
    change_property (document, model, random);
}

/* Every instance is tried. */
static double
cast_by_force (const OrrFrame *frame, OrrRay ray)
{
  double nearest = INFINITY;

  for (guint mesh = 0; mesh < frame->stage->meshes->len; mesh++)
    for (guint i = 0; i < orr_frame_get_batch (frame, mesh)->len; i++)
      {
        const OrrInstance *instance = &g_array_index (orr_frame_get_batch (frame, mesh), OrrInstance, i);
        OrrPose back = orr_pose_invert (orr_instance_get_pose (instance));
        OrrVec size = orr_vec_scale (orr_instance_get_size (instance), instance->cell != ORR_NONE ? 1.1 : 1);
        OrrVec from = orr_pose_apply (back, ray.origin),
               along = orr_quat_apply (back.rotation, ray.direction);
        OrrRay unit = { { from.x / size.x, from.y / size.y, from.z / size.z },
                        { along.x / size.x, along.y / size.y, along.z / size.z } };

        if (instance->actor != ORR_NONE)
          nearest = fmin (nearest,
                          mesh >= ORR_MESH_SPHERE && instance->cell == ORR_NONE
                              ? orr_mesh_hit (frame->stage->meshes->pdata[mesh], unit)
                              : orr_ray_hit_box (unit, (OrrBox){ { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } }));
      }
  return nearest;
}

static void
check_sight (const OrrFrame *frame, OrrVec aim)
{
  g_autoptr (OrrFrame) twin = orr_frame_new (frame->stage);
  g_autoptr (OrrSight) sight = orr_sight_new ();
  OrrView view = orr_camera_get_view (&(OrrCamera){ aim, 30, 50, 8 }, 640, 360);

  orr_frame_seek (twin, frame->playhead);
  check_view (sight, frame, twin, &view);
}

static void
check (OrrProject *project, GRand *random)
{
  const OrrFrame *frame = orr_project_get_frame (project);
  g_autoptr (OrrProject) fresh = orr_project_copy (project);
  const OrrStage *expected = orr_project_get_stage (fresh);
  const OrrNode *model = choose_model (orr_project_get_document (project), random);
  OrrVec aim = orr_placement_get_world (model).position;
  OrrRay ray = { { 3, -40, 60 } };
  OrrHit hit;

  g_assert_cmphex (orr_frame_hash (frame), ==, orr_frame_hash (orr_project_get_frame (fresh)));
  g_assert_cmpuint (frame->stage->cast->len, ==, expected->cast->len);
  for (guint i = 0; i < expected->cast->len; i++)
    g_assert_cmphex (
        orr_stage_get_actor (frame->stage, g_array_index (frame->stage->cast, guint32, i))->node->id, ==,
        orr_stage_get_actor (expected, g_array_index (expected->cast, guint32, i))->node->id);
  g_assert_cmpfloat (
      orr_vec_length (orr_vec_sub (
          aim,
          orr_stage_get_actor (frame->stage, orr_stage_find_actor (frame->stage, model))->pose.position)),
      <, 1e-9);

  check_sight (frame, aim);
  ray.direction =
      orr_vec_normalize (orr_vec_sub (orr_vec_add (aim, (OrrVec){ 0.013, 0.017, 0.1 }), ray.origin));
  hit = orr_frame_cast (frame, ray);
  if (hit.actor == ORR_NONE)
    g_assert_true (isinf (cast_by_force (frame, ray)));
  else
    g_assert_cmpfloat_with_epsilon (orr_vec_length (orr_vec_sub (hit.point, ray.origin)),
                                    cast_by_force (frame, ray), 1e-3);
}

static void
test_random_edits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrProject) project = open_crowd (random);
  OrrDocument *document = orr_project_get_document (project);

  check (project, random);
  for (guint round = 0; round < 200; round++)
    {
      orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
      for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
        change (document, random);
      orr_document_commit (document);
      for (int n = g_rand_int_range (random, -5, 4); n > 0; n--)
        (g_rand_int_range (random, 0, 4) > 0 ? orr_document_undo : orr_document_redo) (document);
      if (round % 5 == 0)
        orr_test_seek (project, g_rand_int_range (random, 0, 7000));
      check (project, random);
    }
  g_assert_cmpuint (orr_project_get_stage (project)->actors->len, >, 1000);
}

static void
test_cost_is_by_the_edit (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrProject) project = open_crowd (random);
  OrrDocument *document = orr_project_get_document (project);
  const OrrStage *stage;
  guint n_renewed = 0;

  orr_project_get_frame (project);

  orr_document_begin (document, "Move", ORR_ORIGIN_USER);
  orr_document_set (document, orr_test_find (document, "c7"), "position",
                    (OrrDatum){ .vector = { 99, 0, 0 } });
  orr_document_commit (document);
  stage = orr_project_get_stage (project);
  for (guint32 i = 0; i < stage->actors->len; i++)
    n_renewed += orr_stage_get_actor (stage, i)->update > 0;
  g_assert_cmpuint (n_renewed, ==, 1);
  g_assert_cmpfloat (orr_stage_get_actor (stage, orr_test_find_actor (project, "crowd"))->body.max.x, >, 100);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/following/random-edits", test_random_edits);
  g_test_add_func ("/following/cost-is-by-the-edit", test_cost_is_by_the_edit);
  return g_test_run ();
}
