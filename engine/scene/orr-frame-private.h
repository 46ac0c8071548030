#pragma once

#include "scene/orr-shelves.h"
#include "scene/orr-stance.h"

/* The parts of a frame that have files of their own. */

/* All that one actor draws. It may depend on that actor, its ancestors and the playhead, and on nothing else.
 */
void orr_frame_add_model (OrrFrame *self, guint32 actor);
void orr_frame_add_cells (OrrFrame *self, guint32 actor);

/* Wires, and the messages that travel on them. */
void orr_frame_add_messages (OrrFrame *self);
void orr_frame_add_animations (OrrFrame *self, guint32 actor);

/* Finds instances by rays. It looks again at an actor, or at all for ORR_NONE, once told that it was drawn.
 */
struct _OrrPicker *orr_picker_new (void);
void orr_picker_free (struct _OrrPicker *self);
void orr_picker_invalidate (struct _OrrPicker *self, guint32 actor);

/* The nearest thing that @ray meets of the actors that pass @filter, which may be NULL. */
typedef gboolean (*OrrActorFilter) (const OrrActor *actor, gconstpointer data);
OrrHit orr_frame_cast_among (const OrrFrame *self, OrrRay ray, OrrActorFilter filter, gconstpointer data);

/* What those share. */

static inline void
orr_frame_add (OrrFrame *self, guint mesh, OrrInstance instance)
{
  g_array_append_val (self->batches[mesh], instance);
  if (self->shelves->owner != ORR_NONE)
    orr_shelves_claim (self->shelves, mesh + 1);
}

/* A soft shadow on the floor of @box. @strength is from 0 to 1. */
void orr_frame_add_shadow (OrrFrame *self, OrrPose pose, OrrBox box, double softness, double strength);
/* At its base, or on the floor below it. */
void orr_frame_add_model_shadow (OrrFrame *self, const OrrActor *actor, const OrrStance *stance);

/* A ring that spreads from @box, and fades as @progress goes from 0 to 1. */
void orr_frame_add_pulse (OrrFrame *self, OrrPose pose, OrrBox box, OrrColor color, double progress);

/* Copies the label's texts. */
void orr_frame_add_label (OrrFrame *self, OrrLabel label);

/* A label for what fills @box. */
OrrLabel orr_label_make (OrrLabelKind kind, const char *text, OrrPose pose, OrrBox box, guint32 actor);

/* How long ago @row happened, in seconds of playing. */
double orr_frame_get_age (const OrrFrame *self, OrrRow row);

/* The box of a cell that is as high as cells get. */
OrrBox orr_frame_get_cell_box (const OrrActor *actor, guint32 cell);
