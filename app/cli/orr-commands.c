#include "formats/cdpp/orr-cell-table.h"
#include "formats/cdpp/orr-companions.h"
#include "model/orr-schema.h"
#include "orr-cli.h"
#include "orr-command-export.h"
#include "orr-report.h"
#include "project/orr-check-frame.h"
#include "project/orr-history.h"
#include "project/orr-inspect.h"
#include "project/orr-project-city.h"
#include "project/orr-project-ma.h"
#include "project/orr-project-run.h"
#include "project/orr-project-world.h"
#include "project/orr-robot.h"

#include <glib/gi18n.h>
#include <stdio.h>

static void
describe_scene (OrrReport *report, OrrProject *project)
{
  const OrrFrame *frame = orr_project_get_frame (project);
  g_autoptr (OrrPopulation) population = orr_population_new (orr_project_get_document (project), NULL);
  double triangles = 0;

  for (guint i = 0; i < frame->stage->meshes->len; i++)
    triangles += orr_frame_get_batch (frame, i)->len *
                 (((const OrrMesh *) frame->stage->meshes->pdata[i])->indices->len / 3.0);
  orr_report_add_number (report, "models", population->n_authored - 1);
  orr_report_add_number (report, "triangles", triangles);
  if (orr_project_get_city_counts (project))
    {
      orr_report_add_number (report, "buildings", orr_project_get_city_counts (project)->buildings);
      orr_report_add_number (report, "polygons", orr_project_get_city_counts (project)->polygons);
    }
}

static void
describe_robot (OrrReport *report, const OrrUrdfCounts *counts)
{
  orr_report_add_number (report, "links", counts->links);
  orr_report_add_number (report, "joints", counts->joints);
  for (guint type = 0; type < ORR_URDF_N_TYPES; type++)
    orr_report_add_number (report, orr_urdf_types[type], counts->types[type]);
  orr_report_add_number (report, "mimic", counts->mimics);
  orr_report_add_number (report, "mesh_files", counts->mesh_files);
}

static int
run_info (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_telling (arguments, TRUE, error);
  const OrrReplay *replay = project ? orr_project_get_replay (project) : NULL;
  g_autoptr (GPtrArray) offered = NULL;
  const char *model;
  OrrReport report;

  if (!replay)
    return ORR_EXIT_FAILURE;
  report = (OrrReport){ g_string_new (NULL), arguments->json };
  if (replay->dialect)
    {
      OrrTime end_ms = replay->trace->end / ORR_MILLISECOND;

      orr_report_add_text (&report, "dialect", replay->dialect);
      orr_report_add_number (&report, "messages", (double) replay->counts.messages);
      orr_report_add_number (&report, "X", (double) orr_trace_count_kind (replay->trace, ORR_EVENT_INPUT));
      orr_report_add_number (&report, "Y", (double) orr_trace_count_kind (replay->trace, ORR_EVENT_OUTPUT));
      orr_report_add_number (&report, "end_ms", (double) end_ms);
      orr_report_add_number (&report, "skipped", (double) replay->counts.skipped);
    }
  if (orr_project_get_history (project))
    {
      OrrTime end_ms = replay->trace->end / ORR_MILLISECOND;

      orr_report_add_number (&report, "revision",
                             (double) orr_replica_get_revision (orr_project_get_replica (project)));
      orr_report_add_number (&report, "end_ms", (double) end_ms);
    }
  if (replay->dialect && !orr_project_get_path (project) && !orr_project_get_replica (project))
    orr_report_add_number (&report, "models", (double) orr_trace_count_logged (replay->trace));
  else
    describe_scene (&report, project);
  if (orr_project_get_robot_counts (project))
    describe_robot (&report, orr_project_get_robot_counts (project));
  model = orr_project_get_ma_path (project);
  orr_report_add_text (&report, "model", model);
  offered = !replay->dialect && model ? orr_companions_list_logs (model, NULL) : NULL;
  orr_report_add_paths (&report, "logs", offered ? offered : replay->logs);
  return orr_report_print (&report);
}

static int
run_cells (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_telling (arguments, TRUE, error);

  int status;

  if (!project || !orr_simulate_as_needed (arguments, project, arguments->at, &status, error))
    return ORR_EXIT_FAILURE;
  orr_print (orr_cell_table_write (orr_project_get_trace (project), orr_project_get_playhead (project).row));
  return status;
}

void
orr_tell_of_frame (OrrProject *project)
{
  g_autoptr (GPtrArray) problems = orr_check_frame (project);

  orr_tell_problems (problems);
}

static gboolean
seek (const OrrArguments *arguments, OrrProject *project, OrrTime time, GError **error)
{
  if (orr_project_get_history (project))
    return orr_history_visit (orr_project_get_history (project), time, time, arguments->job, error);
  orr_project_set_playhead (project, orr_trace_locate_time (orr_project_get_trace (project), time));
  return TRUE;
}

/* Goes to each --via, and back. */
static gboolean
take_detours (const OrrArguments *arguments, OrrProject *project, GError **error)
{
  OrrPlayhead playhead = orr_project_get_playhead (project);

  for (guint i = 0; i < arguments->via->len; i++)
    {
      if (!seek (arguments, project, g_array_index (arguments->via, OrrTime, i), error))
        return FALSE;
      orr_project_get_frame (project);
    }
  if (orr_project_get_history (project))
    return arguments->via->len == 0 || seek (arguments, project, playhead.time, error);
  orr_project_set_playhead (project, playhead);
  return TRUE;
}

static int
run_state (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_telling (arguments, FALSE, error);
  const OrrFrame *frame;
  OrrTime until = arguments->at;
  int status;

  for (guint i = 0; i < arguments->via->len; i++)
    until = MAX (until, g_array_index (arguments->via, OrrTime, i));
  if (!project || !orr_simulate_as_needed (arguments, project, until, &status, error))
    return ORR_EXIT_FAILURE;
  if (!take_detours (arguments, project, error))
    return ORR_EXIT_FAILURE;
  orr_tell_of_frame (project);
  frame = orr_project_get_frame (project);
  orr_print (arguments->json ? orr_inspect_write_json (frame) : orr_inspect_write_text (frame));
  return status;
}

/* Some faults, such as a cycle of ports, show only when a run is set up. */
static void
try_starting (OrrProject *project, GPtrArray *problems)
{
  g_autoptr (OrrSim) sim = orr_project_make_sim (project, ORR_RECORD_NOTHING, NULL, NULL);
  const GPtrArray *refusals = orr_project_get_run_problems (project);

  for (guint i = 0; !sim && i < refusals->len; i++)
    {
      const OrrProblem *refusal = refusals->pdata[i];

      /* Another program may register the plugin, and a missing include has been told of. */
      if (!orr_project_get_ma (project) || !orr_project_get_ma (project)->lacks_include)
        orr_problems_add (
            problems, g_strcmp0 (refusal->property, "plugin") == 0 ? ORR_SEVERITY_WARNING : refusal->severity,
            orr_project_get_ma (project) ? orr_project_get_origin (project) : orr_project_get_path (project),
            refusal->line, "%s", refusal->message);
    }
}

static int
run_check (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_quietly (arguments, FALSE, error);
  g_autoptr (GPtrArray) problems = project ? orr_project_list_problems (project) : NULL;

  if (!problems)
    return ORR_EXIT_FAILURE;
  if (orr_problems_count (problems, ORR_SEVERITY_ERROR) == 0 && orr_project_can_run (project))
    try_starting (project, problems);
  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *message = orr_describe_problem (problems->pdata[i]);

      puts (message);
    }
  return orr_problems_count (problems, arguments->strict ? ORR_SEVERITY_WARNING : ORR_SEVERITY_ERROR) > 0
             ? ORR_EXIT_FAILURE
             : ORR_EXIT_SUCCESS;
}

static int
run_schema (const OrrArguments *arguments, GError **error)
{
  g_autoptr (GPtrArray) registry = orr_registry_new ();

  return orr_print (arguments->markdown ? orr_schema_write_reference (registry)
                                        : orr_schema_write_xsd (registry));
}

/* The formatter takes each N_() for a level of nesting. */
/* clang-format off */
const OrrCommand orr_commands[] = {
  { "info", N_("Count the messages and models of a log, a model or a document"),
    ORR_TAKES_FILE | ORR_TAKES_JSON, run_info },
  { "cells", N_("Print the value of every cell at a time"),
    ORR_TAKES_FILE | ORR_TAKES_AT | ORR_TAKES_INPUTS, run_cells },
  { "run", N_("Run a document’s models, and print its results"),
    ORR_TAKES_FILE | ORR_TAKES_RUN | ORR_TAKES_INPUTS | ORR_TAKES_JSON | ORR_TAKES_STRICT, orr_run_models },
  { "collisions", N_("List when models touch or come too close, over a run, a recording or a log"),
    ORR_TAKES_FILE | ORR_TAKES_UNTIL | ORR_TAKES_INPUTS | ORR_TAKES_JSON, orr_run_collisions },
  { "state", N_("Print every model’s state, position and values at a time"),
    ORR_TAKES_FILE | ORR_TAKES_AT | ORR_TAKES_VIA | ORR_TAKES_INPUTS | ORR_TAKES_JSON, run_state },
  { "measure", N_("Print the distance between two models at a time"),
    ORR_TAKES_FILE | ORR_TAKES_MODELS | ORR_TAKES_AT | ORR_TAKES_INPUTS | ORR_TAKES_JSON, orr_run_measure },
  { "render", N_("Draw the scene at a time, as a PNG"),
    ORR_TAKES_FILE | ORR_TAKES_AT | ORR_TAKES_OUTPUT | ORR_TAKES_VIEW | ORR_TAKES_INPUTS | ORR_TAKES_JSON,
    orr_run_render },
  { "export", N_("Write a video, an animated scene, a diagram, events, a run or a bundle"),
    ORR_TAKES_FILE | ORR_TAKES_AT | ORR_TAKES_OUTPUT | ORR_TAKES_VIEW | ORR_TAKES_INPUTS | ORR_TAKES_EXPORT |
    ORR_TAKES_JSON, orr_run_export, orr_export_options },
  { "check", N_("List the problems in a document, a log or a model"),
    ORR_TAKES_FILE | ORR_TAKES_STRICT, run_check },
  { "collide", N_("Test two mesh files for contact, with the second at each of a list of poses"),
    ORR_TAKES_MESHES | ORR_TAKES_JSON, orr_run_collide },
  { "new", N_("Make a document from nothing"),
    ORR_TAKES_OUTPUT | ORR_TAKES_EDITS, orr_run_new },
  { "edit", N_("Edit a document as the window would"),
    ORR_TAKES_FILE | ORR_TAKES_OUTPUT | ORR_MAY_LACK_OUTPUT | ORR_TAKES_EDITS, orr_run_edit },
  { "recover", N_("List the journals of unsaved work, or save one as a document"),
    ORR_TAKES_JOURNAL | ORR_TAKES_OUTPUT | ORR_MAY_LACK_OUTPUT, orr_run_recover },
  { "cache", N_("Show, clear or set up the cache of large logs"),
    ORR_TAKES_CACHE | ORR_TAKES_JSON, orr_run_cache },
  { "schema", N_("Print the XML Schema of documents"),
    ORR_TAKES_MARKDOWN, run_schema },
  { 0 },
};
/* clang-format on */
