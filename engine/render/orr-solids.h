#pragma once

#include "render/orr-pass.h"

/* Draws the instances of a frame. Every call needs the same GL context to be current. */
typedef struct _OrrSolids OrrSolids;

OrrSolids *orr_solids_new (GError **error);
void orr_solids_free (OrrSolids *self);
void orr_solids_draw (OrrSolids *self, OrrPass *pass);
