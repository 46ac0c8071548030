#include "scene/orr-cell-starters.h"

#include "model/orr-cell-pad.h"
#include "model/orr-cell-parts.h"
#include "model/orr-cell-refit.h"
#include "model/orr-neighborhood.h"
#include "scene/orr-cell-edit.h"

#include <glib/gi18n-lib.h>

#define USUAL_SIDE 20

/* Each is written for two coordinates, and refitted for any other number. */
static const struct
{
  const char *name, *rules;
  OrrNeighborShape shape;
  double value, share; /* that is scattered */
  guint margin;        /* that it keeps from each border, in percent */
} starters[] = {
  [ORR_STARTER_LIFE] = { "life",
                         "rule : 1 100 { trueCount = 3 }\n"
                         "rule : 1 100 { (0,0) = 1 and trueCount = 4 }\n"
                         "rule : 0 100 { t }",
                         ORR_NEIGHBORS_MOORE, 1, 0.3 },
  [ORR_STARTER_HEAT] = { "heat", "rule : { ((0,0) + (-1,0) + (1,0) + (0,-1) + (0,1)) / 5 } 100 { t }",
                         ORR_NEIGHBORS_VON_NEUMANN, 100, 1, 25 },
  [ORR_STARTER_BLANK] = { "rules", NULL, ORR_NEIGHBORS_MOORE, 0, 0 },
};

static gboolean
furnish (OrrDocument *document, const OrrNode *space, OrrStarter starter, const char *size, GError **error)
{
  const OrrNode *rules = orr_edit_add_cell_rules (document, space, starters[starter].name);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) offsets = NULL;
  g_autoptr (OrrCellPad) pad = NULL;
  OrrCellBox box = { 0 };

  if (starters[starter].rules)
    orr_document_set (document, rules, "text", (OrrDatum){ .text = starters[starter].rules });
  orr_document_set (document, space, "border", (OrrDatum){ .integer = ORR_BORDER_WRAPPED });
  if (starter == ORR_STARTER_HEAT)
    orr_document_set (document, space, "scale", (OrrDatum){ .integer = ORR_SCALE_SUNSET });
  if ((size && !orr_edit_resize_cells (document, space, size, error)) ||
      !(pad = orr_cell_pad_new (space, error)) ||
      !(offsets = orr_neighborhood_make (&pad->sheet->grid, starters[starter].shape, 1, error)))
    return FALSE;
  orr_edit_set_neighbors (document, space, offsets, pad->sheet->grid.n_dims);
  for (guint d = 0; d < pad->sheet->grid.n_dims; d++)
    {
      box.low.at[d] = (gint32) (pad->sheet->grid.dims[d] * starters[starter].margin / 100);
      box.high.at[d] = (gint32) pad->sheet->grid.dims[d] - 1 - box.low.at[d];
    }
  orr_cell_grid_list_box (&pad->sheet->grid, &box, cells);
  orr_cells_scatter (cells, starters[starter].share, 1);
  return orr_cell_pad_paint (pad, document, cells, &(OrrCellValue){ 1, { starters[starter].value } }, error);
}

gboolean
orr_cells_add_starter (OrrTreeEdit *edit, const OrrNode *parent, OrrVec point, OrrStarter starter,
                       const char *size, GError **error)
{
  gboolean ok;

  orr_edit_begin (edit->document, "%s", _("Add Cell Space"));
  ok = orr_cells_add_square (edit, parent, point, USUAL_SIDE, error) &&
       furnish (edit->document, edit->result->pdata[0], starter, size, error);
  if (!ok)
    g_clear_pointer (&edit->result, g_ptr_array_unref);
  (ok ? orr_document_commit : orr_document_cancel) (edit->document);
  return ok;
}
