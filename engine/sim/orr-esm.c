#include "sim/orr-native.h"

#include <glib/gi18n-lib.h>

/* An extended state machine as a DEVS model. Its output function takes the whole transition, since an action
 * mixes sending and setting; the internal one is then left to find the next. */

#define CHOOSING (ORR_ESM_STALE | ORR_ESM_STEPPED | ORR_ESM_READY | ORR_ESM_POSTPONED)

static gboolean
interpret (OrrTurn *self, const OrrAction *action, const OrrNode *node)
{
  OrrSim *sim = self->sim;

  if ((sim->recorder || action->may_borrow) && !self->is_rehearsal)
    for (guint i = 0; i < action->n_sets; i++)
      orr_esm_note_write (sim, self->esm, action->sets[i]);
  orr_expr_run (action->expr, &self->context);
  return sim->cause ? orr_sim_report (sim, self->esm, node) : !orr_sim_has_failed (sim);
}

static inline gboolean
run (OrrTurn *self, const OrrAction *action, const OrrNode *node)
{
  if (!action)
    return TRUE;
  if (action->expr)
    return interpret (self, action, node);
  for (guint i = 0; i < action->n_sends; i++)
    orr_turn_send (self, action->sends[i].port, action->sends[i].value);
  return TRUE;
}

static gboolean
refuse_delay (OrrSim *sim, OrrEsm *self, const OrrArc *arc, double seconds)
{
  if (isnan (seconds))
    orr_sim_fail (sim, self, arc->node, _("the delay is not a number"));
  else if (seconds < 0)
    orr_sim_fail (sim, self, arc->node,
                  _("the delay is negative: %s s"), orr_number_format_rounded (seconds, 6).text);
  else
    orr_sim_fail (sim, self, arc->node,
                  _("a delay of %s s ends after the last time that a run can have, at about 285 years"),
                     orr_number_format_rounded (seconds, 6).text);
  return FALSE;
}

static inline gboolean
start_timer (OrrTurn *self, const OrrArc *arc)
{
  OrrSim *sim = self->sim;
  OrrTime *timer = &orr_esm_get_timers (self->esm)[arc->timer];
  OrrTime room = ORR_TIME_MAX - sim->now;
  double seconds;

  if (!arc->after)
    {
      *timer = sim->now + MIN (arc->delay, room + 1);
      return TRUE;
    }
  seconds = orr_expr_get_real (orr_expr_run (arc->after, &self->context));
  if (sim->cause)
    return orr_sim_report (sim, self->esm, arc->node);
  if (seconds >= 0 && seconds * ORR_SECOND <= (double) room)
    *timer = sim->now + (OrrTime) (seconds * ORR_SECOND + 0.5);
  else if (seconds == INFINITY)
    *timer = ORR_NEVER;
  else
    return refuse_delay (sim, self->esm, arc, seconds);
  return TRUE;
}

static inline gboolean
enter (OrrTurn *self, const OrrPhase *phase)
{
  OrrEsm *esm = self->esm;

  esm->phase = (guint16) phase->number;
  esm->entered = self->sim->now;
  esm->flags &= ~(guint32) ORR_ESM_POSTPONED;
  self->sending = ORR_SEND_LATER;
  if (!run (self, phase->entry, phase->node))
    return FALSE;
  for (guint i = 0; phase->n_timers > 0 && i < phase->n_arcs; i++)
    if (phase->arcs[i].timer != ORR_NONE && !start_timer (self, &phase->arcs[i]))
      return FALSE;
  return TRUE;
}

static gboolean
store (OrrTurn *self, const OrrArc *arc)
{
  OrrExprValue value = orr_expr_admit (&self->context, arc->into, self->value);

  if (self->sim->cause)
    return orr_sim_report (self->sim, self->esm, arc->node);
  orr_esm_set (self->sim, self->esm, arc->into->slot, value);
  return TRUE;
}

/* All that comes before the entry. */
static inline gboolean
leave (OrrTurn *self, const OrrPhase *phase, const OrrArc *arc)
{
  return (!arc->to || run (self, phase->exit, phase->node)) && (!arc->into || store (self, arc)) &&
         run (self, arc->store, arc->node) && run (self, arc->action, arc->node);
}

gboolean
orr_turn_perform (OrrTurn *self, const OrrArc *arc)
{
  OrrEsm *esm = self->esm;
  const OrrPhase *phase = orr_esm_get_phase (esm);

  orr_esm_load (self->sim, esm);
  if (arc->is_watched && orr_mover_spend (self->sim->mover, orr_esm_get_entity (self->sim, esm), arc->guard))
    orr_kernel_suspect_zeno (self->sim->kernel);
  if (!leave (self, phase, arc))
    return FALSE;
  for (guint i = 0; i < phase->n_offers; i++)
    if (arc->to || (arc->cause >= ORR_CAUSE_SEND && arc->offer == i))
      orr_offer_withdraw (self->sim, &orr_esm_get_offers (esm)[i]);
  if (esm->program->guards_draw)
    esm->random.drawn++;
  return arc->to ? enter (self, arc->to) : arc->timer == ORR_NONE || start_timer (self, arc);
}

void
orr_esm_conclude (OrrSim *sim, OrrEsm *self)
{
  if (sim->writes->len > 0)
    orr_sim_commit_writes (sim);
  if (sim->is_moving && (self->flags & ORR_ESM_ALIVE))
    orr_mover_touch (sim->mover, orr_esm_get_entity (sim, self));
  if (sim->doomed->len > 0 && !orr_sim_has_failed (sim))
    orr_sim_bury_doomed (sim);
  if (sim->is_moving && !orr_sim_has_failed (sim))
    orr_mover_settle (sim->mover);
  if (sim->scratch.used > 0)
    orr_arena_reset (&sim->scratch);
  sim->has_chores = FALSE;
}

void
orr_esm_record_step (OrrSim *sim, OrrEsm *self, const OrrArc *arc)
{
  if (orr_sim_has_failed (sim))
    return;
  if (sim->recorder)
    orr_recorder_write_step (sim->recorder, orr_esm_get_track (sim, self, 0),
                             arc ? arc->step : self->program->start_step);
  if (sim->is_watching && arc)
    orr_sim_note_trail (sim, self, arc);
}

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

void
orr_esm_wake (OrrSim *sim, OrrEsm *self)
{
  guint32 entity = orr_esm_get_entity (sim, self);

  if ((self->flags & (ORR_ESM_STALE | ORR_ESM_RUNNING)) != ORR_ESM_RUNNING || self->program->plugin)
    return;
  self->flags |= ORR_ESM_STALE;
  g_array_append_val (sim->stale, entity);
  sim->must_tidy = TRUE;
}

static gboolean
holds (OrrTurn *self, const OrrArc *arc)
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
  OrrGate *gate = holds (self, arc) ? orr_turn_find_gate (self, arc) : NULL;

  if (self->sim->cause)
    return orr_sim_report (self->sim, self->esm, arc->node);
  if (!gate)
    {
      orr_offer_withdraw (self->sim, offer);
      return FALSE;
    }
  offer->arc = arc;
  orr_offer_post (self->sim, offer, gate);
  return asks && orr_offer_is_next (self->sim, offer);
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

  self->flags &= ~(guint32) CHOOSING;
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
      else if (holds (&turn, arc))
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
    refuse_delay (sim, self, &phase->arcs[soonest], (double) phase->arcs[soonest].delay / ORR_SECOND);
  else if (!phase->arcs[soonest].guard)
    self->choice = soonest;
  return next;
}

/* The time advance. */
static inline OrrTime
advance (OrrSim *sim, OrrEsm *self)
{
  const OrrPhase *phase = orr_esm_get_phase (self);
  OrrTime due;

  if (phase->is_plain && !(self->flags & ORR_ESM_LETTERS))
    {
      self->flags &= ~(guint32) CHOOSING;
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

/* Runs what comes before the entry for the sake of what it sends, and puts the model back as it was. */
static void
rehearse (OrrSim *sim, OrrEsm *self, const OrrArc *arc)
{
  OrrRandom random = self->random;
  OrrTurn turn;

  orr_esm_load (sim, self);
  orr_turn_init (&turn, sim, self);
  turn.context.random = &random;
  turn.context.variables =
      orr_arena_alloc (&sim->scratch, self->program->n_variables * sizeof (OrrExprValue));
  for (guint i = 0; i < self->program->n_variables; i++)
    turn.context.variables[i] = self->variables[i];
  turn.sending = ORR_SEND_NOW;
  turn.is_rehearsal = TRUE;
  leave (&turn, orr_esm_get_phase (self), arc);
  orr_arena_reset (&sim->scratch);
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
    rehearse (sim, self, arc);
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
  if (!had_inputs || holds (&turn, arc))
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

  if (message->port >= program->inputs->len)
    return;
  orr_esm_load (sim, self);
  orr_esm_set (sim, self, program->n_variables + g_array_index (program->inputs, guint32, message->port),
               message->value);
  orr_esm_conclude (sim, self);
}

static gboolean
accepts (OrrTurn *self, const OrrArc *arc)
{
  OrrExprValue truth;

  orr_esm_load (self->sim, self->esm);
  truth = orr_expr_run (arc->guard, &self->context);
  return self->sim->cause ? orr_sim_report (self->sim, self->esm, arc->node) : orr_expr_holds (truth);
}

static inline void
receive (OrrSim *sim, OrrEsm *self, const OrrMessage *message)
{
  const OrrPhase *phase = orr_esm_get_phase (self);

  if (self->program->keeps_ports)
    keep_input (sim, self, message);
  for (const OrrArc *arc = phase->inputs; arc < phase->inputs + phase->n_inputs; arc++)
    if (arc->port == message->port || arc->port == ORR_NONE)
      {
        OrrTurn turn;

        orr_turn_init (&turn, sim, self);
        turn.value = message->value;
        turn.port = message->port;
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

void
orr_esm_start (OrrSim *sim, OrrEsm *self)
{
  OrrTurn turn;

  if (self->program->plugin)
    {
      orr_native_start (sim, self);
      return;
    }
  self->flags |= ORR_ESM_RUNNING;
  orr_turn_init (&turn, sim, self);
  orr_esm_load (sim, self);
  enter (&turn, self->program->phases);
  orr_esm_conclude (sim, self);
  orr_esm_record_step (sim, self, NULL);
  orr_esm_wake (sim, self);
}
