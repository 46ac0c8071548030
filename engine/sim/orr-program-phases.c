#include "sim/orr-sim-private.h"

#include "base/orr-array.h"

#include "model/orr-expressions.h"
#include "model/orr-parameters.h"
#include "model/orr-transition-label.h"

#include <glib/gi18n-lib.h>

#define MAX_PARTS (ORR_NO_CHOICE - 1)

typedef struct
{
  OrrProgram *program;
  OrrSim *sim;
  GPtrArray *problems;
  GHashTable *phases; /* by node */
} Compiler;

static const OrrExpr *
compile (Compiler *self, const OrrNode *node, const char *property)
{
  if (!orr_node_uses (node, &node->type->properties[orr_type_find (node->type, property)]))
    return NULL;
  return orr_program_adopt (
      self->sim,
      orr_expressions_compile_property (orr_program_get_scope (self->program, self->sim), node, property),
      node, property, self->problems);
}

typedef struct
{
  Compiler *compiler;
  GArray *sends;
} Collector;

static void
collect_send (const OrrSymbol *output, OrrExprValue value, gpointer data)
{
  Collector *self = data;
  OrrFixedSend send = { orr_expr_copy (value, &self->compiler->sim->memory),
                        g_array_index (self->compiler->program->ports, OrrPortPlan, output->slot).number };

  g_array_append_val (self->sends, send);
}

/* Statements that only send constants are run once, here. */
static void
fold_sends (Compiler *self, OrrAction *action)
{
  static const OrrExprHost host = { .write = collect_send };
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GArray) sends = orr_array_new (sizeof (OrrFixedSend), NULL);
  g_autofree char *fault = NULL;
  Collector collector = { self, sends };

  orr_expr_run (action->expr,
                &(OrrExprContext){ &arena, .data = &collector, .host = &host, .fault = &fault });
  if (fault)
    return;
  action->expr = NULL;
  action->n_sends = sends->len;
  action->sends = orr_sim_take (self->sim, sends->len * sizeof (OrrFixedSend));
  for (guint i = 0; i < sends->len; i++)
    action->sends[i] = g_array_index (sends, OrrFixedSend, i);
}

static const OrrAction *
make_action (Compiler *self, const OrrExpr *expr)
{
  OrrAction *action;
  gboolean is_fixed;

  if (!expr)
    return NULL;
  action = orr_sim_take (self->sim, sizeof (OrrAction));
  *action = (OrrAction){ expr, .sets = orr_sim_take (self->sim, expr->uses->len * sizeof (guint32)),
                         .may_act = (expr->traits & ORR_EXPR_ACTS) != 0 };
  is_fixed = expr->traits == 0;
  for (guint i = 0; i < expr->uses->len; i++)
    {
      const OrrExprUse *use = &g_array_index (expr->uses, OrrExprUse, i);
      const OrrSymbol *symbol = use->symbol;
      gboolean sends = use->is_set && symbol->role == ORR_NAME_OUTPUT;

      is_fixed &= symbol->kind == ORR_SYMBOL_CONSTANT || (sends && !use->is_read);
      action->may_send |= sends;
      if (use->is_set && symbol->kind == ORR_SYMBOL_VARIABLE)
        {
          action->sets[action->n_sets++] = symbol->slot;
          action->may_borrow |= self->program->slots[symbol->slot].keep != ORR_NONE;
        }
      else
        action->may_act |= use->is_set && !sends;
    }
  if (is_fixed)
    fold_sends (self, action);
  return action;
}

/* A constant that is no proper delay is left to fail in the run, where the time can be told. */
static void
fold_delay (OrrArc *arc)
{
  g_auto (OrrArena) arena = { 0 };
  double seconds;

  if (!arc->after || !orr_expr_is_constant (arc->after))
    return;
  seconds = orr_expr_get_real (orr_expr_run (arc->after, &(OrrExprContext){ &arena }));
  if (seconds >= 0 && seconds * ORR_SECOND <= (double) ORR_TIME_MAX)
    {
      arc->delay = (OrrTime) (seconds * ORR_SECOND + 0.5);
      arc->after = NULL;
    }
}

static const OrrSymbol *
compile_into (Compiler *self, const OrrNode *transition)
{
  const OrrExpr *expr = compile (self, transition, "into");
  int axis;

  return expr ? orr_expr_get_place (expr, &axis) : NULL;
}

static const OrrNode *
find_port (Compiler *self, const OrrNode *channel)
{
  OrrId id = orr_node_get (channel, "port")->id;
  const OrrNode *port = id ? orr_document_lookup (self->sim->document, id) : NULL;

  if (id && (!port || port->type != &orr_port_type || port->parent != channel->parent))
    orr_program_refuse (self->sim, channel, "port", _("that is no port of its holder"), self->problems);
  else if (id && *orr_node_get (channel, "count")->text)
    orr_program_refuse (self->sim, channel, "count",
                        _("the channel of a port cannot be a row"), self->problems);
  else
    return port;
  return NULL;
}

static guint32
use_channel (Compiler *self, const OrrNode *transition)
{
  const OrrNode *node = orr_document_lookup (self->sim->document, orr_node_get (transition, "channel")->id);
  GArray *channels = self->program->channels;
  g_autoptr (OrrExprScope) scope = NULL;
  OrrChannelPlan plan = { node };

  if (!node || node->type != &orr_channel_type || !orr_node_is_within (transition, node->parent))
    {
      orr_program_refuse (self->sim, transition, "channel",
                          node ? _("the channel is held neither by this model nor by one around it")
                               : _("no channel is chosen"), self->problems);
      return 0;
    }
  for (guint32 i = 0; i < channels->len; i++)
    if (g_array_index (channels, OrrChannelPlan, i).node == node)
      return i;
  plan.port = find_port (self, node);
  scope = orr_parameters_make_scope (node->parent);
  plan.count = orr_program_adopt (self->sim, orr_expressions_compile_property (scope, node, "count"), node,
                                  "count", self->problems);
  g_array_append_val (channels, plan);
  return channels->len - 1;
}

/* NULL if @property is empty, or faulty. */
static const OrrPhase *
find_phase (Compiler *self, const OrrNode *transition, const char *property)
{
  OrrId id = orr_node_get (transition, property)->id;
  const OrrPhase *phase =
      id ? g_hash_table_lookup (self->phases, orr_document_lookup (self->sim->document, id)) : NULL;

  if (id && !phase)
    orr_program_refuse (self->sim, transition, property,
                        _("that is no state of this model"), self->problems);
  return phase;
}

static gboolean
draws (const OrrExpr *expr)
{
  return expr && (expr->traits & ORR_EXPR_DRAWS);
}

static OrrArc
compile_arc (Compiler *self, const OrrNode *node)
{
  OrrProgram *program = self->program;
  const char *port = orr_node_get (node, "port")->text;
  OrrArc arc = {
    .node = node, .cause = (OrrCause) orr_node_get (node, "on")->integer, .timer = ORR_NONE, .port = ORR_NONE
  };

  arc.to = find_phase (self, node, "to");
  arc.after = compile (self, node, "after");
  arc.index = compile (self, node, "index");
  arc.value = compile (self, node, "value");
  arc.guard = compile (self, node, "guard");
  arc.action = make_action (self, compile (self, node, "action"));
  arc.show = orr_program_adopt_show (
      self->sim, orr_expressions_compile_property (orr_program_get_scope (program, self->sim), node, "show"),
      node, self->problems);
  arc.into = compile_into (self, node);
  fold_delay (&arc);
  if (orr_cause_is_contact (arc.cause))
    {
      arc.port = ORR_FIRST_CONTACT_PORT + arc.cause;
      program->hears |= 1u << arc.cause;
      return arc;
    }
  if (arc.cause == ORR_CAUSE_INPUT)
    {
      arc.port = *port ? orr_routes_get_port (self->sim->routes, program->body, port, TRUE) : ORR_NONE;
      return arc;
    }
  if (arc.cause != ORR_CAUSE_TIME)
    arc.port = use_channel (self, node);
  arc.is_selective = arc.cause == ORR_CAUSE_RECEIVE && arc.guard && (arc.guard->roles & ORR_ROLE (VALUE));
  arc.is_watched = arc.guard && orr_program_must_watch (program, arc.guard);
  if (arc.is_selective && arc.is_watched)
    orr_program_refuse (
        self->sim, node, "guard",
        _("a guard that reads what arrives on a channel cannot also read the time, motion or other models"),
           self->problems);
  program->is_watched |= arc.is_watched;
  program->guards_draw |= draws (arc.guard) || draws (arc.index) || draws (arc.value);
  return arc;
}

/* @arc is NULL for the start. */
static guint32
add_step (Compiler *self, const OrrPhase *phase, const OrrArc *arc)
{
  g_autofree char *label = NULL;
  const OrrNode *state = arc && arc->to ? arc->to->node : phase->node;

  if (!self->sim->recorder)
    return 0;
  label = arc ? orr_transition_label_format (self->sim->document, arc->node) : NULL;
  return orr_recorder_add_step (
      self->sim->recorder,
      &(OrrRunStep){ arc ? arc->node->id : 0, state ? state->id : 0, !arc || arc->to,
                     (char *) (state ? orr_node_get (state, "name")->text : ""), label });
}

static void
append_arcs (Compiler *self, OrrPhase *phase, const GArray *arcs, gboolean are_inputs)
{
  for (guint i = 0; i < arcs->len; i++)
    {
      OrrArc arc = g_array_index (arcs, OrrArc, i);

      if (orr_cause_is_external (arc.cause) != are_inputs)
        continue;
      arc.step = add_step (self, phase, &arc);
      if (arc.after || (!arc.to && arc.delay > 0))
        arc.timer = phase->n_timers++;
      if (arc.cause >= ORR_CAUSE_SEND)
        arc.offer = phase->n_offers++;
      phase->arcs[phase->n_arcs + phase->n_inputs] = arc;
      *(are_inputs ? &phase->n_inputs : &phase->n_arcs) += 1;
    }
}

static void
fill_phase (Compiler *self, OrrPhase *phase, const GArray *own, const GArray *common)
{
  phase->arcs = orr_sim_take (self->sim, (own->len + common->len) * sizeof (OrrArc));
  for (int are_inputs = FALSE; are_inputs <= TRUE; are_inputs++)
    {
      append_arcs (self, phase, own, are_inputs);
      append_arcs (self, phase, common, are_inputs);
    }
  phase->inputs = phase->arcs + phase->n_arcs;
  phase->is_plain = phase->n_timers + phase->n_offers == 0 && !self->program->is_watched;
  phase->first_arc = ORR_NO_CHOICE;
  phase->first_delay = ORR_NEVER;
  for (guint16 i = 0; i < phase->n_arcs; i++)
    {
      phase->is_plain &= !phase->arcs[i].guard;
      if (phase->arcs[i].delay < phase->first_delay)
        {
          phase->first_arc = i;
          phase->first_delay = phase->arcs[i].delay;
        }
    }
  self->program->n_timers = MAX (self->program->n_timers, phase->n_timers);
  self->program->n_offers = MAX (self->program->n_offers, phase->n_offers);
}

static void
compile_arcs (Compiler *self, const GPtrArray *transitions)
{
  OrrProgram *program = self->program;
  /* For each state, and last for any state. */
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i <= program->n_phases; i++)
    g_ptr_array_add (lists, orr_array_new (sizeof (OrrArc), NULL));
  for (guint i = 0; i < transitions->len; i++)
    {
      const OrrPhase *from = find_phase (self, transitions->pdata[i], "from");
      OrrArc arc = compile_arc (self, transitions->pdata[i]);

      g_array_append_val (lists->pdata[from ? from->number : program->n_phases], arc);
    }
  for (guint i = 0; i < program->n_phases; i++)
    fill_phase (self, &program->phases[i], lists->pdata[i], lists->pdata[program->n_phases]);
}

void
orr_program_compile_phases (OrrProgram *self, OrrSim *sim, GPtrArray *problems)
{
  g_autoptr (GPtrArray) states = orr_program_list_parts (self->body, &orr_state_type);
  g_autoptr (GPtrArray) transitions = orr_program_list_parts (self->body, &orr_transition_type);
  g_autoptr (GHashTable) phases = self->has_behavior ? g_hash_table_new (NULL, NULL) : NULL;
  Compiler compiler = { self, sim, problems, phases };

  self->n_phases = self->has_behavior ? MAX (states->len, 1) : 1;
  self->first_phase = self->phases = orr_sim_take (sim, self->n_phases * sizeof (OrrPhase));
  if (!self->has_behavior)
    return;
  if (MAX (states->len, transitions->len) > MAX_PARTS)
    {
      orr_program_refuse (sim, self->body, "name",
                          _("it has more states or transitions than a run can take"), problems);
      return;
    }
  for (guint32 i = 0; i < states->len; i++)
    {
      OrrPhase *phase = &self->phases[i];

      phase->number = i;
      phase->node = states->pdata[i];
      phase->entry = make_action (&compiler, compile (&compiler, phase->node, "entry"));
      phase->exit = make_action (&compiler, compile (&compiler, phase->node, "exit"));
      g_hash_table_insert (phases, states->pdata[i], phase);
      if (phase->node->id == orr_node_get (self->body, "initial")->id)
        self->first_phase = phase;
    }
  self->start_step = add_step (&compiler, self->first_phase, NULL);
  compile_arcs (&compiler, transitions);
}
