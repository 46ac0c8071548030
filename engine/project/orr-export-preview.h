#pragma once

#include "project/orr-export-order.h"

/* A look at what an order would write: a picture, or else the start of its text. */
typedef struct
{
  cairo_surface_t *picture; /* RGB24 */
  char *text;
  char *summary; /* what only working it out could tell, or NULL */
} OrrExportPreview;

/* @order names its format. Of a range, it shows the moment that is the share @position into it. A picture has
 * at most @size pixels each way. It may run the models of @project. */
OrrExportPreview *orr_export_preview_new (const OrrExportOrder *order, OrrProject *project, double position,
                                          int size, OrrJob *job, GError **error);
void orr_export_preview_free (OrrExportPreview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExportPreview, orr_export_preview_free)
