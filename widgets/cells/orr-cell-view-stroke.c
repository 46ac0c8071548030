#include "model/orr-cell-parts.h"
#include "orr-cell-view-private.h"

const OrrCellValue *
orr_cell_view_get_ink (OrrCellView *self)
{
  return self->brush.tool == ORR_BRUSH_ERASER ? &self->pad->blank
         : self->pad->zone                    ? &self->zone_ink
                                              : &self->brush.value;
}

static void
unmark (OrrCellView *self)
{
  memset (self->is_marked, 0, (gsize) self->plane.n_rows * self->plane.n_columns);
  g_array_set_size (self->stroke, 0);
  orr_cell_view_redraw (self);
}

static void
mark (OrrCellView *self, const GArray *cells)
{
  for (guint i = 0; i < cells->len; i++)
    {
      guint32 cell = g_array_index (cells, guint32, i);
      guint8 *is_marked =
          &self->is_marked[orr_cell_view_index (self, orr_cell_plane_locate (&self->plane, cell))];

      if (!*is_marked)
        g_array_append_val (self->stroke, cell);
      *is_marked = TRUE;
    }
  orr_cell_view_redraw (self);
}

/* A scatter that is not dragged takes the whole layer. */
static void
list_scatter (OrrCellView *self, GArray *cells)
{
  if (self->anchor.row == self->cursor.row && self->anchor.column == self->cursor.column)
    orr_cell_plane_list_rectangle (&self->plane, (OrrCellSpot){ 0 }, (OrrCellSpot){ G_MAXINT32, G_MAXINT32 },
                                   cells);
  else
    orr_cell_plane_list_rectangle (&self->plane, self->anchor, self->cursor, cells);
  orr_cells_scatter (cells, self->brush.share, self->brush.seed);
}

static void
extend (OrrCellView *self)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (guint32));
  OrrBrushTool tool = self->brush.tool;

  if (tool <= ORR_BRUSH_LINE)
    orr_cell_plane_list_line (&self->plane, self->anchor, self->cursor, self->brush.size, cells);
  else if (tool == ORR_BRUSH_RECTANGLE)
    orr_cell_plane_list_rectangle (&self->plane, self->anchor, self->cursor, cells);
  else if (tool == ORR_BRUSH_FILL)
    orr_cell_plane_list_region (&self->plane, self->pad->sheet, self->cursor, cells);
  else if (tool == ORR_BRUSH_SCATTER)
    list_scatter (self, cells);
  if (tool < ORR_BRUSH_LINE)
    self->anchor = self->cursor;
  else
    unmark (self);
  mark (self, cells);
}

void
orr_cell_view_begin_stroke (OrrCellView *self)
{
  orr_cell_view_refresh (self);
  if (!self->pad || !orr_cell_editing_get_document (self->session))
    return;
  self->zone_ink = (OrrCellValue){ 1, { self->pad->zone } };
  self->is_stroking = TRUE;
  self->anchor = self->cursor;
  if (self->brush.tool != ORR_BRUSH_SCATTER)
    extend (self);
}

void
orr_cell_view_move_cursor (OrrCellView *self, OrrCellSpot spot)
{
  if (self->has_cursor && spot.row == self->cursor.row && spot.column == self->cursor.column)
    return;
  self->cursor = spot;
  self->has_cursor = TRUE;
  if (self->is_stroking && self->brush.tool != ORR_BRUSH_FILL)
    extend (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "pointed");
}

void
orr_cell_view_cancel_stroke (OrrCellView *self)
{
  if (self->is_stroking)
    unmark (self);
  self->is_stroking = FALSE;
}

/* In the zones, it picks the zone to paint. */
static void
pick (OrrCellView *self, guint32 cell, OrrCellBrush *brush)
{
  const OrrSheet *sheet = self->pad->sheet;
  const double *parts = orr_sheet_get (sheet, cell);
  g_autoptr (GPtrArray) rules = orr_cell_space_list (orr_cell_view_get_space (self), &orr_cell_rules_type);
  guint n_items = orr_cell_value_count_items (parts, sheet->width);

  if (!self->pad->zone)
    {
      brush->value.width = n_items > 0 ? ORR_CELL_ITEMS + n_items : 1;
      memcpy (brush->value.parts, parts, brush->value.width * sizeof *parts);
    }
  else if (*parts > 0)
    orr_cell_view_set_target (self, ((const OrrNode *) rules->pdata[(guint) *parts - 1])->id);
}

static void
link_cell (OrrCellView *self, OrrDocument *document, guint32 cell)
{
  const OrrCellGrid *grid = &self->pad->sheet->grid;
  OrrCoords coords = orr_cell_grid_locate (grid, cell);

  orr_session_select (self->session,
                      orr_edit_link_cell (document, orr_cell_view_get_space (self), &coords, grid->n_dims,
                                          self->brush.tool == ORR_BRUSH_INPUT),
                      ORR_NONE);
}

void
orr_cell_view_end_stroke (OrrCellView *self)
{
  OrrDocument *document = orr_cell_editing_get_document (self->session);
  guint32 cell = orr_cell_plane_find (&self->plane, self->cursor);
  OrrCellBrush brush = self->brush;
  g_autoptr (GError) error = NULL;

  orr_cell_view_refresh (self);
  if (!self->is_stroking || !document)
    {
      orr_cell_view_cancel_stroke (self);
      return;
    }
  if (brush.tool == ORR_BRUSH_SCATTER && (cell != ORR_NONE || self->stroke->len > 0))
    {
      extend (self);
      brush.seed++;
    }
  if (brush.tool < ORR_BRUSH_PICKER)
    {
      if (!orr_cell_pad_paint (self->pad, document, self->stroke, orr_cell_view_get_ink (self), &error))
        orr_session_notify (self->session, "%s", error->message);
      self->is_stale |= error != NULL;
    }
  else if (cell != ORR_NONE)
    {
      if (brush.tool == ORR_BRUSH_PICKER)
        pick (self, cell, &brush);
      else
        link_cell (self, document, cell);
      brush.tool = ORR_BRUSH_FREE;
    }
  orr_cell_view_set_brush (self, &brush);
}
