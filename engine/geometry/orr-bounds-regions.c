#include "geometry/orr-bounds-private.h"

/* The octree that a wide, flat and still set of siblings gets. A region is a pack whose lanes are its
 * octants. A member lies only in the octant that has its middle, and the lane's box stretches to hold it, so
 * a region that is wholly in view is still one range of the preorder. */

/* A region with no more members than this is a plain group, whose packs are fuller than octants would be. */
#define CAPACITY 256

/* What is larger than this share of the whole would stretch every region above it, and stays outside. */
#define LARGEST 0.125F

#define FINEST 0x1p-60F

static inline float
get_middle (const OrrSlimBox *box, guint axis)
{
  return (box->min[axis] + box->max[axis]) / 2;
}

static gboolean
is_somewhere (const OrrSlimBox *box)
{
  return fabsf (box->min[0]) < ORR_FAR;
}

static OrrSlimBox
span_middles (const Member *members, guint count)
{
  OrrSlimBox span = ORR_SLIM_BOX_EMPTY;

  for (const Member *member = members; member < members + count; member++)
    if (is_somewhere (&member->box))
      {
        float x = get_middle (&member->box, 0), y = get_middle (&member->box, 1);
        float z = get_middle (&member->box, 2);

        span = unite (span, (OrrSlimBox){ { x, y, z }, { x, y, z } });
      }
  return span;
}

/* Halves the longest side three times, so that level ground too has eight octants. FALSE for a point. */
static gboolean
make_grid (Grid *grid, OrrSlimBox span)
{
  float sides[3];

  *grid = (Grid){ .span = span, .counts = { 1, 1, 1 } };
  for (guint axis = 0; axis < 3; axis++)
    sides[axis] = span.max[axis] - span.min[axis];
  for (guint i = 0; i < 3; i++)
    {
      guint axis = sides[1] > sides[0];

      axis = sides[2] > sides[axis] ? 2 : axis;
      if (sides[axis] < FINEST)
        return FALSE;
      sides[axis] /= 2;
      grid->counts[axis] *= 2;
      grid->scales[axis] = 1 / sides[axis];
    }
  return TRUE;
}

/* The octants at the rim reach outward without end. */
static inline guint
find_octant (const Grid *grid, const OrrSlimBox *box)
{
  guint octant = 0;

  for (guint axis = 0; axis < 3; axis++)
    {
      float place = (get_middle (box, axis) - grid->span.min[axis]) * grid->scales[axis];
      int step = (int) CLAMP (place, 0, ORR_N_LANES);

      octant = octant * grid->counts[axis] + MIN (step, grid->counts[axis] - 1);
    }
  return octant;
}

/* In place. @ends is set to where each octant's members end. */
static void
sort_by_octant (const Grid *grid, Member *members, guint count, guint *ends)
{
  g_autofree guint8 *octants = g_new (guint8, count);
  guint counts[ORR_N_LANES] = { 0 }, next[ORR_N_LANES];

  for (guint i = 0; i < count; i++)
    {
      octants[i] = find_octant (grid, &members[i].box);
      counts[octants[i]]++;
    }
  for (guint octant = 0; octant < ORR_N_LANES; octant++)
    {
      next[octant] = octant ? ends[octant - 1] : 0;
      ends[octant] = next[octant] + counts[octant];
    }
  for (guint octant = 0; octant < ORR_N_LANES; octant++)
    while (next[octant] < ends[octant])
      for (guint i = next[octant]; i < ends[octant]; i++)
        {
          guint place = next[octants[i]]++;
          Member member = members[place];

          members[place] = members[i];
          members[i] = member;
          octants[i] = octants[place];
        }
}

gboolean
orr_bounds_divide_region (OrrBounds *self, guint32 index, Member *members, guint count)
{
  guint ends[ORR_N_LANES];
  Grid grid;

  if (count <= CAPACITY || !make_grid (&grid, span_middles (members, count)))
    return FALSE;
  self->packs[index].has_grid = TRUE;
  g_hash_table_insert (self->grids, GUINT_TO_POINTER (index), g_memdup2 (&grid, sizeof grid));
  sort_by_octant (&grid, members, count, ends);
  for (guint octant = 0, first = 0; octant < ORR_N_LANES; first = ends[octant++])
    orr_bounds_share_lanes (self, index, octant, 1, members + first, ends[octant] - first);
  return TRUE;
}

static gboolean
fits (const OrrSlimBox *box, OrrSlimBox span)
{
  return is_somewhere (box) && get_girth (*box) <= LARGEST * get_girth (span);
}

void
orr_bounds_plant_octree (OrrBounds *self, guint32 head, Member *members, guint count)
{
  OrrSlimBox span = span_middles (members, count);
  guint n_inside = count;

  for (guint i = count; i-- > 0;)
    if (!fits (&members[i].box, span))
      {
        Member member = members[i];

        members[i] = members[--n_inside];
        members[n_inside] = member;
      }
  orr_bounds_share_lanes (self, head, ROOT_LANE, 1, members, n_inside);
  orr_bounds_share_lanes (self, head, ROOT_LANE + 1, LAST_LANE - ROOT_LANE, members + n_inside,
                          count - n_inside);
}

static const Grid *
find_grid (const OrrBounds *self, guint32 index)
{
  return self->packs[index].has_grid ? g_hash_table_lookup (self->grids, GUINT_TO_POINTER (index)) : NULL;
}

guint
orr_bounds_find_region_lanes (const OrrBounds *self, guint32 index, OrrSlimBox box)
{
  const Pack *pack = &self->packs[index];
  const Grid *grid;

  if (pack->kind != KIND_HEAD)
    {
      grid = find_grid (self, index);
      return grid ? 1U << find_octant (grid, &box) : ALL_LANES;
    }
  grid = pack->groups >> ROOT_LANE & 1 ? find_grid (self, pack->refs[ROOT_LANE]) : NULL;
  if (!grid)
    return MEMBER_LANES;
  return fits (&box, grid->span) ? 1U << ROOT_LANE : MEMBER_LANES & ~(1U << ROOT_LANE);
}
