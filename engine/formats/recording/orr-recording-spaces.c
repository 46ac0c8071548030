#include "formats/recording/orr-recording-spaces.h"

#include "base/orr-array.h"
#include "trace/orr-cell-pen.h"
#include "trace/orr-packed.h"

#define MAX_SHORT (1 << 26)

static void
put_initial (GString *block, OrrValue value)
{
  OrrExprValue number = value.type == ORR_VALUE_NUMBER ? orr_expr_number (value.number) : ORR_EXPR_NOTHING;
  char packed[2 * sizeof (double)];

  if (number.kind == ORR_EXPR_INTEGER && ABS (number.integer) < MAX_SHORT)
    {
      orr_blocks_put_number (block, orr_code_for_decimal ((OrrDecimal){ number.integer }) / 2);
      return;
    }
  orr_blocks_put_number (block, 0);
  if (value.type == ORR_VALUE_PACKED)
    g_string_append_len (block, (const char *) value.packed, (gssize) orr_packed_get_size (value.packed));
  else
    g_string_append_len (block, packed, (gssize) orr_pack (packed, number, NULL, NULL));
}

void
orr_recording_put_space (GString *block, const OrrSpace *space)
{
  orr_blocks_put_text (block, space->prefix);
  orr_blocks_put_number (block, space->n_dims);
  for (guint d = 0; d < space->n_dims; d++)
    orr_blocks_put_number (block, space->dims[d]);
  orr_blocks_put_number (block, g_strv_length (space->initial_ports));
  for (char **port = space->initial_ports; *port; port++)
    orr_blocks_put_text (block, *port);
  for (guint32 cell = 0; cell < space->n_cells; cell++)
    put_initial (block, g_array_index (space->initial, OrrValue, cell));
}

OrrCode
orr_recording_take_cell_value (OrrBlockReader *blocks, OrrRecorder *recorder)
{
  OrrCode code = (OrrCode) orr_blocks_take_number (blocks, G_MAXINT32) * 2;
  const OrrPacked *packed = (const OrrPacked *) blocks->rest.start;
  g_auto (OrrArena) arena = { 0 };
  OrrSpan bytes;

  if (code != ORR_CODE_NONE)
    return code;
  bytes = orr_blocks_take_bytes (blocks, orr_span_length (blocks->rest) >= ORR_PACKED_WORD
                                             ? orr_packed_get_size (packed)
                                             : ORR_PACKED_WORD);
  /* With no entities, it can name no model. */
  blocks->is_damaged |= !orr_packed_check (bytes, 0);
  return blocks->is_damaged ? ORR_CODE_UNDEFINED
                            : orr_recorder_encode (recorder, orr_packed_read (packed, 0, &arena));
}

/* Each cell takes a byte at least, so a size that the block cannot hold is refused before it is believed. */
static gboolean
take_grid (OrrBlockReader *blocks, OrrCellGrid *grid)
{
  grid->n_dims = (guint) orr_blocks_take_number (blocks, ORR_MAX_DIMS);
  for (guint d = 0; d < grid->n_dims; d++)
    blocks->is_damaged |= (grid->dims[d] = (guint32) orr_blocks_take_number (blocks, ORR_MAX_CELLS)) == 0;
  blocks->is_damaged |=
      grid->n_dims == 0 || orr_cell_grid_count (grid) > MIN (ORR_MAX_CELLS, orr_span_length (blocks->rest));
  return !blocks->is_damaged;
}

guint32
orr_recording_take_space (OrrBlockReader *blocks, OrrRecorder *recorder, guint32 entity)
{
  g_autofree char *prefix = orr_blocks_take_text (blocks);
  g_autoptr (GPtrArray) ports = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GArray) initial = orr_array_new (sizeof (OrrValue), NULL);
  g_autoptr (GArray) coords = NULL;
  OrrCellGrid grid = { 0 };
  OrrSpace space;

  if (!take_grid (blocks, &grid))
    return 0;
  for (guint64 left = orr_blocks_take_number (blocks, ORR_MAX_CELL_SLOTS); left > 0; left--)
    g_ptr_array_add (ports, orr_blocks_take_text (blocks));
  g_array_set_size (initial, orr_cell_grid_count (&grid));
  for (guint32 cell = 0; cell < initial->len && !blocks->is_damaged; cell++)
    g_array_index (initial, OrrValue, cell) =
        orr_heap_decode (recorder->heap, orr_recording_take_cell_value (blocks, recorder));
  if (blocks->is_damaged)
    return 0;
  coords = orr_cell_grid_list_coords (&grid);
  space = (OrrSpace){ prefix,
                      grid.n_dims,
                      .n_cells = initial->len,
                      .n_logged = initial->len,
                      .coords = coords,
                      .initial = initial,
                      .initial_ports = (GStrv) ports->pdata };
  memcpy (space.dims, grid.dims, sizeof grid.dims);
  orr_recorder_add_space (recorder, entity, &space);
  return space.n_cells;
}
