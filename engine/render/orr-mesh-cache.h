#pragma once

#include "geometry/orr-mesh.h"
#include "render/orr-gl.h"

/* One level of a mesh, on the graphics card. Software GL pays dearly for each instance of a call, so a small
 * one is there several times over, and each copy draws another of the frame's instances. The indices have all
 * copies of one part, then all of the next. */
typedef struct
{
  const OrrMesh *mesh;
  guint n_copies;
  GLuint vertex_array;
  GLuint vertices, indices;
} OrrGeometry;

/* A mesh with its levels. Each goes to the card when it is first drawn. */
typedef struct
{
  OrrMesh *mesh;
  GArray *textures;      /* a GLuint for each part, or 0 */
  OrrColorParts average; /* of its own colours */
  float fill;            /* the share of its box that it covers, as seen from afar */

  /* Private. */
  OrrGeometry levels[ORR_MAX_LEVELS];
  guint sweep;
} OrrUpload;

/* What is drawn in place of a mesh. */
typedef enum
{
  ORR_STAND_IN_CORNER, /* three faces of a block, which the shader turns to the eye */
  ORR_STAND_IN_SPECK,  /* a triangle of unit area */
  ORR_N_STAND_INS
} OrrStandIn;

/* The uploads of one context, which every call needs to be current. */
typedef struct _OrrMeshCache OrrMeshCache;

OrrMeshCache *orr_mesh_cache_new (void);
void orr_mesh_cache_free (OrrMeshCache *self);

/* Drops those that are no longer among a stage's @meshes. */
void orr_mesh_cache_sweep (OrrMeshCache *self, const GPtrArray *meshes);

/* One of @meshes. A primitive has its coarser levels here, which the stage's lacks. */
OrrUpload *orr_mesh_cache_get (OrrMeshCache *self, const GPtrArray *meshes, guint index);

const OrrGeometry *orr_mesh_cache_bind (OrrMeshCache *self, OrrUpload *upload, guint level);
const OrrGeometry *orr_mesh_cache_bind_stand_in (OrrMeshCache *self, OrrStandIn stand_in);

/* Tells the bound vertex array that the bound buffer holds OrrVertex. */
void orr_mesh_cache_describe_vertices (void);

/* The bytes that were uploaded since the last call. */
gsize orr_mesh_cache_take_uploaded (OrrMeshCache *self);
