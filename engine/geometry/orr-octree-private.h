#pragma once

#include "geometry/orr-octree.h"

/* Regions are cubes whose sides are powers of two, about a root that stays at the origin, so their corners
 * are exact. Only those that hold something exist. */

#define BEYOND 0 /* the region of what is everywhere; as a child, none */
#define ROOT 1

typedef struct
{
  OrrVec center;
  double half;
} Cube;

typedef struct
{
  guint32 children[8]; /* the bits of the index pick the high side in X, Y and Z */
  guint32 parent;      /* in a free region, the next such */
  guint32 first;       /* entry */
  guint32 n_small;     /* entries that would go to its children */
  gboolean is_divided;
} Region;

/* That an item is registered in a region. */
typedef struct
{
  guint32 item, region;
  guint32 previous, next; /* in the region */
  guint32 fellow;         /* the item's next entry; in a free entry, the next such */
  gboolean is_small;
} Entry;

typedef struct
{
  OrrSlimBox box;
  guint32 first; /* entry, or ORR_NONE while it is absent */
  guint32 seen;  /* by which search */
} Item;

struct _OrrOctree
{
  GArray *regions, *entries, *items;
  guint32 free_region, free_entry;
  double half; /* of the root */
  guint32 n_searches;
  GArray *found; /* guint32 */
  GArray *queue; /* of a search from the nearest on */
};

#define REGION(self, index) (&g_array_index ((self)->regions, Region, index))
#define ENTRY(self, index) (&g_array_index ((self)->entries, Entry, index))
#define ITEM(self, index) (&g_array_index ((self)->items, Item, index))

static inline Cube
get_octant (Cube cube, guint octant)
{
  double half = cube.half / 2;

  return (Cube){ orr_vec_add (cube.center, (OrrVec){ octant & 1 ? half : -half, octant & 2 ? half : -half,
                                                     octant & 4 ? half : -half }),
                 half };
}

static inline OrrBox
get_cube_box (Cube cube)
{
  return (OrrBox){ orr_vec_madd (cube.center, (OrrVec){ 1, 1, 1 }, -cube.half),
                   orr_vec_madd (cube.center, (OrrVec){ 1, 1, 1 }, cube.half) };
}
