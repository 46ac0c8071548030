#pragma once

#include "project/orr-addition.h"

#include <adwaita.h>

/* The choices for adding mesh files and pictures, with the size that they lead to. */
#define ORR_TYPE_IMPORT_FORM (orr_import_form_get_type ())
G_DECLARE_FINAL_TYPE (OrrImportForm, orr_import_form, ORR, IMPORT_FORM, AdwBin)

/* @assets (OrrAsset) all have a mesh, and there is at least one. */
OrrImportForm *orr_import_form_new (GPtrArray *assets);

/* A new array with an addition for each of the assets. */
OrrAddition *orr_import_form_dup_additions (OrrImportForm *self);
