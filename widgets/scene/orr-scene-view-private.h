#pragma once

#include "orr-scene-view.h"
#include "render/orr-renderer.h"

typedef enum
{
  ORR_DRAG_NONE,
  ORR_DRAG_PENDING,
  ORR_DRAG_ORBIT,
  ORR_DRAG_PAN,
  ORR_DRAG_MOVE
} OrrDrag;

struct _OrrSceneView
{
  AdwBin parent_instance;
  GtkWidget *stack;
  GtkWidget *area;
  GtkWidget *card;
  AdwStatusPage *no_graphics;

  OrrSession *session;
  OrrOverlay *overlay;
  OrrRenderer *renderer;
  gboolean is_software;
  guint rest_source; /* runs while something moves */
  OrrCamera camera;
  gboolean framing;

  /* The pointer. */
  gboolean hovering;
  double x, y;
  OrrHit hovered; /* nothing, for a platform */
  OrrDrag drag;
  OrrCamera camera_at_press;
  OrrId pressed; /* the model, or 0 */
  guint32 pressed_cell;
  gboolean pressed_handle;
  OrrVec pressed_point;
  OrrVec position_at_press;
  double last_pinch;
};

/* Adds the gestures. */
void orr_scene_view_init_input (OrrSceneView *self);

OrrView orr_scene_view_get_view (OrrSceneView *self);

/* What is at a pixel, by its shape or its label. @on_label may be NULL. */
OrrHit orr_scene_view_pick (OrrSceneView *self, double x, double y, gboolean *on_label);

/* The pointer moved: draws again only if it is now over something else. */
void orr_scene_view_hover (OrrSceneView *self);

/* Something moved: draws again, and brings the card by the pointer up to date. */
void orr_scene_view_refresh (OrrSceneView *self);
