#include "model/orr-rows.h"

/* clang-format off */

static const OrrChoice formalisms[] = {
  { "classic", N_("SELECT") }, { "parallel", N_("Parallel DEVS") }, { 0 },
};

static const OrrChoice confluences[] = { { "internal", N_("The delay") }, { "external", N_("The input") }, { 0 } };

static const OrrProperty simulation_rows[] = {
  SOURCE_ROWS,
  { "until", N_("Until"), N_("When a run ends by itself; 0 for never"), ORR_KIND_REAL, .unit = "s", .max = 9e9, .step = 10,
    .flags = ORR_PROPERTY_BEHAVIOR },
  { "warm-up", N_("Warm-up"), N_("Statistics leave out the run up to this time"), ORR_KIND_REAL, .unit = "s", .max = 9e9,
    .step = 10, .flags = ORR_PROPERTY_BEHAVIOR },
  { "seed", N_("Seed"), N_("The same seed gives the same run"), ORR_KIND_INTEGER, { 1 }, .max = 9e15,
    .flags = ORR_PROPERTY_BEHAVIOR },
  { "speed", N_("Speed"), N_("How many simulated seconds pass in a second of playing at normal speed"), ORR_KIND_REAL,
    { .real = 1 }, .min = 1e-9, .max = 1e9, .step = 1 },
  { "formalism", N_("Formalism"), N_("How models that are due at once take their steps"), ORR_KIND_CHOICE,
    .choices = formalisms, .flags = ORR_PROPERTY_BEHAVIOR },
  { "confluence", N_("Goes first"), N_("When an input arrives just as a delay ends"), ORR_KIND_CHOICE, .choices = confluences,
    .when = "formalism", .when_is = BIT (ORR_FORMALISM_PARALLEL), .flags = ORR_PROPERTY_BEHAVIOR },
  { "tolerance", N_("Tolerance"), N_("The relative error that a step of continuous motion may have"), ORR_KIND_REAL,
    { .real = 1e-8 }, .min = 1e-13, .max = 0.01, .step = 1e-8, .flags = ORR_PROPERTY_BEHAVIOR },
  { "stop-at-contact", N_("Stop at contact"), N_("Ends the run when two solids first touch"), ORR_KIND_BOOLEAN,
    .flags = ORR_PROPERTY_BEHAVIOR },
  { "patience", N_("Loop limit"),
    N_("A run stops as a loop after this many transitions in no time, and a thousandth more for each model that takes part"),
    ORR_KIND_INTEGER, { 2000000 }, .min = 1000, .max = 1e12, .step = 1e6, .flags = ORR_PROPERTY_BEHAVIOR },
  { "budget", N_("Budget"), N_("A run stops when its recording is this large"), ORR_KIND_INTEGER, { 1024 },
    .unit = "MB", .min = 1, .max = 65536, .step = 128, .flags = ORR_PROPERTY_BEHAVIOR },
};

const OrrType orr_simulation_type = { "simulation", N_("Simulation"), N_("How the models are run."), TABLE (simulation_rows) };

static const OrrProperty result_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the command line calls it")),
  { "expression", N_("Value"), N_("A number, as in sink.count"), ORR_KIND_TEXT, .hint = ORR_HINT_EXPRESSION },
  { "unit", N_("Unit"), N_("Shown beside its value"), ORR_KIND_TEXT, .unset = N_("None") },
};

const OrrType orr_result_type = {
  "result", N_("Result"), N_("A figure that a run reports. Those that share a name, as in replicas, are added up."),
  TABLE (result_rows),
};

static const OrrProperty watch_rows[] = {
  SOURCE_ROWS,
  { "expression", N_("Shows"), N_("Any expression, as in left.state"), ORR_KIND_TEXT, .hint = ORR_HINT_EXPRESSION },
};

const OrrType orr_watch_type = { "watch", N_("Watch"), N_("A value that the debugger shows at the playhead."), TABLE (watch_rows) };

static const OrrChoice claim_kinds[] = {
  { "always", N_("Always true") }, { "reachable", N_("Can come true") }, { "no-deadlock", N_("No deadlock") },
  { "never-stops", N_("Never stops") }, { 0 },
};

static const OrrProperty claim_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the answers call it")),
  { "kind", N_("Asks"), N_("What is to be proved"), ORR_KIND_CHOICE, .choices = claim_kinds },
  { "condition", N_("Condition"), N_("As in left.state == support || right.state == support"), ORR_KIND_TEXT,
    .hint = ORR_HINT_EXPRESSION, .when = "kind", .when_is = BIT (ORR_CLAIM_ALWAYS) | BIT (ORR_CLAIM_REACHABLE) },
};

const OrrType orr_claim_type = {
  "property", N_("Property"), N_("A question about every run that the models could have."), TABLE (claim_rows),
};

static const OrrProperty breakpoint_rows[] = {
  SOURCE_ROWS,
  { "state", N_("On entering"), N_("The state that it stops at"), ORR_KIND_REFERENCE, .target = "state", .unset = N_("Any") },
  { "transition", N_("On taking"), N_("The transition that it stops at"), ORR_KIND_REFERENCE, .target = "transition",
    .unset = N_("Any") },
  { "condition", N_("Condition"), N_("What must hold then; with neither of those, it stops when this becomes true"),
    ORR_KIND_TEXT, .unset = N_("Always"), .hint = ORR_HINT_EXPRESSION },
  { "enabled", N_("Enabled"), N_("Whether it stops anything"), ORR_KIND_BOOLEAN, { TRUE } },
};

const OrrType orr_breakpoint_type = {
  "breakpoint", N_("Breakpoint"), N_("Stops running and playing, in either direction."), TABLE (breakpoint_rows),
};

/* clang-format on */
