#include "model/orr-land.h"

#include "model/orr-placement.h"
#include "model/orr-shapes.h"

#define LEAST_WIDTH 20.0
#define STEEPEST 0.25

gboolean
orr_node_is_land (const OrrNode *node)
{
  OrrVec size;

  if (node->type != &orr_model_type || orr_node_get (node, "shape")->integer != ORR_SHAPE_MESH ||
      !*orr_node_get (node, "geometry")->text || orr_node_get (node, "collides")->integer)
    return FALSE;
  size = orr_placement_get_size (node);
  return MAX (size.x, size.y) >= MAX (LEAST_WIDTH, size.z / STEEPEST);
}
