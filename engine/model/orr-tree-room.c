#include "base/orr-array.h"
#include "model/orr-land.h"
#include "model/orr-parameters.h"
#include "model/orr-tree-edit-private.h"

/* Finding free floor for a new model. It looks at a bounded number of nodes, so that its cost does not grow
 * with the document. */

#define MAX_SIBLINGS 256
#define MAX_NODES 2048

#define GAP 1.0  /* between models, for their labels */
#define RIM 1.5  /* of a platform, around its children */
#define GRID 0.5 /* shifts are multiples of it */

static OrrBox
measure (const OrrTreeEdit *self, const OrrNode *node, guint *budget)
{
  const OrrNode *model = orr_component_get_body (self->document, node);
  OrrVec half = orr_vec_scale (orr_placement_get_size (model), 0.5);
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
      if (orr_node_is_model (child) && !orr_component_is_definition (child))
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
         (node->type == &orr_model_type && !orr_component_is_definition (node) && !orr_node_is_land (node) &&
          !orr_shape_is_scenery ((OrrShape) orr_node_get (node, "shape")->integer));
}

typedef struct
{
  const OrrTreeEdit *edit;
  OrrBox box;
  gboolean enters_groups; /* and the platforms that the box is on, to go among what they hold */
  guint budget;
  GArray *bad; /* OrrBox: for each model, the shifts that would bring the box too near it */
} Survey;

/* @frame is that of the children of @parent, in the frame of the box. */
static void
survey (Survey *self, const OrrNode *parent, OrrPose frame, const OrrNode *near)
{
  guint count = orr_node_count_children (parent);
  guint end = near ? MIN (count, MAX (orr_node_get_index (near) + MAX_SIBLINGS / 2, MAX_SIBLINGS)) : count;
  OrrVec gap = { GAP, GAP, 0 };

  for (guint i = end; i-- > end - MIN (end, MAX_SIBLINGS) && self->bad->len < MAX_SIBLINGS;)
    {
      const OrrNode *sibling = orr_node_get_child (parent, i);
      OrrBox taken = ORR_BOX_EMPTY;
      OrrPose pose, top;

      if (!is_obstacle (sibling))
        continue;
      pose = orr_pose_compose (frame, orr_placement_get_local (sibling));
      top = orr_pose_compose (pose, (OrrPose){ { 0, 0, ORR_PLATFORM_HEIGHT }, ORR_QUAT_IDENTITY });
      if (self->enters_groups && self->budget > 0 && sibling->type == &orr_model_type &&
          orr_node_holds_models (sibling) &&
          (orr_placement_is_platform (sibling) ? fabs (self->box.min.z - top.position.z) < 1e-3
                                               : orr_node_get (sibling, "shape")->integer == ORR_SHAPE_NONE))
        {
          self->budget -= MIN (self->budget, MIN (orr_node_count_children (sibling), MAX_SIBLINGS));
          survey (self, sibling, orr_placement_is_platform (sibling) ? top : pose, NULL);
          continue;
        }
      orr_box_add_box (&taken, pose, measure (self->edit, sibling, &self->budget));
      taken = (OrrBox){ orr_vec_sub (orr_vec_sub (taken.min, gap), self->box.max),
                        orr_vec_sub (orr_vec_add (taken.max, gap), self->box.min) };
      g_array_append_val (self->bad, taken);
    }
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

static OrrVec
find_shift (const OrrTreeEdit *self, const OrrNode *parent, const OrrNode *near, OrrBox box,
            gboolean enters_groups)
{
  /* Models read from left to right, so the other directions have to be clearly nearer. */
  static const struct
  {
    OrrVec direction;
    double cost;
  } ways[] = { { { 1, 0 }, 1 },   { { 0, -1 }, 3.5 }, { { 1, -1 }, 3.6 }, { { -1, 0 }, 3.7 },
               { { 0, 1 }, 3.8 }, { { -1, -1 }, 4 },  { { 1, 1 }, 4 },    { { -1, 1 }, 4 } };
  g_autoptr (GArray) bad = orr_array_new (sizeof (OrrBox), NULL);
  double least = INFINITY;
  OrrVec shift = { 0 };

  survey (&(Survey){ self, box, enters_groups, MAX_NODES, bad }, parent, ORR_POSE_IDENTITY, near);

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

OrrVec
orr_tree_edit_find_room (const OrrTreeEdit *self, const OrrNode *parent, const OrrNode *near, OrrBox box)
{
  return find_shift (self, parent, near, box, FALSE);
}

OrrVec
orr_tree_edit_put_on_terrain (const OrrTreeEdit *self, const OrrNode *parent, OrrVec position,
                              double otherwise)
{
  OrrPose frame = orr_placement_get_frame (parent);
  OrrVec point = orr_pose_apply (frame, position);

  point.z = self->measure_terrain && !orr_placement_is_platform (parent)
                ? self->measure_terrain (point, self->data)
                : NAN;
  return isnan (point.z) ? (OrrVec){ position.x, position.y, otherwise }
                         : orr_pose_apply (orr_pose_invert (frame), point);
}

OrrVec
orr_tree_edit_find_place (const OrrTreeEdit *self, const OrrNode *parent, OrrShape shape, OrrBox box,
                          OrrVec point)
{
  OrrVec at = { round (point.x / GRID) * GRID, round (point.y / GRID) * GRID, point.z };
  gboolean is_on_terrain = !isnan (orr_tree_edit_put_on_terrain (self, parent, point, NAN).z);

  if (orr_shape_is_scenery (shape))
    return (OrrVec){ at.x, at.y, is_on_terrain ? 0 : at.z };
  box = (OrrBox){ orr_vec_add (box.min, at), orr_vec_add (box.max, at) };
  at = orr_vec_add (at, find_shift (self, parent, NULL, box, TRUE));
  return orr_tree_edit_put_on_terrain (self, parent, at, is_on_terrain ? 0 : at.z);
}
