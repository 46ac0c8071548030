#include "study/orr-trial-private.h"

#include "sim/orr-links.h"

/* The steps of machines, as docs/behaviour.md has them, but without time. */

static const OrrProcess *
get_process (const OrrTrialTurn *self)
{
  return &self->trial->proof->processes[self->draft->process];
}

static const OrrPhase *
get_phase (const OrrTrialTurn *self)
{
  return &get_process (self)->program->phases[self->draft->local.phase];
}

static void
begin_turn (OrrTrialTurn *self, OrrTrial *trial, guint32 process)
{
  orr_trial_turn_init (self, trial, trial->proof->processes[process].entity);
}

void
orr_scenario_add_settings (OrrScenario *scenario, const OrrProof *proof, guint32 process,
                           const OrrLocal *local)
{
  const OrrProcess *owner = &proof->processes[process];

  for (guint32 i = 0; i < owner->program->n_slots; i++)
    if (!orr_expr_get_doubt (orr_proof_get_stand_in (proof, owner, i)) &&
        !orr_expr_find_doubt (local->slots[i]))
      g_array_append_vals (
          scenario->settings,
          &(OrrScenarioSetting){ owner->entity, i, orr_expr_copy (local->slots[i], &scenario->memory) }, 1);
}

static void
note_deed (const OrrTrialTurn *self, guint32 arc)
{
  const OrrTrial *trial = self->trial;
  OrrScenario *scenario = trial->scenario;
  OrrScenarioDeed deed = { self->entity, arc, self->port };

  if (!orr_expr_find_doubt (self->value))
    deed.value = orr_expr_copy (self->value, &scenario->memory);
  for (guint i = 0; i < trial->touched->len; i++)
    {
      const OrrDraft *draft = trial->touched->pdata[i];

      orr_scenario_add_settings (scenario, trial->proof, draft->process, &draft->local);
    }
  deed.end_of_settings = scenario->settings->len;
  g_array_append_val (scenario->deeds, deed);
}

static void
act (OrrTrialTurn *self, const OrrAction *action)
{
  const OrrProgram *program = get_process (self)->program;

  if (action && action->expr)
    orr_trial_turn_run (self, action->expr);
  for (guint i = 0; action && i < action->n_sends; i++)
    {
      const OrrFixedSend *send = &action->sends[i];

      orr_trial_turn_send (self, send->port, send->value);
      self->draft->local.slots[program->n_variables + g_array_index (program->outputs, guint32, send->port)] =
          send->value;
    }
}

static void
enter (OrrTrialTurn *self, const OrrPhase *phase)
{
  self->draft->local.phase = phase->number;
  self->draft->has_left = self->trial->pair.move->kind == ORR_MOVE_ALONE;
  self->sends_now = FALSE;
  act (self, phase->entry);
}

static void
show (const OrrTrialTurn *self, const OrrExpr *expr)
{
  OrrTrialTurn turn;

  if (!expr || self->trial->fault)
    return;
  orr_trial_turn_init (&turn, self->trial, self->entity);
  turn.value = self->value;
  turn.only_shows = TRUE;
  orr_trial_turn_run (&turn, expr);
  g_clear_pointer (&self->trial->fault, g_free);
}

static void
perform (OrrTrialTurn *self, const OrrArc *arc)
{
  const OrrPhase *phase = get_phase (self);

  if (arc->to)
    act (self, phase->exit);
  if (arc->into)
    self->draft->local.slots[arc->into->slot] =
        orr_expr_admit_in_doubt (&self->context, arc->into, self->value);
  act (self, arc->action);
  show (self, arc->show);
  if (arc->to)
    enter (self, arc->to);
  if (self->trial->scenario)
    note_deed (self, (guint32) (arc - phase->arcs));
}

static void
receive (OrrTrial *self, OrrTarget target, OrrExprValue value)
{
  const OrrProcess *process = &self->proof->processes[target.model];
  const OrrProgram *program = process->program;
  const OrrPhase *phase;
  OrrTrialTurn turn;

  if (process->is_opaque)
    return;
  begin_turn (&turn, self, target.model);
  phase = get_phase (&turn);
  turn.value = value;
  if (target.port < program->inputs->len)
    turn.draft->local.slots[program->n_variables + g_array_index (program->inputs, guint32, target.port)] =
        value;
  turn.port = target.port < ORR_FIRST_CONTACT_PORT ? target.port : ORR_NONE;
  for (const OrrArc *arc = phase->inputs; arc < phase->inputs + phase->n_inputs; arc++)
    if (orr_arc_hears (arc, target.port) && orr_trial_turn_test (&turn, arc->guard))
      {
        perform (&turn, arc);
        return;
      }
}

/* Each receiver takes its whole bag, in the order in which they were reached. */
static void
deliver (OrrTrial *self)
{
  OrrTrialMessage *mail = (gpointer) self->mail->data;

  for (guint first = 0; first < self->mail->len; first++)
    for (guint32 i = first, process = mail[first].target.model; process != ORR_NONE && i < self->mail->len;
         i++)
      if (mail[i].target.model == process)
        {
          self->receiver = process;
          receive (self, mail[i].target, mail[i].value);
          mail[i].target.model = ORR_NONE;
        }
}

/* An earlier transition without a delay is always taken first. */
static gboolean
go_alone (OrrTrialTurn *self, const OrrArc *arc)
{
  for (const OrrArc *earlier = get_phase (self)->arcs; earlier < arc; earlier++)
    if (earlier->cause == ORR_CAUSE_TIME && !orr_arc_has_delay (earlier) &&
        orr_trial_turn_test (self, earlier->guard))
      {
        self->trial->waits = TRUE;
        return FALSE;
      }
  if (!orr_trial_turn_test (self, arc->guard))
    return FALSE;
  /* In Parallel DEVS, others that are due take their steps before they hear of this one. */
  self->sends_now = !self->trial->proof->sim->is_parallel;
  perform (self, arc);
  return TRUE;
}

static void
send_letters (OrrTrialTurn *self)
{
  OrrLocal *local = &self->draft->local;

  self->sends_now = TRUE;
  for (; local->n_letters > 0 && local->letters->port != ORR_NONE; local->n_letters--, local->letters++)
    orr_trial_turn_send (self, local->letters->port, local->letters->value);
  local->n_bursts = local->n_letters > 0 ? MAX (local->n_bursts, 2) - 1 : 0;
  if (local->n_letters == 0)
    return;
  local->n_letters--;
  local->letters++;
}

static gboolean
is_at_gate (OrrTrialTurn *self, const OrrMove *move)
{
  guint32 count, first = orr_proof_find_row (self->trial->proof, get_process (self), move->arc, &count);
  OrrExprValue index = move->arc->index ? orr_trial_turn_run (self, move->arc->index) : orr_expr_integer (0);

  if (orr_expr_get_doubt (index))
    return orr_trial_choose (self->trial, orr_expr_get_doubt (index), 2) == 1;
  return orr_expr_get_real (index) == move->place - first;
}

/* A guard that reads what arrives is tried once that is known. */
static gboolean
offers (OrrTrialTurn *self, const OrrMove *move)
{
  return (move->arc->is_selective || orr_trial_turn_test (self, move->arc->guard)) && is_at_gate (self, move);
}

gboolean
orr_trial_offers (OrrTrial *self, const OrrMove *move)
{
  OrrTrialTurn turn;

  begin_turn (&turn, self, move->process);
  return offers (&turn, move);
}

static gboolean
are_linked (const OrrProof *proof, const OrrMove *send, const OrrMove *receive)
{
  const OrrEsm *sender = &proof->sim->esms[proof->processes[send->process].entity];

  return !orr_esm_get_rows (sender)[send->arc->port]->is_partial ||
         orr_arcs_are_linked (proof->sim, sender, send->arc,
                              &proof->sim->esms[proof->processes[receive->process].entity], receive->arc);
}

static gboolean
meet (OrrTrialTurn *sender, const OrrMove *send, const OrrMove *receive)
{
  OrrTrialTurn receiver;

  begin_turn (&receiver, sender->trial, receive->process);
  if (!are_linked (sender->trial->proof, send, receive) || !offers (sender, send) ||
      !offers (&receiver, receive))
    return FALSE;
  if (send->arc->value)
    receiver.value = orr_trial_turn_run (sender, send->arc->value);
  if (receive->arc->is_selective && !orr_trial_turn_test (&receiver, receive->arc->guard))
    return FALSE;
  perform (sender, send->arc);
  perform (&receiver, receive->arc);
  return TRUE;
}

static gboolean
take (OrrTrialTurn *self, const OrrMove *move)
{
  switch (move->kind)
    {
    case ORR_MOVE_ALONE:
      return go_alone (self, move->arc);
    case ORR_MOVE_SEND:
      return meet (self, move, self->trial->pair.partner);
    case ORR_MOVE_CLAIM:
      return orr_trial_turn_test (self, move->condition);
    case ORR_MOVE_LETTERS:
      send_letters (self);
      break;
    case ORR_MOVE_INPUT:
      receive (self->trial, (OrrTarget){ move->process, move->place },
               orr_expr_doubt (move->place < ORR_FIRST_CONTACT_PORT ? ORR_DOUBT_INPUT : ORR_DOUBT_MOTION));
      break;
    case ORR_MOVE_EMIT:
      self->sends_now = TRUE;
      orr_trial_turn_send (self, move->place, orr_expr_doubt (ORR_DOUBT_OPAQUE));
      break;
    case ORR_MOVE_START:
      if (self->draft->local.stage == ORR_LOCAL_SET_UP)
        enter (self, get_phase (self));
      self->draft->local.stage = ORR_LOCAL_RUNNING;
      break;
    default:
      break;
    }
  return TRUE;
}

gboolean
orr_trial_step (OrrTrial *self)
{
  const OrrMove *move = self->pair.move;
  OrrTrialTurn turn;
  OrrScenarioStep step;

  orr_trial_turn_init (
      &turn, self, move->kind == ORR_MOVE_CLAIM ? move->place : self->proof->processes[move->process].entity);
  if (!take (&turn, move))
    return FALSE;
  deliver (self);
  if (!self->scenario)
    return TRUE;
  step = (OrrScenarioStep){ move->kind == ORR_MOVE_ALONE     ? ORR_SCENARIO_ALONE
                            : move->kind == ORR_MOVE_SEND    ? ORR_SCENARIO_MEETING
                            : move->kind == ORR_MOVE_LETTERS ? ORR_SCENARIO_LETTERS
                                                             : ORR_SCENARIO_INPUT,
                            turn.entity, self->scenario->deeds->len };
  g_array_append_val (self->scenario->steps, step);
  return TRUE;
}
