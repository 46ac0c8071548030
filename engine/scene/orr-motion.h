#pragma once

#include "scene/orr-gizmo.h"

/* A move, turn or scaling in progress: how the pointer and the keys become an amount. */

typedef struct
{
  gboolean on;
  double length, angle; /* steps, in metres and degrees */
} OrrSnapping;

/* Set the fields above "turned", and zero the rest. */
typedef struct
{
  OrrTool tool;
  OrrView view;
  OrrPose pivot;  /* turned as the local axes are */
  OrrVec grip;    /* the point that stays under the pointer in a move */
  OrrVec start;   /* the pixel at which the pointer was */
  OrrAxes axes;   /* as for a handle. All, for a move, is the floor, unless that is seen on edge. */
  gboolean local; /* the axes are the pivot's, not the world's */
  OrrVec drift;   /* see orr_gizmo_find_pivot() */
  OrrQuat skew;   /* see orr_gizmo_find_skew(); it may be left zero */

  double turned;    /* by the pointer so far, in degrees, which counts whole turns */
  gboolean swapped; /* "local" is not as it began */
  char typed[3][16];
  guint field;      /* that is being typed */
  double amount[3]; /* metres or factors along each axis, or degrees in the first */
} OrrMotion;

/* Works out the amount for the pointer at that pixel, or else from what has been typed. */
void orr_motion_update (OrrMotion *self, double x, double y, OrrSnapping snapping);

/* As a key asks. The same again swaps local axes for the world's, and a third time sets it free. */
void orr_motion_constrain (OrrMotion *self, OrrAxes axes);

/* Takes a digit, a point, a minus, '\t' for the next axis or '\b'. FALSE for anything else. */
gboolean orr_motion_type (OrrMotion *self, gunichar key);

/* One of the axes that it goes by, in the world. */
OrrVec orr_motion_get_axis (const OrrMotion *self, guint axis);

/* Of a move, in the world. */
OrrVec orr_motion_get_shift (const OrrMotion *self);

/* The pixel of the ring that a turn took hold of, after that many @degrees. */
OrrVec orr_motion_locate_rim (const OrrMotion *self, double degrees);

/* Makes the whole of it, to @models as they stood at the start. */
void orr_motion_apply (const OrrMotion *self, OrrDocument *document, const GPtrArray *models);

/* The amount, for people. */
char *orr_motion_describe (const OrrMotion *self);
