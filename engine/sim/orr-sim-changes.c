#include "sim/orr-sim-changes.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "model/orr-binding.h"
#include "model/orr-colliders.h"
#include "model/orr-expressions.h"
#include "model/orr-formulas.h"
#include "model/orr-parameters.h"
#include "model/orr-population-rework.h"

#include <glib/gi18n-lib.h>

/* All that follows from some changes. */
typedef struct
{
  GArray *values;         /* of the population */
  GHashTable *parameters; /* the nodes of those that differ in some entity */
  GHashTable *readers;    /* the bodies that read one; the value is set if their motion does */
} Outcome;

static void
outcome_clear (Outcome *self)
{
  g_clear_pointer (&self->values, g_array_unref);
  g_clear_pointer (&self->parameters, g_hash_table_unref);
  g_clear_pointer (&self->readers, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

static const char *
get_name (const OrrNode *node)
{
  return orr_node_get (node, "name")->text;
}

static guint
count_parameters (const OrrEntity *entity)
{
  return entity->body->parameters ? entity->body->parameters->len : 0;
}

/* Turns the text in @value into a formula of the entity @holder. */
static gboolean
read_formula (OrrSim *self, guint32 holder, OrrExprValue *value, GError **error)
{
  g_autofree char *source = orr_span_dup (orr_expr_get_text (*value));
  g_autoptr (OrrExprScope) scope =
      orr_formula_make_scope (orr_population_get (self->population, holder)->body);
  OrrExpr *expr = orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));

  g_ptr_array_add (self->exprs, expr);
  if (expr->fault)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is no formula: %s"), source, expr->fault);
  /* They could form a cycle. */
  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (expr->uses, OrrExprUse, i).symbol;

      if (symbol->role == ORR_NAME_PARAMETER && symbol->type.kind == ORR_EXPR_ANY)
        return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                         _("a formula that is given during a run cannot read the formula “%s”"),
                            symbol->name);
    }
  *value = orr_formula_make_value (expr, source, holder, holder, &self->memory);
  return TRUE;
}

static gboolean
add_pin (OrrSim *self, GArray *pins, const OrrPlannedInput *input, GError **error)
{
  const char *name = orr_port_get_changed (input->port);
  const OrrEsm *esm = orr_sim_find_key (self, input->entity);
  const OrrEntity *entity =
      esm ? orr_population_get (self->population, orr_esm_get_entity (self, esm)) : NULL;

  for (guint i = 0; entity && i < count_parameters (entity); i++)
    {
      OrrExprType type = orr_parameter_get_type (entity->body->parameters->pdata[i]);
      OrrParameterPin pin = { entity->parameters + i };
      g_autofree char *wanted = NULL;

      if (!g_str_equal (get_name (entity->body->parameters->pdata[i]), name))
        continue;
      pin.value = orr_expr_convert (input->value, type, &self->memory);
      if (type.kind == ORR_EXPR_ANY && pin.value.kind == ORR_EXPR_STRING &&
          !read_formula (self, orr_esm_get_entity (self, esm), &pin.value, error))
        return FALSE;
      if (pin.value.kind != ORR_EXPR_UNDEFINED)
        return g_array_append_val (pins, pin) != NULL;
      wanted = orr_expr_type_describe (type);
      return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” must be %s"), name, wanted);
    }
  return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("that model has no parameter “%s”"), name);
}

static gboolean
differs (const OrrSim *self, const Outcome *outcome, guint32 place)
{
  return !orr_expr_equal (g_array_index (outcome->values, OrrExprValue, place),
                          g_array_index (self->population->values, OrrExprValue, place));
}

static void
find_parameters (const OrrSim *self, Outcome *outcome)
{
  for (guint32 i = 0; i < self->population->entities->len; i++)
    {
      const OrrEntity *entity = orr_population_get (self->population, i);

      for (guint j = 0; j < count_parameters (entity); j++)
        if (differs (self, outcome, entity->parameters + j))
          g_hash_table_add (outcome->parameters, entity->body->parameters->pdata[j]);
    }
}

/* The first of the changed parameters among @uses, or NULL. */
static const OrrNode *
find_use (const OrrSim *self, const Outcome *outcome, const GArray *uses)
{
  for (guint i = 0; uses && i < uses->len; i++)
    {
      const OrrSymbol *symbol = g_array_index (uses, OrrExprUse, i).symbol;
      const OrrNode *node = symbol && symbol->role == ORR_NAME_PARAMETER
                                ? orr_document_lookup (self->document, symbol->owner)
                                : NULL;

      if (node && g_hash_table_contains (outcome->parameters, node))
        return node;
    }
  return NULL;
}

/* What @node settles when the run starts, or NULL. */
static const char *
describe_structure (const OrrSim *self, const OrrNode *node, OrrScopeKind kind)
{
  if (kind == ORR_SCOPE_FIXED && orr_node_is_model (node))
    return _("“%s” cannot change during a run, since it fixes how many there are of “%s”");
  if (node->type == &orr_channel_type)
    return _("“%s” cannot change during a run, since it fixes the number of channels in “%s”");
  if (node->type == &orr_coupling_type)
    return _("“%s” cannot change during a run, since it fixes where a coupling in “%s” leads");
  if (node->type == &orr_binding_type && orr_model_may_collide (self->document, node->parent))
    return _("“%s” cannot change during a run, since it fixes the size or place of “%s”, which collides");
  return NULL;
}

static gboolean
note_reader (const OrrSim *self, Outcome *outcome, const OrrNode *node, const OrrProperty *property,
             GError **error)
{
  const OrrNode *holder, *parameter;
  OrrScopeKind kind = orr_expressions_locate (node, property, &holder);
  g_autoptr (OrrExprScope) scope = orr_expressions_make_scope_of (self->document, holder, kind);
  g_autoptr (OrrExpr) expr = orr_expressions_compile_property (scope, node, property->name);
  const OrrNode *model = orr_node_is_model (node) ? node : holder;
  const char *refusal;

  if (!expr)
    return TRUE;
  if (!(parameter = find_use (self, outcome, expr->uses)))
    parameter = find_use (self, outcome, expr->mentions);
  if (parameter && (refusal = describe_structure (self, node, kind)))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, refusal, get_name (parameter),
                     model->parent ? get_name (model) : _("the scene"));
  if (kind == ORR_SCOPE_RUN && parameter &&
      (node->type == &orr_flow_type || node->type == &orr_controller_type))
    g_hash_table_insert (outcome->readers, (gpointer) holder, (gpointer) holder);
  else if (kind == ORR_SCOPE_RUN && (parameter || (expr->traits & ORR_EXPR_VISITS)) &&
           !g_hash_table_contains (outcome->readers, holder))
    g_hash_table_insert (outcome->readers, (gpointer) holder, NULL);
  return TRUE;
}

static gboolean
find_readers (const OrrSim *self, Outcome *outcome, GError **error)
{
  const OrrNode *root = orr_document_get_root (self->document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    for (guint i = 0; node->parent && i < node->type->n_properties; i++)
      {
        const OrrProperty *property = &node->type->properties[i];

        if (orr_property_has_expressions (property) &&
            orr_expressions_are_in (property, orr_node_get (node, property->name)->text) &&
            !note_reader (self, outcome, node, property, error))
          return FALSE;
      }
  return TRUE;
}

/* Of @last, after the changes among the first @n_inputs that were not passed over. */
static gboolean
work_out (OrrSim *self, guint n_inputs, const OrrPlannedInput *last, Outcome *outcome, GError **error)
{
  g_autoptr (GArray) pins = orr_array_new (sizeof (OrrParameterPin), NULL);
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  for (guint i = 0; i < n_inputs; i++)
    if (orr_port_get_changed (g_array_index (self->inputs, OrrPlannedInput, i).port))
      add_pin (self, pins, &g_array_index (self->inputs, OrrPlannedInput, i), NULL);
  if (!add_pin (self, pins, last, error))
    return FALSE;
  if (!(outcome->values = orr_population_rework (self->population, pins, problems)))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", ((OrrProblem *) problems->pdata[0])->message);
  outcome->parameters = g_hash_table_new (NULL, NULL);
  outcome->readers = g_hash_table_new (NULL, NULL);
  find_parameters (self, outcome);
  return find_readers (self, outcome, error);
}

gboolean
orr_sim_check_change (OrrSim *self, const OrrInput *input, GError **error)
{
  OrrPlannedInput planned = { .entity = input->entity, .port = input->port };
  g_auto (Outcome) outcome = { 0 };
  guint n_inputs = self->next_input;

  while (n_inputs < self->inputs->len &&
         g_array_index (self->inputs, OrrPlannedInput, n_inputs).time <= self->now)
    n_inputs++;
  return orr_input_read_value (input->value, &self->memory, &planned.value, error) &&
         work_out (self, n_inputs, &planned, &outcome, error);
}

static guint32
provide_channel (OrrSim *self, guint32 entity, const char *parameter)
{
  g_autofree char *name = g_strconcat (ORR_CHANGE_MARK, parameter, NULL);
  guint32 *channel = orr_sim_recall (self, entity, orr_hash_text (name, 0));

  if (!channel)
    {
      channel = orr_sim_take (self, sizeof *channel);
      *channel = orr_recorder_add_channel (self->recorder, entity, ORR_EVENT_VARIABLE, name);
      orr_sim_remember (self, entity, orr_hash_text (name, 0), channel);
    }
  return *channel;
}

void
orr_sim_expect_change (OrrSim *self)
{
  if (self->recorder)
    provide_channel (self, 0, "");
}

static void
record (OrrSim *self, const Outcome *outcome, guint32 index)
{
  const OrrEntity *entity = orr_population_get (self->population, index);

  for (guint i = 0; i < count_parameters (entity); i++)
    if (differs (self, outcome, entity->parameters + i))
      orr_recorder_write_value (self->recorder,
                                provide_channel (self, index, get_name (entity->body->parameters->pdata[i])),
                                g_array_index (outcome->values, OrrExprValue, entity->parameters + i));
}

static gboolean
moves_otherwise (const OrrSim *self, const Outcome *outcome, const OrrEsm *esm)
{
  return self->is_moving && (esm->flags & ORR_ESM_ALIVE) &&
         g_hash_table_lookup (outcome->readers, esm->program->body);
}

void
orr_sim_apply_change (OrrSim *self)
{
  OrrPlannedInput *input = &g_array_index (self->inputs, OrrPlannedInput, self->next_input - 1);
  guint32 n_entities = self->population->entities->len;
  g_auto (Outcome) outcome = { 0 };

  if (!work_out (self, self->next_input - 1, input, &outcome, NULL))
    {
      input->port = ORR_CHANGE_MARK; /* names no parameter, so later changes leave it out */
      return;
    }
  /* Flows come up to the present under the old values. */
  for (guint32 i = 0; i < n_entities; i++)
    {
      if (moves_otherwise (self, &outcome, &self->esms[i]))
        orr_esm_load (self, &self->esms[i]);
      if (self->recorder)
        record (self, &outcome, i);
    }
  g_array_unref (self->population->values);
  self->population->values = g_steal_pointer (&outcome.values);
  memset (self->parameters, 0, sizeof self->parameters);
  for (guint32 i = 0; i < n_entities; i++)
    {
      OrrEsm *esm = &self->esms[i];

      if (moves_otherwise (self, &outcome, esm))
        orr_mover_touch (self->mover, i);
      if ((esm->flags & ORR_ESM_ALIVE) && g_hash_table_contains (outcome.readers, esm->program->body))
        orr_esm_wake (self, esm);
    }
  if (self->is_moving)
    orr_mover_settle (self->mover);
  orr_sim_tidy (self);
}
