#include "trace/orr-books.h"

/* Motion is cut into pieces, so that its percentiles are good, of about this share of the time so far. */
#define PIECE (1.0 / 1024)
#define MAX_PIECES 256
#define BISECTIONS 40

static double
get_slope (const OrrSegment *motion, double seconds)
{
  double slope = 0;

  for (guint i = motion->n_terms; i-- > 1;)
    slope = slope * seconds + i * motion->terms[0][i];
  return slope;
}

/* Finds the turning point between two times, if the slope has another sign at each. */
static void
reach_extreme (const OrrSegment *motion, double start, double end, OrrSummary *summary)
{
  gboolean rises = get_slope (motion, start) > 0;

  orr_summary_stretch (summary, orr_segment_get_part (motion, 0, start));
  orr_summary_stretch (summary, orr_segment_get_part (motion, 0, end));
  if (rises == (get_slope (motion, end) > 0))
    return;
  for (guint i = 0; i < BISECTIONS; i++)
    {
      double middle = (start + end) / 2;

      *((get_slope (motion, middle) > 0) == rises ? &start : &end) = middle;
    }
  orr_summary_stretch (summary, orr_segment_get_part (motion, 0, start));
}

/* Three of Gauss's points integrate a segment's polynomial exactly. */
static void
add_piece (const OrrSegment *motion, double start, double length, OrrSummary *summary)
{
  static const double places[] = { 0.1127016653792583, 0.5, 0.8872983346207417 };
  static const double weights[] = { 5.0 / 18, 8.0 / 18, 5.0 / 18 };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    orr_summary_add (summary, orr_segment_get_part (motion, 0, start + places[i] * length),
                     weights[i] * length * ORR_SECOND);
  reach_extreme (motion, start, start + length, summary);
}

static void
add_motion (const OrrMeter *self, OrrTime until, OrrSummary *summary)
{
  const OrrSegment *motion = self->motion;
  double start = orr_segment_get_seconds (motion, MAX (self->since, self->from));
  double end = orr_segment_get_seconds (motion, until);
  double stop = CLAMP (motion->span, start, end);
  guint n_pieces;

  if (end <= start)
    return;
  n_pieces =
      (guint) MIN (ceil ((stop - start) * ORR_SECOND / ((double) (until - self->from) * PIECE)), MAX_PIECES);
  for (guint i = 0; i < n_pieces; i++)
    add_piece (motion, start + (stop - start) * i / n_pieces, (stop - start) / n_pieces, summary);
  if (end > stop)
    orr_summary_add (summary, orr_segment_get_part (motion, 0, end), (end - stop) * ORR_SECOND);
}

static inline void
add_stretch (const OrrMeter *self, double number, OrrTime start, OrrTime end, OrrSummary *summary)
{
  start = MAX (start, self->from);
  if (end > start)
    orr_summary_add (summary, number, (double) (end - start));
}

void
orr_meter_draft (const OrrMeter *self, OrrTime now, OrrSummary *summary)
{
  if (self->motion)
    add_motion (self, now, summary);
  else if (self->latest == self->held)
    add_stretch (self, self->held, self->since, now, summary);
  else
    {
      add_stretch (self, self->held, self->since, self->changed, summary);
      add_stretch (self, self->latest, self->changed, now, summary);
    }
}

/* Counts all up to @now, and leaves it without a value. */
static void
close_level (OrrMeter *self, OrrTime now)
{
  orr_meter_draft (self, now, &self->line->summary);
  self->held = self->latest = NAN;
  self->since = self->changed = now;
}

static inline void
settle_level (OrrMeter *self, OrrTime now)
{
  if (G_UNLIKELY (self->motion))
    {
      close_level (self, now);
      g_clear_pointer (&self->motion, g_free);
    }
  if (now > self->changed && self->latest != self->held)
    {
      add_stretch (self, self->held, self->since, self->changed, &self->line->summary);
      self->held = self->latest;
      self->since = self->changed;
    }
  self->changed = now;
}

void
orr_meter_set (OrrMeter *self, double number, OrrTime now)
{
  OrrAccountLine *line = self->line;
  gboolean counts = self->is_started && now >= self->from && isfinite (number);

  if (line->kind == ORR_STAT_COUNT)
    line->count += counts && isfinite (self->latest) ? number - self->latest : 0;
  else if (line->kind != ORR_STAT_SAMPLES)
    settle_level (self, now);
  else if (counts)
    {
      line->count++;
      orr_summary_add (&line->summary, number, 1);
    }
  self->latest = number;
  self->is_started = TRUE;
}

void
orr_meter_follow (OrrMeter *self, const OrrSegment *segment, guint part, OrrTime now)
{
  if (segment->n_terms <= 1 || self->line->kind != ORR_STAT_LEVEL)
    {
      orr_meter_set (self, orr_segment_get_part (segment, part, orr_segment_get_seconds (segment, now)), now);
      return;
    }
  close_level (self, now);
  if (!self->motion)
    self->motion = g_new (OrrSegment, 1);
  *self->motion = (OrrSegment){ segment->start, segment->span, 1, segment->n_terms };
  memcpy (self->motion->terms[0], segment->terms[part], segment->n_terms * sizeof (double));
}
