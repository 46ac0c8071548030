#pragma once

#include "scene/orr-stage.h"

/* A message that is on its way at a playhead. */
typedef struct
{
  guint32 port; /* of the topology: where it started */
  OrrRow row;
  double progress; /* from 0, while it waits its turn, to 1 */
} OrrFlight;

/* More than this on one route are shown as a count. */
#define ORR_MAX_SEPARATE_FLIGHTS 3

/* A new array of OrrFlight, the oldest first. @at_least tells whether there may be more than it looked for.
 */
GArray *orr_flights_find (const OrrStage *stage, OrrPlayhead playhead, gboolean *at_least);

/* How far along its route it is drawn. It starts clear of its sender, so that a step onto its event shows it.
 */
static inline double
orr_flight_ease (double progress)
{
  return 0.15 + 0.8 * progress * progress * (3 - 2 * progress);
}

/* "×12", or "×12+". */
char *orr_flights_describe_count (guint count, gboolean at_least);
