#include "project/orr-fork.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-text.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-formulas.h"
#include "model/orr-results.h"
#include "sim/orr-inputs.h"
#include "trace/orr-observer.h"
#include "trace/orr-run-changes.h"

#include <glib/gi18n-lib.h>

static const char *
get_name (const OrrNode *node)
{
  return orr_node_get (node, "name")->text;
}

static gboolean
is_target (const OrrNode *node)
{
  return node->type == &orr_parameter_type ||
         (node->type == &orr_port_type && orr_node_get (node, "direction")->integer == ORR_PORT_INPUT);
}

static const OrrNode *
find_part (const OrrNode *body, const char *name)
{
  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (is_target (orr_node_get_child (body, i)) &&
        g_str_equal (get_name (orr_node_get_child (body, i)), name))
      return orr_node_get_child (body, i);
  return NULL;
}

/* For a name without a model: the only entity that has such a parameter. */
static guint32
find_holder (const OrrPopulation *population, const char *name, GError **error)
{
  const OrrNode *parameter;
  guint32 found = ORR_NONE;
  g_autofree char *path = NULL;

  if (find_part (orr_population_get (population, 0)->body, name))
    return 0;
  if (!(parameter = orr_parameter_find (population->document, name, NULL)))
    {
      orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                _("The scene has no parameter or input “%s”; for a model’s, write MODEL.%s"), name, name);
      return ORR_NONE;
    }
  for (guint32 i = 0; i < population->n_authored && !path; i++)
    if (orr_population_get (population, i)->body == parameter->parent && found != ORR_NONE)
      path = orr_population_dup_path (population, found);
    else if (orr_population_get (population, i)->body == parameter->parent)
      found = i;
  if (path)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
              _("Several models have a parameter “%s”; name one, as in %s.%s"), name, path, name);
  else if (found == ORR_NONE)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
              _("No model has the parameter “%s” when the run starts"), name);
  return path ? ORR_NONE : found;
}

/* An input is a constant, so a formula that is no plain number travels as text. */
static char *
dup_input (const OrrNode *parameter, const char *text)
{
  g_autofree char *source = orr_parameter_read_plain (parameter, text);
  g_autoptr (OrrExprScope) scope = orr_expr_scope_new ();
  g_autoptr (OrrExpr) constant =
      orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_REAL));
  GString *quoted;

  if (!orr_parameter_is_formula (parameter) || !constant->fault)
    return g_steal_pointer (&source);
  quoted = g_string_new (NULL);
  orr_text_append_json (quoted, source);
  return g_string_free (quoted, FALSE);
}

gboolean
orr_fork_add_change (GArray *changes, const OrrPopulation *population, const char *target, const char *value,
                     GError **error)
{
  const char *dot = strrchr (target, '.'), *name = dot ? dot + 1 : target;
  g_autofree char *path = dot ? g_strndup (target, (gsize) (dot - target)) : NULL;
  guint32 entity =
      path ? orr_population_find (population, path, error) : find_holder (population, name, error);
  const OrrNode *part =
      entity != ORR_NONE ? find_part (orr_population_get (population, entity)->body, name) : NULL;
  g_autofree char *port = NULL, *source = NULL;

  if (entity == ORR_NONE)
    return FALSE;
  if (!part)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” has no parameter or input “%s”"), path, name);
  port = g_strconcat (part->type == &orr_parameter_type ? ORR_CHANGE_MARK : "", name, NULL);
  source = part->type == &orr_parameter_type ? dup_input (part, value) : g_strdup (value);
  orr_inputs_add (
      changes,
      &(OrrInput){ .entity = orr_population_get (population, entity)->key, .port = port, .value = source });
  return TRUE;
}

static void
add_targets_of_type (GArray *targets, const OrrPopulation *population, guint32 entity, const OrrType *type)
{
  const OrrNode *body = orr_population_get (population, entity)->body;
  g_autofree char *path = orr_population_dup_path (population, entity);

  for (guint i = 0; i < orr_node_count_children (body); i++)
    {
      const OrrNode *part = orr_node_get_child (body, i);
      OrrForkTarget target = { NULL, entity, part->id };

      if (part->type != type || !is_target (part))
        continue;
      target.target = g_strconcat (path, *path ? "." : "", get_name (part), NULL);
      g_array_append_val (targets, target);
    }
}

/* The first is offered, and a parameter is the likelier wish. */
static void
add_targets (GArray *targets, const OrrPopulation *population, guint32 entity)
{
  add_targets_of_type (targets, population, entity, &orr_parameter_type);
  add_targets_of_type (targets, population, entity, &orr_port_type);
}

static void
target_clear (gpointer target)
{
  g_free (((OrrForkTarget *) target)->target);
}

GArray *
orr_fork_list_targets (const OrrPopulation *population, guint32 first, guint max)
{
  GArray *targets = orr_array_new (sizeof (OrrForkTarget), target_clear);

  if (first < population->n_authored)
    add_targets (targets, population, first);
  for (guint32 i = 0; i < population->n_authored && targets->len < max; i++)
    if (i != first)
      add_targets (targets, population, i);
  return targets;
}

/* A run that only counts its rows finds the playhead again, and says whether the changes can be made there.
 */
static gboolean
stamp_changes (OrrProject *self, OrrPlayhead playhead, const GArray *changes, GArray *inputs, OrrJob *job,
               GError **error)
{
  g_autoptr (OrrSim) scout = orr_project_make_sim (self, ORR_RECORD_COUNT, inputs, error);

  if (!scout || (!orr_sim_catch_up (scout, playhead, job) && !orr_job_check (job, error)))
    return FALSE;
  for (guint i = 0; i < changes->len; i++)
    {
      OrrInput input = g_array_index (changes, OrrInput, i);

      input.time = orr_sim_get_time (scout);
      input.after = orr_sim_count_instant (scout);
      if (!orr_sim_add_input (scout, &input, error))
        return FALSE;
      orr_inputs_add (inputs, &input);
    }
  return TRUE;
}

OrrReplay *
orr_project_fork (OrrProject *self, OrrPlayhead playhead, const GArray *changes, OrrTime until, OrrJob *job,
                  GError **error)
{
  g_autoptr (GArray) inputs = orr_inputs_new (orr_project_get_replay (self)->inputs);
  g_autoptr (OrrSim) sim = NULL;
  g_autoptr (OrrTrace) trace = NULL;

  if (!stamp_changes (self, playhead, changes, inputs, job, error) ||
      !(sim = orr_project_make_sim (self, ORR_RECORD_ALL, inputs, error)) ||
      !orr_sim_run_watched (sim, MAX (until, playhead.time), job, error))
    return NULL;
  trace = orr_sim_snapshot (sim);
  return orr_replay_new_for_run (trace, inputs);
}

static void
set_figure (GArray *pairs, guint side, const char *name, const char *unit, double value)
{
  guint i = 0;

  while (i < pairs->len && !g_str_equal (g_array_index (pairs, OrrResultPair, i).name, name))
    i++;
  if (i == pairs->len)
    g_array_append_vals (pairs, &(OrrResultPair){ g_strdup (name), g_strdup (unit), { NAN, NAN } }, 1);
  g_array_index (pairs, OrrResultPair, i).values[side] = value;
}

static void
add_results (GArray *pairs, guint side, OrrProject *project, OrrTime time)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  g_autoptr (OrrObserver) observer = orr_observer_new (orr_project_get_document (project));
  g_autoptr (OrrValues) values = orr_values_new (trace);
  g_autoptr (GArray) results = NULL;

  orr_values_seek (values, trace, orr_trace_count_rows (trace, time));
  results = orr_observer_list_results (observer, (OrrMoment){ trace, values, time });
  for (guint i = 0; i < results->len; i++)
    {
      const OrrResult *result = &g_array_index (results, OrrResult, i);

      set_figure (pairs, side, result->name, result->unit, result->value);
    }
}

static void
pair_clear (gpointer pair)
{
  g_free (((OrrResultPair *) pair)->name);
  g_free (((OrrResultPair *) pair)->unit);
}

GArray *
orr_project_pair_results (OrrProject *a, OrrProject *b, OrrTime time)
{
  GArray *pairs = orr_array_new (sizeof (OrrResultPair), pair_clear);

  for (guint side = 0; side < 2; side++)
    {
      const OrrTrace *trace = orr_project_get_trace (side ? b : a);

      if (trace->run)
        add_results (pairs, side, side ? b : a, MIN (time, trace->end));
      else
        set_figure (pairs, side, "messages", "", orr_trace_count_rows (trace, MIN (time, trace->end)));
    }
  return pairs;
}
