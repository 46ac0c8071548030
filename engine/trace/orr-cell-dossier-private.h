#pragma once

#include "trace/orr-cell-dossier.h"

/* The cell itself, which has the first seat, or one of its neighbours. */
typedef struct
{
  guint32 cell;   /* in the plan */
  guint32 logged; /* in the trace, or ORR_NONE */
  gboolean wakes; /* the cell, when it has an output */
} OrrCellSeat;

/* A time that the cell tried its rules. It saw the rows before @end. */
typedef struct
{
  OrrTime time;
  OrrRow end;
  OrrRow start; /* later rows of variables are its own doing */
  OrrRow birth; /* earlier rows are of a space that had the same place in the run before */
  guint32 number, link;
} OrrCellWaking;

struct _OrrCellDossier
{
  OrrCellPlan *plan;
  OrrRulebook *book;
  OrrTrace *trace;
  guint32 model;
  guint64 seed, stream;
  GArray *roles; /* guint32 for each channel: a slot, or one of those in orr-cell-dossier.c */

  GArray *seats;        /* OrrCellSeat */
  OrrIdMap seat_places; /* by their cells in the plan */
  guint16 *seat_of;     /* for each cell of the trace, its seat plus 1, or 0 */
  GPtrArray *tracks; /* arrays of OrrRow: for each slot of each seat, and then for each link; NULL if empty */
  GArray *wakings;   /* OrrCellWaking */
  GArray *variables; /* of a log: the doubles of all variables before each waking, as far as was needed */

  /* Where the reading is. */
  OrrRow n_read;
  OrrCellWaking next;
  gboolean is_stirred;
  OrrRow input_row; /* of the turn that is under way, if that is of this cell; or ORR_NONE */
};

static inline guint
orr_cell_dossier_get_track (const OrrCellDossier *self, guint seat, guint slot)
{
  return seat * self->plan->slots->len + slot;
}

static inline guint
orr_cell_dossier_get_input_track (const OrrCellDossier *self, guint32 link)
{
  return orr_cell_dossier_get_track (self, self->seats->len, link);
}

/* The last row of @track from @first on and before @end, or ORR_NONE. */
OrrRow orr_cell_dossier_look_back (const OrrCellDossier *self, guint track, OrrRow first, OrrRow end);
/* ORR_NONE if @cell, of the plan, has none. */
guint32 orr_cell_dossier_find_seat (const OrrCellDossier *self, guint32 cell);
