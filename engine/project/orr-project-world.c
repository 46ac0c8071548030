#include "project/orr-project-world.h"

#include "base/orr-path.h"
#include "project/orr-belongings.h"
#include "project/orr-history.h"
#include "project/orr-project-private.h"
#include "world/orr-address-parts.h"
#include "world/orr-extents.h"
#include "world/orr-file-names.h"
#include "world/orr-replica-past.h"

OrrProject *
orr_project_open_world (const OrrReplicaOptions *options, OrrJob *job, GError **error)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  OrrReplicaOptions completed = *options;
  OrrReplica *replica;
  OrrProject *self;

  completed.list_companions = orr_belongings_list_companions;
  if (!(replica = orr_replica_open (document, &completed, job, error)))
    return NULL;
  orr_project_add_settings (document);

  /* Like a log, it is never saved over. */
  self = orr_project_wrap (g_steal_pointer (&document), ORR_HOME_LOG, options->address->shown);
  self->replica = replica;
  self->world = orr_address_copy (options->address);
  self->history = orr_history_new (self);
  return self;
}

void
orr_project_drop_history (OrrProject *self)
{
  g_clear_pointer (&self->history, orr_history_free);
  g_clear_pointer (&self->world, orr_address_free);
}

/* A file that is missing here is missing for everyone, and is among the document's problems. */
static gboolean
furnish (OrrStore *store, OrrFacts *facts, gpointer document, OrrJob *job, GError **error)
{
  g_autoptr (GArray) mentions = orr_belongings_list_mentions (document);
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < mentions->len; i++)
    {
      OrrMention mention = g_array_index (mentions, OrrMention, i);
      const char *path = orr_mention_get_path (mention);
      g_autofree char *name = orr_file_name_from_path (path);
      g_autofree char *fact = orr_shipment_dup_fact (name);
      g_autofree char *hash = NULL;

      if (!g_hash_table_add (done, g_strdup (fact)) || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
        continue;
      if (!(hash = orr_shipment_put (store, path, mention.property->hint, orr_belongings_list_companions, job,
                                     error)))
        return FALSE;
      orr_facts_add (facts, orr_document_get_root (document)->id, fact, hash);
      orr_job_set_progress (job, (double) i / mentions->len);
    }
  orr_extents_describe (document, facts);
  return TRUE;
}

gboolean
orr_project_share (OrrProject *self, const OrrAddress *address, const char *name, OrrJob *job, GError **error)
{
  g_autoptr (OrrDocument) document = orr_document_copy (self->document);

  orr_document_begin (document, NULL, ORR_ORIGIN_IMPORT);
  orr_belongings_pin_model (document, self->replay->model);
  orr_document_commit (document);
  return orr_world_create_furnished (address, document, name, furnish, document, job, error);
}

OrrReplica *
orr_project_get_replica (const OrrProject *self)
{
  return self->replica;
}

void
orr_project_add_misfits (const OrrProject *self, GPtrArray *problems)
{
  g_autoptr (GPtrArray) misfits = self->replica ? orr_replica_list_misfits (self->replica) : NULL;

  for (guint i = 0; misfits && i < misfits->len; i++)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, NULL, 0, "%s", (const char *) misfits->pdata[i]);
}

static void
become_untitled (OrrProject *self)
{
  g_autofree char *origin = self->head.origin;
  g_autofree char *name = orr_origin_is_on_server (origin)
                              ? g_strdelimit (orr_origin_dup_name (origin), "/.", '-')
                              : orr_path_dup_stem (origin);

  self->head = (OrrJournalHead){ ORR_HOME_NONE, g_build_filename (g_get_home_dir (), name, NULL) };
  self->has_unsaved_import = TRUE;
}

gboolean
orr_project_leave_world (OrrProject *self, gint64 patience)
{
  gboolean was_past = self->replica && orr_replica_shows_past (self->replica);

  orr_project_drop_history (self);
  if (was_past)
    orr_replica_show (self->replica);
  if (self->replica)
    become_untitled (self);
  return !self->replica || orr_replica_close (g_steal_pointer (&self->replica), patience);
}
