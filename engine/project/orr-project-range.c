#include "project/orr-project-range.h"

#include "project/orr-history.h"
#include "project/orr-project-private.h"
#include "project/orr-project-world.h"
#include "project/orr-scribe.h"
#include "sim/orr-inputs.h"
#include "world/orr-flattening.h"
#include "world/orr-replica-past.h"

gboolean
orr_project_plays_world (const OrrProject *self)
{
  return self->world != NULL;
}

gboolean
orr_project_lacks_moment (const OrrProject *self, OrrTime time)
{
  return self->world && time >= 0 && time != self->playhead.time;
}

void
orr_project_stop_playing_world (OrrProject *self)
{
  g_autoptr (OrrReplay) nothing = NULL;

  if (!self->world)
    return;
  orr_project_drop_history (self);
  nothing = orr_replay_load (&(OrrReplayRequest){ .source = ORR_SOURCE_NONE }, NULL, NULL, NULL, NULL);
  orr_project_play_replay (self, nothing);
}

OrrProject *
orr_project_open_range (const OrrProject *self, OrrTime from, OrrTime until, OrrJob *job, GError **error)
{
  g_autoptr (OrrProject) client = orr_project_open_world (&(OrrReplicaOptions){ self->world }, job, error);

  if (!client || !orr_history_visit (client->history, from, until, job, error))
    return NULL;
  orr_project_set_dark (client, self->dark);
  return g_steal_pointer (&client);
}

static void
play_readings (OrrProject *flat, const OrrEra *era, const OrrFacts *readings, OrrTime until)
{
  g_autoptr (OrrScribe) scribe = orr_scribe_new (flat->document, era, flat->replay->trace->start);
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  g_autoptr (OrrTrace) trace = NULL;
  g_autoptr (OrrReplay) replay = NULL;
  OrrTime from = flat->playhead.time;

  for (guint i = 0; i < readings->items->len; i++)
    orr_scribe_add (scribe, orr_facts_get (readings, i));
  orr_scribe_write (scribe, until);
  if (!(trace = orr_scribe_snapshot (scribe, flat->replay->trace->end)))
    return;
  orr_project_play_replay (flat, replay = orr_replay_new_for_run (trace, inputs));
  flat->playhead = orr_trace_locate_time (trace, from);
}

OrrProject *
orr_project_flatten_range (OrrProject *self, OrrTime until, OrrLosses *losses)
{
  const OrrEra *era = orr_history_get_era (self->history);
  g_autoptr (OrrFactMap) overlay = orr_fact_map_new ();
  g_autoptr (OrrFacts) readings = orr_facts_new ();
  OrrProject *flat;

  if (orr_history_is_live (self->history))
    return orr_project_copy (self);
  orr_era_flatten (era, self->playhead.time, until, overlay, readings, losses);
  orr_replica_set_past (self->replica, overlay);
  orr_replica_show (self->replica);
  flat = orr_project_copy (self);
  play_readings (flat, era, readings, until);
  orr_replica_set_past (self->replica, era->overlay);
  orr_replica_show (self->replica);
  return flat;
}
