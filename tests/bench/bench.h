#pragma once

#include <glib.h>

/* What the benchmarks share. Times are in milliseconds. */

#define N_RUNS 5
#define FRAME_MS 16

double bench_now (void);

/* The value that @share of @values lie below. It sorts them. */
double bench_percentile (double *values, guint count, double share);

/* The output of a program, or NULL if it fails. */
char *bench_run (const char *const *arguments, GError **error);

/* Before GTK starts. The window must neither see nor alter the user's layout, recent files or journals. */
void bench_isolate_window (const char *home);

/* Reads the command line of a benchmark that works in a folder and measures in copies of itself: @entries,
 * --json, and the --probe FILE of such a copy. That returns NULL and sets @probed; otherwise it returns the
 * folder and starts the report. A mistake ends the program, and @folder_hint asks for a missing folder. */
const char *bench_parse (int argc, char **argv, const GOptionEntry *entries, const char *folder_hint,
                         char **probed);

/* The exit status, after saying what went wrong unless @ok. */
int bench_finish (gboolean ok, const char *message);

/* In bytes. Unlike getrusage(), this leaves out the peak of the process that started this one. */
double bench_read_peak_memory (void);

void bench_start (gboolean as_json);

/* @target is the most that @ours may be. */
void bench_report (const char *name, double ours, double target, const char *unit, const char *note);
