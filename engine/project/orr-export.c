#include "project/orr-export.h"

#include "base/orr-error.h"
#include "base/orr-output.h"
#include "base/orr-path.h"
#include "formats/cdpp/orr-cdpp-writer.h"
#include "formats/csv/orr-csv.h"
#include "formats/recording/orr-recording.h"
#include "formats/x3d/orr-x3d.h"
#include "model/orr-xml.h"
#include "project/orr-measure.h"
#include "project/orr-project-run.h"
#include "render/orr-offscreen.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrProject *project;
  const char *path;
  const OrrExportOptions *options;
  OrrJob *job;
  OrrExportReport report;
  OrrLookout *lookout; /* while a picture is drawn */
} Export;

static OrrShot
make_shot (const Export *self, OrrOverlay *overlay)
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
look_out (const Export *self, const OrrFrame *frame, OrrShot *shot)
{
  OrrView view = orr_camera_get_view (&shot->camera, shot->width, shot->height);
  OrrFrustum frustum = orr_view_get_frustum (&view);

  orr_lookout_look (self->lookout, frame, &frustum, NULL);
  orr_lookout_trace (self->lookout);
  shot->findings.lookout = self->lookout;
}

/* Puts @gap and @level into @findings, if the options ask for them. */
static gboolean
take_readings (const Export *self, OrrGap *gap, OrrTreeLevel *level, OrrFindings *findings, GError **error)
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
draw_at (Export *self, OrrPlayhead playhead, OrrOffscreen *offscreen, OrrOverlay *overlay, OrrShot shot,
         GError **error)
{
  gint64 start = g_get_monotonic_time ();
  OrrDrawCounts *counts = &self->report.counts;
  const OrrFrame *frame;

  orr_project_set_playhead (self->project, playhead);
  frame = orr_project_get_frame (self->project);
  look_out (self, frame, &shot);
  shot.seek_ms = (double) (g_get_monotonic_time () - start) / 1000;
  if (!orr_job_check (self->job, error) ||
      !orr_offscreen_draw (offscreen, frame, overlay, &shot, counts, error))
    return FALSE;
  self->report.frame_ms = counts->cull_ms + counts->draw_ms;
  return TRUE;
}

static gboolean
write_picture (Export *self, GError **error)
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
  self->lookout = lookout;
  shot.findings.caption = caption = shot.findings.tree_level ? orr_tree_level_describe (level) : NULL;
  if (self->options->culling_camera)
    {
      culling_view = orr_camera_get_view (self->options->culling_camera, shot.width, shot.height);
      shot.culling_view = &culling_view;
    }
  if (self->options->timed || (shot.shown & ORR_SHOW_STATISTICS))
    is_warm = draw_at (self, find_neighbour (orr_project_get_trace (self->project), playhead), offscreen,
                       overlay, shot, error);
  if (!is_warm)
    orr_project_set_playhead (self->project, playhead);
  return is_warm && draw_at (self, playhead, offscreen, overlay, shot, error) &&
         orr_job_check (self->job, error) && orr_offscreen_save_png (offscreen, self->path, error);
}

static gboolean
write_x3d (Export *self, GError **error)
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

static gboolean
write_events (Export *self, GError **error)
{
  const OrrExportOptions *options = self->options;
  const OrrTrace *trace = orr_project_get_trace (self->project);
  g_autoptr (OrrEventFilter) filter =
      orr_event_filter_new (trace, options->filter ? options->filter : "", options->bookkeeping);

  return orr_csv_write_events (trace, filter, options->limited ? options->from : 0,
                               options->limited ? options->until : ORR_TIME_END, self->path, self->job,
                               error);
}

static gboolean
write_document (Export *self, GError **error)
{
  return orr_xml_save (orr_project_get_document (self->project), self->path, error);
}

static gboolean
write_log (Export *self, GError **error)
{
  return orr_cdpp_write_log (orr_project_get_trace (self->project), self->path, self->job, error);
}

static gboolean
write_recording (Export *self, GError **error)
{
  const OrrReplay *replay = orr_project_get_replay (self->project);

  if (orr_project_is_run_stale (self->project))
    return orr_fail (error, ORR_ERROR_INVALID, self->path, 0, "%s",
                     _("the models have been edited since this run; run them again first"));
  return orr_recording_write (self->path, orr_project_get_document (self->project), replay->inputs,
                              replay->trace, self->job, error);
}

typedef struct
{
  const char *extension;
  OrrExportScope scope;
  gboolean (*write) (Export *self, GError **error);
} Format;

static const Format *
find_format (const char *path)
{
  static const Format formats[] = {
    { ".orrery", ORR_EXPORT_DOCUMENT, write_document },
    { ".x3d", ORR_EXPORT_MOMENT, write_x3d },
    { ".png", ORR_EXPORT_MOMENT, write_picture },
    { ".csv", ORR_EXPORT_EVENTS, write_events },
    { ".log", ORR_EXPORT_RUN, write_log },
    { ORR_RECORDING_EXTENSION, ORR_EXPORT_RUN, write_recording },
  };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (path, formats[i].extension) || orr_path_has_extension (path, formats[i].extension))
      return &formats[i];
  return NULL;
}

OrrExportScope
orr_export_get_scope (const char *path)
{
  const Format *format = find_format (path);

  return format ? format->scope : ORR_EXPORT_UNKNOWN;
}

gboolean
orr_export (OrrProject *project, const char *path, const OrrExportOptions *options, OrrJob *job,
            OrrExportReport *report, GError **error)
{
  Export export = { project, path, options, job, { { 0 }, 0 } };
  const Format *format = find_format (options->format ? options->format : path);

  if (!format)
    return orr_fail (error, ORR_ERROR_INVALID, path, 0,
                     _("its name must end in one of %s"), ORR_EXPORT_EXTENSIONS);
  if (format->scope == ORR_EXPORT_RUN && !orr_project_get_trace (project)->run)
    return orr_fail (error, ORR_ERROR_INVALID, path, 0, "%s",
                     _("only a run of a document’s own models can be written in this format"));
  if (!orr_replay_check_target (orr_project_get_replay (project), path, error) ||
      !format->write (&export, error))
    return FALSE;
  if (report)
    *report = export.report;
  return TRUE;
}
