#include "sim/orr-sim-private.h"

#include "base/orr-array.h"
#include "base/orr-error.h"

#include <glib/gi18n-lib.h>

/* What a debugger asks. None of it changes the run: faults are dropped, and random numbers come from copies.
 */

#define MAX_QUESTIONS 256

/* A turn in which a fault ends nothing. */
typedef struct
{
  OrrTurn turn;
  char *fault;
  OrrRandom random;
} Look;

static void
look_init (Look *self, OrrSim *sim, OrrEsm *esm)
{
  orr_esm_load (sim, esm);
  orr_turn_init (&self->turn, sim, esm);
  self->fault = NULL;
  self->random = esm->random;
  self->turn.context.fault = &self->fault;
  self->turn.context.random = &self->random;
}

static void
look_clear (Look *self)
{
  g_free (self->fault);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Look, look_clear)

static gboolean
holds (OrrSim *sim, OrrEsm *esm, const OrrArc *arc, OrrExprValue value)
{
  g_auto (Look) look;

  look_init (&look, sim, esm);
  look.turn.value = value;
  /* At a crossing, only the mover knows which side counts. */
  if (!arc->guard || arc->is_selective ||
      ((esm->flags & ORR_ESM_READY) && arc == &orr_esm_get_phase (esm)->arcs[esm->choice]))
    return TRUE;
  return orr_expr_holds (orr_turn_try (&look.turn, arc, arc->guard)) && !look.fault;
}

static OrrGate *
find_gate (OrrSim *sim, OrrEsm *esm, const OrrArc *arc)
{
  g_auto (Look) look;

  look_init (&look, sim, esm);
  return orr_turn_find_gate (&look.turn, arc);
}

static const OrrArc *
find_arc (const OrrEsm *esm, OrrId transition)
{
  const OrrPhase *phase = orr_esm_get_phase (esm);

  for (guint i = 0; i < phase->n_arcs + phase->n_inputs; i++)
    if (phase->arcs[i].node->id == transition)
      return &phase->arcs[i];
  return NULL;
}

const OrrArc *
orr_esm_find_by_hand (OrrSim *sim, OrrEsm *self, OrrId transition, OrrExprValue value)
{
  const OrrArc *arc = find_arc (self, transition);
  const OrrGate *gate;

  if (!arc || !holds (sim, self, arc, value))
    return NULL;
  if (arc->cause < ORR_CAUSE_SEND)
    return arc;
  gate = find_gate (sim, self, arc);
  return gate && orr_gate_find_partner (sim, gate, self, arc) ? arc : NULL;
}

/* The entities that are due now, by rank. */
static GArray *
list_due (const OrrSim *self)
{
  GArray *due = NULL;

  for (guint max = 64; !due; max *= 8)
    {
      guint n_due;

      due = orr_kernel_list_pending (self->kernel, max);
      ORR_PARTITION (n_due, due->len, g_array_index (due, OrrDue, n_due).time <= self->now);
      g_array_set_size (due, n_due);
      if (n_due == max)
        g_clear_pointer (&due, g_array_unref);
    }
  return due;
}

/* A model whose delay ends just now posts its offer only when its turn comes. These are such offers. */
static GArray *
list_coming_offers (OrrSim *self, const GArray *due)
{
  GArray *offers = orr_array_new (sizeof (OrrOffer), NULL);

  for (guint i = 0; i < due->len; i++)
    {
      OrrEsm *esm = &self->esms[g_array_index (due, OrrDue, i).model];
      const OrrPhase *phase = orr_esm_get_phase (esm);

      for (const OrrArc *arc = phase->arcs; arc < phase->inputs; arc++)
        if (arc->cause != ORR_CAUSE_TIME && orr_esm_get_due (esm, arc) <= self->now &&
            holds (self, esm, arc, ORR_EXPR_NOTHING))
          g_array_append_vals (offers, &(OrrOffer){ find_gate (self, esm, arc), .esm = esm, .arc = arc }, 1);
    }
  return offers;
}

static guint32
find_partner (OrrSim *self, OrrEsm *esm, const OrrArc *arc, const GArray *coming)
{
  const OrrGate *gate = find_gate (self, esm, arc);
  const OrrOffer *partner = gate ? orr_gate_find_partner (self, gate, esm, arc) : NULL;

  for (guint i = 0; gate && !partner && i < coming->len; i++)
    {
      const OrrOffer *offer = &g_array_index (coming, OrrOffer, i);

      if (offer->gate == gate && offer->arc->cause != arc->cause &&
          orr_arcs_agree (self, esm, arc, offer->esm, offer->arc))
        partner = offer;
    }
  return partner ? orr_esm_get_entity (self, partner->esm) : ORR_NONE;
}

/* @arc is that of @transition in the present state, or NULL. */
static OrrOption
weigh (OrrSim *self, OrrEsm *esm, OrrId transition, const OrrArc *arc, const GArray *coming)
{
  OrrOption option = { orr_esm_get_entity (self, esm), transition, ORR_VERDICT_ENABLED, .partner = ORR_NONE };

  if (!arc || !(esm->flags & ORR_ESM_RUNNING))
    option.verdict = ORR_VERDICT_OTHER_STATE;
  else if (orr_cause_is_external (arc->cause))
    option.verdict =
        !arc->guard || (arc->guard->roles & ORR_ROLE (VALUE)) || holds (self, esm, arc, ORR_EXPR_NOTHING)
            ? ORR_VERDICT_NO_INPUT
            : ORR_VERDICT_GUARD;
  else if (orr_esm_get_due (esm, arc) > self->now)
    {
      option.verdict = ORR_VERDICT_WAITING;
      option.due = orr_esm_get_due (esm, arc);
    }
  else if (!holds (self, esm, arc, ORR_EXPR_NOTHING))
    option.verdict = ORR_VERDICT_GUARD;
  else if (arc->cause != ORR_CAUSE_TIME &&
           (option.partner = find_partner (self, esm, arc, coming)) == ORR_NONE)
    option.verdict = ORR_VERDICT_NO_PARTNER;
  return option;
}

static void
add_enabled (OrrSim *self, OrrEsm *esm, const GArray *coming, GArray *options)
{
  const OrrPhase *phase = orr_esm_get_phase (esm);

  for (guint i = 0; i < phase->n_arcs; i++)
    {
      OrrOption option = weigh (self, esm, phase->arcs[i].node->id, &phase->arcs[i], coming);

      if (option.verdict == ORR_VERDICT_ENABLED)
        g_array_append_val (options, option);
    }
}

static void
add_all (OrrSim *self, OrrEsm *esm, const GArray *coming, GArray *options)
{
  g_autoptr (GPtrArray) transitions = orr_program_list_parts (esm->program->body, &orr_transition_type);

  for (guint i = 0; i < transitions->len; i++)
    {
      OrrId id = ((const OrrNode *) transitions->pdata[i])->id;
      OrrOption option = weigh (self, esm, id, find_arc (esm, id), coming);

      g_array_append_val (options, option);
    }
}

GArray *
orr_sim_list_options (OrrSim *self, guint32 entity)
{
  GArray *options = orr_array_new (sizeof (OrrOption), NULL);
  g_autoptr (GArray) due = list_due (self);
  g_autoptr (GArray) coming = list_coming_offers (self, due);
  guint32 count = self->population->entities->len;

  if (entity < count && self->esms[entity].variables)
    add_all (self, &self->esms[entity], coming, options);
  for (guint i = 0; entity == ORR_NONE && i < due->len; i++)
    add_enabled (self, &self->esms[g_array_index (due, OrrDue, i).model], coming, options);
  /* The others can only be drawn into a meeting by one of those. */
  for (guint32 i = 0; entity == ORR_NONE && due->len > 0 && i < count; i++)
    if ((self->esms[i].flags & ORR_ESM_RUNNING) && orr_esm_get_phase (&self->esms[i])->n_offers > 0 &&
        orr_kernel_get_due (self->kernel, i) > self->now)
      add_enabled (self, &self->esms[i], coming, options);
  orr_arena_reset (&self->scratch);
  return options;
}

static OrrId
find_due_transition (OrrEsm *esm, OrrTime time)
{
  const OrrPhase *phase = orr_esm_get_phase (esm);

  if (esm->flags & ORR_ESM_LETTERS)
    return 0;
  if (esm->choice != ORR_NO_CHOICE)
    return phase->arcs[esm->choice].node->id;
  for (guint i = 0; i < phase->n_arcs; i++)
    if (orr_esm_get_due (esm, &phase->arcs[i]) == time)
      return phase->arcs[i].node->id;
  return 0;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrPending *) a)->time, ((const OrrPending *) b)->time);
}

GArray *
orr_sim_list_pending (OrrSim *self, guint max)
{
  GArray *pending = orr_array_new (sizeof (OrrPending), NULL);
  g_autoptr (GArray) due = orr_kernel_list_pending (self->kernel, max);

  orr_mover_list_pending (self->mover, pending);
  for (guint i = 0; i < due->len; i++)
    {
      const OrrDue *event = &g_array_index (due, OrrDue, i);

      g_array_append_vals (pending,
                           &(OrrPending){ event->time, event->model,
                                          find_due_transition (&self->esms[event->model], event->time) },
                           1);
    }
  g_array_sort (pending, compare_times);
  return g_array_set_size (pending, MIN (pending->len, max));
}

/* A result is asked of each replica, so what was compiled is kept. */
static const OrrExpr *
compile_question (OrrSim *self, OrrProgram *program, const char *source)
{
  OrrExpr *expr;

  if (!program->questions)
    program->questions =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) orr_expr_free);
  expr = g_hash_table_lookup (program->questions, source);
  if (expr)
    return expr;
  if (g_hash_table_size (program->questions) >= MAX_QUESTIONS)
    {
      g_hash_table_remove_all (program->questions);
      memset (self->fields, 0, sizeof self->fields);
    }
  expr = orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, orr_program_get_scope (program, self),
                           ORR_EXPR_TYPE (ORR_EXPR_ANY));
  g_hash_table_insert (program->questions, g_strdup (source), expr);
  return expr;
}

gboolean
orr_sim_evaluate (OrrSim *self, guint32 entity, const char *source, OrrArena *arena, OrrExprValue *value,
                  GError **error)
{
  const OrrExpr *expr;
  g_auto (Look) look = { 0 };

  if (entity >= self->population->entities->len ||
      (self->esms[entity].flags & (ORR_ESM_ALIVE | ORR_ESM_SET_UP)) != (ORR_ESM_ALIVE | ORR_ESM_SET_UP))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("that model is not in the run"));
  expr = compile_question (self, self->esms[entity].program, source);
  if (expr->fault)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", expr->fault);
  if ((expr->roles & ORR_PORT_ROLES) && !self->esms[entity].program->keeps_ports)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("the latest values on that model’s ports are not kept"));
  look_init (&look, self, &self->esms[entity]);
  look.turn.context.arena = arena;
  *value = orr_expr_copy (orr_expr_run (expr, &look.turn.context), arena);
  return !look.fault || orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", look.fault);
}
