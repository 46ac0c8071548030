#pragma once

#include "project/orr-project.h"
#include "render/orr-renderer.h"

/* Zero it for the defaults. */
typedef struct
{
  const OrrCamera *camera; /* NULL to frame the whole scene */
  int width, height;       /* of a picture; 1280×720 */
  double scale;            /* of its labels; by its size */
  OrrCulling culling;
  gboolean timed; /* draw it twice, and time the second */

  /* Which events. */
  gboolean limited;
  OrrTime from, until; /* inclusive, when limited */
  const char *filter;
  gboolean bookkeeping;
} OrrExportOptions;

typedef struct
{
  OrrDrawCounts counts;
  double frame_ms;
} OrrExportReport;

/* Writes the format that the extension of @path names: .orrery, .x3d or .png at the playhead, or .csv of
 * events. @report, which may be NULL, is filled in for a picture. It refuses to overwrite a file that it is
 * playing. */
gboolean orr_export (OrrProject *project, const char *path, const OrrExportOptions *options, OrrJob *job,
                     OrrExportReport *report, GError **error);

/* Whether orr_export() knows the extension of @path. */
gboolean orr_export_is_known (const char *path);
