#pragma once

#include "base/orr-job.h"
#include "geometry/orr-image.h"
#include "geometry/orr-vec.h"

typedef struct
{
  float position[3];
  float normal[3]; /* zero for that of each triangle */
  float uv[2];     /* from the top left of the texture */
  guint8 color[4];
} OrrVertex;

/* A run of a mesh's indices that has one material. The material's colour is in the vertices. */
typedef struct
{
  guint first, count;
  OrrImage *texture; /* or NULL */
  gboolean is_translucent;
} OrrMeshPart;

typedef enum
{
  ORR_MESH_IS_CLOSED = 1 << 0,  /* its inside is never seen, unless it is translucent */
  ORR_MESH_IS_CONVEX = 1 << 1,  /* no face hides another that is turned the same way */
  ORR_MESH_IS_FLAT = 1 << 2,    /* a sheet, which may lie on other faces */
  ORR_MESH_IS_PAINTED = 1 << 3, /* it has colours of its own, which an instance's only tints */
  ORR_MESH_IS_UNLIT = 1 << 4,
  ORR_MESH_IS_MATT = 1 << 5,
} OrrMeshFlags;

/* Of a mesh and its chain of coarser ones. */
#define ORR_MAX_LEVELS 11

/* What a higher layer works out once for a finished mesh, and which goes with it. */
typedef struct
{
  gpointer data;
  GDestroyNotify free;
  int lock;
} OrrMeshAnnex;

/* Triangles that fit the unit cube about the origin. It never changes once it is handed out. */
typedef struct _OrrMesh
{
  GArray *vertices; /* OrrVertex */
  GArray *indices;  /* guint32, anticlockwise from outside */
  GArray *parts;    /* OrrMeshPart, which cover the indices in order */
  OrrMeshFlags flags;
  OrrBox source;                   /* its bounds before it was fitted */
  struct _OrrMeshTree *tree;       /* for rays, or NULL */
  struct _OrrMesh *coarser;        /* with the same parts and fewer triangles, or NULL */
  float error;                     /* how far such a one strays from the first, as a share of the cube */
  guint n_unbounded, n_degenerate; /* triangles that were left out: not finite, or without area */
  OrrMeshAnnex collider;           /* see orr_mesh_get_dop_tree() */
} OrrMesh;

/* Round ones have their axis along Z. All are symmetric in Y, which the shader relies on. */
typedef enum
{
  ORR_MESH_BOX,   /* drawn with rounded edges: a vertex sits on a corner, and moves by its normal */
  ORR_MESH_BLOCK, /* a plain box, for crowds */
  ORR_MESH_TILE,  /* the top of a block, for greater crowds */
  ORR_MESH_SPHERE,
  ORR_MESH_CYLINDER,
  ORR_MESH_CONE,
  ORR_MESH_PLANE,   /* the floor of the cube */
  ORR_MESH_CAPSULE, /* drawn with ends that stay round at any height */
  ORR_MESH_TORUS,
  ORR_MESH_TUBE,
  ORR_MESH_DOME,
  ORR_MESH_WEDGE, /* it rises along X */
  ORR_MESH_PYRAMID,
  ORR_MESH_ARROW,       /* it points along X */
  ORR_MESH_PLACEHOLDER, /* the edges of a box, for a file that is not there */
  ORR_MESH_ROD,         /* a coarse, open cylinder */
  ORR_MESH_RING,        /* flat */
  ORR_MESH_SHADOW,      /* a flat square, drawn with a soft edge as wide as the instance is high */
  ORR_N_PRIMITIVES
} OrrPrimitive;

OrrMesh *orr_mesh_new (void);
OrrMesh *orr_mesh_ref (OrrMesh *self);
void orr_mesh_unref (OrrMesh *self);

OrrMesh *orr_mesh_new_primitive (OrrPrimitive primitive);

/* With coarser levels, if it curves. The errors of the box are shares of its edges' radius, and its last
 * level is a block. */
OrrMesh *orr_mesh_new_graded_primitive (OrrPrimitive primitive);

/* A capsule whose ends are round when it is drawn at @size. */
OrrMesh *orr_mesh_new_capsule (OrrVec size);

/* A white one, which is valid until the next is added. */
OrrVertex *orr_mesh_add_vertex (OrrMesh *self, OrrVec position, OrrVec normal);

/* Joins the last @n_rows times @n_columns vertices into a sheet. */
void orr_mesh_join_grid (OrrMesh *self, guint n_rows, guint n_columns);

/* Makes a part of the triangles that are in none yet. @texture may be NULL. */
void orr_mesh_end_part (OrrMesh *self, OrrImage *texture);

/* Scales and moves @self to stand on the floor of the unit cube: evenly, or to @fill it. FALSE if it has no
 * finite extent. */
gboolean orr_mesh_fit (OrrMesh *self, gboolean fill);

/* A texture that does not must not bleed into its opposite edge. */
gboolean orr_mesh_repeats_textures (const OrrMesh *self);

/* What a painted mesh's @own colour becomes on an instance of the colour @tint. White leaves it as it is. */
OrrColor orr_mesh_tint (OrrColor own, OrrColor tint);

/* Gives a finished mesh its chain of coarser ones, as far as it gets before @job, which may be NULL, is
 * cancelled. The same mesh always gets the same. */
void orr_mesh_build_levels (OrrMesh *self, OrrJob *job);

/* Prepares a finished mesh for quick hits. */
void orr_mesh_build_tree (OrrMesh *self);

/* The multiple of its direction, which may have any length, at which @ray first meets a triangle from either
 * side. Infinity for a miss. */
double orr_mesh_hit (const OrrMesh *self, OrrRay ray);

static inline OrrVec
orr_vertex_get_position (const OrrVertex *self)
{
  return (OrrVec){ self->position[0], self->position[1], self->position[2] };
}

static inline OrrColor
orr_vertex_get_color (const OrrVertex *self)
{
  return (OrrColor) self->color[0] << 24 | self->color[1] << 16 | self->color[2] << 8 | self->color[3];
}

static inline void
orr_vertex_set_color (OrrVertex *self, OrrColor color)
{
  for (guint i = 0; i < 4; i++)
    self->color[i] = (guint8) (color >> (24 - 8 * i));
}

/* The vertex that an entry of the indices refers to. */
static inline const OrrVertex *
orr_mesh_get_corner (const OrrMesh *self, guint index)
{
  return &g_array_index (self->vertices, OrrVertex, g_array_index (self->indices, guint32, index));
}

/* The normal of the triangle whose indices start at @first, as long as the triangle is large. */
OrrVec orr_mesh_get_area (const OrrMesh *self, guint first);

static inline const OrrMeshPart *
orr_mesh_get_part (const OrrMesh *self, guint index)
{
  return &g_array_index (self->parts, OrrMeshPart, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrMesh, orr_mesh_unref)
