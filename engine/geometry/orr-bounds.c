#include "geometry/orr-bounds-private.h"

#define SEAT(self, node) g_array_index ((self)->seats, guint32, node)

guint32
orr_bounds_make_pack (OrrBounds *self, Kind kind, guint32 head)
{
  guint32 index = self->first_free;

  if (index != ORR_NONE)
    self->first_free = self->packs[index].up;
  else
    index = self->n_packs++;
  if (index == self->room)
    {
      self->room = 2 * self->room + 4;
      self->packs = g_renew (Pack, self->packs, self->room);
      if (self->radii)
        self->radii = g_realloc_n (self->radii, self->room, sizeof *self->radii);
    }
  self->packs[index] = (Pack){ .up = ORR_NONE, .head = kind == KIND_HEAD ? index : head, .kind = kind };
  for (guint lane = 0; lane < ORR_N_LANES; lane++)
    orr_lanes_set (&self->packs[index].lanes, lane, ORR_SLIM_BOX_EMPTY);
  return index;
}

void
orr_bounds_drop_pack (OrrBounds *self, guint32 index)
{
  if (self->packs[index].has_grid)
    g_hash_table_remove (self->grids, GUINT_TO_POINTER (index));
  if (self->packs[index].layout != LAYOUT_GROUPS)
    g_hash_table_remove (self->crowds, GUINT_TO_POINTER (index));
  self->packs[index].up = self->first_free;
  self->first_free = index;
}

void
orr_bounds_seat (OrrBounds *self, guint32 index, guint lane, Member member)
{
  Pack *pack = &self->packs[index];

  orr_lanes_set (&pack->lanes, lane, member.box);
  pack->refs[lane] = member.ref;
  pack->used |= 1U << lane;
  pack->inner |= (member.kind != KIND_LEAF) << lane;
  pack->groups |= (member.kind >= KIND_GROUP) << lane;
  pack->count = 0;
  if (member.kind == KIND_LEAF)
    SEAT (self, member.ref) = index * ORR_N_LANES + lane;
  else
    self->packs[member.ref].up = index * ORR_N_LANES + lane;
}

Member
orr_bounds_unseat (OrrBounds *self, guint32 index, guint lane)
{
  Pack *pack = &self->packs[index];
  Member member = { orr_lanes_get (&pack->lanes, lane), pack->refs[lane],
                    pack->inner >> lane & 1 ? self->packs[pack->refs[lane]].kind : KIND_LEAF };

  orr_lanes_set (&pack->lanes, lane, ORR_SLIM_BOX_EMPTY);
  pack->used &= ~(1U << lane);
  pack->inner &= pack->used;
  pack->groups &= pack->used;
  pack->count = 0;
  return member;
}

OrrBounds *
orr_bounds_new (void)
{
  OrrBounds *self = g_new0 (OrrBounds, 1);

  self->first_free = ORR_NONE;
  self->seats = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->homeless = g_array_new (FALSE, FALSE, sizeof (Member));
  self->grids = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->crowds = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  orr_bounds_make_pack (self, KIND_HEAD, ORR_NONE);
  self->packs[TOP].refs[OWN_LANE] = ORR_NONE;
  return self;
}

void
orr_bounds_free (OrrBounds *self)
{
  g_clear_pointer (&self->octree, orr_octree_free);
  g_array_unref (self->seats);
  g_array_unref (self->homeless);
  g_hash_table_unref (self->grids);
  g_hash_table_unref (self->crowds);
  g_free (self->packs);
  g_free (self->preorder);
  g_free (self->radii);
  g_free (self);
}

gboolean
orr_bounds_has (const OrrBounds *self, guint32 node)
{
  return node < self->seats->len && SEAT (self, node) != ORR_NONE;
}

guint32
orr_bounds_find_seat (const OrrBounds *self, guint32 node, OrrBoundRole role)
{
  guint32 seat = node == ORR_NONE ? TOP * ORR_N_LANES + OWN_LANE : SEAT (self, node);
  const Pack *pack = &self->packs[seat / ORR_N_LANES];

  if (pack->kind != KIND_HEAD || seat % ORR_N_LANES != OWN_LANE)
    return role == ORR_BOUND_CHILDREN ? ORR_NONE : seat;
  if (role == ORR_BOUND_OWN)
    return seat;
  return role == ORR_BOUND_CHILDREN || node == ORR_NONE ? seat + CHILDREN_LANE : pack->up;
}

guint32
orr_bounds_get_parent (const OrrBounds *self, guint32 node)
{
  g_return_val_if_fail (orr_bounds_has (self, node), ORR_NONE);

  return self->packs[self->packs[orr_bounds_find_seat (self, node, ORR_BOUND_TOTAL) / ORR_N_LANES].head]
      .refs[OWN_LANE];
}

void
orr_bounds_touch (OrrBounds *self, guint32 seat)
{
  while (seat != ORR_NONE)
    {
      Pack *pack = &self->packs[seat / ORR_N_LANES];
      gboolean was_marked = pack->stale != 0;

      pack->stale |= 1U << seat % ORR_N_LANES;
      seat = was_marked ? ORR_NONE : pack->up;
    }
}

/* Puts a new pack at @seat, and what was there in its first lane. */
static guint32
push_down (OrrBounds *self, guint32 seat, Kind kind)
{
  guint32 above = seat / ORR_N_LANES;
  guint32 index = orr_bounds_make_pack (self, kind, self->packs[above].head);
  Member member = orr_bounds_unseat (self, above, seat % ORR_N_LANES);

  orr_bounds_seat (self, above, seat % ORR_N_LANES, (Member){ member.box, index, kind });
  orr_bounds_seat (self, index, 0, member);
  orr_bounds_touch (self, index * ORR_N_LANES);
  return index;
}

/* Any lane will do for now, since where it belongs depends on a bound that may be yet to come. */
static void
attach (OrrBounds *self, Member member, guint32 parent)
{
  guint32 own = orr_bounds_find_seat (self, parent, ORR_BOUND_OWN);
  gboolean is_leaf = orr_bounds_find_seat (self, parent, ORR_BOUND_CHILDREN) == ORR_NONE;
  guint32 head = is_leaf ? push_down (self, own, KIND_HEAD) : own / ORR_N_LANES;
  guint32 index = head, last = self->packs[head].refs[LAST_LANE];
  guint vacant = MEMBER_LANES & ~self->packs[head].used;

  if (!vacant && self->packs[head].groups >> LAST_LANE && self->packs[last].kind == KIND_INBOX)
    {
      index = last;
      vacant = ALL_LANES & ~(self->packs[last].used | 1U);
    }
  if (!vacant)
    {
      index = push_down (self, head * ORR_N_LANES + LAST_LANE, KIND_INBOX);
      vacant = ALL_LANES & ~1U;
    }
  orr_bounds_seat (self, index, __builtin_ctz (vacant), member);
  orr_bounds_touch (self, index * ORR_N_LANES + __builtin_ctz (vacant));
  self->n_moves++;
}

static Member
detach (OrrBounds *self, guint32 node)
{
  guint32 seat = orr_bounds_find_seat (self, node, ORR_BOUND_TOTAL);

  orr_bounds_touch (self, seat);
  self->n_moves++;
  return orr_bounds_unseat (self, seat / ORR_N_LANES, seat % ORR_N_LANES);
}

void
orr_bounds_add (OrrBounds *self, guint32 node, guint32 parent)
{
  guint known = self->seats->len;

  g_return_if_fail (node != ORR_NONE && !orr_bounds_has (self, node));
  g_return_if_fail (parent == ORR_NONE || orr_bounds_has (self, parent));

  if (node >= known)
    g_array_set_size (self->seats, node + node / 8 + 1);
  for (guint i = known; i < self->seats->len; i++)
    SEAT (self, i) = ORR_NONE;
  self->n_nodes++;
  attach (self, (Member){ ORR_SLIM_BOX_EMPTY, node, KIND_LEAF }, parent);
}

/* An octree that nobody searches is given up once keeping it has cost as much as building it again. */
static void
tell_octree (OrrBounds *self, guint32 node, OrrBox box)
{
  if (self->octree && ++self->n_unseen > 2 * self->n_nodes)
    g_clear_pointer (&self->octree, orr_octree_free);
  if (self->octree)
    orr_octree_set (self->octree, node, box);
}

static void
forget (OrrBounds *self, guint32 ref, gboolean is_pack)
{
  /* The first lane is followed in a loop, since inboxes form a chain that may be very long. */
  while (is_pack)
    {
      const Pack *pack = &self->packs[ref];

      ORR_FOR_LANES (lane, pack->used & ~1U)
        forget (self, pack->refs[lane], pack->inner >> lane & 1);
      orr_bounds_drop_pack (self, ref);
      if (!(pack->used & 1))
        return;
      ref = pack->refs[0];
      is_pack = pack->inner & 1;
    }
  tell_octree (self, ref, ORR_BOX_EMPTY);
  SEAT (self, ref) = ORR_NONE;
  self->n_nodes--;
}

void
orr_bounds_remove (OrrBounds *self, guint32 node)
{
  if (orr_bounds_has (self, node))
    {
      Member member = detach (self, node);

      forget (self, member.ref, member.kind != KIND_LEAF);
    }
}

static gboolean
is_within (const OrrBounds *self, guint32 node, guint32 ancestor)
{
  while (node != ORR_NONE && node != ancestor)
    node = orr_bounds_get_parent (self, node);
  return node == ancestor;
}

void
orr_bounds_reparent (OrrBounds *self, guint32 node, guint32 parent)
{
  g_return_if_fail (orr_bounds_has (self, node));
  g_return_if_fail (parent == ORR_NONE || (orr_bounds_has (self, parent) && !is_within (self, parent, node)));

  if (orr_bounds_get_parent (self, node) != parent)
    attach (self, detach (self, node), parent);
}

void
orr_bounds_set (OrrBounds *self, guint32 node, OrrBox box)
{
  OrrSlimBox slim = orr_slim_box_make (box);
  OrrLanes *lanes;
  guint32 seat;

  g_return_if_fail (orr_bounds_has (self, node));

  seat = SEAT (self, node);
  lanes = &self->packs[seat / ORR_N_LANES].lanes;
  if (orr_slim_box_equal (slim, orr_lanes_get (lanes, seat % ORR_N_LANES)))
    return;
  orr_lanes_set (lanes, seat % ORR_N_LANES, slim);
  orr_bounds_touch (self, seat);
  tell_octree (self, node, box);
}

OrrBox
orr_bounds_get_box (OrrBounds *self, guint32 node, OrrBoundRole role)
{
  guint32 seat;

  g_return_val_if_fail (node == ORR_NONE || orr_bounds_has (self, node), ORR_BOX_EMPTY);

  if (role != ORR_BOUND_OWN)
    orr_bounds_refit (self);
  seat = orr_bounds_find_seat (self, node, role);
  if (seat == ORR_NONE)
    return ORR_BOX_EMPTY;
  return orr_slim_box_widen (orr_lanes_get (&self->packs[seat / ORR_N_LANES].lanes, seat % ORR_N_LANES));
}
