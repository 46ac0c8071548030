#pragma once

#include "scene/orr-camera.h"

/* The axis widget: a knob at each end of each axis, about a middle at the pixel 0, 0. */

#define ORR_COMPASS_RADIUS 36
#define ORR_KNOB_RADIUS 8
#define ORR_N_KNOBS 6

typedef struct
{
  guint axis;
  gboolean is_positive;
  OrrVec side;  /* that it points to, in the world */
  OrrVec pixel; /* with its depth, from -1 to 1 */
} OrrKnob;

/* From the back. */
void orr_compass_lay_out (const OrrView *view, OrrKnob knobs[ORR_N_KNOBS]);

/* The index of the knob at a pixel, or -1. */
int orr_compass_pick (const OrrKnob knobs[ORR_N_KNOBS], double x, double y);
