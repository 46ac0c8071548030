#include "trace/orr-observer-private.h"

#include "model/orr-expressions.h"
#include "model/orr-parameters.h"
#include "model/orr-results.h"
#include "trace/orr-cell-calls.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrExprScope *scope;
  GHashTable *compiled; /* OrrExpr, by its source */
} Body;

static void
body_free (gpointer data)
{
  Body *self = data;

  g_hash_table_unref (self->compiled);
  orr_expr_scope_unref (self->scope);
  g_free (self);
}

OrrObserver *
orr_observer_new (const OrrDocument *document)
{
  OrrObserver *self = g_new0 (OrrObserver, 1);

  self->document = document;
  self->bodies = g_hash_table_new_full (NULL, NULL, NULL, body_free);
  return self;
}

void
orr_observer_free (OrrObserver *self)
{
  g_hash_table_unref (self->bodies);
  g_clear_pointer (&self->audit, orr_audit_free);
  g_clear_pointer (&self->audited, orr_trace_unref);
  g_clear_pointer (&self->population, orr_population_free);
  g_free (self);
}

static Body *
get_body (OrrObserver *self, const OrrNode *node)
{
  Body *body = g_hash_table_lookup (self->bodies, node);

  if (body)
    return body;
  body = g_new (Body, 1);
  *body = (Body){ orr_names_make_scope (self->document, node),
                  g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) orr_expr_free) };
  g_hash_table_insert (self->bodies, (gpointer) node, body);
  return body;
}

const OrrExpr *
orr_observer_compile (OrrObserver *self, const OrrNode *holder, const char *source)
{
  Body *body = get_body (self, orr_component_get_body (self->document, holder));
  OrrExpr *expr = g_hash_table_lookup (body->compiled, source);

  if (expr)
    return expr;
  expr = orr_expressions_compile_watch (body->scope, source);
  g_hash_table_insert (body->compiled, g_strdup (source), expr);
  return expr;
}

OrrExprScope *
orr_sight_get_scope (const OrrSight *self)
{
  const OrrNode *node = orr_document_lookup (
      self->observer->document, orr_run_get_entity (self->moment.trace->run, self->entity)->body);

  return node ? get_body (self->observer, node)->scope : NULL;
}

static OrrPopulation *
get_population (OrrObserver *self)
{
  if (!self->population)
    self->population = orr_population_new (self->document, NULL);
  return self->population;
}

/* Makes the places that the run made, in the same order, until there is one for @entity. */
static gboolean
follow_run (OrrPopulation *population, const OrrTrace *trace, guint32 entity)
{
  while (population->entities->len <= entity)
    {
      guint32 next = population->entities->len;
      const OrrRunEntity *about = orr_run_get_entity (trace->run, next);
      const OrrNode *definition = orr_document_lookup (population->document, about->body);
      guint32 holder = orr_trace_get_model (trace, next)->parent;

      if (about->made != next || !definition || !orr_component_is_definition (definition) || holder >= next ||
          orr_population_add (population, definition, holder, NULL) == ORR_NONE)
        return FALSE;
    }
  return orr_population_get (population, entity)->key == orr_run_get_entity (trace->run, entity)->key;
}

const OrrPopulation *
orr_sight_get_population (const OrrSight *self)
{
  OrrPopulation *population = get_population (self->observer);

  if (follow_run (population, self->moment.trace, self->entity))
    return population;
  if (self->entity < population->n_authored || population->entities->len == population->n_authored)
    return NULL;

  /* An earlier run, with other inputs, made its models in another order. */
  g_clear_pointer (&self->observer->population, orr_population_free);
  return follow_run (get_population (self->observer), self->moment.trace, self->entity)
             ? self->observer->population
             : NULL;
}

static gboolean
exists (const OrrSight *self, OrrExprValue model)
{
  if (model.length >= self->moment.trace->run->entities->len)
    return FALSE;
  for (guint32 entity = model.length, depth = 0;
       self->observation->entities && entity != ORR_NONE && depth < ORR_MAX_DEPTH;
       entity = orr_moment_get_parent (self->moment, entity), depth++)
    g_array_append_val (self->observation->entities, entity);
  return orr_moment_exists (self->moment, model.length) &&
         orr_moment_get_serial (self->moment, model.length) == (guint64) model.integer;
}

/* That of a model that has gone too. */
static OrrExprValue
name_model (const OrrSight *self, OrrExprValue model)
{
  g_autoptr (GString) name = g_string_new (NULL);

  if (model.length >= self->moment.trace->run->entities->len)
    return ORR_EXPR_NOTHING;
  g_string_append (name, orr_trace_get_model (self->moment.trace, model.length)->name);
  if (orr_run_get_entity (self->moment.trace->run, model.length)->made == model.length)
    g_string_append_printf (name, "#%" G_GINT64_FORMAT, model.integer);
  return orr_expr_copy (orr_expr_string (orr_span (name->str)), self->context->arena);
}

static OrrExprValue
read_field (OrrExprValue model, const char *name, guint index, gpointer data)
{
  OrrSight other = orr_sight_turn (data, model.length);
  gboolean is_there = exists (data, model);
  OrrExprScope *scope = is_there ? orr_sight_get_scope (&other) : NULL;
  const OrrSymbol *symbol = scope ? orr_names_find_field (scope, name) : NULL;
  OrrExprValue title;

  if (symbol)
    return orr_sight_read (&other, symbol, index);
  title = name_model (data, model);
  if (g_str_equal (name, "name"))
    return title;
  if (!is_there)
    return orr_expr_fail (other.context, _("%.*s has been destroyed"), (int) title.length,
                                            title.length ? title.text : "");
  return orr_expr_fail (other.context, _("%.*s has no “%s”"), (int) title.length, title.text, name);
}

static OrrExprValue
call (OrrHostFunction function, const OrrSymbol *named, const OrrExprValue *args, guint n_args, gpointer data)
{
  const OrrSight *self = data;
  OrrSight other;
  OrrPose pose;
  OrrVec place;

  if (orr_host_function_is_statistic (function))
    return orr_sight_call_statistic (self, function, args, n_args);
  if (function == ORR_HOST_EXISTS)
    return orr_expr_boolean (exists (self, args[0]));
  if (function < ORR_HOST_WHERE || function == ORR_HOST_GAP)
    return ORR_EXPR_NOTHING;
  if (n_args > 0 && !exists (self, args[0]))
    return read_field (args[0], "position", ORR_EXPR_WHOLE, data);
  other = orr_sight_turn (self, n_args > 0 ? args[0].length : 0);
  if (orr_host_function_reads_cells (function))
    return orr_sight_call_on_cells (&other, function, args, n_args);
  if (function == ORR_HOST_CONTACTS)
    return orr_sight_count_contacts (&other);
  if (function == ORR_HOST_TOUCHING)
    return orr_expr_boolean (n_args > 1
                                 ? exists (self, args[1]) && orr_sight_is_touching (&other, args[1].length)
                                 : orr_sight_is_touching (&other, ORR_NONE));
  pose = orr_sight_get_world_pose (&other);
  place = orr_pose_apply (function == ORR_HOST_WHERE ? pose : orr_pose_invert (pose),
                          n_args > 1 ? orr_vec_load (args[1].parts) : (OrrVec){ 0 });
  return orr_expr_vector (place.x, place.y, place.z, self->context->arena);
}

static const OrrExprHost host = { .read_field = read_field, .call = call };

static OrrExprValue
read_item (const OrrSymbol *input, guint index, gpointer data)
{
  return orr_sight_read (data, input, index);
}

static OrrExprValue
read_input (const OrrSymbol *input, gpointer data)
{
  return orr_sight_read (data, input, ORR_EXPR_WHOLE);
}

/* Only those that @expr uses are looked up. */
static OrrExprValue *
read_variables (const OrrSight *sight, const OrrExpr *expr)
{
  const OrrExprUse *uses = (const OrrExprUse *) expr->uses->data;
  OrrExprValue *variables;
  guint32 count = 0;

  for (guint i = 0; i < expr->uses->len; i++)
    if (uses[i].symbol->kind == ORR_SYMBOL_VARIABLE)
      count = MAX (count, uses[i].symbol->slot + 1);
  variables = orr_arena_alloc (sight->context->arena, count * sizeof *variables);
  for (guint i = 0; i < expr->uses->len; i++)
    if (uses[i].symbol->kind == ORR_SYMBOL_VARIABLE)
      variables[uses[i].symbol->slot] = orr_sight_read (sight, uses[i].symbol, ORR_EXPR_WHOLE);
  return variables;
}

OrrExprValue
orr_observer_evaluate (OrrObserver *self, const OrrExpr *expr, OrrMoment moment, guint32 entity,
                       OrrObservation *observation, OrrArena *arena)
{
  OrrObservation unwanted = { 0 };
  OrrSight sight = { self, moment, entity, observation ? observation : &unwanted };
  OrrExprContext context = { arena,
                             NULL,
                             read_input,
                             &sight,
                             read_item,
                             &host,
                             .fault = sight.observation->fault,
                             .compare = sight.observation->compare,
                             .compare_data = sight.observation->compare_data };

  if (entity >= moment.trace->run->entities->len)
    return ORR_EXPR_NOTHING;
  sight.context = &context;
  context.variables = read_variables (&sight, expr);
  return orr_expr_run (expr, &context);
}

OrrExprValue
orr_observer_name_models (OrrObserver *self, OrrMoment moment, OrrExprValue value, OrrArena *arena)
{
  OrrSight sight = { self, moment, 0, &(OrrObservation){ 0 } };
  OrrExprContext context = { arena, .data = &sight, .host = &host };

  sight.context = &context;
  return orr_expr_name_models (&context, value);
}

typedef struct
{
  OrrObserver *observer;
  OrrMoment moment;
  OrrArena arena;
} Tally;

static OrrExprValue
evaluate_result (guint32 entity, const char *source, gpointer data)
{
  Tally *tally = data;
  const OrrPopulation *population =
      orr_sight_get_population (&(OrrSight){ tally->observer, tally->moment, entity });

  orr_arena_reset (&tally->arena);
  if (!population)
    return ORR_EXPR_NOTHING;
  return orr_observer_evaluate (
      tally->observer,
      orr_observer_compile (tally->observer, orr_population_get (population, entity)->body, source),
      tally->moment, entity, NULL, &tally->arena);
}

GArray *
orr_observer_list_results (OrrObserver *self, OrrMoment moment)
{
  Tally tally = { self, moment };
  GArray *results = orr_results_collect (get_population (self), evaluate_result, &tally);

  orr_arena_clear (&tally.arena);
  return results;
}
