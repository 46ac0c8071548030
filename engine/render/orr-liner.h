#pragma once

#include "render/orr-survey.h"

/* Turns lines in the world into lines on the screen, cut to what a view sees. */
typedef struct
{
  GArray *lines; /* OrrScreenLine */
  const OrrView *view;
  OrrLineStyle style;
  double travelled; /* pixels, which keeps dashes even along a curve */
} OrrLiner;

void orr_liner_add (OrrLiner *self, OrrVec from, OrrVec to);

/* The same, between two pixels. */
void orr_liner_add_flat (OrrLiner *self, OrrVec from, OrrVec to);

/* The pixel is x and y over z. Unlike pixels, these mix linearly, also behind the eye. */
OrrVec orr_liner_project (const OrrView *view, OrrVec point);

/* Narrows @span, a part of a line, to where a quantity that runs from @first to @last is not negative. */
void orr_liner_cut (double span[2], double first, double last);
