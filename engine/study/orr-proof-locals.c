#include "study/orr-proof.h"

#include "sim/orr-links.h"

#include "base/orr-array.h"

#define KEY_OVERHEAD 96 /* bytes, of a GBytes and its place in a table */

static void
put (GByteArray *key, gconstpointer bytes, gsize size)
{
  g_byte_array_append (key, bytes, (guint) size);
}

static void
put_value (GByteArray *key, OrrExprValue value)
{
  put (key, &value.kind, sizeof value.kind);
  put (key, &value.length, sizeof value.length);
  if (value.kind == ORR_EXPR_STRING)
    put (key, value.text, value.length);
  else if (value.kind == ORR_EXPR_VECTOR)
    put (key, value.parts, 3 * sizeof (double));
  else if (!orr_expr_is_borrowed (value))
    put (key, &value.integer, sizeof value.integer);
  for (guint i = 0; value.kind == ORR_EXPR_ARRAY && i < value.length; i++)
    put_value (key, value.items[i]);
  for (guint i = 0; value.kind == ORR_EXPR_RECORD && i < value.length; i++)
    {
      put (key, value.fields[i].name, strlen (value.fields[i].name) + 1);
      put_value (key, value.fields[i].value);
    }
}

static GBytes *
make_key (const OrrProof *self, const OrrProcess *process, const OrrLocal *local)
{
  GByteArray *key = g_byte_array_new ();
  guint32 head[] = { local->stage, local->phase, local->n_bursts };

  put (key, head, sizeof head);
  for (guint32 i = 0; i < process->program->n_slots; i++)
    if (!orr_expr_get_doubt (orr_proof_get_stand_in (self, process, i)))
      put_value (key, local->slots[i]);
  for (guint i = 0; i < local->n_letters; i++)
    {
      put (key, &local->letters[i].port, sizeof (guint32));
      put_value (key, local->letters[i].value);
    }
  return g_byte_array_free_to_bytes (key);
}

static OrrLocal *
keep (OrrProof *self, const OrrProcess *process, const OrrLocal *draft)
{
  OrrLocal *local = orr_arena_alloc (&self->memory, sizeof (OrrLocal));

  *local = (OrrLocal){ draft->stage,
                       draft->phase,
                       draft->n_bursts,
                       draft->n_letters,
                       orr_arena_alloc (&self->memory, process->program->n_slots * sizeof (OrrExprValue)),
                       orr_arena_alloc (&self->memory, draft->n_letters * sizeof (OrrFixedSend)) };
  for (guint32 i = 0; i < process->program->n_slots; i++)
    {
      OrrExprValue stand_in = orr_proof_get_stand_in (self, process, i);

      local->slots[i] =
          orr_expr_get_doubt (stand_in) ? stand_in : orr_expr_copy (draft->slots[i], &self->memory);
    }
  for (guint i = 0; i < draft->n_letters; i++)
    local->letters[i] =
        (OrrFixedSend){ orr_expr_copy (draft->letters[i].value, &self->memory), draft->letters[i].port };
  return local;
}

guint32
orr_proof_intern (OrrProof *self, guint32 process, const OrrLocal *draft)
{
  OrrProcess *owner = &self->processes[process];
  g_autoptr (GBytes) key = make_key (self, owner, draft);
  guint32 known = GPOINTER_TO_UINT (g_hash_table_lookup (owner->numbers, key));

  if (known)
    return known - 1;
  g_ptr_array_add (owner->locals, keep (self, owner, draft));
  self->key_size += KEY_OVERHEAD + 2 * g_bytes_get_size (key);
  g_hash_table_insert (owner->numbers, g_steal_pointer (&key), GUINT_TO_POINTER (owner->locals->len));
  return owner->locals->len - 1;
}

static void
add_move (OrrProof *self, GArray *moves, OrrMove move)
{
  move.id = self->n_moves++;
  move.takes_time = move.arc ? orr_arc_has_delay (move.arc) : move.kind != ORR_MOVE_LETTERS;
  move.may_never_come = move.arc
                            ? orr_proof_may_wait_for_ever (self, &self->processes[move.process], move.arc)
                            : move.takes_time;
  g_array_append_val (moves, move);
}

static gboolean
hears (const OrrPhase *phase, guint32 port)
{
  for (guint i = 0; i < phase->n_inputs; i++)
    if (orr_arc_hears (&phase->inputs[i], port))
      return TRUE;
  return FALSE;
}

static void
list_alone (OrrProof *self, guint32 number, const OrrPhase *phase, GArray *moves)
{
  const OrrProcess *process = &self->processes[number];

  if (self->locals[number]->n_letters > 0)
    add_move (self, moves, (OrrMove){ .kind = ORR_MOVE_LETTERS, number });
  else
    for (const OrrArc *arc = phase->arcs; arc < phase->inputs; arc++)
      if (arc->cause == ORR_CAUSE_TIME)
        add_move (self, moves, (OrrMove){ .kind = ORR_MOVE_ALONE, number, .arc = arc });
  for (guint i = 0; i < process->open_ports->len; i++)
    {
      guint32 port = g_array_index (process->open_ports, guint32, i);

      if (hears (phase, port) || (process->program->keeps_ports && port < process->program->inputs->len))
        add_move (self, moves,
                  (OrrMove){ .kind = ORR_MOVE_INPUT,
                             number,
                             port,
                             .is_awaited = hears (phase, port) && i < process->n_unfed &&
                                           port < ORR_FIRST_CONTACT_PORT });
    }
}

/* Where more than the local decides the channel, there is a move for each, and the step tells which is right.
 */
static void
list_offers (OrrProof *self, guint32 number, const OrrPhase *phase, OrrMoveKind kind, GArray *moves)
{
  for (const OrrArc *arc = phase->arcs; arc < phase->inputs; arc++)
    if (arc->cause == (kind == ORR_MOVE_SEND ? ORR_CAUSE_SEND : ORR_CAUSE_RECEIVE))
      {
        guint32 count, first = orr_proof_find_row (self, &self->processes[number], arc, &count);
        guint32 known = orr_trial_find_gate (self->trial, number, arc);

        for (guint32 i = known != ORR_NONE ? known : 0; i < count; i = known != ORR_NONE ? count : i + 1)
          add_move (self, moves,
                    (OrrMove){ .kind = kind,
                               number,
                               first + i,
                               .is_plain = known != ORR_NONE && (!arc->guard || arc->is_selective),
                               .arc = arc });
      }
}

static void
list_moves (OrrProof *self, guint32 number)
{
  g_autoptr (GArray) moves = orr_array_new (sizeof (OrrMove), NULL);
  const OrrProcess *process = &self->processes[number];
  OrrLocal *local = self->locals[number];
  const OrrPhase *phase = process->is_opaque ? &(OrrPhase){ 0 } : &process->program->phases[local->phase];

  for (guint32 port = 0; process->is_opaque && port < process->targets->len; port++)
    add_move (self, moves, (OrrMove){ .kind = ORR_MOVE_EMIT, number, port });
  if (!process->is_opaque)
    list_alone (self, number, phase, moves);
  local->n_alone = moves->len;
  list_offers (self, number, phase, ORR_MOVE_SEND, moves);
  local->end_of_sends = moves->len;
  list_offers (self, number, phase, ORR_MOVE_RECEIVE, moves);
  local->n_moves = moves->len;
  local->may_be_freed = orr_phase_may_be_freed (self->sim, phase);
  local->moves = orr_arena_alloc (&self->memory, (moves->len + 1) * sizeof (OrrMove));
  for (guint i = 0; i < moves->len; i++)
    local->moves[i] = g_array_index (moves, OrrMove, i);
}

/* These arrays are filled for each state, which is too often for GLib's checks. */
static inline gpointer
push (GArray *array, guint *count, gsize size)
{
  if (G_UNLIKELY (*count == array->len))
    g_array_set_size (array, 2 * *count + 1);
  return array->data + (*count)++ * size;
}

static void
post_receivers (OrrProof *self)
{
  guint count = 0;

  self->stamp++;
  for (guint32 i = 0; i < self->n_processes; i++)
    {
      const OrrLocal *local = self->locals[i];

      for (const OrrMove *move = local->moves + local->end_of_sends; move < local->moves + local->n_moves;
           move++)
        {
          OrrProofGate *gate = orr_proof_get_gate (self, move->place);
          OrrProofReceiver *receiver = push (self->receivers, &count, sizeof *receiver);

          *receiver =
              (OrrProofReceiver){ move, gate->stamp == self->stamp ? gate->first_receiver : ORR_NONE };
          gate->stamp = self->stamp;
          gate->first_receiver = count - 1;
        }
    }
}

static inline void
add_pair (OrrProof *self, const OrrMove *move, const OrrMove *partner, gboolean is_hurried)
{
  if (G_LIKELY (!is_hurried) || !(move->takes_time || (partner && partner->takes_time)))
    *(OrrMovePair *) push (self->pairs, &self->n_pairs, sizeof (OrrMovePair)) =
        (OrrMovePair){ move, partner };
}

/* Couplings may join several channels in one gate without leading from each to each. */
static gboolean
are_linked (const OrrProof *self, const OrrMove *send, const OrrMove *receive)
{
  const OrrEsm *sender = &self->sim->esms[self->processes[send->process].entity];

  return !orr_esm_get_rows (sender)[send->arc->port]->is_partial ||
         orr_arcs_are_linked (self->sim, sender, send->arc,
                              &self->sim->esms[self->processes[receive->process].entity], receive->arc);
}

static void
add_meetings (OrrProof *self, const OrrMove *send, gboolean is_hurried)
{
  const OrrProofGate *gate = orr_proof_get_gate (self, send->place);
  const OrrProofReceiver *receivers = (gconstpointer) self->receivers->data;

  for (guint32 i = gate->stamp == self->stamp ? gate->first_receiver : ORR_NONE; i != ORR_NONE;
       i = receivers[i].next)
    if (receivers[i].move->process != send->process &&
        (G_LIKELY (!self->sim->has_partial_rows) || are_linked (self, send, receivers[i].move)))
      add_pair (self, send, receivers[i].move, is_hurried);
}

/* Letters leave within their instant. They can pile up while others take their steps of that instant, but
 * without a limit a model that is never given its turn would have endless states. */
gboolean
orr_proof_list_pairs (OrrProof *self)
{
  gboolean has_letters = FALSE, is_hurried = FALSE;

  for (guint32 i = 0; i < self->n_processes; i++)
    {
      const OrrLocal *local = self->locals[i] = self->processes[i].locals->pdata[self->present[i]];

      if (G_UNLIKELY (!local->moves))
        list_moves (self, i);
      has_letters |= local->n_letters > 0;
      is_hurried |= local->n_bursts > MAX (self->processes[i].n_senders, 1);
    }
  self->has_hurried |= is_hurried;
  post_receivers (self);
  self->n_pairs = 0;
  for (guint32 i = 0; i < self->n_processes; i++)
    {
      const OrrLocal *local = self->locals[i];

      for (guint k = 0; k < local->n_alone; k++)
        add_pair (self, &local->moves[k], NULL, is_hurried);
      for (guint k = local->n_alone; k < local->end_of_sends; k++)
        add_meetings (self, &local->moves[k], is_hurried);
    }
  return has_letters;
}
