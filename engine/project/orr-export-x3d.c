#include "project/orr-export-private.h"

#include "formats/x3d/orr-x3d.h"

gboolean
orr_export_write_x3d (OrrExport *self, GError **error)
{
  const OrrStage *stage = orr_project_get_stage (self->project);
  g_autofree char *title = g_filename_display_basename (orr_project_get_origin (self->project));
  g_autoptr (OrrBake) bake = orr_export_bake (self, TRUE, error);
  OrrX3dOptions options = { title, stage->legends, self->options->losses };

  return bake && orr_x3d_save (bake, self->path, &options, self->job, error);
}
