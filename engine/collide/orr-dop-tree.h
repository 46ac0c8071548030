#pragma once

#include "geometry/orr-mesh.h"

/* A tree of discrete orientation polytopes over a soup of triangles, and the queries of Zachmann and
 * Knittel, "An Architecture for Hierarchical Collision Detection". A tree never changes, so any number of
 * threads and bodies may share it. docs/dop-trees.md has the layout and the error bounds. */
typedef struct _OrrDopTree OrrDopTree;

/* A tree's triangles, multiplied by @scale and then put at @pose. The scale may be uneven, negative or
 * zero. */
typedef struct
{
  const OrrDopTree *tree;
  OrrPose pose;
  OrrVec scale;
} OrrBody;

/* Two triangles, numbered as they were given. */
typedef struct
{
  guint32 a, b;
} OrrTrianglePair;

/* The paper's measures of a query's work. Queries add to them. */
typedef struct
{
  guint64 aligned_nodes;  /* tests of a node of the first body against one of the second */
  guint64 tumbled_nodes;  /* nodes of the second that were turned into the frame of the first */
  guint64 polygon_checks; /* pairs of triangles that no bound could tell apart */
} OrrDopCounters;

/* Returns FALSE to end the query. */
typedef gboolean (*OrrTrianglePairFunc) (OrrTrianglePair pair, gpointer data);

/* @corners holds x, y and z of three corners for each triangle. Those without area count as segments and
 * points. Fails if there is none, if one is not finite, or if @job, which may be NULL, is cancelled. */
OrrDopTree *orr_dop_tree_new (const float *corners, gsize n_triangles, OrrJob *job, GError **error);
OrrDopTree *orr_dop_tree_ref (OrrDopTree *self);
void orr_dop_tree_unref (OrrDopTree *self);

/* The one tree of a finished mesh, which lives as long as the mesh. The first caller builds it, and those
 * on other threads wait for that or for their own @job to be cancelled. */
const OrrDopTree *orr_mesh_get_dop_tree (const OrrMesh *mesh, OrrJob *job, GError **error);

/* NULL until it is built. It never waits. */
const OrrDopTree *orr_mesh_peek_dop_tree (const OrrMesh *mesh);

guint orr_dop_tree_get_n_triangles (const OrrDopTree *self);
OrrBox orr_dop_tree_get_box (const OrrDopTree *self);
gsize orr_dop_tree_get_n_bytes (const OrrDopTree *self);
void orr_dop_tree_get_triangle (const OrrDopTree *self, guint triangle, OrrVec corners[3]);

/* Level 0 is the one polytope round everything. A branch that ends early shows in all later levels. */
guint orr_dop_tree_get_n_levels (const OrrDopTree *self);

/* Appends to @ends, of OrrVec, the two ends of each edge of the polytopes of @level, in the coordinates of
 * the triangles. Returns how many polytopes that is. */
guint orr_dop_tree_list_edges (const OrrDopTree *self, guint level, GArray *ends);

/* In the world. */
void orr_body_get_triangle (const OrrBody *self, guint triangle, OrrVec corners[3]);

/* Whether the surfaces meet; touching counts. @pair, which gets one that does, and @counters may be NULL.
 * No query allocates, and each gives the same pairs in the same order on every processor. */
gboolean orr_bodies_intersect (const OrrBody *a, const OrrBody *b, OrrTrianglePair *pair,
                               OrrDopCounters *counters);

/* Calls @func, which may be NULL, once for each pair of triangles that meet. Returns how many it got to. */
guint64 orr_bodies_list_pairs (const OrrBody *a, const OrrBody *b, OrrTrianglePairFunc func, gpointer data,
                               OrrDopCounters *counters);

/* The seconds that the paper's chip would take for that many nodes. */
double orr_dop_counters_get_hardware_time (const OrrDopCounters *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDopTree, orr_dop_tree_unref)
