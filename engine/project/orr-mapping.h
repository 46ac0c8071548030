#pragma once

#include "formats/csv/orr-table.h"
#include "project/orr-project.h"

/* A table's mapping while it is being chosen, and what it makes of the start of the file. The document is
 * not touched until it is applied. */
typedef struct
{
  char *path;
  OrrTableSettings *settings; /* change them, and then refresh */
  const OrrTablePlan *plan;

  /* Its own. */
  OrrTable *table;
  OrrReplay *replay;
  OrrTrace *played; /* what the document's own mapping made of it, or NULL */
} OrrMapping;

/* NULL if @path, which may be NULL, is not a table of samples. It starts as @document has it. */
OrrMapping *orr_mapping_new (const OrrDocument *document, const char *path);
void orr_mapping_free (OrrMapping *self);

/* After a failure, it shows what it did before. */
gboolean orr_mapping_refresh (OrrMapping *self, GError **error);

/* Goes back to guessing everything. */
void orr_mapping_reset (OrrMapping *self, const OrrDocument *document);

/* What is set for a column of the plan, to change and put back. Its texts are borrowed. */
OrrColumnSetting orr_mapping_get_column (const OrrMapping *self, guint index);

/* What may be given as a column's "model", "port" or "unit", in order. */
GStrv orr_mapping_list_choices (const OrrMapping *self, OrrColumnRole role, const char *property);

/* Whether any row can be read. */
gboolean orr_mapping_is_usable (const OrrMapping *self);

/* Which models it moves, and which are new to the scene. */
char *orr_mapping_describe (const OrrMapping *self);

/* The first warning about @line, or about anything for 0; or NULL. */
const OrrProblem *orr_mapping_find_problem (const OrrMapping *self, guint line);

/* Makes the table the log of @project and stores the mapping, in one step of undo unless nothing changes.
 * Reading all of it is left to the caller. */
void orr_mapping_apply (const OrrMapping *self, OrrProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrMapping, orr_mapping_free)
