#include "project/orr-replay-growth.h"

#include "base/orr-error.h"
#include "formats/cdpp/orr-companions.h"
#include "formats/cdpp/orr-ma.h"
#include "formats/csv/orr-table.h"
#include "formats/recording/orr-recording.h"
#include "project/orr-replay-maker.h"

#include "trace/orr-run-cells.h"
#include "trace/orr-survey-growth.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* A model file and what reading it gave. */
typedef struct
{
  char *path;
  OrrBlueprint *blueprint;
  GPtrArray *files;
  GPtrArray *problems;
} Model;

typedef struct _OrrReplayMaker
{
  const OrrReplayRequest *request;
  OrrLogFiles *files;
  Model model;
  gboolean searched;
  OrrRow searched_rows;
  OrrReplayFunc partial;
  gpointer data;
} Load;

OrrReplayRequest
orr_replay_request_from_document (const OrrDocument *document)
{
  const OrrNode *log = orr_node_find_child (orr_document_get_root (document), &orr_log_type);
  OrrReplayRequest request = { .source = ORR_SOURCE_NONE };

  if (!log)
    return request;
  request.source = (OrrSource) orr_node_get (log, "source")->integer;
  request.log = *orr_node_get (log, "path")->text ? g_strdup (orr_node_get (log, "path")->text) : NULL;
  request.model = request.source == ORR_SOURCE_FILE && *orr_node_get (log, "model")->text
                      ? g_strdup (orr_node_get (log, "model")->text)
                      : NULL;
  request.table = request.log ? orr_table_settings_new (document) : NULL;
  return request;
}

void
orr_replay_request_look_at_scene (OrrReplayRequest *self, const OrrDocument *document)
{
  if (self->table)
    orr_table_settings_look_at_scene (self->table, document);
}

static gboolean
asks_for_table (const OrrReplayRequest *self)
{
  return self->table && (self->table->is_given || orr_path_is_table (self->log));
}

gboolean
orr_replay_request_equal (const OrrReplayRequest *a, const OrrReplayRequest *b)
{
  return g_strcmp0 (a->log, b->log) == 0 && g_strcmp0 (a->recording, b->recording) == 0 &&
         g_strcmp0 (a->model, b->model) == 0 &&
         ((!asks_for_table (a) && !asks_for_table (b)) || orr_table_settings_equal (a->table, b->table)) &&
         (a->source == ORR_SOURCE_AUTOMATIC) == (b->source == ORR_SOURCE_AUTOMATIC);
}

void
orr_replay_request_clear (OrrReplayRequest *self)
{
  g_clear_pointer (&self->log, g_free);
  g_clear_pointer (&self->recording, g_free);
  g_clear_pointer (&self->table, orr_table_settings_free);
  g_clear_pointer (&self->model, g_free);
}

static void
model_clear (Model *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->blueprint, orr_blueprint_free);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
}

static void
load_clear (Load *self)
{
  g_clear_pointer (&self->files, orr_log_files_free);
  model_clear (&self->model);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Load, load_clear)

/* @path may be NULL for no model. */
static gboolean
model_read (Model *self, const char *path, GError **error)
{
  model_clear (self);
  self->files = g_ptr_array_new_with_free_func (g_free);
  self->problems = orr_problems_new ();
  if (path && !(self->blueprint = orr_ma_read (path, self->files, self->problems, error)))
    return FALSE;
  self->path = g_strdup (path);
  return TRUE;
}

static void
search_for_model (Load *self, const OrrTrace *trace)
{
  g_autofree char *rival = NULL;
  g_autofree char *path = NULL;
  g_autofree char *rival_name = NULL;

  if (self->request->source != ORR_SOURCE_AUTOMATIC || !self->request->log)
    return;
  path = orr_companions_find_model (self->request->log, trace, &rival);
  model_read (&self->model, path, NULL);
  rival_name = rival ? g_filename_display_basename (rival) : NULL;
  if (rival)
    orr_problems_add (self->model.problems, ORR_SEVERITY_WARNING, path, 0,
                      _("was taken as the log’s model, but “%s” fits as well"), rival_name);
  self->searched = TRUE;
  self->searched_rows = trace->n_rows;
}

static void
check_model (OrrReplay *self, const Load *load, const OrrTrace *logged)
{
  const OrrBlueprint *blueprint = load->model.blueprint;

  if (blueprint && logged->n_rows > 0 && orr_blueprint_measure_fit (blueprint, logged) < 0.5)
    orr_problems_add (self->problems, ORR_SEVERITY_WARNING, self->model, 0, "%s",
                      _("does not fit the log: their models or the sizes of their cell spaces differ"));
  for (guint i = 0; !blueprint && i < self->survey->len; i++)
    if (g_array_index (self->survey, OrrCellPort, i).starts_incomplete &&
        load->request->source == ORR_SOURCE_AUTOMATIC && g_str_has_prefix (self->dialect, "cdpp"))
      {
        orr_problems_add (
            self->problems, ORR_SEVERITY_WARNING, load->request->log, 0, "%s",
            _("no model (.ma) that fits this log was found, so cells have no value until they first change"));
        self->lacks_model = TRUE;
        return;
      }
}

static gpointer
copy_string (gconstpointer string, gpointer unused)
{
  return g_strdup (string);
}

static OrrReplay *
make_replay (const Load *load, OrrTrace *logged)
{
  OrrReplay *self = g_atomic_rc_box_new0 (OrrReplay);
  const OrrBlueprint *blueprint = load->model.blueprint;

  self->trace = blueprint ? orr_blueprint_apply (blueprint, logged) : orr_trace_ref (logged);
  self->topology = orr_topology_new (self->trace, blueprint);
  self->survey = orr_survey_cells (self->trace);
  self->dialect = load->files ? load->files->dialect : NULL;
  self->logs = load->files ? g_ptr_array_copy (load->files->paths, copy_string, NULL) : g_ptr_array_new ();
  self->model = g_strdup (load->model.path);
  self->model_files = g_ptr_array_copy (load->model.files, copy_string, NULL);
  self->palettes = self->survey->len > 0 ? orr_companions_list_palettes (load->request->log, self->model)
                                         : g_ptr_array_new ();
  self->problems = orr_problems_new ();
  return self;
}

static void
pass_on_partial (OrrTrace *trace, gpointer data)
{
  Load *load = data;
  g_autoptr (OrrReplay) replay = NULL;

  if (!load->searched)
    search_for_model (load, trace);
  replay = make_replay (load, trace);
  replay->counts.messages = trace->n_rows;
  replay->partial = TRUE;
  load->partial (replay, load->data);
}

OrrReplayMaker *
orr_replay_maker_new (const OrrReplayRequest *request, const OrrLogFiles *files, GError **error)
{
  Load *self = g_new (Load, 1);

  *self = (Load){ request, orr_log_files_copy (files) };
  if (!model_read (&self->model, request->model, error))
    g_clear_pointer (&self, orr_replay_maker_free);
  return self;
}

void
orr_replay_maker_free (OrrReplayMaker *self)
{
  load_clear (self);
  g_free (self);
}

OrrReplay *
orr_replay_maker_make (OrrReplayMaker *self, OrrTrace *logged, OrrLogCounts counts, const GPtrArray *problems,
                       gboolean is_partial)
{
  OrrReplay *replay;

  /* A log's first lines may not tell whose it is. */
  if (!is_partial || logged->n_rows / 2 >= self->searched_rows)
    search_for_model (self, logged);
  replay = make_replay (self, logged);
  replay->counts = counts;
  replay->partial = is_partial;
  if (!is_partial)
    check_model (replay, self, logged);
  orr_problems_append (replay->problems, self->model.problems);
  orr_problems_append (replay->problems, problems);
  return replay;
}

static void
add_warnings (OrrReplay *self)
{
  const OrrTrace *trace = self->trace;

  for (guint32 i = 0; self->survey->len > 0 && i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      g_autofree char *message = NULL;

      if (channel->kind != ORR_EVENT_VARIABLE || !g_str_equal (channel->port, ORR_WARNING_VARIABLE))
        continue;
      message = orr_value_to_string (orr_trace_decode (trace, orr_values_look_back (trace, i, trace->n_rows)),
                                     ORR_VALUE_EXACT);
      orr_problems_add (self->problems, ORR_SEVERITY_WARNING, NULL, 0, "%s", message)->node =
          orr_run_get_entity (trace->run, channel->model)->body;
    }
}

OrrReplay *
orr_replay_extend_run (const OrrReplay *earlier, OrrTrace *trace, GArray *inputs)
{
  OrrReplay *self = g_atomic_rc_box_new0 (OrrReplay);

  self->trace = orr_trace_ref (trace);
  self->topology = orr_topology_ref (orr_run_get_topology (trace));
  self->survey = earlier && orr_trace_extends (trace, earlier->trace)
                     ? orr_survey_extend (earlier->survey, earlier->trace, trace)
                     : orr_survey_cells (trace);
  self->counts.messages = trace->n_rows;
  self->logs = g_ptr_array_new ();
  self->model_files = g_ptr_array_new ();
  self->palettes = g_ptr_array_new ();
  self->problems = orr_problems_new ();
  self->inputs = g_array_ref (inputs);
  add_warnings (self);
  return self;
}

OrrReplay *
orr_replay_new_for_run (OrrTrace *trace, GArray *inputs)
{
  return orr_replay_extend_run (NULL, trace, inputs);
}

static OrrReplay *
load_recording (const char *path, OrrJob *job, GError **error)
{
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (OrrTrace) trace = orr_recording_read_run (path, &inputs, job, error);

  return trace ? orr_replay_new_for_run (trace, inputs) : NULL;
}

OrrReplay *
orr_replay_new_for_table (OrrTable *table, const char *path)
{
  g_auto (Load) load = { .request = &(OrrReplayRequest){ .log = (char *) path } };
  OrrReplay *self;

  model_read (&load.model, NULL, NULL);
  self = make_replay (&load, table->trace);
  self->dialect = table->plan->is_events ? "events-csv" : "table";
  self->counts = table->counts;
  self->levers = g_steal_pointer (&table->levers);
  g_ptr_array_set_free_func (self->logs, g_free);
  g_ptr_array_add (self->logs, g_strdup (path));
  orr_problems_append (self->problems, table->problems);
  return self;
}

static OrrReplay *
load_table (const OrrReplayRequest *request, OrrJob *job, GError **error)
{
  g_autoptr (OrrTable) table = orr_table_load (request->log, request->table, job, error);

  return table ? orr_replay_new_for_table (table, request->log) : NULL;
}

OrrReplay *
orr_replay_load (const OrrReplayRequest *request, OrrJob *job, OrrReplayFunc partial, gpointer data,
                 GError **error)
{
  g_auto (Load) load = { .request = request, .partial = partial, .data = data };
  OrrLoadOptions options = { .job = job, .partial = partial ? pass_on_partial : NULL, .partial_data = &load };
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  g_autoptr (OrrTrace) logged = NULL;
  g_autoptr (GError) refusal = NULL;
  OrrLogCounts counts = { 0 };

  if (request->recording)
    return load_recording (request->recording, job, error);
  if (request->log && !(load.files = orr_log_files_find (request->log, !request->alone, &refusal)))
    {
      if (request->table && (asks_for_table (request) || orr_table_sniff (request->log)))
        return load_table (request, job, error);
      g_propagate_error (error, g_steal_pointer (&refusal));
      return NULL;
    }
  if (!model_read (&load.model, request->model, error))
    return NULL;
  if (!(logged =
            load.files ? orr_log_load (load.files, &options, &counts, problems, error) : orr_trace_new ()))
    return NULL;
  return orr_replay_maker_make (&load, logged, counts, problems, FALSE);
}

static gboolean
is_same_file (gconstpointer a, gconstpointer b)
{
  GStatBuf first, second;

  return a && g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

gboolean
orr_replay_check_target (const OrrReplay *self, const char *path, GError **error)
{
  if (is_same_file (self->model, path) ||
      g_ptr_array_find_with_equal_func (self->logs, path, is_same_file, NULL))
    return orr_fail (error, ORR_ERROR_WRITE, path, 0, "%s",
                     _("is the log or model that is being played; choose another name"));
  return TRUE;
}

OrrReplay *
orr_replay_ref (OrrReplay *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
replay_clear (gpointer data)
{
  OrrReplay *self = data;

  g_array_unref (self->survey);
  g_clear_pointer (&self->levers, orr_levers_free);
  orr_topology_unref (self->topology);
  orr_trace_unref (self->trace);
  g_ptr_array_unref (self->logs);
  g_free (self->model);
  g_ptr_array_unref (self->model_files);
  g_ptr_array_unref (self->palettes);
  g_clear_pointer (&self->inputs, g_array_unref);
  g_ptr_array_unref (self->problems);
}

void
orr_replay_unref (OrrReplay *self)
{
  g_atomic_rc_box_release_full (self, replay_clear);
}
