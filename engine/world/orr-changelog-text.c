/* Changes in words. */

#include "base/orr-array.h"
#include "expr/orr-expr-format.h"
#include "world/orr-changelog.h"
#include "world/orr-readings.h"

#include <glib/gi18n-lib.h>

#define LONGEST_VALUE 80 /* characters */

static char *
abridge (const char *value)
{
  GString *text = g_string_new (value ? "" : _("default"));

  for (guint i = 0; value && *value && i < LONGEST_VALUE; i++, value = g_utf8_next_char (value))
    g_string_append_unichar (text,
                             g_unichar_iscntrl (g_utf8_get_char (value)) ? ' ' : g_utf8_get_char (value));
  return g_string_free (g_string_append (text, value && *value ? "…" : ""), FALSE);
}

static char *
describe_move (const OrrLogEntry *self)
{
  if (orr_place_read_parent (self->before) == orr_place_read_parent (self->change.value))
    return g_strdup (_("reordered"));
  return *self->parent ? g_strdup_printf (_("moved into %s"), self->parent)
                       : g_strdup (_("moved to the top level"));
}

static void
append_value (GString *out, const OrrReading *reading)
{
  const OrrSegment *segment = &reading->segment;
  const double start[] = { segment->terms[0][0], segment->terms[1][0], segment->terms[2][0] };

  orr_expr_append (out,
                   segment->n_terms == 0   ? reading->value
                   : segment->n_parts == 1 ? orr_expr_real (start[0])
                                           : (OrrExprValue){ ORR_EXPR_VECTOR, .parts = start },
                   ORR_EXPR_ROUNDED);
}

/* The last line of it, in words. NULL if there are none for it. */
static char *
describe_reading (const OrrFact *change)
{
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrReadingLine), NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *value = NULL;
  g_auto (OrrArena) arena = { 0 };
  OrrReading reading;

  orr_lines_add (lines, change, TRUE);
  if (lines->len == 0 || !orr_line_read ((OrrReadingLine *) lines->data, NULL, &arena, &reading) ||
      reading.kind > ORR_READING_LIFE)
    return NULL;
  append_value (text, &reading);
  value = abridge (text->str);
  g_string_truncate (text, 0);
  if (reading.who.key != reading.who.object)
    g_string_append_printf (text, reading.who.serial ? _("model #%u: ")
                                                     : _("a model in it: "), (guint) reading.who.serial);
  if (reading.kind == ORR_READING_STEP)
    g_string_append_printf (text, reading.enters ? _("enters %s") : _("stays in %s"), value);
  else if (reading.kind == ORR_READING_LIFE)
    g_string_append (text, reading.other.key ? _("is made or carried") : _("is destroyed"));
  else if (reading.kind == ORR_READING_CONTACT)
    g_string_append_printf (text, _("contact (%s) %s"), reading.name, value);
  else if (reading.kind == ORR_READING_VALUE)
    g_string_append_printf (text, reading.segment.n_terms > 1 ? _("%s moves on from %s") : "%s = %s",
                                                                   reading.name, value);
  else
    g_string_append_printf (text, "%s%s %s", reading.name, reading.kind == ORR_READING_INPUT ? "?" : "!",
                            value);
  return g_string_free (g_steal_pointer (&text), FALSE);
}

char *
orr_log_entry_describe (const OrrLogEntry *self)
{
  const OrrFact *change = &self->change;
  g_autofree char *before = abridge (self->before);
  g_autofree char *after = abridge (change->value);

  char *reading = describe_reading (change);

  if (reading)
    return reading;
  if (orr_fact_is_named (change, ORR_FACT_CLASS))
    return g_strdup_printf (change->value ? _("%s added") : _("%s removed"), self->class);
  if (orr_fact_is_named (change, ORR_FACT_PLACE))
    return describe_move (self);
  if (orr_fact_is_named (change, ORR_EVENT_OWNER))
    return change->value && *after ? g_strdup_printf (_("now owned by %s"), after)
                                   : g_strdup (_("no longer owned"));
  if (orr_fact_is_reading (change) && !change->value)
    return g_strdup_printf (_("%s ended"), change->name);
  if (!orr_fact_is_edit (change) || !self->before)
    return g_strdup_printf ("%s = %s", change->name, after);
  return g_strdup_printf ("%s: %s → %s", change->name, before, after);
}

GDateTime *
orr_revision_get_date (const OrrRevision *self)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);
  g_autoptr (GDateTime) date = g_date_time_add (epoch, self->wall);
  GDateTime *local = date ? g_date_time_to_local (date) : NULL;

  return local ? local : g_steal_pointer (&epoch);
}
