/* “run --replications”, and what “sweep” shares with it. */

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "orr-report.h"
#include "orr-study-commands.h"

#include <glib/gi18n.h>

gboolean
orr_arguments_shape_design (const OrrArguments *arguments, OrrDesign *design, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (arguments->has_until)
    design->until = arguments->until;
  if (arguments->warm_up && !orr_time_parse (arguments->warm_up, &design->warm_up, &cause))
    return orr_fail_usage (error, "--warm-up: %s", cause->message);
  return !arguments->replications ||
         (orr_count_parse (orr_span (arguments->replications), &design->n_replications) &&
          design->n_replications > 0 && design->n_replications <= ORR_MAX_RUNS) ||
         orr_fail_usage (error, _("--replications takes a whole number from 1 to %u, not “%s”"),
                                   ORR_MAX_RUNS, arguments->replications);
}

gboolean
orr_arguments_set_warm_up (const OrrArguments *arguments, OrrDocument *document, GError **error)
{
  g_autoptr (OrrDesign) design = orr_design_new ();

  return !arguments->warm_up || (orr_arguments_shape_design (arguments, design, error) &&
                                 orr_design_apply_times (design, document, error));
}

OrrExperiment *
orr_make_experiment (OrrProject *project, const OrrDesign *design, const GArray *inputs, GError **error)
{
  OrrSimOptions options = { .inputs = inputs ? inputs : orr_project_get_replay (project)->inputs,
                            .get_mesh = orr_assets_require_mesh,
                            .mesh_data = orr_project_get_assets (project) };
  g_autoptr (GError) cause = NULL;
  OrrExperiment *experiment =
      orr_experiment_new (orr_project_get_document (project), design, &options, &cause);

  if (!experiment)
    orr_fail (error, cause->code, orr_project_get_origin (project), 0, "%s", cause->message);
  return experiment;
}

int
orr_tell_of_means (const OrrMeans *means, const char *file)
{
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  orr_means_list_problems (means, file, problems);
  orr_tell_problems (problems);
  return orr_has_told_errors () ? ORR_EXIT_FAILURE : ORR_EXIT_SUCCESS;
}

static void
append_estimate (GString *out, const OrrEstimate *estimate, const char *unit)
{
  double margin = orr_estimate_get_margin (estimate);

  g_string_append_printf (
      out, "{\"mean\":%s,\"ci95\":", estimate->count > 0 ? orr_number_format (estimate->mean).text : "null");
  if (isfinite (margin))
    g_string_append_printf (out, "[%s,%s]", orr_number_format (estimate->mean - margin).text,
                            orr_number_format (estimate->mean + margin).text);
  else
    g_string_append (out, "null");
  g_string_append_printf (out, ",\"n\":%u,\"unit\":", estimate->count);
  orr_text_append_json (out, unit);
  g_string_append_c (out, '}');
}

static void
add_object (OrrReport *report, const char *key, const OrrMeans *means, OrrResponseKind kind)
{
  g_autoptr (GString) object = g_string_new ("{");

  for (guint i = 0; i < means->responses->len; i++)
    {
      const OrrResponse *response = means->responses->pdata[i];

      if (orr_response_get_group (response) != kind)
        continue;
      orr_text_append_json (object->len > 1 ? g_string_append_c (object, ',') : object, response->name);
      append_estimate (g_string_append_c (object, ':'), orr_means_get (means, 0, i), response->unit);
    }
  orr_report_add_raw (report, key, g_string_append_c (object, '}')->str);
}

static void
add_seeds (OrrReport *report, const OrrDesign *design)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint run = 0; run < design->n_replications; run++)
    g_string_append_printf (list, "%c%" G_GINT64_FORMAT, run ? ',' : '[', orr_design_get_seed (design, run));
  orr_report_add_raw (report, "seeds", g_string_append_c (list, ']')->str);
}

static void
add_details (OrrReport *report, const OrrMeans *means)
{
  int place = orr_means_find (means, ORR_TRANSITIONS);
  const OrrEstimate *transitions = place >= 0 ? orr_means_get (means, 0, (guint) place) : NULL;

  orr_report_add_number (report, "transitions",
                         transitions ? round (transitions->mean * transitions->count) : 0);
  add_object (report, "results", means, ORR_RESPONSE_RESULT);
  add_object (report, "violations", means, ORR_RESPONSE_PROPERTY);
  add_object (report, "statistics", means, ORR_RESPONSE_STATISTIC);
  add_seeds (report, means->design);
}

static void
print_means (const OrrMeans *means, gboolean json)
{
  OrrReport report = { g_string_new (NULL), json };

  orr_report_add_number (&report, "replications", means->design->n_replications);
  orr_report_add_number (&report, "failed", means->n_failed[0]);
  if (json)
    add_details (&report, means);
  for (guint i = 0; i < means->responses->len && !json; i++)
    {
      const OrrResponse *response = means->responses->pdata[i];
      g_autofree char *text = orr_estimate_describe (orr_means_get (means, 0, i), response->unit);

      if (response->kind == ORR_RESPONSE_RESULT)
        orr_report_add_text (&report, response->name, text);
    }
  orr_report_print (&report);
}

int
orr_run_replications (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrDesign) design = orr_design_new ();
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (OrrExperiment) experiment = NULL;
  g_autoptr (OrrMeans) means = NULL;

  if (arguments->log || arguments->record || arguments->outputs || arguments->prints_cells ||
      arguments->breaks)
    return !orr_fail_usage (
        error, "%s",
        _("--log, --record, --out, --cells and --break are for one run; repeat a replication with its --seed"));
  if (!orr_arguments_shape_design (arguments, design, error) ||
      !(project = orr_open_to_run (arguments, &inputs, error)) ||
      !(experiment = orr_make_experiment (project, design, inputs, error)) ||
      !orr_experiment_run (experiment, &(OrrExperimentOrder){ 0 }, arguments->job, error))
    return ORR_EXIT_FAILURE;
  means = orr_means_new (orr_experiment_get_outcomes (experiment));
  print_means (means, arguments->json);
  return orr_tell_of_means (means, orr_project_get_origin (project));
}
