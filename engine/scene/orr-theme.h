#pragma once

#include "base/orr-color.h"

/* The colours of whatever the document leaves automatic. */
typedef struct
{
  OrrColor ground, grid, shadow;
  OrrColor platforms[2]; /* by depth, in turn */
  OrrColor plate;        /* under cells */
  OrrColor model, active;
  OrrColor wire, message, selection;
  OrrColor label, ink, dim_ink;
  OrrColor axes[3];
  OrrColor rig;                  /* the handles of joints and points */
  OrrColor alarm, caution, seam; /* what touches, what is too near, and the line where two meet */
  OrrColor sensor, tripped;
} OrrTheme;

const OrrTheme *orr_theme_get (gboolean dark);
