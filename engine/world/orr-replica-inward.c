/* From the world to the replica's facts, and who lost what on the way. */

#include "world/orr-replica-streaming.h"

#include <glib/gi18n-lib.h>

static char *
dup_name (const OrrReplica *self, OrrId object)
{
  const OrrNode *node = orr_document_lookup (self->document, object);

  return node ? orr_node_dup_path (node) : NULL;
}

static void
tell_overridden (OrrReplica *self, const OrrFact *change, const char *who)
{
  g_autofree char *name = dup_name (self, change->object);
  g_autofree char *sentence = NULL;

  if (!name)
    return;
  if (!orr_fact_map_get (self->facts, change->object, ORR_FACT_CLASS))
    sentence = g_strdup_printf (_("%s deleted “%s” while you were changing it"), who, name);
  else if (g_str_equal (change->name, ORR_FACT_PLACE))
    sentence = g_strdup_printf (_("%s moved “%s” in the tree at the same time, and their change stands"),
                                   who, name);
  else
    sentence = g_strdup_printf (_("%s changed the %s of “%s” at the same time, and their change stands"),
                                   who, change->name, name);
  ORR_REPLICA_TELL (self, lost, change->object, sentence);
}

static void
tell_passed_over (OrrReplica *self, OrrId object)
{
  const char *sentence = orr_fact_map_get (self->facts, object, ORR_FACT_CLASS)
      ? _("Your move was taken back, because someone else changed the tree at the same time")
      : _("Your change was to something that someone else had deleted");

  ORR_REPLICA_TELL (self, lost, object, sentence);
}

/* The sent edits stop covering the world's facts. Returns an object whose edit the world does not have, or 0.
 * @revision is the one that made them, or 0. */
static OrrId
settle_sent (OrrReplica *self, gint64 revision)
{
  g_autoptr (OrrFactMap) edits = self->sent.facts;
  g_autoptr (GArray) ids = orr_fact_map_list_objects (edits);
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, revision);
  OrrId passed_over = 0;

  orr_backlog_settle_batch (self->backlog, self->sent.serial);
  self->sent.facts = orr_fact_map_new ();
  self->sent.serial = 0;
  for (guint i = 0; i < ids->len; i++)
    {
      const GArray *facts = orr_fact_map_list (edits, g_array_index (ids, OrrId, i));

      for (const OrrFact *edit = (OrrFact *) facts->data; edit < (OrrFact *) facts->data + facts->len; edit++)
        {
          if (orr_fact_is_bookkeeping (edit))
            continue;
          if (g_strcmp0 (edit->value, orr_fact_map_get (self->facts, edit->object, edit->name)) != 0)
            {
              orr_reconciler_touch (self->reconciler, edit->object);
              passed_over = edit->object;
            }
          else if (revision != 0)
            orr_fact_map_set (self->authored, edit->object, edit->name, number);
        }
    }
  return passed_over;
}

static void
take_answers (OrrReplica *self, gint64 serial, gint64 revision)
{
  OrrId passed_over =
      self->sent.serial != 0 && self->sent.serial <= serial ? settle_sent (self, revision) : 0;

  if (passed_over)
    tell_passed_over (self, passed_over);
  if (self->readings_serial != 0 && self->readings_serial <= serial)
    {
      self->readings_serial = 0;
      ORR_REPLICA_TELL (self, published, NULL);
    }
}

/* Whether @change undoes an edit of this client's that its author had not seen. */
static gboolean
overrides (OrrReplica *self, const OrrRevision *revision, const OrrFact *change)
{
  const char *authored = orr_fact_map_get (self->authored, change->object, change->name);
  gboolean was_unseen =
      authored && revision->client != 0 && g_ascii_strtoll (authored, NULL, 10) > revision->seen;

  orr_fact_map_remove (self->authored, change->object, change->name);
  return was_unseen && !orr_fact_map_find (self->unsent.facts, change->object, change->name) &&
         !orr_fact_map_find (self->sent.facts, change->object, change->name);
}

static void
take_revision (OrrReplica *self, const OrrRevision *revision, const OrrFact *changes)
{
  gboolean is_own = revision->client == self->options.client;
  g_autofree gboolean *is_relevant = orr_replica_sift (self, revision, changes);
  const OrrFact *overriding = NULL;

  for (const OrrFact *change = changes; change < changes + revision->count; change++)
    {
      gboolean is_edit = !orr_fact_is_reading (change) && !orr_fact_is_event (change);

      if (is_edit && self->forewarn)
        self->forewarn (change, self->forewarn_data);
      if (is_relevant && !is_relevant[change - changes])
        continue;
      orr_fact_map_apply (self->facts, change);
      if (!is_edit)
        continue;
      if (!is_own)
        orr_replica_fetch_file (self, change);
      if (!is_own && overrides (self, revision, change))
        overriding = change;
      if (!is_own)
        orr_replica_neutralise (self, change->object, change->name);
      orr_reconciler_touch (self->reconciler, change->object);
    }
  self->revision = revision->number;
  self->stamp = revision->stamp;
  if (!self->presence || !self->presence->is_running)
    self->clock = MAX (self->clock, revision->time);
  if (overriding)
    tell_overridden (self, overriding, revision->who);
  ORR_REPLICA_TELL (self, revision, revision, changes);
  if (is_own)
    take_answers (self, revision->serial, revision->number);
}

static void
take_revisions (const OrrRevisions *revisions, gpointer data)
{
  static const OrrFact none;

  for (guint i = 0; i < revisions->revisions->len; i++)
    {
      const OrrRevision *revision = &g_array_index (revisions->revisions, OrrRevision, i);

      take_revision (data, revision,
                     revision->count ? orr_facts_get (revisions->changes, revision->first) : &none);
    }
  orr_replica_proceed (data);
  orr_replica_load (data);
}

void
orr_replica_take_snapshot (const OrrSnapshot *snapshot, gpointer replica)
{
  OrrReplica *self = replica;

  g_clear_pointer (&self->facts, orr_fact_map_free);
  self->facts = orr_fact_map_new ();
  self->revision = snapshot->revision;
  self->stamp = snapshot->stamp;
  self->clock = snapshot->time;
  self->clock_moment = g_get_monotonic_time ();
  orr_reconciler_touch_all (self->reconciler);
  for (guint i = 0; i < snapshot->facts->items->len; i++)
    {
      orr_fact_map_apply (self->facts, orr_facts_get (snapshot->facts, i));
      orr_reconciler_touch (self->reconciler, orr_facts_get (snapshot->facts, i)->object);
    }
  if (self->area)
    orr_area_reset (self->area);
  if (self->link)
    orr_replica_fetch_files (self, NULL, NULL, NULL);
  ORR_REPLICA_TELL (self, reloaded);
  take_answers (self, snapshot->serial, 0);
  orr_replica_proceed (self);
}

static void
take_presence (OrrPresence *presence, gint64 moment, gpointer data)
{
  OrrReplica *self = data;

  g_clear_pointer (&self->presence, orr_presence_free);
  self->presence = presence;
  self->clock = presence->time;
  self->clock_moment = moment;
  ORR_REPLICA_TELL (self, changed);
}

static void
take_refusal (gint64 serial, const GError *error, gpointer data)
{
  OrrReplica *self = data;

  if (serial == self->readings_serial)
    {
      self->readings_serial = 0;
      ORR_REPLICA_TELL (self, published, error);
    }
  else if (serial == self->sent.serial)
    {
      g_autofree char *sentence = g_strdup_printf (_("Your change was refused. %s"), error->message);
      OrrId object = settle_sent (self, 0);

      ORR_REPLICA_TELL (self, lost, object, sentence);
    }
  orr_replica_proceed (self);
}

static void
take_state (const GError *error, gpointer data)
{
  OrrReplica *self = data;

  self->clock = orr_replica_get_time (self);
  self->clock_moment = g_get_monotonic_time ();
  g_clear_error (&self->reason);
  self->reason = error ? g_error_copy (error) : NULL;
  self->state = !error                             ? ORR_REPLICA_ONLINE
                : orr_world_error_may_pass (error) ? ORR_REPLICA_OFFLINE
                                                   : ORR_REPLICA_ENDED;
  for (guint i = 0; i < self->notices->len; i++)
    ORR_REPLICA_TELL (self, lost, 0, self->notices->pdata[i]);
  g_ptr_array_set_size (self->notices, 0);
  orr_replica_load (self);
  ORR_REPLICA_TELL (self, changed);
}

const OrrUplinkListener orr_replica_uplink_listener = { take_revisions, orr_replica_take_snapshot,
                                                        take_presence, take_refusal, take_state };
