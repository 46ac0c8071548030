#include "base/orr-hash.h"
#include "base/orr-number.h"
#include "base/orr-problems.h"
#include "model/orr-body-plan.h"
#include "model/orr-expressions.h"
#include "model/orr-formulas.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"
#include "model/orr-population-rework.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrPopulation *population;
  GPtrArray *problems;
  GHashTable *blamed; /* each node is blamed once, however many entities it has */
  guint depth;
  gboolean is_full;
  gboolean has_failed;
  const GArray *pins; /* OrrParameterPin, or NULL */

  /* For the formula that is being worked out. */
  guint32 entity;
  gboolean is_override;
  const OrrSymbol *unknown, *varying;
} Builder;

static void add_entity (Builder *self, OrrEntity entity, const GArray *overrides, gboolean is_plain);

static void
builder_clear (Builder *self)
{
  g_clear_pointer (&self->blamed, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static void G_GNUC_PRINTF (4, 5)
    blame (Builder *self, const OrrNode *node, const char *property, const char *format, ...)
{
  g_autofree char *message = NULL;
  OrrProblem *problem;
  va_list args;

  self->has_failed = TRUE;
  if (!self->blamed)
    self->blamed = g_hash_table_new (NULL, NULL);
  if (!self->problems || !g_hash_table_add (self->blamed, (gpointer) node))
    return;
  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  problem = orr_problems_add (self->problems, ORR_SEVERITY_ERROR, NULL, node->line, "%s", message);
  problem->node = node->id;
  problem->property = property;
}

static const char *
get_name (const OrrNode *node)
{
  return orr_node_get (node, "name")->text;
}

static OrrEntity *
get_entity (Builder *self, guint32 entity)
{
  return &g_array_index (self->population->entities, OrrEntity, entity);
}

/* An override is written outside its instance, though it knows the instance's index. */
static OrrExprValue
read_symbol (const OrrSymbol *symbol, gpointer data)
{
  Builder *self = data;
  gboolean is_outside = self->is_override && symbol->role == ORR_NAME_PARAMETER;
  OrrExprValue value = orr_population_read (
      self->population, is_outside ? get_entity (self, self->entity)->parent : self->entity, symbol);

  if (value.kind == ORR_EXPR_UNDEFINED)
    self->unknown = symbol;
  if (!orr_formula_find (symbol, value))
    return value;
  self->varying = symbol;
  return ORR_EXPR_NOTHING;
}

static OrrExprValue
run (Builder *self, const OrrExpr *expr, guint32 entity)
{
  self->entity = entity;
  self->unknown = self->varying = NULL;
  return orr_expr_run (
      expr, &(OrrExprContext){ .arena = &self->population->memory, .read = read_symbol, .data = self });
}

/* Undefined, with a problem about @subject, if it has no value. */
static OrrExprValue
work_out (Builder *self, const OrrFixed *fixed, guint32 entity, const char *subject)
{
  const char *source = orr_node_get (fixed->node, fixed->property)->text;
  OrrExprValue value;

  self->is_override = fixed->node->type == &orr_override_type;
  value = run (self, fixed->expr, entity);
  if (fixed->expr->fault)
    blame (self, fixed->node, fixed->property, "%s: %s", subject, fixed->expr->fault);
  else if (value.kind != ORR_EXPR_UNDEFINED)
    return value;
  else if (self->varying)
    blame (self, fixed->node, fixed->property,
           _("%s: “%s” varies, so only a formula or a transition can use it"), subject, self->varying->name);
  else if (!self->unknown)
    blame (self, fixed->node, fixed->property, _("%s: “%s” has no value"), subject, source);
  else if (!self->has_failed)
    blame (self, fixed->node, fixed->property,
           _("%s: “%s” is used before it has a value"), subject, self->unknown->name);
  return ORR_EXPR_NOTHING;
}

static OrrExprValue
make_blank (OrrExprType type, OrrArena *arena)
{
  switch (type.kind)
    {
    case ORR_EXPR_STRING:
      return orr_expr_string (orr_span (""));
    case ORR_EXPR_VECTOR:
      return orr_expr_vector (0, 0, 0, arena);
    case ORR_EXPR_COLOR:
      return orr_expr_color (0);
    default:
      return orr_expr_convert (orr_expr_integer (0), type, arena);
    }
}

/* One that cannot vary becomes its value. It reads only earlier parameters, so formulas form no cycle. */
static OrrExprValue
add_formula (Builder *self, const OrrFixed *fixed, guint32 entity, const char *subject)
{
  const OrrExpr *expr = fixed->expr;
  OrrExprValue value;

  self->is_override = fixed->node->type == &orr_override_type;
  self->entity = entity;
  self->unknown = self->varying = NULL;
  for (guint i = 0; i < expr->uses->len; i++)
    if (g_array_index (expr->uses, OrrExprUse, i).symbol->role == ORR_NAME_PARAMETER)
      read_symbol (g_array_index (expr->uses, OrrExprUse, i).symbol, self);
  if (self->unknown && !expr->fault)
    {
      if (!self->has_failed)
        blame (self, fixed->node, fixed->property,
               _("%s: “%s” is used before it has a value"), subject, self->unknown->name);
      return ORR_EXPR_NOTHING;
    }
  if (expr->fault || !(self->varying || expr->traits || (expr->roles & ORR_ROLE (VALUE))))
    if ((value = work_out (self, fixed, entity, subject)).kind != ORR_EXPR_STRING)
      return value;
  return orr_formula_make_value (expr, orr_node_get (fixed->node, fixed->property)->text,
                                 self->is_override ? get_entity (self, entity)->parent : entity, entity,
                                 &self->population->memory);
}

static void
add_parameters (Builder *self, guint32 entity, const GArray *parameters, const GArray *overrides)
{
  OrrArena *arena = &self->population->memory;

  for (guint i = 0; i < parameters->len; i++)
    {
      const OrrFixed *own = &g_array_index (parameters, OrrFixed, i);
      const OrrFixed *given = overrides && g_array_index (overrides, OrrFixed, i).expr
                                  ? &g_array_index (overrides, OrrFixed, i)
                                  : own;
      OrrExprType type = orr_parameter_get_type (own->node);
      OrrExprValue value =
          !given->expr ? make_blank (type, arena)
          : type.kind == ORR_EXPR_ANY
              ? add_formula (self, given, entity, get_name (own->node))
              : orr_expr_convert (work_out (self, given, entity, get_name (own->node)), type, arena);

      for (guint j = 0; self->pins && j < self->pins->len; j++)
        if (g_array_index (self->pins, OrrParameterPin, j).place == self->population->values->len)
          value = g_array_index (self->pins, OrrParameterPin, j).value;
      g_array_append_val (self->population->values, value);
    }
}

static void
refuse (Builder *self, const OrrNode *requirement, guint32 entity)
{
  const char *wording = orr_node_get (requirement, "message")->text;
  g_autoptr (OrrExprScope) scope = orr_parameters_make_scope (requirement->parent);
  g_autoptr (OrrExpr) expr =
      orr_expr_compile (wording, ORR_SYNTAX_TEMPLATE, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));
  g_autofree char *path = orr_population_dup_path (self->population, entity);
  g_autofree char *message = *wording ? orr_span_dup (orr_expr_get_text (run (self, expr, entity)))
                                      : g_strdup_printf (_("The requirement “%s” is not met"),
                                                            orr_node_get (requirement, "that")->text);

  blame (self, requirement, "that", "%s%s%s", path, *path ? ": " : "", message);
}

static void
check_requirements (Builder *self, guint32 entity, const GArray *requirements)
{
  for (guint i = 0; i < requirements->len; i++)
    {
      const OrrFixed *fixed = &g_array_index (requirements, OrrFixed, i);
      OrrExprValue verdict =
          fixed->expr ? work_out (self, fixed, entity, _("Requirement")) : ORR_EXPR_NOTHING;

      if (verdict.kind != ORR_EXPR_UNDEFINED && !orr_expr_holds (verdict) &&
          !(self->blamed && g_hash_table_contains (self->blamed, fixed->node)))
        refuse (self, fixed->node, entity);
    }
}

/* NULL for a model with nothing in it. */
static OrrBodyPlan *
get_plan (Builder *self, const OrrNode *body)
{
  OrrBodyPlan *plan;

  if (!body->children || body->type == &orr_cell_space_type)
    return NULL;
  if (!(plan = g_hash_table_lookup (self->population->plans, body)))
    g_hash_table_insert (self->population->plans, (gpointer) body,
                         plan = orr_body_plan_new (self->population->document, body));
  return plan;
}

static gboolean
may_add (Builder *self, const OrrMemberPlan *member)
{
  const OrrBodyPlan *plan = get_plan (self, member->body);
  const char *name = get_name (member->node);

  if (plan && plan->is_open)
    blame (self, member->node, "instance-of",
           _("%s: “%s” would contain itself"), name, get_name (member->body));
  else if (member->body != member->node && orr_node_get (member->body, "instance-of")->id)
    blame (self, member->node, "instance-of",
           _("%s: “%s” is an instance itself, and no definition"), name, get_name (member->body));
  else if (self->depth > ORR_MAX_DEPTH)
    blame (self, member->node, "instance-of",
           _("%s: models are nested more than %d deep"), name, ORR_MAX_DEPTH);
  else
    return TRUE;
  return FALSE;
}

static guint32
count_replicas (Builder *self, const OrrMemberPlan *member, guint32 parent)
{
  double count = orr_expr_get_real (work_out (self, &member->count, parent, get_name (member->node)));

  if (count >= 0 && count == floor (count))
    return (guint32) MIN (count, ORR_MAX_ENTITIES + 1.0);
  if (!isnan (count))
    blame (self, member->node, "count",
           _("%s: the count must be a whole number from 0 up, and is %s"), get_name (member->node),
              orr_number_format (count).text);
  return 0;
}

static void
add_member (Builder *self, const OrrMemberPlan *member, guint32 parent, gboolean in_plain)
{
  GArray *entities = self->population->entities;
  gboolean is_single = !member->count.expr;
  guint32 count = !may_add (self, member) ? 0 : is_single ? 1 : count_replicas (self, member, parent);
  OrrId seed = orr_hash_mix (get_entity (self, parent)->key, member->node->id);
  guint32 first = entities->len, first_value = self->population->values->len;

  for (guint32 i = 0; i < count && !self->is_full; i++)
    {
      OrrId key = in_plain && is_single ? member->node->id : orr_hash_mix (seed, i);

      add_entity (
          self,
          (OrrEntity){ key, member->node, member->body, parent, .index = i, .count = is_single ? 0 : count },
          member->overrides, in_plain && is_single && member->body == member->node);

      /* The first replica tells what the row will come to, so a refusal is quick. */
      if (first + (guint64) (entities->len - first) * (i == 0 ? count : 1) > ORR_MAX_ENTITIES)
        self->is_full = TRUE;
    }
  if (self->is_full && in_plain)
    {
      blame (self, member->node, "count",
             _("%s: there would be more than %u models"), get_name (member->node), ORR_MAX_ENTITIES);
      g_array_set_size (entities, first);
      g_array_set_size (self->population->values, first_value);
      self->is_full = FALSE;
    }
}

/* With @is_plain, it is neither an instance nor a replica, nor inside one. */
static void
add_entity (Builder *self, OrrEntity entity, const GArray *overrides, gboolean is_plain)
{
  GArray *entities = self->population->entities;
  OrrBodyPlan *plan = get_plan (self, entity.body);
  guint32 index = entities->len;

  entity.end = index + 1;
  entity.parameters = self->population->values->len;
  g_array_append_val (entities, entity);
  if (!plan)
    return;
  add_parameters (self, index, plan->parameters, overrides);
  check_requirements (self, index, plan->requirements);
  plan->is_open = TRUE;
  self->depth++;
  for (guint i = 0; i < plan->members->len && !self->is_full; i++)
    {
      add_member (self, &g_array_index (plan->members, OrrMemberPlan, i), index, is_plain);
      get_entity (self, index)->end = entities->len;
    }
  self->depth--;
  plan->is_open = FALSE;
}

OrrPopulation *
orr_population_new (const OrrDocument *document, GPtrArray *problems)
{
  OrrPopulation *self = g_new0 (OrrPopulation, 1);
  const OrrNode *root = orr_document_get_root (document);
  g_auto (Builder) builder = { self, problems };

  self->document = document;
  self->entities = g_array_new (FALSE, FALSE, sizeof (OrrEntity));
  self->values = g_array_new (FALSE, FALSE, sizeof (OrrExprValue));
  self->plans = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) orr_body_plan_free);
  add_entity (&builder, (OrrEntity){ root->id, root, root, ORR_NONE }, NULL, TRUE);
  self->n_authored = self->entities->len;
  return self;
}

void
orr_population_free (OrrPopulation *self)
{
  g_array_unref (self->entities);
  g_array_unref (self->values);
  g_hash_table_unref (self->plans);
  orr_arena_clear (&self->memory);
  g_free (self);
}

guint32
orr_population_add (OrrPopulation *self, const OrrNode *definition, guint32 near, GPtrArray *problems)
{
  g_auto (Builder) builder = { self, problems };
  guint32 parent = orr_population_find_holder (self, near, definition->parent);
  guint32 first = self->entities->len, first_value = self->values->len;

  /* Numbered among those that were made, so that adding a model to the document leaves the key alone. */
  OrrId key = orr_hash_mix (definition->id, first - self->n_authored);

  add_entity (&builder, (OrrEntity){ key, definition, definition, parent == ORR_NONE ? 0 : parent }, NULL,
              FALSE);
  if (builder.is_full || self->entities->len > ORR_MAX_ENTITIES)
    blame (&builder, definition, "count",
           _("%s: there would be more than %u models"), get_name (definition), ORR_MAX_ENTITIES);
  if (!builder.has_failed)
    return first;
  g_array_set_size (self->entities, first);
  g_array_set_size (self->values, first_value);
  return ORR_NONE;
}

/* The overrides (a GArray) of each instance that has any, by its node. */
static GHashTable *
index_overrides (const OrrPopulation *self)
{
  GHashTable *overrides = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  const OrrBodyPlan *plan;

  g_hash_table_iter_init (&iter, self->plans);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &plan))
    for (guint i = 0; i < plan->members->len; i++)
      g_hash_table_insert (overrides, (gpointer) g_array_index (plan->members, OrrMemberPlan, i).node,
                           g_array_index (plan->members, OrrMemberPlan, i).overrides);
  return overrides;
}

GArray *
orr_population_rework (OrrPopulation *self, const GArray *pins, GPtrArray *problems)
{
  g_auto (Builder) builder = { self, problems, .pins = pins };
  g_autoptr (GHashTable) overrides = index_overrides (self);
  GArray *present = self->values;
  g_autoptr (GArray) values = g_array_sized_new (FALSE, FALSE, sizeof (OrrExprValue), present->len);

  self->values = values;
  for (guint32 i = 0; i < self->entities->len; i++)
    {
      const OrrEntity *entity = orr_population_get (self, i);
      const OrrBodyPlan *plan = get_plan (&builder, entity->body);

      if (!plan)
        continue;
      add_parameters (&builder, i, plan->parameters, g_hash_table_lookup (overrides, entity->node));
      check_requirements (&builder, i, plan->requirements);
    }
  self->values = present;
  return builder.has_failed ? NULL : g_steal_pointer (&values);
}
