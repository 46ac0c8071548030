#pragma once

#include "project/orr-collisions.h"

/* The collisions of pairs of shapes, as a search comes on them in any order. Those of the same two bodies
 * that overlap in time become one. */
typedef struct _OrrHaul OrrHaul;

/* The two bodies, each told from any other that has had its place. */
typedef struct
{
  guint32 actors[2];
  guint64 serials[2];
} OrrParties;

OrrHaul *orr_haul_new (OrrTime until);

/* Copies @collision, which has no end yet, and returns a number to give it one by. */
guint orr_haul_open (OrrHaul *self, const OrrCollision *collision, OrrParties parties);
void orr_haul_close (OrrHaul *self, guint number, OrrTime end);

/* How far it is worth searching. That comes nearer once there are too many. */
OrrTime orr_haul_get_until (const OrrHaul *self);

/* Frees @self. */
OrrCollisions *orr_haul_finish (OrrHaul *self);
