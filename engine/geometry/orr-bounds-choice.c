#include "geometry/orr-bounds-private.h"

/* Which sets of siblings have an octree. A crowd, which is a wide and flat set, starts with one, since that
 * is the quickest to build. It loses it at no cost when its members stir, for regions serve as groups. It
 * gets a new one after a rest, which must be twice as long each time. Time is counted in culls. */

#define LEAST_CROWD 512
#define MEMBERS_PER_DEEP 8

#define CULLS_PER_PERIOD 64
#define LONGEST_REST 64 /* periods */

/* A crowd moves, or rests, in a period with one change for so many members. */
#define MEMBERS_PER_STIR_MOVING 2
#define MEMBERS_PER_STIR_RESTING 16

typedef struct
{
  guint32 count;    /* when it was last divided */
  guint64 n_stirs;  /* in this period */
  guint rest, wait; /* periods that it has rested, and that it must */
} Crowd;

static Crowd *
find_crowd (const OrrBounds *self, guint32 head)
{
  return g_hash_table_lookup (self->crowds, GUINT_TO_POINTER (head));
}

/* A model with a few plain parts is nearly a leaf. */
static gboolean
is_flat (const OrrBounds *self, const Member *members, guint count)
{
  guint n_deep = 0;

  for (guint i = 0; i < count; i++)
    n_deep += members[i].kind == KIND_HEAD && self->packs[members[i].ref].inner;
  return n_deep <= count / MEMBERS_PER_DEEP;
}

void
orr_bounds_choose_layout (OrrBounds *self, guint32 head, const Member *members, guint count)
{
  Pack *pack = &self->packs[head];
  gboolean was_crowd = pack->layout != LAYOUT_GROUPS;

  if (count < (was_crowd ? LEAST_CROWD / 2 : LEAST_CROWD) || !is_flat (self, members, count))
    {
      if (was_crowd)
        g_hash_table_remove (self->crowds, GUINT_TO_POINTER (head));
      pack->layout = LAYOUT_GROUPS;
      return;
    }
  if (!was_crowd)
    g_hash_table_insert (self->crowds, GUINT_TO_POINTER (head), g_new0 (Crowd, 1));
  if (pack->layout != LAYOUT_MOVING)
    pack->layout = LAYOUT_OCTREE;
  find_crowd (self, head)->count = count;
}

void
orr_bounds_note_stirs (OrrBounds *self, guint32 head, guint n_stirs)
{
  Crowd *crowd = find_crowd (self, head);

  crowd->n_stirs += n_stirs;
  if (self->packs[head].layout == LAYOUT_MOVING || crowd->n_stirs <= crowd->count / MEMBERS_PER_STIR_MOVING)
    return;
  self->packs[head].layout = LAYOUT_MOVING;
  crowd->wait = CLAMP (2 * crowd->wait, 2, LONGEST_REST);
  crowd->rest = 0;
}

static void
review (gpointer key, gpointer value, gpointer data)
{
  OrrBounds *self = data;
  Crowd *crowd = value;
  guint32 head = GPOINTER_TO_UINT (key);

  crowd->rest = crowd->n_stirs <= crowd->count / MEMBERS_PER_STIR_RESTING ? crowd->rest + 1 : 0;
  crowd->n_stirs = 0;
  if (self->packs[head].layout != LAYOUT_MOVING || crowd->rest < crowd->wait)
    return;
  self->packs[head].layout = LAYOUT_RESTED;
  orr_bounds_touch (self, head * ORR_N_LANES + CHILDREN_LANE);
}

void
orr_bounds_tick (OrrBounds *self)
{
  orr_bounds_refit (self);
  if (++self->n_culls % CULLS_PER_PERIOD != 0)
    return;
  g_hash_table_foreach (self->crowds, review, self);
  orr_bounds_refit (self);
}

gboolean
orr_bounds_has_octree (OrrBounds *self, guint32 node)
{
  guint32 seat;

  g_return_val_if_fail (node == ORR_NONE || orr_bounds_has (self, node), FALSE);

  orr_bounds_refit (self);
  seat = orr_bounds_find_seat (self, node, ORR_BOUND_CHILDREN);
  return seat != ORR_NONE && self->packs[seat / ORR_N_LANES].layout == LAYOUT_OCTREE;
}
