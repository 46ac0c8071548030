#include "study/orr-proof.h"

#include "base/orr-array.h"
#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

#define MAX_PROCESSES 5000
#define MAX_GATES 100000
#define FIRST_BITS 4

void
orr_proof_give_up (OrrProof *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (!self->obstacle)
    self->obstacle = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
orr_proof_show (OrrProof *self, guint32 cause)
{
  if (cause < ORR_DOUBT_HIDDEN)
    return;
  g_array_index (self->slots, OrrProofSlot, cause - ORR_DOUBT_HIDDEN).is_shown = TRUE;
  self->must_restart = TRUE;
}

OrrExprValue
orr_proof_get_stand_in (const OrrProof *self, const OrrProcess *process, guint32 slot)
{
  guint32 cause = process->first_cause + slot;

  if (process->is_opaque)
    return orr_expr_doubt (ORR_DOUBT_OPAQUE);
  if (process->program->slots[slot].is_flowing)
    return orr_expr_doubt (ORR_DOUBT_MOTION);
  return orr_expr_doubt (
      g_array_index (self->slots, OrrProofSlot, cause - ORR_DOUBT_HIDDEN).is_shown ? 0 : cause);
}

guint32
orr_proof_find_row (const OrrProof *self, const OrrProcess *process, const OrrArc *arc, guint32 *count)
{
  const OrrGateRow *row = orr_esm_get_rows (&self->sim->esms[process->entity])[arc->port];

  *count = row->count;
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->rows, row));
}

static guint32
number_slots (OrrProof *self, const OrrProgram *program, GHashTable *causes)
{
  guint32 first = GPOINTER_TO_UINT (g_hash_table_lookup (causes, program));

  if (first)
    return first;
  first = ORR_DOUBT_HIDDEN + self->slots->len;
  g_hash_table_insert (causes, (gpointer) program, GUINT_TO_POINTER (first));
  for (guint32 slot = 0; slot < program->n_slots; slot++)
    g_array_append_vals (self->slots, &(OrrProofSlot){ program, slot }, 1);
  return first;
}

static void
list_processes (OrrProof *self)
{
  g_autoptr (GHashTable) causes = g_hash_table_new (NULL, NULL);
  GArray *processes = orr_array_new (sizeof (OrrProcess), NULL);

  self->process_of = g_new (guint32, self->sim->population->n_authored);
  for (guint32 entity = 0; entity < self->sim->population->n_authored; entity++)
    {
      const OrrProgram *program = self->sim->esms[entity].program;
      OrrProcess process = { entity, program, .is_opaque = program->plugin || program->space,
                             .n_bits = FIRST_BITS };

      self->process_of[entity] = ORR_NONE;
      if (!program->has_behavior && !program->space && program->n_slots == 0)
        continue;
      if (processes->len == MAX_PROCESSES)
        {
          orr_proof_give_up (self, _("more than %d models have behaviour or variables"), MAX_PROCESSES);
          break;
        }
      process.first_cause = number_slots (self, program, causes);
      process.targets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
      process.open_ports = orr_array_new (sizeof (guint32), NULL);
      process.locals = g_ptr_array_new ();
      process.numbers =
          g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
      self->process_of[entity] = processes->len;
      g_array_append_val (processes, process);
    }
  self->n_processes = processes->len;
  self->processes = (OrrProcess *) (gpointer) g_array_free (processes, FALSE);
}

static GArray *
list_targets (const OrrProof *self, guint32 entity, guint32 port, gboolean is_input)
{
  g_autoptr (GArray) found = orr_routes_list_targets (self->sim->routes, entity, port, is_input);
  GArray *targets = orr_array_new (sizeof (OrrTarget), NULL);

  for (guint i = 0; i < found->len; i++)
    {
      OrrTarget target = g_array_index (found, OrrTarget, i);

      if (target.model != ORR_NONE && (target.model = self->process_of[target.model]) != ORR_NONE)
        g_array_append_val (targets, target);
    }
  return targets;
}

static gpointer
make_pin (guint32 process, guint32 port)
{
  return GSIZE_TO_POINTER ((gsize) port * MAX_PROCESSES + process);
}

static void
list_outputs (OrrProof *self, OrrProcess *process, GHashTable *fed)
{
  guint32 last = ORR_NONE;
  for (guint32 port = 0; port < process->program->outputs->len; port++)
    {
      GArray *targets = list_targets (self, process->entity, port, FALSE);

      g_ptr_array_add (process->targets, targets);
      for (guint i = 0; i < targets->len; i++)
        {
          OrrTarget target = g_array_index (targets, OrrTarget, i);

          self->has_fan_out |= last != ORR_NONE && last != target.model;
          last = target.model;
          self->processes[target.model].n_senders++;
          g_hash_table_add (fed, make_pin (target.model, target.port));
        }
    }
}

/* @taken has the pins that are not to be opened, and gains this one. */
static void
open_port (OrrProof *self, guint32 process, guint32 port, GHashTable *taken)
{
  if (port != ORR_NONE && g_hash_table_add (taken, make_pin (process, port)))
    g_array_append_val (self->processes[process].open_ports, port);
}

static void
open_targets (OrrProof *self, guint32 entity, const char *name, GHashTable *taken)
{
  guint32 port = orr_routes_find_port (self->sim->routes, self->sim->esms[entity].program->body, name, TRUE);
  g_autoptr (GArray) targets = port != ORR_NONE ? list_targets (self, entity, port, TRUE) : NULL;

  for (guint i = 0; targets && i < targets->len; i++)
    open_port (self, g_array_index (targets, OrrTarget, i).model, g_array_index (targets, OrrTarget, i).port,
               taken);
}

/* Keys, events and the scene's own inputs also reach inputs that models are coupled to. */
static void
open_to_outside (OrrProof *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  OrrSim *sim = self->sim;

  for (guint32 i = 0; i < self->n_processes; i++)
    for (guint k = 0; k < self->processes[i].open_ports->len; k++, self->processes[i].n_unfed++)
      g_hash_table_add (taken, make_pin (i, g_array_index (self->processes[i].open_ports, guint32, k)));
  for (guint32 entity = 0; entity < sim->population->n_authored; entity++)
    {
      g_autoptr (GPtrArray) parts = orr_expressions_list_parts (sim->esms[entity].program->body);

      for (guint i = 0; i < parts->len; i++)
        {
          const OrrNode *part = parts->pdata[i];

          if (part->type == &orr_key_type || (entity == 0 && part->type == &orr_port_type))
            open_targets (self, entity,
                          orr_node_get (part, part->type == &orr_key_type ? "port" : "name")->text, taken);
        }
    }
  for (guint i = 0; i < sim->inputs->len; i++)
    {
      const OrrPlannedInput *input = &g_array_index (sim->inputs, OrrPlannedInput, i);
      const OrrEsm *esm = input->port ? orr_sim_find_key (sim, input->entity) : NULL;

      if (esm)
        open_targets (self, orr_esm_get_entity (sim, esm), input->port, taken);
    }
}

static void
add_row (OrrProof *self, const OrrGateRow *row)
{
  if (g_hash_table_contains (self->rows, row))
    return;
  g_hash_table_insert (self->rows, (gpointer) row, GUINT_TO_POINTER (self->gates->len));
  for (guint32 i = 0; i < row->count; i++)
    g_array_append_vals (
        self->gates,
        &(OrrProofGate){ { orr_array_new (sizeof (guint32), NULL), orr_array_new (sizeof (guint32), NULL) } },
        1);
}

static void
use_gates (OrrProof *self, guint32 number, const OrrArc *arc)
{
  OrrProcess *process = &self->processes[number];
  OrrEsm *esm = &self->sim->esms[process->entity];
  const OrrGateRow *row = orr_esm_get_rows (esm)[arc->port];
  g_autofree char *fault = NULL;
  const OrrGate *fixed;
  guint32 first, count;
  OrrTurn turn;

  add_row (self, row);
  first = orr_proof_find_row (self, process, arc, &count);
  orr_turn_init (&turn, self->sim, esm);
  turn.context.fault = &fault;
  fixed = orr_arc_has_fixed_index (arc) ? orr_turn_find_gate (&turn, arc) : NULL;
  for (guint32 i = fixed ? (guint32) (fixed - row->gates) : 0; i < count && !fault; i = fixed ? count : i + 1)
    {
      GArray *users = orr_proof_get_gate (self, first + i)->users[arc->cause == ORR_CAUSE_RECEIVE];

      if (users->len == 0 || g_array_index (users, guint32, users->len - 1) != number)
        g_array_append_val (users, number);
    }
}

static void
list_ways_in (OrrProof *self, guint32 number, GHashTable *taken)
{
  const OrrProgram *program = self->processes[number].program;

  for (guint32 port = 0; port < program->inputs->len; port++)
    open_port (self, number, port, taken);
  for (const OrrPhase *phase = program->phases; phase < program->phases + program->n_phases; phase++)
    for (guint i = 0; i < phase->n_arcs + phase->n_inputs; i++)
      if (phase->arcs[i].cause >= ORR_CAUSE_SEND)
        use_gates (self, number, &phase->arcs[i]);
      else if (phase->arcs[i].cause != ORR_CAUSE_TIME)
        open_port (self, number, phase->arcs[i].port, taken);
}

static void
connect_processes (OrrProof *self)
{
  g_autoptr (GHashTable) fed = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < self->n_processes; i++)
    list_outputs (self, &self->processes[i], fed);
  for (guint32 i = 0; i < self->n_processes; i++)
    list_ways_in (self, i, fed);
  open_to_outside (self);
  orr_proof_trace_infinity (self);
  for (guint32 i = 0; i < self->gates->len; i++)
    for (int side = 0; side < 2; side++)
      {
        GArray *const *users = orr_proof_get_gate (self, i)->users;

        for (guint j = 0; j < users[side]->len; j++)
          self->processes[g_array_index (users[side], guint32, j)].n_senders += users[!side]->len;
      }
}

static void
find_obstacles (OrrProof *self)
{
  GHashTableIter iter;
  const OrrProgram *program;

  for (g_hash_table_iter_init (&iter, self->sim->programs);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &program);)
    if (program->may_be_made && (program->has_behavior || program->space))
      orr_proof_give_up (self, "%s", _("models that have behaviour of their own are made during the run"));
  if (self->sim->n_gates > MAX_GATES)
    orr_proof_give_up (self, _("there are more than %d channels"), MAX_GATES);
  if (self->sim->inputs_first)
    orr_proof_give_up (self, "%s",
                       _("in Parallel DEVS, only a run in which the delay goes first can be searched"));
}

static void
clear_gate (gpointer data)
{
  OrrProofGate *gate = data;

  g_array_unref (gate->users[0]);
  g_array_unref (gate->users[1]);
}

static void
clear_claim (gpointer claim)
{
  g_free (((OrrProofClaim *) claim)->fault);
}

OrrProof *
orr_proof_new (const OrrDocument *document, const OrrSimOptions *options, GPtrArray *problems)
{
  OrrSimOptions unrecorded = *options;
  OrrProof *self;
  OrrSim *sim;

  unrecorded.record = ORR_RECORD_NOTHING;
  unrecorded.keeps_ports = TRUE;
  if (!(sim = orr_sim_prepare (document, &unrecorded, NULL, problems)))
    return NULL;
  self = g_new0 (OrrProof, 1);
  self->sim = sim;
  self->slots = orr_array_new (sizeof (OrrProofSlot), NULL);
  self->gates = orr_array_new (sizeof (OrrProofGate), clear_gate);
  self->rows = g_hash_table_new (NULL, NULL);
  self->claims = orr_array_new (sizeof (OrrProofClaim), clear_claim);
  self->forks = orr_array_new (sizeof (guint32), NULL);
  self->upshots = orr_array_new (sizeof (guint32), NULL);
  self->pairs = orr_array_new (sizeof (OrrMovePair), NULL);
  self->receivers = orr_array_new (sizeof (OrrProofReceiver), NULL);
  find_obstacles (self);
  list_processes (self);
  if (!self->obstacle)
    connect_processes (self);
  self->present = g_new0 (guint32, self->n_processes + 1);
  self->locals = g_new0 (OrrLocal *, self->n_processes + 1);
  self->goes_on = g_new0 (guint8, self->n_processes + 1);
  self->trial = orr_trial_new (self);
  return self;
}

void
orr_proof_forget (OrrProof *self)
{
  for (guint32 i = 0; i < self->n_processes; i++)
    {
      g_ptr_array_set_size (self->processes[i].locals, 0);
      g_hash_table_remove_all (self->processes[i].numbers);
    }
  orr_arena_clear (&self->memory);
  orr_proof_clear_memo (self);
  g_clear_pointer (&self->fault, g_free);
  self->n_moves = self->claims->len;
  self->key_size = self->guessed = 0;
  self->gap = NULL;
  self->must_restart = self->has_hurried = FALSE;
}

void
orr_proof_free (OrrProof *self)
{
  for (guint32 i = 0; i < self->n_processes; i++)
    {
      g_ptr_array_unref (self->processes[i].targets);
      g_array_unref (self->processes[i].open_ports);
      g_ptr_array_unref (self->processes[i].locals);
      g_hash_table_unref (self->processes[i].numbers);
    }
  orr_trial_free (self->trial);
  orr_state_set_clear (&self->states);
  orr_id_map_clear (&self->memo);
  orr_arena_clear (&self->memory);
  g_array_unref (self->slots);
  g_array_unref (self->gates);
  g_hash_table_unref (self->rows);
  g_clear_pointer (&self->boundless, g_hash_table_unref);
  g_array_unref (self->claims);
  g_array_unref (self->forks);
  g_array_unref (self->upshots);
  g_array_unref (self->pairs);
  g_array_unref (self->receivers);
  g_free (self->processes);
  g_free (self->process_of);
  g_free (self->present);
  g_free (self->locals);
  g_free (self->goes_on);
  g_free (self->obstacle);
  g_free (self->fault);
  orr_sim_free (self->sim);
  g_free (self);
}
