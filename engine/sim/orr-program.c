#include "sim/orr-native.h"
#include "sim/orr-spaces.h"

#include "base/orr-array.h"
#include "expr/orr-expr-survey.h"
#include "model/orr-cell-reading.h"
#include "model/orr-describe.h"
#include "model/orr-expressions.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

#define MOTION_ROLES (ORR_ROLE (JOINT) | ORR_ROLE (POSITION) | ORR_ROLE (ROTATION))

void
orr_program_refuse (const OrrSim *sim, const OrrNode *node, const char *property, const char *cause,
                    GPtrArray *problems)
{
  const OrrNode *model = orr_node_get_model (node->parent);
  g_autofree char *title = orr_describe_title (sim->document, node);
  g_autofree char *path = model ? orr_node_dup_path (model) : g_strdup (_("the scene"));
  const OrrProperty *row = &node->type->properties[orr_type_find (node->type, property)];
  OrrProblem *problem = orr_problems_add (problems, ORR_SEVERITY_ERROR, NULL, node->line,
                                          _("in %s, “%s” of %s: %s"), path, _(row->label), title, cause);

  problem->node = node->id;
  problem->property = row->name;
}

static void
prepare_definition (OrrSim *sim, const OrrNode *definition, GPtrArray *problems)
{
  const OrrNode *body = orr_component_get_body (sim->document, definition);

  if (orr_sim_recall (sim, ORR_NONE - 1, body->id))
    return;
  orr_sim_remember (sim, ORR_NONE - 1, body->id, (gpointer) body);
  orr_program_prepare (sim, body, problems)->may_be_made = TRUE;
  for (guint i = 0; i < orr_node_count_children (body); i++)
    {
      const OrrNode *child = orr_node_get_child (body, i);

      if (orr_node_is_model (child) && !orr_component_is_definition (child))
        prepare_definition (sim, child, problems);
    }
}

static gboolean
asks_places (const OrrExpr *expr)
{
  return (expr->roles & (ORR_ROLE (POSITION) | ORR_ROLE (ROTATION))) ||
         (orr_expr_list_calls (expr) & (ORR_CALL (WHERE) | ORR_CALL (LOCAL))) ||
         orr_expr_names_field (expr, (const char *const[]){ "position", "rotation", "parent", NULL });
}

/* FALSE if it is NULL or faulty. */
static gboolean
take_expr (OrrSim *sim, OrrExpr *expr, const OrrNode *node, const char *property, GPtrArray *problems)
{
  if (!expr)
    return FALSE;
  g_ptr_array_add (sim->exprs, expr);
  if (expr->fault)
    orr_program_refuse (sim, node, property, expr->fault, problems);
  return !expr->fault;
}

const OrrExpr *
orr_program_adopt_show (OrrSim *sim, OrrExpr *expr, const OrrNode *node, GPtrArray *problems)
{
  sim->has_shows |= expr != NULL;
  return take_expr (sim, expr, node, "show", problems) ? expr : NULL;
}

const OrrExpr *
orr_program_adopt (OrrSim *sim, OrrExpr *expr, const OrrNode *node, const char *property, GPtrArray *problems)
{
  if (!take_expr (sim, expr, node, property, problems))
    return NULL;
  sim->asks_places |= asks_places (expr);
  sim->is_entangled |= (expr->traits & (ORR_EXPR_VISITS | ORR_EXPR_AWAITS | ORR_EXPR_ACTS)) != 0;
  sim->is_moving |= asks_places (expr) || (orr_expr_list_calls (expr) &
                                           ~(ORR_CALL (CREATE) | ORR_CALL (DESTROY) | ORR_CALL (EXISTS)));
  sim->asks_contacts |= (expr->traits & (ORR_EXPR_FEELS | ORR_EXPR_MEASURES)) != 0;
  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (expr->uses, OrrExprUse, i).symbol;

      sim->is_moving |= ((1u << symbol->role) & MOTION_ROLES) != 0;
      if (symbol->role == ORR_NAME_PARAMETER && symbol->type.kind == ORR_EXPR_ANY)
        expr->traits |= ORR_EXPR_DRAWS;
      if (symbol->role == ORR_NAME_DEFINITION)
        prepare_definition (sim, orr_document_lookup (sim->document, symbol->owner), problems);
    }
  return expr;
}

gboolean
orr_program_must_watch (const OrrProgram *self, const OrrExpr *guard)
{
  if ((guard->roles & (MOTION_ROLES | ORR_ROLE (TIME) | ORR_ROLE (SINCE) | ORR_ROLE (PARENT))) ||
      (guard->traits & (ORR_EXPR_VISITS | ORR_EXPR_AWAITS)))
    return TRUE;
  for (guint i = 0; i < self->n_variables; i++)
    if (self->slots[i].is_flowing && orr_expr_reads (guard, self->slots[i].symbol))
      return TRUE;
  return FALSE;
}

GPtrArray *
orr_program_list_parts (const OrrNode *body, const OrrType *type)
{
  GPtrArray *parts = g_ptr_array_new ();

  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (orr_node_get_child (body, i)->type == type)
      g_ptr_array_add (parts, (gpointer) orr_node_get_child (body, i));
  return parts;
}

OrrExprScope *
orr_program_get_scope (OrrProgram *self, const OrrSim *sim)
{
  if (!self->scope)
    self->scope = orr_names_world_make_scope (sim->names, self->body);
  return self->scope;
}

static void
number_ports (OrrProgram *self, OrrSim *sim)
{
  g_autoptr (GPtrArray) nodes = orr_program_list_parts (self->body, &orr_port_type);

  for (guint32 i = 0; i < nodes->len; i++)
    {
      gboolean is_input = orr_node_get (nodes->pdata[i], "direction")->integer == ORR_PORT_INPUT;
      GArray *places = is_input ? self->inputs : self->outputs;
      OrrPortPlan port = { nodes->pdata[i],
                           orr_routes_get_port (sim->routes, self->body,
                                                orr_node_get (nodes->pdata[i], "name")->text, is_input) };

      g_array_append_val (self->ports, port);
      if (port.number == places->len)
        g_array_append_val (places, i);
    }
}

static void
list_variables (OrrProgram *self, OrrSim *sim)
{
  g_autoptr (GPtrArray) nodes = orr_program_list_parts (self->body, &orr_variable_type);

  self->n_slots = self->n_variables = nodes->len;
  self->slots = orr_sim_take (sim, (nodes->len + self->ports->len) * sizeof (OrrSlot));
  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrSymbol *symbol = orr_expr_scope_list (orr_program_get_scope (self, sim))->pdata[i];
      gboolean may_borrow =
          symbol->type.kind == ORR_EXPR_ANY || orr_expr_is_borrowed ((OrrExprValue){ symbol->type.kind });

      self->slots[i] = (OrrSlot){ symbol, nodes->pdata[i], .keep = may_borrow ? self->n_keeps++ : ORR_NONE };
    }
}

/* The variables of a model with only rules belong to those, and may start from what a run does not have. */
static void
compile_initials (OrrProgram *self, OrrSim *sim, GPtrArray *problems)
{
  gboolean has_rules = !self->has_behavior && orr_node_find_child (self->body, &orr_rule_type);
  g_autoptr (GPtrArray) ignored = has_rules ? orr_problems_new () : NULL;

  for (guint i = 0; i < self->n_variables; i++)
    {
      OrrSlot *slot = &self->slots[i];

      slot->is_flowing = self->is_moving && orr_mover_owns (sim->mover, slot->node);
      slot->initial =
          orr_program_adopt (sim, orr_expressions_compile_property (self->scope, slot->node, "initial"),
                             slot->node, "initial", ignored ? ignored : problems);
    }
}

static gboolean
has_property_on_ports (OrrProgram *self, const OrrSim *sim)
{
  g_autoptr (GPtrArray) claims = orr_program_list_parts (self->body, &orr_claim_type);

  for (guint i = 0; i < claims->len; i++)
    {
      g_autoptr (OrrExpr) expr =
          orr_expressions_compile_property (orr_program_get_scope (self, sim), claims->pdata[i], "condition");

      if (expr && (expr->roles & ORR_PORT_ROLES))
        return TRUE;
    }
  return FALSE;
}

/* Keeping the latest values on ports takes time, so it is done only where they can be read. */
static void
keep_ports (OrrProgram *self, OrrSim *sim, guint first_expr)
{
  g_autoptr (GPtrArray) results = orr_program_list_parts (self->body, &orr_result_type);

  for (guint i = 0; self->has_behavior && i < results->len; i++)
    {
      OrrExpr *expr = orr_expressions_compile_property (orr_program_get_scope (self, sim), results->pdata[i],
                                                        "expression");

      if (expr)
        g_ptr_array_add (sim->exprs, expr);
    }

  for (guint i = first_expr; i < sim->exprs->len; i++)
    {
      const OrrExpr *expr = sim->exprs->pdata[i];

      self->reads_ports |= expr->scope == self->scope && (expr->roles & ORR_PORT_ROLES);
    }
  self->keeps_ports = self->reads_ports || (self->has_behavior && !self->plugin &&
                                            (sim->keeps_ports || has_property_on_ports (self, sim)));
  for (guint i = 0; self->keeps_ports && i < self->ports->len; i++)
    self->slots[self->n_slots++] = (OrrSlot){ .keep = self->n_keeps++ };
}

/* Results and claims are compiled by those that ask for them, once the run is under way. */
static void
note_observers (OrrProgram *self, OrrSim *sim)
{
  for (guint i = 0; !sim->recorder && i < orr_node_count_children (self->body); i++)
    {
      const OrrNode *node = orr_node_get_child (self->body, i);
      const char *property = node->type == &orr_result_type  ? "expression"
                             : node->type == &orr_claim_type ? "condition"
                                                             : NULL;
      g_autoptr (OrrExpr) expr =
          property ? orr_expressions_compile_property (orr_program_get_scope (self, sim), node, property)
                   : NULL;

      sim->asks_places |= expr && !expr->fault && asks_places (expr);
    }
}

static OrrProgram *
make_program (OrrSim *sim, const OrrNode *body)
{
  OrrProgram *self = orr_sim_take (sim, sizeof (OrrProgram));

  self->body = body;
  self->has_behavior = orr_model_has_behavior (body);
  self->ports = orr_array_new (sizeof (OrrPortPlan), NULL);
  self->inputs = orr_array_new (sizeof (guint32), NULL);
  self->outputs = orr_array_new (sizeof (guint32), NULL);
  self->channels = orr_array_new (sizeof (OrrChannelPlan), NULL);
  self->joints = orr_program_list_parts (body, &orr_joint_type);
  self->controllers = orr_program_list_parts (body, &orr_controller_type);
  return self;
}

OrrProgram *
orr_program_prepare (OrrSim *sim, const OrrNode *body, GPtrArray *problems)
{
  OrrProgram *self = g_hash_table_lookup (sim->programs, body);
  guint first_expr = sim->exprs->len;
  gboolean is_space;

  if (self)
    return self;
  self = make_program (sim, body);
  g_hash_table_insert (sim->programs, (gpointer) body, self);
  is_space = body->type == &orr_cell_space_type && orr_cell_space_has_rules (body);
  if (self->has_behavior || is_space)
    number_ports (self, sim);
  list_variables (self, sim);
  self->is_moving = self->has_behavior && orr_mover_prepare (sim->mover, body, problems);
  compile_initials (self, sim, problems);
  orr_program_compile_phases (self, sim, problems);
  orr_native_prepare (self, sim, problems);
  keep_ports (self, sim, first_expr);
  note_observers (self, sim);
  /* Last, since a space's states and variables are those of its cells' appearance. */
  if (is_space)
    orr_spaces_prepare (self, sim, problems);
  sim->is_moving |= self->is_moving || self->is_watched;
  sim->has_joints |= self->joints->len > 0;
  return self;
}

void
orr_program_free (OrrProgram *self)
{
  if (self->space)
    orr_spaces_unprepare (self);
  g_array_unref (self->ports);
  g_array_unref (self->inputs);
  g_array_unref (self->outputs);
  g_array_unref (self->channels);
  g_ptr_array_unref (self->joints);
  g_ptr_array_unref (self->controllers);
  g_clear_pointer (&self->questions, g_hash_table_unref);
  g_clear_pointer (&self->scope, orr_expr_scope_unref);
}
