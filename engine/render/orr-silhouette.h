#pragma once

#include "render/orr-solids.h"

/* Outlines what a shot marks, by drawing it into a mask and then the mask's edge over the picture. Every call
 * needs the same GL context to be current. */
typedef struct _OrrSilhouette OrrSilhouette;

OrrSilhouette *orr_silhouette_new (GError **error);
void orr_silhouette_free (OrrSilhouette *self);

/* Into the bound framebuffer, which is the size of the pass's tile. */
void orr_silhouette_draw (OrrSilhouette *self, OrrSolids *solids, OrrPass *pass);
