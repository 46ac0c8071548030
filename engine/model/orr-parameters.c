#include "model/orr-parameters.h"

#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

gboolean
orr_component_is_definition (const OrrNode *node)
{
  return node->type == &orr_model_type && orr_node_get (node, "definition")->integer;
}

const OrrNode *
orr_component_get_body (const OrrDocument *document, const OrrNode *model)
{
  OrrId id = model->type == &orr_model_type ? orr_node_get (model, "instance-of")->id : 0;
  const OrrNode *definition = id ? orr_document_lookup (document, id) : NULL;

  return definition && definition->type == &orr_model_type ? definition : model;
}

OrrExprType
orr_parameter_get_type (const OrrNode *parameter)
{
  static const OrrExprKind kinds[] = { ORR_EXPR_REAL,   ORR_EXPR_INTEGER, ORR_EXPR_BOOLEAN,
                                       ORR_EXPR_STRING, ORR_EXPR_VECTOR,  ORR_EXPR_COLOR,
                                       ORR_EXPR_ANY,    ORR_EXPR_RECORD,  ORR_EXPR_ARRAY };

  return ORR_EXPR_TYPE (kinds[orr_node_get (parameter, "type")->integer]);
}

/* A parameter's slot is its place among those of its holder. */
static void
add_own (OrrExprScope *scope, const OrrNode *holder, gboolean are_fields)
{
  for (guint i = 0; holder->parameters && i < holder->parameters->len; i++)
    {
      const OrrNode *node = holder->parameters->pdata[i];
      const char *help = orr_node_get (node, "help")->text;

      orr_expr_scope_add (scope,
                          (OrrSymbol){ orr_node_get (node, "name")->text, ORR_SYMBOL_INPUT,
                                       orr_parameter_get_type (node),
                                       *help ? help
                                             : _("A parameter"), .slot = i, .role = ORR_NAME_PARAMETER,
                                                  .owner = node->id, .is_field = are_fields });
    }
}

void
orr_parameters_add_to_scope (OrrExprScope *scope, const OrrNode *holder)
{
  for (const OrrNode *around = holder; around; around = around->parent)
    add_own (scope, around, around == holder);
  orr_expr_scope_add (
      scope, (OrrSymbol){ "index", ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_INTEGER),
                          _("Which replica this is, from 0"), .role = ORR_NAME_INDEX, .is_field = TRUE });
  orr_expr_scope_add (scope, (OrrSymbol){ "count", ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_INTEGER),
                                          _("How many replicas there are"), .role = ORR_NAME_COUNT });
}

OrrExprScope *
orr_parameters_make_scope (const OrrNode *holder)
{
  OrrExprScope *scope = orr_expr_scope_new ();

  orr_parameters_add_to_scope (scope, holder);
  return scope;
}
