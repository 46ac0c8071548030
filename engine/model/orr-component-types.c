#include "model/orr-rows.h"

/* clang-format off */

static const OrrChoice parameter_types[] = {
  { "real", N_("Real number") }, { "integer", N_("Integer") }, { "boolean", N_("Boolean") }, { "text", N_("Text") },
  { "vector", N_("Vector") }, { "color", N_("Colour") }, { "formula", N_("Formula or distribution") },
  { "pose", N_("Pose of an arm") }, { "path", N_("Path") }, { 0 },
};

static const OrrProperty parameter_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What expressions and --set call it")),
  { "type", N_("Type"), N_("What it can hold"), ORR_KIND_CHOICE, .choices = parameter_types, .flags = ORR_PROPERTY_BEHAVIOR },
  { FORMULA ("value", N_("Value"), N_("It may use the parameters before it, and those of the models around it")),
    .unset = N_("Automatic") },
  { "unit", N_("Unit"), N_("Shown beside its value"), ORR_KIND_TEXT, .unset = N_("None") },
  { "help", N_("Description"), N_("What it means"), ORR_KIND_TEXT, .unset = N_("None") },
};

const OrrType orr_parameter_type = {
  "parameter", N_("Parameter"), N_("A value that is fixed for a run. Its holder, and every model inside that, can read it."),
  TABLE (parameter_rows),
};

static const OrrProperty override_rows[] = {
  SOURCE_ROWS,
  { "parameter", N_("Parameter"), N_("One of the definition’s"), ORR_KIND_REFERENCE, .target = "parameter",
    .unset = N_("Not chosen"), .flags = ORR_PROPERTY_BEHAVIOR },
  { FORMULA ("value", N_("Value"), N_("It may use index, and the parameters of the models around the instance")) },
};

const OrrType orr_override_type = {
  "override", N_("Override"), N_("Gives a parameter another value in one instance."), TABLE (override_rows),
};

static const OrrProperty requirement_rows[] = {
  SOURCE_ROWS,
  { FORMULA ("that", N_("Requires"), N_("What must be true of the parameters, as in stroke < 2 * reach")) },
  { "message", N_("Otherwise"), N_("What to say if it is not; expressions in braces are filled in"), ORR_KIND_TEXT,
    .unset = N_("Automatic"), .hint = ORR_HINT_TEMPLATE, .flags = ORR_PROPERTY_BEHAVIOR },
};

const OrrType orr_requirement_type = {
  "requirement", N_("Requirement"), N_("Refuses a run whose parameters make no sense."), TABLE (requirement_rows),
};

/* clang-format on */
