#include "model/orr-formulas.h"

#include "model/orr-names-private.h"
#include "model/orr-parameters.h"

gboolean
orr_parameter_is_formula (const OrrNode *parameter)
{
  return orr_parameter_get_type (parameter).kind == ORR_EXPR_ANY;
}

static void
supply_nothing (G_GNUC_UNUSED OrrExprScope *scope, G_GNUC_UNUSED OrrSymbolKind kind,
                G_GNUC_UNUSED const char *name, G_GNUC_UNUSED gpointer data)
{
}

static OrrExprScope *
open_nothing (G_GNUC_UNUSED guint64 body, G_GNUC_UNUSED gpointer data)
{
  return NULL;
}

OrrExprScope *
orr_formula_make_scope (const OrrNode *holder)
{
  /* It runs within a transition, but can name no model except through "value". */
  static const OrrExprWorld world = { supply_nothing, open_nothing, g_free };
  OrrExprScope *scope = orr_parameters_make_scope (holder);

  orr_expr_scope_set_world (scope, &world, NULL);
  orr_names_add_built_in (scope, ORR_ROLE (VALUE));
  return scope;
}

OrrExprValue
orr_formula_make_value (const OrrExpr *expr, const char *source, guint32 holder, guint32 replica,
                        OrrArena *arena)
{
  gsize size = strlen (source) + 1;
  OrrFormula *self = orr_arena_alloc (arena, sizeof (OrrFormula) + size);

  *self = (OrrFormula){ expr, holder, replica };
  memcpy (self->source, source, size);
  return orr_expr_string (orr_span (self->source));
}
