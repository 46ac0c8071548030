#include "project/orr-why-private.h"

#include "base/orr-text.h"
#include "project/orr-project-run.h"

#include <glib/gi18n-lib.h>

/* The notes of inquests, as steps in words. */

#define MAX_INQUESTS 3
#define MAX_LABEL 50

static OrrInquest *
hold_inquest (OrrWhy *self, OrrRow n_rows)
{
  OrrSim *sim = self->can_rerun && orr_job_check (self->job, NULL)
                    ? orr_project_make_sim (self->project, ORR_RECORD_COUNT, NULL, NULL)
                    : NULL;
  OrrInquest *inquest;

  if (sim && self->inquests->len == MAX_INQUESTS)
    g_ptr_array_remove_index (self->inquests, 0);
  if ((inquest = sim ? orr_inquest_hold (sim, self->trace, n_rows, self->reach, self->job) : NULL))
    g_ptr_array_add (self->inquests, inquest);
  else if (orr_job_check (self->job, NULL))
    self->can_rerun = FALSE;
  return inquest;
}

static const OrrDeed *
find_deed (OrrWhy *self, OrrDeedId id)
{
  const OrrDeed *deed = NULL;
  const OrrInquest *inquest;

  for (guint i = self->inquests->len; !deed && i-- > 0;)
    deed = orr_inquest_find_deed (self->inquests->pdata[i], id);
  return deed || !(inquest = hold_inquest (self, orr_deed_id_get_row (id) + 1))
             ? deed
             : orr_inquest_find_deed (inquest, id);
}

static OrrLead
make_lead (const OrrClue *clue)
{
  g_autofree char *port = NULL;

  if (clue->kind == ORR_CLUE_HAND)
    return (OrrLead){ ORR_LEAD_NONE };
  if (!clue->cell_port)
    return (OrrLead){ clue->by == 0                    ? ORR_LEAD_START
                      : clue->kind == ORR_CLUE_PARTNER ? ORR_LEAD_PARTNER
                                                       : ORR_LEAD_DEED,
                      clue->by == 0 ? clue->entity : ORR_NONE, ORR_NONE, .id = clue->by };
  return (OrrLead){ ORR_LEAD_CELL, clue->entity, clue->cell, clue->row + (clue->kind == ORR_CLUE_MESSAGE),
                    .name = g_intern_string (clue->cell_port) };
}

static char *
describe_wait (const OrrWhy *self, const OrrDeed *deed, const OrrClue *clue)
{
  OrrTime began =
      clue->by
          ? orr_trace_get_time (self->trace, MIN (orr_deed_id_get_row (clue->by), self->trace->n_rows - 1))
          : 0;

  if (clue->kind == ORR_CLUE_DELAY)
    return clue->due == deed->time
        ? g_strdup_printf (_("Its delay of %s ran out"), orr_time_format_length (clue->due - began).text)
        : g_strdup_printf (_("Its delay of %s had run out at %s"),
                              orr_time_format_length (clue->due - began).text,
                              orr_time_format (clue->due).text);
  return began == deed->time
      ? g_strdup (_("It had no delay to wait for"))
      : g_strdup_printf (_("It had waited for %s"), orr_time_format_length (deed->time - began).text);
}

static char *
describe_message (const OrrWhy *self, const OrrClue *clue)
{
  const char *value = clue->value ? clue->value : _("a message");
  g_autofree char *sender = orr_why_dup_path (self->trace, clue->entity, clue->cell, clue->row + 1);

  return clue->entity == ORR_NONE ? g_strdup_printf (_("It got %s on “%s”, from outside"), value, clue->port)
                                  : g_strdup_printf (_("It got %s on “%s”, which “%s” sent on “%s”"), value,
                                                        clue->port, sender, clue->name);
}

static char *
describe_read (const OrrDeed *deed, const OrrClue *clue, const char *owner, gboolean is_trigger)
{
  g_autofree char *name = clue->entity == deed->entity
                              ? g_strdup (clue->name)
                              : g_strdup_printf (_("%s of “%s”"), clue->name, owner);
  gboolean moves = (clue->kind == ORR_CLUE_MOTION || clue->kind == ORR_CLUE_CLOCK) &&
                   !g_str_has_prefix (clue->name, "arrived(");

  return g_strdup_printf (is_trigger && moves ? _("Its guard came true when %s reached %s")
                                              : is_trigger
                          ? _("Its guard came true with %s = %s")
                          : clue->use == ORR_USE_GUARD
                          ? _("Its guard read %s = %s")
                          : clue->use == ORR_USE_RIVAL
                          ? _("A transition before it was passed over, with %s = %s")
                          : clue->use == ORR_USE_ACTION
                          ? _("Its actions read %s = %s")
                          : _("Its next delay read %s = %s"), name, clue->value ? clue->value : "?");
}

static char *
describe_clue (const OrrWhy *self, const OrrDeed *deed, const OrrClue *clue, gboolean is_trigger)
{
  g_autofree char *other = orr_why_dup_path (self->trace, clue->entity, clue->cell, deed->end);

  if (clue->use)
    return describe_read (deed, clue, other, is_trigger);
  switch (clue->kind)
    {
    case ORR_CLUE_MESSAGE:
      return describe_message (self, clue);
    case ORR_CLUE_CONTACT:
      return g_strdup (_("It heard of a contact"));
    case ORR_CLUE_PARTNER:
      return clue->value
          ? g_strdup_printf (_("It met “%s” on “%s”, which carried %s"), other, clue->name, clue->value)
          : g_strdup_printf (_("It met “%s” on “%s”"), other, clue->name);
    case ORR_CLUE_HAND:
      return g_strdup (_("It was taken by hand"));
    case ORR_CLUE_BIRTH:
      return g_strdup (_("It had just been made"));
    case ORR_CLUE_MOTION:
      return g_strdup_printf (clue->by ? _("“%s” had been placed or set moving")
                                       : _("Nothing had changed the course of “%s”"), other);
    default:
      return describe_wait (self, deed, clue);
    }
}

/* A long one goes without its action. */
static char *
shorten_label (const char *label)
{
  const char *action = g_utf8_strlen (label, -1) > MAX_LABEL ? strstr (label, " / ") : NULL;

  return orr_text_dup_excerpt (action ? (OrrSpan){ label, action } : orr_span (label), MAX_LABEL);
}

static char *
describe_step (const OrrDeed *deed, const OrrRunStep *taken, const char *path)
{
  g_autofree char *what = NULL, *label = taken ? shorten_label (taken->label) : NULL;

  if (!taken || (!taken->transition && !*taken->label && !taken->state))
    return g_strdup_printf (taken ? _("“%s” started") : _("“%s” took a step"), path);
  if (!taken->transition && !*taken->label)
    return g_strdup_printf (_("“%s” started in “%s”"), path, taken->state_name);
  what = !taken->state ? g_strdup_printf (_("“%s” took a step"), path)
                       : taken->enters && deed->from
      ? g_strdup_printf (_("“%s” went from “%s” to “%s”"), path, deed->from, taken->state_name)
      : g_strdup_printf (_("“%s” took a step in “%s”"), path, taken->state_name);
  return *taken->label ? g_strdup_printf ("%s: %s", what, label) : g_steal_pointer (&what);
}

static OrrWhyStep *
make_step (const OrrWhy *self, const OrrDeed *deed)
{
  static const char *const kinds[] = { "transition", "delivery", "input", "contact" };
  const OrrRunStep *taken = deed->step < self->trace->run->steps->len
                                ? orr_run_decode_step (self->trace, orr_code_for_step (deed->step))
                                : NULL;
  OrrRow end = MIN (deed->end, self->trace->n_rows);
  gboolean is_half = end > 0 && end < self->trace->n_rows &&
                     orr_why_get_channel (self, end - 1)->kind == ORR_EVENT_STEP &&
                     !orr_run_is_rest (self->trace, end);
  OrrWhyStep *step = orr_why_step_new (self->trace, kinds[deed->kind], deed->entity, ORR_NONE, end + is_half);

  step->playhead.time = deed->time;
  step->node = !taken ? 0 : taken->transition ? taken->transition : taken->state;
  step->text = deed->kind == ORR_DEED_STEP ? describe_step (deed, taken, step->path)
                                           : deed->kind == ORR_DEED_DELIVERY
                   ? g_strdup_printf (_("A message came to “%s”"), step->path)
                   : orr_why_describe_row (self->trace, end - 1);
  if (deed->kind == ORR_DEED_INPUT)
    orr_why_step_add (step, TRUE, "outside", (OrrLead){ ORR_LEAD_NONE },
                      g_strdup (_("It came from outside the model")));
  return step;
}

OrrWhyStep *
orr_why_tell_deed (OrrWhy *self, const OrrLead *lead)
{
  static const char *const kinds[] = { "delay", "entry", "message", "contact", "meeting", "hand",
                                       "made",  "value", "motion",  "clock",   "cells" };
  const OrrDeed *deed = find_deed (self, lead->id);
  OrrWhyStep *step = deed ? make_step (self, deed) : NULL;

  for (guint i = 0; deed && i < deed->clues->len; i++)
    {
      const OrrClue *clue = orr_deed_get_clue (deed, i);
      gboolean is_main = deed->waited && lead->kind != ORR_LEAD_PARTNER ? clue->kind == ORR_CLUE_PARTNER
                                                                        : i == deed->trigger;

      if (clue->kind != ORR_CLUE_PARTNER || lead->kind != ORR_LEAD_PARTNER)
        orr_why_step_add (step, is_main, kinds[clue->kind], make_lead (clue),
                          describe_clue (self, deed, clue, i == deed->trigger));
    }
  return step;
}

static gboolean
find_author (OrrWhy *self, const OrrLead *lead, OrrClue *author)
{
  for (guint i = self->inquests->len + 1; i-- > 0;)
    {
      OrrInquest *inquest = i > 0 ? self->inquests->pdata[i - 1] : hold_inquest (self, lead->end);
      const OrrClue *found =
          inquest && lead->kind == ORR_LEAD_ROW ? orr_inquest_find_author (inquest, lead->end - 1) : NULL;

      if (found || (inquest && lead->kind == ORR_LEAD_VALUE && orr_inquest_count_rows (inquest) == lead->end))
        {
          *author = found ? *found : orr_inquest_ask_value (inquest, lead->model, lead->name);
          if (!found && g_str_equal (lead->name, "position"))
            author->by = orr_inquest_recall_motion (inquest, lead->model);
          return TRUE;
        }
    }
  return FALSE;
}

OrrWhyStep *
orr_why_tell_author (OrrWhy *self, const OrrLead *lead)
{
  OrrClue author;
  OrrLead next;

  if (!self->can_rerun || !find_author (self, lead, &author))
    return NULL;
  next = make_lead (&author);
  return next.kind == ORR_LEAD_CELL    ? orr_why_tell_cell (self, &next)
         : next.kind == ORR_LEAD_START ? orr_why_tell_start (self, lead->model, ORR_NONE)
                                       : orr_why_tell_deed (self, &next);
}
