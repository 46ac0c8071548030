#pragma once

#include "formats/csv/orr-csv-cell.h"
#include "formats/csv/orr-heading.h"

/* How a table is to be read: what its start shows, with the settings in place of any guess. */

typedef struct
{
  guint line;
  gsize end; /* in the text */
  GStrv cells;
  guint n_cells;
  gboolean is_comment;
} OrrTableRow;

typedef struct
{
  char *heading; /* as it is written; empty without one */
  char *key;     /* the name that a setting for it has, or would have */
  OrrHeading meaning;
  char mark;
  gboolean is_numeric;
  OrrStampKind stamps; /* what most of its cells are, as times */
  OrrTime time_unit;
} OrrTableColumn;

typedef struct
{
  OrrSeparator separator;
  char delimiter;
  OrrDecimalMark decimal;
  int header;         /* its line, or ORR_NO_HEADER */
  gsize body;         /* where the rows begin in the text, */
  guint body_line;    /* and on which line */
  GArray *rows;       /* OrrTableRow: the first of them, without comments */
  GArray *columns;    /* OrrTableColumn */
  char *model;        /* of the columns that name none */
  gboolean is_events; /* Orrery wrote it, with orr_csv_write_events() */
} OrrTablePlan;

/* @head is the first block of the file at @path. Doubts go to @problems. */
OrrTablePlan *orr_table_plan_new (OrrSpan head, const char *path, const OrrTableSettings *settings,
                                  GPtrArray *problems);
void orr_table_plan_free (OrrTablePlan *self);

/* The first column with @role, or ORR_NONE. */
guint32 orr_table_plan_find (const OrrTablePlan *self, OrrColumnRole role);

/* For orr_table_plan_new(): gives the columns their meanings, once they have headings and units. */
void orr_table_plan_assign (OrrTablePlan *self, const char *path, const OrrTableSettings *settings,
                            GPtrArray *problems);

static inline OrrTableColumn *
orr_table_plan_get_column (const OrrTablePlan *self, guint index)
{
  return &g_array_index (self->columns, OrrTableColumn, index);
}

static inline const char *
orr_table_row_get (const OrrTableRow *self, guint column)
{
  return column < self->n_cells ? self->cells[column] : "";
}

static inline const char *
orr_table_plan_get_cell (const OrrTablePlan *self, guint row, guint column)
{
  return orr_table_row_get (&g_array_index (self->rows, OrrTableRow, row), column);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTablePlan, orr_table_plan_free)
