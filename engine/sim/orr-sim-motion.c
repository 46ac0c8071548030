#include "sim/orr-cast-private.h"
#include "sim/orr-sim-books.h"

#include "base/orr-error.h"
#include "model/orr-expressions.h"

/* The machines, as the mover sees them. */

static const OrrExpr *
compile (const OrrNode *part, const char *property, G_GNUC_UNUSED OrrExprType wanted, gpointer data)
{
  OrrSim *self = data;
  OrrProgram *program = g_hash_table_lookup (self->programs, part->parent);
  OrrExprScope *scope = orr_program_get_scope (program, self);
  return orr_program_adopt (self, orr_expressions_compile_property (scope, part, property), part, property,
                            self->problems);
}

static gboolean
evaluate (guint32 entity, const OrrExpr *expr, OrrMoverCompare compare, gpointer compare_data,
          OrrExprValue *value, GError **error, gpointer data)
{
  OrrSim *self = data;
  OrrEsm *esm = &self->esms[entity];
  const OrrPhase *phase = orr_esm_get_phase (esm);
  const OrrArc *arc = phase->arcs;
  g_autofree char *fault = NULL;
  OrrTurn turn;

  /* Loading another model, in the middle of an evaluation, may need one of its own. */
  if (self->n_trials++ == 0)
    orr_arena_reset (&self->trial);
  orr_turn_init (&turn, self, esm);
  turn.context.arena = &self->trial;
  turn.context.random = NULL;
  turn.context.fault = &fault;
  turn.context.compare = compare;
  turn.context.compare_data = compare_data;
  while ((expr->traits & ORR_EXPR_DRAWS) && arc < phase->inputs && arc->guard != expr)
    arc++;
  *value = arc < phase->inputs ? orr_turn_try (&turn, arc, expr) : orr_expr_run (expr, &turn.context);
  self->n_trials--;
  return !fault || orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", fault);
}

static guint32
find_slot (const OrrEsm *esm, const OrrNode *variable)
{
  guint32 slot = 0;

  while (esm->program->slots[slot].node != variable)
    slot++;
  return slot;
}

static OrrExprValue
get_variable (guint32 entity, const OrrNode *variable, gpointer data)
{
  const OrrEsm *esm = &((OrrSim *) data)->esms[entity];

  return esm->variables[find_slot (esm, variable)];
}

static void
set_variable (guint32 entity, const OrrNode *variable, OrrExprValue value, gpointer data)
{
  OrrEsm *esm = &((OrrSim *) data)->esms[entity];

  orr_esm_keep (esm, find_slot (esm, variable), value);
}

static const OrrNode *
get_state (guint32 entity, gpointer data)
{
  return orr_esm_get_phase (&((OrrSim *) data)->esms[entity])->node;
}

static guint32
get_parent (guint32 entity, gpointer data)
{
  return orr_sim_get_parent (data, entity);
}

static void
wake (guint32 entity, gpointer data)
{
  orr_esm_wake (data, &((OrrSim *) data)->esms[entity]);
}

static void
note_move (guint32 entity, gpointer data)
{
  orr_contacts_note_move (((OrrSim *) data)->contacts, entity);
}

static void
fail (guint32 entity, const OrrNode *node, const char *cause, gpointer data)
{
  orr_sim_fail (data, &((OrrSim *) data)->esms[entity], node, "%s", cause);
}

OrrMover *
orr_sim_make_mover (OrrSim *self)
{
  return orr_mover_new (&(OrrMoverHost){ .population = self->population,
                                         .recorder = self->recorder,
                                         .plugins = self->plugins,
                                         .now = &self->now,
                                         .data = self,
                                         .compile = compile,
                                         .evaluate = evaluate,
                                         .get_variable = get_variable,
                                         .set_variable = set_variable,
                                         .get_state = get_state,
                                         .get_parent = get_parent,
                                         .wake = wake,
                                         .moved = self->contacts ? note_move : NULL,
                                         .fail = fail,
                                         .is_active = self->cast ? orr_cast_on_adding : NULL,
                                         .written = self->cast       ? orr_cast_on_written
                                                    : self->measures ? orr_sim_book_motion
                                                                     : NULL,
                                         .ordered = self->cast ? orr_cast_on_ordered : NULL });
}
