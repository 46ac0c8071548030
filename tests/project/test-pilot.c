#include "orr-test-scene.h"
#include "project/orr-entities.h"
#include "project/orr-pilot.h"
#include "project/orr-readouts.h"

/* On at 1, 4, 7… s and off at 3, 6, 9… s, unless it is switched off sooner. */
#define LAMP(more)                                                                                               \
  "<model name='lamp'><port name='cut' direction='input'/><variable name='flashes' type='integer'/>"             \
  "<state name='off' id='off'/><state name='on' id='on'/>"                                                       \
  "<transition from='off' to='on' after='1s' action='flashes += 1'/><transition from='on' to='off' after='2s'/>" \
  "<transition from='on' to='off' on='input' port='cut'/>" more "</model>"

typedef struct
{
  OrrProject *project;
  OrrPlayer player;
  OrrPilot *pilot;
} Rig;

static Rig *
rig_new (const char *scene)
{
  Rig *self = g_new (Rig, 1);

  *self = (Rig){ orr_test_open_scene (scene), ORR_PLAYER_INIT };
  self->pilot = orr_pilot_new (self->project, &self->player);
  return self;
}

static void
rig_free (Rig *self)
{
  orr_pilot_free (self->pilot);
  orr_project_free (self->project);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

/* Frames of uneven length, until it stops. Returns the playhead's time in milliseconds. */
static gint64
settle (Rig *self)
{
  while (orr_pilot_is_busy (self->pilot))
    {
      orr_pilot_advance (self->pilot, g_test_rand_double_range (0, 0.4));
      g_usleep (200);
    }
  return orr_project_get_playhead (self->project).time / ORR_MILLISECOND;
}

static const OrrOutlook *
get_outlook (Rig *self, guint32 entity)
{
  while (!orr_project_get_outlook (self->project, entity))
    settle (self);
  return orr_project_get_outlook (self->project, entity);
}

/* Takes @readouts. */
static void
assert_readouts (GArray *readouts, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < readouts->len; i++)
    {
      const OrrReadout *readout = &g_array_index (readouts, OrrReadout, i);

      g_string_append_printf (text, "%s%s|%s|%s", i > 0 ? "; " : "", readout->name,
                              readout->value ? readout->value : "", readout->detail ? readout->detail : "");
    }
  g_assert_cmpstr (text->str, ==, expected);
  g_array_unref (readouts);
}

static void
test_stops_at_any_speed (void)
{
  static const double speeds[] = { 0.7, 40, 1e5 };

  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    {
      g_autoptr (Rig) rig = rig_new ("<simulation until='11'/>" LAMP ("<breakpoint state='on'/>"));

      rig->player.speed = speeds[i];
      for (int stop = 0; stop < 5; stop++)
        {
          orr_pilot_play (rig->pilot, 1);
          g_assert_cmpint (settle (rig), ==, MIN (1000 + 3000 * stop, 11000));
          g_assert_cmpint (orr_pilot_get_hit (rig->pilot) != NULL, ==, stop < 4);
        }
      g_assert_cmpint (orr_pilot_get_ending (rig->pilot)->kind, ==, ORR_ENDING_UNTIL);
      for (int stop = 3; stop >= -1; stop--)
        {
          orr_pilot_play (rig->pilot, -1);
          g_assert_cmpint (settle (rig), ==, MAX (1000 + 3000 * stop, 0));
        }
      g_assert_false (orr_project_is_modified (rig->project));
    }
}

static void
test_loop (void)
{
  g_autoptr (Rig) rig = rig_new ("<simulation until='6'/>" LAMP ("<breakpoint state='on'/>"));

  rig->player.looping = TRUE;
  for (int stop = 0; stop < 5; stop++)
    {
      orr_pilot_play (rig->pilot, 1);
      g_assert_cmpint (settle (rig), ==, stop % 2 ? 4000 : 1000);
    }
}

static void
test_rush (void)
{
  g_autoptr (Rig) rig = rig_new (LAMP ("<breakpoint condition='flashes == 5000'/>"));

  orr_pilot_rush (rig->pilot, 100 * ORR_SECOND + ORR_MILLISECOND);
  g_assert_cmpint (settle (rig), ==, 100001);
  orr_pilot_rush (rig->pilot, ORR_TIME_END);
  g_assert_cmpint (settle (rig), ==, 1000 + 3000 * 4999);
  assert_readouts (orr_readouts_list_values (rig->pilot, 1), "State|on|Just entered; flashes|5000|");

  orr_pilot_rush (rig->pilot, ORR_TIME_END);
  orr_pilot_advance (rig->pilot, 0);
  orr_pilot_play (rig->pilot, 0);
  settle (rig);
  g_assert_null (orr_pilot_get_ending (rig->pilot));
  orr_pilot_reset (rig->pilot);
  g_assert_false (orr_project_has_run (rig->project));
}

static void
test_step_and_inject (void)
{
  g_autoptr (Rig) rig = rig_new (LAMP (
      "<watch expression='flashes * 10'/>") "<result name='total' expression='lamp.flashes' unit='times'/>");

  for (int i = 0; i < 4; i++)
    orr_pilot_step (rig->pilot, ORR_STEP_EVENT, 1);
  g_assert_cmpint (settle (rig), ==, 4000);
  assert_readouts (orr_readouts_list_watches (rig->pilot, 1), "flashes * 10|20|");
  assert_readouts (orr_readouts_list_results (rig->pilot), "total|2 times|");
  assert_readouts (orr_readouts_list_options (rig->project, get_outlook (rig, 1)),
                   "on → off||Waits another 2 s; on → off||No input on “cut”; off → on|other state|");
  assert_readouts (orr_readouts_list_pending (rig->project, get_outlook (rig, 1)), "lamp|in 2 s|on → off");

  orr_player_seek (rig->project, 1500 * ORR_MILLISECOND);
  orr_pilot_add_input (
      rig->pilot,
      &(OrrInput){ .entity = orr_run_get_entity (orr_project_get_trace (rig->project)->run, 1)->key,
                   .port = (char *) "cut",
                   .value = (char *) "1" });
  g_assert_cmpint (settle (rig), ==, 1500);
  assert_readouts (orr_readouts_list_values (rig->pilot, 1), "State|off|Just entered; flashes|1|");
  orr_pilot_step (rig->pilot, ORR_STEP_INSTANT, 1);
  g_assert_cmpint (settle (rig), ==, 2500);
}

static void
test_take_by_hand (void)
{
  g_autoptr (Rig) rig = rig_new (
      "<model name='fork'><state name='here' id='here'/><state name='left' id='left'/><state name='right' id='right'/>"
      "<transition from='here' to='left'/><transition from='here' to='right'/><transition from='here' guard='time &lt; 0'/></model>");
  const OrrOption *second;

  orr_pilot_step (rig->pilot, ORR_STEP_EVENT, 1);
  settle (rig);
  assert_readouts (orr_readouts_list_enabled (rig->project, get_outlook (rig, 1), ORR_NONE),
                   "fork: here → left||Enabled; fork: here → right||Enabled");
  second = &g_array_index (get_outlook (rig, 1)->enabled, OrrOption, 1);
  orr_pilot_add_input (
      rig->pilot,
      &(OrrInput){ .entity = orr_run_get_entity (orr_project_get_trace (rig->project)->run, 1)->key,
                   .transition = second->transition });
  settle (rig);
  assert_readouts (orr_readouts_list_values (rig->pilot, 1), "State|right|Just entered");
}

static void
test_edit_keeps_playhead (void)
{
  g_autoptr (Rig) rig = rig_new (LAMP (""));
  OrrDocument *document = orr_project_get_document (rig->project);

  orr_pilot_rush (rig->pilot, 20 * ORR_SECOND);
  settle (rig);
  orr_document_begin (document, "", ORR_ORIGIN_USER);
  orr_document_set (document, orr_pilot_list_nodes (rig->pilot, &orr_transition_type)->pdata[1], "after",
                    (OrrDatum){ .text = "5s" });
  orr_document_commit (document);
  g_assert_cmpint (settle (rig), ==, 20000);
  assert_readouts (orr_readouts_list_values (rig->pilot, 1), "State|on|For 1 s; flashes|4|");
}

static void
test_bad_models (void)
{
  g_autoptr (Rig) faulty = rig_new (
      "<model name='m'><variable name='n' type='integer' initial='3'/><transition after='1s' action='n = n - 1 + round(0 / n)'/></model>");
  g_autoptr (Rig) refused = rig_new ("<model name='m'><transition after='soon'/></model>");

  orr_pilot_play (faulty->pilot, 1);
  g_assert_cmpint (settle (faulty), ==, 4000);
  g_assert_cmpint (orr_pilot_get_ending (faulty->pilot)->kind, ==, ORR_ENDING_FAULT);
  orr_pilot_play (refused->pilot, 1);
  settle (refused);
  g_assert_cmpuint (orr_problems_count (orr_project_get_run_problems (refused->project), ORR_SEVERITY_ERROR),
                    ==, 1);
}

static void
test_nearest_entity (void)
{
  g_autoptr (Rig) rig = rig_new ("<model name='row' count='2'>" LAMP ("") "<model name='post'/></model>");
  const OrrTrace *trace;
  OrrId lamp;

  orr_pilot_rush (rig->pilot, 0);
  settle (rig);
  trace = orr_project_get_trace (rig->project);
  lamp = orr_run_get_entity (trace->run, 2)->node;
  g_assert_cmpuint (orr_entities_find_nearest (trace, lamp, ORR_NONE), ==, 2);
  g_assert_cmpuint (orr_entities_find_nearest (trace, lamp, 3), ==, 2);
  g_assert_cmpuint (orr_entities_find_nearest (trace, lamp, 6), ==, 5);
  g_assert_cmpuint (orr_entities_find_twin (trace, 5, 1), ==, 2);
  g_assert_cmpuint (orr_entities_find_twin (trace, 0, -1), ==, ORR_NONE);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/pilot/stops-at-any-speed", test_stops_at_any_speed);
  g_test_add_func ("/pilot/loop", test_loop);
  g_test_add_func ("/pilot/rush", test_rush);
  g_test_add_func ("/pilot/step-and-inject", test_step_and_inject);
  g_test_add_func ("/pilot/take-by-hand", test_take_by_hand);
  g_test_add_func ("/pilot/edit-keeps-playhead", test_edit_keeps_playhead);
  g_test_add_func ("/pilot/bad-models", test_bad_models);
  g_test_add_func ("/pilot/nearest-entity", test_nearest_entity);
  return g_test_run ();
}
