#include "base/orr-error.h"
#include "base/orr-text.h"
#include "formats/cdpp/orr-cell-table.h"
#include "formats/cdpp/orr-ev.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-colliders.h"
#include "model/orr-results.h"
#include "orr-cli.h"
#include "orr-command-stats.h"
#include "orr-command-verify.h"
#include "orr-report.h"
#include "orr-study-commands.h"
#include "project/orr-breakpoint-edit.h"
#include "project/orr-breakpoints.h"
#include "project/orr-export.h"
#include "project/orr-project-ma.h"
#include "project/orr-project-range.h"
#include "project/orr-project-world.h"
#include "sim/orr-events.h"
#include "sim/orr-monitor.h"
#include "sim/orr-sim-stats.h"
#include "sim/orr-sim-watch.h"
#include "study/orr-responses.h"

#include <glib/gi18n.h>

/* What the document says, in seconds; 0 for never. */
static double
get_own_end (OrrProject *project)
{
  const OrrNode *settings =
      orr_node_find_child (orr_document_get_root (orr_project_get_document (project)), &orr_simulation_type);

  return settings ? orr_node_get (settings, "until")->real : 0;
}

/* A time that was asked for counts for more than the document's own end. */
static void
allow_time (OrrProject *project, OrrTime until)
{
  OrrDocument *document = orr_project_get_document (project);

  if (until == ORR_TIME_END || get_own_end (project) == 0 ||
      get_own_end (project) * ORR_SECOND >= (double) until)
    return;
  orr_document_begin (document, "", ORR_ORIGIN_IMPORT);
  orr_document_set (document, orr_node_find_child (orr_document_get_root (document), &orr_simulation_type),
                    "until", (OrrDatum){ .real = 0 });
  orr_document_commit (document);
}

static void
stop_at_contact (OrrProject *project)
{
  OrrDocument *document = orr_project_get_document (project);
  const OrrNode *root = orr_document_get_root (document);

  orr_document_begin (document, "", ORR_ORIGIN_IMPORT);
  if (!orr_node_find_child (root, &orr_simulation_type))
    orr_document_insert (document, orr_node_new (&orr_simulation_type, orr_document_make_id (document)), root,
                         NULL);
  orr_document_set (document, orr_node_find_child (root, &orr_simulation_type), "stop-at-contact",
                    (OrrDatum){ .integer = TRUE });
  orr_document_commit (document);
}

/* --events replace a document's own. As with CD++, a .ma has no others. */
static void
drop_own_events (const OrrArguments *arguments, OrrProject *project)
{
  OrrDocument *document = orr_project_get_document (project);
  const OrrMaOrigin *origin = orr_project_get_ma (project);

  if ((!arguments->events && !origin) || orr_project_get_replica (project) ||
      orr_document_tally (document, orr_node_is_event) == 0)
    return;
  if (!arguments->events)
    {
      g_autofree char *note = orr_describe_problem (
          &(OrrProblem){ ORR_SEVERITY_NOTE, origin->events,
                         .message = _("fits the model, but is used only if --events names it") });

      orr_tell (note);
    }
  orr_document_begin (document, "", ORR_ORIGIN_IMPORT);
  orr_events_remove_all (document);
  orr_document_commit (document);
}

/* Leaves *@inputs NULL without --events. */
static gboolean
read_inputs (const OrrArguments *arguments, OrrProject *project, GArray **inputs, GError **error)
{
  g_autoptr (OrrPopulation) population = NULL;

  drop_own_events (arguments, project);
  population = arguments->events ? orr_population_new (orr_project_get_document (project), NULL) : NULL;

  return !population || (*inputs = orr_ev_read (arguments->events, population, error));
}

/* Tells why a run stopped short of @until, if it did. FALSE if that is a failure. */
static gboolean
tell_ending (OrrProject *project, const OrrEnding *ending, OrrTime until)
{
  gboolean has_failed =
      ending->kind > ORR_ENDING_BUDGET || (ending->kind == ORR_ENDING_BUDGET && until != ORR_TIME_END);
  const OrrNode *culprit = ending->culprits && ending->culprits->len > 0
                               ? orr_document_lookup (orr_project_get_document (project),
                                                      g_array_index (ending->culprits, OrrCulprit, 0).node)
                               : NULL;
  g_autofree char *message = NULL;

  if (ending->kind < ORR_ENDING_BUDGET || ending->time > until)
    return TRUE;
  message = orr_describe_problem (&(OrrProblem){ has_failed ? ORR_SEVERITY_ERROR : ORR_SEVERITY_WARNING,
                                                 (char *) orr_project_get_origin (project),
                                                 culprit ? culprit->line : 0, .message = ending->message });
  orr_tell (message);
  return !has_failed;
}

gboolean
orr_simulate_as_needed (const OrrArguments *arguments, OrrProject *project, OrrTime until, int *status,
                        GError **error)
{
  g_autoptr (GArray) inputs = NULL;
  gboolean had_run = orr_project_has_run (project);

  *status = ORR_EXIT_SUCCESS;
  if (arguments->events && orr_project_plays_world (project))
    return orr_fail_usage (error, "%s",
                           _("A world’s history takes no --events; give them to “world join” or “run”"));
  if (!orr_project_can_run (project))
    return !arguments->events || orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, "%s",
                                           _("has no model that could take events"));
  if (orr_project_get_replay (project)->dialect && !orr_project_has_run (project) && !arguments->events)
    return TRUE;
  if (!had_run)
    allow_time (project, until);
  if (!read_inputs (arguments, project, &inputs, error) ||
      !orr_project_simulate (project, until, inputs, arguments->job, error))
    return FALSE;
  if (!had_run)
    orr_tell_problems (orr_project_get_replay (project)->problems);
  if (!tell_ending (project, &orr_project_get_trace (project)->run->ending, until))
    *status = ORR_EXIT_FAILURE;
  orr_project_set_playhead (project, orr_trace_locate_time (orr_project_get_trace (project), arguments->at));
  return TRUE;
}

typedef struct
{
  OrrSim *sim;
  const char *origin;
  GHashTable *told; /* the expressions that have failed */
  OrrArena arena;
} Evaluator;

static void
tell_missing (Evaluator *self, const char *source, const GError *error)
{
  g_autofree char *cause = g_strdup_printf (_("the result “%s” has no value: %s"), source, error->message);
  g_autofree char *message =
      orr_describe_problem (&(OrrProblem){ ORR_SEVERITY_WARNING, (char *) self->origin, .message = cause });

  if (g_hash_table_add (self->told, (gpointer) source))
    orr_tell (message);
}

static OrrExprValue
evaluate (guint32 entity, const char *source, gpointer data)
{
  Evaluator *self = data;
  g_autoptr (GError) error = NULL;
  OrrExprValue value;

  orr_arena_reset (&self->arena);
  if (orr_sim_evaluate (self->sim, entity, source, &self->arena, &value, &error))
    return value;
  tell_missing (self, source, error);
  return ORR_EXPR_NOTHING;
}

static void
add_results (OrrReport *report, OrrProject *project, OrrSim *sim)
{
  g_autoptr (GHashTable) told = g_hash_table_new (g_str_hash, g_str_equal);
  Evaluator evaluator = { sim, orr_project_get_origin (project), told };
  g_autoptr (GArray) results = orr_results_collect (orr_sim_get_population (sim), evaluate, &evaluator);
  g_autoptr (GString) object = g_string_new ("{");

  orr_arena_clear (&evaluator.arena);
  for (guint i = 0; i < results->len; i++)
    {
      const OrrResult *result = &g_array_index (results, OrrResult, i);
      g_autofree char *figure = g_strconcat (orr_number_format_rounded (result->value, 10).text,
                                             *result->unit ? " " : "", result->unit, NULL);

      if (!report->json)
        orr_report_add_text (report, result->name, isfinite (result->value) ? figure : NULL);
      orr_text_append_json (i ? g_string_append_c (object, ',') : object, result->name);
      g_string_append_printf (object, ":%s",
                              isfinite (result->value) ? orr_number_format (result->value).text : "null");
    }
  if (report->json)
    orr_report_add_raw (report, "results", g_string_append_c (object, '}')->str);
}

static void
add_vector (OrrReport *report, const char *key, OrrVec vector)
{
  g_autofree char *text =
      g_strdup_printf ("[%s,%s,%s]", orr_number_format (vector.x + 0.0).text,
                       orr_number_format (vector.y + 0.0).text, orr_number_format (vector.z + 0.0).text);

  orr_report_add_raw (report, key, text);
}

static void
add_contacts (OrrReport *report, const OrrContactSummary *contacts)
{
  g_autoptr (GString) text = g_string_new (NULL);
  OrrReport first = { text, TRUE };

  orr_report_add_number (report, "collisions", (double) contacts->n_contacts);
  orr_report_add_number (report, "too_close", (double) contacts->n_near);
  if (contacts->n_contacts == 0)
    return;
  if (!report->json)
    {
      g_string_printf (text, _("%s and %s at %s"), contacts->first.paths[0], contacts->first.paths[1],
                                orr_time_format (contacts->first.time).text);
      orr_report_add_text (report, "first_collision", text->str);
      return;
    }
  orr_report_add_number (&first, "time_s", (double) contacts->first.time / ORR_SECOND);
  orr_report_add_text (&first, "a", contacts->first.paths[0]);
  orr_report_add_text (&first, "b", contacts->first.paths[1]);
  add_vector (&first, "point", contacts->first.point);
  add_vector (&first, "normal", contacts->first.normal);
  orr_report_add_raw (report, "first_collision", g_string_append_c (text, '}')->str);
}

static void
print_summary (OrrProject *project, OrrSim *sim, const OrrBreak *hit, gboolean json)
{
  const OrrEnding *ending = orr_sim_get_ending (sim);
  g_autofree char *place = hit->breakpoint ? orr_break_describe (hit, project) : NULL;
  OrrReport report = { g_string_new (NULL), json };

  orr_report_add_text (&report, "time", orr_time_format (orr_sim_get_time (sim)).text);
  if (json)
    orr_report_add_number (&report, "time_s", (double) orr_sim_get_time (sim) / ORR_SECOND);
  orr_report_add_text (&report, "ending", place ? "breakpoint" : orr_ending_get_name (ending->kind));
  if (place || (json && ending->message))
    orr_report_add_text (&report, "message", place ? place : ending->message);
  orr_report_add_number (&report, "transitions", (double) orr_sim_count_transitions (sim));
  if (orr_sim_get_contacts (sim))
    add_contacts (&report, orr_sim_get_contacts (sim));
  orr_report_add_sightings (&report, orr_sim_list_sightings (sim));
  add_results (&report, project, sim);
  orr_report_add_components (&report, sim);
  orr_report_print (&report);
}

/* Breakpoints are found in a recording, so a second run is brought up to the hit for its figures. */
static OrrSim *
run_to_breakpoint (const OrrArguments *arguments, OrrProject *project, const GArray *inputs, OrrBreak *hit,
                   GError **error)
{
  g_autoptr (OrrSim) sim = NULL;

  for (guint i = 0; arguments->breaks[i]; i++)
    if (!orr_breakpoint_add_text (orr_project_get_document (project), arguments->breaks[i], error))
      return NULL;
  if (!orr_project_run_to_breakpoint (project, arguments->until, inputs, hit, arguments->job, error) ||
      !(sim = orr_project_make_sim (project, ORR_RECORD_COUNT, inputs, error)))
    return NULL;
  orr_sim_keep_stats (sim);
  if (hit->breakpoint)
    orr_sim_catch_up (sim, hit->playhead, arguments->job);
  else if (!orr_sim_run_watched (sim, MIN (arguments->until, orr_project_get_trace (project)->end),
                                 arguments->job, error))
    return NULL;
  return orr_job_check (arguments->job, error) ? g_steal_pointer (&sim) : NULL;
}

/* A run with no end in time is recorded too, so that the budget stops it as it would in the window. */
static OrrSim *
run_to_end (const OrrArguments *arguments, OrrProject *project, const GArray *inputs, GError **error)
{
  gboolean is_kept = arguments->log || arguments->record || arguments->outputs || arguments->prints_cells;
  gboolean is_open = arguments->until == ORR_TIME_END && get_own_end (project) == 0;
  g_autoptr (OrrSim) sim =
      orr_project_make_sim (project, is_kept || is_open ? ORR_RECORD_ALL : ORR_RECORD_NOTHING, inputs, error);

  if (sim)
    orr_sim_keep_stats (sim);
  if (!sim || !orr_sim_run_watched (sim, arguments->until, arguments->job, error))
    return NULL;
  orr_sim_check_deadlock (sim);
  if (is_kept)
    orr_project_play_sim (project, sim, inputs);
  return g_steal_pointer (&sim);
}

static void
tell_warnings (OrrProject *project, const GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    {
      g_autofree char *message = orr_describe_problem (&(OrrProblem){
          ORR_SEVERITY_WARNING, (char *) orr_project_get_origin (project), .message = warnings->pdata[i] });

      orr_tell (message);
    }
}

static gboolean
write_as (const OrrArguments *arguments, OrrProject *project, const char *path, const char *extension,
          GError **error)
{
  return !path ||
         orr_export (project, path, &(OrrExportOptions){ .format = extension }, arguments->job, NULL, error);
}

static gboolean
make_runnable (const OrrArguments *arguments, OrrProject *project, GError **error)
{
  orr_project_stop_playing_world (project);
  if (!orr_project_can_run (project) && orr_project_get_replay (project)->model &&
      !orr_project_take_ma (project, orr_project_get_replay (project)->model, error))
    return FALSE;
  if (!orr_project_can_run (project))
    return orr_fail (
        error, ORR_ERROR_INVALID, arguments->file, 0, "%s",
        _("has nothing to run: none of its models has a transition, a flow, a controller or cell rules"));
  return !arguments->stops_at_contact || orr_document_has_colliders (orr_project_get_document (project)) ||
         orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, "%s",
                   _("cannot stop at a contact: none of its models collides"));
}

OrrProject *
orr_open_to_run (const OrrArguments *arguments, GArray **inputs, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_telling (arguments, FALSE, error);

  if (!project || !make_runnable (arguments, project, error))
    return NULL;
  if (arguments->has_seed && orr_project_get_replica (project))
    orr_assign_seed (orr_project_get_document (project), arguments->seed);
  if (arguments->stops_at_contact)
    stop_at_contact (project);
  return read_inputs (arguments, project, inputs, error) ? g_steal_pointer (&project) : NULL;
}

int
orr_run_models (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (OrrSim) sim = NULL;
  OrrBreak hit = { 0 };

  if (arguments->replications)
    return orr_run_replications (arguments, error);
  if (!(project = orr_open_to_run (arguments, &inputs, error)))
    return ORR_EXIT_FAILURE;
  allow_time (project, arguments->until);
  if (!orr_arguments_set_warm_up (arguments, orr_project_get_document (project), error))
    return ORR_EXIT_FAILURE;
  sim = arguments->breaks ? run_to_breakpoint (arguments, project, inputs, &hit, error)
                          : run_to_end (arguments, project, inputs, error);
  if (!sim || !write_as (arguments, project, arguments->log, ".log", error) ||
      !write_as (arguments, project, arguments->outputs, ".out", error) ||
      !write_as (arguments, project, arguments->record, ".orrun", error))
    return ORR_EXIT_FAILURE;
  if (arguments->prints_cells)
    orr_print (
        orr_cell_table_write (orr_project_get_trace (project),
                              hit.breakpoint ? hit.playhead.row : orr_project_get_trace (project)->n_rows));
  else
    print_summary (project, sim, &hit, arguments->json);
  tell_warnings (project, orr_sim_list_warnings (sim));
  if (arguments->strict && orr_tell_violations (project, orr_sim_list_sightings (sim)))
    {
      tell_ending (project, orr_sim_get_ending (sim), arguments->until);
      return ORR_EXIT_FAILURE;
    }
  /* Figures from a document with a broken coupling, say, are not those that its author meant. */
  return tell_ending (project, orr_sim_get_ending (sim), arguments->until) && !orr_has_told_errors ()
             ? ORR_EXIT_SUCCESS
             : ORR_EXIT_FAILURE;
}
