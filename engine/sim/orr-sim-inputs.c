#include "sim/orr-inquest-private.h"
#include "sim/orr-sim-changes.h"

#include "base/orr-error.h"
#include "base/orr-hash.h"

#include <glib/gi18n-lib.h>

/* An input names its model by a key and its port by a name, so that it outlasts edits of the document. One
 * that no longer applies when its time comes is passed over. */

/* Keys are indexed when the first input needs them, and then as models are made. */
OrrEsm *
orr_sim_find_key (OrrSim *self, OrrId key)
{
  for (; self->n_keyed < self->population->entities->len; self->n_keyed++)
    orr_id_map_insert (&self->keys,
                       orr_hash_mix (orr_population_get (self->population, self->n_keyed)->key, 0),
                       self->n_keyed);
  key = orr_id_map_lookup (&self->keys, orr_hash_mix (key, 0));
  return key != ORR_NONE && (self->esms[key].flags & ORR_ESM_ALIVE) ? &self->esms[key] : NULL;
}

gboolean
orr_input_read_value (const char *source, OrrArena *memory, OrrExprValue *value, GError **error)
{
  g_autoptr (OrrExprScope) scope = orr_expr_scope_new ();
  g_autoptr (OrrExpr) expr = NULL;
  g_auto (OrrArena) arena = { 0 };
  g_autofree char *fault = NULL;

  *value = ORR_EXPR_NOTHING;
  if (!source || orr_span_is_empty (orr_span_trim (orr_span (source))))
    return TRUE;
  expr = orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));
  if (!expr->fault)
    *value = orr_expr_copy (orr_expr_run (expr, &(OrrExprContext){ &arena, .fault = &fault }), memory);
  if (expr->fault || fault)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("the input “%s” is no value: %s"), source, fault ? fault : expr->fault);
  return TRUE;
}

gboolean
orr_sim_plan_input (OrrSim *self, const OrrInput *input, GError **error)
{
  OrrPlannedInput planned = { input->time, input->after, input->entity, input->transition };
  guint place = self->inputs->len;

  if (input->time < self->now || input->time > ORR_TIME_MAX ||
      (input->time == self->now && input->after < orr_sim_count_instant (self)))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("an input must lie between %s and the end of the run"),
                        orr_time_format (self->now).text);
  if (!input->transition && !input->port)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("an input needs a port or a transition"));
  if (!orr_input_read_value (input->value, &self->memory, &planned.value, error))
    return FALSE;
  if (!input->transition)
    planned.port = orr_arena_dup (&self->memory, input->port);
  if (orr_port_get_changed (planned.port))
    orr_sim_expect_change (self);
  while (place > self->next_input &&
         g_array_index (self->inputs, OrrPlannedInput, place - 1).time > input->time)
    place--;
  g_array_insert_val (self->inputs, place, planned);
  return TRUE;
}

static guint32
find_port (OrrSim *self, const OrrEsm *esm, const char *name)
{
  return orr_routes_find_port (self->routes, esm->program->body, name, TRUE);
}

gboolean
orr_sim_add_input (OrrSim *self, const OrrInput *input, GError **error)
{
  OrrEndingKind kind = self->ending.kind;
  const OrrEsm *esm = orr_sim_find_key (self, input->entity);

  if ((kind >= ORR_ENDING_BUDGET && !(kind == ORR_ENDING_DEADLOCK && self->is_judged)) ||
      input->time > self->until)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("the run has ended by then"));
  if (!esm && input->time == self->now)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("that model is not in the run"));
  if (orr_port_get_changed (input->port))
    {
      if (input->time == self->now && !orr_sim_check_change (self, input, error))
        return FALSE;
    }
  else if (esm && !input->transition && input->port && find_port (self, esm, input->port) == ORR_NONE)
    {
      g_autofree char *path = orr_sim_dup_path (self, orr_esm_get_entity (self, esm));

      return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                       _("“%s” has no input called “%s”"), path, input->port);
    }
  if (!orr_sim_plan_input (self, input, error))
    return FALSE;
  orr_sim_clear_ending (self);
  self->is_judged = FALSE;
  return TRUE;
}

static void
record_input (OrrSim *self, const OrrEsm *esm, guint32 port, OrrExprValue value)
{
  guint32 entity = orr_esm_get_entity (self, esm);
  guint64 key = orr_hash_text ("input", orr_hash_count (port));
  guint32 *channel = orr_sim_recall (self, entity, key);

  if (!channel)
    {
      channel = orr_sim_take (self, sizeof *channel);
      *channel =
          orr_recorder_add_channel (self->recorder, entity, ORR_EVENT_INPUT,
                                    orr_routes_get_port_name (self->routes, esm->program->body, port, TRUE));
      orr_sim_remember (self, entity, key, channel);
    }
  orr_recorder_write_value (self->recorder, *channel, value);
}

static gboolean
post (OrrSim *self, const OrrPlannedInput *input)
{
  const OrrEsm *esm = orr_sim_find_key (self, input->entity);
  guint32 port = esm ? find_port (self, esm, input->port) : ORR_NONE;

  if (port == ORR_NONE)
    return FALSE;
  if (self->recorder)
    record_input (self, esm, port, input->value);
  orr_routes_post (self->routes, orr_esm_get_entity (self, esm), port, input->value);
  if (self->inquest)
    {
      orr_inquest_note_input (self->inquest, orr_esm_get_entity (self, esm));
      orr_inquest_note_post (self->inquest);
    }
  return TRUE;
}

/* Models whose delays end just now have yet to post their offers, and one of them may be the partner. */
static void
gather_offers (OrrSim *self, const OrrEsm *chooser)
{
  for (guint32 i = 0; orr_esm_get_phase (chooser)->n_offers > 0 && i < self->population->entities->len; i++)
    if (self->esms[i].program->n_offers > 0 && orr_kernel_get_due (self->kernel, i) == self->now)
      orr_esm_wake (self, &self->esms[i]);
  orr_sim_tidy (self);
}

static OrrKernelStatus
take_by_hand (OrrSim *self, const OrrPlannedInput *input)
{
  OrrEsm *esm = orr_sim_find_key (self, input->entity);
  OrrKernelStatus status;

  if (esm)
    gather_offers (self, esm);
  if (!esm || orr_sim_has_failed (self) || !orr_esm_find_by_hand (self, esm, input->transition, input->value))
    return ORR_KERNEL_BUSY;
  self->by_hand = input;
  status = orr_kernel_force (self->kernel, orr_esm_get_entity (self, esm));
  self->by_hand = NULL;
  return status;
}

/* In Parallel DEVS, inputs that are to come before the same step are in one bag. */
static gboolean
shares_bag (const OrrSim *self, const OrrPlannedInput *first)
{
  const OrrPlannedInput *next = &g_array_index (self->inputs, OrrPlannedInput, self->next_input);

  return self->is_parallel && self->next_input < self->inputs->len && next->port &&
         !orr_port_get_changed (next->port) && next->time == first->time && next->after == first->after &&
         first->after != ORR_NONE;
}

OrrKernelStatus
orr_sim_apply_input (OrrSim *self)
{
  const OrrPlannedInput *input = &g_array_index (self->inputs, OrrPlannedInput, self->next_input++);
  gboolean is_posted;

  if (input->transition)
    return take_by_hand (self, input);
  if (orr_port_get_changed (input->port))
    {
      orr_sim_apply_change (self);
      return ORR_KERNEL_BUSY;
    }
  is_posted = post (self, input);
  while (shares_bag (self, input))
    is_posted |= post (self, &g_array_index (self->inputs, OrrPlannedInput, self->next_input++));
  return is_posted ? orr_kernel_step (self->kernel, self->now) : ORR_KERNEL_BUSY;
}
