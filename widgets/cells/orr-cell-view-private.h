#pragma once

#include "orr-cell-view.h"
#include "scene/orr-cell-hues.h"

struct _OrrCellView
{
  GtkWidget parent_instance;
  OrrSession *session;
  OrrCellBrush brush;

  OrrId target;
  gboolean is_stale; /* the document has changed since the pad was read */
  OrrCellPad *pad;   /* NULL, with a reason or without a target */
  char *reason;
  OrrCellPlane plane;
  OrrCoords layer;
  OrrColormap *colormap;
  guint element;
  OrrColor *colors; /* for each spot, by rows */

  /* The view. */
  double zoom, left, top; /* pixels for a cell, and where the first one is */
  gboolean is_fitted;
  double pointer_x, pointer_y;
  GskRenderNode *picture; /* NULL when it must be drawn again */

  /* A stroke changes the document only at its end. */
  OrrCellSpot cursor, anchor;
  gboolean has_cursor, is_stroking, is_panning;
  OrrCellValue zone_ink; /* the number of the zone that it paints */
  GArray *stroke;        /* guint32: its cells */
  guint8 *is_marked;     /* for each spot */
  double pan_x, pan_y, pinch;
};

const OrrNode *orr_cell_view_get_space (OrrCellView *self);
void orr_cell_view_refresh (OrrCellView *self);
void orr_cell_view_redraw (OrrCellView *self);
OrrColor orr_cell_view_find_color (OrrCellView *self, const double *parts, guint width);

/* orr-cell-view-draw.c */
void orr_cell_view_fit (OrrCellView *self);
void orr_cell_view_zoom (OrrCellView *self, double factor, double x, double y);
void orr_cell_view_pan (OrrCellView *self, double right, double down);
void orr_cell_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* orr-cell-view-stroke.c; each works at the cursor. */
void orr_cell_view_begin_stroke (OrrCellView *self);
void orr_cell_view_move_cursor (OrrCellView *self, OrrCellSpot spot);
void orr_cell_view_end_stroke (OrrCellView *self);
void orr_cell_view_cancel_stroke (OrrCellView *self);
const OrrCellValue *orr_cell_view_get_ink (OrrCellView *self);

void orr_cell_view_init_input (OrrCellView *self);

static inline gsize
orr_cell_view_index (const OrrCellView *self, OrrCellSpot spot)
{
  return (gsize) spot.row * self->plane.n_columns + (gsize) spot.column;
}
