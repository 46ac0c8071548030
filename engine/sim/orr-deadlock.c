#include "sim/orr-sim-private.h"

#include "base/orr-array.h"
#include "model/orr-connectors.h"
#include "model/orr-parameters.h"
#include "sim/orr-monitor.h"

#include <glib/gi18n-lib.h>

/* Waiting at a channel when nothing is due is no deadlock in two cases. A partner may yet come, if it waits
 * for an input from outside. And a model that only waits to receive is idle once one of its senders has
 * finished. Each of the two spreads from model to model along the channels that they could use. */

#define MAX_NAMED 6

typedef enum
{
  MAY_GO_ON = 1 << 0,
  IS_IDLE = 1 << 1
} Excuse;

typedef struct
{
  OrrSim *sim;
  guint8 *excuses;   /* for each entity */
  GArray *queue;     /* guint32: excused, but not yet spread from */
  GHashTable *rows;  /* the sides of whole rows that have been spread to */
  GHashTable *gates; /* likewise */
} Search;

static guint
count_offers (const OrrEsm *esm, guint *n_sends)
{
  guint count = 0;

  *n_sends = 0;
  for (guint i = 0; (esm->flags & ORR_ESM_RUNNING) && i < esm->program->n_offers; i++)
    if (orr_esm_get_offers (esm)[i].gate)
      {
        count++;
        *n_sends += orr_esm_get_offers (esm)[i].arc->cause == ORR_CAUSE_SEND;
      }
  return count;
}

static void
excuse (Search *self, guint32 entity, Excuse why)
{
  if (!(self->excuses[entity] & why))
    g_array_append_val (self->queue, entity);
  self->excuses[entity] |= why;
}

static void
excuse_waiting (Search *self, const OrrGate *gate, int side, Excuse why)
{
  guint n_sends;

  if (!gate->first[side] || !g_hash_table_add (self->gates, (gpointer) &gate->first[side]))
    return;
  for (const OrrOffer *offer = gate->first[side]; offer; offer = offer->next)
    if (why == MAY_GO_ON || (count_offers (offer->esm, &n_sends) && n_sends == 0))
      excuse (self, orr_esm_get_entity (self->sim, offer->esm), why);
}

/* To those that wait for @esm to take @arc. */
static void
spread_along (Search *self, OrrEsm *esm, const OrrArc *arc, Excuse why)
{
  OrrGateRow *row = orr_esm_get_rows (esm)[arc->port];
  int side = arc->cause == ORR_CAUSE_SEND;
  g_autofree char *fault = NULL;
  const OrrGate *gate;
  OrrTurn turn;

  orr_turn_init (&turn, self->sim, esm);
  turn.context.fault = &fault;
  if (orr_arc_has_fixed_index (arc))
    {
      if ((gate = orr_turn_find_gate (&turn, arc)))
        excuse_waiting (self, gate, side, why);
    }
  else if (g_hash_table_add (self->rows, (char *) row + side))
    for (guint32 i = 0; i < row->count; i++)
      excuse_waiting (self, &row->gates[i], side, why);
}

static void
spread (Search *self, Excuse why)
{
  for (guint i = 0; i < self->queue->len; i++)
    {
      OrrEsm *esm = &self->sim->esms[g_array_index (self->queue, guint32, i)];

      for (const OrrPhase *phase = esm->program->phases;
           phase < esm->program->phases + esm->program->n_phases; phase++)
        for (const OrrArc *arc = phase->arcs; arc < phase->inputs; arc++)
          if (arc->cause == ORR_CAUSE_SEND || (arc->cause == ORR_CAUSE_RECEIVE && why == MAY_GO_ON))
            spread_along (self, esm, arc, why);
    }
  g_array_set_size (self->queue, 0);
  g_hash_table_remove_all (self->rows);
  g_hash_table_remove_all (self->gates);
}

static gboolean is_fed (const OrrSim *sim, guint32 entity, const char *port);

/* Whether @coupling, which @holder holds, starts at the output of a model. */
static gboolean
has_sender (const OrrSim *sim, guint32 holder, const OrrNode *coupling)
{
  const OrrProgram *program = sim->esms[holder].program;
  const char *port = orr_node_get (coupling, "from-port")->text;

  return orr_node_get (coupling, "from")->id ||
         (program->has_behavior &&
          orr_routes_find_port (sim->routes, program->body, port, FALSE) != ORR_NONE) ||
         is_fed (sim, holder, port);
}

/* Whether couplings lead to that input from a model, rather than from outside the scene or from nowhere. */
static gboolean
is_fed (const OrrSim *sim, guint32 entity, const char *port)
{
  OrrId id = orr_population_get (sim->population, entity)->node->id;

  for (guint32 holder = entity; holder != ORR_NONE;
       holder = orr_population_get (sim->population, holder)->parent)
    {
      const OrrNode *body = orr_population_get (sim->population, holder)->body;

      for (guint i = 0; i < orr_node_count_children (body); i++)
        {
          const OrrNode *node = orr_node_get_child (body, i);

          if (node->type == &orr_coupling_type &&
              orr_node_get (node, "to")->id == (holder == entity ? 0 : id) &&
              g_ascii_strcasecmp (orr_node_get (node, "to-port")->text, port) == 0 &&
              (holder == entity ? orr_node_get (node, "from")->id != 0 : has_sender (sim, holder, node)))
            return TRUE;
        }
    }
  return FALSE;
}

static gboolean
listens_outside (const OrrSim *sim, const OrrEsm *esm)
{
  const OrrPhase *phase = orr_esm_get_phase (esm);

  for (guint i = 0; i < phase->n_inputs; i++)
    if (phase->inputs[i].cause == ORR_CAUSE_INPUT &&
        (phase->inputs[i].port == ORR_NONE || orr_node_find_child (esm->program->body, &orr_key_type) ||
         !is_fed (sim, orr_esm_get_entity (sim, esm), orr_node_get (phase->inputs[i].node, "port")->text)))
      return TRUE;
  return FALSE;
}

/* While the rest of the run goes on, a model is stuck only if nothing but a meeting could move it. An input
 * that leaves it in its state can only do so through a guard or a channel's number, or by acting on models.
 */
gboolean
orr_phase_may_be_freed (const OrrSim *sim, const OrrPhase *phase)
{

  for (guint i = 0; i < phase->n_arcs; i++)
    if ((phase->arcs[i].guard || !orr_arc_has_fixed_index (&phase->arcs[i])) &&
        (phase->arcs[i].is_watched || sim->is_entangled || phase->n_inputs > 0))
      return TRUE;
  for (const OrrArc *arc = phase->inputs; arc < phase->inputs + phase->n_inputs; arc++)
    if (arc->to || (arc->action && arc->action->may_act))
      return TRUE;
  return FALSE;
}

static gboolean
may_be_reached (const OrrSim *sim, const OrrEsm *esm)
{
  return orr_phase_may_be_freed (sim, orr_esm_get_phase (esm)) ||
         orr_kernel_get_due (sim->kernel, orr_esm_get_entity (sim, esm)) != ORR_NEVER;
}

static gboolean
may_go_on (const OrrSim *sim, const OrrEsm *esm, OrrDeadlockLook look)
{
  guint n_sends;
  gboolean waits = count_offers (esm, &n_sends) > 0;

  if (look == ORR_LOOK_MEANWHILE && !waits)
    return TRUE;
  if (!(esm->flags & ORR_ESM_RUNNING))
    return FALSE;
  return look == ORR_LOOK_QUIET ? !waits && listens_outside (sim, esm) : may_be_reached (sim, esm);
}

static const OrrNode *
get_channel (const OrrProgram *program, const OrrArc *arc)
{
  return g_array_index (program->channels, OrrChannelPlan, arc->port).node;
}

/* Adds the sides of channels on which a model that is yet to be made from @program could meet those that wait
 * now. A channel within its definition will be its own. */
static void
add_future_partner (GHashTable *sides, const OrrProgram *program)
{
  const OrrNode *definition = program->body;

  while (!orr_component_is_definition (definition))
    definition = definition->parent;
  for (const OrrPhase *phase = program->phases; phase < program->phases + program->n_phases; phase++)
    for (const OrrArc *arc = phase->arcs; arc < phase->inputs; arc++)
      if (arc->cause != ORR_CAUSE_TIME && !orr_node_is_within (get_channel (program, arc), definition))
        g_hash_table_add (sides, (char *) get_channel (program, arc) + (arc->cause == ORR_CAUSE_SEND));
}

static void
excuse_by_future_partners (Search *self)
{
  g_autoptr (GHashTable) sides = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  OrrProgram *program;

  for (g_hash_table_iter_init (&iter, self->sim->programs);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &program);)
    if (program->may_be_made)
      add_future_partner (sides, program);
  for (guint32 i = 0; g_hash_table_size (sides) > 0 && i < self->sim->population->entities->len; i++)
    for (guint k = 0; k < self->sim->esms[i].program->n_offers; k++)
      {
        const OrrOffer *offer = &orr_esm_get_offers (&self->sim->esms[i])[k];

        if (offer->gate &&
            g_hash_table_contains (sides, (char *) get_channel (offer->esm->program, offer->arc) +
                                              (offer->arc->cause == ORR_CAUSE_RECEIVE)))
          excuse (self, i, MAY_GO_ON);
      }
}

/* It has finished, or only waits to receive, and at an input that nothing is coupled to. */
static gboolean
is_idle_by_itself (const OrrEsm *esm)
{
  guint n_sends;
  gboolean is_idle = count_offers (esm, &n_sends) == 0;

  for (guint i = 0; !is_idle && n_sends == 0 && i < esm->program->n_offers; i++)
    is_idle = orr_esm_get_offers (esm)[i].gate &&
              orr_esm_get_rows (esm)[orr_esm_get_offers (esm)[i].arc->port]->is_unfed;
  return is_idle;
}

static void
find_excuses (Search *self, OrrDeadlockLook look)
{
  OrrSim *sim = self->sim;
  guint32 count = sim->population->entities->len;

  for (guint32 i = 0; i < count; i++)
    if (sim->esms[i].program->n_offers > 0 && may_go_on (sim, &sim->esms[i], look))
      excuse (self, i, MAY_GO_ON);
  if (look != ORR_LOOK_QUIET)
    excuse_by_future_partners (self);
  spread (self, MAY_GO_ON);
  for (guint32 i = 0; i < count; i++)
    if (sim->esms[i].program->n_offers > 0 && is_idle_by_itself (&sim->esms[i]))
      excuse (self, i, IS_IDLE);
  spread (self, IS_IDLE);
}

void
orr_sim_append_wait (const OrrSim *self, guint32 entity, const OrrArc *arc, guint32 gate, GString *out)
{
  const OrrNode *node = get_channel (self->esms[entity].program, arc);
  g_autofree char *path = orr_sim_dup_path (self, entity);
  g_autoptr (GString) channel = g_string_new (orr_node_get (node, "name")->text);

  if (arc->index)
    g_string_append_printf (channel, "[%u]", gate);
  g_string_append_printf (out, arc->cause == ORR_CAUSE_SEND
                          ? _("“%s” waits to send on %s")
                          : _("“%s” waits to receive on %s"), path, channel->str);
}

static void
describe (const OrrSim *sim, const OrrOffer *offer, GString *out)
{
  const OrrGateRow *row = orr_esm_get_rows (offer->esm)[offer->arc->port];

  orr_sim_append_wait (sim, orr_esm_get_entity (sim, offer->esm), offer->arc,
                       (guint32) (offer->gate - row->gates), out);
}

/* Senders come first, since receivers are mostly the servers that they hold up. */
static GPtrArray *
list_stuck (const OrrSim *self, const guint8 *excuses)
{
  GPtrArray *stuck = g_ptr_array_new ();

  for (OrrCause cause = ORR_CAUSE_SEND; cause <= ORR_CAUSE_RECEIVE; cause++)
    for (guint32 i = 0; i < self->population->entities->len; i++)
      for (guint k = 0; !excuses[i] && k < self->esms[i].program->n_offers; k++)
        {
          OrrOffer *offer = &orr_esm_get_offers (&self->esms[i])[k];

          if (offer->gate && offer->arc->cause == cause)
            g_ptr_array_add (stuck, offer);
        }
  return stuck;
}

/* The output of @holder to which it passes what its child sends at @end, or NULL. */
static const char *
find_way_out (const OrrNode *holder, OrrEnd end)
{
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    {
      const OrrNode *node = orr_node_get_child (holder, i);

      if (node->type == &orr_coupling_type && orr_node_get (node, "from")->id == end.model->id &&
          !orr_node_get (node, "to")->id &&
          g_ascii_strcasecmp (orr_node_get (node, "from-port")->text, end.port) == 0)
        return orr_node_get (node, "to-port")->text;
    }
  return NULL;
}

/* The entity through whose loose connector @offer would send, or ORR_NONE. */
static guint32
find_dead_end (const OrrSim *sim, const OrrOffer *offer, OrrEnd *end)
{
  const OrrNode *channel = get_channel (offer->esm->program, offer->arc);
  const OrrNode *port = orr_document_lookup (sim->document, orr_node_get (channel, "port")->id);
  guint32 entity = orr_esm_get_entity (sim, offer->esm);
  OrrConnector connector;

  if (!port || offer->arc->cause != ORR_CAUSE_SEND)
    return ORR_NONE;
  while (entity != ORR_NONE && orr_population_get (sim->population, entity)->body != port->parent)
    entity = orr_population_get (sim->population, entity)->parent;
  for (*end = orr_port_get_end (port); entity != ORR_NONE && end->port;)
    {
      end->model = orr_population_get (sim->population, entity)->node;
      if (orr_end_find_connector (sim->document, *end, &connector) &&
          orr_connector_is_loose (sim->document, &connector))
        return entity;
      entity = orr_population_get (sim->population, entity)->parent;
      end->port =
          entity == ORR_NONE ? NULL : find_way_out (orr_population_get (sim->population, entity)->body, *end);
    }
  return ORR_NONE;
}

/* Behind a dead end all wait, so it alone is named, and takes the place of the @culprits. */
static void
describe_all (const OrrSim *sim, const GPtrArray *stuck, GArray *culprits, GString *out)
{
  for (guint i = 0; i < stuck->len; i++)
    {
      OrrEnd end;
      guint32 entity = find_dead_end (sim, stuck->pdata[i], &end);
      g_autofree char *path = entity == ORR_NONE ? NULL : orr_sim_dup_path (sim, entity);

      if (!path)
        continue;
      g_string_append_printf (
          out, _("nothing can leave “%s”, since its output “%s” is not connected; end the line with a sink"),
                  path, end.port);
      g_array_set_size (culprits, 0);
      g_array_append_vals (culprits, &(OrrCulprit){ entity, end.model->id }, 1);
      return;
    }
  for (guint i = 0; i < MIN (stuck->len, MAX_NAMED); i++)
    describe (sim, stuck->pdata[i], g_string_append (out, i > 0 ? ", " : ""));
  if (stuck->len > MAX_NAMED)
    g_string_append_printf (out, _(", and %u more"), stuck->len - MAX_NAMED);
}

static gboolean
report (OrrSim *self, const guint8 *excuses, OrrDeadlockLook look)
{
  g_autoptr (GPtrArray) stuck = list_stuck (self, excuses);
  g_autoptr (GArray) culprits = orr_array_new (sizeof (OrrCulprit), NULL);
  g_autoptr (GString) message = g_string_new (NULL);
  gboolean are_several = FALSE;
  OrrTime since = 0;

  for (guint i = 0; i < stuck->len; i++)
    {
      const OrrOffer *offer = stuck->pdata[i];

      are_several |= offer->esm != ((OrrOffer *) stuck->pdata[0])->esm;
      since = MAX (since, offer->since);
      g_array_append_vals (culprits,
                           &(OrrCulprit){ orr_esm_get_entity (self, offer->esm), offer->arc->node->id }, 1);
    }
  if (stuck->len == 0 || (look == ORR_LOOK_MEANWHILE && !are_several))
    return FALSE;
  if (look == ORR_LOOK_QUIET)
    g_string_printf (message, _("deadlock at %s: "), orr_time_format (self->now).text);
  else
    g_string_printf (message, _("deadlock since %s, while other models go on: "),
                                 orr_time_format (since).text);
  describe_all (self, stuck, culprits, message);
  if (self->monitor)
    orr_monitor_refute (self->monitor, ORR_CLAIM_NO_DEADLOCK);
  orr_sim_end (self, ORR_ENDING_DEADLOCK, g_strdup (message->str), g_steal_pointer (&culprits));
  return TRUE;
}

gboolean
orr_sim_find_deadlock (OrrSim *self, OrrDeadlockLook look)
{
  g_autofree guint8 *excuses = NULL;
  g_autoptr (GArray) queue = orr_array_new (sizeof (guint32), NULL);
  g_autoptr (GHashTable) rows = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) gates = g_hash_table_new (NULL, NULL);

  if (!self->has_channels || self->cast)
    return FALSE;
  excuses = g_new0 (guint8, self->population->entities->len);
  find_excuses (&(Search){ self, excuses, queue, rows, gates }, look);
  return report (self, excuses, look);
}
