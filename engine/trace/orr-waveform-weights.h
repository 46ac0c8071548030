#pragma once

#include "trace/orr-waveform.h"

/* Hears of a value that a waveform has, and of what that counts for. */
typedef void (*OrrWeighFunc) (double value, double weight, gpointer data);

/* Each value between those times, with the seconds that it lasts. Motion is cut into slices. */
void orr_waveform_weigh_time (const OrrWaveform *self, OrrTime from, OrrTime until, OrrWeighFunc func,
                              gpointer data);

/* Each knot at those times or between them, from the one at @first on, with a weight of 1. */
void orr_waveform_weigh_knots (const OrrWaveform *self, guint first, OrrTime from, OrrTime until,
                               OrrWeighFunc func, gpointer data);
