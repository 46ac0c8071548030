#pragma once

#include "cells/orr-rulebook-private.h"

/* Makes the formulas of a book. Each function returns the place of one, which may be a tuple or a truth where
 * a number is taken. */
typedef struct
{
  OrrRulebook *book;
  OrrIdMap known;
  GArray *depths; /* guint32 for each formula */
  guint32 n_sends;
  guint32 sent;       /* a truth that makes the sends which nothing waits for yet, or ORR_NONE */
  guint widest;       /* the width that the tuples so far need. Beyond the book's, compile again. */
  gboolean is_beyond; /* a formula was too deep or one too many, and is undefined */
} OrrFormulas;

void orr_formulas_init (OrrFormulas *self, OrrRulebook *book);
void orr_formulas_clear (OrrFormulas *self);

guint32 orr_formulas_constant (OrrFormulas *self, double number);
guint32 orr_formulas_truth (OrrFormulas *self, double truth);
guint32 orr_formulas_time (OrrFormulas *self);
guint32 orr_formulas_position (OrrFormulas *self, guint32 dimension);
/* A port of a @neighbor, or of the cell itself for ORR_NONE; or a variable. */
guint32 orr_formulas_read (OrrFormulas *self, guint slot, guint32 neighbor);
guint32 orr_formulas_input (OrrFormulas *self, guint32 port);

guint32 orr_formulas_tuple (OrrFormulas *self, const guint32 *items, guint count);
guint32 orr_formulas_item (OrrFormulas *self, guint32 tuple, guint32 index);

/* For the kinds from ORR_FORMULA_ADD to ORR_FORMULA_MAX, and ORR_FORMULA_LESS. */
guint32 orr_formulas_combine (OrrFormulas *self, OrrFormulaKind kind, guint32 a, guint32 b);
guint32 orr_formulas_equal (OrrFormulas *self, guint32 a, guint32 b);
/* These take truths. The first is for ORR_FORMULA_AND and the kinds after it. */
guint32 orr_formulas_connect (OrrFormulas *self, OrrFormulaKind kind, guint32 a, guint32 b);
guint32 orr_formulas_not (OrrFormulas *self, guint32 truth);
guint32 orr_formulas_choose (OrrFormulas *self, guint32 truth, guint32 then, guint32 otherwise);

guint32 orr_formulas_count (OrrFormulas *self, guint32 value, guint slot);
guint32 orr_formulas_call (OrrFormulas *self, const OrrRuleFunction *function, guint32 a, guint32 b);
/* CD++ works out both sides of "if", "and" and "or", which only a send shows. So a send is 0 where it stands,
 * and the whole expression is then put after those that it holds, in their order. */
guint32 orr_formulas_send (OrrFormulas *self, guint32 port, guint32 value);
guint32 orr_formulas_after_sends (OrrFormulas *self, guint32 formula);

/* A truth becomes 1, 0 or "?". */
guint32 orr_formulas_as_value (OrrFormulas *self, guint32 formula);
/* The same, and a tuple becomes "?". */
guint32 orr_formulas_as_number (OrrFormulas *self, guint32 formula);
/* ORR_NONE unless it is a truth or "?". */
guint32 orr_formulas_as_truth (OrrFormulas *self, guint32 formula);
