#pragma once

#include "scene/orr-shapes.h"

typedef enum
{
  ORR_ENCOUNTER_TOUCH,
  ORR_ENCOUNTER_NEAR,   /* closer than a clearance allows */
  ORR_ENCOUNTER_SENSED, /* the first is a sensor or a beam, which the second trips */
  ORR_N_ENCOUNTER_KINDS
} OrrEncounterKind;

/* Two shapes of a frame that meet. */
typedef struct
{
  OrrEncounterKind kind;
  guint32 actors[2];
  OrrSolid solids[2];
  OrrVec points[2];           /* the closest of each, which are one unless they are only near */
  double distance, clearance; /* the first is 0 unless they are only near */

  /* These hold OrrVec, in the world, and are NULL until it is traced. */
  GArray *triangles; /* three corners for each that meets one of the other shape */
  GArray *seam;      /* two ends for each piece of the line where they do */
  guint most_pairs;
} OrrEncounter;

/* Finds the triangles and the seam, from no more than @most_pairs pairs of triangles. */
void orr_encounter_trace (OrrEncounter *self, const OrrStage *stage, guint most_pairs);
void orr_encounter_forget_trace (OrrEncounter *self);

/* "hand touches fence", or @in_detail "hand/finger touches fence/post". */
char *orr_encounter_describe (const OrrEncounter *self, const OrrFrame *frame, gboolean in_detail);

/* The name of a shape, after that of its instance if it is a part of one. */
char *orr_frame_dup_short_path (const OrrFrame *self, guint32 actor);

/* For people: "1.250 m", "32.5 mm". */
char *orr_length_describe (double metres);
