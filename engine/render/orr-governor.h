#pragma once

#include "render/orr-renderer.h"

#define ORR_N_QUALITIES 6

/* Chooses how well to draw while something moves, from how long frames take. It aims at 30 a second, and has
 * no clock of its own. */
typedef struct
{
  guint level;                   /* 0 for full quality */
  guint lowest;                  /* the last level that is of use */
  double judged_ms;              /* what a frame took when that was found */
  double gains[ORR_N_QUALITIES]; /* how many times quicker each level is than the one before */

  /* Since the level last changed. */
  guint n_frames;
  double recent[3];
  double ms_before;
  gboolean rose;

  guint n_easy, patience; /* frames in a row that had time to spare, and how many it takes to rise */
  guint n_strips;
  double moving_ms;
} OrrGovernor;

/* Software GL starts without multisampling. */
OrrGovernor orr_governor_make (gboolean is_software);

/* Sets the quality of a shot of something that moves. */
void orr_governor_apply (const OrrGovernor *self, OrrShot *shot);

/* Such a shot took @draw_ms to draw. The rest of its frame, which no quality can shorten, took @other_ms. */
void orr_governor_note_frame (OrrGovernor *self, double draw_ms, double other_ms);

/* In how many strips to draw the picture at rest, so that input never waits much longer than for a frame. */
guint orr_governor_count_strips (const OrrGovernor *self);
void orr_governor_note_strips (OrrGovernor *self, guint count, double longest_ms);
