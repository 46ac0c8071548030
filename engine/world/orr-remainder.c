#include "world/orr-remainder.h"

#include "base/orr-array.h"
#include "world/orr-replica-streaming.h"

#include <glib/gi18n-lib.h>

struct _OrrRemainder
{
  OrrAddress *address;
  gboolean has_objects;
  gint64 revision;
  OrrTime time;       /* in the past, or -1 */
  GHashTable *edited; /* ids that may be absent because this client has deleted them */
};

static void
add_edited (OrrRemainder *self, const OrrFactMap *edits)
{
  g_autoptr (GArray) ids = orr_fact_map_list_objects (edits);

  orr_id_set_add_all (self->edited, ids);
}

OrrRemainder *
orr_remainder_new (const OrrReplica *replica, OrrTime time)
{
  gboolean has_objects = replica->area && replica->area->is_partial;
  OrrRemainder *self;

  if (!has_objects && !orr_courier_is_fetching (replica->courier))
    return NULL;
  self = g_atomic_rc_box_new (OrrRemainder);
  *self = (OrrRemainder){ orr_address_copy (replica->address), has_objects, replica->revision,
                          replica->past ? time : -1, orr_id_set_new () };
  if (!replica->past)
    {
      add_edited (self, replica->unsent.facts);
      add_edited (self, replica->sent.facts);
    }
  return self;
}

OrrRemainder *
orr_remainder_ref (OrrRemainder *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
remainder_clear (gpointer data)
{
  OrrRemainder *self = data;

  orr_address_free (self->address);
  g_hash_table_unref (self->edited);
}

void
orr_remainder_unref (OrrRemainder *self)
{
  g_atomic_rc_box_release_full (self, remainder_clear);
}

static const char *
get_fact (OrrId object, const char *name, gpointer facts)
{
  return orr_fact_map_get (facts, object, name);
}

static void
add_objects (const OrrRemainder *self, const OrrFacts *world, OrrDocument *document)
{
  g_autoptr (OrrFactMap) facts = orr_fact_map_new ();
  g_autoptr (OrrReconciler) reconciler = orr_reconciler_new (document, get_fact, facts);

  for (guint i = 0; i < world->items->len; i++)
    {
      const OrrFact *fact = orr_facts_get (world, i);

      if (orr_document_lookup (document, fact->object) || g_hash_table_contains (self->edited, &fact->object))
        continue;
      orr_fact_map_apply (facts, fact);
      orr_reconciler_touch (reconciler, fact->object);
    }
  orr_reconciler_run (reconciler);
}

static OrrFacts *
read_world (const OrrRemainder *self, OrrStore *store, GError **error)
{
  gint64 revision = self->time >= 0 ? orr_store_find_revision (store, self->time, error) : self->revision;

  return revision < 0 ? NULL
                      : orr_store_read_difference (store, 0, CLAMP (revision, 1, self->revision), error);
}

/* A file that cannot be had is missing from a copy, as it is from the world's document. */
gboolean
orr_remainder_fetch (const OrrRemainder *self, OrrDocument *document, OrrJob *job, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (OrrStore) store = orr_store_open (self->address, job, &failure);
  g_autoptr (OrrFacts) world = store ? read_world (self, store, &failure) : NULL;

  if (!world && self->has_objects && orr_job_check (job, NULL))
    {
      g_set_error (error, failure->domain, failure->code,
                   _("Only a part of the world is loaded, and the rest cannot be read. %s"),
                      failure->message);
      return FALSE;
    }
  if (world && self->has_objects)
    add_objects (self, world, document);
  for (guint i = 0; world && i < world->items->len; i++)
    if (orr_facts_get (world, i)->value && g_str_has_prefix (orr_facts_get (world, i)->name, ORR_FACT_FILE))
      orr_shipment_fetch (store, orr_facts_get (world, i), NULL);
  return orr_job_check (job, error);
}
