#include "project/orr-archive.h"

#include "world/orr-replica-past.h"

/* In changes. Making the trace of an era takes some microseconds for each. */
#define MARGIN 15000
#define LARGEST_OPEN 100000
#define BUDGET 400000

#define MAX_ERAS 32
#define RETRY_INTERVAL (2 * G_TIME_SPAN_SECOND)

/* It is shared with a thread, which nobody waits for. */
typedef struct
{
  OrrAddress *address;
  OrrExcerptRequest request;
  OrrJob job;
  OrrExcerpt *excerpt;
  GError *error;
  int is_done;
} Fetch;

struct _OrrArchive
{
  OrrReplica *replica;
  GPtrArray *eras; /* the least lately used first */
  OrrEra *open, *kept;
  OrrTime beginning;

  Fetch *fetch;   /* or NULL */
  OrrEra *coming; /* what is being fetched; or NULL */
  guint n_seen;   /* of the open era's changes when that began; G_MAXUINT once another is open */
  GError *error;
  gint64 retry_at;
};

static void
fetch_clear (gpointer data)
{
  Fetch *self = data;

  orr_address_free (self->address);
  g_clear_pointer (&self->excerpt, orr_excerpt_free);
  g_clear_error (&self->error);
}

static void
fetch_unref (Fetch *self)
{
  g_atomic_rc_box_release_full (self, fetch_clear);
}

static OrrExcerpt *
read_excerpt (const OrrAddress *address, const OrrExcerptRequest *request, const OrrJob *job, GError **error)
{
  g_autoptr (OrrStore) store = orr_store_open (address, job, error);

  return store ? orr_excerpt_read (store, request, error) : NULL;
}

static gpointer
run_fetch (gpointer data)
{
  Fetch *self = data;

  self->excerpt = read_excerpt (self->address, &self->request, &self->job, &self->error);
  g_atomic_int_set (&self->is_done, TRUE);
  fetch_unref (self);
  return NULL;
}

static void
abandon_fetch (OrrArchive *self)
{
  if (self->fetch)
    orr_job_cancel (&self->fetch->job);
  g_clear_pointer (&self->fetch, fetch_unref);
  g_clear_pointer (&self->coming, orr_era_free);
}

static void
open_era (OrrArchive *self, OrrTime from)
{
  g_ptr_array_add (self->eras, self->open = orr_era_new (self->replica, from));
  self->n_seen = G_MAXUINT;
}

/* It holds no time from now on, and is freed when it is no longer shown. */
static void
retire (OrrEra *era)
{
  era->until = -1;
}

static void
on_forewarning (const OrrFact *change, gpointer data)
{
  OrrArchive *self = data;

  for (guint i = 0; i < self->eras->len; i++)
    orr_era_forewarn (self->eras->pdata[i], change);
  if (self->coming)
    orr_era_forewarn (self->coming, change);
}

static void
trim (OrrArchive *self)
{
  guint size = 0, count = 0;

  for (guint i = self->eras->len; i-- > 0;)
    {
      const OrrEra *era = self->eras->pdata[i];

      if (era != self->open && era != self->kept && (era->until < 0 || size > BUDGET || count >= MAX_ERAS))
        g_ptr_array_remove_index (self->eras, i);
      else
        {
          size += era->times->len;
          count++;
        }
    }
}

static void
on_revision (const OrrRevision *revision, const OrrFact *changes, gpointer data)
{
  OrrArchive *self = data;

  orr_era_append (self->open, revision->time, changes, revision->count);
  if (self->open->times->len <= LARGEST_OPEN)
    return;
  self->open->until = MAX (revision->time, self->open->from);
  open_era (self, self->open->until);
  trim (self);
}

/* Every era is told by how it differs from facts that are now gone. */
static void
on_reloaded (gpointer data)
{
  OrrArchive *self = data;

  abandon_fetch (self);
  for (guint i = 0; i < self->eras->len; i++)
    retire (self->eras->pdata[i]);
  open_era (self, orr_replica_get_time (self->replica));
  trim (self);
}

OrrArchive *
orr_archive_new (OrrReplica *replica)
{
  static const OrrReplicaListener listener = { .revision = on_revision, .reloaded = on_reloaded };
  OrrArchive *self = g_new0 (OrrArchive, 1);

  self->replica = replica;
  self->eras = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_era_free);
  open_era (self, orr_replica_get_time (replica));
  orr_replica_listen (replica, &listener, self);
  orr_replica_forewarn (replica, on_forewarning, self);
  return self;
}

void
orr_archive_free (OrrArchive *self)
{
  orr_replica_forewarn (self->replica, NULL, NULL);
  orr_replica_unlisten (self->replica, self);
  abandon_fetch (self);
  g_ptr_array_unref (self->eras);
  g_clear_error (&self->error);
  g_free (self);
}

static OrrExcerptRequest
begin_era (OrrArchive *self, OrrTime from, OrrTime until)
{
  self->coming = orr_era_new (self->replica, from);
  self->n_seen = self->open->times->len;
  return (OrrExcerptRequest){ orr_replica_get_revision (self->replica), from, until, MARGIN };
}

/* An era that reaches the open one carries on in its place. */
static OrrEra *
finish_era (OrrArchive *self, const OrrExcerpt *excerpt)
{
  OrrEra *era = g_steal_pointer (&self->coming), *open = self->open;

  orr_era_fill (era, excerpt);
  g_ptr_array_add (self->eras, era);
  self->beginning = excerpt->beginning;
  if (!excerpt->is_last || self->n_seen == G_MAXUINT)
    return era;
  for (guint i = self->n_seen; i < open->times->len; i++)
    orr_era_append (era, g_array_index (open->times, OrrTime, i), orr_facts_get (open->changes, i), 1);
  retire (open);
  era->until = ORR_TIME_END;
  return self->open = era;
}

void
orr_archive_update (OrrArchive *self)
{
  if (!self->fetch || !g_atomic_int_get (&self->fetch->is_done))
    return;
  g_clear_error (&self->error);
  self->error = g_steal_pointer (&self->fetch->error);
  self->retry_at = self->error ? g_get_monotonic_time () + RETRY_INTERVAL : 0;
  if (self->fetch->excerpt)
    finish_era (self, self->fetch->excerpt);
  abandon_fetch (self);
  trim (self);
}

void
orr_archive_keep (OrrArchive *self, OrrEra *era)
{
  guint index;

  self->kept = era;
  if (g_ptr_array_find (self->eras, era, &index))
    g_ptr_array_add (self->eras, g_ptr_array_steal_index (self->eras, index));
  trim (self);
}

OrrEra *
orr_archive_get_open (const OrrArchive *self)
{
  return self->open;
}

OrrEra *
orr_archive_find (const OrrArchive *self, OrrTime from, OrrTime until)
{
  for (guint i = self->eras->len; i-- > 0;)
    if (orr_era_holds (self->eras->pdata[i], from) && orr_era_holds (self->eras->pdata[i], until))
      return self->eras->pdata[i];
  return NULL;
}

void
orr_archive_ask (OrrArchive *self, OrrTime time)
{
  if (self->fetch || g_get_monotonic_time () < self->retry_at)
    return;
  self->fetch = g_atomic_rc_box_new0 (Fetch);
  self->fetch->address = orr_address_copy (orr_replica_get_address (self->replica));
  self->fetch->request = begin_era (self, time, time);
  g_thread_unref (g_thread_new ("history", run_fetch, g_atomic_rc_box_acquire (self->fetch)));
}

gboolean
orr_archive_is_busy (const OrrArchive *self)
{
  return self->fetch != NULL;
}

const GError *
orr_archive_get_error (const OrrArchive *self)
{
  return self->error;
}

OrrEra *
orr_archive_fetch (OrrArchive *self, OrrTime from, OrrTime until, OrrJob *job, GError **error)
{
  g_autoptr (OrrExcerpt) excerpt = NULL;
  OrrExcerptRequest request;

  abandon_fetch (self);
  request = begin_era (self, from, until);
  if ((excerpt = read_excerpt (orr_replica_get_address (self->replica), &request, job, error)))
    return finish_era (self, excerpt);
  abandon_fetch (self);
  return NULL;
}

OrrTime
orr_archive_get_beginning (const OrrArchive *self)
{
  return self->beginning;
}
