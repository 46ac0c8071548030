#include "base/orr-error.h"
#include "base/orr-number.h"
#include "bench.h"
#include "sim-probe.h"

#include <math.h>
#include <stdio.h>

/* The speed of the simulator; see docs/performance.md. Every run is a new process, and the contenders take
 * turns. */

typedef enum
{
  PEER,
  IN_C,
  IN_C_RECORDED,
  MACHINES,
  MACHINES_RECORDED,
  N_CONTENDERS
} Contender;

typedef struct
{
  Devstone model;
  double peer_rate; /* the best seen of adevs 3.3.1, in millions of transitions a second */
} Case;

/* Medians. */
typedef struct
{
  double ns, setup_ms, peak_mb;
} Cost;

static const Case cases[] = {
  { { DEVSTONE_LI, 100, 100 }, 9.6 },   { { DEVSTONE_LI, 200, 200 }, 4.7 },
  { { DEVSTONE_HI, 100, 100 }, 10.9 },  { { DEVSTONE_HI, 200, 200 }, 4.0 },
  { { DEVSTONE_HO, 100, 100 }, 9.5 },   { { DEVSTONE_HO, 200, 200 }, 3.3 },
  { { DEVSTONE_HOMOD, 20, 20 }, 10.1 },
};

static const guint populations[] = { 10000, 100000, 1000000 };

static gboolean as_json;
static char *only, *peer, *probed;

static gboolean
is_in_c (Contender contender)
{
  return contender == IN_C || contender == IN_C_RECORDED;
}

static gboolean
is_recorded (Contender contender)
{
  return contender == IN_C_RECORDED || contender == MACHINES_RECORDED;
}

/* A job is a case, or after those a population; for a population, the peer is the bare heap. */
static gboolean
print_probe (void)
{
  g_auto (GStrv) words = g_strsplit (probed, " ", 2);
  guint job = (guint) g_ascii_strtoull (words[0], NULL, 10);
  Contender who = words[1] ? (Contender) g_ascii_strtoull (words[1], NULL, 10) : IN_C;
  SimFigures figures;

  if (job < G_N_ELEMENTS (cases))
    figures = sim_probe_devstone (cases[job].model, is_in_c (who), is_recorded (who));
  else if ((job -= G_N_ELEMENTS (cases)) < G_N_ELEMENTS (populations))
    figures = who == PEER ? sim_probe_heap (populations[job])
                          : sim_probe_delays (populations[job], is_in_c (who), is_recorded (who));
  else
    return FALSE;
  printf ("%.0f %f %f %f\n", figures.count, figures.run_ms, figures.setup_ms, figures.peak_mb);
  return TRUE;
}

static gboolean
run_once (guint job, Contender who, SimFigures *figures, GError **error)
{
  const Devstone *model = job < G_N_ELEMENTS (cases) ? &cases[job].model : NULL;
  g_autofree char *request = g_strdup_printf ("%u %d", job, who);
  g_autofree char *output = NULL;
  char *rest;

  if (model && who == PEER && !peer)
    {
      *figures = (SimFigures){ cases[job].peer_rate * 1e6, 1000 };
      return TRUE;
    }
  output = model && who == PEER
               ? bench_run ((const char *[]){ peer, devstone_get_family_name (model->family),
                                              orr_number_format (model->width).text,
                                              orr_number_format (model->depth).text, NULL },
                            error)
               : bench_run ((const char *[]){ "/proc/self/exe", "--probe", request, NULL }, error);
  if (!output)
    return FALSE;
  figures->count = g_ascii_strtod (output, &rest);
  figures->run_ms = g_ascii_strtod (rest, &rest);
  figures->setup_ms = g_ascii_strtod (rest, &rest);
  figures->peak_mb = g_ascii_strtod (rest, &rest);
  if (model && figures->count != (double) devstone_count_transitions (*model))
    return orr_fail (error, ORR_ERROR_INVALID, who == PEER ? peer : NULL, 0,
                     "%s %ux%u took %.0f transitions, and not %" G_GUINT64_FORMAT,
                     devstone_get_family_name (model->family), model->width, model->depth, figures->count,
                     devstone_count_transitions (*model));
  return TRUE;
}

static gboolean
measure (guint job, Cost costs[N_CONTENDERS], GError **error)
{
  double ns[N_CONTENDERS][N_RUNS], setup_ms[N_CONTENDERS][N_RUNS], peak_mb[N_CONTENDERS][N_RUNS];

  for (guint run = 0; run < N_RUNS; run++)
    for (Contender who = 0; who < N_CONTENDERS; who++)
      {
        SimFigures figures;

        if (!run_once (job, who, &figures, error))
          return FALSE;
        ns[who][run] = figures.run_ms * 1e6 / figures.count;
        setup_ms[who][run] = figures.setup_ms;
        peak_mb[who][run] = figures.peak_mb;
      }
  for (Contender who = 0; who < N_CONTENDERS; who++)
    costs[who] =
        (Cost){ bench_percentile (ns[who], N_RUNS, 0.5), bench_percentile (setup_ms[who], N_RUNS, 0.5),
                bench_percentile (peak_mb[who], N_RUNS, 0.5) };
  return TRUE;
}

static const char *
describe (Contender who)
{
  return is_in_c (who) ? "C" : "ESM";
}

/* The peer's time over @factor is the most that ours may be. */
static void
report_speed (const char *subject, const Cost *costs, Contender who, double factor, const char *peer_name)
{
  g_autofree char *name = g_strdup_printf ("%s, %s", subject, describe (who));
  g_autofree char *note =
      g_strdup_printf ("%s: %.1f ns, %.2f× ours; our set-up: %.0f ms", peer_name, costs[PEER].ns,
                       costs[PEER].ns / costs[who].ns, costs[who].setup_ms);

  bench_report (name, costs[who].ns, costs[PEER].ns / factor, "ns", note);
}

static void
report_recording (const char *subject, const Cost *costs, Contender who)
{
  g_autofree char *name = g_strdup_printf ("%s, %s, recorded", subject, describe (who));
  g_autofree char *note = g_strdup_printf ("%.2f× without", costs[who + 1].ns / costs[who].ns);

  bench_report (name, costs[who + 1].ns, 2 * costs[who].ns, "ns", note);
}

static void
report_devstone (const char *subject, const Cost *costs, gboolean is_mean)
{
  const char *peer_name = peer ? "peer" : "adevs, as stored";

  report_speed (subject, costs, IN_C, is_mean ? 5 : 1, peer_name);
  report_speed (subject, costs, MACHINES, is_mean ? 2 : 1, peer_name);
  report_recording (subject, costs, IN_C);
  report_recording (subject, costs, MACHINES);
}

static gboolean
bench_devstone (GError **error)
{
  Cost mean[N_CONTENDERS], costs[N_CONTENDERS];
  guint n_measured = 0;

  for (Contender who = 0; who < N_CONTENDERS; who++)
    mean[who] = (Cost){ 1, 1 };
  for (guint job = 0; job < G_N_ELEMENTS (cases); job++)
    {
      Devstone model = cases[job].model;
      g_autofree char *name = g_strdup_printf ("DEVStone %s %ux%u", devstone_get_family_name (model.family),
                                               model.width, model.depth);

      if (only && !strstr (name, only))
        continue;
      if (!measure (job, costs, error))
        return FALSE;
      report_devstone (name, costs, FALSE);
      for (Contender who = 0; who < N_CONTENDERS; who++)
        {
          mean[who].ns *= pow (costs[who].ns, 1.0 / G_N_ELEMENTS (cases));
          mean[who].setup_ms *= pow (costs[who].setup_ms, 1.0 / G_N_ELEMENTS (cases));
        }
      n_measured++;
    }
  if (n_measured == G_N_ELEMENTS (cases))
    report_devstone ("DEVStone geometric mean", mean, TRUE);
  return TRUE;
}

static gboolean
bench_delays (GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (populations); i++)
    {
      g_autofree char *name = g_strdup_printf ("%u random delays", populations[i]);
      g_autofree char *memory = g_strconcat (name, ", ESM, memory", NULL);
      Cost costs[N_CONTENDERS];

      if (only && !strstr (name, only))
        continue;
      if (!measure (G_N_ELEMENTS (cases) + i, costs, error))
        return FALSE;
      report_speed (name, costs, IN_C, 1.0 / 3, "bare heap");
      report_speed (name, costs, MACHINES, 1.0 / 3, "bare heap");
      report_recording (name, costs, IN_C);
      report_recording (name, costs, MACHINES);
      if (i + 1 == G_N_ELEMENTS (populations))
        bench_report (memory, costs[MACHINES].peak_mb, 1e9 / (1 << 20), "MB", "");
    }
  return TRUE;
}

int
main (int argc, char **argv)
{
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a line of JSON for each figure" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Measure the models whose names contain WORD", "WORD" },
    { "peer", 0, 0, G_OPTION_ARG_FILENAME, &peer, "Compare with this program, or $ORRERY_DEVSTONE_PEER",
      "PATH" },
    { "probe", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &probed },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    {
      g_printerr ("bench-devstone: %s\n", error->message);
      return 2;
    }
  if (probed)
    return print_probe () ? 0 : 2;
  if (!peer)
    peer = g_strdup (g_getenv ("ORRERY_DEVSTONE_PEER"));
  bench_start (as_json);
  if (bench_devstone (&error) && bench_delays (&error))
    return 0;
  g_printerr ("bench-devstone: %s\n", error->message);
  return 1;
}
