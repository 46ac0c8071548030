#include "project/orr-ownership-private.h"

#include "base/orr-array.h"
#include "model/orr-names.h"
#include "project/orr-history.h"
#include "project/orr-project-derived.h"
#include "world/orr-changelog.h"
#include "world/orr-replica-past.h"

#include <glib/gi18n-lib.h>

/* Keeping the stoker in line with the leases and the document, and publishing what it says. */

/* Copying the document for the run takes no more than this part of the time, and is no more frequent. */
#define COPYING_SHARE 20
#define COPYING_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

/* No lease outlasts this without the database. */
#define OFFLINE_PATIENCE (2 * ORR_LEASE_SPAN)

/* A trip to the database, after which the revisions before the new leases have arrived. */
typedef struct
{
  OrrOwnership *owner; /* a reference */
  guint number;
  gint64 revision; /* up to which it reads messages, for a new stoker; or 0 */
  OrrTime time;
  GPtrArray *messages;
} Fetch;

static void
stop (OrrOwnership *self)
{
  g_clear_pointer (&self->stoker, orr_stoker_abandon);
  g_queue_clear_full (&self->partings, (GDestroyNotify) orr_transfer_free);
  g_hash_table_remove_all (self->holdings);
  g_hash_table_remove_all (self->newcomers);
  self->is_casting = self->is_publishing = self->must_recast = FALSE;
  self->limit = ORR_TIME_END;
}

static void
lapse (OrrOwnership *self, const GError *reason)
{
  stop (self);
  if (reason)
    orr_ownership_tell (self, ORR_OWNERSHIP_LAPSED, 0, _("Your models have stopped. %s"), reason->message);
  else
    orr_ownership_tell (
        self, ORR_OWNERSHIP_LAPSED, 0, "%s",
        _("Your models have stopped: their leases lapsed while this client was out of touch"));
}

void
orr_ownership_publish (OrrOwnership *self, OrrFacts *batch)
{
  for (guint i = 0; i < self->hearers->len; i++)
    {
      const OrrOwnershipHearer *hearer = &g_array_index (self->hearers, OrrOwnershipHearer, i);

      if (hearer->listener->readings)
        hearer->listener->readings (batch, hearer->data);
    }
  self->is_publishing = TRUE;
  orr_replica_publish (self->replica, batch);
}

/* Not what comes with the model around it, nor a mere shape that is added to one. */
static gboolean
is_worth_telling (const OrrOwnership *self, const OrrNode *model)
{
  const OrrHolding *around = model->parent ? orr_ownership_find (self, model->parent->id) : NULL;

  return !around || (around->stage != ORR_HOLDING_CAST && orr_model_has_behavior (model));
}

static void
tell_taken (OrrOwnership *self, OrrTime start)
{
  g_autoptr (GArray) models = orr_array_new (sizeof (OrrId), NULL);
  g_autoptr (GList) holdings = g_hash_table_get_values (self->holdings);

  for (const GList *item = holdings; item; item = item->next)
    {
      const OrrHolding *holding = item->data;
      const OrrNode *node = orr_document_lookup (self->document, holding->object);

      if (holding->stage == ORR_HOLDING_CAST && node && is_worth_telling (self, node))
        g_array_append_val (models, node->id);
    }
  for (const GList *item = holdings; item; item = item->next)
    if (((OrrHolding *) item->data)->stage == ORR_HOLDING_CAST)
      {
        ((OrrHolding *) item->data)->stage = ORR_HOLDING_RUNNING;
        ((OrrHolding *) item->data)->start = start;
      }
  for (guint i = 0; i < models->len; i++)
    {
      g_autofree char *name = orr_ownership_dup_name (self, g_array_index (models, OrrId, i));

      orr_ownership_tell (self, ORR_OWNERSHIP_TAKEN, g_array_index (models, OrrId, i),
                          _("You are simulating “%s”"), name);
    }
}

static void
on_report (OrrStokerReport *report, gpointer data)
{
  OrrOwnership *self = data;

  if (report->batch)
    orr_ownership_publish (self, g_steal_pointer (&report->batch));
  if (report->is_recast)
    {
      self->is_casting = FALSE;
      orr_ownership_complete_partings (self);
      orr_ownership_schedule (self);
    }
  if (report->is_recast && !report->fault)
    tell_taken (self, report->recast_time);
  if (report->notice)
    orr_ownership_tell (self, ORR_OWNERSHIP_NOTICE, 0, "%s", report->notice);
  if (report->fault || report->is_at_limit)
    orr_ownership_release_all (self);
  if (report->fault)
    orr_ownership_tell (self, ORR_OWNERSHIP_FAULT, 0, "%s", report->fault);
}

static OrrFacts *
list_readings (const OrrFactMap *facts)
{
  g_autoptr (GArray) objects = orr_fact_map_list_objects (facts);
  OrrFacts *readings = orr_facts_new ();

  for (guint i = 0; i < objects->len; i++)
    {
      const GArray *list = orr_fact_map_list (facts, g_array_index (objects, OrrId, i));

      for (const OrrFact *fact = (OrrFact *) list->data; fact < (OrrFact *) list->data + list->len; fact++)
        if (orr_fact_is_reading (fact))
          orr_facts_add (readings, fact->object, fact->name, fact->value);
    }
  return readings;
}

/* Objects that are new to the run come in only with a new copy of the document. */
static OrrCasting
make_casting (OrrOwnership *self, gboolean copies)
{
  OrrCasting casting = { .objects = orr_array_new (sizeof (OrrId), NULL),
                         .resting = orr_array_new (sizeof (OrrId), NULL) };
  gint64 start = g_get_monotonic_time ();
  GHashTableIter iter;
  OrrHolding *holding;

  for (g_hash_table_iter_init (&iter, self->holdings);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &holding);)
    {
      if (holding->is_leaving)
        holding->stage = ORR_HOLDING_STOPPED;
      else if (holding->stage == ORR_HOLDING_READY && copies)
        holding->stage = ORR_HOLDING_CAST;
      if (holding->stage == ORR_HOLDING_CAST || holding->stage == ORR_HOLDING_RUNNING)
        g_array_append_val (casting.objects, holding->object);
      else if (holding->is_resting)
        g_array_append_val (casting.resting, holding->object);
    }
  if (!copies || casting.objects->len == 0)
    return casting;
  casting.document = orr_document_copy (self->document);
  casting.assets = orr_assets_copy (orr_project_get_assets (self->project));
  casting.readings = list_readings (orr_replica_get_facts (self->replica));
  self->next_copy = start + MAX (COPYING_INTERVAL, COPYING_SHARE * (g_get_monotonic_time () - start));
  return casting;
}

void
orr_ownership_schedule (OrrOwnership *self)
{
  if (self->stoker && (self->is_edited || self->must_recast))
    g_source_set_ready_time (self->timer, self->must_recast ? 0 : self->next_copy);
}

static gboolean
is_fetching (G_GNUC_UNUSED gpointer object, gpointer holding, G_GNUC_UNUSED gpointer data)
{
  return ((const OrrHolding *) holding)->stage == ORR_HOLDING_FETCHING;
}

static void
recast (OrrOwnership *self)
{
  gboolean copies = !orr_document_is_editing (self->document);

  self->is_edited = !copies && (self->is_edited || self->must_recast);
  self->must_recast = FALSE;
  if (!copies)
    self->next_copy = g_get_monotonic_time () + COPYING_INTERVAL;
  if (!copies && self->partings.length == 0)
    {
      orr_ownership_schedule (self);
      return;
    }
  if (copies)
    orr_ownership_claim_newcomers (self);
  for (GList *item = self->partings.head; item; item = item->next)
    ((OrrTransfer *) item->data)->is_cast = TRUE;
  self->is_casting = TRUE;
  orr_stoker_recast (self->stoker, (OrrCasting[]){ make_casting (self, copies) });
}

/* The run is in the present whatever its owner looks at. No view gets a turn before the past is back. */
static void
recast_from_past (OrrOwnership *self)
{
  self->is_peeking = TRUE;
  orr_replica_set_past (self->replica, NULL);
  orr_replica_show (self->replica);
  recast (self);
  orr_replica_set_past (self->replica,
                        orr_history_get_era (orr_project_get_history (self->project))->overlay);
  orr_replica_show (self->replica);
  self->is_peeking = FALSE;
}

/* It waits for what is being fetched, so that models which are taken together start together. */
void
orr_ownership_recast (OrrOwnership *self)
{
  if (self->stoker && self->limit <= self->start)
    orr_ownership_release_all (self);
  if (!self->stoker || self->is_casting || g_hash_table_find (self->holdings, is_fetching, NULL))
    return;
  if (orr_replica_shows_past (self->replica) && !orr_document_is_editing (self->document))
    recast_from_past (self);
  else
    recast (self);
}

static gboolean
do_fetch (OrrStore *store, G_GNUC_UNUSED guint64 client, gpointer data, GError **error)
{
  Fetch *fetch = data;

  return !fetch->revision ||
         (fetch->messages = orr_store_read_messages (store, fetch->revision, fetch->time, error));
}

static void
free_fetch (gpointer data)
{
  Fetch *fetch = data;

  orr_ownership_unref (fetch->owner);
  g_clear_pointer (&fetch->messages, g_ptr_array_unref);
  g_free (fetch);
}

static void on_fetched (const GError *error, gpointer data);

static void
send_fetch (OrrOwnership *self, Fetch fetch)
{
  fetch.owner = g_atomic_rc_box_acquire (self);
  orr_uplink_run (orr_replica_get_uplink (self->replica), do_fetch, on_fetched,
                  g_memdup2 (&fetch, sizeof fetch), free_fetch);
}

static gboolean
is_of_fetch (G_GNUC_UNUSED gpointer object, gpointer value, gpointer data)
{
  const OrrHolding *holding = value;

  return holding->stage == ORR_HOLDING_FETCHING && holding->fetch == ((const Fetch *) data)->number;
}

static void
on_fetched (const GError *error, gpointer data)
{
  Fetch *fetch = data;
  OrrOwnership *self = fetch->owner;
  GHashTableIter iter;
  OrrHolding *holding;

  if (!self->replica || !g_hash_table_find (self->holdings, is_of_fetch, fetch))
    return;
  /* They are fetched again once the client is back. */
  if (error && orr_world_error_may_pass (error))
    g_hash_table_foreach_remove (self->holdings, is_of_fetch, fetch);
  if (fetch->messages)
    orr_stoker_recall (self->stoker, g_steal_pointer (&fetch->messages));
  for (g_hash_table_iter_init (&iter, self->holdings);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &holding);)
    if (is_of_fetch (NULL, holding, fetch))
      holding->stage = ORR_HOLDING_READY;
  if (g_hash_table_size (self->holdings) == 0)
    stop (self);
  self->must_recast = self->stoker != NULL;
  orr_ownership_schedule (self);
}

static void
fetch_new (OrrOwnership *self)
{
  Fetch fetch = { .number = self->n_fetches++, .time = orr_replica_get_time (self->replica) };

  if (!self->stoker)
    {
      fetch.revision = orr_replica_get_revision (self->replica);
      self->stoker =
          orr_stoker_new (orr_driver_new (orr_replica_get_client (self->replica), fetch.revision, fetch.time),
                          self->context, on_report, self);
      orr_stoker_set_limit (self->stoker, self->limit);
      self->start = fetch.time;
    }
  send_fetch (self, fetch);
}

/* Returns whether any is new. */
static gboolean
list_leases (OrrOwnership *self, const GArray *leases)
{
  gboolean has_new = FALSE;

  for (guint i = 0; i < leases->len; i++)
    {
      OrrId object = g_array_index (leases, OrrId, i);
      OrrHolding *holding = orr_ownership_find (self, object);

      if (!holding)
        {
          holding = g_memdup2 (&(OrrHolding){ object, .fetch = self->n_fetches }, sizeof *holding);
          g_hash_table_insert (self->holdings, &holding->object, holding);
          has_new = TRUE;
        }
      holding->is_listed = TRUE;
    }
  return has_new;
}

/* A lease ends with its object; but leases lapse all together. Returns whether any is left. */
static gboolean
drop_unlisted (OrrOwnership *self)
{
  gboolean has_any = FALSE, has_lost = FALSE;
  GHashTableIter iter;
  OrrHolding *holding;

  for (g_hash_table_iter_init (&iter, self->holdings);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &holding);)
    {
      gboolean is_listed = holding->is_listed;

      has_any |= is_listed;
      holding->is_listed = FALSE;
      if (is_listed || holding->stage == ORR_HOLDING_STOPPED)
        continue;
      has_lost |= orr_replica_get_fact (self->replica, holding->object, ORR_FACT_CLASS) != NULL;
      self->must_recast = TRUE;
      g_hash_table_iter_remove (&iter);
    }
  return has_any || !has_lost;
}

static void
follow_outage (OrrOwnership *self, OrrReplicaState state, const GError *reason)
{
  if (self->offline_since == 0)
    self->offline_since = g_get_monotonic_time ();
  if (self->stoker &&
      (state == ORR_REPLICA_ENDED || g_get_monotonic_time () - self->offline_since > OFFLINE_PATIENCE))
    lapse (self, reason);
}

void
orr_ownership_follow_presence (OrrOwnership *self)
{
  const OrrPresence *presence = orr_replica_get_presence (self->replica);
  const GError *reason;
  OrrReplicaState state = orr_replica_get_state (self->replica, &reason);
  gboolean is_online = state == ORR_REPLICA_ONLINE && presence, has_new = FALSE;

  for (guint i = 0; is_online && i < presence->clients->len; i++)
    if (g_array_index (presence->clients, OrrClient, i).id == orr_replica_get_client (self->replica))
      has_new = list_leases (self, g_array_index (presence->clients, OrrClient, i).leases);
  if (!is_online)
    follow_outage (self, state, reason);
  else if (!drop_unlisted (self))
    lapse (self, NULL);
  else if (has_new)
    fetch_new (self);
  else if (self->stoker && g_hash_table_size (self->holdings) == 0)
    {
      gboolean was_deleted = self->must_recast;

      stop (self);
      if (was_deleted)
        orr_ownership_tell (self, ORR_OWNERSHIP_RELEASED, 0, "%s",
                            _("What you were simulating has been deleted"));
    }
  if (is_online)
    self->offline_since = 0;
  if (self->stoker)
    orr_stoker_set_clock (self->stoker, orr_replica_get_time (self->replica),
                          is_online && presence->is_running);
  if (self->must_recast)
    orr_ownership_schedule (self);
}

static void
on_revision (const OrrRevision *revision, const OrrFact *changes, gpointer data)
{
  OrrOwnership *self = data;
  OrrDispatch *dispatch = self->stoker ? orr_dispatch_new (revision, changes, FALSE) : NULL;

  if (dispatch)
    orr_stoker_hear (self->stoker, dispatch);

  /* Its document will not tell of them. */
  if (!self->stoker || !orr_replica_shows_past (self->replica))
    return;
  for (guint i = 0; i < revision->count; i++)
    self->is_edited |= orr_fact_is_edit (&changes[i]);
  orr_ownership_schedule (self);
}

static void
on_reloaded (gpointer data)
{
  ((OrrOwnership *) data)->is_edited = TRUE;
  orr_ownership_schedule (data);
}

static void
on_published (const GError *error, gpointer data)
{
  OrrOwnership *self = data;

  if (!self->is_publishing)
    return;
  self->is_publishing = FALSE;
  if (g_error_matches (error, ORR_WORLD_ERROR, ORR_WORLD_ERROR_LAPSED))
    {
      lapse (self, NULL);
      return;
    }
  orr_stoker_acknowledge (self->stoker);
  if (!error)
    return;
  orr_ownership_release_all (self);
  orr_ownership_tell (self, ORR_OWNERSHIP_FAULT, 0, "%s", error->message);
}

static void
on_changed (gpointer data)
{
  orr_ownership_follow_presence (data);
}

const OrrReplicaListener orr_ownership_replica_listener = {
  .revision = on_revision, .reloaded = on_reloaded, .published = on_published, .changed = on_changed
};
