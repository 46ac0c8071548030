#include "project/orr-export-private.h"

#include "project/orr-project-private.h"

#include <glib/gi18n-lib.h>

gboolean
orr_export_write_bundle (OrrExport *self, GError **error)
{
  OrrPackingList list = orr_project_get_packing_list (self->project);
  const GArray *inputs = orr_project_get_replay (self->project)->inputs;

  if (!list.recording && inputs && inputs->len > 0)
    orr_losses_add (
        self->options->losses,
        _("The inputs of this run are left out; to keep them, save it as a recording and bundle that"),
           NULL);
  return orr_packing_write (&list, self->path, self->options->losses, self->job, error);
}
