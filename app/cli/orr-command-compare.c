#include "orr-command-compare.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "orr-report.h"
#include "project/orr-export.h"
#include "project/orr-fork.h"
#include "sim/orr-inputs.h"
#include "trace/orr-compare.h"

#include <glib/gi18n.h>

#define MAX_LISTED 100
#define DIGITS 10

static char *wanted_time, *wanted_recording;
static GStrv wanted_changes;
static gboolean must_agree;

typedef struct
{
  OrrProject *projects[2];
  const char *names[2];
  const OrrTrace *traces[2];
  GString *out;
  gboolean json;
} Pair;

static void
append_member (GString *out, const char *before, const char *text)
{
  g_string_append (out, before);
  if (text)
    orr_text_append_json (out, text);
  else
    g_string_append (out, "null");
}

static void
append_divergence (const Pair *self, const OrrDivergence *first)
{
  g_autofree char *model = orr_divergence_dup_model (first, self->traces[0], self->traces[1]);

  if (self->json)
    {
      append_member (self->out, ",\"first_difference\":{\"time\":", orr_time_format (first->time).text);
      g_string_append_printf (self->out, ",\"time_s\":%s",
                              orr_number_format ((double) first->time / ORR_SECOND).text);
      append_member (self->out, ",\"model\":", model);
    }
  else
    g_string_append_printf (self->out, _("First difference at %s, in %s\n"),
                                          orr_time_format (first->time).text, model);
  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *deed = orr_divergence_dup_deed (first, i, self->traces[i]);

      if (self->json)
        append_member (self->out, i ? ",\"b\":" : ",\"a\":", first->rows[i] != ORR_NONE ? deed : NULL);
      else
        g_string_append_printf (self->out, "  %c: %s\n", "AB"[i], deed);
    }
  g_string_append (self->out, self->json ? "}" : "");
}

static void
append_results (const Pair *self, OrrTime time)
{
  g_autoptr (GArray) pairs = orr_project_pair_results (self->projects[0], self->projects[1], time);

  g_string_append (self->out,
                   self->json ? ",\"results\":{" : pairs->len > 0 ? _("\nresult\tA\tB\tunit\n") : "");
  for (guint i = 0; i < pairs->len; i++)
    {
      const OrrResultPair *pair = &g_array_index (pairs, OrrResultPair, i);

      if (self->json)
        append_member (self->out, i ? "," : "", pair->name);
      else
        g_string_append (self->out, pair->name);
      for (guint side = 0; side < 2; side++)
        g_string_append_printf (self->out, "%s%s",
                                !self->json ? "\t"
                                : side      ? ",\"b\":"
                                            : ":{\"a\":",
                                !isfinite (pair->values[side]) ? (self->json ? "null" : "-")
                                : self->json                   ? orr_number_format (pair->values[side]).text
                                             : orr_number_format_rounded (pair->values[side], DIGITS).text);
      g_string_append_printf (self->out, self->json ? "}%.0s" : "\t%s\n", pair->unit);
    }
  g_string_append (self->out, self->json ? "}" : "");
}

static void
append_disparities_as_json (GString *out, const OrrDisparities *found, OrrTime time)
{
  append_member (out, ",\"at\":", orr_time_format (time).text);
  g_string_append_printf (out,
                          ",\"values_differing\":%" G_GUINT64_FORMAT ",\"cells_differing\":%" G_GUINT64_FORMAT
                          ",\"differences\":[",
                          found->n_values, found->n_cells);
  for (guint i = 0; i < found->items->len; i++)
    {
      const OrrDisparity *item = &g_array_index (found->items, OrrDisparity, i);

      append_member (out, i ? ",{\"model\":" : "{\"model\":", item->model);
      append_member (out, ",\"what\":", item->what);
      append_member (out, ",\"a\":", item->values[0]);
      append_member (out, ",\"b\":", item->values[1]);
      g_string_append_c (out, '}');
    }
  g_string_append (out, "]}\n");
}

static void
append_disparities (GString *out, const OrrDisparities *found, OrrTime time)
{
  g_string_append_printf (out, _("\nValues that differ at %s: %.0f"), orr_time_format (time).text,
                                  (double) found->n_values);
  if (found->n_cells > 0)
    g_string_append_printf (out, _(" (cells: %.0f)"), (double) found->n_cells);
  g_string_append (out, found->items->len > 0 ? _("\nmodel\twhat\tA\tB\n") : "\n");
  for (guint i = 0; i < found->items->len; i++)
    {
      const OrrDisparity *item = &g_array_index (found->items, OrrDisparity, i);

      g_string_append_printf (out, "%s\t%s\t%s\t%s\n",
                              *item->model ? item->model
                                           : _("the scene"), item->what,
                                                item->values[0] ? item->values[0] : "-",
                                                item->values[1] ? item->values[1] : "-");
    }
  if (found->n_values > found->items->len)
    g_string_append_printf (out, _("… and %.0f more\n"), (double) (found->n_values - found->items->len));
}

/* Returns the exit status. */
static int
report (Pair *self, OrrTime time, OrrJob *job, GError **error)
{
  g_autoptr (OrrDisparities) found = NULL;
  OrrDivergence first;

  for (guint i = 0; i < 2; i++)
    self->traces[i] = orr_project_get_trace (self->projects[i]);
  time = MIN (time, MAX (self->traces[0]->end, self->traces[1]->end));
  if (!orr_compare_traces (self->traces[0], self->traces[1], 0, &first, job) ||
      !(found = orr_compare_at (self->traces[0], self->traces[1], time, MAX_LISTED, job)))
    return orr_job_check (job, error) ? ORR_EXIT_SUCCESS : ORR_EXIT_FAILURE;
  self->out = g_string_new (NULL);
  for (guint i = 0; i < 2; i++)
    if (self->json)
      append_member (self->out, i ? ",\"b\":" : "{\"a\":", self->names[i]);
    else
      g_string_append_printf (self->out, "%c: %s\n", "AB"[i], self -> names[i]);
  if (first.is_found)
    append_divergence (self, &first);
  else if (self->json)
    g_string_append (self->out, ",\"first_difference\":null");
  else
    g_string_append_printf (self->out, _("No difference up to %s\n"), orr_time_format (first.time).text);
  append_results (self, time);
  (self->json ? append_disparities_as_json : append_disparities) (self->out, found, time);
  orr_print (self->out);
  return first.is_found && must_agree ? ORR_EXIT_FAILURE : ORR_EXIT_SUCCESS;
}

static gboolean
read_time (OrrTime *time, GError **error)
{
  return !wanted_time || orr_time_parse (wanted_time, time, NULL) ||
         orr_fail_usage (error, _("--at takes a time such as 90s or 00:01:30:000, not “%s”"), wanted_time);
}

static OrrProject *
open_side (const OrrArguments *arguments, char *file, int *status, GError **error)
{
  OrrArguments own = *arguments;
  g_autoptr (OrrProject) project = NULL;
  int ending;

  own.file = file;
  if (!(project = orr_open_telling (&own, FALSE, error)) ||
      !orr_simulate_as_needed (&own, project, own.until, &ending, error))
    return NULL;
  if (!orr_project_has_run (project) && !orr_project_get_replay (project)->dialect)
    {
      orr_fail (error, ORR_ERROR_INVALID, file, 0, "%s", _("has neither a log nor anything to run"));
      return NULL;
    }
  *status = MAX (*status, ending);
  return g_steal_pointer (&project);
}

static int
run_compare (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) a = NULL, b = NULL;
  OrrTime time = arguments->until;
  int status = ORR_EXIT_SUCCESS;

  if (!read_time (&time, error) || !(a = open_side (arguments, arguments->file, &status, error)) ||
      !(b = open_side (arguments, arguments->other, &status, error)))
    return ORR_EXIT_FAILURE;
  return status | report (&(Pair){ { a, b }, { arguments->file, arguments->other }, .json = arguments->json },
                          time, arguments->job, error);
}

static gboolean
read_changes (OrrProject *project, GArray *changes, GError **error)
{
  g_autoptr (OrrPopulation) population = orr_population_new (orr_project_get_document (project), NULL);

  for (guint i = 0; wanted_changes[i]; i++)
    {
      g_auto (GStrv) parts = g_strsplit (wanted_changes[i], "=", 2);

      if (!parts[0] || !parts[1])
        return orr_fail_usage (error, "%s", _("--change takes NAME=VALUE"));
      if (!orr_fork_add_change (changes, population, g_strstrip (parts[0]), g_strstrip (parts[1]), error))
        return FALSE;
    }
  return TRUE;
}

static OrrProject *
make_fork (const OrrArguments *arguments, OrrProject *original, OrrTime time, GError **error)
{
  const OrrTrace *trace = orr_project_get_trace (original);
  g_autoptr (GArray) changes = orr_inputs_new (NULL);
  g_autoptr (OrrReplay) replay = NULL;
  OrrProject *fork;

  if (!trace->run)
    orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, "%s",
              _("plays a log, and only a run can be forked"));
  else if (time > trace->end && trace->run->ending.kind != ORR_ENDING_QUIET)
    orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0,
              _("the run ends at %s, before the fork"), orr_time_format (trace->end).text);
  else if (read_changes (original, changes, error))
    replay = orr_project_fork (original, (OrrPlayhead){ time, orr_trace_count_rows (trace, time) }, changes,
                               arguments->until, arguments->job, error);
  if (!replay)
    return NULL;
  fork = orr_project_copy (original);
  orr_project_set_replay (fork, replay);
  return fork;
}

static int
run_fork (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) original = NULL, fork = NULL;
  g_autofree char *name = NULL;
  int status = ORR_EXIT_SUCCESS;
  const OrrEnding *ending;
  OrrTime time = ORR_TIME_END;

  if (!read_time (&time, error))
    return ORR_EXIT_USAGE;
  if (time == ORR_TIME_END || !wanted_changes)
    return orr_fail_usage (error, "%s",
                           _("“fork” needs a time and a change: give --at T and --change NAME=VALUE"));
  if (!(original = open_side (arguments, arguments->file, &status, error)) ||
      !(fork = make_fork (arguments, original, time, error)) ||
      (wanted_recording && !orr_export (fork, wanted_recording, &(OrrExportOptions){ .format = ".orrun" },
                                        arguments->job, NULL, error)))
    return ORR_EXIT_FAILURE;
  ending = &orr_project_get_trace (fork)->run->ending;
  if (ending->kind > ORR_ENDING_BUDGET)
    {
      g_autofree char *message =
          g_strdup_printf (_("%s: in the fork: %s"), arguments->file, ending->message);

      orr_tell (message);
      status = ORR_EXIT_FAILURE;
    }
  name = g_strjoinv (", ", wanted_changes);
  return status | report (&(Pair){ { original, fork }, { arguments->file, name }, .json = arguments->json },
                          arguments->until, arguments->job, error);
}

/* clang-format off */
static const GOptionEntry compare_options[] = {
  { "at", 0, 0, G_OPTION_ARG_STRING, &wanted_time, N_("List what differs at this time, rather than at the end"), "T" },
  { "strict", 0, 0, G_OPTION_ARG_NONE, &must_agree, N_("Exit with 1 if there is a difference"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry fork_options[] = {
  { "at", 0, 0, G_OPTION_ARG_STRING, &wanted_time, N_("Fork after the events at this time"), "T" },
  { "change", 0, 0, G_OPTION_ARG_STRING_ARRAY, &wanted_changes,
    N_("Give a parameter this value, or send it to an input; MODEL.NAME for a model’s"), N_("NAME=VALUE") },
  { "record", 0, 0, G_OPTION_ARG_FILENAME, &wanted_recording, N_("Save the fork as a recording"), "X.orrun" },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_compare_command = {
  "compare", N_("Print where two logs, recordings or runs first differ, and both sets of results"),
  ORR_TAKES_FILE | ORR_TAKES_OTHER | ORR_TAKES_UNTIL | ORR_TAKES_INPUTS | ORR_TAKES_JSON, run_compare, compare_options
};

const OrrCommand orr_fork_command = {
  "fork", N_("Change a parameter or send an input during a run, and compare with the run as it was"),
  ORR_TAKES_FILE | ORR_TAKES_UNTIL | ORR_TAKES_INPUTS | ORR_TAKES_JSON, run_fork, fork_options
};
/* clang-format on */
