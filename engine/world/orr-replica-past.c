#include "world/orr-replica-past.h"

#include "model/orr-retract.h"
#include "world/orr-replica-private.h"

#include <glib/gi18n-lib.h>

gboolean
orr_replica_shows_past (const OrrReplica *self)
{
  return self->past != NULL;
}

void
orr_replica_touch (OrrReplica *self, OrrId object)
{
  orr_reconciler_touch (self->reconciler, object);
}

static void
touch_each (OrrReplica *self, const OrrFactMap *facts)
{
  g_autoptr (GArray) ids = facts ? orr_fact_map_list_objects (facts) : NULL;

  for (guint i = 0; ids && i < ids->len; i++)
    orr_replica_touch (self, g_array_index (ids, OrrId, i));
}

void
orr_replica_set_past (OrrReplica *self, const OrrFactMap *overlay)
{
  if (overlay == self->past)
    return;
  orr_replica_retract (self);
  touch_each (self, self->past);
  touch_each (self, overlay);
  touch_each (self, self->unsent.facts);
  touch_each (self, self->sent.facts);
  self->past = overlay;
}

void
orr_replica_set_read_only (OrrReplica *self, gboolean is_read_only)
{
  self->is_read_only = is_read_only;
}

void
orr_replica_forewarn (OrrReplica *self, OrrForewarnFunc func, gpointer data)
{
  self->forewarn = func;
  self->forewarn_data = data;
}

void
orr_replica_refuse (OrrReplica *self, const GArray *changes, OrrOrigin origin)
{
  for (guint i = 0; i < changes->len; i++)
    orr_replica_touch (self, g_array_index (changes, OrrChange, i).id);
  if (changes->len > 0 && origin == ORR_ORIGIN_USER)
    {
      self->n_refused++;
      ORR_REPLICA_TELL (self, lost, 0,
                        self->is_read_only ? _("You are a viewer of this world, so you cannot change it.")
                                           : _("The past cannot be changed. Go back to Live to edit."));
    }
  self->should_show = TRUE;
  orr_replica_proceed (self);
}

void
orr_replica_retract (OrrReplica *self)
{
  for (; self->n_refused > 0; self->n_refused--)
    orr_document_retract (self->document);
}
