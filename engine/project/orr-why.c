#include "project/orr-why-private.h"

#include "model/orr-rule-label.h"
#include "project/orr-project-run.h"
#include "trace/orr-values.h"

#include <glib/gi18n-lib.h>

/* Following a lead: to a row, and from that to whoever knows its causes. */

#define USUAL_REACH 100000

OrrWhy *
orr_why_new (const OrrProject *project)
{
  OrrWhy *self = g_new (OrrWhy, 1);

  *self = (OrrWhy){ orr_project_copy (project),
                    orr_project_get_trace (project),
                    .reach = USUAL_REACH,
                    .can_rerun = orr_project_has_run (project) && orr_project_can_run (project) &&
                                 !orr_project_is_run_stale (project),
                    .inquests = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_inquest_free),
                    .dossier_model = ORR_NONE };
  return self;
}

void
orr_why_free (OrrWhy *self)
{
  g_ptr_array_unref (self->inquests);
  orr_cell_dossier_free (self->dossier);
  orr_project_free (self->project);
  g_free (self);
}

void
orr_why_set_reach (OrrWhy *self, OrrRow n_rows)
{
  self->reach = MAX (n_rows, 1);
}

OrrRow
orr_why_look_back (const OrrWhy *self, OrrWhyFilter filter, const OrrLead *about, OrrRow first)
{
  enum
  {
    UNASKED,
    UNWANTED,
    WANTED
  };
  g_autofree guint8 *verdicts = g_malloc0 (self->trace->channels->len + 1);

  for (OrrRow row = about->end;
       row-- > first && (row % ORR_CHUNK_ROWS > 0 || orr_job_check (self->job, NULL));)
    {
      guint32 channel = orr_trace_get_row_channel (self->trace, row);

      if (verdicts[channel] == UNASKED)
        verdicts[channel] = filter (self, channel, about) ? WANTED : UNWANTED;
      if (verdicts[channel] == WANTED &&
          (about->cell == ORR_NONE || orr_trace_get_event (self->trace, row).cell == about->cell))
        return row;
    }
  return ORR_NONE;
}

OrrWhyStep *
orr_why_tell_start (OrrWhy *self, guint32 model, guint32 cell)
{
  const OrrRun *run = self->trace->run;
  OrrWhyStep *step = orr_why_step_new (self->trace, "start", model, cell, run ? run->n_opening : 0);
  guint32 steps =
      run && model != ORR_NONE && cell == ORR_NONE ? orr_run_get_entity (run, model)->steps : ORR_NONE;
  OrrCode code =
      steps != ORR_NONE ? orr_values_look_back (self->trace, steps, run->n_opening) : ORR_CODE_NONE;
  const OrrRunStep *first = code != ORR_CODE_NONE ? orr_run_decode_step (self->trace, code) : NULL;

  step->node = first ? first->state : 0;
  step->text = step->node ? g_strdup_printf (_("“%s” started in “%s”"), step->path, first->state_name)
                          : model == ORR_NONE
      ? g_strdup (_("The run began"))
      : g_strdup_printf (_("“%s” was so from the start"), step->path);
  return step;
}

static gboolean
is_inside (const OrrTrace *trace, guint32 model, guint32 holder)
{
  while (model != ORR_NONE && model != holder)
    model = orr_trace_get_model (trace, model)->parent;
  return model == holder;
}

static gboolean
is_entry (const OrrWhy *self, guint32 channel, const OrrLead *about)
{
  return channel == orr_run_get_entity (self->trace->run, about->model)->steps;
}

static gboolean
is_own_step (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return channel->kind == ORR_EVENT_STEP && channel->model == about->model;
}

/* Of a model without states, or of those inside it. */
static gboolean
is_activity (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);
  const OrrRun *run = self->trace->run;

  if (run && orr_run_get_entity (run, about->model)->steps != ORR_NONE)
    return is_own_step (self, index, about);
  if (run)
    return (channel->kind == ORR_EVENT_STEP || channel->kind == ORR_EVENT_LIFE) &&
           is_inside (self->trace, channel->model, about->model);
  return (channel->kind <= ORR_EVENT_STATE && !channel->bookkeeping &&
          is_inside (self->trace, channel->model, about->model)) ||
         orr_why_is_arrival (self, index, about);
}

static gboolean
is_named (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return channel->model == about->model && !channel->on_cell && g_str_equal (channel->port, about->name) &&
         (about->kind == ORR_LEAD_VALUE ? channel->kind == ORR_EVENT_VARIABLE
                                        : orr_channel_goes_up (channel));
}

/* An output of a coupled model of a run has no rows of its own. */
static gboolean
is_departure (const OrrWhy *self, guint32 channel, const OrrLead *about)
{
  return is_named (self, channel, about) || (self->trace->run && orr_why_is_arrival (self, channel, about));
}

static OrrRow
find_last_time (const OrrWhy *self, OrrLead about)
{
  for (OrrRow row; (row = orr_why_look_back (self, is_own_step, &about, 0)) != ORR_NONE; about.end = row)
    {
      const OrrRunStep *step = orr_run_decode_step (self->trace, orr_trace_get_event (self->trace, row).code);

      if (step->transition == about.id || (step->enters && step->state == about.id))
        return row;
    }
  return ORR_NONE;
}

static OrrRow
find_state_row (const OrrWhy *self, const OrrLead *lead)
{
  OrrRow entry = self->trace->run && !lead->id ? orr_why_look_back (self, is_entry, lead, 0) : ORR_NONE;

  if (self->trace->run && lead->id)
    return find_last_time (self, *lead);
  return entry != ORR_NONE &&
                 orr_run_decode_step (self->trace, orr_trace_get_event (self->trace, entry).code)->state
             ? entry
             : orr_why_look_back (self, is_activity, lead, 0);
}

static OrrWhyStep *
tell_row (OrrWhy *self, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (self->trace, row);
  const OrrChannel *channel = orr_trace_get_channel (self->trace, event.channel);
  OrrLead lead = { ORR_LEAD_ROW, channel->model, ORR_NONE, row + 1, .name = g_intern_string (channel->port) };
  OrrWhyStep *step;

  if (orr_channel_sets_cells (channel))
    return orr_why_tell_cell (
        self, &(OrrLead){ ORR_LEAD_CELL, lead.model, event.cell, lead.end, .name = lead.name });
  if (self->trace->run && row < self->trace->run->n_opening)
    return orr_why_tell_start (self, channel->model, ORR_NONE);
  if (channel->kind == ORR_EVENT_STEP && orr_trace_get_model (self->trace, channel->model)->space)
    return orr_why_tell_cell (self, &(OrrLead){ ORR_LEAD_CELL, lead.model, ORR_NONE, lead.end });
  lead.kind = channel->kind == ORR_EVENT_VARIABLE ? ORR_LEAD_VALUE : ORR_LEAD_ROW;
  step = orr_why_tell_author (self, &lead);
  return step ? step : orr_why_infer (self, row);
}

static OrrWhyStep *
tell_found (OrrWhy *self, const OrrLead *lead, OrrRow row)
{
  OrrWhyStep *step =
      row != ORR_NONE ? tell_row (self, row) : orr_why_tell_start (self, lead->model, ORR_NONE);

  if (row == ORR_NONE && (lead->id || lead->kind == ORR_LEAD_INPUT || lead->kind == ORR_LEAD_OUTPUT))
    {
      g_free (step->text);
      step->text = g_strdup (_("That had not happened by then"));
    }
  return step;
}

static OrrWhyStep *
tell_rule (OrrWhy *self, const OrrLead *lead)
{
  const OrrDocument *document = orr_project_get_document (self->project);
  const OrrNode *rule = orr_document_lookup (document, lead->id);
  const OrrNode *state = orr_document_lookup (document, orr_node_get (rule, "to")->id);
  OrrWhyStep *step = orr_why_step_new (self->trace, "rule", lead->model, lead->cell, lead->end);
  g_autofree char *label = orr_rule_label_format (rule);
  const char *shown = *label ? label : _("any event");

  step->node = lead->id;
  step->text = state ? g_strdup_printf (_("“%s” came into “%s” by the appearance rule: %s"), step->path,
                                           orr_node_get (state, "name")->text, shown)
                     : g_strdup_printf (_("“%s” took the appearance rule: %s"), step->path, shown);
  if (lead->end > 0)
    orr_why_step_add (step, TRUE, "message", orr_lead_for_row (lead->end - 1),
                      orr_why_describe_row (self->trace, lead->end - 1));
  return step;
}

static OrrWhyStep *
follow (OrrWhy *self, const OrrLead *lead)
{
  OrrWhyStep *step;

  switch (lead->kind)
    {
    case ORR_LEAD_STATE:
      return tell_found (self, lead, find_state_row (self, lead));
    case ORR_LEAD_VALUE:
      step = orr_why_tell_author (self, lead);
      return step ? step : tell_found (self, lead, orr_why_look_back (self, is_named, lead, 0));
    case ORR_LEAD_INPUT:
      return tell_found (self, lead, orr_why_look_back (self, orr_why_is_arrival, lead, 0));
    case ORR_LEAD_OUTPUT:
      return tell_found (self, lead, orr_why_look_back (self, is_departure, lead, 0));
    case ORR_LEAD_CELL:
      return orr_why_tell_cell (self, lead);
    case ORR_LEAD_ROW:
      return tell_row (self, lead->end - 1);
    case ORR_LEAD_RULE:
      return tell_rule (self, lead);
    case ORR_LEAD_DEED:
    case ORR_LEAD_PARTNER:
      step = orr_why_tell_deed (self, lead);
      return step ? step
                  : orr_why_infer (self, MIN (orr_deed_id_get_row (lead->id), self->trace->n_rows - 1));
    default:
      return orr_why_tell_start (self, lead->model, lead->cell);
    }
}

OrrWhyStep *
orr_why_follow (OrrWhy *self, const OrrLead *lead, OrrJob *job, GError **error)
{
  g_autoptr (OrrWhyStep) step = NULL;

  self->job = job;
  step = follow (self, lead);
  self->job = NULL;
  return orr_job_check (job, error) ? g_steal_pointer (&step) : NULL;
}
