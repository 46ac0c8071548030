#include "base/orr-array.h"
#include "base/orr-sort.h"
#include "sim/orr-routes-private.h"

#include <glib/gi18n-lib.h>

/* Hops form a graph of pins. Its walks keep their own stacks, since a chain of replicas can be any length. */

/* The hops that start at one pin, and how far a walk has come among them. */
typedef struct
{
  guint32 first, next;
} Visit;

typedef struct
{
  OrrRoutes *routes;
  GPtrArray *problems;
  GArray *stack;   /* Visit */
  GArray *targets; /* OrrTarget */
} Walker;

static void
walker_clear (Walker *self)
{
  g_array_unref (self->stack);
  g_array_unref (self->targets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walker, walker_clear)

static Walker
make_walker (OrrRoutes *routes, GPtrArray *problems)
{
  return (Walker){ routes, problems, g_array_new (FALSE, FALSE, sizeof (Visit)),
                   g_array_new (FALSE, FALSE, sizeof (OrrTarget)) };
}

static const OrrHop *
get_hop (const OrrRoutes *self, guint32 hop)
{
  return &g_array_index (self->hops, OrrHop, hop);
}

static OrrFan *
get_fan (const OrrRoutes *self, guint32 hop)
{
  return &g_array_index (self->fans, OrrFan, hop);
}

static guint32
get_port_key (OrrPin pin)
{
  return (guint32) pin.port << 1 | pin.is_input;
}

/* Stable, so that messages go out in the order of the couplings. */
static void
sort_hops (OrrRoutes *self, guint32 first_entity)
{
  guint32 first = self->fans->len, count = self->hops->len - first;
  g_autofree OrrSortKey *keys = g_new (OrrSortKey, count);
  g_autofree OrrHop *hops = count ? g_memdup2 (get_hop (self, first), count * sizeof (OrrHop)) : NULL;

  for (guint32 i = 0; i < count; i++)
    keys[i] = (OrrSortKey){ get_port_key (hops[i].from), i };
  orr_sort_keys (keys, count);
  for (guint32 i = 0; i < count; i++)
    keys[i].key = hops[keys[i].index].from.entity;
  orr_sort_keys (keys, count);
  for (guint32 i = 0; i < count; i++)
    g_array_index (self->hops, OrrHop, first + i) = hops[keys[i].index];
  g_array_set_size (self->fans, self->hops->len);
  for (guint32 entity = first_entity, hop = first; entity < self->listens->len; entity++)
    {
      while (hop < self->hops->len && get_hop (self, hop)->from.entity == entity)
        hop++;
      g_array_append_val (self->first_hops, hop);
    }
}

static gboolean
starts_at (const OrrRoutes *self, guint32 hop, OrrPin pin)
{
  return hop < self->hops->len && get_hop (self, hop)->from.entity == pin.entity &&
         get_port_key (get_hop (self, hop)->from) == get_port_key (pin);
}

/* The first that starts at @pin, or ORR_NONE. */
static guint32
find_hop (const OrrRoutes *self, OrrPin pin)
{
  const guint32 *range;
  guint i;

  if (pin.entity == ORR_NONE)
    return ORR_NONE;
  range = &g_array_index (self->first_hops, guint32, pin.entity);
  ORR_PARTITION (i, range[1] - range[0],
                 get_port_key (get_hop (self, range[0] + i)->from) < get_port_key (pin));
  return starts_at (self, range[0] + i, pin) ? range[0] + i : ORR_NONE;
}

static gboolean
is_target (const OrrRoutes *self, OrrPin pin)
{
  return pin.entity == ORR_NONE || (pin.is_input && self->listens->data[pin.entity]);
}

static void
push (Walker *self, guint32 hop)
{
  g_array_append_vals (self->stack, &(Visit){ hop, hop }, 1);
}

static Visit *
get_top (const Walker *self)
{
  return &g_array_index (self->stack, Visit, self->stack->len - 1);
}

static gboolean
is_done (const Walker *self, const Visit *visit)
{
  return !starts_at (self->routes, visit->next, get_hop (self->routes, visit->first)->from);
}

static void
append_pin (OrrRoutes *self, OrrPin pin, GString *out)
{
  g_autofree char *path = orr_population_dup_path (self->population, pin.entity);

  g_string_append_printf (out, "%s.%s", path,
                          orr_routes_get_port_name (self,
                                                    orr_population_get (self->population, pin.entity)->body,
                                                    pin.port, pin.is_input));
}

static gboolean
blame_cycle (Walker *self, const OrrHop *hop, const char *ports)
{
  g_autofree char *cause = g_strdup_printf (_("a message would go round these ports for ever: %s"), ports);

  return orr_routes_blame (self->routes, self->problems, 0, hop->coupling, NULL, cause);
}

/* @hop leads back to a pin that is on the stack. */
static gboolean
refuse_cycle (Walker *self, const OrrHop *hop)
{
  g_autoptr (GString) ports = g_string_new (NULL);
  guint start = 0, most = 8;

  while (!starts_at (self->routes, g_array_index (self->stack, Visit, start).first, hop->to))
    start++;
  for (guint i = start; i < MIN (self->stack->len, start + most); i++)
    {
      append_pin (self->routes, get_hop (self->routes, g_array_index (self->stack, Visit, i).first)->from,
                  ports);
      g_string_append (ports, " → ");
    }
  if (self->stack->len > start + most)
    g_string_append (ports, "… → ");
  append_pin (self->routes, hop->to, ports);
  return blame_cycle (self, hop, ports->str);
}

/* Counts the targets beyond the pin of @first, and beyond all that it leads to. */
static gboolean
count_targets (Walker *self, guint32 first)
{
  OrrRoutes *routes = self->routes;

  for (push (self, first); self->stack->len > 0;)
    {
      Visit *visit = get_top (self);
      OrrFan *fan = get_fan (routes, visit->first);
      const OrrHop *hop;
      guint32 onward;

      fan->progress = is_done (self, visit) ? ORR_FAN_COUNTED : ORR_FAN_OPEN;
      if (fan->progress == ORR_FAN_COUNTED)
        {
          g_array_set_size (self->stack, self->stack->len - 1);
          continue;
        }
      hop = get_hop (routes, visit->next);
      onward = find_hop (routes, hop->to);
      if (onward != ORR_NONE && get_fan (routes, onward)->progress == ORR_FAN_OPEN)
        return refuse_cycle (self, hop);
      if (onward != ORR_NONE && get_fan (routes, onward)->progress == ORR_FAN_NEW)
        {
          push (self, onward);
          continue;
        }
      fan->route.count += (guint32) is_target (routes, hop->to) +
                          (onward == ORR_NONE ? 0 : get_fan (routes, onward)->route.count);
      if (fan->route.count > ORR_MAX_ROUTES)
        return orr_routes_blame_size (routes, self->problems, 0, hop->coupling);
      visit->next++;
    }
  return TRUE;
}

static void
enter (Walker *self, OrrPin pin)
{
  guint32 onward = find_hop (self->routes, pin);

  if (is_target (self->routes, pin))
    g_array_append_vals (self->targets, &(OrrTarget){ pin.entity, pin.port }, 1);
  if (onward != ORR_NONE && get_fan (self->routes, onward)->route.count > 0)
    push (self, onward);
}

/* All that a message at @pin reaches. They stay in the walker. */
static const OrrTarget *
list_targets (Walker *self, OrrPin pin)
{
  g_array_set_size (self->targets, 0);
  for (enter (self, pin); self->stack->len > 0;)
    if (is_done (self, get_top (self)))
      g_array_set_size (self->stack, self->stack->len - 1);
    else
      enter (self, get_hop (self->routes, get_top (self)->next++)->to);
  return (const OrrTarget *) (gpointer) self->targets->data;
}

/* The first hop of the next pin, if that of @hop leads there alone and nothing listens there; or ORR_NONE. */
static guint32
find_only_way (const OrrRoutes *self, guint32 hop)
{
  OrrPin to = get_hop (self, hop)->to;

  return starts_at (self, hop + 1, get_hop (self, hop)->from) || is_target (self, to) ? ORR_NONE
                                                                                      : find_hop (self, to);
}

/* Senders that feed one port share its route, which keeps many to many from multiplying. */
static gboolean
make_route (Walker *self, guint32 first, OrrKernelRoute *route)
{
  OrrRoutes *routes = self->routes;
  guint32 last = first;

  for (guint32 next; get_fan (routes, last)->progress != ORR_FAN_ROUTED &&
                     (next = find_only_way (routes, last)) != ORR_NONE;)
    last = next;
  *route = get_fan (routes, last)->route;
  if (get_fan (routes, last)->progress != ORR_FAN_ROUTED)
    {
      OrrPin pin = get_hop (routes, last)->from;

      if ((routes->n_targets += route->count) > ORR_MAX_ROUTES)
        return orr_routes_blame_size (routes, self->problems, 0, get_hop (routes, first)->coupling);
      *route = orr_kernel_add_route (routes->kernel, list_targets (self, pin), route->count);
    }
  for (guint32 hop = first; hop != last; hop = find_only_way (routes, hop))
    *get_fan (routes, hop) = (OrrFan){ ORR_FAN_ROUTED, *route };
  *get_fan (routes, last) = (OrrFan){ ORR_FAN_ROUTED, *route };
  return TRUE;
}

static gboolean
is_first_of_pin (const OrrRoutes *self, guint32 hop)
{
  return hop == 0 || !starts_at (self, hop - 1, get_hop (self, hop)->from);
}

static gboolean
route_outputs (Walker *self, guint32 entity, GArray *outputs)
{
  const guint32 *range = &g_array_index (self->routes->first_hops, guint32, entity);

  g_array_set_size (outputs, 0);
  for (guint32 hop = range[0]; hop < range[1]; hop++)
    {
      OrrPin pin = get_hop (self->routes, hop)->from;

      if (pin.is_input || !is_first_of_pin (self->routes, hop))
        continue;
      g_array_set_size (outputs, pin.port + 1);
      if (!make_route (self, hop, &g_array_index (outputs, OrrKernelRoute, pin.port)))
        return FALSE;
    }
  orr_kernel_set_outputs (self->routes->kernel, entity, (const OrrKernelRoute *) (gpointer) outputs->data,
                          outputs->len);
  return TRUE;
}

/* A relay may lead only to later ones, so that they form no cycle. */
static gboolean
extend_relay (Walker *self, const OrrHop *join)
{
  const OrrTarget *targets = list_targets (self, join->to);

  for (guint i = 0; i < self->targets->len; i++)
    if (targets[i].model == ORR_NONE && targets[i].port <= join->from.port)
      {
        g_autoptr (GString) port = g_string_new (NULL);

        append_pin (self->routes, join->to, port);
        return blame_cycle (self, join, port->str);
      }
  orr_kernel_extend_relay (self->routes->kernel, join->from.port, targets, self->targets->len);
  return TRUE;
}

gboolean
orr_routes_flatten (OrrRoutes *self, guint32 first, const GArray *joins, GPtrArray *problems)
{
  g_auto (Walker) walker = make_walker (self, problems);
  g_autoptr (GArray) outputs = orr_array_new (sizeof (OrrKernelRoute), NULL);
  guint32 first_hop = self->fans->len;

  sort_hops (self, first);
  for (guint32 hop = first_hop; hop < self->hops->len; hop++)
    if (is_first_of_pin (self, hop) && get_fan (self, hop)->progress == ORR_FAN_NEW &&
        !count_targets (&walker, hop))
      return FALSE;
  for (guint32 entity = first; entity < self->listens->len; entity++)
    if (self->listens->data[entity] && !route_outputs (&walker, entity, outputs))
      return FALSE;
  for (guint i = 0; i < joins->len; i++)
    if (!extend_relay (&walker, &g_array_index (joins, OrrHop, i)))
      return FALSE;
  return TRUE;
}

GArray *
orr_routes_list_targets (OrrRoutes *self, guint32 entity, guint32 port, gboolean is_input)
{
  g_auto (Walker) walker = make_walker (self, NULL);

  list_targets (&walker, (OrrPin){ entity, port, is_input != FALSE });
  return g_array_ref (walker.targets);
}

GArray *
orr_routes_list_inputs (OrrRoutes *self, guint32 entity, guint32 output)
{
  g_autoptr (GHashTable) passed = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) pins = orr_array_new (sizeof (OrrPin), NULL);
  GArray *inputs = orr_array_new (sizeof (OrrTarget), NULL);

  g_array_append_vals (pins, &(OrrPin){ entity, output, FALSE }, 1);
  for (guint i = 0; i < pins->len; i++)
    {
      OrrPin pin = g_array_index (pins, OrrPin, i);
      guint32 hop = find_hop (self, pin);

      if (pin.is_input && pin.entity != ORR_NONE)
        g_array_append_vals (inputs, &(OrrTarget){ pin.entity, pin.port }, 1);
      if (hop != ORR_NONE && g_hash_table_add (passed, GUINT_TO_POINTER (hop)))
        for (; starts_at (self, hop, pin); hop++)
          g_array_append_vals (pins, &get_hop (self, hop)->to, 1);
    }
  return inputs;
}

void
orr_routes_post (OrrRoutes *self, guint32 entity, guint32 port, OrrExprValue value)
{
  g_auto (Walker) walker = make_walker (self, NULL);
  const OrrTarget *targets = list_targets (&walker, (OrrPin){ entity, port, TRUE });

  orr_kernel_post (self->kernel, targets, walker.targets->len, value);
}
