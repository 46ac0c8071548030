#include "project/orr-why-private.h"

#include "base/orr-array.h"
#include "base/orr-text.h"
#include "trace/orr-event-text.h"

#include <glib/gi18n-lib.h>

/* Making steps, and naming what they are about. */

#define MAX_CHARACTERS 80

static void
append_path (const OrrTrace *trace, guint32 entity, OrrRow row, GString *out)
{
  guint32 parent = orr_trace_get_model (trace, entity)->parent;

  if (parent != ORR_NONE && parent != 0 && parent < entity)
    {
      append_path (trace, parent, row, out);
      g_string_append_c (out, '/');
    }
  orr_run_append_name (trace, entity, row, out);
}

char *
orr_why_dup_path (const OrrTrace *trace, guint32 model, guint32 cell, OrrRow end)
{
  GString *path = g_string_new (NULL);

  if (model != ORR_NONE && trace->run && cell == ORR_NONE && end > 0)
    append_path (trace, model, end - 1, path);
  else if (model != ORR_NONE)
    orr_trace_append_name (trace, path, model, cell);
  if (path->len == 0)
    g_string_append (path, _("the scene"));
  return g_string_free (path, FALSE);
}

static char *
dup_field (const OrrTrace *trace, OrrRow row, OrrEventField field)
{
  g_autoptr (GString) text = g_string_new (NULL);

  orr_event_append_field (text, trace, row, field);
  return text->len > 0 ? orr_text_dup_excerpt (orr_span (text->str), MAX_CHARACTERS) : NULL;
}

char *
orr_why_dup_value (const OrrTrace *trace, OrrRow row)
{
  return dup_field (trace, row, ORR_FIELD_VALUE);
}

char *
orr_why_describe_row (const OrrTrace *trace, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);
  g_autofree char *path =
      orr_why_dup_path (trace, channel->model, channel->on_cell ? event.cell : ORR_NONE, row + 1);
  g_autofree char *other = dup_field (trace, row, ORR_FIELD_RECEIVER),
                  *known = orr_why_dup_value (trace, row);
  const char *value = known ? known : _("a message");

  switch (channel->kind)
    {
    case ORR_EVENT_INPUT:
      return g_strdup_printf (_("“%s” got %s on “%s”"), path, value, channel->port);
    case ORR_EVENT_OUTPUT:
      return g_strdup_printf (_("“%s” sent %s on “%s”"), path, value, channel->port);
    case ORR_EVENT_STATE:
      return g_strdup_printf (_("“%s” reported the state %s"), path, value);
    case ORR_EVENT_INIT:
      return g_strdup_printf (_("“%s” started"), path);
    case ORR_EVENT_MEETING:
      return g_strdup_printf (_("“%s” met “%s” on “%s”"), path, other, channel->port);
    case ORR_EVENT_VARIABLE:
      return g_strdup_printf (_("%s of “%s” became %s"), channel->port, path, value);
    case ORR_EVENT_LIFE:
      return g_strdup_printf (_("“%s” was %s"), path, value);
    case ORR_EVENT_CONTACT:
      return g_strdup_printf (g_str_equal (channel->port, "ends") || g_str_equal (channel->port, "loses")
                              ? _("“%s” parted from “%s”")
                              : g_str_equal (channel->port, "near")
                              ? _("“%s” came too close to “%s”")
                              : g_str_equal (channel->port, "clear")
                              ? _("“%s” was clear of “%s” again")
                              : _("“%s” touched “%s”"), path, other);
    case ORR_EVENT_STEP:
      return known ? g_strdup_printf (_("“%s” took a step: %s"), path, known)
                   : g_strdup_printf (_("“%s” took a step"), path);
    default:
      return g_strdup_printf (_("“%s” took a step"), path);
    }
}

static void
cause_clear (gpointer cause)
{
  g_free (((OrrWhyCause *) cause)->text);
}

OrrWhyStep *
orr_why_step_new (const OrrTrace *trace, const char *kind, guint32 model, guint32 cell, OrrRow end)
{
  OrrWhyStep step = { kind,
                      .path = orr_why_dup_path (trace, model, cell, end),
                      .playhead = orr_trace_locate_row (trace, end),
                      .model = model,
                      .cell = cell,
                      .is_inferred = !trace->run,
                      .causes = orr_array_new (sizeof (OrrWhyCause), cause_clear) };

  return g_memdup2 (&step, sizeof step);
}

OrrWhyStep *
orr_why_step_new_for_row (const OrrTrace *trace, const char *kind, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (trace, row);
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);
  OrrWhyStep *self =
      orr_why_step_new (trace, kind, channel->model, channel->on_cell ? event.cell : ORR_NONE, row + 1);

  self->text = orr_why_describe_row (trace, row);
  self->node = channel->kind == ORR_EVENT_STEP ? orr_run_decode_step (trace, event.code)->transition : 0;
  return self;
}

void
orr_why_step_add (OrrWhyStep *self, gboolean is_main, const char *kind, OrrLead lead, char *text)
{
  OrrWhyCause cause = { kind, .lead = lead };

  cause.text = text;
  g_array_insert_val (self->causes, is_main ? 0 : self->causes->len, cause);
  self->has_main |= is_main;
}

void
orr_why_step_free (OrrWhyStep *self)
{
  g_free (self->text);
  g_free (self->path);
  g_array_unref (self->causes);
  g_free (self);
}
