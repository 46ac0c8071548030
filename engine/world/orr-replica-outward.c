/* From the document to the world. Edits gather in an outbox while the one before is on its way, so the slower
 * the connection, the more of them are coalesced. */

#include "base/orr-array.h"
#include "world/orr-replica-streaming.h"
#include "world/orr-transfer.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrId id;
  guint depth;
} Edited;

void
orr_outbox_init (OrrOutbox *self)
{
  *self = (OrrOutbox){ orr_fact_map_new (), orr_facts_new () };
}

void
orr_outbox_clear (OrrOutbox *self)
{
  orr_fact_map_free (self->facts);
  orr_facts_free (self->events);
  g_free (self->label);
}

static gboolean
changes_nothing (const OrrReplica *self, const OrrFact *edit)
{
  const OrrFact *sent = orr_fact_map_find (self->sent.facts, edit->object, edit->name);

  return g_strcmp0 (edit->value,
                    sent ? sent->value : orr_fact_map_get (self->facts, edit->object, edit->name)) == 0;
}

void
orr_replica_neutralise (OrrReplica *self, OrrId object, const char *name)
{
  const OrrFact *edit = orr_fact_map_find (self->unsent.facts, object, name);

  if (!edit || !changes_nothing (self, edit))
    return;
  orr_backlog_drop_edit (self->backlog, edit);
  orr_fact_map_remove (self->unsent.facts, object, name);
}

void
orr_replica_keep_unsent (OrrReplica *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *sentence = NULL;

  if (!orr_replica_has_unsent (self))
    orr_backlog_empty (self->backlog);
  if (orr_backlog_flush (self->backlog, self->revision, self->stamp,
                         &(OrrSubmission){ 0, self->unsent.seen, self->unsent.label }, &error))
    return;
  sentence =
      g_strdup_printf (_("Edits that are not sent yet will be lost if Orrery ends. %s"), error->message);
  ORR_REPLICA_TELL (self, lost, 0, sentence);
}

gboolean
orr_replica_keeps_unsent (const OrrReplica *self)
{
  return !g_error_matches (self->reason, ORR_WORLD_ERROR, ORR_WORLD_ERROR_RESTORED) &&
         !orr_class_sync_has_unsent (self->classes) && orr_backlog_is_sound (self->backlog);
}

void
orr_replica_note (const OrrFact *edit, gpointer replica)
{
  OrrReplica *self = replica;

  if (orr_fact_map_is_empty (self->unsent.facts))
    self->unsent.seen = self->shown_revision;
  if (!changes_nothing (self, edit))
    {
      orr_backlog_add_edit (self->backlog, edit);
      orr_fact_map_set (self->unsent.facts, edit->object, edit->name, edit->value);
    }
  else if (orr_fact_map_find (self->unsent.facts, edit->object, edit->name))
    {
      orr_backlog_drop_edit (self->backlog, edit);
      orr_fact_map_remove (self->unsent.facts, edit->object, edit->name);
    }
}

void
orr_replica_track (const GArray *changes, const char *label, OrrOrigin origin, gpointer replica)
{
  OrrReplica *self = replica;

  if (orr_reconciler_is_running (self->reconciler))

    {
      for (guint i = 0; i < changes->len; i++)
        orr_replica_doubt_extents (self, &g_array_index (changes, OrrChange, i), FALSE);
      return;
    }
  if (self->past || self->is_read_only)
    {
      orr_replica_refuse (self, changes, origin);
      return;
    }
  for (guint i = 0; i < changes->len; i++)
    {
      const OrrChange *change = &g_array_index (changes, OrrChange, i);

      orr_transfer_translate (self->document, change, orr_replica_note, self);
      orr_replica_send_files (self, change);
      orr_replica_doubt_extents (self, change, TRUE);
    }
  orr_replica_send_extents (self, changes);
  orr_class_sync_track (self->classes, changes);
  orr_reconciler_follow (self->reconciler, changes);
  if (label)
    {
      g_free (self->unsent.label);
      self->unsent.label = origin == ORR_ORIGIN_UNDO ? g_strconcat ("↶ ", label, NULL) : g_strdup (label);
    }
  orr_replica_proceed (self);
}

void
orr_replica_set_fact (OrrReplica *self, const OrrFact *fact)
{
  orr_replica_note (fact, self);
  orr_replica_proceed (self);
}

void
orr_replica_send_event (OrrReplica *self, const OrrFact *event)
{
  g_return_if_fail (orr_fact_is_event (event) && event->value);

  orr_facts_add (self->unsent.events, event->object, event->name, event->value);
  orr_replica_proceed (self);
}

static int
compare_depths (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const Edited *) a)->depth, ((const Edited *) b)->depth);
}

/* With parents placed first, no move passes through a cycle on its way. */
static void
add_edits (const OrrReplica *self, const OrrFactMap *edits, OrrFacts *changes)
{
  g_autoptr (GArray) ids = orr_fact_map_list_objects (edits);
  g_autoptr (GArray) edited = orr_array_new (sizeof (Edited), NULL);

  for (guint i = 0; i < ids->len; i++)
    {
      const OrrNode *node = orr_document_lookup (self->document, g_array_index (ids, OrrId, i));

      g_array_append_vals (
          edited, &(Edited){ g_array_index (ids, OrrId, i), node ? orr_node_get_depth (node) : 0 }, 1);
    }
  g_array_sort (edited, compare_depths);
  for (guint i = 0; i < edited->len; i++)
    {
      const GArray *facts = orr_fact_map_list (edits, g_array_index (edited, Edited, i).id);

      for (const OrrFact *fact = (OrrFact *) facts->data; fact < (OrrFact *) facts->data + facts->len; fact++)
        orr_facts_add (changes, fact->object, fact->name, fact->value);
    }
}

/* Sends the events, and @edits if there are any. */
static void
send_batch (OrrReplica *self, const OrrOutbox *edits)
{
  OrrFacts *changes = self->unsent.events;

  self->unsent.events = orr_facts_new ();
  add_edits (self, edits->facts, changes);
  self->sent.serial = ++self->last_serial;
  if (!orr_fact_map_is_empty (edits->facts))
    orr_backlog_add_batch (self->backlog, &(OrrSubmission){ self->sent.serial, edits->seen, edits->label });
  orr_replica_keep_unsent (self);
  orr_uplink_send (self->link, &(OrrSubmission){ self->sent.serial, edits->seen, edits->label, changes });
}

void
orr_replica_send (OrrReplica *self)
{
  if (orr_fact_map_is_empty (self->unsent.facts) && self->unsent.events->items->len == 0)
    return;
  send_batch (self, &self->unsent);
  orr_fact_map_free (self->sent.facts);
  self->sent.facts = self->unsent.facts;
  self->unsent.facts = orr_fact_map_new ();
  g_clear_pointer (&self->unsent.label, g_free);
}

void
orr_replica_send_events (OrrReplica *self)
{
  if (self->unsent.events->items->len > 0)
    send_batch (self, &self->sent);
}

gboolean
orr_replica_can_publish (const OrrReplica *self)
{
  return self->state == ORR_REPLICA_ONLINE && self->readings_serial == 0;
}

void
orr_replica_publish (OrrReplica *self, OrrFacts *readings)
{

  self->readings_serial = ++self->last_serial;
  orr_uplink_send (self->link, &(OrrSubmission){ self->readings_serial, self->revision, NULL, readings });
}

gboolean
orr_replica_has_unsent (const OrrReplica *self)
{
  return self->sent.serial != 0 || !orr_fact_map_is_empty (self->unsent.facts) ||
         self->unsent.events->items->len > 0 || orr_courier_is_sending (self->courier) ||
         orr_class_sync_has_unsent (self->classes);
}

gboolean
orr_replica_has_unsent_for (const OrrReplica *self, OrrId object)
{
  return orr_fact_map_list (self->unsent.facts, object) || orr_fact_map_list (self->sent.facts, object);
}
