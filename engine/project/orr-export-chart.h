#pragma once

#include "project/orr-export-formats.h"

/* The format of @path where the options name a chart. */
const OrrExportFormat *orr_export_find_chart_format (const char *path, GError **error);
