#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "scene/orr-stage.h"

#define CLEARANCE 0.08
#define N_SAMPLES 20
#define DETOUR_COST 0.7

/* Wires times models. A larger scene is rebuilt too often while dragging to look for detours. */
#define MAX_ROUTING_WORK 6000

/* A wire before it is given a shape. Its ends are ports. */
typedef struct
{
  guint32 from, to;
} Route;

typedef struct
{
  OrrStage *stage;
  GArray *routes;
  guint32 *port_terminals; /* one more than the index, or 0 */
} Router;

static const OrrPort *
get_port (const OrrStage *stage, guint32 index)
{
  return orr_topology_get_port (stage->in.topology, index);
}

static guint32
get_owner (const OrrStage *stage, guint32 port)
{
  return stage->model_actors[get_port (stage, port)->model];
}

static gboolean
is_shown (const OrrStage *stage, guint32 port)
{
  return get_owner (stage, port) != ORR_NONE && !orr_stage_get_actor (stage, get_owner (stage, port))->hidden;
}

/* A terminal starts level with the model at the other end of its first wire. */
static void
add_terminal (Router *self, guint32 port, guint32 partner)
{
  OrrStage *stage = self->stage;
  const OrrActor *platform = orr_stage_get_actor (stage, get_owner (stage, port));
  OrrVec level = orr_pose_apply (orr_pose_invert (platform->pose),
                                 orr_actor_get_top (orr_stage_get_actor (stage, get_owner (stage, partner))));
  OrrTerminal terminal = { get_owner (stage, port),
                           port,
                           { get_port (stage, port)->is_input ? platform->body.min.x : platform->body.max.x,
                             level.y, platform->body.max.z } };

  if (!platform->is_platform || self->port_terminals[port])
    return;
  self->port_terminals[port] = g_array_append_val (stage->terminals, terminal)->len;
}

static int
compare_terminals (gconstpointer first, gconstpointer second)
{
  const OrrTerminal *a = first;
  const OrrTerminal *b = second;

  if (a->actor != b->actor)
    return ORR_COMPARE (a->actor, b->actor);
  return a->position.x != b->position.x ? ORR_COMPARE (a->position.x, b->position.x)
                                        : ORR_COMPARE (a->position.y, b->position.y);
}

/* Spreads the terminals of each edge evenly along it, and takes them into the world's frame. */
static void
place_terminals (Router *self)
{
  GArray *all = self->stage->terminals;
  OrrTerminal *terminals = (OrrTerminal *) all->data;

  g_array_sort (all, compare_terminals);
  for (guint start = 0, end = 0; start < all->len; start = end)
    {
      const OrrActor *platform = orr_stage_get_actor (self->stage, terminals[start].actor);

      while (end < all->len && terminals[end].actor == terminals[start].actor &&
             terminals[end].position.x == terminals[start].position.x)
        end++;
      for (guint i = start; i < end; i++)
        {
          if (end - start > 1)
            terminals[i].position.y = platform->body.min.y + orr_box_get_size (platform->body).y *
                                                                 (i - start + 1) / (end - start + 1);
          terminals[i].position = orr_pose_apply (platform->pose, terminals[i].position);
          self->port_terminals[terminals[i].port] = i + 1;
        }
    }
}

static OrrVec
get_middle (const Router *self, guint32 port)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, get_owner (self->stage, port));
  OrrVec middle = orr_box_get_center (actor->body);

  if (self->port_terminals[port])
    return g_array_index (self->stage->terminals, OrrTerminal, self->port_terminals[port] - 1).position;
  middle.z = MIN (middle.z, 0.5);
  return orr_pose_apply (actor->pose, middle);
}

/* Where a level line from the middle of @port's model towards @aim leaves it. */
static OrrVec
find_exit (const Router *self, guint32 port, OrrVec aim)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, get_owner (self->stage, port));
  OrrVec middle = get_middle (self, port);
  OrrVec direction = orr_vec_normalize ((OrrVec){ aim.x - middle.x, aim.y - middle.y, 0 });
  OrrVec local = orr_quat_apply (orr_quat_conjugate (actor->pose.rotation), direction);
  OrrVec half = self->port_terminals[port] ? (OrrVec){ 0.1, 0.1, 0.1 }
                                           : orr_vec_scale (orr_box_get_size (actor->body), 0.5);
  double reach = MIN (MIN (half.x / MAX (fabs (local.x), 1e-9), half.y / MAX (fabs (local.y), 1e-9)),
                      orr_vec_length (half));

  return orr_vec_madd (middle, direction, reach + CLEARANCE);
}

OrrVec
orr_wire_follow (const OrrWire *self, double t)
{
  const OrrVec *p = self->points;
  OrrVec middle = orr_vec_mix (p[1], p[2], t);

  return orr_vec_mix (orr_vec_mix (orr_vec_mix (p[0], p[1], t), middle, t),
                      orr_vec_mix (middle, orr_vec_mix (p[2], p[3], t), t), t);
}

/* The wire of @route, bowed by @bow to its right. */
static OrrWire
bend_wire (const Router *self, Route route, double bow)
{
  OrrWire wire = { .from = get_owner (self->stage, route.from), .to = get_owner (self->stage, route.to) };
  OrrVec from = get_middle (self, route.from);
  OrrVec to = get_middle (self, route.to);
  OrrVec aside = orr_vec_scale (orr_vec_normalize ((OrrVec){ to.y - from.y, from.x - to.x, 0 }), bow);

  wire.points[0] = find_exit (self, route.from, orr_vec_add (orr_vec_mix (from, to, 0.3), aside));
  wire.points[3] = find_exit (self, route.to, orr_vec_add (orr_vec_mix (from, to, 0.7), aside));
  aside = orr_vec_scale (aside, fabs (bow) > 1 ? 1 : 0.5);
  aside.z = CLAMP (0.07 * orr_vec_length (orr_vec_sub (to, from)), 0.1, 0.7);
  wire.points[1] = orr_vec_add (orr_vec_mix (wire.points[0], wire.points[3], 0.2), aside);
  wire.points[2] = orr_vec_add (orr_vec_mix (wire.points[0], wire.points[3], 0.8), aside);
  return wire;
}

/* How much @wire is in the way: of other models, of the labels in front of them, and of wires already laid.
 */
static double
rate_wire (const Router *self, const OrrWire *wire)
{
  const OrrStage *stage = self->stage;
  double cost = 0;

  for (guint sample = 1; sample < N_SAMPLES; sample++)
    {
      OrrVec point = orr_wire_follow (wire, (double) sample / N_SAMPLES);

      for (guint i = 0; i < stage->actors->len; i++)
        {
          const OrrActor *actor = orr_stage_get_actor (stage, i);
          OrrVec local = orr_quat_apply (orr_quat_conjugate (actor->pose.rotation),
                                         orr_vec_sub (point, actor->pose.position));
          double beside = MAX (actor->body.min.x - local.x, local.x - actor->body.max.x);
          double in_front = actor->body.min.y - local.y;
          double behind = local.y - actor->body.max.y;

          if (actor->hidden)
            continue;
          if (actor->is_platform)
            cost += actor->depth == 0 && MAX (in_front, behind) > 0 ? 4 : 0;
          else if (i != wire->from && i != wire->to && beside < 0.3 && in_front < 0.3 && behind < 0.5)
            cost += 6;
          else if (beside < 0.4 && in_front > 0.4 && in_front < 1.5)
            cost += 1.5;
        }
    }
  for (guint i = 0; i < stage->wires->len; i++)
    cost += 2 * MAX (0, 1 - orr_vec_length (
                                orr_vec_sub (orr_wire_follow (&g_array_index (stage->wires, OrrWire, i), 0.5),
                                             orr_wire_follow (wire, 0.5))) /
                                0.5);
  return cost;
}

/* A wire keeps a little to its right, which parts it from one coming back, and bows further to go around
 * things. */
static OrrWire
shape_wire (const Router *self, Route route)
{
  static const double detours[] = {
    -0.9, 1.3, -1.3, 2, -2, 2.7, -2.7, 3.5, -3.5, 4.6, -4.6, 6.5, -6.5, 9, -9
  };
  const OrrStage *stage = self->stage;
  double length = orr_vec_length (orr_vec_sub (get_middle (self, route.to), get_middle (self, route.from)));
  gboolean has_time =
      (guint64) self->routes->len * (stage->actors->len + self->routes->len / N_SAMPLES) <= MAX_ROUTING_WORK;
  OrrWire best = bend_wire (self, route, MIN (0.12 * length, 0.7));
  double least = has_time ? rate_wire (self, &best) : 0;

  if (length < 1e-6)
    {
      OrrVec top = orr_actor_get_top (orr_stage_get_actor (stage, best.from));

      return (OrrWire){
        best.from,
        best.to,
        { orr_vec_add (top, (OrrVec){ -0.25, 0, 0 }), orr_vec_add (top, (OrrVec){ -0.8, 0.4, 1.1 }),
          orr_vec_add (top, (OrrVec){ 0.8, 0.4, 1.1 }), orr_vec_add (top, (OrrVec){ 0.25, 0, 0.05 }) }
      };
    }
  for (guint i = 0; i < G_N_ELEMENTS (detours) && least > DETOUR_COST * fabs (detours[i]) &&
                    fabs (detours[i]) < length * 0.6;
       i++)
    {
      OrrWire wire = bend_wire (self, route, detours[i]);
      double cost = rate_wire (self, &wire) + DETOUR_COST * fabs (detours[i]);

      if (cost < least)
        {
          best = wire;
          least = cost;
        }
    }
  return best;
}

static guint32
identify_end (const Router *self, guint32 port)
{
  return self->port_terminals[port] ? ~self->port_terminals[port] : get_owner (self->stage, port);
}

/* Routes between the same two models share one wire. */
static void
add_wires (Router *self)
{
  OrrStage *stage = self->stage;
  g_auto (OrrIdMap) known = { 0 };

  orr_id_map_init (&known);
  for (guint i = 0; i < self->routes->len; i++)
    {
      Route route = g_array_index (self->routes, Route, i);
      guint64 key = orr_hash_mix (identify_end (self, route.from), identify_end (self, route.to));
      guint32 index = orr_id_map_lookup (&known, key);
      GArray **wires = &stage->port_wires[route.from];
      gboolean listed = FALSE;

      if (index == ORR_NONE)
        {
          OrrWire wire = shape_wire (self, route);

          orr_id_map_insert (&known, key, index = g_array_append_val (stage->wires, wire)->len - 1);
        }
      if (!*wires)
        *wires = orr_array_new (sizeof (guint32), NULL);
      for (guint w = 0; w < (*wires)->len; w++)
        listed |= g_array_index (*wires, guint32, w) == index;
      if (!listed)
        g_array_append_val (*wires, index);
    }
}

void
orr_stage_route_wires (OrrStage *self)
{
  guint n_ports = self->in.topology->ports->len;
  g_autoptr (GArray) routes = orr_array_new (sizeof (Route), NULL);
  g_autofree guint32 *port_terminals = g_new0 (guint32, n_ports);
  Router router = { self, routes, port_terminals };

  self->terminals = orr_array_new (sizeof (OrrTerminal), NULL);
  self->wires = orr_array_new (sizeof (OrrWire), NULL);
  self->port_wires = g_new0 (GArray *, n_ports);
  for (guint32 from = 0; from < n_ports; from++)
    {
      const GArray *receivers = get_port (self, from)->receivers;

      for (guint i = 0; receivers && is_shown (self, from) && i < receivers->len; i++)
        {
          Route route = { from, g_array_index (receivers, guint32, i) };

          if (!is_shown (self, route.to))
            continue;
          g_array_append_val (routes, route);
          add_terminal (&router, route.from, route.to);
          add_terminal (&router, route.to, route.from);
        }
    }
  place_terminals (&router);
  add_wires (&router);
}

void
orr_stage_clear_wires (OrrStage *self)
{
  for (guint i = 0; i < self->in.topology->ports->len; i++)
    g_clear_pointer (&self->port_wires[i], g_array_unref);
  g_free (self->port_wires);
  g_array_unref (self->terminals);
  g_array_unref (self->wires);
}
