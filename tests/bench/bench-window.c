#include "base/orr-error.h"
#include "bench.h"
#include "orr-window-private.h"
#include "project/orr-pilot.h"

/* A flat-out run in the real window, which records and draws, against orrery-cli run, which does neither. */

static gboolean as_json;
static int millions = 20;

/* Each makes about one transition a second in each of its models. */
static const struct
{
  const char *name;
  int count;
  const char *coupling, *behavior;
} scenes[] = {
  { "100 random delays", 100, "",
    "<state name='a' id='a'/><state name='b' id='b' color='#e69f00'/>"
    "<transition from='a' to='b' after='exponential(1)'/><transition from='b' to='a' after='exponential(1)'/>" },
  { "a ring of 1,000", 1000,
    "<coupling from='m' from-port='next' to='m' to-port='previous' to-index='(index + 1) % count'/>",
    "<port name='previous' direction='input'/><port name='next' direction='output'/><variable name='n' type='integer'/>"
    "<transition after='exponential(2)' action='out.next = n'/><transition on='input' port='previous' action='n += 1'/>" },
};

static void
wait_until_still (OrrWindow *window)
{
  while (orr_worker_get_title (window->worker) || orr_pilot_is_busy (orr_session_get_pilot (window->session)))
    g_main_context_iteration (NULL, TRUE);
}

static double
time_window (OrrWindow *window)
{
  double start;

  g_action_group_activate_action (G_ACTION_GROUP (window), "reset-run", NULL);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  start = bench_now ();
  g_action_group_activate_action (G_ACTION_GROUP (window), "flat-out", NULL);
  wait_until_still (window);
  return bench_now () - start;
}

static gboolean
bench_scene (OrrWindow *window, guint index, const char *cli, const char *folder, GError **error)
{
  g_autofree char *text = g_strdup_printf (
      "<orrery><simulation until='%d'/><model name='all'>%s<model name='m' id='m' count='%d'>%s</model></model></orrery>",
      1000000 / scenes[index].count * millions, scenes[index].coupling, scenes[index].count,
      scenes[index].behavior);
  g_autofree char *path = g_strdup_printf ("%s/flat-out-%u.orrery", folder, index);
  g_autofree char *name = g_strdup_printf ("flat out in the window, %s", scenes[index].name);
  g_autofree char *note = NULL;
  double ours[N_RUNS], theirs[N_RUNS];
  const OrrRun *run;

  if (!g_file_set_contents (path, text, -1, error))
    return FALSE;
  orr_window_open (window, path);
  wait_until_still (window);
  for (guint i = 0; i < N_RUNS; i++)
    {
      double start = bench_now ();
      g_autofree char *output =
          bench_run ((const char *[]){ cli, "run", path, "--until", "end", NULL }, error);

      if (!output)
        return FALSE;
      theirs[i] = bench_now () - start;
      ours[i] = time_window (window);
    }
  run = orr_project_get_trace (orr_window_get_project (window))->run;
  if (!run || run->ending.kind != ORR_ENDING_UNTIL)
    return orr_fail (error, ORR_ERROR_INVALID, path, 0, "did not run to its end in the window");
  note = g_strdup_printf ("%.2f of the command line's speed",
                          bench_percentile (theirs, N_RUNS, 0.5) / bench_percentile (ours, N_RUNS, 0.5));
  bench_report (name, bench_percentile (ours, N_RUNS, 0.5), 2 * bench_percentile (theirs, N_RUNS, 0.5), "ms",
                note);
  return TRUE;
}

static gboolean
bench (const char *cli, const char *folder, GError **error)
{
  g_autofree char *home = g_build_filename (folder, "flat-out.home", NULL);
  g_autoptr (AdwApplication) application = NULL;
  OrrWindow *window;
  gboolean ok = TRUE;

  bench_isolate_window (home);
  application = adw_application_new (ORR_APP_ID, G_APPLICATION_NON_UNIQUE);
  if (!g_application_register (G_APPLICATION (application), NULL, error))
    return FALSE;
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  window = orr_window_new (GTK_APPLICATION (application));
  gtk_window_present (GTK_WINDOW (window));
  bench_start (as_json);
  for (guint i = 0; ok && i < G_N_ELEMENTS (scenes); i++)
    ok = bench_scene (window, i, cli, folder, error);
  g_free (bench_run ((const char *[]){ "rm", "-rf", "--", home, NULL }, NULL));
  return ok;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a line of JSON for each figure" },
    { "millions", 0, 0, G_OPTION_ARG_INT, &millions, "Take about this many million transitions", "N" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FOLDER");
  g_autofree char *own_folder = g_path_get_dirname (argv[0]);
  g_autofree char *cli = g_build_filename (own_folder, "../../app/orrery-cli", NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (g_option_context_parse (context, &argc, &argv, &error) && argc == 2 && bench (cli, argv[1], &error))
    return 0;
  g_printerr ("bench-window: %s\n", error ? error->message : "name one folder for its files");
  return 1;
}
