#pragma once

#include "project/orr-export.h"
#include "render/orr-offscreen.h"

/* Draws a project off screen, as the options of an export ask. Use it on the thread that made it. */
typedef struct
{
  OrrProject *project;
  const OrrExportOptions *options;
  OrrOverlay *overlay;
  OrrShot shot;
  OrrDrawCounts counts; /* of the last picture */

  /* Private. */
  OrrOffscreen *offscreen;
  OrrLookout *lookout;
  OrrSight *sight;
  OrrTreeLevel *level;
  char *caption;
  OrrGap gap;
  OrrView culling_view;
} OrrStudio;

/* Both are borrowed. Unless the options have a camera, it frames the scene. */
OrrStudio *orr_studio_new (OrrProject *project, const OrrExportOptions *options, GError **error);
void orr_studio_free (OrrStudio *self);

/* Moves the project to @playhead, with a camera that follows a model, and finds what is drawn over it there.
 */
gboolean orr_studio_seek (OrrStudio *self, OrrPlayhead playhead, GError **error);

/* After a seek: the same at two playheads only if their pictures are, and far cheaper than drawing. */
guint64 orr_studio_hash (OrrStudio *self);

/* After a seek, as orr_offscreen_scan(). */
gboolean orr_studio_draw (OrrStudio *self, OrrRowsFunc func, gpointer data, const OrrJob *job,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStudio, orr_studio_free)
