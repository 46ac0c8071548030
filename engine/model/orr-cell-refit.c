#include "model/orr-cell-refit.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "model/orr-cell-parts.h"
#include "model/orr-cell-reading.h"
#include "model/orr-cell-sheets.h"
#include "model/orr-edit.h"
#include "model/orr-neighborhood.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrDocument *document;
  OrrCellGrid from, to;
} Refit;

/* Clears the coordinates that go. Returns whether they were all 0. */
static gboolean
project (const Refit *self, OrrCoords *coords)
{
  gboolean is_first = TRUE;

  for (guint d = self->to.n_dims; d < self->from.n_dims; d++)
    {
      is_first &= coords->at[d] == 0;
      coords->at[d] = 0;
    }
  return is_first;
}

/* Whether the bracket at the end of @before holds the arguments of a function. */
static gboolean
is_call (OrrSpan before)
{
  static const char *const operators[] = { "not", "and", "or", "xor", "imp", "eqv" };
  const char *end = orr_span_trim (before).end;
  OrrSpan word = { end, end };

  while (word.start > before.start && (g_ascii_isalnum (word.start[-1]) || word.start[-1] == '_'))
    word.start--;
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (orr_span_is_caseless (word, operators[i]))
      return FALSE;
  return !orr_span_is_empty (word) && g_ascii_isalpha (*word.start);
}

static void
refit_offsets (const char *text, GString *out, gconstpointer data)
{
  const Refit *self = data;
  const char *line = text;

  for (OrrSpan rest = orr_span (text); !orr_span_is_empty (rest);)
    {
      OrrSpan after = rest;
      OrrCoords offset;

      line = *rest.start == '\n' ? rest.start : line;
      if (*rest.start == '(' && orr_coords_take (&after, &offset) == self->from.n_dims &&
          !is_call ((OrrSpan){ line, rest.start }))
        {
          orr_coords_append (&offset, self->to.n_dims, out);
          rest.start = orr_span_find (rest, ')') + 1;
        }
      else
        g_string_append_c (out, *rest.start++);
    }
}

static void
refit_neighbors (const Refit *self, const OrrNode *space)
{
  g_autoptr (GArray) old = orr_neighborhood_read (space, self->from.n_dims);
  g_autoptr (GArray) offsets = orr_array_new (sizeof (OrrCoords), NULL);

  if (!*orr_node_get (space, "neighbours")->text)
    return;
  for (guint i = 0; i < old->len; i++)
    {
      OrrCoords *offset = &g_array_index (old, OrrCoords, i);

      project (self, offset);
      if (orr_neighborhood_find (offsets, offset) == ORR_NONE)
        g_array_append_vals (offsets, offset, 1);
    }
  orr_edit_set_neighbors (self->document, space, offsets, self->to.n_dims);
}

static void
refit_zone (const Refit *self, const OrrNode *zone)
{
  g_autoptr (GArray) boxes = orr_array_new (sizeof (OrrCellBox), NULL);
  g_autofree char *text = NULL;

  if (!orr_span_is_empty (
          orr_cell_box_parse_list (orr_span (orr_node_get (zone, "cells")->text), self->from.n_dims, boxes)))
    return;
  for (guint i = boxes->len; i-- > 0;)
    {
      OrrCellBox *box = &g_array_index (boxes, OrrCellBox, i);

      for (guint d = self->from.n_dims; d < self->to.n_dims; d++)
        box->high.at[d] = (gint32) self->to.dims[d] - 1;
      project (self, &box->high);
      if (!project (self, &box->low))
        g_array_remove_index (boxes, i);
    }
  text = orr_cell_box_format_list (boxes, self->to.n_dims);
  orr_document_set (self->document, zone, "cells", (OrrDatum){ .text = text });
}

static void
refit_link (const Refit *self, const OrrNode *link)
{
  g_autoptr (GString) text = g_string_new (NULL);

  refit_offsets (orr_node_get (link, "cell")->text, text, self);
  orr_document_set (self->document, link, "cell", (OrrDatum){ .text = text->str });
}

static void
refit_values (const Refit *self, const OrrNode *holder)
{
  g_autoptr (GPtrArray) lines = orr_cell_space_list (holder, &orr_cell_values_type);
  g_autoptr (OrrSheet) old = lines->len > 0 ? orr_cell_sheet_read (holder, &self->from, NULL) : NULL;
  g_autoptr (OrrSheet) sheet = NULL;

  if (!old)
    return;
  for (guint i = 0; i < lines->len; i++)
    orr_document_remove (self->document, lines->pdata[i]);
  sheet = orr_cell_sheet_read (holder, &self->to, NULL);
  for (guint32 cell = 0; sheet && cell < old->n_cells; cell++)
    {
      OrrCoords coords = orr_cell_grid_locate (&self->from, cell);
      guint32 place = project (self, &coords) ? orr_cell_grid_find (&self->to, &coords) : ORR_NONE;
      OrrCellValue value;

      if (place == ORR_NONE)
        continue;
      value.width = old->width;
      memcpy (value.parts, orr_sheet_get (old, cell), old->width * sizeof (double));
      orr_sheet_set (sheet, place, &value);
    }
  if (sheet)
    orr_cell_sheet_write (self->document, holder, sheet);
}

void
orr_cell_space_refit (OrrDocument *document, const OrrNode *space, const char *text)
{
  Refit self = { document };

  if (!orr_cell_space_read_grid (space, &self.from) || !orr_cell_grid_parse (orr_span (text), &self.to) ||
      orr_cell_grid_count (&self.to) > ORR_MAX_CELLS || self.from.n_dims == self.to.n_dims)
    return;
  refit_neighbors (&self, space);
  orr_cell_parts_rewrite (document, space, refit_offsets, &self);
  refit_values (&self, space);
  for (guint i = 0; i < orr_node_count_children (space); i++)
    {
      const OrrNode *part = orr_node_get_child (space, i);

      if (part->type == &orr_cell_zone_type)
        refit_zone (&self, part);
      else if (part->type == &orr_cell_link_type)
        refit_link (&self, part);
      else if (part->type == &orr_cell_variable_type)
        refit_values (&self, part);
    }
}

gboolean
orr_edit_resize_cells (OrrDocument *document, const OrrNode *space, const char *text, GError **error)
{
  g_autofree char *size = NULL;
  OrrCellGrid grid;

  if (!orr_cell_grid_parse (orr_span (text), &grid))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("1 to %d sizes are expected, as in 20, 30"), ORR_MAX_DIMS);
  if (orr_cell_grid_count (&grid) > ORR_MAX_CELLS)
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0, "%s",
                     _("that is more than the limit of 16 million cells"));
  size = orr_cell_grid_format (&grid);
  orr_edit_set (document, space, "dimensions", (OrrDatum){ .text = size }, FALSE);
  return TRUE;
}
