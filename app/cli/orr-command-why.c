#include "orr-command-why.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "orr-report.h"
#include "project/orr-measure.h"
#include "project/orr-why.h"
#include "scene/orr-cell-search.h"

#include <glib/gi18n.h>

#define MAX_DEPTH 4

static char *wanted_value, *wanted_cell, *wanted_ma;
static int max_steps = 30, max_depth = 1;

typedef struct
{
  OrrWhy *why;
  OrrJob *job;
  gboolean json, is_inferred;
  GString *out;
} Telling;

static gboolean append_step (Telling *self, const OrrWhyStep *step, int depth, GError **error);

static void
open_step (Telling *self, const OrrWhyStep *step, int depth)
{
  OrrDigits time = orr_time_format (step->playhead.time);

  self->is_inferred |= step->is_inferred;
  if (!self->json)
    {
      g_string_append_printf (self->out, "%*s%s  %s\n", depth * 18, "", time.text, step->text);
      return;
    }
  g_string_append_printf (self->out,
                          "{\"time\":\"%s\",\"row\":%u,\"kind\":\"%s\",\"inferred\":%s,\"model\":", time.text,
                          step->playhead.row, step->kind, step->is_inferred ? "true" : "false");
  orr_text_append_json (self->out, step->path);
  orr_text_append_json (g_string_append (self->out, ",\"text\":"), step->text);
  g_string_append (self->out, ",\"causes\":[");
}

/* A cause of the main line's own is the next step there. */
static gboolean
append_cause (Telling *self, const OrrWhyStep *step, guint index, int depth, GError **error)
{
  const OrrWhyCause *cause = orr_why_step_get_cause (step, index);
  gboolean is_main = index == 0 && step->has_main;
  gboolean follows = depth < max_depth && cause->lead.kind != ORR_LEAD_NONE && !(is_main && depth == 0);
  g_autoptr (OrrWhyStep) next = follows ? orr_why_follow (self->why, &cause->lead, self->job, error) : NULL;

  if (self->json)
    {
      g_string_append_printf (self->out, "%s{\"kind\":\"%s\",\"main\":%s,\"text\":", index > 0 ? "," : "",
                              cause->kind, is_main ? "true" : "false");
      orr_text_append_json (self->out, cause->text);
      g_string_append (self->out, next ? ",\"step\":" : "");
    }
  else
    g_string_append_printf (self->out, "%*s%s %s\n", depth * 18 + 14, "", is_main ? "←" : "·", cause->text);
  if (follows && (!next || !append_step (self, next, depth + 1, error)))
    return FALSE;
  g_string_append (self->out, self->json ? "}" : "");
  return TRUE;
}

static gboolean
append_step (Telling *self, const OrrWhyStep *step, int depth, GError **error)
{
  open_step (self, step, depth);
  for (guint i = 0; (depth == 0 || depth < max_depth) && i < step->causes->len; i++)
    if (!append_cause (self, step, i, depth, error))
      return FALSE;
  g_string_append (self->out, self->json ? "]}" : "");
  return TRUE;
}

static gboolean
append_chain (Telling *self, const OrrWhyStep *head, GError **error)
{
  g_autoptr (OrrWhyStep) step = NULL;
  const OrrLead *lead = orr_why_step_get_next (head);

  for (int i = 0; lead && (max_steps == 0 || i < max_steps); i++, lead = orr_why_step_get_next (step))
    {
      OrrWhyStep *next = orr_why_follow (self->why, lead, self->job, error);

      g_clear_pointer (&step, orr_why_step_free);
      g_string_append (self->out, self->json && i > 0 ? "," : "");
      if (!(step = next) || !append_step (self, step, 0, error))
        return FALSE;
    }
  if (self->json)
    g_string_append_printf (self->out, "],\"complete\":%s,\"inferred\":%s}\n", lead ? "false" : "true",
                            self->is_inferred ? "true" : "false");
  if (!self->json && lead)
    g_string_append_printf (self->out, "%s\n", _("The chain goes on; --steps shows more of it."));
  if (!self->json && self->is_inferred)
    g_string_append_printf (self->out, "%s\n",
                            _("This chain is inferred from messages, couplings and times."));
  return TRUE;
}

static int
tell (const OrrArguments *arguments, OrrProject *project, const OrrWhyStep *head, GError **error)
{
  g_autoptr (OrrWhy) why = orr_why_new (project);
  g_autoptr (GString) out = g_string_new (NULL);
  Telling self = { why, arguments->job, arguments->json, head->is_inferred, out };
  OrrDigits time = orr_time_format (head->playhead.time);

  if (self.json)
    {
      orr_text_append_json (g_string_append (out, "{\"question\":"), head->text);
      orr_text_append_json (g_string_append (out, ",\"model\":"), head->path);
      g_string_append_printf (out, ",\"time\":\"%s\",\"chain\":[", time.text);
    }
  else
    g_string_append_printf (out, "%s  %s\n", time.text, head->text);
  return append_chain (&self, head, error) ? orr_print (g_steal_pointer (&out)) : ORR_EXIT_FAILURE;
}

/* A cell may be named with its space, or apart. */
static gboolean
find_subject (OrrProject *project, const char *path, OrrWhyQuestion *question, GError **error)
{
  const char *coords = wanted_cell ? wanted_cell : strrchr (path, '(');
  g_autofree char *name = g_strndup (path, wanted_cell || !coords ? strlen (path) : (gsize) (coords - path));
  const OrrCells *cells;

  if (!wanted_cell && orr_project_find_actor (project, path, &question->actor, NULL))
    return TRUE;
  if (!orr_project_find_actor (project, name, &question->actor, error))
    return FALSE;
  cells = orr_stage_get_actor (orr_project_get_stage (project), question->actor)->cells;
  if (cells && coords)
    question->cell =
        orr_cell_find_named (cells->grid.space, strchr (coords, '(') ? strchr (coords, '(') : coords);
  return question->cell != ORR_NONE || orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (project),
                                                 0, _("“%s” has no cell %s"), name, coords);
}

static int
run_why (const OrrArguments *arguments, GError **error)
{
  OrrArguments opening = *arguments;
  OrrWhyQuestion question = { .cell = ORR_NONE, .name = wanted_value };
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (OrrWhyStep) head = NULL;
  int status, told;

  opening.model = wanted_ma;
  if (!arguments->model)
    return !orr_fail_usage (error, "%s", _("Name a model with --model, as in --model line/server"));
  if (max_steps < 0 || max_depth < 0 || max_depth > MAX_DEPTH)
    return !orr_fail_usage (error, _("--steps takes a number from 0, and --depth one from 0 to %d"),
                                      MAX_DEPTH);
  if (!(project = orr_open_telling (&opening, FALSE, error)) ||
      !orr_simulate_as_needed (&opening, project, arguments->at, &status, error) ||
      !find_subject (project, arguments->model, &question, error))
    return ORR_EXIT_FAILURE;
  if (!(head = orr_why_ask (project, &question, error)))
    {
      g_prefix_error (error, "%s: ", orr_project_get_origin (project));
      return ORR_EXIT_FAILURE;
    }
  told = tell (arguments, project, head, error);
  return told != ORR_EXIT_SUCCESS ? told : status;
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "value", 0, 0, G_OPTION_ARG_STRING, &wanted_value, N_("Ask about a variable, a joint or a port, rather than the state"), N_("NAME") },
  { "variable", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &wanted_value, NULL, NULL },
  { "port", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &wanted_value, NULL, NULL },
  { "cell", 0, 0, G_OPTION_ARG_STRING, &wanted_cell, N_("Ask about a cell of that model, such as (3,4)"), N_("CELL") },
  { "steps", 0, 0, G_OPTION_ARG_INT, &max_steps, N_("How many steps of the main line to print; 30 by default, and 0 for all"), "N" },
  { "depth", 0, 0, G_OPTION_ARG_INT, &max_depth, N_("How far to follow side causes; 1 by default"), "N" },
  { "ma", 0, 0, G_OPTION_ARG_FILENAME, &wanted_ma, N_("The log’s model, or none; here --model names the model that is asked about"), "X.ma" },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_why_command = {
  "why", N_("Print the chain of events that led to a state, a value or a cell"),
  ORR_TAKES_FILE | ORR_TAKES_AT | ORR_TAKES_INPUTS | ORR_TAKES_JSON, run_why, options
};
/* clang-format on */
