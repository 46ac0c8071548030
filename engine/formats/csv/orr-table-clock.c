#include "formats/csv/orr-table-clock.h"

#include "base/orr-id-map.h"
#include "base/orr-problems.h"

#include <glib/gi18n-lib.h>

/* 1989. No run is that long, so a later time counts from 1970. */
#define LEAST_EPOCH (600000000 * ORR_SECOND)
#define DAY (24 * ORR_HOUR)

static OrrStamp
read_stamp (const OrrTableClock *self, const OrrSpan *cells)
{
  OrrStamp sum = { ORR_STAMP_NONE };

  for (guint i = 0; i < 2 && self->columns[i] != ORR_NONE; i++)
    {
      const OrrTableColumn *column = orr_table_plan_get_column (self->plan, self->columns[i]);
      OrrStamp stamp = orr_csv_read_time (cells[i], column->mark, column->time_unit);

      /* A stray number among dates would put them all fifty years after it. */
      if ((stamp.kind == ORR_STAMP_DATE) != (column->stamps == ORR_STAMP_DATE))
        stamp.times[0] = stamp.times[1] = ORR_NO_TIME;
      sum.kind = MAX (sum.kind, stamp.kind);
      for (guint order = 0; order < 2; order++)
        if (sum.times[order] == ORR_NO_TIME || stamp.times[order] == ORR_NO_TIME ||
            __builtin_add_overflow (sum.times[order], stamp.times[order], &sum.times[order]))
          sum.times[order] = ORR_NO_TIME;
    }
  return sum;
}

static OrrTime
read_cells (OrrTableClock *self, const OrrSpan *cells)
{
  OrrStamp stamp = read_stamp (self, cells);
  OrrTime time;

  if (stamp.kind == ORR_STAMP_CLOCK && stamp.times[0] != ORR_NO_TIME)
    {
      if (self->previous >= 22 * ORR_HOUR && self->previous < DAY && stamp.times[0] < 2 * ORR_HOUR &&
          self->days < ORR_TIME_MAX / 2)
        self->days += DAY;
      self->previous = stamp.times[0];
      stamp.times[0] = stamp.times[1] = stamp.times[0] + self->days;
    }
  self->is_dated |= stamp.kind == ORR_STAMP_DATE;
  for (guint order = 0; order < 2; order++)
    {
      OrrTimeRange *range = &self->ranges[order];

      if (stamp.times[order] == ORR_NO_TIME)
        range->n_unread++;
      else
        *range = (OrrTimeRange){ MIN (range->first, stamp.times[order]),
                                 MAX (range->last, stamp.times[order]), range->n_unread };
    }
  return stamp.times[self->order] == ORR_NO_TIME ||
                 __builtin_sub_overflow (stamp.times[self->order], self->origin, &time) || time > ORR_TIME_MAX
             ? ORR_NO_TIME
             : time;
}

OrrTime
orr_table_clock_read (OrrTableClock *self, const OrrCsvRecord *record)
{
  return read_cells (self, (OrrSpan[]){ orr_csv_record_get (record, self->columns[0]),
                                        orr_csv_record_get (record, self->columns[1]) });
}

static double
measure (const OrrTimeRange *range)
{
  return (double) range->last - (double) range->first;
}

static void
restart (OrrTableClock *self)
{
  self->ranges[0] = self->ranges[1] = (OrrTimeRange){ G_MAXINT64, G_MININT64 };
  self->previous = self->days = 0;
}

/* The wrong order makes months of days, so the right one takes less time. */
gboolean
orr_table_clock_settle (OrrTableClock *self)
{
  const OrrTimeRange *own = &self->ranges[self->order], *other = &self->ranges[!self->order];
  gboolean swaps = !self->given && (own->n_unread != other->n_unread ? other->n_unread < own->n_unread
                                                                     : measure (other) < measure (own));
  const OrrTimeRange *range = swaps ? other : own;
  OrrTime origin =
      range->first <= range->last && (self->is_dated || range->first < 0 || range->first >= LEAST_EPOCH)
          ? range->first
          : 0;
  gboolean differs = swaps || origin != self->origin;

  self->order ^= (guint) swaps;
  self->origin = origin;
  restart (self);
  return differs;
}

OrrTableClock
orr_table_clock_make (const OrrTablePlan *plan, OrrDateOrder order)
{
  OrrTableClock self = { plan, { ORR_NONE, ORR_NONE }, order, order == ORR_DATES_MONTH_FIRST };

  for (guint i = 0, count = 0; i < plan->columns->len && count < 2; i++)
    if (orr_table_plan_get_column (plan, i)->meaning.role == ORR_COLUMN_TIME)
      self.columns[count++] = i;
  restart (&self);
  for (guint row = 0; self.columns[0] != ORR_NONE && row < plan->rows->len; row++)
    read_cells (&self, (OrrSpan[]){ orr_span (orr_table_plan_get_cell (plan, row, self.columns[0])),
                                    orr_span (orr_table_plan_get_cell (plan, row, self.columns[1])) });
  orr_table_clock_settle (&self);
  return self;
}

void
orr_table_clock_report (const OrrTableClock *self, const char *path, GPtrArray *problems)
{
  if (self->columns[0] == ORR_NONE)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, 0, "%s",
                      _("has no column of times, so its rows are table.interval apart"));
  if (!self->given && self->ranges[0].n_unread == self->ranges[1].n_unread &&
      measure (&self->ranges[0]) != measure (&self->ranges[1]))
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, 0, "%s",
                      self->order
                      ? _("its dates are read with the month first; if not, set table.dates=day-first")
                      : _("its dates are read with the day first; if not, set table.dates=month-first"));
  if (!self->is_dated && self->origin < 0)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, path, 0,
                      _("its first time is %s s, which is played as 0"),
                         orr_number_format ((double) self->origin / ORR_SECOND).text);
}
