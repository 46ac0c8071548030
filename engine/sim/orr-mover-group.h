#pragma once

#include "sim/orr-mover-private.h"
#include "sim/orr-stepper.h"

/* A flow that applies now. */
typedef struct
{
  const OrrFlowPlan *plan;
  OrrTrack *track;
  guint parts; /* a bit for each that it changes */
} OrrFlow;

/* Bodies whose flows read one another's values, and so are integrated as one system. */
struct _OrrGroup
{
  OrrChore chore;
  OrrBody *leader; /* which owns it */
  GPtrArray *bodies;
  GPtrArray *tracks;
  GArray *flows;      /* OrrFlow */
  GPtrArray *springs; /* OrrMove */
  OrrStepper stepper;
  gboolean must_go_on; /* a fault in its rates now ends the run: see stall() */
  double stride;       /* seconds to try next */
  guint strain;        /* grows with each tiny step that was forced on it */
};

/* Works out what its bodies' states and moves have it integrate. Returns how many values that is. */
guint orr_group_gather (OrrMover *self, OrrGroup *group);
void orr_group_merge (OrrMover *self, OrrGroup *a, OrrGroup *b);

/* Takes a step of the group @owner. */
void orr_group_run (OrrMover *self, gpointer owner);

/* One step in the making. */
typedef struct
{
  OrrMover *mover;
  OrrGroup *group;
  OrrStepper *stepper;
  OrrProbe probe;
  double lag; /* it starts this long before now */
  OrrTime end;
  gboolean was_forced; /* a longer one failed */

  /* Why the latest rates could not be had. */
  GError *error;
  const OrrBody *faulty_body;
  const OrrNode *faulty_node;
} OrrIntegration;

/* Both give FALSE after ending the run. The first is for a step of a nanosecond that has failed. */
gboolean orr_integration_force (OrrIntegration *self);
gboolean orr_integration_check (OrrIntegration *self);
