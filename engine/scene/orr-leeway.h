#pragma once

#include "scene/orr-stage.h"

/* What the document says about the room that one actor may take, whatever the playhead. */
typedef struct
{
  OrrVec position, rotation; /* within its parent, unless a run sets them */
  OrrBox body;
  gboolean is_bound;             /* bindings have a say in one of those */
  gboolean roams, turns, swells; /* and what they say of it depends on the playhead */
} OrrLeeway;

OrrLeeway orr_leeway_read (const OrrStage *stage, guint32 actor);

/* Whether all of its bindings have the same values at any playhead. */
gboolean orr_actor_binds_steadily (const OrrActor *self);

/* Whether any of its states has something to show. */
gboolean orr_actor_has_shape (const OrrActor *self);

/* Whether messages that have no wire may be shown leaving it. */
static inline gboolean
orr_actor_may_send (const OrrActor *self, const OrrStage *stage)
{
  return stage->travel > 0 && self->model != ORR_NONE && (!stage->in.trace->run || self->channels->len > 0);
}

static inline gboolean
orr_actor_is_animated (const OrrActor *self)
{
  return self->machine && self->machine->animations->len > 0;
}

/* All that an actor may draw, but for the shadow of its body. */
typedef struct
{
  OrrBox box;    /* in its own frame; it may be empty */
  double margin; /* around that, along the world's axes */
} OrrExtent;

OrrExtent orr_extent_find (const OrrStage *stage, guint32 actor, OrrBox body);

/* How far from the origin it reaches. */
double orr_box_get_reach (OrrBox box);
