#include "project/orr-haul.h"

#include "base/orr-array.h"

typedef struct
{
  OrrCollision collision;
  OrrParties parties; /* the lower actor is first */
} Finding;

struct _OrrHaul
{
  GArray *all;
  GStringChunk *texts;
  OrrTime until;
  guint next_count; /* how many there are when they are next merged to be counted */
  gboolean is_cut;
};

OrrHaul *
orr_haul_new (OrrTime until)
{
  OrrHaul *self = g_new (OrrHaul, 1);

  *self = (OrrHaul){ orr_array_new (sizeof (Finding), NULL), g_string_chunk_new (4096), until,
                     ORR_MAX_COLLISIONS + 1 };
  return self;
}

static int
compare_kinds (const Finding *a, const Finding *b)
{
  int order = ORR_COMPARE (a->collision.clearance == 0, b->collision.clearance == 0);

  for (guint i = 0; i < 2 && !order; i++)
    order = a->parties.actors[i] != b->parties.actors[i]
                ? ORR_COMPARE (a->parties.actors[i], b->parties.actors[i])
                : ORR_COMPARE (a->parties.serials[i], b->parties.serials[i]);
  return order;
}

static int
compare_findings (gconstpointer one, gconstpointer other)
{
  const Finding *a = one, *b = other;
  int order = compare_kinds (a, b);

  return order ? order : ORR_COMPARE (a->collision.begin, b->collision.begin);
}

static int
compare_beginnings (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrCollision *) a)->begin, ((const OrrCollision *) b)->begin);
}

/* Of OrrCollision, in order. */
static GArray *
merge (OrrHaul *self)
{
  g_autoptr (GArray) sorted = g_array_copy (self->all);
  GArray *merged = orr_array_new (sizeof (OrrCollision), NULL);

  g_array_sort (sorted, compare_findings);
  for (guint i = 0; i < sorted->len; i++)
    {
      const Finding *finding = &g_array_index (sorted, Finding, i);
      OrrCollision *last = i > 0 ? &g_array_index (merged, OrrCollision, merged->len - 1) : NULL;

      if (last && compare_kinds (finding - 1, finding) == 0 && finding->collision.begin <= last->end)
        last->end = MAX (last->end, finding->collision.end);
      else
        g_array_append_val (merged, finding->collision);
    }
  g_array_sort (merged, compare_beginnings);
  if (merged->len > ORR_MAX_COLLISIONS)
    {
      self->until = MIN (self->until, g_array_index (merged, OrrCollision, ORR_MAX_COLLISIONS - 1).begin);
      self->is_cut = TRUE;
      g_array_set_size (merged, ORR_MAX_COLLISIONS);
    }
  return merged;
}

guint
orr_haul_open (OrrHaul *self, const OrrCollision *collision, OrrParties parties)
{
  Finding finding = { *collision, parties };

  if (parties.actors[0] > parties.actors[1])
    finding.parties =
        (OrrParties){ { parties.actors[1], parties.actors[0] }, { parties.serials[1], parties.serials[0] } };
  for (guint i = 0; i < 2; i++)
    finding.collision.names[i] = g_string_chunk_insert_const (self->texts, collision->names[i]);
  finding.collision.end = ORR_TIME_END;
  g_array_append_val (self->all, finding);
  if (self->all->len == self->next_count)
    {
      g_array_unref (merge (self));
      self->next_count += self->next_count / 2;
    }
  return self->all->len - 1;
}

void
orr_haul_close (OrrHaul *self, guint number, OrrTime end)
{
  g_array_index (self->all, Finding, number).collision.end = end;
}

OrrTime
orr_haul_get_until (const OrrHaul *self)
{
  return self->until;
}

OrrCollisions *
orr_haul_finish (OrrHaul *self)
{
  OrrCollisions *results = g_new (OrrCollisions, 1);
  GArray *found = merge (self);
  guint count;

  ORR_PARTITION (count, found->len, g_array_index (found, OrrCollision, count).begin <= self->until);
  g_array_set_size (found, count);
  for (guint i = 0; i < count; i++)
    {
      OrrCollision *collision = &g_array_index (found, OrrCollision, i);

      collision->is_open = collision->end > self->until;
      collision->end = MIN (collision->end, self->until);
    }
  *results = (OrrCollisions){ found, self->until, .is_cut = self->is_cut, .texts = self->texts };
  g_array_unref (self->all);
  g_free (self);
  return results;
}
