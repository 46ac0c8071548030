#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

/* clang-format off */
static const struct
{
  const char *name;
  OrrNameRole role;
  OrrExprKind kind; /* undefined for a group */
  const char *help;
} names[] = {
  { "value", ORR_NAME_VALUE, ORR_EXPR_ANY, N_("What the event carries") },
  { "port", ORR_NAME_PORT, ORR_EXPR_STRING, N_("The port of the event") },
  { "in", ORR_NAME_INPUT, ORR_EXPR_UNDEFINED, N_("The latest value on an input") },
  { "out", ORR_NAME_OUTPUT, ORR_EXPR_UNDEFINED, N_("The latest value on an output") },
  { "state", ORR_NAME_FIELD, ORR_EXPR_UNDEFINED, N_("A field of the logged state") },
  { "report", ORR_NAME_REPORT, ORR_EXPR_ANY, N_("All of the logged state") },
  { "time", ORR_NAME_TIME, ORR_EXPR_REAL, N_("Seconds from the start") },
  { "since", ORR_NAME_SINCE, ORR_EXPR_REAL, N_("Seconds in this state") },
  { "model", ORR_NAME_MODEL, ORR_EXPR_STRING, N_("The name of the model or cell") },
  { "cell", ORR_NAME_CELL, ORR_EXPR_ARRAY, N_("The coordinates of the cell") },
};
/* clang-format on */

GStrv
orr_expressions_split_members (const char *text)
{
  g_autoptr (GStrvBuilder) members = g_strv_builder_new ();
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  for (char **part = parts; *part; part++)
    if (*g_strstrip (*part))
      g_strv_builder_add (members, *part);
  return g_strv_builder_end (members);
}

static void
add_member (OrrExprScope *scope, OrrExprType type, guint index, OrrId owner, const char *help)
{
  orr_expr_scope_add (scope,
                      (OrrSymbol){ type.enumeration->members[index], ORR_SYMBOL_CONSTANT, type, help,
                                   .value = orr_expr_member (type.enumeration, index), .owner = owner });
}

static void
add_variable (OrrExprScope *scope, const OrrNode *node, guint32 slot)
{
  static const OrrExprKind kinds[] = {
    [ORR_VARIABLE_INTEGER] = ORR_EXPR_INTEGER, [ORR_VARIABLE_REAL] = ORR_EXPR_REAL,
    [ORR_VARIABLE_BOOLEAN] = ORR_EXPR_BOOLEAN, [ORR_VARIABLE_ENUMERATION] = ORR_EXPR_ENUM,
    [ORR_VARIABLE_TEXT] = ORR_EXPR_STRING,     [ORR_VARIABLE_VECTOR] = ORR_EXPR_VECTOR,
    [ORR_VARIABLE_ARRAY] = ORR_EXPR_ARRAY,     [ORR_VARIABLE_COLOR] = ORR_EXPR_COLOR,
    [ORR_VARIABLE_RECORD] = ORR_EXPR_RECORD,   [ORR_VARIABLE_MODEL] = ORR_EXPR_MODEL,
  };
  const char *name = orr_node_get (node, "name")->text;
  OrrExprType type = ORR_EXPR_TYPE (kinds[orr_node_get (node, "type")->integer]);

  if (type.kind == ORR_EXPR_ENUM)
    {
      g_auto (GStrv) members = orr_expressions_split_members (orr_node_get (node, "members")->text);

      type = orr_expr_scope_add_enum (scope, name, (const char *const *) members);
    }
  orr_expr_scope_add (scope, (OrrSymbol){ name, ORR_SYMBOL_VARIABLE, type, .slot = slot, .owner = node->id });
}

static void
add_choices (OrrExprScope *scope, const OrrSymbol *variable)
{
  for (guint i = 0; variable->type.enumeration && i < variable->type.enumeration->n_members; i++)
    add_member (scope, variable->type, i, variable->owner, NULL);
}

/* A model without states of its own has the two that its "done" messages give it. */
static void
add_states (OrrExprScope *scope, const GPtrArray *parts)
{
  static const char *const automatic[] = { "passive", "active", NULL };
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  g_autofree const char **members = g_new0 (const char *, parts->len + 1);
  OrrExprType type;

  for (guint i = 0; i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_state_type)
      {
        members[states->len] = orr_node_get (parts->pdata[i], "name")->text;
        g_ptr_array_add (states, parts->pdata[i]);
      }
  type = orr_expr_scope_add_enum (scope, "state", states->len > 0 ? members : automatic);
  orr_expr_scope_add (
      scope, (OrrSymbol){ "state", ORR_SYMBOL_INPUT, type, _("The visual state"), .role = ORR_NAME_STATE });
  for (guint i = 0; i < type.enumeration->n_members; i++)
    add_member (scope, type, i, states->len > 0 ? ((const OrrNode *) states->pdata[i])->id : 0,
                _("A state"));
}

static void
add_port (OrrExprScope *scope, const OrrNode *node)
{
  const OrrSymbol *group = orr_expr_scope_find_group (
      scope, orr_node_get (node, "direction")->integer == ORR_PORT_INPUT ? "in" : "out");

  orr_expr_scope_add (
      scope, (OrrSymbol){ orr_node_get (node, "name")->text, ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_ANY),
                          _("Its latest value"), group, .role = group->role, .owner = node->id });
}

static void
add_built_in (OrrExprScope *scope, const OrrNode *model)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].role != ORR_NAME_CELL || model->type == &orr_cell_space_type)
      orr_expr_scope_add (
          scope, (OrrSymbol){ names[i].name,
                              names[i].kind == ORR_EXPR_UNDEFINED ? ORR_SYMBOL_GROUP : ORR_SYMBOL_INPUT,
                              ORR_EXPR_TYPE (names[i].kind),
                              _(names[i].help), .role = (int) names[i].role, .is_open = TRUE });
}

OrrExprScope *
orr_expressions_make_scope (const OrrNode *model)
{
  OrrExprScope *scope = orr_expr_scope_new ();
  g_autoptr (GPtrArray) parts = orr_expressions_list_parts (model);
  guint32 n_variables = 0;

  for (guint i = 0; i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_variable_type)
      add_variable (scope, parts->pdata[i], n_variables++);
  add_built_in (scope, model);
  add_states (scope, parts);
  for (guint i = 0; i < n_variables; i++)
    add_choices (scope, orr_expr_scope_list (scope)->pdata[i]);
  for (guint i = 0; i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_port_type)
      add_port (scope, parts->pdata[i]);
  return scope;
}

GPtrArray *
orr_expressions_list_parts (const OrrNode *model)
{
  GPtrArray *parts = g_ptr_array_new ();

  g_ptr_array_add (parts, (gpointer) model);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (!orr_node_is_model (orr_node_get_child (model, i)))
      g_ptr_array_add (parts, (gpointer) orr_node_get_child (model, i));
  return parts;
}

OrrSyntax
orr_property_get_syntax (const OrrProperty *self)
{
  return self->hint == ORR_HINT_TEMPLATE     ? ORR_SYNTAX_TEMPLATE
         : self->hint == ORR_HINT_STATEMENTS ? ORR_SYNTAX_STATEMENTS
                                             : ORR_SYNTAX_EXPRESSION;
}

gboolean
orr_expressions_are_in (const OrrProperty *property, const char *text)
{
  return property->hint == ORR_HINT_TEMPLATE ? strchr (text, '{') != NULL
                                             : !orr_span_is_empty (orr_span_trim (orr_span (text)));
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

static OrrExprType
get_variable_type (const OrrExprScope *scope, const OrrNode *node)
{
  const OrrSymbol *symbol = orr_expr_scope_find (scope, NULL, orr_node_get (node, "name")->text);

  while (symbol && symbol->owner != node->id)
    symbol = symbol->namesake;
  return symbol ? symbol->type : ORR_EXPR_TYPE (ORR_EXPR_ANY);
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

OrrExpr *
orr_expressions_compile (OrrExprScope *scope, const OrrNode *node, const OrrProperty *property,
                         const char *text)
{
  if (!orr_expressions_are_in (property, text))
    return NULL;
  if (node->type == &orr_binding_type)
    return compile_binding (scope, (OrrBoundProperty) orr_node_get (node, "property")->integer, text);
  return orr_expr_compile (text, orr_property_get_syntax (property), scope,
                           node->type == &orr_variable_type ? get_variable_type (scope, node)
                                                            : ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN));
}
