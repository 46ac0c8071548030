#include "cells/orr-formulas.h"

#include "base/orr-array.h"

/* Formulas are evaluated by recursion, and each thread has half a kilobyte for each. */
#define MAX_DEPTH 4000
#define MAX_FORMULAS 400000

static const OrrFormula *
get (const OrrFormulas *self, guint32 formula)
{
  return orr_rulebook_get_formula (self->book, formula);
}

static guint32
get_part (const OrrFormulas *self, guint32 value, guint part)
{
  return orr_rulebook_get_part (self->book, value, part);
}

static gboolean
is_tuple (const OrrFormulas *self, guint32 value)
{
  return get (self, value)->kind == ORR_FORMULA_TUPLE;
}

static guint32
find_deepest (const OrrFormulas *self, const guint32 *formulas, guint count)
{
  guint32 depth = 0;

  for (guint i = 0; i < count; i++)
    depth = MAX (depth, g_array_index (self->depths, guint32, formulas[i]));
  return depth;
}

static guint32
add (OrrFormulas *self, OrrFormula formula, guint32 depth)
{
  guint64 key = orr_hash_bytes (&formula, sizeof formula, 0);
  guint32 place = orr_id_map_lookup (&self->known, key);

  if (place != ORR_NONE)
    return place;
  if (depth > MAX_DEPTH || self->depths->len == MAX_FORMULAS)
    {
      self->is_beyond = TRUE;
      return ORR_FORMULA_NAN;
    }
  orr_id_map_insert (&self->known, key, self->depths->len);
  g_array_append_val (self->book->formulas, formula);
  g_array_append_val (self->depths, depth);
  return self->depths->len - 1;
}

/* The first @n_formulas of its operands are formulas. */
static guint32
make (OrrFormulas *self, OrrFormula formula, guint n_formulas)
{
  return add (self, formula, find_deepest (self, formula.operands, n_formulas) + 1);
}

static guint32
make_tuple (OrrFormulas *self, const guint32 *parts)
{
  OrrFormula tuple = { ORR_FORMULA_TUPLE, { self->book->parts->len } };

  if (self->book->width == 1 || self->is_beyond)
    return parts[ORR_CELL_NUMBER];
  g_array_append_vals (self->book->parts, parts, self->book->width);
  return add (self, tuple, find_deepest (self, parts, self->book->width));
}

void
orr_formulas_init (OrrFormulas *self, OrrRulebook *book)
{
  *self = (OrrFormulas){ book, .depths = orr_array_new (sizeof (guint32), NULL), .sent = ORR_NONE,
                         .widest = book->width };
  orr_id_map_init (&self->known);
  orr_formulas_constant (self, 0);
  orr_formulas_constant (self, NAN);
}

void
orr_formulas_clear (OrrFormulas *self)
{
  orr_id_map_clear (&self->known);
  g_array_unref (self->depths);
}

guint32
orr_formulas_constant (OrrFormulas *self, double number)
{
  return make (self, (OrrFormula){ ORR_FORMULA_CONSTANT, .number = number }, 0);
}

guint32
orr_formulas_truth (OrrFormulas *self, double truth)
{
  return make (self, (OrrFormula){ ORR_FORMULA_TRUTH, .number = truth }, 0);
}

guint32
orr_formulas_time (OrrFormulas *self)
{
  return make (self, (OrrFormula){ ORR_FORMULA_TIME }, 0);
}

/* @options[@index], or @otherwise. For a constant index, only the one option is left. */
static guint32
pick (OrrFormulas *self, guint32 index, const guint32 *options, guint count, guint32 otherwise)
{
  for (guint i = 0; i < count; i++)
    otherwise = orr_formulas_choose (self, orr_formulas_equal (self, index, orr_formulas_constant (self, i)),
                                     options[i], otherwise);
  return otherwise;
}

guint32
orr_formulas_position (OrrFormulas *self, guint32 dimension)
{
  guint n_dims = self->book->plan->grid.n_dims;
  guint32 coords[ORR_MAX_DIMS];

  for (guint32 d = 0; d < n_dims; d++)
    coords[d] = make (self, (OrrFormula){ ORR_FORMULA_POSITION, { d } }, 0);
  return pick (self, dimension, coords, n_dims, ORR_FORMULA_NAN);
}

guint32
orr_formulas_read (OrrFormulas *self, guint slot, guint32 neighbor)
{
  OrrFormulaKind kind = slot < self->book->plan->n_ports ? ORR_FORMULA_READ : ORR_FORMULA_VARIABLE;
  guint32 parts[ORR_MAX_CELL_WIDTH] = { 0 };

  for (guint32 i = 0; i < self->book->width; i++)
    parts[i] = make (self, (OrrFormula){ kind, { slot * self->book->width + i, neighbor } }, 0);
  return make_tuple (self, parts);
}

guint32
orr_formulas_input (OrrFormulas *self, guint32 port)
{
  guint32 parts[ORR_MAX_CELL_WIDTH] = { 0 };

  for (guint32 i = 0; i < self->book->width; i++)
    parts[i] = make (self, (OrrFormula){ ORR_FORMULA_INPUT, { port, i } }, 0);
  return make_tuple (self, parts);
}

guint32
orr_formulas_tuple (OrrFormulas *self, const guint32 *items, guint count)
{
  guint32 parts[ORR_MAX_CELL_WIDTH] = { ORR_FORMULA_NAN, orr_formulas_constant (self, count) };

  for (guint i = 0; i < ORR_MAX_TUPLE; i++)
    parts[ORR_CELL_ITEMS + i] = i < count ? orr_formulas_as_number (self, items[i]) : ORR_FORMULA_NAN;
  self->widest = MAX (self->widest, ORR_CELL_ITEMS + count);
  return make_tuple (self, parts);
}

guint32
orr_formulas_item (OrrFormulas *self, guint32 tuple, guint32 index)
{
  guint32 items[ORR_MAX_TUPLE];
  guint count = is_tuple (self, tuple) ? self->book->width - ORR_CELL_ITEMS : 0;
  const OrrFormula *place = get (self, index);

  /* An input may be longer than any tuple of the space's own. */
  if (self->book->inputs->len > 0 && place->kind == ORR_FORMULA_CONSTANT && place->number >= 0 &&
      place->number < ORR_MAX_TUPLE)
    self->widest = MAX (self->widest, ORR_CELL_ITEMS + (guint) place->number + 1);
  for (guint i = 0; i < count; i++)
    items[i] = get_part (self, tuple, ORR_CELL_ITEMS + i);
  return pick (self, index, items, count, ORR_FORMULA_NAN);
}

guint32
orr_formulas_combine (OrrFormulas *self, OrrFormulaKind kind, guint32 a, guint32 b)
{
  a = orr_formulas_as_number (self, a);
  b = orr_formulas_as_number (self, b);
  return make (self, (OrrFormula){ kind, { a, b } }, 2);
}

static guint32
compare_numbers (OrrFormulas *self, guint32 a, guint32 b)
{
  if (get (self, a)->kind != ORR_FORMULA_CONSTANT)
    return make (self, (OrrFormula){ ORR_FORMULA_EQUAL, { a, b } }, 2);
  if (get (self, b)->kind != ORR_FORMULA_CONSTANT)
    return make (self, (OrrFormula){ ORR_FORMULA_EQUAL, { b, a } }, 2);
  return orr_formulas_truth (self, orr_cell_numbers_equal (get (self, a)->number, get (self, b)->number));
}

guint32
orr_formulas_equal (OrrFormulas *self, guint32 a, guint32 b)
{
  guint32 truth;

  a = orr_formulas_as_value (self, a);
  b = orr_formulas_as_value (self, b);
  truth = compare_numbers (self, get_part (self, a, 0), get_part (self, b, 0));
  for (guint i = 1; (is_tuple (self, a) || is_tuple (self, b)) && i < self->book->width; i++)
    truth = orr_formulas_connect (self, ORR_FORMULA_AND, truth,
                                  compare_numbers (self, get_part (self, a, i), get_part (self, b, i)));
  return truth;
}

guint32
orr_formulas_connect (OrrFormulas *self, OrrFormulaKind kind, guint32 a, guint32 b)
{
  return make (self, (OrrFormula){ kind, { a, b } }, 2);
}

guint32
orr_formulas_not (OrrFormulas *self, guint32 truth)
{
  return make (self, (OrrFormula){ ORR_FORMULA_NOT, { truth } }, 1);
}

static guint32
choose_number (OrrFormulas *self, guint32 truth, guint32 then, guint32 otherwise)
{
  return make (self, (OrrFormula){ ORR_FORMULA_CHOOSE, { truth, then, otherwise } }, 3);
}

guint32
orr_formulas_choose (OrrFormulas *self, guint32 truth, guint32 then, guint32 otherwise)
{
  guint32 parts[ORR_MAX_CELL_WIDTH] = { 0 };

  then = orr_formulas_as_value (self, then);
  otherwise = orr_formulas_as_value (self, otherwise);
  if (get (self, truth)->kind == ORR_FORMULA_TRUTH)
    return get (self, truth)->number == 1 ? then : otherwise;
  if (!is_tuple (self, then) && !is_tuple (self, otherwise))
    return choose_number (self, truth, then, otherwise);
  for (guint i = 0; i < self->book->width; i++)
    parts[i] = choose_number (self, truth, get_part (self, then, i), get_part (self, otherwise, i));
  return make_tuple (self, parts);
}

/* A tuple is counted as its first item, or else as a whole. */
static guint32
is_counted (OrrFormulas *self, guint32 seen, guint32 value)
{
  guint32 is_plain = orr_formulas_equal (self, get_part (self, seen, ORR_CELL_LENGTH), ORR_FORMULA_ZERO);
  guint32 first = choose_number (self, is_plain, get_part (self, seen, ORR_CELL_NUMBER),
                                 get_part (self, seen, ORR_CELL_ITEMS));
  guint32 truth = orr_formulas_equal (self, first, value);

  return is_tuple (self, value)
             ? orr_formulas_connect (self, ORR_FORMULA_OR, truth, orr_formulas_equal (self, seen, value))
             : truth;
}

guint32
orr_formulas_count (OrrFormulas *self, guint32 value, guint slot)
{
  guint32 count = ORR_FORMULA_ZERO;

  value = orr_formulas_as_value (self, value);
  if (self->book->width == 1)
    return make (self, (OrrFormula){ ORR_FORMULA_COUNT, { value, slot } }, 1);
  for (guint32 i = 0; i < self->book->plan->neighbors->len && !self->is_beyond; i++)
    count = orr_formulas_combine (self, ORR_FORMULA_ADD, count,
                                  is_counted (self, orr_formulas_read (self, slot, i), value));
  return count;
}

guint32
orr_formulas_call (OrrFormulas *self, const OrrRuleFunction *function, guint32 a, guint32 b)
{
  OrrFormula call = { function->draw ? ORR_FORMULA_DRAW : ORR_FORMULA_CALL, .function = function };

  call.operands[0] = orr_formulas_as_number (self, a);
  call.operands[1] = orr_formulas_as_number (self, b);
  call.operands[2] = function->draw ? self->book->n_draws++ : 0;
  return make (self, call, 2);
}

guint32
orr_formulas_send (OrrFormulas *self, guint32 port, guint32 value)
{
  OrrFormula send = { ORR_FORMULA_SEND, { orr_formulas_as_value (self, value), port, self->n_sends++ } };
  guint32 has_sent = compare_numbers (self, make (self, send, 1), ORR_FORMULA_ZERO);

  self->sent =
      self->sent == ORR_NONE ? has_sent : orr_formulas_connect (self, ORR_FORMULA_AND, self->sent, has_sent);
  return ORR_FORMULA_ZERO;
}

guint32
orr_formulas_after_sends (OrrFormulas *self, guint32 formula)
{
  guint32 sent = self->sent;

  self->sent = ORR_NONE;
  if (sent == ORR_NONE)
    return formula;
  return get (self, formula)->kind >= ORR_FORMULA_TRUTH
             ? orr_formulas_connect (self, ORR_FORMULA_AND, sent, formula)
             : orr_formulas_choose (self, sent, formula, ORR_FORMULA_NAN);
}

guint32
orr_formulas_as_value (OrrFormulas *self, guint32 formula)
{
  guint32 unless_true;

  if (get (self, formula)->kind < ORR_FORMULA_TRUTH)
    return formula;
  unless_true = choose_number (self, orr_formulas_not (self, formula), ORR_FORMULA_ZERO, ORR_FORMULA_NAN);
  return choose_number (self, formula, orr_formulas_constant (self, 1), unless_true);
}

guint32
orr_formulas_as_number (OrrFormulas *self, guint32 formula)
{
  return get_part (self, orr_formulas_as_value (self, formula), ORR_CELL_NUMBER);
}

guint32
orr_formulas_as_truth (OrrFormulas *self, guint32 formula)
{
  if (formula == ORR_FORMULA_NAN)
    return orr_formulas_truth (self, NAN);
  return get (self, formula)->kind >= ORR_FORMULA_TRUTH ? formula : ORR_NONE;
}
