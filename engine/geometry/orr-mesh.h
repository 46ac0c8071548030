#pragma once

#include "geometry/orr-vec.h"

typedef struct
{
  float position[3];
  float normal[3];
} OrrVertex;

/* Triangles that fit the unit cube about the origin. It never changes once it is handed out. */
typedef struct
{
  GArray *vertices; /* OrrVertex */
  GArray *indices;  /* guint32, anticlockwise from outside */
} OrrMesh;

/* Round ones have their axis along Z. */
typedef enum
{
  ORR_MESH_BOX,   /* drawn with rounded edges: a vertex sits on a corner, and moves by its normal */
  ORR_MESH_BLOCK, /* a plain box, for crowds */
  ORR_MESH_TILE,  /* the top of a block, for greater crowds */
  ORR_MESH_SPHERE,
  ORR_MESH_CYLINDER,
  ORR_MESH_CONE,
  ORR_MESH_ROD,    /* a coarse, open cylinder */
  ORR_MESH_RING,   /* flat */
  ORR_MESH_SHADOW, /* a flat square, drawn with a soft edge as wide as the instance is high */
  ORR_N_PRIMITIVES
} OrrPrimitive;

OrrMesh *orr_mesh_new (void);
OrrMesh *orr_mesh_new_primitive (OrrPrimitive primitive);
OrrMesh *orr_mesh_ref (OrrMesh *self);
void orr_mesh_unref (OrrMesh *self);

void orr_mesh_add_vertex (OrrMesh *self, OrrVec position, OrrVec normal);

/* Scales evenly and moves @self to stand on the floor of the unit cube. FALSE if it has no finite extent. */
gboolean orr_mesh_fit (OrrMesh *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrMesh, orr_mesh_unref)
