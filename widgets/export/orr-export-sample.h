#pragma once

#include "project/orr-export-order.h"

#include <adwaita.h>

/* The preview of an export, which is made on a thread. The last one stays until the next is ready. */
#define ORR_TYPE_EXPORT_SAMPLE (orr_export_sample_get_type ())
G_DECLARE_FINAL_TYPE (OrrExportSample, orr_export_sample, ORR, EXPORT_SAMPLE, AdwBin)

/* Once: a copy that is its own. */
void orr_export_sample_take_project (OrrExportSample *self, OrrProject *project);

void orr_export_sample_show (OrrExportSample *self, OrrExportOrder *order, const char *summary);

/* While there is no order. */
void orr_export_sample_fade (OrrExportSample *self);

/* Shows @message in place of a preview. */
void orr_export_sample_explain (OrrExportSample *self, const char *message);
