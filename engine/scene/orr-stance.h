#pragma once

#include "scene/orr-frame.h"

/* How an actor stands at a playhead, once the run and the bindings have had their say on it and on all that
 * carries it. */
typedef struct
{
  OrrPose pose;
  OrrBox body;
  OrrColor color; /* 0 unless it is bound */
  guint32 parent; /* the actor that carries it now, or ORR_NONE */
  gboolean hidden;
  gboolean exists; /* it is no spare, and in a run it has been made and not destroyed */
} OrrStance;

OrrStance orr_frame_get_stance (const OrrFrame *self, guint32 actor);
OrrPose orr_frame_get_pose (const OrrFrame *self, guint32 actor);
/* The frame that the position of @actor is given in. */
OrrPose orr_frame_get_parent_frame (const OrrFrame *self, guint32 actor);
/* Its pose before any of its joints but the first @n_joints. */
OrrPose orr_frame_get_base (const OrrFrame *self, guint32 actor, guint n_joints);
/* The angle or travel of one of an actor's joints. */
double orr_frame_read_joint (const OrrFrame *self, const OrrActorJoint *joint);

/* "line[2]" or "part#17", and the same after the names of all that carries it. */
char *orr_frame_dup_name (const OrrFrame *self, guint32 actor);
char *orr_frame_dup_path (const OrrFrame *self, guint32 actor);

/* The corners (OrrVec) of @actor and what it holds, as they stand now. */
GArray *orr_frame_list_corners (const OrrFrame *self, guint32 actor);

/* The position and rotation that the document gives it. */
OrrBound orr_stage_read_unbound (const OrrStage *self, guint32 actor);
/* Lets its bindings have their say on @bound, and returns its body then. */
OrrBox orr_actor_bind (const OrrActor *self, OrrPlayhead playhead, OrrBound *bound);
/* The actor that carries @actor while the run has it in the model @parent, or ORR_NONE. */
guint32 orr_stage_find_carrier (const OrrStage *self, const OrrActor *actor, guint32 parent);

/* Whether its stance is always the one that the stage has. */
static inline gboolean
orr_actor_is_placed_by_stage (const OrrActor *self)
{
  return !self->is_carried && !(self->machine && self->machine->bindings->len > 0);
}

/* Works out stances, each once for a playhead. */
typedef struct _OrrPoser OrrPoser;

/* Without @binds, bindings are left out, and so the visual states need not be known. */
OrrPoser *orr_poser_new (const OrrStage *stage, gboolean binds);
void orr_poser_free (OrrPoser *self);
/* Forgets what it knew. @values are borrowed, and have been sought to @playhead. */
void orr_poser_seek (OrrPoser *self, const OrrValues *values, OrrPlayhead playhead);
OrrStance orr_poser_get (OrrPoser *self, guint32 actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPoser, orr_poser_free)
