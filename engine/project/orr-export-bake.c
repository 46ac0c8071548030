#include "project/orr-export-private.h"

#include "base/orr-error.h"
#include "render/orr-overlay.h"

/* Of the picture that the whole scene is framed for, when no camera is given. Few viewers are narrower. */
#define WIDTH 960
#define HEIGHT 720

/* The longest table that is taken to be a recording of motion, rather than of days of readings. */
#define MAX_REAL_TIME (3600 * ORR_SECOND)

/* 0 is the pace of the window, which fits any log into the same seconds. */
static double
choose_speed (const OrrExport *self)
{
  const OrrReplay *replay = orr_project_get_replay (self->project);
  const OrrNode *playback = orr_project_get_setting (self->project, &orr_playback_type);
  g_autoptr (OrrNode) usual = orr_node_new (&orr_playback_type, 0);

  if (self->options->speed > 0)
    return self->options->speed;
  return replay->levers && replay->trace->end - replay->trace->start <= MAX_REAL_TIME &&
         orr_node_get (playback, "duration")->real == orr_node_get (usual, "duration")->real;
}

OrrBake *
orr_export_bake (OrrExport *self, gboolean with_labels, GError **error)
{
  const OrrExportOptions *options = self->options;
  const OrrStage *stage = orr_project_get_stage (self->project);
  OrrCamera camera = options->camera ? *options->camera : ORR_CAMERA_DEFAULT;
  OrrBakeOptions wanted = {
    .from = orr_project_get_playhead (self->project),
    .until = options->limited ? options->until : 0,
    .speed = choose_speed (self),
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
