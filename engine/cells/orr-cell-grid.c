#include "cells/orr-cell-grid.h"

#include "base/orr-number.h"

gboolean
orr_cell_grid_parse (OrrSpan text, OrrCellGrid *self)
{
  *self = (OrrCellGrid){ 0 };
  while (text.start < text.end)
    {
      OrrSpan digits = { text.start, text.start };
      guint32 size = G_MAXUINT32;

      while (digits.end < text.end && orr_is_digit (*digits.end))
        digits.end++;
      if (orr_span_is_empty (digits))
        {
          if (!orr_is_blank (*text.start) && !strchr ("(),;xX×", *text.start))
            return FALSE;
          text.start++;
          continue;
        }
      if (self->n_dims == ORR_MAX_DIMS || (orr_count_parse (digits, &size) && size == 0))
        return FALSE;
      self->dims[self->n_dims++] = orr_span_length (digits) > 9 ? G_MAXUINT32 : size;
      text.start = digits.end;
    }
  return self->n_dims > 0;
}

char *
orr_cell_grid_format (const OrrCellGrid *self)
{
  GString *text = g_string_new (NULL);

  for (guint d = 0; d < self->n_dims; d++)
    g_string_append_printf (text, d > 0 ? ", %u" : "%u", self->dims[d]);
  return g_string_free (text, FALSE);
}

guint32
orr_cell_grid_count (const OrrCellGrid *self)
{
  guint64 count = 1;

  for (guint d = 0; d < self->n_dims; d++)
    count = MIN (count * self->dims[d], G_MAXUINT32);
  return (guint32) count;
}

guint32
orr_cell_grid_get_stride (const OrrCellGrid *self, guint dim)
{
  guint32 stride = 1;

  for (guint d = dim + 1; d < self->n_dims; d++)
    stride *= self->dims[d];
  return stride;
}

guint32
orr_cell_grid_find (const OrrCellGrid *self, const OrrCoords *coords)
{
  guint32 cell = 0;

  for (guint d = 0; d < self->n_dims; d++)
    {
      if ((guint32) coords->at[d] >= self->dims[d])
        return ORR_NONE;
      cell = cell * self->dims[d] + (guint32) coords->at[d];
    }
  return cell;
}

guint32
orr_cell_grid_find_neighbor (const OrrCellGrid *self, guint32 cell, const OrrCoords *offset, gboolean wraps)
{
  OrrCoords coords = orr_cell_grid_locate (self, cell);

  for (guint d = 0; d < self->n_dims; d++)
    {
      gint32 size = (gint32) self->dims[d];

      coords.at[d] += offset->at[d];
      if (wraps)
        coords.at[d] = (coords.at[d] % size + size) % size;
    }
  return orr_cell_grid_find (self, &coords);
}

OrrCoords
orr_cell_grid_locate (const OrrCellGrid *self, guint32 cell)
{
  OrrCoords coords = { 0 };

  for (guint d = self->n_dims; d-- > 0; cell /= self->dims[d])
    coords.at[d] = (gint32) (cell % self->dims[d]);
  return coords;
}

static void
list_box (const OrrCellGrid *self, const OrrCellBox *box, guint dim, guint32 outer, GArray *cells)
{
  gint32 last = MIN (box->high.at[dim], (gint32) self->dims[dim] - 1);

  for (gint32 i = MAX (box->low.at[dim], 0); i <= last; i++)
    {
      guint32 cell = outer * self->dims[dim] + (guint32) i;

      if (dim + 1 < self->n_dims)
        list_box (self, box, dim + 1, cell, cells);
      else
        g_array_append_val (cells, cell);
    }
}

void
orr_cell_grid_list_box (const OrrCellGrid *self, const OrrCellBox *box, GArray *cells)
{
  list_box (self, box, 0, 0, cells);
}

static gboolean
take_sign (OrrSpan *text, char sign)
{
  *text = orr_span_trim (*text);
  if (orr_span_is_empty (*text) || *text->start != sign)
    return FALSE;
  text->start++;
  return TRUE;
}

static gboolean
take_coordinate (OrrSpan *text, gint32 *out)
{
  gboolean is_negative = !take_sign (text, '+') && take_sign (text, '-');
  OrrSpan digits = { text->start, text->start };
  guint32 size;

  while (digits.end < text->end && orr_is_digit (*digits.end))
    digits.end++;
  text->start = digits.end;
  if (!orr_count_parse (digits, &size))
    return FALSE;
  *out = is_negative ? -(gint32) size : (gint32) size;
  return TRUE;
}

guint
orr_coords_take (OrrSpan *text, OrrCoords *self)
{
  OrrSpan rest = *text;
  guint count = 0;

  *self = (OrrCoords){ 0 };
  if (!take_sign (&rest, '('))
    return 0;
  do
    if (count == ORR_MAX_DIMS || !take_coordinate (&rest, &self->at[count++]))
      return 0;
  while (take_sign (&rest, ','));
  if (!take_sign (&rest, ')'))
    return 0;
  text->start = rest.start;
  return count;
}

void
orr_coords_append (const OrrCoords *self, guint n_dims, GString *out)
{
  for (guint d = 0; d < n_dims; d++)
    g_string_append_printf (out, "%c%d", d > 0 ? ',' : '(', self->at[d]);
  g_string_append_c (out, ')');
}

OrrSpan
orr_coords_parse_list (OrrSpan text, guint n_dims, GArray *coords)
{
  OrrCoords next;

  for (OrrSpan rest = text; orr_coords_take (&rest, &next) == n_dims; text = rest)
    {
      g_array_append_val (coords, next);
      take_sign (&rest, ',');
    }
  return orr_span_trim (text);
}

static gboolean
take_box (OrrSpan *text, guint n_dims, OrrCellBox *box)
{
  OrrCoords first, second;

  if (orr_coords_take (text, &first) != n_dims)
    return FALSE;
  second = first;
  if (take_sign (text, '.') && !(take_sign (text, '.') && orr_coords_take (text, &second) == n_dims))
    return FALSE;
  for (guint d = 0; d < ORR_MAX_DIMS; d++)
    {
      box->low.at[d] = MIN (first.at[d], second.at[d]);
      box->high.at[d] = MAX (first.at[d], second.at[d]);
    }
  return TRUE;
}

OrrSpan
orr_cell_box_parse_list (OrrSpan text, guint n_dims, GArray *boxes)
{
  OrrCellBox box;

  for (OrrSpan rest = text; take_box (&rest, n_dims, &box); text = rest)
    {
      g_array_append_val (boxes, box);
      take_sign (&rest, ',');
    }
  return orr_span_trim (text);
}

char *
orr_coords_format_list (const GArray *coords, guint n_dims)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < coords->len; i++)
    orr_coords_append (&g_array_index (coords, OrrCoords, i), n_dims, g_string_append (text, i ? " " : ""));
  return g_string_free (text, FALSE);
}

char *
orr_cell_box_format_list (const GArray *boxes, guint n_dims)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < boxes->len; i++)
    {
      const OrrCellBox *box = &g_array_index (boxes, OrrCellBox, i);

      orr_coords_append (&box->low, n_dims, g_string_append (text, i ? " " : ""));
      if (!orr_coords_equal (&box->low, &box->high))
        orr_coords_append (&box->high, n_dims, g_string_append (text, ".."));
    }
  return g_string_free (text, FALSE);
}
