#include "orr-test-scene.h"
#include "project/orr-breakpoint-edit.h"
#include "project/orr-pilot.h"

/* Three workers with random delays, and a tally that the second of them keeps up. */
#define WORKERS                                                                                              \
  "<model name='worker' count='3'><variable name='jobs' type='integer'/>"                                    \
  "<state name='idle' id='idle'/><state name='busy' id='busy'/>"                                             \
  "<transition from='idle' to='busy' after='uniform_int(0, 3) * 0.25' id='begin'/>"                          \
  "<transition from='busy' to='idle' after='exponential(0.5)' action='jobs += 1' id='finish'/>%s</model>"

/* Thrown up at 10 m/s under 10 m/s²: its height is 10 t - 5 t², which is 5 at the top. */
#define THROW                                                                                                \
  "<model name='ball'><variable name='z' type='real'/><variable name='v' type='real' initial='10'/>"         \
  "<flow of='z' rate='v'/><flow of='v' rate='-10'/><breakpoint condition='%s'/></model>"

static OrrProject *
simulate (const char *scene, OrrTime until)
{
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_test_open_scene (scene);

  orr_project_simulate (project, until, NULL, NULL, &error);
  g_assert_no_error (error);
  return project;
}

/* Every stop on the way from one end to the other, in the order of time. With a deadline long past, each
 * search does the least that it can. */
static GArray *
list_stops (OrrProject *project, int direction, gint64 deadline)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrPlayer player = ORR_PLAYER_INIT;
  g_autoptr (OrrPilot) pilot = orr_pilot_new (project, &player);
  OrrPlayhead ends[] = { { 0 }, orr_trace_locate_time (trace, trace->end) }, at = ends[direction < 0];
  GArray *stops = orr_array_new (sizeof (OrrBreak), NULL);

  while (orr_playhead_compare (at, ends[direction > 0]) != 0)
    {
      const OrrBreak *hit = orr_breakpoints_search (orr_pilot_get_breakpoints (pilot), trace,
                                                    &(OrrSearch){ at, ends[direction > 0], deadline }, &at);

      if (hit)
        g_array_insert_vals (stops, direction > 0 ? stops->len : 0, hit, 1);
    }
  return stops;
}

static gint64
count_jobs (OrrMoment moment, guint32 worker)
{
  g_auto (OrrArena) arena = { 0 };

  return orr_moment_read (moment, worker + 1, "jobs", &arena).integer;
}

static gboolean
is_busy (OrrMoment moment, guint32 worker)
{
  return g_str_equal (orr_moment_get_step (moment, worker + 1)->state_name, "busy");
}

/* Each twin says in C whether its breakpoint is hit between two neighbouring rests. */
static gboolean
enters_busy (OrrMoment before, OrrMoment after, guint32 worker)
{
  return !is_busy (before, worker) && is_busy (after, worker);
}

static gboolean
finishes_third (OrrMoment before, OrrMoment after, guint32 worker)
{
  return is_busy (before, worker) && !is_busy (after, worker) && count_jobs (after, worker) % 3 == 0;
}

static gboolean
turns_odd (OrrMoment before, OrrMoment after, guint32 worker)
{
  return count_jobs (before, worker) % 2 == 0 && count_jobs (after, worker) % 2 == 1;
}

static gboolean
first_overtakes (OrrMoment before, OrrMoment after, guint32 worker)
{
  return worker == 0 && count_jobs (before, 0) <= count_jobs (before, 2) &&
         count_jobs (after, 0) > count_jobs (after, 2);
}

static const struct
{
  const char *in_worker, *in_scene;
  gboolean (*twin) (OrrMoment before, OrrMoment after, guint32 worker);
} cases[] = {
  { "<breakpoint state='busy'/><breakpoint state='idle' enabled='false'/>", "", enters_busy },
  { "<breakpoint transition='finish' condition='jobs % 3 == 0'/>", "", finishes_third },
  { "<breakpoint condition='jobs % 2 == 1'/>", "", turns_odd },
  { "", "<breakpoint condition='worker[0].jobs &gt; worker[2].jobs'/>", first_overtakes },
};

/* Looks at every worker after every transition. */
static GArray *
list_by_brute_force (const OrrTrace *trace, guint index)
{
  g_autoptr (OrrValues) before = orr_values_new (trace);
  g_autoptr (OrrValues) after = orr_values_new (trace);
  GArray *stops = orr_array_new (sizeof (OrrPlayhead), NULL);

  orr_values_seek (before, trace, trace->run->n_opening);
  for (OrrRow row = trace->run->n_opening + 1; row <= trace->n_rows; row++)
    {
      OrrPlayhead at = orr_trace_locate_row (trace, row);

      if (!orr_run_is_rest (trace, row))
        continue;
      orr_values_seek (after, trace, row);
      for (guint32 worker = 0; worker < 3; worker++)
        if (cases[index].twin ((OrrMoment){ trace, before, at.time }, (OrrMoment){ trace, after, at.time },
                               worker))
          g_array_append_val (stops, at);
      orr_values_seek (before, trace, row);
    }
  return stops;
}

static void
test_against_brute_force (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (int seed = 1; seed <= 3; seed++)
      {
        g_autofree char *scene = g_strdup_printf ("<simulation seed='%d'/>%s" WORKERS, seed,
                                                  cases[i].in_scene, cases[i].in_worker);
        g_autoptr (OrrProject) project = simulate (scene, 400 * ORR_SECOND);
        g_autoptr (GArray) expected = list_by_brute_force (orr_project_get_trace (project), i);

        g_assert_cmpuint (expected->len, >, 0);
        for (int way = 0; way < 4; way++)
          {
            g_autoptr (GArray) stops = list_stops (project, way % 2 ? -1 : 1, way < 2 ? G_MAXINT64 : 0);

            g_assert_cmpuint (stops->len, ==, expected->len);
            for (guint j = 0; j < stops->len; j++)
              g_assert_cmpint (orr_playhead_compare (g_array_index (stops, OrrBreak, j).playhead,
                                                     g_array_index (expected, OrrPlayhead, j)),
                               ==, 0);
          }
      }
}

static void
test_continuous (void)
{
  const struct
  {
    const char *condition;
    guint count;
    double seconds[2];
  } throws[] = {
    { "z &gt; 3.2", 1, { 0.4 } },
    { "z &lt; 0", 1, { 2 } },
    { "z == 1.8", 2, { 0.2, 1.8 } },
    { "z &gt; 4.2 &amp;&amp; z &lt; 4.2001", 2, { 0.6, 1 + sqrt (0.7999 / 5) } },
    { "z &gt; 4.999995", 1, { 0.999 } },
    { "z &gt; 5.001", 0 },
    { "time &gt;= 1.234s", 1, { 1.234 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (throws); i++)
    for (int direction = -1; direction <= 1; direction += 2)
      {
        g_autofree char *scene = g_strdup_printf (THROW, throws[i].condition);
        g_autoptr (OrrProject) project = simulate (scene, 3 * ORR_SECOND);
        g_autoptr (GArray) stops = list_stops (project, direction, 0);

        g_test_message ("%s", throws[i].condition);
        g_assert_cmpuint (stops->len, ==, throws[i].count);
        for (guint j = 0; j < stops->len; j++)
          g_assert_cmpfloat_with_epsilon ((double) g_array_index (stops, OrrBreak, j).playhead.time /
                                              ORR_SECOND,
                                          throws[i].seconds[j], 1e-7);
      }
}

/* Each part lives for 1.5 s, so later ones take the places of earlier ones. */
static void
test_made_models (void)
{
  g_autoptr (OrrProject) project = simulate (
      "<model name='part' definition='true'><variable name='age' type='integer'/><state name='new' id='new'/><state name='old' id='old'/>"
      "<transition from='new' to='old' after='0.5s' action='age = 1'/><transition from='old' after='1s' action='destroy(self)'/>"
      "<breakpoint condition='age == 1'/></model><model name='source'><transition after='1s' action='create(part)'/></model>",
      10 * ORR_SECOND);
  g_autoptr (GArray) stops = list_stops (project, 1, G_MAXINT64);

  g_assert_cmpuint (stops->len, ==, 9);
  for (guint i = 0; i < stops->len; i++)
    g_assert_cmpint (g_array_index (stops, OrrBreak, i).playhead.time, ==,
                     (1500 + 1000 * i) * ORR_MILLISECOND);
}

/* More hits than are kept. */
static void
test_very_many (void)
{
  g_autoptr (OrrProject) project = simulate (
      "<model name='clock'><transition after='1ms' id='tick'/><breakpoint transition='tick'/></model>",
      300 * ORR_SECOND);
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrPlayer player = ORR_PLAYER_INIT;
  g_autoptr (OrrPilot) pilot = orr_pilot_new (project, &player);
  static const int milliseconds[] = { 299000, 5, 200000, 131072, 131073, 2 };

  for (guint i = 0; i < G_N_ELEMENTS (milliseconds); i++)
    {
      OrrPlayhead at;

      g_assert_nonnull (orr_breakpoints_search (
          orr_pilot_get_breakpoints (pilot), trace,
          &(OrrSearch){ orr_trace_locate_time (trace, milliseconds[i] * ORR_MILLISECOND), { 0 }, G_MAXINT64 },
          &at));
      g_assert_cmpint (at.time, ==, (milliseconds[i] - 1) * ORR_MILLISECOND);
    }
}

static void
test_from_text (void)
{
  static const struct
  {
    const char *text, *said;
  } texts[] = {
    { "lamp/on", "room/lamp, entering on" },
    { "room/lamp/on->off", "room/lamp, taking on → off" },
    { "lamp: flashes == 2", "room/lamp, when flashes == 2" },
    { "room.lamp.flashes / 2 >= 2", "when room.lamp.flashes / 2 >= 2" },
    { "lamp/dim" },
    { "lamp: flash == 2" },
  };
  static const int seconds[] = { 1, 3, 4, 10 };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (OrrProject) project = orr_test_open_scene (
          "<model name='room'><model name='lamp'><variable name='flashes' type='integer'/><state name='off' id='off'/><state name='on' id='on'/>"
          "<transition from='off' to='on' after='1s' action='flashes += 1'/><transition from='on' to='off' after='2s'/></model></model>");
      g_autoptr (GError) error = NULL;
      g_autofree char *said = NULL;
      OrrBreak hit;

      g_assert_cmpint (orr_breakpoint_add_text (orr_project_get_document (project), texts[i].text, &error) !=
                           NULL,
                       ==, texts[i].said != NULL);
      if (error)
        continue;
      g_assert_true (orr_project_run_to_breakpoint (project, ORR_TIME_END, NULL, &hit, NULL, NULL));
      said = orr_break_describe (&hit, project);
      g_assert_cmpstr (said, ==, texts[i].said);
      g_assert_cmpint (orr_project_get_playhead (project).time, ==, seconds[i] * ORR_SECOND);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/breakpoints/against-brute-force", test_against_brute_force);
  g_test_add_func ("/breakpoints/continuous", test_continuous);
  g_test_add_func ("/breakpoints/made-models", test_made_models);
  g_test_add_func ("/breakpoints/very-many", test_very_many);
  g_test_add_func ("/breakpoints/from-text", test_from_text);
  return g_test_run ();
}
