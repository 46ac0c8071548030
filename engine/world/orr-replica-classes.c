#include "world/orr-replica-classes.h"

#include "model/orr-class-edit.h"
#include "model/orr-mapper.h"
#include "world/orr-replica-private.h"
#include "world/orr-store-classes.h"

#include <glib/gi18n-lib.h>

struct _OrrClassSync
{
  OrrReplica *replica;
  OrrDocument *shown;   /* the document's classes, without the edits that the world has not taken */
  OrrDocument *arrived; /* read, and not yet shown; or NULL */
  gboolean is_edited, is_behind, is_asking, is_writing;
};

/* One visit to the tables. It writes if there is an "after", and then reads. */
typedef struct
{
  OrrClassSync *sync;
  OrrDocument *before, *after, *read;
} Visit;

static void
visit_free (gpointer data)
{
  Visit *self = data;

  g_clear_pointer (&self->before, orr_document_free);
  g_clear_pointer (&self->after, orr_document_free);
  g_clear_pointer (&self->read, orr_document_free);
  g_free (self);
}

static gboolean
visit (OrrStore *store, guint64 client, gpointer data, GError **error)
{
  Visit *self = data;

  return (!self->after || orr_store_change_classes (store, self->before, self->after, error)) &&
         (self->read = orr_store_read_classes (store, error));
}

static void
replace (OrrDocument **old, OrrDocument *document)
{
  g_clear_pointer (old, orr_document_free);
  *old = document;
}

static void proceed (gpointer data);

static void
on_visited (const GError *error, gpointer data)
{
  Visit *done = data;
  OrrClassSync *self = done->sync;
  gboolean may_pass = error && orr_world_error_may_pass (error);

  self->is_asking = self->is_writing = FALSE;
  self->is_edited |= may_pass && done->after;
  self->is_behind |= may_pass || (error && done->after);
  if (error && done->after && !may_pass)
    {
      g_autofree char *sentence = g_strdup_printf (_("Your change was refused. %s"), error->message);

      ORR_REPLICA_TELL (self->replica, lost, 0, sentence);
    }
  if (!error && done->after)
    replace (&self->shown, g_steal_pointer (&done->after));
  if (!error)
    replace (&self->arrived, g_steal_pointer (&done->read));
  proceed (self);
  orr_replica_proceed (self->replica);
}

static void
start_visit (OrrClassSync *self)
{
  Visit *next = g_memdup2 (&(Visit){ self }, sizeof (Visit));

  if (self->is_edited)
    {
      next->before = orr_document_copy (self->shown);
      next->after = orr_classes_extract (self->replica->document);
    }
  self->is_writing = self->is_edited;
  self->is_edited = self->is_behind = FALSE;
  self->is_asking = TRUE;
  orr_uplink_run (self->replica->link, visit, on_visited, next, visit_free);
}

static void
proceed (gpointer data)
{
  OrrClassSync *self = data;

  if (self->replica->link && self->replica->state <= ORR_REPLICA_ONLINE && !self->is_asking &&
      (self->is_edited || self->is_behind))
    start_visit (self);
}

static void
on_reloaded (gpointer data)
{
  ((OrrClassSync *) data)->is_behind = TRUE;
  proceed (data);
}

static void
on_revision (const OrrRevision *revision, const OrrFact *changes, gpointer data)
{
  for (guint i = 0; i < revision->count; i++)
    if (g_str_equal (changes[i].name, ORR_EVENT_CLASSES))
      {
        on_reloaded (data);
        return;
      }
}

OrrClassSync *
orr_class_sync_new (OrrReplica *replica, OrrDocument *classes)
{
  static const OrrReplicaListener listener = { .revision = on_revision,
                                               .reloaded = on_reloaded,
                                               .changed = proceed };
  OrrClassSync *self = g_memdup2 (&(OrrClassSync){ replica, orr_document_new (), classes }, sizeof *self);

  orr_replica_listen (replica, &listener, self);
  orr_mapper_leave_types (replica->document, TRUE);
  return self;
}

void
orr_class_sync_flush (OrrClassSync *self)
{
  if (self->is_edited && self->replica->link)
    start_visit (self);
}

void
orr_class_sync_free (OrrClassSync *self)
{
  orr_mapper_leave_types (self->replica->document, FALSE);
  g_clear_pointer (&self->arrived, orr_document_free);
  orr_document_free (self->shown);
  g_free (self);
}

void
orr_class_sync_track (OrrClassSync *self, const GArray *changes)
{
  for (guint i = 0; i < changes->len; i++)
    self->is_edited |= orr_type_is_declaration (g_array_index (changes, OrrChange, i).type);
  proceed (self);
}

gboolean
orr_class_sync_has_unsent (const OrrClassSync *self)
{
  return self->is_edited || self->is_writing;
}

void
orr_class_sync_show (OrrClassSync *self)
{
  if (!self->arrived || self->is_edited || self->is_asking)
    return;
  replace (&self->shown, g_steal_pointer (&self->arrived));
  orr_reconciler_take_classes (self->replica->reconciler, self->shown);
}
