#include "cells/orr-swath.h"

#include "base/orr-cpu.h"

#define ALL_LANES (~(OrrLaneSet) 0)
#define CACHE_LINE 64

/* Each is an OrrComputeFunc. */
#define COMPUTE(name)                                                                                        \
  static OrrLaneSet name (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, OrrRegister *out)

static inline const OrrRegister *
get_operand (OrrSwath *self, const OrrFormula *formula, guint operand, OrrLaneSet lanes)
{
  return orr_swath_evaluate (self, formula->operands[operand], lanes);
}

static gssize
get_offset (const OrrSwath *self, guint32 neighbor)
{
  return neighbor != ORR_NONE ? self->offsets[neighbor] : 0;
}

static void
fill (double *lanes, double number)
{
  for (guint i = 0; i < ORR_SWATH_LANES; i++)
    lanes[i] = number;
}

COMPUTE (read_port)
{
  out->numbers = self->planes[formula->operands[0]] + self->place + get_offset (self, formula->operands[1]);
  return ALL_LANES;
}

/* It is copied, since a rule may set the variable and still need what it was. */
COMPUTE (read_variable)
{
  memcpy (out->numbers, self->planes[formula->operands[0]] + self->place, ORR_SWATH_LANES * sizeof (double));
  return ALL_LANES;
}

COMPUTE (read_input)
{
  guint32 port = formula->operands[0] != ORR_NONE ? formula->operands[0] : self->port,
          part = formula->operands[1];

  ORR_FOR_EACH_LANE (lane, lanes)
    {
      guint32 link = orr_rulebook_find_inlet (self->book, orr_swath_get_cell (self, lane), port);

      out->numbers[lane] = link != ORR_NONE          ? self->inputs[(gsize) link * self->book->width + part]
                           : part == ORR_CELL_LENGTH ? 0
                                                     : NAN;
    }
  return lanes;
}

COMPUTE (read_position)
{
  const OrrCellGrid *grid = &self->book->plan->grid;
  guint32 size = grid->dims[formula->operands[0]],
          stride = orr_cell_grid_get_stride (grid, formula->operands[0]);
  guint32 n_passed = self->first_cell % stride, coordinate = self->first_cell / stride % size;

  ORR_FOR_EACH_LANE (lane, self->cells)
    {
      out->numbers[lane] = coordinate;
      if (++n_passed == stride)
        {
          n_passed = 0;
          coordinate = coordinate + 1 < size ? coordinate + 1 : 0;
        }
    }
  return ALL_LANES;
}

COMPUTE (read_time)
{
  fill (out->numbers, (double) self->turn.time / ORR_MILLISECOND);
  return ALL_LANES;
}

COMPUTE (combine)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes), *b = get_operand (self, formula, 1, lanes);

  self->kernels->combine (self->range, formula->kind, a->numbers, b->numbers, out->numbers);
  return a->known & b->known;
}

/* A side that no lane takes is not worked out. The sides may share formulas, so one is put by before the
 * other is asked for other lanes. */
COMPUTE (choose)
{
  OrrLaneSet taken = get_operand (self, formula, 0, lanes)->truths.yes & lanes;
  OrrLaneRange range = self->range;

  if (taken != lanes)
    memcpy (out->numbers + range.from, get_operand (self, formula, 2, lanes & ~taken)->numbers + range.from,
            (range.to - range.from) * sizeof (double));
  if (taken)
    self->kernels->choose (range, taken, get_operand (self, formula, 1, taken)->numbers, out->numbers,
                           out->numbers);
  return lanes;
}

COMPUTE (count)
{
  const OrrRegister *value = get_operand (self, formula, 0, lanes);

  self->kernels->count (self->range, self->planes[formula->operands[1]] + self->place, self->offsets,
                        self->book->plan->neighbors->len, value->numbers, out->numbers);
  return value->known;
}

COMPUTE (tally)
{
  self->kernels->tally (self->tags[formula->operands[0]] + self->place, self->offsets,
                        self->book->plan->neighbors->len, (guint8) formula->operands[2], out->bytes);
  return ALL_LANES;
}

COMPUTE (widen)
{
  const guint8 *restrict counts = get_operand (self, formula, 0, lanes)->bytes;
  double *restrict numbers = out->numbers;

  for (guint i = self->range.from; i < self->range.to; i++)
    numbers[i] = counts[i];
  return ALL_LANES;
}

/* A draw depends on the cell, the turn and its place in the rules, and never on what else has been drawn. */
static double
draw (const OrrSwath *self, const OrrFormula *formula, guint32 cell, const double *arguments)
{
  const OrrCellTurn *turn = &self->turn;
  OrrRandom random = { turn->seed, orr_hash_mix (turn->stream, (guint64) formula->operands[2] << 32 | cell),
                       orr_hash_mix ((guint64) turn->time, turn->number) };

  return formula->function->draw (&random, arguments);
}

COMPUTE (call)
{
  const double *a = get_operand (self, formula, 0, lanes)->numbers;
  const double *b = get_operand (self, formula, 1, lanes)->numbers;

  ORR_FOR_EACH_LANE (lane, lanes)
    {
      double arguments[] = { a[lane], b[lane] };

      if (isnan (arguments[0]) || isnan (arguments[1]))
        out->numbers[lane] = NAN;
      else if (formula->kind == ORR_FORMULA_DRAW)
        out->numbers[lane] = draw (self, formula, orr_swath_get_cell (self, lane), arguments);
      else
        out->numbers[lane] = formula->function->call (arguments);
    }
  return lanes;
}

static G_GNUC_NO_INLINE void
send_lanes (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes)
{
  double value[ORR_MAX_CELL_WIDTH];

  ORR_FOR_EACH_LANE (lane, lanes)
    {
      for (guint i = 0; i < self->book->width; i++)
        value[i] = orr_swath_evaluate_part (self, formula->operands[0], i, lanes)[lane];
      self->send (self->data, formula->operands[1], orr_swath_get_cell (self, lane), value);
    }
}

/* Its lanes start as 0, which is its value. */
COMPUTE (send)
{
  for (guint i = 0; i < self->book->width; i++)
    orr_swath_evaluate_part (self, formula->operands[0], i, lanes);
  if (self->send)
    send_lanes (self, formula, lanes);
  return lanes;
}

static OrrTruths
decide (OrrLaneSet yes)
{
  return (OrrTruths){ yes, ~yes };
}

COMPUTE (is_equal)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes), *b = get_operand (self, formula, 1, lanes);

  out->truths = decide (self->kernels->equal (self->range, a->numbers, b->numbers));
  return a->known & b->known;
}

COMPUTE (is_less)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes), *b = get_operand (self, formula, 1, lanes);

  out->truths = self->kernels->less (self->range, a->numbers, b->numbers);
  return a->known & b->known;
}

COMPUTE (has_tag)
{
  out->truths = decide (orr_swath_find_tag (
      self, formula->operands[0], get_offset (self, formula->operands[1]), (guint8) formula->operands[2]));
  return ALL_LANES;
}

COMPUTE (is_within)
{
  out->truths = decide (self->kernels->within (get_operand (self, formula, 0, lanes)->bytes,
                                               (guint8) formula->operands[1], (guint8) formula->operands[2]));
  return ALL_LANES;
}

COMPUTE (is_not)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes);

  out->truths = (OrrTruths){ a->truths.no, a->truths.yes };
  return a->known;
}

/* The right side is not asked about lanes that the left has decided. */
COMPUTE (are_both)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes);
  const OrrRegister *b = lanes & ~a->truths.no ? get_operand (self, formula, 1, lanes & ~a->truths.no) : NULL;

  out->truths = b ? (OrrTruths){ a->truths.yes & b->truths.yes, a->truths.no | b->truths.no } : a->truths;
  return a->known & (a->truths.no | (b ? b->known : 0));
}

COMPUTE (is_either)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes);
  const OrrRegister *b =
      lanes & ~a->truths.yes ? get_operand (self, formula, 1, lanes & ~a->truths.yes) : NULL;

  out->truths = b ? (OrrTruths){ a->truths.yes | b->truths.yes, a->truths.no & b->truths.no } : a->truths;
  return a->known & (a->truths.yes | (b ? b->known : 0));
}

COMPUTE (is_just_one)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes), *b = get_operand (self, formula, 1, lanes);

  out->truths = (OrrTruths){ (a->truths.yes & b->truths.no) | (a->truths.no & b->truths.yes),
                             (a->truths.yes & b->truths.yes) | (a->truths.no & b->truths.no) };
  return a->known & b->known;
}

COMPUTE (are_alike)
{
  const OrrRegister *a = get_operand (self, formula, 0, lanes), *b = get_operand (self, formula, 1, lanes);

  out->truths = decide (~(a->truths.yes ^ b->truths.yes) & ~(a->truths.no ^ b->truths.no));
  return a->known & b->known;
}

/* clang-format off */
static const OrrComputeFunc functions[] = {
  [ORR_FORMULA_READ] = read_port, [ORR_FORMULA_VARIABLE] = read_variable, [ORR_FORMULA_INPUT] = read_input,
  [ORR_FORMULA_POSITION] = read_position, [ORR_FORMULA_TIME] = read_time,
  [ORR_FORMULA_ADD] = combine, [ORR_FORMULA_SUBTRACT] = combine, [ORR_FORMULA_MULTIPLY] = combine,
  [ORR_FORMULA_DIVIDE] = combine, [ORR_FORMULA_MIN] = combine, [ORR_FORMULA_MAX] = combine,
  [ORR_FORMULA_CHOOSE] = choose, [ORR_FORMULA_COUNT] = count, [ORR_FORMULA_CALL] = call, [ORR_FORMULA_DRAW] = call,
  [ORR_FORMULA_SEND] = send, [ORR_FORMULA_TALLY] = tally, [ORR_FORMULA_WIDEN] = widen,
  [ORR_FORMULA_EQUAL] = is_equal, [ORR_FORMULA_LESS] = is_less, [ORR_FORMULA_NOT] = is_not,
  [ORR_FORMULA_AND] = are_both, [ORR_FORMULA_OR] = is_either, [ORR_FORMULA_XOR] = is_just_one,
  [ORR_FORMULA_EQV] = are_alike, [ORR_FORMULA_HAS_TAG] = has_tag, [ORR_FORMULA_WITHIN] = is_within,
};
/* clang-format on */

static const OrrSwathKernels *
choose_kernels (void)
{
#ifdef __x86_64__
  if (orr_cpu_get_level () >= ORR_CPU_AVX2)
    return &orr_swath_kernels_avx2;
#endif
  return &orr_swath_kernels_portable;
}

/* A constant is known for every swath that there will be. */
static OrrRegister
make_register (const OrrFormula *formula, double *lanes)
{
  if (formula->kind == ORR_FORMULA_TRUTH)
    return (OrrRegister){ G_MAXUINT64, ALL_LANES,
                          .truths = { formula->number == 1 ? ALL_LANES : 0,
                                      formula->number == 0 ? ALL_LANES : 0 } };
  if (formula->kind != ORR_FORMULA_CONSTANT)
    return (OrrRegister){ .numbers = lanes, .compute = functions[formula->kind], .formula = *formula };
  fill (lanes, formula->number);
  return (OrrRegister){ G_MAXUINT64, ALL_LANES, .numbers = lanes };
}

void
orr_swath_init (OrrSwath *self, const OrrRulebook *book)
{
  guint n_formulas = book->formulas->len;

  *self = (OrrSwath){
    .port = ORR_NONE,
    .book = book,
    .kernels = choose_kernels (),
    .formulas = orr_rulebook_get_formula (book, 0),
    .registers = g_new (OrrRegister, n_formulas),
    .memory = g_aligned_alloc0 (n_formulas, ORR_SWATH_LANES * sizeof (double), CACHE_LINE),
  };
  for (gsize i = 0; i < n_formulas; i++)
    self->registers[i] = make_register (&self->formulas[i], self->memory + i * ORR_SWATH_LANES);
}

void
orr_swath_clear (OrrSwath *self)
{
  g_free (self->registers);
  g_aligned_free (self->memory);
}

void
orr_swath_move (OrrSwath *self, gsize place, OrrLaneSet cells, guint32 first_cell, OrrLaneSet wanted)
{
  self->place = place;
  self->cells = cells;
  self->first_cell = first_cell;
  self->range.from = (guint) __builtin_ctzll (wanted) / ORR_SWATH_GRAIN * ORR_SWATH_GRAIN;
  self->range.to = ORR_SWATH_LANES - (guint) __builtin_clzll (wanted) / ORR_SWATH_GRAIN * ORR_SWATH_GRAIN;
  self->stamp++;
}
