#include "trace/orr-stats-text.h"

#include "base/orr-array.h"
#include "base/orr-csv-field.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DIGITS 5

const char *
orr_stat_column_get_label (int column)
{
  /* clang-format off */
  static const char *const labels[] = {
    N_("Component"), N_("What"), N_("Value"), N_("Count"), N_("Per second"), N_("Time, s"), N_("Share"), N_("Mean"),
    N_("Deviation"), N_("Lowest"), N_("Median"), N_("90th"), N_("95th"), N_("99th"), N_("Highest"),
  };
  /* clang-format on */

  return _(labels[column - ORR_STAT_COLUMN_COMPONENT]);
}

static char *
dup_subject (const OrrStat *self)
{
  switch (self->kind)
    {
    case ORR_STAT_STATE:
      return g_strdup_printf (_("state %s"), self->name);
    case ORR_STAT_INPUT:
      return g_strdup_printf (_("input %s"), self->name);
    case ORR_STAT_OUTPUT:
      return g_strdup_printf (_("output %s"), self->name);
    case ORR_STAT_CHANNEL:
      return g_strdup_printf (_("channel %s"), self->name);
    case ORR_STAT_CELLS:
      return g_strdup_printf (_("cells with %s"), self->name);
    case ORR_STAT_STAY:
      return self->node ? g_strdup (_("time in system")) : g_strdup_printf (_("time to %s"), self->name);
    default:
      return g_strdup (self->name);
    }
}

char *
orr_stat_dup_title (const OrrStat *self)
{
  g_autofree char *subject = dup_subject (self);

  return *self->unit ? g_strdup_printf ("%s (%s)", subject, self->unit) : g_steal_pointer (&subject);
}

OrrDigits
orr_stat_format (const OrrStat *self, OrrStatFigure figure)
{
  double number = self->figures[figure];
  OrrDigits digits = { "" };

  if (isnan (number))
    return digits;
  if (figure == ORR_STAT_SHARE)
    {
      g_ascii_formatd (digits.text, sizeof digits.text, "%.1f", 100 * number);
      g_strlcat (digits.text, "%", sizeof digits.text);
      return digits;
    }
  /* A long count keeps all its digits. */
  return fabs (number) >= 1e5 && fabs (number) < 1e11 ? orr_number_format_rounded (round (number), 11)
                                                      : orr_number_format_rounded (number, DIGITS);
}

const char *
orr_stat_find_source (const OrrStat *self, char **name)
{
  static const char *const sources[] = { "",         "state",    "input",    "output", "",
                                         "variable", "variable", "variable", "",       "cells" };
  gboolean is_input = self->kind == ORR_STAT_LEVEL && g_str_has_prefix (self->name, "in.");
  gboolean is_output = self->kind == ORR_STAT_LEVEL && g_str_has_prefix (self->name, "out.");

  if (is_input || is_output)
    {
      *name = g_strdup (strchr (self->name, '.') + 1);
      return is_input ? "input" : "output";
    }
  *name = !*sources[self->kind] || self->kind == ORR_STAT_STATE
              ? g_strdup ("")
              : g_strndup (self->name, strcspn (self->name, self->kind == ORR_STAT_CELLS   ? " "
                                                            : self->kind == ORR_STAT_LEVEL ? "."
                                                                                           : ""));
  return sources[self->kind];
}

gboolean
orr_stats_has_figure (const OrrStats *self, OrrStatFigure figure)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (!isnan (orr_stats_get (self, i)->figures[figure]))
      return TRUE;
  return FALSE;
}

typedef struct
{
  const OrrStats *stats;
  int column, sign;
  GPtrArray *keys; /* of a column of text */
} Order;

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Order *order = data;
  guint i = *(const guint *) a, k = *(const guint *) b;
  double x, y;

  if (order->column < 0)
    return order->sign * g_strcmp0 (order->keys->pdata[i], order->keys->pdata[k]);
  x = orr_stats_get (order->stats, i)->figures[order->column];
  y = orr_stats_get (order->stats, k)->figures[order->column];
  return isnan (x) || isnan (y) ? (isnan (x) != 0) - (isnan (y) != 0) : order->sign * ORR_COMPARE (x, y);
}

static char *
dup_cell (const OrrStat *row, int column)
{
  return column == ORR_STAT_COLUMN_COMPONENT ? g_strdup (row->component)
         : column == ORR_STAT_COLUMN_TITLE   ? orr_stat_dup_title (row)
                                             : g_strdup (orr_stat_format (row, (OrrStatFigure) column).text);
}

GArray *
orr_stats_sort (const OrrStats *self, int column, gboolean descends)
{
  GArray *rows = orr_array_new (sizeof (guint), NULL);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->rows->len; i++)
    {
      g_autofree char *text =
          column < 0 && column != ORR_STAT_COLUMN_NONE ? dup_cell (orr_stats_get (self, i), column) : NULL;

      g_array_append_val (rows, i);
      if (text)
        g_ptr_array_add (keys, g_utf8_collate_key_for_filename (text, -1));
    }
  if (column != ORR_STAT_COLUMN_NONE)
    g_array_sort_with_data (rows, compare_rows, &(Order){ self, column, descends ? -1 : 1, keys });
  return rows;
}

char *
orr_stats_describe_range (const OrrStats *self)
{
  OrrTime grain = self->until - self->from >= ORR_SECOND ? ORR_MILLISECOND : 1;
  g_autofree char *range = g_strdup_printf (_("%s to %s"), orr_time_format (self->from / grain * grain).text,
                                               orr_time_format (self->until / grain * grain).text);

  return self->seed < 0
             ? g_steal_pointer (&range)
             : g_strdup_printf (_("%s, seed %s"), range, orr_number_format ((double) self->seed).text);
}

/* Adds a column to @lines, of which the first is the heading. */
static void
append_column (const OrrStats *self, int column, GPtrArray *lines)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  glong width = 0;

  g_ptr_array_add (cells, g_strdup (orr_stat_column_get_label (column)));
  for (guint i = 0; i + 1 < lines->len; i++)
    g_ptr_array_add (cells, g_strdelimit (dup_cell (orr_stats_get (self, i), column), "\t\n\r\033", ' '));
  for (guint i = 0; i < cells->len; i++)
    width = MAX (width, g_utf8_strlen (cells->pdata[i], -1));
  for (guint i = 0; i < cells->len; i++)
    {
      int room = (int) (width - g_utf8_strlen (cells->pdata[i], -1));

      g_string_append_printf (lines->pdata[i], "%*s%s%*s  ", column < 0 ? 0 : room, "",
                              (char *) cells->pdata[i], column < 0 ? room : 0, "");
    }
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

void
orr_stats_append_text (const OrrStats *self, guint max_rows, GString *out)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (free_string);

  for (guint i = 0; i <= MIN (self->rows->len, max_rows); i++)
    g_ptr_array_add (lines, g_string_new (NULL));
  for (int column = ORR_STAT_COLUMN_COMPONENT; column < ORR_N_STAT_FIGURES; column++)
    if (column < 0 || (column != ORR_STAT_P90 && column != ORR_STAT_P99 && column != ORR_STAT_DEVIATION &&
                       orr_stats_has_figure (self, (OrrStatFigure) column)))
      append_column (self, column, lines);
  for (guint i = 0; self->rows->len > 0 && i < lines->len; i++)
    {
      const char *note = i > 0 ? orr_stats_get (self, i - 1)->note : NULL;

      g_string_append (out, g_strchomp (((GString *) lines->pdata[i])->str));
      g_string_append_printf (out, note ? "  (%s)\n" : "%s\n", note ? note : "");
    }
  if (self->rows->len > max_rows)
    g_string_append_printf (out, _("… and %u more; “orrery-cli stats” lists them\n"),
                                    self->rows->len - max_rows);
}

static void
append_field (GString *out, const char *text, char separator)
{
  g_autofree char *flat = separator == '\t' ? g_strdelimit (g_strdup (text), "\t\n\r", ' ') : NULL;

  orr_csv_append_field (out, flat ? flat : text);
  g_string_append_c (out, separator);
}

static OrrDigits
format_seconds (OrrTime time)
{
  return orr_number_format ((double) time / ORR_SECOND);
}

void
orr_stats_append_csv (const OrrStats *self, gboolean by_tabs, GString *out)
{
  char gap = by_tabs ? '\t' : ',';

  g_string_append_printf (out, "component%ckind%cname%cunit%c", gap, gap, gap, gap);
  for (OrrStatFigure figure = 0; figure < ORR_N_STAT_FIGURES; figure++)
    append_field (out, orr_stat_figure_get_name (figure), gap);
  g_string_append_printf (out, "note%cfrom_s%cuntil_s%cseed\n", gap, gap, gap);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const OrrStat *row = orr_stats_get (self, i);

      append_field (out, row->component, gap);
      append_field (out, orr_stat_kind_get_name (row->kind), gap);
      append_field (out, row->name, gap);
      append_field (out, row->unit, gap);
      for (OrrStatFigure figure = 0; figure < ORR_N_STAT_FIGURES; figure++)
        g_string_append_printf (
            out, "%s%c", isnan (row->figures[figure]) ? "" : orr_number_format (row->figures[figure]).text,
            gap);
      append_field (out, row->note ? row->note : "", gap);
      g_string_append_printf (out, "%s%c%s%c%s\n", format_seconds (self->from).text, gap,
                              format_seconds (self->until).text, gap,
                              self->seed < 0 ? "" : orr_number_format ((double) self->seed).text);
    }
}

/* After another member. An empty @text is left out. */
static void
append_member (GString *out, const char *key, const char *text)
{
  if (!text || !*text)
    return;
  g_string_append_printf (out, ",\"%s\":", key);
  orr_text_append_json (out, text);
}

static void
append_row_json (const OrrStat *row, GString *out)
{
  g_string_append_printf (out, "{\"kind\":\"%s\",\"name\":", orr_stat_kind_get_name (row->kind));
  orr_text_append_json (out, row->name);
  append_member (out, "unit", row->unit);
  for (OrrStatFigure figure = 0; figure < ORR_N_STAT_FIGURES; figure++)
    if (!isnan (row->figures[figure]))
      g_string_append_printf (out, ",\"%s\":%s", orr_stat_figure_get_name (figure),
                              orr_number_format (row->figures[figure]).text);
  append_member (out, "note", row->note);
  g_string_append_c (out, '}');
}

void
orr_stats_append_components_json (const OrrStats *self, GString *out)
{
  const OrrStat *last = NULL;

  g_string_append_c (out, '[');
  for (guint i = 0; i < self->rows->len; i++)
    {
      const OrrStat *row = orr_stats_get (self, i);

      if (row->kind == ORR_STAT_RESULT)
        continue;
      if (last && last->model == row->model && g_str_equal (last->component, row->component))
        g_string_append_c (out, ',');
      else
        {
          orr_text_append_json (g_string_append (out, last ? "]},{\"path\":" : "{\"path\":"), row->component);
          g_string_append (out, ",\"figures\":[");
        }
      append_row_json (row, out);
      last = row;
    }
  g_string_append (out, last ? "]}]" : "]");
}

void
orr_stats_append_json (const OrrStats *self, GString *out)
{
  g_string_append_printf (out, "{\"from_s\":%s,\"until_s\":%s,\"seed\":%s", format_seconds (self->from).text,
                          format_seconds (self->until).text,
                          self->seed < 0 ? "null" : orr_number_format ((double) self->seed).text);
  append_member (out, "note", self->note);
  g_string_append (out, ",\"results\":[");
  for (guint i = 0; i < self->rows->len && orr_stats_get (self, i)->kind == ORR_STAT_RESULT; i++)
    append_row_json (orr_stats_get (self, i), g_string_append (out, i > 0 ? "," : ""));
  orr_stats_append_components_json (self, g_string_append (out, "],\"components\":"));
  g_string_append (out, "}\n");
}
