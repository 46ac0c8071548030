#pragma once

#include "scene/orr-grip.h"

/* The handles of one model's joints, points and controllers, as figures on the screen. */

typedef enum
{
  ORR_STROKE_SECTOR, /* a filled polygon: what a joint can turn through */
  ORR_STROKE_RANGE,  /* the arc or the rail between its limits */
  ORR_STROKE_FREE,   /* the same, where it has none */
  ORR_STROKE_AXIS,
  ORR_STROKE_SPOKE,  /* to where it starts */
  ORR_STROKE_NEEDLE, /* to where a run has it now */
  ORR_STROKE_PATH,
  ORR_STROKE_PLUMB, /* from a point down to the floor */
  ORR_STROKE_BONES, /* a chain as it would reach for a point */
  ORR_STROKE_MISS,  /* from there to a point that is out of reach */
} OrrStrokeKind;

typedef struct
{
  OrrStrokeKind kind;
  guint first, n_pixels;
} OrrStroke;

typedef struct
{
  GArray *strokes; /* OrrStroke, from the back */
  GArray *pixels;  /* OrrVec */
  GArray *grips;   /* OrrGrip */
} OrrRig;

OrrRig *orr_rig_new (void);
void orr_rig_free (OrrRig *self);

/* For @actor, or empty for ORR_NONE. The chain is shown reaching for the point @target, which may be 0. */
void orr_rig_lay_out (OrrRig *self, const OrrFrame *frame, guint32 actor, OrrId target, const OrrView *view);

/* These two give NULL if there is none. */
const OrrGrip *orr_rig_pick (const OrrRig *self, double x, double y);
/* With ORR_GRIP_NONE, the one that is the place of @node. */
const OrrGrip *orr_rig_find (const OrrRig *self, OrrId node, OrrGripKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRig, orr_rig_free)
