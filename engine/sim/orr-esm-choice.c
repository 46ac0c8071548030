#include "sim/orr-sim-private.h"

/* Which transition a model takes next, and when. */

void
orr_esm_wake (OrrSim *sim, OrrEsm *self)
{
  guint32 entity = orr_esm_get_entity (sim, self);

  if ((self->flags & (ORR_ESM_STALE | ORR_ESM_RUNNING)) != ORR_ESM_RUNNING || self->program->plugin ||
      self->program->space)
    return;
  self->flags |= ORR_ESM_STALE;
  g_array_append_val (sim->stale, entity);
  sim->must_tidy = TRUE;
}

gboolean
orr_turn_test (OrrTurn *self, const OrrArc *arc)
{
  OrrSim *sim = self->sim;
  OrrExprValue truth;

  if (!arc->guard || arc->is_selective)
    return TRUE;
  if (arc->is_watched)
    return orr_mover_test (sim->mover, orr_esm_get_entity (sim, self->esm), arc->guard, arc->node);
  truth = orr_turn_try (self, arc, arc->guard);
  return sim->cause ? orr_sim_report (sim, self->esm, arc->node) : orr_expr_holds (truth);
}

/* Posts or withdraws the offer of an arc whose delay is over. TRUE if it is its turn to meet. */
static gboolean
offer (OrrTurn *self, const OrrArc *arc, gboolean asks)
{
  OrrOffer *offer = &orr_esm_get_offers (self->esm)[arc->offer];
  OrrGateRow *row = orr_esm_get_rows (self->esm)[arc->port];
  OrrGate *gate = arc->guard && !orr_turn_test (self, arc) ? NULL
                  : !arc->index && row->count > 0          ? row->gates
                                                           : orr_turn_find_gate (self, arc);

  if (self->sim->cause)
    return orr_sim_report (self->sim, self->esm, arc->node);
  if (!gate)
    {
      orr_offer_withdraw (self->sim, offer);
      return FALSE;
    }
  offer->arc = arc;
  if (offer->gate != gate)
    orr_offer_post (self->sim, offer, gate);
  return asks && gate->first[0] && gate->first[1] && orr_offer_is_next (self->sim, offer);
}

/* A model that would otherwise go on by the arc at @place cannot wait for its turn, so any partner will do.
 */
static guint16
jump_queue (OrrSim *sim, OrrEsm *self, guint16 place)
{
  const OrrPhase *phase = orr_esm_get_phase (self);

  for (guint16 i = 0; phase->n_offers > 0 && i < place; i++)
    {
      const OrrArc *arc = &phase->arcs[i];
      const OrrGate *gate = arc->cause == ORR_CAUSE_TIME ? NULL : orr_esm_get_offers (self)[arc->offer].gate;

      if (gate && orr_gate_find_partner (sim, gate, self, arc))
        return i;
    }
  return place;
}

OrrTime
orr_esm_choose (OrrSim *sim, OrrEsm *self)
{
  const OrrPhase *phase = orr_esm_get_phase (self);
  OrrTime next = ORR_NEVER;
  guint16 soonest = ORR_NO_CHOICE;
  OrrTurn turn;

  self->flags &= ~(guint32) ORR_ESM_CHOOSING;
  self->choice = ORR_NO_CHOICE;
  orr_turn_init (&turn, sim, self);
  if (self->program->is_watched)
    orr_mover_forget (sim->mover, orr_esm_get_entity (sim, self));
  orr_esm_load (sim, self);
  for (guint16 i = 0; i < phase->n_arcs && !(self->flags & ORR_ESM_READY) && !orr_sim_has_failed (sim); i++)
    {
      const OrrArc *arc = &phase->arcs[i];
      OrrTime due = orr_esm_get_due (self, arc);

      if (due > sim->now)
        {
          soonest = due < next ? i : soonest;
          next = MIN (next, due);
        }
      else if (arc->cause != ORR_CAUSE_TIME)
        self->choice = offer (&turn, arc, self->choice == ORR_NO_CHOICE) ? i : self->choice;
      else if (orr_turn_test (&turn, arc))
        {
          self->choice = self->choice == ORR_NO_CHOICE ? jump_queue (sim, self, i) : self->choice;
          self->flags |= ORR_ESM_READY;
        }
    }
  if (sim->scratch.used > 0)
    orr_arena_reset (&sim->scratch);
  if (self->choice != ORR_NO_CHOICE || (self->flags & ORR_ESM_LETTERS))
    return sim->now;
  if (soonest == ORR_NO_CHOICE)
    return ORR_NEVER;
  if (next > ORR_TIME_MAX)
    orr_esm_refuse_delay (sim, self, &phase->arcs[soonest], (double) phase->arcs[soonest].delay / ORR_SECOND);
  else if (!phase->arcs[soonest].guard)
    self->choice = soonest;
  return next;
}
