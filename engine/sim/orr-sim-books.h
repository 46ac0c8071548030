#pragma once

#include "sim/orr-sim-private.h"
#include "trace/orr-books.h"

/* What a run tells its books. All but the first are for a run that has them. */

/* Before any model is set up. */
void orr_sim_open_books (OrrSim *self);

/* The entities from @first to @end have come to life. */
void orr_sim_book_births (OrrSim *self, guint32 first, guint32 end);
void orr_sim_book_state (OrrSim *self, const OrrEsm *esm);
void orr_sim_book_meeting (OrrSim *self, const OrrEsm *esm, const OrrArc *arc);
/* @number is that of a port. */
void orr_sim_book_message (OrrSim *self, const OrrEsm *esm, OrrStatKind kind, guint32 number);
void orr_sim_book_bag (OrrSim *self, const OrrEsm *esm, const OrrMessage *bag);
/* The mover's "written". */
void orr_sim_book_motion (guint32 entity, const char *name, const OrrSegment *segment, gpointer data);

/* NULL unless that slot is a measured variable that does not flow. */
static inline OrrMeter *
orr_sim_get_meter (const OrrSim *self, const OrrEsm *esm, guint32 slot)
{
  const OrrFolio *folio =
      self->books ? orr_books_get_folio (self->books, orr_esm_get_entity (self, esm)) : NULL;

  return folio && folio->is_alive && slot < esm->program->n_variables && !esm->program->slots[slot].is_flowing
             ? folio->meters->pdata[slot]
             : NULL;
}
