#pragma once

#include "geometry/orr-bounds.h"
#include "geometry/orr-octree.h"

/* Bounds lie in packs of eight lanes, which a sieve tests at once. A node without children is one lane. A
 * node with children has a pack, its head, with BS_G and BS_M in the first two lanes and its children in the
 * rest, while its BS_T is the lane that leads there. Children that do not fit are divided among groups by
 * where they are, or among the regions of an octree. A seat is a pack's index times eight, plus a lane. */

#define TOP 0 /* the head that holds the roots */
#define OWN_LANE 0
#define CHILDREN_LANE 1
#define ROOT_LANE 2 /* of a head with an octree */
#define LAST_LANE (ORR_N_LANES - 1)
#define ALL_LANES 0xffU
#define MEMBER_LANES 0xfcU /* of a head */

typedef enum
{
  KIND_LEAF, /* a lane that leads to no pack */
  KIND_HEAD,
  KIND_GROUP,
  KIND_INBOX /* newcomers wait in these until a refit; the first lane has what the last of the head had */
} Kind;

/* How the children of a head are divided. All but the first are crowds. */
typedef enum
{
  LAYOUT_GROUPS,
  LAYOUT_OCTREE,
  LAYOUT_MOVING, /* groups, until it rests */
  LAYOUT_RESTED  /* the next refit builds its octree */
} Layout;

/* How a region is cut into octants. */
typedef struct
{
  OrrSlimBox span; /* of the middles of its first members */
  float scales[3];
  int counts[3];
} Grid;

typedef struct
{
  OrrLanes lanes;
  guint32 refs[ORR_N_LANES]; /* a pack for an inner lane, or else a node */
  guint32 up;                /* the seat that leads here; in a free pack, the next such */
  guint32 head;
  guint32 first, count; /* its nodes in the preorder; the count is 0 once they are scattered */
  guint32 allowance;    /* how many more may join before it is divided afresh */
  float snug;           /* its girth when its members were last known to belong together */
  guint8 kind;
  guint8 used, inner, groups, stale; /* a bit for each lane */
  guint8 has_radii, has_grid;
  guint8 layout;
} Pack;

G_STATIC_ASSERT (sizeof (Pack) == 256);

/* What a lane holds. */
typedef struct
{
  OrrSlimBox box;
  guint32 ref;
  Kind kind;
} Member;

struct _OrrBounds
{
  Pack *packs;
  guint32 n_packs, room, first_free;
  GArray *seats; /* guint32: for each node, that of its own bound, or ORR_NONE */
  guint32 n_nodes;
  GArray *homeless; /* Member: a stack of those that a refit has yet to seat */
  guint32 *preorder;
  guint32 n_moves; /* since that was laid out */

  GHashTable *grids, *crowds; /* by pack */
  guint n_stirs;              /* children of the head being refitted that have changed */
  guint n_culls;

  /* These are made when first wanted. */
  float (*radii)[ORR_N_LANES]; /* for each pack */
  OrrOctree *octree;           /* of all nodes, when that method is forced */
  guint32 n_unseen;            /* changes to the octree since it was last searched */
  OrrCulling method;           /* of the last cull */
};

/* It moves the other packs. */
guint32 orr_bounds_make_pack (OrrBounds *self, Kind kind, guint32 head);
void orr_bounds_drop_pack (OrrBounds *self, guint32 index);

void orr_bounds_seat (OrrBounds *self, guint32 index, guint lane, Member member);
Member orr_bounds_unseat (OrrBounds *self, guint32 index, guint lane);

/* Moves those in @lanes, and in the groups there, to the homeless. */
void orr_bounds_evict (OrrBounds *self, guint32 index, guint lanes);

/* Seats the homeless from @first on below @head. */
void orr_bounds_settle (OrrBounds *self, guint32 head, guint first);

/* Marks the path to @seat for the next refit. */
void orr_bounds_touch (OrrBounds *self, guint32 seat);

/* Seats @members in @n_lanes from @lane on, with packs below where they do not fit. */
void orr_bounds_share_lanes (OrrBounds *self, guint32 index, guint lane, guint n_lanes, Member *members,
                             guint count);

/* These fill an empty pack. The second declines if @members are few or coincide. */
void orr_bounds_plant_octree (OrrBounds *self, guint32 head, Member *members, guint count);
gboolean orr_bounds_divide_region (OrrBounds *self, guint32 index, Member *members, guint count);

/* Those that @box may go to, in a pack of an octree. */
guint orr_bounds_find_region_lanes (const OrrBounds *self, guint32 index, OrrSlimBox box);

/* Before all the children of @head are divided afresh. */
void orr_bounds_choose_layout (OrrBounds *self, guint32 head, const Member *members, guint count);

/* @head must be a crowd. */
void orr_bounds_note_stirs (OrrBounds *self, guint32 head, guint n_stirs);

/* Refits for a cull, and gives crowds that have rested their octrees. */
void orr_bounds_tick (OrrBounds *self);

/* Where the bound of @role is. It is ORR_NONE for the children of a leaf. */
guint32 orr_bounds_find_seat (const OrrBounds *self, guint32 node, OrrBoundRole role);

static inline guint
get_member_lanes (const Pack *pack)
{
  return pack->kind == KIND_HEAD ? MEMBER_LANES : ALL_LANES;
}

static inline guint
count_lanes (guint lanes)
{
  lanes -= lanes >> 1 & 0x55;
  lanes = (lanes & 0x33) + (lanes >> 2 & 0x33);
  return (lanes + (lanes >> 4)) & 0xf;
}

static inline OrrSlimBox
unite (OrrSlimBox a, OrrSlimBox b)
{
  return (OrrSlimBox){ { MIN (a.min[0], b.min[0]), MIN (a.min[1], b.min[1]), MIN (a.min[2], b.min[2]) },
                       { MAX (a.max[0], b.max[0]), MAX (a.max[1], b.max[1]), MAX (a.max[2], b.max[2]) } };
}

static inline OrrSlimBox
unite_lanes (const Pack *pack, guint lanes)
{
  OrrSlimBox box = ORR_SLIM_BOX_EMPTY;

  ORR_FOR_LANES (lane, lanes & pack->used)
    box = unite (box, orr_lanes_get (&pack->lanes, lane));
  return box;
}

static inline float
get_girth (OrrSlimBox box)
{
  return MAX (0, (box.max[0] - box.min[0]) + (box.max[1] - box.min[1]) + (box.max[2] - box.min[2]));
}
