#include "project/orr-export-private.h"

#include "base/orr-error.h"
#include "render/orr-overlay.h"

/* Of the picture that the whole scene is framed for, when no camera is given. Few viewers are narrower. */
#define WIDTH 960
#define HEIGHT 720

OrrBake *
orr_export_bake (OrrExport *self, gboolean with_labels, GError **error)
{
  const OrrExportOptions *options = self->options;
  const OrrStage *stage = orr_project_get_stage (self->project);
  OrrCamera camera = options->camera ? *options->camera : ORR_CAMERA_DEFAULT;
  OrrBakeOptions wanted = {
    .from = orr_project_get_playhead (self->project),
    .until = options->limited ? options->until : 0,
    .speed = options->speed,
    .tolerance = options->tolerance,
    .camera = &camera,
    .saved_camera = options->saved_camera,
    .without_labels = !with_labels,
    .losses = options->losses,
  };
  OrrBake *bake;

  if (!options->camera)
    {
      g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);

      orr_overlay_fit_camera (overlay, stage, ORR_NONE, &camera, WIDTH, HEIGHT);
    }
  bake = orr_bake_new (stage, &wanted, self->job, error);
  if (!bake)
    {
      if (error && !g_error_matches (*error, ORR_ERROR, ORR_ERROR_CANCELLED))
        g_prefix_error (error, "%s: ", self->path);
      return NULL;
    }
  self->report.n_keys = bake->n_keys;
  self->report.tolerance = bake->duration > 0 ? bake->tolerance : 0;
  self->report.duration = bake->duration;
  return bake;
}
