#pragma once

#include "cells/orr-cell-plan.h"
#include "twin-space.h"

/* Random spaces for the twin, and the same as plans for the engine. */

typedef struct
{
  GRand *rand;
  Twin *twin;
  gboolean has_tuples, has_sends, has_inputs;
} Dice;

static inline guint
roll (const Dice *self, guint limit)
{
  return (guint) g_rand_int_range (self->rand, 0, (gint32) limit);
}

static inline int
roll_between (const Dice *self, int low, int high)
{
  return g_rand_int_range (self->rand, low, high + 1);
}

/* Few enough that they often meet, with some at the edges of tolerance and of range. */
static inline double
roll_number (const Dice *self)
{
  static const double rare[] = {
    NAN, -1, 0.5, 2.5, 0.1, -0.3, 1.000000005, 0.000000004, 0.00000003, DBL_MAX
  };

  return roll (self, 5) > 0 ? roll (self, 4) : rare[roll (self, G_N_ELEMENTS (rare))];
}

static inline Value
roll_value (const Dice *self)
{
  Value value = { self->has_tuples && roll (self, 3) > 0 ? 1 + roll (self, TWIN_ITEMS) : 0 };

  for (guint i = 0; i < MAX (value.length, 1); i++)
    value.items[i] = roll_number (self);
  return value;
}

static inline Term *
keep (const Dice *self, Term term)
{
  g_ptr_array_add (self->twin->terms, g_memdup2 (&term, sizeof term));
  return self->twin->terms->pdata[self->twin->terms->len - 1];
}

static inline Term *
keep_number (const Dice *self, double number)
{
  return keep (self, (Term){ NUMBER, .number = number });
}

static inline Term *
roll_position (const Dice *self)
{
  return keep (self, (Term){ POSITION, { keep_number (self, roll (self, self->twin->n_dims)) } });
}

static inline Term *
roll_leaf (const Dice *self)
{
  const Twin *twin = self->twin;
  guint what = roll (self, 16), slot = roll (self, twin->n_slots);
  Term term = { slot < twin->n_ports ? NEIGHBOR : VARIABLE, .index = slot, roll (self, twin->n_neighbors) };

  if (what < 5)
    return keep_number (self, roll_number (self));
  if (what == 5)
    return roll (self, 3) > 0 ? roll_position (self) : keep (self, (Term){ TIME });
  if (what == 6 && self->has_inputs)
    return keep (self, (Term){ INPUT, .index = roll (self, TWIN_INLETS + 1) });
  memcpy (term.offset, twin->neighbors[term.neighbor], sizeof term.offset);
  if (self->has_tuples && roll (self, 3) > 0)
    return keep (self, (Term){ ITEM, { keep (self, term) }, .index = roll (self, TWIN_ITEMS) });
  return keep (self, term);
}

static inline Term *roll_truth (const Dice *self, int depth);

static inline Term *
roll_term (const Dice *self, int depth)
{
  static const struct
  {
    Operator op;
    guint n_operands;
  } choices[] = { { ADD, 2 },       { ADD, 2 },   { SUBTRACT, 2 }, { MULTIPLY, 2 }, { DIVIDE, 2 },
                  { IF, 3 },        { IF, 3 },    { IFU, 4 },      { LEAST, 2 },    { MOST, 2 },
                  { ROUND, 1 },     { FLOOR, 1 }, { ABSOLUTE, 1 }, { COUNT, 1 },    { COUNT, 1 },
                  { REMAINDER, 2 }, { SEND, 1 } };
  guint choice = roll (self, G_N_ELEMENTS (choices) - !self->has_sends);
  Term term = { choices[choice].op };

  if (depth <= 0 || roll (self, 3) == 0)
    return roll_leaf (self);
  term.index = roll (self, term.op == COUNT ? self->twin->n_ports : 2);
  for (guint i = 0; i < choices[choice].n_operands; i++)
    term.operands[i] = i == 0 && (term.op == IF || term.op == IFU) ? roll_truth (self, depth - 1)
                                                                   : roll_term (self, depth - 1);
  /* Counting a whole tuple is no part of CD++. */
  if (term.op == COUNT && self->has_tuples)
    term.operands[0] = keep (self, (Term){ ABSOLUTE, { term.operands[0] } });
  return keep (self, term);
}

static inline Term *
roll_result (const Dice *self, int depth)
{
  Term tuple = { TUPLE };

  if (!self->has_tuples || roll (self, 3) == 0)
    return roll_term (self, depth);
  for (guint i = 0, count = 1 + roll (self, TWIN_ITEMS); i < count; i++)
    tuple.operands[i] = roll_term (self, depth - 1);
  return keep (self, tuple);
}

static inline Term *
roll_truth (const Dice *self, int depth)
{
  Term term = { depth > 0 ? roll (self, AT_LEAST + 1) : (guint) roll_between (self, EQUAL, AT_LEAST) };

  if (roll (self, 20) == 0)
    return keep (self, (Term){ TRUTH, .number = roll (self, 2) });
  if (roll (self, 8) == 0)
    term.op = (Operator) roll_between (self, EVEN, IS_UNDEFINED);
  for (guint i = 0; i < (term.op == NOT || term.op >= EVEN ? 1 : 2); i++)
    term.operands[i] = term.op <= NOT       ? roll_truth (self, depth - 1)
                       : term.op <= UNEQUAL ? roll_result (self, depth - 1)
                                            : roll_term (self, depth - 1);
  return keep (self, term);
}

static inline Term *
roll_delay (const Dice *self)
{
  static const double delays[] = { 0, 10, 10, 10, 20, 20, 30, 10.9 };
  Term term = { IF, { roll_truth (self, 1) } };

  for (guint i = 1; i < 3; i++)
    term.operands[i] = keep_number (self, delays[roll (self, G_N_ELEMENTS (delays))]);
  if (roll (self, 12) == 0)
    return roll_position (self);
  return roll (self, 4) == 0 ? keep (self, term) : keep (self, *term.operands[1]);
}

static inline Rule
roll_rule (const Dice *self, gboolean always_holds)
{
  const Twin *twin = self->twin;
  guint n_variables = twin->n_slots - twin->n_ports;
  Rule rule = { always_holds ? keep (self, (Term){ TRUTH, .number = 1 }) : roll_truth (self, 3) };

  rule.delay = roll_delay (self);
  for (guint count = n_variables > 0 ? roll (self, 4) : 0; rule.n_assignments < count; rule.n_assignments++)
    {
      rule.assignments[rule.n_assignments].slot = twin->n_ports + roll (self, n_variables);
      rule.assignments[rule.n_assignments].term = roll_result (self, 2);
    }
  if (self->has_sends && roll (self, 4) == 0)
    rule.results[rule.n_results++] =
        (Statement){ TWIN_NONE, keep (self, (Term){ SEND, { roll_result (self, 1) } }) };
  for (guint slot = 0; slot < twin->n_ports; slot++)
    if (twin->n_ports == 1 || roll (self, 4) > 0)
      rule.results[rule.n_results++] = (Statement){ slot, roll_result (self, 3) };
  return rule;
}

static inline void
roll_sections (const Dice *self)
{
  for (guint i = 0; i < TWIN_SECTIONS; i++)
    {
      Section *section = &self->twin->sections[i];
      gboolean falls_back = i > 0 && roll (self, 4) == 0;

      section->count = 1 + roll (self, G_N_ELEMENTS (section->rules));
      section->otherwise = falls_back ? roll (self, i) : TWIN_NONE;
      for (guint j = 0; j < section->count; j++)
        section->rules[j] = roll_rule (self, j + 1 == section->count && !falls_back && roll (self, 10) > 0);
    }
}

/* Neighbours may lie further off than the space is wide, and the cell need not be one of its own. */
static inline void
roll_shape (const Dice *self, guint n_cells)
{
  Twin *twin = self->twin;
  int side, reach = roll (self, 4) > 0 ? 1 : 5;

  twin->n_dims = 1 + roll (self, TWIN_DIMS);
  side = (int) ceil (pow (n_cells, 1.0 / twin->n_dims));
  twin->n_cells = 1;
  for (guint d = 0; d < twin->n_dims; d++)
    twin->n_cells *= (guint) (twin->dims[d] = roll_between (self, n_cells > 1000 ? side : 1, side * 3 / 2));
  twin->n_neighbors = roll (self, 8) > 0;
  for (guint n_tries = 1 + roll (self, TWIN_NEIGHBORS - 1); n_tries > 0; n_tries--)
    {
      int *offset = twin->neighbors[twin->n_neighbors];
      gboolean is_new = TRUE;

      for (guint d = 0; d < twin->n_dims; d++)
        offset[d] = roll_between (self, -reach, reach);
      for (guint i = 0; i < twin->n_neighbors; i++)
        is_new &= memcmp (twin->neighbors[i], offset, sizeof twin->neighbors[i]) != 0;
      twin->n_neighbors += is_new;
    }
}

static inline void
roll_zones_and_links (const Dice *self)
{
  Twin *twin = self->twin;
  guint32 favorite = roll (self, twin->n_cells);

  twin->n_zones = roll (self, G_N_ELEMENTS (twin->zones) + 1);
  for (Zone *zone = twin->zones; zone < twin->zones + twin->n_zones; zone++)
    {
      zone->section = roll (self, TWIN_SECTIONS);
      for (guint d = 0; d < twin->n_dims; d++)
        {
          zone->low[d] = roll_between (self, 0, twin->dims[d] / 2);
          zone->high[d] = roll_between (self, zone->low[d], twin->dims[d]);
        }
    }
  twin->n_links = roll (self, G_N_ELEMENTS (twin->links) + 1);
  for (Link *link = twin->links; link < twin->links + twin->n_links; link++)
    {
      link->is_input = self->has_inputs && roll (self, 2);
      link->cell = roll (self, 2) ? favorite : roll (self, twin->n_cells);
      link->section = link->is_input && roll (self, 3) > 0 ? roll (self, TWIN_SECTIONS) : TWIN_NONE;
      link->channel = link->is_input   ? roll (self, TWIN_INLETS)
                      : roll (self, 2) ? roll (self, twin->n_ports)
                                       : TWIN_SEND_CHANNEL + roll (self, 2);
    }
}

static inline OrrCellValue
value_to_engine (Value value)
{
  OrrCellValue result = { 1, { value.items[0] } };

  if (value.length > 0)
    result = (OrrCellValue){ ORR_CELL_ITEMS + value.length,
                             { NAN, value.length, value.items[0], value.items[1], value.items[2] } };
  return result;
}

/* Fills the cells of the twin, and the sheets of the plan. Some spaces are empty but for a few cells. */
static inline void
roll_cells (const Dice *self, OrrCellPlan *plan)
{
  Twin *twin = self->twin;
  guint rarity = roll (self, 3) > 0 ? 1 : 30;

  twin->cells = g_new0 (Cell, twin->n_cells);
  for (guint i = 0; i <= twin->n_slots - twin->n_ports; i++)
    g_ptr_array_add (plan->sheets, orr_sheet_new (&plan->grid, &(OrrCellValue){ 1 }));
  for (guint32 number = 0; number < twin->n_cells; number++)
    {
      Cell *cell = &twin->cells[number];

      *cell = (Cell){ .inputs = { plain (NAN), plain (NAN) }, TWIN_NEVER };
      for (guint slot = twin->n_ports - 1; slot < twin->n_slots; slot++)
        {
          Value value = roll (self, rarity) == 0 ? roll_value (self) : plain (0);
          OrrCellValue typed = value_to_engine (value);

          orr_sheet_set (plan->sheets->pdata[slot + 1 - twin->n_ports], number, &typed);
          plan->width = MAX (plan->width, typed.width);
          for (guint i = 0; twin->is_single && i < TWIN_ITEMS; i++)
            value.items[i] = value.items[i] == DBL_MAX ? DBL_MAX : (float) value.items[i];
          cell->slots[slot] = value;
        }
      for (guint slot = 0; slot < twin->n_ports; slot++)
        cell->computed[slot] = cell->slots[slot] = cell->slots[twin->n_ports - 1];
    }
}

static inline void
print_statements (const Twin *twin, const Statement *steps, guint count, GString *out)
{
  g_string_append (out, "{ ");
  for (const Statement *step = steps; step < steps + count; step++)
    {
      if (step->slot != TWIN_NONE)
        g_string_append_printf (out, step->slot > 0 ? "%cx%u := " : "%cout := ",
                                step->slot < twin->n_ports ? '~' : '$', step->slot);
      term_print (step->term, 0, twin->n_dims, out);
      g_string_append (out, "; ");
    }
  g_string_append (out, "} ");
}

static inline void
print_braced (const Twin *twin, const Term *term, GString *out)
{
  gboolean is_bare = term->op == NUMBER || term->op == TUPLE;

  term_print (term, 0, twin->n_dims, g_string_append (out, is_bare ? "" : "{ "));
  g_string_append (out, is_bare ? " " : " } ");
}

static inline char *
print_section (const Twin *twin, const Section *section)
{
  GString *out = g_string_new (NULL);

  for (const Rule *rule = section->rules; rule < section->rules + section->count; rule++)
    {
      g_string_append (out, "\nrule : ");
      if (rule->n_results == 1 && rule->results[0].slot == 0)
        print_braced (twin, rule->results[0].term, out);
      else
        print_statements (twin, rule->results, rule->n_results, out);
      if (rule->n_assignments > 0)
        print_statements (twin, rule->assignments, rule->n_assignments, out);
      print_braced (twin, rule->delay, out);
      print_braced (twin, rule->condition, out);
    }
  return g_string_free (out, FALSE);
}

static inline OrrCoords
coords_to_engine (const int *at)
{
  return (OrrCoords){ { at[0], at[1], at[2], at[3] } };
}

static inline char *
name_cell_port (const Link *link)
{
  if (link->is_input || link->channel >= TWIN_SEND_CHANNEL)
    return g_strdup_printf (link->is_input ? "in%u" : "s%u", link->channel % TWIN_SEND_CHANNEL);
  return g_strdup_printf (link->channel > 0 ? "x%u" : "out", link->channel);
}

static inline OrrCellPlan *
twin_to_plan (const Twin *twin)
{
  OrrCellPlan *plan = orr_cell_plan_new (
      &(OrrCellGrid){ twin->n_dims, { twin->dims[0], twin->dims[1], twin->dims[2], twin->dims[3] } });

  plan->wraps = twin->wraps;
  plan->is_inertial = twin->is_inertial;
  plan->is_single = twin->is_single;
  plan->default_delay = twin->input_delay * ORR_MILLISECOND;
  plan->n_ports = twin->n_ports;
  plan->local = 0;
  for (guint slot = 1; slot < twin->n_slots; slot++)
    g_ptr_array_add (plan->slots, g_strdup_printf ("x%u", slot));
  for (guint i = 0; i < twin->n_neighbors; i++)
    g_array_append_vals (plan->neighbors, (OrrCoords[]){ coords_to_engine (twin->neighbors[i]) }, 1);
  for (const Section *section = twin->sections; section < twin->sections + TWIN_SECTIONS; section++)
    g_array_append_vals (
        plan->rules,
        &(OrrCellText){ 0, g_strdup ("rules"), print_section (twin, section), section->otherwise }, 1);
  for (const Zone *zone = twin->zones; zone < twin->zones + twin->n_zones; zone++)
    g_array_append_vals (
        plan->zones,
        &(OrrCellZone){ { coords_to_engine (zone->low), coords_to_engine (zone->high) }, zone->section }, 1);
  for (const Link *link = twin->links; link < twin->links + twin->n_links; link++)
    g_array_append_vals (plan->links,
                         &(OrrCellLink){ 0, link->is_input, g_strdup ("port"), link->cell,
                                         name_cell_port (link), link->section },
                         1);
  return plan;
}

/* Makes the twin of @self, with about @n_cells, and returns its plan. */
static inline OrrCellPlan *
roll_space (Dice *self, guint n_cells)
{
  Twin *twin = self->twin = g_new0 (Twin, 1);
  OrrCellPlan *plan;

  twin->terms = g_ptr_array_new_with_free_func (g_free);
  twin->queue = g_array_new (FALSE, FALSE, sizeof (Letter));
  twin->sends = g_array_new (FALSE, FALSE, sizeof (Event));
  twin->events = g_array_new (FALSE, FALSE, sizeof (Event));
  twin->faulty = TWIN_NONE;
  twin->wraps = roll (self, 3) > 0;
  twin->is_inertial = roll (self, 3) == 0;
  twin->is_single = roll (self, 2) == 0;
  twin->input_delay = 10 * (gint64) roll (self, 3);
  twin->n_ports = roll (self, 2) ? 1 : 1 + roll (self, 3);
  twin->n_slots = twin->n_ports + (roll (self, 2) ? 0 : roll (self, 4));
  self->has_tuples = roll (self, 4) == 0;
  self->has_sends = roll (self, 3) == 0;
  self->has_inputs = roll (self, 2) == 0;
  roll_shape (self, n_cells);
  roll_sections (self);
  roll_zones_and_links (self);
  roll_cells (self, plan = twin_to_plan (twin));
  return plan;
}
