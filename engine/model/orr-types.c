#include "model/orr-types.h"

#include <glib/gi18n-lib.h>

#define BIT(choice) (1u << (choice))
#define CHILDREN(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define TABLE(rows) .properties = (rows), .n_properties = G_N_ELEMENTS (rows)

/* One row to a paragraph reads better than what the formatter makes of a table. */
/* clang-format off */

static const OrrChoice shapes[] = {
  { "automatic", N_("Automatic") }, { "box", N_("Box") }, { "sphere", N_("Sphere") },
  { "cylinder", N_("Cylinder") }, { "cone", N_("Cone") }, { "mesh", N_("Mesh") }, { 0 },
};
static const OrrChoice directions[] = {
  { "any", N_("In or out") }, { "input", N_("Input") }, { "output", N_("Output") }, { 0 },
};
static const OrrChoice matches[] = {
  { "all", N_("Any value") }, { "equals", N_("Equals") }, { "range", N_("Between") }, { 0 },
};
static const OrrChoice effects[] = { { "text", N_("Text") }, { "pulse", N_("Pulse") }, { 0 } };
static const OrrChoice layers[] = { { "side-by-side", N_("Side by side") }, { "stacked", N_("Stacked") }, { 0 } };
static const OrrChoice sources[] = {
  { "automatic", N_("Find nearby") }, { "file", N_("Chosen file") }, { "none", N_("None") }, { 0 },
};
static const OrrChoice paces[] = {
  { "true", N_("True to time") }, { "skip-gaps", N_("Skip idle gaps") }, { "equal", N_("Equal instants") }, { 0 },
};

/* What a hand-edited file had on an element, kept for saving. */
#define SOURCE_ROWS \
  { "#id", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL }, \
  { "#attributes", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL }

#define NAME_ROW(help) \
  { "name", N_("Name"), help, ORR_KIND_TEXT, .flags = ORR_PROPERTY_ALWAYS_SAVED }

#define LOOK_ROWS \
  { "shape", N_("Shape"), N_("The solid that is drawn"), ORR_KIND_CHOICE, \
    .choices = shapes, .flags = ORR_PROPERTY_LOOK }, \
  { "mesh", N_("Mesh"), N_("An OBJ, STL, PLY, glTF or COLLADA file, scaled to fit the size"), ORR_KIND_PATH, \
    .hint = ORR_HINT_MESH, .when = "shape", .when_is = BIT (ORR_SHAPE_MESH), .flags = ORR_PROPERTY_LOOK }, \
  { "color", N_("Colour"), N_("The colour of the shape"), ORR_KIND_COLOR, \
    .unset = N_("Automatic"), .flags = ORR_PROPERTY_LOOK }

#define MODEL_ROWS(size_help) \
  NAME_ROW (N_("What its label says")), \
  { "logged-as", N_("Name in log"), N_("The model of the log that it shows; when empty, the one with its name"), \
    ORR_KIND_TEXT, .unset = N_("Same"), .flags = ORR_PROPERTY_LOGIC }, \
  { "position", N_("Position"), N_("Where it stands within its parent; Z is up"), ORR_KIND_VECTOR, \
    .unit = "m", .min = -1e9, .max = 1e9, .step = 0.1 }, \
  { "rotation", N_("Rotation"), N_("Turns about X, then Y, then Z"), ORR_KIND_VECTOR, \
    .unit = "°", .min = -360, .max = 360, .step = 5 }, \
  { "size", N_("Size"), size_help, ORR_KIND_VECTOR, { .vector = { 1, 1, 1 } }, \
    .unit = "m", .min = 0.001, .max = 1e6, .step = 0.1 }, \
  { "hidden", N_("Hidden"), N_("Leaves it, and all that it holds, out of the scene"), ORR_KIND_BOOLEAN }, \
  { "initial", N_("First state"), N_("The visual state that it starts in"), ORR_KIND_REFERENCE, \
    .target = "state", .unset = N_("Top of the list"), .flags = ORR_PROPERTY_LOGIC }

#define TRIGGER_ROWS \
  { "port", N_("Port"), N_("The port that the event is on; when empty, any port"), ORR_KIND_TEXT, \
    .unset = N_("Any port"), .hint = ORR_HINT_PORT, .flags = ORR_PROPERTY_LOGIC }, \
  { "direction", N_("Direction"), N_("An event is an output of its sender and an input of its receiver"), \
    ORR_KIND_CHOICE, .choices = directions, .flags = ORR_PROPERTY_LOGIC }, \
  { "match", N_("Value rule"), N_("Which values count"), ORR_KIND_CHOICE, \
    .choices = matches, .flags = ORR_PROPERTY_LOGIC }, \
  { "value", N_("Value"), N_("A number, ? for undefined, a tuple or text"), ORR_KIND_TEXT, \
    .when = "match", .when_is = BIT (ORR_MATCH_EQUALS), .flags = ORR_PROPERTY_LOGIC }, \
  { "above", N_("Above"), N_("The value must be greater than this"), ORR_KIND_REAL, \
    .step = 1, .when = "match", .when_is = BIT (ORR_MATCH_RANGE), .flags = ORR_PROPERTY_LOGIC }, \
  { "below", N_("Below"), N_("The value must be less than this"), ORR_KIND_REAL, { .real = 1 }, \
    .step = 1, .when = "match", .when_is = BIT (ORR_MATCH_RANGE), .flags = ORR_PROPERTY_LOGIC }, \
  { "element", N_("Element"), N_("Which element of a tuple is tested, from 0"), ORR_KIND_INTEGER, .max = 9999, \
    .when = "match", .when_is = BIT (ORR_MATCH_EQUALS) | BIT (ORR_MATCH_RANGE), .flags = ORR_PROPERTY_LOGIC }

static const OrrProperty scene_rows[] = {
  SOURCE_ROWS,
  { "#before", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL },
  { "#after", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL },
  { "version", N_("Version"), N_("The version of the format that the file is in"), ORR_KIND_INTEGER, { 1 },
    .min = 1, .max = 1e9, .flags = ORR_PROPERTY_ALWAYS_SAVED | ORR_PROPERTY_UNLISTED },
  { "readable-from", N_("Readable from"), N_("The oldest version that can read it; when 0, its own"),
    ORR_KIND_INTEGER, .max = 1e9, .flags = ORR_PROPERTY_UNLISTED },
};
const OrrType orr_scene_type = {
  "orrery", N_("Scene"), N_("The root of a document."), TABLE (scene_rows),
  CHILDREN ("log", "playback", "camera", "model", "cell-space"),
};

static const OrrProperty log_rows[] = {
  SOURCE_ROWS,
  { "path", N_("Log"), N_("A CD++ or Cadmium log"), ORR_KIND_PATH,
    .hint = ORR_HINT_LOG, .flags = ORR_PROPERTY_ALWAYS_SAVED },
  { "source", N_("Model"), N_("Where couplings and initial cell values come from"), ORR_KIND_CHOICE,
    .choices = sources },
  { "model", N_("Model file"), N_("The .ma file that the log was run from"), ORR_KIND_PATH,
    .hint = ORR_HINT_MODEL, .when = "source", .when_is = BIT (ORR_SOURCE_FILE) },
};
const OrrType orr_log_type = { "log", N_("Log"), N_("The run that the scene plays."), TABLE (log_rows) };

static const OrrProperty playback_rows[] = {
  SOURCE_ROWS,
  { "pace", N_("Pace"), N_("How playing time is shared out over the run"), ORR_KIND_CHOICE, .choices = paces },
  { "duration", N_("Duration"), N_("How long the whole run plays for at normal speed"), ORR_KIND_REAL,
    { .real = 30 }, .unit = "s", .min = 0.1, .max = 1e9, .step = 5 },
  { "travel", N_("Travel time"), N_("How long a message is seen for at normal speed; 0 hides messages"),
    ORR_KIND_REAL, { .real = 0.9 }, .unit = "s", .max = 60, .step = 0.1 },
  { "couplings", N_("Couplings"), N_("Draws the routes that messages take"), ORR_KIND_BOOLEAN, { TRUE } },
  { "labels", N_("Labels"), N_("Draws the names and states of models"), ORR_KIND_BOOLEAN, { TRUE } },
};
const OrrType orr_playback_type = { "playback", N_("Playback"), N_("How the run is shown."), TABLE (playback_rows) };

static const OrrProperty camera_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the command line calls it")),
  { "target", N_("Target"), N_("The point that it looks at"), ORR_KIND_VECTOR,
    .unit = "m", .min = -1e9, .max = 1e9, .step = 0.1 },
  { "heading", N_("Heading"), N_("Its turn about Z; at 0 it looks along Y"), ORR_KIND_REAL,
    .unit = "°", .min = -360, .max = 360, .step = 5 },
  { "pitch", N_("Pitch"), N_("How steeply it looks down"), ORR_KIND_REAL, { .real = 50 },
    .unit = "°", .min = -90, .max = 90, .step = 5 },
  { "distance", N_("Distance"), N_("From the camera to its target"), ORR_KIND_REAL, { .real = 20 },
    .unit = "m", .min = 0.01, .max = 1e9, .step = 1 },
};
const OrrType orr_camera_type = { "camera", N_("Camera"), N_("A saved view."), TABLE (camera_rows) };

static const OrrProperty model_rows[] = {
  SOURCE_ROWS,
  MODEL_ROWS (N_("Width, depth and height; a platform grows to hold its children")),
  LOOK_ROWS,
};
const OrrType orr_model_type = {
  "model", N_("Model"), N_("A shape, or a platform when it holds other models."), TABLE (model_rows),
  CHILDREN ("state", "rule", "animation", "model", "cell-space"),
};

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
};
const OrrType orr_cell_space_type = {
  "cell-space", N_("Cell space"), N_("A grid of cells. They share its rules, and each keeps a state."),
  TABLE (cell_space_rows), CHILDREN ("state", "rule", "animation"),
};

static const OrrProperty state_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What rules and the timeline call it")),
  { "label", N_("Label"), N_("Shown with the model in this state"), ORR_KIND_TEXT, .unset = N_("Its name") },
  LOOK_ROWS,
  { "hidden", N_("Hidden"), N_("Draws nothing in this state"), ORR_KIND_BOOLEAN },
};
const OrrType orr_state_type = { "state", N_("Visual state"), N_("One way that a model can look."), TABLE (state_rows) };

static const OrrProperty rule_rows[] = {
  SOURCE_ROWS,
  { "from", N_("From"), N_("The state that it applies in; when empty, any state"), ORR_KIND_REFERENCE,
    .target = "state", .unset = N_("Any state"), .flags = ORR_PROPERTY_LOGIC },
  { "to", N_("To"), N_("The state that the model changes to"), ORR_KIND_REFERENCE,
    .target = "state", .unset = N_("Not chosen"), .flags = ORR_PROPERTY_LOGIC },
  TRIGGER_ROWS,
};
const OrrType orr_rule_type = {
  "rule", N_("Rule"),
  N_("Changes the state on an event. Rules for the present state are tried first, then those for any state, each in order; the first match wins."),
  TABLE (rule_rows),
};

static const OrrProperty animation_rows[] = {
  SOURCE_ROWS,
  { "effect", N_("Effect"), N_("Moving text, or a ring that spreads"), ORR_KIND_CHOICE, .choices = effects },
  { "text", N_("Text"), N_("Its words; {value}, {port} and {model} are filled in"), ORR_KIND_TEXT,
    .unset = "{value}", .when = "effect", .when_is = BIT (ORR_EFFECT_TEXT) },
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

static const OrrProperty foreign_rows[] = { { "#xml", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL } };
const OrrType orr_foreign_type = { "#foreign", TABLE (foreign_rows) };

/* clang-format on */

GPtrArray *
orr_registry_new (void)
{
  static const OrrType *const built_in[] = { &orr_scene_type,  &orr_log_type,   &orr_playback_type,
                                             &orr_camera_type, &orr_model_type, &orr_cell_space_type,
                                             &orr_state_type,  &orr_rule_type,  &orr_animation_type };
  GPtrArray *registry = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    g_ptr_array_add (registry, (gpointer) built_in[i]);
  return registry;
}

const OrrType *
orr_registry_find (const GPtrArray *registry, const char *name)
{
  for (guint i = 0; i < registry->len; i++)
    if (g_str_equal (((const OrrType *) registry->pdata[i])->name, name))
      return registry->pdata[i];
  return NULL;
}
