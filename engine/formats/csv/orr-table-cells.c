#include "formats/csv/orr-table-cells.h"

#include "base/orr-problems.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  int lean;       /* the cells that are numbers only with a point, less those that are only with a comma */
  guint doubtful; /* the first row, from 1, with a comma that could be either mark; or 0 */
} Votes;

static Votes
survey_column (const OrrTablePlan *self, guint index)
{
  OrrTableColumn *column = orr_table_plan_get_column (self, index);
  guint kinds[ORR_STAMP_DATE + 1] = { 0 };
  Votes votes = { 0 };

  for (guint row = 0; row < self->rows->len; row++)
    {
      OrrSpan cell = orr_span (orr_table_plan_get_cell (self, row, index)), number;
      OrrCsvDigits buffer;
      gboolean with_point = orr_csv_read_number (cell, '.', &buffer, &number);
      gboolean with_comma = orr_csv_read_number (cell, ',', &buffer, &number);

      votes.lean += with_point - with_comma;
      if (with_point && with_comma && !votes.doubtful && strchr (cell.start, ','))
        votes.doubtful = row + 1;
      if (!orr_csv_is_missing (cell))
        kinds[with_point || with_comma ? ORR_STAMP_NUMBER : orr_csv_read_time (cell, '.', 1).kind]++;
    }
  column->stamps = ORR_STAMP_NUMBER;
  for (OrrStampKind kind = ORR_STAMP_CLOCK; kind <= ORR_STAMP_DATE; kind++)
    column->stamps = kinds[kind] > kinds[column->stamps] ? kind : column->stamps;
  if (kinds[ORR_STAMP_NONE] > 4 * kinds[column->stamps])
    column->stamps = ORR_STAMP_NONE;
  column->is_numeric = column->stamps == ORR_STAMP_NUMBER;
  return votes;
}

static void
tell_of_doubt (const OrrTablePlan *self, guint column, guint row, const char *path, GPtrArray *problems)
{
  orr_problems_add (
      problems, ORR_SEVERITY_WARNING, path, g_array_index (self->rows, OrrTableRow, row).line,
      self->decimal == ORR_DECIMAL_COMMA
      ? _("“%s” is read with a decimal comma; if that groups thousands, set table.decimal=point")
      : _("“%s” is read as thousands; if that is a decimal comma, set table.decimal=comma"),
           orr_table_plan_get_cell (self, row, column));
}

/* Each column has its own say first, since a program's times may stand beside a person's numbers. */
void
orr_table_plan_survey (OrrTablePlan *self, const char *path, OrrDecimalMark given, GPtrArray *problems)
{
  g_autofree Votes *votes = g_new (Votes, self->columns->len);
  guint doubtful = G_MAXUINT;
  int lean = 0;

  for (guint i = self->columns->len; i-- > 0;)
    {
      votes[i] = survey_column (self, i);
      lean += votes[i].lean;
      doubtful = votes[i].doubtful ? i : doubtful;
    }
  self->decimal = given ? given
                  : lean < 0 || (lean == 0 && doubtful != G_MAXUINT && self->delimiter != ',')
                      ? ORR_DECIMAL_COMMA
                      : ORR_DECIMAL_POINT;
  for (guint i = 0; i < self->columns->len; i++)
    orr_table_plan_get_column (self, i)->mark =
        (given || votes[i].lean == 0 ? self->decimal == ORR_DECIMAL_COMMA : votes[i].lean < 0) ? ',' : '.';
  if (!given && lean == 0 && doubtful != G_MAXUINT)
    tell_of_doubt (self, doubtful, votes[doubtful].doubtful - 1, path, problems);
}

gboolean
orr_table_plan_repeats (const OrrTablePlan *self, guint column)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint row = 0; row < self->rows->len; row++)
    if (!g_hash_table_add (seen, (gpointer) orr_table_plan_get_cell (self, row, column)))
      return TRUE;
  return FALSE;
}

static double
read_cell (const OrrTablePlan *self, guint row, guint column)
{
  OrrCsvDigits buffer;
  OrrSpan text;
  double number;

  return orr_csv_read_any_number (orr_span (orr_table_plan_get_cell (self, row, column)),
                                  orr_table_plan_get_column (self, column)->mark, &buffer, &text) &&
                 orr_number_parse (text, &number)
             ? number
             : NAN;
}

gboolean
orr_table_plan_rises (const OrrTablePlan *self, guint column)
{
  double last = -INFINITY;

  for (guint row = 0; row < self->rows->len; row++)
    {
      double number = read_cell (self, row, column);

      if (number < last)
        return FALSE;
      last = isnan (number) ? last : number;
    }
  return last > orr_table_plan_read_first (self, column);
}

double
orr_table_plan_read_first (const OrrTablePlan *self, guint column)
{
  double number = NAN;

  for (guint row = 0; isnan (number) && row < self->rows->len; row++)
    number = read_cell (self, row, column);
  return number;
}
