#include "project/orr-export-private.h"

#include "base/orr-error.h"
#include "base/orr-path.h"
#include "formats/cdpp/orr-cdpp-writer.h"
#include "formats/csv/orr-csv.h"
#include "formats/recording/orr-recording.h"
#include "model/orr-xml.h"
#include "project/orr-project-run.h"

#include <glib/gi18n-lib.h>

static gboolean
write_events (OrrExport *self, GError **error)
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
write_document (OrrExport *self, GError **error)
{
  return orr_xml_save (orr_project_get_document (self->project), self->path, error);
}

static gboolean
write_log (OrrExport *self, GError **error)
{
  return orr_cdpp_write_log (orr_project_get_trace (self->project), self->path, self->job, error);
}

static gboolean
write_recording (OrrExport *self, GError **error)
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
  gboolean (*write) (OrrExport *self, GError **error);
} Format;

static const Format *
find_format (const char *path)
{
  static const Format formats[] = {
    { ".orrery", ORR_EXPORT_DOCUMENT, write_document },
    { ".x3d", ORR_EXPORT_MOMENT, orr_export_write_x3d },
    { ".png", ORR_EXPORT_MOMENT, orr_export_write_picture },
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
  OrrExport export = { project, path, options, job, { { 0 }, 0 } };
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
