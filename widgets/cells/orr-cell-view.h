#pragma once

#include "model/orr-cell-pad.h"
#include "orr-session.h"
#include "orr-ui.h"

/* Paints one layer of a cell space, by pointer or by keys. Each stroke is one step of undo. Its signal
 * "changed" comes when the brush, the layer or the colours are others, and "pointed" when the cursor moves.
 */
#define ORR_TYPE_CELL_VIEW (orr_cell_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrCellView, orr_cell_view, ORR, CELL_VIEW, GtkWidget)

typedef enum
{
  ORR_BRUSH_FREE,
  ORR_BRUSH_ERASER,
  ORR_BRUSH_LINE,
  ORR_BRUSH_RECTANGLE,
  ORR_BRUSH_FILL,
  ORR_BRUSH_SCATTER,
  ORR_BRUSH_PICKER,
  ORR_BRUSH_INPUT, /* these link one cell, and give way to the first */
  ORR_BRUSH_OUTPUT,
} OrrBrushTool;

/* The key of each tool that has one. */
#define ORR_BRUSH_KEYS "belrfsi"

typedef struct
{
  OrrBrushTool tool;
  OrrCellValue value;
  guint size;
  double share; /* of the cells that a scatter takes */
  guint seed;   /* counts up after each */
} OrrCellBrush;

typedef enum
{
  ORR_TRACE_BY_PALETTE,
  ORR_TRACE_BY_LEVEL,
} OrrTraceBy;

OrrCellView *orr_cell_view_new (OrrSession *session);

/* As for orr_cell_pad_new(), or 0. */
void orr_cell_view_set_target (OrrCellView *self, OrrId target);
OrrId orr_cell_view_get_target (OrrCellView *self);

/* NULL if nothing can be painted. Both are borrowed until the next "changed". */
const OrrCellPad *orr_cell_view_get_pad (OrrCellView *self);
const OrrCellPlane *orr_cell_view_get_plane (OrrCellView *self);

/* A new array of the colours that it shows (OrrColorRange). */
GArray *orr_cell_view_list_ranges (OrrCellView *self);

const OrrCellBrush *orr_cell_view_get_brush (OrrCellView *self);
void orr_cell_view_set_brush (OrrCellView *self, const OrrCellBrush *brush);

/* Shows the layer that has @index along @dim. */
void orr_cell_view_set_layer (OrrCellView *self, guint dim, gint32 index);

/* The cell under the cursor and its value, or what to do next. */
char *orr_cell_view_dup_status (OrrCellView *self);

/* Paints the layer from a picture or a table. By level, black is the brush's value and white the eraser's. */
gboolean orr_cell_view_trace (OrrCellView *self, const char *path, OrrTraceBy by, GError **error);

/* NULL for a viewer, or while a drag elsewhere holds a transaction open. */
OrrDocument *orr_cell_editing_get_document (OrrSession *session);
