#include "world/orr-uplink.h"

#include "base/orr-error.h"
#include "world/orr-store-private.h"

#include <sys/eventfd.h>

#define REVISIONS_AT_ONCE 256
#define BEATS_PER_SPAN 5
#define PRESENCE_INTERVAL (400 * G_TIME_SPAN_MILLISECOND)
#define FIRST_PAUSE (50 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_PAUSE (2 * G_TIME_SPAN_SECOND)

/* What goes from one thread to the other. It has one of these things, or else tells the state. */
typedef struct
{
  OrrSubmission batch;
  OrrErrandFunc errand;
  OrrErrandDone done;
  gpointer data;
  GDestroyNotify destroy;
  OrrRevisions *revisions;
  OrrSnapshot *snapshot;
  OrrPresence *presence;
  gint64 moment;
  GError *error;
} Parcel;

struct _OrrUplink
{
  GSource source; /* its count of references is the link's */
  const OrrUplinkListener *listener;
  gpointer data;
  int wake_fd;

  GMutex lock;
  GCond ended;
  GQueue outward, inward;
  char *new_status;
  gboolean is_closing, has_ended;

  /* The thread's own. */
  OrrAddress *address;
  OrrStore *store;
  OrrClient client;
  OrrScope scope;
  gint64 span, revision, stamp;
  gint64 next_beat, next_presence;
  gboolean is_online, is_behind;
};

static void
parcel_free (Parcel *self)
{
  g_free ((char *) self->batch.label);
  if (self->batch.changes)
    orr_facts_free ((OrrFacts *) self->batch.changes);
  if (self->destroy)
    self->destroy (self->data);
  g_clear_pointer (&self->revisions, orr_revisions_free);
  g_clear_pointer (&self->snapshot, orr_snapshot_free);
  g_clear_pointer (&self->presence, orr_presence_free);
  g_clear_error (&self->error);
  g_free (self);
}

static Parcel *
wrap (Parcel parcel)
{
  return g_memdup2 (&parcel, sizeof parcel);
}

static void
post (OrrUplink *self, Parcel *parcel)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_queue_push_tail (&self->inward, parcel);
  if (!self->is_closing)
    g_source_set_ready_time (&self->source, 0);
}

static Parcel *
look (OrrUplink *self, GQueue *queue, gboolean taking)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return taking ? g_queue_pop_head (queue) : g_queue_peek_head (queue);
}

static gboolean
reload (OrrUplink *self, GError **error)
{
  OrrSnapshot *snapshot = orr_store_read (self->store, self->client.id, self->scope, error);

  if (!snapshot)
    return FALSE;
  self->revision = snapshot->revision;
  self->stamp = snapshot->stamp;
  post (self, wrap ((Parcel){ .snapshot = snapshot }));
  return TRUE;
}

static gboolean
changes_owners (const OrrFacts *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    if (g_str_equal (orr_facts_get (changes, i)->name, ORR_EVENT_OWNER))
      return TRUE;
  return FALSE;
}

static gboolean
fetch (OrrUplink *self, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (OrrRevisions) news = orr_store_read_revisions (self->store, self->revision, self->stamp,
                                                            self->revision + REVISIONS_AT_ONCE, &failure);
  const OrrRevision *last;

  if (g_error_matches (failure, ORR_WORLD_ERROR, ORR_WORLD_ERROR_THINNED))
    return reload (self, error);
  if (!news)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  self->is_behind = FALSE;
  if (news->revisions->len == 0)
    return TRUE;
  last = &g_array_index (news->revisions, OrrRevision, news->revisions->len - 1);
  self->revision = last->number;
  self->stamp = last->stamp;
  self->is_behind = last->number < news->newest;
  if (changes_owners (news->changes))
    self->next_presence = 0;
  post (self, wrap ((Parcel){ .revisions = g_steal_pointer (&news) }));
  return TRUE;
}

static gboolean
beat (OrrUplink *self, GError **error)
{
  g_autoptr (GError) failure = NULL;

  g_mutex_lock (&self->lock);
  if (self->new_status)
    {
      g_free (self->client.status);
      self->client.status = g_steal_pointer (&self->new_status);
      self->next_beat = 0;
    }
  g_mutex_unlock (&self->lock);
  if (g_get_monotonic_time () < self->next_beat)
    return TRUE;
  self->next_beat = g_get_monotonic_time () + self->span / BEATS_PER_SPAN;
  if (!orr_store_check_format (self->store, error))
    return FALSE;

  /* A read-only file, or a standby server, can still be watched. */
  if (orr_store_beat (self->store, &self->client, self->span, &failure) ||
      g_error_matches (failure, ORR_WORLD_ERROR, ORR_WORLD_ERROR_DENIED))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
call_roll (OrrUplink *self, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  OrrPresence *presence;

  if (start < self->next_presence)
    return TRUE;
  if (!(presence = orr_store_read_presence (self->store, error)))
    return FALSE;
  self->next_presence = start + PRESENCE_INTERVAL;
  post (self, wrap ((Parcel){ .presence = presence, .moment = (start + g_get_monotonic_time ()) / 2 }));
  return TRUE;
}

static gboolean
catch_up (OrrUplink *self, GError **error)
{
  /* The wake-ups so far are for revisions that this will fetch. */
  orr_store_wait (self->store, -1, 0);
  do
    if (!fetch (self, error) || (self->is_behind && !beat (self, error)))
      return FALSE;
  while (self->is_behind);
  return call_roll (self, error);
}

/* A batch stays in the queue until the database has answered for it. */
static gboolean
deliver (OrrUplink *self, Parcel *parcel, GError **error)
{
  gboolean ok = parcel->errand
                    ? parcel->errand (self->store, self->client.id, parcel->data, &parcel->error)
                    : orr_store_submit (self->store, self->client.id, &parcel->batch, &parcel->error);

  if (!ok &&
      (orr_world_error_may_pass (parcel->error) ||
       (!parcel->errand && g_error_matches (parcel->error, ORR_WORLD_ERROR, ORR_WORLD_ERROR_RESTORED))))
    {
      g_propagate_error (error, g_steal_pointer (&parcel->error));
      return FALSE;
    }
  look (self, &self->outward, TRUE);
  if (!ok)
    self->next_presence = 0;
  ok = catch_up (self, error);
  if (parcel->errand || parcel->error)
    post (self, parcel);
  else
    parcel_free (parcel);
  return ok;
}

/* Nothing is written before the world is known to be the one that the client had. */
static gboolean
connect_again (OrrUplink *self, GError **error)
{
  self->next_beat = G_MAXINT64;
  if (!(self->store = orr_store_open (self->address, NULL, error)) || !fetch (self, error))
    return FALSE;
  self->next_beat = self->next_presence = 0;
  return TRUE;
}

/* Fetching at every turn also covers a wake-up that never came, as after a restore. */
static gboolean
serve (OrrUplink *self, GError **error)
{
  Parcel *parcel;

  if ((!self->store && !connect_again (self, error)) || !beat (self, error))
    return FALSE;
  parcel = look (self, &self->outward, FALSE);
  return parcel ? deliver (self, parcel, error) : catch_up (self, error);
}

static void
fail_errands (OrrUplink *self, const GError *error)
{
  GQueue failed = G_QUEUE_INIT;

  g_mutex_lock (&self->lock);
  for (GList *item = self->outward.head, *next; item; item = next)
    {
      next = item->next;
      if (((Parcel *) item->data)->errand)
        {
          g_queue_unlink (&self->outward, item);
          g_queue_push_tail_link (&failed, item);
        }
    }
  g_mutex_unlock (&self->lock);
  for (Parcel *parcel; (parcel = g_queue_pop_head (&failed));)
    {
      parcel->error = g_error_copy (error);
      post (self, parcel);
    }
}

static gboolean
is_closing (OrrUplink *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->is_closing;
}

static void
leave (OrrUplink *self)
{
  g_autoptr (OrrPresence) presence = orr_store_read_presence (self->store, NULL);

  for (guint i = 0; presence && i < presence->clients->len; i++)
    {
      const OrrClient *client = &g_array_index (presence->clients, OrrClient, i);

      if (client->id == self->client.id && client->leases->len > 0)
        orr_store_lease (self->store, client->id, 0, client->leases, NULL);
    }
  orr_store_beat (self->store, &self->client, 0, NULL);
}

/* Serves until the link is closed, or fails. */
static gboolean
stay_online (OrrUplink *self, gint64 *pause, GError **error)
{
  while (serve (self, error))
    {
      gboolean closing;
      eventfd_t count;

      eventfd_read (self->wake_fd, &count);
      closing = is_closing (self);
      if (!self->is_online)
        post (self, wrap ((Parcel){ 0 }));
      self->is_online = TRUE;
      *pause = FIRST_PAUSE;
      if (look (self, &self->outward, FALSE))
        continue;
      if (closing)
        return TRUE;
      orr_store_wait (self->store, self->wake_fd, MIN (self->next_beat, self->next_presence));
    }
  return FALSE;
}

/* Returns whether to try again. A link that has failed for good still answers errands. */
static gboolean
stay_offline (OrrUplink *self, const GError *error, gint64 pause)
{
  gboolean may_pass = orr_world_error_may_pass (error);
  gint64 deadline = g_get_monotonic_time () + pause;
  eventfd_t count;

  self->is_online = FALSE;
  g_clear_pointer (&self->store, orr_store_free);
  post (self, wrap ((Parcel){ .error = g_error_copy (error) }));
  while (!is_closing (self))
    {
      fail_errands (self, error);
      if (may_pass && g_get_monotonic_time () >= deadline)
        return TRUE;
      if (orr_sql_poll (-1, 0, self->wake_fd, may_pass ? deadline : G_MAXINT64 / 2))
        eventfd_read (self->wake_fd, &count);
    }
  return FALSE;
}

static gpointer
run_thread (gpointer data)
{
  OrrUplink *self = data;

  for (gint64 pause = FIRST_PAUSE;; pause = MIN (2 * pause, LONGEST_PAUSE))
    {
      g_autoptr (GError) error = NULL;

      if (stay_online (self, &pause, &error))
        leave (self);
      if (!error || !stay_offline (self, error, pause))
        break;
    }
  g_clear_pointer (&self->store, orr_store_free);
  g_mutex_lock (&self->lock);
  self->has_ended = TRUE;
  g_cond_signal (&self->ended);
  g_mutex_unlock (&self->lock);
  g_source_unref (&self->source);
  return NULL;
}

static void
tell (const OrrUplink *self, Parcel *parcel)
{
  if (parcel->revisions)
    self->listener->revisions (parcel->revisions, self->data);
  else if (parcel->snapshot)
    self->listener->snapshot (parcel->snapshot, self->data);
  else if (parcel->presence)
    self->listener->presence (g_steal_pointer (&parcel->presence), parcel->moment, self->data);
  else if (parcel->batch.changes)
    self->listener->refused (parcel->batch.serial, parcel->error, self->data);
  else if (!parcel->errand)
    self->listener->state (parcel->error, self->data);
  else if (parcel->done)
    parcel->done (parcel->error, parcel->data);
}

/* What comes meanwhile waits for the next turn, so a busy world cannot starve the window. */
static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  OrrUplink *self = (OrrUplink *) source;
  guint count;

  g_mutex_lock (&self->lock);
  count = self->inward.length;
  g_source_set_ready_time (source, -1);
  g_mutex_unlock (&self->lock);
  for (; count > 0 && !g_source_is_destroyed (source); count--)
    {
      Parcel *parcel = look (self, &self->inward, TRUE);

      tell (self, parcel);
      parcel_free (parcel);
    }
  return G_SOURCE_CONTINUE;
}

static void
finalize (GSource *source)
{
  OrrUplink *self = (OrrUplink *) source;

  g_queue_clear_full (&self->outward, (GDestroyNotify) parcel_free);
  g_queue_clear_full (&self->inward, (GDestroyNotify) parcel_free);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->ended);
  close (self->wake_fd);
  orr_address_free (self->address);
  g_free (self->new_status);
  g_free (self->client.name);
  g_free (self->client.status);
}

OrrUplink *
orr_uplink_new (const OrrUplinkOptions *options, GMainContext *context, const OrrUplinkListener *listener,
                gpointer data)
{
  static GSourceFuncs functions = { .dispatch = dispatch, .finalize = finalize };
  OrrUplink *self = (OrrUplink *) g_source_new (&functions, sizeof *self);

  self->listener = listener;
  self->data = data;
  self->wake_fd = eventfd (0, EFD_CLOEXEC | EFD_NONBLOCK);
  g_mutex_init (&self->lock);
  g_cond_init (&self->ended);
  self->address = orr_address_copy (options->address);
  self->client = (OrrClient){ options->client, g_strdup (options->name) };
  self->scope = options->scope;
  self->span = options->lease_span > 0 ? options->lease_span : ORR_LEASE_SPAN;
  self->revision = options->revision;
  self->stamp = options->stamp;
  g_source_attach (&self->source, context);
  g_thread_unref (g_thread_new ("world", run_thread, g_source_ref (&self->source)));
  return self;
}

gboolean
orr_uplink_close (OrrUplink *self, gint64 patience)
{
  gint64 deadline = g_get_monotonic_time () + patience;
  gboolean is_sent;

  g_mutex_lock (&self->lock);
  self->is_closing = TRUE;
  eventfd_write (self->wake_fd, 1);
  while (!self->has_ended && g_cond_wait_until (&self->ended, &self->lock, deadline))
    ;
  is_sent = g_queue_is_empty (&self->outward);
  g_mutex_unlock (&self->lock);
  g_source_destroy (&self->source);
  g_source_unref (&self->source);
  return is_sent;
}

static void
hand_out (OrrUplink *self, Parcel parcel)
{
  g_mutex_lock (&self->lock);
  g_queue_push_tail (&self->outward, wrap (parcel));
  g_mutex_unlock (&self->lock);
  eventfd_write (self->wake_fd, 1);
}

void
orr_uplink_send (OrrUplink *self, const OrrSubmission *batch)
{
  hand_out (self,
            (Parcel){ .batch = { batch->serial, batch->seen, g_strdup (batch->label), batch->changes } });
}

void
orr_uplink_run (OrrUplink *self, OrrErrandFunc func, OrrErrandDone done, gpointer data,
                GDestroyNotify destroy)
{
  hand_out (self, (Parcel){ .errand = func, .done = done, .data = data, .destroy = destroy });
}

void
orr_uplink_set_status (OrrUplink *self, const char *status)
{
  g_mutex_lock (&self->lock);
  g_free (self->new_status);
  self->new_status = g_strdup (status);
  g_mutex_unlock (&self->lock);
  eventfd_write (self->wake_fd, 1);
}
