#pragma once

#include "sim/orr-mover-private.h"

/* A condition can change only when one of the comparisons that it made does. So each difference of two
 * numbers is followed through windows of time that are short enough for a polynomial to show its turns. */

#define ORR_MAX_COMPARISONS 32 /* later ones are seen only through the truth of the whole */

/* An equality is passed between two nanoseconds, and holds at the later. */
typedef struct
{
  guint comparison; /* or ORR_NONE */
  double slack;
} OrrPass;

typedef struct
{
  OrrTime time;
  OrrPass pass;
  double differences[ORR_MAX_COMPARISONS];
  guint n;
  guint32 equalities; /* a bit for each */
  gboolean holds, is_faulty;
} OrrSample;

typedef struct
{
  OrrMover *mover;
  OrrBody *body;
  const OrrExpr *expr;
  OrrProbe probe;
  OrrSample base;   /* all before it is like it */
  OrrSample unlike; /* the earliest that is known to differ; its time is ORR_TIME_END until one is */
} OrrSearch;

/* The first comparison that both made and that came out differently, or ORR_NONE. */
guint orr_sample_find_difference (const OrrSample *a, const OrrSample *b);

void orr_search_sample (OrrSearch *self, OrrTime time, OrrPass pass, OrrSample *sample, GError **error);

/* Takes the base on, as far as the probe's horizon or a fair amount of work allows. TRUE if it stopped at a
 * change, which the unlike sample is a nanosecond later. */
gboolean orr_search_look_ahead (OrrSearch *self);

/* How many seconds before the unlike sample the comparison @which really changes. */
double orr_search_find_lag (OrrSearch *self, guint which);
