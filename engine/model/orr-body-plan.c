#include "model/orr-body-plan.h"

#include "base/orr-array.h"
#include "model/orr-formulas.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"

static void
fixed_clear (gpointer data)
{
  g_clear_pointer (&((OrrFixed *) data)->expr, orr_expr_free);
}

static void
member_clear (gpointer data)
{
  OrrMemberPlan *self = data;

  fixed_clear (&self->count);
  g_clear_pointer (&self->overrides, g_array_unref);
}

/* Most bodies have no formula, so the scope waits for the first. */
typedef struct
{
  const OrrNode *body;
  OrrExprScope *scope, *formula_scope;
} Compiler;

static OrrFixed
compile (Compiler *self, const OrrNode *node, const char *property, OrrExprType wanted)
{
  const char *source = orr_node_get (node, property)->text;

  gboolean is_formula = wanted.kind == ORR_EXPR_ANY;
  OrrExprScope **scope = is_formula ? &self->formula_scope : &self->scope;

  if (*source && !*scope)
    *scope = (is_formula ? orr_formula_make_scope : orr_parameters_make_scope) (self->body);
  return (OrrFixed){ node, property,
                     *source ? orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, *scope, wanted) : NULL };
}

static GArray *
compile_overrides (Compiler *self, const OrrNode *instance, const OrrNode *definition)
{
  GArray *overrides = orr_array_new (sizeof (OrrFixed), fixed_clear);

  for (guint i = 0; i < orr_node_count_children (definition); i++)
    {
      const OrrNode *parameter = orr_node_get_child (definition, i);
      const OrrNode *override;
      OrrFixed fixed = { 0 };

      if (parameter->type != &orr_parameter_type)
        continue;
      if ((override = orr_override_find (instance, parameter)))
        fixed = compile (self, override, "value", orr_parameter_get_type (parameter));
      g_array_append_val (overrides, fixed);
    }
  return overrides;
}

static OrrMemberPlan
plan_member (Compiler *self, const OrrDocument *document, const OrrNode *node)
{
  OrrMemberPlan member = { node, orr_component_get_body (document, node) };

  if (node->type == &orr_model_type)
    member.count = compile (self, node, "count", ORR_EXPR_TYPE (ORR_EXPR_REAL));
  if (member.body != node && orr_node_find_child (node, &orr_override_type))
    member.overrides = compile_overrides (self, node, member.body);
  return member;
}

OrrBodyPlan *
orr_body_plan_new (const OrrDocument *document, const OrrNode *body)
{
  OrrBodyPlan *self = g_new0 (OrrBodyPlan, 1);
  Compiler compiler = { body };

  self->parameters = orr_array_new (sizeof (OrrFixed), fixed_clear);
  self->requirements = orr_array_new (sizeof (OrrFixed), fixed_clear);
  self->members = orr_array_new (sizeof (OrrMemberPlan), member_clear);
  for (guint i = 0; i < orr_node_count_children (body); i++)
    {
      const OrrNode *node = orr_node_get_child (body, i);

      if (node->type == &orr_parameter_type)
        g_array_append_vals (
            self->parameters,
            (OrrFixed[]){ compile (&compiler, node, "value", orr_parameter_get_type (node)) }, 1);
      else if (node->type == &orr_requirement_type)
        g_array_append_vals (
            self->requirements,
            (OrrFixed[]){ compile (&compiler, node, "that", ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN)) }, 1);
      else if (orr_node_is_model (node) && !orr_component_is_definition (node))
        g_array_append_vals (self->members, (OrrMemberPlan[]){ plan_member (&compiler, document, node) }, 1);
    }
  g_clear_pointer (&compiler.scope, orr_expr_scope_unref);
  g_clear_pointer (&compiler.formula_scope, orr_expr_scope_unref);
  return self;
}

void
orr_body_plan_free (OrrBodyPlan *self)
{
  g_array_unref (self->parameters);
  g_array_unref (self->requirements);
  g_array_unref (self->members);
  g_free (self);
}
