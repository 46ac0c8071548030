#include "collide/orr-dop-private.h"

/* Polytopes as wire frames. An edge is where two of the planes meet, as far as the others leave it. */

/* Each plane is moved out by a different amount of about this share of the polytope's size, so that no three
 * share a line and an edge is listed once. */
#define NUDGE 1e-7

/* Edges below this share of the size are left out. */
#define SHORTEST 1e-4

/* The line of two planes is the sum of @bases, each times its plane's reach, plus any multiple of @along. */
typedef struct
{
  guint rows[2];
  OrrVec bases[2], along;
} Crease;

typedef struct
{
  const OrrDopTree *tree;
  OrrVec directions[ORR_DOP_ROWS];
  Crease creases[ORR_DOP_AXES * (ORR_DOP_ROWS - 2)];
  GArray *ends;
} Lister;

static void
find_creases (Lister *self)
{
  Crease *crease = self->creases;

  for (guint row = 0; row < ORR_DOP_ROWS; row++)
    self->directions[row] = orr_dop_get_direction (row);
  for (guint i = 0; i < ORR_DOP_ROWS; i++)
    for (guint j = i + 1; j < ORR_DOP_ROWS; j++)
      if (j != orr_dop_get_opposite (i))
        {
          OrrVec a = self->directions[i], b = self->directions[j];
          OrrVec along = orr_vec_cross (a, b);
          OrrVec dual = orr_vec_scale (along, 1 / orr_vec_dot (along, along));

          *crease++ = (Crease){ { i, j }, { orr_vec_cross (b, dual), orr_vec_cross (dual, a) }, along };
        }
}

static void
add_edge (const Lister *self, const Crease *crease, const double reach[ORR_DOP_ROWS], double size)
{
  OrrVec point = orr_vec_madd (orr_vec_scale (crease->bases[0], reach[crease->rows[0]]), crease->bases[1],
                               reach[crease->rows[1]]);
  double span[2] = { -INFINITY, INFINITY };

  for (guint row = 0; row < ORR_DOP_ROWS; row++)
    {
      double slope = orr_vec_dot (self->directions[row], crease->along);
      double room = reach[row] - orr_vec_dot (self->directions[row], point);

      if (slope > 0)
        span[1] = MIN (span[1], room / slope);
      else if (slope < 0)
        span[0] = MAX (span[0], room / slope);
      else if (room < 0 && row != crease->rows[0] && row != crease->rows[1])
        return;
      if (span[1] - span[0] <= SHORTEST * size)
        return;
    }
  for (guint i = 0; i < 2; i++)
    {
      OrrVec end =
          orr_vec_madd (self->tree->origin, orr_vec_madd (point, crease->along, span[i]), self->tree->unit);

      g_array_append_val (self->ends, end);
    }
}

static void
add_polytope (const Lister *self, const OrrDopNode *node, guint slot)
{
  double reach[ORR_DOP_ROWS];

  /* Diagonals, which are rounded, move out further, and so leave a box its own twelve edges. */
  for (guint row = 0; row < ORR_DOP_ROWS; row++)
    reach[row] =
        node->reach[row][slot] + NUDGE * node->size[slot] * (1 + sqrt (row) / 16) +
        0x1p-21 *
            (orr_dop_get_norm (self->directions[row]) > 1 ? 1 + orr_dop_get_norm (self->directions[row]) : 0);
  for (guint i = 0; i < G_N_ELEMENTS (self->creases); i++)
    add_edge (self, &self->creases[i], reach, node->size[slot]);
}

static guint
add_level (const Lister *self, const OrrDopNode *node, guint level)
{
  guint count = 0;

  for (guint slot = 0; slot < ORR_DOP_WIDTH && node->children[slot]; slot++)
    if (level == 0 || node->children[slot] & ORR_DOP_LEAF)
      {
        add_polytope (self, node, slot);
        count++;
      }
    else
      count += add_level (self, &self->tree->nodes[node->children[slot]], level - 1);
  return count;
}

guint
orr_dop_tree_list_edges (const OrrDopTree *self, guint level, GArray *ends)
{
  Lister lister = { self, .ends = ends };

  find_creases (&lister);
  return add_level (&lister, self->nodes, level);
}
