#include "orr-rivalry.h"

#include "model/orr-bearing.h"
#include "project/orr-fork.h"
#include "project/orr-pilot.h"
#include "trace/orr-run.h"

#include <glib/gi18n.h>

#define MAX_DISPARITIES 50
#define PAUSE_MS 150 /* gathers edits, and spaces out comparisons while something grows */

/* One piece of comparing, on a thread. */
typedef struct
{
  OrrReplay *replays[2];
  OrrJob job;
  gboolean is_offer; /* of a log that was read again, with the one before */
  OrrTime from, at;  /* -1 for what is not asked */
  OrrDivergence divergence;
  OrrDisparities *disparities;
} Inquiry;

struct _OrrRivalry
{
  GObject parent_instance;
  OrrSession *session; /* which owns it */
  OrrSession *other;
  char *names[2];
  gboolean is_own_run[2];
  OrrReplay *last_log; /* the latest that the session played to its end */
  gboolean is_edited, is_outdated;
  OrrTime goal; /* that the other was last asked to run to */

  Inquiry *inquiry; /* under way, or NULL */
  guint source;
  OrrReplay *compared[2]; /* what the rest is about */
  OrrDivergence divergence;
  char *verdict; /* NULL until that is known */
  gboolean wants_disparities;
  OrrDisparities *disparities;
  OrrTime disparities_time;
};

G_DEFINE_FINAL_TYPE (OrrRivalry, orr_rivalry, G_TYPE_OBJECT)

static void schedule (OrrRivalry *self);

static OrrProject *
get_project (OrrRivalry *self, guint side)
{
  return orr_session_get_project (side ? self->other : self->session);
}

static OrrReplay *
get_replay (OrrRivalry *self, guint side)
{
  return (OrrReplay *) orr_project_get_replay (get_project (self, side));
}

static void
announce (OrrRivalry *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
inquiry_free (gpointer data)
{
  Inquiry *self = data;

  orr_replay_unref (self->replays[0]);
  orr_replay_unref (self->replays[1]);
  g_clear_pointer (&self->disparities, orr_disparities_free);
  g_free (self);
}

static void
inquire (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  Inquiry *self = data;
  const OrrTrace *a = self->replays[0]->trace, *b = self->replays[1]->trace;

  if (self->from >= 0)
    orr_compare_traces (a, b, self->from, &self->divergence, &self->job);
  if (self->at >= 0)
    self->disparities = orr_compare_at (a, b, self->at, MAX_DISPARITIES, &self->job);
  g_task_return_boolean (task, TRUE);
}

static void
forget_findings (OrrRivalry *self)
{
  if (self->inquiry)
    orr_job_cancel (&self->inquiry->job);
  self->inquiry = NULL;
  g_clear_pointer (&self->compared[0], orr_replay_unref);
  g_clear_pointer (&self->compared[1], orr_replay_unref);
  g_clear_pointer (&self->verdict, g_free);
  g_clear_pointer (&self->disparities, orr_disparities_free);
  self->divergence = (OrrDivergence){ 0 };
}

static char *
word_verdict (const Inquiry *inquiry)
{
  const OrrDivergence *first = &inquiry->divergence;
  g_autofree char *a =
      first->is_found ? orr_divergence_dup_deed (first, 0, inquiry->replays[0]->trace) : NULL;
  g_autofree char *b =
      first->is_found ? orr_divergence_dup_deed (first, 1, inquiry->replays[1]->trace) : NULL;

  return first->is_found
      ? g_strdup_printf (_("First difference at %s. A: %s. B: %s."), orr_time_format (first->time).text, a,
                            b)
      : g_strdup_printf (_("No difference up to %s."), orr_time_format (first->time).text);
}

/* A log that has only grown is the same run. */
static gboolean
is_worth_offering (const Inquiry *inquiry)
{
  return inquiry->divergence.is_found && (inquiry->divergence.rows[1] != ORR_NONE ||
                                          inquiry->divergence.time < inquiry->replays[1]->trace->end);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  OrrRivalry *self = data;
  Inquiry *inquiry = g_task_get_task_data (G_TASK (result));

  if (inquiry != self->inquiry)
    return;
  self->inquiry = NULL;
  if (inquiry->is_offer && (!is_worth_offering (inquiry) || get_replay (self, 0) != inquiry->replays[0]))
    {
      schedule (self);
      return;
    }
  if (inquiry->is_offer)
    orr_rivalry_begin (self, inquiry->replays[1], FALSE, _("The new log"), _("The log before"));
  for (guint i = 0; i < 2; i++)
    {
      g_clear_pointer (&self->compared[i], orr_replay_unref);
      self->compared[i] = orr_replay_ref (inquiry->replays[i]);
    }
  if (inquiry->from >= 0)
    {
      self->divergence = inquiry->divergence;
      g_free (self->verdict);
      self->verdict = word_verdict (inquiry);
    }
  g_clear_pointer (&self->disparities, orr_disparities_free);
  self->disparities = g_steal_pointer (&inquiry->disparities);
  self->disparities_time = inquiry->at;
  announce (self);
  schedule (self);
}

static void
start_inquiry (OrrRivalry *self, Inquiry inquiry, OrrReplay *other)
{
  g_autoptr (GTask) task = g_task_new (self->session, NULL, on_answered, self);

  if (self->inquiry)
    orr_job_cancel (&self->inquiry->job);
  inquiry.replays[0] = orr_replay_ref (get_replay (self, 0));
  inquiry.replays[1] = orr_replay_ref (other);
  self->inquiry = g_memdup2 (&inquiry, sizeof inquiry);
  g_task_set_task_data (task, self->inquiry, inquiry_free);
  g_task_run_in_thread (task, inquire);
}

/* The other keeps pace with the session's run, and shows the same time. */
static void
follow (OrrRivalry *self)
{
  OrrProject *other = get_project (self, 1);
  const OrrTrace *trace = orr_project_get_trace (other);
  OrrTime end = get_replay (self, 0)->trace->end;
  OrrPlayhead playhead =
      orr_trace_locate_time (trace, MIN (orr_project_get_playhead (get_project (self, 0)).time, trace->end));

  if (self->is_own_run[1] && end > self->goal &&
      (orr_project_is_run_stale (other) || (end > trace->end && trace->run->ending.kind == ORR_ENDING_NONE)))
    {
      orr_project_run_until (other, self->goal = end);
      orr_session_wake (self->other);
    }
  if (playhead.time == orr_project_get_playhead (other).time &&
      playhead.row == orr_project_get_playhead (other).row)
    return;
  orr_project_set_playhead (other, playhead);
  orr_session_changed (self->other, ORR_CHANGED_PLAYHEAD);
}

/* Gives the other a copy of the scene as it is now. */
static void
restage (OrrRivalry *self, OrrReplay *replay, gboolean is_stale)
{
  OrrProject *project = orr_project_copy (get_project (self, 0));

  orr_project_set_replay (project, replay);
  if (is_stale && self->is_own_run[1])
    orr_project_outdate_run (project);
  self->is_edited = self->is_outdated = FALSE;
  self->goal = -1;
  orr_session_set_project (self->other, project);
}

static gboolean
is_still_compared (OrrRivalry *self, guint side)
{
  const OrrReplay *now = get_replay (self, side), *then = self->compared[side];

  return now == then || (now->trace->run && then->trace->run && orr_trace_extends (now->trace, then->trace));
}

static gboolean
catch_up (gpointer data)
{
  OrrRivalry *self = data;
  OrrTime time = orr_project_get_playhead (get_project (self, 0)).time;
  gboolean is_new;
  Inquiry inquiry;

  self->source = 0;
  if (self->is_edited && !orr_document_is_editing (orr_session_get_document (self->session)))
    restage (self, get_replay (self, 1),
             self->is_outdated || orr_project_is_run_stale (get_project (self, 1)));
  if (self->inquiry)
    return G_SOURCE_REMOVE;
  if (self->verdict && (!is_still_compared (self, 0) || !is_still_compared (self, 1)))
    {
      forget_findings (self);
      announce (self);
    }
  is_new = self->compared[0] != get_replay (self, 0) || self->compared[1] != get_replay (self, 1);
  inquiry = (Inquiry){ .from = is_new && !self->divergence.is_found ? self->divergence.time : -1,
                       .at = self->wants_disparities &&
                                     (is_new || !self->disparities || time != self->disparities_time)
                                 ? time
                                 : -1 };
  if (inquiry.from >= 0 || inquiry.at >= 0 || is_new)
    start_inquiry (self, inquiry, get_replay (self, 1));
  return G_SOURCE_REMOVE;
}

static void
schedule (OrrRivalry *self)
{
  if (self->other && !self->source)
    self->source = g_timeout_add (PAUSE_MS, catch_up, self);
}

static void
on_other_changed (OrrRivalry *self, OrrChanged what)
{
  if (!(what & (ORR_CHANGED_REPLAY | ORR_CHANGED_GREW)))
    return;
  follow (self);
  schedule (self);
  announce (self);
}

/* A table's rows change with its mapping, which is an edit and no new run. */
static void
watch_log (OrrRivalry *self)
{
  OrrReplay *replay = get_replay (self, 0);
  g_autoptr (OrrReplay) before = NULL;

  if (!replay->dialect || replay->partial || replay->levers || replay->trace->run || replay == self->last_log)
    return;
  before = g_steal_pointer (&self->last_log);
  self->last_log = orr_replay_ref (replay);
  if (before && before->trace->n_rows > 0)
    start_inquiry (self, (Inquiry){ .is_offer = TRUE, .at = -1 }, before);
}

static void
on_session_changed (OrrRivalry *self, OrrChanged what)
{
  const OrrReplay *replay = get_replay (self, 0);

  if (what & ORR_CHANGED_PROJECT)
    g_clear_pointer (&self->last_log, orr_replay_unref);
  if ((what & ORR_CHANGED_PROJECT) || (self->other && !replay->trace->run && !replay->dialect))
    orr_rivalry_end (self);
  if (what & ORR_CHANGED_REPLAY)
    watch_log (self);
  if (!self->other)
    return;
  follow (self);
  schedule (self);
}

static void
on_edited (OrrRivalry *self, const OrrChange *change)
{
  if (!self->other)
    return;
  self->is_edited = TRUE;
  self->is_outdated |= orr_change_bears_on_run (orr_session_get_document (self->session), change);
}

static void
begin (OrrRivalry *self, OrrReplay *other, const char *own_name, const char *other_name, gboolean is_stale)
{
  char *names[] = { g_strdup (own_name), g_strdup (other_name) };

  forget_findings (self);
  for (guint i = 0; i < 2; i++)
    {
      g_free (self->names[i]);
      self->names[i] = names[i];
    }
  if (!self->other)
    orr_session_watch (self->other = orr_session_new (), G_CALLBACK (on_other_changed), self);
  restage (self, other, is_stale);
}

void
orr_rivalry_begin (OrrRivalry *self, OrrReplay *other, gboolean is_own_run, const char *own_name,
                   const char *other_name)
{
  self->is_own_run[0] = orr_project_has_run (get_project (self, 0));
  self->is_own_run[1] = is_own_run;
  begin (self, other, own_name, other_name, FALSE);
}

static void
drop_other (OrrRivalry *self)
{
  forget_findings (self);
  g_clear_handle_id (&self->source, g_source_remove);
  if (self->other)
    g_signal_handlers_disconnect_by_data (self->other, self);
  g_clear_object (&self->other);
}

void
orr_rivalry_end (OrrRivalry *self)
{
  drop_other (self);
  announce (self);
}

void
orr_rivalry_swap (OrrRivalry *self)
{
  g_autoptr (OrrReplay) own = orr_replay_ref (get_replay (self, 0)),
                        other = orr_replay_ref (get_replay (self, 1));
  gboolean was_stale = orr_project_is_run_stale (get_project (self, 0));
  gboolean is_stale = self->is_outdated || orr_project_is_run_stale (get_project (self, 1));
  gboolean was_own_run = self->is_own_run[0];

  g_clear_pointer (&self->last_log, orr_replay_unref);
  orr_session_set_replay (self->session, other);
  self->is_own_run[0] = self->is_own_run[1];
  self->is_own_run[1] = was_own_run;
  if (is_stale && self->is_own_run[0])
    orr_project_outdate_run (get_project (self, 0));
  orr_session_changed (self->session, ORR_CHANGED_RUN);
  begin (self, own, self->names[1], self->names[0], was_stale);
}

OrrSession *
orr_rivalry_get_other (OrrRivalry *self)
{
  return self->other;
}

const char *
orr_rivalry_get_name (OrrRivalry *self, guint side)
{
  return self->names[side];
}

const OrrDivergence *
orr_rivalry_get_divergence (OrrRivalry *self)
{
  return self->verdict ? &self->divergence : NULL;
}

const char *
orr_rivalry_get_verdict (OrrRivalry *self)
{
  return self->verdict;
}

void
orr_rivalry_want_disparities (OrrRivalry *self, gboolean wants)
{
  self->wants_disparities = wants;
  schedule (self);
}

const OrrDisparities *
orr_rivalry_get_disparities (OrrRivalry *self, OrrTime *time)
{
  *time = self->disparities_time;
  return self->disparities;
}

OrrRivalry *
orr_rivalry_of (OrrSession *session)
{
  OrrRivalry *self = g_object_get_data (G_OBJECT (session), "rivalry");

  if (self)
    return self;
  self = g_object_new (ORR_TYPE_RIVALRY, NULL);
  self->session = session;
  g_object_set_data_full (G_OBJECT (session), "rivalry", self, g_object_unref);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (session, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  return self;
}

static void
orr_rivalry_finalize (GObject *object)
{
  OrrRivalry *self = ORR_RIVALRY (object);

  drop_other (self);
  g_clear_pointer (&self->last_log, orr_replay_unref);
  g_free (self->names[0]);
  g_free (self->names[1]);
  G_OBJECT_CLASS (orr_rivalry_parent_class)->finalize (object);
}

static void
orr_rivalry_class_init (OrrRivalryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_rivalry_finalize;
  g_signal_new ("changed", ORR_TYPE_RIVALRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_rivalry_init (OrrRivalry *self)
{
}
