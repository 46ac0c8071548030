#pragma once

#include "project/orr-export.h"

/* One export, as the writer of each format is given it. */
typedef struct
{
  OrrProject *project;
  const char *path;
  const OrrExportOptions *options;
  OrrJob *job;
  OrrExportReport report;
} OrrExport;

gboolean orr_export_write_picture (OrrExport *self, GError **error);

gboolean orr_export_write_x3d (OrrExport *self, GError **error);
