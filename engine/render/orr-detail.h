#pragma once

#include "render/orr-pass.h"

/* How finely an instance is drawn. That depends on it and on the view alone, so culling cannot change it. */

/* From 0, the finest, a level is a place in a mesh's chain of coarser ones. These two come after any such. */
#define ORR_LEVEL_SPECK ORR_MAX_LEVELS /* one triangle that covers as much as the shape would */
#define ORR_LEVEL_NOTHING (ORR_MAX_LEVELS + 1)

/* The greatest radius of a box's edges, in metres. */
#define ORR_BOX_ROUNDING 0.09f

/* What one picture asks for. All but the first three are in the pixels of the device. */
typedef struct
{
  OrrVec eye;
  gboolean is_orthographic;
  float focal;      /* pixels across a metre that is a metre away, or anywhere in an orthographic view */
  float tolerance;  /* how far a surface may stray */
  float speck;      /* what is less wide is a speck */
  float speck_area; /* of specks that cover less, only some are drawn, and those this large */
  float shadow;     /* one that is less wide is dropped, and up to twice that it is faint */
} OrrDetail;

OrrDetail orr_detail_make (const OrrPass *pass);

/* The level for @instance of @mesh, which is the stage's mesh @index with its chain. What is not finite or
 * has no size gets ORR_LEVEL_NOTHING. */
guint orr_detail_choose (const OrrDetail *self, guint index, const OrrMesh *mesh,
                         const OrrInstance *instance);
