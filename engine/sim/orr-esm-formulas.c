#include "sim/orr-sim-private.h"

#include "base/orr-hash.h"
#include "model/orr-formulas.h"

/* A formula reads the parameters of the place where it was written, and draws from its reader's stream. */

static OrrExprValue
read_in_formula (const OrrSymbol *symbol, gpointer data)
{
  OrrTurn *self = data;

  if (symbol->role == ORR_NAME_VALUE)
    return self->value;
  if (symbol->role == ORR_NAME_PARAMETER)
    return orr_turn_read_parameter (self, self->formula->holder, symbol);
  return orr_population_read (self->sim->population, self->formula->replica, symbol);
}

static G_GNUC_NO_INLINE OrrExprValue
work_out (OrrTurn *self, const OrrFormula *formula)
{
  const OrrFormula *outer = self->formula;
  OrrExprContext context = self->context;
  OrrExprValue value;
  context.read = read_in_formula;
  self->formula = formula;
  value = orr_expr_run (formula->expr, &context);
  self->formula = outer;
  return value;
}

OrrExprValue
orr_turn_read_parameter (OrrTurn *self, guint32 entity, const OrrSymbol *symbol)
{
  OrrParameterMemo *memo = &self->sim->parameters[orr_hash_mix (symbol->owner, entity) % ORR_PARAMETER_MEMOS];
  const OrrFormula *formula;

  if (G_UNLIKELY (memo->parameter != symbol->owner || memo->entity != entity))
    *memo = (OrrParameterMemo){ symbol->owner, entity,
                                orr_population_read (self->sim->population, entity, symbol) };
  formula = orr_formula_find (symbol, memo->value);
  return formula ? work_out (self, formula) : memo->value;
}
