#pragma once

#include "scene/orr-look.h"

/* A port at the edge of a platform, where messages come from or go to the outside. */
typedef struct
{
  guint32 actor;
  const char *name;
  guint64 key; /* of its port */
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

/* Lays wires for the couplings of the log and of the document. Needs the actors in place, and costs by the
 * number of ports. */
void orr_stage_route_wires (OrrStage *self);
void orr_stage_clear_wires (OrrStage *self);

/* Whether a wire starts or ends at @actor, or would if no model were hidden. */
gboolean orr_stage_has_wires (const OrrStage *self, guint32 actor);

/* The wires (guint32) that messages from a @port of the topology take, or NULL. */
const GArray *orr_stage_get_port_wires (const OrrStage *self, guint32 port);
