#include "study/orr-proof.h"

#include "expr/orr-expr-code.h"
#include "model/orr-formulas.h"

/* Which delays may be infinite. A variable may be if any statement sets it from something that may be.
 * Variables go by name, and whatever comes from another model is suspect. */

static gboolean
is_infinite (OrrExprValue value)
{
  for (guint i = 0; value.kind == ORR_EXPR_ARRAY && i < value.length; i++)
    if (is_infinite (value.items[i]))
      return TRUE;
  return value.kind == ORR_EXPR_REAL && isinf (value.real);
}

static gboolean names_infinity (const OrrSim *sim, const OrrExpr *expr, guint32 entity);

static gboolean
is_infinite_parameter (const OrrSim *sim, const OrrSymbol *symbol, guint32 entity)
{
  OrrExprValue value = symbol->role == ORR_NAME_PARAMETER
                           ? orr_population_read (sim->population, entity, symbol)
                           : ORR_EXPR_NOTHING;
  const OrrFormula *formula = orr_formula_find (symbol, value);

  return formula ? names_infinity (sim, formula->expr, formula->holder) : is_infinite (value);
}

/* Itself, or by a parameter of @entity. */
static gboolean
names_infinity (const OrrSim *sim, const OrrExpr *expr, guint32 entity)
{
  for (guint i = 0; i < expr->constants->len; i++)
    if (is_infinite (g_array_index (expr->constants, OrrExprValue, i)))
      return TRUE;
  for (guint i = 0; i < expr->uses->len; i++)
    if (is_infinite_parameter (sim, g_array_index (expr->uses, OrrExprUse, i).symbol, entity))
      return TRUE;
  return FALSE;
}

static gboolean
may_read_infinity (const OrrProof *self, const OrrProcess *process, const OrrSymbol *input)
{
  OrrExprValue value = input->role == ORR_NAME_PARAMETER
                           ? orr_population_read (self->sim->population, process->entity, input)
                           : ORR_EXPR_NOTHING;
  const OrrFormula *formula = orr_formula_find (input, value);

  return (1u << input->role & (ORR_ROLE (VALUE) | ORR_PORT_ROLES)) ||
         (formula && (formula->expr->roles & ORR_ROLE (VALUE))) ||
         is_infinite_parameter (self->sim, input, process->entity);
}

static gboolean
may_push_infinity (const OrrProof *self, const OrrProcess *process, const OrrExpr *expr, guint32 instruction)
{
  guint operand = instruction >> 8, use = operand & ((1u << ORR_EXPR_USE_BITS) - 1);

  switch (orr_instruction_get_op (instruction))
    {
    case ORR_OP_CONSTANT:
      return is_infinite (g_array_index (expr->constants, OrrExprValue, operand));
    case ORR_OP_LOAD:
      return g_hash_table_contains (self->boundless, process->program->slots[operand].symbol->name);
    case ORR_OP_READ:
    case ORR_OP_READ_ITEM:
      return may_read_infinity (self, process, g_array_index (expr->uses, OrrExprUse, use).symbol);
    case ORR_OP_CALL:
      return (expr->traits & ORR_EXPR_VISITS) != 0;
    case ORR_OP_FIELD:
    case ORR_OP_FIELD_AT:
    case ORR_OP_FETCH:
      return TRUE;
    default:
      return FALSE;
    }
}

/* Notes the variables that @expr may make infinite, and returns whether its value may be. */
static gboolean
follow (const OrrProof *self, const OrrProcess *process, const OrrExpr *expr)
{
  gboolean may_be = FALSE;

  for (guint i = 0; i < expr->code->len; i++)
    {
      guint32 instruction = g_array_index (expr->code, guint32, i);
      gboolean is_store = orr_instruction_get_op (instruction) == ORR_OP_STORE;

      if (is_store && may_be)
        g_hash_table_add (self->boundless,
                          (char *) g_array_index (expr->uses, OrrExprUse, instruction >> 8).symbol->name);
      may_be = !is_store && (may_be || may_push_infinity (self, process, expr, instruction));
    }
  for (guint i = 0; (expr->traits & ORR_EXPR_ACTS) && i < expr->constants->len; i++)
    if (g_array_index (expr->constants, OrrExprValue, i).kind == ORR_EXPR_KEY)
      g_hash_table_add (self->boundless, (char *) g_array_index (expr->constants, OrrExprValue, i).text);
  return may_be;
}

static void
follow_process (const OrrProof *self, const OrrProcess *process)
{
  const OrrProgram *program = process->program;

  for (const OrrSlot *slot = program->slots; slot < program->slots + program->n_variables; slot++)
    if (slot->is_flowing || (slot->initial && follow (self, process, slot->initial)))
      g_hash_table_add (self->boundless, (char *) slot->symbol->name);
  for (const OrrPhase *phase = program->phases; phase < program->phases + program->n_phases; phase++)
    for (const OrrArc *arc = phase->arcs; arc < phase->inputs + phase->n_inputs; arc++)
      if (arc->into)
        g_hash_table_add (self->boundless, (char *) arc->into->name);
  for (guint i = 0; i < self->sim->exprs->len; i++)
    if (((const OrrExpr *) self->sim->exprs->pdata[i])->scope == program->scope)
      follow (self, process, self->sim->exprs->pdata[i]);
}

static gboolean
has_infinity (const OrrProof *self)
{
  for (guint i = 0; i < self->sim->exprs->len; i++)
    {
      const OrrExpr *expr = self->sim->exprs->pdata[i];

      for (const OrrProcess *process = self->processes; process < self->processes + self->n_processes;
           process++)
        if (process->program->scope == expr->scope && names_infinity (self->sim, expr, process->entity))
          return TRUE;
    }
  return FALSE;
}

void
orr_proof_trace_infinity (OrrProof *self)
{
  guint n_known;

  if (!has_infinity (self))
    return;
  self->boundless = g_hash_table_new (g_str_hash, g_str_equal);
  do
    {
      n_known = g_hash_table_size (self->boundless);
      for (guint32 i = 0; i < self->n_processes; i++)
        follow_process (self, &self->processes[i]);
    }
  while (g_hash_table_size (self->boundless) > n_known);
}

gboolean
orr_proof_may_wait_for_ever (const OrrProof *self, const OrrProcess *process, const OrrArc *arc)
{
  return arc->after && self->boundless && follow (self, process, arc->after);
}
