#include "trace/orr-waveform-weights.h"

/* In all, unless the knots are closer than that. */
#define N_SLICES 50000

void
orr_waveform_weigh_time (const OrrWaveform *self, OrrTime from, OrrTime until, OrrWeighFunc func,
                         gpointer data)
{
  guint count = orr_waveform_count (self);

  until = MIN (until, orr_waveform_get_end (self));
  for (guint i = MAX (orr_waveform_count_until (self, from), 1) - 1; i < count; i++)
    {
      OrrKnot knot = orr_waveform_get (self, i);
      OrrTime start = MAX (knot.time, from),
              end = i + 1 < count ? MIN (orr_waveform_get (self, i + 1).time, until) : until;
      double length = (double) (end - start);
      guint n_slices;

      if (start >= until)
        break;
      if (end <= start || isnan (knot.value))
        continue;
      n_slices = knot.moves ? (guint) ceil (length / (double) (until - from) * N_SLICES) : 1;
      for (guint slice = 0; slice < n_slices; slice++)
        func (knot.moves ? orr_waveform_read (self, start + (OrrTime) (length * (slice + 0.5) / n_slices))
                         : knot.value,
              length / n_slices / ORR_SECOND, data);
    }
}

void
orr_waveform_weigh_knots (const OrrWaveform *self, guint first, OrrTime from, OrrTime until,
                          OrrWeighFunc func, gpointer data)
{
  guint start = orr_waveform_count_until (self, from - 1), end = orr_waveform_count_until (self, until);

  for (guint i = MAX (first, start); i < end; i++)
    if (!isnan (orr_waveform_get (self, i).value))
      func (orr_waveform_get (self, i).value, 1, data);
}
