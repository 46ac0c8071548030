#pragma once

#include "scene/orr-sight.h"

#include <cairo.h>

/* An image at its place on the screen, in logical pixels. */
typedef struct
{
  cairo_surface_t *image; /* borrowed until the next arrangement */
  double x, y, width, height;
  double opacity;
  const char *text; /* NULL for a legend or a panel */
  guint32 actor;
} OrrPlacement;

/* Finds places for a frame's labels and legends so that none overlap. What finds no place is left out. It
 * needs no GL. */
typedef struct _OrrOverlay OrrOverlay;

/* @font is a family, or NULL for the usual sans-serif. */
OrrOverlay *orr_overlay_new (const char *font);
void orr_overlay_free (OrrOverlay *self);

/* Something covers that much of the top left of the picture: labels and framing keep clear of it. */
void orr_overlay_reserve_corner (OrrOverlay *self, double width, double height);

/* Takes @image, which the next arrangement puts first: at the top right, above the legends. */
void orr_overlay_add_panel (OrrOverlay *self, cairo_surface_t *image);

/* Has the next arrangement put @text @room away from @pixel, on a card of that @color, before any label. */
void orr_overlay_add_tag (OrrOverlay *self, const char *text, OrrVec pixel, double room, OrrColor color);

/* Paints @text on a card in the bottom left corner of @picture, which the last arrangement was for. */
void orr_overlay_stamp (OrrOverlay *self, const char *text, cairo_surface_t *picture);

/* While something is @moving, names keep their places from one arrangement to the next if they can, and
 * @haste, from 0 to 1, thins a crowd of them. Otherwise an arrangement does not depend on the last. */
void orr_overlay_set_pace (OrrOverlay *self, gboolean moving, double haste);

/* An array of OrrPlacement, borrowed until the next call. */
const GArray *orr_overlay_arrange (OrrOverlay *self, const OrrSight *sight, const OrrView *view,
                                   double scale);

/* The actor whose label is at that pixel in the last arrangement, or ORR_NONE. */
guint32 orr_overlay_pick (const OrrOverlay *self, double x, double y);

/* Moves @camera to show @actor, or everything for ORR_NONE, clear of the legends and with room for labels. */
void orr_overlay_fit_camera (OrrOverlay *self, const OrrStage *stage, guint32 actor, OrrCamera *camera,
                             double width, double height);

/* The same, to show @points (OrrVec), to which it may add. Something small is shown with some metres around
 * it, unless @close_up. */
void orr_overlay_fit_points (OrrOverlay *self, const OrrStage *stage, GArray *points, gboolean close_up,
                             OrrCamera *camera, double width, double height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOverlay, orr_overlay_free)
