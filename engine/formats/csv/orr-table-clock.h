#pragma once

#include "formats/csv/orr-csv-record.h"
#include "formats/csv/orr-table-plan.h"

/* Gives the rows of a table their times. Where time starts, and whether 01/02 is in January, is first taken
 * from the head of the file; the rest of it may prove that wrong. */

typedef struct
{
  OrrTime first, last;
  guint64 n_unread;
} OrrTimeRange;

typedef struct
{
  const OrrTablePlan *plan;
  guint32 columns[2]; /* whose times add up; ORR_NONE for none */
  OrrDateOrder given;
  guint order;    /* 1 for the month first */
  OrrTime origin; /* the stamp that is time 0 */
  gboolean is_dated;

  /* Of one pass through the file. */
  OrrTimeRange ranges[2]; /* in either order */
  OrrTime previous, days; /* for a clock that passes midnight */
} OrrTableClock;

OrrTableClock orr_table_clock_make (const OrrTablePlan *plan, OrrDateOrder order);

/* ORR_NO_TIME if it cannot be read. It is negative if the file has to be read again. */
OrrTime orr_table_clock_read (OrrTableClock *self, const OrrCsvRecord *record);

/* Learns from a pass, and readies the next. TRUE if that would give other times. */
gboolean orr_table_clock_settle (OrrTableClock *self);

/* Before that: adds what had to be guessed or shifted. */
void orr_table_clock_report (const OrrTableClock *self, const char *path, GPtrArray *problems);
