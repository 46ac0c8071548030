/* Sends the files that this client's edits name, and fetches those that the world has. */

#include "base/orr-enclosure.h"
#include "base/orr-error.h"
#include "world/orr-file-names.h"
#include "world/orr-replica-streaming.h"

#include <glib/gi18n-lib.h>

static OrrId
get_scene (const OrrReplica *self)
{
  return orr_document_get_root (self->document)->id;
}

static char *
explain_unfetched (const GError *error)
{
  return g_strdup_printf (_("One of the world’s files could not be fetched. %s"), error->message);
}

void
orr_replica_take_consignment (const OrrConsignment *item, gpointer replica)
{
  OrrReplica *self = replica;
  g_autofree char *sentence = NULL;

  if (item->path)
    orr_backlog_settle_file (self->backlog, item->fact);
  else
    self->n_fetched++;
  if (!item->error && item->path)
    orr_replica_note (&(OrrFact){ get_scene (self), item->fact, item->hash }, self);
  else if (item->error)
    {
      sentence =
          item->path ? g_strdup_printf (_("The others will not get this file. %s"), item->error->message)
                     : explain_unfetched (item->error);
      ORR_REPLICA_TELL (self, lost, 0, sentence);
    }
  orr_replica_proceed (self);
}

/* Choosing a file of one's own again sends it as it is now. */
static void
offer (OrrReplica *self, const OrrProperty *property, const char *path, gboolean is_chosen)
{
  g_autofree char *name = orr_file_name_from_path (path);
  g_autofree char *fact = orr_shipment_dup_fact (name);
  gboolean is_there = orr_replica_get_fact (self, get_scene (self), fact) != NULL;

  if (orr_enclosure_skip_cache (path) ? is_there || !g_file_test (path, G_FILE_TEST_EXISTS)
                                      : is_there && !is_chosen)
    return;
  orr_backlog_add_file (self->backlog, fact, path, property->hint);
  orr_courier_send (self->courier, fact, path, property->hint);
}

void
orr_replica_send_files (OrrReplica *self, const OrrChange *change)
{
  if (change->kind == ORR_CHANGE_SET && change->property->kind == ORR_KIND_PATH && *change->new_value.text)
    offer (self, change->property, change->new_value.text, change->origin == ORR_ORIGIN_USER);
  for (guint i = 0; change->kind == ORR_CHANGE_INSERT && i < change->type->n_properties; i++)
    if (change->type->properties[i].kind == ORR_KIND_PATH && *change->content->values[i].text)
      offer (self, &change->type->properties[i], change->content->values[i].text,
             change->origin == ORR_ORIGIN_USER);
}

static gboolean
is_file (const OrrReplica *self, const OrrFact *fact)
{
  return fact->object == get_scene (self) && fact->value && g_str_has_prefix (fact->name, ORR_FACT_FILE);
}

void
orr_replica_fetch_file (OrrReplica *self, const OrrFact *change)
{
  if (is_file (self, change))
    orr_courier_fetch (self->courier, change);
}

/* The names of the facts of the files that the document names. */
static GHashTable *
list_named (const OrrReplica *self)
{
  GHashTable *facts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const OrrNode *root = orr_document_get_root (self->document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    for (guint i = 0; i < node->type->n_properties; i++)
      if (node->type->properties[i].kind == ORR_KIND_PATH && orr_enclosure_skip_cache (node->values[i].text))
        g_hash_table_add (facts, orr_shipment_dup_fact (orr_enclosure_skip_cache (node->values[i].text)));
  return facts;
}

/* A file that is damaged, or has no room, keeps nobody out of the world. */
static gboolean
fetch_now (OrrReplica *self, OrrStore *store, const OrrFact *fact, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (orr_shipment_fetch (store, fact, &failure))
    return TRUE;
  if (orr_world_error_may_pass (failure) || g_error_matches (failure, ORR_ERROR, ORR_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  g_ptr_array_add (self->notices, explain_unfetched (failure));
  return TRUE;
}

gboolean
orr_replica_fetch_files (OrrReplica *self, OrrStore *store, OrrJob *job, GError **error)
{
  const GArray *facts = orr_fact_map_list (self->facts, get_scene (self));
  g_autoptr (GHashTable) named = NULL;
  gboolean has_files = FALSE;

  for (guint i = 0; facts && i < facts->len; i++)
    {
      const OrrFact *fact = &g_array_index (facts, OrrFact, i);

      if (!is_file (self, fact))
        continue;
      has_files = TRUE;
      if (store && self->area && !named)
        named = list_named (self);
      if (!store || (named && !g_hash_table_contains (named, fact->name)))
        orr_courier_fetch (self->courier, fact);
      else if (!orr_job_check (job, error) || !fetch_now (self, store, fact, error))
        return FALSE;
      orr_job_set_progress (job, (double) i / facts->len);
    }
  if (store && has_files)
    orr_shipment_trim ();
  return TRUE;
}

guint
orr_replica_count_fetched (const OrrReplica *self)
{
  return self->n_fetched;
}
