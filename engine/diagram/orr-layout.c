#include "diagram/orr-layout.h"

#include "base/orr-array.h"

#include <math.h>

/* The shape that fills a window best, once the camera has shortened depth. */
#define ASPECT 1.6
#define N_SWEEPS 6

/* Under a half, since one line is easier to follow than two that are a little larger. */
#define FOLD_EAGERNESS 0.35

typedef struct
{
  GArray *successors, *neighbors; /* guint */
  guint rank;
  guint finish; /* its place in a depth-first walk, from 1; edges to a later place close a cycle */
  gboolean seen;
  double level; /* where its neighbours want it */
} Vertex;

typedef struct
{
  OrrLayoutBox *boxes;
  Vertex *vertices;
  guint count;
  GArray *order; /* guint: the connected boxes, by finish and later by rank and level */
  GArray *loose; /* guint: the others */
} Layout;

static void
walk (Layout *self, guint start)
{
  g_autoptr (GArray) path =
      orr_array_new (sizeof (OrrLayoutEdge), NULL); /* a vertex and its next successor */

  if (self->vertices[start].seen)
    return;
  self->vertices[start].seen = TRUE;
  g_array_append_vals (path, &(OrrLayoutEdge){ start, 0 }, 1);
  while (path->len > 0)
    {
      OrrLayoutEdge *step = &g_array_index (path, OrrLayoutEdge, path->len - 1);
      Vertex *vertex = &self->vertices[step->from];

      if (step->to == vertex->successors->len)
        {
          vertex->finish = g_array_append_val (self->order, step->from)->len;
          g_array_set_size (path, path->len - 1);
        }
      else
        {
          guint next = g_array_index (vertex->successors, guint, step->to++);

          if (!self->vertices[next].seen)
            g_array_append_vals (path, &(OrrLayoutEdge){ next, 0 }, 1);
          self->vertices[next].seen = TRUE;
        }
    }
}

/* Each box goes one rank after the last that leads to it. */
static void
assign_ranks (Layout *self, const gboolean *sources)
{
  for (guint pass = 0; pass < 3; pass++)
    for (guint i = 0; i < self->count; i++)
      {
        const Vertex *vertex = &self->vertices[i];

        if (pass == 2 ||
            (pass == 0 ? sources && sources[i] : vertex->neighbors->len == vertex->successors->len))
          walk (self, i);
      }
  for (guint i = self->order->len; i-- > 0;)
    {
      const Vertex *vertex = &self->vertices[g_array_index (self->order, guint, i)];

      for (guint s = 0; s < vertex->successors->len; s++)
        {
          Vertex *next = &self->vertices[g_array_index (vertex->successors, guint, s)];

          if (next->finish < vertex->finish)
            next->rank = MAX (next->rank, vertex->rank + 1);
        }
    }
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer data)
{
  const Vertex *a = (const Vertex *) data + *(const guint *) first;
  const Vertex *b = (const Vertex *) data + *(const guint *) second;

  if (a->rank != b->rank)
    return ORR_COMPARE (a->rank, b->rank);
  return a->level != b->level ? ORR_COMPARE (b->level, a->level)
                              : ORR_COMPARE (*(const guint *) first, *(const guint *) second);
}

/* Sets @members in a line from back to front, about y = 0. Returns its width. */
static double
place_column (Layout *self, const guint *members, guint count, double left)
{
  double width = 0;
  double y = 0;

  for (guint i = 0; i < count; i++)
    {
      width = MAX (width, self->boxes[members[i]].width);
      y += self->boxes[members[i]].depth / 2;
    }
  for (guint i = 0; i < count; i++)
    {
      OrrLayoutBox *box = &self->boxes[members[i]];

      box->x = left + width / 2;
      box->y = y - box->depth / 2;
      y -= box->depth;
    }
  return width;
}

/* A rank deeper than @max_depth goes on in another column. Returns the width of them all. */
static double
place_ranks (Layout *self, double max_depth)
{
  const guint *order = (const guint *) self->order->data;
  double left = 0;

  g_array_sort_with_data (self->order, compare_places, self->vertices);
  for (guint start = 0, end = 0; start < self->order->len; start = end)
    {
      double depth = self->boxes[order[end++]].depth;

      while (end < self->order->len && self->vertices[order[end]].rank == self->vertices[order[start]].rank &&
             (depth += self->boxes[order[end]].depth) <= max_depth)
        end++;
      left += place_column (self, order + start, end - start, left);
    }
  return left;
}

static void
pull_to_neighbors (Layout *self)
{
  for (guint i = 0; i < self->count; i++)
    {
      Vertex *vertex = &self->vertices[i];

      vertex->level = self->boxes[i].y / 2;
      for (guint n = 0; n < vertex->neighbors->len; n++)
        vertex->level += self->boxes[g_array_index (vertex->neighbors, guint, n)].y / vertex->neighbors->len;
    }
}

/* A long chain goes on in further bands, back and forth, rather than shrink to a line. */
static void
fold_ranks (Layout *self, double width, double band_depth)
{
  const guint *order = (const guint *) self->order->data;
  double band_width = width / MAX (1, floor (sqrt (width / band_depth / ASPECT) + FOLD_EAGERNESS));
  double band_left = 0;
  double column_x = NAN;
  guint band = 0;

  for (guint i = 0; band_width < width && i < self->order->len; i++)
    {
      OrrLayoutBox *box = &self->boxes[order[i]];

      if (box->x != column_x && box->x - band_left > band_width && i > 0)
        {
          band++;
          band_left = box->x - box->width / 2;
        }
      column_x = box->x;
      box->x = band % 2 ? band_width - (box->x - band_left) : box->x - band_left;
      box->y -= band * band_depth;
    }
}

typedef struct
{
  double left, right, front, back;
} Extent;

static Extent
measure (const Layout *self, const GArray *members)
{
  Extent extent = { INFINITY, -INFINITY, INFINITY, -INFINITY };

  for (guint i = 0; i < (members ? members->len : self->count); i++)
    {
      const OrrLayoutBox *box = &self->boxes[members ? g_array_index (members, guint, i) : i];

      extent =
          (Extent){ MIN (extent.left, box->x - box->width / 2), MAX (extent.right, box->x + box->width / 2),
                    MIN (extent.front, box->y - box->depth / 2), MAX (extent.back, box->y + box->depth / 2) };
    }
  return extent.left <= extent.right ? extent : (Extent){ 0 };
}

/* In rows, in front of what is there. */
static void
place_loose (Layout *self, double area)
{
  Extent taken = measure (self, self->order);
  double row_width = MAX (taken.right - taken.left, sqrt (area * ASPECT));
  double x = 0;
  double row_depth = 0;

  for (guint i = 0; i < self->loose->len; i++)
    {
      OrrLayoutBox *box = &self->boxes[g_array_index (self->loose, guint, i)];

      if (x > 0 && x + box->width / 2 > row_width)
        {
          taken.front -= row_depth;
          x = row_depth = 0;
        }
      box->x = taken.left + x + box->width / 2;
      box->y = taken.front - box->depth / 2;
      x += box->width;
      row_depth = MAX (row_depth, box->depth);
    }
}

static void
place_all (Layout *self)
{
  double area = 0;
  double width = 0;
  Extent ranks;

  for (guint i = 0; i < self->count; i++)
    area += self->boxes[i].width * self->boxes[i].depth;
  for (guint sweep = 0; sweep < N_SWEEPS; sweep++)
    {
      width = place_ranks (self, 2.2 * sqrt (area));
      pull_to_neighbors (self);
    }
  ranks = measure (self, self->order);
  if (width > 0)
    fold_ranks (self, width, ranks.back - ranks.front);
  place_loose (self, area);
}

void
orr_layout_arrange (OrrLayoutBox *boxes, guint n_boxes, const OrrLayoutEdge *edges, guint n_edges,
                    const gboolean *sources, double *width, double *depth)
{
  g_autofree Vertex *vertices = g_new0 (Vertex, n_boxes);
  g_autoptr (GArray) order = orr_array_new (sizeof (guint), NULL);
  g_autoptr (GArray) loose = orr_array_new (sizeof (guint), NULL);
  Layout layout = { boxes, vertices, n_boxes, order, loose };
  Extent whole;

  for (guint i = 0; i < n_boxes; i++)
    vertices[i] = (Vertex){ .successors = orr_array_new (sizeof (guint), NULL),
                            .neighbors = orr_array_new (sizeof (guint), NULL) };
  for (guint i = 0; i < n_edges; i++)
    {
      if (edges[i].from == edges[i].to)
        continue;
      g_array_append_vals (vertices[edges[i].from].successors, &edges[i].to, 1);
      g_array_append_vals (vertices[edges[i].from].neighbors, &edges[i].to, 1);
      g_array_append_vals (vertices[edges[i].to].neighbors, &edges[i].from, 1);
    }
  for (guint i = 0; i < n_boxes; i++)
    if ((vertices[i].seen = vertices[i].neighbors->len == 0 && !(sources && sources[i])))
      g_array_append_val (loose, i);
  assign_ranks (&layout, sources);
  place_all (&layout);

  whole = measure (&layout, NULL);
  *width = whole.right - whole.left;
  *depth = whole.back - whole.front;
  for (guint i = 0; i < n_boxes; i++)
    {
      boxes[i].x -= (whole.left + whole.right) / 2;
      boxes[i].y -= (whole.front + whole.back) / 2;
      g_array_unref (vertices[i].successors);
      g_array_unref (vertices[i].neighbors);
    }
}
