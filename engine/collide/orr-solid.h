#pragma once

#include "collide/orr-dop-tree.h"
#include "geometry/orr-mesh.h"

/* A shape as the scene draws it, for measuring and touching. Convex primitives are their true shapes, with
 * sharp edges and no facets. The rest are triangles, with an inside if they leave no edge open. It is a plain
 * value, whose pose may be changed at will. */
typedef struct
{
  OrrBody body;           /* its tree is NULL for a convex primitive */
  OrrPrimitive primitive; /* ORR_N_PRIMITIVES for a mesh; with no tree either, it is empty */
} OrrSolid;

/* @pose is that of the middle of the unit cube, which is scaled by @size; that may be uneven, negative or
 * zero. With a @mesh, which must outlive the solid, @primitive is ignored. The first use of a mesh builds its
 * tree. Safe from any thread. */
OrrSolid orr_solid_make (OrrPrimitive primitive, const OrrMesh *mesh, OrrPose pose, OrrVec size);

OrrSolid orr_solid_make_from_body (OrrBody body);

/* A line without thickness, such as a beam of light. */
OrrSolid orr_solid_make_line (OrrVec from, OrrVec to);

/* It is neither empty nor has a number that is not finite. */
gboolean orr_solid_is_sound (const OrrSolid *self);

/* Around it, in the frame that its pose is given in. It is empty if the solid is not sound. */
OrrBox orr_solid_get_box (const OrrSolid *self);

/* The radius of a sphere around it, about @middle. */
double orr_solid_get_sphere (const OrrSolid *self, OrrVec *middle);

/* Whether turning about the line through @pivot along the unit vector @axis leaves it as it is. */
gboolean orr_solid_is_round_about (const OrrSolid *self, OrrVec axis, OrrVec pivot);
