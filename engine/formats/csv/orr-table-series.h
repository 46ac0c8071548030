#pragma once

#include "formats/csv/orr-csv-record.h"
#include "formats/csv/orr-table-plan.h"
#include "trace/orr-batch.h"
#include "trace/orr-levers.h"

/* Turns the cells of a table into the rows of a trace: finds each its channel, and notes which of those move
 * their models. */
typedef struct _OrrTableSeries OrrTableSeries;

/* All three are borrowed. */
OrrTableSeries *orr_table_series_new (const OrrTablePlan *plan, const OrrTableSettings *settings,
                                      OrrCatalog *catalog);
void orr_table_series_free (OrrTableSeries *self);

/* Adds a row to @batch for each cell of @record that holds something. If one is unfit, it adds none, and
 * returns the column at fault; otherwise ORR_NONE. */
guint32 orr_table_series_add (OrrTableSeries *self, const OrrCsvRecord *record, OrrBatch *batch);

/* The same for a row of Orrery's own events. */
guint32 orr_table_series_add_event (OrrTableSeries *self, const OrrCsvRecord *record, OrrBatch *batch);

/* How many earlier calls were for the model and value that @record names. */
guint32 orr_table_series_count (OrrTableSeries *self, const OrrCsvRecord *record);

/* What had to be guessed goes to @problems. */
OrrLevers *orr_table_series_make_levers (const OrrTableSeries *self, const char *path, GPtrArray *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrTableSeries, orr_table_series_free)
