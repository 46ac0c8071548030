#include "project/orr-export-private.h"

#include "base/orr-error.h"
#include "formats/cdpp/orr-cdpp-writer.h"
#include "formats/cdpp/orr-ma-writer.h"
#include "formats/cdpp/orr-out-writer.h"
#include "formats/csv/orr-csv.h"
#include "formats/recording/orr-recording.h"
#include "project/orr-project-range.h"
#include "project/orr-project-run.h"
#include "project/orr-settling.h"
#include "project/orr-tableau.h"

#include <glib/gi18n-lib.h>

gboolean
orr_export_write_events (OrrExport *self, GError **error)
{
  const OrrExportOptions *options = self->options;
  const OrrTrace *trace = orr_project_get_trace (self->project);
  g_autoptr (OrrEventFilter) filter =
      orr_event_filter_new (trace, options->filter ? options->filter : "", options->bookkeeping);

  return orr_csv_write_events (&(OrrCsvEvents){ trace, filter, options->from, options->until }, self->path,
                               options->losses, self->job, error);
}

gboolean
orr_export_write_document (OrrExport *self, GError **error)
{
  g_autoptr (OrrDocument) moment =
      orr_project_plays_world (self->project)
          ? orr_tableau_new (orr_project_get_frame (self->project), self->options->losses)
          : NULL;

  return orr_save_settled (moment ? moment : orr_project_get_document (self->project), self->path, error);
}

static gboolean
check_run (const OrrExport *self, GError **error)
{
  return orr_project_get_trace (self->project)->run ||
         orr_fail (error, ORR_ERROR_INVALID, self->path, 0, "%s",
                   _("only a run of a document’s own models can be written in this format"));
}

gboolean
orr_export_write_log (OrrExport *self, GError **error)
{
  return check_run (self, error) &&
         orr_cdpp_write_log (orr_project_get_trace (self->project), self->path, self->job, error);
}

gboolean
orr_export_write_outputs (OrrExport *self, GError **error)
{
  return check_run (self, error) &&
         orr_out_write (orr_project_get_trace (self->project), self->path, self->job, error);
}

gboolean
orr_export_write_ma (OrrExport *self, GError **error)
{
  return orr_ma_write (orr_project_get_document (self->project), self->path, self->options->losses, error);
}

gboolean
orr_export_write_recording (OrrExport *self, GError **error)
{
  const OrrReplay *replay = orr_project_get_replay (self->project);
  g_auto (OrrSettling) settling = { 0 };
  const OrrDocument *document;

  if (!check_run (self, error))
    return FALSE;
  if (orr_project_is_run_stale (self->project))
    return orr_fail (error, ORR_ERROR_INVALID, self->path, 0, "%s",
                     _("the models have been edited since this run; run them again first"));
  document = orr_settling_begin (&settling, orr_project_get_document (self->project), self->path, error);
  return document &&
         orr_recording_write (self->path, document, replay->inputs, replay->trace, self->job, error) &&
         orr_settling_finish (&settling);
}
