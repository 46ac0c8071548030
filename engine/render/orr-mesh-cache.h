#pragma once

#include "geometry/orr-mesh.h"
#include "render/orr-gl.h"

/* An instance as the shader takes it. */
typedef struct
{
  float center[3]; /* from the eye */
  float size[3];
  float rotation[4];
  guint32 color;
  float side; /* 1 to draw only the faces that are turned to the eye, -1 only the others, 0 all */
} OrrPacked;

/* A mesh on the graphics card. */
typedef struct
{
  OrrMesh *mesh;
  GLuint vertex_array;
  GLuint vertices, indices;
  GArray *textures; /* a GLuint for each part, or 0 */
} OrrUpload;

/* The uploads of one context, which every call needs to be current. */
typedef struct _OrrMeshCache OrrMeshCache;

OrrMeshCache *orr_mesh_cache_new (void);
void orr_mesh_cache_free (OrrMeshCache *self);

/* Drops those that are no longer among a stage's @meshes. */
void orr_mesh_cache_sweep (OrrMeshCache *self, const GPtrArray *meshes);

/* Binds one of @meshes, with @instances (OrrPacked). */
const OrrUpload *orr_mesh_cache_bind (OrrMeshCache *self, const GPtrArray *meshes, guint index,
                                      const GArray *instances);
