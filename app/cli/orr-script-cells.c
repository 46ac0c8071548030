#include "base/orr-array.h"
#include "base/orr-error.h"
#include "formats/cdpp/orr-pal.h"
#include "model/orr-cell-colors.h"
#include "model/orr-cell-parts.h"
#include "model/orr-cell-reading.h"
#include "model/orr-cell-refit.h"
#include "model/orr-neighborhood.h"
#include "orr-script.h"
#include "project/orr-cell-tracing.h"
#include "scene/orr-cell-hues.h"
#include "scene/orr-cell-starters.h"

#include <glib/gi18n.h>

#define MAX_BRUSH 9999

static gboolean
require_space (OrrEditScript *self, GError **error)
{
  g_autofree char *path = orr_node_dup_path (self->nodes->pdata[0]);

  return ((const OrrNode *) self->nodes->pdata[0])->type == &orr_cell_space_type ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a cell space"), path);
}

static gboolean
read_grid (OrrEditScript *self, OrrCellGrid *grid, GError **error)
{
  return require_space (self, error) &&
         (orr_cell_space_read_grid (self->nodes->pdata[0], grid) ||
          orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                    _("the space’s dimensions are no size, or more than 16 million cells")));
}

static gboolean
read_count (const char *word, guint32 *out, GError **error)
{
  return orr_count_parse (orr_span (word), out) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a whole number"), word);
}

static gboolean
read_offset (const char *word, const OrrCellGrid *grid, OrrCoords *out, GError **error)
{
  OrrSpan rest = orr_span (word);

  return (orr_coords_take (&rest, out) == grid->n_dims && orr_span_is_empty (orr_span_trim (rest))) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   ngettext ("%u coordinate in brackets is expected at “%s”",
                             "%u coordinates in brackets are expected at “%s”", grid->n_dims),
                   grid->n_dims, word);
}

static gboolean
read_cell (const char *word, const OrrCellGrid *grid, OrrCoords *out, GError **error)
{
  return read_offset (word, grid, out, error) &&
         (orr_cell_grid_find (grid, out) != ORR_NONE ||
          orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s is outside the space"), word));
}

static gboolean
add_cells (OrrEditScript *self, GError **error)
{
  const OrrNode *parent = self->nodes->pdata[0];
  int starter = orr_script_choose (self->words[0], ORR_STARTER_NAMES, error);

  if (starter < 0)
    return FALSE;
  if (!orr_type_can_hold (parent->type, &orr_cell_space_type))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("<%s> cannot be added to <%s>"), orr_cell_space_type.name, parent->type->name);
  orr_edit_begin (self->edit.document, "%s", _("Add Cell Space"));
  if (orr_cells_add_starter (&self->edit, parent, (OrrVec){ 0 }, (OrrStarter) starter, self->words[1], error))
    return orr_script_finish_adding (self, self->edit.result->pdata[0], error);
  orr_document_cancel (self->edit.document);
  return FALSE;
}

static gboolean
resize (OrrEditScript *self, GError **error)
{
  return require_space (self, error) &&
         orr_edit_resize_cells (self->edit.document, self->nodes->pdata[0], self->words[0], error);
}

static gboolean
set_neighbors (OrrEditScript *self, GError **error)
{
  int shape = orr_script_choose (self->words[0], "moore|von-neumann|round", error);
  g_autoptr (GArray) offsets = NULL;
  OrrCellGrid grid = { 0 };
  guint32 reach = 0;

  if (shape < 0 || !read_grid (self, &grid, error) || !read_count (self->words[1], &reach, error) ||
      !(offsets = orr_neighborhood_make (&grid, (OrrNeighborShape) shape, reach, error)))
    return FALSE;
  orr_edit_set_neighbors (self->edit.document, self->nodes->pdata[0], offsets, grid.n_dims);
  return TRUE;
}

static gboolean
toggle_neighbor (OrrEditScript *self, GError **error)
{
  g_autoptr (GArray) offsets = NULL;
  OrrCellGrid grid = { 0 };
  OrrCoords offset;

  if (!read_grid (self, &grid, error) || !read_offset (self->words[0], &grid, &offset, error))
    return FALSE;
  offsets = orr_neighborhood_read (self->nodes->pdata[0], grid.n_dims);
  orr_neighborhood_toggle (offsets, &offset);
  orr_edit_set_neighbors (self->edit.document, self->nodes->pdata[0], offsets, grid.n_dims);
  return TRUE;
}

static gboolean
link_cell (OrrEditScript *self, GError **error)
{
  int direction = orr_script_choose (self->words[0], "input|output", error);
  OrrCellGrid grid = { 0 };
  OrrCoords cell;

  return direction >= 0 && read_grid (self, &grid, error) &&
         read_cell (self->words[1], &grid, &cell, error) &&
         orr_edit_link_cell (self->edit.document, self->nodes->pdata[0], &cell, grid.n_dims, direction == 0);
}

/* These read the cells of a stroke from the words after its value. */

static gboolean
list_boxes (char **words, const OrrCellGrid *grid, GArray *cells, GError **error)
{
  g_autoptr (GArray) boxes = orr_array_new (sizeof (OrrCellBox), NULL);
  gboolean is_all = g_str_equal (*words, "all");

  if (!is_all && !orr_span_is_empty (orr_cell_box_parse_list (orr_span (*words), grid->n_dims, boxes)))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is not “all”, or cells and boxes of this space as in (0,1)..(0,18) (5,5)"),
                        *words);
  for (guint i = 0; i < boxes->len; i++)
    orr_cell_grid_list_box (grid, &g_array_index (boxes, OrrCellBox, i), cells);
  for (guint32 cell = 0, count = is_all ? orr_cell_grid_count (grid) : 0; cell < count; cell++)
    g_array_append_val (cells, cell);
  return cells->len > 0 ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("%s is outside the space"), *words);
}

static gboolean
list_scatter (char **words, const OrrCellGrid *grid, GArray *cells, GError **error)
{
  guint32 seed = 0;
  double share = 0;

  if (!orr_script_read_number (words[0], &share, error) || !read_count (words[1], &seed, error) ||
      !list_boxes (words + 2, grid, cells, error))
    return FALSE;
  orr_cells_scatter (cells, share, seed);
  return (share >= 0 && share <= 1) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("a share is from 0 to 1"));
}

static gboolean
list_in_plane (OrrEditScript *self, const OrrCellPad *pad, GArray *cells, GError **error)
{
  const OrrCellGrid *grid = &pad->sheet->grid;
  gboolean is_line = g_str_equal (self->verb, "paint-line");
  OrrCoords from, to;
  OrrCellPlane plane;
  OrrCellSpot start, end;
  guint32 size = 1;

  if (!read_cell (self->words[1], grid, &from, error) ||
      !read_cell (self->words[1 + is_line], grid, &to, error) ||
      (is_line && !read_count (self->words[3], &size, error)))
    return FALSE;
  plane = orr_cell_pad_get_plane (pad, self->edit.document, from);
  start = orr_cell_plane_locate (&plane, orr_cell_grid_find (grid, &from));
  end = orr_cell_plane_locate (&plane, orr_cell_grid_find (grid, &to));
  if (orr_cell_plane_find (&plane, end) != orr_cell_grid_find (grid, &to))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("both ends must be in one layer"));
  if (is_line)
    orr_cell_plane_list_line (&plane, start, end, MIN (size, MAX_BRUSH), cells);
  else
    orr_cell_plane_list_region (&plane, pad->sheet, start, cells);
  return TRUE;
}

static gboolean
paint (OrrEditScript *self, GError **error)
{
  g_autoptr (OrrCellPad) pad = orr_cell_pad_new (self->nodes->pdata[0], error);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (guint32));
  OrrCellValue value;

  if (!pad)
    return FALSE;
  value = pad->blank;
  return (g_str_equal (self->words[0], "blank") || orr_cell_pad_read_value (self->words[0], &value, error)) &&
         (g_str_equal (self->verb, "paint") ? list_boxes (self->words + 1, &pad->sheet->grid, cells, error)
          : g_str_equal (self->verb, "scatter")
              ? list_scatter (self->words + 1, &pad->sheet->grid, cells, error)
              : list_in_plane (self, pad, cells, error)) &&
         orr_cell_pad_paint (pad, self->edit.document, cells, &value, error);
}

static GArray *
dup_palette (OrrEditScript *self, GError **error)
{
  GArray *palette = orr_cell_space_dup_palette (orr_node_get_model (self->nodes->pdata[0]),
                                                orr_project_get_stage (self->project)->in.assets);

  if (!palette)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("the space has no palette"));
  return palette;
}

static gboolean
read_tracing_option (const char *setting, const OrrCellGrid *grid, OrrTracing *tracing, OrrCoords *layer,
                     int *by, GError **error)
{
  g_autofree char *name = g_strndup (setting, strcspn (setting, "="));
  const char *value = setting + strlen (name) + (strchr (setting, '=') != NULL);

  switch (orr_script_choose (name, "by|white|black|through", error))
    {
    case 0:
      return (*by = orr_script_choose (value, "grey|whole|palette", error)) >= 0;
    case 1:
      return orr_script_read_number (value, &tracing->white, error);
    case 2:
      return orr_script_read_number (value, &tracing->black, error);
    case 3:
      return read_cell (value, grid, layer, error);
    default:
      return FALSE;
    }
}

static gboolean
paint_from (OrrEditScript *self, GError **error)
{
  enum
  {
    BY_GREY,
    BY_WHOLE,
    BY_PALETTE
  };
  g_autoptr (OrrCellPad) pad = orr_cell_pad_new (self->nodes->pdata[0], error);
  g_autoptr (GArray) palette = NULL;
  OrrTracing tracing = { self->words[0], .black = 1 };
  OrrCoords layer = { 0 };
  OrrCellPlane plane;
  int by = BY_GREY;

  if (!pad)
    return FALSE;
  for (char **setting = self->settings; *setting; setting++)
    if (!read_tracing_option (*setting, &pad->sheet->grid, &tracing, &layer, &by, error))
      return FALSE;
  if (by == BY_PALETTE && !(tracing.palette = palette = dup_palette (self, error)))
    return FALSE;
  tracing.is_whole = by == BY_WHOLE || pad->zone;
  plane = orr_cell_pad_get_plane (pad, self->edit.document, layer);
  if (!orr_cell_pad_trace (pad, self->edit.document, &plane, &tracing, self->job, error))
    return FALSE;
  self->edit.note = orr_tracing_dup_note (&tracing);
  return TRUE;
}

static gboolean
load_palette (OrrEditScript *self, GError **error)
{
  g_autoptr (GArray) ranges = require_space (self, error) ? orr_pal_read (self->words[0], error) : NULL;

  if (ranges)
    orr_edit_set_palette (self->edit.document, self->nodes->pdata[0], ranges);
  return ranges != NULL;
}

static gboolean
save_palette (OrrEditScript *self, GError **error)
{
  g_autoptr (GArray) ranges = require_space (self, error) ? dup_palette (self, error) : NULL;

  return ranges && orr_pal_write (ranges, self->words[0], error);
}

/* The formatter takes each N_() for a level of nesting. */
/* clang-format off */
const OrrVerb orr_cell_verbs[] = {
  { "add-cells", N_("life|heat|blank SIZE PARENT [NAME=VALUE…]"), N_("Add a cell space that runs at once"),
    2, 1, 1, TRUE, add_cells },
  { "resize", N_("SIZE SPACE"), N_("Change its dimensions, and keep what fits"), 1, 1, 1, FALSE, resize },
  { "neighbours", N_("moore|von-neumann|round REACH SPACE"), N_("Replace its neighbourhood"),
    2, 1, 1, FALSE, set_neighbors },
  { "toggle-neighbour", N_("OFFSET SPACE"), N_("Add one neighbour, or take it out"), 1, 1, 1, FALSE, toggle_neighbor },
  { "link-cell", N_("input|output CELL SPACE"), N_("Join a new port to one cell"), 2, 1, 1, FALSE, link_cell },
  { "paint", N_("VALUE|blank CELLS|all TARGET"),
    N_("Set initial values of a space or its variable, or the zone of its rules"), 2, 1, 1, FALSE, paint },
  { "paint-line", N_("VALUE FROM TO WIDTH TARGET"), N_("The same along a line"), 4, 1, 1, FALSE, paint },
  { "fill", N_("VALUE CELL TARGET"), N_("The same for the like cells that are joined to one"), 2, 1, 1, FALSE, paint },
  { "scatter", N_("VALUE SHARE SEED CELLS|all TARGET"), N_("The same for a random share of the cells"),
    4, 1, 1, FALSE, paint },
  { "paint-from", N_("FILE TARGET [by=grey|whole|palette] [white=0] [black=1] [through=CELL]"),
    N_("Paint one layer from a picture or a CSV file"), 1, 1, 1, TRUE, paint_from },
  { "load-palette", N_("FILE SPACE"), N_("Give it the colours of a .pal file"), 1, 1, 1, FALSE, load_palette },
  { "save-palette", N_("FILE SPACE"), N_("Write its colours as a .pal file"), 1, 1, 1, FALSE, save_palette },
  { 0 },
};
/* clang-format on */
