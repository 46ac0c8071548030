#include "project/orr-why-private.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "expr/orr-expr-format.h"
#include "model/orr-describe.h"
#include "project/orr-inspect.h"
#include "scene/orr-stance.h"

#include <glib/gi18n-lib.h>

/* From a question about the scene to the first lead. */

#define MAX_CHARACTERS 80

typedef struct
{
  const OrrFrame *frame;
  const OrrActor *actor;
  OrrWhyQuestion asked;
  OrrWhyStep *step;
  OrrLead lead;
} Asking;

static gboolean
has_rules (const Asking *self)
{
  const OrrMachine *machine = self->actor->machine;

  return machine && !machine->is_driven && machine->states->len > 0;
}

static gboolean
may_set (const OrrDocument *document, OrrStanding standing, const char *variable)
{
  const OrrNode *state = orr_document_lookup (document, standing.state);

  return strstr (orr_node_get (orr_document_lookup (document, standing.rule), "action")->text, variable) ||
         (state && strstr (orr_node_get (state, "entry")->text, variable));
}

/* The last appearance rule that was taken, of those that the question is about. */
static void
find_rule (Asking *self, const char *variable)
{
  const OrrDocument *document = self->frame->stage->in.document;
  guint32 cell = self->asked.cell != ORR_NONE ? self->asked.cell : 0;
  OrrStanding standing;
  OrrRow end = self->frame->playhead.row;

  orr_visual_advance (self->frame->stage->in.visual, end);
  while ((standing = orr_machine_get_standing (self->actor->machine, end, cell)).rule && standing.row < end &&
         (variable
              ? !may_set (document, standing, variable)
              : self->asked.part && self->asked.part != standing.state && self->asked.part != standing.rule))
    end = standing.row;
  self->lead.kind = standing.rule && standing.row < end ? ORR_LEAD_RULE : ORR_LEAD_START;
  self->lead.id = standing.rule;
  self->lead.end = standing.row + 1;
}

static void
ask_state (Asking *self)
{
  const OrrNode *part = orr_document_lookup (self->frame->stage->in.document, self->asked.part);
  const char *state = orr_actor_name_look (
      self->actor, orr_inspect_get_look (self->frame, self->asked.actor, self->asked.cell));
  g_autofree char *title = part ? orr_describe_title (self->frame->stage->in.document, part) : NULL;

  self->lead.kind = ORR_LEAD_STATE;
  self->lead.id = self->asked.part;
  if (has_rules (self))
    find_rule (self, NULL);
  if (part && g_strcmp0 (title, state) != 0)
    self->step->text = g_strdup_printf (part->type == &orr_state_type
                                        ? _("Why was “%s” last in “%s”?")
                                        : _("Why did “%s” last take “%s”?"), self->step->path, title);
  else if (state && *state)
    self->step->text = g_strdup_printf (_("Why is “%s” in “%s”?"), self->step->path, state);
  else
    self->step->text = g_strdup_printf (_("What led to the last event of “%s”?"), self->step->path);
}

/* Takes @value, which may be NULL. */
static gboolean
ask_for (Asking *self, OrrLeadKind kind, const char *name, char *value)
{
  g_autofree char *owned = value;
  g_autofree char *shown = owned && *owned ? orr_text_dup_excerpt (orr_span (owned), MAX_CHARACTERS) : NULL;

  self->lead.kind = kind;
  self->lead.name = g_intern_string (name);
  if (!self->asked.name)
    self->step->text = g_strdup_printf (_("Why is “%s” %s?"), self->step->path, shown ? shown : "?");
  else if (shown)
    self->step->text =
        g_strdup_printf (_("Why is %s of “%s” %s?"), self->asked.name, self->step->path, shown);
  else
    self->step->text = g_strdup_printf (_("What led to %s of “%s”?"), self->asked.name, self->step->path);
  return TRUE;
}

static gboolean
ask_variable (Asking *self, const char *name)
{
  const OrrTrace *trace = self->frame->stage->in.trace;
  const OrrMachine *machine = self->actor->machine;
  guint32 cell = self->asked.cell != ORR_NONE ? self->asked.cell : 0;
  gboolean is_recorded =
      trace->run && self->asked.cell == ORR_NONE &&
      orr_trace_find_entity_channel (trace, self->lead.model, ORR_EVENT_VARIABLE, name) != ORR_NONE;
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < orr_machine_count_variables (machine); i++)
    if (g_str_equal (orr_machine_name_variable (machine, i), name))
      {
        ask_for (self, ORR_LEAD_VALUE, name,
                 orr_machine_format_variable (machine, i, self->frame->playhead, cell));
        if (has_rules (self))
          find_rule (self, name);
        return TRUE;
      }
  if (is_recorded)
    orr_expr_append (text,
                     orr_moment_read (orr_frame_get_moment (self->frame), self->lead.model, name, &arena),
                     ORR_EXPR_ROUNDED);
  return (is_recorded ||
          (trace->run && (g_str_equal (name, "position") || g_str_equal (name, "rotation") ||
                          orr_node_find_named_child (self->actor->source, &orr_joint_type, name)))) &&
         ask_for (self, ORR_LEAD_VALUE, name, g_strdup (text->str));
}

static gboolean
ask_port (Asking *self, const char *name)
{
  g_autoptr (GArray) readings = orr_inspect_read_ports (self->frame, self->asked.actor, self->asked.cell);
  gboolean may_be_input = !g_str_has_prefix (name, "out."), may_be_output = !g_str_has_prefix (name, "in.");
  const char *port = may_be_input && may_be_output ? name : strchr (name, '.') + 1;
  const OrrTopology *topology = self->frame->stage->in.topology;

  for (guint i = 0; i < readings->len; i++)
    {
      const OrrReading *reading = &g_array_index (readings, OrrReading, i);
      gboolean is_input = reading->kind == ORR_EVENT_INPUT;

      if (g_ascii_strcasecmp (reading->port, port) == 0 && (is_input ? may_be_input : may_be_output))
        return ask_for (self,
                        self->asked.cell != ORR_NONE ? ORR_LEAD_CELL
                        : is_input                   ? ORR_LEAD_INPUT
                                                     : ORR_LEAD_OUTPUT,
                        reading->port, orr_value_to_string (reading->value, ORR_VALUE_TABLE));
    }
  for (guint32 i = 0; self->asked.cell == ORR_NONE && i < topology->ports->len; i++)
    {
      const OrrPort *known = orr_topology_get_port (topology, i);

      if (known->model == self->lead.model && g_ascii_strcasecmp (known->name, port) == 0 &&
          (known->is_input ? may_be_input : may_be_output))
        return ask_for (self, known->is_input ? ORR_LEAD_INPUT : ORR_LEAD_OUTPUT, known->name, NULL);
    }
  return FALSE;
}

static void
ask_cell (Asking *self)
{
  const OrrCellPort *port = self->actor->cells->port;

  if (self->asked.cell != ORR_NONE)
    {
      ask_for (self, ORR_LEAD_CELL, port ? port->name : NULL,
               orr_value_to_string (orr_frame_get_cell_value (self->frame, self->actor, self->asked.cell),
                                    ORR_VALUE_TABLE));
      return;
    }
  self->lead.kind = ORR_LEAD_CELL;
  self->step->text = g_strdup_printf (_("What led to the last change in “%s”?"), self->step->path);
}

/* Such as a link of a robot, whose place is all that there is to explain. */
static gboolean
is_only_moved (const Asking *self)
{
  const OrrRun *run = self->frame->stage->in.trace->run;

  return run && !self->asked.part && !has_rules (self) && self->actor->is_carried &&
         orr_run_get_entity (run, self->actor->model)->steps == ORR_NONE;
}

OrrWhyStep *
orr_why_ask (OrrProject *project, const OrrWhyQuestion *question, GError **error)
{
  const OrrFrame *frame = orr_project_get_frame (project);
  const OrrActor *actor = orr_stage_get_actor (frame->stage, question->actor);
  g_autoptr (OrrWhyStep) step = orr_why_step_new (frame->stage->in.trace, "question", actor->model,
                                                  question->cell, frame->playhead.row);
  Asking self = {
    frame, actor, *question, step, { ORR_LEAD_NONE, actor->model, question->cell, frame->playhead.row }
  };
  gboolean is_of_state = !question->name || g_str_equal (question->name, "state");
  g_autofree char *name = orr_frame_dup_name (frame, question->actor);

  if (actor->model == ORR_NONE)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” takes no part in a run or a log"), name);
  else if (actor->cells && is_of_state &&
           !(has_rules (&self) && question->cell != ORR_NONE && question->name))
    ask_cell (&self);
  else if (is_of_state && is_only_moved (&self))
    {
      self.lead.kind = ORR_LEAD_VALUE;
      self.lead.name = g_intern_static_string ("position");
      step->text = g_strdup_printf (_("What last moved “%s”?"), step->path);
    }
  else if (is_of_state)
    ask_state (&self);
  else if (!ask_variable (&self, question->name) && !ask_port (&self, question->name))
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
              _("“%s” has no variable or port “%s”"), step->path, question->name);
  if (!step->text)
    return NULL;
  step->playhead = frame->playhead;
  step->node = question->part;
  orr_why_step_add (step, TRUE, "answer", self.lead, NULL);
  return g_steal_pointer (&step);
}

OrrWhyStep *
orr_why_ask_row (OrrProject *project, OrrRow row)
{
  OrrWhyStep *step = orr_why_step_new_for_row (orr_project_get_trace (project), "question", row);
  g_autofree char *event = step->text;

  step->text = step->node ? g_strdup_printf (_("Why did “%s” take this step?"), step->path)
                          : g_strdup_printf (_("%s. Why?"), event);
  orr_why_step_add (step, TRUE, "answer", orr_lead_for_row (row), NULL);
  return step;
}

void
orr_why_question_narrow (OrrWhyQuestion *self, const OrrNode *part)
{
  const OrrType *type = part->type;

  if (type == &orr_state_type || type == &orr_transition_type || type == &orr_rule_type)
    self->part = part->id;
  else if (type == &orr_variable_type || type == &orr_joint_type || type == &orr_port_type)
    self->name = orr_node_get (part, "name")->text;
}
