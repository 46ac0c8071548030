#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-couplings.h"
#include "model/orr-expressions.h"
#include "model/orr-parameters.h"
#include "sim/orr-routes-private.h"

#include <glib/gi18n-lib.h>

/* A coupling becomes a hop for each pair of entities that it joins. */

/* One end of a coupling. */
typedef struct
{
  const OrrNode *model;
  const OrrNode *definition; /* between the holder and the model, which may be it; or NULL */
  const char *port_name;
  guint32 port;
  gboolean is_input;
  OrrExpr *index; /* or NULL */
} Side;

typedef struct
{
  const OrrNode *node;
  Side sides[2];
} Coupling;

/* The entities at one end of a coupling in one holder. Those that have an index come in rows of replicas. */
typedef struct
{
  const guint32 *entities;
  guint32 count;
} Party;

typedef struct
{
  OrrRoutes *routes;
  GPtrArray *problems;
  GArray *joins;
  OrrArena arena;
  guint32 holder;
  const Coupling *coupling;
  const OrrEntity *index_of, *count_of; /* replicas that a formula speaks of, or NULL for the holder's own */
} Joiner;

static const char *const index_properties[] = { "from-index", "to-index" };

static void
coupling_clear (Coupling *self)
{
  g_clear_pointer (&self->sides[0].index, orr_expr_free);
  g_clear_pointer (&self->sides[1].index, orr_expr_free);
}

static Side
read_side (OrrRoutes *self, const OrrNode *coupling, OrrSide which, OrrExprScope **scope)
{
  const OrrDocument *document = self->population->document;
  OrrEnd end = orr_coupling_get_end (document, coupling, which);
  const char *source = orr_node_get (coupling, index_properties[which])->text;
  Side side = { end.model, .is_input = end.is_input };
  const OrrNode *body;

  if (!end.model)
    return side;
  body = orr_component_get_body (document, end.model);
  side.port = orr_routes_get_port (self, body, end.port, end.is_input);
  side.port_name = orr_routes_get_port_name (self, body, side.port, end.is_input);
  for (const OrrNode *node = end.model; node && node != coupling->parent && !side.definition;
       node = node->parent)
    if (orr_component_is_definition (node))
      side.definition = node;
  if (*source && !*scope)
    *scope = orr_parameters_make_scope (coupling->parent);
  if (*source)
    side.index = orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, *scope, ORR_EXPR_TYPE (ORR_EXPR_REAL));
  return side;
}

/* Without those that lead to no model, which the checks of a document report. */
static const GArray *
get_couplings (OrrRoutes *self, const OrrNode *body)
{
  GArray *couplings = g_hash_table_lookup (self->couplings, body);
  g_autoptr (OrrExprScope) scope = NULL;

  if (couplings)
    return couplings;
  couplings = orr_array_new (sizeof (Coupling), (GDestroyNotify) coupling_clear);
  g_hash_table_insert (self->couplings, (gpointer) body, couplings);
  for (guint i = 0; i < orr_node_count_children (body); i++)
    {
      Coupling coupling = { orr_node_get_child (body, i) };

      if (coupling.node->type != &orr_coupling_type)
        continue;
      coupling.sides[0] = read_side (self, coupling.node, ORR_SIDE_SOURCE, &scope);
      coupling.sides[1] = read_side (self, coupling.node, ORR_SIDE_TARGET, &scope);
      if (coupling.sides[0].model && coupling.sides[1].model)
        g_array_append_val (couplings, coupling);
      else
        coupling_clear (&coupling);
    }
  return couplings;
}

static void
list_entities (OrrRoutes *self)
{
  for (; self->n_listed < self->population->entities->len; self->n_listed++)
    {
      const OrrNode *node = orr_population_get (self->population, self->n_listed)->node;
      GArray *entities = g_hash_table_lookup (self->made_from, node);

      if (!entities)
        g_hash_table_insert (self->made_from, (gpointer) node,
                             entities = g_array_new (FALSE, FALSE, sizeof (guint32)));
      g_array_append_val (entities, self->n_listed);
    }
}

/* Those that are @around or inside it. */
static Party
find_party (Joiner *self, OrrSide which, guint32 around)
{
  const OrrNode *model = self->coupling->sides[which].model;
  const GArray *all;
  guint low, high;

  if (model == self->coupling->node->parent)
    return (Party){ &self->holder, 1 };
  list_entities (self->routes);
  if (!(all = g_hash_table_lookup (self->routes->made_from, model)))
    return (Party){ 0 };
  ORR_PARTITION (low, all->len, g_array_index (all, guint32, low) < around);
  ORR_PARTITION (high, all->len,
                 g_array_index (all, guint32, high) <
                     orr_population_get (self->routes->population, around)->end);
  return (Party){ &g_array_index (all, guint32, low), high - low };
}

/* @entity, or the nearest around it within the holder, that is a replica; or NULL. */
static const OrrEntity *
find_replica (const Joiner *self, guint32 entity)
{
  for (const OrrEntity *at; entity != self->holder; entity = at->parent)
    if ((at = orr_population_get (self->routes->population, entity))->count > 0)
      return at;
  return NULL;
}

static OrrExprValue
read_symbol (const OrrSymbol *symbol, gpointer data)
{
  const Joiner *self = data;

  if (symbol->role == ORR_NAME_INDEX && self->index_of)
    return orr_expr_integer (self->index_of->index);
  if (symbol->role == ORR_NAME_COUNT && self->count_of)
    return orr_expr_integer (self->count_of->count);
  return orr_population_read (self->routes->population, self->holder, symbol);
}

static gboolean
work_out (Joiner *self, OrrSide which, double *index)
{
  const OrrExpr *expr = self->coupling->sides[which].index;
  const char *property = index_properties[which];
  g_autofree char *cause = NULL;

  orr_arena_reset (&self->arena);
  *index = orr_expr_get_real (
      orr_expr_run (expr, &(OrrExprContext){ .arena = &self->arena, .read = read_symbol, .data = self }));
  if (*index == floor (*index))
    return TRUE;
  cause = expr->fault ? g_strdup (expr->fault)
                      : g_strdup_printf (_("the index “%s” is not a whole number"),
                                            orr_node_get (self->coupling->node, property)->text);
  return orr_routes_blame (self->routes, self->problems, self->holder, self->coupling->node, property, cause);
}

static OrrPin
make_pin (const Joiner *self, OrrSide which, guint32 entity)
{
  return (OrrPin){ entity, self->coupling->sides[which].port, self->coupling->sides[which].is_input };
}

/* Where the coupling leads to models that are yet to be made. */
static OrrPin
get_relay (Joiner *self)
{
  guint64 key = orr_hash_mix (self->holder, self->coupling->node->id);
  guint32 relay = orr_id_map_lookup (&self->routes->relays, key);

  if (relay == ORR_NONE)
    orr_id_map_insert (&self->routes->relays, key, relay = orr_kernel_add_relay (self->routes->kernel));
  return (OrrPin){ ORR_NONE, relay };
}

static void
report (const Joiner *self, guint32 from, guint32 to)
{
  const Side *sides = self->coupling->sides;

  if (self->routes->on_link)
    self->routes->on_link (self->routes->data, from, sides[0].port_name, sides[0].is_input, to,
                           sides[1].port_name, sides[1].is_input);
}

static void
add_hop (Joiner *self, GArray *hops, OrrPin from, OrrPin to)
{
  g_array_append_vals (hops, &(OrrHop){ from, to, self->coupling->node }, 1);
  if (from.entity != ORR_NONE && to.entity != ORR_NONE)
    report (self, from.entity, to.entity);
}

static guint32
get_index (const Joiner *self, guint32 entity)
{
  const OrrEntity *replica = find_replica (self, entity);

  return replica ? replica->index : 0;
}

/* How many of @party lie in the same row of replicas as the first, whose replica is @row. */
static guint32
count_row (const Joiner *self, Party party, const OrrEntity *row)
{
  const OrrEntity *other;
  guint count = 1;

  if (row)
    ORR_PARTITION (count, party.count,
                   (other = find_replica (self, party.entities[count])) && other->parent == row->parent &&
                       other->node == row->node);
  return count;
}

/* Joins @from to @receivers; with an index, to those of each row that lie in that replica. */
static gboolean
join_sender (Joiner *self, GArray *hops, OrrPin from, const OrrEntity *sender, Party receivers)
{
  gboolean has_index = self->coupling->sides[ORR_SIDE_TARGET].index != NULL;

  while (receivers.count > 0)
    {
      const OrrEntity *row = find_replica (self, receivers.entities[0]);
      guint count = has_index ? count_row (self, receivers, row) : receivers.count, i = 0;
      double index = 0;

      self->index_of = sender;
      self->count_of = row ? row : sender;
      if (has_index && !work_out (self, ORR_SIDE_TARGET, &index))
        return FALSE;
      if (has_index)
        ORR_PARTITION (i, count, get_index (self, receivers.entities[i]) < index);
      for (; i < count && (!has_index || get_index (self, receivers.entities[i]) == index); i++)
        add_hop (self, hops, from, make_pin (self, ORR_SIDE_TARGET, receivers.entities[i]));
      receivers = (Party){ receivers.entities + count, receivers.count - count };
    }
  return TRUE;
}

/* Whether the coupling's index lets @entity send. */
static gboolean
picks_sender (Joiner *self, guint32 entity, gboolean *picks)
{
  double index;

  *picks = TRUE;
  if (!self->coupling->sides[ORR_SIDE_SOURCE].index)
    return TRUE;
  self->index_of = NULL;
  self->count_of = find_replica (self, entity);
  if (!work_out (self, ORR_SIDE_SOURCE, &index))
    return FALSE;
  *picks = index == (self->count_of ? self->count_of->index : 0);
  return TRUE;
}

static gboolean
join (Joiner *self, Party senders)
{
  const Side *sides = self->coupling->sides;
  Party receivers = find_party (self, ORR_SIDE_TARGET, self->holder);
  GArray *hops = self->routes->hops;
  guint64 least = (guint64) (sides[0].index ? 0 : senders.count) * (sides[1].index ? 0 : receivers.count);

  for (guint32 i = 0; i < senders.count; i++)
    {
      OrrPin from = make_pin (self, ORR_SIDE_SOURCE, senders.entities[i]);
      gboolean picks;

      if (hops->len + (i == 0 ? least : 0) > ORR_MAX_ROUTES)
        return orr_routes_blame_size (self->routes, self->problems, self->holder, self->coupling->node);
      if (!picks_sender (self, from.entity, &picks) ||
          (picks && !join_sender (self, hops, from, find_replica (self, from.entity), receivers)))
        return FALSE;
      if (picks && sides[ORR_SIDE_TARGET].definition)
        add_hop (self, hops, from, get_relay (self));
    }
  return TRUE;
}

static gboolean
join_relay (Joiner *self, guint32 made)
{
  Party senders = find_party (self, ORR_SIDE_SOURCE, self->holder);
  guint first = self->joins->len;

  if (!join_sender (self, self->joins, get_relay (self), NULL, find_party (self, ORR_SIDE_TARGET, made)))
    return FALSE;
  for (guint32 i = 0; self->routes->on_link && i < senders.count; i++)
    {
      gboolean picks;

      if (!picks_sender (self, senders.entities[i], &picks))
        return FALSE;
      for (guint j = first; picks && j < self->joins->len; j++)
        report (self, senders.entities[i], g_array_index (self->joins, OrrHop, j).to.entity);
    }
  return TRUE;
}

/* All of the holder's couplings; or, with @made, those that name the definition of that entity. */
static gboolean
join_holder (Joiner *self, guint32 holder, guint32 made)
{
  const OrrPopulation *population = self->routes->population;
  const GArray *couplings = get_couplings (self->routes, orr_population_get (population, holder)->body);
  const OrrNode *definition = made == ORR_NONE ? NULL : orr_population_get (population, made)->node;

  self->holder = holder;
  for (guint i = 0; i < couplings->len; i++)
    {
      const Side *sides = (self->coupling = &g_array_index (couplings, Coupling, i))->sides;

      if ((!definition || sides[ORR_SIDE_SOURCE].definition == definition) &&
          !join (self, find_party (self, ORR_SIDE_SOURCE, definition ? made : holder)))
        return FALSE;
      if (definition && sides[ORR_SIDE_TARGET].definition == definition && !join_relay (self, made))
        return FALSE;
    }
  return TRUE;
}

gboolean
orr_routes_add_hops (OrrRoutes *self, guint32 first, GArray *joins, GPtrArray *problems)
{
  const OrrPopulation *population = self->population;
  Joiner joiner = { self, problems, joins };
  gboolean is_sound = TRUE;

  for (guint32 i = first; is_sound && i < population->entities->len; i++)
    if (orr_population_get (population, i)->body->children)
      is_sound = join_holder (&joiner, i, ORR_NONE);
  for (guint32 made = first; made < population->entities->len;
       made = orr_population_get (population, made)->end)
    for (guint32 i = made; is_sound && (i = orr_population_get (population, i)->parent) != ORR_NONE;)
      is_sound = join_holder (&joiner, i, made);
  orr_arena_clear (&joiner.arena);
  return is_sound;
}
