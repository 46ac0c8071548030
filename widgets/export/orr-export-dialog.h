#pragma once

#include "project/orr-export-form.h"

#include <adwaita.h>

/* Chooses a format and its options. Its signal "accepted" comes when there is an order to find a file for; it
 * stays open until it is destroyed. */
#define ORR_TYPE_EXPORT_DIALOG (orr_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (OrrExportDialog, orr_export_dialog, ORR, EXPORT_DIALOG, AdwWindow)

/* It starts with a format like @extension, or for NULL with the last that was chosen. */
OrrExportDialog *orr_export_dialog_new (GtkWindow *parent, OrrProject *project,
                                        const OrrExportContext *context, const char *extension);

/* The work that an export has to wait for, or NULL. */
void orr_export_dialog_set_busy (OrrExportDialog *self, const char *title);

const OrrExportForm *orr_export_dialog_get_form (OrrExportDialog *self);
OrrExportOrder *orr_export_dialog_get_order (OrrExportDialog *self);
