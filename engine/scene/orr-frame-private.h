#pragma once

#include "scene/orr-drawing.h"
#include "scene/orr-leeway.h"
#include "scene/orr-stance.h"

/* How far anything is drawn from the curve of a cable, and a message from the top of its sender. */
#define ORR_CABLE_REACH (ORR_PLATFORM_HEIGHT + 0.5)
#define ORR_MESSAGE_REACH 1.4

/* The parts of a frame that have files of their own. */

/* Borrowed until the frame changes. */
const OrrDrawing *orr_frame_get_drawing (const OrrFrame *self, OrrDrawnKind kind, guint32 index);

/* All that one actor draws. It may depend on that actor, its ancestors and the playhead, and on nothing else.
 * It must lie within the actor's extent and shadow. */
OrrTenure orr_frame_add_model (OrrFrame *self, guint32 actor);
void orr_frame_add_cells (OrrFrame *self, guint32 actor);
void orr_frame_add_animations (OrrFrame *self, guint32 actor);
/* The messages that leave it by no wire. */
void orr_frame_add_sendings (OrrFrame *self, guint32 actor);

/* The cables are the terminals and then the wires, or none if nothing of those is shown. */
guint orr_stage_count_cables (const OrrStage *self);
/* A terminal is a wire that stays in one place. */
OrrWire orr_stage_get_cable (const OrrStage *self, guint32 cable);
gboolean orr_stage_carries_cable (const OrrStage *self, guint32 cable);
OrrTenure orr_frame_add_cable (OrrFrame *self, guint32 cable);

/* The messages in flight, by item. */
typedef struct _OrrTraffic OrrTraffic;

OrrTraffic *orr_traffic_new (void);
void orr_traffic_free (OrrTraffic *self);
gboolean orr_frame_has_flights (const OrrFrame *self, OrrDrawnKind kind, guint32 index);

/* All the drawings together. */
typedef struct _OrrWhole OrrWhole;

OrrWhole *orr_whole_new (void);
void orr_whole_free (OrrWhole *self);

/* The nearest thing that @ray meets of the actors that pass @filter, which may be NULL. */
typedef gboolean (*OrrActorFilter) (const OrrActor *actor, gconstpointer data);
OrrHit orr_frame_cast_among (const OrrFrame *self, OrrRay ray, OrrActorFilter filter, gconstpointer data);

/* What those share. */

static inline void
orr_frame_add (OrrFrame *self, guint mesh, OrrInstance instance)
{
  orr_easel_add (self->easel, mesh, instance);
}

/* A soft shadow on the floor of @box. @strength is from 0 to 1. */
void orr_frame_add_shadow (OrrFrame *self, OrrPose pose, OrrBox box, double softness, double strength);
OrrInstance orr_frame_make_shadow (const OrrFrame *self, OrrPose pose, OrrBox box, double softness,
                                   double strength);
/* At its base, or on the floor below it. FALSE if it is under that floor. */
gboolean orr_frame_make_model_shadow (const OrrFrame *self, guint32 actor, OrrInstance *shadow);
/* How far at most that reaches from the @body or the floor under it, when the narrower side of the body's box
 * in the world is at most @width. */
double orr_shadow_get_spread (OrrBox body, double width);

/* A ring that spreads from @box, and fades as @progress goes from 0 to 1. */
void orr_frame_add_pulse (OrrFrame *self, OrrPose pose, OrrBox box, OrrColor color, double progress);
OrrBox orr_pulse_get_ring (OrrBox box, double progress);

/* Copies the label's texts. */
void orr_frame_add_label (OrrFrame *self, OrrLabel label);

/* A label for what fills @box. */
OrrLabel orr_label_make (OrrLabelKind kind, const char *text, OrrPose pose, OrrBox box, guint32 actor);

/* How long ago @row happened, in seconds of playing. */
double orr_frame_get_age (const OrrFrame *self, OrrRow row);

/* The box of a cell that is as high as cells get. */
OrrBox orr_frame_get_cell_box (const OrrActor *actor, guint32 cell);
