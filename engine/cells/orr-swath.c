#include "cells/orr-swath.h"

#include "base/orr-cpu.h"

#define ALL_LANES (~(OrrLaneSet) 0)
#define CACHE_LINE 64

static double *
get_lanes (const OrrSwath *self, guint32 formula)
{
  return self->memory + (gsize) formula * ORR_SWATH_LANES;
}

static void
fill (double *lanes, double number)
{
  for (guint i = 0; i < ORR_SWATH_LANES; i++)
    lanes[i] = number;
}

static const OrrSwathKernels *
choose_kernels (void)
{
#ifdef __x86_64__
  if (orr_cpu_get_level () >= ORR_CPU_AVX2)
    return &orr_swath_kernels_avx2;
#endif
  return &orr_swath_kernels_portable;
}

void
orr_swath_init (OrrSwath *self, const OrrRulebook *book)
{
  guint count = book->formulas->len;

  *self = (OrrSwath){
    .port = ORR_NONE,
    .book = book,
    .kernels = choose_kernels (),
    .formulas = orr_rulebook_get_formula (book, 0),
    .registers = g_new0 (OrrRegister, count),
    .memory = g_aligned_alloc0 (count, ORR_SWATH_LANES * sizeof (double), CACHE_LINE),
  };
  for (guint32 i = 0; i < count; i++)
    {
      double number = self->formulas[i].number;

      if (self->formulas[i].kind == ORR_FORMULA_CONSTANT)
        {
          fill (get_lanes (self, i), number);
          self->registers[i] = (OrrRegister){ G_MAXUINT64, ALL_LANES, .numbers = get_lanes (self, i) };
        }
      else if (self->formulas[i].kind == ORR_FORMULA_TRUTH)
        self->registers[i] =
            (OrrRegister){ G_MAXUINT64, ALL_LANES,
                           .truths = { number == 1 ? ALL_LANES : 0, number == 0 ? ALL_LANES : 0 } };
    }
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

/* Each function from here to orr_swath_compute() fills in @out, and returns the lanes that it is right for.
 */

static OrrLaneSet
locate (const OrrSwath *self, guint dim, double *out)
{
  const OrrCellGrid *grid = &self->book->plan->grid;
  guint32 stride = orr_cell_grid_get_stride (grid, dim);
  guint32 n_passed = self->first_cell % stride, coordinate = self->first_cell / stride % grid->dims[dim];

  ORR_FOR_EACH_LANE (lane, self->cells)
    {
      out[lane] = coordinate;
      if (++n_passed == stride)
        {
          n_passed = 0;
          coordinate = coordinate + 1 < grid->dims[dim] ? coordinate + 1 : 0;
        }
    }
  return ALL_LANES;
}

static OrrLaneSet
read_input (const OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, double *out)
{
  guint32 port = formula->operands[0] != ORR_NONE ? formula->operands[0] : self->port,
          part = formula->operands[1];

  ORR_FOR_EACH_LANE (lane, lanes)
    {
      guint32 link = orr_rulebook_find_inlet (self->book, orr_swath_get_cell (self, lane), port);

      out[lane] = link != ORR_NONE          ? self->inputs[(gsize) link * self->book->width + part]
                  : part == ORR_CELL_LENGTH ? 0
                                            : NAN;
    }
  return lanes;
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

static G_GNUC_NO_INLINE OrrLaneSet
call (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, double *out)
{
  const double *a = orr_swath_evaluate (self, formula->operands[0], lanes)->numbers;
  const double *b = orr_swath_evaluate (self, formula->operands[1], lanes)->numbers;

  ORR_FOR_EACH_LANE (lane, lanes)
    {
      double arguments[] = { a[lane], b[lane] };

      if (isnan (arguments[0]) || isnan (arguments[1]))
        out[lane] = NAN;
      else if (formula->kind == ORR_FORMULA_DRAW)
        out[lane] = draw (self, formula, orr_swath_get_cell (self, lane), arguments);
      else
        out[lane] = formula->function->call (arguments);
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

static OrrLaneSet
send (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, double *out)
{
  for (guint i = 0; i < self->book->width; i++)
    orr_swath_evaluate_part (self, formula->operands[0], i, lanes);
  if (self->send)
    send_lanes (self, formula, lanes);
  fill (out, 0);
  return lanes;
}

/* A side that no lane takes is not worked out. */
static OrrLaneSet
choose (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, double *out)
{
  OrrLaneSet taken = orr_swath_evaluate (self, formula->operands[0], lanes)->truths.yes & lanes;
  /* The sides may share formulas, so the first is put by before the second is asked for other lanes. */
  if (taken != lanes)
    memcpy (out + self->range.from,
            orr_swath_evaluate (self, formula->operands[2], lanes & ~taken)->numbers + self->range.from,
            (self->range.to - self->range.from) * sizeof (double));
  if (taken)
    self->kernels->choose (self->range, taken,
                           orr_swath_evaluate (self, formula->operands[1], taken)->numbers, out, out);
  return lanes;
}

static OrrLaneSet
compute_number (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, double *out)
{
  const OrrRegister *a, *b;

  switch (formula->kind)
    {
    case ORR_FORMULA_VARIABLE:
      /* It is copied, since a rule may set the variable and still need what it was. */
      memcpy (out, self->planes[formula->operands[0]] + self->place, ORR_SWATH_LANES * sizeof (double));
      return ALL_LANES;
    case ORR_FORMULA_INPUT:
      return read_input (self, formula, lanes, out);
    case ORR_FORMULA_POSITION:
      return locate (self, formula->operands[0], out);
    case ORR_FORMULA_TIME:
      fill (out, (double) self->turn.time / ORR_MILLISECOND);
      return ALL_LANES;
    case ORR_FORMULA_CHOOSE:
      return choose (self, formula, lanes, out);
    case ORR_FORMULA_CALL:
    case ORR_FORMULA_DRAW:
      return call (self, formula, lanes, out);
    case ORR_FORMULA_SEND:
      return send (self, formula, lanes, out);
    case ORR_FORMULA_COUNT:
      a = orr_swath_evaluate (self, formula->operands[0], lanes);
      self->kernels->count (self->range, self->planes[formula->operands[1]] + self->place, self->offsets,
                            self->book->plan->neighbors->len, a->numbers,
                            orr_formula_is_finite_constant (&self->formulas[formula->operands[0]]), out);
      return a->known;
    default:
      a = orr_swath_evaluate (self, formula->operands[0], lanes);
      b = orr_swath_evaluate (self, formula->operands[1], lanes);
      self->kernels->combine (self->range, formula->kind, a->numbers, b->numbers, out);
      return a->known & b->known;
    }
}

/* The right side is not asked about lanes that the left has decided. */
static OrrLaneSet
connect (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, OrrTruths *out)
{
  const OrrRegister *a = orr_swath_evaluate (self, formula->operands[0], lanes), *b;
  gboolean is_and = formula->kind == ORR_FORMULA_AND;
  OrrLaneSet decided = is_and ? a->truths.no : a->truths.yes;

  *out = a->truths;
  if (!(lanes & ~decided))
    return a->known & decided;
  b = orr_swath_evaluate (self, formula->operands[1], lanes & ~decided);
  *out = is_and ? (OrrTruths){ out->yes & b->truths.yes, out->no | b->truths.no }
                : (OrrTruths){ out->yes | b->truths.yes, out->no & b->truths.no };
  return a->known & (decided | b->known);
}

static OrrTruths
negate (OrrTruths truths)
{
  return (OrrTruths){ truths.no, truths.yes };
}

static OrrTruths
decide (OrrLaneSet yes)
{
  return (OrrTruths){ yes, ~yes };
}

static OrrLaneSet
compute_truth (OrrSwath *self, const OrrFormula *formula, OrrLaneSet lanes, OrrTruths *out)
{
  const OrrRegister *a, *b;

  if (formula->kind == ORR_FORMULA_AND || formula->kind == ORR_FORMULA_OR)
    return connect (self, formula, lanes, out);
  a = orr_swath_evaluate (self, formula->operands[0], lanes);
  b = orr_swath_evaluate (self, formula->operands[1], lanes);
  if (formula->kind == ORR_FORMULA_EQUAL)
    *out = decide (
        self->kernels->equal (self->range, a->numbers, b->numbers,
                              orr_formula_is_finite_constant (&self->formulas[formula->operands[1]])));
  else if (formula->kind == ORR_FORMULA_LESS)
    *out = self->kernels->less (self->range, a->numbers, b->numbers);
  else if (formula->kind == ORR_FORMULA_NOT)
    *out = negate (a->truths);
  else if (formula->kind == ORR_FORMULA_XOR)
    *out = (OrrTruths){ (a->truths.yes & b->truths.no) | (a->truths.no & b->truths.yes),
                        (a->truths.yes & b->truths.yes) | (a->truths.no & b->truths.no) };
  else
    *out = decide (~(a->truths.yes ^ b->truths.yes) & ~(a->truths.no ^ b->truths.no));
  return a->known & b->known;
}

void
orr_swath_compute (OrrSwath *self, guint32 formula, OrrLaneSet lanes)
{
  const OrrFormula *what = &self->formulas[formula];
  OrrRegister *result = &self->registers[formula];

  if (what->kind == ORR_FORMULA_READ)
    {
      result->numbers = self->planes[what->operands[0]] + self->place +
                        (what->operands[1] != ORR_NONE ? self->offsets[what->operands[1]] : 0);
      result->known = ALL_LANES;
    }
  else if (what->kind >= ORR_FORMULA_TRUTH)
    result->known = compute_truth (self, what, lanes, &result->truths);
  else
    {
      result->numbers = get_lanes (self, formula);
      result->known = compute_number (self, what, lanes, get_lanes (self, formula));
    }
  result->stamp = self->stamp;
}
