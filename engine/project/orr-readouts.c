#include "project/orr-readouts.h"

#include "expr/orr-expr-format.h"
#include "model/orr-describe.h"
#include "model/orr-results.h"
#include "project/orr-breakpoint-edit.h"
#include "project/orr-entities.h"
#include "trace/orr-observer.h"

#include <glib/gi18n-lib.h>

#define MAX_STATES 12

static void
clear_readout (gpointer data)
{
  OrrReadout *readout = data;

  g_free (readout->name);
  g_free (readout->value);
  g_free (readout->detail);
  g_free (readout->exact);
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
format_value (OrrExprValue value, OrrExprFormat format, const char *unit)
{
  GString *text = g_string_new (NULL);

  orr_expr_append (text, value, format);
  if (*unit)
    g_string_append_printf (text, " %s", unit);
  return g_string_free (text, FALSE);
}

static OrrReadout
with_value (OrrReadout readout, OrrPilot *pilot, OrrExprValue value, const char *unit)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue named = orr_observer_name_models (
      orr_pilot_get_observer (pilot), orr_project_get_moment (orr_pilot_get_project (pilot)), value, &arena);

  readout.value = format_value (named, ORR_EXPR_ROUNDED, unit);
  readout.exact = format_value (named, ORR_EXPR_PLAIN, unit);
  return readout;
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

      if (channel->kind == ORR_EVENT_VARIABLE && !channel->on_cell &&
          (variable || orr_moment_get_code (moment, channels[i]) != ORR_CODE_NONE))
        add (readouts, with_value ((OrrReadout){ g_strdup (channel->port),
                                                 .node = variable ? variable->id : 0, .entity = entity },
                                   pilot, orr_moment_read_channel (moment, channels[i], &arena), ""));
    }
  return readouts;
}

/* Parents come before their children. */
static gboolean
is_inside (const OrrTrace *trace, guint32 entity, guint32 holder)
{
  while (entity != ORR_NONE && entity > holder)
    entity = orr_trace_get_model (trace, entity)->parent;
  return holder == 0 || entity == holder;
}

GArray *
orr_readouts_list_states (OrrPilot *pilot, guint32 entity)
{
  OrrMoment moment = orr_project_get_moment (orr_pilot_get_project (pilot));
  g_autofree char *holder = entity != 0 ? orr_moment_dup_path (moment, entity) : NULL;
  g_autofree char *prefix = holder ? g_strconcat (holder, "/", NULL) : g_strdup ("");
  GArray *readouts = orr_readouts_new ();

  for (guint32 i = entity + 1; i < moment.trace->run->entities->len; i++)
    {
      const OrrRunStep *step = is_inside (moment.trace, i, entity) ? orr_moment_get_step (moment, i) : NULL;
      g_autofree char *path = NULL;

      if (!step || !step->state || !orr_moment_exists (moment, i))
        continue;
      if (readouts->len == MAX_STATES)
        {
          add (readouts, (OrrReadout){ g_strdup (_("Select a smaller part to see the rest")),
                                                 .tone = ORR_READOUT_IDLE, .entity = ORR_NONE });
          break;
        }
      path = orr_moment_dup_path (moment, i);
      add (readouts, (OrrReadout){ g_strdup (path + (g_str_has_prefix (path, prefix) ? strlen (prefix) : 0)),
                                   g_strdup (step->state_name), .entity = i });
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
        readout = with_value (readout, pilot,
                              orr_observer_evaluate (orr_pilot_get_observer (pilot), code,
                                                     orr_project_get_moment (project), entity, NULL, &arena),
                              "");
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
      add (readouts,
           with_value ((OrrReadout){ g_strdup (result->name), .node = result->node, .entity = ORR_NONE },
                       pilot, isnan (result->value) ? ORR_EXPR_NOTHING : orr_expr_number (result->value),
                       result->unit));
    }
  return readouts;
}
