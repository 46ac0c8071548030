#include "sim/orr-cast-private.h"
#include "sim/orr-inquest-private.h"
#include "sim/orr-monitor.h"
#include "sim/orr-native.h"
#include "sim/orr-sim-books.h"
#include "sim/orr-spaces.h"

#include <glib/gi18n-lib.h>

/* Taking one transition: its actions, and then the delays of the state that it enters. */

static gboolean
interpret (OrrTurn *self, const OrrAction *action, const OrrNode *node)
{
  OrrSim *sim = self->sim;

  if ((sim->recorder || action->may_borrow) && !self->is_rehearsal)
    for (guint i = 0; i < action->n_sets; i++)
      orr_esm_note_write (sim, self->esm, action->sets[i]);
  orr_turn_run (self, action->expr, ORR_USE_ACTION);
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

gboolean
orr_esm_refuse_delay (OrrSim *sim, OrrEsm *self, const OrrArc *arc, double seconds)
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
  seconds = orr_expr_get_real (orr_turn_run (self, arc->after, ORR_USE_DELAY));
  if (sim->cause)
    return orr_sim_report (sim, self->esm, arc->node);
  if (seconds >= 0 && seconds * ORR_SECOND <= (double) room)
    *timer = sim->now + (OrrTime) (seconds * ORR_SECOND + 0.5);
  else if (seconds == INFINITY)
    *timer = ORR_NEVER;
  else
    return orr_esm_refuse_delay (sim, self->esm, arc, seconds);
  return TRUE;
}

gboolean
orr_turn_start_timer (OrrTurn *self, const OrrArc *arc)
{
  return start_timer (self, arc);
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
  if (G_UNLIKELY (self->sim->inquest) && !self->is_rehearsal)
    orr_inquest_mark_value (self->sim->inquest, orr_esm_get_entity (self->sim, self->esm), arc->into->name);
  return TRUE;
}

/* All that comes before the entry. */
static inline gboolean
leave (OrrTurn *self, const OrrPhase *phase, const OrrArc *arc)
{
  return (!arc->to || run (self, phase->exit, phase->node)) && (!arc->into || store (self, arc)) &&
         run (self, arc->action, arc->node);
}

static gboolean
show (OrrTurn *self, const OrrArc *arc)
{
  orr_expr_run (arc->show, &self->context);
  return self->sim->cause ? orr_sim_report (self->sim, self->esm, arc->node)
                          : !orr_sim_has_failed (self->sim);
}

gboolean
orr_turn_perform (OrrTurn *self, const OrrArc *arc)
{
  OrrEsm *esm = self->esm;
  const OrrPhase *phase = orr_esm_get_phase (esm);

  orr_esm_load (self->sim, esm);
  if (G_UNLIKELY (self->sim->inquest))
    orr_inquest_begin (self->sim->inquest, self, arc);
  if (arc->is_watched && orr_mover_spend (self->sim->mover, orr_esm_get_entity (self->sim, esm), arc->guard))
    orr_kernel_suspect_zeno (self->sim->kernel);
  if (!leave (self, phase, arc) || (self->sim->shows && arc->show && !show (self, arc)))
    return FALSE;
  for (guint i = 0; i < phase->n_offers; i++)
    if (arc->to || (arc->cause >= ORR_CAUSE_SEND && arc->offer == i))
      orr_offer_withdraw (self->sim, &orr_esm_get_offers (esm)[i]);
  if (esm->program->guards_draw)
    esm->random.drawn++;
  return arc->to ? enter (self, arc->to) : arc->timer == ORR_NONE || start_timer (self, arc);
}

void
orr_esm_rehearse (OrrSim *sim, OrrEsm *self, const OrrArc *arc)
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
  if (sim->inquest)
    orr_inquest_begin (sim->inquest, &turn, arc);
  leave (&turn, orr_esm_get_phase (self), arc);
  orr_arena_reset (&sim->scratch);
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
  if (sim->books && (!arc || arc->to))
    orr_sim_book_state (sim, self);
  if (sim->books && arc && arc->cause >= ORR_CAUSE_SEND)
    orr_sim_book_meeting (sim, self, arc);
  if (G_UNLIKELY (sim->inquest))
    orr_inquest_end (sim->inquest, self, arc, arc ? arc->step : self->program->start_step);
  if (G_UNLIKELY (sim->cast))
    orr_cast_tell_step (sim->cast, self, arc);
  if (G_UNLIKELY (sim->monitor))
    orr_monitor_touch (sim->monitor, orr_esm_get_entity (sim, self));
  if (sim->is_watching && arc)
    orr_sim_note_trail (sim, self, arc);
}

void
orr_esm_start (OrrSim *sim, OrrEsm *self)
{
  OrrTurn turn;

  if (sim->inquest)
    orr_inquest_start (sim->inquest, self);
  if (self->program->plugin || self->program->space)
    {
      (self->program->plugin ? orr_native_start : orr_spaces_start) (sim, self);
      return;
    }
  self->flags |= ORR_ESM_RUNNING;
  orr_turn_init (&turn, sim, self);
  orr_esm_load (sim, self);
  enter (&turn, self->program->first_phase);
  orr_esm_conclude (sim, self);
  orr_esm_record_step (sim, self, NULL);
  orr_esm_wake (sim, self);
}
