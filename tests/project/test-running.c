/* Running a project's models on a thread: growing, editing, inputs, the outlook and stepping. */

#include "base/orr-error.h"
#include "model/orr-assign.h"
#include "orr-test-recorder.h"
#include "project/orr-export.h"
#include "project/orr-pilot.h"

#define SECONDS(n) ((OrrTime) ((n) *ORR_SECOND))

/* The clock ticks at 1 s, 2 s and so on; the counter adds up those ticks, and what is put in by hand. */
static const char ticking[] =
    "<model name='clock' id='clock'><port name='tick' direction='output'/><variable name='n' type='integer'/>"
    "<state name='going' id='going'/><transition from='going' to='going' after='1' action='n = n + 1; out.tick = 1' id='beat'/></model>"
    "<model name='counter' id='counter'><port name='add' direction='input'/><variable name='sum' type='integer'/>"
    "<state name='open' id='open'/><transition on='input' port='add' action='sum = sum + value'/></model>"
    "<coupling from='clock' from-port='tick' to='counter' to-port='add'/>";

static const char quiet[] =
    "<model name='counter' id='counter'><port name='add' direction='input'/><variable name='sum' type='integer'/>"
    "<state name='open' id='open'/><transition on='input' port='add' action='sum = sum + value'/></model>";

static OrrRunNews
settle (OrrProject *project)
{
  OrrRunNews news = 0;

  while (orr_project_is_run_busy (project))
    {
      news |= orr_project_poll_run (project);
      g_usleep (200);
    }
  return news;
}

static const OrrTrace *
run_until (OrrProject *project, OrrTime time)
{
  orr_project_run_until (project, time);
  settle (project);
  orr_player_seek (project, time);
  return orr_project_get_trace (project);
}

static guint32
find_entity (OrrProject *project, const char *name)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  guint32 entity = 1;

  while (!g_str_equal (orr_trace_get_model (trace, entity)->name, name))
    entity++;
  return entity;
}

/* At the playhead. */
static gint64
read_variable (OrrProject *project, const char *model, const char *name)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  g_autoptr (OrrValues) values = orr_values_new (trace);

  orr_values_seek (values, trace, orr_project_get_playhead (project).row);
  return orr_moment_read ((OrrMoment){ trace, values }, find_entity (project, model), name, NULL).integer;
}

static gint64
read_sum (OrrProject *project)
{
  return read_variable (project, "counter", "sum");
}

static const OrrNode *
find_node (OrrProject *project, const OrrType *type)
{
  const OrrNode *root = orr_document_get_root (orr_project_get_document (project));
  const OrrNode *node = root;

  while (node->type != type)
    node = orr_node_walk (node, root);
  return node;
}

/* Of the first node of @type. */
static void
edit (OrrProject *project, const OrrType *type, const char *property, OrrDatum value)
{
  OrrDocument *document = orr_project_get_document (project);

  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  orr_document_set (document, find_node (project, type), property, value);
  orr_document_commit (document);
}

static void
set_period (OrrProject *project, const char *period)
{
  edit (project, &orr_transition_type, "after", (OrrDatum){ .text = (char *) period });
}

static OrrRunNews
put_in (OrrProject *project, const char *port, const char *value)
{
  OrrId key =
      orr_run_get_entity (orr_project_get_trace (project)->run, find_entity (project, "counter"))->key;

  orr_project_add_input (project,
                         &(OrrInput){ .entity = key, .port = (char *) port, .value = (char *) value });
  return settle (project);
}

/* As if it had been run in one go, with the inputs that it has gathered. */
static void
assert_repeatable (OrrProject *project)
{
  g_autoptr (OrrProject) twin = orr_project_copy (project);
  const OrrTrace *trace = orr_project_get_trace (project);
  g_autofree char *ours = tale_describe (trace);
  g_autofree char *theirs = NULL;

  g_assert_true (orr_project_simulate (twin, trace->end, NULL, NULL, NULL));
  g_assert_true (orr_project_get_trace (twin) != trace);
  theirs = tale_describe (orr_project_get_trace (twin));
  g_assert_cmpstr (ours, ==, theirs);
}

static void
test_growing (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);
  const OrrStage *stage;

  g_assert_true (orr_project_can_run (project));
  orr_project_run_until (project, SECONDS (2.5));
  g_assert_cmpint (settle (project) & ORR_RUN_REPLACED, !=, 0);
  g_assert_cmpint (orr_project_get_playhead (project).time, ==, 0);
  g_assert_cmpint (orr_project_get_trace (project)->end, ==, SECONDS (2.5));
  stage = orr_project_get_frame (project)->stage;
  orr_player_seek (project, SECONDS (2));
  orr_project_run_until (project, SECONDS (7));
  g_assert_cmpint (settle (project), ==, ORR_RUN_GREW);
  g_assert_true (orr_project_get_frame (project)->stage == stage);
  g_assert_cmpint (read_sum (project), ==, 2);
  g_assert_cmpfloat (orr_clock_get_seconds (orr_project_get_clock (project), SECONDS (3)), ==, 3);
  orr_project_run_step (project);
  settle (project);
  g_assert_cmpint (orr_project_get_trace (project)->end, ==, SECONDS (8));
  assert_repeatable (project);
  g_assert_false (orr_project_is_modified (project));
  orr_project_reset_run (project);
  g_assert_false (orr_project_has_run (project) || orr_project_is_run_busy (project));
}

static void
test_stopping (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);
  OrrRow n_rows;

  orr_project_run_until (project, ORR_TIME_END);
  while (orr_project_get_trace (project)->n_rows < 1000)
    orr_project_poll_run (project);
  orr_project_pause_run (project);
  settle (project);
  n_rows = orr_project_get_trace (project)->n_rows;
  g_assert_cmpint (orr_project_get_trace (project)->run->ending.kind, ==, ORR_ENDING_NONE);
  g_assert_true (orr_run_is_rest (orr_project_get_trace (project), n_rows));

  /* Neither of these waits for the thread. */
  orr_project_run_until (project, ORR_TIME_END);
  orr_project_reset_run (project);
  g_assert_cmpint (orr_project_poll_run (project), ==, 0);
  orr_project_run_until (project, ORR_TIME_END);
}

static void
test_budget (void)
{
  g_autofree char *text = g_strconcat ("<simulation budget='1'/>", ticking, NULL);
  g_autoptr (OrrProject) project = orr_test_open_scene (text);
  const OrrRun *run = run_until (project, ORR_TIME_END)->run;

  g_assert_cmpint (run->ending.kind, ==, ORR_ENDING_BUDGET);
  g_assert_cmpuint (run->size, >=, 1000000);
  g_assert_cmpuint (run->size, <, 1500000);
}

static void
test_editing (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);
  OrrDocument *document = orr_project_get_document (project);
  const OrrTrace *trace = run_until (project, SECONDS (10));

  orr_player_seek (project, SECONDS (6.25));
  edit (project, &orr_state_type, "color", (OrrDatum){ .integer = 0xff0000 });
  g_assert_false (orr_project_is_run_busy (project));

  orr_document_begin (document, "Drag", ORR_ORIGIN_USER);
  set_period (project, "3");
  g_assert_cmpint (orr_project_poll_run (project), ==, 0);
  set_period (project, "0.5");
  orr_document_commit (document);
  g_assert_true (orr_project_is_run_stale (project) && orr_project_get_trace (project) == trace);
  g_assert_cmpint (settle (project), ==, ORR_RUN_REPLACED);
  g_assert_false (orr_project_is_run_stale (project));
  g_assert_cmpint (orr_project_get_playhead (project).time, ==, SECONDS (6.25));
  g_assert_cmpint (read_sum (project), ==, 12);

  set_period (project, "1 +");
  g_assert_cmpint (settle (project), ==, ORR_RUN_REFUSED);
  g_assert_cmpuint (orr_project_get_run_problems (project)->len, >, 0);
  g_assert_true (orr_project_is_run_stale (project));
  g_assert_cmpint (read_sum (project), ==, 12);
  orr_project_run_until (project, SECONDS (20));
  g_assert_cmpint (settle (project), ==, ORR_RUN_REFUSED);

  set_period (project, "2");
  g_assert_cmpint (settle (project), ==, ORR_RUN_REPLACED);
  g_assert_cmpuint (orr_project_get_run_problems (project)->len, ==, 0);
  g_assert_cmpint (read_sum (project), ==, 3);
}

/* The new run would need 10^9 transitions to come to the playhead. */
static void
test_stopping_a_rerun (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);

  run_until (project, SECONDS (10000));
  set_period (project, "1e-5");
  g_assert_cmpint (orr_project_poll_run (project), ==, 0);
  orr_project_stop_run (project);
  g_assert_cmpint (settle (project), ==, ORR_RUN_REPLACED);
  g_assert_false (orr_project_is_run_stale (project));
  g_assert_cmpint (orr_project_get_trace (project)->run->ending.kind, ==, ORR_ENDING_NONE);
  g_assert_cmpint (orr_project_get_playhead (project).time, ==, orr_project_get_trace (project)->end);
}

static void
test_live_inputs (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (quiet);

  g_assert_cmpint (run_until (project, SECONDS (3))->end, ==, SECONDS (3));
  g_assert_cmpint (put_in (project, "add", "10"), ==, ORR_RUN_GREW);
  orr_player_seek (project, SECONDS (3));
  g_assert_cmpint (put_in (project, "add", "5"), ==, ORR_RUN_GREW);
  run_until (project, SECONDS (5));
  g_assert_cmpint (put_in (project, "nowhere", "1") & ORR_RUN_REFUSED, !=, 0);
  g_assert_cmpint (read_sum (project), ==, 15);
  orr_player_seek (project, SECONDS (2.9));
  g_assert_cmpint (read_sum (project), ==, 0);
  assert_repeatable (project);
}

static void
test_input_in_the_past (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);

  run_until (project, SECONDS (2.5));
  put_in (project, "add", "100");
  run_until (project, SECONDS (8.5));
  put_in (project, "add", "1000");
  orr_player_seek (project, SECONDS (4.5));
  g_assert_cmpint (put_in (project, "add", "10"), ==, ORR_RUN_REPLACED);
  g_assert_cmpint (orr_project_get_playhead (project).time, ==, SECONDS (4.5));
  run_until (project, SECONDS (10));
  g_assert_cmpint (read_sum (project), ==, 120);
  assert_repeatable (project);

  /* They last through an edit, and not through a reset. */
  set_period (project, "2");
  settle (project);
  g_assert_cmpint (read_sum (project), ==, 115);
  orr_project_reset_run (project);
  run_until (project, SECONDS (10));
  g_assert_cmpint (read_sum (project), ==, 5);
}

/* Whatever is done, the run stays one that its inputs give again. */
static void
test_random_use (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  OrrPlayer player = ORR_PLAYER_INIT;

  run_until (project, 0);
  for (guint i = 0; i < 300; i++)
    {
      OrrTime time = orr_project_get_playhead (project).time;
      int what = g_rand_int_range (rand, 0, 8);

      if (what < 2)
        orr_project_run_until (project, time + g_rand_int_range (rand, 0, 4) * ORR_SECOND / 2);
      else if (what == 2)
        set_period (project, g_rand_boolean (rand) ? "1" : "0.5");
      else if (what == 3)
        put_in (project, "add", "7");
      else if (what == 4)
        orr_project_get_outlook (project, 1);
      else
        orr_player_step (&player, project, g_rand_boolean (rand) ? ORR_STEP_EVENT : ORR_STEP_INSTANT,
                         what == 5 ? -1 : 1);
      g_assert_cmpint (orr_project_poll_run (project) & ORR_RUN_REFUSED, ==, 0);
      if (i % 20 == 19)
        {
          settle (project);
          run_until (project, orr_project_get_trace (project)->end + 1);
          assert_repeatable (project);
        }
    }
}

static void
assert_next_tick (OrrProject *project, double playhead, double due)
{
  const OrrOutlook *outlook;

  orr_player_seek (project, SECONDS (playhead));
  g_assert_null (orr_project_get_outlook (project, 1));
  g_assert_cmpint (settle (project), ==, ORR_RUN_OUTLOOK);
  outlook = orr_project_get_outlook (project, 1);
  g_assert_cmpuint (outlook->pending->len, ==, 1);
  g_assert_cmpint (g_array_index (outlook->pending, OrrPending, 0).time, ==, SECONDS (due));
  g_assert_cmpint (g_array_index (outlook->options, OrrOption, 0).verdict, ==, ORR_VERDICT_WAITING);
}

static void
test_outlook (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);

  run_until (project, SECONDS (9.5));
  assert_next_tick (project, 9.5, 10);
  assert_next_tick (project, 2, 3);
  assert_next_tick (project, 6.5, 7);
  assert_next_tick (project, 0.5, 1);

  /* A question is dropped once the playhead has left. */
  g_assert_null (orr_project_get_outlook (project, 2));
  g_assert_false (orr_project_is_run_going (project));
  orr_player_seek (project, SECONDS (4));
  g_assert_cmpint (settle (project), ==, 0);
}

static void
test_stepping (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);
  OrrPlayer player = ORR_PLAYER_INIT;

  g_assert_true (orr_project_simulate (project, SECONDS (3), NULL, NULL, NULL));
  for (int direction = 1, count = 0; direction >= -1; direction -= 2)
    for (int i = 0; i < 6; i++)
      {
        orr_player_step (&player, project, ORR_STEP_EVENT, direction);
        count += direction;
        g_assert_cmpint (orr_project_get_playhead (project).time, ==, SECONDS ((count + 1) / 2));
        g_assert_cmpint (read_variable (project, "clock", "n"), ==, (count + 1) / 2);
        g_assert_cmpint (read_sum (project), ==, count / 2);
      }
  orr_player_step (&player, project, ORR_STEP_EVENT, -1);
  g_assert_cmpuint (orr_project_get_playhead (project).row, ==,
                    orr_project_get_trace (project)->run->n_opening);
  orr_player_step (&player, project, ORR_STEP_INSTANT, 1);
  orr_player_step (&player, project, ORR_STEP_INSTANT, 1);
  g_assert_cmpint (read_sum (project), ==, 2);
  orr_player_step (&player, project, ORR_STEP_INSTANT, -1);
  g_assert_cmpint (read_sum (project), ==, 1);
}

/* Until it stops by itself. */
static void
play (OrrProject *project)
{
  OrrPlayer player = ORR_PLAYER_INIT;
  OrrPilot *pilot = orr_pilot_new (project, &player);

  orr_pilot_play (pilot, 1);
  while (orr_pilot_is_busy (pilot))
    orr_pilot_advance (pilot, 0.03);
  orr_pilot_free (pilot);
}

static void
test_recording (void)
{
  g_autoptr (OrrProject) project = orr_test_open_scene (ticking);
  g_autofree char *path = orr_test_path ("run.orrun");
  g_autoptr (OrrProject) opened = NULL;
  g_autoptr (GError) error = NULL;
  const OrrTrace *trace;

  run_until (project, SECONDS (1.5));
  put_in (project, "add", "100");
  run_until (project, SECONDS (4));
  g_assert_true (orr_export (project, path, &(OrrExportOptions){ 0 }, NULL, NULL, NULL));
  opened = orr_test_open_path (path);
  trace = orr_project_get_trace (opened);
  g_assert_true (orr_project_simulate (opened, ORR_TIME_END, NULL, NULL, NULL) &&
                 run_until (opened, SECONDS (3)) == trace);
  g_assert_cmpint (read_sum (opened), ==, 103);
  assert_next_tick (opened, 3.5, 4);
  play (opened);
  g_assert_true (orr_project_get_trace (opened) == trace);
  g_assert_cmpint (orr_project_get_playhead (opened).time, ==, SECONDS (4));
  run_until (opened, SECONDS (6));
  g_assert_cmpint (read_sum (opened), ==, 106);

  set_period (project, "2");
  g_assert_false (orr_export (project, path, &(OrrExportOptions){ 0 }, NULL, NULL, &error));
  g_assert_nonnull (strstr (error->message, "edited since"));
}

static void
test_back_to_the_log (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (OrrProject) project = NULL;
  const OrrTrace *logged;

  orr_test_log (log, 'Y', 500, "clock(02)", "tick", "1", "top(01)");
  project = orr_test_open (log->str, ticking);
  logged = orr_project_get_trace (project);
  g_assert_nonnull (run_until (project, SECONDS (2))->run);
  orr_project_reset_run (project);
  g_assert_true (orr_project_get_trace (project) == logged);
}

/* The cart's front is at 0.5 m and goes 1 m/s, and the run stops at the wall. */
static void
test_colliders (void)
{
  g_autofree char *mesh = orr_test_path ("wall.obj");
  g_autofree char *text = g_strdup_printf (
      "<simulation stop-at-contact='true'/><model name='cart' size='1 1 0.5' collides='true'><flow of='position.x' rate='1'/></model>"
      "<model name='wall' position='5 0 0' shape='mesh' mesh='%s' up='z' stretch='true' collides='true'/>"
      "<model name='lamp'/>",
      mesh);
  g_autoptr (OrrProject) project = orr_test_open_scene (text);
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *root = orr_document_get_root (document);
  const char *const faces[] = {
    "v 0 0 0\nv 0 1 0\nv 0 1 1\nv 1 0 0\nf 1 2 3\nf 1 2 4\n",
    "v 1 0 0.1\nv 1 1 0.1\nv 1 1 0.9\nv 0 0 9\nv 0 1 9\nv 0 1 10\nf 1 2 3\nf 4 5 6\n"
  };
  const double times[] = { 4, 5 };
  OrrRecipe recipe;

  orr_project_run_until (project, SECONDS (9));
  g_assert_true (settle (project) & ORR_RUN_REFUSED);
  orr_recipe_from_node (orr_node_find_named_child (root, &orr_model_type, "wall"), &recipe);
  for (guint i = 0; i < G_N_ELEMENTS (faces); i++)
    {
      g_autoptr (OrrAsset) asset = NULL;

      g_assert_true (g_file_set_contents (mesh, faces[i], -1, NULL));
      orr_project_put_asset (project, asset = orr_asset_read (&recipe, NULL));
      g_assert_cmpfloat_with_epsilon (
          (double) run_until (project, SECONDS (9))->run->ending.time / ORR_SECOND, times[i], 1e-6);
    }

  orr_document_begin (document, "Edit", ORR_ORIGIN_USER);
  orr_document_set (document, orr_node_find_named_child (root, &orr_model_type, "lamp"), "size",
                    (OrrDatum){ .vector = { 3, 3, 3 } });
  orr_document_commit (document);
  g_assert_false (orr_project_is_run_stale (project));
  edit (project, &orr_model_type, "size", (OrrDatum){ .vector = { 3, 1, 0.5 } });
  g_assert_true (orr_project_is_run_stale (project));
  g_assert_cmpfloat_with_epsilon ((double) run_until (project, SECONDS (9))->run->ending.time / ORR_SECOND, 4,
                                  1e-6);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/running/growing", test_growing);
  g_test_add_func ("/running/stopping", test_stopping);
  g_test_add_func ("/running/budget", test_budget);
  g_test_add_func ("/running/editing", test_editing);
  g_test_add_func ("/running/stopping-a-rerun", test_stopping_a_rerun);
  g_test_add_func ("/running/live-inputs", test_live_inputs);
  g_test_add_func ("/running/input-in-the-past", test_input_in_the_past);
  g_test_add_func ("/running/random-use", test_random_use);
  g_test_add_func ("/running/outlook", test_outlook);
  g_test_add_func ("/running/stepping", test_stepping);
  g_test_add_func ("/running/recording", test_recording);
  g_test_add_func ("/running/back-to-the-log", test_back_to_the_log);
  g_test_add_func ("/running/colliders", test_colliders);
  return g_test_run ();
}
