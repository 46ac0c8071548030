#include "geometry/orr-bounds-private.h"

/* Dividing many siblings into groups of neighbours. Each level halves them three times, as an octree does,
 * but by count and across whichever way they spread most, so packs are full however they lie. One that joins
 * later goes to the group that it enlarges least. A group that has taken in half as many as it began with is
 * divided afresh, which keeps the depth logarithmic. */

static guint
find_widest_axis (const Member *members, guint count)
{
  OrrSlimBox span = ORR_SLIM_BOX_EMPTY;
  guint widest = 0;

  for (guint i = 0; i < count; i++)
    {
      const float *at = members[i].box.min;

      if (fabsf (at[0]) < ORR_FAR)
        span = unite (span, (OrrSlimBox){ { at[0], at[1], at[2] }, { at[0], at[1], at[2] } });
    }
  for (guint axis = 1; axis < 3; axis++)
    if (span.max[axis] - span.min[axis] > span.max[widest] - span.min[widest])
      widest = axis;
  return widest;
}

/* Hoare's selection. Those that are everywhere or empty gather at the two ends. */
static void
put_lowest_first (Member *members, guint count, guint n_lowest)
{
  guint axis = find_widest_axis (members, count);
  guint32 dice = count;

  for (gssize low = 0, high = count - 1; low < n_lowest && n_lowest <= high;)
    {
      gssize left = low, right = high;
      float pivot;

      dice = dice * 1664525 + 1013904223;
      pivot = members[low + (gssize) ((guint64) dice * (high - low + 1) >> 32)].box.min[axis];
      while (left <= right)
        {
          while (members[left].box.min[axis] < pivot)
            left++;
          while (members[right].box.min[axis] > pivot)
            right--;
          if (left <= right)
            {
              Member member = members[left];

              members[left++] = members[right];
              members[right--] = member;
            }
        }
      if (n_lowest <= right)
        high = right;
      else
        low = left;
    }
}

static void fill (OrrBounds *self, guint32 index, Member *members, guint count);

static Member
make_group (OrrBounds *self, guint32 head, Member *members, guint count)
{
  guint32 index = orr_bounds_make_pack (self, KIND_GROUP, head);
  OrrSlimBox box;

  fill (self, index, members, count);
  box = unite_lanes (&self->packs[index], ALL_LANES);
  self->packs[index].snug = get_girth (box);
  return (Member){ box, index, KIND_GROUP };
}

void
orr_bounds_share_lanes (OrrBounds *self, guint32 index, guint lane, guint n_lanes, Member *members,
                        guint count)
{
  if (count <= n_lanes)
    for (guint i = 0; i < count; i++)
      orr_bounds_seat (self, index, lane + i, members[i]);
  else if (n_lanes == 1)
    orr_bounds_seat (self, index, lane, make_group (self, self->packs[index].head, members, count));
  else
    {
      guint half = n_lanes / 2, n_lowest;
      guint64 per_lane = ORR_N_LANES;

      while (per_lane * n_lanes < count)
        per_lane *= ORR_N_LANES;
      n_lowest = MIN (per_lane * half, count - (n_lanes - half));
      put_lowest_first (members, count, n_lowest);
      orr_bounds_share_lanes (self, index, lane, half, members, n_lowest);
      orr_bounds_share_lanes (self, index, lane + half, n_lanes - half, members + n_lowest, count - n_lowest);
    }
}

static void
fill (OrrBounds *self, guint32 index, Member *members, guint count)
{
  guint lane = __builtin_ctz (get_member_lanes (&self->packs[index]));
  gboolean is_head = self->packs[index].kind == KIND_HEAD, is_octree;

  self->packs[index].allowance = count / 2 + ORR_N_LANES;
  self->n_moves += count;
  if (self->packs[index].has_grid)
    g_hash_table_remove (self->grids, GUINT_TO_POINTER (index));
  self->packs[index].has_grid = FALSE;
  if (is_head)
    orr_bounds_choose_layout (self, index, members, count);
  is_octree = self->packs[self->packs[index].head].layout == LAYOUT_OCTREE;
  if (is_octree && is_head)
    orr_bounds_plant_octree (self, index, members, count);
  else if (!is_octree || !orr_bounds_divide_region (self, index, members, count))
    orr_bounds_share_lanes (self, index, lane, ORR_N_LANES - lane, members, count);
}

void
orr_bounds_evict (OrrBounds *self, guint32 index, guint lanes)
{
  ORR_FOR_LANES (lane, lanes & self->packs[index].used)
    {
      Member member = orr_bounds_unseat (self, index, lane);

      if (member.kind == KIND_GROUP)
        {
          orr_bounds_evict (self, member.ref, ALL_LANES);
          orr_bounds_drop_pack (self, member.ref);
        }
      else
        g_array_append_val (self->homeless, member);
    }
}

/* Divides what it has, and the homeless from @first on. */
static void
regroup (OrrBounds *self, guint32 index, guint first)
{
  orr_bounds_evict (self, index, get_member_lanes (&self->packs[index]));
  fill (self, index, &g_array_index (self->homeless, Member, first), self->homeless->len - first);
  g_array_set_size (self->homeless, first);
}

/* The one of @lanes where @box adds least to what a search must look into. */
static guint
choose_lane (const Pack *pack, guint lanes, OrrSlimBox box)
{
  guint vacant = lanes & ~pack->used;
  guint best = __builtin_ctz (vacant ? vacant : lanes);
  float least = vacant ? get_girth (unite_lanes (pack, lanes)) / 4 : INFINITY;

  ORR_FOR_LANES (lane, vacant ? pack->groups & lanes : lanes)
    {
      OrrSlimBox there = orr_lanes_get (&pack->lanes, lane);
      float cost =
          get_girth (unite (there, box)) - (pack->groups >> lane & 1 ? 0.75F * get_girth (there) : 0);

      if (cost < least)
        {
          least = cost;
          best = lane;
        }
    }
  return best;
}

/* Seats the last of the homeless. */
static void
insert (OrrBounds *self, guint32 index)
{
  guint last = self->homeless->len - 1;
  Member member = g_array_index (self->homeless, Member, last);
  Pack *pack = &self->packs[index];
  guint lanes = self->packs[pack->head].layout == LAYOUT_OCTREE
                    ? orr_bounds_find_region_lanes (self, index, member.box)
                    : get_member_lanes (pack);
  guint lane = choose_lane (pack, lanes, member.box);
  OrrSlimBox box = unite (orr_lanes_get (&pack->lanes, lane), member.box);

  pack->count = pack->has_radii = 0;
  if (pack->allowance == 0)
    {
      regroup (self, index, last);
      return;
    }
  pack->allowance--;
  if (pack->groups >> lane & 1)
    {
      orr_lanes_set (&pack->lanes, lane, box);
      self->packs[pack->refs[lane]].snug = MAX (self->packs[pack->refs[lane]].snug, get_girth (box));
      insert (self, pack->refs[lane]);
      return;
    }
  if (pack->used >> lane & 1)
    member = make_group (self, pack->head, (Member[]){ orr_bounds_unseat (self, index, lane), member }, 2);
  orr_bounds_seat (self, index, lane, member);
  g_array_set_size (self->homeless, last);
  self->n_moves++;
}

void
orr_bounds_settle (OrrBounds *self, guint32 head, guint first)
{
  if (self->homeless->len - first > self->packs[head].allowance || self->packs[head].layout == LAYOUT_RESTED)
    regroup (self, head, first);
  while (self->homeless->len > first)
    insert (self, head);
}
