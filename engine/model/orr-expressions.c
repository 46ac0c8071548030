#include "model/orr-expressions.h"

#include "model/orr-names-private.h"
#include "model/orr-parameters.h"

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

OrrExprScope *
orr_expressions_make_scope (const OrrNode *model)
{
  OrrExprScope *scope = orr_expr_scope_new ();
  g_autoptr (GPtrArray) parts = orr_expressions_list_parts (model);

  orr_names_add_variables (scope, parts);
  orr_names_add_joints_and_points (scope, parts);
  orr_names_add_built_in (scope, ~(ORR_ROLE (POSITION) | ORR_ROLE (ROTATION) |
                                   (model->type == &orr_cell_space_type ? 0 : ORR_ROLE (CELL))));
  orr_parameters_add_to_scope (scope, model);
  orr_names_add_choices (scope, parts);
  orr_names_add_ports (scope, parts);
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
