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
  ORR_MARK_ROVING = 1 << 5, /* always, rather than as a guest */
  ORR_MARK_OPEN = 1 << 6,   /* its guests are rovers */
} OrrScoutMarks;

/* The items of one kind. */
typedef struct
{
  OrrBounds *bounds;
  GArray *marks;            /* guint8 */
  GArray *stale, *restless; /* guint32 */
} OrrTerritory;

typedef struct _OrrRovers OrrRovers;

struct _OrrScout
{
  const OrrFrame *frame;
  guint64 version; /* of the frame, that the bounds hold for */
  gboolean is_crowded;
  OrrItinerary *itinerary; /* NULL but for a crowd in a run */
  OrrTerritory territories[ORR_N_DRAWN_KINDS];
  GArray *carried_cables;  /* guint32 */
  gboolean has_new_ranges; /* so theirs may have grown */
  OrrRovers *rovers;
  guint n_counted;
};

static inline guint8 *
orr_territory_get_marks (const OrrTerritory *self, guint32 item)
{
  return &g_array_index (self->marks, guint8, item);
}

static inline gboolean
orr_scout_has_mark (const OrrScout *self, guint32 actor, OrrScoutMarks mark)
{
  return (*orr_territory_get_marks (&self->territories[ORR_DRAWN_ACTOR], actor) & mark) != 0;
}

OrrRovers *orr_rovers_new (void);
void orr_rovers_free (OrrRovers *self);

/* Of an actor that @roves, or may as a guest. */
void orr_rovers_enlist (OrrRovers *self, guint32 actor, gboolean roves);
void orr_rovers_doubt (OrrRovers *self, guint32 actor);
void orr_rovers_doubt_all (OrrRovers *self);

/* These two need an itinerary. */
gboolean orr_scout_should_rove (const OrrScout *self, guint32 actor);
void orr_scout_move_rovers (OrrScout *self);
