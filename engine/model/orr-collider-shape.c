#include "model/orr-collider-shape.h"

#include "model/orr-placement.h"

static OrrVec
narrow_to_beam (OrrVec size)
{
  double length = fmax (size.x, fmax (size.y, size.z));

  return size.x == length   ? (OrrVec){ length, ORR_BEAM_WIDTH, ORR_BEAM_WIDTH }
         : size.y == length ? (OrrVec){ ORR_BEAM_WIDTH, length, ORR_BEAM_WIDTH }
                            : (OrrVec){ ORR_BEAM_WIDTH, ORR_BEAM_WIDTH, length };
}

OrrColliderShape
orr_collider_shape_read (const OrrNode *model, OrrColliderKind kind)
{
  return orr_collider_shape_read_sized (model, kind, orr_placement_get_size (model));
}

OrrColliderShape
orr_collider_shape_read_sized (const OrrNode *model, OrrColliderKind kind, OrrVec size)
{
  OrrShape shape = (OrrShape) orr_node_get (model, "shape")->integer;
  const double *signs = orr_node_get (model, "size")->vector;
  OrrVec centre = { 0, 0, size.z / 2 };

  if (kind == ORR_COLLIDER_BEAM)
    return (OrrColliderShape){ ORR_SHAPE_BOX, centre, narrow_to_beam (size) };
  if (shape == ORR_SHAPE_FLOOR_PLAN || shape == ORR_SHAPE_BACKDROP || orr_placement_is_platform (model))
    shape = ORR_SHAPE_NONE;
  if (shape == ORR_SHAPE_PLANE)
    return (OrrColliderShape){ shape, { 0, 0, ORR_LEAST_SIZE / 2 }, { size.x, size.y, ORR_LEAST_SIZE } };
  return (OrrColliderShape){
    shape == ORR_SHAPE_AUTOMATIC ? ORR_SHAPE_BOX : shape,
    centre,
    { signs[0] < 0 ? -size.x : size.x, signs[1] < 0 ? -size.y : size.y, signs[2] < 0 ? -size.z : size.z },
  };
}

OrrPrimitive
orr_collider_shape_get_primitive (const OrrColliderShape *self)
{
  static const OrrPrimitive primitives[] = {
    [ORR_SHAPE_BOX] = ORR_MESH_BLOCK,         [ORR_SHAPE_SPHERE] = ORR_MESH_SPHERE,
    [ORR_SHAPE_CYLINDER] = ORR_MESH_CYLINDER, [ORR_SHAPE_CONE] = ORR_MESH_CONE,
    [ORR_SHAPE_PLANE] = ORR_MESH_PLANE,       [ORR_SHAPE_TORUS] = ORR_MESH_TORUS,
    [ORR_SHAPE_TUBE] = ORR_MESH_TUBE,         [ORR_SHAPE_DOME] = ORR_MESH_DOME,
    [ORR_SHAPE_WEDGE] = ORR_MESH_WEDGE,       [ORR_SHAPE_PYRAMID] = ORR_MESH_PYRAMID,
    [ORR_SHAPE_ARROW] = ORR_MESH_ARROW,       [ORR_SHAPE_CAPSULE] = ORR_MESH_CAPSULE,
  };

  return orr_shape_is_primitive (self->shape) ? primitives[self->shape] : ORR_MESH_BLOCK;
}
