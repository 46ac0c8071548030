#include "model/orr-rows.h"

/* clang-format off */

static const OrrChoice layers[] = { { "side-by-side", N_("Side by side") }, { "stacked", N_("Stacked") }, { 0 } };

static const OrrProperty cell_space_rows[] = {
  SOURCE_ROWS,
  MODEL_ROWS (N_("Width, depth and greatest height of one cell")),
  { "port", N_("Port"), N_("The port whose values are shown"), ORR_KIND_TEXT,
    .unset = N_("First that varies"), .hint = ORR_HINT_PORT, .flags = ORR_PROPERTY_LOOK },
  { "element", N_("Element"), N_("Which element of a tuple is shown, from 0; -1 is the first that varies"),
    ORR_KIND_INTEGER, { -1 }, .min = -1, .max = 9999, .unset = N_("First that varies"), .flags = ORR_PROPERTY_LOOK },
  { "palette", N_("Palette"), N_("A CD++ .pal file; without one, a colour scale is fitted to the values"),
    ORR_KIND_PATH, .unset = N_("Colour scale"), .hint = ORR_HINT_PALETTE, .flags = ORR_PROPERTY_LOOK },
  { "background", N_("Background"), N_("Values that lie flat, with semicolons between them"), ORR_KIND_TEXT,
    .unset = N_("Most common"), .flags = ORR_PROPERTY_LOOK },
  { "hide-background", N_("Hide background"), N_("Leaves out the cells with a background value"),
    ORR_KIND_BOOLEAN, .flags = ORR_PROPERTY_LOOK },
  { "layers", N_("Layers"), N_("How a third and fourth dimension are arranged"), ORR_KIND_CHOICE,
    .choices = layers, .flags = ORR_PROPERTY_LOOK },
  { "gap", N_("Layer gap"), N_("The space between layers, in cells"), ORR_KIND_REAL, { .real = 2 },
    .max = 1000, .step = 0.5, .flags = ORR_PROPERTY_LOOK },
  MACHINE_DIAGRAM_ROWS
  COUPLING_DIAGRAM_ROWS
};
const OrrType orr_cell_space_type = {
  "cell-space", N_("Cell space"), N_("A grid of cells. They share its rules, and each keeps a state."),
  TABLE (cell_space_rows), CHILDREN (ORR_COUPLING_PARTS ORR_MACHINE_PARTS),
};

/* clang-format on */
