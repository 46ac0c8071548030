#include "bench.h"

#include "base/orr-array.h"

#include <stdio.h>
#include <stdlib.h>

static gboolean reports_json;

double
bench_now (void)
{
  return (double) g_get_monotonic_time () / 1000;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const double *) a, *(const double *) b);
}

double
bench_percentile (double *values, guint count, double share)
{
  qsort (values, count, sizeof *values, compare_doubles);
  return values[(guint) (share * (count - 1) + 0.5)];
}

char *
bench_run (const char *const *arguments, GError **error)
{
  g_autofree char *output = NULL;
  int status;

  return g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                       NULL, NULL, &output, NULL, &status, error) &&
                 g_spawn_check_wait_status (status, error)
             ? g_steal_pointer (&output)
             : NULL;
}

void
bench_isolate_window (const char *home)
{
  static const char *const folders[] = { "XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME" };

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    g_setenv (folders[i], home, TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GTK_A11Y", "none", TRUE);
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
}

const char *
bench_parse (int argc, char **argv, const GOptionEntry *entries, const char *folder_hint, char **probed)
{
  gboolean as_json = FALSE;
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a line of JSON for each figure" },
    { "probe", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, probed },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FOLDER");
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, common, NULL);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error) || (!*probed && argc != 2))
    {
      g_printerr ("%s: %s\n", g_get_prgname (), error ? error->message : folder_hint);
      exit (2);
    }
  if (*probed)
    return NULL;
  bench_start (as_json);
  return argv[1];
}

int
bench_finish (gboolean ok, const char *message)
{
  if (!ok)
    g_printerr ("%s: %s\n", g_get_prgname (), message);
  return ok ? 0 : 1;
}

double
bench_read_peak_memory (void)
{
  g_autofree char *status = NULL;
  const char *line =
      g_file_get_contents ("/proc/self/status", &status, NULL, NULL) ? strstr (status, "VmHWM:") : NULL;

  return line ? g_ascii_strtod (line + strlen ("VmHWM:"), NULL) * 1024 : 0;
}

void
bench_start (gboolean as_json)
{
  reports_json = as_json;
  if (!as_json)
    printf ("%-42s %9s %9s\n", "median of five runs", "ours", "target");
}

void
bench_report (const char *name, double ours, double target, const char *unit, const char *note)
{
  if (reports_json)
    printf ("{\"name\": \"%s\", \"ours\": %.4g, \"baseline\": %.4g, \"unit\": \"%s\", \"ratio\": %.3f}\n",
            name, ours, target, unit, target / MAX (ours, 1e-3));
  else
    printf ("%-42s %9.2f %9.2f %-2s  %-6s  %s\n", name, ours, target, unit, ours <= target ? "met" : "MISSED",
            note);
  fflush (stdout);
}
