#include "project/orr-export-order.h"

#include "project/orr-project-range.h"
#include "project/orr-project-run.h"

#include <glib/gi18n-lib.h>

OrrExportOrder *
orr_export_order_new (const OrrExportOptions *options)
{
  OrrExportOrder *self = g_atomic_rc_box_new0 (OrrExportOrder);

  self->at = self->run_until = -1;
  self->options = *options;
  self->options.losses = orr_losses_new ();
  self->options.format = g_strdup (options->format);
  self->options.measured = (const char *const *) g_strdupv ((char **) options->measured);
  self->options.tree = g_strdup (options->tree);
  self->options.filter = g_strdup (options->filter);
  self->options.of = g_strdup (options->of);
  self->options.chart = g_strdup (options->chart);
  self->options.compared = options->compared ? orr_replay_ref (options->compared) : NULL;
  self->options.compared_name = g_strdup (options->compared_name);
  if (options->camera)
    self->options.camera = memcpy (&self->camera, options->camera, sizeof self->camera);
  if (options->culling_camera)
    self->options.culling_camera =
        memcpy (&self->culling_camera, options->culling_camera, sizeof self->culling_camera);
  if (options->culling_view)
    self->options.culling_view =
        memcpy (&self->culling_view, options->culling_view, sizeof self->culling_view);
  return self;
}

OrrExportOrder *
orr_export_order_ref (OrrExportOrder *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  OrrExportOptions *options = &((OrrExportOrder *) data)->options;

  orr_losses_free (options->losses);
  g_free ((char *) options->format);
  g_strfreev ((char **) options->measured);
  g_free ((char *) options->tree);
  g_free ((char *) options->filter);
  g_free ((char *) options->of);
  g_free ((char *) options->chart);
  g_clear_pointer (&options->compared, orr_replay_unref);
  g_free ((char *) options->compared_name);
}

void
orr_export_order_unref (OrrExportOrder *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gboolean
run_models (const OrrExportOrder *self, OrrProject *project, OrrExportOptions *options, OrrJob *job,
            GError **error)
{
  const OrrTrace *trace = orr_project_get_trace (project);

  if ((!trace->run || (trace->end < self->run_until && trace->run->ending.kind == ORR_ENDING_NONE)) &&
      !orr_project_simulate (project, self->run_until, NULL, job, error))
    return FALSE;
  trace = orr_project_get_trace (project);
  if (trace->run->ending.kind != ORR_ENDING_NONE && trace->end < self->run_until)
    {
      options->until = MAX (options->from, trace->end);
      orr_losses_add (options->losses, _("The run ends sooner than was asked for"),
                                          orr_time_format (trace->end).text);
    }
  return TRUE;
}

gboolean
orr_export_order_prepare (const OrrExportOrder *self, OrrProject *project, OrrExportOptions *options,
                          OrrJob *job, GError **error)
{
  if (self->run_until >= 0 && !run_models (self, project, options, job, error))
    return FALSE;

  /* A playhead may stand between two events of the same time. */
  if (self->at >= 0 && self->at != orr_project_get_playhead (project).time)
    orr_project_set_playhead (project, orr_trace_locate_time (orr_project_get_trace (project), self->at));
  orr_project_set_dark (project, self->dark);
  return TRUE;
}

gboolean
orr_export_order_fulfil (OrrExportOrder *self, OrrProject *project, const char *path, OrrJob *job,
                         GError **error)
{
  OrrExportOptions options = self->options;
  g_autoptr (OrrProject) moment = NULL;

  if (orr_project_lacks_moment (project, self->at) &&
      !(project = moment = orr_project_open_range (project, self->at, self->at, job, error)))
    return FALSE;
  if (!orr_export_order_prepare (self, project, &options, job, error))
    return FALSE;
  orr_job_set_progress (job, 0);
  return orr_export (project, path, &options, job, &self->report, error);
}
