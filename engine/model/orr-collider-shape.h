#pragma once

#include "geometry/orr-mesh.h"
#include "model/orr-node.h"

/* How thick a beam is, in metres. */
#define ORR_BEAM_WIDTH 1e-7

/* The solid with which a model collides: its own shape, whatever its states look like. It is a mesh in the
 * unit cube, times @scale, about @centre in the model's frame. */
typedef struct
{
  OrrShape shape; /* never automatic; none for a group, a platform or a picture */
  OrrVec centre;
  OrrVec scale; /* negative where it is mirrored */
} OrrColliderShape;

/* @model gives the look, so for an instance it is the definition. */
OrrColliderShape orr_collider_shape_read (const OrrNode *model, OrrColliderKind kind);

/* The same, with other lengths of its sides. */
OrrColliderShape orr_collider_shape_read_sized (const OrrNode *model, OrrColliderKind kind, OrrVec size);

/* A block for a shape that needs a file. */
OrrPrimitive orr_collider_shape_get_primitive (const OrrColliderShape *self);
