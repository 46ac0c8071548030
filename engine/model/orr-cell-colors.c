#include "model/orr-cell-colors.h"

#include "base/orr-array.h"
#include "model/orr-cell-parts.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

GArray *
orr_cell_colors_read (const OrrNode *space)
{
  g_autoptr (GPtrArray) nodes = orr_cell_space_list (space, &orr_cell_color_type);
  GArray *ranges = nodes->len > 0 ? orr_array_new (sizeof (OrrColorRange), NULL) : NULL;

  for (guint i = 0; i < nodes->len; i++)
    {
      OrrColor color = (OrrColor) orr_node_get (nodes->pdata[i], "color")->integer;
      OrrColorRange range = { orr_node_get (nodes->pdata[i], "low")->real,
                              orr_node_get (nodes->pdata[i], "high")->real,
                              color ? color : orr_color_category (i) };

      g_array_append_val (ranges, range);
    }
  return ranges;
}

void
orr_cell_colors_write (OrrDocument *document, const OrrNode *space, const GArray *ranges)
{
  g_autoptr (GPtrArray) nodes = orr_cell_space_list (space, &orr_cell_color_type);

  for (guint i = 0; i < ranges->len; i++)
    {
      const OrrColorRange *range = &g_array_index (ranges, OrrColorRange, i);
      const OrrNode *node =
          i < nodes->len ? nodes->pdata[i] : orr_cell_space_insert (document, space, &orr_cell_color_type);

      orr_document_set (document, node, "low", (OrrDatum){ .real = range->low });
      orr_document_set (document, node, "high", (OrrDatum){ .real = range->high });
      orr_document_set (document, node, "color", (OrrDatum){ .integer = range->color });
    }
  for (guint i = ranges->len; i < nodes->len; i++)
    orr_document_remove (document, nodes->pdata[i]);
}

void
orr_edit_set_palette (OrrDocument *document, const OrrNode *space, const GArray *ranges)
{
  orr_edit_begin (document, "%s", _("Change Palette"));
  orr_cell_colors_write (document, space, ranges);
  orr_document_set (document, space, "palette", (OrrDatum){ .text = "" });
  orr_document_set (document, space, "scale", (OrrDatum){ .integer = ORR_SCALE_AUTOMATIC });
  orr_document_commit (document);
}

void
orr_palette_extend (GArray *ranges)
{
  OrrColorRange next = { 0, 0, orr_color_category (ranges->len > 0 ? ranges->len - 1 : 0) };
  double top = -INFINITY, width = 0;

  for (guint i = 0; i < ranges->len; i++)
    {
      const OrrColorRange *range = &g_array_index (ranges, OrrColorRange, i);

      top = MAX (top, range->high);
      width = range->high - range->low;
    }
  if (ranges->len > 0)
    {
      next.low = width > 0 ? top : floor (top) + 1;
      next.high = next.low + MAX (width, 0);
    }
  g_array_append_val (ranges, next);
}

double
orr_color_range_get_value (const OrrColorRange *self)
{
  double middle = self->low / 2 + self->high / 2;
  double whole = ceil (middle - 0.5) + 0.0;

  return whole >= self->low && whole < self->high ? whole : middle;
}
