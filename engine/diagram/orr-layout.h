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
 * to right where cycles allow, with few crossings (Sugiyama's layers); boxes that nothing leads to or from
 * are packed in rows. @sources, which may be NULL, marks those that are fed from outside: they start on the
 * left, and cycles start with them. */
void orr_layout_arrange (OrrLayoutBox *boxes, guint n_boxes, const OrrLayoutEdge *edges, guint n_edges,
                         const gboolean *sources, double *width, double *depth);
