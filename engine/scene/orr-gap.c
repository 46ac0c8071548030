#include "scene/orr-gap.h"

#include "base/orr-array.h"
#include "collide/orr-proximity.h"
#include "scene/orr-encounter.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const OrrPlacedShape *shape;
  OrrBox box;
} Member;

/* Some of the shapes of one model. */
typedef struct
{
  Member *members;
  guint count;
  OrrBox box;
} Bunch;

static Bunch
make_bunch (Member *members, guint count)
{
  Bunch self = { members, count, ORR_BOX_EMPTY };

  for (guint i = 0; i < count; i++)
    self.box = orr_box_unite (self.box, members[i].box);
  return self;
}

static double
measure_between (OrrBox a, OrrBox b)
{
  return orr_vec_length ((OrrVec){ fmax (fmax (a.min.x - b.max.x, b.min.x - a.max.x), 0),
                                   fmax (fmax (a.min.y - b.max.y, b.min.y - a.max.y), 0),
                                   fmax (fmax (a.min.z - b.max.z, b.min.z - a.max.z), 0) });
}

/* Across the middle of its longest side, or by number if that parts too few. */
static void
halve (Bunch self, Bunch halves[2])
{
  OrrVec size = orr_box_get_size (self.box), middle = orr_box_get_center (self.box);
  OrrVec axis = size.x >= MAX (size.y, size.z) ? (OrrVec){ 1, 0, 0 }
                : size.y >= size.z             ? (OrrVec){ 0, 1, 0 }
                                               : (OrrVec){ 0, 0, 1 };
  guint n_low = 0;

  for (guint i = 0; i < self.count; i++)
    if (orr_vec_dot (orr_vec_sub (orr_box_get_center (self.members[i].box), middle), axis) < 0)
      {
        Member low = self.members[i];

        self.members[i] = self.members[n_low];
        self.members[n_low++] = low;
      }
  if (MIN (n_low, self.count - n_low) <= self.count / 16)
    n_low = self.count / 2;
  halves[0] = make_bunch (self.members, n_low);
  halves[1] = make_bunch (self.members + n_low, self.count - n_low);
}

static void
try_shapes (const OrrPlacedShape *a, const OrrPlacedShape *b, OrrGap *best)
{
  OrrProximity found;

  if (orr_solid_measure (&a->solid, &b->solid, best->distance, &found) && found.distance < best->distance)
    *best = (OrrGap){ found.distance, { found.points[0], found.points[1] }, { a->actor, b->actor } };
}

/* The nearer half goes first, and then often rules out the other. */
static void
search (Bunch a, Bunch b, OrrGap *best)
{
  gboolean halves_a = a.count > b.count;
  OrrBox other = halves_a ? b.box : a.box;
  Bunch halves[2];
  guint nearer;

  if (measure_between (a.box, b.box) >= best->distance)
    return;
  if (a.count == 1 && b.count == 1)
    {
      try_shapes (a.members->shape, b.members->shape, best);
      return;
    }
  halve (halves_a ? a : b, halves);
  nearer = measure_between (halves[1].box, other) < measure_between (halves[0].box, other);
  for (guint i = 0; i < 2; i++)
    search (halves_a ? halves[i ^ nearer] : a, halves_a ? b : halves[i ^ nearer], best);
}

static Member *
list_members (const GArray *shapes)
{
  Member *members = g_new (Member, shapes->len);

  for (guint i = 0; i < shapes->len; i++)
    {
      const OrrPlacedShape *shape = &g_array_index (shapes, OrrPlacedShape, i);

      members[i] = (Member){ shape, orr_solid_get_box (&shape->solid) };
    }
  return members;
}

gboolean
orr_frame_find_gap (const OrrFrame *self, guint32 a, guint32 b, OrrNursery *nursery, OrrGap *gap)
{
  g_autoptr (GArray) first = orr_frame_list_shapes (self, a, b, nursery);
  g_autoptr (GArray) second = orr_frame_list_shapes (self, b, a, nursery);
  g_autofree Member *of_first = list_members (first);
  g_autofree Member *of_second = list_members (second);

  gap->distance = INFINITY;
  if (first->len > 0 && second->len > 0 && !orr_nursery_is_busy (nursery))
    search (make_bunch (of_first, first->len), make_bunch (of_second, second->len), gap);
  return isfinite (gap->distance);
}

char *
orr_gap_describe (const OrrGap *self)
{
  return self->distance > ORR_TOUCH_TOLERANCE ? orr_length_describe (self->distance)
                                              : g_strdup (_("Touching"));
}
