#pragma once

#include "base/orr-hash.h"
#include "cells/orr-rule-functions.h"
#include "cells/orr-rulebook.h"

/* Rules compile to one graph of formulas, in which equal ones are shared, even between rules. Tuples are
 * taken apart on the way, so that a formula is only ever a number or a truth.
 *
 * A plane is one part of one slot, for all cells: slot * width + part. */

/* The comments name the operands. Those in brackets are not formulas. */
typedef enum
{
  ORR_FORMULA_CONSTANT,
  ORR_FORMULA_READ,     /* (plane), (neighbour or ORR_NONE) */
  ORR_FORMULA_VARIABLE, /* (plane) */
  ORR_FORMULA_INPUT,    /* (the cell's port, or ORR_NONE for the one that has fired), (part) */
  ORR_FORMULA_POSITION, /* (dimension) */
  ORR_FORMULA_TIME,
  ORR_FORMULA_ADD,
  ORR_FORMULA_SUBTRACT,
  ORR_FORMULA_MULTIPLY,
  ORR_FORMULA_DIVIDE,
  ORR_FORMULA_MIN,
  ORR_FORMULA_MAX,
  ORR_FORMULA_CHOOSE, /* truth, then, else */
  ORR_FORMULA_COUNT,  /* value, (plane) */
  ORR_FORMULA_CALL,   /* two arguments, which are 0 if the function has fewer */
  ORR_FORMULA_DRAW,   /* the same, and (which draw of the rules it is) */
  ORR_FORMULA_SEND,   /* value, (port), (which send it is) */
  ORR_FORMULA_TALLY,  /* (port), (), (tag): a count in a byte for each lane */
  ORR_FORMULA_WIDEN,  /* tally */
  ORR_FORMULA_TUPLE,  /* (where its parts start); never evaluated itself */

  /* The rest are truths. */
  ORR_FORMULA_TRUTH, /* a constant: 1, 0 or NaN */
  ORR_FORMULA_EQUAL,
  ORR_FORMULA_LESS,
  ORR_FORMULA_NOT,
  ORR_FORMULA_AND,
  ORR_FORMULA_OR,
  ORR_FORMULA_XOR,
  ORR_FORMULA_EQV,
  ORR_FORMULA_HAS_TAG, /* (port), (neighbour or ORR_NONE), (tag) */
  ORR_FORMULA_WITHIN,  /* tally, (lowest), (how many counts from there) */
} OrrFormulaKind;

typedef struct
{
  OrrFormulaKind kind;
  guint32 operands[3];
  double number;
  const OrrRuleFunction *function;
} OrrFormula;

/* The first formulas of every book. */
enum
{
  ORR_FORMULA_ZERO,
  ORR_FORMULA_NAN
};

/* A slot that a rule sets; with ORR_NONE, a value that is worked out only for what it sends. */
typedef struct
{
  guint32 slot;
  guint32 value;
  guint8 tag; /* of that, or 0 */
} OrrCellEffect;

#define ORR_MAX_CELL_TAGS 63

/* Most rules ask whether a port has some constant. So beside its number a cell keeps a byte, its tag, that
 * says which of those constants it equals, or 0; and those questions are asked of bytes, eight in place of
 * each number. */
typedef struct
{
  guint count; /* with 0, the port has no tags */
  double constants[ORR_MAX_CELL_TAGS + 1];
  guint8 of_whole[256];
} OrrCellTags;

typedef struct
{
  guint32 condition, delay;
  guint32 first_effect, n_effects;
  OrrRulePlace place;
  char *text;
  char *flaw; /* why a cell for which the condition holds stops the run, or NULL */
} OrrCellRule;

/* One of the plan's texts of rules. */
typedef struct
{
  guint32 first, count;
  guint32 otherwise;
  gboolean draws;
} OrrCellChapter;

struct _OrrRulebook
{
  const OrrCellPlan *plan;
  guint width;
  GArray *formulas; /* OrrFormula */
  GArray *parts;    /* guint32: @width formulas for each tuple */
  GArray *effects;  /* OrrCellEffect */
  GArray *rules;    /* OrrCellRule */
  GArray *chapters; /* OrrCellChapter */
  GPtrArray *sends;
  GPtrArray *inputs; /* the names of the cells' input ports */
  OrrIdMap inlets;   /* a cell and one of those, to the first link that leads there */
  guint32 n_draws;
  OrrCellTags *tags; /* for each port */
};

/* The last step of compiling: has the formulas that can do so use tags. */
void orr_rulebook_add_tags (OrrRulebook *self);
guint8 orr_cell_tags_search (const OrrCellTags *self, double number);

static inline guint8
orr_cell_tags_find (const OrrCellTags *self, double number)
{
  return number >= 0 && number < G_N_ELEMENTS (self->of_whole) && (int) number == number
             ? self->of_whole[(int) number]
             : orr_cell_tags_search (self, number);
}

/* The place of @name among @names, to which it is added if it is new. */
guint32 orr_rulebook_intern (GPtrArray *names, OrrSpan name);
/* The place among the book's inputs of the port that @link leads to. */
guint32 orr_rulebook_get_link_port (const OrrRulebook *self, guint32 link);

static inline const OrrFormula *
orr_rulebook_get_formula (const OrrRulebook *self, guint32 formula)
{
  return &g_array_index (self->formulas, OrrFormula, formula);
}

static inline guint32
orr_rulebook_get_part (const OrrRulebook *self, guint32 value, guint part)
{
  const OrrFormula *formula = orr_rulebook_get_formula (self, value);

  if (formula->kind == ORR_FORMULA_TUPLE)
    return g_array_index (self->parts, guint32, formula->operands[0] + part);
  return part == ORR_CELL_NUMBER ? value : part == ORR_CELL_LENGTH ? ORR_FORMULA_ZERO : ORR_FORMULA_NAN;
}

static inline const OrrCellRule *
orr_rulebook_get_rule (const OrrRulebook *self, guint32 rule)
{
  return &g_array_index (self->rules, OrrCellRule, rule);
}

static inline const OrrCellEffect *
orr_rulebook_get_effects (const OrrRulebook *self, const OrrCellRule *rule)
{
  return rule->n_effects > 0 ? &g_array_index (self->effects, OrrCellEffect, rule->first_effect) : NULL;
}

static inline const OrrCellChapter *
orr_rulebook_get_chapter (const OrrRulebook *self, guint32 chapter)
{
  return &g_array_index (self->chapters, OrrCellChapter, chapter);
}

static inline const OrrCellLink *
orr_rulebook_get_link (const OrrRulebook *self, guint32 link)
{
  return &g_array_index (self->plan->links, OrrCellLink, link);
}

/* ORR_NONE if no link leads there. */
static inline guint32
orr_rulebook_find_inlet (const OrrRulebook *self, guint32 cell, guint32 port)
{
  return orr_id_map_lookup (&self->inlets, orr_hash_mix (cell, port));
}
