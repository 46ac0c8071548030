#pragma once

#include "base/orr-losses.h"
#include "project/orr-charts.h"
#include "project/orr-export-formats.h"
#include "render/orr-renderer.h"

/* Zero it for the defaults. */
typedef struct
{
  const char *format; /* an extension that counts in place of the file's own, or NULL */
  OrrLosses *losses;  /* gains what the format could not carry; may be NULL */

  const OrrCamera *camera; /* NULL to frame the whole scene */
  int width, height;       /* of a picture; 1280×720 */
  double scale;            /* of its labels; by its size */
  OrrCulling culling;
  OrrShown shown;
  const OrrCamera *culling_camera; /* that culls in place of the picture's own, or NULL */
  const OrrView *culling_view;     /* likewise, whatever the picture's shape */
  gboolean timed;                  /* as one frame of playing, by first drawing the one before it */

  /* What else a picture shows, by the paths of models. */
  const char *const *measured; /* the two that a dimension line joins, or NULL */
  const char *tree;            /* the one whose DOP tree is drawn, "" for all, or NULL */
  guint tree_level;            /* from 0 */

  /* Of a video, or of a sequence of pictures: a .png with a limited range. */
  OrrId saved_camera; /* a camera node that counts in place of @camera, and may follow a model; or 0 */
  double fps;         /* 30 */
  double speed;       /* simulated seconds to a second of film; 0 for one that suits the range */
  gboolean unstamped; /* without the time in a corner */

  /* Which events, or which time as animation. */
  gboolean limited;
  OrrTime from, until; /* inclusive, when limited */
  double tolerance;    /* metres that animation may stray by; 0 for the usual */
  const char *filter;
  gboolean bookkeeping;

  /* Which diagram, or which machines. */
  OrrChartKind diagram;
  const char *of; /* the path of a model, or NULL */

  /* A chart in place of all that: one of the document by its title or number, or as orr_topics_parse() reads.
   */
  const char *chart;
  int chart_kind;      /* one more than an OrrCharted, or 0 for its own */
  OrrReplay *compared; /* that it shows too, or NULL */
  const char *compared_name;
} OrrExportOptions;

typedef struct
{
  OrrDrawCounts counts;
  double frame_ms;
  guint64 n_frames;  /* of a film */
  double fps, speed; /* that it was made with */

  /* Of a scene's animation; 0 without one. */
  guint64 n_keys;
  double tolerance, duration; /* in metres, and in seconds of playing */
} OrrExportReport;

#define ORR_EXPORT_MAX_FPS 240

/* What the animation of a scene came to, such as “1,204 keyframes, within 1 mm”. NULL without one. */
char *orr_export_report_describe (const OrrExportReport *self);

/* Writes the format that the extension of @path names. @report, which may be NULL, is filled in for a
 * picture. It refuses to overwrite a file that it is playing. */
gboolean orr_export (OrrProject *project, const char *path, const OrrExportOptions *options, OrrJob *job,
                     OrrExportReport *report, GError **error);
