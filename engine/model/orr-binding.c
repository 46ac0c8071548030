#include "model/orr-binding.h"

#include "model/orr-parameters.h"
#include "model/orr-placement.h"

#define MAX_SIZE 1e6
#define MAX_POSITION 1e9

/* Sets one of @parts from a number, or for an @axis of -1, all from a vector or a number. */
static void
bind_parts (OrrExprValue value, int axis, double *parts, double low, double high, OrrArena *arena)
{
  OrrExprValue vector =
      axis < 0 ? orr_expr_convert (value, ORR_EXPR_TYPE (ORR_EXPR_VECTOR), arena) : ORR_EXPR_NOTHING;

  for (int i = 0; i < 3; i++)
    {
      double number = vector.kind == ORR_EXPR_VECTOR ? vector.parts[i] : orr_expr_get_real (value);

      if ((axis < 0 || axis == i) && isfinite (number))
        parts[i] = CLAMP (number, low, high);
    }
}

void
orr_binding_transform (OrrBoundProperty property, OrrExprValue value, double size[3], double position[3],
                       double rotation[3], OrrArena *arena)
{
  if (property <= ORR_BOUND_HEIGHT)
    bind_parts (value, (int) property - ORR_BOUND_WIDTH, size, ORR_LEAST_SIZE, MAX_SIZE, arena);
  else if (property <= ORR_BOUND_Z)
    bind_parts (value, (int) property - ORR_BOUND_X, position, -MAX_POSITION, MAX_POSITION, arena);
  else
    bind_parts (value, property == ORR_BOUND_HEADING ? 2 : -1, rotation, -G_MAXFLOAT, G_MAXFLOAT, arena);
}

OrrExpr *
orr_binding_compile_fixed (const OrrNode *binding)
{
  g_autoptr (OrrExprScope) scope = orr_parameters_make_scope (binding->parent);
  g_autoptr (OrrExpr) expr = orr_expr_compile (orr_node_get (binding, "expression")->text,
                                               ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));

  if (expr->fault || expr->traits)
    return NULL;
  /* A variable hides a parameter of its name. */
  for (guint i = 0; i < expr->uses->len; i++)
    if (orr_node_find_named_child (binding->parent, &orr_variable_type,
                                   g_array_index (expr->uses, OrrExprUse, i).symbol->name))
      return NULL;
  return g_steal_pointer (&expr);
}
