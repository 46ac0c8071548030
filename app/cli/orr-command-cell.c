#include "orr-command-cell.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "orr-report.h"
#include "project/orr-cell-history.h"
#include "project/orr-inspect.h"
#include "project/orr-log-rules.h"
#include "project/orr-measure.h"
#include "scene/orr-cell-search.h"
#include "trace/orr-cell-account-text.h"

#include <glib/gi18n.h>

static char *wanted_cell, *wanted_port;

typedef struct
{
  OrrProject *project;
  const OrrFrame *frame;
  const OrrTrace *trace;
  const OrrActor *actor;
  guint32 index, cell;
  const OrrCellPort *port;
  gboolean json;
  GString *out;
} Subject;

/* The only space needs no name. ORR_NONE after an error. */
static guint32
find_space (OrrProject *project, GError **error)
{
  g_autofree char *name =
      g_strstrip (g_strndup (wanted_cell, strchr (wanted_cell, '(') ? strcspn (wanted_cell, "(") : 0));
  const OrrStage *stage = orr_project_get_stage (project);
  const char *file = orr_project_get_origin (project);
  guint32 index = ORR_NONE;

  if (!*name && stage->spaces->len == 1)
    return g_array_index (stage->spaces, guint32, 0);
  if (!*name)
    orr_fail (error, ORR_ERROR_INVALID, file, 0, "%s",
              stage->spaces->len ? _("has several cell spaces; name one, as in --cell 'space(3,4)'")
                                 : _("has no cell space"));
  else if (!orr_project_find_actor (project, name, &index, error))
    return ORR_NONE;
  else if (orr_stage_get_actor (stage, index)->cells)
    return index;
  else
    orr_fail (error, ORR_ERROR_INVALID, file, 0, _("“%s” is not a cell space"), name);
  return ORR_NONE;
}

static gboolean
find_subject (Subject *self, OrrProject *project, GError **error)
{
  const char *coords = strchr (wanted_cell, '(') ? strchr (wanted_cell, '(') : wanted_cell;
  const char *file = orr_project_get_origin (project);

  if ((self->index = find_space (project, error)) == ORR_NONE)
    return FALSE;
  self->actor = orr_stage_get_actor (self->frame->stage, self->index);
  self->cell = orr_cell_find_named (self->actor->cells->grid.space, coords);
  self->port = wanted_port
                   ? orr_survey_find_port (self->frame->stage->in.survey, self->actor->model, wanted_port)
                   : self->actor->cells->port;
  if (self->cell == ORR_NONE)
    orr_fail (error, ORR_ERROR_INVALID, file, 0, _("has no cell “%s”"), wanted_cell);
  else if (!self->port)
    orr_fail (error, ORR_ERROR_INVALID, file, 0, "%s", _("has neither rules nor a log for those cells"));
  else if (wanted_port && g_ascii_strcasecmp (self->port->name, wanted_port) != 0)
    orr_fail (error, ORR_ERROR_INVALID, file, 0, _("its cells have no port or variable “%s”"), wanted_port);
  else
    return TRUE;
  return FALSE;
}

static void
append_pair (Subject *self, guint index, const char *key, OrrValue value)
{
  g_autofree char *text = orr_value_to_string (value, ORR_VALUE_EXACT);

  if (!self->json)
    {
      g_string_append_printf (self->out, "  %-14s %s\n", key, text);
      return;
    }
  orr_text_append_json (g_string_append (self->out, index > 0 ? ",[" : "["), key);
  orr_text_append_json (g_string_append_c (self->out, ','), text);
  g_string_append_c (self->out, ']');
}

static void
append_values (Subject *self)
{
  g_autoptr (GArray) readings = orr_inspect_read_ports (self->frame, self->index, self->cell);
  g_autofree char *name = orr_cell_dup_name (self->actor->cells->grid.space, self->cell);
  OrrDigits time = orr_time_format (self->frame->playhead.time);

  if (self->json)
    {
      orr_text_append_json (g_string_append (self->out, "{\"cell\":"), name);
      orr_text_append_json (g_string_append (self->out, ",\"port\":"), self->port->name);
      g_string_append_printf (self->out, ",\"time\":\"%s\",\"values\":[", time.text);
    }
  else
    g_string_append_printf (self->out, _("Cell %s at %s\n"), name, time.text);
  for (guint i = 0; i < readings->len; i++)
    append_pair (self, i, g_array_index (readings, OrrReading, i).port,
                 g_array_index (readings, OrrReading, i).value);
}

static void
append_history (Subject *self)
{
  g_autoptr (OrrCellHistory) history =
      orr_cell_history_new_of_port (self->trace, self->port, ORR_WHOLE_VALUE, self->cell);
  guint n_told = 0;

  orr_cell_history_advance (history, self->frame->playhead.row);
  if (self->json)
    g_string_append (self->out, "],\"history\":[");
  else
    g_string_append_printf (self->out, _("History of %s\n"), self->port->name);
  if (history->initial.type != ORR_VALUE_NONE)
    append_pair (self, n_told++, orr_time_format (self->trace->start).text, history->initial);
  for (guint i = 0; i < history->changes->len; i++)
    {
      const OrrCellChange *change = orr_cell_history_get_change (history, i);

      append_pair (self, n_told++, orr_time_format (orr_trace_get_time (self->trace, change->row)).text,
                   change->value);
    }
  g_string_append (self->out, self->json ? "]" : "");
}

/* Takes @account. */
static void
append_account (Subject *self, OrrCellAccount *account, gboolean is_of_value)
{
  if (self->json)
    orr_cell_account_append_json (account, self->actor->cells->grid.space,
                                  g_string_append (self->out, is_of_value ? ",\"cause\":" : ",\"latest\":"));
  else
    orr_cell_account_append_text (account, is_of_value,
                                  g_string_append (self->out,
                                                   is_of_value ? _("Why it has that value\n")
                                                               : _("Latest trial of its rules\n")));
  orr_cell_account_free (account);
}

/* A log without rules has only its history to tell. */
static void
append_accounts (Subject *self)
{
  g_autoptr (OrrCellDossier) dossier =
      orr_project_make_dossier (self->project, self->actor->source, self->actor->model, NULL);
  guint32 slot = dossier ? orr_cell_dossier_find_slot (dossier, self->port->name) : ORR_NONE;

  if (!dossier || !orr_cell_dossier_open (dossier, self->cell))
    return;
  orr_cell_dossier_advance (dossier, self->trace->n_rows);
  if (slot != ORR_NONE)
    append_account (self, orr_cell_dossier_explain (dossier, slot, self->frame->playhead.row), TRUE);
  append_account (self, orr_cell_dossier_recall (dossier, self->frame->playhead.row), FALSE);
}

static int
run_cell (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = NULL;
  Subject subject = { .json = arguments->json };
  int status;

  if (!wanted_cell)
    return !orr_fail_usage (error, "%s", _("Name a cell with --cell, as in --cell 'life(3,4)'"));
  if (!(project = orr_open_telling (arguments, FALSE, error)) ||
      !orr_simulate_as_needed (arguments, project, arguments->at, &status, error))
    return ORR_EXIT_FAILURE;
  subject.project = project;
  subject.frame = orr_project_get_frame (project);
  subject.trace = orr_project_get_trace (project);
  if (!find_subject (&subject, project, error))
    return ORR_EXIT_FAILURE;
  subject.out = g_string_new (NULL);
  append_values (&subject);
  append_history (&subject);
  append_accounts (&subject);
  orr_print (g_string_append (subject.out, subject.json ? "}\n" : ""));
  return status;
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "cell", 0, 0, G_OPTION_ARG_STRING, &wanted_cell, N_("The cell, such as life(3,4); the only space needs no name"), N_("CELL") },
  { "port", 0, 0, G_OPTION_ARG_STRING, &wanted_port, N_("The port or $variable, if not the one that is shown"), N_("NAME") },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_cell_command = {
  "cell", N_("Print one cell’s history, and which rule fired with which neighbour values"),
  ORR_TAKES_FILE | ORR_TAKES_AT | ORR_TAKES_INPUTS | ORR_TAKES_JSON, run_cell, options
};
/* clang-format on */
