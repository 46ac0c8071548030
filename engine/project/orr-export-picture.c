#include "project/orr-export-private.h"

#include "project/orr-measure.h"
#include "render/orr-offscreen.h"

static OrrShot
make_shot (const OrrExport *self, OrrOverlay *overlay)
{
  const OrrExportOptions *options = self->options;
  double width = options->width > 0 ? options->width : 1280;
  double height = options->height > 0 ? options->height : 720;
  double scale = options->scale > 0 ? options->scale : MAX (1, floor (MIN (width / 640, height / 400)) / 2);
  OrrShot shot = { .camera = options->camera ? *options->camera : ORR_CAMERA_DEFAULT,
                   .width = width / scale,
                   .height = height / scale,
                   .scale = scale,
                   .smooth = TRUE,
                   .culling = options->culling,
                   .shown = options->shown };

  if (!options->camera)
    orr_overlay_fit_camera (overlay, orr_project_get_stage (self->project), ORR_NONE, &shot.camera,
                            shot.width, shot.height);
  return shot;
}

/* Where playing would have been a frame earlier, or at the start a frame later. */
static OrrPlayhead
find_neighbour (const OrrTrace *trace, OrrPlayhead playhead)
{
  OrrTime step = ORR_SECOND / 30;

  return orr_trace_locate_time (trace, playhead.time >= step ? playhead.time - step : playhead.time + step);
}

static void
look_out (OrrLookout *lookout, const OrrFrame *frame, OrrShot *shot)
{
  OrrView view = orr_camera_get_view (&shot->camera, shot->width, shot->height);
  OrrFrustum frustum = orr_view_get_frustum (&view);

  orr_lookout_look (lookout, frame, &frustum, NULL);
  orr_lookout_trace (lookout);
  shot->findings.lookout = lookout;
}

/* Puts @gap and @level into @findings, if the options ask for them. */
static gboolean
take_readings (const OrrExport *self, OrrGap *gap, OrrTreeLevel *level, OrrFindings *findings, GError **error)
{
  const OrrExportOptions *options = self->options;
  guint32 actor = ORR_NONE;

  if ((options->measured &&
       !orr_project_measure (self->project, options->measured[0], options->measured[1], gap, error)) ||
      (options->tree && *options->tree &&
       !orr_project_find_actor (self->project, options->tree, &actor, error)))
    return FALSE;
  if (options->tree)
    orr_tree_level_update (level, orr_project_get_frame (self->project), actor, options->tree_level, NULL);
  findings->gap = options->measured ? gap : NULL;
  findings->tree_level = level->n_levels > 0 ? level : NULL;
  return TRUE;
}

static gboolean
draw_at (OrrExport *self, OrrPlayhead playhead, OrrOffscreen *offscreen, OrrOverlay *overlay,
         OrrLookout *lookout, OrrShot shot, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  OrrDrawCounts *counts = &self->report.counts;
  const OrrFrame *frame;

  orr_project_set_playhead (self->project, playhead);
  frame = orr_project_get_frame (self->project);
  look_out (lookout, frame, &shot);
  shot.seek_ms = (double) (g_get_monotonic_time () - start) / 1000;
  if (!orr_job_check (self->job, error) ||
      !orr_offscreen_draw (offscreen, frame, overlay, &shot, counts, error))
    return FALSE;
  self->report.frame_ms = counts->cull_ms + counts->draw_ms;
  return TRUE;
}

gboolean
orr_export_write_picture (OrrExport *self, GError **error)
{
  g_autoptr (OrrOffscreen) offscreen = orr_offscreen_new (error);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  OrrPlayhead playhead = orr_project_get_playhead (self->project);
  OrrShot shot = make_shot (self, overlay);
  gboolean is_warm = TRUE;
  g_autoptr (OrrLookout) lookout = orr_lookout_new ();
  g_autoptr (OrrTreeLevel) level = orr_tree_level_new ();
  g_autofree char *caption = NULL;
  OrrView culling_view;
  OrrGap gap;

  if (!offscreen || !take_readings (self, &gap, level, &shot.findings, error))
    return FALSE;
  shot.findings.caption = caption = shot.findings.tree_level ? orr_tree_level_describe (level) : NULL;
  if (self->options->culling_camera)
    {
      culling_view = orr_camera_get_view (self->options->culling_camera, shot.width, shot.height);
      shot.culling_view = &culling_view;
    }
  if (self->options->timed || (shot.shown & ORR_SHOW_STATISTICS))
    is_warm = draw_at (self, find_neighbour (orr_project_get_trace (self->project), playhead), offscreen,
                       overlay, lookout, shot, error);
  if (!is_warm)
    orr_project_set_playhead (self->project, playhead);
  return is_warm && draw_at (self, playhead, offscreen, overlay, lookout, shot, error) &&
         orr_job_check (self->job, error) && orr_offscreen_save_png (offscreen, self->path, error);
}
