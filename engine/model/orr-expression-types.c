/* Which names each property's expression has, and what it has to give. */

#include "expr/orr-expr-survey.h"
#include "model/orr-expressions.h"
#include "model/orr-formulas.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)

typedef enum
{
  FIXED = 1 << 0,    /* it is worked out before the run, from parameters */
  OUTER = 1 << 1,    /* those of the model around its own */
  STEADY = 1 << 2,   /* it may be worked out any number of times, so it cannot draw */
  PLACE = 1 << 3,    /* it names what is to be set */
  SMOOTH = 1 << 4,   /* a real number or a vector */
  RECORDED = 1 << 5, /* it is worked out from the recording of a run */
  SHOWN = 1 << 6,    /* it may be skipped, so it must not change the course of a run */
} Demands;

typedef struct
{
  const OrrType *type;
  const char *property; /* NULL for any other */
  OrrExprKind kind;
  Demands demands;
} Formula;

/* Those that are not listed belong to rules, labels and bindings. */
static const Formula formulas[] = {
  { &orr_transition_type, "guard", ORR_EXPR_BOOLEAN },
  { &orr_transition_type, "after", ORR_EXPR_REAL },
  { &orr_transition_type, "index", ORR_EXPR_INTEGER, STEADY },
  { &orr_transition_type, "into", ORR_EXPR_ANY, PLACE },
  { &orr_transition_type, "show", ORR_EXPR_ANY, STEADY | SHOWN },
  { &orr_transition_type, NULL, ORR_EXPR_ANY },
  { &orr_flow_type, "of", ORR_EXPR_ANY, PLACE | SMOOTH },
  { &orr_flow_type, NULL, ORR_EXPR_ANY, STEADY | SMOOTH },
  { &orr_controller_type, "variable", ORR_EXPR_ANY, PLACE | SMOOTH },
  { &orr_controller_type, "when", ORR_EXPR_BOOLEAN, STEADY },
  { &orr_controller_type, "force", ORR_EXPR_ANY, STEADY | SMOOTH },
  { &orr_controller_type, "arc", ORR_EXPR_ANY, STEADY | SMOOTH },
  { &orr_controller_type, NULL, ORR_EXPR_REAL, STEADY },
  { &orr_result_type, NULL, ORR_EXPR_ANY, RECORDED },
  { &orr_watch_type, NULL, ORR_EXPR_ANY, RECORDED },
  { &orr_claim_type, NULL, ORR_EXPR_BOOLEAN, RECORDED },
  { &orr_breakpoint_type, NULL, ORR_EXPR_BOOLEAN, RECORDED },
  { &orr_key_type, NULL, ORR_EXPR_ANY, FIXED },
  { &orr_channel_type, NULL, ORR_EXPR_INTEGER, FIXED },
  { &orr_port_type, "place", ORR_EXPR_VECTOR, FIXED },
  { &orr_port_type, "heading", ORR_EXPR_REAL, FIXED },
  { &orr_coupling_type, NULL, ORR_EXPR_INTEGER, FIXED },
  { &orr_model_type, "count", ORR_EXPR_INTEGER, FIXED | OUTER },
  { &orr_parameter_type, NULL, ORR_EXPR_ANY, FIXED },
  { &orr_override_type, NULL, ORR_EXPR_ANY, FIXED | OUTER },
  { &orr_requirement_type, NULL, ORR_EXPR_BOOLEAN, FIXED },
};

static const Formula *
find_formula (const OrrNode *node, const OrrProperty *property)
{
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    if (formulas[i].type == node->type &&
        (!formulas[i].property || g_str_equal (formulas[i].property, property->name)))
      return &formulas[i];
  return NULL;
}

/* Variables and the actions of states serve both a run and rules. */
static gboolean
is_run (const OrrNode *node, const OrrProperty *property)
{
  const OrrNode *model = node->parent;

  if (node->type == &orr_state_type)
    return property->hint == ORR_HINT_STATEMENTS && orr_model_has_behavior (model);
  return node->type == &orr_variable_type && model->type == &orr_model_type &&
         (orr_model_has_behavior (model) || !orr_node_find_child (model, &orr_rule_type));
}

OrrScopeKind
orr_expressions_locate (const OrrNode *node, const OrrProperty *property, const OrrNode **holder)
{
  const Formula *formula = find_formula (node, property);

  *holder = orr_node_is_model (node) ? node : node->parent;
  if (!formula)
    return is_run (node, property) ? ORR_SCOPE_RUN : ORR_SCOPE_VISUAL;
  if (formula->demands & OUTER && (*holder)->parent)
    *holder = (*holder)->parent;
  return formula->demands & FIXED ? ORR_SCOPE_FIXED : ORR_SCOPE_RUN;
}

OrrExprScope *
orr_expressions_make_scope_of (const OrrDocument *document, const OrrNode *holder, OrrScopeKind kind)
{
  return kind == ORR_SCOPE_RUN     ? orr_names_make_scope (document, holder)
         : kind == ORR_SCOPE_FIXED ? orr_parameters_make_scope (holder)
                                   : orr_expressions_make_scope (holder);
}

static OrrExprKind
get_bound_kind (OrrBoundProperty property)
{
  switch (property)
    {
    case ORR_BOUND_COLOR:
      return ORR_EXPR_COLOR;
    case ORR_BOUND_SIZE:
    case ORR_BOUND_POSITION:
    case ORR_BOUND_ROTATION:
      return ORR_EXPR_VECTOR;
    case ORR_BOUND_VISIBLE:
      return ORR_EXPR_BOOLEAN;
    default:
      return ORR_EXPR_REAL;
    }
}

/* One number will also do for a colour, as a place on the scale, and for a size, as that of every side. */
static OrrExpr *
compile_binding (OrrExprScope *scope, OrrBoundProperty property, const char *text)
{
  g_autoptr (OrrExpr) expr =
      orr_expr_compile (text, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (get_bound_kind (property)));

  if ((property == ORR_BOUND_COLOR || property == ORR_BOUND_SIZE) && expr->fault &&
      (expr->type.kind == ORR_EXPR_INTEGER || expr->type.kind == ORR_EXPR_REAL))
    return orr_expr_compile (text, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_REAL));
  return g_steal_pointer (&expr);
}

static OrrExprType
get_variable_type (const OrrExprScope *scope, const OrrNode *node)
{
  const OrrSymbol *symbol = orr_expr_scope_find (scope, NULL, orr_node_get (node, "name")->text);

  while (symbol && symbol->owner != node->id)
    symbol = symbol->namesake;
  return symbol ? symbol->type : ANY;
}

/* That of what it changes. */
static OrrExprType
get_rate_type (OrrExprScope *scope, const OrrNode *flow)
{
  g_autoptr (OrrExpr) changed = orr_expressions_compile_property (scope, flow, "of");

  return changed && !changed->fault ? changed->type : ANY;
}

static OrrExprType
get_wanted_type (OrrExprScope *scope, const OrrNode *node, const Formula *formula)
{
  if (node->type == &orr_variable_type)
    return get_variable_type (scope, node);
  if (node->type == &orr_parameter_type)
    return orr_parameter_get_type (node);
  if (node->type == &orr_flow_type && !(formula->demands & PLACE))
    return get_rate_type (scope, node);
  return ORR_EXPR_TYPE (formula ? formula->kind : ORR_EXPR_BOOLEAN);
}

static gboolean
changes_course (const OrrExpr *expr)
{
  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrExprUse *use = &g_array_index (expr->uses, OrrExprUse, i);

      if (use->is_set && (use->symbol->kind == ORR_SYMBOL_VARIABLE || use->symbol->role == ORR_NAME_OUTPUT))
        return TRUE;
    }
  return (orr_expr_list_calls (expr) & (ORR_CALL (CREATE) | ORR_CALL (DESTROY) | ORR_CALL (MOVE))) != 0;
}

static const char *
find_unmet_demand (const OrrExpr *expr, const OrrType *type, Demands demands)
{
  OrrExprKind kind = expr->type.kind;
  int axis;
  const OrrSymbol *place = orr_expr_get_place (expr, &axis);

  if (demands & (STEADY | RECORDED) && expr->traits & ORR_EXPR_DRAWS)
    return _("Random numbers cannot be drawn here; draw one into a variable in an action");
  if (demands & SHOWN && !expr->fault && changes_course (expr))
    return _("This is only for the eye; set variables, send, make and destroy in the action");
  if (demands & RECORDED && expr->traits & ORR_EXPR_AWAITS)
    return _("Arrivals are not recorded; use the state that one leads to");
  if (demands & RECORDED && expr->traits & ORR_EXPR_MEASURES)
    return _("Gaps are not recorded; keep one in a variable");
  if (type == &orr_flow_type && demands & PLACE)
    {
      if (!place || place->group)
        return _("Name a variable, a joint, position or rotation");
    }
  else if (demands & PLACE && (!place || place->kind != ORR_SYMBOL_VARIABLE || axis >= 0))
    return _("Name a variable of this model");
  if (demands & SMOOTH && kind != ORR_EXPR_REAL && kind != ORR_EXPR_VECTOR &&
      (demands & PLACE || (kind != ORR_EXPR_INTEGER && kind != ORR_EXPR_ANY && kind != ORR_EXPR_ARRAY)))
    return _("A real number or a vector is needed here");
  if (type == &orr_result_type && kind != ORR_EXPR_BOOLEAN &&
      !orr_expr_type_fits (expr->type, ORR_EXPR_TYPE (ORR_EXPR_REAL)))
    return _("A result has to be a number");
  if (type == &orr_result_type &&
      expr->roles & (ORR_ROLE (VALUE) | ORR_ROLE (PORT) | ORR_ROLE (INPUT) | ORR_ROLE (OUTPUT)))
    return _("A result cannot read a port; keep the value in a variable");
  return NULL;
}

static OrrExpr *
hold_to (OrrExpr *expr, const char *text, const OrrType *type, Demands demands)
{
  const char *fault = demands ? find_unmet_demand (expr, type, demands) : NULL;

  if (!expr->fault && type != &orr_result_type && type != &orr_watch_type && orr_expr_reads_statistics (expr))
    fault = _("Statistics can be read only in a result or a watch");
  if (fault)
    orr_expr_refuse (expr, (OrrExprRange){ 0, (guint) strlen (text) }, fault);
  return expr;
}

/* An override does not know its parameter's type. Building the population checks that. */
static OrrExprScope *
make_formula_scope (const OrrNode *node)
{
  if (node->type == &orr_override_type && node->parent && node->parent->parent)
    return orr_formula_make_scope (node->parent->parent);
  return node->type == &orr_parameter_type && node->parent && orr_parameter_is_formula (node)
             ? orr_formula_make_scope (node->parent)
             : NULL;
}

OrrExpr *
orr_expressions_compile (OrrExprScope *scope, const OrrNode *node, const OrrProperty *property,
                         const char *text)
{
  g_autoptr (OrrExprScope) wider = NULL;
  const Formula *formula;

  if (!orr_expressions_are_in (property, text))
    return NULL;
  if (node->type == &orr_binding_type)
    return compile_binding (scope, (OrrBoundProperty) orr_node_get (node, "property")->integer, text);
  formula = find_formula (node, property);
  wider = make_formula_scope (node);
  return hold_to (orr_expr_compile (text, orr_property_get_syntax (property), wider ? wider : scope,
                                    get_wanted_type (scope, node, formula)),
                  text, node->type, formula ? formula->demands : 0);
}

OrrExpr *
orr_expressions_compile_watch (OrrExprScope *scope, const char *text)
{
  return hold_to (orr_expr_compile (text, ORR_SYNTAX_EXPRESSION, scope, ANY), text, &orr_watch_type,
                  RECORDED);
}

OrrExpr *
orr_expressions_compile_property (OrrExprScope *scope, const OrrNode *node, const char *name)
{
  int index = orr_type_find (node->type, name);

  return orr_expressions_compile (scope, node, &node->type->properties[index], node->values[index].text);
}
