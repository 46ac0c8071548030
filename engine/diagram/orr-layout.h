#pragma once

#include <glib.h>

typedef struct
{
  double width, depth; /* with any room that it wants around it */
  double x, y;         /* of its middle; y grows away from the viewer */
} OrrLayoutBox;

typedef struct
{
  guint from, to;
} OrrLayoutEdge;

/* Places @boxes about the origin so that none overlap, and gives the size of the whole. Edges lead from left
 * to right where cycles allow, with few crossings (Sugiyama's layers); boxes that no edge touches are packed
 * in rows. Boxes earlier in the array, and those marked in @sources, which may be NULL, start the cycles. */
void orr_layout_arrange (OrrLayoutBox *boxes, guint n_boxes, const OrrLayoutEdge *edges, guint n_edges,
                         const gboolean *sources, double *width, double *depth);
