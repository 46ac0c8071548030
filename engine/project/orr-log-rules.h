#pragma once

#include "project/orr-project.h"
#include "trace/orr-cell-dossier.h"

/* The rules behind the cells of a trace: those of the document's own space, or else, for a log, those of the
 * .ma that it was opened with. @model is a space of the project's trace. */

/* Borrowed until the project has another replay. NULL if there are none. */
const OrrNode *orr_project_find_cell_rules (OrrProject *self, const OrrNode *space, guint32 model);

/* @space is the document's node for it, or NULL to have that looked for. */
OrrCellDossier *orr_project_make_dossier (OrrProject *self, const OrrNode *space, guint32 model,
                                          GError **error);
