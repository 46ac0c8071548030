#pragma once

#include "base/orr-crew.h"
#include "cells/orr-agenda.h"
#include "cells/orr-cell-marks.h"
#include "cells/orr-halo.h"
#include "cells/orr-lattice.h"
#include "cells/orr-swath.h"

/* The entries of a harvest that end at @end, and start after the stretch before, are due at @time. */
typedef struct
{
  OrrTime time;
  gsize end;
} OrrCellStretch;

/* How many cells something befell, and the first of them. */
typedef struct
{
  guint64 count;
  guint32 cell;
} OrrCellTally;

/* What comes of trying the rules of a share of the cells. Threads write only to the variables of their own
 * cells and to these, which are then taken in order, so it does not matter who did which. */
typedef struct
{
  OrrCellEntries entries;
  GArray *stretches; /* OrrCellStretch, apart from the last */
  OrrTime due;       /* of the last */
  GArray *sends;     /* doubles: for each, a port, a cell and a value */
  OrrCellTally faults, warnings;
  guint64 n_transitions;
  guint width;
} OrrHarvest;

/* An output link. Either number may be ORR_NONE. */
typedef struct
{
  guint32 slot, send;
  guint32 next; /* link from the same cell */
} OrrCellOutlet;

struct _OrrLattice
{
  const OrrRulebook *book;
  const OrrCellPlan *plan;
  guint width;
  OrrLatticeHooks hooks;
  OrrHalo halo;
  double **planes;
  guint n_planes;
  guint8 **tags;     /* for each port, or NULL where it has none */
  guint32 *chapters; /* of each place, if there are zones */

  /* With an inertial delay: the latest result in each plane of a port, and when each place's come out. */
  double **results;
  OrrTime *dues;

  OrrAgenda agenda;
  OrrCellMarks *changes; /* for each slot; of a variable's, only the lanes are kept */
  OrrCellMarks stirred;  /* places that have changed on any port, images too */
  OrrCellMarks awake;
  gssize *reaches; /* from a place to those that have it as a neighbour, in order */

  double *inputs;         /* the latest on each link */
  OrrCellOutlet *outlets; /* for each link */
  OrrIdMap first_outlets; /* by cell */
  OrrLaneSet *linked;     /* the cells that have any */
  GArray *outbox;         /* as a harvest's sends */

  OrrCellTurn turn; /* the next */
  gboolean has_started;
  guint64 n_transitions;
  OrrCellMishap fault, warning;

  OrrCrew *crew;
  OrrSwath **swaths; /* for each of its hands, once that has worked */
  guint n_hands;
  OrrHarvest *harvests;
  guint n_harvests, n_shares;
};

/* orr-lattice-judge.c */

void orr_harvest_init (OrrHarvest *self, guint width);
void orr_harvest_clear (OrrHarvest *self);
void orr_harvest_note_send (gpointer harvest, guint32 port, guint32 cell, const double *value);

/* Has @lanes of @swath try the rules of @chapter, which may be ORR_NONE. */
void orr_lattice_judge (OrrLattice *self, OrrSwath *swath, guint32 chapter, OrrLaneSet lanes,
                        OrrHarvest *harvest);
/* Makes @value the result on "out" of one lane. */
void orr_lattice_adopt (OrrLattice *self, OrrSwath *swath, guint lane, const double *value,
                        OrrHarvest *harvest);

/* orr-lattice-publish.c */

/* Tells the hooks of the @lanes of @swaths in @slot. */
void orr_lattice_report (OrrLattice *self, guint slot, const guint32 *swaths, guint32 count,
                         const OrrLaneSet *lanes);
/* Copies what the edges among @lanes hold in @slot to their images, and adds those to the stirred places. */
void orr_lattice_mirror (OrrLattice *self, guint slot, guint32 swath, OrrLaneSet lanes);

/* orr-lattice-mishaps.c */

/* Adds @tally to @mishap. @link is the input that the cell has had, or ORR_NONE. */
void orr_lattice_note_mishap (OrrLattice *self, OrrCellMishap *mishap, OrrCellTally tally, guint32 link);
