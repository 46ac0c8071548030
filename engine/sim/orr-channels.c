#include "sim/orr-cast-private.h"

#include "sim/orr-inquest-private.h"
#include "sim/orr-links.h"

#include <glib/gi18n-lib.h>

/* A transition on a channel whose delay is over and whose guard holds is an offer in one of the channel's two
 * queues. The model that completes a pair is scheduled, and takes its partner's step with its own. So that no
 * pair is forgotten, whoever leaves a queue wakes one of the next pair. */

#define MAX_CHANNELS 10000000

static OrrGateRow *
make_row (OrrSim *sim, guint32 holder, const OrrChannelPlan *plan)
{
  OrrExprValue count = orr_expr_integer (1);
  OrrGateRow *row;
  OrrTurn turn;

  orr_turn_init (&turn, sim, &sim->esms[holder]);
  if (plan->count)
    count = orr_expr_convert (orr_expr_run (plan->count, &turn.context), ORR_EXPR_TYPE (ORR_EXPR_INTEGER),
                              &sim->scratch);
  if (count.kind != ORR_EXPR_INTEGER || count.integer < 0 || count.integer > MAX_CHANNELS)
    {
      orr_expr_fail (&turn.context, _("a row of channels has from 0 to %d of them"), MAX_CHANNELS);
      return NULL;
    }
  row = orr_sim_take (sim, sizeof (OrrGateRow) + (gsize) count.integer * sizeof (OrrGate));
  row->count = (guint32) count.integer;
  sim->n_gates += row->count;
  orr_sim_remember (sim, holder, plan->node->id, row);
  return row;
}

gboolean
orr_esm_join_channels (OrrSim *sim, OrrEsm *self, GPtrArray *problems)
{
  for (guint i = 0; i < self->program->channels->len; i++)
    {
      const OrrChannelPlan *plan = &g_array_index (self->program->channels, OrrChannelPlan, i);
      guint32 holder =
          orr_population_find_holder (sim->population, orr_esm_get_entity (sim, self), plan->node->parent);
      OrrGateRow *row = holder == ORR_NONE ? NULL : orr_sim_recall (sim, holder, plan->node->id);

      if (!row && holder != ORR_NONE)
        row = make_row (sim, holder, plan);
      if (!row)
        {
          orr_program_refuse (sim, plan->node, "count",
                              sim->cause ? sim->cause
                                         : _("an instance outside its holder uses it"), problems);
          g_clear_pointer (&sim->cause, g_free);
          return FALSE;
        }
      orr_esm_get_rows (self)[i] = row;
      sim->has_channels = TRUE;
    }
  return TRUE;
}

OrrGate *
orr_turn_find_gate (OrrTurn *self, const OrrArc *arc)
{
  OrrGateRow *row = orr_esm_get_rows (self->esm)[arc->port];
  double index = arc->index ? orr_expr_get_real (orr_turn_try (self, arc, arc->index)) : 0;

  if (index >= 0 && index < row->count && index == (guint32) index)
    return &row->gates[(guint32) index];
  orr_expr_fail (
      &self->context,
      _("there is no channel %s[%s]; the row has %u"),
         orr_node_get (g_array_index (self->esm->program->channels, OrrChannelPlan, arc->port).node, "name")
             ->text,
         isnan (index) ? "?" : orr_number_format (index).text, row->count);
  return NULL;
}

static inline int
get_side (const OrrArc *arc)
{
  return arc->cause == ORR_CAUSE_RECEIVE;
}

/* A model that is about to choose anew, or to take an earlier transition, cannot be drawn into this one. */
static inline gboolean
is_open (const OrrOffer *self)
{
  const OrrEsm *esm = self->esm;

  return !(esm->flags & (ORR_ESM_STALE | ORR_ESM_STEPPED)) &&
         (!(esm->flags & ORR_ESM_READY) || self->arc <= &orr_esm_get_phase (esm)->arcs[esm->choice]);
}

static OrrExprValue
make_value (OrrTurn *sender, const OrrArc *arc)
{
  orr_esm_load (sender->sim, sender->esm);
  return arc->value ? orr_turn_try (sender, arc, arc->value) : ORR_EXPR_NOTHING;
}

static gboolean
are_apart (const OrrSim *sim, const OrrEsm *one, const OrrArc *arc, const OrrEsm *other,
           const OrrArc *other_arc)
{
  return orr_esm_get_rows (one)[arc->port]->is_partial &&
         !(get_side (arc) ? orr_arcs_are_linked (sim, other, other_arc, one, arc)
                          : orr_arcs_are_linked (sim, one, arc, other, other_arc));
}

static G_GNUC_NO_INLINE gboolean
is_selected (OrrSim *sim, OrrEsm *one, const OrrArc *arc, OrrEsm *other, const OrrArc *other_arc)
{
  g_autofree char *fault = NULL;
  OrrTurn sender, receiver;

  orr_turn_init (&sender, sim, one);
  orr_turn_init (&receiver, sim, other);
  sender.context.fault = receiver.context.fault = &fault;
  receiver.value = make_value (&sender, arc);
  return fault || orr_expr_holds (orr_turn_try (&receiver, other_arc, other_arc->guard)) || fault;
}

gboolean
orr_arcs_agree (OrrSim *sim, OrrEsm *one, const OrrArc *arc, OrrEsm *other, const OrrArc *other_arc)
{
  if (one == other || (G_UNLIKELY (sim->has_partial_rows) && are_apart (sim, one, arc, other, other_arc)))
    return FALSE;
  if (arc->is_selective)
    return is_selected (sim, other, other_arc, one, arc);
  return !other_arc->is_selective || is_selected (sim, one, arc, other, other_arc);
}

OrrOffer *
orr_gate_find_partner (OrrSim *sim, const OrrGate *gate, OrrEsm *esm, const OrrArc *arc)
{
  for (OrrOffer *offer = gate->first[!get_side (arc)]; offer; offer = offer->next)
    if (is_open (offer) && orr_arcs_agree (sim, esm, arc, offer->esm, offer->arc))
      return offer;
  return NULL;
}

gboolean
orr_offer_is_next (OrrSim *sim, OrrOffer *self)
{
  const OrrOffer *partner = orr_gate_find_partner (sim, self->gate, self->esm, self->arc);

  return partner && orr_gate_find_partner (sim, self->gate, partner->esm, partner->arc) == self;
}

void
orr_offer_post (OrrSim *sim, OrrOffer *self, OrrGate *gate)
{
  int side = get_side (self->arc);

  if (self->gate == gate)
    return;
  orr_offer_withdraw (sim, self);
  self->gate = gate;
  self->since = sim->now;
  self->next = NULL;
  self->previous = gate->last[side];
  *(self->previous ? &self->previous->next : &gate->first[side]) = self;
  gate->last[side] = self;
}

static void
wake_next_pair (OrrSim *sim, const OrrGate *gate)
{
  for (const OrrOffer *sender = gate->first[0]; sender && gate->first[1]; sender = sender->next)
    {
      const OrrOffer *receiver =
          is_open (sender) ? orr_gate_find_partner (sim, gate, sender->esm, sender->arc) : NULL;

      if (receiver)
        {
          orr_esm_wake (sim, receiver->esm);
          return;
        }
    }
}

void
orr_offer_withdraw (OrrSim *sim, OrrOffer *self)
{
  OrrGate *gate = g_steal_pointer (&self->gate);

  if (!gate)
    return;
  *(self->previous ? &self->previous->next : &gate->first[get_side (self->arc)]) = self->next;
  *(self->next ? &self->next->previous : &gate->last[get_side (self->arc)]) = self->previous;
  if (gate->first[0] && gate->first[1])
    {
      g_ptr_array_add (sim->stirred, gate);
      sim->must_tidy = TRUE;
    }
}

void
orr_sim_stir_channels (OrrSim *self)
{
  for (guint i = 0; i < self->stirred->len; i++)
    wake_next_pair (self, self->stirred->pdata[i]);
  self->stirred->len = 0;
}

/* FALSE after a fault. */
static gboolean
hand_over (OrrTurn *sender, const OrrArc *send, OrrTurn *receiver, const OrrArc *receive)
{
  OrrSim *sim = sender->sim;
  const OrrProgram *program = sender->esm->program;
  OrrExprValue value = make_value (sender, send);

  if (sim->cause)
    return orr_sim_report (sim, sender->esm, send->node);
  receiver->value = orr_expr_is_borrowed (value) ? orr_expr_copy (value, &sim->scratch) : value;
  if (receive->is_selective)
    orr_turn_try (receiver, receive, receive->guard);
  if (sim->cause)
    return orr_sim_report (sim, receiver->esm, receive->node);
  if (G_UNLIKELY (sim->inquest))
    orr_inquest_meet (sim->inquest, (const OrrTurn[]){ *sender, *receiver },
                      (const OrrArc *[]){ send, receive });
  if (sim->recorder)
    orr_recorder_write_meeting (sim->recorder, orr_esm_get_meeting_track (sim, sender->esm, send),
                                orr_esm_get_entity (sim, receiver->esm), value);
  if (G_UNLIKELY (sim->cast))
    orr_cast_tell_pair (
        sim->cast, orr_esm_get_entity (sim, sender->esm), ORR_READING_MEETING,
        orr_node_get (g_array_index (program->channels, OrrChannelPlan, send->port).node, "name")->text,
        orr_esm_get_entity (sim, receiver->esm), value);
  return TRUE;
}

void
orr_esm_meet (OrrSim *sim, OrrEsm *self, const OrrArc *arc, OrrOffer *partner)
{
  int side = get_side (arc);
  const OrrArc *arcs[2];
  OrrTurn turns[2];

  arcs[side] = arc;
  arcs[!side] = partner->arc;
  orr_turn_init (&turns[side], sim, self);
  orr_turn_init (&turns[!side], sim, partner->esm);
  self->flags |= ORR_ESM_STEPPED;
  partner->esm->flags |= ORR_ESM_STEPPED;
  orr_esm_wake (sim, partner->esm);
  sim->miscount++;
  if (hand_over (&turns[0], arcs[0], &turns[1], arcs[1]) && orr_turn_perform (&turns[0], arcs[0]))
    orr_turn_perform (&turns[1], arcs[1]);
  if (sim->is_moving)
    orr_mover_touch (sim->mover, orr_esm_get_entity (sim, turns[1].esm));
  orr_esm_conclude (sim, turns[0].esm);
  for (int i = 0; i < 2; i++)
    orr_esm_record_step (sim, turns[i].esm, arcs[i]);
  orr_sim_start_born (sim);
}
