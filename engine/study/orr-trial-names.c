#include "study/orr-trial-private.h"

#include "expr/orr-expr-code.h"

#include <glib/gi18n-lib.h>

/* What the names and the functions of an expression stand for in a trial. */

static void
set_up (OrrTrial *self, OrrDraft *draft)
{
  const OrrProcess *process = &self->proof->processes[draft->process];
  const OrrProgram *program = process->program;
  OrrExprValue *slots = draft->local.slots;
  OrrTrialTurn turn;

  draft->local.stage = program->has_behavior && !process->is_opaque ? ORR_LOCAL_SET_UP : ORR_LOCAL_RUNNING;
  draft->local.phase = program->first_phase->number;
  for (guint32 i = 0; i < program->n_variables; i++)
    if (!orr_expr_get_doubt (slots[i]))
      slots[i] = orr_names_make_zero (program->slots[i].symbol->type, &self->memory);
  orr_trial_turn_init (&turn, self, process->entity);
  for (guint32 i = 0; i < program->n_variables && !self->fault; i++)
    if (program->slots[i].initial && !orr_expr_get_doubt (slots[i]))
      slots[i] = orr_expr_admit_in_doubt (&turn.context, program->slots[i].symbol,
                                          orr_trial_turn_run (&turn, program->slots[i].initial));
}

OrrDraft *
orr_trial_draft (OrrTrial *self, guint32 process)
{
  const OrrProcess *owner = &self->proof->processes[process];
  const OrrLocal *local = owner->locals->pdata[self->proof->present[process]];
  gsize size = owner->program->n_slots * sizeof (OrrExprValue);
  OrrDraft *draft = self->drafts[process];

  /* A run gives one receiver all of its bag before the next has any, but the search goes sender by sender. */
  if (self->receiver != ORR_NONE && self->receiver != process && self->proof->sim->is_parallel &&
      self->proof->has_fan_out)
    self->proof->gap = _("in Parallel DEVS, a transition on an input reads or sets another model, and the order of the receivers is not followed");
  if (draft)
    return draft;
  if (!self->is_seen[process])
    g_array_append_val (self->seen, process);
  self->is_seen[process] = TRUE;
  draft = self->drafts[process] = orr_arena_alloc (&self->memory, sizeof (OrrDraft));
  *draft = (OrrDraft){ *local, process };
  draft->local.slots = memcpy (orr_arena_alloc (&self->memory, size), local->slots, size);
  g_ptr_array_add (self->touched, draft);
  if (local->stage == ORR_LOCAL_BLANK)
    set_up (self, draft);
  return draft;
}

/* NULL unless @entity is a process. */
static OrrDraft *
find_draft (const OrrTrialTurn *self, guint32 entity)
{
  guint32 process = self->trial->proof->process_of[entity];

  return process != ORR_NONE ? orr_trial_draft (self->trial, process) : NULL;
}

/* What never changes is read as a run reads it. */
static OrrExprValue
read_constant (const OrrTrialTurn *self, guint32 entity, const OrrSymbol *symbol, guint index)
{
  OrrSim *sim = self->trial->proof->sim;
  OrrTurn turn;

  orr_turn_init (&turn, sim, &sim->esms[entity]);
  turn.context.arena = self->context.arena;
  turn.port = self->port;
  return index == ORR_EXPR_WHOLE ? orr_turn_read (symbol, &turn) : orr_turn_read_item (symbol, index, &turn);
}

static OrrExprValue
read_state (const OrrTrialTurn *self, guint32 entity, const OrrSymbol *symbol)
{
  const OrrDraft *draft = find_draft (self, entity);

  if (draft && self->trial->proof->processes[draft->process].is_opaque)
    return orr_expr_doubt (ORR_DOUBT_OPAQUE);
  if (!draft || draft->local.phase >= symbol->type.enumeration->n_members)
    return read_constant (self, entity, symbol, ORR_EXPR_WHOLE);
  return orr_expr_member (symbol->type.enumeration, draft->local.phase);
}

static OrrExprValue
read_input (const OrrTrialTurn *self, guint32 entity, const OrrSymbol *symbol)
{
  const OrrProof *proof = self->trial->proof;
  const OrrProgram *program = proof->sim->esms[entity].program;

  switch ((OrrNameRole) symbol->role)
    {
    case ORR_NAME_VALUE:
      return self->value;
    case ORR_NAME_TIME:
    case ORR_NAME_SINCE:
      return orr_expr_doubt (ORR_DOUBT_TIME);
    case ORR_NAME_JOINT:
    case ORR_NAME_POSITION:
    case ORR_NAME_ROTATION:
      return orr_expr_doubt (ORR_DOUBT_MOTION);
    case ORR_NAME_STATE:
      return read_state (self, entity, symbol);
    case ORR_NAME_INPUT:
    case ORR_NAME_OUTPUT:
      return program->keeps_ports
                 ? find_draft (self, entity)->local.slots[program->n_variables + symbol->slot]
                 : orr_expr_doubt (ORR_DOUBT_OPAQUE);
    case ORR_NAME_PARENT:
      return proof->parents_change ? orr_expr_doubt (ORR_DOUBT_MOTION)
                                   : read_constant (self, entity, symbol, ORR_EXPR_WHOLE);
    default:
      return read_constant (self, entity, symbol, ORR_EXPR_WHOLE);
    }
}

static OrrExprValue
read_name (const OrrSymbol *symbol, gpointer data)
{
  const OrrTrialTurn *self = data;

  return read_input (self, self->entity, symbol);
}

static OrrExprValue
read_item (const OrrSymbol *symbol, guint index, gpointer data)
{
  const OrrTrialTurn *self = data;

  return read_constant (self, self->entity, symbol, index);
}

static const OrrSymbol *
find_field (const OrrTrialTurn *self, guint32 entity, const char *name)
{
  OrrSim *sim = self->trial->proof->sim;
  const OrrSymbol *symbol =
      orr_names_find_field (orr_program_get_scope (sim->esms[entity].program, sim), name);
  g_autofree char *path = symbol ? NULL : orr_sim_dup_path (sim, entity);

  if (!symbol)
    orr_expr_fail (&self->context, _("“%s” has nothing called “%s”"), path, name);
  return symbol;
}

static OrrExprValue
read_field (OrrExprValue model, const char *name, guint index, gpointer data)
{
  const OrrTrialTurn *self = data;
  const OrrSymbol *symbol = find_field (self, model.length, name);
  OrrExprValue whole;

  if (!symbol)
    return ORR_EXPR_NOTHING;
  if (symbol->role == ORR_NAME_CHILD)
    return read_constant (self, model.length, symbol, index);
  whole = symbol->kind == ORR_SYMBOL_CONSTANT ? symbol->value
          : symbol->kind == ORR_SYMBOL_INPUT  ? read_input (self, model.length, symbol)
                                              : find_draft (self, model.length)->local.slots[symbol->slot];
  return index == ORR_EXPR_WHOLE || orr_expr_get_doubt (whole)
             ? whole
             : orr_op_apply (ORR_OP_INDEX, whole, orr_expr_integer (index), self->context.arena);
}

static void
write_field (OrrExprValue model, const char *name, OrrExprValue value, gpointer data)
{
  const OrrTrialTurn *self = data;
  const OrrSymbol *symbol = find_field (self, model.length, name);
  OrrProof *proof = self->trial->proof;

  if (!symbol || symbol->kind != ORR_SYMBOL_VARIABLE)
    return;
  if (!self->only_shows)
    find_draft (self, model.length)->local.slots[symbol->slot] =
        orr_expr_admit_in_doubt (&self->context, symbol, value);
  else if (!orr_expr_get_doubt (orr_proof_get_stand_in (
               proof, &proof->processes[proof->process_of[model.length]], symbol->slot)))
    proof->gap = _("it depends on a variable that a transition sets only for the eye");
}

static void
add_letter (OrrTrial *trial, OrrDraft *draft, OrrFixedSend letter)
{
  OrrLocal *local = &draft->local;

  if (local->n_letters + 2 > draft->letter_room)
    {
      draft->letter_room = 2 * local->n_letters + 2;
      local->letters = memcpy (orr_arena_alloc (&trial->memory, draft->letter_room * sizeof letter),
                               local->letters, local->n_letters * sizeof letter);
    }
  if (trial->proof->sim->is_parallel && local->n_letters > 0 && (!draft->has_burst || draft->has_left))
    local->letters[local->n_letters++] = (OrrFixedSend){ .port = ORR_NONE };
  local->letters[local->n_letters++] = letter;
  draft->has_left = FALSE;
  local->n_bursts += !draft->has_burst;
  draft->has_burst = TRUE;
}

/* What nobody hears is left out, so that it makes no states. */
void
orr_trial_turn_send (OrrTrialTurn *self, guint32 port, OrrExprValue value)
{
  const GArray *targets = self->trial->proof->processes[self->draft->process].targets->pdata[port];

  if (!self->sends_now && targets->len > 0)
    add_letter (self->trial, self->draft, (OrrFixedSend){ value, port });
  for (guint i = 0; self->sends_now && i < targets->len; i++)
    g_array_append_vals (self->trial->mail,
                         &(OrrTrialMessage){ g_array_index (targets, OrrTarget, i), value }, 1);
}

static void
write_input (const OrrSymbol *symbol, OrrExprValue value, gpointer data)
{
  OrrTrialTurn *self = data;
  const OrrProgram *program = self->trial->proof->sim->esms[self->entity].program;

  if (symbol->role != ORR_NAME_OUTPUT)
    return;
  orr_trial_turn_send (self, g_array_index (program->ports, OrrPortPlan, symbol->slot).number, value);
  self->draft->local.slots[program->n_variables + symbol->slot] = value;
}

static gboolean
guess (guint32 cause, gpointer data)
{
  return orr_trial_choose (((OrrTrialTurn *) data)->trial, cause, 2) == 1;
}

static guint
choose (guint count, gpointer data)
{
  return orr_trial_choose (((OrrTrialTurn *) data)->trial, 0, count);
}

/* It is of no account unless some model has a shown variable of that name. */
static void
lose (const char *name, guint32 cause, gpointer data)
{
  OrrProof *proof = ((OrrTrialTurn *) data)->trial->proof;

  for (guint i = 0; i < proof->slots->len; i++)
    {
      const OrrProofSlot *slot = &g_array_index (proof->slots, OrrProofSlot, i);
      const OrrSymbol *symbol = slot->program->slots[slot->slot].symbol;

      if (!slot->is_shown || !symbol || !g_str_equal (symbol->name, name))
        continue;
      orr_proof_show (proof, cause);
      if (cause < ORR_DOUBT_HIDDEN)
        orr_proof_give_up (proof, _("“%s” is set in a model, and the search cannot tell in which"), name);
    }
}

static void
destroy (OrrProof *proof, OrrExprValue model)
{
  orr_proof_show (proof, orr_expr_get_doubt (model));
  if (model.kind == ORR_EXPR_MODEL)
    orr_proof_give_up (proof, "%s", _("a model of the scene itself is destroyed during the run"));
  else if (orr_expr_get_doubt (model) != ORR_DOUBT_MADE || proof->parents_change)
    proof->gap = _("what is destroyed during the run may be a model of the scene itself");
}

static void
attach (OrrProof *proof, OrrExprValue model)
{
  guint32 cause = orr_expr_get_doubt (model);

  if (proof->parents_change || cause == ORR_DOUBT_MADE)
    return;
  orr_proof_show (proof, cause);
  if (cause < ORR_DOUBT_HIDDEN)
    proof->parents_change = proof->must_restart = TRUE;
}

/* A controller is taken to arrive in the end. */
static OrrExprValue
call (OrrHostFunction function, const OrrExprValue *args, guint n_args, gpointer data)
{
  OrrTrial *trial = ((OrrTrialTurn *) data)->trial;
  gboolean has_arrived;

  switch (function)
    {
    case ORR_HOST_CREATE:
      return orr_expr_doubt (ORR_DOUBT_MADE);
    case ORR_HOST_EXISTS:
      return orr_expr_get_doubt (args[0]) ? args[0] : orr_expr_boolean (args[0].kind == ORR_EXPR_MODEL);
    case ORR_HOST_DESTROY:
      destroy (trial->proof, args[0]);
      return ORR_EXPR_NOTHING;
    case ORR_HOST_ATTACH:
      if (!((OrrTrialTurn *) data)->only_shows || args[0].kind == ORR_EXPR_MODEL)
        attach (trial->proof, args[0]);
      return ORR_EXPR_NOTHING;
    case ORR_HOST_ARRIVED:
      has_arrived = guess (ORR_DOUBT_ARRIVAL, data);
      trial->waits |= !has_arrived;
      return orr_expr_boolean (has_arrived);
    default:
      return function > ORR_HOST_ARRIVED ? orr_expr_doubt (ORR_DOUBT_MOTION) : ORR_EXPR_NOTHING;
    }
}

void
orr_trial_turn_init (OrrTrialTurn *self, OrrTrial *trial, guint32 entity)
{
  static const OrrExprHost host = { write_input, read_field, write_field };

  *self = (OrrTrialTurn){ { &trial->memory, NULL, read_name, self, read_item, &host, .fault = &trial->fault },
                          trial,
                          entity,
                          .port = ORR_NONE };
  self->draft = find_draft (self, entity);
  self->context.variables = self->draft ? self->draft->local.slots : NULL;
}

OrrExprValue
orr_trial_turn_run (OrrTrialTurn *self, const OrrExpr *expr)
{
  static const OrrExprDoubts doubts = { guess, choose, lose, call, ORR_DOUBT_CHANCE };
  OrrTrial *trial = self->trial;
  g_autofree char *path = NULL;
  g_autofree char *cause = NULL;
  OrrExprValue value;

  if (trial->fault)
    return ORR_EXPR_NOTHING;
  value = orr_expr_run_in_doubt (expr, &self->context, &doubts);
  if ((cause = g_steal_pointer (&trial->fault)))
    {
      path =
          self->entity > 0 ? orr_sim_dup_path (trial->proof->sim, self->entity) : g_strdup (_("the scene"));
      trial->fault = g_strdup_printf (_("in %s: %s"), path, cause);
    }
  return value;
}

gboolean
orr_trial_turn_test (OrrTrialTurn *self, const OrrExpr *condition)
{
  OrrExprValue truth = condition ? orr_trial_turn_run (self, condition) : orr_expr_boolean (TRUE);

  return orr_expr_get_doubt (truth) ? guess (orr_expr_get_doubt (truth), self) : orr_expr_holds (truth);
}
