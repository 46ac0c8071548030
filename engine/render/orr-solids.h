#pragma once

#include "render/orr-pass.h"

/* Draws the instances of a frame. Every call needs the same GL context to be current. */
typedef struct _OrrSolids OrrSolids;

OrrSolids *orr_solids_new (GError **error);
void orr_solids_free (OrrSolids *self);

/* These two make a picture, in this order. Other opaque things may be drawn between them. */
void orr_solids_draw_opaque (OrrSolids *self, OrrPass *pass);
/* The shadows, then what is seen through from the back to the front. */
void orr_solids_draw_translucent (OrrSolids *self, OrrPass *pass);

/* @batches, a GArray of OrrInstance for each of the stage's meshes, unlit and in their own colours, with the
 * depth test and the blending as they are. */
void orr_solids_draw_flat (OrrSolids *self, OrrPass *pass, const GPtrArray *batches);
