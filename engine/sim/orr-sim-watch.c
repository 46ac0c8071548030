#include "sim/orr-sim-watch.h"

/* In microseconds, between looks at a job. */
#define SLICE 10000
/* Cheap steps may be followed by dear ones. */
#define MAX_STEPS 65536

guint64
orr_sim_adapt_slice (guint64 n_steps, GTimeSpan took, GTimeSpan wanted)
{
  if (took > wanted)
    return n_steps * (guint64) wanted / (guint64) took + 1;
  return took < wanted / 2 ? MIN (2 * n_steps, MAX_STEPS) : n_steps;
}

gboolean
orr_sim_run_watched (OrrSim *self, OrrTime until, OrrJob *job, GError **error)
{
  gint64 began = g_get_monotonic_time ();

  for (guint64 n_steps = 1; !orr_sim_run (self, until, n_steps);)
    {
      gint64 now = g_get_monotonic_time ();

      if (!orr_job_check (job, error))
        return FALSE;
      orr_job_set_progress (job, (double) orr_sim_get_time (self) / (double) MAX (until, 1));
      n_steps = orr_sim_adapt_slice (n_steps, now - began, SLICE);
      began = now;
    }
  return orr_job_check (job, error);
}
