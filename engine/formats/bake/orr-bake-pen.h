#pragma once

#include "formats/bake/orr-bake.h"

/* Turns the samples of one node into its tracks as they come, in constant time and memory for each. */

#define ORR_BAKE_N_CURVES (ORR_BAKE_SCALE + 1)

/* The samples since the latest key. A line from that key passes near enough to them all if its slopes are
 * between @low and @high. */
typedef struct
{
  OrrBakeKey key, sample;
  double low[3], high[3];
} OrrBakeCurve;

typedef struct
{
  OrrBake *bake;
  guint32 node;
  OrrBakeCurve curves[ORR_BAKE_N_CURVES];
  guint32 wholes[ORR_BAKE_N_PROPERTIES];      /* of those that are no curves */
  OrrBakeKey *pending[ORR_BAKE_N_PROPERTIES]; /* a block that is not full yet, or NULL */
} OrrBakePen;

/* Adds @node to @bake. Until @now it is hidden. */
void orr_bake_pen_start (OrrBakePen *self, OrrBake *bake, const OrrBakeNode *node, double now);
void orr_bake_pen_finish (OrrBakePen *self);

/* The property kept its latest value until @since, and went evenly to @value by @now. The track may stray
 * from that by @tolerance, in metres or radians. */
void orr_bake_pen_move (OrrBakePen *self, OrrBakeProperty property, double since, double now,
                        OrrBakeValue value, double tolerance);
void orr_bake_pen_set (OrrBakePen *self, OrrBakeProperty property, double now, guint32 whole);

/* The turn from one rotation to another, as long as its angle. */
OrrVec orr_bake_measure_turn (OrrQuat from, OrrQuat to);
