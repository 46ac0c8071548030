#include "base/orr-array.h"
#include "base/orr-text.h"
#include "scene/orr-flights.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-stance.h"

#define WIRE_WIDTH 0.045
#define TOKEN_SIZE 0.3

/* A message on one route: a wire, or after the wires an actor that it has no coupling from. */
typedef struct
{
  guint32 route;
  OrrRow row;
  double progress; /* 0 while it waits its turn */
} Flight;

static OrrBox
make_cube (double size)
{
  return (OrrBox){ { -size / 2, -size / 2, -size / 2 }, { size / 2, size / 2, size / 2 } };
}

/* Takes @points along from where the stage has @actor to where it is now. FALSE if it is not to be seen. */
static gboolean
carry (const OrrFrame *self, guint32 index, OrrVec *points, guint n_points)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrVec middle = orr_box_get_center (actor->body);
  OrrStance stance;

  if (!actor->is_carried)
    return TRUE;
  stance = orr_frame_get_stance (self, index);

  /* A platform's terminals turn with it, but a wire does not wind around a model that spins. */
  for (guint i = 0; i < n_points; i++)
    points[i] = actor->is_platform
                    ? orr_pose_apply (stance.pose, orr_pose_apply (orr_pose_invert (actor->pose), points[i]))
                    : orr_vec_add (points[i], orr_vec_sub (orr_pose_apply (stance.pose, middle),
                                                           orr_pose_apply (actor->pose, middle)));
  return !stance.hidden;
}

/* FALSE if either end is not to be seen. */
static gboolean
get_wire (const OrrFrame *self, guint32 index, OrrWire *wire)
{
  *wire = g_array_index (self->stage->wires, OrrWire, index);
  return carry (self, wire->from, wire->points, 2) && carry (self, wire->to, wire->points + 2, 2);
}

static void
add_wire (OrrFrame *self, const OrrWire *wire, OrrColor color, double width)
{
  guint n_segments = self->stage->wires->len > 500 ? 3 : self->stage->wires->len > 40 ? 12 : 28;
  OrrVec tip = wire->points[3];
  OrrVec heading = orr_vec_normalize (orr_vec_sub (tip, orr_wire_follow (wire, 0.9)));
  OrrVec last = wire->points[0];

  for (guint i = 1; i <= n_segments; i++)
    {
      OrrVec next = i < n_segments ? orr_wire_follow (wire, (double) i / n_segments)
                                   : orr_vec_madd (tip, heading, -0.05);

      orr_frame_add (self, ORR_MESH_ROD, orr_instance_make_rod (last, next, width, color));
      last = next;
    }
  orr_frame_add (self, ORR_MESH_CONE,
                 orr_instance_make ((OrrPose){ tip, orr_quat_aim (heading) },
                                    (OrrBox){ { -0.1, -0.1, -0.28 }, { 0.1, 0.1, 0.04 } }, color, ORR_NONE));
}

static void
add_terminals (OrrFrame *self)
{
  const OrrStage *stage = self->stage;

  for (guint i = 0; i < stage->terminals->len; i++)
    {
      const OrrTerminal *terminal = &g_array_index (stage->terminals, OrrTerminal, i);
      OrrPose pose = { terminal->position, orr_frame_get_pose (self, terminal->actor).rotation };
      OrrBox post = { { -0.17, -0.17, -ORR_PLATFORM_HEIGHT }, { 0.17, 0.17, 0.14 } };

      if (!carry (self, terminal->actor, &pose.position, 1))
        continue;
      orr_frame_add (self, ORR_MESH_CYLINDER,
                     orr_instance_make (pose, post, stage->in.theme->wire, terminal->actor));
      if (stage->show_labels && stage->show_names)
        orr_frame_add_label (self,
                             orr_label_make (ORR_LABEL_CAPTION, terminal->name, pose, post, terminal->actor));
    }
}

static void
add_flights (const OrrStage *stage, GArray *flights, const OrrFlight *flight)
{
  const GArray *wires = orr_stage_get_port_wires (stage, flight->port);
  guint32 sender = stage->model_actors[orr_topology_get_port (stage->in.topology, flight->port)->model];

  for (guint i = 0; wires && i < wires->len; i++)
    g_array_append_vals (flights,
                         &(Flight){ g_array_index (wires, guint32, i), flight->row, flight->progress }, 1);
  if (!wires && sender != ORR_NONE && !orr_stage_get_actor (stage, sender)->hidden)
    g_array_append_vals (flights, &(Flight){ stage->wires->len + sender, flight->row, flight->progress }, 1);
}

/* Returns whether there may be more than it found. */
static gboolean
find_flights (const OrrFrame *self, GArray *flights)
{
  gboolean at_least;
  g_autoptr (GArray) messages = orr_flights_find (self->stage, self->playhead, &at_least);

  for (guint i = 0; i < messages->len; i++)
    add_flights (self->stage, flights, &g_array_index (messages, OrrFlight, i));
  return at_least;
}

/* By route, and the newest first, since its label matters most. */
static int
compare_flights (gconstpointer first, gconstpointer second)
{
  const Flight *a = first;
  const Flight *b = second;

  return a->route != b->route ? ORR_COMPARE (a->route, b->route) : ORR_COMPARE (b->row, a->row);
}

static char *
describe_message (const OrrTrace *trace, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  g_autoptr (GString) text = g_string_new (orr_trace_get_channel (trace, event.channel)->port);

  orr_value_append (g_string_append (text, ": "), orr_trace_decode (trace, event.code), ORR_VALUE_EXACT);
  return orr_text_dup_excerpt (orr_span (text->str), 36);
}

static void
add_token (OrrFrame *self, guint32 route, double progress, double size, const char *text)
{
  const OrrStage *stage = self->stage;
  OrrPose pose = ORR_POSE_IDENTITY;
  OrrLabel label;

  if (route < stage->wires->len)
    {
      OrrWire wire;

      if (!get_wire (self, route, &wire))
        return;
      pose.position = orr_wire_follow (&wire, orr_flight_ease (progress));
      orr_frame_add (self, ORR_MESH_SPHERE,
                     orr_instance_make (pose, make_cube (size), stage->in.theme->message, ORR_NONE));
    }
  else
    {
      const OrrActor *sender = orr_stage_get_actor (stage, route - stage->wires->len);
      OrrStance stance = orr_frame_get_stance (self, route - stage->wires->len);

      pose.position = orr_vec_add (orr_actor_get_top (sender), (OrrVec){ 0, 0, 0.5 + 0.6 * progress });
      if (!carry (self, route - stage->wires->len, &pose.position, 1))
        return;
      orr_frame_add_pulse (self, stance.pose, stance.body, stage->in.theme->message, progress);
    }
  label = orr_label_make (ORR_LABEL_MESSAGE, text, pose, make_cube (size), ORR_NONE);
  label.color = stage->in.theme->message;
  if (stage->show_labels && stage->show_names)
    orr_frame_add_label (self, label);
}

static void
add_route (OrrFrame *self, const Flight *flights, guint count, gboolean at_least)
{
  g_autofree char *total =
      count > ORR_MAX_SEPARATE_FLIGHTS ? orr_flights_describe_count (count, at_least) : NULL;

  if (total)
    add_token (self, flights[0].route, 0.5, TOKEN_SIZE * 1.4, total);
  for (guint i = 0; !total && i < count; i++)
    {
      g_autofree char *text = describe_message (self->stage->in.trace, flights[i].row);

      add_token (self, flights[i].route, flights[i].progress, TOKEN_SIZE, text);
    }
}

void
orr_frame_add_messages (OrrFrame *self)
{
  const OrrStage *stage = self->stage;
  g_autoptr (GArray) found = orr_array_new (sizeof (Flight), NULL);
  g_autofree gboolean *busy = g_new0 (gboolean, stage->wires->len);
  gboolean at_least = find_flights (self, found);
  const Flight *flights = (const Flight *) found->data;

  g_array_sort (found, compare_flights);
  for (guint start = 0, end = 0; start < found->len; start = end)
    {
      while (end < found->len && flights[end].route == flights[start].route)
        end++;
      add_route (self, flights + start, end - start, at_least);
      if (flights[start].route < stage->wires->len)
        busy[flights[start].route] = TRUE;
    }
  if (!stage->show_wires)
    return;
  add_terminals (self);
  for (guint i = 0; i < stage->wires->len; i++)
    {
      OrrWire wire;

      if (get_wire (self, i, &wire))
        add_wire (self, &wire, busy[i] ? stage->in.theme->message : stage->in.theme->wire,
                  busy[i] ? WIRE_WIDTH * 1.4 : WIRE_WIDTH);
    }
}
