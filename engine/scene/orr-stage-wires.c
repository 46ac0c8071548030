#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "scene/orr-rehearsal.h"
#include "scene/orr-stage-components.h"
#include "scene/orr-stage-private.h"
#include "visual/orr-wiring.h"

#define CLEARANCE 0.08
#define N_SAMPLES 20
#define DETOUR_COST 0.7

/* Wires times models. A larger scene is rebuilt too often while dragging to look for detours. */
#define MAX_ROUTING_WORK 6000

struct _OrrCabling
{
  GArray **port_wires; /* for each port of the topology */
  guint n_ports;
  OrrIdMap wired; /* by the hash of an actor */
  GStringChunk *names;
};

/* A port of an actor. */
typedef struct
{
  guint32 actor;
  const char *name;
  gboolean is_input;
} End;

/* A wire before it is given a shape. */
typedef struct
{
  End from, to;
  guint32 origin; /* the port of the topology whose messages take it, or ORR_NONE */
} Route;

typedef struct
{
  OrrStage *stage;
  GArray *routes;
  OrrIdMap terminals; /* by the keys of their ends */
} Router;

static guint64
identify_port (const OrrStage *stage, End end)
{
  const OrrActor *actor = orr_stage_get_actor (stage, end.actor);

  return orr_end_hash ((OrrEnd){ actor->node, end.name, end.is_input }) ^ actor->key ^ actor->node->id;
}

/* ORR_NONE unless @end is at the edge of a platform. */
static guint32
find_terminal (const Router *self, End end)
{
  return orr_stage_get_actor (self->stage, end.actor)->is_platform
             ? orr_id_map_lookup (&self->terminals, identify_port (self->stage, end))
             : ORR_NONE;
}

/* A terminal starts level with the model at the other end of its first wire. */
static void
add_terminal (Router *self, End end, End partner)
{
  OrrStage *stage = self->stage;
  const OrrActor *platform = orr_stage_get_actor (stage, end.actor);
  OrrTerminal terminal;
  OrrVec level;

  if (!platform->is_platform || find_terminal (self, end) != ORR_NONE)
    return;
  level = orr_pose_apply (orr_pose_invert (platform->pose),
                          orr_actor_get_top (orr_stage_get_actor (stage, partner.actor)));
  terminal = (OrrTerminal){ end.actor,
                            g_string_chunk_insert (stage->cabling->names, end.name),
                            identify_port (stage, end),
                            { end.is_input ? platform->body.min.x : platform->body.max.x, level.y,
                              platform->body.max.z } };
  orr_id_map_insert (&self->terminals, terminal.key, stage->terminals->len);
  g_array_append_val (stage->terminals, terminal);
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
          orr_id_map_insert (&self->terminals, terminals[i].key, i);
        }
    }
}

static OrrVec
get_middle (const Router *self, End end)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, end.actor);
  OrrVec middle = orr_box_get_center (actor->body);
  guint32 terminal = find_terminal (self, end);

  if (terminal != ORR_NONE)
    return g_array_index (self->stage->terminals, OrrTerminal, terminal).position;
  middle.z = MIN (middle.z, 0.5);
  return orr_pose_apply (actor->pose, middle);
}

/* Where a level line from the middle of @end's model towards @aim leaves it. */
static OrrVec
find_exit (const Router *self, End end, OrrVec aim)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, end.actor);
  OrrVec middle = get_middle (self, end);
  OrrVec direction = orr_vec_normalize ((OrrVec){ aim.x - middle.x, aim.y - middle.y, 0 });
  OrrVec local = orr_quat_apply (orr_quat_conjugate (actor->pose.rotation), direction);
  OrrVec half =
      actor->is_platform ? (OrrVec){ 0.1, 0.1, 0.1 } : orr_vec_scale (orr_box_get_size (actor->body), 0.5);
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
  OrrWire wire = { .from = route.from.actor, .to = route.to.actor };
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

      for (guint i = 0; i < orr_stage_count_authored (stage); i++)
        {
          const OrrActor *actor = orr_stage_get_actor (stage, i);
          OrrVec local = orr_quat_apply (orr_quat_conjugate (actor->pose.rotation),
                                         orr_vec_sub (point, actor->pose.position));
          double beside = MAX (actor->body.min.x - local.x, local.x - actor->body.max.x);
          double in_front = actor->body.min.y - local.y;
          double behind = local.y - actor->body.max.y;

          if (actor->hidden || actor->is_spare)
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
  /* A crowded stage follows edits, and a detour there would depend on their order. */
  gboolean has_time =
      !orr_stage_is_crowded (stage) &&
      (guint64) self->routes->len * (orr_stage_count_authored (stage) + self->routes->len / N_SAMPLES) <=
          MAX_ROUTING_WORK;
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
identify_end (const Router *self, End end)
{
  guint32 terminal = find_terminal (self, end);

  return terminal != ORR_NONE ? ORR_NONE - 1 - terminal : end.actor;
}

static void
list_wire (GArray **wires, guint32 index)
{
  if (!*wires)
    *wires = orr_array_new (sizeof (guint32), NULL);
  for (guint i = 0; i < (*wires)->len; i++)
    if (g_array_index (*wires, guint32, i) == index)
      return;
  g_array_append_val (*wires, index);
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

      if (index == ORR_NONE)
        {
          OrrWire wire = shape_wire (self, route);

          orr_id_map_insert (&known, key, index = g_array_append_val (stage->wires, wire)->len - 1);
        }
      if (route.origin != ORR_NONE)
        list_wire (&stage->cabling->port_wires[route.origin], index);
    }
}

static void
add_route (Router *self, Route route)
{
  OrrStage *stage = self->stage;

  /* What a run makes has no place of its own to lay a wire to. */
  if (route.from.actor >= orr_stage_count_authored (stage) ||
      route.to.actor >= orr_stage_count_authored (stage))
    return;
  orr_id_map_insert (&stage->cabling->wired, orr_hash_mix (route.from.actor, 0), 0);
  orr_id_map_insert (&stage->cabling->wired, orr_hash_mix (route.to.actor, 0), 0);
  if (orr_stage_get_actor (stage, route.from.actor)->hidden ||
      orr_stage_get_actor (stage, route.to.actor)->hidden ||
      orr_stage_is_seamless (stage, route.from.actor, route.to.actor))
    return;
  g_array_append_val (self->routes, route);
  add_terminal (self, route.from, route.to);
  add_terminal (self, route.to, route.from);
}

static End
get_logged_end (const OrrStage *stage, const OrrTopology *topology, guint32 index)
{
  const OrrPort *port = orr_topology_get_port (topology, index);

  /* The entities of a rehearsal are the roster's, after the root. */
  return (End){ topology == stage->in.topology ? stage->model_actors[port->model] : port->model - 1,
                port->name, port->is_input };
}

static gboolean
sends_in (OrrExprScope *scope, const OrrNode *part, const char *property, const char *port)
{
  g_autoptr (OrrExpr) action = orr_expressions_compile_property (scope, part, property);

  for (guint i = 0; action && i < action->uses->len; i++)
    {
      const OrrExprUse *use = &g_array_index (action->uses, OrrExprUse, i);

      if (use->is_set && use->symbol->role == ORR_NAME_OUTPUT &&
          g_ascii_strcasecmp (use->symbol->name, port) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
sends_on (const OrrDocument *document, const OrrNode *model, const char *port)
{
  g_autoptr (OrrExprScope) scope = orr_names_make_scope (document, model);

  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);

      if ((part->type == &orr_transition_type && sends_in (scope, part, "action", port)) ||
          (part->type == &orr_state_type &&
           (sends_in (scope, part, "entry", port) || sends_in (scope, part, "exit", port))))
        return TRUE;
    }
  return FALSE;
}

/* Whether a port of a run only passes on what reaches it, so that the wires from its sources say it all. */
static gboolean
is_relay (const OrrStage *stage, const OrrPort *port)
{
  guint32 actor = stage->in.trace->run && port->n_sources > 0 ? stage->model_actors[port->model] : ORR_NONE;

  return actor != ORR_NONE &&
         (port->is_input ||
          !sends_on (stage->in.document, orr_stage_get_actor (stage, actor)->source, port->name));
}

static void
add_logged_routes (Router *self, const OrrTopology *topology)
{
  for (guint32 from = 0; from < topology->ports->len; from++)
    {
      const OrrPort *port = orr_topology_get_port (topology, from);

      if (!port->receivers || is_relay (self->stage, port))
        continue;
      for (guint i = 0; i < port->receivers->len; i++)
        add_route (self, (Route){ get_logged_end (self->stage, topology, from),
                                  get_logged_end (self->stage, topology,
                                                  g_array_index (port->receivers, guint32, i)),
                                  port->is_origin ? from : ORR_NONE });
    }
}

static void
add_rehearsed_routes (Router *self)
{
  struct _OrrStaging *staging = self->stage->staging;

  if (!staging->rehearsal)
    staging->rehearsal = orr_rehearse (self->stage->roster->population);
  add_logged_routes (self, orr_run_get_topology (staging->rehearsal));
}

static End
get_own_end (const OrrStage *stage, OrrEnd end)
{
  return (End){ orr_stage_find_home (stage, end.model), end.port, end.is_input };
}

static void
add_own_routes (Router *self)
{
  const GArray *routes = orr_wiring_get_routes (orr_visual_get_wiring (self->stage->in.visual));

  for (guint i = 0; i < routes->len; i++)
    {
      const OrrRoute *route = &g_array_index (routes, OrrRoute, i);

      if (route->is_final)
        add_route (self, (Route){ get_own_end (self->stage, route->from),
                                  get_own_end (self->stage, route->to), route->origin });
    }
}

void
orr_stage_route_wires (OrrStage *self)
{
  guint n_ports = self->in.topology->ports->len;
  g_autoptr (GArray) routes = orr_array_new (sizeof (Route), NULL);
  Router router = { self, routes };

  self->terminals = orr_array_new (sizeof (OrrTerminal), NULL);
  self->wires = orr_array_new (sizeof (OrrWire), NULL);
  self->cabling = g_new (struct _OrrCabling, 1);
  *self->cabling =
      (struct _OrrCabling){ g_new0 (GArray *, n_ports), n_ports, .names = g_string_chunk_new (256) };
  orr_id_map_init (&self->cabling->wired);
  if (!self->show_wires && self->travel <= 0)
    return;
  orr_id_map_init (&router.terminals);
  if (!self->in.levers)
    add_logged_routes (&router, self->in.topology);
  if (self->roster && self->in.trace->models->len == 0)
    add_rehearsed_routes (&router);
  else if (!self->in.trace->run)
    add_own_routes (&router);
  place_terminals (&router);
  add_wires (&router);
  orr_id_map_clear (&router.terminals);
}

void
orr_stage_clear_wires (OrrStage *self)
{
  for (guint i = 0; i < self->cabling->n_ports; i++)
    g_clear_pointer (&self->cabling->port_wires[i], g_array_unref);
  g_free (self->cabling->port_wires);
  orr_id_map_clear (&self->cabling->wired);
  g_string_chunk_free (self->cabling->names);
  g_free (self->cabling);
  g_array_unref (self->terminals);
  g_array_unref (self->wires);
}

gboolean
orr_stage_has_wires (const OrrStage *self, guint32 actor)
{
  return orr_id_map_lookup (&self->cabling->wired, orr_hash_mix (actor, 0)) != ORR_NONE;
}

const GArray *
orr_stage_get_port_wires (const OrrStage *self, guint32 port)
{
  return self->cabling->port_wires[port];
}
