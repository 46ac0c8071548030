#include "base/orr-array.h"
#include "model/orr-tree-edit-private.h"

/* Finding free floor for a new model. It looks at a bounded number of nodes, so that its cost does not grow
 * with the document. */

#define MAX_SIBLINGS 256
#define MAX_NODES 2048

#define GAP 1.0  /* between models, for their labels */
#define RIM 1.5  /* of a platform, around its children */
#define GRID 0.5 /* shifts are multiples of it */

static OrrBox
measure (const OrrTreeEdit *self, const OrrNode *model, guint *budget)
{
  OrrVec half = orr_vec_scale (orr_vec_load (orr_node_get (model, "size")->vector), 0.5);
  OrrBox own = { { -half.x, -half.y, 0 }, { half.x, half.y, 2 * half.z } };
  OrrBox box = ORR_BOX_EMPTY;

  if (model->type == &orr_cell_space_type)
    {
      if (self->measure_space)
        box = self->measure_space (model, self->data);
      return box.min.x <= box.max.x ? box : own;
    }
  for (guint i = orr_node_count_children (model); i-- > 0 && *budget > 0;)
    {
      const OrrNode *child = orr_node_get_child (model, i);

      --*budget;
      if (orr_node_is_model (child))
        orr_box_add_box (&box, orr_placement_get_local (child), measure (self, child, budget));
    }
  if (box.min.x > box.max.x)
    return own;
  if (orr_placement_is_platform (model))
    box = (OrrBox){ orr_vec_sub (box.min, (OrrVec){ RIM, RIM, 0 }),
                    orr_vec_add (box.max, (OrrVec){ RIM, RIM, 0 }) };
  if (orr_node_get (model, "shape")->integer != ORR_SHAPE_NONE)
    orr_box_add_box (&box, ORR_POSE_IDENTITY, own);
  return box;
}

OrrBox
orr_tree_edit_measure (const OrrTreeEdit *self, const OrrNode *model)
{
  guint budget = MAX_NODES;

  return measure (self, model, &budget);
}

static gboolean
is_obstacle (const OrrNode *node)
{
  return node->type == &orr_cell_space_type ||
         (node->type == &orr_model_type &&
          !orr_shape_is_scenery ((OrrShape) orr_node_get (node, "shape")->integer));
}

/* For each sibling, the shifts that would bring @box too near it. */
static GArray *
list_bad_shifts (const OrrTreeEdit *self, const OrrNode *parent, const OrrNode *near, OrrBox box)
{
  GArray *shifts = orr_array_new (sizeof (OrrBox), NULL);
  guint count = orr_node_count_children (parent);
  guint end = near ? MIN (count, MAX (orr_node_get_index (near) + MAX_SIBLINGS / 2, MAX_SIBLINGS)) : count;
  guint budget = MAX_NODES;
  OrrVec gap = { GAP, GAP, 0 };

  for (guint i = end; i-- > end - MIN (end, MAX_SIBLINGS);)
    {
      const OrrNode *sibling = orr_node_get_child (parent, i);
      OrrBox taken = ORR_BOX_EMPTY;

      if (!is_obstacle (sibling))
        continue;
      orr_box_add_box (&taken, orr_placement_get_local (sibling), measure (self, sibling, &budget));
      taken = (OrrBox){ orr_vec_sub (orr_vec_sub (taken.min, gap), box.max),
                        orr_vec_sub (orr_vec_add (taken.max, gap), box.min) };
      g_array_append_val (shifts, taken);
    }
  return shifts;
}

static double
find_exit (double direction, double min, double max)
{
  return direction > 0 ? max : direction < 0 ? -min : INFINITY;
}

/* How many times @direction leads out of them all, or anything above @limit. */
static double
escape (const GArray *boxes, OrrVec direction, double limit)
{
  const double slack = 1e-6;
  double distance = 0;

  for (guint i = 0, n_clear = 0; n_clear < boxes->len && distance <= limit; i = (i + 1) % boxes->len)
    {
      const OrrBox *box = &g_array_index (boxes, OrrBox, i);
      OrrVec at = orr_vec_scale (direction, distance);

      if (at.x <= box->min.x + slack || at.x >= box->max.x - slack || at.y <= box->min.y + slack ||
          at.y >= box->max.y - slack)
        n_clear++;
      else
        {
          double exit = MIN (find_exit (direction.x, box->min.x, box->max.x),
                             find_exit (direction.y, box->min.y, box->max.y));

          distance = MAX (ceil ((exit - slack) / GRID) * GRID, distance + GRID);
          n_clear = 1;
        }
    }
  return distance;
}

OrrVec
orr_tree_edit_find_room (const OrrTreeEdit *self, const OrrNode *parent, const OrrNode *near, OrrBox box)
{
  /* Models read from left to right, so the other directions have to be clearly nearer. */
  static const struct
  {
    OrrVec direction;
    double cost;
  } ways[] = { { { 1, 0 }, 1 },   { { 0, -1 }, 3.5 }, { { 1, -1 }, 3.6 }, { { -1, 0 }, 3.7 },
               { { 0, 1 }, 3.8 }, { { -1, -1 }, 4 },  { { 1, 1 }, 4 },    { { -1, 1 }, 4 } };
  g_autoptr (GArray) bad = list_bad_shifts (self, parent, near, box);
  double least = INFINITY;
  OrrVec shift = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      double distance = escape (bad, ways[i].direction, least / ways[i].cost);

      if (distance * ways[i].cost < least)
        {
          least = distance * ways[i].cost;
          shift = orr_vec_scale (ways[i].direction, distance);
        }
    }
  return shift;
}
