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

void bench_start (gboolean as_json);

/* @target is the most that @ours may be. */
void bench_report (const char *name, double ours, double target, const char *unit, const char *note);
