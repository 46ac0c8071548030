/* The whole of "orrery-cli verify" on 12 ordered philosophers, against the verifier that SPIN compiles for
 * the same machines. SPIN's time leaves out its own translation and the compiler. */

#include "bench.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#define COUNT "12"

/* The same states, transitions and rendezvous as data/examples/philosophers.orrery. No process has a variable
 * that changes, so neither side has states that the other lacks. */
static const char promela[] = "#define N " COUNT "\n"
                              "#define NEXT ((_pid + 1) % N)\n"
                              "#define FIRST (_pid < NEXT -> _pid : NEXT)\n"
                              "#define SECOND (_pid < NEXT -> NEXT : _pid)\n"
                              "chan take[N] = [0] of { bit };\n"
                              "chan put[N] = [0] of { bit };\n"
                              "active [N] proctype philosopher () {\n"
                              "  do :: take[FIRST]!0; take[SECOND]!0; put[SECOND]!0; put[FIRST]!0 od\n"
                              "}\n"
                              "active [N] proctype fork () {\n"
                              "  do :: take[_pid - N]?0; put[_pid - N]?0 od\n"
                              "}\n";

typedef struct
{
  const char *const *command;
  const char *proof;   /* what its output has if there is no deadlock */
  const char *pattern; /* finds the number of states there */
  double times[N_RUNS];
  guint64 n_states;
} Contender;

static gboolean
build_pan (GError **error)
{
  g_autofree char *translated = NULL;
  g_autofree char *compiled = NULL;

  return g_file_set_contents ("philosophers.pml", promela, -1, error) &&
         (translated = bench_run ((const char *[]){ "spin", "-a", "philosophers.pml", NULL }, error)) &&
         (compiled = bench_run (
              (const char *[]){ "cc", "-w", "-O2", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c", NULL },
              error));
}

static gboolean
measure (Contender *self, guint run, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new (self->pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *count = NULL;
  double began = bench_now ();
  g_autofree char *output = bench_run (self->command, error);

  self->times[run] = bench_now () - began;
  if (!output)
    return FALSE;
  if (!strstr (output, self->proof) || strstr (output, "too small") ||
      !g_regex_match (regex, output, 0, &match))
    {
      g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "%s has proved nothing:\n%s", self->command[0],
                   output);
      return FALSE;
    }
  count = g_match_info_fetch (match, 1);
  self->n_states = g_ascii_strtoull (count, NULL, 10);
  return TRUE;
}

int
main (int argc, char **argv)
{
  /* SPIN searches by depth, which needs a deep stack here. The table has a few slots for each state. */
  Contender spin = { (const char *[]){ "./pan", "-m2400000", "-w22", "-n", NULL }, "errors: 0",
                     "(\\d+) states, stored" };
  Contender ours = { (const char *[]){ CLI, "verify", PHILOSOPHERS, "--set", ("count=" COUNT), "--set",
                                       "ordered=true", "--json", NULL },
                     "\"holds\"", "\"states\":(\\d+)" };
  g_autoptr (GError) error = NULL;
  g_autofree char *probed = NULL;
  g_autofree char *note = NULL;
  const char *folder = bench_parse (argc, argv, (GOptionEntry[]){ G_OPTION_ENTRY_NULL },
                                    "Name a folder for SPIN's files", &probed);

  if (!folder || g_mkdir_with_parents (folder, 0777) != 0 || g_chdir (folder) != 0)
    return bench_finish (FALSE, "The folder cannot be used");
  if (!build_pan (&error))
    return bench_finish (FALSE, error->message);
  for (guint run = 0; run < N_RUNS; run++)
    if (!measure (&spin, run, &error) || !measure (&ours, run, &error))
      return bench_finish (FALSE, error->message);
  note = g_strdup_printf ("against SPIN; %" G_GUINT64_FORMAT " states, and SPIN has %" G_GUINT64_FORMAT,
                          ours.n_states, spin.n_states);
  bench_report ("verify-12-philosophers", bench_percentile (ours.times, N_RUNS, 0.5),
                bench_percentile (spin.times, N_RUNS, 0.5), "ms", note);
  return bench_finish (TRUE, NULL);
}
