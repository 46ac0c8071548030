#include "orr-test-scene.h"

/* Rows 1, 3, 4 and 6 are events and the others are bookkeeping. It lasts 10 s, and plays in as many. */
static OrrProject *
open_run (void)
{
  static const struct
  {
    char kind;
    int ms;
  } rows[] = { { 'D', 0 },    { 'Y', 1000 }, { 'D', 1000 }, { 'Y', 4000 },
               { 'Y', 4000 }, { 'D', 6000 }, { 'Y', 8000 }, { 'D', 10000 } };
  g_autoptr (GString) log = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    orr_test_log (log, rows[i].kind, rows[i].ms, "a(02)", rows[i].kind == 'Y' ? "out" : NULL,
                  rows[i].kind == 'Y' ? "1" : "...", "top(01)");
  return orr_test_open (log->str, "<playback duration='10'/>");
}

static gint64
get_ms (const OrrProject *project)
{
  return orr_project_get_playhead (project).time / ORR_MILLISECOND;
}

/* @expected has "milliseconds/rows" after each step. */
static void
assert_steps (OrrPlayer *player, OrrProject *project, OrrStep step, int direction, const char *expected)
{
  g_autoptr (GString) seen = g_string_new (NULL);

  while (seen->len < strlen (expected))
    {
      orr_player_step (player, project, step, direction);
      g_string_append_printf (seen, "%s%d/%u", seen->len ? " " : "", (int) get_ms (project),
                              (guint) orr_project_get_playhead (project).row);
    }
  g_assert_cmpstr (seen->str, ==, expected);
}

static void
test_steps (void)
{
  g_autoptr (OrrProject) project = open_run ();
  OrrPlayer player = ORR_PLAYER_INIT;

  assert_steps (&player, project, ORR_STEP_EVENT, 1, "1000/2 4000/4 4000/5 8000/7 10000/8 10000/8");
  assert_steps (&player, project, ORR_STEP_EVENT, -1, "8000/7 4000/5 4000/4 1000/2 0/0 0/0");
  assert_steps (&player, project, ORR_STEP_INSTANT, 1, "1000/3 4000/5 8000/7 10000/8");
  assert_steps (&player, project, ORR_STEP_INSTANT, -1, "8000/7 4000/5 1000/3 0/1");
  player.step_length = 4 * ORR_SECOND;
  assert_steps (&player, project, ORR_STEP_TIME, 1, "4000/5 8000/7 10000/8");
  assert_steps (&player, project, ORR_STEP_TIME, -1, "6000/6 2000/3 0/1");
  player.step_length = ORR_TIME_MAX;
  assert_steps (&player, project, ORR_STEP_TIME, 1, "10000/8");
  player.bookkeeping = TRUE;
  assert_steps (&player, project, ORR_STEP_EVENT, -1, "8000/7 6000/6 4000/5 4000/4 1000/3 1000/2 0/1 0/0");
}

static void
assert_plays_to (OrrPlayer *player, OrrProject *project, double seconds, int ms, int direction)
{
  orr_player_advance (player, project, seconds);
  g_assert_cmpint (get_ms (project), ==, ms);
  g_assert_cmpint (player->direction, ==, direction);
}

static void
test_play_and_reverse (void)
{
  g_autoptr (OrrProject) project = open_run ();
  OrrPlayer player = ORR_PLAYER_INIT;

  assert_plays_to (&player, project, 1, 0, 0);
  orr_player_play (&player, project, 1);
  assert_plays_to (&player, project, 0, 0, 1);
  assert_plays_to (&player, project, 2.5, 2500, 1);
  orr_player_seek (project, 5 * ORR_SECOND);
  player.speed = 4;
  assert_plays_to (&player, project, 0.5, 7000, 1);
  assert_plays_to (&player, project, 1, 10000, 0);
  orr_player_play (&player, project, 1);
  assert_plays_to (&player, project, 1, 4000, 1);
  orr_player_play (&player, project, -1);
  assert_plays_to (&player, project, 0.25, 3000, -1);
  assert_plays_to (&player, project, 1, 0, 0);
  orr_player_play (&player, project, -1);
  assert_plays_to (&player, project, 0.25, 9000, -1);
  g_assert_cmpfloat_with_epsilon (orr_player_get_real_time_speed (project), 1, 1e-12);
}

static void
test_loop (void)
{
  g_autoptr (OrrProject) project = open_run ();
  OrrPlayer player = ORR_PLAYER_INIT;

  player.looping = TRUE;
  orr_player_play (&player, project, 1);
  assert_plays_to (&player, project, 11, 1000, 1);
  player.loop_start = 2 * ORR_SECOND;
  player.loop_end = 6 * ORR_SECOND;
  orr_player_play (&player, project, 1);
  assert_plays_to (&player, project, 1, 3000, 1);
  assert_plays_to (&player, project, 12.5, 3500, 1);
  orr_player_play (&player, project, -1);
  assert_plays_to (&player, project, 2, 5500, -1);
}

/* Each frame is less than the clock's tick. */
static void
test_slow_motion (void)
{
  g_autoptr (OrrProject) project = open_run ();
  OrrPlayer player = ORR_PLAYER_INIT;

  player.speed = 1e-9;
  orr_player_play (&player, project, 1);
  for (int i = 0; i < 100; i++)
    orr_player_advance (&player, project, 0.1);
  g_assert_cmpint (orr_project_get_playhead (project).time, ==, 10);
}

/* A model without a log, a run of one event, and a run whose events are all at one time. */
static void
test_runs_without_length (void)
{
  static const char *const paces[] = { "<playback/>", "<playback pace='skip-gaps'/>",
                                       "<playback pace='equal'/>" };
  g_autofree char *model = orr_test_write ("elsewhere/alone.ma", "[top]\ncomponents : b@Queue\n", -1);

  for (guint i = 0; i < 9; i++)
    {
      guint n_events = (guint[]){ 0, 1, 20 }[i / 3];
      g_autoptr (GString) log = g_string_new (NULL);
      g_autoptr (OrrProject) project = NULL;
      OrrPlayer player = ORR_PLAYER_INIT;

      for (guint n = 0; n < n_events; n++)
        orr_test_log (log, 'Y', 5000, "a(02)", "out", "1", "top(01)");
      project = n_events ? orr_test_open (log->str, paces[i % 3]) : orr_test_open_path (model);
      for (int direction = -1; direction <= 1; direction += 2)
        {
          for (guint n = 0; n < n_events; n++)
            orr_player_step (&player, project, ORR_STEP_EVENT, direction);
          g_assert_cmpuint (orr_project_get_frame (project)->playhead.row, ==, direction > 0 ? n_events : 0);
          orr_player_step (&player, project, ORR_STEP_INSTANT, direction);
          orr_player_step (&player, project, ORR_STEP_TIME, direction);
          player.looping = direction > 0;
          orr_player_play (&player, project, direction);
          orr_player_advance (&player, project, 0.1);
          g_assert_cmpint (player.direction, ==, 0);
          g_assert_cmpint (orr_project_get_frame (project)->playhead.time, ==,
                           orr_project_get_trace (project)->end);
          orr_project_set_playhead (project, orr_trace_locate_row (orr_project_get_trace (project), 0));
        }
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/player/steps", test_steps);
  g_test_add_func ("/player/play-and-reverse", test_play_and_reverse);
  g_test_add_func ("/player/loop", test_loop);
  g_test_add_func ("/player/slow-motion", test_slow_motion);
  g_test_add_func ("/player/runs-without-length", test_runs_without_length);
  return g_test_run ();
}
