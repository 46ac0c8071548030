#include "project/orr-readouts.h"

#include "expr/orr-expr-format.h"
#include "model/orr-describe.h"
#include "model/orr-results.h"
#include "project/orr-breakpoint-edit.h"
#include "project/orr-entities.h"
#include "trace/orr-observer.h"

#include <glib/gi18n-lib.h>

static void
clear_readout (gpointer data)
{
  OrrReadout *readout = data;

  g_free (readout->name);
  g_free (readout->value);
  g_free (readout->detail);
}

GArray *
orr_readouts_new (void)
{
  return orr_array_new (sizeof (OrrReadout), clear_readout);
}

/* Takes its texts. */
static void
add (GArray *readouts, OrrReadout readout)
{
  g_array_append_val (readouts, readout);
}

static char *
format_value (OrrPilot *pilot, OrrExprValue value)
{
  GString *text = g_string_new (NULL);
  g_auto (OrrArena) arena = { 0 };

  orr_expr_append (text,
                   orr_observer_name_models (orr_pilot_get_observer (pilot),
                                             orr_project_get_moment (orr_pilot_get_project (pilot)), value,
                                             &arena),
                   ORR_EXPR_PLAIN);
  return g_string_free (text, FALSE);
}

/* NULL if it is blank. */
static const OrrExpr *
compile (OrrPilot *pilot, const OrrNode *node, const char *property)
{
  const char *source = orr_node_get (node, property)->text;

  return *source ? orr_observer_compile (orr_pilot_get_observer (pilot), node->parent, source) : NULL;
}

static const OrrNode *
lookup (OrrProject *project, OrrId id)
{
  return orr_document_lookup (orr_project_get_document (project), id);
}

static void
add_state (GArray *readouts, OrrMoment moment, guint32 entity)
{
  const OrrRunStep *step = orr_moment_get_step (moment, entity);

  OrrTime stay = moment.time - orr_moment_get_entry_time (moment, entity);

  if (step && step->state)
    add (readouts, (OrrReadout){ g_strdup (
                       _("State")), g_strdup (step->state_name),
                       stay > 0 ? g_strdup_printf (_("For %s"), orr_time_format_length (stay).text)
                                : g_strdup (_("Just entered")), .node = step->state, .entity = entity });
}

GArray *
orr_readouts_list_values (OrrPilot *pilot, guint32 entity)
{
  OrrProject *project = orr_pilot_get_project (pilot);
  OrrMoment moment = orr_project_get_moment (project);
  const OrrNode *body = lookup (project, orr_run_get_entity (moment.trace->run, entity)->body);
  GArray *readouts = orr_readouts_new ();
  g_auto (OrrArena) arena = { 0 };
  guint n_channels;
  const guint32 *channels = orr_trace_list_entity_channels (moment.trace, entity, &n_channels);

  if (!orr_moment_exists (moment, entity))
    return readouts;
  add_state (readouts, moment, entity);
  for (guint i = 0; i < n_channels; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (moment.trace, channels[i]);
      const OrrNode *variable =
          body ? orr_node_find_named_child (body, &orr_variable_type, channel->port) : NULL;

      if (channel->kind == ORR_EVENT_VARIABLE &&
          (variable || orr_moment_get_code (moment, channels[i]) != ORR_CODE_NONE))
        add (readouts,
             (OrrReadout){ g_strdup (channel->port),
                           format_value (pilot, orr_moment_read_channel (moment, channels[i], &arena)),
                           .node = variable ? variable->id : 0, .entity = entity });
    }
  return readouts;
}

/* "in left", or NULL for the whole scene. */
static char *
describe_holder (OrrProject *project, const OrrNode *node, guint32 entity)
{
  g_autofree char *path = !node->parent->parent ? NULL
                          : entity != ORR_NONE
                              ? orr_moment_dup_path (orr_project_get_moment (project), entity)
                              : orr_node_dup_path (node->parent);

  return path ? g_strdup_printf (_("in %s"), path) : NULL;
}

GArray *
orr_readouts_list_watches (OrrPilot *pilot, guint32 near)
{
  OrrProject *project = orr_pilot_get_project (pilot);
  const GPtrArray *nodes = orr_pilot_list_nodes (pilot, &orr_watch_type);
  GArray *readouts = orr_readouts_new ();
  g_auto (OrrArena) arena = { 0 };

  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];
      const OrrExpr *code = compile (pilot, node, "expression");
      guint32 entity = orr_entities_find_nearest (orr_project_get_trace (project), node->parent->id, near);
      OrrReadout readout = { g_strdup (orr_node_get (node, "expression")->text), .node = node->id,
                             .entity = entity };

      readout.tone = code && code->fault ? ORR_READOUT_FAULTY : ORR_READOUT_PLAIN;
      readout.detail = code && code->fault                  ? g_strdup (code->fault)
                       : entity == near && near != ORR_NONE ? NULL
                                                            : describe_holder (project, node, entity);
      if (code && !code->fault && entity != ORR_NONE &&
          orr_moment_exists (orr_project_get_moment (project), entity))
        readout.value = format_value (pilot, orr_observer_evaluate (orr_pilot_get_observer (pilot), code,
                                                                    orr_project_get_moment (project), entity,
                                                                    NULL, &arena));
      add (readouts, readout);
    }
  return readouts;
}

GArray *
orr_readouts_list_breakpoints (OrrPilot *pilot)
{
  OrrProject *project = orr_pilot_get_project (pilot);
  const GPtrArray *nodes = orr_pilot_list_nodes (pilot, &orr_breakpoint_type);
  const OrrBreak *hit = orr_pilot_get_hit (pilot);
  GArray *readouts = orr_readouts_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];
      const OrrExpr *code = compile (pilot, node, "condition");
      gboolean is_faulty = code && code->fault, is_hit = hit && hit->breakpoint == node->id;

      add (readouts,
           (OrrReadout){ orr_breakpoint_describe (orr_project_get_document (project), node), NULL,
                         is_faulty ? g_strdup (code->fault)
                                   : describe_holder (project, node, is_hit ? hit->entity : ORR_NONE),
                         !orr_node_get (node, "enabled")->integer ? ORR_READOUT_IDLE
                         : is_faulty                              ? ORR_READOUT_FAULTY
                         : is_hit                                 ? ORR_READOUT_HIT
                                                                  : ORR_READOUT_PLAIN,
                         node->id, ORR_NONE });
    }
  return readouts;
}

GArray *
orr_readouts_list_results (OrrPilot *pilot)
{
  OrrProject *project = orr_pilot_get_project (pilot);
  g_autoptr (GArray) results =
      orr_project_has_run (project) && orr_pilot_list_nodes (pilot, &orr_result_type)->len > 0
          ? orr_observer_list_results (orr_pilot_get_observer (pilot), orr_project_get_moment (project))
          : NULL;
  GArray *readouts = orr_readouts_new ();

  for (guint i = 0; results && i < results->len; i++)
    {
      const OrrResult *result = &g_array_index (results, OrrResult, i);
      g_autofree char *number =
          format_value (pilot, isnan (result->value) ? ORR_EXPR_NOTHING : orr_expr_number (result->value));

      add (readouts, (OrrReadout){ g_strdup (result->name),
                                   g_strconcat (number, *result->unit ? " " : NULL, result->unit, NULL),
                                   .node = result->node, .entity = ORR_NONE });
    }
  return readouts;
}
