/* A replica's life, and when it sends and shows. */

#include "base/orr-array.h"
#include "world/orr-replica-streaming.h"
#include "world/orr-store-classes.h"

/* While a drag holds a transaction open, what comes from others has to wait. */
#define RETRY_INTERVAL (30 * G_TIME_SPAN_MILLISECOND)

OrrClient
orr_client_make (const char *name)
{
  g_autoptr (GRand) random = g_rand_new ();
  const char *real = g_get_real_name ();

  if (!name || !*name)
    name = *real && !g_str_equal (real, "Unknown") ? real : g_get_user_name ();
  return (OrrClient){ (guint64) g_rand_int (random) << 32 | g_rand_int (random) | 1,
                      g_utf8_make_valid (name, -1) };
}

const char *
orr_replica_get_fact (const OrrReplica *self, OrrId object, const char *name)
{
  const OrrFact *fact = orr_fact_map_find (self->unsent.facts, object, name);

  if (!fact)
    fact = orr_fact_map_find (self->sent.facts, object, name);
  return fact ? fact->value : orr_fact_map_get (self->facts, object, name);
}

static const char *
get_fact (OrrId object, const char *name, gpointer data)
{
  const OrrReplica *self = data;
  const OrrFact *then = self->past ? orr_fact_map_find (self->past, object, name) : NULL;

  if (!self->past)
    return orr_replica_get_fact (self, object, name);
  return then ? then->value : orr_fact_map_get (self->facts, object, name);
}

void
orr_replica_show (OrrReplica *self)
{
  orr_replica_retract (self);
  orr_class_sync_show (self->classes);
  if (orr_reconciler_has_work (self->reconciler))
    orr_reconciler_run (self->reconciler);
  self->shown_revision = self->revision;
  self->should_show = FALSE;
  orr_replica_mend_extents (self);
}

static OrrSnapshot *
read_start (OrrStore *store, const OrrReplicaOptions *options, OrrArea *area, GPtrArray *notices, OrrJob *job,
            GError **error)
{
  return !options->keeps_edits || orr_backlog_send_left (store, options->address, options->list_companions,
                                                         notices, job, error)
             ? orr_area_read_start (area, store, error)
             : NULL;
}

OrrReplica *
orr_replica_open (OrrDocument *document, const OrrReplicaOptions *options, OrrJob *job, GError **error)
{
  g_autoptr (OrrStore) store = orr_store_open (options->address, job, error);
  g_autoptr (OrrArea) area = options->by_area ? orr_area_new () : NULL;
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (OrrSnapshot) snapshot = store ? read_start (store, options, area, notices, job, error) : NULL;
  OrrDocument *classes = snapshot ? orr_store_read_classes (store, error) : NULL;
  OrrReplica *self;
  OrrClient client;

  if (!classes)
    return NULL;
  client = orr_client_make (options->name);
  self = g_new0 (OrrReplica, 1);
  self->document = document;
  self->address = orr_address_copy (options->address);
  self->options = (OrrUplinkOptions){ self->address,      client.id,       client.name,  options->lease_span,
                                      snapshot->revision, snapshot->stamp, ORR_SCOPE_ALL };
  self->reconciler = orr_reconciler_new (document, get_fact, self);
  self->hearers = orr_array_new (sizeof (OrrReplicaHearer), NULL);
  self->authored = orr_fact_map_new ();
  orr_outbox_init (&self->unsent);
  orr_outbox_init (&self->sent);
  self->notices = g_steal_pointer (&notices);
  self->doubted = orr_id_set_new ();
  self->backlog = options->keeps_edits ? orr_backlog_new (self->address, client.id, client.name) : NULL;
  self->courier =
      orr_courier_new (self->address, options->list_companions, orr_replica_take_consignment, self);
  self->classes = orr_class_sync_new (self, classes);
  orr_replica_take_snapshot (snapshot, self);
  self->area = g_steal_pointer (&area);
  orr_replica_show (self);
  orr_document_listen_to_steps (document, orr_replica_track, self);
  if (orr_replica_fetch_files (self, store, job, error))
    return self;
  orr_replica_free (self);
  return NULL;
}

static void
wake_within (OrrReplica *self, gint64 delay)
{
  gint64 due = g_source_get_ready_time (self->timer), wanted = g_get_monotonic_time () + delay;

  if (due < 0 || wanted < due)
    g_source_set_ready_time (self->timer, wanted);
}

void
orr_replica_proceed (OrrReplica *self)
{
  orr_replica_keep_unsent (self);
  if (!self->link)
    return;
  if (self->resync_interval == ORR_RESYNC_AT_ONCE)
    self->should_send = self->should_show = TRUE;
  if (self->sent.serial == 0 && self->should_send)
    {
      orr_replica_send (self);
      self->should_send = FALSE;
    }
  else if (self->sent.serial == 0)
    orr_replica_send_events (self);

  /* This may be called from within a change, where the document must not be altered. */
  if (self->should_show)
    wake_within (self, 0);
  else if (self->resync_interval > 0)
    wake_within (self, self->resync_interval * G_TIME_SPAN_MILLISECOND);
}

static gboolean
on_timer (GSource *source, GSourceFunc callback, gpointer data)
{
  OrrReplica *self = data;

  g_source_set_ready_time (source, -1);
  if (!self->should_show && self->resync_interval > 0)
    orr_replica_resync (self);
  else if (self->should_show && orr_document_is_editing (self->document))
    wake_within (self, RETRY_INTERVAL);
  else if (self->should_show)
    {
      orr_replica_show (self);
      ORR_REPLICA_TELL (self, changed);
      if (self->resync_interval > 0)
        orr_replica_proceed (self);
    }
  return G_SOURCE_CONTINUE;
}

void
orr_replica_start (OrrReplica *self, GMainContext *context)
{
  static GSourceFuncs functions = { .dispatch = on_timer };

  g_return_if_fail (self->link == NULL);

  self->timer = g_source_new (&functions, sizeof (GSource));
  g_source_set_callback (self->timer, NULL, self, NULL);
  g_source_attach (self->timer, context);
  self->link = orr_uplink_new (&self->options, context, &orr_replica_uplink_listener, self);
  orr_courier_start (self->courier, context);
  orr_replica_proceed (self);
}

gboolean
orr_replica_close (OrrReplica *self, gint64 patience)
{
  gboolean is_sent = !orr_replica_has_unsent (self);

  if (self->link)
    {
      gint64 start = g_get_monotonic_time ();

      orr_class_sync_flush (self->classes);
      orr_replica_send (self);
      if (self->state != ORR_REPLICA_OFFLINE)
        orr_courier_wait (self->courier, patience);
      orr_replica_send (self);
      is_sent = orr_uplink_close (self->link, MAX (patience - (g_get_monotonic_time () - start), 0)) &&
                !orr_courier_is_sending (self->courier);
      g_source_destroy (self->timer);
      g_source_unref (self->timer);
    }
  orr_document_unlisten (self->document, self);
  orr_backlog_close (self->backlog, !is_sent);
  orr_courier_free (self->courier);
  g_clear_pointer (&self->area, orr_area_free);
  g_hash_table_unref (self->doubted);
  g_ptr_array_unref (self->notices);
  orr_outbox_clear (&self->unsent);
  orr_outbox_clear (&self->sent);
  orr_fact_map_free (self->facts);
  orr_fact_map_free (self->authored);
  orr_reconciler_free (self->reconciler);
  orr_class_sync_free (self->classes);
  orr_address_free (self->address);
  g_array_unref (self->hearers);
  g_clear_pointer (&self->presence, orr_presence_free);
  g_clear_error (&self->reason);
  g_free ((char *) self->options.name);
  g_free (self);
  return is_sent;
}

void
orr_replica_free (OrrReplica *self)
{
  orr_replica_close (self, 0);
}

void
orr_replica_listen (OrrReplica *self, const OrrReplicaListener *listener, gpointer data)
{
  g_array_append_vals (self->hearers, &(OrrReplicaHearer){ listener, data }, 1);
}

void
orr_replica_unlisten (OrrReplica *self, gpointer data)
{
  for (guint i = self->hearers->len; i-- > 0;)
    if (g_array_index (self->hearers, OrrReplicaHearer, i).data == data)
      g_array_remove_index (self->hearers, i);
}

void
orr_replica_set_resync (OrrReplica *self, int interval)
{
  self->resync_interval = interval;
  orr_replica_proceed (self);
}

void
orr_replica_resync (OrrReplica *self)
{
  self->should_send = self->should_show = TRUE;
  orr_replica_proceed (self);
}

const OrrFactMap *
orr_replica_get_facts (const OrrReplica *self)
{
  return self->facts;
}

gint64
orr_replica_get_revision (const OrrReplica *self)
{
  return self->revision;
}

OrrTime
orr_replica_get_time (const OrrReplica *self)
{
  gboolean is_running = self->state == ORR_REPLICA_ONLINE && self->presence && self->presence->is_running;

  if (!is_running)
    return self->clock;
  return MIN (self->clock + (g_get_monotonic_time () - self->clock_moment) * 1000, self->presence->stop);
}

OrrDocument *
orr_replica_get_document (const OrrReplica *self)
{
  return self->document;
}

const OrrAddress *
orr_replica_get_address (const OrrReplica *self)
{
  return self->address;
}

guint64
orr_replica_get_client (const OrrReplica *self)
{
  return self->options.client;
}

OrrUplink *
orr_replica_get_uplink (const OrrReplica *self)
{
  return self->link;
}

const OrrPresence *
orr_replica_get_presence (const OrrReplica *self)
{
  return self->presence;
}

OrrReplicaState
orr_replica_get_state (const OrrReplica *self, const GError **reason)
{
  if (reason)
    *reason = self->reason;
  return self->state;
}

GPtrArray *
orr_replica_list_misfits (const OrrReplica *self)
{
  return orr_reconciler_list_misfits (self->reconciler);
}
