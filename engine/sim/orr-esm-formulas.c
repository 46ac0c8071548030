#include "sim/orr-sim-private.h"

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

OrrExprValue
orr_turn_read_parameter (OrrTurn *self, guint32 entity, const OrrSymbol *symbol)
{
  OrrExprValue value = orr_population_read (self->sim->population, entity, symbol);
  const OrrFormula *formula = orr_formula_find (symbol, value), *outer = self->formula;
  OrrExprContext context;

  if (!formula)
    return value;
  context = self->context;
  context.read = read_in_formula;
  self->formula = formula;
  value = orr_expr_run (formula->expr, &context);
  self->formula = outer;
  return value;
}
