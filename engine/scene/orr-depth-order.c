#include "scene/orr-depth-order.h"

#include "base/orr-sort.h"
#include "geometry/orr-octree.h"

/* The distance of their middles orders shapes of one size, such as cells. It fails for a small one on or in a
 * large one, so pairs with a large one are judged by the plane that parts their boxes, and whatever must come
 * first is pulled ahead. An octree of where they appear finds the pairs that matter. In a small scene, all
 * count as large. */

#define SMALL_SCENE 128

/* The largest few are each compared with all, which is quicker than building the octree. The others take
 * their turns while these limits last. */
#define FEW_LARGE 4
#define MAX_LARGE 4096
#define MAX_PAIRS 40000
#define TESTS_PER_PAIR 16

typedef struct
{
  OrrVec middle; /* from the eye */
  OrrVec axes[3];
  double half[3];
  double radius;
  OrrVec direction;
  double spread;      /* a little more than the sine of the cone about its sphere */
  gboolean is_judged; /* against all others */
  guint first_link;
  OrrFaces visited;
} Body;

typedef struct
{
  const OrrPane *panes;
  Body *bodies; /* for each of those, from the farthest */
  guint n_bodies;
  OrrOctree *sky;
  OrrCatch found;
  GArray *links; /* OrrSortKey: a body, and another times N_RELATIONS plus where that is next to it */
  GArray *sorted;
} Sorter;

typedef enum
{
  UNRELATED,
  BEHIND,
  IN_FRONT,
  INSIDE,
  AROUND,
  N_RELATIONS
} Relation;

static Body
make_body (const OrrInstance *instance, OrrVec eye)
{
  OrrQuat turn = orr_instance_get_pose (instance).rotation;
  OrrVec middle = orr_vec_sub (instance->position, eye);
  double radius = orr_instance_get_radius (instance), distance = orr_vec_length (middle);

  return (
      Body){ middle,
             { orr_quat_apply (turn, (OrrVec){ 1, 0, 0 }), orr_quat_apply (turn, (OrrVec){ 0, 1, 0 }),
               orr_quat_apply (turn, (OrrVec){ 0, 0, 1 }) },
             { fabsf (instance->size[0]) / 2, fabsf (instance->size[1]) / 2, fabsf (instance->size[2]) / 2 },
             radius,
             orr_vec_scale (middle, 1 / distance),
             1.2 * radius / distance };
}

static double
measure_reach (const Body *body, OrrVec axis)
{
  return body->half[0] * fabs (orr_vec_dot (body->axes[0], axis)) +
         body->half[1] * fabs (orr_vec_dot (body->axes[1], axis)) +
         body->half[2] * fabs (orr_vec_dot (body->axes[2], axis));
}

static gboolean
may_overlap (const Body *a, const Body *b)
{
  OrrVec apart = orr_vec_sub (a->direction, b->direction);
  double spread = a->spread + b->spread;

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
  double touching = -1e-4 * MIN (a->radius, b->radius);
  double widest = -INFINITY;
  Relation relation = UNRELATED;

  if (!may_overlap (a, b) || (a->radius == b->radius && orr_vec_equal (a->middle, b->middle)))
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
      if ((end_of_a < 0 && start_of_b > 0) || (MIN (gap, widest) > touching && verdict != relation))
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
  for (guint i = body->first_link;
       i < self->links->len && g_array_index (self->links, OrrSortKey, i).key == index; i++)
    {
      guint other = g_array_index (self->links, OrrSortKey, i).index / N_RELATIONS;
      Relation relation = g_array_index (self->links, OrrSortKey, i).index % N_RELATIONS;

      if (relation == (faces == ORR_FACES_BACK ? BEHIND : INSIDE))
        visit (self, other, ORR_FACES_FRONT);
      else if (relation == AROUND)
        visit (self, other, ORR_FACES_BACK);
    }
  emit (self, index, faces);
}

/* It is noted the wrong way round, to be sorted by the other first. */
static void
add_link (Sorter *self, guint index, guint other, Relation relation)
{
  if (relation != UNRELATED && relation != IN_FRONT)
    g_array_append_vals (self->links, &(OrrSortKey){ other * N_RELATIONS + relation, index }, 1);
}

static void
judge (Sorter *self, guint index, guint other)
{
  static const Relation opposites[] = { UNRELATED, IN_FRONT, BEHIND, AROUND, INSIDE };
  Relation relation =
      self->bodies[other].is_judged ? UNRELATED : relate (&self->bodies[index], &self->bodies[other]);

  add_link (self, index, other, relation);
  add_link (self, other, index, opposites[relation]);
}

/* Around its cone, where that meets a sphere about the eye. It is measured from the farthest body, so that
 * floats tell directions apart however far the eye is. */
static OrrBox
locate_in_sky (const Sorter *self, const Body *body)
{
  double radius = orr_vec_length (self->bodies->middle);
  OrrVec middle = orr_vec_sub (orr_vec_scale (body->direction, radius), self->bodies->middle);

  if (!(body->spread < 0.5))
    return ORR_BOX_EVERYWHERE;
  return (OrrBox){ orr_vec_madd (middle, (OrrVec){ 1, 1, 1 }, -radius * body->spread),
                   orr_vec_madd (middle, (OrrVec){ 1, 1, 1 }, radius * body->spread) };
}

/* Returns what that cost, in pairs. */
static guint
judge_neighbors (Sorter *self, guint index)
{
  OrrBox place = locate_in_sky (self, &self->bodies[index]);
  OrrFrustum around = isfinite (place.min.x) ? orr_frustum_from_box (place) : (OrrFrustum){ 0 };

  if (!self->sky)
    {
      self->sky = orr_octree_new ();
      for (guint i = 0; i < self->n_bodies; i++)
        if (!self->bodies[i].is_judged)
          orr_octree_set (self->sky, i, locate_in_sky (self, &self->bodies[i]));
    }
  orr_octree_set (self->sky, index, ORR_BOX_EMPTY);
  orr_octree_cull (self->sky, &around, &self->found);
  for (guint i = 0; i < self->found.n_hauls; i++)
    for (guint j = 0; j < self->found.hauls[i].count; j++)
      judge (self, index, self->found.hauls[i].items[j]);
  return self->found.n_items + self->found.n_tests / TESTS_PER_PAIR;
}

static void
find_links (Sorter *self, const OrrSortKey *large, guint n_large)
{
  OrrSortKey *links;

  for (guint i = 0, n_pairs = 0; i < n_large && n_pairs < MAX_PAIRS; i++)
    {
      self->bodies[large[i].index].is_judged = TRUE;
      if (i >= FEW_LARGE)
        n_pairs += judge_neighbors (self, large[i].index);
      for (guint other = 0; i < FEW_LARGE && other < self->n_bodies; other++)
        judge (self, large[i].index, other);
    }
  if (self->links->len == 0)
    return;
  links = (OrrSortKey *) self->links->data;
  orr_sort_keys (links, self->links->len);
  for (guint i = 0; i < self->links->len; i++)
    links[i] = (OrrSortKey){ links[i].index, links[i].key };
  orr_sort_keys (links, self->links->len);
  for (guint i = self->links->len; i-- > 0;)
    self->bodies[links[i].key].first_link = i;
}

/* Sorts @keys from the largest, and returns how many are large next to the smallest tenth. */
static guint
choose_large (const OrrPane *panes, guint count, OrrSortKey *keys)
{
  guint n_large = 0;
  double least;

  for (guint i = 0; i < count; i++)
    keys[i] =
        (OrrSortKey){ orr_sort_key_from_float ((float) -orr_instance_get_radius (panes[i].instance)), i };
  orr_sort_keys (keys, count);
  if (count <= SMALL_SCENE)
    return count;
  least = 2 * orr_instance_get_radius (panes[keys[count - count / 10].index].instance);
  while (n_large < MIN (count, MAX_LARGE) &&
         orr_instance_get_radius (panes[keys[n_large].index].instance) >= least)
    n_large++;
  return n_large;
}

/* A new array, from the farthest middle to the nearest and then by actor. The eye may be very far, so every
 * bit of the distance counts. */
static OrrPane *
sort_by_distance (const OrrPane *panes, guint count, OrrVec eye)
{
  g_autofree OrrSortKey *keys = g_new (OrrSortKey, count);
  g_autofree guint64 *bits = g_new (guint64, count);
  OrrPane *sorted = g_new (OrrPane, count);

  for (guint i = 0; i < count; i++)
    {
      double distance = orr_vec_length (orr_vec_sub (panes[i].instance->position, eye));

      memcpy (&bits[i], &distance, sizeof distance);
      keys[i] = (OrrSortKey){ panes[i].instance->actor, i };
    }
  orr_sort_keys (keys, count);
  for (guint shift = 0; shift < 64; shift += 32)
    {
      for (guint i = 0; i < count; i++)
        keys[i].key = (guint32) (~bits[keys[i].index] >> shift);
      orr_sort_keys (keys, count);
    }
  for (guint i = 0; i < count; i++)
    sorted[i] = panes[keys[i].index];
  return sorted;
}

static void
untangle (Sorter *self, OrrVec eye, const OrrSortKey *large, guint n_large)
{
  self->bodies = g_new (Body, self->n_bodies);
  self->links = g_array_new (FALSE, FALSE, sizeof (OrrSortKey));
  for (guint i = 0; i < self->n_bodies; i++)
    self->bodies[i] = make_body (self->panes[i].instance, eye);
  find_links (self, large, n_large);
  for (guint i = 0; i < self->n_bodies; i++)
    visit (self, i, ORR_FACES_FRONT);
  g_clear_pointer (&self->sky, orr_octree_free);
  orr_catch_clear (&self->found);
  g_array_unref (self->links);
  g_free (self->bodies);
}

void
orr_depth_order_sort (GArray *panes, OrrVec eye)
{
  g_autofree OrrPane *by_distance = NULL;
  g_autofree OrrSortKey *by_size = NULL;
  guint count = panes->len, n_large;

  if (count < 2)
    return;
  by_distance = sort_by_distance ((const OrrPane *) panes->data, count, eye);
  by_size = g_new (OrrSortKey, count);
  n_large = choose_large (by_distance, count, by_size);
  g_array_set_size (panes, 0);
  if (n_large == 0)
    g_array_append_vals (panes, by_distance, count);
  else
    untangle (&(Sorter){ .panes = by_distance, .n_bodies = count, .sorted = panes }, eye, by_size, n_large);
}
