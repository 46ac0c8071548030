#include "model/orr-rows.h"

/* clang-format off */

#define RUNS .flags = ORR_PROPERTY_BEHAVIOR
#define RULE_TEXT ORR_KIND_TEXT, .flags = ORR_PROPERTY_BEHAVIOR | ORR_PROPERTY_CONTENT | ORR_PROPERTY_UNLISTED
#define KNOWN_AS(help) { "name", N_("Name"), help, ORR_KIND_TEXT, .flags = ORR_PROPERTY_ALWAYS_SAVED | ORR_PROPERTY_BEHAVIOR }

static const OrrProperty rules_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What zones and inputs call them")),
  { "otherwise", N_("Otherwise"), N_("The rules that are tried when none of these holds"), ORR_KIND_REFERENCE,
    .target = "cell-rules", .unset = N_("None"), RUNS },
  { "text", N_("Rules"), N_("In CD++’s language, as in rule : 1 100 { trueCount = 3 }"), RULE_TEXT },
};
const OrrType orr_cell_rules_type = {
  "cell-rules", N_("Cell rules"), N_("What a cell becomes, and after how long. The first rule that holds is taken."),
  TABLE (rules_rows),
};

static const OrrProperty macro_rows[] = {
  SOURCE_ROWS,
  KNOWN_AS (N_("What #macro(…) calls it")),
  { "text", N_("Text"), N_("Whole rules, or any part of one"), RULE_TEXT },
};
const OrrType orr_cell_macro_type = {
  "cell-macro", N_("Macro"), N_("Text that the rules of its space can paste in."), TABLE (macro_rows),
};

static const OrrProperty zone_rows[] = {
  SOURCE_ROWS,
  { "rules", N_("Rules"), N_("What its cells follow"), ORR_KIND_REFERENCE, .target = "cell-rules",
    .unset = N_("Not chosen"), RUNS },
  { "cells", N_("Cells"), N_("Boxes and single cells, as in (0,1)..(0,18) (5,5)"), ORR_KIND_TEXT, RUNS },
};
const OrrType orr_cell_zone_type = {
  "cell-zone", N_("Zone"), N_("Cells with rules of their own. Where zones overlap, the later wins."), TABLE (zone_rows),
};

static const OrrProperty variable_rows[] = {
  SOURCE_ROWS,
  KNOWN_AS (N_("What rules call it, after a $")),
  { "start-value", N_("Starts as"), N_("Its value in the cells that are given no other: a number, ? or a tuple"),
    ORR_KIND_TEXT, .unset = "0", RUNS },
};
const OrrType orr_cell_variable_type = {
  "cell-variable", N_("Cell variable"), N_("A value that each cell keeps to itself."), TABLE (variable_rows),
  CHILDREN ("cell-values"),
};

static const OrrProperty values_rows[] = {
  SOURCE_ROWS,
  { "at", N_("At"), N_("The first cell, such as (3,4)"), ORR_KIND_TEXT, RUNS },
  { "along", N_("Along"), N_("The coordinate that counts up from there, from 1; 0 is the last"), ORR_KIND_INTEGER,
    .max = 8, RUNS },
  { "values", N_("Values"), N_("With spaces between them; 5*1 is five ones"), ORR_KIND_TEXT, RUNS },
};
const OrrType orr_cell_values_type = {
  "cell-values", N_("Initial values"), N_("How a line of cells starts. Values beyond the border are ignored."),
  TABLE (values_rows),
};

static const OrrProperty link_rows[] = {
  SOURCE_ROWS,
  { "port", N_("Port"), N_("An input or an output of the space"), ORR_KIND_TEXT, .hint = ORR_HINT_PORT, RUNS },
  { "cell", N_("Cell"), N_("Its coordinates, such as (3,4)"), ORR_KIND_TEXT, RUNS },
  { "cell-port", N_("Cell’s port"), N_("What portValue() or send() calls it; out carries the cell’s value"),
    ORR_KIND_TEXT, .unset = N_("Same"), RUNS },
  { "rules", N_("Rules"), N_("What an input sets off; without them it becomes the cell’s value"), ORR_KIND_REFERENCE,
    .target = "cell-rules", .unset = N_("None"), RUNS },
};
const OrrType orr_cell_link_type = {
  "cell-link", N_("Cell link"), N_("Joins a port of the space to a port of one cell."), TABLE (link_rows),
};

/* clang-format on */
