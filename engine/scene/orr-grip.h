#pragma once

#include "scene/orr-motion.h"

/* A handle of a joint, a point or a controller, and what dragging it does to the document. */

typedef enum
{
  ORR_GRIP_NONE,
  /* These are places. */
  ORR_GRIP_PIVOT,
  ORR_GRIP_POINT,
  ORR_GRIP_TIP,
  ORR_GRIP_POSE,     /* a taught one */
  ORR_GRIP_WAYPOINT, /* of a parameter that is a path */
  ORR_GRIP_MIDWAY,   /* before a waypoint; dragging it makes another */
  ORR_GRIP_TOOL,     /* the tip too, but the chain's joints follow it */
  /* These are directions: the tool's Z and X, and a joint's axis. */
  ORR_GRIP_TILT,
  ORR_GRIP_SPIN,
  ORR_GRIP_AXIS,
  /* These are angles or travels. */
  ORR_GRIP_LOW,
  ORR_GRIP_HIGH,
  ORR_GRIP_VALUE,
} OrrGripKind;

/* It holds no pointers, so a drag can keep it from the press. */
typedef struct
{
  OrrGripKind kind;
  OrrId node;
  OrrId owner;   /* of a parameter: the model or the instance whose value it is */
  guint index;   /* of a waypoint */
  OrrPose frame; /* that the node's properties are given in */
  OrrVec place;  /* in the world */
  OrrVec pixel;

  /* Of a joint. */
  OrrJoint joint; /* if it is free, with the limits that its handles offer */
  gboolean is_free;
  OrrVec middle; /* in the world: the point of the axis that the figure is drawn about */

  double miss; /* of a point or a dragged tool: how far out of its chain's reach it is, or NAN */
} OrrGrip;

static inline gboolean
orr_grip_is_place (const OrrGrip *self)
{
  return self->kind >= ORR_GRIP_PIVOT && self->kind <= ORR_GRIP_TOOL;
}

static inline gboolean
orr_grip_is_direction (const OrrGrip *self)
{
  return self->kind >= ORR_GRIP_TILT && self->kind <= ORR_GRIP_AXIS;
}

/* Whether the joints of a chain follow it. Its frame is then that of the chain's goals. */
static inline gboolean
orr_grip_is_of_tool (const OrrGrip *self)
{
  return self->kind >= ORR_GRIP_TOOL && self->kind <= ORR_GRIP_SPIN;
}

static inline gboolean
orr_grip_is_same (const OrrGrip *a, const OrrGrip *b)
{
  return a->kind == b->kind && a->node == b->node && a->index == b->index;
}

/* Whether @node, which may be NULL, is of a type that can have a place. */
static inline gboolean
orr_grip_is_offered (const OrrNode *node)
{
  return node && (node->type == &orr_joint_type || node->type == &orr_point_type ||
                  node->type == &orr_controller_type);
}

/* The motion of a drag that starts at @pixel. A place goes along @axes, and the others as they must. */
OrrMotion orr_grip_start_motion (const OrrGrip *self, const OrrView *view, OrrVec pixel, OrrAxes axes);

/* Within a transaction: makes the whole of @motion, which has been updated for @pointer. */
void orr_grip_apply (OrrGrip *self, const OrrMotion *motion, OrrVec pointer, OrrSnapping snapping,
                     OrrDocument *document);

/* For the Undo menu. */
const char *orr_grip_name_step (const OrrGrip *self);
/* What it is and its value, for people. NULL if its node has gone. */
char *orr_grip_describe (const OrrGrip *self, const OrrDocument *document);
/* "pivot", "low" and so on, which for most is the property that it sets. */
const char *orr_grip_kind_get_name (OrrGripKind kind);
