#pragma once

#include "scene/orr-stage.h"
#include "trace/orr-chronicle.h"

#include <pango/pangocairo.h>

/* The picture of the timeline: a ruler, the density of all events, and a lane for each model of the log. */

#define ORR_LANES_NAME_WIDTH 150
#define ORR_LANES_RIGHT_MARGIN 16
#define ORR_LANES_HEADER 40
#define ORR_LANE_HEIGHT 19

typedef struct
{
  double start, span; /* the times that are shown */
  double scroll;      /* down the lanes */
  int width, height;
  guint32 selected; /* an actor, or ORR_NONE */
  OrrColor ink, background, accent;
} OrrLanes;

/* The states of a run come from @chronicle, which is turned to the lanes in view. FALSE if there was not time
 * for them all, and another painting would show more. */
gboolean orr_lanes_paint (const OrrLanes *self, const OrrStage *stage, OrrChronicle *chronicle, cairo_t *cr,
                          PangoLayout *layout);

static inline double
orr_lanes_get_track_width (const OrrLanes *self)
{
  return MAX (self->width - ORR_LANES_NAME_WIDTH - ORR_LANES_RIGHT_MARGIN, 1);
}

static inline double
orr_lanes_get_x (const OrrLanes *self, OrrTime time)
{
  return ORR_LANES_NAME_WIDTH + ((double) time - self->start) / self->span * orr_lanes_get_track_width (self);
}

static inline OrrTime
orr_lanes_get_time (const OrrLanes *self, double x)
{
  return (OrrTime) CLAMP (self->start +
                              (x - ORR_LANES_NAME_WIDTH) / orr_lanes_get_track_width (self) * self->span,
                          0, (double) ORR_TIME_MAX);
}

/* The lane at @y, as a place in that list. It may be past the last. */
static inline guint
orr_lanes_get_lane (const OrrLanes *self, double y)
{
  return (guint) MAX (0, (y - ORR_LANES_HEADER + self->scroll) / ORR_LANE_HEIGHT);
}
