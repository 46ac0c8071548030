#include "model/orr-rows.h"

/* clang-format off */

static const OrrChoice layers[] = { { "side-by-side", N_("Side by side") }, { "stacked", N_("Stacked") }, { 0 } };
static const OrrChoice alignments[] = {
  { "none", N_("Nothing") }, { "line", N_("A line") }, { "plane", N_("A plane") }, { "box", N_("A box") }, { 0 },
};
static const OrrChoice scales[] = {
  { "automatic", N_("Automatic") }, { "sunset", N_("Sunset") }, { "sea", N_("Sea") },
  { "cold-hot", N_("Cold to hot") }, { "grey", N_("Grey") }, { 0 },
};
static const OrrChoice ranges[] = { { "automatic", N_("Whole run") }, { "manual", N_("Chosen") }, { 0 } };
static const OrrChoice reliefs[] = {
  { "automatic", N_("Automatic") }, { "none", N_("Nothing") }, { "height", N_("Height") }, { "size", N_("Size") }, { 0 },
};
static const OrrChoice cell_shapes[] = {
  { "block", N_("Block") }, { "sphere", N_("Sphere") }, { "cylinder", N_("Cylinder") }, { "cone", N_("Cone") }, { 0 },
};
static const OrrChoice value_choices[] = {
  { "listed", N_("Listed values") }, { "range", N_("A range") }, { "foreground", N_("All but background") }, { 0 },
};

static const OrrChoice borders[] = { { "open", N_("Open") }, { "wrapped", N_("Wrapped") }, { 0 } };
static const OrrChoice delays[] = { { "transport", N_("Transport") }, { "inertial", N_("Inertial") }, { 0 } };
static const OrrChoice precisions[] = { { "double", N_("Double") }, { "single", N_("Single, as CD++") }, { 0 } };

#define COORDINATES \
  { "1", N_("1st coordinate") }, { "2", N_("2nd coordinate") }, { "3", N_("3rd coordinate") }, \
  { "4", N_("4th coordinate") }, { "5", N_("5th coordinate") }, { "6", N_("6th coordinate") }, \
  { "7", N_("7th coordinate") }, { "8", N_("8th coordinate") }, { 0 }

static const OrrChoice axes[] = { { "automatic", N_("Automatic") }, COORDINATES };
static const OrrChoice slices[] = { { "none", N_("None") }, COORDINATES };

#define VALUES .flags = ORR_PROPERTY_LOOK
#define SLICE .flags = ORR_PROPERTY_LOOK, .section = N_("Slice")
#define CELL_DEVS .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Cell-DEVS")
#define LAYOUT .section = N_("Layout")
#define EXTENT ORR_KIND_REAL, .unit = "m", .max = 1e6, .step = 0.5, .unset = N_("By cell size"), .when = "align", LAYOUT
#define SPREAD (BIT (ORR_CELLS_FREE) | BIT (ORR_CELLS_ON_PLANE))

static const OrrProperty cell_space_rows[] = {
  SOURCE_ROWS,
  MODEL_ROWS (N_("Width, depth and greatest height of one cell"), 0.001),
  { "port", N_("Port"), N_("The port whose values are shown"), ORR_KIND_TEXT,
    .unset = N_("First that varies"), .hint = ORR_HINT_PORT, VALUES },
  { "element", N_("Element"), N_("Which element of a tuple is shown, from 0; -1 is the first that varies"),
    ORR_KIND_INTEGER, { -1 }, .min = -1, .max = 9999, .unset = N_("First that varies"), VALUES },
  { "palette", N_("Palette"), N_("A CD++ .pal file; without one, a colour scale is fitted to the values"),
    ORR_KIND_PATH, .unset = N_("None"), .hint = ORR_HINT_PALETTE, .when = "scale", .when_is = BIT (ORR_SCALE_AUTOMATIC),
    VALUES },
  { "scale", N_("Colours"), N_("Automatic is the palette, or else a colour for each of a few values, or else Sunset"),
    ORR_KIND_CHOICE, .choices = scales, VALUES },
  { "range", N_("Range"), N_("The values that colours and heights are spread over"), ORR_KIND_CHOICE,
    .choices = ranges, VALUES },
  { "low", N_("Lowest"), N_("The value at the start of the scale; lower ones look the same"), ORR_KIND_REAL,
    .step = 1, .when = "range", .when_is = BIT (1), VALUES },
  { "high", N_("Highest"), N_("The value at the end of the scale; higher ones look the same"), ORR_KIND_REAL,
    { .real = 1 }, .step = 1, .when = "range", .when_is = BIT (1), VALUES },
  { "relief", N_("Value sets"), N_("What a cell’s value sets besides its colour"), ORR_KIND_CHOICE,
    .choices = reliefs, VALUES },
  { "relief-port", N_("From port"), N_("The port whose values set the height or size"), ORR_KIND_TEXT,
    .unset = N_("Same as colour"), .hint = ORR_HINT_PORT,
    .when = "relief", .when_is = BIT (ORR_RELIEF_HEIGHT) | BIT (ORR_RELIEF_SIZE), VALUES },
  { "cell-shape", N_("Shape"), N_("The solid of each cell that is not background"), ORR_KIND_CHOICE,
    .choices = cell_shapes, VALUES },
  { "opacity", N_("Opacity"), N_("From 0, unseen, to 1, solid; that of a state or a value look multiplies it"),
    ORR_KIND_REAL, { .real = 1 }, .max = 1, .step = 0.05, VALUES },
  { "background", N_("Background"), N_("Values that lie flat, with semicolons between them"), ORR_KIND_TEXT,
    .unset = N_("Most common"), VALUES },
  { "hide-background", N_("Hide background"), N_("Leaves out the cells with a background value"),
    ORR_KIND_BOOLEAN, VALUES },
  { "slice", N_("Slice across"), N_("Shows only the cells with certain values of this coordinate"), ORR_KIND_CHOICE,
    .choices = slices, SLICE },
  { "slice-at", N_("At"), N_("The first value of that coordinate that is shown, from 0"), ORR_KIND_INTEGER,
    .max = 1e9, .when = "slice", .when_is = ~BIT (0), SLICE },
  { "slice-thickness", N_("Thickness"), N_("How many values of that coordinate are shown"), ORR_KIND_INTEGER, { 1 },
    .min = 1, .max = 1e9, .when = "slice", .when_is = ~BIT (0), SLICE },
  { "dimensions", N_("Dimensions"), N_("How many cells it has along each coordinate, while no log says"),
    ORR_KIND_TEXT, .unset = "8, 8", .flags = ORR_PROPERTY_BEHAVIOR, LAYOUT },
  { "align", N_("Align to"), N_("What the cells are spread over; position and rotation place that"), ORR_KIND_CHOICE,
    .choices = alignments, LAYOUT },
  { "width", N_("Width"), N_("The length of the line, or of the plane or box along X"), EXTENT,
    .when_is = ~BIT (ORR_CELLS_FREE) },
  { "depth", N_("Depth"), N_("The length of the plane or box along Y"), EXTENT,
    .when_is = BIT (ORR_CELLS_ON_PLANE) | BIT (ORR_CELLS_IN_BOX) },
  { "height", N_("Height"), N_("The length of the box along Z"), EXTENT, .when_is = BIT (ORR_CELLS_IN_BOX) },
  { "layers", N_("Layers"), N_("How a third and fourth dimension are arranged"), ORR_KIND_CHOICE,
    .choices = layers, .when = "align", .when_is = SPREAD, LAYOUT },
  { "gap", N_("Layer gap"), N_("The space between layers, in cells"), ORR_KIND_REAL, { .real = 2 },
    .max = 1000, .step = 0.5, .when = "align", .when_is = SPREAD, LAYOUT },
  { "spacing", N_("Spacing"), N_("The space between neighbours, in cells"), ORR_KIND_REAL,
    .max = 1000, .step = 0.1, LAYOUT },
  { "along-x", N_("Along X"), N_("The coordinate that numbers the columns; the second by default"), ORR_KIND_CHOICE,
    .choices = axes, LAYOUT },
  { "along-y", N_("Along Y"), N_("The coordinate that numbers the rows; the first by default"), ORR_KIND_CHOICE,
    .choices = axes, LAYOUT },
  { "along-z", N_("Along Z"), N_("The coordinate that numbers the layers first; the third by default"),
    ORR_KIND_CHOICE, .choices = axes, LAYOUT },
  { "flip-rows", N_("Flip rows"), N_("Puts row 0 at the front, as on a chart, rather than at the back"),
    ORR_KIND_BOOLEAN, LAYOUT },
  { "plate", N_("Plate"), N_("Draws a plate under the cells, or the edges of their box"), ORR_KIND_BOOLEAN, { TRUE },
    LAYOUT },
  { "rules", N_("Rules"), N_("What the cells outside every zone follow"), ORR_KIND_REFERENCE, .target = "cell-rules",
    .unset = N_("None"), CELL_DEVS },
  { "neighbours", N_("Neighbours"), N_("The cells that a cell reads and is woken by, as in (-1,0) (0,0) (1,0)"),
    ORR_KIND_TEXT, .unset = N_("Only itself"), CELL_DEVS },
  { "border", N_("Border"), N_("Beyond an open border a neighbour is undefined; a wrapped one joins opposite edges"),
    ORR_KIND_CHOICE, .choices = borders, CELL_DEVS },
  { "delay", N_("Delay"), N_("With transport every result comes out; an inertial one replaces the one that is waiting"),
    ORR_KIND_CHOICE, .choices = delays, CELL_DEVS },
  { "input-delay", N_("Input delay"), N_("How long an input without rules takes to become its cell’s value"),
    ORR_KIND_INTEGER, { 100 }, .unit = "ms", .max = 9e12, .step = 10, CELL_DEVS },
  { "start-value", N_("Starts as"), N_("The value of the cells that are given no other: a number, ? or a tuple"),
    ORR_KIND_TEXT, .unset = "0", CELL_DEVS },
  { "neighbour-ports", N_("Neighbour ports"), N_("The names of further values that neighbours can read, as in (0,1)~heat"),
    ORR_KIND_TEXT, .unset = N_("None"), CELL_DEVS },
  { "precision", N_("Precision"), N_("Of the numbers in rules and initial values; arithmetic is always double"),
    ORR_KIND_CHOICE, .choices = precisions, CELL_DEVS },
  { "priority", N_("Priority"), N_("Of models that are due at once, the sibling with the highest goes first; then tree order"),
    ORR_KIND_INTEGER, .min = -1e6, .max = 1e6, CELL_DEVS },
  MACHINE_DIAGRAM_ROWS
  COUPLING_DIAGRAM_ROWS
};
const OrrType orr_cell_space_type = {
  "cell-space", N_("Cell space"), N_("A grid of cells. They share its rules, and each keeps a state."),
  TABLE (cell_space_rows), CHILDREN ("value-look", "cell-color", ORR_COUPLING_PARTS ORR_MACHINE_PARTS, "cell", ORR_CELL_DEVS_PARTS),
};

static const OrrProperty value_look_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the legend calls these cells")),
  { "for", N_("For"), N_("Which cells have this look"), ORR_KIND_CHOICE, .choices = value_choices },
  { "values", N_("Values"), N_("Numbers, ? for undefined, or texts, with semicolons between them"), ORR_KIND_TEXT,
    .when = "for", .when_is = BIT (ORR_VALUES_LISTED) },
  { "low", N_("From"), N_("The lowest value that has this look"), ORR_KIND_REAL,
    .step = 1, .when = "for", .when_is = BIT (ORR_VALUES_IN_RANGE) },
  { "high", N_("To"), N_("The highest value that has this look"), ORR_KIND_REAL, { .real = 1 },
    .step = 1, .when = "for", .when_is = BIT (ORR_VALUES_IN_RANGE) },
  LOOK_ROWS,
  { "hidden", N_("Hidden"), N_("Leaves these cells out"), ORR_KIND_BOOLEAN },
};
const OrrType orr_value_look_type = {
  "value-look", N_("Value look"), N_("How the cells with certain values look. The first that fits a cell wins."),
  TABLE (value_look_rows),
};

static const OrrProperty color_rows[] = {
  SOURCE_ROWS,
  { "low", N_("From"), N_("The lowest value that has this colour"), ORR_KIND_REAL, .step = 1 },
  { "high", N_("To"), N_("The highest, unless another range starts there"), ORR_KIND_REAL, .step = 1 },
  { "color", N_("Colour"), N_("Of the cells with those values"), ORR_KIND_COLOR },
};
const OrrType orr_cell_color_type = {
  "cell-color", N_("Palette colour"), N_("One range of a space’s own palette, which takes the place of a .pal file."),
  TABLE (color_rows),
};

static const OrrProperty cell_rows[] = {
  SOURCE_ROWS,
  { "name", N_("Cell"), N_("Its coordinates, such as (3,4), or its name in the log if it has none"), ORR_KIND_TEXT,
    .flags = ORR_PROPERTY_ALWAYS_SAVED },
  { "offset", N_("Offset"), N_("How far it is from its place in the grid"), ORR_KIND_VECTOR,
    .unit = "m", .min = -1e9, .max = 1e9, .step = 0.1 },
};
const OrrType orr_cell_type = {
  "cell", N_("Moved cell"), N_("One cell that stands away from its place."), TABLE (cell_rows),
};

/* clang-format on */
