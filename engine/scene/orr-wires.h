#pragma once

#include "scene/orr-look.h"

/* A port at the edge of a platform, where messages come from or go to the outside. */
typedef struct
{
  guint32 actor;
  guint32 port;
  OrrVec position;
} OrrTerminal;

/* The route from a message's true sender to one of its true receivers: a cubic Bézier curve. */
typedef struct
{
  guint32 from, to; /* actors */
  OrrVec points[4];
} OrrWire;

/* The point at @t, from 0 to 1. */
OrrVec orr_wire_follow (const OrrWire *self, double t);

/* Needs the actors in place. */
void orr_stage_route_wires (OrrStage *self);
void orr_stage_clear_wires (OrrStage *self);
