#include "orr-command-stats.h"

#include "base/orr-error.h"
#include "project/orr-statistician.h"
#include "sim/orr-sim-stats.h"
#include "trace/orr-stats-text.h"

#include <glib/gi18n.h>

#define MAX_RUN_ROWS 60

static struct
{
  char *from, *until, *warm_up, *of, *between;
  gboolean csv, by_value;
} typed;

static void
tell_note (const char *file, const char *note)
{
  g_autofree char *message =
      note
          ? orr_describe_problem (&(OrrProblem){ ORR_SEVERITY_NOTE, (char *) file, .message = (char *) note })
          : NULL;

  if (message)
    orr_tell (message);
}

void
orr_report_add_components (OrrReport *report, const OrrSim *sim)
{
  g_autoptr (OrrStats) stats = orr_sim_get_stats (sim);
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *range = orr_stats_describe_range (stats);

  if (report->json)
    {
      orr_stats_append_components_json (stats, list);
      orr_report_add_number (report, "warm_up_s", (double) stats->from / ORR_SECOND);
      orr_report_add_raw (report, "components", list->str);
      if (stats->note)
        orr_report_add_text (report, "components_note", stats->note);
      return;
    }
  if (stats->rows->len > 0)
    g_string_append_printf (report->text, "\n%s\n", range);
  orr_stats_append_text (stats, MAX_RUN_ROWS, report->text);
  if (stats->note)
    g_string_append_printf (report->text, "\n%s\n", stats->note);
}

/* Leaves @out alone when @text is NULL. */
static gboolean
read_time (const char *option, const char *text, OrrTime *out, GError **error)
{
  g_autoptr (GError) cause = NULL;

  return !text || orr_time_parse (text, out, &cause) ||
         orr_fail_usage (error, "--%s: %s", option, cause->message);
}

static gboolean
names_model_file (const char *text)
{
  g_autofree char *folded = g_ascii_strdown (text, -1);

  return g_str_has_suffix (folded, ".ma") || g_str_equal (text, "none");
}

/* As elsewhere, --model may name a log's .ma. Anything else is the path of a component. */
static gboolean
read_request (OrrArguments *arguments, GStrv ports, OrrStatsRequest *request, GError **error)
{
  *request = (OrrStatsRequest){ { .within = typed.of, .is_thorough = TRUE, .pairs_by_value = typed.by_value },
                                ORR_TIME_END,
                                -1 };
  if (arguments->model && !typed.of && !names_model_file (arguments->model))
    request->audit.within = g_steal_pointer (&arguments->model);
  if (typed.csv && arguments->json)
    return orr_fail_usage (error, "%s", _("Give either --json or --csv, not both"));
  if ((ports && g_strv_length (ports) != 2) || (typed.by_value && !ports))
    return orr_fail_usage (
        error, "%s", _("--between takes two ports, such as queue.in,server.out; --by-value goes with it"));
  request->audit.entrance = ports ? ports[0] : NULL;
  request->audit.exit = ports ? ports[1] : NULL;
  if (!read_time ("from", typed.from, &request->audit.from, error) ||
      !read_time ("until", typed.until, &request->until, error) ||
      !read_time ("warm-up", typed.warm_up, &request->warm_up, error))
    return FALSE;
  request->audit.from = MIN (request->audit.from, ORR_TIME_MAX);
  return request->audit.from <= request->until ||
         orr_fail_usage (error, "%s", _("--from is later than --until"));
}

static void
print_table (const OrrStats *stats, gboolean json)
{
  g_autofree char *range = orr_stats_describe_range (stats);
  GString *text = g_string_new (NULL);

  if (json)
    orr_stats_append_json (stats, text);
  else if (typed.csv)
    orr_stats_append_csv (stats, FALSE, text);
  else
    orr_stats_append_text (stats, G_MAXUINT, g_string_append_c (g_string_append (text, range), '\n'));
  orr_print (text);
}

static OrrStats *
work_out (const OrrArguments *arguments, OrrProject *project, const OrrStatsRequest *request, GError **error)
{
  g_autoptr (OrrStatistician) statistician =
      orr_statistician_new (orr_project_get_document (project), request);
  g_autoptr (GError) cause = NULL;
  g_autoptr (OrrStats) stats =
      orr_statistician_report (statistician, orr_project_get_replay (project), arguments->job, &cause);

  if (!stats)
    orr_fail (error, (OrrError) cause->code, arguments->file, 0, "%s", cause->message);
  else if (stats->until <= stats->from)
    orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, "%s", stats->note);
  else
    return g_steal_pointer (&stats);
  return NULL;
}

static int
run_stats (const OrrArguments *given, GError **error)
{
  OrrArguments arguments = *given;
  g_auto (GStrv) ports = typed.between ? g_strsplit (typed.between, ",", -1) : NULL;
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (OrrStats) stats = NULL;
  OrrStatsRequest request;
  int status;

  if (!read_request (&arguments, ports, &request, error) ||
      !(project = orr_open_telling (&arguments, FALSE, error)) ||
      !orr_simulate_as_needed (&arguments, project, request.until, &status, error) ||
      !(stats = work_out (&arguments, project, &request, error)))
    return ORR_EXIT_FAILURE;
  tell_note (arguments.file, stats->note);
  print_table (stats, arguments.json);
  return orr_has_told_errors () ? ORR_EXIT_FAILURE : status;
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "from", 0, 0, G_OPTION_ARG_FILENAME, &typed.from, N_("The start of the range; by default the start of the run"), "T" },
  { "until", 0, 0, G_OPTION_ARG_FILENAME, &typed.until, N_("The end of the range; by default the end of the run"), "T" },
  { "warm-up", 0, 0, G_OPTION_ARG_FILENAME, &typed.warm_up, N_("How much of the start to leave out; by default the document’s"), "T" },
  { "of", 0, 0, G_OPTION_ARG_FILENAME, &typed.of, N_("Only this model and those in it; --model PATH does the same"), N_("PATH") },
  { "between", 0, 0, G_OPTION_ARG_FILENAME, &typed.between, N_("Time messages from one port to another, first in, first out"), "A.in,B.out" },
  { "by-value", 0, 0, G_OPTION_ARG_NONE, &typed.by_value, N_("Pair those messages by their values instead"), NULL },
  { "csv", 0, 0, G_OPTION_ARG_NONE, &typed.csv, N_("Print CSV"), NULL },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_stats_command = {
  "stats", N_("Print time in states, message rates, means and percentiles of a run or a log"),
  ORR_TAKES_FILE | ORR_TAKES_INPUTS | ORR_TAKES_JSON, run_stats, options
};
/* clang-format on */
