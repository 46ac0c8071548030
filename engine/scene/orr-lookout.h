#pragma once

#include "geometry/orr-frustum.h"
#include "scene/orr-encounter.h"

typedef struct
{
  guint32 actor;
  OrrSolid solid;
  gboolean is_beam, is_tripped;
} OrrSensing;

/* Finds which shapes of a frame meet. It remembers what it found of each pair, from one frame or stage to the
 * next, and tests again only those that have moved. What it finds depends on the frame and the frustum alone.
 */
typedef struct
{
  GPtrArray *encounters; /* OrrEncounter, by kind and then by their actors */
  GArray *sensors;       /* OrrSensing: those in view */
  guint64 n_tests;       /* pairs of shapes that went to their trees, so far */
  struct _OrrWatch *watch;
} OrrLookout;

OrrLookout *orr_lookout_new (void);
void orr_lookout_free (OrrLookout *self);

/* Finds all the encounters of the shapes that may meet @frustum, or of all for NULL. A shape whose tree
 * @nursery has yet to build is left out; with NULL for that, it waits. */
void orr_lookout_look (OrrLookout *self, const OrrFrame *frame, const OrrFrustum *frustum,
                       OrrNursery *nursery);

/* Traces the touches that were in view at the last look, as far as can be drawn in every frame of a drag. */
void orr_lookout_trace (OrrLookout *self);

/* The gravest kind of encounter that @actor is in, or ORR_N_ENCOUNTER_KINDS. What trips a sensor is none the
 * worse for it. */
OrrEncounterKind orr_lookout_get_kind (const OrrLookout *self, guint32 actor);

static inline OrrEncounter *
orr_lookout_get_encounter (const OrrLookout *self, guint index)
{
  return self->encounters->pdata[index];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLookout, orr_lookout_free)
