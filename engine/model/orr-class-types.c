#include "model/orr-class-types.h"

#include "model/orr-rows.h"

/* clang-format off */

#define LABEL_ROW \
  { "label", N_("Label"), N_("What the window calls it"), ORR_KIND_TEXT, .unset = N_("Its name") }

static const OrrChoice bases[] = { { "object", N_("Plain object") }, { "model", N_("Model") }, { 0 } };

static const OrrProperty class_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What its objects know it by; the name of a built-in class adds fields to that")),
  LABEL_ROW,
  { "help", N_("Description"), N_("What its objects are"), ORR_KIND_TEXT, .unset = N_("None") },
  { "base", N_("Based on"), N_("A plain object only holds values; a model also has a place, a shape and behaviour"),
    ORR_KIND_CHOICE, .choices = bases },
};

const OrrType orr_class_type = {
  "class", N_("Class"), N_("A kind of object that is not built in. A shared world keeps it in the table “class”."),
  TABLE (class_rows), CHILDREN ("field"),
};

const OrrChoice orr_field_kinds[] = {
  { "boolean", N_("Boolean") }, { "integer", N_("Integer") }, { "real", N_("Real number") }, { "vector", N_("Vector") },
  { "color", N_("Colour") }, { "choice", N_("Choice") }, { "text", N_("Text") }, { "path", N_("Path") },
  { "reference", N_("Reference") }, { 0 },
};

static const OrrProperty field_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What objects keep its value under")),
  LABEL_ROW,
  { "kind", N_("Type"), N_("What it can hold"), ORR_KIND_CHOICE, { ORR_KIND_TEXT }, .choices = orr_field_kinds },
  { "choices", N_("Choices"), N_("With commas between them"), ORR_KIND_TEXT, .unset = N_("None"),
    .when = "kind", .when_is = BIT (ORR_KIND_CHOICE) },
  { "initial", N_("Default"), N_("Its value in an object that sets none"), ORR_KIND_TEXT, .unset = N_("None") },
  { "unit", N_("Unit"), N_("Shown beside its value"), ORR_KIND_TEXT, .unset = N_("None") },
};

const OrrType orr_field_type = {
  "field", N_("Field"), N_("An attribute that each object of a class has. A shared world keeps it in the table “attribute”."),
  TABLE (field_rows),
};

static const OrrProperty object_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the tree calls it")),
  CLASS_ROW
};

const OrrType orr_object_type = {
  "object", N_("Object"), N_("An object of a declared class. It holds values, and is not drawn."), TABLE (object_rows),
  CHILDREN ("attribute", "object"),
};

static const OrrChoice schemas[] = { { "unaware", N_("Unaware") }, { "aware", N_("Aware") }, { 0 } };
static const OrrChoice conversions[] = {
  { "value", N_("The same value") }, { "color", N_("Integer to colour") }, { "mesh", N_("Geometry to mesh") }, { 0 },
};
static const OrrChoice modes[] = { { "supplement", N_("Supplement") }, { "substitute", N_("Substitute") }, { 0 } };
static const OrrChoice directions[] = { { "one-way", N_("One-way") }, { "two-way", N_("Two-way") }, { 0 } };

#define WHEN_AWARE .when = "schema", .when_is = BIT (TRUE), .section = N_("Source")

static const OrrProperty mapping_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the tree calls it")),
  { "schema", N_("Schema"),
    N_("Unaware of the schema, it maps within each object; aware of it, an object is a value of whatever holds it"),
    ORR_KIND_CHOICE, .choices = schemas },
  { "direction", N_("Direction"), N_("Whether an edit of the result is written back to the source"), ORR_KIND_CHOICE,
    .choices = directions },
  { "mode", N_("Mode"), N_("Whether the result stands beside the source, or in its place"), ORR_KIND_CHOICE,
    .choices = modes, .when = "schema", .when_is = BIT (FALSE) },
  { "of", N_("Class"), N_("The class whose objects hold the values"), ORR_KIND_TEXT, .section = N_("Source") },
  { "key", N_("Meaning in"), N_("The attribute that says what such an object’s value means"), ORR_KIND_TEXT,
    { .text = "name" }, WHEN_AWARE },
  { "meaning", N_("Meaning"), N_("What that must say, as in MASS"), ORR_KIND_TEXT, WHEN_AWARE },
  { "from", N_("Value in"), N_("The attribute that holds the value"), ORR_KIND_TEXT, .section = N_("Source") },
  { "as", N_("Conversion"), N_("How the value is read: 10526880 is the colour #a0a0a0, and geometry is WKT"),
    ORR_KIND_CHOICE, .choices = conversions, .section = N_("Result") },
  { "to", N_("Sets"), N_("A parameter, or else an attribute; a colour needs none"), ORR_KIND_TEXT,
    .unset = N_("Automatic"), .when = "as", .when_is = BIT (ORR_CONVERT_VALUE) | BIT (ORR_CONVERT_COLOR),
    .section = N_("Result") },
  { "factor", N_("Factor"), N_("Multiplies a number; at 0, the units of the two sides decide"), ORR_KIND_REAL,
    .unset = N_("By the units"), .step = 0.1, .when = "as", .when_is = BIT (ORR_CONVERT_VALUE), .section = N_("Result") },
};

const OrrType orr_mapping_type = {
  "mapping", N_("Mapping"), N_("Gives stored values a function: it makes them a colour, a shape or a parameter."),
  TABLE (mapping_rows),
};

/* clang-format on */
