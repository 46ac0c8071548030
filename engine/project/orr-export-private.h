#pragma once

#include "formats/bake/orr-bake.h"
#include "project/orr-export.h"

/* One export, as the writer of each format is given it. A range has its times worked out, and the playhead at
 * its start. A saved camera is also in options->camera, as it is at the playhead. */
struct _OrrExport
{
  OrrProject *project;
  const char *path;
  const OrrExportOptions *options;
  OrrJob *job;
  OrrExportReport report;
};

gboolean orr_export_write_events (OrrExport *self, GError **error);
gboolean orr_export_write_log (OrrExport *self, GError **error);
gboolean orr_export_write_outputs (OrrExport *self, GError **error);
gboolean orr_export_write_ma (OrrExport *self, GError **error);
gboolean orr_export_write_recording (OrrExport *self, GError **error);
gboolean orr_export_write_document (OrrExport *self, GError **error);
gboolean orr_export_write_bundle (OrrExport *self, GError **error);

gboolean orr_export_write_picture (OrrExport *self, GError **error);
gboolean orr_export_write_stills (OrrExport *self, GError **error);
gboolean orr_export_write_webm (OrrExport *self, GError **error);
gboolean orr_export_write_mp4 (OrrExport *self, GError **error);

/* The scene that the options ask for, which always has a camera. It fills in the report. */
OrrBake *orr_export_bake (OrrExport *self, gboolean with_labels, GError **error);
gboolean orr_export_write_gltf (OrrExport *self, GError **error);
gboolean orr_export_write_x3d (OrrExport *self, GError **error);

gboolean orr_export_write_svg (OrrExport *self, GError **error);
gboolean orr_export_write_pdf (OrrExport *self, GError **error);
gboolean orr_export_write_scxml (OrrExport *self, GError **error);
