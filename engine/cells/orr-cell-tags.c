#include "cells/orr-rulebook-private.h"

#include "base/orr-array.h"

typedef struct
{
  OrrRulebook *book;
  OrrFormula *formulas;
} Tagger;

guint8
orr_cell_tags_search (const OrrCellTags *self, double number)
{
  for (guint tag = 1; tag <= self->count; tag++)
    if (orr_cell_numbers_equal (number, self->constants[tag]))
      return (guint8) tag;
  return 0;
}

/* The tag in @port of @value; 0 unless that is a constant that can have one to itself. */
static guint8
add_tag (const Tagger *self, guint32 port, guint32 value)
{
  OrrCellTags *tags = &self->book->tags[port];
  double number = self->formulas[value].number;

  if (self->formulas[value].kind != ORR_FORMULA_CONSTANT)
    return 0;
  for (guint tag = 1; tag <= tags->count; tag++)
    if (orr_cell_value_is_same (&number, &tags->constants[tag], 1))
      return (guint8) tag;
    else if (fabs (number - tags->constants[tag]) < 4 * ORR_CELL_TOLERANCE)
      return 0;
  if (tags->count == ORR_MAX_CELL_TAGS)
    return 0;
  tags->constants[++tags->count] = number;
  return (guint8) tags->count;
}

/* The count is in a byte already, so a comparison with a constant becomes a range of bytes. */
static void
compare_tally (const Tagger *self, OrrFormula *comparison)
{
  const OrrFormula *a = &self->formulas[comparison->operands[0]],
                   *b = &self->formulas[comparison->operands[1]];
  gboolean is_first = a->kind == ORR_FORMULA_WIDEN;
  const OrrFormula *count = is_first ? a : b, *constant = is_first ? b : a;
  guint32 low = 0, n_within = 0;

  if (count->kind != ORR_FORMULA_WIDEN || constant->kind != ORR_FORMULA_CONSTANT || isnan (constant->number))
    return;
  for (guint32 n = self->book->plan->neighbors->len + 1; n-- > 0;)
    if (comparison->kind == ORR_FORMULA_EQUAL ? orr_cell_numbers_equal (n, constant->number)
        : is_first                            ? n < constant->number
                                              : constant->number < n)
      {
        low = n;
        n_within++;
      }
  *comparison = (OrrFormula){ ORR_FORMULA_WITHIN, { count->operands[0], low, n_within } };
}

static void
rewrite (Tagger *self, guint32 index)
{
  OrrFormula *formula = &self->formulas[index];
  const OrrFormula *read;
  guint8 tag;

  if (formula->kind == ORR_FORMULA_COUNT && self->book->plan->neighbors->len < G_MAXUINT8 &&
      (tag = add_tag (self, formula->operands[1], formula->operands[0])))
    {
      OrrFormula tally = { ORR_FORMULA_TALLY, { formula->operands[1], 0, tag } };

      *formula = (OrrFormula){ ORR_FORMULA_WIDEN, { self->book->formulas->len } };
      self->formulas = (gpointer) g_array_append_val (self->book->formulas, tally)->data;
    }
  else if (formula->kind == ORR_FORMULA_EQUAL &&
           (read = &self->formulas[formula->operands[0]])->kind == ORR_FORMULA_READ &&
           (tag = add_tag (self, read->operands[0], formula->operands[1])))
    *formula = (OrrFormula){ ORR_FORMULA_HAS_TAG, { read->operands[0], read->operands[1], tag } };
  else if (formula->kind == ORR_FORMULA_EQUAL || formula->kind == ORR_FORMULA_LESS)
    compare_tally (self, formula);
}

void
orr_rulebook_add_tags (OrrRulebook *self)
{
  Tagger tagger = { self, (gpointer) self->formulas->data };

  self->tags = g_new0 (OrrCellTags, self->plan->n_ports);
  if (self->width > 1)
    return;
  for (guint32 i = 0; i < self->formulas->len; i++)
    rewrite (&tagger, i);
  for (guint i = 0; i < self->effects->len; i++)
    {
      OrrCellEffect *effect = &g_array_index (self->effects, OrrCellEffect, i);

      if (effect->slot < self->plan->n_ports && self->tags[effect->slot].count > 0 &&
          !self->plan->is_inertial)
        effect->tag = add_tag (&tagger, effect->slot, effect->value);
    }
  for (OrrCellTags *tags = self->tags; tags < self->tags + self->plan->n_ports; tags++)
    for (guint i = 0; i < G_N_ELEMENTS (tags->of_whole); i++)
      tags->of_whole[i] = orr_cell_tags_search (tags, i);
}
