#include "diagram/orr-grid-layout.h"

#include <string.h>

/* Simulated annealing from a fixed seed. A move swaps what is at two points of the grid, and only the terms
 * of the cost that those take part in are worked out again. */

#define LIMIT ORR_GRID_LAYOUT_LIMIT
#define ASPECT 1.9 /* of the pane that it is usually seen in */
/* How much wider than high a step usually is. The real one would move the boxes about whenever a label
 * changes. */
#define STRETCH 2.5

#define MOVES_PER_BOX 400
#define MAX_WORK 1500000

/* Machines of this many states can freeze in a poor shape, and are cheap to try again. */
#define FEWEST_RETRIED 5
#define MOST_RETRIED 10
#define N_RETRIES 3

#define COST_OF_CROSSING 2.5
#define COST_OF_PIERCING 5

typedef struct
{
  int x, y;
} Point;

typedef struct
{
  guint n_boxes, n_links;
  Point points[LIMIT];
  OrrLayoutEdge links[LIMIT * (LIMIT - 1) / 2]; /* each pair once */
  const gboolean *firsts;

} Search;

static int
get_side (Point a, Point b, Point c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static gboolean
pierces (Point a, Point b, Point box)
{
  int side = get_side (a, b, box);

  return (box.x - a.x) * (b.x - box.x) >= 0 && (box.y - a.y) * (b.y - box.y) >= 0 &&
         3 * ABS (side) <= ABS (b.x - a.x) + ABS (b.y - a.y);
}

static gboolean
touches (OrrLayoutEdge link, guint32 boxes)
{
  return ((boxes >> link.from | boxes >> link.to) & 1) != 0;
}

static double
rate_link (const Search *self, guint index, guint32 moved)
{
  OrrLayoutEdge link = self->links[index];
  Point a = self->points[link.from], b = self->points[link.to];
  gboolean has_moved = touches (link, moved);
  double cost = 0;

  for (guint i = 0; i < self->n_boxes; i++)
    if ((has_moved || moved >> i & 1) && i != link.from && i != link.to && pierces (a, b, self->points[i]))
      cost += COST_OF_PIERCING;
  if (!has_moved)
    return cost;
  for (guint i = 0; i < self->n_links; i++)
    {
      Point c = self->points[self->links[i].from], d = self->points[self->links[i].to];

      if (get_side (a, b, c) * get_side (a, b, d) < 0 && get_side (c, d, a) * get_side (c, d, b) < 0)
        cost += touches (self->links[i], moved) ? COST_OF_CROSSING / 2 : COST_OF_CROSSING;
    }

  /* Reading order breaks ties. */
  return cost + sqrt ((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)) + (b.x <= a.x) * 0.08 +
         (b.y < a.y) * 0.03;
}

/* The terms that depend on where the boxes in the bit set @moved are. */
static double
rate (const Search *self, guint32 moved)
{
  Point low = self->points[0], high = low;
  double cost = 0;

  for (guint i = 0; i < self->n_boxes; i++)
    {
      low = (Point){ MIN (low.x, self->points[i].x), MIN (low.y, self->points[i].y) };
      high = (Point){ MAX (high.x, self->points[i].x), MAX (high.y, self->points[i].y) };
    }
  for (guint i = 0; i < self->n_boxes; i++)
    cost += (self->firsts[i] ? 0.3 : 0.02) * (self->points[i].x - low.x + 0.8 * (self->points[i].y - low.y));
  for (guint i = 0; i < self->n_links; i++)
    cost += rate_link (self, i, moved);
  return cost + 1.5 * fmax ((high.x - low.x + 0.5) * STRETCH / ASPECT, high.y - low.y + 0.5);
}

static void
try_move (Search *self, guint box, Point to, double allowance)
{
  Point from = self->points[box];
  guint other = box;
  guint32 moved;
  double before;

  for (guint i = 0; i < self->n_boxes; i++)
    if (self->points[i].x == to.x && self->points[i].y == to.y)
      other = i;
  moved = 1u << box | 1u << other;
  before = rate (self, moved);
  self->points[other] = from;
  self->points[box] = to;
  if (rate (self, moved) > before + allowance)
    {
      self->points[other] = to;
      self->points[box] = from;
    }
}

static void
add_links (Search *self, const OrrLayoutEdge *edges, guint n_edges)
{
  guint32 linked[LIMIT] = { 0 };

  for (guint i = 0; i < n_edges; i++)
    if (edges[i].from != edges[i].to && !(linked[edges[i].from] >> edges[i].to & 1))
      {
        linked[edges[i].from] |= 1u << edges[i].to;
        linked[edges[i].to] |= 1u << edges[i].from;
        self->links[self->n_links++] = edges[i];
      }
}

static void
anneal (Search *self, GRand *random)
{
  int side = (int) ceil (sqrt (self->n_boxes)) + 1;
  guint n_moves = MIN (MOVES_PER_BOX * self->n_boxes,
                       MAX_WORK / (1 + self->n_links * (self->n_boxes + 8 * self->n_links / self->n_boxes)));

  for (guint i = 0; i < self->n_boxes; i++)
    self->points[i] = (Point){ (int) i % (side - 1), (int) i / (side - 1) };
  for (guint i = 0; i < n_moves; i++)
    {
      double coolness = fmax (0, 1 - 1.1 * i / n_moves);
      guint box = (guint) g_rand_int_range (random, 0, (int) self->n_boxes);
      Point to;

      to.x = g_rand_int_range (random, 0, side);
      to.y = g_rand_int_range (random, 0, side);
      try_move (self, box, to, -1.5 * coolness * coolness * log (1 - g_rand_double (random)));
    }
}

void
orr_grid_layout_arrange (OrrSpot *places, guint n_boxes, const OrrLayoutEdge *edges, guint n_edges,
                         const gboolean *firsts)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Search search = { .n_boxes = n_boxes, .firsts = firsts };

  g_return_if_fail (n_boxes > 0 && n_boxes <= LIMIT);
  add_links (&search, edges, n_edges);
  anneal (&search, random);
  for (guint i = 0; n_boxes >= FEWEST_RETRIED && n_boxes <= MOST_RETRIED && i < N_RETRIES; i++)
    {
      Search other = search;

      anneal (&other, random);
      if (rate (&other, G_MAXUINT32) < rate (&search, G_MAXUINT32))
        search = other;
    }
  for (guint i = 0; i < n_boxes; i++)
    places[i] = (OrrSpot){ search.points[i].x, search.points[i].y };
}
