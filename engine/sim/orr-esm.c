#include "sim/orr-inquest-private.h"
#include "sim/orr-sim-books.h"

/* An extended state machine as a DEVS model. Its output function takes the whole transition, since an action
 * mixes sending and setting; the internal one is then left to find the next. */

static inline void
take (OrrTurn *self, const OrrArc *arc)
{
  OrrSim *sim = self->sim;

  orr_turn_perform (self, arc);
  if (sim->has_chores || sim->is_moving || sim->scratch.used > 0)
    orr_esm_conclude (sim, self->esm);
  if (sim->is_observed)
    {
      orr_esm_record_step (sim, self->esm, arc);
      if (sim->born->len > 0)
        orr_sim_start_born (sim);
    }
}

/* The time advance. */
static inline OrrTime
advance (OrrSim *sim, OrrEsm *self)
{
  const OrrPhase *phase = orr_esm_get_phase (self);
  OrrTime due;

  if (phase->is_plain && !(self->flags & ORR_ESM_LETTERS))
    {
      self->flags &= ~(guint32) ORR_ESM_CHOOSING;
      self->choice = phase->first_arc;
      if (phase->first_delay <= ORR_TIME_MAX - self->entered)
        return phase->first_delay - (sim->now - self->entered);
      if (phase->first_delay == ORR_NEVER)
        return ORR_NEVER;
    }
  if (!(self->flags & ORR_ESM_ALIVE))
    return ORR_NEVER;
  due = orr_esm_choose (sim, self);
  return due == ORR_NEVER ? due : due - sim->now;
}

/* Where inputs go first, the outputs of a step still come before them. FALSE if @arc cannot be parted so,
 * since it both sends and does what cannot be put back. */
static gboolean
postpone (OrrSim *sim, OrrEsm *self, const OrrArc *arc)
{
  const OrrAction *exit = arc->to ? orr_esm_get_phase (self)->exit : NULL;
  gboolean sends = (exit && exit->may_send) || (arc->action && arc->action->may_send);

  if (sends && ((exit && exit->may_act) || (arc->action && arc->action->may_act)))
    return FALSE;
  if (sends)
    orr_esm_rehearse (sim, self, arc);
  self->flags |= ORR_ESM_POSTPONED;
  return TRUE;
}

static void
resume (OrrSim *sim, OrrEsm *self, gboolean had_inputs)
{
  const OrrArc *arc = &orr_esm_get_phase (self)->arcs[self->choice];
  OrrTurn turn;

  orr_turn_init (&turn, sim, self);
  turn.sending = ORR_SEND_NOT;
  if (!had_inputs || orr_turn_test (&turn, arc))
    take (&turn, arc);
}

static void
meet (OrrSim *sim, OrrEsm *self, const OrrArc *arc)
{
  OrrTurn turn;

  orr_turn_init (&turn, sim, self);
  orr_esm_meet (sim, self, arc, orr_gate_find_partner (sim, orr_turn_find_gate (&turn, arc), self, arc));
}

static void
take_by_hand (OrrSim *sim, OrrEsm *self)
{
  const OrrArc *arc = orr_esm_find_by_hand (sim, self, sim->by_hand->transition, sim->by_hand->value);
  OrrTurn turn;

  if (self->flags & ORR_ESM_LETTERS)
    orr_esm_empty_letters (sim, self, TRUE);
  orr_turn_init (&turn, sim, self);
  turn.value = sim->by_hand->value;
  turn.port = arc->cause == ORR_CAUSE_INPUT ? arc->port : ORR_NONE;
  turn.sending = ORR_SEND_NOW;
  if (arc->cause >= ORR_CAUSE_SEND)
    meet (sim, self, arc);
  else
    take (&turn, arc);
}

/* The arc for a model whose step is not simply the one that it was scheduled for. NULL if that is all there
 * is to do. */
static const OrrArc *
reconsider (OrrSim *sim, OrrEsm *self)
{
  const OrrArc *arc;

  if (sim->by_hand)
    {
      take_by_hand (sim, self);
      return NULL;
    }
  if ((self->flags & (ORR_ESM_LETTERS | ORR_ESM_STEPPED)) == ORR_ESM_LETTERS)
    {
      self->flags |= ORR_ESM_STEPPED;
      orr_esm_empty_letters (sim, self, TRUE);
      orr_esm_conclude (sim, self);
      return NULL;
    }
  if ((self->flags & ORR_ESM_STEPPED) || orr_esm_choose (sim, self) > sim->now || orr_sim_has_failed (sim))
    {
      sim->miscount--;
      return NULL;
    }
  arc = &orr_esm_get_phase (self)->arcs[self->choice];
  if (arc->cause == ORR_CAUSE_TIME)
    return arc;
  meet (sim, self, arc);
  return NULL;
}

static void
on_output (gpointer state, gpointer data)
{
  OrrEsm *self = state;
  OrrSim *sim = data;
  const OrrPhase *phase = orr_esm_get_phase (self);
  gboolean is_sure = self->choice != ORR_NO_CHOICE && phase->n_offers == 0 && !sim->by_hand &&
                     !(self->flags & (ORR_ESM_STALE | ORR_ESM_STEPPED | ORR_ESM_LETTERS));
  const OrrArc *arc = G_LIKELY (is_sure) ? &phase->arcs[self->choice] : reconsider (sim, self);
  OrrTurn turn;

  if (!arc)
    return;
  self->flags |= ORR_ESM_STEPPED;
  if (sim->inputs_first && phase->n_inputs > 0 && postpone (sim, self, arc))
    return;
  orr_turn_init (&turn, sim, self);
  turn.sending = ORR_SEND_NOW;
  take (&turn, arc);
}

static OrrTime
on_internal (gpointer state, gpointer data)
{
  OrrEsm *self = state;

  if (G_UNLIKELY (self->flags & ORR_ESM_POSTPONED))
    resume (data, self, FALSE);
  return advance (data, self);
}

static void
keep_input (OrrSim *sim, OrrEsm *self, const OrrMessage *message)
{
  const OrrProgram *program = self->program;
  guint32 slot;

  if (message->port >= program->inputs->len)
    return;
  slot = program->n_variables + g_array_index (program->inputs, guint32, message->port);
  /* Concluding would restart its flows, and keeping a value for the outside must not change the run. */
  if (!program->reads_ports)
    {
      orr_esm_keep (self, slot, message->value);
      return;
    }
  orr_esm_load (sim, self);
  orr_esm_set (sim, self, slot, message->value);
  orr_esm_conclude (sim, self);
}

static gboolean
accepts (OrrTurn *self, const OrrArc *arc)
{
  OrrExprValue truth;

  orr_esm_load (self->sim, self->esm);
  truth = orr_turn_run (self, arc->guard, ORR_USE_GUARD);
  return self->sim->cause ? orr_sim_report (self->sim, self->esm, arc->node) : orr_expr_holds (truth);
}

static inline void
receive (OrrSim *sim, OrrEsm *self, const OrrMessage *message)
{
  const OrrPhase *phase = orr_esm_get_phase (self);

  if (G_UNLIKELY (sim->inquest))
    orr_inquest_hear (sim->inquest, self, message);
  if (self->program->keeps_ports)
    keep_input (sim, self, message);
  for (const OrrArc *arc = phase->inputs; arc < phase->inputs + phase->n_inputs; arc++)
    if (orr_arc_hears (arc, message->port))
      {
        OrrTurn turn;

        orr_turn_init (&turn, sim, self);
        turn.value = message->value;
        turn.port = arc->cause == ORR_CAUSE_INPUT ? message->port : ORR_NONE;
        if (!arc->guard || accepts (&turn, arc))
          {
            take (&turn, arc);
            return;
          }
        if (orr_sim_has_failed (sim))
          return;
      }
}

static OrrTime
on_external (gpointer state, gpointer data, G_GNUC_UNUSED OrrTime elapsed, const OrrMessage *bag)
{
  OrrEsm *self = state;
  OrrSim *sim = data;

  if (sim->books)
    orr_sim_book_bag (sim, self, bag);
  for (; bag && (self->flags & ORR_ESM_ALIVE) && !orr_sim_has_failed (sim); bag = orr_message_next (bag))
    receive (sim, self, bag);
  if (G_UNLIKELY (self->flags & ORR_ESM_POSTPONED) && !orr_sim_has_failed (sim))
    resume (sim, self, TRUE);
  return advance (sim, self);
}

static OrrTime
on_confluent (gpointer state, gpointer data, const OrrMessage *bag)
{
  return on_external (state, data, 0, bag);
}

const OrrDynamics orr_esm_dynamics = { on_output, on_internal, on_external, on_confluent };
