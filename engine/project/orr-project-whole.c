#include "project/orr-project-whole.h"

#include "project/orr-project-private.h"
#include "world/orr-remainder.h"

#define KEY "orr-remainder"

static OrrRemainder *
get_remainder (const OrrProject *self)
{
  return g_datalist_get_data (orr_document_get_attachments (self->document), KEY);
}

void
orr_project_copy_remainder (OrrProject *self, const OrrProject *from)
{
  OrrRemainder *remainder = from->replica          ? orr_remainder_new (from->replica, from->playhead.time)
                            : get_remainder (from) ? orr_remainder_ref (get_remainder (from))
                                                   : NULL;

  if (remainder)
    g_datalist_set_data_full (orr_document_get_attachments (self->document), KEY, remainder,
                              (GDestroyNotify) orr_remainder_unref);
}

gboolean
orr_project_make_whole (OrrProject *self, OrrJob *job, GError **error)
{
  if (!get_remainder (self))
    return TRUE;
  orr_project_drop_derived (self);
  if (!orr_remainder_fetch (get_remainder (self), self->document, job, error))
    return FALSE;
  g_datalist_remove_data (orr_document_get_attachments (self->document), KEY);
  orr_assets_refresh (self->assets);
  return TRUE;
}
