#include "trace/orr-stats.h"

#include "base/orr-array.h"
#include "base/orr-id-map.h"

#include <math.h>

static void
clear_row (gpointer data)
{
  OrrStat *row = data;

  g_free (row->component);
  g_free (row->name);
  g_free (row->unit);
  g_free (row->note);
}

OrrStats *
orr_stats_new (OrrTime from, OrrTime until)
{
  OrrStats *self = g_atomic_rc_box_new (OrrStats);

  *self = (OrrStats){ from, until, -1, .rows = orr_array_new (sizeof (OrrStat), clear_row) };
  return self;
}

OrrStats *
orr_stats_ref (OrrStats *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  OrrStats *self = data;

  g_free (self->note);
  g_array_unref (self->rows);
}

void
orr_stats_unref (OrrStats *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

OrrStat *
orr_stats_add (OrrStats *self, const char *component, OrrStatKind kind, const char *name, const char *unit)
{
  OrrStat row = { g_strdup (component), ORR_NONE, 0, kind, g_strdup (name), g_strdup (unit) };

  for (guint i = 0; i < ORR_N_STAT_FIGURES; i++)
    row.figures[i] = NAN;
  g_array_append_val (self->rows, row);
  return &g_array_index (self->rows, OrrStat, self->rows->len - 1);
}

const char *
orr_stat_kind_get_name (OrrStatKind kind)
{
  static const char *const names[] = { "result", "state",   "input", "output",         "channel",
                                       "count",  "samples", "level", "time_in_system", "cells" };

  return names[kind];
}

const char *
orr_stat_figure_get_name (OrrStatFigure figure)
{
  static const char *const names[] = { "value", "count", "rate_per_s", "time_s", "share", "mean", "deviation",
                                       "min",   "p50",   "p90",        "p95",    "p99",   "max" };

  return names[figure];
}
