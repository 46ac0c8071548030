#include "base/orr-array.h"
#include "base/orr-text.h"
#include "scene/orr-flights.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-stance.h"

#define WIRE_WIDTH 0.045
#define TOKEN_SIZE 0.3

/* A message on one item: a wire, or an actor that it has no coupling from. */
typedef struct
{
  OrrDrawnKind kind;
  guint32 item;
  guint32 older; /* on the same item, counting from 1; or 0 */
  OrrRow row;
  double progress; /* 0 while it waits its turn */
} Flight;

struct _OrrTraffic
{
  guint64 version; /* of the frame */
  GArray *flights;
  GArray *newest[ORR_N_DRAWN_KINDS]; /* guint32: for each item, its flight, counting from 1; or 0 */
  gboolean at_least;                 /* there may be more than were looked for */
};

OrrTraffic *
orr_traffic_new (void)
{
  OrrTraffic *self = g_new0 (OrrTraffic, 1);

  self->flights = orr_array_new (sizeof (Flight), NULL);
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    self->newest[kind] = g_array_new (FALSE, TRUE, sizeof (guint32));
  return self;
}

void
orr_traffic_free (OrrTraffic *self)
{
  g_array_unref (self->flights);
  for (OrrDrawnKind kind = 0; kind < ORR_N_DRAWN_KINDS; kind++)
    g_array_unref (self->newest[kind]);
  g_free (self);
}

static void
add_flight (OrrTraffic *self, OrrDrawnKind kind, guint32 item, const OrrFlight *message)
{
  GArray *newest = self->newest[kind];
  guint32 *latest =
      &g_array_index (item < newest->len ? newest : g_array_set_size (newest, item + 1), guint32, item);

  *latest = g_array_append_vals (self->flights,
                                 &(Flight){ kind, item, *latest, message->row, message->progress }, 1)
                ->len;
}

static void
add_flights (OrrTraffic *self, const OrrStage *stage, const OrrFlight *message)
{
  const GArray *wires = orr_stage_get_port_wires (stage, message->port);
  guint32 sender = stage->model_actors[orr_topology_get_port (stage->in.topology, message->port)->model];

  for (guint i = 0; wires && i < wires->len; i++)
    add_flight (self, ORR_DRAWN_CABLE, stage->terminals->len + g_array_index (wires, guint32, i), message);
  if (!wires && sender != ORR_NONE)
    add_flight (self, ORR_DRAWN_ACTOR, sender, message);
}

static void
find_flights (OrrTraffic *self, const OrrFrame *frame)
{
  g_autoptr (GArray) messages = orr_flights_find (frame->stage, frame->playhead, &self->at_least);

  for (guint i = 0; i < self->flights->len; i++)
    {
      const Flight *flight = &g_array_index (self->flights, Flight, i);

      g_array_index (self->newest[flight->kind], guint32, flight->item) = 0;
    }
  g_array_set_size (self->flights, 0);
  for (guint i = 0; i < messages->len; i++)
    add_flights (self, frame->stage, &g_array_index (messages, OrrFlight, i));
  self->version = frame->version;
}

/* NULL for 0. */
static const Flight *
get_flight (const OrrFrame *self, guint32 number)
{
  return number > 0 ? &g_array_index (self->traffic->flights, Flight, number - 1) : NULL;
}

/* The newest comes first, since its label matters most. */
static const Flight *
find_newest (const OrrFrame *self, OrrDrawnKind kind, guint32 item)
{
  const GArray *newest = self->traffic->newest[kind];

  if (self->traffic->version != self->version)
    find_flights (self->traffic, self);
  return item < newest->len ? get_flight (self, g_array_index (newest, guint32, item)) : NULL;
}

gboolean
orr_frame_has_flights (const OrrFrame *self, OrrDrawnKind kind, guint32 index)
{
  return find_newest (self, kind, index) != NULL;
}

guint
orr_stage_count_cables (const OrrStage *self)
{
  return self->show_wires || self->travel > 0 ? self->terminals->len + self->wires->len : 0;
}

OrrWire
orr_stage_get_cable (const OrrStage *self, guint32 cable)
{
  const OrrTerminal *terminal;

  if (cable >= self->terminals->len)
    return g_array_index (self->wires, OrrWire, cable - self->terminals->len);
  terminal = &g_array_index (self->terminals, OrrTerminal, cable);
  return (OrrWire){ terminal->actor,
                    terminal->actor,
                    { terminal->position, terminal->position, terminal->position, terminal->position } };
}

gboolean
orr_stage_carries_cable (const OrrStage *self, guint32 cable)
{
  OrrWire wire = orr_stage_get_cable (self, cable);

  return orr_stage_get_actor (self, wire.from)->is_carried || orr_stage_get_actor (self, wire.to)->is_carried;
}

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
add_terminal (OrrFrame *self, const OrrTerminal *terminal, OrrVec position)
{
  const OrrStage *stage = self->stage;
  OrrPose pose = { position, orr_frame_get_pose (self, terminal->actor).rotation };
  OrrBox post = { { -0.17, -0.17, -ORR_PLATFORM_HEIGHT }, { 0.17, 0.17, 0.14 } };

  orr_frame_add (self, ORR_MESH_CYLINDER,
                 orr_instance_make (pose, post, stage->in.theme->wire, terminal->actor));
  if (stage->show_labels && stage->show_names)
    orr_frame_add_label (self,
                         orr_label_make (ORR_LABEL_CAPTION, terminal->name, pose, post, terminal->actor));
}

static char *
describe_message (const OrrTrace *trace, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  g_autoptr (GString) text = g_string_new (orr_trace_get_channel (trace, event.channel)->port);

  orr_value_append (g_string_append (text, ": "), orr_trace_decode (trace, event.code), ORR_VALUE_EXACT);
  return orr_text_dup_excerpt (orr_span (text->str), 36);
}

/* It is on @wire, or for NULL over the actor @sender. */
static void
add_token (OrrFrame *self, const OrrWire *wire, guint32 sender, double progress, double size,
           const char *text)
{
  const OrrStage *stage = self->stage;
  OrrPose pose = ORR_POSE_IDENTITY;
  OrrLabel label;

  if (wire)
    {
      pose.position = orr_wire_follow (wire, orr_flight_ease (progress));
      orr_frame_add (self, ORR_MESH_SPHERE,
                     orr_instance_make (pose, make_cube (size), stage->in.theme->message, ORR_NONE));
    }
  else
    {
      OrrStance stance = orr_frame_get_stance (self, sender);

      pose.position = orr_vec_add (orr_actor_get_top (orr_stage_get_actor (stage, sender)),
                                   (OrrVec){ 0, 0, 0.5 + 0.6 * progress });
      carry (self, sender, &pose.position, 1);
      orr_frame_add_pulse (self, stance.pose, stance.body, stage->in.theme->message, progress);
    }
  label = orr_label_make (ORR_LABEL_MESSAGE, text, pose, make_cube (size), ORR_NONE);
  label.color = stage->in.theme->message;
  if (stage->show_labels && stage->show_names)
    orr_frame_add_label (self, label);
}

static void
add_tokens (OrrFrame *self, const OrrWire *wire, const Flight *newest)
{
  g_autofree char *total = NULL;
  guint count = 0;

  for (const Flight *flight = newest; flight; flight = get_flight (self, flight->older))
    count++;
  if (count > ORR_MAX_SEPARATE_FLIGHTS)
    {
      total = orr_flights_describe_count (count, self->traffic->at_least);
      add_token (self, wire, newest->item, 0.5, TOKEN_SIZE * 1.4, total);
    }
  for (const Flight *flight = newest; flight && !total; flight = get_flight (self, flight->older))
    {
      g_autofree char *text = describe_message (self->stage->in.trace, flight->row);

      add_token (self, wire, flight->item, flight->progress, TOKEN_SIZE, text);
    }
}

void
orr_frame_add_sendings (OrrFrame *self, guint32 actor)
{
  add_tokens (self, NULL, find_newest (self, ORR_DRAWN_ACTOR, actor));
}

OrrTenure
orr_frame_add_cable (OrrFrame *self, guint32 cable)
{
  const OrrStage *stage = self->stage;
  const Flight *newest = find_newest (self, ORR_DRAWN_CABLE, cable);
  OrrWire wire = orr_stage_get_cable (stage, cable);

  if (!carry (self, wire.from, wire.points, 2) || !carry (self, wire.to, wire.points + 2, 2))
    return ORR_LASTS_FOR_VERSION;
  add_tokens (self, &wire, newest);
  if (stage->show_wires && cable < stage->terminals->len)
    add_terminal (self, &g_array_index (stage->terminals, OrrTerminal, cable), wire.points[0]);
  else if (stage->show_wires)
    add_wire (self, &wire, newest ? stage->in.theme->message : stage->in.theme->wire,
              newest ? WIRE_WIDTH * 1.4 : WIRE_WIDTH);
  return orr_stage_carries_cable (stage, cable) ? ORR_LASTS_FOR_VERSION : ORR_LASTS_FOR_STATE;
}
