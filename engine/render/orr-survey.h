#pragma once

#include "scene/orr-sight.h"

/* A drawing of how a view was culled, as lines on the screen. It needs no GL. */

typedef enum
{
  ORR_SHOW_STATISTICS = 1 << 0,
  ORR_SHOW_BOUNDS = 1 << 1,  /* of models */
  ORR_SHOW_REGIONS = 1 << 2, /* of octrees */
} OrrShown;

/* Lengths are in logical pixels. */
typedef struct
{
  OrrColor color;
  float width;
  float dash, gap; /* no gap for a solid line */
} OrrLineStyle;

typedef struct
{
  float from[2], to[2];
  float start; /* how far along its dashes it begins */
  OrrLineStyle style;
} OrrScreenLine;

/* So many bounds can still be told apart. */
#define ORR_MAX_SURVEYED 90

typedef struct
{
  guint n_tested[ORR_CONTAINED + 1]; /* by verdict */
  guint n_drawn;
} OrrSurveyCounts;

/* They differ in their dashes as well as in colour. */
OrrLineStyle orr_survey_get_verdict_style (const OrrTheme *theme, OrrOverlap verdict);
OrrLineStyle orr_survey_get_frustum_style (const OrrTheme *theme);

/* These append to @lines (OrrScreenLine) what @view sees. */

/* Those of @tested (OrrTested) that @shown asks for. Of a crowd, it draws the largest that fit the screen. */
OrrSurveyCounts orr_survey_add_bounds (GArray *lines, const GArray *tested, OrrShown shown,
                                       const OrrView *view, const OrrTheme *theme);

/* The sides of @other, and where they meet the floor. */
void orr_survey_add_frustum (GArray *lines, const OrrView *other, const OrrView *view, const OrrTheme *theme);
