#pragma once

#include "project/orr-export.h"

/* An export as a window asks for it. It owns all that its options point to, so that it can go to another
 * thread and be carried out there on a copy of the project. It is reference counted. */
typedef struct
{
  OrrExportOptions options; /* with a list of losses of its own */
  OrrTime at;               /* the moment, unless there is a range; negative for the playhead */
  OrrTime run_until;        /* how far the models must have run first; negative if they need not */
  gboolean dark;
  OrrExportReport report; /* once it is fulfilled */

  /* Private. */
  OrrCamera camera, culling_camera;
  OrrView culling_view;
} OrrExportOrder;

/* At the playhead, in the light theme. */
OrrExportOrder *orr_export_order_new (const OrrExportOptions *options);
OrrExportOrder *orr_export_order_ref (OrrExportOrder *self);
void orr_export_order_unref (OrrExportOrder *self);

/* Runs the models if need be, and sets the playhead and the theme of @project. @options then has the range
 * cut to where the run ended. */
gboolean orr_export_order_prepare (const OrrExportOrder *self, OrrProject *project, OrrExportOptions *options,
                                   OrrJob *job, GError **error);

/* That, and then orr_export(). */
gboolean orr_export_order_fulfil (OrrExportOrder *self, OrrProject *project, const char *path, OrrJob *job,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExportOrder, orr_export_order_unref)
