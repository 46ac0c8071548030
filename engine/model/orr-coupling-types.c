#include "model/orr-rows.h"

/* clang-format off */

static const OrrChoice directions[] = { { "input", N_("Input") }, { "output", N_("Output") }, { 0 } };

static const OrrProperty port_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What couplings and rules call it; case does not matter")),
  { "direction", N_("Direction"), N_("Whether messages enter or leave the model by it"), ORR_KIND_CHOICE,
    .choices = directions, .flags = ORR_PROPERTY_ALWAYS_SAVED | ORR_PROPERTY_BEHAVIOR },
  { "place", N_("Place"), N_("Makes it a connector at this point of the model, as in (length / 2, 0, 1); it may use parameters"),
    ORR_KIND_TEXT, .hint = ORR_HINT_EXPRESSION, .unset = N_("Nowhere"), .section = N_("Connector") },
  { "heading", N_("Heading"), N_("The way that things travel through it, in degrees from X about Z"),
    ORR_KIND_TEXT, .hint = ORR_HINT_EXPRESSION, .unset = N_("Along X"), .section = N_("Connector") },
  { "carries", N_("Carries"), N_("It joins only connectors that carry the same"),
    ORR_KIND_TEXT, .unset = N_("Parts"), .section = N_("Connector") },
  { "optional", N_("Optional"), N_("It is not flagged while it is unconnected"), ORR_KIND_BOOLEAN, .section = N_("Connector") },
  { "many", N_("Takes many"), N_("A new connection adds to its others, and does not replace them"), ORR_KIND_BOOLEAN,
    .section = N_("Connector") },
};
const OrrType orr_port_type = {
  "port", N_("Port"), N_("Where messages enter or leave a model. A port that the log has needs no declaring."),
  TABLE (port_rows),
};

static const OrrProperty coupling_rows[] = {
  SOURCE_ROWS,
  { "from", N_("From"), N_("The model that sends, at any depth; when empty, the one that holds the coupling"),
    ORR_KIND_REFERENCE, .target = "model", .unset = N_("Its holder"), .flags = ORR_PROPERTY_BEHAVIOR },
  { "from-port", N_("From port"), N_("An output of that model, or a port of the holder"), ORR_KIND_TEXT,
    .flags = ORR_PROPERTY_BEHAVIOR },
  { "to", N_("To"), N_("The model that receives, at any depth; when empty, the one that holds the coupling"),
    ORR_KIND_REFERENCE, .target = "model", .unset = N_("Its holder"), .flags = ORR_PROPERTY_BEHAVIOR },
  { "to-port", N_("To port"), N_("An input of that model, or a port of the holder"), ORR_KIND_TEXT,
    .flags = ORR_PROPERTY_BEHAVIOR },
  { FORMULA ("from-index", N_("From replica"), N_("Which replica sends, as in 0 or count - 1")), .unset = N_("Each") },
  { FORMULA ("to-index", N_("To replica"), N_("Which replica receives; index is the sender’s, as in index + 1")),
    .unset = N_("All") },
  { "snapped", N_("Snapped"), N_("It was made by placing two connectors end to end, and goes when they are pulled apart"),
    ORR_KIND_BOOLEAN },
};
const OrrType orr_coupling_type = {
  "coupling", N_("Coupling"), N_("Passes every message from one port on to another, at once and unchanged."),
  TABLE (coupling_rows),
};

/* clang-format on */
