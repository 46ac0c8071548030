#include "project/orr-export-private.h"

#include "base/orr-error.h"
#include "base/orr-path.h"
#include "project/orr-export-chart.h"
#include "project/orr-project-range.h"
#include "project/orr-project-whole.h"
#include "scene/orr-encounter.h"
#include "scene/orr-follow.h"

#include <glib/gi18n-lib.h>

/* Leaves a writer no time to work out: a range is either whole or absent. */
static void
settle_range (OrrExportOptions *options, const OrrExportFormat *format, const OrrTrace *trace)
{
  if (!options->limited)
    {
      options->from = format->takes & ORR_EXPORT_FILM ? trace->start : 0;
      options->until = ORR_TIME_END;
      options->limited =
          (format->takes & ORR_EXPORT_UNTIL) && !(format->takes & (ORR_EXPORT_MOMENT | ORR_EXPORT_DIAGRAM));
    }
  if (options->from == ORR_TIME_END)
    options->from = trace->end;
  if (options->until == ORR_TIME_END)
    options->until = MAX (options->from, trace->end);
}

char *
orr_export_report_describe (const OrrExportReport *self)
{
  g_autofree char *tolerance = orr_length_describe (self->tolerance);

  if (self->n_keys == 0)
    return NULL;
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%'lu keyframe, within %s", "%'lu keyframes, within %s", self->n_keys),
      (gulong) self->n_keys, tolerance);
}

/* A world's project has only the history around its playhead. A film follows the edits in a range as the
 * timeline does, and any other format needs them all in one document. */
static OrrProject *
fetch_range (const OrrProject *project, OrrExportOptions *options, const OrrExportFormat *format, OrrJob *job,
             GError **error)
{
  g_autoptr (OrrProject) client = orr_project_open_range (project, options->from, options->until, job, error);

  if (!client)
    return NULL;
  options->from = orr_project_get_playhead (client).time;
  options->until = MAX (options->from, options->until);
  return format->takes & ORR_EXPORT_FILM
             ? g_steal_pointer (&client)
             : orr_project_flatten_range (client, options->until,
                                          format->takes & ORR_EXPORT_CAMERA ? options->losses : NULL);
}

/* The .ma that a project was opened from is as safe as that of its log. */
static gboolean
check_target (const OrrProject *project, const char *path, GError **error)
{
  OrrReplay read = *orr_project_get_replay (project);

  if (orr_path_has_extension (orr_project_get_origin (project), ".ma"))
    read.model = (char *) orr_project_get_origin (project);
  return orr_replay_check_target (&read, path, error);
}

gboolean
orr_export (OrrProject *project, const char *path, const OrrExportOptions *options, OrrJob *job,
            OrrExportReport *report, GError **error)
{
  const OrrExportFormat *format = options->chart
                                      ? orr_export_find_chart_format (path, error)
                                      : orr_export_find_format (options->format ? options->format : path);
  g_autoptr (OrrProject) range = NULL;
  const OrrNode *viewpoint;
  OrrExportOptions settled = *options;
  OrrExport export = { .project = project, .path = path, .options = &settled, .job = job };
  OrrCamera camera;

  if (!format)
    {
      g_autofree char *extensions = orr_export_list_extensions (0);

      return !options->chart &&
             orr_fail (error, ORR_ERROR_INVALID, path, 0, _("its name must end in one of %s"), extensions);
    }
  settle_range (&settled, format, orr_project_get_trace (project));
  if (settled.limited && orr_project_plays_world (project) &&
      !(export.project = project = range = fetch_range (project, &settled, format, job, error)))
    return FALSE;
  /* A picture shows what the view does. */
  if (!(format->takes & ORR_EXPORT_SIZE) && !orr_project_make_whole (project, job, error))
    return FALSE;
  viewpoint = orr_document_lookup (orr_project_get_document (project), options->saved_camera);
  if (settled.limited && (format->takes & ORR_EXPORT_CAMERA))
    orr_project_set_playhead (project, orr_trace_locate_time (orr_project_get_trace (project), settled.from));
  if (viewpoint && (format->takes & ORR_EXPORT_CAMERA))
    {
      camera = orr_camera_from_frame (orr_project_get_frame (project), viewpoint);
      settled.camera = &camera;
    }
  if (!orr_job_check (job, error) || !check_target (project, path, error) || !format->write (&export, error))
    return FALSE;
  if (report)
    *report = export.report;
  return TRUE;
}
