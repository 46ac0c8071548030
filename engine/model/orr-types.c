#include "model/orr-about-type.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-chart-types.h"
#include "model/orr-class-types.h"
#include "model/orr-experiment-types.h"
#include "model/orr-geo-types.h"
#include "model/orr-rows.h"
#include "model/orr-table-types.h"

/* clang-format off */

static const OrrChoice sources[] = {
  { "automatic", N_("Find nearby") }, { "file", N_("Chosen file") }, { "none", N_("None") }, { 0 },
};
static const OrrChoice paces[] = {
  { "true", N_("True to time") }, { "skip-gaps", N_("Skip idle gaps") }, { "equal", N_("Equal instants") }, { 0 },
};

const OrrChoice orr_collider_kinds[] = {
  { "solid", N_("Solid") }, { "sensor", N_("Sensor volume") }, { "beam", N_("Light beam") }, { "none", N_("None") }, { 0 },
};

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
  CHILDREN ("class", "log", "playback", "simulation", "georeference", "camera", "mapping", ORR_PARAMETER_PARTS "channel",
            ORR_OBSERVER_PARTS ORR_COUPLED_PARTS "object", "model", "cell-space", "experiment", "chart"),
};

static const OrrProperty log_rows[] = {
  SOURCE_ROWS,
  { "path", N_("Log"), N_("A CD++ or Cadmium log, or a CSV table"), ORR_KIND_PATH,
    .hint = ORR_HINT_LOG, .flags = ORR_PROPERTY_ALWAYS_SAVED },
  { "source", N_("Model"), N_("Where couplings and initial cell values come from"), ORR_KIND_CHOICE,
    .choices = sources },
  { "model", N_("Model file"), N_("The .ma file that the log was run from"), ORR_KIND_PATH,
    .hint = ORR_HINT_MODEL, .when = "source", .when_is = BIT (ORR_SOURCE_FILE) },
};
const OrrType orr_log_type = {
  "log", N_("Log"), N_("The run that the scene plays."), TABLE (log_rows), CHILDREN ("table"),
};

static const OrrProperty playback_rows[] = {
  SOURCE_ROWS,
  { "pace", N_("Pace"), N_("How playing time is shared out over the run"), ORR_KIND_CHOICE, .choices = paces },
  { "duration", N_("Duration"), N_("How long the whole run plays for at normal speed"), ORR_KIND_REAL,
    { .real = 30 }, .unit = "s", .min = 0.1, .max = 1e9, .step = 5 },
  { "travel", N_("Travel time"), N_("How long a message is seen for at normal speed; 0 hides messages"),
    ORR_KIND_REAL, { .real = 0.9 }, .unit = "s", .max = 60, .step = 0.1 },
  { "couplings", N_("Couplings"), N_("Draws the routes that messages take"), ORR_KIND_BOOLEAN, { TRUE } },
  { "labels", N_("Labels"), N_("Draws the names and states of models"), ORR_KIND_BOOLEAN, { TRUE } },
  { "names", N_("All names"), N_("Without this, only the labels that are written for a model or its state are drawn"),
    ORR_KIND_BOOLEAN, { TRUE } },
};
const OrrType orr_playback_type = { "playback", N_("Playback"), N_("How the run is shown."), TABLE (playback_rows) };

static const OrrProperty model_rows[] = {
  SOURCE_ROWS,
  MODEL_ROWS (N_("Width, depth and height; a negative one mirrors the shape, and a platform grows to hold its children"), -1e6),
  { "label", N_("Label"), N_("A line under its name; expressions in braces are filled in, as in queue: {length}"),
    ORR_KIND_TEXT, .unset = N_("Automatic"), .hint = ORR_HINT_TEMPLATE, .flags = ORR_PROPERTY_LOGIC },
  LOOK_ROWS,
  POLYGON_ROWS
  COLLIDER_ROWS
  COMPONENT_ROWS
  SELECT_ROWS
  { "plugin", N_("Plugin"), N_("The atomic model that gives it its behaviour, which a program registers with liborrery"),
    ORR_KIND_TEXT, .unset = N_("None"), .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Written in C") },
  MACHINE_DIAGRAM_ROWS
  COUPLING_DIAGRAM_ROWS
  CLASS_ROW
};
const OrrType orr_model_type = {
  "model", N_("Model"), N_("A shape, or a platform when it holds other models and its shape is automatic."), TABLE (model_rows),
  CHILDREN ("about", "cpp-class", "attribute", "object", ORR_COUPLING_PARTS ORR_COUPLED_PARTS ORR_MACHINE_PARTS, ORR_BEHAVIOR_PARTS "event", ORR_MOTION_PARTS
            ORR_PARAMETER_PARTS "override", ORR_OBSERVER_PARTS "model", "cell-space"),
};

static const OrrProperty foreign_rows[] = { { "#xml", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL } };
const OrrType orr_foreign_type = { "#foreign", TABLE (foreign_rows) };

/* clang-format on */

GPtrArray *
orr_registry_new (void)
{
  static const OrrType *const built_in[] = {
    &orr_scene_type,
    &orr_log_type,
    &orr_table_type,
    &orr_column_type,
    &orr_playback_type,
    &orr_camera_type,
    &orr_model_type,
    &orr_attribute_type,
    &orr_georeference_type,
    &orr_class_type,
    &orr_field_type,
    &orr_object_type,
    &orr_mapping_type,
    &orr_cpp_class_type,
    &orr_event_type,
    &orr_chart_type,
    &orr_chart_series_type,
    &orr_experiment_type,
    &orr_vary_type,
    &orr_about_type,
    ORR_CELL_TYPES,
    ORR_MACHINE_TYPES,
    ORR_COUPLING_TYPES ORR_BEHAVIOR_TYPES ORR_MOTION_TYPES ORR_COMPONENT_TYPES ORR_RUN_TYPES
  };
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
