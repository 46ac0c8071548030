#pragma once

#include "scene/orr-itinerary.h"
#include "scene/orr-scout.h"

/* Of an item. */
typedef enum
{
  ORR_MARK_STALE = 1 << 0, /* its bound is to be found again */
  ORR_MARK_RESTLESS = 1 << 1,
  ORR_MARK_LISTED = 1 << 2, /* among the restless, which it may no longer be */
  ORR_MARK_TIGHT = 1 << 3,
  ORR_MARK_COUNTED = 1 << 4,
} OrrScoutMarks;

/* The items of one kind. */
typedef struct
{
  OrrBounds *bounds;
  GArray *marks;            /* guint8 */
  GArray *stale, *restless; /* guint32 */
} OrrTerritory;

struct _OrrScout
{
  const OrrFrame *frame;
  guint64 version; /* of the frame, that the bounds hold for */
  gboolean is_crowded;
  OrrItinerary *itinerary; /* NULL but for a crowd in a run */
  OrrTerritory territories[ORR_N_DRAWN_KINDS];
  GArray *carried_cables; /* guint32 */
  guint n_counted;
};

static inline guint8 *
orr_territory_get_marks (const OrrTerritory *self, guint32 item)
{
  return &g_array_index (self->marks, guint8, item);
}
