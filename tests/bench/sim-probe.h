#pragma once

#include "orr-test-devstone.h"

/* One timed run each. Only the run is timed, in processor time of the thread; setting up is apart. */

typedef struct
{
  double count; /* of transitions */
  double run_ms, setup_ms;
  double peak_mb; /* of the process */
} SimFigures;

SimFigures sim_probe_devstone (Devstone model, gboolean in_c, gboolean records);
/* @n_models that each wait an exponential time, again and again. */
SimFigures sim_probe_delays (guint n_models, gboolean in_c, gboolean records);
/* The same events from a binary heap and nothing else. */
SimFigures sim_probe_heap (guint n_models);
