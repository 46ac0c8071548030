#include "model/orr-cdpp-types.h"

#include "model/orr-rows.h"

/* clang-format off */

static const OrrProperty cpp_class_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What follows the @ in a .ma file")),
};
const OrrType orr_cpp_class_type = {
  "cpp-class", N_("CD++ class"), N_("The C++ class that its model stands for. Without transitions, that is a placeholder."),
  TABLE (cpp_class_rows),
};

static const OrrProperty event_rows[] = {
  SOURCE_ROWS,
  { "at", N_("At"), N_("A time such as 00:01:30:000 or 90s"), ORR_KIND_TEXT, .unset = "0", .flags = ORR_PROPERTY_BEHAVIOR },
  { "port", N_("Port"), N_("The input that it arrives on"), ORR_KIND_TEXT, .hint = ORR_HINT_PORT,
    .flags = ORR_PROPERTY_BEHAVIOR },
  { "value", N_("Value"), N_("A constant, such as 3 or [1, 2]"), ORR_KIND_TEXT, .unset = "1", .flags = ORR_PROPERTY_BEHAVIOR },
};
const OrrType orr_event_type = {
  "event", N_("Input event"), N_("A value that arrives from outside in every run, like a line of a .ev file."),
  TABLE (event_rows),
};

/* clang-format on */
