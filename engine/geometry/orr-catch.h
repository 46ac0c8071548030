#pragma once

#include "base/orr-id-map.h"
#include "geometry/orr-frustum.h"

typedef enum
{
  ORR_BOUND_OWN,      /* BS_G */
  ORR_BOUND_CHILDREN, /* BS_M, or the part of it around a group of siblings */
  ORR_BOUND_TOTAL,    /* BS_T */
  ORR_BOUND_REGION    /* of an octree */
} OrrBoundRole;

/* Tells of one test. For a sphere, @box is the cube around it. @item is ORR_NONE for a region, a group or all
 * roots. */
typedef void (*OrrTestedFunc) (guint32 item, OrrBoundRole role, OrrBox box, gboolean is_sphere,
                               OrrOverlap verdict, gpointer data);

/* Is given items from the nearest on, and returns the distance beyond which no more are wanted. */
typedef double (*OrrNearFunc) (guint32 item, gpointer data);

typedef struct
{
  const guint32 *items;
  guint32 count;
  gboolean is_contained; /* their bounds are wholly inside, or nothing was to be culled */
} OrrHaul;

/* What a search by frustum found, each item once and in no particular order. The hauls point into what was
 * searched, and last until that is next changed or searched. Zero it before its first use. */
typedef struct
{
  OrrHaul *hauls;
  guint32 n_hauls, room;
  guint32 n_items;
  guint64 n_tests;
  OrrTestedFunc tested; /* set this to be told of each test */
  gpointer data;
} OrrCatch;

static inline void
orr_catch_clear (OrrCatch *self)
{
  g_clear_pointer (&self->hauls, g_free);
  self->n_hauls = self->room = 0;
}

static inline void
orr_catch_restart (OrrCatch *self)
{
  self->n_hauls = self->n_items = 0;
  self->n_tests = 0;
}

static inline void
orr_catch_add (OrrCatch *self, const guint32 *items, guint32 count, gboolean is_contained)
{
  if (G_UNLIKELY (self->n_hauls == self->room))
    {
      self->room = 2 * self->room + 64;
      self->hauls = g_renew (OrrHaul, self->hauls, self->room);
    }
  self->hauls[self->n_hauls++] = (OrrHaul){ items, count, is_contained };
  self->n_items += count;
}

/* Reads what a sieve said of one lane. */
static inline OrrOverlap
orr_lane_get_verdict (guint lane, guint passed, const guint32 *cuts)
{
  if (!(passed >> lane & 1))
    return ORR_DISJOINT;
  return cuts[lane] ? ORR_OVERLAPPING : ORR_CONTAINED;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrCatch, orr_catch_clear)
