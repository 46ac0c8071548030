#include "world/orr-readings.h"

#include "base/orr-array.h"
#include "world/orr-reading-values.h"

/* Of the terms that bend a segment. Where it starts is exact, so errors do not add up. */
#define TERM_DIGITS 10

static const char *const kind_words[ORR_N_READING_KINDS] = {
  "state", "value:", "output:", "input:", "meeting:", "contact:", "life", "kept:", "move:", "made:", "owner",
};

void
orr_reading_append_name (const OrrReading *self, GString *out)
{
  g_string_append (out, ORR_FACT_READING);
  if (self->who.key != self->who.object)
    {
      orr_word_append_who (out, &(OrrWho){ 0, self->who.key, self->who.serial, self->who.part });
      g_string_append_c (out, '/');
    }
  g_string_append (g_string_append (out, kind_words[self->kind]), self->name);
}

static void
append_segment (GString *out, const OrrSegment *segment)
{
  g_string_append_printf (out, " for %s", orr_number_format (MIN (segment->span, G_MAXFLOAT)).text);
  for (guint part = 0; part < segment->n_parts; part++)
    {
      const double *terms = segment->terms[part];
      guint n_terms = segment->n_terms;

      while (n_terms > 1 && terms[n_terms - 1] == 0)
        n_terms--;
      g_string_append (g_string_append (out, part ? " | " : " "), orr_number_format (terms[0]).text);
      for (guint i = 1; i < n_terms; i++)
        g_string_append (g_string_append_c (out, ' '),
                         orr_number_format_rounded (terms[i], TERM_DIGITS).text);
    }
}

static gboolean
has_other (OrrReadingKind kind)
{
  return kind == ORR_READING_MEETING || kind == ORR_READING_CONTACT || kind == ORR_READING_LIFE;
}

void
orr_reading_append_line (const OrrReading *self, guint32 order, const OrrNaming *naming, GString *out)
{
  orr_word_append_time (out, self->time);
  if (order > 0)
    g_string_append_printf (out, "'%u", order);
  if (self->kind == ORR_READING_STEP)
    {
      orr_word_append_id (g_string_append (out, self->enters ? " enter " : " stay "), self->state);
      orr_word_append_id (g_string_append_c (out, ' '), self->transition);
    }
  if (has_other (self->kind))
    orr_word_append_who (g_string_append (out, " @"), &self->other);
  if (self->holder.key)
    orr_word_append_who (g_string_append (out, " @"), &self->holder);
  if (self->segment.n_terms > 0)
    append_segment (out, &self->segment);
  else if (self->kind != ORR_READING_LIFE)
    orr_word_append_value (g_string_append_c (out, ' '), self->value, naming);
}

static gboolean
read_name (const OrrFact *fact, OrrReadingLine *line)
{
  OrrSpan rest = orr_span (fact->name + strlen (ORR_FACT_READING));

  line->who.key = fact->object;
  if (rest.start[strcspn (rest.start, "/:")] == '/' &&
      !(orr_word_take_who (&rest, &line->who) && orr_word_take (&rest, "/")))
    return FALSE;
  line->who.object = fact->object;
  for (line->kind = 0; line->kind < ORR_N_READING_KINDS; line->kind++)
    if (orr_word_take (&rest, kind_words[line->kind]))
      break;
  line->name = rest.start;
  return line->kind < ORR_N_READING_KINDS;
}

void
orr_lines_add (GArray *lines, const OrrFact *fact, gboolean only_last)
{
  const char *start = fact->value;
  OrrReadingLine line = { 0 };

  if (!start || !orr_fact_is_reading (fact) || !read_name (fact, &line))
    return;
  if (only_last && strchr (start, '\n'))
    start = strrchr (start, '\n') + 1;
  for (; *start; start = line.text.end + (*line.text.end == '\n'))
    {
      guint64 order = 0;

      line.text = (OrrSpan){ start, start + strcspn (start, "\n") };
      if (!orr_word_take_time (&line.text, &line.time) ||
          (orr_word_take (&line.text, "'") && !orr_word_take_digits (&line.text, 10, &order)))
        continue;
      line.order = (guint32) order;
      g_array_append_val (lines, line);
    }
}

static int
compare_lines (gconstpointer one, gconstpointer other)
{
  const OrrReadingLine *a = one, *b = other;

  return a->time != b->time ? ORR_COMPARE (a->time, b->time) : ORR_COMPARE (a->order, b->order);
}

void
orr_lines_sort (GArray *lines)
{
  g_array_sort (lines, compare_lines);
}

static gboolean
take_segment (OrrSpan *text, OrrSegment *segment)
{
  if (!orr_word_take_real (text, &segment->span) || segment->span < 0)
    return FALSE;
  do
    {
      double *terms = segment->terms[segment->n_parts++];
      guint8 n_terms = 0;

      while (n_terms < ORR_SEGMENT_TERMS && orr_word_take_real (text, &terms[n_terms]))
        n_terms++;
      segment->n_terms = MAX (segment->n_terms, n_terms);
    }
  while (segment->n_parts < 3 && orr_word_take (text, "|"));
  return segment->n_parts != 2 && segment->n_terms > 0;
}

static gboolean
take_step (OrrSpan *text, OrrReading *reading)
{
  reading->enters = orr_word_take (text, "enter");
  return (reading->enters || orr_word_take (text, "stay")) &&
         orr_word_take_digits (text, 16, &reading->state) &&
         orr_word_take_digits (text, 16, &reading->transition);
}

gboolean
orr_line_read (const OrrReadingLine *self, const OrrNaming *naming, OrrArena *arena, OrrReading *reading)
{
  OrrSpan text = self->text;
  gboolean ok;

  *reading = (OrrReading){ self->time, self->who, self->kind, self->name, .segment.start = self->time };
  if ((self->kind == ORR_READING_STEP && !take_step (&text, reading)) ||
      (has_other (self->kind) && !(orr_word_take (&text, "@") && orr_word_take_who (&text, &reading->other))))
    return FALSE;
  if (self->kind == ORR_READING_LIFE)
    ok = !orr_word_take (&text, "@") || orr_word_take_who (&text, &reading->holder);
  else if (self->kind == ORR_READING_VALUE && orr_word_take (&text, "for"))
    ok = take_segment (&text, &reading->segment);
  else
    ok = orr_word_take_value (&text, naming, arena, &reading->value);
  return ok && orr_span_is_empty (text);
}
