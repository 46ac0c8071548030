#pragma once

#include "geometry/orr-vec.h"

/* Finds which of many boxes overlap or touch. The caller numbers them, densely. Two are a pair only if each
 * is in a group that the other's mask has. Results depend only on the calls made. Use it from one thread at a
 * time. */
typedef struct _OrrBroadPhase OrrBroadPhase;

#define ORR_ALL_GROUPS G_MAXUINT64

typedef struct
{
  guint32 first, second; /* the lower number is first */
} OrrBoxPair;

OrrBroadPhase *orr_broad_phase_new (void);
void orr_broad_phase_free (OrrBroadPhase *self);

/* Adds @item or changes it, and counts it as moved even if its box is the same. For a moving body, give the
 * box that it sweeps; for a clearance, grow the box by it. */
void orr_broad_phase_set (OrrBroadPhase *self, guint32 item, OrrBox box, guint64 groups, guint64 mask);

/* Nothing happens if it is absent. */
void orr_broad_phase_remove (OrrBroadPhase *self, guint32 item);

/* The pairs of which one or both have been set since the last call, each once and in order. The others cost
 * nothing. The array lasts until the next call. */
const OrrBoxPair *orr_broad_phase_take_pairs (OrrBroadPhase *self, guint *n_pairs);

/* The items, in order, that would pair with such a one. The array lasts until the next search. */
const guint32 *orr_broad_phase_search (OrrBroadPhase *self, OrrBox box, guint64 groups, guint64 mask,
                                       guint *n_items);

/* Whether both are present and are a pair now. */
gboolean orr_broad_phase_is_pair (const OrrBroadPhase *self, guint32 a, guint32 b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBroadPhase, orr_broad_phase_free)
