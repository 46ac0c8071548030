#pragma once

#include "cells/orr-lattice.h"
#include "sim/orr-spaces.h"
#include "trace/orr-cell-pen.h"

/* What is the same for all the spaces of one body. */
typedef struct _OrrSpaceProgram
{
  OrrCellPlan *plan;
  OrrRulebook *book;
  OrrCellPen *pen; /* NULL without a recorder */
  guint32 *ports;  /* for each link, the kernel's number of its port */
  GPtrArray *fed;  /* for each of the kernel's inputs, its links (guint32) */
  guint32 *steps;  /* the recorder's: for each link that is an input, and last for settling */
} OrrSpaceProgram;

/* One entity. It stays when a model that was made is destroyed, for the next in that place. */
typedef struct
{
  OrrSim *sim;
  OrrEsm *esm;
  const OrrSpaceProgram *program;
  OrrLattice *lattice; /* NULL unless it is running */
  guint32 *channels;   /* the recorder's: for each slot, then each port that rules send on, then each link */
  gboolean has_settled, must_settle, has_warned;
  guint64 n_counted; /* of the lattice's transitions */
  OrrTime instant;
  guint64 n_before; /* that instant */
} OrrRunningSpace;

/* NULL for one that has never started. */
OrrRunningSpace *orr_spaces_find (const OrrSim *sim, const OrrEsm *esm);

/* The lattice's hooks; @data is the OrrRunningSpace. */
void orr_running_space_on_changed (gpointer data, guint slot, const guint32 *cells, const double *values,
                                   guint count);
void orr_running_space_on_left (gpointer data, guint32 link, const double *value);

static inline guint
orr_space_program_get_first_link (const OrrSpaceProgram *self)
{
  return self->plan->slots->len + orr_rulebook_list_sends (self->book)->len;
}
