#pragma once

#include "scene/orr-stage.h"

/* One mesh, drawn once. */
typedef struct
{
  OrrVec position; /* of its middle */
  float size[3];
  float rotation[4];
  OrrColor color;
  guint32 actor; /* that it belongs to, or ORR_NONE */
  guint32 cell;  /* or ORR_NONE */
} OrrInstance;

/* In order of who gets a contested place on the screen. */
typedef enum
{
  ORR_LABEL_ANIMATION,
  ORR_LABEL_MODEL,
  ORR_LABEL_PLATFORM,
  ORR_LABEL_MESSAGE,
  ORR_LABEL_LAYER,
  ORR_LABEL_CAPTION, /* of a port or a cell */
  ORR_N_LABEL_KINDS
} OrrLabelKind;

typedef struct
{
  OrrLabelKind kind;
  const char *text;
  const char *detail; /* a second line, or NULL */
  OrrVec position;
  OrrVec reach;   /* half the size of what it names, about that position */
  OrrColor color; /* 0 for the theme's; its alpha fades the label */
  guint32 actor;
} OrrLabel;

/* What is drawn, kept and culled as one. */
typedef enum
{
  ORR_DRAWN_ACTOR, /* without its children */
  ORR_DRAWN_CABLE, /* a terminal, or a wire with the messages on it */
  ORR_N_DRAWN_KINDS
} OrrDrawnKind;

/* What is true at one playhead. It depends on the stage and the playhead alone, never on where the playhead
 * was before. An item is drawn when it is first wanted and kept while it is true, so even questions alter a
 * frame: use it from one thread at a time. */
typedef struct
{
  const OrrStage *stage;
  OrrPlayhead playhead;
  OrrId preview; /* a state that its model is drawn in instead of its own, or 0 */
  OrrValues *values;
  guint64 version; /* changes whenever what it shows may have */

  /* The rest is private. */
  GPtrArray *drawings[ORR_N_DRAWN_KINDS]; /* NULL for an item that was never wanted */
  struct _OrrEasel *easel;
  struct _OrrPoser *poser;
  struct _OrrTraffic *traffic;
  struct _OrrScout *scout;
  struct _OrrWhole *whole;
} OrrFrame;

/* What is under the pointer. */
typedef struct
{
  guint32 actor; /* ORR_NONE for nothing */
  guint32 cell;
  OrrVec point;
} OrrHit;

/* Seek before using it. @stage is borrowed. */
OrrFrame *orr_frame_new (const OrrStage *stage);
void orr_frame_free (OrrFrame *self);
void orr_frame_seek (OrrFrame *self, OrrPlayhead playhead);

/* Forgets what an update of its stage altered. */
void orr_frame_follow (OrrFrame *self, OrrStageNews news);
void orr_frame_set_preview (OrrFrame *self, OrrId state);

/* The index of the look that @actor has; 0 for a cell space. */
guint32 orr_frame_get_state (const OrrFrame *self, guint32 actor);

/* These two draw everything, which a view should leave to a sight. The arrays, of OrrInstance and OrrLabel,
 * are borrowed until the frame changes. */
const GArray *orr_frame_get_batch (const OrrFrame *self, guint mesh);
const GArray *orr_frame_get_labels (const OrrFrame *self);

/* Finds now the bounds that the first look or pick would otherwise wait for. */
void orr_frame_prepare_picking (const OrrFrame *self);

/* The nearest thing that @ray meets. Picking sees through what is locked. */
OrrHit orr_frame_pick (const OrrFrame *self, OrrRay ray);
OrrHit orr_frame_cast (const OrrFrame *self, OrrRay ray);

/* Of all that is drawn, in any order. */
guint64 orr_frame_hash (const OrrFrame *self);

/* The value that a cell shows: the chosen element on the chosen port. */
OrrValue orr_frame_get_cell_value (const OrrFrame *self, const OrrActor *actor, guint32 cell);

/* Its trace must be a run. */
static inline OrrMoment
orr_frame_get_moment (const OrrFrame *self)
{
  return (OrrMoment){ self->stage->in.trace, self->values, self->playhead.time };
}

/* An instance of a thin cylinder. */
OrrInstance orr_instance_make_rod (OrrVec from, OrrVec to, double width, OrrColor color);

/* An instance that fills @box of the frame @pose. */
static inline OrrInstance
orr_instance_make (OrrPose pose, OrrBox box, OrrColor color, guint32 actor)
{
  OrrVec size = orr_box_get_size (box);

  return (OrrInstance){
    .position = orr_pose_apply (pose, orr_box_get_center (box)),
    .size = { (float) size.x, (float) size.y, (float) size.z },
    .rotation = { (float) pose.rotation.x, (float) pose.rotation.y, (float) pose.rotation.z,
                  (float) pose.rotation.w },
    .color = color,
    .actor = actor,
    .cell = ORR_NONE,
  };
}

static inline OrrPose
orr_instance_get_pose (const OrrInstance *self)
{
  return (OrrPose){ self->position,
                    { self->rotation[0], self->rotation[1], self->rotation[2], self->rotation[3] } };
}

static inline OrrVec
orr_instance_get_size (const OrrInstance *self)
{
  return (OrrVec){ self->size[0], self->size[1], self->size[2] };
}

/* Of the sphere around it. */
static inline double
orr_instance_get_radius (const OrrInstance *self)
{
  return orr_vec_length (orr_instance_get_size (self)) / 2;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFrame, orr_frame_free)
