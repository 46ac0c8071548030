#include "model/orr-names-private.h"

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
  { "position", ORR_NAME_POSITION, ORR_EXPR_VECTOR, N_("Where it stands within its parent") },
  { "rotation", ORR_NAME_ROTATION, ORR_EXPR_VECTOR, N_("Its turns about X, Y and Z, in degrees") },
};
/* clang-format on */

void
orr_names_add_built_in (OrrExprScope *scope, guint32 roles)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      gboolean is_pose = names[i].kind == ORR_EXPR_VECTOR;

      /* Another log may have any port or field, but a run has only those that are declared. */
      if (roles >> names[i].role & 1)
        orr_expr_scope_add (
            scope, (OrrSymbol){ names[i].name,
                                names[i].kind == ORR_EXPR_UNDEFINED ? ORR_SYMBOL_GROUP : ORR_SYMBOL_INPUT,
                                ORR_EXPR_TYPE (names[i].kind),
                                _(names[i].help), .role = (int) names[i].role,
                                   .is_open = !orr_expr_scope_has_world (scope), .is_settable = is_pose,
                                   .is_field = is_pose || names[i].role == ORR_NAME_SINCE });
    }
}

static const char *
get_name (const OrrNode *node)
{
  return orr_node_get (node, "name")->text;
}

static OrrExprType
make_type (OrrExprScope *scope, const OrrNode *variable)
{
  static const OrrExprKind kinds[] = {
    [ORR_VARIABLE_INTEGER] = ORR_EXPR_INTEGER, [ORR_VARIABLE_REAL] = ORR_EXPR_REAL,
    [ORR_VARIABLE_BOOLEAN] = ORR_EXPR_BOOLEAN, [ORR_VARIABLE_ENUMERATION] = ORR_EXPR_ENUM,
    [ORR_VARIABLE_TEXT] = ORR_EXPR_STRING,     [ORR_VARIABLE_VECTOR] = ORR_EXPR_VECTOR,
    [ORR_VARIABLE_ARRAY] = ORR_EXPR_ARRAY,     [ORR_VARIABLE_COLOR] = ORR_EXPR_COLOR,
    [ORR_VARIABLE_RECORD] = ORR_EXPR_RECORD,   [ORR_VARIABLE_MODEL] = ORR_EXPR_MODEL,
  };
  OrrExprKind kind = kinds[orr_node_get (variable, "type")->integer];
  g_auto (GStrv) members = NULL;

  if (kind != ORR_EXPR_ENUM)
    return ORR_EXPR_TYPE (kind);
  members = orr_expressions_split_members (orr_node_get (variable, "members")->text);
  return orr_expr_scope_add_enum (scope, get_name (variable), (const char *const *) members);
}

void
orr_names_add_variables (OrrExprScope *scope, const GPtrArray *parts)
{
  guint32 slot = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const OrrNode *node = parts->pdata[i];

      if (node->type == &orr_variable_type)
        orr_expr_scope_add (scope, (OrrSymbol){ get_name (node), ORR_SYMBOL_VARIABLE, make_type (scope, node),
                                                .slot = slot++, .owner = node->id, .is_field = TRUE });
    }
}

static void
add_point (OrrExprScope *scope, const OrrNode *node)
{
  orr_expr_scope_add (
      scope, (OrrSymbol){ get_name (node), ORR_SYMBOL_CONSTANT, ORR_EXPR_TYPE (ORR_EXPR_VECTOR),
                          _("A point"),
                             .value = { ORR_EXPR_VECTOR, .parts = orr_node_get (node, "position")->vector },
                             .owner = node->id, .is_field = TRUE });
}

void
orr_names_add_joints_and_points (OrrExprScope *scope, const GPtrArray *parts)
{
  guint32 slot = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const OrrNode *node = parts->pdata[i];

      if (node->type == &orr_point_type)
        add_point (scope, node);
      else if (node->type == &orr_joint_type)
        orr_expr_scope_add (
            scope, (OrrSymbol){ get_name (node), ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_REAL),
                                _("A joint"), .slot = slot++, .role = ORR_NAME_JOINT, .owner = node->id,
                                   .is_settable = orr_expr_scope_has_world (scope), .is_field = TRUE });
    }
}

static void
add_member (OrrExprScope *scope, OrrExprType type, guint index, OrrId owner, const char *help)
{
  orr_expr_scope_add (scope,
                      (OrrSymbol){ type.enumeration->members[index], ORR_SYMBOL_CONSTANT, type, help,
                                   .value = orr_expr_member (type.enumeration, index), .owner = owner });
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
        members[states->len] = get_name (parts->pdata[i]);
        g_ptr_array_add (states, parts->pdata[i]);
      }
  type = orr_expr_scope_add_enum (scope, "state", states->len > 0 ? members : automatic);
  orr_expr_scope_add (scope,
                      (OrrSymbol){ "state", ORR_SYMBOL_INPUT, type,
                                   _("The state that it is in"), .role = ORR_NAME_STATE, .is_field = TRUE });
  for (guint i = 0; i < type.enumeration->n_members; i++)
    add_member (scope, type, i, states->len > 0 ? ((const OrrNode *) states->pdata[i])->id : 0,
                _("A state"));
}

void
orr_names_add_choices (OrrExprScope *scope, const GPtrArray *parts)
{
  const GPtrArray *symbols = orr_expr_scope_list (scope);

  add_states (scope, parts);
  for (guint i = 0; ((const OrrSymbol *) symbols->pdata[i])->kind == ORR_SYMBOL_VARIABLE; i++)
    {
      const OrrSymbol *variable = symbols->pdata[i];

      for (guint m = 0; variable->type.enumeration && m < variable->type.enumeration->n_members; m++)
        add_member (scope, variable->type, m, variable->owner, NULL);
    }
}

static void
add_port (OrrExprScope *scope, const OrrNode *node, guint32 slot)
{
  gboolean is_input = orr_node_get (node, "direction")->integer == ORR_PORT_INPUT;
  gboolean sends = !is_input && orr_expr_scope_has_world (scope);
  const OrrSymbol *group = orr_expr_scope_find_group (scope, is_input ? "in" : "out");

  orr_expr_scope_add (scope,
                      (OrrSymbol){ get_name (node), ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_ANY),
                                   sends ? _("Setting it sends")
                                         : _("Its latest value"), group, .slot = slot, .role = group->role,
                                              .owner = node->id, .is_settable = sends });
}

void
orr_names_add_ports (OrrExprScope *scope, const GPtrArray *parts)
{
  guint32 slot = 0;

  for (guint i = 0; i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_port_type)
      add_port (scope, parts->pdata[i], slot++);
}

OrrExprValue
orr_names_make_zero (OrrExprType type, OrrArena *arena)
{
  switch (type.kind)
    {
    case ORR_EXPR_BOOLEAN:
    case ORR_EXPR_INTEGER:
    case ORR_EXPR_REAL:
    case ORR_EXPR_ENUM:
      return orr_expr_convert (orr_expr_integer (0), type, arena);
    case ORR_EXPR_STRING:
      return orr_expr_string (orr_span (""));
    case ORR_EXPR_VECTOR:
      return orr_expr_vector (0, 0, 0, arena);
    case ORR_EXPR_ARRAY:
      return orr_expr_array (NULL, 0, arena);
    case ORR_EXPR_RECORD:
      return orr_expr_record (NULL, 0, arena);
    default:
      return ORR_EXPR_NOTHING;
    }
}
