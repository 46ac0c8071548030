#pragma once

#include "collide/orr-descent.h"

/* Two solids over one stretch of a drift, and the proofs that a step of time changes nothing between them. A
 * proof may fail though nothing changes, but not for a step that is short enough. */
typedef struct
{
  OrrDrift drift;
  OrrSolid a, b; /* at its start; the first holds still */
  OrrVec middles[2];
  double radii[2];
  double gap, tolerance;
  OrrWitness witness; /* where they were last found to be near */
  guint n_visits;
} OrrEncounter;

/* FALSE if either is not sound. It must be cleared all the same. */
gboolean orr_encounter_init (OrrEncounter *self, OrrMovingSolid a, OrrMovingSolid b, double gap, OrrTime from,
                             OrrTime until);
void orr_encounter_clear (OrrEncounter *self);

/* Whether they are within @margin more than the gap. If so, that is the witness from now on. */
gboolean orr_encounter_is_near (OrrEncounter *self, OrrTime time, double margin);

/* Their surfaces stay out of the gap and its tolerance. */
gboolean orr_encounter_stays_apart (OrrEncounter *self, OrrTime from, OrrTime until);

/* They stay within the gap and the slack, as the witness says they are at @from. */
gboolean orr_encounter_stays_within (OrrEncounter *self, OrrTime from, OrrTime until);

/* Just before convex solids in straight motion cross the gap; otherwise, the end of the stretch. */
OrrTime orr_encounter_foresee (const OrrEncounter *self, gboolean is_within);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrEncounter, orr_encounter_clear)
