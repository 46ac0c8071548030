#include "project/orr-export-private.h"

#include "base/orr-output.h"
#include "formats/x3d/orr-x3d.h"
#include "render/orr-overlay.h"

gboolean
orr_export_write_x3d (OrrExport *self, GError **error)
{
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  g_autofree char *title = g_filename_display_basename (orr_project_get_origin (self->project));
  OrrCamera camera = self->options->camera ? *self->options->camera : ORR_CAMERA_DEFAULT;
  g_autoptr (GString) text = NULL;

  if (!self->options->camera)
    orr_overlay_fit_camera (overlay, orr_project_get_stage (self->project), ORR_NONE, &camera, ORR_X3D_WIDTH,
                            ORR_X3D_HEIGHT);
  text = orr_x3d_write (orr_project_get_frame (self->project), &camera, title);
  return orr_job_check (self->job, error) && orr_output_save (self->path, text->str, text->len, error);
}
