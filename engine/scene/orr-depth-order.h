#pragma once

#include "scene/orr-frame.h"

/* Which faces of a shape: those turned away from the eye, those turned to it, or the one and then the other.
 */
typedef enum
{
  ORR_FACES_BACK = 1 << 0,
  ORR_FACES_FRONT = 1 << 1,
  ORR_FACES_ALL = ORR_FACES_BACK | ORR_FACES_FRONT
} OrrFaces;

/* An instance that is seen through. */
typedef struct
{
  const OrrInstance *instance;
  guint mesh;
  OrrFaces faces;
} OrrPane;

/* Puts @panes, which have all their faces, in the order to draw them in for @eye. One that holds others is
 * split into its back, before them, and its front, after them. */
void orr_depth_order_sort (GArray *panes, OrrVec eye);
