#include "trace/orr-cell-pen.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "trace/orr-run-cells.h"

#define BATCH 1024
#define MEMO_BITS 12
#define MAX_WHOLE 0x1p26
#define MAX_DECIMALS 6
/* Tables have six digits, which a decimal this short shares with what single precision makes of it. */
#define MAX_MANTISSA 1e6

/* Cells mostly go through a few values, which then take the heap only once. */
typedef struct
{
  guint64 key;
  OrrCode code;
} Memo;

struct _OrrCellPen
{
  OrrRecorder *recorder;
  const OrrCellPlan *plan;
  OrrSpace space; /* what all its spaces share; empty if rows are only counted */
  OrrArena arena;
  Memo memos[1 << MEMO_BITS];
};

/* The short decimal that single precision has made @number of, or ORR_CODE_NONE. */
static OrrCode
find_decimal (double number)
{
  double scale = 1;

  if (!(fabs (number) < MAX_MANTISSA) || (float) number != number)
    return ORR_CODE_NONE;
  for (int decimals = 1; decimals <= MAX_DECIMALS; decimals++)
    {
      double mantissa = rint (number * (scale *= 10));
      OrrDecimal decimal = { (gint64) mantissa, decimals };

      if (fabs (mantissa) < MAX_MANTISSA && (float) orr_decimal_to_double (decimal) == number)
        return orr_code_for_decimal (decimal);
    }
  return ORR_CODE_NONE;
}

static G_GNUC_NO_INLINE OrrCode
encode_any (OrrCellPen *self, const double *parts, guint width)
{
  guint n_items = orr_cell_value_count_items (parts, width);
  guint64 key = n_items > 0 ? orr_hash_bytes (parts + ORR_CELL_ITEMS, n_items * sizeof *parts, n_items)
                            : orr_load_64 ((const char *) parts);
  Memo *memo = &self->memos[key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - MEMO_BITS)];

  if (memo->key == key && memo->code != ORR_CODE_NONE)
    return memo->code;
  *memo = (Memo){ key, self->plan->is_single ? find_decimal (parts[ORR_CELL_NUMBER]) : ORR_CODE_NONE };
  if (memo->code == ORR_CODE_NONE)
    memo->code = orr_recorder_encode (self->recorder, orr_cell_value_to_expr (parts, width, &self->arena));
  if (n_items > 0)
    orr_arena_reset (&self->arena);
  return memo->code;
}

static inline OrrCode
encode (OrrCellPen *self, const double *parts, guint width)
{
  double number = parts[ORR_CELL_NUMBER];

  if (G_LIKELY (fabs (number) < MAX_WHOLE && (double) (gint32) number == number))
    return orr_code_for_decimal ((OrrDecimal){ (gint32) number });
  return encode_any (self, parts, width);
}

static inline guint64
get_bits (double number)
{
  guint64 bits;

  memcpy (&bits, &number, sizeof bits);
  return bits;
}

/* FALSE unless all are small whole numbers from 0 up. Adding the shift leaves such a one in the low bits, by
 * steps that the compiler can vectorise. */
static gboolean
encode_naturals (const double *restrict numbers, OrrCode *restrict codes, guint count)
{
  const double shift = 0x1p52;
  const OrrCode zero = orr_code_for_decimal ((OrrDecimal){ 0 }),
                step = orr_code_for_decimal ((OrrDecimal){ 1 }) - zero;
  guint64 flaws = 0;

  for (gsize i = 0; i < count; i++)
    {
      double shifted = numbers[i] + shift;
      guint64 natural = get_bits (shifted) ^ get_bits (shift);

      flaws |= (get_bits (shifted - shift) ^ get_bits (numbers[i])) | natural / (guint64) MAX_WHOLE;
      codes[i] = zero + (OrrCode) natural * step;
    }
  return flaws == 0;
}

/* Initial values are read back through the plan's rounding, so they can stay as they were typed. */
static GArray *
list_initial (OrrCellPen *self)
{
  const OrrSheet *sheet = orr_cell_plan_get_sheet (self->plan, 0);
  GArray *initial =
      g_array_set_size (g_array_sized_new (FALSE, FALSE, sizeof (OrrValue), sheet->n_cells), sheet->n_cells);

  for (guint32 cell = 0; cell < sheet->n_cells; cell++)
    {
      const double *parts = orr_sheet_get (sheet, cell);

      g_array_index (initial, OrrValue, cell) =
          isnan (parts[ORR_CELL_NUMBER])
              ? orr_heap_decode (self->recorder->heap, encode_any (self, parts, sheet->width))
              : orr_value_number (parts[ORR_CELL_NUMBER]);
    }
  return initial;
}

GArray *
orr_cell_grid_list_coords (const OrrCellGrid *grid)
{
  guint32 length = orr_cell_grid_count (grid) * grid->n_dims;
  GArray *coords = g_array_set_size (g_array_sized_new (FALSE, FALSE, sizeof (guint32), length), length);
  guint32 at[ORR_MAX_DIMS] = { 0 };

  for (guint32 i = 0; i < length;)
    {
      for (guint d = 0; d < grid->n_dims; d++)
        g_array_index (coords, guint32, i++) = at[d];
      for (guint d = grid->n_dims; d-- > 0 && ++at[d] == grid->dims[d];)
        at[d] = 0;
    }
  return coords;
}

OrrCellPen *
orr_cell_pen_new (OrrRecorder *recorder, const OrrCellPlan *plan)
{
  OrrCellPen *self = g_new0 (OrrCellPen, 1);
  OrrSpace *space = &self->space;

  self->recorder = recorder;
  self->plan = plan;
  if (recorder->budget == 0)
    return self;
  space->n_dims = plan->grid.n_dims;
  memcpy (space->dims, plan->grid.dims, space->n_dims * sizeof *space->dims);
  space->n_cells = space->n_logged = orr_cell_grid_count (&plan->grid);
  space->coords = orr_cell_grid_list_coords (&plan->grid);
  space->initial = list_initial (self);
  space->initial_ports = g_new0 (char *, plan->n_ports + 1);
  for (guint slot = 0; slot < plan->n_ports; slot++)
    space->initial_ports[slot] = orr_cell_plan_dup_logged_name (plan, slot);
  return self;
}

void
orr_cell_pen_free (OrrCellPen *self)
{
  g_clear_pointer (&self->space.coords, g_array_unref);
  g_clear_pointer (&self->space.initial, g_array_unref);
  g_strfreev (self->space.initial_ports);
  orr_arena_clear (&self->arena);
  g_free (self);
}

void
orr_cell_pen_add_space (OrrCellPen *self, guint32 entity, const char *prefix)
{
  self->space.prefix = (char *) prefix;
  orr_recorder_add_space (self->recorder, entity, &self->space);
  self->space.prefix = NULL;
}

void
orr_cell_pen_write (OrrCellPen *self, guint32 channel, const guint32 *cells, const double *values,
                    guint width, guint count)
{
  OrrCode codes[BATCH];

  if (self->recorder->budget == 0)
    {
      orr_recorder_write_cells (self->recorder, channel, NULL, NULL, count);
      return;
    }
  for (guint first = 0; first < count; first += BATCH)
    {
      guint length = MIN (count - first, BATCH);

      if (width > 1 || !encode_naturals (values + first, codes, length))
        for (gsize i = 0; i < length; i++)
          codes[i] = encode (self, values + (first + i) * width, width);
      orr_recorder_write_cells (self->recorder, channel, cells + first, codes, length);
    }
}

void
orr_cell_pen_write_sheet (OrrCellPen *self, guint32 channel, guint slot)
{
  const OrrSheet *sheet = orr_cell_plan_get_sheet (self->plan, slot);
  guint32 cells[BATCH];
  double values[BATCH] = { 0 };

  for (guint32 cell = 0; cell < sheet->n_cells;)
    {
      guint count = 0;

      for (; cell < sheet->n_cells && (count + 1) * sheet->width <= BATCH; cells[count++] = cell++)
        for (guint i = 0; i < sheet->width; i++)
          values[count * sheet->width + i] = orr_cell_plan_round (self->plan, orr_sheet_get (sheet, cell)[i]);
      orr_cell_pen_write (self, channel, cells, values, sheet->width, count);
    }
}
