#include "visual/orr-visual-scope.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "expr/orr-expr-field.h"
#include "model/orr-declarations.h"
#include "model/orr-rule-label.h"
#include "trace/orr-values.h"
#include "visual/orr-ports.h"
#include "visual/orr-visual-private.h"

#include <glib/gi18n-lib.h>

#define MAX_FIELDS 200
#define MAX_EXAMPLE 24 /* characters */

static void
add_input (OrrExprScope *scope, const OrrSymbol *group, const char *name, const char *help)
{
  if (*name && !orr_expr_scope_find (scope, group, name))
    orr_expr_scope_add (scope, (OrrSymbol){ name, ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_ANY), help, group,
                                            .role = group->role });
}

static void
add_fields (OrrExprScope *scope, OrrValue report)
{
  OrrSpan rest, key, content;

  if (report.type != ORR_VALUE_TEXT && report.type != ORR_VALUE_TUPLE)
    return;
  rest = (OrrSpan){ report.text, report.text + report.length };
  for (guint i = 0; i < MAX_FIELDS && orr_expr_next_field (&rest, &key, &content); i++)
    {
      g_autofree char *raw = orr_expr_name_field (key);
      g_autofree char *name = orr_text_dup (orr_span (raw));
      g_autofree char *example = orr_text_dup_excerpt (content, MAX_EXAMPLE);
      g_autofree char *help = g_strdup_printf (_("Such as %s"), example);

      add_input (scope, orr_expr_scope_find_group (scope, "state"), name, help);
    }
}

/* Models print other fields in other phases, so these come from the first report and from each keyframe. */
static void
add_reported (OrrExprScope *scope, const OrrTrace *trace, guint32 index)
{
  const OrrChannel *channel = orr_trace_get_channel (trace, index);
  guint step = trace->keyframes->len / 8 + 1;

  if (channel->kind != ORR_EVENT_STATE || channel->n_rows == 0)
    return;
  add_fields (scope, orr_trace_decode (trace, orr_trace_get_event (trace, channel->first_row).code));
  for (guint i = 0; i < trace->keyframes->len; i += step)
    {
      const OrrValues *keyframe = trace->keyframes->pdata[i];

      orr_spill_extent_touch (&keyframe->extent);
      if (index < keyframe->n_tracks)
        add_fields (scope, orr_trace_decode (trace, orr_values_get (keyframe, index, 0)));
    }
}

OrrExprScope *
orr_visual_make_scope (OrrVisual *self, const OrrNode *model)
{
  OrrWiring *wiring = orr_visual_get_wiring (self);
  OrrExprScope *scope = orr_expressions_make_scope (model);
  OrrSymbol *inputs = orr_expr_scope_find_group (scope, "in");
  OrrSymbol *outputs = orr_expr_scope_find_group (scope, "out");
  g_autoptr (GArray) ports = orr_ports_list (wiring, model);

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      if (!orr_model_port_is_heard (port, model))
        continue;
      add_input (scope, port->is_input ? inputs : outputs, port->name, _("Its latest value"));
      inputs->is_open = outputs->is_open = outputs->is_open && !port->in_log;
      for (guint c = 0; port->channels && c < port->channels->len; c++)
        add_reported (scope, orr_wiring_get_trace (wiring), g_array_index (port->channels, guint32, c));
    }
  return scope;
}

OrrExprScope *
orr_visual_make_scope_for (OrrVisual *self, const OrrNode *node, const OrrProperty *property)
{
  const OrrNode *holder;
  OrrScopeKind kind = orr_expressions_locate (
      node, property ? property : &node->type->properties[orr_type_find (node->type, "action")], &holder);

  return kind == ORR_SCOPE_VISUAL ? orr_visual_make_scope (self, holder)
                                  : orr_expressions_make_scope_of (
                                        orr_wiring_get_document (orr_visual_get_wiring (self)), holder, kind);
}

static char *
check_part (OrrExprScope *scope, const OrrNode *node, const char *name, const char *text, OrrExprRange part,
            OrrExprRange *range)
{
  g_autofree char *source = g_strndup (text + part.start, part.end - part.start);
  g_autoptr (OrrExpr) expr =
      *source ? orr_expressions_compile (scope, node,
                                         &node->type->properties[orr_type_find (node->type, name)], source)
              : NULL;

  if (!expr || !expr->fault)
    return NULL;
  *range = (OrrExprRange){ part.start + expr->fault_range.start, part.start + expr->fault_range.end };
  return g_strdup (expr->fault);
}

/* What the label would declare is not missing. */
static char *
check_transition (OrrExprScope *scope, const OrrNode *node, const char *text, OrrExprRange *range)
{
  OrrTransitionLabel label = orr_transition_label_parse (text);

  for (OrrClause i = 0; i < ORR_N_CLAUSES; i++)
    {
      OrrExprRange part = { (guint) (label.clauses[i].start - text), (guint) (label.clauses[i].end - text) },
                   place;
      g_autofree char *fault = check_part (scope, node, orr_clause_properties[i], text, part, &place);

      if (!fault || orr_declarations_cover (&label, (OrrSpan){ text + place.start, text + place.end }))
        continue;
      *range = place;
      return g_steal_pointer (&fault);
    }
  return NULL;
}

char *
orr_visual_check_text (OrrExprScope *scope, const OrrNode *node, const OrrProperty *property,
                       const char *text, OrrExprRange *range)
{
  OrrExprRange condition, action;
  char *fault;

  if (property)
    return check_part (scope, node, property->name, text, (OrrExprRange){ 0, (guint) strlen (text) }, range);
  if (node->type == &orr_transition_type)
    return check_transition (scope, node, text, range);
  orr_rule_label_locate (node, text, &condition, &action);
  fault = check_part (scope, node, "expression", text, condition, range);
  return fault ? fault : check_part (scope, node, "action", text, action, range);
}

static void
fault_clear (gpointer data)
{
  g_free (((OrrExpressionFault *) data)->message);
}

static void
add_fault (GArray **faults, const OrrProperty *property, OrrExprRange range, const char *message)
{
  if (!*faults)
    *faults = orr_array_new (sizeof (OrrExpressionFault), fault_clear);
  g_array_append_vals (*faults, &(OrrExpressionFault){ property, range.start, range.end, g_strdup (message) },
                       1);
}

static void
blame (GArray **faults, const OrrNode *node, const char *name, const char *message)
{
  add_fault (faults, &node->type->properties[orr_type_find (node->type, name)],
             (OrrExprRange){ 0, (guint) strlen (orr_node_get (node, name)->text) }, message);
}

static void
check_variable (OrrVisual *self, const OrrNode *node, GArray **faults)
{
  /* Asking for one machine makes them all, which only a history calls for. */
  const OrrMachine *machine =
      self->trace->n_rows > 0 ? orr_visual_get_machine (self, node->parent->id) : NULL;
  g_autoptr (OrrExprScope) scope = !orr_node_is_model (node->parent) ? NULL
                                   : machine && machine->script ? orr_expr_scope_ref (machine->script->scope)
                                                                : orr_expressions_make_scope (node->parent);
  const OrrSymbol *symbol =
      scope ? orr_expr_scope_find (scope, NULL, orr_node_get (node, "name")->text) : NULL;

  if (!symbol)
    return;
  if (symbol->owner != node->id)
    blame (faults, node, "name", _("Another variable of this model has that name"));
  else if (symbol->type.enumeration && symbol->type.enumeration->n_members == 0)
    blame (faults, node, "members", _("List its choices, as in low, high"));
  else if (symbol->slot == 0 && machine && machine->script && machine->script->memory.full_from != ORR_NONE)
    blame (faults, node, "name",
           _("The history of this model’s variables passes 512 MB; from there on they are undefined"));
}

/* The parts of a model are checked in a row, and its scope takes as long to make as they are many. */
static OrrExprScope *
share_run_scope (OrrVisual *self, const OrrNode *holder)
{
  if (!self->names)
    self->names = orr_names_world_new (self->document);
  if (!self->checked || self->checked_holder != holder->id)
    {
      g_clear_pointer (&self->checked, orr_expr_scope_unref);
      self->checked = orr_names_world_make_scope (self->names, holder);
      self->checked_holder = holder->id;
    }
  return orr_expr_scope_ref (self->checked);
}

GArray *
orr_visual_check_node (OrrVisual *self, const OrrNode *node)
{
  g_autoptr (OrrExprScope) scope = NULL;
  OrrScopeKind kind = ORR_SCOPE_VISUAL;
  GArray *faults = NULL;

  for (guint i = 0; i < node->type->n_properties; i++)
    {
      const OrrProperty *property = &node->type->properties[i];
      g_autofree char *fault = NULL;
      const OrrNode *holder;
      OrrExprRange range;

      if (!orr_property_has_expressions (property) ||
          !orr_expressions_are_in (property, node->values[i].text) || !orr_node_uses (node, property))
        continue;
      if (!scope || orr_expressions_locate (node, property, &holder) != kind)
        {
          g_clear_pointer (&scope, orr_expr_scope_unref);
          kind = orr_expressions_locate (node, property, &holder);
          scope = kind == ORR_SCOPE_RUN ? share_run_scope (self, holder)
                                        : orr_visual_make_scope_for (self, node, property);
        }
      fault = orr_visual_check_text (scope, node, property, node->values[i].text, &range);
      if (fault)
        add_fault (&faults, property, range, fault);
    }
  if (node->type == &orr_variable_type)
    check_variable (self, node, &faults);
  return faults;
}
