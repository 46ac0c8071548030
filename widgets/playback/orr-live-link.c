#include "orr-live-link.h"

#include "base/orr-spool.h"
#include "orr-session-replay.h"
#include "project/orr-project-saving.h"

#include <glib/gi18n.h>

#define RETRY_MS 50
/* For each second that showing a replay takes, the window gets so many to itself. */
#define LEISURE 4

/* What the link and its thread share. */
typedef struct
{
  OrrFollower *follower; /* the thread's */
  OrrLiveLink *link;     /* the main thread's; NULL once it has let go */
  OrrJob job;

  GMutex lock;
  GCond changed;
  OrrWriterState writer;
  gint64 resume_at;
  gboolean has_news; /* the rest is then the main thread's */
  OrrReplay *replay;
  GError *error;
  guint n_restarts;
} Feed;

struct _OrrLiveLink
{
  OrrSession *session;
  Feed *feed;      /* or NULL */
  OrrSpool *spool; /* keeps what came through a pipe, for the next follower */
  OrrLiveState state;
  gboolean is_for_launch;
  guint n_restarts;
  char *awaited;
};

static void
feed_clear (gpointer data)
{
  Feed *self = data;

  g_clear_pointer (&self->replay, orr_replay_unref);
  g_clear_error (&self->error);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
}

static void
feed_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, feed_clear);
}

static void
set_state (OrrLiveLink *self, OrrLiveState state)
{
  if (state != self->state)
    orr_session_changed (self->session, ORR_CHANGED_PLAYER);
  self->state = state;
}

gboolean
orr_live_link_is_at_end (const OrrLiveLink *self)
{
  const OrrProject *project = orr_session_get_project (self->session);

  return orr_project_get_playhead (project).row == orr_project_get_trace (project)->n_rows &&
         orr_session_get_player (self->session)->direction == 0;
}

/* Someone who has not moved from the start is taken to be waiting for the run. */
static gboolean
wants_end (const OrrLiveLink *self)
{
  const OrrProject *project = orr_session_get_project (self->session);

  return orr_live_link_is_at_end (self) ||
         (self->state == ORR_LIVE_WAITING &&
          (self->is_for_launch ||
           (orr_project_get_playhead (project).time == orr_project_get_trace (project)->start &&
            orr_session_get_player (self->session)->direction == 0)));
}

static void
show (OrrLiveLink *self, OrrReplay *replay, guint n_restarts)
{
  gboolean goes_to_end = wants_end (self);

  /* A run of Orrery's own that was begun meanwhile is not interrupted. */
  if (self->state != ORR_LIVE_WAITING && orr_project_get_trace (orr_session_get_project (self->session))->run)
    {
      set_state (self, ORR_LIVE_FINISHED);
      return;
    }
  if (n_restarts != self->n_restarts)
    orr_session_notify (self->session, "%s", _("The log has started over with a new run"));
  self->n_restarts = n_restarts;
  set_state (self, replay->partial ? ORR_LIVE_GROWING : ORR_LIVE_FINISHED);
  (goes_to_end ? orr_session_set_replay_at_end : orr_session_set_replay) (self->session, replay);
  orr_project_get_frame (orr_session_get_project (self->session));
}

static gboolean deliver (gpointer data);

static void
deliver_in (Feed *feed, guint milliseconds)
{
  g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, milliseconds, deliver, g_atomic_rc_box_acquire (feed),
                      feed_unref);
}

static gboolean
deliver (gpointer data)
{
  Feed *feed = data;
  OrrLiveLink *self = feed->link;
  const OrrProject *project = self ? orr_session_get_project (self->session) : NULL;
  gint64 start = g_get_monotonic_time ();

  if (!self)
    return G_SOURCE_REMOVE;

  /* New models cannot be imported in the middle of a drag or a save. */
  if (orr_document_is_editing (orr_project_get_document (project)) || orr_project_is_saving (project))
    {
      deliver_in (feed, RETRY_MS);
      return G_SOURCE_REMOVE;
    }
  if (feed->replay)
    show (self, feed->replay, feed->n_restarts);
  else
    {
      orr_session_notify (self->session, _("The log cannot be followed: %s"), feed->error->message);
      set_state (self, ORR_LIVE_FINISHED);
    }
  g_clear_pointer (&feed->replay, orr_replay_unref);
  g_clear_error (&feed->error);
  g_mutex_lock (&feed->lock);
  feed->has_news = FALSE;
  feed->resume_at =
      MAX (feed->resume_at, g_get_monotonic_time () + LEISURE * (g_get_monotonic_time () - start));
  g_cond_signal (&feed->changed);
  g_mutex_unlock (&feed->lock);
  return G_SOURCE_REMOVE;
}

/* FALSE once it is cancelled. */
static gboolean
wait_for_turn (Feed *self, OrrWriterState *writer)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (orr_job_check (&self->job, NULL) && (self->has_news || g_get_monotonic_time () < self->resume_at))
    if (self->has_news)
      g_cond_wait (&self->changed, &self->lock);
    else
      g_cond_wait_until (&self->changed, &self->lock, self->resume_at);
  *writer = self->writer;
  return orr_job_check (&self->job, NULL);
}

static gpointer
work (gpointer data)
{
  Feed *self = data;

  for (OrrWriterState writer; wait_for_turn (self, &writer);)
    {
      self->replay = orr_follower_poll (self->follower, writer, &self->job, &self->error);
      self->n_restarts = orr_follower_count_restarts (self->follower);
      g_mutex_lock (&self->lock);
      self->resume_at = g_get_monotonic_time () + orr_follower_get_pause (self->follower);

      /* Someone else may run the model again. */
      if (writer == ORR_WRITER_DONE)
        self->writer = ORR_WRITER_UNKNOWN;
      if ((self->has_news = self->replay || self->error))
        deliver_in (self, 0);
      g_mutex_unlock (&self->lock);
    }
  orr_follower_free (self->follower);
  feed_unref (self);
  return NULL;
}

static void
drop_feed (OrrLiveLink *self)
{
  Feed *feed = g_steal_pointer (&self->feed);

  if (!feed)
    return;
  feed->link = NULL;
  g_mutex_lock (&feed->lock);
  orr_job_cancel (&feed->job);
  g_cond_signal (&feed->changed);
  g_mutex_unlock (&feed->lock);
  feed_unref (feed);
}

static void
start (OrrLiveLink *self, OrrFollower *follower, OrrWriterState writer)
{
  drop_feed (self);
  self->feed = g_atomic_rc_box_new (Feed);
  *self->feed = (Feed){ follower, self, .writer = writer };
  g_mutex_init (&self->feed->lock);
  g_cond_init (&self->feed->changed);
  self->is_for_launch = writer == ORR_WRITER_AT_WORK;
  self->n_restarts = 0;
  set_state (self, ORR_LIVE_WAITING);
  g_thread_unref (g_thread_new ("follower", work, g_atomic_rc_box_acquire (self->feed)));
}

void
orr_live_link_follow_log (OrrLiveLink *self)
{
  G_GNUC_UNUSED g_autoptr (OrrSpool) old = g_steal_pointer (&self->spool);
  g_autoptr (GError) error = NULL;
  OrrReplayRequest request;
  OrrFollower *follower;

  orr_live_link_stop (self);
  orr_project_make_request (orr_session_get_project (self->session), &request, NULL);
  if (!request.log)
    {
      orr_replay_request_clear (&request);
      return;
    }
  self->spool = orr_path_is_pipe (request.log) ? orr_spool_obtain (request.log, NULL) : NULL;
  if ((follower = orr_follower_new (request, &error)))
    start (self, follower, ORR_WRITER_UNKNOWN);
  else
    orr_session_notify (self->session, _("The log cannot be followed: %s"), error->message);
}

void
orr_live_link_follow_launch (OrrLiveLink *self, OrrFollower *follower)
{
  start (self, follower, ORR_WRITER_AT_WORK);
}

void
orr_live_link_end (OrrLiveLink *self, gboolean has_log)
{
  if (!self->is_for_launch)
    return;
  if (!has_log)
    {
      orr_live_link_stop (self);
      return;
    }
  g_mutex_lock (&self->feed->lock);
  self->feed->writer = ORR_WRITER_DONE;
  self->feed->resume_at = 0;
  g_cond_signal (&self->feed->changed);
  g_mutex_unlock (&self->feed->lock);
}

void
orr_live_link_stop (OrrLiveLink *self)
{
  drop_feed (self);
  g_clear_pointer (&self->spool, orr_spool_unref);
  self->is_for_launch = FALSE;
  set_state (self, ORR_LIVE_OFF);
}

void
orr_live_link_await (OrrLiveLink *self, const char *path)
{
  g_free (self->awaited);
  self->awaited = g_strdup (path);
}

gboolean
orr_live_link_take_awaited (OrrLiveLink *self, const char *path)
{
  g_autofree char *awaited = g_steal_pointer (&self->awaited);

  return awaited && g_strcmp0 (awaited, path) == 0;
}

OrrLiveState
orr_live_link_get_state (const OrrLiveLink *self)
{
  return self->state;
}

gboolean
orr_live_link_is_for_launch (const OrrLiveLink *self)
{
  return self->is_for_launch;
}

static void
link_free (gpointer data)
{
  OrrLiveLink *self = data;

  drop_feed (self);
  g_clear_pointer (&self->spool, orr_spool_unref);
  g_free (self->awaited);
  g_free (self);
}

OrrLiveLink *
orr_live_link_of (OrrSession *session)
{
  OrrLiveLink *self = g_object_get_data (G_OBJECT (session), "live-link");

  if (!self)
    {
      self = g_memdup2 (&(OrrLiveLink){ session }, sizeof *self);
      g_object_set_data_full (G_OBJECT (session), "live-link", self, link_free);
    }
  return self;
}
