#include "library/orr-library.h"
#include "base/orr-error.h"
#include "base/orr-fingerprint.h"
#include "expr/orr-expr-format.h"
#include "formats/bundle/orr-bundle.h"
#include "formats/recording/orr-recording.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-assign.h"
#include "model/orr-results.h"
#include "model/orr-xml.h"
#include "project/orr-assets.h"
#include "sim/orr-inputs.h"
#include "sim/orr-plugins.h"
#include "sim/orr-sim.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* Running a document through orrery.h. A run is a function of the document and the inputs, so going back is
 * running again, which needs no recording. */

/* How much is done between two looks at whether to stop. */
#define SLICE 4096

struct Orrery
{
  OrrPlugins *plugins;
  char *path;
  OrrDocument *document;
  OrrAssets *assets; /* the meshes of what collides */
  GArray *inputs;    /* OrrInput, in order */
  OrrRecordMode record;
  OrrSim *sim;          /* made when it is first needed */
  GArray *result_names; /* OrrResult */
  gboolean is_busy;     /* the host's own functions may be being called */
  atomic_bool stops;

  GError *error;
  OrrArena arena;
  GString *text;
};

G_STATIC_ASSERT (ORRERY_NEVER == ORR_TIME_END && ORRERY_SECOND == ORR_SECOND);

const char *
orrery_version (void)
{
  return ORR_VERSION;
}

Orrery *
orrery_new (void)
{
  Orrery *self = g_new0 (Orrery, 1);

  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  self->plugins = orr_plugins_new ();
  self->inputs = orr_inputs_new (NULL);
  self->text = g_string_new (NULL);
  return self;
}

static void
drop_run (Orrery *self)
{
  self->is_busy = TRUE;
  g_clear_pointer (&self->sim, orr_sim_free);
  g_clear_pointer (&self->result_names, g_array_unref);
  self->is_busy = FALSE;
}

void
orrery_free (Orrery *self)
{
  if (!self)
    return;
  drop_run (self);
  g_clear_pointer (&self->document, orr_document_free);
  g_clear_pointer (&self->assets, orr_assets_free);
  orr_plugins_free (self->plugins);
  g_array_unref (self->inputs);
  g_clear_error (&self->error);
  orr_arena_clear (&self->arena);
  g_string_free (self->text, TRUE);
  g_free (self->path);
  g_free (self);
}

const char *
orrery_error (const Orrery *self)
{
  return self->error ? self->error->message : "";
}

static bool
refuse (Orrery *self, const char *cause)
{
  g_clear_error (&self->error);
  return orr_fail (&self->error, ORR_ERROR_INVALID, self->path, 0, "%s", cause);
}

static bool
begin (Orrery *self)
{
  g_clear_error (&self->error);
  return !self->is_busy || refuse (self, _("A plugin cannot call this during a run"));
}

static bool
begin_with_document (Orrery *self)
{
  return begin (self) && (self->document || refuse (self, _("No document has been loaded")));
}

/* Every error, a line each. */
static bool
refuse_run (Orrery *self, const GPtrArray *problems)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      const OrrProblem *problem = problems->pdata[i];
      g_autofree char *line = orr_locate_message (self->path, problem->line, problem->message);

      if (problem->severity == ORR_SEVERITY_ERROR)
        g_string_append_printf (lines, "%s%s", lines->len ? "\n" : "", line);
    }
  g_clear_error (&self->error);
  return orr_fail (&self->error, ORR_ERROR_INVALID, NULL, 0, "%s", lines->str);
}

static bool
begin_with_run (Orrery *self)
{
  g_autoptr (GPtrArray) problems = NULL;

  if (!begin_with_document (self))
    return false;
  if (self->sim)
    return true;
  problems = orr_problems_new ();
  self->is_busy = TRUE;
  self->sim = orr_sim_new (self->document,
                           &(OrrSimOptions){ self->record, self->inputs, self->plugins, .keeps_ports = TRUE,
                                             .get_mesh = orr_assets_require_mesh, .mesh_data = self->assets },
                           problems);
  self->is_busy = FALSE;
  return self->sim || refuse_run (self, problems);
}

static OrrDocument *
read_document (const char *path, GError **error)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_auto (OrrUnpacked) unpacked = { 0 };

  if (orr_bundle_sniff (path) &&
      !orr_bundle_unpack (path, orr_fingerprint_file (path), &unpacked, NULL, error))
    return NULL;
  return orr_xml_load (unpacked.document ? unpacked.document : path, problems, error);
}

bool
orrery_load (Orrery *self, const char *path)
{
  OrrDocument *document = begin (self) ? read_document (path, &self->error) : NULL;

  if (!document)
    return false;
  orrery_reset (self);
  g_clear_pointer (&self->document, orr_document_free);
  g_clear_pointer (&self->assets, orr_assets_free);
  self->document = document;
  self->assets = orr_assets_new ();
  g_free (self->path);
  self->path = g_strdup (path);
  return true;
}

bool
orrery_set (Orrery *self, const char *name, const char *value)
{
  g_autofree char *assignment = g_strconcat (name, "=", value, NULL);

  if (!begin_with_document (self))
    return false;
  drop_run (self);
  return orr_assign (self->document, assignment, &self->error);
}

bool
orrery_set_seed (Orrery *self, uint64_t seed)
{
  g_autofree char *cause = NULL;
  double most = orr_simulation_type.properties[orr_type_find (&orr_simulation_type, "seed")].max;

  if (!begin_with_document (self))
    return false;
  if ((double) seed > most)
    return refuse (self, cause = g_strdup_printf (_("A seed is at most %.0f"), most));
  drop_run (self);
  orr_assign_seed (self->document, (gint64) seed);
  return true;
}

bool
orrery_set_recording (Orrery *self, bool records)
{
  if (!begin (self))
    return false;
  drop_run (self);
  self->record = records ? ORR_RECORD_ALL : ORR_RECORD_NOTHING;
  return true;
}

bool
orrery_save_recording (Orrery *self, const char *path)
{
  g_autoptr (OrrTrace) trace = NULL;

  if (!begin_with_run (self))
    return false;
  if (self->record != ORR_RECORD_ALL)
    return refuse (self, _("The run is not being recorded"));
  trace = orr_sim_snapshot (self->sim);
  return orr_recording_write (path, self->document, self->inputs, trace, NULL, &self->error);
}

void
orrery_reset (Orrery *self)
{
  if (!begin (self))
    return;
  drop_run (self);
  g_array_set_size (self->inputs, 0);
}

bool
orrery_register_atomic (Orrery *self, const char *name, const OrreryAtomic *atomic, void *data)
{
  if (!begin (self))
    return false;
  drop_run (self);
  return orr_plugins_add_atomic (self->plugins, name, atomic, data, &self->error);
}

bool
orrery_register_controller (Orrery *self, const char *name, const OrreryController *controller, void *data)
{
  if (!begin (self))
    return false;
  drop_run (self);
  return orr_plugins_add_controller (self->plugins, name, controller, data, &self->error);
}

static bool
check_time (Orrery *self, OrreryTime time)
{
  if (time > ORR_TIME_MAX && time != ORRERY_NEVER)
    return refuse (self, _("That time is later than any that a run can reach"));
  return time >= orrery_time (self) || refuse (self, _("That time is in the past"));
}

bool
orrery_run (Orrery *self, OrreryTime until)
{
  gboolean is_there = FALSE;

  if (!self->is_busy)
    self->stops = false;
  if (!begin_with_run (self) || !check_time (self, until))
    return false;
  self->is_busy = TRUE;
  while (!is_there && !self->stops)
    is_there = orr_sim_run (self->sim, until, SLICE);
  self->is_busy = FALSE;
  if (orrery_ending (self) >= ORRERY_ENDING_BUDGET)
    return refuse (self, orr_sim_get_ending (self->sim)->message);
  return is_there || refuse (self, _("The run was stopped"));
}

bool
orrery_seek (Orrery *self, OrreryTime time)
{
  if (!begin (self))
    return false;
  if (time >= 0 && time < orrery_time (self))
    drop_run (self);
  return orrery_run (self, time);
}

void
orrery_stop (Orrery *self)
{
  self->stops = true;
}

static guint32
find_model (Orrery *self, const char *path)
{
  return path ? orr_sim_find_model (self->sim, path, &self->error) : 0;
}

bool
orrery_inject (Orrery *self, OrreryTime time, const char *model, const char *port, const char *value)
{
  OrrInput input = { time, .port = (char *) port, .value = (char *) value };
  guint32 entity;

  if (!begin_with_run (self) || !check_time (self, MIN (time, ORRERY_NEVER - 1)) ||
      (entity = find_model (self, model)) == ORR_NONE)
    return false;
  if (!port || !value)
    return refuse (self, _("An input needs a port and a value"));
  input.entity = orr_population_get (orr_sim_get_population (self->sim), entity)->key;
  input.after = time == orrery_time (self) ? orr_sim_count_instant (self->sim) : 0;
  if (!orr_sim_add_input (self->sim, &input, &self->error))
    return false;
  orr_inputs_add (self->inputs, &input);
  return true;
}

OrreryTime
orrery_time (const Orrery *self)
{
  return self->sim ? orr_sim_get_time (self->sim) : 0;
}

OrreryEnding
orrery_ending (const Orrery *self)
{
  static const OrreryEnding endings[] = {
    [ORR_ENDING_UNTIL] = ORRERY_ENDING_UNTIL,     [ORR_ENDING_QUIET] = ORRERY_ENDING_QUIET,
    [ORR_ENDING_BUDGET] = ORRERY_ENDING_BUDGET,   [ORR_ENDING_DEADLOCK] = ORRERY_ENDING_DEADLOCK,
    [ORR_ENDING_LOOP] = ORRERY_ENDING_LOOP,       [ORR_ENDING_FAULT] = ORRERY_ENDING_FAULT,
    [ORR_ENDING_CONTACT] = ORRERY_ENDING_CONTACT,
  };

  return self->sim ? endings[orr_sim_get_ending (self->sim)->kind] : ORRERY_ENDING_NONE;
}

uint64_t
orrery_transitions (const Orrery *self)
{
  return self->sim ? orr_sim_count_transitions (self->sim) : 0;
}

static bool
evaluate (Orrery *self, const char *model, const char *expression, OrrExprValue *value)
{
  guint32 entity;

  if (!begin_with_run (self) || (entity = find_model (self, model)) == ORR_NONE)
    return false;
  orr_arena_reset (&self->arena);
  return orr_sim_evaluate (self->sim, entity, expression, &self->arena, value, &self->error);
}

bool
orrery_read_number (Orrery *self, const char *model, const char *expression, double *number)
{
  OrrExprValue value;

  if (!evaluate (self, model, expression, &value))
    return false;
  *number = orr_library_get_number (value);
  return !isnan (*number) ||
         orr_fail (&self->error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a number"), expression);
}

bool
orrery_read_vector (Orrery *self, const char *model, const char *expression, double vector[3])
{
  OrrExprValue value;

  if (!evaluate (self, model, expression, &value))
    return false;
  if (value.kind != ORR_EXPR_VECTOR)
    return orr_fail (&self->error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a vector"), expression);
  memcpy (vector, value.parts, 3 * sizeof (double));
  return true;
}

const char *
orrery_read_text (Orrery *self, const char *model, const char *expression)
{
  OrrExprValue value;

  if (!evaluate (self, model, expression, &value))
    return NULL;
  orr_expr_append (g_string_truncate (self->text, 0), orr_sim_name_models (self->sim, value, &self->arena),
                   ORR_EXPR_PLAIN);
  return self->text->str;
}

/* Undefined if it fails. */
static OrrExprValue
evaluate_result (guint32 entity, const char *source, gpointer data)
{
  Orrery *self = data;
  OrrExprValue value;

  orr_arena_reset (&self->arena);
  return orr_sim_evaluate (self->sim, entity, source, &self->arena, &value, NULL) ? value : ORR_EXPR_NOTHING;
}

const char *
orrery_result_name (Orrery *self, size_t index)
{
  if (!begin_with_run (self))
    return NULL;
  if (!self->result_names)
    self->result_names = orr_results_collect (orr_sim_get_population (self->sim), evaluate_result, self);
  return index < self->result_names->len ? g_array_index (self->result_names, OrrResult, index).name : NULL;
}

bool
orrery_read_result (Orrery *self, const char *name, double *number)
{
  g_autoptr (GArray) results = NULL;

  if (!begin_with_run (self))
    return false;
  results = orr_results_collect (orr_sim_get_population (self->sim), evaluate_result, self);
  for (guint i = 0; i < results->len; i++)
    if (g_str_equal (g_array_index (results, OrrResult, i).name, name))
      {
        *number = g_array_index (results, OrrResult, i).value;
        return !isnan (*number) || orr_fail (&self->error, ORR_ERROR_INVALID, NULL, 0,
                                             _("The result “%s” has no value now"), name);
      }
  return orr_fail (&self->error, ORR_ERROR_INVALID, self->path, 0, _("There is no result “%s”"), name);
}
