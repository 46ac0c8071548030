#include "project/orr-history.h"

#include "project/orr-archive.h"
#include "project/orr-pilot.h"
#include "project/orr-project-private.h"
#include "project/orr-project-run.h"
#include "project/orr-scribe.h"
#include "sim/orr-inputs.h"
#include "world/orr-changelog.h"
#include "world/orr-replica-past.h"

/* Live motion is shown this far behind the world's clock, so that each segment is there before its time. The
 * delay grows when readings are late, and shrinks by a share of the time that passes. */
#define LEAST_DELAY (80 * ORR_MILLISECOND)
#define RECOVERY 50

/* In the past, the end of the trace keeps up with the present in steps. */
#define END_STEP (500 * ORR_MILLISECOND)

/* The next era is fetched when the playhead is this near to it. */
#define LOOKAHEAD (3 * ORR_SECOND)

struct _OrrHistory
{
  OrrProject *project;
  OrrReplica *replica;
  OrrArchive *archive;
  OrrEra *era; /* that is shown */
  OrrScribe *scribe;
  OrrTime beginning; /* that the scribe was given */
  OrrReplay *blank;  /* what is played while there are no readings */

  gboolean is_live, is_moving, is_fetching, is_due, has_looked_back;
  guint told; /* a bit for each thing that ORR_HISTORY_TURNED is about */
  guint64 n_edits;
  OrrTime written; /* how far the scribe has got */
  OrrTime goal;
  OrrPlayhead placed; /* any other playhead has been sought */
  OrrTime now, edge;  /* the world's clock, and what is live */
  OrrTime delay;

  void (*wake) (gpointer data);
  gpointer wake_data;
};

static void
wake (gpointer data)
{
  OrrHistory *self = data;

  self->is_due = TRUE;
  if (self->wake)
    self->wake (self->wake_data);
}

static void
on_revision (const OrrRevision *revision, const OrrFact *changes, gpointer data)
{
  OrrHistory *self = data;

  self->now = MAX (self->now, revision->time);
  for (guint i = 0; i < revision->count; i++)
    self->n_edits += orr_fact_is_edit (&changes[i]);
  wake (self);
}

static void
on_reloaded (gpointer data)
{
  OrrHistory *self = data;

  self->has_looked_back = FALSE;
  wake (self);
}

static void
on_change (const OrrChange *change, gpointer data)
{
  OrrHistory *self = data;

  if (self->scribe && orr_scribe_get_playbill (self->scribe))
    orr_playbill_follow (orr_scribe_get_playbill (self->scribe), change);
  wake (self);
}

OrrHistory *
orr_history_new (OrrProject *project)
{
  static const OrrReplicaListener listener = { .revision = on_revision,
                                               .reloaded = on_reloaded,
                                               .changed = wake };
  OrrHistory *self = g_new (OrrHistory, 1);

  *self = (OrrHistory){ project,
                        project->replica,
                        orr_archive_new (project->replica),
                        .blank = orr_replay_ref (project->replay),
                        .is_live = TRUE,
                        .placed = project->playhead,
                        .delay = LEAST_DELAY };
  orr_replica_listen (self->replica, &listener, self);
  orr_document_listen (project->document, on_change, self);
  orr_history_advance (self);
  return self;
}

void
orr_history_free (OrrHistory *self)
{
  orr_document_unlisten (self->project->document, self);
  orr_replica_unlisten (self->replica, self);
  orr_replica_set_past (self->replica, NULL);
  g_clear_pointer (&self->scribe, orr_scribe_free);
  orr_archive_free (self->archive);
  orr_replay_unref (self->blank);
  g_free (self);
}

OrrHistory *
orr_project_get_history (const OrrProject *self)
{
  return self->history;
}

static gboolean
is_online (const OrrHistory *self)
{
  return orr_replica_get_state (self->replica, NULL) == ORR_REPLICA_ONLINE;
}

static gboolean
is_running (const OrrHistory *self)
{
  const OrrPresence *presence = orr_replica_get_presence (self->replica);

  return presence && presence->is_running && is_online (self);
}

static void
follow_clock (OrrHistory *self)
{
  OrrTime now = MAX (self->now, orr_replica_get_time (self->replica));

  self->delay = MAX (LEAST_DELAY, self->delay - (now - self->now) / RECOVERY);
  self->now = now;
  self->edge = MAX (self->edge, is_running (self) ? now - self->delay : now);
}

static gboolean
was_sought (const OrrHistory *self)
{
  return orr_playhead_compare (self->project->playhead, self->placed) != 0;
}

/* The playhead is on its way to @time. */
static void
look_ahead (OrrHistory *self, OrrTime time)
{
  if (time > self->goal && self->era->until - time < LOOKAHEAD)
    time = self->era->until + 1;
  else if (time < self->goal && time - self->era->from < LOOKAHEAD)
    time = MAX (self->era->from - 1, self->beginning);
  if (!orr_archive_find (self->archive, time, time))
    orr_archive_ask (self->archive, time);
}

static void
take_seek (OrrHistory *self)
{
  const OrrTrace *trace = self->project->replay->trace;
  OrrPlayhead playhead = self->project->playhead;
  if (!self->is_live && orr_era_holds (self->era, playhead.time) && is_online (self))
    look_ahead (self, playhead.time);
  self->goal = playhead.time;
  self->is_live = playhead.time >= trace->end && playhead.row == trace->n_rows;
}

/* NULL if it has yet to be fetched. */
static OrrEra *
choose_era (OrrHistory *self)
{
  OrrEra *open = orr_archive_get_open (self->archive), *era;

  self->goal = self->is_live ? self->edge
                             : MIN (MAX (self->goal, orr_archive_get_beginning (self->archive)), self->edge);
  if (self->is_live && self->edge >= open->from)
    return open;
  if (self->era && orr_era_holds (self->era, self->goal))
    return self->era;
  era = orr_archive_find (self->archive, self->goal, self->goal);
  if (era || !self->is_live)
    return era;
  self->goal = self->edge = open->from;
  return open;
}

static void
show_document (OrrHistory *self, OrrEra *era)
{
  gboolean was_past = orr_replica_shows_past (self->replica);

  if (!self->is_live)
    orr_era_seek (era, self->goal, was_past && era == self->era ? self->replica : NULL);
  orr_replica_set_past (self->replica, self->is_live ? NULL : era->overlay);
  if (was_past || !self->is_live)
    orr_replica_show (self->replica);
}

/* Returns whether the stage must be made again. */
static gboolean
update_scribe (OrrHistory *self, OrrEra *era)
{
  OrrPlaybill *playbill = self->scribe && era == self->era ? orr_scribe_get_playbill (self->scribe) : NULL;
  OrrPlaybillNews news = playbill ? orr_playbill_update (playbill) : ORR_PLAYBILL_SAME;
  OrrTime beginning = orr_archive_get_beginning (self->archive);

  if (self->scribe && era == self->era && beginning == self->beginning && news != ORR_PLAYBILL_SPOILT)
    return news == ORR_PLAYBILL_LONGER;
  g_clear_pointer (&self->scribe, orr_scribe_free);
  orr_archive_keep (self->archive, self->era = era);
  self->scribe = orr_scribe_new (self->project->document, era, self->beginning = beginning);
  return TRUE;
}

/* A world in which nothing runs is shown as a document is, so that a change of its tree costs as little.
 * Nothing is worked out from the length of a trace without rows, which can therefore change in place. */
static guint
play_blank (OrrHistory *self)
{
  OrrTrace *trace = self->blank->trace;
  guint news = trace->start != self->beginning || trace->end != self->now ? ORR_RUN_GREW : 0;

  trace->start = self->beginning;
  trace->end = self->now;
  if (self->project->replay == self->blank)
    return news;
  orr_project_play_replay (self->project, self->blank);
  return ORR_RUN_REPLACED;
}

static guint
play_snapshot (OrrHistory *self, gboolean is_recast)
{
  g_autoptr (OrrTrace) trace = orr_scribe_snapshot (self->scribe, self->now);
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  g_autoptr (OrrReplay) replay = orr_replay_new_for_run (trace, inputs);
  gboolean extends = !is_recast && orr_trace_extends (trace, self->project->replay->trace);

  if (!extends)
    orr_project_drop_derived (self->project);
  orr_project_play_replay (self->project, replay);
  return extends ? ORR_RUN_GREW : ORR_RUN_REPLACED;
}

static guint
show_trace (OrrHistory *self, OrrEra *era)
{
  const OrrTrace *trace = self->project->replay->trace;
  gboolean is_recast = update_scribe (self, era);
  gboolean is_behind = self->now - trace->end > (is_running (self) ? END_STEP : 0);
  OrrTime lateness;

  if (!is_recast && !is_behind && !self->is_live && self->goal <= self->written)
    return 0;
  lateness = orr_scribe_write (self->scribe, self->written = MIN (self->edge, era->until));
  is_behind |= self->goal > trace->end;
  if (self->is_live && !is_recast)
    self->delay = MIN (self->delay + lateness, ORR_READING_SLACK);
  if (!orr_scribe_get_playbill (self->scribe))
    return play_blank (self);
  return is_recast || is_behind || !trace->run || orr_scribe_count_rows (self->scribe) != trace->n_rows
             ? play_snapshot (self, is_recast)
             : 0;
}

/* So that the timeline shows what led up to the present. */
static void
look_back (OrrHistory *self)
{
  if (self->has_looked_back || !is_online (self))
    return;
  self->has_looked_back = TRUE;
  orr_archive_ask (self->archive, self->now);
}

static gboolean
has_turned (OrrHistory *self)
{
  const gboolean flags[] = { self->is_live, self->is_moving, self->is_fetching,
                             orr_history_get_error (self) != NULL, orr_replica_shows_past (self->replica) };
  guint before = self->told;

  self->told = 0;
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    self->told |= flags[i] ? 1u << i : 0;
  return self->told != before;
}

/* Whether advancing would leave the document and the stage as they are, which a drag relies on. */
static gboolean
only_grows (const OrrHistory *self)
{
  const OrrPlaybill *playbill = self->scribe ? orr_scribe_get_playbill (self->scribe) : NULL;

  return self->is_live && !was_sought (self) && !orr_replica_shows_past (self->replica) &&
         self->era == orr_archive_get_open (self->archive) && self->project->replay->trace->run && playbill &&
         orr_playbill_is_current (playbill);
}

guint
orr_history_advance (OrrHistory *self)
{
  OrrProject *project = self->project;
  OrrPlayhead sought = project->playhead;
  guint news = 0;
  OrrEra *era;

  if (!orr_document_is_editing (project->document))
    orr_archive_update (self->archive);
  else if (!only_grows (self))
    return 0;
  follow_clock (self);
  if (was_sought (self))
    take_seek (self);
  era = choose_era (self);
  self->is_fetching = !era;
  if (era)
    {
      show_document (self, era);
      news = show_trace (self, era);
      self->placed = self->is_live || sought.time != self->goal || (news & ORR_RUN_REPLACED)
                         ? orr_trace_locate_time (project->replay->trace, self->goal)
                         : sought;
    }
  else
    orr_archive_ask (self->archive, self->goal);
  look_back (self);
  project->playhead = self->placed;
  self->is_due = FALSE;
  self->is_moving = self->is_live && is_running (self);
  if (has_turned (self))
    news |= ORR_HISTORY_TURNED;
  return orr_playhead_compare (sought, self->placed) != 0 ? news | ORR_PILOT_MOVED : news;
}

gboolean
orr_history_is_busy (const OrrHistory *self)
{
  return self->is_due || self->is_fetching || orr_archive_is_busy (self->archive) ||
         orr_history_is_moving (self) || was_sought (self);
}

gboolean
orr_history_is_moving (const OrrHistory *self)
{
  return self->is_moving;
}

void
orr_history_set_waker (OrrHistory *self, void (*func) (gpointer data), gpointer data)
{
  self->wake = func;
  self->wake_data = data;
}

gboolean
orr_history_is_live (const OrrHistory *self)
{
  return self->is_live;
}

void
orr_history_go_live (OrrHistory *self)
{
  self->placed = self->project->playhead;
  self->is_live = TRUE;
  wake (self);
}

void
orr_history_hold (OrrHistory *self)
{
  if (was_sought (self))
    take_seek (self);
  self->goal = self->project->playhead.time;
  self->is_live = FALSE;
  wake (self);
}

OrrTime
orr_project_get_sought_time (const OrrProject *self)
{
  const OrrHistory *history = self->history;

  return history && history->is_fetching && !was_sought (history) ? history->goal : self->playhead.time;
}

gboolean
orr_history_is_fetching (const OrrHistory *self)
{
  return self->is_fetching;
}

const GError *
orr_history_get_error (const OrrHistory *self)
{
  return self->is_fetching ? orr_archive_get_error (self->archive) : NULL;
}

void
orr_history_limit_step (OrrHistory *self, OrrTime from)
{
  OrrTime time = self->project->playhead.time;
  OrrTime limit = orr_era_find_stop (self->era, from, time > from ? 1 : -1);

  if (orr_era_holds (self->era, from) && (time > from ? limit < time : time < from && limit > time))
    orr_player_seek (self->project, limit);
}

guint64
orr_history_count_edits (const OrrHistory *self)
{
  return self->n_edits;
}

const OrrEra *
orr_history_get_era (const OrrHistory *self)
{
  return self->era;
}

gboolean
orr_history_visit (OrrHistory *self, OrrTime from, OrrTime until, OrrJob *job, GError **error)
{
  OrrEra *era;

  follow_clock (self);
  orr_history_go_live (self);
  if (from < self->edge)
    {
      until = CLAMP (until, from, self->edge);
      if (!(era = orr_archive_find (self->archive, from, until)) &&
          !(era = orr_archive_fetch (self->archive, from, until, job, error)))
        return FALSE;
      self->is_live = FALSE;
      self->goal = MAX (from, era->from);
      show_document (self, era);
      show_trace (self, era);
      self->placed = self->project->playhead =
          orr_trace_locate_time (self->project->replay->trace, self->goal);
    }
  orr_history_advance (self);
  return TRUE;
}
