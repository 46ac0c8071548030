#include "scene/orr-depth-order.h"

#include "base/orr-sort.h"

/* The distance of their middles orders shapes of one size, such as cells. It fails for a small one on or in a
 * large one, so pairs with a large one are judged by the plane that parts their boxes, and whatever must come
 * first is pulled ahead. In a small scene, all count as large. */

#define MAX_LARGE 128
#define MIN_LARGE 4
#define MAX_PAIRS 250000

typedef struct
{
  OrrVec middle; /* from the eye */
  OrrVec axes[3];
  double half[3];
  double distance, radius;
  gboolean is_large;
  OrrFaces visited;
} Body;

typedef struct
{
  const OrrPane *panes;
  Body *bodies; /* for each of those, from the farthest */
  guint n_bodies;
  guint large[MAX_LARGE];
  guint n_large;
  GArray *sorted;
} Sorter;

typedef enum
{
  UNRELATED,
  BEHIND,
  IN_FRONT,
  INSIDE,
  AROUND
} Relation;

static Body
make_body (const OrrInstance *instance, OrrVec eye)
{
  OrrQuat turn = orr_instance_get_pose (instance).rotation;
  OrrVec middle = orr_vec_sub (instance->position, eye);

  return (Body){ middle,
                 { orr_quat_apply (turn, (OrrVec){ 1, 0, 0 }), orr_quat_apply (turn, (OrrVec){ 0, 1, 0 }),
                   orr_quat_apply (turn, (OrrVec){ 0, 0, 1 }) },
                 { instance->size[0] / 2, instance->size[1] / 2, instance->size[2] / 2 },
                 orr_vec_length (middle),
                 orr_instance_get_radius (instance) };
}

static double
measure_reach (const Body *body, OrrVec axis)
{
  return body->half[0] * fabs (orr_vec_dot (body->axes[0], axis)) +
         body->half[1] * fabs (orr_vec_dot (body->axes[1], axis)) +
         body->half[2] * fabs (orr_vec_dot (body->axes[2], axis));
}

/* By the cones about their spheres. */
static gboolean
may_overlap (const Body *a, const Body *b)
{
  OrrVec apart =
      orr_vec_sub (orr_vec_scale (a->middle, 1 / a->distance), orr_vec_scale (b->middle, 1 / b->distance));
  double spread = 1.2 * (a->radius / a->distance + b->radius / b->distance);

  return !(spread < 1) || orr_vec_dot (apart, apart) < spread * spread;
}

static gboolean
holds (const Body *outer, const Body *inner)
{
  OrrVec offset = orr_vec_sub (inner->middle, outer->middle);

  for (guint i = 0; i < 3; i++)
    if (fabs (orr_vec_dot (offset, outer->axes[i])) + measure_reach (inner, outer->axes[i]) >
        outer->half[i] * 1.01)
      return FALSE;
  return inner->radius < outer->radius;
}

/* Where @b is, as seen from the eye, next to @a. Boxes that cut each other are parted where they do so least.
 */
static Relation
relate (const Body *a, const Body *b)
{
  double touching = -1e-4 * fmin (a->radius, b->radius);
  double widest = -INFINITY;
  Relation relation = UNRELATED;

  if (!may_overlap (a, b))
    return UNRELATED;
  if (a->radius > b->radius ? holds (a, b) : holds (b, a))
    return a->radius > b->radius ? INSIDE : AROUND;
  for (guint i = 0; i < 6; i++)
    {
      OrrVec axis = i < 3 ? a->axes[i] : b->axes[i - 3];
      double side = orr_vec_dot (orr_vec_sub (b->middle, a->middle), axis) < 0 ? -1 : 1;
      double end_of_a = side * orr_vec_dot (a->middle, axis) + measure_reach (a, axis);
      double start_of_b = side * orr_vec_dot (b->middle, axis) - measure_reach (b, axis);
      double gap = start_of_b - end_of_a;
      Relation verdict = end_of_a + start_of_b > 0 ? BEHIND : IN_FRONT;

      /* No ray meets both if the eye is in a gap between them, or if two gaps disagree. */
      if ((end_of_a < 0 && start_of_b > 0) || (fmin (gap, widest) > touching && verdict != relation))
        return UNRELATED;
      if (gap > widest)
        {
          widest = gap;
          relation = verdict;
        }
    }
  return relation;
}

static void
emit (Sorter *self, guint index, OrrFaces faces)
{
  OrrPane pane = { self->panes[index].instance, self->panes[index].mesh, faces };
  OrrPane *last =
      self->sorted->len > 0 ? &g_array_index (self->sorted, OrrPane, self->sorted->len - 1) : NULL;

  if (last && last->instance == pane.instance)
    last->faces |= faces;
  else
    g_array_append_val (self->sorted, pane);
}

/* Emits one side of a body, after all that shows through it. */
static void
visit (Sorter *self, guint index, OrrFaces faces)
{
  Body *body = &self->bodies[index];

  if (body->visited & faces)
    return;
  body->visited |= faces;
  if (faces == ORR_FACES_FRONT)
    visit (self, index, ORR_FACES_BACK);
  for (guint i = 0; i < (body->is_large ? self->n_bodies : self->n_large); i++)
    {
      guint other = body->is_large ? i : self->large[i];
      Relation relation = other == index || self->bodies[other].visited == ORR_FACES_ALL
                              ? UNRELATED
                              : relate (body, &self->bodies[other]);

      if (relation == (faces == ORR_FACES_BACK ? BEHIND : INSIDE))
        visit (self, other, ORR_FACES_FRONT);
      else if (relation == AROUND)
        visit (self, other, ORR_FACES_BACK);
    }
  emit (self, index, faces);
}

static void
choose_large (Sorter *self)
{
  guint count = self->n_bodies;
  g_autofree OrrSortKey *keys = g_new (OrrSortKey, count);
  guint most = MIN (count, CLAMP (MAX_PAIRS / count, MIN_LARGE, MAX_LARGE));
  double least;

  for (guint i = 0; i < count; i++)
    keys[i] =
        (OrrSortKey){ orr_sort_key_from_float ((float) -orr_instance_get_radius (self->panes[i].instance)),
                      i };
  orr_sort_keys (keys, count);
  least = count <= MAX_LARGE ? 0 : 2 * orr_instance_get_radius (self->panes[keys[count / 2].index].instance);
  while (self->n_large < most &&
         orr_instance_get_radius (self->panes[keys[self->n_large].index].instance) >= least)
    {
      self->large[self->n_large] = keys[self->n_large].index;
      self->n_large++;
    }
}

/* A new array, from the farthest middle to the nearest. */
static OrrPane *
sort_by_distance (const OrrPane *panes, guint count, OrrVec eye)
{
  g_autofree OrrSortKey *keys = g_new (OrrSortKey, count);
  OrrPane *sorted = g_new (OrrPane, count);
  double base = orr_vec_length (orr_vec_sub (panes->instance->position, eye)); /* the eye may be very far */

  for (guint i = 0; i < count; i++)
    keys[i] =
        (OrrSortKey){ orr_sort_key_from_float (
                          (float) (base - orr_vec_length (orr_vec_sub (panes[i].instance->position, eye)))),
                      i };
  orr_sort_keys (keys, count);
  for (guint i = 0; i < count; i++)
    sorted[i] = panes[keys[i].index];
  return sorted;
}

void
orr_depth_order_sort (GArray *panes, OrrVec eye)
{
  g_autofree OrrPane *by_distance = NULL;
  g_autofree Body *bodies = NULL;
  Sorter sorter = { .n_bodies = panes->len, .sorted = panes };

  if (panes->len < 2)
    return;
  sorter.panes = by_distance = sort_by_distance ((const OrrPane *) panes->data, panes->len, eye);
  choose_large (&sorter);
  g_array_set_size (panes, 0);
  if (sorter.n_large == 0)
    {
      g_array_append_vals (panes, by_distance, sorter.n_bodies);
      return;
    }
  sorter.bodies = bodies = g_new (Body, sorter.n_bodies);
  for (guint i = 0; i < sorter.n_bodies; i++)
    bodies[i] = make_body (by_distance[i].instance, eye);
  for (guint i = 0; i < sorter.n_large; i++)
    bodies[sorter.large[i]].is_large = TRUE;
  for (guint i = 0; i < sorter.n_bodies; i++)
    visit (&sorter, i, ORR_FACES_FRONT);
}
