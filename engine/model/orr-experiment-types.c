#include "model/orr-experiment-types.h"

#include "model/orr-rows.h"

/* clang-format off */

static const OrrProperty experiment_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What --experiment calls it")),
  { "replications", N_("Replications"), N_("How many runs each setting gets, each with another seed"), ORR_KIND_INTEGER,
    { 10 }, .min = 1, .max = 1e6, .step = 5 },
  { "until", N_("Length"), N_("How long each run lasts; 0 for the simulation’s own end"), ORR_KIND_REAL, .unit = "s",
    .max = 9e9, .step = 10 },
  { "warm-up", N_("Warm-up"), N_("How much of each run the statistics leave out; 0 for the simulation’s own"),
    ORR_KIND_REAL, .unit = "s", .max = 9e9, .step = 10 },
  { "common-seeds", N_("Common seeds"), N_("Common random numbers: every setting gets the same seeds"),
    ORR_KIND_BOOLEAN, { TRUE } },
};

const OrrType orr_experiment_type = {
  "experiment", N_("Experiment"), N_("Replications of a run, for each combination of the values that it varies."),
  TABLE (experiment_rows), CHILDREN ("vary"),
};

static const OrrProperty vary_rows[] = {
  SOURCE_ROWS,
  { "model", N_("Instance"), N_("The one instance in which it is varied"), ORR_KIND_REFERENCE, .target = "model",
    .unset = N_("None") },
  { "parameter", N_("Parameter"), N_("What is varied"), ORR_KIND_REFERENCE, .target = "parameter", .unset = N_("Not chosen") },
  { "values", N_("Values"), N_("A list such as 1, 2, 5; a range such as 1..10; or one with a step, such as 0.1..0.9:0.2"),
    ORR_KIND_TEXT },
};

const OrrType orr_vary_type = {
  "vary", N_("Varied parameter"), N_("The values that an experiment gives to a parameter."), TABLE (vary_rows),
};

/* clang-format on */
