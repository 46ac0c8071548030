#include "orr-command-verify.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "project/orr-export.h"
#include "project/orr-project-proof.h"
#include "study/orr-verify.h"

#include <glib/gi18n.h>

static gint64 max_states = ORR_VERIFY_USUAL_STATES, max_megabytes = ORR_VERIFY_USUAL_MEMORY >> 20;
static char *wanted_property, *recording;

static const char *const verdicts[] = { "holds", "fails", "unknown" };
static const char *const kinds[] = { "always", "reachable", "no-deadlock", "never-stops" };

void
orr_report_add_sightings (OrrReport *report, const GArray *sightings)
{
  for (int are_violations = TRUE; sightings && are_violations >= FALSE; are_violations--)
    {
      g_autoptr (GString) list = g_string_new ("[");

      for (guint i = 0; i < sightings->len; i++)
        {
          const OrrSighting *sighting = &g_array_index (sightings, OrrSighting, i);

          if (sighting->is_violation != are_violations)
            continue;
          if (!report->json)
            orr_report_add_text (report, are_violations ? "violation" : "reached", sighting->message);
          orr_text_append_json (g_string_append (list, list->len > 1 ? ",{\"name\":" : "{\"name\":"),
                                sighting->name);
          g_string_append_printf (list, ",\"time_s\":%s,\"message\":",
                                  orr_number_format ((double) sighting->playhead.time / ORR_SECOND).text);
          orr_text_append_json (list, sighting->message);
          g_string_append_c (list, '}');
        }
      if (report->json)
        orr_report_add_raw (report, are_violations ? "violations" : "reached",
                            g_string_append_c (list, ']')->str);
    }
}

gboolean
orr_tell_violations (OrrProject *project, const GArray *sightings)
{
  gboolean is_any = FALSE;

  for (guint i = 0; sightings && i < sightings->len; i++)
    {
      const OrrSighting *sighting = &g_array_index (sightings, OrrSighting, i);
      g_autofree char *message = orr_describe_problem (
          &(OrrProblem){ ORR_SEVERITY_ERROR, (char *) orr_project_get_origin (project),
                         orr_document_lookup (orr_project_get_document (project), sighting->property)->line,
                         .message = sighting->message });

      if (sighting->is_violation)
        orr_tell (message);
      is_any |= sighting->is_violation;
    }
  return is_any;
}

static void
append_json_list (GString *out, const GPtrArray *texts)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < texts->len; i++)
    orr_text_append_json (g_string_append (out, i > 0 ? "," : ""), texts->pdata[i]);
  g_string_append_c (out, ']');
}

static void
append_json_finding (GString *out, const OrrFinding *finding)
{
  orr_text_append_json (g_string_append (out, "{\"name\":"), finding->name);
  g_string_append_printf (out, ",\"kind\":\"%s\",\"verdict\":\"%s\"", kinds[finding->kind],
                          verdicts[finding->answer]);
  if (finding->reason)
    orr_text_append_json (g_string_append (out, ",\"reason\":"), finding->reason);
  if (finding->story)
    {
      g_string_append_printf (out, ",\"steps\":%u,\"trace\":", finding->n_steps);
      append_json_list (out, finding->story);
    }
  g_string_append_c (out, '}');
}

static GString *
write_json (const OrrVerification *result)
{
  GString *out = g_string_new (NULL);

  g_string_printf (out,
                   "{\"states\":%" G_GUINT64_FORMAT ",\"transitions\":%" G_GUINT64_FORMAT
                   ",\"exhaustive\":%s,\"properties\":[",
                   result->n_states, result->n_steps, result->is_exhaustive ? "true" : "false");
  for (guint i = 0; i < result->findings->len; i++)
    append_json_finding (g_string_append (out, i > 0 ? "," : ""),
                         &g_array_index (result->findings, OrrFinding, i));
  append_json_list (g_string_append (out, "],\"notes\":"), result->notes);
  return g_string_append (out, "}\n");
}

static GString *
write_text (const OrrVerification *result)
{
  g_autofree char *summary = orr_verification_summarize (result);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < result->findings->len; i++)
    {
      const OrrFinding *finding = &g_array_index (result->findings, OrrFinding, i);

      g_string_append_printf (out, "%-8s %s%s%s\n", verdicts[finding->answer], finding->name,
                              finding->reason ? ": " : "", finding->reason ? finding->reason : "");
      for (guint k = 0; finding->story && k < finding->story->len; k++)
        g_string_append_printf (out, "%7u. %s\n", k + 1, (char *) finding->story->pdata[k]);
    }
  g_string_append_printf (out, "\n%s\n", summary);
  for (guint i = 0; i < result->notes->len; i++)
    g_string_append_printf (out, "%s\n", (char *) result->notes->pdata[i]);
  return out;
}

static gboolean
find_property (const OrrArguments *arguments, const OrrDocument *document, OrrId *id, GError **error)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; wanted_property && node && !*id; node = orr_node_walk (node, root))
    if (node->type == &orr_claim_type && g_str_equal (orr_node_get (node, "name")->text, wanted_property))
      *id = node->id;
  return !wanted_property || *id ||
         orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, _("has no property “%s”"), wanted_property);
}

/* The first counterexample, or else the first way to something that can come true. */
static gboolean
record (const OrrArguments *arguments, OrrProject *project, const GArray *findings, GError **error)
{
  const OrrFinding *best = NULL;

  for (guint i = 0; i < findings->len; i++)
    {
      const OrrFinding *finding = &g_array_index (findings, OrrFinding, i);

      if (finding->trace &&
          (!best || (best->answer != ORR_ANSWER_FAILS && finding->answer == ORR_ANSWER_FAILS)))
        best = finding;
    }
  if (!best)
    {
      orr_tell (_("Nothing was recorded, since no answer has a trace."));
      return TRUE;
    }
  orr_project_play_witness (project, best->trace);
  return orr_export (project, recording, &(OrrExportOptions){ .format = ".orrun" }, arguments->job, NULL,
                     error);
}

static OrrVerification *
verify (const OrrArguments *arguments, OrrProject *project, GError **error)
{
  const OrrDocument *document = orr_project_get_document (project);
  OrrVerifyOptions options = { { .get_mesh = orr_assets_require_mesh,
                                 .mesh_data = orr_project_get_assets (project) },
                               (guint64) max_states,
                               (guint64) MIN (max_megabytes, G_MAXINT32) << 20 };
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrVerification *result;

  if (!orr_sim_has_behavior (document))
    {
      orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, "%s",
                _("has nothing to verify: none of its models has behaviour"));
      return NULL;
    }
  if (!find_property (arguments, document, &options.only, error))
    return NULL;
  if ((result = orr_verify (document, &options, arguments->job, problems)) ||
      !orr_job_check (arguments->job, error))
    return result;
  for (guint i = 0; i < problems->len && !*error; i++)
    {
      const OrrProblem *problem = problems->pdata[i];

      if (problem->severity == ORR_SEVERITY_ERROR)
        orr_fail (error, ORR_ERROR_INVALID, problem->file ? problem->file : arguments->file, problem->line,
                  "%s", problem->message);
    }
  return NULL;
}

static int
run_verify (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (OrrVerification) result = NULL;
  gboolean all_hold = TRUE;

  if (max_states < 1 || max_megabytes < 1)
    return !orr_fail_usage (error, "%s", _("--max-states and --max-memory must be 1 or more"));
  if (!(project = orr_open_telling (arguments, FALSE, error)) ||
      !(result = verify (arguments, project, error)))
    return ORR_EXIT_FAILURE;
  orr_print (arguments->json ? write_json (result) : write_text (result));
  if (recording && !record (arguments, project, result->findings, error))
    return ORR_EXIT_FAILURE;
  for (guint i = 0; i < result->findings->len; i++)
    all_hold &= g_array_index (result->findings, OrrFinding, i).answer == ORR_ANSWER_HOLDS;
  /* A proof about a document with a broken coupling, say, is not about what its author meant. */
  return all_hold && !orr_has_told_errors () ? ORR_EXIT_SUCCESS : ORR_EXIT_FAILURE;
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "property", 0, 0, G_OPTION_ARG_STRING, &wanted_property, N_("Answer only this one"), N_("NAME") },
  { "max-states", 0, 0, G_OPTION_ARG_INT64, &max_states, N_("Answer “unknown” past this many states; 15000000 unless given"), "N" },
  { "max-memory", 0, 0, G_OPTION_ARG_INT64, &max_megabytes, N_("The same for memory; 1024 unless given"), "MB" },
  { "record", 0, 0, G_OPTION_ARG_FILENAME, &recording, N_("Save the first counterexample as a recording"), "X.orrun" },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_verify_command = {
  "verify", N_("Prove the properties, or find a shortest counterexample"), ORR_TAKES_FILE | ORR_TAKES_JSON, run_verify, options
};
/* clang-format on */
