#pragma once

#include "project/orr-export-form.h"

#include <adwaita.h>

/* A row for each thing that an export form asks. Its signal "changed" comes when it has given the form an
 * answer. */
#define ORR_TYPE_EXPORT_FIELDS (orr_export_fields_get_type ())
G_DECLARE_FINAL_TYPE (OrrExportFields, orr_export_fields, ORR, EXPORT_FIELDS, AdwBin)

/* Once. @form is borrowed. */
void orr_export_fields_set_form (OrrExportFields *self, OrrExportForm *form);

/* Shows the form's answers. */
void orr_export_fields_fill (OrrExportFields *self);

/* Shows the rows that are asked, and @error, unless that is NULL, below @culprit. FALSE if there are none. */
gboolean orr_export_fields_arrange (OrrExportFields *self, OrrAsk culprit, const GError *error);
