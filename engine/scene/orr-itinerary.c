#include "base/orr-array.h"
#include "scene/orr-itinerary-private.h"
#include "scene/orr-leeway.h"
#include "scene/orr-stance.h"

typedef struct
{
  OrrRow row;
  guint32 count; /* of the models with a shape that exist after it, among those that were made */
} Tally;

OrrItinerary *
orr_itinerary_new (const OrrStage *stage)
{
  OrrItinerary *self = g_new0 (OrrItinerary, 1);

  self->stage = stage;
  self->horizon = -1;
  self->roles = g_array_new (FALSE, TRUE, sizeof (guint32));
  self->trails = orr_array_new (sizeof (OrrTrail), NULL);
  self->open = orr_array_new (sizeof (guint32), NULL);
  self->pending = orr_array_new (sizeof (guint32), NULL);
  self->travellers = orr_array_new (sizeof (OrrTraveller), NULL);
  self->tickets = orr_array_new (sizeof (guint32), NULL);
  self->census = orr_array_new (sizeof (Tally), NULL);
  self->grown = orr_array_new (sizeof (guint32), NULL);
  self->world = orr_berth_new ();
  return self;
}

void
orr_itinerary_free (OrrItinerary *self)
{
  for (guint32 i = 0; i < self->travellers->len; i++)
    orr_berth_free (orr_itinerary_get (self, i)->berth);
  orr_berth_free (self->world);
  g_array_unref (self->roles);
  g_array_unref (self->trails);
  g_array_unref (self->open);
  g_array_unref (self->pending);
  g_array_unref (self->travellers);
  g_array_unref (self->tickets);
  g_array_unref (self->census);
  g_array_unref (self->grown);
  g_free (self);
}

static guint32
get_channel_actor (const OrrItinerary *self, guint32 channel)
{
  return self->stage->model_actors[orr_trace_get_channel (self->stage->in.trace, channel)->model];
}

static guint32
find_role (OrrItinerary *self, guint32 channel)
{
  OrrEventKind kind = orr_trace_get_channel (self->stage->in.trace, channel)->kind;
  guint32 index = kind >= ORR_EVENT_VARIABLE ? get_channel_actor (self, channel) : ORR_NONE;
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (self->stage, index) : NULL;
  OrrTrail trail = { ORR_BOX_EMPTY, ORR_TRAIL_ENDED, ORR_CODE_NONE, index };

  if (!actor || kind == ORR_EVENT_LIFE)
    return actor ? ORR_USE_LIFE : ORR_USE_NONE;
  trail.is_position = channel == actor->position;
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    trail.is_joint |= channel == orr_actor_get_joint (actor, i)->channel;
  if (!trail.is_position && !trail.is_joint && channel != actor->rotation)
    return ORR_USE_NONE;
  return g_array_append_val (self->trails, trail)->len - 1 + ORR_USE_FIRST_TRAIL;
}

static void catch_up_within (OrrItinerary *self, guint32 actor, guint32 top);

typedef struct
{
  OrrItinerary *itinerary;
  guint32 top;
} Descent;

static void
catch_up_guest (guint32 actor, gpointer data)
{
  const Descent *descent = data;

  if (actor != descent->top)
    catch_up_within (descent->itinerary, actor, descent->top);
}

/* What has happened to @index and to all that it carries is put down to its host, before it leaves that. */
static void
catch_up_within (OrrItinerary *self, guint32 index, guint32 top)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrBerth *berth = orr_itinerary_get (self, index)->berth;

  orr_itinerary_catch_up (self, orr_itinerary_get_trail (self, actor->position), self->now);
  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    orr_itinerary_catch_up (self, orr_itinerary_get_trail (self, orr_actor_get_joint (actor, i)->channel),
                            self->now);
  for (guint32 part = ORR_NONE; (part = orr_stage_find_part (self->stage, index, part)) != ORR_NONE;)
    if (orr_itinerary_get (self, part)->host == ORR_NONE && part != top)
      catch_up_within (self, part, top);
  if (berth)
    orr_berth_visit (berth, self->n_rows, catch_up_guest, &(Descent){ self, top });
}

static void
put_off (OrrItinerary *self, guint32 actor)
{
  if (!orr_itinerary_get (self, actor)->is_pending)
    g_array_append_val (self->pending, actor);
  orr_itinerary_get (self, actor)->is_pending = TRUE;
}

static void
end_instant (OrrItinerary *self)
{
  for (guint i = 0; i < self->pending->len; i++)
    {
      guint32 actor = g_array_index (self->pending, guint32, i);
      OrrTrail *trail = orr_itinerary_get_trail (self, orr_stage_get_actor (self->stage, actor)->position);

      orr_itinerary_get (self, actor)->is_pending = FALSE;
      if (trail)
        {
          trail->covered = self->now;
          orr_itinerary_cover (self, trail, self->now);
        }
      else if (orr_itinerary_get (self, actor)->host != ORR_NONE)
        orr_itinerary_settle (self, actor, ORR_BOX_EMPTY);
    }
  g_array_set_size (self->pending, 0);
}

static void
read_motion (OrrItinerary *self, OrrTrail *trail, OrrCode code)
{
  orr_itinerary_catch_up (self, trail, self->now);
  trail->code = code;
  trail->covered = self->now;
  if (trail->is_position && orr_stage_get_actor (self->stage, trail->actor)->has_lives)
    put_off (self, trail->actor);
  else
    orr_itinerary_cover (self, trail, self->now);
}

static OrrBerth *
open_berth (OrrItinerary *self, guint32 host)
{
  OrrBerth **berth = host != ORR_WORLD ? &orr_itinerary_get (self, host)->berth : &self->world;

  if (!*berth)
    *berth = orr_berth_new ();
  return *berth;
}

static void
admit (OrrItinerary *self, guint32 host, guint32 guest)
{
  OrrBerth *berth = open_berth (self, host);
  gboolean was_busy = berth->is_busy;

  orr_berth_admit (berth, guest, self->n_rows, (guint32 *) self->tickets->data);
  if (berth->is_busy != was_busy && host != ORR_WORLD)
    orr_itinerary_note (self, host, ORR_GROWTH_BERTH);
}

/* @change is 1 when @root is made, and -1 when it goes. */
static void
tally (OrrItinerary *self, guint32 root, int change)
{
  const OrrStage *stage = self->stage;
  Tally tally = { self->n_rows, orr_itinerary_count_made (self, G_MAXUINT32) };

  for (guint32 i = root; i < stage->actors->len && orr_roster_get (stage->roster, i)->made == root; i++)
    tally.count += (guint32) (change * orr_actor_has_shape (orr_stage_get_actor (stage, i)));
  g_array_append_val (self->census, tally);
}

static void
read_life (OrrItinerary *self, guint32 index, OrrCode code)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrTraveller *traveller = orr_itinerary_get (self, index);
  guint32 parent = orr_run_decode_life (self->stage->in.trace, code).parent;
  guint32 host =
      parent != ORR_NONE ? MIN (orr_stage_find_carrier (self->stage, actor, parent), ORR_WORLD) : ORR_NONE;
  gboolean is_root = orr_roster_get (self->stage->roster, index)->made == index;
  OrrTrail *trail = orr_itinerary_get_trail (self, actor->position);

  if (self->open->len > 0)
    catch_up_within (self, index, index);
  if (is_root && (host == ORR_NONE) != (traveller->host == ORR_NONE))
    tally (self, index, host != ORR_NONE ? 1 : -1);
  if (is_root && host == ORR_NONE && trail)
    trail->code = ORR_CODE_NONE;
  if (traveller->host != ORR_NONE)
    orr_berth_dismiss (open_berth (self, traveller->host), index, self->n_rows,
                       (guint32 *) self->tickets->data);
  if (host != ORR_NONE)
    admit (self, host, index);
  traveller->host = host;
  put_off (self, index);
}

static void
read_row (OrrItinerary *self)
{
  const OrrTrace *trace = self->stage->in.trace;
  OrrEvent event = orr_trace_get_event (trace, self->n_rows);
  guint32 *role = &g_array_index (self->roles, guint32, event.channel);

  if (*role == ORR_USE_UNKNOWN)
    *role = find_role (self, event.channel);
  if (*role == ORR_USE_LIFE)
    read_life (self, get_channel_actor (self, event.channel), event.code);
  else if (*role != ORR_USE_NONE)
    read_motion (self, orr_itinerary_get_trail (self, event.channel), event.code);
}

static void
read_chunk (OrrItinerary *self)
{
  const OrrChunk *chunk = orr_trace_get_chunk (self->stage->in.trace, self->n_rows / ORR_CHUNK_ROWS);
  OrrRow first = self->n_rows - self->n_rows % ORR_CHUNK_ROWS;

  for (guint instant = orr_chunk_find_row (chunk, self->n_rows - first); instant < chunk->n_instants;
       instant++)
    {
      OrrTime time = orr_chunk_get_time (chunk, instant);

      if (time != self->now && self->pending->len > 0)
        end_instant (self);
      self->now = time;
      for (OrrRow end = first + orr_chunk_get_start (chunk, instant + 1); self->n_rows < end; self->n_rows++)
        read_row (self);
    }
}

static void
make_room (OrrItinerary *self)
{
  guint n_actors = self->stage->actors->len;
  guint n_known = self->travellers->len;

  g_array_set_size (self->roles, self->stage->in.trace->channels->len);
  g_array_set_size (self->tickets, n_actors);
  g_array_set_size (self->travellers, n_actors);
  for (guint32 i = n_known; i < n_actors; i++)
    *orr_itinerary_get (self, i) = (OrrTraveller){ ORR_NONE };
}

void
orr_itinerary_read (OrrItinerary *self, OrrTime until, OrrGrowthFunc func, gpointer data)
{
  make_room (self);
  while (self->n_rows < self->stage->in.trace->n_rows)
    read_chunk (self);
  end_instant (self);
  orr_itinerary_look_ahead (self, MAX (until, self->stage->in.trace->end));
  for (guint i = 0; i < self->grown->len; i++)
    {
      guint32 actor = g_array_index (self->grown, guint32, i);

      func (actor, orr_itinerary_get (self, actor)->growth, data);
      orr_itinerary_get (self, actor)->growth = 0;
    }
  g_array_set_size (self->grown, 0);
}

gboolean
orr_itinerary_is_upset_by (const OrrItinerary *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);

  for (guint i = 0; i < orr_actor_count_joints (actor); i++)
    if (orr_itinerary_get_role (self, orr_actor_get_joint (actor, i)->channel) == ORR_USE_NONE)
      return TRUE;
  return index < self->travellers->len && orr_itinerary_get (self, index)->reach > 0 &&
         orr_itinerary_get (self, index)->signature != orr_itinerary_sign (self->stage, index);
}

OrrBox
orr_itinerary_get_range (const OrrItinerary *self, guint32 channel)
{
  const OrrTrail *trail = orr_itinerary_get_trail (self, channel);

  return trail ? trail->range : ORR_BOX_EMPTY;
}

const OrrBerth *
orr_itinerary_get_berth (const OrrItinerary *self, guint32 host)
{
  return host != ORR_WORLD ? orr_itinerary_get (self, host)->berth : self->world;
}

guint32
orr_itinerary_find_placed (const OrrItinerary *self, guint32 channel)
{
  const OrrTrail *trail = orr_itinerary_get_trail (self, channel);

  if (trail)
    return trail->is_position ? trail->actor : ORR_NONE;
  return orr_itinerary_get_role (self, channel) == ORR_USE_LIFE ? get_channel_actor (self, channel)
                                                                : ORR_NONE;
}

void
orr_itinerary_visit_strays (const OrrItinerary *self, OrrRow n_rows, OrrGuestFunc func, gpointer data)
{
  const OrrTrace *trace = self->stage->in.trace;

  if (n_rows == trace->n_rows)
    return;
  for (OrrRow row = orr_trace_count_rows (trace, orr_trace_get_time (trace, n_rows) - 1); row < n_rows; row++)
    {
      guint32 actor = orr_itinerary_find_placed (self, orr_trace_get_row_channel (trace, row));

      if (actor != ORR_NONE && orr_stage_get_actor (self->stage, actor)->has_lives)
        func (actor, data);
    }
}

guint
orr_itinerary_count_made (const OrrItinerary *self, OrrRow n_rows)
{
  const Tally *tallies = (const Tally *) self->census->data;
  guint count = self->census->len;

  if (count > 0 && tallies[count - 1].row >= n_rows)
    ORR_PARTITION (count, self->census->len, tallies[count].row < n_rows);
  return count > 0 ? tallies[count - 1].count : 0;
}
