#include "cells/orr-cell-value.h"

#include "base/orr-number.h"

static gboolean
take_number (OrrSpan *text, double *number)
{
  OrrSpan word;

  *text = orr_span_trim (*text);
  word = (OrrSpan){ text->start, text->start };
  while (word.end < text->end && !orr_is_blank (*word.end) && *word.end != ',' && *word.end != ']')
    word.end++;
  text->start = word.end;
  *number = NAN;
  return orr_span_is (word, "?") || orr_number_parse (word, number);
}

static gboolean
take_tuple (OrrSpan *text, OrrCellValue *self)
{
  self->width = ORR_CELL_ITEMS;
  do
    {
      text->start++;
      if (self->width == ORR_MAX_CELL_WIDTH || !take_number (text, &self->parts[self->width++]))
        return FALSE;
      *text = orr_span_trim (*text);
    }
  while (orr_span_has_prefix (*text, ","));
  if (!orr_span_has_prefix (*text, "]"))
    return FALSE;
  text->start++;
  self->parts[ORR_CELL_NUMBER] = NAN;
  self->parts[ORR_CELL_LENGTH] = self->width - ORR_CELL_ITEMS;
  return TRUE;
}

gboolean
orr_cell_value_take (OrrSpan *text, OrrCellValue *self)
{
  OrrSpan rest = orr_span_trim (*text);

  self->width = 1;
  if (!(orr_span_has_prefix (rest, "[") ? take_tuple (&rest, self) : take_number (&rest, self->parts)))
    return FALSE;
  text->start = rest.start;
  return TRUE;
}

gboolean
orr_cell_value_parse (const char *text, OrrCellValue *self)
{
  OrrSpan rest = orr_span (text);

  return orr_cell_value_take (&rest, self) && orr_span_is_empty (orr_span_trim (rest));
}

static void
append_number (double number, GString *out)
{
  if (number >= 0 && number < 10 && number == (int) number)
    g_string_append_c (out, (char) ('0' + (int) number));
  else
    g_string_append (out, isnan (number) ? "?" : orr_number_format (number).text);
}

void
orr_cell_value_append (const double *parts, guint width, GString *out)
{
  guint length = orr_cell_value_count_items (parts, width);

  for (guint i = 0; i < length; i++)
    append_number (parts[ORR_CELL_ITEMS + i], g_string_append_c (out, i > 0 ? ',' : '['));
  if (length > 0)
    g_string_append_c (out, ']');
  else
    append_number (parts[ORR_CELL_NUMBER], out);
}

void
orr_cell_value_convert (const double *parts, guint width, double *to, guint to_width)
{
  for (guint i = 0; i < to_width; i++)
    to[i] = i < width ? parts[i] : NAN;
  if (to_width > 1)
    to[ORR_CELL_LENGTH] = MIN (orr_cell_value_count_items (parts, width), to_width - ORR_CELL_ITEMS);
}

gboolean
orr_cell_value_is_same (const double *a, const double *b, guint width)
{
  for (guint i = 0; i < width; i++)
    if (a[i] != b[i] && !(isnan (a[i]) && isnan (b[i])))
      return FALSE;
  return TRUE;
}
