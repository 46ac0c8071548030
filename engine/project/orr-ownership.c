#include "project/orr-ownership-private.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "model/orr-bearing.h"
#include "model/orr-types.h"

#include "world/orr-replica-past.h"

#include <glib/gi18n-lib.h>

/* An ownership's life, who owns what, and inputs. */

#define FINISHING_PATIENCE (250 * G_TIME_SPAN_MILLISECOND)

void
orr_ownership_tell (OrrOwnership *self, OrrOwnershipNews news, OrrId model, const char *format, ...)
{
  g_autoptr (GArray) hearers = g_array_copy (self->hearers);
  g_autofree char *sentence = NULL;
  va_list args;

  va_start (args, format);
  sentence = g_strdup_vprintf (format, args);
  va_end (args);
  for (guint i = 0; i < hearers->len; i++)
    {
      const OrrOwnershipHearer *hearer = &g_array_index (hearers, OrrOwnershipHearer, i);

      if (hearer->listener->news)
        hearer->listener->news (news, model, sentence, hearer->data);
    }
}

char *
orr_ownership_dup_name (const OrrOwnership *self, OrrId model)
{
  const OrrNode *node = orr_document_lookup (self->document, model);

  return node && node->parent ? orr_node_dup_path (node) : g_strdup (node ? _("scene") : "?");
}

/* In the past, changes come of scrubbing; but what is loaded by area comes into the present too. */
static gboolean
is_of_present (const OrrOwnership *self, const OrrChange *change)
{
  return !orr_replica_shows_past (self->replica) ||
         (change->kind == ORR_CHANGE_INSERT &&
          orr_replica_get_fact (self->replica, change->id, ORR_FACT_EXTENT));
}

static void
on_change (const OrrChange *change, gpointer data)
{
  OrrOwnership *self = data;

  g_clear_pointer (&self->population, orr_population_free);
  if (!self->stoker || !is_of_present (self, change) || !orr_change_bears_on_run (self->document, change))
    return;
  if (change->kind == ORR_CHANGE_INSERT || change->kind == ORR_CHANGE_MOVE)
    g_hash_table_add (self->newcomers, g_memdup2 (&change->id, sizeof change->id));
  if (self->is_peeking)
    return;
  self->is_edited = TRUE;
  orr_ownership_schedule (self);
}

static gboolean
on_timer (GSource *source, GSourceFunc callback, gpointer data)
{
  g_source_set_ready_time (source, -1);
  orr_ownership_recast (data);
  return G_SOURCE_CONTINUE;
}

OrrOwnership *
orr_ownership_new (OrrProject *project, OrrReplica *replica, GMainContext *context)
{
  static GSourceFuncs functions = { .dispatch = on_timer };
  OrrOwnership *self = g_atomic_rc_box_new0 (OrrOwnership);

  *self =
      (OrrOwnership){ project, replica, orr_replica_get_document (replica), context, .limit = ORR_TIME_END };
  self->hearers = orr_array_new (sizeof (OrrOwnershipHearer), NULL);

  self->holdings = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  self->newcomers = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->timer = g_source_new (&functions, sizeof (GSource));
  g_source_set_callback (self->timer, NULL, self, NULL);
  g_source_attach (self->timer, context);
  orr_document_listen (self->document, on_change, self);
  orr_replica_listen (replica, &orr_ownership_replica_listener, self);
  orr_ownership_follow_presence (self);
  return self;
}

void
orr_ownership_unref (OrrOwnership *self)
{
  g_atomic_rc_box_release (self);
}

void
orr_ownership_free (OrrOwnership *self)
{
  g_autoptr (GPtrArray) batches = self->stoker ? orr_stoker_finish (self->stoker, FINISHING_PATIENCE) : NULL;

  g_array_set_size (self->hearers, 0);
  while (batches && batches->len > 0)
    orr_ownership_publish (self, g_ptr_array_steal_index (batches, 0));
  orr_replica_unlisten (g_steal_pointer (&self->replica), self);
  orr_document_unlisten (self->document, self);
  g_source_destroy (self->timer);
  g_source_unref (self->timer);
  g_queue_clear_full (&self->partings, (GDestroyNotify) orr_transfer_free);
  g_clear_pointer (&self->population, orr_population_free);
  g_array_unref (self->hearers);

  g_hash_table_unref (self->holdings);
  g_hash_table_unref (self->newcomers);
  orr_ownership_unref (self);
}

void
orr_ownership_listen (OrrOwnership *self, const OrrOwnershipListener *listener, gpointer data)
{
  g_array_append_vals (self->hearers, &(OrrOwnershipHearer){ listener, data }, 1);
}

void
orr_ownership_unlisten (OrrOwnership *self, gpointer data)
{
  for (guint i = self->hearers->len; i-- > 0;)
    if (g_array_index (self->hearers, OrrOwnershipHearer, i).data == data)
      g_array_remove_index (self->hearers, i);
}

const OrrClient *
orr_ownership_find_owner (const OrrOwnership *self, OrrId model)
{
  const OrrPresence *presence = orr_replica_get_presence (self->replica);

  for (guint i = 0; presence && i < presence->clients->len; i++)
    {
      const OrrClient *client = &g_array_index (presence->clients, OrrClient, i);

      for (guint k = 0; k < client->leases->len; k++)
        if (g_array_index (client->leases, OrrId, k) == model)
          return client;
    }
  return NULL;
}

gboolean
orr_ownership_is_mine (const OrrOwnership *self, OrrId model)
{
  return orr_ownership_find (self, model) != NULL;
}

GArray *
orr_ownership_list (const OrrOwnership *self, const OrrClient *client)
{
  g_autoptr (GHashTable) leased = g_hash_table_new (g_int64_hash, g_int64_equal);
  GArray *outermost = orr_array_new (sizeof (OrrId), NULL);

  for (guint i = 0; i < client->leases->len; i++)
    g_hash_table_add (leased, &g_array_index (client->leases, OrrId, i));
  for (guint i = 0; i < client->leases->len; i++)
    {
      const OrrNode *node = orr_document_lookup (self->document, g_array_index (client->leases, OrrId, i));

      if (node && (!node->parent || !g_hash_table_contains (leased, &node->parent->id)))
        g_array_append_val (outermost, node->id);
    }
  return outermost;
}

OrrTime
orr_ownership_get_start (const OrrOwnership *self, OrrId model)
{
  const OrrHolding *holding = orr_ownership_find (self, model);

  return holding && holding->stage == ORR_HOLDING_RUNNING ? holding->start : -1;
}

/* The object whose lease covers the entity with that @key, or NULL. */
static const OrrNode *
find_object (OrrOwnership *self, OrrId key)
{
  const OrrNode *node = orr_document_lookup (self->document, key);

  if (!node && !self->population)
    self->population = orr_population_new (self->document, NULL);
  for (guint32 i = 0; !node && i < self->population->n_authored; i++)
    if (orr_population_get (self->population, i)->key == key)
      node = orr_document_lookup (self->document, orr_population_get_object (self->population, i));
  return node;
}

/* Whether this client, or else another, owns @object or something inside it, where couplings may lead. */
static gboolean
has_owner_within (const OrrOwnership *self, const OrrNode *object, gboolean is_this)
{
  const OrrPresence *presence = orr_replica_get_presence (self->replica);

  for (guint i = 0; presence && i < presence->clients->len; i++)
    {
      const OrrClient *client = &g_array_index (presence->clients, OrrClient, i);

      for (guint k = 0;
           (client->id == orr_replica_get_client (self->replica)) == is_this && k < client->leases->len; k++)
        for (const OrrNode *node =
                 orr_document_lookup (self->document, g_array_index (client->leases, OrrId, k));
             node; node = node->parent)
          if (node == object)
            return TRUE;
    }
  return FALSE;
}

gboolean
orr_ownership_send (OrrOwnership *self, const OrrInput *input, GError **error)
{
  const OrrNode *object = find_object (self, input->entity);
  const OrrHolding *holding = object ? orr_ownership_find (self, object->id) : NULL;
  g_autofree char *text = NULL;
  gboolean is_shared;

  if (!object)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("That model is not in the world"));
  is_shared = has_owner_within (self, object, FALSE);
  if (!is_shared && !has_owner_within (self, object, TRUE))
    {
      text = orr_ownership_dup_name (self, object->id);
      return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("Nobody is simulating “%s”"), text);
    }

  /* The short way must not overtake an input that went by the database. */
  if (holding && holding->stage == ORR_HOLDING_RUNNING && !holding->is_leaving && !is_shared &&
      !orr_replica_has_unsent (self->replica))
    orr_stoker_add_input (self->stoker, input);
  else
    orr_replica_send_event (self->replica,
                            &(OrrFact){ object->id, ORR_EVENT_INPUT_NAME, text = orr_input_format (input) });
  return TRUE;
}
