#include "render/orr-cell-painter.h"

struct _OrrCellPainter
{
  GLuint array;
};

OrrCellPainter *
orr_cell_painter_new (void)
{
  return g_new0 (OrrCellPainter, 1);
}

void
orr_cell_painter_free (OrrCellPainter *self)
{
  g_free (self);
}

void
orr_cell_painter_draw (OrrCellPainter *self, OrrPass *pass)
{
}
