#include "project/orr-why-private.h"

#include "project/orr-log-rules.h"
#include "trace/orr-cell-account-text.h"
#include "trace/orr-run-cells.h"

#include <glib/gi18n-lib.h>

/* A cell's value comes of a rule, and that of what the rule saw. */

#define ROWS_PER_LOOK (1 << 20) /* at the job */
#define DIGITS 6

static gboolean
is_setting (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return channel->model == about->model && orr_channel_sets_cells (channel) &&
         (!about->name || g_ascii_strcasecmp (channel->port, about->name) == 0 ||
          (g_str_has_prefix (channel->port, "out_") &&
           g_ascii_strcasecmp (channel->port + 4, about->name) == 0));
}

static gboolean
is_change (const OrrWhy *self, guint32 index, const OrrLead *about)
{
  const OrrChannel *channel = orr_trace_get_channel (self->trace, index);

  return channel->model == about->model && channel->on_cell && !channel->bookkeeping && !channel->superseded;
}

/* Read to the end of the instant of @row. NULL without rules. */
static OrrCellDossier *
open_dossier (OrrWhy *self, guint32 model, guint32 cell, OrrRow row)
{
  OrrRow left = orr_trace_count_rows (self->trace, orr_trace_get_time (self->trace, row));

  if (self->dossier_model != model)
    {
      orr_cell_dossier_free (self->dossier);
      self->dossier = self->trace->run && !self->can_rerun
                          ? NULL
                          : orr_project_make_dossier (self->project, NULL, model, NULL);
      self->dossier_model = model;
    }
  if (!self->dossier || !orr_cell_dossier_open (self->dossier, cell))
    return NULL;
  for (; left > 0 && orr_job_check (self->job, NULL); left -= MIN (left, ROWS_PER_LOOK))
    orr_cell_dossier_advance (self->dossier, MIN (left, ROWS_PER_LOOK));
  return left == 0 ? self->dossier : NULL;
}

/* The rules that were tried, without spaces. NULL if they may read any neighbour: they count, or have a comma
 * or a macro that is not accounted for. */
static char *
dup_mentions (const OrrCellAccount *account)
{
  g_autoptr (GString) text = g_string_new (NULL), rest = NULL;

  for (guint i = 0; i < account->firing->trials->len; i++)
    for (const char *p = g_array_index (account->firing->trials, OrrRuleTrial, i).text; *p; p++)
      if (!g_ascii_isspace (*p))
        g_string_append_c (text, g_ascii_tolower (*p));
  rest = g_string_new (text->str);
  for (guint i = 0; i < account->sights->len; i++)
    {
      const OrrCellSight *sight = &g_array_index (account->sights, OrrCellSight, i);
      g_autofree char *name = sight->slot == 0 ? orr_cell_account_name_sight (account, sight) : NULL;

      if (name)
        g_string_replace (rest, name, "", 0);
    }
  return strstr (rest->str, "count") || strpbrk (rest->str, ",#") ? NULL : g_strdup (text->str);
}

/* The cell was woken by the latest change that it saw. Of those at one time, a neighbour's says most. */
static gboolean
is_likelier (const OrrWhy *self, const OrrCellSight *sight, const OrrCellSight *best, guint32 cell)
{
  OrrTime time = orr_trace_get_time (self->trace, sight->row);
  OrrTime best_time = best ? orr_trace_get_time (self->trace, best->row) : -1;

  if (!best || time != best_time)
    return time > best_time;
  return (sight->cell != cell) != (best->cell != cell) ? sight->cell != cell : sight->row > best->row;
}

static void
add_sight (const OrrWhy *self, OrrWhyStep *step, const OrrCellAccount *account, const OrrCellSight *sight,
           gboolean is_main)
{
  g_autofree char *name = orr_cell_account_name_sight (account, sight);
  g_autofree char *value = orr_cell_account_format_sight (account, sight, DIGITS);
  g_autofree char *path = orr_why_dup_path (self->trace, step->model, sight->cell, 0);

  orr_why_step_add (step, is_main, "cell",
                    sight->row != ORR_NONE ? orr_lead_for_row (sight->row)
                                           : (OrrLead){ ORR_LEAD_START, step->model, sight->cell },
                    sight->cell == step->cell
                    ? g_strdup_printf (_("It saw its own %s = %s"), name, value)
                    : g_strdup_printf (_("It saw %s = %s, at “%s”"), name, value, path));
}

static void
add_sights (const OrrWhy *self, OrrWhyStep *step, const OrrCellAccount *account)
{
  const OrrCellSight *first = &g_array_index (account->sights, OrrCellSight, 0),
                     *end = first + account->sights->len;
  const OrrCellSight *waker = NULL;
  g_autofree char *mentions = dup_mentions (account);

  for (const OrrCellSight *sight = first; !step->has_main && sight < end; sight++)
    if (sight->neighbor != ORR_NONE && sight->row < step->playhead.row - 1 &&
        is_likelier (self, sight, waker, step->cell))
      waker = sight;
  for (const OrrCellSight *sight = first; sight < end; sight++)
    {
      g_autofree char *name = orr_cell_account_name_sight (account, sight);

      if (sight == waker || (sight->cell != ORR_NONE && account->firing->trials->len > 0 &&
                             (sight->row == ORR_NONE || sight->row < step->playhead.row - 1) &&
                             (!mentions || strstr (mentions, name))))
        add_sight (self, step, account, sight, sight == waker);
    }
}

static gboolean
is_near (const OrrSpace *space, guint32 a, guint32 b)
{
  for (guint d = 0; d < space->n_dims; d++)
    if (ABS ((gint64) orr_space_get_coords (space, a)[d] - (gint64) orr_space_get_coords (space, b)[d]) > 1)
      return FALSE;
  return space->n_dims > 0 || a == b;
}

/* Without rules: an input to the cell, or else the latest earlier change next to it. */
static void
guess_cause (const OrrWhy *self, OrrWhyStep *step, OrrRow row)
{
  const OrrSpace *space = orr_trace_get_model (self->trace, step->model)->space;
  OrrRow instant = orr_trace_count_rows (self->trace, step->playhead.time - 1);
  OrrLead about = { ORR_LEAD_CELL, step->model, ORR_NONE, row };

  step->is_inferred = TRUE;
  for (; (row = orr_why_look_back (self, is_change, &about, 0)) != ORR_NONE; about.end = row)
    {
      gboolean is_input = orr_why_get_channel (self, row)->kind == ORR_EVENT_INPUT;
      guint32 cell = orr_trace_get_event (self->trace, row).cell;

      if (is_input ? cell == step->cell : row < instant && is_near (space, cell, step->cell))
        {
          orr_why_step_add (step, TRUE, is_input ? "message" : "cell", orr_lead_for_row (row),
                            g_strdup (is_input ? _("It had had an input")
                                               : _("The last change beside it; no rule is known")));
          return;
        }
    }
}

static char *
describe_change (const OrrWhy *self, const OrrWhyStep *step, OrrRow row)
{
  const char *port = orr_why_get_channel (self, row)->port;
  g_autofree char *value = orr_value_to_string (
      orr_trace_decode (self->trace, orr_trace_get_event (self->trace, row).code), ORR_VALUE_TABLE);

  return g_str_equal (port, "out") ? g_strdup_printf (_("“%s” became %s"), step->path, value)
                                   : g_strdup_printf (_("%s of “%s” became %s"), port, step->path, value);
}

static void
add_account (const OrrWhy *self, OrrWhyStep *step, const OrrCellAccount *account, const char *change)
{
  const OrrRuleTrial *rule = orr_cell_account_get_rule (account);

  step->is_inferred = account->is_inferred;
  step->node = rule ? rule->place.text->id : 0;
  step->text = rule
      ? g_strdup_printf (_("%s by rule %u of “%s”, which fired at %s: %s"), change, rule->number,
                            rule->place.text->name, orr_time_format (account->moment.time).text, rule->text)
      : g_strdup (change);
  if (account->link != ORR_NONE && account->input_row != ORR_NONE)
    orr_why_step_add (step, TRUE, "message", orr_lead_for_row (account->input_row),
                      orr_why_describe_row (self->trace, account->input_row));
  add_sights (self, step, account);
}

/* So that going to a step shows no half-made round. A log does not say where one ends within its instant. */
static OrrRow
find_round_end (const OrrWhy *self, OrrRow row)
{
  OrrRow end = orr_trace_count_rows (self->trace, orr_trace_get_time (self->trace, row));

  while (self->trace->run && ++row < end)
    if (orr_why_get_channel (self, row)->kind == ORR_EVENT_STEP)
      return row + 1;
  return end;
}

OrrWhyStep *
orr_why_tell_cell (OrrWhy *self, const OrrLead *lead)
{
  OrrRow row = orr_why_look_back (self, is_setting, lead, 0);
  guint32 cell = row != ORR_NONE ? orr_trace_get_event (self->trace, row).cell : lead->cell;
  OrrCellDossier *dossier = row != ORR_NONE ? open_dossier (self, lead->model, cell, row) : NULL;
  guint32 slot =
      dossier ? orr_cell_dossier_find_slot (dossier, orr_why_get_channel (self, row)->port) : ORR_NONE;
  g_autoptr (OrrCellAccount) account = !dossier           ? NULL
                                       : slot != ORR_NONE ? orr_cell_dossier_explain (dossier, slot, row + 1)
                                                          : orr_cell_dossier_recall (dossier, row);
  g_autofree char *change = NULL;
  OrrWhyStep *step;

  if (row == ORR_NONE || (account && account->kind == ORR_ACCOUNT_INITIAL))
    return orr_why_tell_start (self, lead->model, cell);
  step = orr_why_step_new (self->trace, "cell", lead->model, cell, row + 1);
  change = describe_change (self, step, row);
  if (account && account->kind == ORR_ACCOUNT_TRIAL)
    add_account (self, step, account, change);
  else
    {
      step->text = g_steal_pointer (&change);
      guess_cause (self, step, row);
    }
  step->playhead.row = find_round_end (self, row);
  return step;
}
