#include "render/orr-governor.h"

#define FRAME_MS (1000.0 / 30)
#define LEAST_DRAW_MS 10.0
#define STRIP_MS 50.0
#define MAX_STRIPS 16

/* A level is left when it is this far over its budget, and returned to when it would be as far under. */
#define SLACK 1.2

/* Blur is not worth less than this gain. */
#define LEAST_GAIN 1.12

#define LEAST_PATIENCE 10
#define MOST_PATIENCE 640

/* What shows least goes first. The gain is a guess, until it has been measured. */
/* clang-format off */
static const struct
{
  double haste, coarseness, gain;
} levels[ORR_N_QUALITIES] = {
  { 0, 0, 1 }, { 0, 0, 3 }, { 0.5, 0, 1.5 }, { 1, 0, 1.5 }, { 1, 1 / 3.0, 1.8 }, { 1, 0.5, 1.5 },
};
/* clang-format on */

OrrGovernor
orr_governor_make (gboolean is_software)
{
  OrrGovernor self = { .level = is_software != FALSE,
                       .lowest = ORR_N_QUALITIES - 1,
                       .patience = LEAST_PATIENCE };

  for (guint i = 0; i < ORR_N_QUALITIES; i++)
    self.gains[i] = levels[i].gain;
  return self;
}

void
orr_governor_apply (const OrrGovernor *self, OrrShot *shot)
{
  shot->moving = TRUE;
  shot->smooth = self->level == 0;
  shot->haste = levels[self->level].haste;
  shot->coarseness = levels[self->level].coarseness;
}

static void
change_level (OrrGovernor *self, guint level, double ms)
{
  self->rose = level < self->level;
  self->level = level;
  self->ms_before = ms;
  self->n_frames = self->n_easy = 0;
}

/* A rise that does not last makes the next one wait longer. */
static void
fall (OrrGovernor *self, double ms)
{
  if (self->rose && self->n_frames < 4 * LEAST_PATIENCE)
    self->patience = MIN (self->patience * 4, MOST_PATIENCE);
  change_level (self, self->level + 1, ms);
}

/* Learns what the last change gained. Fewer pixels do nothing for a scene that is slow by its vertices, so
 * that step is taken back, and TRUE returned. */
static gboolean
review_change (OrrGovernor *self, double ms)
{
  double gain = CLAMP (self->rose ? ms / self->ms_before : self->ms_before / ms, 1, 6);

  self->gains[self->level + (self->rose ? 1 : 0)] = gain;
  if (self->rose || levels[self->level].coarseness == 0 || gain >= LEAST_GAIN)
    return FALSE;
  self->lowest = self->level - 1;
  self->judged_ms = ms;
  change_level (self, self->lowest, 0);
  return TRUE;
}

/* Single slow frames, as when a shader is compiled, do not count. */
static double
get_median (const OrrGovernor *self)
{
  const double *ms = self->recent;

  return MAX (MIN (ms[0], ms[1]), MIN (MAX (ms[0], ms[1]), ms[2]));
}

void
orr_governor_note_frame (OrrGovernor *self, double draw_ms, double other_ms)
{
  /* Where the rest takes most of a frame, a worse picture would hardly come sooner. */
  double budget = MAX (FRAME_MS - other_ms, MAX (LEAST_DRAW_MS, other_ms / 4));
  double ms;

  self->moving_ms = draw_ms;
  self->recent[self->n_frames++ % G_N_ELEMENTS (self->recent)] = MAX (draw_ms, 0.01);
  if (self->n_frames < G_N_ELEMENTS (self->recent))
    return;
  ms = get_median (self);
  if (self->n_frames == G_N_ELEMENTS (self->recent) && self->ms_before > 0 && review_change (self, ms))
    return;
  if (ms > 2 * self->judged_ms || ms < self->judged_ms / 2)
    self->lowest = ORR_N_QUALITIES - 1;
  if (self->n_frames == MOST_PATIENCE && self->rose)
    self->patience = LEAST_PATIENCE;

  self->n_easy = self->level > 0 && ms * self->gains[self->level] * SLACK < budget ? self->n_easy + 1 : 0;
  if (ms > budget * SLACK && self->level < self->lowest)
    fall (self, ms);
  else if (self->n_easy >= self->patience)
    change_level (self, self->level - 1, ms);
}

guint
orr_governor_count_strips (const OrrGovernor *self)
{
  double ms = self->moving_ms;

  if (self->n_strips > 0)
    return self->n_strips;
  for (guint i = 1; i <= self->level; i++)
    ms *= self->gains[i];
  return (guint) CLAMP (ceil (ms / MAX (STRIP_MS, self->moving_ms)), 1, MAX_STRIPS);
}

void
orr_governor_note_strips (OrrGovernor *self, guint count, double longest_ms)
{
  double load = longest_ms / MAX (STRIP_MS, self->moving_ms);

  /* It only doubles, since the first strip may have had shaders to compile. */
  self->n_strips =
      load > 1.5 || load < 0.5 ? (guint) CLAMP (ceil (count * MIN (load, 2)), 1, MAX_STRIPS) : count;
}
