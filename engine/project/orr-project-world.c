#include "project/orr-project-world.h"

#include "base/orr-path.h"
#include "project/orr-history.h"
#include "project/orr-project-private.h"
#include "world/orr-address-parts.h"
#include "world/orr-replica-past.h"

OrrProject *
orr_project_open_world (const OrrReplicaOptions *options, OrrJob *job, GError **error)
{
  g_autoptr (OrrDocument) document = orr_document_new ();
  OrrReplica *replica = orr_replica_open (document, options, job, error);
  OrrProject *self;

  if (!replica)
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

gboolean
orr_project_share (OrrProject *self, const OrrAddress *address, const char *name, OrrJob *job, GError **error)
{
  return orr_world_create (address, self->document, name, job, error);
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
