#include "model/orr-fixed-value.h"

#include "model/orr-expressions.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"

/* Ends the search through parameters that are made of each other. */
#define MAX_READS 400

typedef struct
{
  const OrrDocument *document;
  const OrrNode *model;
  OrrArena *arena;
  guint *n_reads;
} Reader;

static OrrExprValue work_out (Reader reader, const OrrNode *part, const char *property);

static OrrExprValue
read_parameter (Reader reader, const OrrNode *parameter)
{
  const OrrNode *override;

  while (reader.model && orr_component_get_body (reader.document, reader.model) != parameter->parent)
    reader.model = reader.model->parent;
  if (!reader.model)
    reader.model = parameter->parent;
  override = orr_override_find (reader.model, parameter);
  if (override && *orr_node_get (override, "value")->text)
    {
      reader.model = reader.model->parent;
      return work_out (reader, override, "value");
    }
  return *orr_node_get (parameter, "value")->text ? work_out (reader, parameter, "value")
                                                  : orr_expr_integer (0);
}

static OrrExprValue
read_symbol (const OrrSymbol *symbol, gpointer data)
{
  const Reader *self = data;
  const OrrNode *parameter = orr_document_lookup (self->document, symbol->owner);

  if (symbol->role != ORR_NAME_PARAMETER)
    return orr_expr_integer (symbol->role == ORR_NAME_INDEX ? 0 : 1);
  if (!parameter || ++*self->n_reads > MAX_READS)
    return ORR_EXPR_NOTHING;
  return orr_expr_convert (read_parameter (*self, parameter), orr_parameter_get_type (parameter),
                           self->arena);
}

static OrrExprValue
work_out (Reader reader, const OrrNode *part, const char *property)
{
  g_autoptr (OrrExprScope) scope =
      orr_parameters_make_scope (part->type == &orr_override_type ? part->parent->parent : part->parent);
  g_autoptr (OrrExpr) expr = orr_expressions_compile_property (scope, part, property);
  OrrExprContext context = { .arena = reader.arena, .read = read_symbol, .data = &reader };

  return expr && !expr->fault ? orr_expr_copy (orr_expr_run (expr, &context), reader.arena)
                              : ORR_EXPR_NOTHING;
}

OrrExprValue
orr_fixed_value_find (const OrrDocument *document, const OrrNode *model, const OrrNode *part,
                      const char *property, OrrArena *arena)
{
  guint n_reads = 0;

  return work_out ((Reader){ document, model, arena, &n_reads }, part, property);
}

OrrExprValue
orr_fixed_value_find_parameter (const OrrDocument *document, const OrrNode *model, const OrrNode *parameter,
                                OrrArena *arena)
{
  guint n_reads = 0;

  return read_parameter ((Reader){ document, model, arena, &n_reads }, parameter);
}
