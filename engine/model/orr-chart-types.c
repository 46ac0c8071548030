#include "model/orr-chart-types.h"

#include "model/orr-rows.h"

/* clang-format off */

const OrrChoice orr_charted_choices[] = {
  { "time", N_("Time series") }, { "histogram", N_("Histogram") }, { "breakdown", N_("Breakdown") }, { 0 },
};

static const OrrProperty chart_rows[] = {
  SOURCE_ROWS,
  { "title", N_("Title"), N_("What stands above it; when empty, what it shows"), ORR_KIND_TEXT, .unset = N_("Automatic") },
  { "kind", N_("Kind"), N_("Values over time, how they are spread, or the share of time that each takes"), ORR_KIND_CHOICE,
    .choices = orr_charted_choices },
};

const OrrType orr_chart_type = {
  "chart", N_("Chart"), N_("A chart on the Charts page."), TABLE (chart_rows), CHILDREN ("series"),
};

const OrrChoice orr_shows_choices[] = {
  { "variable", N_("A variable") }, { "input", N_("An input") }, { "output", N_("An output") }, { "state", N_("Its state") },
  { "field", N_("A logged field") }, { "cells", N_("Its cells") }, { 0 },
};

static const OrrChoice port_charts[] = {
  { "automatic", N_("Automatic") }, { "values", N_("Values") }, { "count", N_("Messages so far") }, { 0 },
};

static const OrrProperty series_rows[] = {
  SOURCE_ROWS,
  { "model", N_("Model"), N_("The model or the cell space that it is of"), ORR_KIND_REFERENCE, .target = "model" },
  { "copy", N_("Copy"), N_("The key of one replica of the model, or of the model within one instance; when empty, the first"),
    ORR_KIND_TEXT, .flags = ORR_PROPERTY_UNLISTED },
  { "shows", N_("Shows"), N_("What it takes from the model"), ORR_KIND_CHOICE, .choices = orr_shows_choices },
  { "part", N_("Part"), N_("The variable, joint or port that it follows through any renaming"), ORR_KIND_REFERENCE,
    .target = "variable", .flags = ORR_PROPERTY_UNLISTED },
  { "of", N_("Name"), N_("Of the variable, joint, port or field, or position or rotation; when empty, that of the part"),
    ORR_KIND_TEXT, .unset = N_("Automatic"), .when = "shows", .when_is = ~BIT (ORR_SHOWS_STATE) },
  { "cell", N_("Cell"), N_("One cell, as in (3,4); when empty, all are counted by value"), ORR_KIND_TEXT, .unset = N_("All"),
    .when = "shows", .when_is = BIT (ORR_SHOWS_CELLS) },
  { "element", N_("Element"), N_("Of a vector or a tuple, from 1; with 0, all of them, or the length of an array"),
    ORR_KIND_INTEGER, .max = 65536, .when = "shows", .when_is = ~BIT (ORR_SHOWS_STATE) },
  { "port-as", N_("Draws"), N_("The values on a port, or how many messages there were; automatically, the values if they differ"),
    ORR_KIND_CHOICE, .choices = port_charts, .when = "shows", .when_is = BIT (ORR_SHOWS_INPUT) | BIT (ORR_SHOWS_OUTPUT) },
  { "label", N_("Label"), N_("What the legend calls it"), ORR_KIND_TEXT, .unset = N_("Automatic") },
  { "unit", N_("Unit"), N_("In place of its own"), ORR_KIND_TEXT, .unset = N_("Automatic") },
};

const OrrType orr_chart_series_type = { "series", N_("Series"), N_("One thing that a chart shows."), TABLE (series_rows) };

/* clang-format on */
