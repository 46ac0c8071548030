#include "model/orr-rows.h"

/* clang-format off */

static const OrrChoice directions[] = {
  { "any", N_("In or out") }, { "input", N_("Input") }, { "output", N_("Output") }, { 0 },
};
static const OrrChoice matches[] = {
  { "all", N_("Any value") }, { "equals", N_("Equals") }, { "range", N_("Between") },
  { "expression", N_("Condition") }, { 0 },
};
static const OrrChoice effects[] = { { "text", N_("Text") }, { "pulse", N_("Pulse") }, { 0 } };
static const OrrChoice variable_types[] = {
  { "integer", N_("Integer") }, { "real", N_("Real number") }, { "boolean", N_("Boolean") },
  { "enumeration", N_("Enumeration") }, { "text", N_("Text") }, { "vector", N_("Vector") },
  { "array", N_("Array") }, { "color", N_("Colour") }, { "record", N_("Record") }, { "model", N_("Model") }, { 0 },
};
static const OrrChoice measures[] = {
  { "none", N_("Nothing") }, { "level", N_("A level") }, { "samples", N_("Samples") }, { "count", N_("A count") }, { 0 },
};
static const OrrChoice bound_properties[] = {
  { "color", N_("Colour") }, { "size", N_("Size") }, { "width", N_("Width") }, { "depth", N_("Depth") },
  { "height", N_("Height") }, { "position", N_("Position") }, { "x", N_("Position X") }, { "y", N_("Position Y") },
  { "z", N_("Position Z") }, { "rotation", N_("Rotation") }, { "heading", N_("Turn about Z") },
  { "visible", N_("Visible") }, { 0 },
};

#define ACTION_ROW(name, label, help) \
  { name, label, help, ORR_KIND_TEXT, .unset = N_("Nothing"), .hint = ORR_HINT_STATEMENTS, \
    .flags = ORR_PROPERTY_LOGIC | ORR_PROPERTY_BEHAVIOR }

#define TRIGGER_ROWS \
  { "port", N_("Port"), N_("The port that the event is on; when empty, any port"), ORR_KIND_TEXT, \
    .unset = N_("Any port"), .hint = ORR_HINT_PORT, .flags = ORR_PROPERTY_LOGIC }, \
  { "direction", N_("Direction"), N_("An event is an output of its sender and an input of its receiver"), \
    ORR_KIND_CHOICE, .choices = directions, .flags = ORR_PROPERTY_LOGIC }, \
  { "match", N_("Value rule"), N_("Which values count"), ORR_KIND_CHOICE, \
    .choices = matches, .flags = ORR_PROPERTY_LOGIC }, \
  { "value", N_("Value"), N_("A number, ? for undefined, a tuple or text"), ORR_KIND_TEXT, \
    .hint = ORR_HINT_VALUE, .when = "match", .when_is = BIT (ORR_MATCH_EQUALS), .flags = ORR_PROPERTY_LOGIC }, \
  { "above", N_("Above"), N_("The value must be greater than this"), ORR_KIND_REAL, \
    .step = 1, .when = "match", .when_is = BIT (ORR_MATCH_RANGE), .flags = ORR_PROPERTY_LOGIC }, \
  { "below", N_("Below"), N_("The value must be less than this"), ORR_KIND_REAL, { .real = 1 }, \
    .step = 1, .when = "match", .when_is = BIT (ORR_MATCH_RANGE), .flags = ORR_PROPERTY_LOGIC }, \
  { "element", N_("Element"), N_("Which element of a tuple is tested, from 0"), ORR_KIND_INTEGER, .max = 9999, \
    .when = "match", .when_is = BIT (ORR_MATCH_EQUALS) | BIT (ORR_MATCH_RANGE), .flags = ORR_PROPERTY_LOGIC }, \
  { "expression", N_("Condition"), N_("What must be true of the event, as in value > 3 && count < 2"), ORR_KIND_TEXT, \
    .unset = N_("Always"), .hint = ORR_HINT_EXPRESSION, .when = "match", .when_is = BIT (ORR_MATCH_EXPRESSION), \
    .flags = ORR_PROPERTY_LOGIC }

static const OrrProperty variable_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What expressions call it")),
  { "type", N_("Type"), N_("What it can hold"), ORR_KIND_CHOICE, .choices = variable_types,
    .flags = ORR_PROPERTY_LOGIC | ORR_PROPERTY_BEHAVIOR },
  { "members", N_("Choices"), N_("The names of its values, with commas between them"), ORR_KIND_TEXT,
    .when = "type", .when_is = BIT (ORR_VARIABLE_ENUMERATION), .flags = ORR_PROPERTY_LOGIC | ORR_PROPERTY_BEHAVIOR },
  { "initial", N_("Starts as"), N_("Its value before the first event; when empty, zero or the like"), ORR_KIND_TEXT,
    .unset = N_("Automatic"), .hint = ORR_HINT_EXPRESSION, .flags = ORR_PROPERTY_LOGIC | ORR_PROPERTY_BEHAVIOR },
  { "measure", N_("Measure"), N_("A level is weighted by time; each setting is one of the samples; a count gives a rate"),
    ORR_KIND_CHOICE, .choices = measures, .when = "type", .flags = ORR_PROPERTY_BEHAVIOR,
    .when_is = BIT (ORR_VARIABLE_INTEGER) | BIT (ORR_VARIABLE_REAL) | BIT (ORR_VARIABLE_BOOLEAN) | BIT (ORR_VARIABLE_ARRAY) },
  { "unit", N_("Unit"), N_("Shown beside its statistics"), ORR_KIND_TEXT, .unset = N_("None"), .when = "measure",
    .when_is = ~BIT (0) },
};
const OrrType orr_variable_type = {
  "variable", N_("Variable"), N_("A value that actions set and expressions read. Each cell of a space has its own."),
  TABLE (variable_rows),
};

static const OrrProperty state_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What rules and the timeline call it")),
  { "label", N_("Label"), N_("Shown with the model in this state; expressions in braces are filled in, as in queue: {value}"),
    ORR_KIND_TEXT, .unset = N_("Its name"), .hint = ORR_HINT_TEMPLATE, .flags = ORR_PROPERTY_LOGIC },
  LOOK_ROWS,
  { "hidden", N_("Hidden"), N_("Draws nothing in this state"), ORR_KIND_BOOLEAN },
  ACTION_ROW ("entry", N_("On entry"), N_("What to do at the start, or when a rule leads here, as in count += 1")),
  ACTION_ROW ("exit", N_("On exit"), N_("What to do when a rule is taken in this state, as in total += since")),
  STATE_DIAGRAM_ROWS
};
const OrrType orr_state_type = { "state", N_("State"), N_("One way that a model can be, and how it looks then."), TABLE (state_rows) };

static const OrrProperty rule_rows[] = {
  SOURCE_ROWS,
  { "from", N_("From"), N_("The state that it applies in; when empty, any state"), ORR_KIND_REFERENCE,
    .target = "state", .unset = N_("Any state"), .flags = ORR_PROPERTY_LOGIC },
  { "to", N_("To"), N_("The state that the model changes to"), ORR_KIND_REFERENCE,
    .target = "state", .unset = N_("Not chosen"), .flags = ORR_PROPERTY_LOGIC },
  TRIGGER_ROWS,
  ACTION_ROW ("action", N_("Action"), N_("What to do between leaving one state and entering the next, as in last = value")),
  RULE_DIAGRAM_ROWS
};
const OrrType orr_rule_type = {
  "rule", N_("Rule"),
  N_("Changes the state on an event. Rules for the present state are tried first, then those for any state, each in order; the first match wins."),
  TABLE (rule_rows),
};

static const OrrProperty animation_rows[] = {
  SOURCE_ROWS,
  { "effect", N_("Effect"), N_("Moving text, or a ring that spreads"), ORR_KIND_CHOICE, .choices = effects,
    .flags = ORR_PROPERTY_LOGIC },
  { "text", N_("Text"), N_("Its words; {value}, {port}, {model} and other expressions in braces are filled in"), ORR_KIND_TEXT,
    .unset = "{value}", .hint = ORR_HINT_TEMPLATE, .when = "effect", .when_is = BIT (ORR_EFFECT_TEXT),
    .flags = ORR_PROPERTY_LOGIC },
  { "start", N_("Start"), N_("Where the text starts, from the top of the model"), ORR_KIND_VECTOR,
    { .vector = { 0, 0, 0.6 } }, .unit = "m", .min = -1e6, .max = 1e6, .step = 0.1,
    .when = "effect", .when_is = BIT (ORR_EFFECT_TEXT) },
  { "end", N_("End"), N_("Where the text ends, from the top of the model"), ORR_KIND_VECTOR,
    { .vector = { 0, 0, 2 } }, .unit = "m", .min = -1e6, .max = 1e6, .step = 0.1,
    .when = "effect", .when_is = BIT (ORR_EFFECT_TEXT) },
  { "color", N_("Colour"), N_("The colour of the text or ring"), ORR_KIND_COLOR, .unset = N_("Automatic") },
  { "length", N_("Length"), N_("How long it lasts at normal speed"), ORR_KIND_REAL, { .real = 2 },
    .unit = "s", .min = 0.01, .max = 3600, .step = 0.25 },
  { "from", N_("In state"), N_("The state that the model must be in; when empty, any state"), ORR_KIND_REFERENCE,
    .target = "state", .unset = N_("Any state"), .flags = ORR_PROPERTY_LOGIC },
  TRIGGER_ROWS,
};
const OrrType orr_animation_type = {
  "animation", N_("Animation"),
  N_("Plays on an event. Every animation that matches plays, judged by the state before any rule changes it."),
  TABLE (animation_rows),
};

static const OrrProperty binding_rows[] = {
  SOURCE_ROWS,
  { "property", N_("Sets"), N_("What follows the expression"), ORR_KIND_CHOICE, .choices = bound_properties,
    .flags = ORR_PROPERTY_LOGIC | ORR_PROPERTY_ALWAYS_SAVED },
  { "expression", N_("To"), N_("Its value at the playhead, as in out.level / 10; while that is undefined, the model keeps its own"),
    ORR_KIND_TEXT, .hint = ORR_HINT_EXPRESSION, .flags = ORR_PROPERTY_LOGIC },
  { "low", N_("Low"), N_("The number that gets the first colour of the scale"), ORR_KIND_REAL, .step = 1,
    .when = "property", .when_is = BIT (ORR_BOUND_COLOR), .flags = ORR_PROPERTY_LOGIC },
  { "high", N_("High"), N_("The number that gets the last colour of the scale"), ORR_KIND_REAL, { .real = 1 }, .step = 1,
    .when = "property", .when_is = BIT (ORR_BOUND_COLOR), .flags = ORR_PROPERTY_LOGIC },
};
const OrrType orr_binding_type = {
  "binding", N_("Binding"), N_("Makes the colour, size or place of a model follow an expression. Later ones win."),
  TABLE (binding_rows),
};

/* clang-format on */
