#pragma once

#include "geometry/orr-bounds.h"
#include "scene/orr-camera.h"
#include "scene/orr-frame.h"

/* The four sides around a part of the picture of @view, which is given in pixels by the X and Y of @area. In
 * perspective they meet at the eye, so they also drop what is behind it. */
OrrFrustum orr_view_get_part_frustum (const OrrView *view, OrrBox area);

/* Around all of it, and a little more for soft edges. */
OrrFrustum orr_view_get_frustum (const OrrView *view);

/* A set of items of one kind, which is listed in order at a cost that goes by its size. */
typedef struct _OrrItemSet OrrItemSet;

OrrItemSet *orr_item_set_new (void);
void orr_item_set_free (OrrItemSet *self);

/* Removes the lowest item and returns it; ORR_NONE once it is empty. */
guint32 orr_item_set_take (OrrItemSet *self);

/* Adds to @items, which is empty, those that may meet @frustum. It restarts @found, which then tells of the
 * tests. */
void orr_frame_cull (const OrrFrame *self, OrrDrawnKind kind, const OrrFrustum *frustum, OrrCulling method,
                     OrrCatch *found, OrrItemSet *items);

/* The bounding spaces of GK-DEVS for one model, in the world, around exactly what is drawn at the playhead.
 */
typedef struct
{
  OrrBox own;      /* BS_G, with its shadow, its animations and what its label names */
  OrrBox children; /* BS_M, of all that it carries */
  OrrBox total;    /* BS_T */
} OrrModelBounds;

OrrModelBounds orr_frame_get_bounds (const OrrFrame *self, guint32 actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrItemSet, orr_item_set_free)
