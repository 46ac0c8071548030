#include "model/orr-collider-edit.h"
#include "model/orr-describe.h"
#include "project/orr-readouts.h"

#include <glib/gi18n-lib.h>

/* The readouts of what could happen next. */

static const OrrNode *
lookup (OrrProject *project, OrrId id)
{
  return orr_document_lookup (orr_project_get_document (project), id);
}

/* An outlook can know of a model that is made after the end of the trace. */
static char *
dup_path (OrrProject *project, guint32 entity)
{
  return entity < orr_project_get_trace (project)->run->entities->len
             ? orr_moment_dup_path (orr_project_get_moment (project), entity)
             : g_strdup ("?");
}

static const char *
name_reference (OrrProject *project, const OrrNode *node, const char *property)
{
  const OrrNode *target = lookup (project, orr_node_get (node, property)->id);

  return target ? orr_node_get (target, "name")->text : "?";
}

static gboolean
ends_here (OrrProject *project, OrrEndingKind kind)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  OrrPlayhead playhead = orr_project_get_playhead (project);

  return trace->run->ending.kind == kind && playhead.row == trace->n_rows && playhead.time >= trace->end;
}

/* Whether the run ends at the playhead because this very transition failed. */
static gboolean
has_failed (OrrProject *project, const OrrOption *option)
{
  const GArray *culprits =
      ends_here (project, ORR_ENDING_FAULT) ? orr_project_get_trace (project)->run->ending.culprits : NULL;

  for (guint i = 0; culprits && i < culprits->len; i++)
    if (g_array_index (culprits, OrrCulprit, i).entity == option->entity &&
        g_array_index (culprits, OrrCulprit, i).node == option->transition)
      return TRUE;
  return FALSE;
}

static char *
explain_enabled (OrrProject *project, const OrrOption *option, const OrrNode *transition)
{
  g_autofree char *partner = option->partner != ORR_NONE ? dup_path (project, option->partner) : NULL;

  return partner
      ? g_strdup_printf (_("Meets %s on “%s”"), partner, name_reference (project, transition, "channel"))
      : g_strdup (_("Enabled"));
}

static char *
explain (OrrProject *project, const OrrOption *option, const OrrNode *transition)
{
  const char *port = orr_node_get (transition, "port")->text;

  if (has_failed (project, option))
    return g_strdup (_("The run failed here"));
  switch (option->verdict)
    {
    case ORR_VERDICT_ENABLED:
      return explain_enabled (project, option, transition);
    case ORR_VERDICT_OTHER_STATE:
      return g_strdup (_("other state"));
    case ORR_VERDICT_WAITING:
      return option->due > ORR_TIME_MAX
          ? g_strdup (_("Its delay never ends"))
          : g_strdup_printf (
                _("Waits another %s"),
                   orr_time_format_length (option->due - orr_project_get_playhead (project).time).text);
    case ORR_VERDICT_GUARD:
      return g_strdup_printf (_("The guard is false: %s"), orr_node_get (transition, "guard")->text);
    case ORR_VERDICT_NO_INPUT:
      if (orr_cause_is_contact ((OrrCause) orr_node_get (transition, "on")->integer))
        return g_strdup (ends_here (project, ORR_ENDING_CONTACT)
                         ? _("The run stopped at a contact, before any model heard of it")
                         : orr_contact_explain_wait (orr_project_get_document (project), transition));
      return *port ? g_strdup_printf (_("No input on “%s”"), port) : g_strdup (_("No input"));
    case ORR_VERDICT_NO_PARTNER:
      return g_strdup_printf (orr_node_get (transition, "on")->integer == ORR_CAUSE_SEND
                              ? _("No partner receives on “%s”")
                              : _("No partner sends on “%s”"),
                                   name_reference (project, transition, "channel"));
    }
  g_return_val_if_reached (NULL);
}

static OrrReadoutTone
judge (OrrProject *project, const OrrOption *option)
{
  if (has_failed (project, option))
    return ORR_READOUT_FAULTY;
  if (option->verdict == ORR_VERDICT_OTHER_STATE)
    return ORR_READOUT_IDLE;
  return option->verdict == ORR_VERDICT_ENABLED ? ORR_READOUT_READY : ORR_READOUT_PLAIN;
}

static void
add_option (GArray *readouts, OrrProject *project, const OrrOption *option, gboolean names_model)
{
  const OrrNode *transition = lookup (project, option->transition);
  g_autofree char *title =
      transition ? orr_describe_title (orr_project_get_document (project), transition) : NULL;
  g_autofree char *path = names_model ? dup_path (project, option->entity) : NULL;
  OrrReadoutTone tone = judge (project, option);
  OrrReadout readout = { .tone = tone, option->transition, option->entity };

  if (!transition)
    return;
  readout.name = path ? g_strdup_printf (_("%s: %s"), path, title) : g_strdup (title);

  /* Those of other states are many, so each gets only one line. */
  *(tone == ORR_READOUT_IDLE ? &readout.value : &readout.detail) = explain (project, option, transition);
  g_array_append_val (readouts, readout);
}

/* Those of other states come last. */
GArray *
orr_readouts_list_options (OrrProject *project, const OrrOutlook *outlook)
{
  GArray *readouts = orr_readouts_new ();

  for (int elsewhere = 0; elsewhere < 2; elsewhere++)
    for (guint i = 0; outlook->options && i < outlook->options->len; i++)
      if ((g_array_index (outlook->options, OrrOption, i).verdict == ORR_VERDICT_OTHER_STATE) == elsewhere)
        add_option (readouts, project, &g_array_index (outlook->options, OrrOption, i), FALSE);
  return readouts;
}

GArray *
orr_readouts_list_enabled (OrrProject *project, const OrrOutlook *outlook, guint32 except)
{
  GArray *readouts = orr_readouts_new ();

  for (guint i = 0; i < outlook->enabled->len; i++)
    if (g_array_index (outlook->enabled, OrrOption, i).entity != except)
      add_option (readouts, project, &g_array_index (outlook->enabled, OrrOption, i), TRUE);
  return readouts;
}

GArray *
orr_readouts_list_pending (OrrProject *project, const OrrOutlook *outlook)
{
  GArray *readouts = orr_readouts_new ();

  for (guint i = 0; i < outlook->pending->len; i++)
    {
      const OrrPending *pending = &g_array_index (outlook->pending, OrrPending, i);
      const OrrNode *node = lookup (project, pending->node);
      OrrTime wait = pending->time - outlook->playhead.time;

      g_array_append_vals (
          readouts,
          &(OrrReadout){ dup_path (project, pending->entity), wait > 0
                         ? g_strdup_printf (_("in %s"), orr_time_format_length (wait).text)
                                            : g_strdup (_("now")),
                                                        node ? orr_describe_title (
                                                                   orr_project_get_document (project), node)
                                                             : NULL,
                                                        .node = pending->node, .entity = pending->entity },
                         1);
    }
  return readouts;
}
